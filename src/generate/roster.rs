//! Chooses the kinds of monster for a job within a budget, and adjusts their fields.

use std::mem::discriminant;

use super::catalogue::Place;
use super::ladder::{Learnt, Trick};
use super::terms::Tier;
use crate::ai::{Follows, Routine, Steering};
use crate::dice::Dice;
use crate::grid::Pos;
use crate::level::{Bestiary, Edition, LegendField};
use crate::world::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    /// Goes from room to room.
    Round,
    /// Watches the way into the prize's room, and turns away now and then.
    Keeper,
    /// Stands over some gold.
    Stationed,
    /// Paces a straight line near the main way.
    Pacing,
    /// Starts near the main way, with no orders.
    Roam,
}

/// Each kind of monster with its duty, its cost, and the first tier in which it appears.
const FOR_HIRE: [(&str, Duty, u32, u8); 15] = [
    ("guard", Duty::Round, 2, 1),
    ("sentry", Duty::Pacing, 2, 1),
    ("orc", Duty::Roam, 2, 1),
    ("rat", Duty::Roam, 1, 1),
    ("terminator", Duty::Roam, 2, 2),
    ("zombie", Duty::Roam, 2, 2),
    ("archer", Duty::Stationed, 2, 2),
    ("hound", Duty::Roam, 3, 3),
    ("beetle", Duty::Roam, 2, 3),
    ("crier", Duty::Round, 2, 3),
    ("jailer", Duty::Round, 3, 3),
    ("warden", Duty::Round, 3, 4),
    ("gunner", Duty::Round, 3, 4),
    ("flanker", Duty::Round, 2, 5),
    ("mercenary", Duty::Round, 3, 5),
];
/// These kinds are more likely in every place.
const CLASSICS: [&str; 4] = ["terminator", "sentry", "orc", "hound"];

/// Draws kinds of monster until the budget is spent. Those that suit the place are drawn most often.
pub fn hire(place: Place, tier: Tier, mut budget: u32, dice: &mut Dice) -> Vec<(&'static str, Duty)> {
    let mut hired: Vec<(&str, Duty)> = Vec::new();
    loop {
        let mut weighted = Vec::new();
        for &(kind, duty, cost, first) in FOR_HIRE.iter().filter(|it| it.2 <= budget && it.3 <= tier.number())
        {
            let suits = place.spec().monsters.iter().any(|it| it == kind);
            let weight = match kind {
                _ if hired.iter().any(|it| it.0 == kind) => usize::from(kind == "guard"),
                _ => {
                    1 + 4 * usize::from(suits)
                        + 2 * usize::from(CLASSICS.contains(&kind))
                        + 3 * usize::from(first == tier.number())
                }
            };
            weighted.extend(std::iter::repeat_n((kind, duty, cost), weight));
        }
        let Some((kind, duty, cost)) = dice.pick(&weighted) else { return hired };
        budget -= cost;
        hired.push((kind, duty));
    }
}

/// One monster of a job, on its own storey.
#[derive(Clone)]
pub struct JobMonster {
    pub kind: &'static str,
    pub duty: Duty,
    pub pos: Pos,
    /// The fields in which this monster differs from the bestiary's entry.
    pub fields: Vec<LegendField>,
}

impl JobMonster {
    /// Generated rooms are small, so most kinds get shorter sight than in the bestiary. Radar passes through
    /// floors, so it is shortened too.
    pub fn new(kind: &'static str, duty: Duty, pos: Pos) -> Self {
        use LegendField::{Calls, Carries, Cone, Damage, Memory, Radar, Routines, Sight, Speed};
        use Routine::{Chase, Flee, Investigate, Patrol, Pursue, Return};
        let fields = match kind {
            "guard" | "warden" | "flanker" | "jailer" => vec![Sight(7), Memory(8)],
            "sentry" => vec![Sight(7), Damage(2)],
            "orc" | "archer" => vec![Sight(6), Cone(180)],
            "rat" => vec![Sight(2), Carries(Item::Gold)],
            "terminator" => vec![Radar(5), Speed(75)],
            "zombie" => vec![Radar(5)],
            "beetle" => vec![Radar(4), Damage(1)],
            "hound" => vec![Sight(4), Cone(180), Calls(10), Speed(125)],
            "mercenary" => vec![
                Routines(vec![Flee, Chase, Pursue, Investigate, Return, Patrol]),
                Radar(0),
                Cone(120),
                Damage(1),
            ],
            _ => Vec::new(),
        };
        Self { kind, duty, pos, fields }
    }

    /// Sets a field, and drops any earlier value of it.
    pub fn set(&mut self, field: LegendField) {
        self.fields.retain(|old| discriminant(old) != discriminant(&field));
        self.fields.push(field);
    }

    pub fn with(mut self, fields: impl IntoIterator<Item = LegendField>) -> Self {
        fields.into_iter().for_each(|field| self.set(field));
        self
    }

    pub fn routines(&self) -> Vec<Routine> {
        for field in &self.fields {
            if let LegendField::Routines(own) = field {
                return own.clone();
            }
        }
        let species = Bestiary::built_in().under(Edition::NEWEST).species;
        species.into_iter().find(|it| it.kind.base == self.kind).map_or(Vec::new(), |it| it.kind.routines)
    }
}

impl Learnt {
    /// Changes a monster's fields to counter the player's tricks. Counters that add monsters or lamps are in
    /// `populate`.
    pub(super) fn teach(&self, monster: &mut JobMonster, can_rouse: bool) {
        let rung = |trick| self.rung(trick);
        let is_a_guard = matches!(monster.kind, "guard" | "porter");
        if is_a_guard {
            let searches = rung(Trick::Corners) >= 2 || rung(Trick::Hiding) >= 2;
            let routines = [
                (Routine::Chase, true),
                (Routine::Pursue, true),
                (Routine::Relight, monster.kind == "porter"),
                (Routine::Rouse, can_rouse),
                (Routine::Search, searches),
                (Routine::Investigate, true),
                (Routine::Return, true),
                (Routine::Patrol, true),
            ];
            monster.set(LegendField::Routines(routines.iter().filter(|it| it.1).map(|it| it.0).collect()));
            let follows: &[_] = if rung(Trick::Corners) >= 1 { &[Follows::Heading] } else { &[] };
            monster.set(LegendField::Follows(follows));
            if rung(Trick::Hiding) >= 2 {
                monster.set(LegendField::OpensHiding(true));
            }
        }
        let keeps_watch = matches!(monster.duty, Duty::Round | Duty::Stationed | Duty::Keeper);
        if keeps_watch && rung(Trick::Felling) >= 2 {
            monster.set(LegendField::Armour(1));
        }
        if monster.duty == Duty::Round && rung(Trick::Dark) >= 2 {
            monster.set(LegendField::Lantern(5));
        }
        if matches!(monster.duty, Duty::Round | Duty::Keeper) && rung(Trick::Timing) >= 1 {
            monster.set(LegendField::LooksRound(true));
            monster.set(LegendField::Cone(180));
        }
        if matches!(monster.duty, Duty::Stationed | Duty::Keeper) && rung(Trick::Lures) >= 1 {
            let routines = monster.routines().into_iter().filter(|&it| it != Routine::Investigate).collect();
            monster.set(LegendField::Routines(routines));
        }
        match (monster.kind, rung(Trick::Walls)) {
            ("terminator", 1) => monster.set(LegendField::Steering(Steering::Slide)),
            ("terminator" | "zombie" | "beetle", 2) => monster.set(LegendField::Steering(Steering::Graph)),
            _ => {}
        }
    }
}
