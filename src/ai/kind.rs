//! What a level says of each monster: its numbers, its initial list of routines, and its orders.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{AsRefStr, Display, VariantArray};

use super::Routine;
use crate::grid::{Dir, Pos};
use crate::world::{Gait, Item, Tile};

/// A monster's id. Ids count from 1 in reading order, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MonsterId(pub u32);

impl fmt::Display for MonsterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a monster gets where it wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Steering {
    Terminator,
    Slide,
    Hints,
    Path,
    Graph,
}

/// A clue that a pursuer follows once it has reached the player's last known position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Follows {
    Heading,
    Nodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Looks {
    Always,
    AtWaypoints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wakes {
    OnTurn(u32),
    WhenARelicIsTaken,
}

/// What a step of pressure gives a monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    Habit(Routine),
    /// A new width for its cone, in degrees.
    Cone(u32),
}

/// How sentences refer to a monster. No rule reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Pronoun {
    #[default]
    It,
    He,
    She,
}

impl Pronoun {
    pub fn object(self) -> &'static str {
        ["it", "him", "her"][self as usize]
    }

    pub fn possessive(self) -> &'static str {
        ["its", "his", "her"][self as usize]
    }

    /// The subject, as it is written at the start of a sentence.
    pub fn opening(self) -> &'static str {
        ["It", "He", "She"][self as usize]
    }
}

/// The ways in which the routines and the steering differ from one edition of the rules to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct AiRules {
    /// Sliding takes the side that is nearer the target.
    pub slides_nearer: bool,
    /// A monster keeps fleeing once the player is out of sight, until its countdown runs out.
    pub flight_lasts: bool,
    /// A route over control points is priced from the very tile where the monster stands.
    pub prices_whole_trip: bool,
    /// A route never goes back along a link only to come forward along it again.
    pub keeps_to_its_link: bool,
    /// A long route is found with the help of landmarks.
    pub uses_landmarks: bool,
    /// Lighting a lamp is a chore of several turns.
    pub lamps_take_time: bool,
    /// A hunter with no eyes shoots at whatever its radar finds in range.
    pub shoots_by_radar: bool,
    /// A phasing monster that is inside a wall goes round a monster in its way.
    pub ghosts_go_round: bool,
}

/// Everything that makes one monster differ from another. No rule depends on `base` or `name`.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// The built-in kind that it is based on.
    pub base: String,
    pub name: String,
    pub pronoun: Pronoun,
    /// Whether its mind starts out read, in a level where the player must earn each read.
    pub is_read: bool,
    /// The habits that it does not take in a trade.
    pub refuses: Vec<Routine>,
    /// Whether a trade with it cannot be undone once it has acted on the habit that it was given.
    pub keeps_used_habit: bool,
    /// The team that the level puts it in.
    pub team: Option<String>,
    pub glyph: char,
    pub hp: u32,
    pub damage: u32,
    pub speed: u32,
    pub sight: u32,
    pub cone: u32,
    pub radar: u32,
    pub range: u32,
    pub memory: u32,
    /// How many turns it searches for after a pursuit.
    pub patience: u32,
    pub calls: u32,
    /// Its initial routines, each at most once. Play can change a monster's list, so rules use `Overrides::list`.
    pub routines: Vec<Routine>,
    pub steering: Steering,
    pub follows: Vec<Follows>,
    pub looks: Looks,
    pub phasing: bool,
    pub opens_doors: bool,
    pub invulnerable: bool,
    /// How many shots it has. With `None` it never runs out.
    pub ammo: Option<u32>,
    pub armour: u32,
    pub flee_below: Option<u32>,
    pub carries: Option<Item>,
    pub pause: u32,
    pub wakes: Wakes,
    /// The radius of the light that it carries.
    pub lantern: u32,
    /// Whether it fits through holes.
    pub small: bool,
    pub opens_hiding: bool,
    pub fires_moving: bool,
    /// Whether it turns about as it pauses on a waypoint.
    pub looks_round: bool,
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            base: String::new(),
            name: String::new(),
            pronoun: Pronoun::default(),
            is_read: false,
            refuses: Vec::new(),
            keeps_used_habit: false,
            team: None,
            glyph: '?',
            hp: 3,
            damage: 2,
            speed: 100,
            sight: 8,
            cone: 360,
            radar: 0,
            range: 0,
            memory: 10,
            patience: 30,
            calls: 0,
            routines: Vec::new(),
            steering: Steering::Path,
            follows: Vec::new(),
            looks: Looks::Always,
            phasing: false,
            opens_doors: true,
            invulnerable: false,
            ammo: None,
            armour: 0,
            flee_below: None,
            carries: None,
            pause: 1,
            wakes: Wakes::OnTurn(0),
            lantern: 0,
            small: false,
            opens_hiding: false,
            fires_moving: false,
            looks_round: false,
        }
    }
}

impl Kind {
    /// Whether the list that it starts with has a script.
    pub fn has_scripts(&self) -> bool {
        self.routines.iter().any(|routine| routine.is_script())
    }

    /// The name of its team: the one that the level gives, or else its first script's name, or else empty.
    pub fn team(&self) -> &str {
        let first_script = || self.routines.iter().find(|routine| routine.is_script()).map(Routine::name);
        self.team.as_deref().or_else(first_script).unwrap_or_default()
    }

    pub fn has(&self, routine: Routine) -> bool {
        self.routines.contains(&routine)
    }

    /// Whether others count it as a colleague: it can see, move and open doors, and it has `return`, `patrol` or a
    /// built-in habit.
    pub fn is_staff(&self) -> bool {
        let is_settled =
            |it: &Routine| matches!(it, Routine::Return | Routine::Patrol) || it.is_built_in_habit();
        self.opens_doors && self.sight > 0 && self.speed > 0 && self.routines.iter().any(is_settled)
    }

    pub fn gait(&self) -> Gait {
        let gait = if self.opens_doors { Gait::PERSON } else { Gait::BEAST };
        if self.small { gait.with(&[Tile::Hole]) } else { gait }
    }

    /// Whether one description fits both kinds. It ignores fields that descriptions omit, such as `name` and `hp`.
    pub fn behaves_like(&self, other: &Self) -> bool {
        let Self { name, pronoun, is_read, glyph, hp, damage, carries, pause, wakes, .. } = self.clone();
        *self == Self { name, pronoun, is_read, glyph, hp, damage, carries, pause, wakes, ..other.clone() }
    }
}

/// One monster as the level places it, with its standing orders.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub kind: Arc<Kind>,
    pub pos: Pos,
    pub facing: Dir,
    /// A monster with no waypoints keeps `pos` as its post.
    pub waypoints: Arc<[Pos]>,
    /// The waypoints that replace the monster's patrol or post once a relic is taken.
    pub second_round: Arc<[Pos]>,
}
