//! Statistics for balancing generated jobs: pay, alarms survived, time spent near monsters, and tools used.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::game::{Command, EARSHOT, Event, Game, Happening, Mood, Outcome};
use crate::world::Item;

/// Every figure is a sum, so that runs can be added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Figures {
    pub earned: u64,
    /// An alarm lasts from a sighting until every monster is calm again, or the game ends.
    pub alarms: u64,
    pub alarms_survived: u64,
    pub alarms_survived_without_a_blow: u64,
    /// The turns, in won games, on which a dangerous monster was awake and in view or in earshot.
    pub turns_in_company: u64,
    /// How often each tool was used in won games.
    pub tools_used: BTreeMap<Item, u64>,
    /// The number of games for each set of monster kinds.
    pub casts: BTreeMap<String, u64>,
}

impl Figures {
    pub fn add(&mut self, other: Self) {
        self.earned += other.earned;
        self.alarms += other.alarms;
        self.alarms_survived += other.alarms_survived;
        self.alarms_survived_without_a_blow += other.alarms_survived_without_a_blow;
        self.turns_in_company += other.turns_in_company;
        add_counts(&mut self.tools_used, other.tools_used);
        add_counts(&mut self.casts, other.casts);
    }
}

/// Collects the figures of one game, turn by turn.
#[derive(Default)]
pub struct Observer {
    figures: Figures,
    /// This is `None` outside an alarm. During one, it says whether anyone has struck a blow yet.
    alarm: Option<bool>,
}

impl Observer {
    pub fn note(&mut self, game: &Game, events: &[Event]) {
        let has = |is_wanted: fn(Happening) -> bool| events.iter().any(|event| is_wanted(event.what));
        if self.alarm.is_none()
            && has(|it| matches!(it, Happening::Sighted { .. } | Happening::RanInto { .. }))
        {
            self.figures.alarms += 1;
            self.alarm = Some(false);
        }
        self.alarm = self
            .alarm
            .map(|blow| blow || has(|it| matches!(it, Happening::Hit { .. } | Happening::Struck { .. })));
        if let Some(blow) =
            self.alarm.take_if(|_| game.outcome() != Outcome::Dead && !game.state().is_alarm_up())
        {
            self.figures.alarms_survived += 1;
            self.figures.alarms_survived_without_a_blow += u64::from(!blow);
        }
        let view = game.view();
        let is_near = |pos| view.sees(pos) || pos.is_near(view.pos(), EARSHOT);
        let has_company = game
            .inspect()
            .any(|it| is_near(it.pos()) && it.outside().is_dangerous() && it.mood() != Mood::Asleep);
        self.figures.turns_in_company += u64::from(has_company);
    }

    pub fn finish(self, end: &Game, moves: impl Iterator<Item = Command>) -> Figures {
        let mut figures = self.figures;
        let kinds: BTreeSet<&str> = end.level().spawns.iter().map(|spawn| spawn.kind.base.as_str()).collect();
        figures.casts.insert(Vec::from_iter(kinds).join(" "), 1);
        if end.outcome() == Outcome::Won {
            moves
                .filter_map(Command::tool_use)
                .for_each(|it| *figures.tools_used.entry(it.item).or_default() += 1);
        } else {
            figures.turns_in_company = 0;
        }
        figures
    }
}

pub fn add_counts<K: Ord>(sums: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, count)| *sums.entry(key).or_default() += count);
}
