//! Warnings about a level that loads, but will not work as its author meant.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::VariantArray;

use crate::ai::{Body, Looks, Remark, Routine, Spawn, Steering, Wakes, rehearse_walk};
use crate::game::{Command, Game};
use crate::grid::{Dir, Flood, Pos};
use crate::level::{Goal, Knack, Level};
use crate::source::{Problem, Problems, Report};
use crate::words;
use crate::world::{Gait, Item};

pub fn lint(level: &Arc<Level>) -> Report {
    let mut warnings = level.remarks.clone();
    let found = (dead_ends(level).into_iter())
        .chain(stray_exits(level))
        .chain(start_in_view(level))
        .chain(unwalkable_legs(level))
        .chain(items_off_the_graph(level))
        .chain(no_bell(level));
    for (pos, message) in found {
        warnings.add(Problem::warning(level.offset_of(pos), message));
    }
    broken_graph(level, &mut warnings);
    faulty_scripts(level, &mut warnings);
    Report::new(&level.source, warnings)
}

/// More than a report shows, so that it can say that there are more.
const ENOUGH: usize = 21;

/// What proves, with no move played, that the level cannot be won.
pub fn dead_ends(level: &Level) -> Vec<(Pos, String)> {
    let reach = Reach::of(level);
    let in_reach = |&pos: &Pos| reach.has(pos);
    let mut faults = Vec::new();
    match level.exits().next() {
        None => faults.push((
            level.start,
            "the level has no exit, so it cannot be won; put a `>` on the last storey".into(),
        )),
        Some(first) if !level.exits().any(|exit| in_reach(&exit)) => {
            faults.push((first, out_of_reach("this exit", level)))
        }
        Some(_) => {}
    }
    let lost = level.items.relics().filter(|relic| !in_reach(relic)).take(ENOUGH);
    faults.extend(lost.map(|relic| (relic, out_of_reach("this relic", level))));
    let is_untouchable = |spawn: &&Spawn| {
        let kind = &spawn.kind;
        let has_no_back = kind.cone == 360
            && kind.sight > 0
            && kind.looks == Looks::Always
            && !kind.phasing
            && kind.wakes == Wakes::OnTurn(0);
        kind.carries == Some(Item::Relic)
            && has_no_back
            && (spawn.kind.invulnerable || level.goals.contains(&Goal::NoKills))
    };
    let message = "the relic that this monster carries is out of reach, since it may not be felled, and looks all round";
    faults.extend(
        level.spawns.iter().filter(is_untouchable).take(ENOUGH).map(|spawn| (spawn.pos, message.into())),
    );
    faults
}

/// Where the player could walk to. One key is taken to open every lock.
struct Reach<'a> {
    level: &'a Level,
    /// None is needed where the player can go wherever a noise can.
    flood: Option<Flood>,
}

impl<'a> Reach<'a> {
    fn of(level: &'a Level) -> Self {
        let gait = level.with_knacks(if has_a_key(level) { Gait::THIEF } else { Gait::KEYLESS });
        let flood = (level.terrain.has_barriers || level.has(Knack::Tumbler)).then(|| {
            let mut flood = Flood::default();
            flood.fill(&level.terrain.untouched().walker(gait), [level.start], u32::MAX);
            flood
        });
        Self { level, flood }
    }

    fn has(&self, pos: Pos) -> bool {
        match &self.flood {
            Some(flood) => flood.steps(self.level.terrain.layout(), pos).is_some(),
            None => self.level.terrain.connects(self.level.start, pos),
        }
    }
}

fn has_a_key(level: &Level) -> bool {
    level.has(Knack::Lockpick)
        || level.kit.items.contains(&Item::Key)
        || level.items.all().iter().any(|item| item.1 == Item::Key)
        || level.spawns.iter().any(|spawn| spawn.kind.carries == Some(Item::Key))
}

fn no_bell(level: &Level) -> Option<(Pos, String)> {
    let crier = level
        .spawns
        .iter()
        .find(|spawn| spawn.kind.has(Routine::SoundAlarm) && level.terrain.bells.is_empty())?;
    Some((
        crier.pos,
        format!("this {} has no bell to run to; add a glyph with tile = \"bell\"", crier.kind.name),
    ))
}

fn out_of_reach(what: &str, level: &Level) -> String {
    let plain = if level.terrain.has_locks && !has_a_key(level) {
        "add a key for the locked door, or open another way"
    } else {
        "open a way to it from the start"
    };
    let mend = level.mend_for_spaces.as_deref().unwrap_or(plain);
    format!("{what} is out of reach; {mend}")
}

/// Exits and carriers that are walled off, in a level that may be won all the same.
fn stray_exits(level: &Level) -> Vec<(Pos, String)> {
    let reach = Reach::of(level);
    let is_cut_off = |&pos: &Pos| !reach.has(pos);
    let exits = level.terrain.exits().filter(is_cut_off).map(|exit| (exit, out_of_reach("this exit", level)));
    let carriers =
        level.spawns.iter().filter(|spawn| spawn.kind.carries == Some(Item::Relic) && !spawn.kind.phasing);
    let message = out_of_reach("the relic that this monster carries", level);
    exits
        .chain(carriers.map(|spawn| spawn.pos).filter(is_cut_off).map(|pos| (pos, message.clone())))
        .take(ENOUGH)
        .collect()
}

fn start_in_view(level: &Arc<Level>) -> Option<(Pos, String)> {
    let game = Game::new(level.clone(), level.seed);
    let mut near = game.inspect().filter(|it| it.pos().is_within(level.start, it.kind().sight));
    let watcher = words::Voice::for_trace(level).name(near.find(|it| it.gaze().contains(&level.start))?.id());
    Some((
        level.start,
        format!("the player starts in plain view of {watcher}; move one, or turn the monster away"),
    ))
}

fn unwalkable_legs(level: &Level) -> Vec<(Pos, String)> {
    let mut navigator = Default::default();
    // Monsters that share a kind and a list of waypoints share its legs.
    let mut laps = BTreeMap::new();
    let mut first_bad_leg = |spawn: &Spawn| {
        let mut fails = |&(from, to): &(Pos, Pos)| {
            !rehearse_walk(&level.terrain, level.rules.wits, spawn, from, to, &mut navigator)
        };
        let waypoints = &spawn.waypoints;
        let way_in = Some((spawn.pos, *waypoints.first()?)).filter(&mut fails);
        let mut lap = waypoints.iter().copied().zip(waypoints.iter().copied().cycle().skip(1));
        way_in.or(*laps
            .entry((Arc::as_ptr(&spawn.kind), waypoints.as_ptr()))
            .or_insert_with(|| lap.find(fails)))
    };
    let patrollers = level.spawns.iter().filter(|spawn| spawn.kind.has(Routine::Patrol));
    let warning = |spawn: &Spawn| {
        let ((from, to), kind) = (first_bad_leg(spawn)?, &spawn.kind);
        let mend = match kind.steering {
            Steering::Path | Steering::Graph => "open a way, or move the waypoint",
            _ => "add a waypoint between them, or give it steering = \"path\"",
        };
        let leg = format!("the patrol leg from {from} to {to}");
        Some((
            spawn.pos,
            format!("this {} cannot walk {leg} with `{}` steering; {mend}", kind.name, kind.steering),
        ))
    };
    patrollers.filter_map(warning).take(ENOUGH).collect()
}

/// Only what lies on a control point has a price, so only that draws a monster.
fn items_off_the_graph(level: &Level) -> Vec<(Pos, String)> {
    let mut users = BTreeMap::new();
    for spawn in level.spawns.iter().filter(|spawn| spawn.kind.steering == Steering::Graph) {
        let hp = if spawn.kind.invulnerable { spawn.kind.hp } else { 1 };
        let at_worst = Body { hp, armour: 0, ..Body::new(spawn) };
        for &item in Item::VARIANTS.iter().filter(|&&item| at_worst.use_for(&spawn.kind, item).is_some()) {
            users.entry(item).or_insert(&spawn.kind.name);
        }
    }
    let terrain = &level.terrain;
    // No route leads through a dead end, so what lies in one is taken to be kept from monsters.
    let is_dead_end =
        |pos: Pos| Dir::STRAIGHT.iter().filter(|&&dir| !terrain.tile(pos.step(dir)).is_solid()).count() < 2;
    let warning = |&(pos, item): &(Pos, Item)| {
        let name = users.get(&item)?;
        let mend = "move it onto one, or link its tile between two";
        let message = || format!("this item is on no control point, so the {name} never goes for it; {mend}");
        (terrain.graph().point_at(pos).is_none() && !is_dead_end(pos)).then(|| (pos, message()))
    };
    // With no graph of the level's own, every item is a point.
    let items = if level.graph_offset.is_some() { level.items.all() } else { &[] };
    items.iter().filter_map(warning).take(ENOUGH).collect()
}

fn broken_graph(level: &Level, warnings: &mut Problems) {
    let Some(offset) = level.graph_offset else { return };
    let graph = level.terrain.graph();
    let Some(first) = graph.ids().next() else { return };
    let (mut joined, mut open) = (BTreeSet::from([first]), vec![first]);
    while let Some(id) = open.pop() {
        open.extend(graph.point(id).links.iter().map(|link| link.to).filter(|&to| joined.insert(to)));
    }
    if let Some(apart) = graph.ids().find(|id| !joined.contains(id)) {
        let (a, b) = (graph.point(first).pos, graph.point(apart).pos);
        let message =
            format!("the control graph is in pieces: no links that can be walked join {a} to {b}; add one");
        warnings.add(Problem::warning(offset, message));
    }
}

/// The faults that show while the player only waits. Others show in the inspector, when they happen.
fn faulty_scripts(level: &Arc<Level>, warnings: &mut Problems) {
    const TURNS: u32 = 30;
    if level.spawns.iter().all(|spawn| spawn.kind.scripts.is_empty()) {
        return;
    }
    let mut game =
        Game::new(level.clone(), level.seed).with_only(|it| !level.spawn(it.id).kind.scripts.is_empty());
    let mut faulty = BTreeSet::new();
    while faulty.is_empty() && game.turn() < TURNS && game.step(Command::Wait).is_ok() {
        for it in game.inspect() {
            for Remark { routine, words, fault_at } in &it.monster.decision.said {
                if let Some(offset) = fault_at.filter(|&offset| faulty.insert(offset)) {
                    let (name, turn) = (it.kind().name_of(*routine), game.turn());
                    warnings.add(Problem::warning(
                        offset,
                        format!("the script `{name}` fails on turn {turn}: {words}"),
                    ));
                }
            }
        }
    }
}
