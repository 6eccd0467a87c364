//! Progress through the lessons, and the scores of heists. Each has a file of its own.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Playthrough;
use crate::game::{Game, Outcome};
use crate::level::Lesson;

/// The best win of each lesson, by the stem of the lesson's file name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub lessons: BTreeMap<String, Best>,
}

/// The file names of the replays that the player has deleted, so that none is made again from its save.
#[derive(Default, Serialize, Deserialize)]
pub struct DeletedReplays(pub BTreeSet<String>);

/// The monsters, habits, tiles and tools that the game has explained to this player.
#[derive(Default, Serialize, Deserialize)]
pub struct Introduced(pub BTreeSet<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub turns: u32,
    /// Whether the player has ever won without being seen.
    pub unseen: bool,
    /// The version of the map that was won: `Lesson::map_number` for a lesson, or `Library::map_number` for a file.
    #[serde(default)]
    pub map: u32,
}

/// The scores of heists, best first, with practice runs after the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub runs: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub outcome: Outcome,
    pub turns: u32,
    pub gold: u32,
    pub sightings: u32,
    pub practice: bool,
}

impl Score {
    /// Returns the name and points of each part of the score. Only loot counts unless the game was won.
    pub fn parts(playthrough: &Playthrough) -> [(&'static str, u32); 4] {
        let state = playthrough.game().state();
        let if_won = |points: u32| if state.outcome == Outcome::Won { points } else { 0 };
        [
            (
                "loot",
                state.player.gold.saturating_add(state.player.relics.saturating_mul(5)).saturating_mul(100),
            ),
            ("escape", if_won(1000)),
            ("speed", if_won(2000u32.saturating_sub(state.turn) / 2)),
            ("stealth", if_won(1500u32.saturating_sub(state.sightings.saturating_mul(50)))),
        ]
    }

    pub fn of(playthrough: &Playthrough) -> Self {
        let state = playthrough.game().state();
        Self {
            points: Self::parts(playthrough).iter().fold(0, |sum, part| part.1.saturating_add(sum)),
            seed: state.seed,
            outcome: state.outcome,
            turns: state.turn,
            gold: state.player.gold,
            sightings: state.sightings,
            practice: playthrough.practice,
        }
    }
}

impl Progress {
    /// The best win of a lesson, or else of a retired lesson that it has taken the place of.
    pub fn best(&self, lesson: Lesson) -> Option<Best> {
        lesson.stems().find_map(|stem| self.lessons.get(stem).copied())
    }

    /// A win on a later map takes the place of any on an earlier one.
    pub fn note_win(&mut self, stem: &str, game: &Game) {
        let map = Lesson::named(stem).map_or(0, |lesson| lesson.map_number_of(game.level()));
        let win = Best::of(game, map);
        let best = self.lessons.entry(stem.into()).or_insert(win);
        if best.map <= map {
            best.take_in(win);
        }
    }
}

impl Best {
    pub(super) fn of(game: &Game, map: u32) -> Self {
        Self { turns: game.turn(), unseen: game.state().sightings == 0, map }
    }

    /// Merges in a new win. A win on another version of the map replaces this one.
    pub(super) fn take_in(&mut self, win: Self) {
        *self = match self.map == win.map {
            true => Self { turns: self.turns.min(win.turns), unseen: self.unseen || win.unseen, ..win },
            false => win,
        };
    }
}

impl Scores {
    /// Adding the same run again changes nothing.
    pub fn add(&mut self, run: Score) {
        self.runs.retain(|&old| old != run);
        self.runs.push(run);
        tiny_sort::stable::sort_by_key(&mut self.runs, |run| (run.practice, std::cmp::Reverse(run.points)));
    }
}
