//! Routes for monsters, with the work shared between them and between turns.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::steering::graph::Searches;
use crate::grid::{Dir, Flow, Pos, Router};
use crate::world::{Change, Gait, Regions, Walker};

/// The cache of routes is emptied when it holds this many tiles in all.
const MAX_CACHED_TILES: usize = 500_000;
/// For a route between tiles this far apart, computing landmark distances saves more time than it takes.
const FAR: u32 = 100;

/// A navigator serves one level. What it caches from one route to the next never changes an answer.
#[derive(Default)]
pub struct Navigator {
    router: Router,
    uses_landmarks: bool,
    route_cache: FxHashMap<(Gait, Pos, Pos), Arc<[Pos]>>,
    cached_tiles: usize,
    /// How many searches it has begun.
    #[cfg(feature = "internals")]
    pub searches: u32,
    /// There is one flow field for each kind of target and each gait.
    flows: Vec<CachedFlow>,
    /// For each gait that has failed to find a route: its connected regions, and the map changes they were found under.
    regions: FxHashMap<Gait, (Vec<Change>, Regions)>,
    pub graph_searches: Searches,
    pub meter: RouteMeter,
}

/// The cost of one turn's pathfinding. A cache hit is charged like a miss, so the rules can safely depend on the total.
#[derive(Default)]
pub struct RouteMeter {
    pub spent: u64,
    /// While this is set, every route is refused.
    pub is_closed: bool,
    pub has_refused: bool,
}

struct CachedFlow {
    key: (SharedTarget, Gait),
    /// The target that the flow leads to, and the changes to the map under which it was computed.
    computed_for: Option<(Pos, Vec<Change>)>,
    flow: Flow,
}

/// A target that many monsters may have at once.
#[derive(Clone, Copy, PartialEq)]
pub enum SharedTarget {
    Player,
    /// The place that a monster has called the others to.
    Call,
}

impl Navigator {
    /// Landmarks change which of the shortest routes is taken, so the rules say whether they are used.
    pub fn new(uses_landmarks: bool) -> Self {
        Self { uses_landmarks, ..Self::default() }
    }

    pub fn route(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.metered(walker, |navigator| navigator.search(walker, from, to))
    }

    /// Finds a route unless the meter is closed. It charges the route's length squared, up to the level's area, which is
    /// about what a search visits. A failure costs 1, since the cached regions answer it the next time.
    fn metered<R: AsRef<[Pos]>>(
        &mut self,
        walker: Walker,
        find: impl FnOnce(&mut Self) -> Option<R>,
    ) -> Option<R> {
        if self.meter.is_closed {
            self.meter.has_refused = true;
            return None;
        }
        let route = find(self);
        let length = route.as_ref().map_or(1, |route| route.as_ref().len());
        self.meter.spent += length.saturating_mul(length).min(walker.ground.terrain.layout().cells()) as u64;
        route
    }

    fn search(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let is_beside = from.is_near(to, 1);
        if !is_beside && !walker.ground.terrain.connects(from, to) {
            return None;
        }
        let cached = self.regions.get(&walker.gait);
        let regions = cached.and_then(|(changes, regions)| (*changes == walker.changes()).then_some(regions));
        // A route may end in a lamp or a nook, which is in no region.
        let mut ends = Dir::STRAIGHT.map(|dir| to.step(dir)).into_iter().chain([to]);
        let is_cut_off = |regions: &Regions| !ends.any(|end| regions.joins(from, end));
        if !is_beside && regions.is_some_and(is_cut_off) {
            return None;
        }
        let has_cached_regions = regions.is_some();
        self.count_search();
        let landmarks =
            (self.uses_landmarks && from.span(to) >= FAR).then(|| walker.ground.terrain.landmarks());
        let route = self.router.route_by(&walker, landmarks, from, to);
        if route.is_none() && !has_cached_regions {
            self.regions
                .insert(walker.gait, (walker.changes(), Regions::find(&walker.ground.walker(walker.gait))));
        }
        route
    }

    /// A route that is likely to be asked for again: by a patrol on its next lap, a monster in a jam, or the solver.
    pub fn cached_route(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Arc<[Pos]>> {
        self.metered(walker, |navigator| navigator.cached_search(walker, from, to))
    }

    fn cached_search(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Arc<[Pos]>> {
        // Routes are cached only while no change to the level affects this walker. One that cannot open doors is
        // affected by every door, so its routes are never cached.
        if !walker.gait.opens_doors() || !walker.changes().is_empty() {
            return self.search(walker, from, to).map(Arc::from);
        }
        if let Some(known) = self.route_cache.get(&(walker.gait, from, to)) {
            return Some(known.clone());
        }
        let route: Arc<[Pos]> = self.search(walker, from, to)?.into();
        if self.cached_tiles > MAX_CACHED_TILES {
            (self.route_cache, self.cached_tiles) = Default::default();
        }
        self.cached_tiles += 1 + route.len();
        self.route_cache.insert((walker.gait, from, to), route.clone());
        Some(route)
    }

    /// The distances to `target`, shared by all who go for it.
    pub fn flow(&mut self, walker: Walker, kind: SharedTarget, target: Pos) -> &mut Flow {
        let wanted = Some((target, walker.changes()));
        let key = (kind, walker.gait);
        let index = self.flows.iter().position(|flow| flow.key == key).unwrap_or_else(|| {
            self.flows.push(CachedFlow { key, computed_for: None, flow: Flow::default() });
            self.flows.len() - 1
        });
        if self.flows[index].computed_for != wanted {
            self.count_search();
            let CachedFlow { computed_for, flow, .. } = &mut self.flows[index];
            flow.aim(&walker, target);
            *computed_for = wanted;
        }
        &mut self.flows[index].flow
    }

    fn count_search(&mut self) {
        #[cfg(feature = "internals")]
        {
            self.searches += 1;
        }
    }
}
