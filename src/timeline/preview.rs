//! Works out what a tool would change, by playing the real rules on two copies: one with the tool, and one
//! without.

use std::collections::BTreeSet;

use super::diversion::Diversion;
use super::preview_text::{self, Findings};
use crate::ai::{Noise, Routine};
use crate::game::{Command, Game, Inspection, Knowledge, Outcome};
use crate::grid::{Dir, Pos};
use crate::words;
use crate::work::{self, Budget};
use crate::world::Tile;

/// A preview looks this many turns ahead, since a false trail or a moved waypoint can take that long to matter.
const TURNS: usize = 30;
/// With more monsters than this, a preview looks only a few turns ahead, so that the cursor keeps up.
const A_CROWD: usize = 30;
const TURNS_IN_A_CROWD: usize = 3;
/// A door or a lamp is previewed unasked only if someone would react within this many turns.
const SOON: usize = 8;

pub struct Preview {
    pub command: Command,
    /// The known world, just after the tool has been used.
    pub after: Game,
    pub diversions: Vec<Diversion>,
    /// The visible tiles that would no longer be watched. It is empty if any monster is diverted.
    pub freed: BTreeSet<Pos>,
    /// The tile on which a stone or a knock would make its noise, and how far that would carry.
    pub noise: Option<(Pos, u32)>,
    pub sentence: String,
    /// Whether the budget ran out, so that the preview looked less far ahead than usual.
    pub is_cut_short: bool,
}

impl Preview {
    /// The most work that a preview is given.
    pub const FULL_BUDGET: u64 = 100_000_000;
    /// How much work a preview may do before the next frame is drawn.
    pub const QUICK_BUDGET: u64 = 2_000_000;

    /// Returns `None` if the move would be refused.
    pub fn of(knows: &Knowledge, command: Command, budget: Budget) -> Option<Self> {
        Self::over(TURNS, knows, command, budget)
    }

    fn over(turns: usize, knows: &Knowledge, command: Command, budget: Budget) -> Option<Self> {
        let game = &knows.without_unread_minds();
        let most_turns = if game.inspect().count() > A_CROWD { TURNS_IN_A_CROWD } else { turns };
        game.check(command).ok()?;
        let here = game.view().pos();
        let noise = match command {
            Command::Throw(x, y) => Some((Pos::new(x, y, here.z), Noise::STONE_CARRIES)),
            Command::Knock => Some((here, Noise::KNOCK_CARRIES)),
            _ => None,
        };
        let Some((after, waited)) = game.after(command, budget).zip(game.after(Command::Wait, budget)) else {
            let sentence = preview_text::TOO_BUSY.into();
            return Some(Self {
                command,
                after: game.clone(),
                diversions: Vec::new(),
                freed: BTreeSet::new(),
                noise,
                sentence,
                is_cut_short: true,
            });
        };
        // The freed tiles are worked out first, so that looking ahead cannot use up the budget before them.
        let mut freed = no_longer_watched(&waited, &after, budget);
        let ([mut with, mut without], mut turns) =
            play_on([after.clone(), waited.clone()], most_turns, budget);
        let mut diversions = Diversion::all(game, &with, &without);
        freed.retain(|&pos| diversions.is_empty() && knows.senses().sees(pos));
        let first_sighting =
            |line: &[Game]| line.iter().position(|it| it.state().sightings > game.state().sightings);
        let seen_in = first_sighting(&with).filter(|_| sets_off_habits(command)).map(|turn| turn + 1);
        let seen_by = seen_in
            .and_then(|turns| with[turns - 1].inspect().find(|it| it.monster.sight.is_sighting()))
            .map(Inspection::id);
        // A sighting spoils the preview: the chase would hide the habit's effect, and a real player would move away.
        let is_interrupted =
            sets_off_habits(command) && seen_in != Some(1) && seen_in.or(first_sighting(&without)).is_some();
        let mut needs_escape = false;
        // A player who only waits may be caught before the tool matters, so try again with the player out of the
        // way.
        if (is_interrupted || diversions.is_empty() && freed.is_empty())
            && after.outcome() == Outcome::Playing
            && !budget.is_spent()
        {
            ([with, without], turns) = play_on([after.unattended(), waited.unattended()], turns, budget);
            diversions = Diversion::all(game, &with, &without);
            needs_escape = is_interrupted || !diversions.is_empty();
        }

        let findings = Findings {
            after: &after,
            waited: &waited,
            with: &with,
            seen_in: seen_in.zip(seen_by),
            diversions: &diversions,
            freed: freed.len(),
            turns,
            needs_escape,
        };
        let sentence = preview_text::describe(knows, command, findings);
        Some(Self { command, after, diversions, freed, noise, sentence, is_cut_short: budget.is_spent() })
    }

    /// The preview of the door or the lamp beside the player, if using it would set off a habit of a mind that they have
    /// read. With `only`, it considers no other tile.
    pub fn of_door_or_lamp(knows: &Knowledge, only: Option<Pos>, budget: Budget) -> Option<Self> {
        let here = knows.senses().pos();
        let lever = |dir: Dir| {
            let (command, habits): (_, &[Routine]) = match knows.tile(here.step(dir))? {
                Tile::Lamp => (Command::Move(dir), &[Routine::Relight, Routine::Doze]),
                Tile::OpenDoor => (Command::Close(dir), &[Routine::Latch]),
                // An open door also shows a monster the colleagues and the posts beyond it.
                tile if tile.is_shut() => {
                    (Command::Move(dir), &[Routine::Latch, Routine::Gossip, Routine::Tail, Routine::Relieve])
                }
                _ => return None,
            };
            knows.read_minds().any(|it| habits.iter().any(|&habit| it.runs(habit))).then_some(command)
        };
        let levers = Dir::ALL
            .into_iter()
            .filter(|&dir| only.is_none_or(|pos| pos == here.step(dir)))
            .filter_map(lever);
        let acts_soon = |it: &Self| it.diversions.iter().any(|diversion| diversion.start < SOON);
        // Most doors set nothing off, and a short look ahead shows that.
        let promising =
            levers.filter(|&it| Self::over(SOON, knows, it, budget).as_ref().is_some_and(acts_soon));
        let mut preview = promising.filter_map(|command| Self::of(knows, command, budget)).find(acts_soon)?;
        // The player did not ask for this preview, so it must not change the map's tint of watched tiles.
        preview.freed.clear();
        preview.sentence = format!(
            "If you {}: {}",
            words::deed(knows, preview.command),
            preview.sentence.trim_start_matches("If you stay unseen: ")
        );
        Some(preview)
    }
}

/// Whether the move is a trade, or can pull the trigger of a habit.
fn sets_off_habits(command: Command) -> bool {
    use Command::{Close, Knock, Move, Throw, Toss, Trade};
    matches!(command, Trade(_) | Toss(..) | Throw(..) | Knock | Move(_) | Close(_))
}

/// Plays two games side by side, waiting, until each has `turns` states or is over.
///
/// It also returns how many turns they can be compared for, which is fewer if the budget runs out.
fn play_on(first: [Game; 2], turns: usize, budget: Budget) -> ([Vec<Game>; 2], usize) {
    let mut lines = first.map(|game| vec![game]);
    for turn in 1..turns {
        let next = lines.each_ref().map(|line| line.last()?.after(Command::Wait, budget));
        if budget.is_spent() {
            return (lines, turn);
        }
        lines.iter_mut().zip(next).for_each(|(line, game)| line.extend(game));
    }
    (lines, turns)
}

/// Returns the tiles that are watched in `before` and not in `after`, or none if the budget runs out.
fn no_longer_watched(before: &Game, after: &Game, budget: Budget) -> BTreeSet<Pos> {
    let gaze = |game: &Game| -> BTreeSet<Pos> {
        let gazes = game.inspect().take_while(|_| !budget.is_spent()).map(Inspection::gaze);
        gazes.inspect(|tiles| work::add(work::MONSTER_TURN + 4 * tiles.len())).flatten().collect()
    };
    let freed = &gaze(before) - &gaze(after);
    if budget.is_spent() { BTreeSet::new() } else { freed }
}
