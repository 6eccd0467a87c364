//! Fools radar, and so steers whatever steps straight at its target.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::game::{Game, Inspection};
use crate::world::PropKind;

const REACH: u32 = 8;
const TURNS: u32 = 15;

pub const KIND: ItemKind = ItemKind {
    glyph: '^',
    noun: "lodestone",
    name: "a lodestone",
    about: "For 15 turns, every radar that has it in range reports it in place of you.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "throw a lodestone",
        done: Some("threw a lodestone, which landed"),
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
    it.kind().radar > 0
}

fn effect(turn: &mut Turn, target: Target) {
    turn.place(PropKind::Lodestone, target.at, TURNS);
}

fn targets(game: &Game) -> Vec<Target> {
    super::all_round(game, REACH, fools)
}
