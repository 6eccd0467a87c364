//! The ploys that are worth trying from one state. A ploy is an unseen walk, and then perhaps one action: a trade,
//! opening a door, a theft or a lever. A lever is an action that distracts a monster, such as a knock or a tossed coin.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::outlook::{Arrival, Outlook, follows_the_player};
use super::progress::{Distance, Progress};
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Game, Inspection, TRADE_REACH, TURNS_TO_READ, Target, Trade};
use crate::grid::{Dir, Pos};
use crate::world::{Item, Tile};

/// A monster this close to the farthest haven is taken to be in the player's way.
const IN_THE_WAY: u32 = 5;
const LINGER_TURNS: usize = 5;
const SPOTS_TRIED: usize = 3;

/// A trick that a scheme uses. Schemes are told apart by their ideas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Idea {
    Give(MonsterId, Routine),
    Knock,
    Douse,
    /// Toss a coin, or use a tool.
    Use(Item),
    /// Walk somewhere so that a hunter or a tracker follows.
    Lead,
}

#[derive(Clone)]
pub struct Ploy {
    pub moves: Vec<Command>,
    pub idea: Option<Idea>,
    /// How unpromising the ploy is. Cheaper ploys are tried first, and direct progress costs 0.
    pub cost: u32,
}

pub struct Ploys<'a> {
    game: &'a Game,
    outlook: Outlook,
    progress: &'a Progress,
    havens: Vec<Arrival>,
    /// The haven that is nearest to the goal.
    front: Arrival,
    pub list: Vec<Ploy>,
}

impl<'a> Ploys<'a> {
    pub fn of(game: &'a Game, progress: &'a Progress) -> Self {
        let outlook = Outlook::of(game);
        let (havens, here) = (outlook.havens(), Arrival { pos: game.view().pos(), moves: 0 });
        let front = havens.iter().copied().min_by_key(|it| progress.from(it.pos, game)).unwrap_or(here);
        let monsters: Vec<Inspection> = outlook.monsters().filter_map(|id| game.inspect_one(id)).collect();
        let mut ploys = Self { game, outlook, progress, havens, front, list: Vec::new() };
        ploys.go_on();
        ploys.use_fixtures(&monsters);
        ploys.fetch_items(&monsters);
        for &it in &monsters {
            let cost = if it.pos().is_near(front.pos, IN_THE_WAY) { 0 } else { 2 };
            ploys.steal(it);
            ploys.trade(it, cost);
            if !it.monster.mind.overrides.sleeps(it.kind(), game.turn()) {
                ploys.pull_levers(it, 2 * cost);
                ploys.lead(it, cost);
            }
        }
        ploys
    }

    /// How near to the goal the player can get by walking alone.
    pub fn distance(&self) -> Distance {
        self.progress.from(self.front.pos, self.game)
    }

    fn add(&mut self, arrival: Arrival, then: &[Command], idea: Option<Idea>, cost: u32) {
        let moves = [&self.outlook.walk_to(arrival), then].concat();
        self.list.extend((!moves.is_empty()).then_some(Ploy { moves, idea, cost }));
    }

    fn go_on(&mut self) {
        self.add(self.front, &[], None, 2);
        if let Some(later) = self.outlook.lingering_near(self.front.pos, LINGER_TURNS) {
            self.add(later, &[], None, 3);
        }
    }

    /// Opens doors, puts out lamps, takes stairs, and steps on an exit.
    fn use_fixtures(&mut self, monsters: &[Inspection]) {
        let (game, here) = (self.game, self.game.view().pos());
        let has_a_key = game.state().player.stock(Item::Key) > 0;
        for pos in game.level().terrain.layout().storey(here.z) {
            let is_ahead = || self.progress.from(pos, game) <= self.distance();
            let (idea, cost) = match game.ground().tile(pos) {
                Tile::LockedDoor if !has_a_key => continue,
                Tile::ShutDoor | Tile::LockedDoor => (None, if is_ahead() { 0 } else { 4 }),
                Tile::Lamp if monsters.iter().any(|it| it.pos().is_near(pos, IN_THE_WAY)) => {
                    let minds_lamps = |it: &Inspection| {
                        it.runs(Routine::Relight) || it.runs(Routine::Doze) || it.kind().cone == 360
                    };
                    (Some(Idea::Douse), if monsters.iter().any(minds_lamps) { 1 } else { 4 })
                }
                tile if tile.is_exit() && game.view().wins_at(pos) => (None, 0),
                tile if tile.is_stairs() => {
                    if let Some(arrival) = self.outlook.first_arrival(pos).filter(|_| is_ahead()) {
                        self.add(
                            arrival,
                            &[if tile == Tile::StairsDown { Command::Down } else { Command::Up }],
                            None,
                            0,
                        );
                    }
                    continue;
                }
                _ => continue,
            };
            let is_in_line = |at: Arrival| at.pos.squared_distance(pos) == 1;
            let is_in_reach =
                Dir::STRAIGHT.into_iter().any(|dir| self.outlook.first_arrival(pos.step(dir)).is_some());
            if let Some(arrival) = is_in_reach.then(|| self.outlook.first_chance(is_in_line)).flatten() {
                self.add(arrival, arrival.pos.dir_to(pos).map(Command::Move).as_slice(), idea, cost);
            }
        }
    }

    fn fetch_items(&mut self, monsters: &[Inspection]) {
        let needs_a_coin =
            self.game.state().player.gold == 0 && monsters.iter().any(|it| it.runs(Routine::Covet));
        for &(pos, item) in self.game.state().world.items.all() {
            let cost = match item {
                Item::Relic | Item::Key | Item::Decoy => 0,
                Item::Lodestone | Item::Scent => 1,
                Item::Gold if needs_a_coin => 2,
                _ => continue,
            };
            if let Some(arrival) = self.outlook.first_arrival(pos) {
                self.add(arrival, &[], None, cost);
            }
        }
    }

    fn steal(&mut self, it: Inspection) {
        let place = |at: Arrival| self.outlook.place_of(it.id(), at.moves);
        let is_beside = |at: Arrival| place(at).is_some_and(|pos| self.game.ground().touches(at.pos, pos));
        if matches!(it.carries(), Some(Item::Key | Item::Relic))
            && let Some(arrival) = self.outlook.first_chance(is_beside)
            && let Some(dir) = place(arrival).and_then(|pos| arrival.pos.dir_to(pos))
        {
            self.add(arrival, &[Command::Steal(dir)], None, 0);
        }
    }

    fn trade(&mut self, it: Inspection, cost: u32) {
        let held = &self.game.state().player.habits;
        if held.is_empty() || it.habits().next().is_none() || it.monster.mind.overrides.traded.is_some() {
            return;
        }
        if !self.game.is_read(it.id()) {
            if let Some(later) = self.outlook.lingering_near(it.pos(), TURNS_TO_READ as usize) {
                self.add(later, &[], None, cost);
            }
            return;
        }
        let place = |at: Arrival| self.outlook.place_of(it.id(), at.moves);
        // A monster with `track` would smell a player who stood beside it.
        let least_span = if it.runs(Routine::Track) { TRADE_REACH } else { 1 };
        let is_in_reach = |at: Arrival| {
            place(at).is_some_and(|pos| {
                (least_span..=TRADE_REACH).contains(&at.pos.span(pos)) && self.has_a_line(at.pos, pos)
            })
        };
        let Some((arrival, pos)) =
            self.outlook.first_chance(is_in_reach).and_then(|at| Some((at, place(at)?)))
        else {
            return;
        };
        for (index, &give) in held.iter().enumerate() {
            if held[..index].contains(&give) || it.list().contains(&give) || it.kind().refuses.contains(&give)
            {
                continue;
            }
            for take in it.habits() {
                let trade = Command::Trade(Trade { at: (pos.x, pos.y), give, take });
                self.add(arrival, &[trade], Some(Idea::Give(it.id(), give)), 2 + cost);
            }
        }
    }

    fn has_a_line(&self, from: Pos, to: Pos) -> bool {
        self.game.field_from(from, self.game.level().player_sight).contains(to)
    }

    fn pull_levers(&mut self, it: Inspection, cost: u32) {
        let player = &self.game.state().player;
        if it.routine().is_built_in_habit() && it.routine() != Routine::Tail && it.routine() != Routine::Doze
        {
            return;
        }
        if it.runs(Routine::Investigate) {
            let is_in_earshot = |at: &Arrival| {
                (3..=IN_THE_WAY).contains(&at.pos.span(it.pos())) && self.has_a_line(it.pos(), at.pos)
            };
            for spot in
                spread(it.pos(), self.havens.iter().copied().filter(is_in_earshot), |at| at.pos, SPOTS_TRIED)
            {
                self.add(spot, &[Command::Knock], Some(Idea::Knock), 1 + cost);
            }
        }
        let lures = [
            (Item::Gold, it.runs(Routine::Covet)),
            (Item::Decoy, it.kind().sight > 0),
            (Item::Lodestone, it.runs(Routine::Hunt)),
            (Item::Scent, it.runs(Routine::Track)),
        ];
        for (item, _) in lures.into_iter().filter(|&(item, is_of_use)| is_of_use && player.stock(item) > 0) {
            let from =
                if follows_the_player(it) { Arrival { pos: player.pos, moves: 0 } } else { self.front };
            let area = match item {
                Item::Gold => it.noticing_area(),
                Item::Decoy => it.gaze(),
                _ => self.havens.iter().map(|at| at.pos).collect(),
            };
            // A decoy may have to be placed from farther back, where a window gives a line of sight to the target.
            let stands: Vec<Arrival> = match item {
                Item::Decoy => spread(
                    it.pos(),
                    self.havens.iter().copied().filter(|at| at.pos.is_near(it.pos(), IN_THE_WAY)),
                    |at| at.pos,
                    SPOTS_TRIED,
                ),
                _ => Vec::new(),
            };
            for from in [from].into_iter().chain(stands) {
                let reach = item.tool().map_or(0, |tool| tool.targeting.reach());
                let can_land = |&pos: &Pos| {
                    self.game.ground().tile(pos).is_plain()
                        && !pos.is_near(from.pos, 1)
                        && pos.is_within(from.pos, reach)
                        && self.has_a_line(from.pos, pos)
                };
                for target in spread(it.pos(), area.iter().copied().filter(can_land), |pos| pos, SPOTS_TRIED)
                {
                    self.add(
                        from,
                        &[Command::using(item, Target::tile(target))],
                        Some(Idea::Use(item)),
                        1 + cost,
                    );
                }
            }
        }
    }

    /// Lays a trail past a tracker, or walks off in each direction with a hunter or a tracker behind.
    fn lead(&mut self, it: Inspection, cost: u32) {
        let here = self.game.view().pos();
        if follows_the_player(it) || it.runs(Routine::Track) && it.pos().is_near(here, 1) {
            let is_close = |at: &Arrival| (2..=6).contains(&at.moves);
            for spot in
                spread(here, self.havens.iter().copied().filter(is_close), |at| at.pos, Dir::ALL.len())
            {
                self.add(spot, &[], Some(Idea::Lead), 1 + cost);
            }
        } else if it.runs(Routine::Track)
            && let Some(beside) = self.outlook.first_chance(|at| self.game.ground().touches(at.pos, it.pos()))
        {
            self.add(beside, &[], Some(Idea::Lead), 1 + cost);
        }
    }
}

/// The choice that is farthest from `centre` in each direction, with the farthest of all first.
fn spread<T: Copy>(
    centre: Pos,
    choices: impl Iterator<Item = T>,
    place: impl Fn(T) -> Pos,
    most: usize,
) -> Vec<T> {
    let mut choices: Vec<T> = choices.collect();
    tiny_sort::stable::sort_by_key(&mut choices, |&it| Reverse(place(it).squared_distance(centre)));
    let mut directions = Vec::new();
    choices.retain(|&it| {
        let direction = centre.dir_to(place(it));
        let is_new = !directions.contains(&direction);
        directions.push(direction);
        is_new
    });
    choices.truncate(most);
    choices
}
