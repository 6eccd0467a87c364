//! Lasting changes that play has made to one monster. Rules read changeable values here, and not from its `Kind`.

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::{Kind, Routine, Spawn, Traded, Wakes};
use crate::grid::Pos;
use crate::world::Item;

/// The degrees that a cone gains once its owner has been roused, or has roused another.
const WARINESS: u32 = 90;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// Its list of routines, once that differs from its kind's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Vec<Routine>>,
    /// The routines that a whisper has struck out.
    pub struck: Vec<Routine>,
    /// The waypoints that chalk has moved, by their index. A post is waypoint 0.
    pub chalked: Vec<(usize, Pos)>,
    pub is_wary: bool,
    /// Whether what it carried has been stolen or dropped.
    pub is_robbed: bool,
    pub has_fallen: bool,
    /// Whether it has been woken, even if its kind says that it should still sleep.
    pub is_woken: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traded: Option<Traded>,
    /// The width of its cone in degrees, if pressure has replaced that of its kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub widened: Option<u32>,
}

impl Overrides {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }

    /// Returns the monster's routines in order, including any that a whisper has removed.
    pub fn list<'a>(&'a self, kind: &'a Kind) -> &'a [Routine] {
        self.list.as_deref().unwrap_or(&kind.routines)
    }

    pub fn runs(&self, kind: &Kind, routine: Routine) -> bool {
        self.list(kind).contains(&routine) && !self.struck.contains(&routine)
    }

    /// The routines that it runs, in order.
    pub fn routines<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = Routine> {
        self.list(kind).iter().copied().filter(|routine| !self.struck.contains(routine))
    }

    /// Puts the given habit in the place of the taken one.
    pub fn trade(&mut self, kind: &Kind, given: Routine, taken: Routine) {
        let swap = |&routine: &Routine| if routine == taken { given } else { routine };
        self.list = Some(self.list(kind).iter().map(swap).collect());
        self.traded = Some(if self.traded.is_some() { Traded::Back } else { Traded::Once { given, taken } });
    }

    /// Makes its trade final, if `acted_on` is the habit that it was given.
    pub fn keep_if_given(&mut self, acted_on: Routine) {
        if let Some(Traded::Once { given, taken }) = self.traded
            && given == acted_on
        {
            self.traded = Some(Traded::Kept { given, taken });
        }
    }

    /// Puts a habit before its other habits and its duties, unless it has that habit already.
    pub fn add_habit(&mut self, kind: &Kind, habit: Routine) {
        let mut list = self.list(kind).to_vec();
        if !list.contains(&habit) {
            list.insert(
                list.iter().position(|it| it.is_built_in_habit() || it.is_duty()).unwrap_or(list.len()),
                habit,
            );
            self.list = Some(list);
        }
    }

    /// The tile that it guards, if it keeps a post and walks no round.
    pub fn kept_post(&self, spawn: &Spawn) -> Option<Pos> {
        (spawn.waypoints.is_empty() && self.runs(&spawn.kind, Routine::Patrol)).then(|| self.post(spawn))
    }

    #[inline]
    pub fn cone(&self, kind: &Kind) -> u32 {
        let cone = self.widened.unwrap_or(kind.cone);
        if self.is_wary { cone.saturating_add(WARINESS).min(360) } else { cone }
    }

    pub fn carries(&self, kind: &Kind) -> Option<Item> {
        kind.carries.filter(|_| !self.is_robbed)
    }

    pub fn sleeps(&self, kind: &Kind, turn: u32) -> bool {
        match kind.wakes {
            Wakes::OnTurn(first) => turn < first && !self.is_woken,
            Wakes::WhenARelicIsTaken => !self.is_woken,
        }
    }

    /// Where this waypoint now is. For a monster with no waypoints, waypoint 0 is its post.
    pub fn waypoint(&self, spawn: &Spawn, index: usize) -> Pos {
        let moved = self.chalked.iter().find(|moved| moved.0 == index).map(|moved| moved.1);
        moved.or(spawn.waypoints.get(index).copied()).unwrap_or(spawn.pos)
    }

    pub fn post(&self, spawn: &Spawn) -> Pos {
        if spawn.waypoints.is_empty() { self.waypoint(spawn, 0) } else { spawn.pos }
    }

    /// Returns the monster's waypoints, or its post if it has none.
    pub fn round<'a>(&'a self, spawn: &'a Spawn) -> impl Iterator<Item = Pos> {
        (0..spawn.waypoints.len().max(1)).map(|index| self.waypoint(spawn, index))
    }

    pub fn chalk(&mut self, index: usize, to: Pos) {
        self.chalked.retain(|moved| moved.0 != index);
        self.chalked.push((index, to));
    }
}
