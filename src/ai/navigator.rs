//! Routes for monsters, with the work shared between them and between turns.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::{Flow, Pos, Router};
use crate::world::{Change, Gait, Walker};

/// The plans are forgotten when they hold this many tiles in all.
const MOST_PLANNED: usize = 500_000;

/// It serves one level, and holds only caches, which never change an answer.
#[derive(Default)]
pub struct Navigator {
    router: Router,
    plans: FxHashMap<(Gait, Pos, Pos), Arc<[Pos]>>,
    planned: usize,
    /// How many searches it has begun.
    #[cfg(test)]
    pub searches: u32,
    /// One for each kind of target and each gait.
    flows: Vec<AimedFlow>,
}

struct AimedFlow {
    serves: (Shared, Gait),
    /// The target, and what play had changed.
    aim: Option<(Pos, Vec<Change>)>,
    flow: Flow,
}

/// A target that many monsters may have at once.
#[derive(Clone, Copy, PartialEq)]
pub enum Shared {
    Player,
    Call,
}

impl Navigator {
    pub fn route(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.count_search();
        let is_plain = from.is_near(to, 1) || walker.ground.terrain.connects(from, to);
        is_plain.then(|| self.router.route(&walker, from, to)).flatten()
    }

    /// A route that is likely to be asked for again: by a patrol on its next lap, a monster in a jam, or the solver.
    pub fn plan(&mut self, walker: Walker, from: Pos, to: Pos) -> Option<Arc<[Pos]>> {
        // Only routes over the untouched level are kept.
        if !walker.gait.opens_doors() || !walker.changes().is_empty() {
            return self.route(walker, from, to).map(Arc::from);
        }
        if let Some(known) = self.plans.get(&(walker.gait, from, to)) {
            return Some(known.clone());
        }
        let route: Arc<[Pos]> = self.route(walker, from, to)?.into();
        self.planned += 1 + route.len();
        if self.planned > MOST_PLANNED {
            (self.plans, self.planned) = Default::default();
        }
        self.plans.insert((walker.gait, from, to), route.clone());
        Some(route)
    }

    /// The distances to `target`, shared by all who go for it.
    pub fn flow(&mut self, walker: Walker, kind: Shared, target: Pos) -> &mut Flow {
        let wanted = Some((target, walker.changes()));
        let serves = (kind, walker.gait);
        let index = self.flows.iter().position(|flow| flow.serves == serves).unwrap_or_else(|| {
            self.flows.push(AimedFlow { serves, aim: None, flow: Flow::default() });
            self.flows.len() - 1
        });
        if self.flows[index].aim != wanted {
            self.count_search();
            let AimedFlow { aim, flow, .. } = &mut self.flows[index];
            flow.aim(&walker, target);
            *aim = wanted;
        }
        &mut self.flows[index].flow
    }

    fn count_search(&mut self) {
        #[cfg(test)]
        {
            self.searches += 1;
        }
    }
}
