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
    pub depends_on_turn: bool,
    /// Whether the routine uses the monster's own steering. If not, it takes the shortest route.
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
    /// Puts each of this routine's reasons into words, as a phrase that follows "It".
    pub explain: fn(Reason, &Wording) -> Option<String>,
    /// The words for each of its own reasons not to apply.
    pub excuses: &'static [(Pass, &'static str)],
    /// The message log's words for when a monster starts this routine, and for when it leaves it for a duty.
    pub started: &'static str,
    pub stopped: &'static str,
    /// The message log's words for when a monster begins this routine's chore.
    pub began_chore: &'static str,
    /// What a monster of this kind does by this routine, for the bestiary.
    pub describe: fn(&Kind) -> Option<String>,

    /// The stat that this routine depends on. `check` warns that the routine never runs if that stat is 0.
    pub needs: Option<Need>,
    /// Which later routines can never run after this one, given the monster's kind and whether it has waypoints.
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
        depends_on_turn: false,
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
    /// Walking into the player is a blow, and so is any step that ends beside them.
    OnClosing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Radar,
    Sight,
    /// The routine needs sight, and applies only while the player is in view.
    PlayerInSight,
    Memory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preempts {
    Nothing,
    /// The routine applies whenever the player is in sight, so later ones that need `PlayerInSight` never run.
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
