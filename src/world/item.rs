//! The kinds of item, and the list of those that lie on the map.

use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, Display, VariantArray};

use crate::grid::Pos;

/// Every item: its variant, its file in `game/tools`, and its line in the library's docs. Where items share a tile, the
/// one listed first here is on top, so add new items at the end.
macro_rules! with_items {
    ($then:ident) => {
        $then! {
            Relic relic "The exit opens only to a player who has every one.",
            Healing healing "A potion that gives back hit points.",
            Invisibility invisibility "A potion that fools eyes, and no other sense.",
            Bolts bolts "A few bolts to shoot.",
            Armour armour "Absorbs blows until it breaks.",
            Stone stone "Makes a noise where it lands.",
            Gold gold "Adds to the pay for a job.",
            Key key "Opens one locked door.",
            Decoy decoy "A figure that monsters take for the player.",
            Smoke smoke "A cloud that blocks sight.",
            Scent scent "Lays a false trail.",
            Lodestone lodestone "Radar reports it in place of the player.",
            Wedge wedge "Holds a door shut against monsters.",
            Chalk chalk "Moves a waypoint.",
            Whisper whisper "Strikes a routine from a monster's list.",
        }
    };
}
pub(crate) use with_items;

macro_rules! declare_item {
    ($($variant:ident $file:ident $doc:literal,)*) => {
        /// Something to pick up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(AsRefStr, Display, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum Item {
            $(#[doc = $doc] $variant,)*
        }
    };
}
with_items!(declare_item);

/// The items that lie about, sorted by position. Copies share the list until one changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Items(Arc<Vec<(Pos, Item)>>);

impl Items {
    pub fn new(mut items: Vec<(Pos, Item)>) -> Self {
        items.sort_unstable();
        Self(Arc::new(items))
    }

    pub fn all(&self) -> &[(Pos, Item)] {
        &self.0
    }

    /// Returns the items on a tile, the top one first.
    pub fn at(&self, pos: Pos) -> impl Iterator<Item = Item> {
        let first = self.0.partition_point(|&(at, _)| at < pos);
        self.0[first..].iter().take_while(move |&&(at, _)| at == pos).map(|&(_, item)| item)
    }

    /// Returns the items from `first` to `last` inclusive, in reading order.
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
