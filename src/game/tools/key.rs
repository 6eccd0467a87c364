//! A key opens one locked door, and is used up when the player steps into that door.

use super::ItemKind;

pub const KIND: ItemKind = ItemKind {
    glyph: '(',
    noun: "key",
    name: "a key",
    about: "Step into a locked door to open it. Each key opens one.",
    per_pickup: 1,
    tool: None,
};
