//! Puts the preview of a tool into words.

use super::diversion::{Diversion, verb};
use super::errand::habit_in_hand;
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Game, Inspection, Knowledge, TURNS_REMEMBERED, Trade};
use crate::level::Knack;
use crate::text::{capitalised, count};
use crate::words::{self, Voice};

pub const TOO_BUSY: &str = "Too much goes on in one turn of this level to show what this would change.";
const MAX_MONSTERS_NAMED: usize = 3;
/// The preview does not warn of a sighting that is more than this many turns away.
const TURNS_WARNED_AHEAD: usize = 15;

/// What a preview found by playing on with the tool and without it.
pub struct Findings<'a> {
    /// The game one turn later if the player uses the tool.
    pub after: &'a Game,
    /// The game one turn later if the player waits.
    pub waited: &'a Game,
    /// The game after each turn of the future in which the move is made.
    pub with: &'a [Game],
    /// The number of turns after which a player who made the move and then waited would be seen, and by whom.
    pub seen_in: Option<(usize, MonsterId)>,
    pub diversions: &'a [Diversion],
    /// The number of tiles that would no longer be watched.
    pub freed: usize,
    /// The number of turns that were compared.
    pub turns: usize,
    /// True if the diversions happen only when the player gets away in the meantime.
    pub needs_escape: bool,
}

pub fn describe(knows: &Knowledge, command: Command, findings: Findings) -> String {
    let Findings { after, waited, with, seen_in, diversions, freed, turns, needs_escape } = findings;
    let dead_lamps = |game: &Game| game.state().world.dead_lamps.all().len();
    let is_hidden = |game: &Game| game.state().player.is_hidden();
    let told = |it: &Diversion| {
        let absence = it.absence.as_ref().map(|text| format!(" {text}")).unwrap_or_default();
        format!("{} would {}.{absence}", capitalised(&Voice::of(knows).name(it.id)), it.deed)
    };

    let mut sentences: Vec<String> = diversions.iter().take(MAX_MONSTERS_NAMED).map(told).collect();
    if diversions.len() > MAX_MONSTERS_NAMED {
        sentences.push(format!("{} more would react.", diversions.len() - MAX_MONSTERS_NAMED));
    }
    if let Command::Trade(trade) = command {
        // What happens at once is told before what happens later.
        let loss = knows.partner_in(trade).and_then(|it| words::loss(it, it.routine_called(trade.take)?));
        sentences.splice(..0, loss);
        sentences.extend(traded(knows, trade, with));
    }
    sentences.extend(second_pull(waited, with, diversions));
    sentences.extend(whispered(knows.imagined(), command));
    if dead_lamps(after) > dead_lamps(waited) {
        sentences.push("The lamp would go out.".into());
    }
    if is_hidden(knows.imagined()) && !is_hidden(after) {
        sentences.push("You would be hidden no more.".into());
    }
    if freed > 0 {
        sentences.push(format!("{} would no longer be watched.", count(freed, "tile")));
    } else if sentences.is_empty() {
        sentences.push(format!("It would draw nobody away in the next {}.", count(turns, "turn")));
    }
    let seen_in = seen_in.filter(|sighting| sighting.0 <= TURNS_WARNED_AHEAD);
    let if_they_stay = seen_in.filter(|sighting| sighting.0 > 1).map(|(turns, id)| {
        format!("If you stay, {} sees you in {}.", Voice::of(knows).name(id), count(turns, "turn"))
    });
    // A long preview may be cut, so a danger in this very turn comes first.
    match words::hazard_of(knows, command) {
        Some(danger) => sentences.insert(0, danger),
        None => sentences.extend(if_they_stay),
    }
    if knows.monsters().any(|it| !knows.has_read(it.id)) {
        sentences.push("This leaves out the minds that you have not read.".into());
    }

    // The warning of a sighting already tells the player to get clear.
    let condition = if needs_escape && seen_in.is_none() { "If you stay unseen: " } else { "" };
    format!("{condition}{}", sentences.join(" "))
}

/// Says what would set off the given habit if nothing here does, and warns if the trade cannot be undone.
fn traded(knows: &Knowledge, trade: Trade, with: &[Game]) -> Vec<String> {
    let Some(it) = knows.partner_in(trade) else { return Vec::new() };
    let mut held = knows.senses().player().habits.iter().copied();
    let given = held.find(|held| held.name() == trade.give.name()).unwrap_or(trade.give);
    let is_set_off = with.iter().any(|game| game.inspect_one(it.id()).and_then(habit_in_hand) == Some(given));
    let in_vain = (!is_set_off).then(|| {
        let then = with.last().and_then(|game| game.inspect_one(it.id()));
        then.and_then(|then| words::outranked(then, given)).unwrap_or_else(|| words::bait(knows, it, given))
    });
    in_vain.into_iter().chain(finality(it, trade)).collect()
}

/// Warns if the player will not be able to undo a first trade.
fn finality(it: Inspection, trade: Trade) -> Option<String> {
    let (kind, is_first) = (it.kind(), it.monster.mind.overrides.traded.is_none());
    if !is_first || it.game.level().has(Knack::Haggler) {
        None
    } else if kind.refuses.contains(&trade.take) {
        Some(format!("You cannot trade back, since {} is refused.", trade.take))
    } else {
        kind.keeps_used_habit
            .then(|| format!("Once {} uses {}, you cannot take it back.", kind.pronoun, trade.give))
    }
}

/// Warns if a diverted monster would remember this trigger, so that pulling it again would start a search.
fn second_pull(waited: &Game, with: &[Game], diversions: &[Diversion]) -> Option<String> {
    let newly_pulled = |then: Inspection| {
        let (mind, before) = (&then.monster.mind, &waited.inspect_one(then.id())?.monster.mind);
        let trigger = mind.pulled.keys().find(|trigger| !before.pulled.contains_key(trigger));
        trigger.filter(|_| !mind.overrides.struck.contains(&Routine::Search)).map(|it| it.noun())
    };
    let mut turns = diversions.iter().flat_map(|it| with.iter().filter_map(|game| game.inspect_one(it.id)));
    let noun = turns.find_map(newly_pulled)?;
    Some(format!("A second {noun} within {TURNS_REMEMBERED} turns would start a search."))
}

fn whispered(game: &Game, command: Command) -> Option<String> {
    let tool_use = command.tool_use()?;
    let it = game
        .inspect()
        .find(|it| Some((it.pos().x, it.pos().y)) == tool_use.at && it.pos().z == game.view().pos().z)?;
    Some(format!(
        "On seeing you {} would {}.",
        it.kind().pronoun,
        verb(it.on_seeing_player(it.routine_called(tool_use.routine?)?))
    ))
}
