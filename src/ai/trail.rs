//! The player's scent: on each tile, the direction in which they last left it.

use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use crate::grid::{Pos, Way};

const FADES_AFTER: u32 = 200;
const A_LIGHT_ONE_AFTER: u32 = 20;

/// How fresh a mark is: higher is fresher. It is a serial number and not a turn, since a dash lays two marks in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, GetSize)]
pub struct Scent(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    pub pos: Pos,
    pub way: Way,
    pub turn: u32,
    pub scent: Scent,
    /// Whether a tool laid this mark. No monster can tell, but the inspector does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_false: bool,
}

/// The marks that have not faded, sorted by position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Trail {
    marks: Arc<Vec<Mark>>,
    freshest: Scent,
}

impl Trail {
    pub fn lay(&mut self, pos: Pos, way: Way, turn: u32, is_false: bool) {
        self.freshest.0 = self.freshest.0.saturating_add(1);
        let mark = Mark { pos, way, turn, scent: self.freshest, is_false };
        let marks = Arc::make_mut(&mut self.marks);
        match marks.binary_search_by_key(&pos, |mark| mark.pos) {
            Ok(index) => marks[index] = mark,
            Err(index) => marks.insert(index, mark),
        }
    }

    pub fn fade(&mut self, turn: u32, is_light: bool) {
        let lasts = if is_light { A_LIGHT_ONE_AFTER } else { FADES_AFTER };
        let lingers = |mark: &Mark| turn.saturating_sub(mark.turn) < lasts;
        if !self.marks.iter().all(lingers) {
            Arc::make_mut(&mut self.marks).retain(lingers);
        }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The marks under and beside `pos`, which are all that a nose can find.
    pub fn around(&self, pos: Pos) -> impl Iterator<Item = Mark> {
        (-1..=1).flat_map(move |dy| {
            let first = self.marks.partition_point(|mark| mark.pos < pos.offset(-1, dy));
            self.marks[first..].iter().copied().take_while(move |mark| mark.pos <= pos.offset(1, dy))
        })
    }
}
