//! The keys that choose a tool or a trade, aim or look round, before any turn is played.

use super::choices::Choice;
use super::cursor::Cursor;
use super::mode::{Mode, Pick};
use super::trading::{Offer, offers};
use crate::game::{Command, Knowledge, Refusal, Target, Targeting};
use crate::grid::Pos;
use crate::session::{Intent, Journey};
use crate::text::count;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::input::key::{KeyCode, KeyCombo, Press};
use crate::words;
use crate::world::Item;

pub enum Next {
    Enter(Mode),
    /// Stay in this mode, and show a notice.
    Say(Mode, String),
    Ask(Intent),
    /// Do what the key for this action would do.
    Act(KeyAction),
}

fn play(command: Command) -> Next {
    Next::Ask(Intent::Play(command))
}

/// Uses a tool, or begins to aim it.
pub fn start_using(item: Item, knows: &Knowledge) -> Next {
    let (here, cursor) = (knows.senses().pos(), Cursor::new(Some(item), knows));
    match item.tool().filter(|_| knows.senses().player().stock(item) > 0).map(|tool| tool.targeting) {
        None => Next::Say(Mode::Moving, words::refusal(Refusal::NoItem(item))),
        Some(Targeting::Oneself) => play(Command::using(item, Target::tile(here))),
        Some(targeting @ (Targeting::Monster { .. } | Targeting::Routine)) if cursor.pos == here => {
            Next::Say(
                Mode::Moving,
                format!(
                    "No monster that it works on is in sight within {}.",
                    count(targeting.reach(), "tile")
                ),
            )
        }
        Some(_) => Next::Enter(Mode::Aiming(cursor)),
    }
}

enum InList {
    Selects(usize),
    Takes(usize),
    Leaves,
}

fn in_list(gesture: Gesture, selected: usize, length: usize) -> InList {
    match (gesture, gesture.action()) {
        (Gesture::Key(KeyCombo { code: KeyCode::Char(digit @ '1'..='9'), .. }, ..), _) => {
            let index = digit as usize - '1' as usize;
            if index < length { InList::Takes(index) } else { InList::Selects(selected) }
        }
        (_, Some(KeyAction::Do(Verb::Confirm | Verb::Tools))) => InList::Takes(selected),
        (_, Some(KeyAction::Do(Verb::Cancel))) => InList::Leaves,
        (_, Some(KeyAction::Move(dir))) => {
            InList::Selects(moved(selected, dir.delta().0 + dir.delta().1, length))
        }
        _ => InList::Selects(selected),
    }
}

/// Handles a key in the menu of tools and actions. An entry's own key chooses it too.
pub fn choose(selected: usize, gesture: Gesture, choices: &[Choice]) -> Next {
    if let Some(choice) = choices.iter().find(|choice| Some(choice.action) == gesture.action()) {
        return Next::Act(choice.action);
    }
    match in_list(gesture, selected, choices.len()) {
        InList::Selects(index) => Next::Enter(Mode::Choosing(index)),
        InList::Takes(index) => {
            choices.get(index).map_or(Next::Enter(Mode::Moving), |it| Next::Act(it.action))
        }
        InList::Leaves => Next::Enter(Mode::Moving),
    }
}

/// Handles a key while a routine is being picked. A digit only selects, so that the preview is seen before Enter.
pub fn pick(pick: Pick, gesture: Gesture, knows: &Knowledge) -> Next {
    match in_list(gesture, pick.selected, pick.routines(knows).len()) {
        InList::Takes(index) if index == pick.selected && gesture.is(Verb::Confirm) => {
            play(pick.command(knows))
        }
        InList::Takes(selected) | InList::Selects(selected) => {
            Next::Enter(Mode::Picking(Pick { selected, ..pick }))
        }
        InList::Leaves => Next::Enter(Mode::Moving),
    }
}

/// Begins a trade with the nearest monster that allows one, or says why none does.
pub fn start_trading(knows: &Knowledge) -> Next {
    match offers(knows).first() {
        Some(&offer) => Next::Enter(Mode::Trading(offer)),
        None => Next::Say(Mode::Moving, words::why_no_trade(knows)),
    }
}

/// Handles a key while a trade is being chosen. The panel explains a trade that the rules refuse.
pub fn trade(offer: Offer, gesture: Gesture, knows: &Knowledge) -> Next {
    let is_a_repeat = matches!(gesture, Gesture::Key(_, Press::Again | Press::Held, _));
    match offer.command(knows) {
        // Enter both opens a trade and makes it, so a held Enter must not do both.
        Some(_) if gesture.is(Verb::Confirm) && is_a_repeat => Next::Say(
            Mode::Trading(offer),
            "Read what the trade would do, and then press the key again.".into(),
        ),
        Some(command) if gesture.is(Verb::Confirm) && knows.senses().allows(command) => play(command),
        _ if gesture.is(Verb::Cancel) => Next::Enter(Mode::Moving),
        _ => Next::Enter(Mode::Trading(offer.steered(gesture, knows))),
    }
}

pub fn aim(mut cursor: Cursor, gesture: Gesture, clicked: Option<Pos>, knows: &Knowledge) -> Next {
    cursor.pos = clicked.unwrap_or(cursor.pos);
    cursor.steer(gesture, knows);
    let mode = Mode::Aiming(cursor);
    let is_confirmed = gesture.is(Verb::Confirm)
        || cursor.tool.is_some() && (cursor.is_own_key(gesture) || clicked.is_some());
    match cursor.tool.zip(cursor.command()) {
        None if is_confirmed => Next::Ask(Intent::Travel(Journey::To(cursor.pos))),
        // Using a tool at the player's feet needs a further confirmation, so that a double press cannot do it.
        Some(_) if is_confirmed && cursor.pos == knows.senses().pos() && !cursor.has_moved => {
            let warned = Mode::Aiming(Cursor { has_moved: true, ..cursor });
            Next::Say(warned, "Move the cursor, or ask again to use it at your feet.".into())
        }
        Some((tool, command)) if is_confirmed => match knows.senses().check(command) {
            Ok(()) => play(command),
            Err(Refusal::NoSuchRoutine) => {
                Next::Enter(Mode::Picking(Pick { tool, at: cursor.pos, selected: 0 }))
            }
            Err(refusal) => Next::Say(mode, words::refusal(refusal)),
        },
        _ if gesture.is(Verb::Cancel) || cursor.is_own_key(gesture) => Next::Enter(Mode::Moving),
        _ => Next::Enter(mode),
    }
}
