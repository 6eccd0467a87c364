//! Wall hints, which tell a monster with `hints` steering which way to go round an obstacle.

use super::{Hint, Terrain};
use crate::grid::{Dir, Pos};

impl Hint {
    /// The sidestep for a monster that walked straight into the obstacle in direction `heading`.
    pub fn sidestep(self, heading: Dir) -> Dir {
        if matches!(heading, Dir::E | Dir::W) { self.y } else { self.x }
    }
}

impl Terrain {
    pub fn hint(&self, obstacle: Pos) -> Hint {
        self.given_hints.get(&obstacle).copied().unwrap_or_else(|| Hint {
            x: self.nearer_end(obstacle, Dir::E),
            y: self.nearer_end(obstacle, Dir::S),
        })
    }

    /// Returns the direction to the obstacle's nearer open end. `forward` wins a tie, and the map's edge is not
    /// open.
    fn nearer_end(&self, obstacle: Pos, forward: Dir) -> Dir {
        let (mut ahead, mut behind) = (obstacle, obstacle);
        loop {
            (ahead, behind) = (ahead.step(forward), behind.step(forward.opposite()));
            let off_the_map = !self.layout().contains(ahead) && !self.layout().contains(behind);
            if off_the_map || !self.tile(ahead).is_solid() {
                return forward;
            }
            if !self.tile(behind).is_solid() {
                return forward.opposite();
            }
        }
    }
}
