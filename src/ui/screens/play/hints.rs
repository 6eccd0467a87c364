//! The key hints on the bottom line while a game is played.

use super::choices;
use super::mode::Mode;
use super::trading::offers;
use crate::ai::{Noise, Routine};
use crate::game::{Inspection, Knowledge, Mood, Outcome};
use crate::grid::Dir;
use crate::level::Minds;
use crate::session::Session;
use crate::ui::input::actions::{KeyAction, Verb, shortcut};
use crate::ui::settings::Settings;
use crate::ui::widgets::KeyHint;
use crate::world::Item;

const ARROWS: [Dir; 4] = [Dir::W, Dir::S, Dir::N, Dir::E];
/// The hint for moving is shown for this many turns.
const FIRST_TURNS: u32 = 10;

pub fn hints(session: &Session, knows: &Knowledge, mode: Mode, settings: &Settings) -> Vec<KeyHint> {
    let hint = |verb: Verb, label: &str| KeyHint::of(verb, label, settings);
    let (moves, cancel) =
        (|dirs: &[Dir], label: &str| KeyHint::moves(dirs, label, settings), hint(Verb::Cancel, "cancel"));
    match mode {
        Mode::Moving if session.is_over() => at_the_end(session, knows, settings),
        Mode::Moving => in_play(session, knows, settings),
        Mode::Dashing | Mode::Closing | Mode::Stealing => {
            vec![moves(&ARROWS, "direction, or a diagonal"), cancel]
        }
        Mode::Choosing(_) => vec![moves(&[Dir::N, Dir::S], "choose"), hint(Verb::Confirm, "do it"), cancel],
        Mode::Picking(_) => vec![moves(&ARROWS, "choose"), hint(Verb::Confirm, "use"), cancel],
        Mode::Knocking => vec![hint(Verb::Confirm, "knock"), cancel],
        Mode::Trading(_) => {
            let mut hints = vec![
                moves(&[Dir::W, Dir::E], "habit to give"),
                moves(&[Dir::N, Dir::S], "habit to take"),
                hint(Verb::Confirm, "trade"),
            ];
            hints.extend((offers(knows).len() > 1).then(|| hint(Verb::Inspector, "someone else")));
            hints.push(cancel);
            hints
        }
        Mode::Aiming(cursor) => {
            let deed = cursor.tool.map_or("go there", |item| shortcut(item).map_or("use", |it| it.action));
            vec![
                moves(&ARROWS, "move the cursor"),
                hint(Verb::Inspector, "next target"),
                hint(Verb::Confirm, deed),
                cancel,
            ]
        }
    }
}

fn at_the_end(session: &Session, knows: &Knowledge, settings: &Settings) -> Vec<KeyHint> {
    let onward = match (knows.outcome(), session.origin().lesson()) {
        _ if session.career().is_some() => "go on",
        _ if session.is_scored() => "another job",
        (Outcome::Won, Some(lesson)) if lesson.ends_the_first_chapter() => "go on",
        (Outcome::Won, Some(lesson)) => lesson.next().map_or("menu", |_| "next lesson"),
        (Outcome::Won, None) if session.origin().is_in_a_pack() => "next level",
        _ => "try again",
    };
    let why = (knows.outcome() == Outcome::Dead).then_some((Verb::Why, "why, and a way out"));
    let rest =
        [(Verb::Replay, "replay"), (Verb::Rewind, "undo"), (Verb::Cancel, "menu"), (Verb::Quit, "quit")];
    let all = [(Verb::Confirm, onward)].into_iter().chain(why).chain(rest);
    all.map(|(verb, label)| KeyHint::of(verb, label, settings)).collect()
}

/// The hints during play, beginning with what can be done on this very turn.
fn in_play(session: &Session, knows: &Knowledge, settings: &Settings) -> Vec<KeyHint> {
    let (here, is_a_job) = (knows.senses().pos(), session.is_scored());
    let when = |applies: bool, verb: Verb, label: &str| applies.then(|| KeyHint::of(verb, label, settings));
    let tool = |(item, ..): (Item, _, u32)| {
        Some(KeyHint::of(KeyAction::Use(item), shortcut(item)?.action, settings))
    };
    let is_a_coveter_known = knows.read_minds().any(|it| it.runs(Routine::Covet));
    let is_on_a_habit = |it: Inspection| it.mood() == Mood::Curious || it.monster.mind.chore.is_some();
    let would_come =
        |it: Inspection| it.runs(Routine::Investigate) && it.pos().is_near(here, Noise::KNOCK_CARRIES);
    let costs_rank = session.is_ranked() && knows.level().minds == Minds::Open;
    let first = [
        choices::at_hand(knows).first().map(|it| KeyHint::of(Verb::Confirm, it.label.clone(), settings)),
        (knows.turn() < FIRST_TURNS).then(|| KeyHint::moves(&ARROWS, "move", settings)),
        when(true, Verb::Wait, "wait"),
        when(true, Verb::Tools, "actions"),
        knows.tools().find(|it| it.0 == Item::Gold && is_a_coveter_known).and_then(tool),
        when(knows.read_minds().any(would_come), Verb::Knock, "knock"),
        when(knows.read_minds().any(is_on_a_habit), Verb::Watch, "wait for a change"),
        when(knows.read_minds().any(|it| it.routine() == Routine::Patrol), Verb::Bide, "let a patrol pass"),
        when(knows.level().kit.dash && knows.threat().is_some(), Verb::Dash, "dash"),
    ];
    let tools = knows.tools().filter(|it| it.0 != Item::Gold && !is_a_job).map(tool);
    let last = [
        when(knows.minds().nth(1).is_some(), Verb::NextMonster, "next mind"),
        when(true, Verb::Inspector, if costs_rank { "inspector (unranked)" } else { "inspector" }),
        when(!is_a_job, Verb::Rewind, "undo"),
        when(knows.sightings() > 0 && !is_a_job, Verb::Why, "why"),
        when(knows.shows_minds(), Verb::Details, "details"),
        when(true, Verb::Cancel, "menu"),
        when(true, Verb::Help, "help"),
    ];
    first.into_iter().chain(tools).chain(last).flatten().collect()
}
