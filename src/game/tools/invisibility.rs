//! Fools eyes, and no other sense.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn, oneself};

const TURNS: u32 = 12;

pub const KIND: ItemKind = ItemKind {
    glyph: '?',
    noun: "invisibility potion",
    name: "an invisibility potion",
    about: "It fools eyes for 12 turns, but not noses or radar.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "drink the invisibility potion",
        done: Some("drank, and vanished"),
        shortcut: Some(Shortcut { action: "vanish", key: "i" }),
        targeting: Targeting::Oneself,
        fools: None,
        check: |_, _| Ok(()),
        effect,
        targets: oneself,
        lists_every_target: true,
        worth: 10,
    }),
};

fn effect(turn: &mut Turn, _: Target) {
    turn.state.player.invisible = TURNS;
}
