//! The cursor: for looking, throwing and shooting.

use super::Gesture;
use crate::game::{Command, Game};
use crate::grid::Pos;
use crate::ui::actions::{Action, Verb};
use crate::world::Tile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Look,
    Throw,
    Shoot,
}

#[derive(Clone, Copy)]
pub struct Aim {
    pub purpose: Purpose,
    pub pos: Pos,
}

impl Aim {
    /// A shot starts on the nearest monster; the others start on the player.
    pub fn new(purpose: Purpose, game: &Game) -> Self {
        let mut aim = Self { purpose, pos: game.view().pos() };
        if purpose == Purpose::Shoot {
            aim.cycle(1, game);
        }
        aim
    }

    pub fn steer(&mut self, gesture: Gesture, game: &Game) {
        let (dir, steps) = match gesture.action() {
            Some(Action::Move(dir)) => (dir, 1),
            Some(Action::Run(dir)) => (dir, 5),
            Some(Action::Do(Verb::Inspector | Verb::NextMonster)) => return self.cycle(1, game),
            Some(Action::Do(Verb::PreviousMonster)) => return self.cycle(-1, game),
            _ => return,
        };
        let along = std::iter::successors(Some(self.pos), |pos| Some(pos.step(dir))).take(steps + 1);
        self.pos = along.take_while(|&pos| game.view().layout().contains(pos)).last().unwrap_or(self.pos);
    }

    /// Jumps between the things worth pointing at, nearest first.
    fn cycle(&mut self, by: isize, game: &Game) {
        let (view, here) = (game.view(), game.view().pos());
        let mut marks: Vec<Pos> = view.monsters().map(|it| it.pos).collect();
        if self.purpose == Purpose::Look {
            marks.extend(view.items().into_iter().map(|item| item.0).filter(|pos| pos.z == here.z));
            marks
                .extend(view.layout().storey(here.z).filter(|&pos| view.tile(pos).is_some_and(Tile::is_way)));
        } else {
            marks.retain(|&pos| here.is_within(pos, 8));
        }
        marks.sort_by_key(|&pos| (pos.span(here), pos));
        marks.dedup();
        let next = marks
            .iter()
            .position(|&pos| pos == self.pos)
            .map_or(0, |index| (index + marks.len()).wrapping_add_signed(by) % marks.len());
        self.pos = marks.get(next).copied().unwrap_or(self.pos);
    }

    /// `None` for looking.
    pub fn command(self) -> Option<Command> {
        match self.purpose {
            Purpose::Look => None,
            Purpose::Throw => Some(Command::Throw(self.pos.x, self.pos.y)),
            Purpose::Shoot => Some(Command::Shoot(self.pos.x, self.pos.y)),
        }
    }

    /// The key that began it confirms it too.
    pub fn verb(self) -> Verb {
        [Verb::Look, Verb::Throw, Verb::Shoot][self.purpose as usize]
    }
}
