//! The part of a session that plays each possible step on a copy while waiting for input, so that the chosen step only
//! needs drawing. This is an optimisation, and changes no result.

use super::Session;
use crate::game::{Command, Insight, Knowledge, KnowledgeCache};
use crate::grid::Dir;
use crate::timeline::{Timeline, TrialTurn};

/// A step that has been played on a copy, with the cached knowledge that is needed to draw it.
pub(super) struct Anticipated {
    pub trial: TrialTurn,
    pub cache: KnowledgeCache,
}

impl Anticipated {
    /// Whether the step was played from the present turn, and with the present insight.
    fn is_current(&self, timeline: &Timeline, insight: Insight) -> bool {
        timeline.can_adopt(&self.trial) && self.cache.insight == insight
    }
}

impl Session {
    /// Plays one more of the player's possible steps on a copy. Returns `false` if there is none left to play.
    pub fn anticipate(&mut self) -> bool {
        let timeline = &self.playthrough.timeline;
        self.anticipated.retain(|it| it.is_current(timeline, self.cache.insight));
        // Slow levels are skipped, since a key press would have to wait for the step that is being played.
        if self.game().level().may_have_slow_turns() {
            return false;
        }
        let steps = Dir::ALL.map(Command::Move).into_iter().chain([Command::Wait]);
        let mut untried = steps.filter(|&step| self.anticipated.iter().all(|it| it.trial.command() != step));
        let Some(trial) = untried.find_map(|step| timeline.trial(step).ok()) else { return false };
        let cache = KnowledgeCache::new(self.cache.insight);
        Knowledge::new(trial.game(), &cache).fill_cache();
        self.anticipated.push(Anticipated { trial, cache });
        true
    }

    /// Removes and returns the turn that was anticipated for this command.
    pub(super) fn take_anticipated(&mut self, command: Command) -> Option<Anticipated> {
        let index = self.anticipated.iter().position(|it| {
            it.trial.command() == command && it.is_current(&self.playthrough.timeline, self.cache.insight)
        })?;
        Some(self.anticipated.swap_remove(index))
    }
}
