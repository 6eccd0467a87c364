//! Loads a level: parses its text into a draft, lays out the map, places the monsters, and checks the whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::options::LoadOptions;
use super::place::PlaceRef;
use super::spawns::place_monsters;
use super::tile_map::TileMap;
use super::{pressure, scripts};
use crate::ai::{Gain, Routine, ScriptVersion, Steering, spare_steps};
use crate::grid::Pos;
use crate::level::model::{Edition, Level, Room};
use crate::source::{Problem, Problems, Report, Source};
use crate::text::{file_stem, quoted};
use crate::world::{GraphPlan, Item, Items, PlannedLink, Terrain};

/// The player's sight range, unless a monster in the level sees farther. The player then sees as far as that monster.
const PLAYER_SIGHT: u32 = 12;

impl Level {
    /// Reads a level from a bare map or TOML. `name` is the file name in messages, and gives the default title.
    pub fn parse(name: &str, text: &str) -> Result<Self, Report> {
        Self::read(Source::new(name, text))
    }

    /// Reads a level for a new game.
    pub(crate) fn read(source: Source) -> Result<Self, Report> {
        Self::from_source(source, LoadOptions::default())
    }

    #[doc(hidden)]
    pub fn from_source(source: Source, options: LoadOptions) -> Result<Self, Report> {
        assemble(&source, options).map_err(|problems| Report::new(&source, problems))
    }

    /// Reloads the level as a stored game had it: with that version of scripts, and that edition unless the level
    /// names its own. If that fails, the level is returned unchanged.
    pub(crate) fn as_recorded(self: Arc<Self>, scripts: ScriptVersion, edition: Edition) -> Arc<Self> {
        if edition == self.rules.edition && (scripts == self.script_version || self.scripts.0.is_empty()) {
            return self;
        }
        let options = LoadOptions { bestiary: self.rules.bestiary.clone(), scripts, edition };
        Self::from_source(self.source.clone(), options).map_or(self, Arc::new)
    }
}

fn assemble(source: &Source, options: LoadOptions) -> Result<Level, Problems> {
    let mut problems = Problems::default();
    let draft = Draft::read(&source.text, &options, &mut problems)?;
    let map = TileMap::lay_out(&draft, &source.text, &mut problems);
    let Some(mut map) = problems.keep(map) else { return Err(problems) };
    let spawns = place_monsters(&draft, &map, &mut problems);
    let runs = problems.keep(scripts::count_runs(&spawns, |pos| map.offset_of(pos))).unwrap_or(0);
    // A trade can move a script to a faster monster.
    let fastest = spawns.iter().map(|spawn| spawn.kind.speed.div_ceil(100) as usize).max().unwrap_or(1);
    let scripts = draft.scripts.scripts();
    let runs = if scripts.0.iter().any(|script| script.is_habit) {
        (runs + draft.kit.habits.len()) * fastest
    } else {
        runs
    };
    let graph = plan_graph(&draft, &map, &mut problems);
    let (rooms, barred) = (find_rooms(&draft, &map, &mut problems), find_barred(&draft, &map, &mut problems));
    let known = draft.known.iter().filter_map(|&place| problems.keep(map.places.find(place, 0))).collect();
    let pressure = pressure::find_monsters(&draft.pressure, &spawns, &mut problems);
    let Some(start) = map.start.filter(|_| problems.is_empty()) else {
        // A map that was misread may be the cause of the errors.
        problems.append(map.warnings);
        return Err(problems);
    };

    map.warnings.append(draft.warnings.clone());
    // Play can move a routine from one list to another, so collect every routine that could end up in any list.
    let gained = pressure
        .steps
        .iter()
        .filter_map(|step| if let Gain::Habit(habit) = step.1 { Some(habit) } else { None });
    let in_play: FxHashSet<Routine> = spawns
        .iter()
        .flat_map(|spawn| spawn.kind.routines.clone())
        .chain(draft.kit.habits.clone())
        .chain(gained)
        .collect();
    draft.scripts.warn_of_unused(&in_play, &mut map.warnings);
    for (glyph, meaning) in &draft.legend.0 {
        if let Some(offset) = meaning.offset.filter(|_| !map.places.glyphs.contains_key(glyph)) {
            let glyph = quoted(&glyph.to_string());
            let message = format!("the legend entry {glyph} is never used; put it on the map, or remove it");
            map.warnings.add(Problem::warning(offset, message));
        }
    }
    let items = Items::new(map.items);
    let carried = spawns.iter().filter(|spawn| spawn.kind.carries == Some(Item::Relic));
    let stem = || file_stem(&source.name).to_owned();
    Ok(Level {
        source: source.clone(),
        rules: draft.rules.clone(),
        script_version: options.scripts,
        name: draft.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(stem),
        brief: draft.brief.clone(),
        relic: draft.relic.clone(),
        seed: draft.seed,
        par: draft.par,
        goals: draft.goals.clone(),
        terrain: Arc::new(Terrain::new(map.tiles, map.hints, graph)),
        start,
        kit: draft.kit.clone(),
        relics: (items.relics().count() + carried.count()) as u32,
        items,
        player_sight: spawns.iter().map(|spawn| spawn.kind.sight).fold(PLAYER_SIGHT, u32::max),
        keeps_trail: in_play.iter().any(|routine| routine.spec().reads_trail),
        keeps_heading: in_play.iter().any(|routine| routine.spec().reads_heading),
        scripts,
        spare_script_steps: spare_steps(runs),
        exercise: draft.exercise.clone(),
        opening_moves: draft.opening_moves.clone(),
        routines_in_play: in_play,
        has_lanterns: spawns.iter().any(|spawn| spawn.kind.lantern > 0),
        has_graph_walkers: spawns.iter().any(|spawn| spawn.kind.steering == Steering::Graph),
        is_dark: draft.is_dark,
        minds: draft.minds,
        inspector: draft.inspector,
        spawns,
        landmarks: map.landmarks,
        rooms,
        clock: draft.clock.clone(),
        pressure,
        barred,
        known,
        rows: map.rows,
        graph_offset: draft.graph_offset,
        warnings: map.warnings,
    })
}

fn plan_graph(draft: &Draft, map: &TileMap, problems: &mut Problems) -> GraphPlan {
    let mut find = |place: PlaceRef| problems.keep(map.find_open(place, 0, "control point"));
    let link = |&(a, b, cost)| Some(PlannedLink { ends: find(a).zip(find(b))?, cost });
    let links = draft.links.iter().filter_map(link).collect();
    let values: BTreeMap<_, _> =
        draft.values.iter().filter_map(|&(place, value)| Some((find(place)?, value))).collect();
    let named =
        draft.links.iter().flat_map(|link| [link.0, link.1]).chain(draft.values.iter().map(|it| it.0));
    let labels = named.filter_map(|place| Some((map.places.find(place, 0).ok()?, place.glyph()?))).collect();
    GraphPlan { links, values, labels, items: map.items.iter().map(|item| item.0).collect() }
}

fn find_rooms(draft: &Draft, map: &TileMap, problems: &mut Problems) -> Vec<Room> {
    let find = |Room { name, corners: [from, to] }: &Room<PlaceRef>| {
        let first = map.places.find(*from, 0)?;
        match map.places.find(*to, first.z)? {
            last if last.z == first.z => Ok(Room { name: name.clone(), corners: [first, last] }),
            _ => Err(Problem::error(to.offset, "both corners of a room must be on one storey")),
        }
    };
    draft.rooms.iter().filter_map(|room| problems.keep(find(room))).collect()
}

fn find_barred(draft: &Draft, map: &TileMap, problems: &mut Problems) -> Vec<Pos> {
    let find = |place: PlaceRef| match map.places.find(place, 0)? {
        pos if map.tiles[pos].is_exit() => Ok(pos),
        pos => Err(Problem::error(
            place.offset,
            format!("only an exit can be barred, and there is none at {pos}"),
        )),
    };
    draft.barred.iter().filter_map(|&place| problems.keep(find(place))).collect()
}
