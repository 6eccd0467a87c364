//! The pay for a job, and the kit that the player is given for a job outside a career.

use serde::{Deserialize, Serialize};

use super::Deeds;
use crate::ai::Wakes;
use crate::game::Outcome;
use crate::generate::{Heist, Terms};
use crate::timeline::Timeline;
use crate::world::Item;

/// What the fence gives for each `$`.
const GOLD_VALUE: u32 = 25;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub terms: Terms,
    pub title: String,
    pub fee: u32,
    /// The names of the job's obstacles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<String>,
}

impl Contract {
    /// The fee rises with the tier and the number of keepers.
    pub fn of(heist: &Heist) -> Self {
        let fee = 40 + 12 * u32::from(heist.terms.tier.number()) + 8 * heist.keepers().len() as u32;
        let obstacles = heist.obstacles().iter().map(|&name| name.into()).collect();
        Self { terms: heist.terms.clone(), title: heist.title().into(), fee, obstacles }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pay {
    fee: u32,
    loot: u32,
    stealth: u32,
    gentleness: u32,
    /// The bonus for finishing on time. Only jobs that an earlier release generated can earn it.
    speed: u32,
    /// The bonus for each different habit that the player set off.
    #[serde(default)]
    fooling: u32,
}

impl Pay {
    /// A player who dies is paid nothing, and one who gives up keeps only the loot.
    pub fn of(contract: &Contract, timeline: &Timeline, deeds: &Deeds) -> Self {
        let (game, fee) = (timeline.now(), contract.fee);
        let state = game.state();
        let loot = state.player.gold.saturating_mul(GOLD_VALUE);
        let first_chime = game.level().clock.first().map(|chime| chime.when);
        let is_on_time = matches!(first_chime, Some(Wakes::OnTurn(turn)) if state.turn < turn);
        match state.outcome {
            Outcome::Dead => Self::default(),
            // The coins that the thief set out with are not loot, or giving up would pay.
            Outcome::Playing => Self {
                loot: loot.saturating_sub(timeline.start().state().player.gold.saturating_mul(GOLD_VALUE)),
                ..Self::default()
            },
            Outcome::Won => Self {
                fee,
                loot,
                stealth: fee / 2 / state.sightings.saturating_add(1),
                gentleness: if state.kills == 0 { fee / 4 * 3 } else { 0 },
                speed: if is_on_time { fee / 2 } else { 0 },
                fooling: fee / 5 * deeds.story.uses.len() as u32,
            },
        }
    }

    pub fn parts(self) -> [(&'static str, u32); 6] {
        let Self { fee, loot, stealth, gentleness, speed, fooling } = self;
        [
            ("fee", fee),
            ("loot", loot),
            ("stealth", stealth),
            ("nobody felled", gentleness),
            ("habits used", fooling),
            ("on time", speed),
        ]
    }

    pub fn total(self) -> u32 {
        self.parts().iter().fold(0, |sum, part| part.1.saturating_add(sum))
    }
}

/// What the player brings to a job outside a career.
pub const KIT_FOR_ONE_JOB: [Item; 2] = [Item::Smoke, Item::Healing];
