//! The description of an item and its rules. Each item's file defines one `ItemKind`.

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
    /// This is `None` if the effect reports itself with an event.
    pub done: Option<&'static str>,
    /// The tool's own key, if it has one. Every tool is also in the list that one key opens.
    pub shortcut: Option<Shortcut>,
    pub targeting: Targeting,
    /// Whether a monster has the sense or routine that this tool fools. `None` if the tool fools none in particular.
    pub fools: Option<fn(Inspection) -> bool>,
    /// Refuses a bad target. The game has already checked that the tool is carried, and the target in reach and sight.
    pub check: fn(&Game, Target) -> Result<(), Refusal>,
    /// Applies the tool, after one has been taken from the kit.
    pub(in crate::game) effect: fn(&mut Turn, Target),
    /// The targets that are worth a solver's time. Those that the check refuses are dropped.
    /// The solver forgets the map, so they must not depend on what the player remembers.
    pub targets: fn(&Game) -> Vec<Target>,
    /// Whether `targets` lists every legal target. Only then can a failed search prove that there is no win.
    pub lists_every_target: bool,
    /// The tool's value to the solver: how many extra steps it would walk to avoid spending one.
    pub worth: u32,
}

impl Tool {
    /// The defaults, which describe a tool that the player uses on themselves and that does nothing.
    pub(super) const PLAIN: Self = Self {
        order: "",
        done: None,
        shortcut: None,
        targeting: Targeting::Oneself,
        fools: None,
        check: |_, _| Ok(()),
        effect: |_, _| {},
        targets: |game| vec![Target::tile(game.state.player.pos)],
        lists_every_target: false,
        worth: 2,
    };
}

pub struct Shortcut {
    /// The action's name in the file of key bindings.
    pub action: &'static str,
    pub key: &'static str,
}
