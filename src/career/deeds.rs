//! Replays a job to count which tricks the player used, and which feats they achieved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use crate::ai::{MonsterId, Noise, Reason, Routine};
use crate::game::{Blow, Event, Game, Happening, Inspection, Outcome, Sight};
use crate::generate::Trick;
use crate::grid::Pos;
use crate::timeline::Timeline;
use crate::world::Item;

/// Passing behind a patrol counts as the timing trick only within this many tiles.
const CLOSE: u32 = 5;
/// A hound has gone in a circle if it comes back to a tile after so many turns on the trail.
const SHORTEST_CIRCLE: u32 = 6;

/// An achievement. Feats are recorded, but unlock nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    Unseen,
    MindReader,
    Circle,
    NothingToDo,
    Audience,
    LightFingers,
    Retired,
    CleanHands,
}

impl Feat {
    pub fn about(self) -> &'static str {
        match self {
            Self::Unseen => "a job done unseen",
            Self::MindReader => "six minds read in one job",
            Self::Circle => "a hound led in a circle",
            Self::NothingToDo => "a guard left with nothing to do",
            Self::Audience => "two monsters fooled by one decoy",
            Self::LightFingers => "a key stolen from its keeper",
            Self::Retired => "a whole career",
            Self::CleanHands => "a whole career with nobody felled",
        }
    }
}

/// How often a trick was put to the test, and how often it worked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tries {
    pub tried: u32,
    pub worked: u32,
}

impl Tries {
    pub fn one(has_worked: bool) -> Self {
        Self { tried: 1, worked: has_worked.into() }
    }
}

impl std::iter::Sum for Tries {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self { tried: a.tried + b.tried, worked: a.worked + b.worked })
    }
}

#[derive(Default)]
pub struct Deeds {
    tries: [Tries; Trick::COUNT],
    feats: BTreeSet<Feat>,
    /// This is `Some` while the player hides, and `Some(true)` once hiding has kept a monster from seeing them.
    hiding: Option<bool>,
    /// For each monster that is following a trail, the turn on which it first stood on each tile.
    tracked: BTreeMap<MonsterId, BTreeMap<Pos, u32>>,
}

impl Deeds {
    pub fn of(timeline: &Timeline) -> Self {
        let (mut deeds, mut game) = (Self::default(), timeline.start().clone());
        for played in timeline.moves() {
            let events = game.step(played.command).unwrap_or_default().events;
            events.iter().for_each(|&event| deeds.note_event(event));
            // A stone that puts out a lamp does not count as a lure, even if a monster hears it.
            if events.iter().all(|event| event.what != Happening::Doused) {
                events.iter().for_each(|&event| deeds.note_lure(event));
            }
            game.inspect().for_each(|it| deeds.note_monster(it));
            deeds.note_turn(&game);
        }
        deeds
    }

    pub fn tries(&self, trick: Trick) -> Tries {
        self.tries[trick as usize]
    }

    /// Returns the trick that the player relied on most, among those that `can_be_answered`. Tricks that happen
    /// once, such as a blow or a throw, weigh more than those that are counted on every turn.
    pub fn leaned_on(&self, can_be_answered: impl Fn(Trick) -> bool) -> Option<Trick> {
        let weight = |trick| match trick {
            Trick::Dark | Trick::Walls => self.tries(trick).worked,
            Trick::Timing => self.tries(trick).worked / 2,
            Trick::Felling => 20 * self.tries(trick).worked,
            // A throw counts once, however many monsters hear it.
            Trick::Lures => 15 * self.tries(trick).worked.min(self.tries(trick).tried),
            Trick::Corners | Trick::Hiding => 15 * self.tries(trick).worked,
        };
        Trick::VARIANTS
            .iter()
            .copied()
            .filter(|&trick| can_be_answered(trick) && weight(trick) > 0)
            .max_by_key(|&trick| weight(trick))
    }

    /// Returns the feats achieved in the job, which ended in the state `end`.
    pub fn feats(&self, end: &Game) -> Vec<Feat> {
        let (state, mut feats) = (end.state(), self.feats.clone());
        feats.extend((state.outcome == Outcome::Won && state.sightings == 0).then_some(Feat::Unseen));
        feats.extend(
            (state.met.iter().filter(|met| end.is_read(met.id)).count() >= 6).then_some(Feat::MindReader),
        );
        feats.into_iter().collect()
    }

    fn count(&mut self, trick: Trick, tried: bool, worked: bool) {
        let tries = &mut self.tries[trick as usize];
        tries.tried += u32::from(tried);
        tries.worked += u32::from(worked);
    }

    fn note_lure(&mut self, event: Event) {
        match event.what {
            Happening::Used { item: Item::Stone | Item::Decoy, .. } => self.count(Trick::Lures, true, false),
            Happening::Heard { noise: Noise::Stone, .. } | Happening::Fooled { .. } => {
                self.count(Trick::Lures, false, true)
            }
            _ => {}
        }
    }

    fn note_event(&mut self, event: Event) {
        match event.what {
            Happening::Changed { to: Routine::Pursue, is_fooled: false, .. } => {
                self.count(Trick::Corners, true, false)
            }
            Happening::Changed { from: Routine::Pursue | Routine::Search, to, .. } if to.is_duty() => {
                // A monster that gives up on a decoy was never chasing the player, so successes cannot exceed
                // tries.
                let Tries { tried, worked } = self.tries(Trick::Corners);
                self.count(Trick::Corners, false, worked < tried);
            }
            Happening::Struck { blow, .. } => self.count(Trick::Felling, true, blow == Blow::Felled),
            Happening::Hid { .. } => self.hiding = Some(false),
            Happening::Sighted { .. } | Happening::RanInto { .. } | Happening::Hit { .. } => {
                let is_found = self.hiding.take().is_some();
                self.count(Trick::Hiding, is_found, false);
            }
            Happening::Stole { item: Item::Key, .. } => drop(self.feats.insert(Feat::LightFingers)),
            _ => {}
        }
    }

    fn note_monster(&mut self, it: Inspection) {
        let (sight, turn) = (it.monster.sight, it.game.turn());
        // The player is within the monster's range of sight, with nothing in between.
        let could_see = matches!(sight, Sight::Sees | Sight::InShadow | Sight::OutsideCone);
        self.count(Trick::Dark, could_see, sight == Sight::InShadow);
        let is_close_by =
            could_see && it.routine() == Routine::Patrol && it.pos().is_near(it.game.view().pos(), CLOSE);
        self.count(Trick::Timing, is_close_by, is_close_by && sight == Sight::OutsideCone);
        // A hunter that the player has never seen does not count, since the player did not lead it into the wall.
        let hunts = it.routine() == Routine::Hunt && !it.kind().phasing && it.game.turns_watched(it.id()) > 0;
        self.count(Trick::Walls, hunts, hunts && it.bumped());
        if sight == Sight::InHiding {
            self.hiding = self.hiding.map(|_| true);
        }
        if !it.monster.mind.overrides.struck.is_empty() && it.monster.decision.reason == Reason::NothingToDo {
            self.feats.insert(Feat::NothingToDo);
        }
        if !matches!(it.monster.decision.reason, Reason::OnTrail { .. }) {
            self.tracked.remove(&it.id());
        } else if turn - *self.tracked.entry(it.id()).or_default().entry(it.pos()).or_insert(turn)
            >= SHORTEST_CIRCLE
        {
            self.feats.insert(Feat::Circle);
        }
    }

    fn note_turn(&mut self, game: &Game) {
        if self.hiding.take_if(|_| game.state().player.hiding.is_none()) == Some(true) {
            self.count(Trick::Hiding, true, true);
        }
        if game.inspect().filter(|it| it.monster.sight == Sight::Decoy).count() >= 2 {
            self.feats.insert(Feat::Audience);
        }
    }
}
