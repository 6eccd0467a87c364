//! Decides what a monster can see. Both the rules and the screen's shading of watched tiles use this code.

use crate::ai::{Looks, Spawn};
use crate::game::{Light, Monster, Player, Sight};
use crate::grid::{Cone, Pos};
use crate::level::Knack;
use crate::world::{Ground, Tile};

const SHADOW_SIGHT_CALM: u32 = 2;
const SHADOW_SIGHT_ALERT: u32 = 4;

/// A monster's eyes in one turn.
#[derive(Clone, Copy)]
pub struct Eyes<'a> {
    pub monster: &'a Monster,
    pub spawn: &'a Spawn,
    pub ground: Ground<'a>,
    pub turn: u32,
    /// The player's knacks, some of which make them harder to see.
    pub knacks: &'a [Knack],
}

impl Eyes<'_> {
    /// Why the monster sees nothing at all, or `None` if its eyes are open.
    pub fn shut(self) -> Option<Sight> {
        let (kind, pos) = (&self.spawn.kind, self.monster.body.pos);
        if self.monster.mind.overrides.sleeps(kind, self.turn) {
            Some(Sight::Asleep)
        } else if self.monster.mind.chore.is_some() {
            Some(Sight::Busy)
        } else if kind.sight == 0 || kind.phasing && self.ground.tile(pos).is_opaque() {
            Some(Sight::Blind)
        } else if kind.looks == Looks::AtWaypoints
            && self.monster.mind.overrides.round(self.spawn).all(|it| it != pos)
        {
            Some(Sight::BetweenWaypoints)
        } else {
            None
        }
    }

    /// The monster's cone of vision. An alert monster looks all round, unless it is watching a decoy.
    #[inline]
    pub fn cone(self) -> Cone {
        let (body, mind) = (&self.monster.body, &self.monster.mind);
        let looks_all_round = mind.is_alert() && !mind.is_fooled;
        Cone::new(
            body.pos,
            body.facing,
            if looks_all_round { 360 } else { mind.overrides.cone(&self.spawn.kind) },
        )
    }

    pub fn faces(self, tile: Pos) -> bool {
        self.cone().contains(tile)
    }

    /// Returns whether the monster sees a figure on `tile`, or why not. The caller checks `shut` first.
    pub fn regard(self, tile: Pos, light: &Light, has_line: impl FnOnce() -> bool) -> Sight {
        let pos = self.monster.body.pos;
        if !pos.is_within(tile, self.spawn.kind.sight) {
            Sight::TooFar
        } else if !has_line() {
            Sight::Hidden
        } else if !self.faces(tile) {
            Sight::OutsideCone
        } else if self.is_too_dark(tile, light) {
            Sight::InShadow
        } else {
            Sight::Sees
        }
    }

    #[inline]
    pub fn is_too_dark(self, tile: Pos, light: &Light) -> bool {
        !self.monster.body.pos.is_within(tile, self.sight_into_shadow()) && light.shades(self.ground, tile)
    }

    fn sight_into_shadow(self) -> u32 {
        let peers = self.monster.mind.is_alert() && !self.knacks.contains(&Knack::Shade);
        if peers { SHADOW_SIGHT_ALERT } else { SHADOW_SIGHT_CALM }
    }

    /// Does what `regard` does for the player, who is on `tile` or about to be, and may be in a hiding place.
    pub fn regard_player(
        self,
        tile: Pos,
        player: &Player,
        light: &Light,
        has_line: impl FnOnce() -> bool,
    ) -> Sight {
        let knows_of_them = || match &player.hiding {
            _ if tile != player.pos => {
                self.monster.sight.is_sighting() && !self.knacks.contains(&Knack::Vanish)
            }
            Some(witnesses) => witnesses.contains(&self.monster.id),
            None => true,
        };
        match self.regard(tile, light, has_line) {
            Sight::Sees | Sight::InShadow if !self.sees_into(tile) && !knows_of_them() => Sight::InHiding,
            sight => sight,
        }
    }

    /// Only a searcher who opens hiding places sees into one, and only from beside it.
    #[inline]
    pub fn sees_into(self, tile: Pos) -> bool {
        let is_opening = self.spawn.kind.opens_hiding && self.monster.mind.search.is_some();
        self.ground.tile(tile) != Tile::Hiding
            || is_opening && self.ground.touches(self.monster.body.pos, tile)
    }
}
