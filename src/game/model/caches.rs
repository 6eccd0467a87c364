//! Caches and scratch space, shared by the copies of a game. None of it changes a result.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ai::{AiRules, Navigator};
use crate::game::Monster;
use crate::grid::{Cell, Field, Flood, Grid, Layout, Pos};
use crate::work::Budget;
use crate::world::{Change, Ground};

pub struct Caches {
    pub fields: Fields,
    pub known_light: KnownLight,
    pub navigator: Navigator,
    pub flood: Flood,
    pub crowd: Crowd,
    /// The work budget of a look-ahead turn, which is discarded if the budget runs out. It is `None` in real play.
    pub budget: Option<Budget<'static>>,
    /// How many turns have been begun, in real play or in look-aheads.
    #[cfg(feature = "internals")]
    pub turns: u32,
}

impl Caches {
    pub fn new(layout: Layout, ai_rules: AiRules) -> Self {
        let crowd = Crowd(Grid::filled(layout, 0));
        Self {
            fields: Fields::default(),
            known_light: KnownLight::default(),
            navigator: Navigator::new(ai_rules.uses_landmarks),
            flood: Flood::default(),
            crowd,
            budget: None,
            #[cfg(feature = "internals")]
            turns: 0,
        }
    }
}

/// Cached fields of view, keyed by origin, radius and the changes to the map within that radius.
#[derive(Default)]
pub struct Fields(FxHashMap<(Pos, u32, Vec<Change>), Arc<Field>>);

impl Fields {
    const MAX_ENTRIES: usize = 8192;

    pub fn get(&mut self, ground: Ground, origin: Pos, radius: u32) -> Arc<Field> {
        if self.0.len() >= Self::MAX_ENTRIES {
            self.0.clear();
        }
        let changes = ground.overlay.changes_to_sight(origin, radius);
        let cast = || Arc::new(ground.field(origin, radius));
        self.0.entry((origin, radius, changes)).or_insert_with(cast).clone()
    }
}

/// Each lamp's lit area as last drawn, keyed by the lamp, with the opacity mask that it was cast from.
#[derive(Default)]
pub struct KnownLight(FxHashMap<Pos, (Vec<bool>, Arc<Field>)>);

impl KnownLight {
    pub fn get(&mut self, lamp: Pos, radius: u32, is_opaque: impl Fn(Pos) -> bool) -> Arc<Field> {
        let (reach, mut opaque) = (radius as i32, Vec::new());
        for dy in -reach..=reach {
            opaque.extend((-reach..=reach).map(|dx| is_opaque(lamp.offset(dx, dy))));
        }
        match self.0.get(&lamp) {
            Some((before, field)) if *before == opaque => field.clone(),
            _ => {
                let field = Arc::new(Field::cast(lamp, radius, is_opaque));
                self.0.insert(lamp, (opaque, field.clone()));
                field
            }
        }
    }
}

/// Which monster stands where, while the monsters take their turn. It is empty between turns.
pub struct Crowd(Grid<u16>);

impl Crowd {
    pub fn gather(&mut self, monsters: &[Monster]) {
        for (index, monster) in monsters.iter().enumerate() {
            self.put(monster.body.pos, Some(index));
        }
    }

    pub fn put(&mut self, pos: Pos, index: Option<usize>) {
        self.0.set(pos, index.map_or(0, |index| index as u16 + 1));
    }

    /// Returns the index of the monster on this tile.
    pub fn at(&self, pos: Pos) -> Option<usize> {
        self.in_cell(self.0.layout().cell(pos))
    }

    pub fn in_cell(&self, cell: Cell) -> Option<usize> {
        usize::from(self.0[cell]).checked_sub(1)
    }
}
