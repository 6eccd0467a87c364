//! A replay of a game with every mind shown, and the debrief that explains how the player was seen.

use std::ops::RangeInclusive;

use super::outbox::{Outbox, Ticket};
use super::tasks::{Task, TaskAnswer, TaskId};
use super::view::View;
use crate::ai::MonsterId;
use crate::game::{Event, Game, Happening, Insight, KnowledgeCache, Outcome};
use crate::level::Minds;
use crate::save::Playthrough;
use crate::timeline::{Cause, Timeline, debrief};
use crate::words;

pub struct Review {
    timeline: Timeline,
    /// The game at the turn that is shown.
    game: Game,
    cache: KnowledgeCache,
    pub notice: Option<String>,
    /// The lines of the debrief, or none while it is closed. The last line names the turn from which the game can be won.
    pub causes: Vec<Cause>,
    search: Option<Ticket>,
    /// The most that this review may reveal.
    insight: Insight,
}

/// A kind of moment that a review can jump to.
#[derive(Clone, Copy)]
pub enum Milestone {
    Sighting,
    ChangeOfRoutine(MonsterId),
}

impl Milestone {
    fn is(self, what: Happening) -> bool {
        match self {
            Self::Sighting => matches!(what, Happening::Sighted { .. } | Happening::RanInto { .. }),
            Self::ChangeOfRoutine(wanted) => matches!(what, Happening::Changed { id, .. } if id == wanted),
        }
    }
}

impl Review {
    pub(super) fn new(timeline: Timeline) -> Self {
        Self {
            game: timeline.start().clone(),
            cache: KnowledgeCache::new(Insight::Everything),
            timeline,
            notice: None,
            causes: Vec::new(),
            search: None,
            insight: Insight::Everything,
        }
    }

    /// Reviews a save, as far as the rules still reproduce its moves. An unfinished ranked game shows only what the thief
    /// knew.
    pub fn of(playthrough: Playthrough) -> Self {
        let insight = match playthrough.game().level().minds {
            _ if !playthrough.is_ranked_and_in_play() => Insight::Everything,
            Minds::Earned => Insight::Earned,
            Minds::Open => Insight::Senses,
        };
        let secrecy = (insight != Insight::Everything)
            .then(|| "This game goes on, so only what the thief knew is shown.".into());
        let notice = playthrough.broken_past_notice().or(secrecy);
        let timeline = playthrough.broken_past.map_or(playthrough.timeline, |past| *past);
        Self { notice, insight, cache: KnowledgeCache::new(insight), ..Self::new(timeline) }
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.timeline, &self.game, &self.cache)
    }

    pub fn toggle_minds(&mut self) {
        let is_open = self.cache.insight == self.insight;
        self.cache.set_insight(if is_open { self.insight.shut() } else { self.insight });
    }

    pub fn turn(&self) -> u32 {
        self.game.turn()
    }

    pub fn turns(&self) -> RangeInclusive<u32> {
        self.timeline.start().turn()..=self.timeline.now().turn()
    }

    pub fn go_to(&mut self, turn: u32) {
        (self.game, self.cache) = (self.timeline.visit(turn), KnowledgeCache::new(self.cache.insight));
    }

    pub fn turns_of(&self, milestone: Milestone) -> impl Iterator<Item = u32> {
        self.timeline
            .events(self.turns())
            .filter(move |(_, event)| milestone.is(event.what))
            .map(|(turn, _)| turn)
    }

    /// Jumps to the next or the previous milestone, or else to that end of the game. Returns the monster involved.
    pub fn jump(&mut self, is_forward: bool, milestone: Milestone) -> Option<MonsterId> {
        let is_wanted = |(_, event): &(u32, Event)| milestone.is(event.what);
        let found = if is_forward {
            self.timeline.events(self.turn() + 1..=u32::MAX).find(is_wanted)
        } else {
            self.timeline.events(0..=self.turn().saturating_sub(1)).rfind(is_wanted)
        };
        self.go_to(found.map_or(if is_forward { u32::MAX } else { 0 }, |(turn, _)| turn));
        found?.1.what.monster()
    }

    pub fn open_debrief(&mut self, outbox: &mut Outbox) {
        if self.insight != Insight::Everything {
            return;
        }
        self.causes = debrief(&self.timeline);
        if self.timeline.now().outcome() == Outcome::Won {
            let sentence = "you won all the same.".into();
            return self.causes.push(Cause { turn: *self.turns().end(), monster: None, sentence });
        }
        let sentence = "the solver is looking for a way out…".into();
        self.causes.push(Cause { turn: *self.turns().end(), monster: None, sentence });
        self.search = Some(outbox.start(Task::WayOut(Box::new(self.timeline.clone()))));
    }

    pub fn close_debrief(&mut self) {
        (self.causes, self.search) = (Vec::new(), None);
    }

    pub fn awaits(&self, id: TaskId) -> bool {
        self.search.as_ref().is_some_and(|ticket| ticket.id() == id)
    }

    /// Fills in the debrief's last line, and returns the latest turn from which the solver wins.
    pub fn hear(&mut self, answer: TaskAnswer) -> Option<u32> {
        self.search = None;
        let (TaskAnswer::WayOut(turn), Some(last)) = (answer, self.causes.last_mut()) else { return None };
        (last.turn, last.sentence) = (turn.unwrap_or(last.turn), words::way_out(turn.is_some()).into());
        turn
    }
}
