//! The only way to get hit points back.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn, oneself};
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
        targeting: Targeting::Oneself,
        fools: None,
        check,
        effect,
        targets: oneself,
        lists_every_target: true,
        worth: 10,
    }),
};

fn check(game: &Game, _: Target) -> Result<(), Refusal> {
    if game.state.player.hp < game.level.kit.hp { Ok(()) } else { Err(Refusal::NotHurt) }
}

fn effect(turn: &mut Turn, _: Target) {
    turn.state.player.hp = (turn.state.player.hp + HEALS).min(turn.level.kit.hp);
}
