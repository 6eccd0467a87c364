//! The map as the player knows it: its tiles, its light, its items, and how far a noise would carry.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ai::Noise;
use crate::game::{Knowledge, LAMP_RADIUS};
use crate::grid::{Field, Flood, Pos};
use crate::world::{Gait, Item, Tile};

impl Knowledge<'_> {
    /// A tile that the player has not seen, if the plans show it.
    pub fn tile_on_plans(&self, pos: Pos) -> Option<Tile> {
        (self.knows_the_map() && self.senses().layout().contains(pos)).then(|| self.game.ground().tile(pos))
    }

    /// The tile as the player knows it. With `Insight::Everything`, doors and lamps are up to date even out of sight.
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        if self.knows_everything() {
            return self.tile_on_plans(pos);
        } else if self.glimpses_at(pos) {
            return Some(self.game.ground().tile(pos));
        }
        self.senses().tile(pos).or_else(|| self.tile_on_plans(pos))
    }

    /// The tiles that the map shows in a row of this length. It leaves out glimpses, and the solid rock on the plans.
    pub fn map_row(&self, first: Pos, length: usize) -> impl Iterator<Item = (Pos, Tile)> {
        self.senses().tiles_along(first).take(length).filter_map(|(pos, remembered)| {
            let tile = match remembered {
                Some(_) if self.knows_everything() => self.tile_on_plans(pos),
                Some(_) => remembered,
                None => self.tile_on_plans(pos).filter(|_| !self.level().terrain.is_buried(pos)),
            };
            Some((pos, tile?))
        })
    }

    /// Where a lamp shines, going by the walls and doors that the player knows of.
    pub fn light_of(&self, lamp: Pos) -> Arc<Field> {
        // The cache is moved out so that the lock is not held, since `Self::tile` may lock the caches too.
        let mut cache = std::mem::take(&mut self.game.caches().known_light);
        let field = cache.get(lamp, LAMP_RADIUS, |pos| self.tile(pos).is_none_or(Tile::is_opaque));
        self.game.caches().known_light = cache;
        field
    }

    pub fn item(&self, pos: Pos) -> Option<Item> {
        match self.senses().tile(pos) {
            _ if self.glimpses_at(pos) => self.game.state.world.items.at(pos).next(),
            Some(_) => self.senses().item(pos),
            None => self.game.state.world.items.at(pos).next().filter(|_| self.knows_the_map()),
        }
    }

    /// Where the player believes that a relic lies, in reading order.
    pub fn relics(&self) -> BTreeSet<Pos> {
        let state = &self.game.state;
        let lying = state.world.items.all().iter().filter(|item| item.1 == Item::Relic).map(|item| item.0);
        lying.chain(state.memory.stale_tiles()).filter(|&pos| self.item(pos) == Some(Item::Relic)).collect()
    }

    /// Where each read monster is that carries a relic. For one on another storey, this is where it began.
    pub fn relic_carriers(&self) -> impl Iterator<Item = Pos> {
        let carriers =
            self.game.inspect().filter(|it| it.carries() == Some(Item::Relic) && self.has_read(it.id()));
        carriers.map(|it| if self.knows_where(it.id(), it.pos()) { it.pos() } else { it.spawn().pos })
    }

    /// The items within a rectangle of one storey, given by two corners.
    pub fn items_between(&self, first: Pos, last: Pos) -> impl Iterator<Item = (Pos, Item)> {
        let state = &self.game.state;
        let row = move |y| state.world.items.between(Pos { y, ..first }, Pos { y, ..last });
        let lying = (first.y..=last.y).flat_map(row).map(|item| item.0);
        let remembered = state.memory.stale_tiles().filter(move |pos| {
            pos.z == first.z && (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y)
        });
        lying.chain(remembered).filter_map(|pos| Some((pos, self.item(pos)?)))
    }

    /// The tiles that a noise reaches, ring by ring, as far as the player knows the ground.
    pub fn earshot(&self, source: Pos, loudness: u32) -> Vec<Vec<Pos>> {
        let (ground, mut rings) = (self.imagined().ground(), Vec::new());
        let toll = |pos| self.tile(pos).map(|tile| if tile.is_shut() { 1 + Noise::MUFFLE } else { 1 });
        Flood::default().find(&ground.walker(Gait::NOISE), [source], loudness, toll, |pos, steps| {
            rings.resize(rings.len().max(steps as usize + 1), Vec::new());
            rings[steps as usize].push(pos);
            false
        });
        rings
    }
}
