//! Smoke blocks sight, so that a pursuer cannot see which way the player went.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::game::{Game, Inspection};
use crate::world::PropKind;

const REACH: u32 = 6;
const TURNS: u32 = 6;

pub const KIND: ItemKind = ItemKind {
    glyph: '{',
    noun: "smoke",
    name: "a smoke pot",
    about: "A cloud of 3×3 for 6 turns. Nobody sees into it, out of it or through it, past the next tile.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "throw smoke",
        done: Some("threw smoke"),
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check: super::check_landing,
        effect,
        targets,
        ..Tool::PLAIN
    }),
};

fn fools(it: Inspection) -> bool {
    it.kind().sight > 0
}

fn effect(turn: &mut Turn, target: Target) {
    turn.place(PropKind::Smoke, target.at, TURNS);
}

/// Besides the tiles all round, the solver tries the player's own tile and that of each monster in view.
fn targets(game: &Game) -> Vec<Target> {
    let mut targets = super::all_round(game, REACH, fools);
    if !targets.is_empty() {
        targets
            .extend(game.view().monsters().map(|it| it.pos).chain([game.state.player.pos]).map(Target::tile));
    }
    targets
}
