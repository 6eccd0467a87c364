//! All that the rest of the game knows of an item. Each item's file fills one of these in.

use crate::game::{Game, Inspection, Refusal, Target, Targeting, Turn};

pub struct ItemKind {
    pub glyph: char,
    /// As in "you have no healing potion".
    pub noun: &'static str,
    /// As in "you picked up a healing potion".
    pub name: &'static str,
    pub about: &'static str,
    /// How many one pickup gives.
    pub per_pickup: u32,
    pub tool: Option<Tool>,
}

pub struct Tool {
    /// As in "Hint: throw a stone at 4,2". The tile is added to it.
    pub order: &'static str,
    /// As in "You threw a stone, which clattered by the well". The place is added to it.
    /// With none, the effect speaks for itself.
    pub done: Option<&'static str>,
    /// A key of its own. Every tool is also in the list that one key opens.
    pub shortcut: Option<Shortcut>,
    pub targeting: Targeting,
    /// Whether a mind has the part that it fools. `None` for a tool that works on no one part.
    pub fools: Option<fn(Inspection) -> bool>,
    /// Its own reasons to refuse a target. That it is in the kit, in reach and in sight is checked first.
    pub check: fn(&Game, Target) -> Result<(), Refusal>,
    /// What it does, once one has been spent.
    pub(in crate::game) effect: fn(&mut Turn, Target),
    /// The targets that are worth a solver's time. Those that the check refuses are dropped.
    /// The solver forgets the map, so they must not depend on what the player remembers.
    pub targets: fn(&Game) -> Vec<Target>,
    /// Whether those are all the targets that there are, so that a search can prove something.
    pub lists_every_target: bool,
    /// How many steps the solver would walk to keep one.
    pub worth: u32,
}

pub struct Shortcut {
    /// Its name in the key file.
    pub action: &'static str,
    pub key: &'static str,
}
