//! The cost of a route over control points, broken down so that it can be compared with the best alternative.

use crate::game::Inspection;
use crate::grid::Pos;
use crate::world::Tile;

pub struct RouteCost {
    pub points: Vec<Pos>,
    pub sum: u32,
    pub steps: u32,
    pub doors: i32,
    pub items: i32,
    /// The price of places where a monster was hurt, and of being near the player once this one is hurt.
    pub danger: i32,
}

impl RouteCost {
    /// The rest of the sum: the level's own values, and the rounding up of links that would cost less than 1.
    pub fn rest(&self) -> i64 {
        i64::from(self.sum) - i64::from(self.steps) - i64::from(self.doors + self.items + self.danger)
    }
}

impl Inspection<'_> {
    /// The route that it has chosen, and the cheapest other way to the same point, if there is one.
    pub(crate) fn route_costs(self) -> Option<(RouteCost, Option<RouteCost>)> {
        let (course, prices) = (self.monster.mind.course.as_ref()?, self.prices());
        let chosen = (!course.points.is_empty()).then(|| self.route_cost(course.points.clone()))?;
        let others = self.game.caches().navigator.graph_searches.detours(&prices, course);
        Some((chosen, others.into_iter().map(|points| self.route_cost(points)).min_by_key(|quote| quote.sum)))
    }

    fn route_cost(self, points: Vec<Pos>) -> RouteCost {
        let (ground, prices) = (self.game.ground(), self.prices());
        let walker = ground.walker(self.kind().gait());
        let walk = self.game.caches().navigator.route(walker, self.pos(), points[0]).unwrap_or_default();
        let links = prices.links_along(&points);
        let doors = walk.iter().chain(links.iter().flat_map(|link| &link.doors)).chain(&points[1..]);
        // The point that it stands on has been paid for already.
        let ahead = || {
            points
                .iter()
                .filter(|&&pos| pos != self.pos())
                .filter_map(|&pos| ground.terrain.graph().point_at(pos))
        };
        RouteCost {
            sum: prices.sum(&walk, &points),
            steps: walk.len() as u32 + links.iter().map(|link| link.steps).sum::<u32>(),
            doors: crate::ai::SHUT_DOOR
                * doors.filter(|&&pos| ground.tile(pos) == Tile::ShutDoor).count() as i32,
            items: ahead().map(|id| prices.lure(id)).sum(),
            danger: ahead().map(|id| prices.danger(id)).sum(),
            points,
        }
    }
}
