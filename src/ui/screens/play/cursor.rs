//! The cursor: for looking, and for aiming a tool.

use crate::game::{Command, Knowledge, Target, Targeting};
use crate::grid::Pos;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::Gesture;
use crate::world::{Item, Tile};

#[derive(Clone, Copy)]
pub struct Cursor {
    /// The tool that is being aimed, or `None` if the player is only looking.
    pub tool: Option<Item>,
    pub pos: Pos,
    pub has_moved: bool,
}

impl Cursor {
    /// The cursor starts on the nearest target for a tool that is used on a monster or a next tile, and else on the player.
    pub fn new(tool: Option<Item>, knows: &Knowledge) -> Self {
        let mut cursor = Self { tool, pos: knows.senses().pos(), has_moved: false };
        if matches!(
            cursor.targeting(),
            Some(Targeting::Monster { .. } | Targeting::Routine | Targeting::Tile { reach: 1 })
        ) {
            cursor.cycle(1, knows);
        }
        cursor
    }

    pub fn targeting(self) -> Option<Targeting> {
        Some(self.tool?.tool()?.targeting)
    }

    pub fn steer(&mut self, gesture: Gesture, knows: &Knowledge) {
        let (dir, steps) = match gesture.action() {
            Some(KeyAction::Move(dir)) => (dir, 1),
            Some(KeyAction::Run(dir)) => (dir, 5),
            Some(KeyAction::Do(Verb::Inspector | Verb::NextMonster)) => return self.cycle(1, knows),
            Some(KeyAction::Do(Verb::PreviousMonster)) => return self.cycle(-1, knows),
            _ => return,
        };
        self.has_moved = true;
        let along = std::iter::successors(Some(self.pos), |pos| Some(pos.step(dir))).take(steps + 1);
        self.pos = along.take_while(|&pos| knows.senses().layout().contains(pos)).last().unwrap_or(self.pos);
    }

    /// Jumps between the things worth pointing at, nearest first.
    fn cycle(&mut self, by: isize, knows: &Knowledge) {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let mut stops: Vec<Pos> = view.monsters().map(|it| it.pos).collect();
        match self.targeting() {
            Some(targeting) => {
                if matches!(targeting, Targeting::Tile { .. }) {
                    stops.extend(view.tiles_in_sight().filter(|&pos| {
                        view.tile(pos).is_some_and(|tile| tile == Tile::Lamp || tile.is_door())
                    }));
                }
                stops.retain(|&pos| here.is_within(pos, targeting.reach()));
            }
            None => {
                stops.extend(view.items().into_iter().map(|item| item.0).filter(|pos| pos.z == here.z));
                stops.extend(
                    view.layout().storey(here.z).filter(|&pos| view.tile(pos).is_some_and(Tile::is_way)),
                );
            }
        }
        stops.sort_by_key(|&pos| (pos.span(here), pos));
        stops.dedup();
        let now = stops.iter().position(|&pos| pos == self.pos);
        let next = now.map_or(0, |index| (index + stops.len()).wrapping_add_signed(by) % stops.len());
        self.pos = stops.get(next).copied().unwrap_or(self.pos);
    }

    /// The command that uses the tool at the cursor, or `None` if the player is only looking.
    pub fn command(self) -> Option<Command> {
        Some(Command::using(self.tool?, Target::tile(self.pos)))
    }

    /// Whether this is the key that opened the cursor.
    pub fn is_own_key(self, gesture: Gesture) -> bool {
        match self.tool {
            Some(item) => gesture.action() == Some(KeyAction::Use(item)) || gesture.is(Verb::Tools),
            None => gesture.is(Verb::Look),
        }
    }
}
