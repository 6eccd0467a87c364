//! A healing potion is the only way to get hit points back.

use super::{ItemKind, Shortcut, Target, Tool, Turn};
use crate::game::{Game, Refusal};

pub const HEALS: u32 = 4;

pub const KIND: ItemKind = ItemKind {
    glyph: '!',
    noun: "healing potion",
    name: "a healing potion",
    about: "It gives back 4 hit points.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "drink the healing potion",
        done: Some("drank, and felt better"),
        shortcut: Some(Shortcut { action: "heal", key: "e" }),
        check,
        effect,
        lists_every_target: true,
        worth: 10,
        ..Tool::PLAIN
    }),
};

fn check(game: &Game, _: Target) -> Result<(), Refusal> {
    if game.state.player.hp < game.level.kit.hp { Ok(()) } else { Err(Refusal::NotHurt) }
}

fn effect(turn: &mut Turn, _: Target) {
    turn.state.player.hp = (turn.state.player.hp + HEALS).min(turn.level.kit.hp);
}
