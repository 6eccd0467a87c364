//! A career is six jobs with one life. Between jobs the player shops at the fence and picks from a board of
//! offers, and the watch learns to refuse the player's favourite habit. The seed and the player's choices
//! decide it all.

mod contract;
mod deeds;
mod fence;
mod story;
mod thief;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use contract::{Contract, KIT_FOR_ONE_JOB, Pay};
pub use deeds::{Deeds, Feat};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
pub use thief::Thief;

use crate::ai::Routine;
use crate::dice::{Dice, Purpose};
use crate::game::Outcome;
use crate::generate::{Heist, Place, Terms, Tier};
use crate::level::{Knack, Level};
use crate::timeline::Timeline;
use crate::world::Item;

pub const JOBS: usize = 6;
const OFFERS: usize = 3;
/// The habit that the player used most in a job is refused for this many jobs afterwards.
const JOBS_REMEMBERED: usize = 2;
/// The thief keeps this many habits after a job. The fence takes back the third, even if it has been traded.
const HABITS_KEPT: usize = 2;
/// The kit holds at most this many of each item.
const MAX_CARRIED: u32 = 99;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub thief: Option<Thief>,
    pub gold: u32,
    /// The gold spent at the fence. Saves in format 2 lack this field.
    #[serde(default)]
    spent: u32,
    /// Items are counted in whole pickups, so a part-used quiver or coat of armour is not kept.
    kit: BTreeMap<Item, u32>,
    pub knacks: Vec<Knack>,
    /// The thief's habits at the end of the last job. While this is empty, they hold their starting habits.
    #[serde(default)]
    habits: Vec<Routine>,
    pub past: Vec<Record>,
    /// The wares that have been bought since the last job.
    bought: Vec<Ware>,
    /// The job that is being played. It is `None` between jobs.
    pub job: Option<Contract>,
}

/// Something that the fence sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ware {
    Tool(Item),
    Knack(Knack),
    /// A third habit, which is lent for one job.
    Habit(Routine),
}

/// A job that is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub contract: Contract,
    /// This is `Playing` if the player gave the job up.
    pub outcome: Outcome,
    pub turns: u32,
    pub sightings: u32,
    pub felled: u32,
    pub pay: Pay,
    /// The habit that the watch was warned against after this job.
    #[serde(default)]
    pub leaned_on: Option<Routine>,
    /// The job's recap, with a sentence for each thing that the player brought about.
    #[serde(default)]
    pub story: Vec<String>,
    pub feats: Vec<Feat>,
    /// The hash of the job's final state, under which its replay is stored.
    #[serde(with = "crate::dice::seed_as_text")]
    pub hash: u64,
}

impl Career {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn choose_thief(&mut self, thief: Thief) {
        (self.thief, self.knacks) = (Some(thief), vec![thief.knack()]);
        thief.kit().iter().for_each(|&item| self.stow(item));
    }

    fn stow(&mut self, item: Item) {
        let count = self.kit.entry(item).or_default();
        *count = count.saturating_add(1);
    }

    pub fn kit(&self) -> impl Iterator<Item = (Item, u32)> {
        self.kit.iter().map(|(&item, &count)| (item, count.min(MAX_CARRIED))).filter(|it| it.0 != Item::Relic)
    }

    pub fn habits(&self) -> Vec<Routine> {
        if self.habits.is_empty() {
            self.thief.iter().flat_map(|it| it.habits()).collect()
        } else {
            self.habits.clone()
        }
    }

    /// The habits that the keepers of the next job do not take in a trade.
    pub fn refused(&self) -> Vec<Routine> {
        let mut refused: Vec<Routine> =
            self.past.iter().rev().take(JOBS_REMEMBERED).filter_map(|it| it.leaned_on).collect();
        refused.dedup();
        refused
    }

    pub fn outcome(&self) -> Outcome {
        match self.past.last() {
            Some(last) if last.outcome == Outcome::Dead => Outcome::Dead,
            _ if self.past.len() >= JOBS => Outcome::Won,
            _ => Outcome::Playing,
        }
    }

    /// Returns the gold that the career has earned, less what it has spent.
    pub fn score(&self) -> u32 {
        let earned = self.past.iter().fold(0, |sum: u32, record| record.pay.total().saturating_add(sum));
        earned.saturating_sub(self.spent)
    }

    /// Returns the tier of the current job, or between jobs that of the next one.
    pub fn tier(&self) -> Tier {
        u8::try_from(self.past.len() + 1)
            .ok()
            .and_then(|number| Tier::try_from(number).ok())
            .unwrap_or(Tier::LAST)
    }

    fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, purpose, &[u32::MAX, self.tier().number().into()])
    }

    /// Returns the offers for the next job: three different places, none of them the last job's.
    pub fn board(&self) -> Vec<Terms> {
        let (mut dice, tier) = (self.dice(Purpose::Terms), self.tier());
        let mut places = Place::VARIANTS.to_vec();
        dice.shuffle(&mut places);
        places.retain(|&place| self.past.last().is_none_or(|last| last.contract.terms.place != place));
        let earlier = self.past.iter().map(|record| &record.contract);
        let given_up =
            self.past.iter().filter(|it| tier == Tier::LAST && it.outcome == Outcome::Playing).count() as u32;
        let terms = |place| Terms {
            seed: dice.below(u32::MAX).into(),
            tier,
            place,
            habits: self.habits(),
            refused: self.refused(),
            given_up,
            teaches: None,
            met: earlier.clone().flat_map(|it| it.obstacles.clone()).collect(),
            robbed: earlier.clone().filter(|it| it.terms.place == place).map(|it| it.title.clone()).collect(),
        };
        let mut board: Vec<Terms> = places.into_iter().take(OFFERS).map(terms).collect();
        board[OFFERS - 1].teaches = self.knack_to_earn().filter(|_| tier != Tier::LAST);
        board
    }

    pub fn take(&mut self, heist: &Heist) -> Arc<Level> {
        self.job = Some(Contract::of(heist));
        let items = self.kit().flat_map(|(item, count)| std::iter::repeat_n(item, count as usize));
        heist.level(items.collect(), self.knacks.clone(), self.borrowed())
    }

    pub fn is_between_jobs(&self) -> bool {
        self.job.is_none()
    }

    pub fn may_give_up(&self) -> bool {
        self.job.is_some() && self.tier() != Tier::LAST
    }

    /// Ends the current job as it stands: pays the player, and lets the watch learn from it.
    pub fn settle(&mut self, timeline: &Timeline) {
        let Some(contract) = self.job.take() else { return };
        let (game, deeds) = (timeline.now(), Deeds::of(timeline));
        let (state, pay) = (game.state(), Pay::of(&contract, timeline, &deeds));
        let goes_on = state.outcome != Outcome::Dead && self.tier() != Tier::LAST;
        self.habits = state.player.habits.iter().copied().take(HABITS_KEPT).collect();
        let carried = state.player.carried().filter(|it| !matches!(it.0, Item::Relic | Item::Gold));
        self.kit = carried
            .map(|(item, count)| (item, count / item.kind().per_pickup))
            .filter(|it| it.1 > 0)
            .collect();
        self.gold = self.gold.saturating_add(pay.total());
        self.bought.clear();
        self.knacks.extend(contract.terms.teaches.filter(|_| state.outcome == Outcome::Won));
        let mut feats = deeds.feats(game);
        if state.outcome == Outcome::Won && self.tier() == Tier::LAST {
            feats.push(Feat::Retired);
            let is_gentle = state.kills == 0 && self.past.iter().all(|it| it.felled == 0);
            feats.extend(is_gentle.then_some(Feat::CleanHands));
        }
        self.past.push(Record {
            contract,
            outcome: state.outcome,
            turns: state.turn,
            sightings: state.sightings,
            felled: state.kills,
            pay,
            leaned_on: deeds.story.most_used_habit().filter(|_| goes_on),
            story: deeds.story.sentences,
            feats,
            hash: game.hash(),
        });
    }
}
