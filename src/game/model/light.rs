//! Where lamps and lanterns shine, and so what lies in shadow.

use std::sync::Arc;

use crate::game::{Fields, Game, State};
use crate::grid::{Field, Pos};
use crate::level::Level;
use crate::world::{Ground, Tile};

pub const LAMP_RADIUS: u32 = 4;

/// The lights round one place, in one turn.
pub struct Light {
    is_dark: bool,
    /// Each light's source, its radius, and the tiles that it shines on.
    pools: Vec<(Pos, u32, Arc<Field>)>,
}

impl Game {
    pub(in crate::game) fn light_around(&self, centre: Pos, radius: u32) -> Light {
        Light::around(centre, radius, &self.level, &self.state, &mut self.caches().fields)
    }
}

impl Light {
    /// The light on the tiles within `radius` of `centre`.
    pub(in crate::game) fn around(
        centre: Pos,
        radius: u32,
        level: &Level,
        state: &State,
        fields: &mut Fields,
    ) -> Self {
        let (ground, lamps, rows) =
            (state.ground(level), &level.terrain.lamps, (radius + LAMP_RADIUS) as i32);
        let from_the_top =
            &lamps[lamps.partition_point(|lamp| (lamp.z, lamp.y) < (centre.z, centre.y - rows))..];
        let lamps = from_the_top.iter().take_while(|lamp| (lamp.z, lamp.y) <= (centre.z, centre.y + rows));
        let lamps = lamps.filter(|&&lamp| ground.tile(lamp) == Tile::Lamp).map(|&lamp| (lamp, LAMP_RADIUS));
        let bearers = if level.has_lanterns { &state.monsters[..] } else { &[] };
        let lanterns = bearers.iter().map(|it| (it.body.pos, level.spawn(it.id).kind.lantern));
        let lights =
            lamps.chain(lanterns).filter(|&(pos, reach)| reach > 0 && pos.is_near(centre, radius + reach));
        Self {
            is_dark: level.is_dark,
            pools: lights.map(|(pos, reach)| (pos, reach, fields.get(ground, pos, reach))).collect(),
        }
    }

    pub fn shines_on(&self, pos: Pos) -> bool {
        self.pools.iter().any(|pool| pool.2.contains(pos))
    }

    /// How many tiles beyond this one the light reaches. This is for display only: the rules ignore brightness.
    pub fn brightness(&self, pos: Pos) -> Option<u32> {
        let on_it = self.pools.iter().filter(|pool| pool.2.contains(pos));
        on_it
            .map(|&(source, reach, _)| reach.saturating_sub(source.squared_distance(pos).isqrt() as u32))
            .max()
    }

    pub fn shades(&self, ground: Ground, pos: Pos) -> bool {
        let tile = ground.tile(pos);
        tile.is_nook() || (self.is_dark || tile == Tile::Shadow) && !self.shines_on(pos)
    }
}
