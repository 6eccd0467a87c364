//! Gold is optional loot, which adds to the player's score.

use super::ItemKind;

pub const KIND: ItemKind = ItemKind {
    glyph: '$',
    noun: "gold",
    name: "some gold",
    about: "It adds to your score.",
    per_pickup: 1,
    tool: None,
};
