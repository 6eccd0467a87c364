//! Waiting for the watch to pass.

use std::collections::BTreeSet;

use super::Halt;
use crate::game::{Command, Knowledge, Standing};
use crate::grid::Pos;
use crate::world::Tile;

const LONGEST: u32 = 25;
/// It gives up after so many turns in which nothing stirs. That is longer than a keeper's pause.
const PATIENCE: u32 = 8;
/// Only the watched tiles this close count.
const NEAR: u32 = 6;

/// How the watch stands on one turn.
#[derive(Clone, Copy, Default)]
struct Watch {
    /// The watched tiles, of which the nearer count for much more.
    weight: u32,
    /// How far off the nearest known monster is.
    gap: Option<u32>,
    /// Whether a door at hand is not safe to open.
    bars_a_door: bool,
    is_alarm: bool,
    /// Whether a monster close by is about something other than its duty.
    is_astir: bool,
}

impl Watch {
    fn of(knows: &Knowledge) -> Self {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let known = || knows.imagined().inspect().filter(|it| it.pos().z == here.z);
        let close = known().filter(|it| it.pos().is_near(here, NEAR + it.kind().sight));
        let beyond_doors = close.flat_map(|it| it.gaze()).filter(|&pos| knows.glimpses_at(pos));
        let watched: BTreeSet<Pos> = beyond_doors.chain(view.watched()).collect();
        let opens_a_door = |command| matches!(command, Command::Move(dir) if knows.tile(here.step(dir)) == Some(Tile::ShutDoor));
        Self {
            weight: watched.iter().map(|pos| (NEAR + 1).saturating_sub(pos.span(here)).pow(2)).sum(),
            gap: known().map(|it| it.pos().span(here)).min(),
            bars_a_door: knows.hazards().iter().any(|it| opens_a_door(it.0)),
            is_alarm: knows.standing() == Standing::Alarm,
            is_astir: known().any(|it| it.pos().is_near(here, NEAR) && !it.routine().is_duty()),
        }
    }
}

#[derive(Default)]
pub struct Vigil {
    turns: u32,
    /// The turns since anything stirred.
    lull: u32,
    /// The greatest weight so far.
    peak: u32,
    last: Watch,
}

impl Vigil {
    /// Call before each wait. Some tiles may be watched for good, so the watch has passed once most are free.
    pub fn go_on(&mut self, knows: &Knowledge) -> Result<(), Halt> {
        let now = Watch::of(knows);
        let last = std::mem::replace(&mut self.last, now);
        let draws_near = now.gap.zip(last.gap).is_some_and(|(now, last)| now < last);
        let stirs =
            draws_near || now.is_alarm || now.weight != last.weight || !knows.senses().footsteps().is_empty();
        self.lull = if stirs || self.turns == 0 { 0 } else { self.lull + 1 };
        self.peak = self.peak.max(now.weight);
        self.turns += 1;
        let is_clear = !(now.bars_a_door || now.is_alarm || now.is_astir);
        if last.is_alarm && !now.is_alarm {
            Err(Halt::CalmAgain)
        } else if is_clear && last.bars_a_door {
            Err(Halt::DoorIsFree)
        } else if is_clear && 3 * now.weight < self.peak && !draws_near {
            Err(Halt::WatchHasPassed)
        } else if self.lull >= PATIENCE {
            Err(Halt::NothingStirs)
        } else if self.turns > LONGEST {
            Err(Halt::WaitedLong)
        } else {
            Ok(())
        }
    }
}
