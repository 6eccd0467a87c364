//! Cones, and the player's memory of what has been in sight.

use lastknown::internals::game::Memory;
use lastknown::internals::grid::{Cone, Field, Layout};
use lastknown::{Dir, Pos};

#[test]
fn cones_agree_with_trigonometry_at_every_width() {
    let origin = Pos::new(0, 0, 0);
    for target in Field::cast(origin, 12, |_| false).tiles().filter(|&pos| pos != origin) {
        for facing in Dir::ALL {
            let (fx, fy) = facing.delta();
            let cross = f64::from(fx * target.y - fy * target.x);
            let off = cross.atan2(f64::from(fx * target.x + fy * target.y)).to_degrees().abs();
            for degrees in 0..=360 {
                let expected = off <= f64::from(degrees) / 2.0 + 1e-9;
                assert_eq!(
                    Cone::new(origin, facing, degrees).contains(target),
                    expected,
                    "{target} {facing} {degrees}"
                );
            }
        }
    }
}

#[test]
fn memory_takes_in_just_what_is_in_sight_and_inside_the_level_wherever_the_strips_fall() {
    let layout = Layout::new(140, 4, 1);
    for eye in (0..140).map(|x| Pos::new(x, x % 4, 0)) {
        let (mut memory, sight) =
            (Memory::default(), Field::cast(eye, 32, |pos| pos.x % 9 == 4 && pos.y == 2));
        memory.take_in(&sight, layout);
        for (pos, is_seen) in (-1..5).flat_map(|y| memory.seen_along(Pos::new(-3, y, 0)).take(150)) {
            assert_eq!(is_seen, sight.contains(pos) && layout.contains(pos), "{pos} from {eye}");
            assert_eq!(is_seen, memory.has_seen(pos));
        }
    }
}
