//! Warnings about a level that loads, but will not work as its author meant.

mod locks;
mod scripts;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use crate::ai::{Body, Looks, Routine, Spawn, Steering, Wakes, rehearse_walk};
use crate::game::Game;
use crate::grid::{Dir, Flood, Pos};
use crate::level::{Knack, Level, Objective};
use crate::source::{Problem, Problems, Report};
use crate::timeline::Timeline;
use crate::words;
use crate::work::Budget;
use crate::world::{Gait, Item};

/// The work budget of each lint that simulates play. The other lints only scan the level.
pub const LINT_BUDGET: u64 = 40_000_000;

pub struct Lints {
    pub warnings: Report,
    /// The names of the lints that ran out of budget.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only `check` reports them"))]
    pub unfinished: Vec<&'static str>,
}

/// Another thread may set `cancelled` to stop the lints early, and the result is then incomplete.
pub fn lint(level: &Arc<Level>, cancelled: &AtomicBool) -> Lints {
    let (mut warnings, mut unfinished) = (level.warnings.clone(), Vec::new());
    let mut within_budget = |what, lint: &mut dyn FnMut(Budget)| {
        let budget = Budget::new(LINT_BUDGET).unless(cancelled);
        lint(budget);
        unfinished.extend(budget.is_spent().then_some(what));
    };
    let mut found = [unwinnable_faults(level), stray_exits(level)].concat();
    within_budget("the view of the start", &mut |budget| found.extend(start_in_view(level, budget)));
    within_budget("the patrols", &mut |budget| found.extend(unwalkable_legs(level, budget)));
    for (pos, message) in found.into_iter().chain(items_off_the_graph(level)).chain(no_bell(level)) {
        warnings.add(Problem::warning(level.offset_of(pos), message));
    }
    broken_graph(level, &mut warnings);
    if level.opening_moves.is_some()
        && let Some(warning) = Timeline::new(Game::new(level.clone(), level.seed())).play_opening_moves()
    {
        warnings.add(warning);
    }
    let mut faults = scripts::Faults::new(&mut warnings);
    within_budget("the scripts while the player waits", &mut |budget| {
        scripts::faults_while_waiting(level, budget, &mut faults)
    });
    within_budget("the scripts on meeting the player", &mut |budget| {
        scripts::faults_on_meeting(level, budget, &mut faults)
    });
    Lints { warnings: Report::new(&level.source, warnings), unfinished }
}

/// Returns the faults that prove, without playing a move, that the level cannot be won.
pub fn unwinnable_faults(level: &Level) -> Vec<(Pos, String)> {
    let reach = Reach::of(level);
    let in_reach = |&pos: &Pos| reach.has(pos);
    let mut faults = Vec::new();
    let no_exit = "the level has no exit, so it cannot be won; put a `>` on the last storey";
    match level.exits().next() {
        None => faults.push((level.start, no_exit.into())),
        Some(first) if !level.exits().any(|exit| in_reach(&exit)) => {
            faults.push((first, reach.lacks("this exit")))
        }
        Some(_) => {}
    }
    let lost = level.items.relics().filter(|relic| !in_reach(relic)).take(Problems::ENOUGH);
    faults.extend(lost.map(|relic| (relic, reach.lacks("this relic"))));
    if faults.is_empty() {
        let message = "this locked door is one more than the keys within reach can open, so the level cannot be won; \
                       each key opens one door, so add a key on the near side";
        faults.extend(locks::lock_without_a_key(level).map(|lock| (lock, message.into())));
    }
    let is_untouchable = |spawn: &&Spawn| {
        let kind = &spawn.kind;
        let has_no_back = kind.cone == 360
            && kind.sight > 0
            && kind.looks == Looks::Always
            && !kind.phasing
            && kind.wakes == Wakes::OnTurn(0);
        kind.carries == Some(Item::Relic)
            && has_no_back
            && (spawn.kind.invulnerable || level.goals.contains(&Objective::NoKills))
    };
    let message = "the relic that this monster carries is out of reach, since it may not be felled, and looks all round";
    faults.extend(
        level
            .spawns
            .iter()
            .filter(is_untouchable)
            .take(Problems::ENOUGH)
            .map(|spawn| (spawn.pos, message.into())),
    );
    faults
}

/// Where the player could walk to. Any key that can be reached is taken to open every lock.
struct Reach<'a> {
    level: &'a Level,
    /// This is `None` if the level has no barriers, since the terrain's regions then give the answer.
    flood: Option<Flood>,
    has_a_key: bool,
}

impl<'a> Reach<'a> {
    fn of(level: &'a Level) -> Self {
        let flood = |gait| {
            (level.terrain.has_barriers || level.has(Knack::Tumbler)).then(|| {
                let mut flood = Flood::default();
                flood.fill(
                    &level.terrain.untouched().walker(level.with_knacks(gait)),
                    [level.start],
                    u32::MAX,
                );
                flood
            })
        };
        let keyless = Self { level, flood: flood(Gait::KEYLESS), has_a_key: false };
        if level.has(Knack::Lockpick) || locks::keys(level).any(|key| keyless.has(key)) {
            return Self { level, flood: flood(Gait::THIEF), has_a_key: true };
        }
        keyless
    }

    fn lacks(&self, what: &str) -> String {
        let advice = match (self.level.terrain.has_locks && !self.has_a_key, locks::keys(self.level).next()) {
            (true, None) => "add a key for the locked door, or open another way",
            (true, Some(_)) => "so is every key; put one on the near side of the locked door",
            (false, _) => "open a way to it from the start",
        };
        format!("{what} is out of reach; {advice}")
    }

    fn has(&self, pos: Pos) -> bool {
        match &self.flood {
            Some(flood) => flood.steps(self.level.terrain.layout(), pos).is_some(),
            None => self.level.terrain.connects(self.level.start, pos),
        }
    }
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

/// Returns the exits and relic carriers that are walled off. The level may still be winnable.
fn stray_exits(level: &Level) -> Vec<(Pos, String)> {
    let reach = Reach::of(level);
    let is_cut_off = |&pos: &Pos| !reach.has(pos);
    let exits = level.terrain.exits().filter(is_cut_off).map(|exit| (exit, reach.lacks("this exit")));
    let carriers =
        level.spawns.iter().filter(|spawn| spawn.kind.carries == Some(Item::Relic) && !spawn.kind.phasing);
    let message = reach.lacks("the relic that this monster carries");
    exits
        .chain(carriers.map(|spawn| spawn.pos).filter(is_cut_off).map(|pos| (pos, message.clone())))
        .take(Problems::ENOUGH)
        .collect()
}

fn start_in_view(level: &Arc<Level>, budget: Budget) -> Option<(Pos, String)> {
    let game = Game::new(level.clone(), level.seed());
    let near = game.inspect().filter(|it| it.pos().is_within(level.start, it.kind().sight));
    let mut near = near.take_while(|_| !budget.is_spent());
    let watcher = words::Voice::for_trace(level).name(near.find(|it| it.gaze().contains(&level.start))?.id());
    Some((
        level.start,
        format!("the player starts in plain view of {watcher}; move one, or turn the monster away"),
    ))
}

fn unwalkable_legs(level: &Level, budget: Budget) -> Vec<(Pos, String)> {
    let mut navigator = Default::default();
    // Cache the first bad leg of each lap, since monsters with the same kind and waypoints get the same result.
    let mut laps = FxHashMap::default();
    let mut first_bad_leg = |spawn: &Spawn| {
        let mut fails = |&(from, to): &(Pos, Pos)| {
            !budget.is_spent()
                && !rehearse_walk(&level.terrain, level.rules.ai_rules, spawn, from, to, &mut navigator)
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
    patrollers.filter_map(warning).take(Problems::ENOUGH).collect()
}

/// Finds items that a monster with `graph` steering would want, but never fetches because they are on no control
/// point.
fn items_off_the_graph(level: &Level) -> Vec<(Pos, String)> {
    let mut users = FxHashMap::default();
    for spawn in level.spawns.iter().filter(|spawn| spawn.kind.steering == Steering::Graph) {
        let hp = if spawn.kind.invulnerable { spawn.kind.hp } else { 1 };
        let at_worst = Body { hp, armour: 0, ..Body::new(spawn) };
        for &item in Item::VARIANTS.iter().filter(|&&item| at_worst.use_for(&spawn.kind, item).is_some()) {
            users.entry(item).or_insert(&spawn.kind.name);
        }
    }
    let terrain = &level.terrain;
    // No route passes through a dead end, so an item in one is assumed to be kept from monsters on purpose.
    let is_dead_end =
        |pos: Pos| Dir::STRAIGHT.iter().filter(|&&dir| !terrain.tile(pos.step(dir)).is_solid()).count() < 2;
    let warning = |&(pos, item): &(Pos, Item)| {
        let name = users.get(&item)?;
        let mend = "move it onto one, or link its tile between two";
        let message = || format!("this item is on no control point, so the {name} never goes for it; {mend}");
        (terrain.graph().point_at(pos).is_none() && !is_dead_end(pos)).then(|| (pos, message()))
    };
    // If the level has no `[graph]`, every item is on a control point.
    let items = if level.graph_offset.is_some() { level.items.all() } else { &[] };
    items.iter().filter_map(warning).take(Problems::ENOUGH).collect()
}

fn broken_graph(level: &Level, warnings: &mut Problems) {
    let Some(offset) = level.graph_offset else { return };
    let graph = level.terrain.graph();
    let Some(first) = graph.ids().next() else { return };
    let (mut joined, mut open) = (FxHashSet::from_iter([first]), vec![first]);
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
