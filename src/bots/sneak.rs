//! The sneak, backstab and trickster bots, which keep out of sight and use only what the player knows.

use std::collections::{BTreeSet, VecDeque};

use super::bot::Bot;
use super::goal_map::GoalMap;
use super::planner::{MovePlan, Planner};
use crate::game::{Command, Game, HEALS, Insight, Inspection, Knowledge, KnowledgeCache, Mood, Potion};
use crate::grid::Pos;
use crate::level::Objective;
use crate::world::Item;

/// The costs, in steps, of being seen and of felling a monster. Both fall when the bot is held up for long.
const SIGHTING_COST: i64 = 70;
const FELLING_COST: i64 = 60;
/// The backstab bot counts felling a monster as a gain of this many steps.
const BACKSTAB_COST: i64 = -12;
/// A tool is used only if it saves this many steps.
const TOOL_COST: i64 = 6;
/// A calm monster that is farther away than this is left out of the bot's plans.
const HORIZON: u32 = 16;
const BREADTH: u32 = 20;
/// The search for each use of a tool is narrower, since there are many uses to try.
const BREADTH_FOR_TOOLS: u32 = 3;
const TURNS_BETWEEN_WEIGHINGS: u32 = 4;
/// The bot follows a plan for this many turns, unless it sees something new.
const COMMITMENT: usize = 3;
const PATIENCE_FOR_LOOT: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Sneak,
    /// Sneaks, and fells whatever it safely can.
    Backstab,
    /// Sneaks, and uses a tool when looking ahead shows that it helps.
    Trickster,
}

pub struct Sneak {
    manner: Manner,
    goal_map: GoalMap,
    plan: VecDeque<Command>,
    /// The number of known monsters, and of sightings, when the plan was made.
    planned_with: (usize, u32),
    /// The tiles visited since the bot last picked up gold or a relic. `stalled` rises when it walks on them
    /// again.
    visited: BTreeSet<Pos>,
    stalled: u32,
    carried: u32,
    next_weighing: u32,
}

impl Sneak {
    pub fn new(manner: Manner, game: &Game) -> Self {
        let goal_map = GoalMap::new(&Knowledge::new(game, &KnowledgeCache::new(Insight::Earned)));
        Self {
            manner,
            goal_map,
            plan: VecDeque::new(),
            planned_with: (0, 0),
            visited: BTreeSet::new(),
            stalled: 0,
            carried: 0,
            next_weighing: 0,
        }
    }

    fn track_progress(&mut self, knows: &Knowledge, watched_tiles: &BTreeSet<Pos>) -> bool {
        let (view, is_news) = (knows.senses(), self.goal_map.take_in(knows, watched_tiles));
        let carried = view.player().gold + view.player().relics;
        if std::mem::replace(&mut self.carried, carried) != carried {
            (self.stalled, self.visited) = (0, BTreeSet::new());
        }
        let is_fresh = self.visited.insert(view.pos());
        self.stalled = if is_news || is_fresh {
            self.stalled.saturating_sub(if is_news { 4 } else { 1 })
        } else {
            self.stalled + 1
        };
        if self.stalled > PATIENCE_FOR_LOOT && self.goal_map.abandon_detour() {
            self.stalled = PATIENCE_FOR_LOOT / 2;
        }
        is_news
    }

    fn think(&mut self, knows: &Knowledge, watched_tiles: &BTreeSet<Pos>) -> Vec<Command> {
        let here = knows.senses().pos();
        let game = &knows.imagined().with_only(|it| it.body.pos.span(here) <= HORIZON || it.mind.is_alert());
        let is_hunted = knows
            .monsters()
            .any(|it| it.is_dangerous() && matches!(it.mood, Mood::Noticed | Mood::Chasing | Mood::Lost));
        let may_fell = !knows.level().goals.contains(&Objective::NoKills);
        let stalks = self.manner == Manner::Backstab && may_fell;
        self.goal_map.measure(knows, stalks, is_hunted);
        let suspect = watched_tiles - &game.inspect().flat_map(Inspection::gaze).collect();
        let impatience = 2 * i64::from(self.stalled.saturating_sub(10));
        let felling_cost = if stalks {
            BACKSTAB_COST
        } else if may_fell {
            (FELLING_COST - impatience).max(-4)
        } else {
            10_000
        };
        let sighting_cost = (SIGHTING_COST - impatience).max(1);
        let marked: Vec<Command>;
        let mut planner = Planner {
            goal_map: &self.goal_map,
            suspect: &suspect,
            marked: &[],
            sighting_cost,
            felling_cost,
            breadth: BREADTH,
        };
        let mut plan = planner.plan(game, None);
        if plan.moves.first().is_some_and(|&first| knows.hazard(first).is_some()) {
            marked = knows.hazards_with_dashes().map(|it| it.0).collect();
            planner.marked = &marked;
            plan = planner.plan(game, None);
        }
        let delay = plan.cost - i64::from(self.goal_map.distance(knows.senses().pos()));
        let is_worth_weighing = plan.trouble > TOOL_COST || delay > TOOL_COST && self.stalled > 2;
        if self.manner == Manner::Trickster && is_worth_weighing && knows.turn() >= self.next_weighing {
            self.next_weighing =
                knows.turn() + if plan.trouble > SIGHTING_COST / 2 { 1 } else { TURNS_BETWEEN_WEIGHINGS };
            if let Some(trick) = best_trick(knows, game, Planner { breadth: BREADTH_FOR_TOOLS, ..planner })
                .filter(|it| it.cost < plan.cost)
            {
                self.next_weighing = knows.turn() + 2 * TURNS_BETWEEN_WEIGHINGS;
                return trick.moves.into_iter().take(2 * COMMITMENT).collect();
            }
        }
        plan.moves.into_iter().take(COMMITMENT).collect()
    }
}

/// Returns the cheapest plan that begins with a tool. The plan's cost includes a price for the tool.
fn best_trick(knows: &Knowledge, game: &Game, planner: Planner) -> Option<MovePlan> {
    let weigh = |command: Command| {
        let item = command.tool_use()?.item;
        let price = match item {
            Item::Healing => return None,
            Item::Invisibility | Item::Bolts => 3 * TOOL_COST,
            _ => TOOL_COST,
        };
        let plan = planner.plan(game, Some(command));
        Some(MovePlan { cost: plan.cost + price, ..plan })
    };
    let plans = game.moves().into_iter().filter_map(weigh);
    plans
        .min_by_key(|plan| plan.cost)
        .filter(|plan| plan.moves.first().is_some_and(|&first| knows.senses().allows(first)))
}

impl Bot for Sneak {
    fn choose(&mut self, game: &Game) -> Command {
        let cache = KnowledgeCache::new(Insight::Earned);
        let (knows, view) = (Knowledge::new(game, &cache), game.view());
        let watched_tiles = view.watched();
        let is_news = self.track_progress(&knows, &watched_tiles);
        let drink = Command::Drink(Potion::Healing);
        if view.hp() + HEALS <= view.most_hp()
            && view.allows(drink)
            && (view.hp() <= 2 || knows.hazard(drink).is_none())
        {
            return drink;
        }
        let state = (knows.monsters().count(), knows.sightings());
        let holds = |&next: &Command| view.allows(next) && knows.hazard(next).is_none();
        if std::mem::replace(&mut self.planned_with, state) != state
            || is_news && self.plan.len() < COMMITMENT
            || !self.plan.front().is_some_and(holds)
        {
            self.plan = self.think(&knows, &watched_tiles).into();
        }
        self.plan.pop_front().unwrap_or(Command::Wait)
    }
}
