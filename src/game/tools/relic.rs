//! A relic is what the player must steal before the exit opens.

use super::ItemKind;

pub const KIND: ItemKind = ItemKind {
    glyph: '*',
    noun: "relic",
    name: "a relic",
    about: "The exit opens only when you have every relic.",
    per_pickup: 1,
    tool: None,
};
