//! The coins, open doors and dead lamps that set habits off.

use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use crate::ai::{MonsterId, Routine, Trigger};
use crate::grid::Pos;
use crate::level::Level;
use crate::world::Tile;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Lure {
    pub at: Pos,
    pub trigger: Trigger,
    /// The monsters that have counted it towards their suspicion. It is `None` for a door that began open.
    pub counted_by: Option<Vec<MonsterId>>,
}

/// Lures, sorted by position. The list is copy-on-write.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Lures(Arc<Vec<Lure>>);

impl Lures {
    pub(in crate::game) fn at_the_start(level: &Level) -> Self {
        let tiles = level.terrain.layout().positions().take_while(|_| level.can_have(Routine::Latch));
        let doors = tiles.filter(|&pos| level.terrain.tile(pos) == Tile::OpenDoor);
        Self(Arc::new(doors.map(|at| Lure { at, trigger: Trigger::OpenDoor, counted_by: None }).collect()))
    }

    pub fn all(&self) -> &[Lure] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::game) fn add(&mut self, trigger: Trigger, at: Pos) {
        let index = self.0.partition_point(|lure| lure.at <= at);
        Arc::make_mut(&mut self.0).insert(index, Lure { at, trigger, counted_by: Some(Vec::new()) });
    }

    /// Returns whether there was such a lure.
    pub(in crate::game) fn remove(&mut self, trigger: Trigger, at: Pos) -> bool {
        self.index_of(trigger, at).map(|index| Arc::make_mut(&mut self.0).remove(index)).is_some()
    }

    pub(in crate::game) fn retain(&mut self, keeps: impl Fn(&Lure) -> bool) {
        Arc::make_mut(&mut self.0).retain(keeps);
    }

    /// Marks a lure as counted by this monster. Returns true if the player caused it and it is new to the monster.
    pub(in crate::game) fn count(&mut self, trigger: Trigger, at: Pos, id: MonsterId) -> bool {
        let is_new = |&index: &usize| self.0[index].counted_by.as_ref().is_some_and(|ids| !ids.contains(&id));
        let Some(index) = self.index_of(trigger, at).filter(is_new) else { return false };
        Arc::make_mut(&mut self.0)[index].counted_by.get_or_insert_default().push(id);
        true
    }

    fn index_of(&self, trigger: Trigger, at: Pos) -> Option<usize> {
        let first = self.0.partition_point(|lure| lure.at < at);
        let mut on_the_tile = self.0[first..].iter().take_while(|lure| lure.at == at);
        on_the_tile.position(|lure| lure.trigger == trigger).map(|place| first + place)
    }
}
