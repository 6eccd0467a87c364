//! Puts a draft together, and checks what only the whole can show.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use super::ground_plan::GroundPlan;
use super::muster::muster;
use super::place::Place;
use super::{Level, LoadOptions, Room, scripts};
use crate::ai::{Routine, Steering};
use crate::grid::Pos;
use crate::source::{Problem, Problems, Source};
use crate::text::quoted;
use crate::world::{GraphPlan, Item, Items, Terrain};

/// The player sees this far, or as far as the keenest monster.
const PLAYER_SIGHT: u32 = 12;

pub fn assemble(source: &Source, options: LoadOptions) -> Result<Level, Problems> {
    let mut problems = Problems::default();
    let draft = Draft::read(&source.text, &options, &mut problems)?;
    let plan = GroundPlan::lay_out(&draft, &source.text, &mut problems);
    let Some(mut plan) = problems.keep(plan) else { return Err(problems) };
    let spawns = muster(&draft, &plan, &mut problems);
    problems.keep(scripts::check_load(&spawns, &plan));
    let graph = plan_graph(&draft, &plan, &mut problems);
    let (rooms, barred) =
        (find_rooms(&draft, &plan, &mut problems), find_barred(&draft, &plan, &mut problems));
    let known = draft.known.iter().filter_map(|&place| problems.keep(plan.places.find(place, 0))).collect();
    let Some(start) = plan.start.filter(|_| problems.is_empty()) else {
        // A map that was misread may be the cause of the errors.
        problems.append(plan.remarks);
        return Err(problems);
    };

    plan.remarks.append(draft.remarks.clone());
    // Play can move a routine from one list to another, so these are all that any list can come to hold.
    let in_play: BTreeSet<Routine> = spawns.iter().flat_map(|spawn| spawn.kind.routines.clone()).collect();
    draft.scripts.remark_on_unused(&in_play, &mut plan.remarks);
    for (glyph, meaning) in &draft.legend.0 {
        if let Some(offset) = meaning.offset.filter(|_| !plan.places.glyphs.contains_key(glyph)) {
            let glyph = quoted(&glyph.to_string());
            let message = format!("the legend entry {glyph} is never used; put it on the map, or remove it");
            plan.remarks.add(Problem::warning(offset, message));
        }
    }
    let items = Items::new(plan.items);
    let carried = spawns.iter().filter(|spawn| spawn.kind.carries == Some(Item::Relic));
    let stem = || Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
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
        terrain: Arc::new(Terrain::new(plan.tiles, plan.hints, graph)),
        start,
        kit: draft.kit.clone(),
        relics: (items.relics().count() + carried.count()) as u32,
        items,
        player_sight: spawns.iter().map(|spawn| spawn.kind.sight).fold(PLAYER_SIGHT, u32::max),
        keeps_trail: in_play.iter().any(|routine| routine.spec().reads_trail),
        keeps_heading: in_play.iter().any(|routine| routine.spec().reads_heading),
        scripts: draft.scripts.scripts(),
        has_lanterns: spawns.iter().any(|spawn| spawn.kind.lantern > 0),
        has_graph_walkers: spawns.iter().any(|spawn| spawn.kind.steering == Steering::Graph),
        is_dark: draft.is_dark,
        minds: draft.minds,
        spawns,
        landmarks: plan.landmarks,
        rooms,
        clock: draft.clock.clone(),
        barred,
        known,
        rows: plan.rows,
        graph_offset: draft.graph_offset,
        remarks: plan.remarks,
        mend_for_spaces: plan.mend_for_spaces,
    })
}

fn plan_graph(draft: &Draft, plan: &GroundPlan, problems: &mut Problems) -> GraphPlan {
    let mut find = |place: Place| problems.keep(plan.find_open(place, 0, "control point"));
    let links = draft.links.iter().filter_map(|&(a, b)| find(a).zip(find(b))).collect();
    let values: BTreeMap<_, _> =
        draft.values.iter().filter_map(|&(place, value)| Some((find(place)?, value))).collect();
    GraphPlan { links, values, items: plan.items.iter().map(|item| item.0).collect() }
}

fn find_rooms(draft: &Draft, plan: &GroundPlan, problems: &mut Problems) -> Vec<Room> {
    let find = |Room { name, corners: [from, to] }: &Room<Place>| {
        let first = plan.places.find(*from, 0)?;
        match plan.places.find(*to, first.z)? {
            last if last.z == first.z => Ok(Room { name: name.clone(), corners: [first, last] }),
            _ => Err(Problem::error(to.offset, "both corners of a room must be on one storey")),
        }
    };
    draft.rooms.iter().filter_map(|room| problems.keep(find(room))).collect()
}

fn find_barred(draft: &Draft, plan: &GroundPlan, problems: &mut Problems) -> Vec<Pos> {
    let find = |place: Place| match plan.places.find(place, 0)? {
        pos if plan.tiles[pos].is_exit() => Ok(pos),
        pos => Err(Problem::error(
            place.offset,
            format!("only an exit can be barred, and there is none at {pos}"),
        )),
    };
    draft.barred.iter().filter_map(|&place| problems.keep(find(place))).collect()
}
