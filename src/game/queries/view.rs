//! The game as the player knows it. The screen's map and the fair bots use nothing else.

use std::collections::BTreeSet;

use crate::game::{Command, EARSHOT, Game, Inspection, Light, Lock, Met, Player, Refusal, SeenMonster};
use crate::grid::{Layout, Pos};
use crate::world::{Item, Tile};

/// The game, filtered by what the player has seen.
#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    game: &'a Game,
}

impl Game {
    /// What the player knows, and nothing more.
    pub fn view(&self) -> PlayerView<'_> {
        PlayerView { game: self }
    }
}

impl<'a> PlayerView<'a> {
    /// Where the player stands.
    pub fn pos(self) -> Pos {
        self.game.state.player.pos
    }

    /// The player's hit points.
    pub fn hp(self) -> u32 {
        self.game.state.player.hp
    }

    /// The monsters that they have met, in that order, where minds are earned.
    pub(crate) fn met(self) -> &'a [Met] {
        &self.game.state.met
    }

    pub(crate) fn most_hp(self) -> u32 {
        self.game.level.kit.hp
    }

    #[doc(hidden)]
    pub fn player(self) -> &'a Player {
        &self.game.state.player
    }

    #[doc(hidden)]
    pub fn layout(self) -> Layout {
        self.game.level.terrain.layout()
    }

    /// What keeps the exit shut. An alarm can be heard from anywhere.
    pub(crate) fn lock(self) -> Option<Lock> {
        self.game.state.lock(&self.game.level, self.player().relics)
    }

    pub(crate) fn lock_at(self, exit: Pos) -> Option<Lock> {
        self.game.state.lock_at(&self.game.level, exit)
    }

    /// Whether they have seen an exit here that is not barred to them.
    pub(crate) fn knows_an_exit_at(self, pos: Pos) -> bool {
        self.tile(pos).is_some_and(Tile::is_exit) && self.lock_at(pos) != Some(Lock::Barred)
    }

    /// Why a move cannot be made. This reveals nothing, since all that decides it is in sight.
    pub(crate) fn check(self, command: Command) -> Result<(), Refusal> {
        self.game.check(command)
    }

    pub(crate) fn allows(self, command: Command) -> bool {
        self.game.allows(command)
    }

    /// Whether the tile is in sight now.
    #[inline]
    pub fn sees(self, pos: Pos) -> bool {
        self.game.sight.contains(pos) && self.layout().contains(pos)
    }

    #[doc(hidden)]
    pub fn tiles_in_sight(self) -> impl Iterator<Item = Pos> {
        self.game.sight.tiles().filter(move |&pos| self.layout().contains(pos))
    }

    /// The tile as the player last saw it.
    pub fn tile(self, pos: Pos) -> Option<Tile> {
        self.game.state.memory.has_seen(pos).then(|| self.remembered(pos))
    }

    /// [`Self::tile`] for `first` and every tile of the level to its right.
    pub(crate) fn tiles_along(self, first: Pos) -> impl Iterator<Item = (Pos, Option<Tile>)> {
        let row = self.game.state.memory.seen_along(first).take((self.layout().width - first.x) as usize);
        row.map(move |(pos, is_seen)| (pos, is_seen.then(|| self.remembered(pos))))
    }

    fn remembered(self, pos: Pos) -> Tile {
        match self.game.ground().tile(pos) {
            tile if tile.is_door() || tile.is_fixture() => {
                self.game.state.memory.stale(pos).map_or(tile, |stale| stale.0)
            }
            tile => tile,
        }
    }

    /// The light on the tiles in sight.
    #[doc(hidden)]
    pub fn light(self) -> Light {
        self.game.light_around(self.pos(), self.game.level.player_sight)
    }

    /// Whether a move that ends here wins.
    #[doc(hidden)]
    pub fn wins_at(self, pos: Pos) -> bool {
        self.game.state.wins_at(&self.game.level, pos)
    }

    /// All that lies on a tile, if it is in sight.
    pub(crate) fn items_at(self, pos: Pos) -> Option<Vec<Item>> {
        self.sees(pos).then(|| self.game.state.world.items.at(pos).collect())
    }

    /// The most precious item that lay there when the player last looked.
    pub fn item(self, pos: Pos) -> Option<Item> {
        let state = &self.game.state;
        let now = || state.world.items.at(pos).next().filter(|_| state.memory.has_seen(pos));
        state.memory.stale(pos).map_or_else(now, |stale| stale.1)
    }

    /// Every item that the player knows of, in reading order.
    pub(crate) fn items(self) -> Vec<(Pos, Item)> {
        let state = &self.game.state;
        let places: BTreeSet<Pos> =
            state.world.items.all().iter().map(|item| item.0).chain(state.memory.stale_tiles()).collect();
        places.into_iter().filter_map(|pos| Some((pos, self.item(pos)?))).collect()
    }

    /// The monsters in sight, in the order of their ids.
    pub fn monsters(self) -> impl Iterator<Item = SeenMonster<'a>> {
        self.game.inspect().filter(move |it| self.sees(it.pos())).map(Inspection::outside)
    }

    /// The tiles in sight on which some monster would see the player after their next move.
    pub fn watched(self) -> BTreeSet<Pos> {
        self.watched_with_repeats().into_iter().collect()
    }

    /// The tiles of [`Self::watched`], each once for every monster that watches it.
    pub(crate) fn watched_with_repeats(self) -> Vec<Pos> {
        let (game, mut watched) = (self.game, Vec::new());
        if self.player().invisible == 0 {
            let is_close =
                |it: &Inspection| it.pos().is_near(self.pos(), game.level.player_sight + it.kind().sight);
            // The end of a dash counts even when smoke hides it from the player.
            let is_a_dash_away = |pos| {
                self.pos().span(pos) == 2
                    && self.pos().dir_to(pos).is_some_and(|dir| {
                        self.pos().step(dir).step(dir) == pos && self.allows(Command::Dash(dir))
                    })
            };
            for it in game.inspect().filter(is_close) {
                watched.extend(it.gaze_among(&|pos| self.sees(pos) || is_a_dash_away(pos)));
            }
            // A move that wins ends the game before anyone looks.
            watched.retain(|&pos| !self.wins_at(pos));
        }
        watched
    }

    /// Where monsters that are out of sight have just stepped, close by.
    pub fn footsteps(self) -> Vec<Pos> {
        let is_stepping = |it: &Inspection| {
            it.monster.deed == crate::game::Deed::Stepped && it.pos().is_near(self.pos(), EARSHOT)
        };
        let mut steps: Vec<Pos> = self.game.inspect().filter(is_stepping).map(|it| it.pos()).collect();
        steps.retain(|&pos| !self.sees(pos));
        steps
    }
}
