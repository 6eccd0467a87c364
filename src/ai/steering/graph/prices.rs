//! What the control points and their links cost one monster.

use serde::{Deserialize, Serialize};

use crate::ai::{Body, Kind, Supply};
use crate::grid::Pos;
use crate::world::{ControlGraph, Gait, Ground, Link, Overlay, PointId, Tile};

const USEFUL_ITEM: i32 = -8;
pub const SHUT_DOOR: i32 = 4;
const DANGER: i32 = 12;
const NEAR_PLAYER_WHEN_WOUNDED: i32 = 10;
const NEAR: u32 = 4;

/// A place where a monster was hurt, which control points remember for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Danger {
    pub at: Pos,
    pub left: u32,
}

/// What points and links cost one monster, now.
pub struct Prices<'a> {
    pub kind: &'a Kind,
    pub body: &'a Body,
    pub ground: Ground<'a>,
    pub dangers: &'a [Danger],
    /// Where it senses the player.
    pub player: Option<Pos>,
}

impl<'a> Prices<'a> {
    pub fn graph(&self) -> &'a ControlGraph {
        self.ground.terrain.graph()
    }

    pub fn value(&self, id: PointId) -> i32 {
        self.graph().point(id).value + self.lure(id) + self.danger(id)
    }

    pub fn lure(&self, id: PointId) -> i32 {
        let mut items = self.ground.overlay.items.at(self.graph().point(id).pos);
        USEFUL_ITEM * i32::from(items.any(|item| self.body.use_for(self.kind, item).is_some()))
    }

    pub fn danger(&self, id: PointId) -> i32 {
        let pos = self.graph().point(id).pos;
        let dangerous = self.dangers.iter().any(|danger| self.graph().nearest(danger.at) == Some(id));
        let feared = self.fears().is_some_and(|at| at.is_near(pos, NEAR));
        DANGER * i32::from(dangerous) + NEAR_PLAYER_WHEN_WOUNDED * i32::from(feared)
    }

    fn fears(&self) -> Option<Pos> {
        self.player.filter(|_| self.body.hp < self.kind.hp)
    }

    /// The price of the shut doors on these tiles, or `None` if the monster cannot open one of them.
    fn doors(&self, tiles: &[Pos]) -> Option<i32> {
        let price = |&pos| match self.ground.tile(pos) {
            tile if tile.is_shut() && !self.kind.gait().passes(tile) => None,
            tile => Some(SHUT_DOOR * i32::from(tile == Tile::ShutDoor)),
        };
        tiles.iter().map(price).sum()
    }

    /// The price of coming to a point, by any link.
    pub(super) fn toll(&self, id: PointId) -> Option<i32> {
        Some(self.doors(&[self.graph().point(id).pos])? + self.value(id))
    }

    /// The price of walking `steps` through these doors, to a point with this toll.
    pub(super) fn cost(&self, steps: u32, doors: &[Pos], toll: Option<i32>) -> Option<u32> {
        Some((steps as i32 + self.doors(doors)? + toll?).max(1) as u32)
    }

    fn cost_of(&self, link: &Link) -> Option<u32> {
        self.cost(link.steps, &link.doors, self.toll(link.to))
    }

    /// The price of a walk to the first of some points, and of the links from there to the last.
    pub fn sum(&self, walk: &[Pos], points: &[Pos]) -> u32 {
        let first = match points.first().and_then(|&pos| self.graph().point_at(pos)).zip(walk.split_last()) {
            Some((to, (_, between))) => self.cost(walk.len() as u32, between, self.toll(to)),
            None => Some(walk.len() as u32),
        };
        let links = self.links_along(points).into_iter().filter_map(|link| self.cost_of(link));
        links.chain(first).fold(0, u32::saturating_add)
    }

    /// The cheapest link from each of these points to the next.
    pub fn links_along(&self, points: &[Pos]) -> Vec<&'a Link> {
        let graph = self.graph();
        let link = |pair: &[Pos]| {
            let links = graph
                .point(graph.point_at(pair[0])?)
                .links
                .iter()
                .filter(|link| graph.point(link.to).pos == pair[1]);
            links.min_by_key(|link| self.cost_of(link).unwrap_or(u32::MAX))
        };
        points.windows(2).filter_map(link).collect()
    }
}

/// All that prices depend on. Monsters with the same tariff can share a search.
#[derive(PartialEq)]
pub struct Tariff {
    tastes: Tastes,
    dangers: Vec<Danger>,
    overlay: Overlay,
}

#[derive(PartialEq)]
struct Tastes {
    gait: Gait,
    wants: [bool; 3],
    fears: Option<Pos>,
}

impl Prices<'_> {
    fn tastes(&self) -> Tastes {
        let wants = Supply::ITEMS.map(|item| self.body.use_for(self.kind, item).is_some());
        Tastes { gait: self.kind.gait(), wants, fears: self.fears() }
    }

    pub(super) fn tariff(&self) -> Tariff {
        Tariff { tastes: self.tastes(), dangers: self.dangers.into(), overlay: self.ground.overlay.clone() }
    }

    pub(super) fn go_by(&self, tariff: &Tariff) -> bool {
        tariff.tastes == self.tastes()
            && tariff.dangers == self.dangers
            && tariff.overlay == *self.ground.overlay
    }
}
