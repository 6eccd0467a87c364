//! Ways to choose and to check a target that several tools share.

use crate::game::{Game, Inspection, Refusal, Target, check_open};
use crate::grid::Pos;

/// Something thrown can land on any open tile, and stops at a lamp or a bell.
pub fn check_landing(game: &Game, target: Target) -> Result<(), Refusal> {
    let tile = game.ground().tile(target.at);
    if tile.is_fixture() { Ok(()) } else { check_open(tile) }
}

/// A far tile and a near one in each direction, if some monster that `would_care` is near enough to matter.
pub fn all_round(game: &Game, reach: u32, would_care: impl Fn(Inspection) -> bool) -> Vec<Target> {
    let here = game.state.player.pos;
    if !game.inspect().any(|it| it.pos().is_near(here, 2 * reach) && would_care(it)) {
        return Vec::new();
    }
    let mut targets = farthest_each_way(game, here, reach, |_| true);
    for near in farthest_each_way(game, here, reach / 2, |_| true) {
        if !targets.contains(&near) {
            targets.push(near);
        }
    }
    targets
}

/// In each of the eight directions from `here`, the farthest open tile in sight and reach that passes `suits`.
pub fn farthest_each_way(game: &Game, here: Pos, reach: u32, suits: impl Fn(Pos) -> bool) -> Vec<Target> {
    let is_open = |pos| here.is_within(pos, reach) && game.ground().tile(pos).is_passable();
    let mut farthest: [Option<Pos>; 8] = [None; 8];
    for pos in game.view().tiles_in_sight().filter(|&pos| is_open(pos) && suits(pos)) {
        if let Some(dir) = here.dir_to(pos) {
            let best = &mut farthest[dir as usize];
            *best = best.filter(|best| best.span(here) >= pos.span(here)).or(Some(pos));
        }
    }
    farthest.into_iter().flatten().map(Target::tile).collect()
}
