//! What the next key means, while a game is played.

use super::cursor::Cursor;
use super::trading::Offer;
use crate::ai::Routine;
use crate::game::{Command, Inspection, Knowledge, Target};
use crate::grid::Pos;
use crate::world::Item;

#[derive(Clone, Copy)]
pub enum Mode {
    Moving,
    Dashing,
    Closing,
    Stealing,
    /// The menu of tools and actions is open, and this entry is selected.
    Choosing(usize),
    Aiming(Cursor),
    Picking(Pick),
    Trading(Offer),
    /// A knock would have consequences, which are shown until the player confirms it.
    Knocking,
}

/// A tool has been aimed at a monster, and one of its routines is selected.
#[derive(Clone, Copy)]
pub struct Pick {
    pub tool: Item,
    pub at: Pos,
    pub selected: usize,
}

impl Pick {
    pub fn routines(self, knows: &Knowledge) -> Vec<Routine> {
        self.monster(knows).into_iter().flat_map(Inspection::routines).collect()
    }

    pub fn names(self, knows: &Knowledge) -> Vec<String> {
        self.monster(knows).into_iter().flat_map(Inspection::routine_names).map(String::from).collect()
    }

    fn monster<'a>(self, knows: &Knowledge<'a>) -> Option<Inspection<'a>> {
        knows.imagined().inspect().find(|it| it.pos() == self.at)
    }

    pub fn command(self, knows: &Knowledge) -> Command {
        Command::using(
            self.tool,
            Target { at: self.at, routine: self.routines(knows).get(self.selected).copied() },
        )
    }
}

impl Mode {
    /// Whether this mode puts a panel of its own in the inspector's place.
    pub fn has_a_panel(self) -> bool {
        matches!(self, Self::Choosing(_) | Self::Trading(_))
    }

    /// The move that Enter would make, if it is one that has a preview.
    pub fn aimed(self, knows: &Knowledge) -> Option<Command> {
        match self {
            Self::Aiming(cursor) => cursor.command(),
            Self::Picking(pick) => Some(pick.command(knows)),
            Self::Trading(offer) => offer.command(knows),
            Self::Knocking => Some(Command::Knock),
            _ => None,
        }
    }
}
