//! The player's part of the state.

use std::collections::BTreeMap;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::ai::{MonsterId, Routine};
use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::world::{Item, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub pos: Pos,
    pub hp: u32,
    pub relics: u32,
    pub gold: u32,
    pub stones: u32,
    pub bolts: u32,
    pub healing: u32,
    pub invisibility: u32,
    /// Blows that the armour will still absorb.
    pub armour: u32,
    /// Turns until the next dash.
    pub breathless: u32,
    /// Turns of invisibility left.
    pub invisible: u32,
    /// The counts of the items that have no field above. A count of zero is not stored.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kit: BTreeMap<Item, u32>,
    /// While they keep still in a hiding place: the monsters that saw them go in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hiding: Option<Vec<MonsterId>>,
    /// The direction of the player's last step. It is kept only if some monster can use it to cut them off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<Dir>,
    /// Turns for which they leave no trail.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub scentless: u32,
    /// The habits that they hold, to trade.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub habits: Vec<Routine>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Player {
    pub(in crate::game) fn new(level: &Level) -> Self {
        let mut player = Self {
            pos: level.start,
            hp: level.kit.hp,
            relics: 0,
            gold: 0,
            stones: 0,
            bolts: 0,
            healing: 0,
            invisibility: 0,
            armour: 0,
            breathless: 0,
            invisible: 0,
            kit: BTreeMap::new(),
            hiding: (level.terrain.tile(level.start) == Tile::Hiding).then(Vec::new),
            heading: None,
            scentless: 0,
            habits: level.kit.habits.clone(),
        };
        for &item in &level.kit.items {
            player.gain(item);
        }
        player
    }

    /// In a hiding place, and nobody saw them go in.
    pub fn is_hidden(&self) -> bool {
        self.hiding.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn stock(&self, item: Item) -> u32 {
        let named = [
            (Item::Relic, self.relics),
            (Item::Healing, self.healing),
            (Item::Invisibility, self.invisibility),
            (Item::Bolts, self.bolts),
            (Item::Armour, self.armour),
            (Item::Stone, self.stones),
            (Item::Gold, self.gold),
        ];
        let named = named.into_iter().find(|stock| stock.0 == item).map(|stock| stock.1);
        named.or_else(|| self.kit.get(&item).copied()).unwrap_or(0)
    }

    /// Each item that they have, with how many.
    pub fn carried(&self) -> impl Iterator<Item = (Item, u32)> {
        Item::VARIANTS.iter().map(|&item| (item, self.stock(item))).filter(|carried| carried.1 > 0)
    }

    fn set_stock(&mut self, item: Item, count: u32) {
        let named = [
            (Item::Relic, &mut self.relics),
            (Item::Healing, &mut self.healing),
            (Item::Invisibility, &mut self.invisibility),
            (Item::Bolts, &mut self.bolts),
            (Item::Armour, &mut self.armour),
            (Item::Stone, &mut self.stones),
            (Item::Gold, &mut self.gold),
        ];
        match named.into_iter().find(|stock| stock.0 == item) {
            Some((_, stock)) => *stock = count,
            None if count == 0 => drop(self.kit.remove(&item)),
            None => drop(self.kit.insert(item, count)),
        }
    }

    pub(in crate::game) fn gain(&mut self, item: Item) {
        self.set_stock(item, self.stock(item).saturating_add(item.kind().per_pickup));
    }

    pub(in crate::game) fn spend(&mut self, item: Item) {
        self.set_stock(item, self.stock(item).saturating_sub(1));
    }
}
