//! What the next key means, while a game is played.

use super::cursor::Cursor;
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
    /// Which of the tools in the kit is selected.
    Choosing(usize),
    Aiming(Cursor),
    Picking(Pick),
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
    /// The use of a tool that Enter would make.
    pub fn aimed(self, knows: &Knowledge) -> Option<Command> {
        match self {
            Self::Aiming(cursor) => cursor.command(),
            Self::Picking(pick) => Some(pick.command(knows)),
            _ => None,
        }
    }
}
