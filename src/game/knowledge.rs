//! All that a front end may show: what the player sees, and the minds and plans that are open to them.

use super::{Command, Event, Game, Inspection, Outcome, PlayerView, SeenMonster, Tool};
use crate::ai::MonsterId;
use crate::grid::Pos;
use crate::level::Level;
use crate::world::{Item, Tile};

/// How much more than their own senses tell the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insight {
    Senses,
    /// Every mind, and the plan of the level.
    Everything,
}

pub struct Knowledge<'a> {
    game: &'a Game,
    insight: Insight,
}

impl<'a> Knowledge<'a> {
    pub fn new(game: &'a Game, insight: Insight) -> Self {
        Self { game, insight }
    }

    pub fn senses(&self) -> PlayerView<'a> {
        self.game.view()
    }

    pub fn shows_minds(&self) -> bool {
        self.insight != Insight::Senses
    }

    pub fn has_plans(&self) -> bool {
        self.insight == Insight::Everything
    }

    /// For its title, brief and goals, and for the names of things.
    pub fn level(&self) -> &'a Level {
        self.game.level()
    }

    pub fn turn(&self) -> u32 {
        self.game.turn()
    }

    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    pub fn sightings(&self) -> u32 {
        self.game.state.sightings
    }

    /// An alarm can be heard from anywhere.
    pub fn is_alarm_up(&self) -> bool {
        self.game.state.is_alarm_up()
    }

    pub fn tools(&self) -> impl Iterator<Item = (Item, &'static Tool, u32)> {
        self.game.tools()
    }

    pub fn moves_at_hand(&self) -> impl Iterator<Item = Command> {
        self.game.moves_at_hand()
    }

    /// The monsters whose minds are open, in the order of their ids.
    pub fn minds(&self) -> impl Iterator<Item = Inspection<'_>> {
        self.game.inspect().take_while(|_| self.shows_minds())
    }

    pub fn mind(&self, id: MonsterId) -> Option<Inspection<'_>> {
        self.game.inspect_one(id).filter(|_| self.shows_minds())
    }

    /// The monsters whose place is known, in sight or not.
    pub fn monsters(&self) -> impl Iterator<Item = SeenMonster<'a>> {
        let is_known = |it: &Inspection| self.shows_minds() || self.senses().sees(it.pos());
        self.game.inspect().filter(is_known).map(Inspection::outside)
    }

    /// A tile that the player has not seen, if the plans show it.
    pub fn tile_on_plans(&self, pos: Pos) -> Option<Tile> {
        (self.has_plans() && self.senses().layout().contains(pos)).then(|| self.game.ground().tile(pos))
    }

    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.senses().tile(pos).or_else(|| self.tile_on_plans(pos))
    }

    pub fn item(&self, pos: Pos) -> Option<Item> {
        match self.senses().tile(pos) {
            Some(_) => self.senses().item(pos),
            None => self.game.state.world.items.at(pos).next().filter(|_| self.has_plans()),
        }
    }

    /// The items within a rectangle of one storey, given by two corners.
    pub fn items_between(&self, first: Pos, last: Pos) -> impl Iterator<Item = (Pos, Item)> {
        let state = &self.game.state;
        let row = move |y| state.world.items.between(Pos { y, ..first }, Pos { y, ..last });
        let lying = (first.y..=last.y).flat_map(row).map(|item| item.0);
        let remembered = state.memory.stale_tiles().filter(move |pos| {
            pos.z == first.z && (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y)
        });
        lying.chain(remembered).filter_map(|pos| Some((pos, self.item(pos)?)))
    }

    /// What the player would learn of in the turn that this move makes.
    pub fn events_after(&self, command: Command) -> Vec<Event> {
        let events = self.game.clone().step(command).unwrap_or_default().events;
        events.into_iter().filter(|event| event.witnessed || self.shows_minds()).collect()
    }
}
