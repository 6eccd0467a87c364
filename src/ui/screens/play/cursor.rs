//! The cursor: for looking, and for aiming a tool.

use std::collections::BTreeSet;

use crate::ai::Routine;
use crate::game::{Command, Inspection, Knowledge, Target, Targeting};
use crate::grid::{Dir, Pos};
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
    /// The cursor starts on the nearest target for a tool that is used on a monster or a next tile, on a useful
    /// tile for a coin, and else on the player.
    pub fn new(tool: Option<Item>, knows: &Knowledge) -> Self {
        let mut cursor = Self { tool, pos: knows.senses().pos(), has_moved: false };
        if matches!(
            cursor.targeting(),
            Some(Targeting::Monster { .. } | Targeting::Routine | Targeting::Tile { reach: 1 })
        ) {
            cursor.cycle(1, knows);
        }
        if tool == Some(Item::Gold) {
            cursor.pos = places_for_a_coin(knows).first().copied().unwrap_or(cursor.pos);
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
            _ if self.tool == Some(Item::Gold) => stops = places_for_a_coin(knows),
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

/// The farthest tile in each direction that a coin can reach, and that a read monster who covets would notice.
/// If none would notice any, every tile counts. The farthest of all comes first.
fn places_for_a_coin(knows: &Knowledge) -> Vec<Pos> {
    let (senses, here) = (knows.senses(), knows.senses().pos());
    let mut places: Vec<Pos> =
        senses.tiles_in_sight().filter(|pos| senses.allows(Command::Toss(pos.x, pos.y))).collect();
    let coveters = knows.read_minds().filter(|it| it.runs(Routine::Covet));
    let noticed: BTreeSet<Pos> = coveters.flat_map(Inspection::noticing_area).collect();
    if places.iter().any(|pos| noticed.contains(pos)) {
        places.retain(|pos| noticed.contains(pos));
    }
    places.sort_by_key(|pos| std::cmp::Reverse(pos.squared_distance(here)));
    let mut ways: Vec<Option<Dir>> = Vec::new();
    places.retain(|&pos| {
        let is_new = !ways.contains(&here.dir_to(pos));
        ways.push(here.dir_to(pos));
        is_new
    });
    places
}
