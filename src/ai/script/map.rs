//! `map`: what a script can ask about the ground and the control points.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rhai::{Array, Dynamic, Engine};

use super::run;
use super::stop::{ScriptResult, script_error};
use super::version::MAX_LIST_LENGTH;
use crate::ai::Context;
use crate::grid::{Dir, MAX_SIGHT, Pos, Ways};
use crate::world::{Gait, Ground, Link, Overlay, Terrain, Tile, Walker};

const STEPS_FOR_NEIGHBOURS: usize = 4;

/// The script's `map`. Rhai values cannot borrow, so it holds its data in an `Arc`.
#[derive(Clone)]
pub struct Map(Arc<Surroundings>);

struct Surroundings {
    terrain: Arc<Terrain>,
    overlay: Overlay,
    gait: Gait,
    storey: i32,
    fellows_beside: ArrayVec<Pos, 8>,
}

impl Map {
    pub fn of(cx: &Context) -> Self {
        let beside = Dir::ALL.map(|dir| cx.pos().step(dir));
        Self(Arc::new(Surroundings {
            terrain: cx.terrain.clone(),
            overlay: cx.ground.overlay.clone(),
            gait: cx.kind.gait(),
            storey: cx.pos().z,
            fellows_beside: beside.into_iter().filter(|&pos| (cx.percept.is_taken)(pos)).collect(),
        }))
    }

    fn ground(&self) -> Ground<'_> {
        Ground::new(&self.0.terrain, &self.0.overlay)
    }

    fn walker(&self) -> Walker<'_> {
        self.ground().walker(self.0.gait)
    }

    /// A coordinate that does not fit in an `i32` becomes -1, which is off the map.
    fn pos(&self, x: i64, y: i64) -> Pos {
        Pos::new(x.try_into().unwrap_or(-1), y.try_into().unwrap_or(-1), self.0.storey)
    }

    fn neighbours(&mut self, at: Pos) -> Array {
        run::charge(STEPS_FOR_NEIGHBOURS);
        self.walker().exits(at).into_iter().filter(|next| next.z == at.z).map(Dynamic::from).collect()
    }

    /// Whether nothing blocks sight between two tiles. It says nothing of light or of who stands there.
    fn can_see(&mut self, from: Pos, to: Pos) -> bool {
        let is_in_range = self.0.terrain.layout().contains(from) && from.is_within(to, MAX_SIGHT);
        let Some(radius) = (1..=MAX_SIGHT).find(|&radius| is_in_range && from.is_within(to, radius)) else {
            return false;
        };
        let clouds = self.0.overlay.props.len();
        run::charge(8 * (radius as usize).pow(2) * (1 + clouds / 16));
        self.ground().field(from, radius).contains(to)
    }

    fn points(&mut self) -> ScriptResult<Array> {
        let graph = self.0.terrain.graph();
        list_of_places(graph.point_count(), graph.ids().map(|id| graph.point(id).pos))
    }

    fn links_from(&self, point: Pos) -> &[Link] {
        let graph = self.0.terrain.graph();
        graph.point_at(point).map_or(&[], |id| &graph.point(id).links)
    }

    fn links(&mut self, point: Pos) -> ScriptResult<Array> {
        let (graph, links) = (self.0.terrain.graph(), self.links_from(point));
        list_of_places(links.len(), links.iter().map(|link| graph.point(link.to).pos))
    }

    fn cost(&mut self, from: Pos, to: Pos) -> Dynamic {
        let (graph, links) = (self.0.terrain.graph(), self.links_from(from));
        run::charge(links.len() / 8);
        let costs = links.iter().filter(|link| graph.point(link.to).pos == to).map(|link| graph.cost(link));
        costs.min().map_or(Dynamic::UNIT, |cost| i64::from(cost).into())
    }
}

fn list_of_places(length: usize, places: impl Iterator<Item = Pos>) -> ScriptResult<Array> {
    if length > MAX_LIST_LENGTH {
        return Err(script_error(format!(
            "there are more than {MAX_LIST_LENGTH} control points, which no list can hold"
        )));
    }
    run::charge(length / 2);
    Ok(places.map(Dynamic::from).collect())
}

type Question = fn(&Map, Pos) -> bool;

const QUESTIONS: [(&str, Question); 4] = [
    ("is_open", |map, at| map.walker().is_open_at(at)),
    ("is_shadow", |map, at| map.ground().tile(at) == Tile::Shadow),
    ("is_taken", |map, at| map.0.fellows_beside.contains(&at)),
    ("is_open_door", |map, at| map.ground().tile(at) == Tile::OpenDoor),
];

pub fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Map>("map");
    for (name, ask) in QUESTIONS {
        engine.register_fn(name, move |map: &mut Map, x: i64, y: i64| ask(map, map.pos(x, y)));
    }
}

/// Registers the `map` functions that the first script version lacks, which take or return places.
pub fn register_places(engine: &mut Engine) {
    for (name, ask) in QUESTIONS {
        engine.register_fn(name, move |map: &mut Map, at: Pos| ask(map, at));
    }
    engine
        .register_fn("neighbours", Map::neighbours)
        .register_fn("can_see", Map::can_see)
        .register_fn("points", Map::points)
        .register_fn("links", Map::links)
        .register_fn("cost", Map::cost);
}
