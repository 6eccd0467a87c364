//! Landmarks give A* a lower bound on a distance that takes walls into account (Goldberg and Harrelson, 2005).
//!
//! If one tile is 70 steps from a landmark and another is 100, the walk between them is at least 30.

use super::ways::Cost;
use super::{Cell, Dir, Flow, Pos, Ways};

const CORNERS: [Dir; 4] = [Dir::NE, Dir::SE, Dir::SW, Dir::NW];
/// Stored distances drop this many fractional bits, so that the longest fits in 32 bits.
const DROPPED_BITS: u32 = 24;

/// Each cell's distances to the four corners of the level's largest region, or zeros outside that region.
#[derive(Debug)]
pub struct Landmarks(Vec<[u32; CORNERS.len()]>);

impl Landmarks {
    /// Measures the distances. The bounds hold for any walker that can enter no more tiles than `ways` can.
    pub fn survey(ways: &impl Ways, main_part: &[Pos]) -> Self {
        let (layout, mut flow) = (ways.layout(), Flow::default());
        let mut distances = vec![[0; CORNERS.len()]; layout.cells()];
        for (index, (dx, dy)) in CORNERS.map(Dir::delta).into_iter().enumerate() {
            let Some(&corner) = main_part.iter().max_by_key(|pos| pos.x * dx + pos.y * dy) else { break };
            flow.aim(ways, corner);
            for &pos in main_part {
                let distance = flow.distance(ways, pos).unwrap_or_default();
                distances[layout.cell(pos)][index] = (distance >> DROPPED_BITS) as u32;
            }
        }
        Self(distances)
    }

    #[inline]
    pub fn least_between(&self, a: Cell, b: Cell) -> Cost {
        let gaps = self.0[a].iter().zip(&self.0[b]).map(|(a, b)| a.abs_diff(*b));
        // Rounding may have widened a gap by one.
        Cost::from(gaps.fold(0, u32::max).saturating_sub(1)) << DROPPED_BITS
    }
}
