//! The pay for a job, and the kit that the player is given for a job outside a career.

use serde::{Deserialize, Serialize};

use crate::ai::Wakes;
use crate::dice::{Dice, Purpose};
use crate::game::{Game, Outcome};
use crate::generate::{Heist, Terms};
use crate::world::Item;

/// What the fence gives for each `$`.
const GOLD_VALUE: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub terms: Terms,
    pub title: String,
    pub fee: u32,
}

impl Contract {
    /// The fee rises with the tier, the number of monsters, and the danger of the second act.
    pub fn of(heist: &Heist) -> Self {
        let watch: usize = heist.watch.iter().map(|it| it.1).sum();
        let fee =
            20 + 5 * u32::from(heist.terms.tier.number()) + 4 * watch as u32 + 12 * heist.terms.act as u32;
        Self { terms: heist.terms.clone(), title: heist.title.into(), fee }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pay {
    fee: u32,
    loot: u32,
    stealth: u32,
    gentleness: u32,
    speed: u32,
}

impl Pay {
    /// A player who dies is paid nothing, and one who gives up keeps only the loot.
    pub fn of(contract: &Contract, game: &Game) -> Self {
        let (state, fee) = (game.state(), contract.fee);
        let loot = state.player.gold.saturating_mul(GOLD_VALUE);
        let first_chime = game.level().clock.first().map(|chime| chime.when);
        let is_on_time = matches!(first_chime, Some(Wakes::OnTurn(turn)) if state.turn < turn);
        match state.outcome {
            Outcome::Dead => Self::default(),
            Outcome::Playing => Self { loot, ..Self::default() },
            Outcome::Won => Self {
                fee,
                loot,
                stealth: fee / 2 / state.sightings.saturating_add(1),
                gentleness: if state.kills == 0 { fee / 4 * 3 } else { 0 },
                speed: if is_on_time { fee / 2 } else { 0 },
            },
        }
    }

    pub fn parts(self) -> [(&'static str, u32); 5] {
        let Self { fee, loot, stealth, gentleness, speed } = self;
        [
            ("fee", fee),
            ("loot", loot),
            ("stealth", stealth),
            ("nobody felled", gentleness),
            ("on time", speed),
        ]
    }

    pub fn total(self) -> u32 {
        self.parts().iter().fold(0, |sum, part| part.1.saturating_add(sum))
    }
}

/// Returns stones, a tool against each monster that tracks by scent or radar, and some random tools.
pub fn kit_for(heist: &Heist) -> Vec<Item> {
    use Item::{Bolts, Chalk, Decoy, Healing, Invisibility, Lodestone, Scent, Smoke, Stone, Wedge, Whisper};
    let (terms, mut kit) = (&heist.terms, vec![Stone]);
    kit.extend([Scent, Lodestone].into_iter().filter(|&item| !heist.calls_for(item).is_empty()));
    let mut others =
        [Decoy, Decoy, Smoke, Smoke, Chalk, Chalk, Wedge, Wedge, Whisper, Healing, Invisibility, Bolts];
    Dice::new(terms.seed, Purpose::Fence, &[]).shuffle(&mut others);
    kit.extend(&others[..2 + usize::from(terms.tier.number())]);
    kit
}
