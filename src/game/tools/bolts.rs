//! A bolt strikes a monster from a distance.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn};
use crate::game::{Game, Refusal};

pub const KIND: ItemKind = ItemKind {
    glyph: ')',
    noun: "bolts",
    name: "some bolts",
    about: "A bolt is a blow from afar.",
    per_pickup: 3,
    tool: Some(Tool {
        order: "shoot",
        shortcut: Some(Shortcut { action: "shoot", key: "f" }),
        targeting: Targeting::Monster { reach: 8 },
        check,
        effect,
        targets,
        lists_every_target: true,
        worth: 0,
        ..Tool::PLAIN
    }),
};

fn check(game: &Game, target: Target) -> Result<(), Refusal> {
    game.state.index_at(target.at).map(drop).ok_or(Refusal::NoTarget)
}

fn effect(turn: &mut Turn, target: Target) {
    if let Some(index) = turn.state.index_at(target.at) {
        turn.strike_monster(index);
    }
}

fn targets(game: &Game) -> Vec<Target> {
    game.view().monsters().map(|monster| Target::tile(monster.pos)).collect()
}
