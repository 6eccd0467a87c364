//! Replays a job to find its story, and the feats that the player achieved.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::story::Story;
use crate::ai::{MonsterId, Reason};
use crate::game::{Game, Happening, Inspection, Outcome, Sight};
use crate::grid::Pos;
use crate::timeline::Timeline;
use crate::world::Item;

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
    Puppeteer,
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
            Self::Puppeteer => "four different habits used in one job",
            Self::Retired => "a whole career",
            Self::CleanHands => "a whole career with nobody felled",
        }
    }
}

#[derive(Default)]
pub struct Deeds {
    pub story: Story,
    feats: BTreeSet<Feat>,
    /// For each monster that is following a trail, the turn on which it first stood on each tile.
    tracked: FxHashMap<MonsterId, FxHashMap<Pos, u32>>,
}

impl Deeds {
    pub fn of(timeline: &Timeline) -> Self {
        let (mut deeds, mut game) = (Self::default(), timeline.start().clone());
        for played in timeline.moves() {
            for event in game.step(played.command).unwrap_or_default().events {
                deeds.story.note(event.what, &game);
                deeds.feats.extend(
                    matches!(event.what, Happening::Stole { item: Item::Key, .. })
                        .then_some(Feat::LightFingers),
                );
            }
            game.inspect().for_each(|it| deeds.note_monster(it));
            let fooled = game.inspect().filter(|it| it.monster.sight == Sight::Decoy).count();
            deeds.feats.extend((fooled >= 2).then_some(Feat::Audience));
        }
        deeds
    }

    /// Returns the feats achieved in the job, which ended in the state `end`.
    pub fn feats(&self, end: &Game) -> Vec<Feat> {
        let (state, mut feats) = (end.state(), self.feats.clone());
        feats.extend((state.outcome == Outcome::Won && state.sightings == 0).then_some(Feat::Unseen));
        feats.extend(
            (state.met.iter().filter(|met| end.is_read(met.id)).count() >= 6).then_some(Feat::MindReader),
        );
        feats.extend((self.story.uses.len() >= 4).then_some(Feat::Puppeteer));
        feats.into_iter().collect()
    }

    fn note_monster(&mut self, it: Inspection) {
        let turn = it.game.turn();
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
}
