//! A decision and its evidence, as data. The `words` module turns them into sentences.

use arrayvec::ArrayVec;
use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::routine::MAX_LIST_LENGTH;
use super::trail::Scent;
use super::{Asides, Noise, Routine};
use crate::grid::{Dir, Pos, Way};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub routine: Routine,
    pub reason: Reason,
    pub target: Option<Pos>,
    pub action: Action,
    pub steer: Option<Steer>,
    /// Why each routine higher in its list did not apply, in the list's order.
    pub passed: ArrayVec<Pass, MAX_LIST_LENGTH>,
    /// What each script that ran gave as its reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub said: Vec<Remark>,
}

/// A script's reason for acting or for passing, or the message of its fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, GetSize)]
pub struct Remark {
    pub routine: Routine,
    pub words: String,
    /// Where the fault is in the level's text.
    pub fault_at: Option<usize>,
    #[serde(skip)]
    pub asides: Asides,
}

impl Decision {
    pub fn idle(reason: Reason) -> Self {
        let (passed, said) = (ArrayVec::new(), Vec::new());
        Self {
            routine: Routine::Idle,
            reason,
            target: None,
            action: Action::Stand,
            steer: None,
            passed,
            said,
        }
    }

    pub fn remark_of(&self, routine: Routine) -> Option<&Remark> {
        self.said.iter().find(|remark| remark.routine == routine)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Stand,
    Face(Dir),
    /// A step, which the game may turn into a bump, a blow or the opening of a door.
    Step(Pos),
    /// A step off the map, which can only bump.
    Bump,
    Shoot(Pos),
    /// Lights the lamp, wakes the fallen monster, or rings the bell on this tile.
    Light(Pos),
    Rouse(Pos),
    Ring(Pos),
    /// Begins the chore of its routine, at this tile.
    Chore(Pos),
    /// Shuts the door on this tile.
    Shut(Pos),
}

/// The evidence on which a routine applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NotYetActed,
    Asleep {
        until: u32,
    },
    Still,
    NothingToDo,
    KeepsPost,
    Noticing,
    OnRadar {
        at: Pos,
    },
    Sees {
        at: Pos,
    },
    InRange {
        at: Pos,
    },
    LostSight {
        at: Pos,
        left: u32,
    },
    FollowsHeading {
        dir: Dir,
        left: u32,
    },
    FollowsNodes {
        to: Pos,
        left: u32,
    },
    Watches {
        left: u32,
    },
    Charges {
        at: Pos,
    },
    Flees {
        from: Pos,
    },
    OnTrail {
        way: Way,
        age: u32,
        scent: Scent,
    },
    SmellsTrail {
        at: Pos,
    },
    Casts {
        left: u32,
    },
    Searches {
        places: u32,
        left: u32,
    },
    Heard {
        noise: Noise,
        at: Pos,
    },
    LooksRound {
        left: u32,
    },
    GoesBack {
        to: Pos,
    },
    Patrols {
        waypoint: u32,
        of: u32,
    },
    Pauses {
        waypoint: u32,
        left: u32,
    },
    Strolls,
    AsleepUntilRobbed,
    GotUp,
    FiresMoving {
        at: Pos,
    },
    FleesOn {
        from: Pos,
        left: u32,
    },
    SmellsPlayer {
        at: Pos,
    },
    SeesDeadLamp {
        at: Pos,
    },
    SeesFallen {
        at: Pos,
    },
    Reports {
        bell: Pos,
    },
    CutsOff {
        dir: Dir,
        to: Pos,
    },
    Scripted,
    /// It needs a new route, and this turn's budget for routes is spent.
    AwaitsRoute,
    /// `GoesTo` and `StaysAt` are generic reasons for any routine. The routine's own file supplies the wording.
    GoesTo {
        at: Pos,
    },
    StaysAt {
        at: Pos,
    },
}

/// Why a routine did not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    NotOnRadar,
    CannotSee,
    NoSighting,
    ChargeOver,
    NotHurt,
    NoScent,
    NoLostPursuit,
    NowhereLeft,
    HeardNothing,
    CannotArrive,
    NotDrawnOff,
    NoWaypoints,
    StruckOut,
    NoDeadLamp,
    NobodyFallen,
    NothingToReport,
    NoBell,
    NoAllyNearer,
    NoHeading,
    Scripted,
    Faulty,
    /// A generic reason to pass, for any routine. The routine's own file supplies the wording.
    NoTrigger,
    /// The monster has acted on this habit lately, and ignores its trigger for a while.
    Resting,
}

/// How steering chose the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Steer {
    Straight,
    Reversed,
    Slides { dir: Dir, left: u32 },
    KeepsComponent { dir: Dir },
    FollowsHint { dir: Dir },
    LeavesHint { dir: Dir },
    Route,
    NoRoute,
    Farther,
    Cornered,
    ByPoints { sum: u32 },
}
