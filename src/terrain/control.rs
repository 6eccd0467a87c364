//! Control points and the links between them, for `graph` steering.

use std::collections::{BTreeMap, BTreeSet};

use super::nodes::{Node, node_at};
use super::{Terrain, Walker};
use crate::grid::{Flood, Grid, Pos, Router, Ways};

/// Where a level's graph comes from.
#[derive(Debug, Default)]
pub struct GraphPlan {
    /// The level's own links. With none, the graph is found from the map.
    pub links: Vec<(Pos, Pos)>,
    pub values: BTreeMap<Pos, i32>,
    /// Where items lie as the level begins.
    pub items: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointId(u32);

#[derive(Debug)]
pub struct Point {
    pub pos: Pos,
    pub value: i32,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub struct Link {
    pub to: PointId,
    pub steps: u32,
    /// The doors on the way, the far end included.
    pub doors: Vec<Pos>,
}

#[derive(Debug)]
pub struct ControlGraph {
    /// Sorted by position.
    points: Vec<Point>,
    nearest: Grid<Option<PointId>>,
}

impl ControlGraph {
    pub(super) fn build(terrain: &Terrain, plan: &GraphPlan) -> Self {
        let walker = terrain.untouched().walker(true);
        let layout = terrain.layout();
        let mut places: BTreeSet<Pos> = plan.values.keys().copied().collect();
        places.extend(plan.links.iter().flat_map(|&(a, b)| [a, b]));
        if plan.links.is_empty() {
            places.extend(&plan.items);
            places.extend(layout.positions().filter(|&pos| {
                let tile = terrain.tile(pos);
                tile.is_door() || tile.is_way() || node_at(&walker, pos) == Some(Node::Junction)
            }));
        }
        let point =
            |&pos| Point { pos, value: plan.values.get(&pos).copied().unwrap_or(0), links: Vec::new() };
        let mut graph =
            Self { points: places.iter().map(point).collect(), nearest: Grid::filled(layout, None) };

        let mut flood = Flood::default();
        let mut reached = Vec::new();
        flood.find(
            &walker,
            places,
            u32::MAX,
            |_| Some(1),
            |pos, _| {
                reached.push(pos);
                false
            },
        );
        for &pos in &reached {
            let owner = graph.nearest[flood.came_from(layout, pos)].or_else(|| graph.point_at(pos));
            graph.nearest.set(pos, owner);
        }
        if plan.links.is_empty() {
            graph.link_neighbours(walker, &flood, &reached);
        } else {
            graph.link_as_listed(walker, &plan.links);
        }
        graph
    }

    /// Links two points wherever the tiles nearest to one touch the tiles nearest to the other.
    fn link_neighbours(&mut self, walker: Walker, flood: &Flood, reached: &[Pos]) {
        let steps = |pos| flood.steps(walker.layout(), pos).unwrap_or(0);
        let mut shortest = BTreeMap::new();
        for &pos in reached {
            let mine = self.nearest[pos];
            let cell = walker.layout().cell(pos);
            let is_inland = self.nearest.around(cell, |theirs| mine < theirs).is_empty();
            if is_inland && walker.stairs(cell).is_none() {
                continue;
            }
            for next in walker.exits(pos) {
                if let (Some(a), Some(b)) = (mine, self.nearest[next])
                    && a < b
                {
                    let length = steps(pos) + 1 + steps(next);
                    let best = shortest.entry((a, b)).or_insert(length);
                    *best = length.min(*best);
                }
            }
        }
        for ((a, b), steps) in shortest {
            self.link(walker, a, b, steps, &[]);
        }
    }

    fn link_as_listed(&mut self, walker: Walker, links: &[(Pos, Pos)]) {
        let terrain = walker.ground.terrain;
        let mut router = Router::default();
        for &(from, to) in links.iter().filter(|&&(from, to)| terrain.connects(from, to)) {
            if let (Some(a), Some(b)) = (self.point_at(from), self.point_at(to))
                && let Some(route) = router.route(&walker, from, to)
                && let Some((_, between)) = route.split_last()
            {
                self.link(walker, a, b, route.len() as u32, between);
            }
        }
    }

    fn link(&mut self, walker: Walker, a: PointId, b: PointId, steps: u32, between: &[Pos]) {
        for (from, to) in [(a, b), (b, a)] {
            let tiles = between.iter().copied().chain([self.point(to).pos]);
            let doors = tiles.filter(|&pos| walker.ground.tile(pos).is_door()).collect();
            self.points[from.0 as usize].links.push(Link { to, steps, doors });
        }
    }

    pub fn point(&self, id: PointId) -> &Point {
        &self.points[id.0 as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = PointId> + use<> {
        (0..self.points.len() as u32).map(PointId)
    }

    pub fn point_at(&self, pos: Pos) -> Option<PointId> {
        let index = self.points.binary_search_by_key(&pos, |point| point.pos).ok()?;
        Some(PointId(index as u32))
    }

    /// The point with the shortest walk from `pos`.
    pub fn nearest(&self, pos: Pos) -> Option<PointId> {
        self.nearest[pos]
    }
}
