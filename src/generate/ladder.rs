//! The answers to a thief's tricks. They are the game's own techniques, in the order of their invention.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, VariantArray};

use super::folk::{Duty, Member};
use crate::ai::{Follows, Routine, Steering};
use crate::level::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(Display, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trick {
    Corners,
    Dark,
    Hiding,
    Felling,
    Lures,
    Walls,
    Timing,
}

impl Trick {
    /// As in "Word has gone round that you …".
    pub fn habit(self) -> &'static str {
        match self {
            Self::Corners => "lose your pursuers at corners",
            Self::Dark => "keep to the dark",
            Self::Hiding => "hide while they go by",
            Self::Felling => "fell whoever is in your way",
            Self::Lures => "draw them off with stones and decoys",
            Self::Walls => "leave hunters stuck on walls",
            Self::Timing => "slip by when their backs are turned",
        }
    }

    /// What each rung brings.
    pub fn answers(self) -> &'static [&'static str] {
        match self {
            Self::Corners => {
                &["Guards now note your heading.", "Guards who lose you now share out a search."]
            }
            Self::Dark => {
                &["Every room now has its lamp, and a porter to keep it lit.", "Rounds now carry lanterns."]
            }
            Self::Hiding => {
                &["Every storey now has a hound.", "Guards who lose you now search, and open hiding places."]
            }
            Self::Felling => &["Rounds now go in pairs.", "Guards now wear armour."],
            Self::Lures => &["No noise now draws anyone from a post, or from the prize."],
            Self::Walls => &["Hunters now slide along walls.", "Hunters now steer by control points."],
            Self::Timing => &["Rounds now see to both sides, and look about them at each waypoint."],
        }
    }
}

/// How many rungs of each ladder the monsters have climbed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Learnt(BTreeMap<Trick, usize>);

impl Learnt {
    pub fn rung(&self, trick: Trick) -> usize {
        self.0.get(&trick).map_or(0, |&rung| rung.min(trick.answers().len()))
    }

    pub fn can_climb(&self, trick: Trick) -> bool {
        self.rung(trick) < trick.answers().len()
    }

    pub fn climb(&mut self, trick: Trick) {
        self.0.insert(trick, self.rung(trick) + 1);
    }

    pub fn answers(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().flat_map(|&trick| &trick.answers()[..self.rung(trick)]).copied()
    }

    /// The answers that change a mind. Those that add monsters or lamps are in `cast`.
    pub(super) fn teach(&self, member: &mut Member, can_rouse: bool) {
        let rung = |trick| self.rung(trick);
        let is_a_guard = matches!(member.kind, "guard" | "porter");
        if is_a_guard {
            let searches = rung(Trick::Corners) >= 2 || rung(Trick::Hiding) >= 2;
            let routines = [
                (Routine::Chase, true),
                (Routine::Pursue, true),
                (Routine::Relight, member.kind == "porter"),
                (Routine::Rouse, can_rouse),
                (Routine::Search, searches),
                (Routine::Investigate, true),
                (Routine::Return, true),
                (Routine::Patrol, true),
            ];
            member.set(Setting::Routines(routines.into_iter().filter(|it| it.1).map(|it| it.0).collect()));
            member.set(Setting::Follows(if rung(Trick::Corners) >= 1 { &[Follows::Heading] } else { &[] }));
            if rung(Trick::Hiding) >= 2 {
                member.set(Setting::OpensHiding(true));
            }
        }
        let keeps_watch = matches!(member.duty, Duty::Round | Duty::Post | Duty::Keeper);
        if keeps_watch && rung(Trick::Felling) >= 2 {
            member.set(Setting::Armour(1));
        }
        if member.duty == Duty::Round && rung(Trick::Dark) >= 2 {
            member.set(Setting::Lantern(5));
        }
        if matches!(member.duty, Duty::Round | Duty::Keeper) && rung(Trick::Timing) >= 1 {
            member.set(Setting::LooksRound(true));
            member.set(Setting::Cone(180));
        }
        if matches!(member.duty, Duty::Post | Duty::Keeper) && rung(Trick::Lures) >= 1 {
            let routines = member.routines().into_iter().filter(|&it| it != Routine::Investigate).collect();
            member.set(Setting::Routines(routines));
        }
        match (member.kind, rung(Trick::Walls)) {
            ("terminator", 1) => member.set(Setting::Steering(Steering::Slide)),
            ("terminator" | "zombie" | "beetle", 2) => member.set(Setting::Steering(Steering::Graph)),
            _ => {}
        }
    }
}
