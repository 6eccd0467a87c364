//! Rehearses a level's scripts, to find their faults before a player does.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::ai::{MonsterId, Remark};
use crate::game::{Command, Game};
use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::source::{Problem, Problems};
use crate::work::Budget;

const TURNS_OF_WAITING: usize = 30;
const TURNS_IN_SIGHT: usize = 6;
const TURNS_OUT_OF_SIGHT: usize = 12;

/// The script faults found so far, with at most one warning for each offset in the level's text.
pub struct Faults<'a> {
    offsets: FxHashSet<usize>,
    warnings: &'a mut Problems,
}

impl<'a> Faults<'a> {
    pub fn new(warnings: &'a mut Problems) -> Self {
        Self { offsets: FxHashSet::default(), warnings }
    }

    fn note(&mut self, game: &Game, when: &str) {
        for it in game.inspect() {
            for Remark { routine, words, fault_at, .. } in &it.monster.decision.said {
                if let Some(offset) = fault_at.filter(|&offset| self.offsets.insert(offset)) {
                    let message = format!("the script `{routine}` fails {when}: {words}");
                    self.warnings.add(Problem::warning(offset, message));
                }
            }
        }
    }
}

/// Lets the scripted monsters run while the player waits at the start.
pub fn faults_while_waiting(level: &Arc<Level>, budget: Budget, faults: &mut Faults) {
    for game in scripted_only(level).iter().flat_map(|start| start.waiting(budget)).take(TURNS_OF_WAITING) {
        faults.note(&game, &format!("on turn {}", game.turn()));
        if !faults.offsets.is_empty() {
            break;
        }
    }
}

/// Shows the player to each scripted monster, and then hides them.
pub fn faults_on_meeting(level: &Arc<Level>, budget: Budget, faults: &mut Faults) {
    let Some(start) = scripted_only(level) else { return };
    // One monster of each kind goes first, in case the budget does not last for all of them.
    let mut kinds = FxHashSet::default();
    let (first, others): (Vec<MonsterId>, Vec<MonsterId>) =
        start.inspect().map(|it| it.id()).partition(|&id| kinds.insert(Arc::as_ptr(&level.spawn(id).kind)));
    for id in first.into_iter().chain(others).filter(|&id| level.spawn(id).kind.has_scripts()) {
        if budget.is_spent() || faults.offsets.len() >= Problems::ENOUGH {
            break;
        }
        for meeting in meetings(&start, id) {
            rehearse(meeting, budget, faults);
        }
    }
}

fn scripted_only(level: &Arc<Level>) -> Option<Game> {
    let has_scripts = |id| level.spawn(id).kind.has_scripts();
    let needs_company = level.scripts.0.iter().any(|script| script.mentions("allies"));
    level
        .monster_ids()
        .any(has_scripts)
        .then(|| Game::new(level.clone(), level.seed()).with_only(|it| needs_company || has_scripts(it.id)))
}

/// Returns two games for this monster: one with the player on the nearest tile that it watches, and one with the player
/// on the farthest. Other monsters are removed, unless its scripts mention `allies` or `team`.
///
/// A monster that watches no reachable tile is turned until it does. For a blind monster, the player stands beside
/// it.
fn meetings(start: &Game, id: MonsterId) -> Vec<Game> {
    let (level, spawn) = (start.level(), start.level().spawn(id));
    let is_reachable =
        |pos: &Pos| level.terrain.tile(*pos).is_passable() && level.terrain.connects(level.start, *pos);
    let watching = |facing| {
        let game = start.with_one_awake(id, facing);
        let mut tiles = game.inspect_one(id)?.gaze();
        tiles.retain(is_reachable);
        (!tiles.is_empty()).then_some((game, tiles))
    };
    let (game, mut tiles) =
        [spawn.facing].into_iter().chain(Dir::ALL).find_map(watching).unwrap_or_else(|| {
            let beside = Dir::ALL.map(|dir| spawn.pos.step(dir)).into_iter().filter(is_reachable);
            (start.with_one_awake(id, spawn.facing), beside.collect())
        });
    tiny_sort::stable::sort_by_key(&mut tiles, |pos| pos.squared_distance(spawn.pos));
    tiles.retain(|&pos| game.inspect().all(|it| it.pos() != pos));
    [tiles.first(), tiles.last()].into_iter().flatten().map(|&pos| game.with_player_at(pos)).collect()
}

/// The player stands, takes a step and stands again, and then vanishes.
fn rehearse(mut game: Game, budget: Budget, faults: &mut Faults) {
    for turn in 0..TURNS_IN_SIGHT {
        let is_free = |dir: &Dir| game.inspect().all(|it| it.pos() != game.view().pos().step(*dir));
        let step = Dir::ALL.into_iter().filter(is_free).map(Command::Move).find(|&step| game.allows(step));
        let command = step.filter(|_| turn == TURNS_IN_SIGHT / 2).unwrap_or(Command::Wait);
        let Some(next) = game.after(command, budget) else { return };
        game = next;
        faults.note(&game, "when its monster meets the player");
    }
    for later in game.with_player_invisible().waiting(budget).take(TURNS_OUT_OF_SIGHT) {
        faults.note(&later, "when its monster has lost the player");
    }
}
