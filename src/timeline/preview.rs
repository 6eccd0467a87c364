//! Works out what a tool would change, by playing the real rules on two copies: one with the tool, and one
//! without.

use std::collections::BTreeSet;

use super::diversion::Diversion;
use super::preview_text::{self, Findings};
use crate::game::{Command, Game, Inspection, Knowledge, Outcome};
use crate::grid::Pos;
use crate::work::{self, Budget};
use crate::world::Item;

/// A preview looks this many turns ahead, since a false trail or a moved waypoint can take that long to matter.
const TURNS: usize = 30;
/// With more monsters than this, a preview looks only a few turns ahead, so that the cursor keeps up.
const A_CROWD: usize = 30;
const TURNS_IN_A_CROWD: usize = 3;
pub struct Preview {
    /// The known world, just after the tool has been used.
    pub after: Game,
    pub diversions: Vec<Diversion>,
    /// The visible tiles that would no longer be watched. It is empty if any monster is diverted.
    pub freed: BTreeSet<Pos>,
    /// The tile on which a thrown stone would make its noise.
    pub clatter: Option<Pos>,
    pub sentence: String,
    /// Whether the budget ran out, so that the preview looked less far ahead than usual.
    pub is_cut_short: bool,
}

impl Preview {
    /// The most work that a preview is given.
    pub const FULL_BUDGET: u64 = 100_000_000;

    /// Returns `None` if the move would be refused.
    pub fn of(knows: &Knowledge, command: Command, budget: Budget) -> Option<Self> {
        let game = knows.imagined();
        let most_turns = if game.inspect().count() > A_CROWD { TURNS_IN_A_CROWD } else { TURNS };
        game.check(command).ok()?;
        let stone = command.tool_use().filter(|it| it.item == Item::Stone).and_then(|it| it.at);
        let clatter = stone.map(|(x, y)| Pos::new(x, y, game.view().pos().z));
        let Some((after, waited)) = game.after(command, budget).zip(game.after(Command::Wait, budget)) else {
            let sentence = preview_text::TOO_BUSY.into();
            return Some(Self {
                after: game.clone(),
                diversions: Vec::new(),
                freed: BTreeSet::new(),
                clatter,
                sentence,
                is_cut_short: true,
            });
        };
        // This comes first, so that the turns ahead do not use up its share of the budget.
        let mut freed = no_longer_watched(&waited, &after, budget);
        let ([with, without], mut turns) = play_on([after.clone(), waited.clone()], most_turns, budget);
        let mut diversions = Diversion::all(knows, &with, &without);
        freed.retain(|&pos| diversions.is_empty() && knows.senses().sees(pos));
        let mut needs_escape = false;
        // A player who only waits may be caught before the tool matters, so try again with the player out of the
        // way.
        if diversions.is_empty()
            && freed.is_empty()
            && after.outcome() == Outcome::Playing
            && !budget.is_spent()
        {
            let ([with, without], reached) =
                play_on([after.unattended(), waited.unattended()], turns + 1, budget);
            diversions = Diversion::all(knows, &with[1..], &without[1..]);
            turns = turns.min(reached);
            needs_escape = !diversions.is_empty();
        }

        let findings = Findings {
            after: &after,
            waited: &waited,
            diversions: &diversions,
            freed: freed.len(),
            turns,
            needs_escape,
        };
        let sentence = preview_text::describe(knows, command, findings);
        Some(Self { after, diversions, freed, clatter, sentence, is_cut_short: budget.is_spent() })
    }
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
