//! The bot that trades and pulls levers. It plans with only the player's knowledge, and sneaks when it has no plan.

use std::collections::{BTreeSet, VecDeque};

use super::bot::Bot;
use super::sneak::{Manner, Sneak};
use crate::game::{Command, Game, Insight, Knowledge, KnowledgeCache, Standing};
use crate::grid::Pos;
use crate::solver::{Means, SchemeSearch};

const PLOYS_FOR_A_WIN: u32 = 600;
const PLOYS_FOR_A_WALK: u32 = 20;
/// The plan is played this far ahead on every turn, to see whether it still holds.
const MOVES_CHECKED: usize = 6;
/// With no plan, the bot sneaks for this many turns before it thinks again.
const TURNS_SNEAKING: u32 = 8;
const LONGEST_WATCH: u32 = 8;

pub struct Schemer {
    sneak: Sneak,
    plan: VecDeque<Command>,
    /// How many minds had been read when the plan was made.
    minds_read: usize,
    thinks_again_on: u32,
    turns_watching: u32,
    rooms_seen: BTreeSet<Pos>,
}

impl Schemer {
    pub fn new(game: &Game) -> Self {
        let sneak = Sneak::new(Manner::Sneak, game);
        Self {
            sneak,
            plan: VecDeque::new(),
            minds_read: 0,
            thinks_again_on: 0,
            turns_watching: 0,
            rooms_seen: BTreeSet::new(),
        }
    }

    fn holds(&self, knows: &Knowledge) -> bool {
        let mut game = knows.imagined().clone();
        let goes_unseen = |&command: &Command| {
            game.step(command).is_ok()
                && game.state().sightings == knows.sightings()
                && game.view().hp() == knows.senses().hp()
        };
        self.plan.front().is_some_and(|&next| knows.hazard(next).is_none())
            && self.plan.iter().take(MOVES_CHECKED).all(goes_unseen)
    }

    /// Looks for a win. Failing that it visits a room that it has not seen, and failing that it gets as far as it can.
    fn think(&mut self, knows: &Knowledge) -> Option<Vec<Command>> {
        // A monster that has not been read is taken to keep still.
        let game = knows.without_unread_minds();
        // A relic carrier on another storey is missing from the imagined game, so plan a walk to it instead of a win.
        let mut search = match knows.relic_carriers().find(|pos| pos.z != knows.senses().pos().z) {
            Some(carrier) => SchemeSearch::for_a_walk(&game, carrier)?,
            None => SchemeSearch::for_a_win(&game)?,
        };
        if let Some(win) = search.run(Means::All, PLOYS_FOR_A_WIN, &|| false) {
            return Some(win.moves);
        }
        let has_no_keeper =
            |corners: [Pos; 2]| knows.read_minds().all(|it| !it.spawn().pos.is_near(middle(corners), 3));
        let unseen =
            knows.level().rooms.iter().map(|room| room.corners).filter(|&it| has_no_keeper(it)).map(middle);
        let visit = |goal: Pos| {
            SchemeSearch::for_a_walk(&game, goal)?.run(Means::Walking, PLOYS_FOR_A_WALK, &|| false)
        };
        let mut unseen =
            unseen.filter(|goal| goal.z == knows.senses().pos().z && !self.rooms_seen.contains(goal));
        unseen.find_map(visit).or_else(|| search.farthest().cloned()).map(|scheme| scheme.moves)
    }
}

fn middle([first, last]: [Pos; 2]) -> Pos {
    Pos::new((first.x + last.x) / 2, (first.y + last.y) / 2, first.z)
}

impl Bot for Schemer {
    fn choose(&mut self, game: &Game) -> Command {
        let cache = KnowledgeCache::new(Insight::Earned);
        let knows = Knowledge::new(game, &cache);
        let (here, minds_read) = (knows.senses().pos(), knows.read_minds().count());
        self.rooms_seen.extend(
            knows.level().rooms.iter().filter(|room| room.contains(here)).map(|room| middle(room.corners)),
        );
        let has_an_unread_mind =
            knows.senses().monsters().any(|it| !knows.has_read(it.id) && it.kind.sight > 0);
        let is_safe_to_watch = knows.hazard(Command::Wait).is_none() && knows.coming_sighting().is_none();
        if has_an_unread_mind && is_safe_to_watch && self.turns_watching < LONGEST_WATCH {
            self.turns_watching += 1;
            self.plan.clear();
            return Command::Wait;
        }
        if std::mem::replace(&mut self.minds_read, minds_read) != minds_read {
            (self.turns_watching, self.thinks_again_on) = (0, 0);
        }
        if !self.holds(&knows) {
            self.plan.clear();
            if knows.standing() != Standing::Alarm && knows.turn() >= self.thinks_again_on {
                self.plan = self.think(&knows).unwrap_or_default().into();
                self.thinks_again_on = knows.turn() + if self.plan.is_empty() { TURNS_SNEAKING } else { 1 };
            }
        }
        let next = self.plan.pop_front().filter(|&next| knows.hazard(next).is_none());
        if next.is_none() {
            self.plan.clear();
        }
        next.unwrap_or_else(|| self.sneak.choose(game))
    }
}
