//! Fools sight, and with it the heading that a pursuer notes.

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
        shortcut: None,
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check: super::check_landing,
        effect,
        targets,
        lists_every_target: false,
        worth: 2,
    }),
};

fn fools(it: Inspection) -> bool {
    it.kind().sight > 0
}

fn effect(turn: &mut Turn, target: Target) {
    turn.place(PropKind::Smoke, target.at, TURNS);
}

/// Also on the player, and on each watcher.
fn targets(game: &Game) -> Vec<Target> {
    let mut targets = super::all_round(game, REACH, fools);
    if !targets.is_empty() {
        targets
            .extend(game.view().monsters().map(|it| it.pos).chain([game.state.player.pos]).map(Target::tile));
    }
    targets
}
