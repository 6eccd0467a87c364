//! The cursor: for looking, and for aiming a tool.

use std::collections::BTreeSet;

use crate::ai::{Noise, Routine, Trigger};
use crate::game::{Command, Inspection, Knowledge, Target, Targeting};
use crate::grid::{Dir, Pos};
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::Gesture;
use crate::world::{Item, Tile};

/// At most this many monsters are checked for where they would notice a throw.
const MAX_LISTENERS: usize = 24;
/// A monster that is lured this close to a relic would stand in the thief's way.
const NEAR_A_RELIC: u32 = 3;

#[derive(Clone, Copy)]
pub struct Cursor {
    /// The tool that is being aimed, or `None` if the player is only looking.
    pub tool: Option<Item>,
    pub pos: Pos,
    pub has_moved: bool,
}

impl Cursor {
    /// A tool's cursor starts on a target that it can be used on, if there is one, and else on the player.
    pub fn new(tool: Option<Item>, knows: &Knowledge) -> Self {
        let mut cursor = Self { tool, pos: knows.senses().pos(), has_moved: false };
        if tool.is_some() {
            cursor.cycle(1, knows);
        }
        if let Some(tool) = tool.filter(|&tool| is_thrown_to_draw_off(tool)) {
            cursor.pos = places_to_throw(tool, knows).first().copied().unwrap_or(cursor.pos);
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
        let is_a_weapon = self.tool == Some(Item::Bolts);
        let mut stops: Vec<Pos> =
            view.monsters().filter(|it| !(is_a_weapon && it.kind.invulnerable)).map(|it| it.pos).collect();
        match self.targeting() {
            _ if let Some(tool) = self.tool.filter(|&tool| is_thrown_to_draw_off(tool)) => {
                stops = places_to_throw(tool, knows)
            }
            Some(targeting) => {
                if matches!(targeting, Targeting::Tile { .. }) {
                    stops.extend(view.tiles_in_sight().filter(|&pos| {
                        view.tile(pos).is_some_and(|tile| tile == Tile::Lamp || tile.is_door())
                    }));
                }
                let is_usable = |pos| Self { pos, ..*self }.command().is_some_and(|it| view.allows(it));
                stops.retain(|&pos| {
                    here.is_within(pos, targeting.reach())
                        && (targeting == Targeting::Routine || is_usable(pos))
                });
            }
            None => {
                stops.extend(view.items().into_iter().map(|item| item.0).filter(|pos| pos.z == here.z));
                stops.extend(
                    view.layout().storey(here.z).filter(|&pos| view.tile(pos).is_some_and(Tile::is_way)),
                );
            }
        }
        tiny_sort::stable::sort_by_key(&mut stops, |&pos| (pos.span(here), pos));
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

/// Whether the tool works by luring a monster to where it lands.
fn is_thrown_to_draw_off(tool: Item) -> bool {
    matches!(tool, Item::Gold | Item::Stone | Item::Lodestone | Item::Decoy | Item::Scent | Item::Chalk)
}

/// The farthest tile in each direction that the tool can reach, with the most useful first. If a read monster
/// would notice a coin or hear a stone on some tiles, only those count, for the nearest such monster.
fn places_to_throw(tool: Item, knows: &Knowledge) -> Vec<Pos> {
    let (senses, here) = (knows.senses(), knows.senses().pos());
    let can_reach = |&pos: &Pos| pos != here && senses.allows(Command::using(tool, Target::tile(pos)));
    let mut places: Vec<Pos> = senses.tiles_in_sight().filter(can_reach).collect();
    let area = |it: Inspection| match tool {
        _ if it.monster.mind.overrides.sleeps(it.kind(), knows.turn()) => Vec::new(),
        Item::Gold if it.runs(Routine::Covet) => it.noticing_area(),
        Item::Stone if it.runs(Routine::Investigate) => {
            knows.earshot(it.pos(), Noise::STONE_CARRIES).concat()
        }
        _ => Vec::new(),
    };
    let trigger = if tool == Item::Gold { Trigger::Coin } else { Trigger::Noise };
    let mut minds: Vec<Inspection> = knows.read_minds().take(MAX_LISTENERS).collect();
    // A monster that has just had the same trigger comes last, since a second one would make it search.
    tiny_sort::stable::sort_by_key(&mut minds, |it| {
        (it.monster.mind.pulled.contains_key(&trigger), it.pos().span(here))
    });
    let mut areas = minds.into_iter().map(|it| BTreeSet::from_iter(area(it)));
    if let Some(noticed) = areas.find(|area| places.iter().any(|pos| area.contains(pos))) {
        places.retain(|pos| noticed.contains(pos));
    }
    // Tiles near a door, stairs, an exit or a relic come last, since a monster lured there may block the player.
    let relics = knows.relics();
    let is_on_the_way = |pos: Pos| {
        let mut around = Dir::ALL.map(|dir| pos.step(dir)).into_iter().chain([pos]);
        around.any(|it| knows.tile(it).is_some_and(|tile| tile.is_way() || tile.is_door()))
            || relics.iter().any(|relic| relic.is_near(pos, NEAR_A_RELIC))
    };
    tiny_sort::stable::sort_by_key(&mut places, |&pos| {
        (is_on_the_way(pos), std::cmp::Reverse(pos.squared_distance(here)))
    });
    let mut ways: Vec<Option<Dir>> = Vec::new();
    places.retain(|&pos| {
        let is_new = !ways.contains(&here.dir_to(pos));
        ways.push(here.dir_to(pos));
        is_new
    });
    places
}
