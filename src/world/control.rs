//! Control points and the links between them, for `graph` steering.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::num::NonZeroU32;

use super::Tile;
use super::nodes::{Node, node_at};
use crate::grid::{Cell, Flood, Grid, Pos, Router, Ways};

/// Where a level's graph comes from.
#[derive(Debug, Default)]
pub struct GraphPlan {
    /// The level's own links. With none, the graph is found from the map.
    pub links: Vec<PlannedLink>,
    /// The glyphs by which the level names its points.
    pub labels: BTreeMap<Pos, char>,
    pub values: BTreeMap<Pos, i32>,
    /// Where items lie as the level begins.
    pub items: Vec<Pos>,
}

#[derive(Clone, Copy, Debug)]
pub struct PlannedLink {
    pub ends: (Pos, Pos),
    /// The cost that the level gives the link, which replaces its length in steps.
    pub cost: Option<u32>,
}

/// The id of a control point. It is never zero, so that an `Option` of it takes no extra room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointId(NonZeroU32);

impl PointId {
    fn of(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug)]
pub struct Point {
    pub pos: Pos,
    pub value: i32,
    pub label: Option<char>,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub struct Link {
    pub to: PointId,
    /// Its length, or the cost that the level gives it.
    pub steps: u32,
    /// The doors on the way, between its ends.
    pub doors: Vec<Pos>,
}

#[derive(Debug)]
pub struct ControlGraph {
    /// Sorted by position.
    points: Vec<Point>,
    nearest: Grid<Option<PointId>>,
    /// Whether the level sets any link's cost. Such a cost cannot be compared with the steps of a partly walked link.
    pub has_own_costs: bool,
}

impl ControlGraph {
    pub(super) fn build(
        walker: &impl Ways,
        tiles: &Grid<Tile>,
        plan: &GraphPlan,
        connects: impl Fn(Pos, Pos) -> bool,
    ) -> Self {
        let layout = tiles.layout();
        let mut places: BTreeSet<Pos> = plan.values.keys().copied().collect();
        places.extend(plan.links.iter().flat_map(|link| [link.ends.0, link.ends.1]));
        if plan.links.is_empty() {
            places.extend(&plan.items);
            places.extend(layout.positions().filter(|&pos| {
                let tile = tiles[pos];
                tile.is_door() || tile.is_way() || node_at(walker, pos) == Some(Node::Junction)
            }));
        }
        let point = |&pos| Point {
            pos,
            value: plan.values.get(&pos).copied().unwrap_or(0),
            label: plan.labels.get(&pos).copied(),
            links: Vec::new(),
        };
        let mut graph = Self {
            points: places.iter().map(point).collect(),
            nearest: Grid::filled(layout, None),
            has_own_costs: plan.links.iter().any(|link| link.cost.is_some()),
        };

        let mut flood = Flood::default();
        let mut reached = Vec::new();
        let note = |cell, _| {
            reached.push(cell);
            false
        };
        flood.find_cell(walker, places, u32::MAX, |_| Some(1), note);
        for &cell in &reached {
            graph.nearest[cell] =
                graph.nearest[flood.parent(cell)].or_else(|| graph.point_at(layout.pos(cell)));
        }
        if plan.links.is_empty() {
            graph.link_neighbours(walker, &flood, &reached);
        } else {
            let walkable = plan.links.iter().copied().filter(|link| connects(link.ends.0, link.ends.1));
            graph.link_as_listed(walker, tiles, walkable);
        }
        graph
    }

    /// Links two points wherever the tiles nearest to one touch the tiles nearest to the other.
    fn link_neighbours(&mut self, walker: &impl Ways, flood: &Flood, reached: &[Cell]) {
        let steps = |pos| flood.steps(walker.layout(), pos).unwrap_or(0);
        let mut shortest = BTreeMap::new();
        for &cell in reached {
            let mine = self.nearest[cell];
            let is_inland = self.nearest.around(cell, |theirs| mine < theirs).is_empty();
            if is_inland && walker.stairs(cell).is_none() {
                continue;
            }
            let pos = walker.layout().pos(cell);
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
            self.link(a, b, steps, &[]);
        }
    }

    fn link_as_listed(
        &mut self,
        walker: &impl Ways,
        tiles: &Grid<Tile>,
        links: impl Iterator<Item = PlannedLink>,
    ) {
        let mut router = Router::default();
        for PlannedLink { ends: (from, to), cost } in links {
            if let (Some(a), Some(b)) = (self.point_at(from), self.point_at(to))
                && let Some(route) = router.route(walker, from, to)
                && let Some((_, between)) = route.split_last()
            {
                let doors: Vec<Pos> = between.iter().copied().filter(|&pos| tiles[pos].is_door()).collect();
                self.link(a, b, cost.unwrap_or(route.len() as u32), &doors);
            }
        }
    }

    fn link(&mut self, a: PointId, b: PointId, steps: u32, doors: &[Pos]) {
        for (from, to) in [(a, b), (b, a)] {
            self.points[from.index()].links.push(Link { to, steps, doors: doors.to_vec() });
        }
    }

    pub fn point(&self, id: PointId) -> &Point {
        &self.points[id.index()]
    }

    /// What a link costs by the level alone: its steps, and the value of the point that it leads to.
    pub fn cost(&self, link: &Link) -> u32 {
        link.steps.saturating_add_signed(self.point(link.to).value).max(1)
    }

    /// For each point, the least cost of getting there from `start`, and the first point on that way.
    pub fn cheapest_from(&self, start: PointId) -> Vec<Option<(u32, PointId)>> {
        let mut best = vec![None; self.point_count()];
        let mut frontier = BinaryHeap::from([Reverse((0_u32, start, start))]);
        while let Some(Reverse((sum, first, at))) = frontier.pop() {
            if best[at.index()].is_none() {
                best[at.index()] = Some((sum, first));
                let onward = |link: &Link| {
                    (sum.saturating_add(self.cost(link)), if at == start { link.to } else { first }, link.to)
                };
                frontier.extend(self.point(at).links.iter().map(onward).map(Reverse));
            }
        }
        best
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = PointId> + use<> {
        (0..self.points.len()).map(PointId::of)
    }

    pub fn point_at(&self, pos: Pos) -> Option<PointId> {
        self.points.binary_search_by_key(&pos, |point| point.pos).ok().map(PointId::of)
    }

    /// The point with the shortest walk from `pos`.
    pub fn nearest(&self, pos: Pos) -> Option<PointId> {
        self.nearest[pos]
    }
}
