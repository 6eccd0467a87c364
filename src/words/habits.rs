//! Words for habits and trades.

use super::{Voice, bearing};
use crate::ai::{Routine, Traded};
use crate::game::{Command, Inspection, Knowledge, Outcome, Refusal, TRADE_REACH};
use crate::grid::Dir;
use crate::level::Knack;
use crate::text::list;
use crate::text::{capitalised, count};
use crate::world::Tile;

/// Says who is nearest, and why the player cannot trade with them.
pub fn why_no_trade(knows: &Knowledge) -> String {
    let (senses, here) = (knows.senses(), knows.senses().pos());
    let held = &senses.player().habits;
    let Some(&first_held) = held.first() else { return "You hold no habit to trade.".into() };
    let known = knows.imagined().inspect().filter(|it| it.pos().z == here.z);
    let Some(it) = known.min_by_key(|it| (it.pos().span(here), it.pos().squared_distance(here))) else {
        return "You know of nobody on this storey to trade with.".into();
    };
    let (give, take) = match it.monster.mind.overrides.traded {
        Some(Traded::Once { given, taken }) => (taken, given),
        _ => {
            let new_to_it = held.iter().copied().find(|habit| !it.list().contains(habit));
            (new_to_it.unwrap_or(first_held), it.habits().next().unwrap_or(Routine::Idle))
        }
    };
    let (he, him) = (it.kind().pronoun, it.kind().pronoun.object());
    let why = match senses.check(it.trade(give, take)).err() {
        Some(Refusal::TooFar) => {
            format!(
                "you must be within {} tiles of {him}",
                TRADE_REACH + u32::from(knows.level().has(Knack::LongReach))
            )
        }
        Some(Refusal::OutOfSight) => format!("you cannot see {him} from here"),
        Some(Refusal::NoSuchRoutine | Refusal::NotAHabit) | None => {
            format!("{he} has no habit that you can take")
        }
        Some(Refusal::HabitNotHeld) => format!("{he} has traded once, and would only take {give} back"),
        Some(Refusal::HasTheHabit) => format!("{he} already has every habit that you hold"),
        Some(Refusal::RefusesTheHabit) => format!("{he} will not take {give}"),
        Some(Refusal::Unread) => format!("you have not read {him} yet"),
        Some(refusal) => refusal.to_string(),
    };
    let name = Voice::of(knows).name(it.id());
    format!("You cannot trade now. The nearest is {name}, {}, but {why}.", bearing(here, it.pos()))
}

/// The trades that are possible now, as the words of plain play, with a line for each monster.
pub fn trades(knows: &Knowledge) -> Vec<String> {
    let trades = knows.trades();
    let line = |trades: &[(Inspection, _)]| {
        let words: Vec<String> = trades.iter().map(|it| Command::Trade(it.1).to_string()).collect();
        format!("You can trade with {}: {}", Voice::of(knows).name(trades[0].0.id()), words.join(" "))
    };
    trades.chunk_by(|a, b| a.0.id() == b.0.id()).map(line).collect()
}

/// Says how to set off this habit once the monster has it, or what is missing to do so.
pub fn bait(knows: &Knowledge, it: Inspection, habit: Routine) -> String {
    let in_sight = |is_it: fn(Tile) -> bool| {
        it.noticing_area().into_iter().any(|pos| knows.tile(pos).is_some_and(is_it))
    };
    let (his, has_a_lamp) = (it.kind().pronoun.possessive(), in_sight(|tile| tile == Tile::Lamp));
    let lever = match habit {
        Routine::Investigate => Some("knock within earshot".into()),
        Routine::Track => Some("walk close by, and then away".into()),
        _ if it.kind().sight == 0 => None,
        Routine::Covet if knows.senses().player().gold > 0 => Some(format!("toss a coin in {his} sight")),
        Routine::Relight | Routine::Doze if has_a_lamp => Some(format!("put out a lamp in {his} sight")),
        Routine::Latch if in_sight(|tile| tile == Tile::ShutDoor) => {
            Some(format!("open a door in {his} sight"))
        }
        _ => None,
    };
    let need = match habit {
        _ if it.kind().sight == 0 => "eyes",
        Routine::Covet => "a coin, and you have none",
        _ => need_of(habit),
    };
    match lever {
        _ if it.monster.mind.overrides.sleeps(it.kind(), knows.turn()) => {
            format!(
                "{} sleeps for now. Once awake, {habit} needs {}.",
                it.kind().pronoun.opening(),
                need_of(habit)
            )
        }
        Some(lever) => format!("To set off {habit}, {lever}."),
        None => format!("Nothing sets off {habit} now: it needs {need}."),
    }
}

fn need_of(habit: Routine) -> &'static str {
    match habit {
        Routine::Investigate => "a noise",
        Routine::Track => "your trail",
        Routine::Relight => "a dead lamp in sight",
        Routine::Rouse => "a sleeper in sight",
        Routine::Latch => "a door that you open in sight",
        Routine::Covet => "a tossed coin in sight",
        Routine::Gossip | Routine::Tail => "a colleague in sight",
        Routine::Doze => "darkness",
        Routine::Relieve => "an empty post in sight",
        _ => "whatever its script asks for",
    }
}

/// Tells what would happen at once if this habit were taken from a monster that is at its chore.
pub fn loss(it: Inspection, habit: Routine) -> Option<String> {
    it.monster.mind.chore.filter(|chore| chore.routine == habit)?;
    let deed = if habit == Routine::Doze { "wake" } else { "look up" };
    Some(format!("Without {habit}, {} would {deed} at once.", it.kind().pronoun))
}

/// A monster's habits with their triggers, such as "covet, when it sees a coin".
pub fn habits(habits: impl Iterator<Item = Routine>) -> Option<String> {
    let one = |habit: Routine| {
        let when = if habit.is_script() { "" } else { "when it " };
        format!("{habit}, {when}{}", habit.spec().trigger)
    };
    let habits: Vec<String> = habits.map(one).collect();
    (!habits.is_empty()).then(|| habits.join("; "))
}

/// Describes the monster's trade and whether it can be undone, if the monster has traded.
pub(super) fn traded(it: Inspection) -> Option<String> {
    Some(match it.monster.mind.overrides.traded? {
        Traded::Once { given, taken } => format!("{taken} for {given}; you can only undo that"),
        Traded::Kept { given, taken } => format!("{taken} for {given}, which it has used and now keeps"),
        Traded::Back => "and traded back: its mind is closed".into(),
    })
}

/// How an onlooker would describe a monster at a chore.
pub(super) fn at_a_chore(it: Inspection) -> Option<String> {
    let chore = it.monster.mind.chore?;
    let doing = if chore.routine == Routine::Doze { "dozing" } else { "at a chore" };
    Some(format!("{doing} and blind for {}", count(chore.left, "more turn")))
}

/// A warning that names whoever has announced a blow on the player's tile.
pub fn announced_blow(knows: &Knowledge) -> Option<String> {
    let strikers = knows.monsters().filter(|it| it.blow == Some(knows.senses().pos()));
    let names: Vec<String> = strikers.map(|it| Voice::of(knows).name(it.id)).collect();
    let is_due = !names.is_empty() && knows.outcome() == Outcome::Playing;
    is_due.then(|| format!("{} will strike your tile unless you step off it.", capitalised(&list(&names))))
}

/// A question for a player who is about to strike a calm monster that the blow would not fell.
pub fn futile_blow(knows: &Knowledge, dir: Dir) -> Option<String> {
    let at = knows.senses().pos().step(dir);
    let it = knows.imagined().inspect().find(|it| it.pos() == at && !it.monster.mind.is_alert())?;
    let is_armoured = it.monster.body.armour > 0 && knows.level().rules.armour_turns_any_blow;
    let why =
        if it.kind().invulnerable { "cannot be hurt" } else { is_armoured.then_some("wears armour")? };
    let name = capitalised(&Voice::of(knows).name(it.id()));
    knows.senses().allows(Command::Move(dir)).then(|| format!("{name} {why}. Strike all the same?"))
}

/// Warns if the monster is acting on an earlier habit in its list that never ends, and so would ignore `habit`.
pub fn outranked(it: Inspection, habit: Routine) -> Option<String> {
    let first =
        it.habits().take_while(|&earlier| earlier != habit).find(|&earlier| earlier == it.routine())?;
    let (he, his) = (it.kind().pronoun, it.kind().pronoun.possessive());
    let warning = format!("{first} comes first in {his} list, so {he} would ignore {habit} while it acts.");
    matches!(first, Routine::Tail | Routine::Relieve).then(|| capitalised(&warning))
}
