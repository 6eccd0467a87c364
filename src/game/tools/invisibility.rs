//! An invisibility potion hides the player from sight, but not from other senses.

use super::{ItemKind, Shortcut, Target, Tool, Turn};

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
        effect,
        lists_every_target: true,
        worth: 10,
        ..Tool::PLAIN
    }),
};

fn effect(turn: &mut Turn, _: Target) {
    turn.state.player.invisible = TURNS;
}
