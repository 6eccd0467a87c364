//! Armour absorbs blows. The amount carried is the number of blows that it will still absorb.

use super::ItemKind;

pub const KIND: ItemKind = ItemKind {
    glyph: '[',
    noun: "armour",
    name: "some armour",
    about: "It absorbs 2 blows, and breaks.",
    per_pickup: 2,
    tool: None,
};
