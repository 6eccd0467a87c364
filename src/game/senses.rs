//! Sight and radar. The turn and the tint on the screen ask the same question here.

use serde::{Deserialize, Serialize};

use super::turn::Turn;
use super::{Happening, Monster};
use crate::ai::{Looks, Noise, Spawn};
use crate::grid::{Pos, Way, in_cone};
use crate::world::{Ground, Tile};

const SHADOW_SIGHT_CALM: u32 = 2;
const SHADOW_SIGHT_ALERT: u32 = 4;

/// Whether a monster saw the player, or why not. The monster learns only whether.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    Sees,
    /// It walked into them.
    Felt,
    NotYetLooked,
    Asleep,
    Blind,
    BetweenWaypoints,
    TooFar,
    Hidden,
    Invisible,
    OutsideCone,
    InShadow,
}

impl Sight {
    pub fn is_sighting(self) -> bool {
        matches!(self, Self::Sees | Self::Felt)
    }
}

/// A monster's eyes in one turn.
#[derive(Clone, Copy)]
pub struct Eyes<'a> {
    pub monster: &'a Monster,
    pub spawn: &'a Spawn,
    pub ground: Ground<'a>,
    pub turn: u32,
}

impl Eyes<'_> {
    /// Why it sees nothing at all, if so.
    pub fn shut(self) -> Option<Sight> {
        let (kind, pos) = (&self.spawn.kind, self.monster.body.pos);
        if self.turn < kind.wakes {
            Some(Sight::Asleep)
        } else if kind.sight == 0 || kind.phasing && self.ground.tile(pos).is_opaque() {
            Some(Sight::Blind)
        } else if kind.looks == Looks::AtWaypoints && !self.spawn.is_waypoint(pos) {
            Some(Sight::BetweenWaypoints)
        } else {
            None
        }
    }

    /// What open eyes make of a player on `tile`, given whether there is a line of sight.
    pub fn regard(self, tile: Pos, has_line: impl FnOnce() -> bool) -> Sight {
        let (kind, body, alert) = (&self.spawn.kind, &self.monster.body, self.monster.mind.is_alert());
        let into_shadow = if alert { SHADOW_SIGHT_ALERT } else { SHADOW_SIGHT_CALM };
        if !body.pos.is_within(tile, kind.sight) {
            Sight::TooFar
        } else if !has_line() {
            Sight::Hidden
        } else if !alert && !in_cone(body.pos, body.facing, kind.cone, tile) {
            Sight::OutsideCone
        } else if self.ground.tile(tile) == Tile::Shadow && !body.pos.is_within(tile, into_shadow) {
            Sight::InShadow
        } else {
            Sight::Sees
        }
    }
}

impl Turn<'_> {
    /// Returns, for each monster, whether it was calm until now and has just seen the player.
    pub(super) fn monsters_sense(&mut self, left_by: Option<Way>) -> Vec<bool> {
        (0..self.state.monsters.len()).map(|index| self.sense(index, left_by)).collect()
    }

    fn sense(&mut self, index: usize, left_by: Option<Way>) -> bool {
        let (kind, at, turn) = (self.kind(index), self.state.player.pos, self.state.turn);
        let sight = self.look_for_player(index);
        let monster = &mut self.state.monsters[index];
        let (id, pos, before) = (monster.id, monster.body.pos, std::mem::replace(&mut monster.sight, sight));
        let on_radar = sight != Sight::Asleep && kind.radar > 0 && pos.span(at) <= kind.radar;
        monster.radar = on_radar.then_some(at);
        let was_calm = !monster.mind.is_alert();
        if sight == Sight::Sees {
            monster.mind.sight(kind, pos, at);
        } else if was_calm {
            monster.mind.forget_player();
        } else if let Some(way) =
            left_by.filter(|_| before == Sight::Sees && self.state.player.invisible == 0)
        {
            monster.mind.watch_leave(kind, way);
        }
        if turn == kind.wakes && turn > 1 {
            self.show(Happening::Woke { id }, pos);
        }
        if sight != Sight::Sees {
            return false;
        }
        if kind.calls > 0 {
            self.noises.push((Noise::Call(id), at));
        }
        if !before.is_sighting() {
            self.state.sightings = self.state.sightings.saturating_add(1);
            self.tell(Happening::Sighted { id, at });
            if kind.calls > 0 {
                self.tell(Happening::Called { id });
            }
        }
        was_calm && !before.is_sighting()
    }

    fn look_for_player(&self, index: usize) -> Sight {
        let monster = &self.state.monsters[index];
        let eyes = Eyes {
            monster,
            spawn: self.level.spawn(monster.id),
            ground: self.ground(),
            turn: self.state.turn,
        };
        // Sight goes both ways, so the player's own field answers for every monster.
        match eyes
            .shut()
            .unwrap_or_else(|| eyes.regard(self.state.player.pos, || self.sight.contains(monster.body.pos)))
        {
            Sight::Sees if self.state.player.invisible > 0 => Sight::Invisible,
            sight => sight,
        }
    }
}
