//! All that the rest of the game knows of a routine. Each routine's file fills one of these in.

use super::proposal::Proposed;
use crate::ai::{Context, Kind, Mind, Noise, Pass, Pronoun, Reason, Trigger};
use crate::grid::Pos;

pub struct RoutineSpec {
    pub category: Category,
    /// Says where the monster should go, or why this routine does not apply.
    pub propose: fn(&mut Context, &mut Mind) -> Proposed,

    /// What the monster looks out for. The game notes each one that it sees in `Mind::noticed`.
    pub notices: Option<Trigger>,
    pub hears: bool,
    /// For how many turns its chore blinds the monster, and for how many it then ignores the trigger.
    pub chore_turns: u32,
    pub rest_turns: u32,
    /// The game keeps the player's trail only if some routine reads it, and their heading likewise.
    pub reads_trail: bool,
    pub reads_heading: bool,
    /// Whether what it does can depend on the number of the turn.
    pub rolls_dice: bool,
    /// Otherwise it takes the shortest route, whatever the monster's steering.
    pub uses_own_steering: bool,
    /// Whether a calm monster loses a turn to surprise before it starts this.
    pub begins_with_noticing: bool,
    pub attack: Attack,

    /// Its letter in the inspector's strip of recent turns.
    pub letter: char,
    /// When it applies, in a few words, such as "sees a coin".
    pub trigger: &'static str,
    /// For a habit, what it makes a monster do and how that helps the player. It is shown at the first meeting.
    pub introduction: &'static str,
    /// Words each of its own reasons, to follow "It".
    pub explain: fn(Reason, &Wording) -> Option<String>,
    /// The words for each of its own reasons not to apply.
    pub excuses: &'static [(Pass, &'static str)],
    /// What the message log says that a monster did, as it took this routine up and as it went back to a duty.
    pub started: &'static str,
    pub stopped: &'static str,
    /// What the log says that it did as it began its chore.
    pub began_chore: &'static str,
    /// What a monster of this kind does by this routine, for the bestiary.
    pub describe: fn(&Kind) -> Option<String>,

    /// `check` warns that it never runs if this field of the monster is 0.
    pub needs: Option<Need>,
    /// Which later routines it never leaves a turn to, given the monster's kind and whether it has waypoints.
    pub preempts: fn(&Kind, bool) -> Preempts,
}

impl RoutineSpec {
    /// The defaults: a calm routine that never applies.
    pub const PLAIN: Self = Self {
        category: Category::Habit,
        propose: |_, _| Err(Pass::NoTrigger),
        notices: None,
        hears: false,
        chore_turns: 0,
        rest_turns: 0,
        reads_trail: false,
        reads_heading: false,
        rolls_dice: false,
        uses_own_steering: false,
        begins_with_noticing: false,
        attack: Attack::Never,
        letter: '?',
        trigger: "",
        introduction: "",
        explain: |_, _| None,
        excuses: &[],
        started: "changed course",
        stopped: "gave up",
        began_chore: "set to work",
        describe: |_| None,
        needs: None,
        preempts: |_, _| Preempts::Nothing,
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    /// It knows where the player is, and acts against them.
    Hostile,
    /// It has lost the player, and looks for them.
    Seeking,
    Fleeing,
    /// It is calm, but a trigger has drawn it from its duty. Only such a routine can be traded.
    Habit,
    /// It is what the monster does when nothing has disturbed it.
    Duty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attack {
    /// Walking into the player is only a bump.
    Never,
    /// Walking into the player is a blow.
    OnContact,
    /// So is any step that ends beside them.
    OnClosing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Radar,
    Sight,
    /// It needs sight, and applies only while the player is in it.
    PlayerInSight,
    Memory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preempts {
    Nothing,
    /// It applies whenever the player is in sight.
    SightedRoutines,
    Everything,
}

impl Preempts {
    pub fn sighted_routines_if(condition: bool) -> Self {
        if condition { Self::SightedRoutines } else { Self::Nothing }
    }
}

/// How a reason names places, noises and the player, which depends on who is reading it.
pub struct Wording<'a> {
    /// Where the monster stands.
    pub here: Pos,
    pub pronoun: Pronoun,
    /// "you", or "the decoy".
    pub you: &'a str,
    pub spot: &'a dyn Fn(Pos) -> String,
    pub sound: &'a dyn Fn(Noise) -> String,
}

impl Wording<'_> {
    /// "at 5,1", or "3 east of it".
    pub fn at(&self, pos: Pos) -> String {
        (self.spot)(pos)
    }
}

/// A description that holds only for a monster that can see.
pub fn if_sighted(kind: &Kind, description: &str) -> Option<String> {
    (kind.sight > 0).then(|| description.into())
}
