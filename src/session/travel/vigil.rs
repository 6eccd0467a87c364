//! Waiting for the watch to pass.

use super::Halt;
use crate::game::Knowledge;

const LONGEST: u32 = 25;
/// Only the watched tiles this close count.
const NEAR: u32 = 6;

#[derive(Default)]
pub struct Vigil {
    turns: u32,
    /// The most tiles that have been watched at once.
    peak: usize,
}

impl Vigil {
    /// Call before each wait. Some tiles may be watched for good, so the watch has passed once most are free.
    pub fn go_on(&mut self, knows: &Knowledge) -> Result<(), Halt> {
        let view = knows.senses();
        let watched = view.watched().iter().filter(|pos| pos.is_near(view.pos(), NEAR)).count();
        self.peak = self.peak.max(watched);
        self.turns += 1;
        if 3 * watched < self.peak {
            Err(Halt::WatchHasPassed)
        } else if self.turns > LONGEST {
            Err(Halt::WaitedLong)
        } else {
            Ok(())
        }
    }
}
