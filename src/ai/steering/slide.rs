//! Slide steering: the terminator step, or when that is blocked, a few tiles along the barrier.

use arrayvec::ArrayVec;

use super::step::{Steered, step};
use super::terminator;
use crate::ai::mind::Sidestep;
use crate::ai::{Context, Mind, Steer};
use crate::dice::Purpose;
use crate::grid::{Dir, Pos, Ways};

pub fn towards(cx: &Context, mind: &mut Mind, target: Pos) -> Steered {
    let under_way = match mind.sidestep.take() {
        Some(Sidestep::Slide { dir, left }) if left > 0 && cx.can_go(dir) => Some((dir, left)),
        _ => None,
    };
    let Some((dir, length)) =
        under_way.or_else(|| begin(cx, terminator::blocked_heading(cx, target)?, target))
    else {
        return terminator::towards(cx, target);
    };
    let left = length - 1;
    mind.sidestep = (left > 0).then_some(Sidestep::Slide { dir, left });
    step(cx, dir, Steer::Slides { dir, left })
}

fn begin(cx: &Context, heading: Dir, target: Pos) -> Option<(Dir, u32)> {
    let mut sides: ArrayVec<Dir, 4> = ArrayVec::new();
    if heading.is_diagonal() {
        let free = heading.components().into_iter().find(|&dir| cx.can_go(dir));
        match free {
            // Only a corner is in the way, and there is one way round a corner.
            Some(dir) if cx.walker().is_open_at(cx.pos().step(heading)) => return Some((dir, 1)),
            Some(_) => sides.extend(
                heading
                    .components()
                    .into_iter()
                    .filter(|&dir| cx.can_go(dir))
                    .flat_map(|dir| [dir, dir.opposite()]),
            ),
            None => sides.extend(heading.opposite().components()),
        }
    } else {
        sides.extend(heading.sides());
    }
    sides.retain(|dir| cx.can_go(*dir));
    if cx.ai_rules.slides_nearer {
        let distance = |dir: Dir| cx.pos().step(dir).squared_distance(target);
        let least = sides.iter().map(|&dir| distance(dir)).min();
        sides.retain(|dir| Some(distance(*dir)) == least);
    }
    let mut dice = cx.dice(Purpose::Slide);
    Some((dice.pick(&sides)?, 1 + dice.below(3)))
}
