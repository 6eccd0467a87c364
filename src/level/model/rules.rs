//! Editions of the rules. A level names one, and it is resolved here, once.
//!
//! Other code reads what an edition means from [`Rules`], and never asks which edition it is.

use std::sync::Arc;

use strum::{Display, VariantArray};

use super::bestiary::Bestiary;
use crate::ai::AiRules;
use crate::source::{Problem, Value};

/// What a level's `rules` key can say, oldest first. A released edition never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Edition {
    #[strum(to_string = "1")]
    First,
    #[strum(to_string = "2")]
    Second,
    #[strum(to_string = "3")]
    Third,
}

impl Edition {
    /// The edition of a level that has no `rules` key.
    pub const NEWEST: Self = Self::VARIANTS[Self::VARIANTS.len() - 1];

    /// The number by which level files and saves name it.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn numbered(number: usize) -> Option<Self> {
        Self::VARIANTS.get(number.checked_sub(1)?).copied()
    }

    pub fn read(value: Value) -> Result<Self, Problem> {
        let newest = Self::VARIANTS.len();
        let Ok(number) = value.number("rules", 1..=usize::MAX) else {
            return Err(value.error(format!("`rules` is a whole number from 1 to {newest}, without quotes")));
        };
        Self::numbered(number).ok_or_else(|| {
            value.error(format!(
                "this level asks for rules {number}, and this release knows up to {newest}; \
                 a newer lastknown plays it"
            ))
        })
    }
}

impl Bestiary {
    pub fn under(&self, edition: Edition) -> Self {
        let species = self.editions[edition as usize].clone();
        Self { text: self.text.clone(), species, editions: self.editions.clone() }
    }
}

/// All that differs from one edition to the next.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The edition is kept only so that a save can record it.
    pub edition: Edition,
    /// The monsters as they are in this edition.
    pub bestiary: Arc<Bestiary>,
    pub ai_rules: AiRules,
    /// A felled monster lies on the floor for a while, and then gets up.
    pub felled_get_up: bool,
    /// Armour also stops a blow from behind, and its wearer then turns to face the player.
    pub armour_turns_any_blow: bool,
    /// A monster that investigates the noise of a stone picks the stone up.
    pub pockets_stones: bool,
    /// A monster swaps places with a sleeper that is in its way, as with any other monster.
    pub shoves_sleepers: bool,
    /// A monster notices a dead lamp or a body in every direction, and not only in its cone.
    pub notices_all_round: bool,
    /// A monster searches when the player pulls the same trigger twice.
    pub grows_suspicious: bool,
    /// A monster announces a blow, which lands a turn later.
    pub announces_blows: bool,
    /// The player's dash recharges as soon as the monsters lose sight of the player.
    pub cover_restores_dash: bool,
    /// A door does not shut on a body or an item.
    pub things_hold_doors: bool,
    /// Pathfinding has a budget for each turn. Once it is spent, a monster that needs a new route waits.
    pub limits_routes: bool,
    /// A monster waits longer before it swaps places with one that is itself waiting to pass a third.
    pub waits_its_turn: bool,
    /// The event for a change of routine comes before the events of the monster's action.
    pub reports_routine_change_first: bool,
}

impl Rules {
    pub fn new(edition: Edition, bestiary: &Bestiary) -> Self {
        let (second, third) = (edition != Edition::First, edition == Edition::Third);
        Self {
            edition,
            bestiary: Arc::new(bestiary.under(edition)),
            ai_rules: AiRules {
                slides_nearer: second,
                flight_lasts: second,
                prices_whole_trip: second,
                uses_landmarks: second,
                lamps_take_time: third,
                shoots_by_radar: third,
                ghosts_go_round: third,
                keeps_to_its_link: third,
            },
            felled_get_up: second,
            armour_turns_any_blow: second,
            pockets_stones: second,
            shoves_sleepers: second,
            notices_all_round: third,
            grows_suspicious: third,
            announces_blows: third,
            cover_restores_dash: third,
            things_hold_doors: third,
            limits_routes: third,
            waits_its_turn: third,
            reports_routine_change_first: third,
        }
    }
}
