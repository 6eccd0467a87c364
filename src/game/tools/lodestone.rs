//! A lodestone appears on radar in place of the player, and so draws hunters to it.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::game::Inspection;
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
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check: super::check_landing,
        effect,
        targets: |game| super::all_round(game, REACH, fools),
        ..Tool::PLAIN
    }),
};

fn fools(it: Inspection) -> bool {
    it.kind().radar > 0
}

fn effect(turn: &mut Turn, target: Target) {
    turn.place(PropKind::Lodestone, target.at, TURNS);
}
