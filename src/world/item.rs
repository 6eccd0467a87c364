use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::grid::Pos;

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Item {
    /// The exit opens only to a player who has every one.
    Relic,
    /// A potion that gives back hit points.
    Healing,
    /// A potion that fools eyes, and no other sense.
    Invisibility,
    /// A few bolts to shoot.
    Bolts,
    /// Absorbs blows until it breaks.
    Armour,
    /// Makes a noise where it lands.
    Stone,
    /// Adds to the score of a heist. Only a legend can place it.
    Gold,
}

impl Item {
    pub(crate) const HEALS: u32 = 4;
    pub(crate) const BOLTS_IN_A_BUNDLE: u32 = 3;
    pub(crate) const BLOWS_ABSORBED: u32 = 2;
    pub(crate) const INVISIBLE_TURNS: u32 = 12;

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Relic => "relic",
            Self::Healing => "healing potion",
            Self::Invisibility => "invisibility potion",
            Self::Bolts => "bolts",
            Self::Armour => "armour",
            Self::Stone => "stone",
            Self::Gold => "gold",
        }
    }

    pub(crate) fn glyph(self) -> char {
        match self {
            Self::Relic => '*',
            Self::Healing => '!',
            Self::Invisibility => '?',
            Self::Bolts => ')',
            Self::Armour => '[',
            Self::Stone => ',',
            Self::Gold => '$',
        }
    }
}

/// The items that lie about, sorted by position. Copies share the list until one changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Items(Arc<Vec<(Pos, Item)>>);

impl Items {
    pub fn new(mut items: Vec<(Pos, Item)>) -> Self {
        items.sort_unstable();
        Self(Arc::new(items))
    }

    pub fn all(&self) -> &[(Pos, Item)] {
        &self.0
    }

    /// The most precious first.
    pub fn at(&self, pos: Pos) -> impl Iterator<Item = Item> {
        let first = self.0.partition_point(|&(at, _)| at < pos);
        self.0[first..].iter().take_while(move |&&(at, _)| at == pos).map(|&(_, item)| item)
    }

    /// In reading order, both ends included.
    pub fn between(&self, first: Pos, last: Pos) -> &[(Pos, Item)] {
        let from_first = &self.0[self.0.partition_point(|&(at, _)| at < first)..];
        &from_first[..from_first.partition_point(|&(at, _)| at <= last)]
    }

    pub fn relics(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().filter(|&&(_, item)| item == Item::Relic).map(|&(pos, _)| pos)
    }

    pub fn put(&mut self, pos: Pos, item: Item) {
        let index = self.0.partition_point(|&entry| entry < (pos, item));
        Arc::make_mut(&mut self.0).insert(index, (pos, item));
    }

    pub fn take(&mut self, pos: Pos, item: Item) {
        if let Ok(index) = self.0.binary_search(&(pos, item)) {
            Arc::make_mut(&mut self.0).remove(index);
        }
    }
}
