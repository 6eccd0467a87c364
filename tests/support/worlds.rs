//! Random levels and moves, for the property tests.

use lastknown::internals::level::Edition;
use lastknown::internals::level::Knack;
use lastknown::{Command, Game, Item, Level, Pos, Routine};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::{commands, scaled};

pub const WIDTH: usize = 14;
pub const HEIGHT: usize = 9;
const STEERINGS: [&str; 5] = ["terminator", "slide", "hints", "path", "graph"];
const WITH_KNACKS: &str = "# The player has knacks.\n";
const STEPS: &str = "n ne e se s sw w nw n e s w e s wait up down";

/// Two storeys of noise, joined by stairs, with the player in the middle of the first.
#[derive(Clone)]
pub struct World {
    /// The keys at the top of its file.
    pub settings: String,
    pub edition: usize,
    /// The player's.
    pub habits: Vec<String>,
    pub tiles: Vec<char>,
    pub monsters: Vec<(usize, String)>,
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text(START))
    }
}

pub fn pos_of(index: usize) -> Pos {
    Pos::new((index % WIDTH) as i32, (index / WIDTH % HEIGHT) as i32, (index / WIDTH / HEIGHT) as i32)
}

pub const START: usize = 4 * WIDTH + 6;
const STAIRS: usize = START + 2;

impl World {
    pub fn tile(&self, pos: Pos) -> char {
        self.tiles[(pos.z as usize * HEIGHT + pos.y as usize) * WIDTH + pos.x as usize]
    }

    pub fn text(&self, start: usize) -> String {
        let mut tiles = self.tiles.clone();
        tiles[start] = '@';
        let storey = |tiles: &[char]| {
            tiles.chunks(WIDTH).map(|row| format!("{}\n", String::from_iter(row))).collect::<String>()
        };
        let (top, bottom) = tiles.split_at(WIDTH * HEIGHT);
        let mut text =
            format!("maps = ['''\n{}''', '''\n{}''']\n[player]\nhp = 500\n", storey(top), storey(bottom));
        let tools = Item::VARIANTS.iter().filter(|item| item.tool().is_some() || **item == Item::Key);
        text +=
            &format!("items = {:?}\n", tools.flat_map(|item| vec![item.to_string(); 3]).collect::<Vec<_>>());
        text += &format!("habits = {:?}\n", self.habits);
        if self.settings.contains(WITH_KNACKS) {
            let knacks = Knack::VARIANTS.iter().filter(|&&knack| knack != Knack::Plans).map(Knack::to_string);
            text += &format!("knacks = {:?}\n", knacks.collect::<Vec<_>>());
        }
        text += "[legend]\n'&'.tile = 'lamp'\nB.tile = 'bell'\nH.tile = 'hiding'\nO.tile = 'hole'\nL.tile = 'locked_door'\n";
        text.insert_str(0, &format!("rules = {}\n{}", self.edition, self.settings));
        for (index, fields) in &self.monsters {
            let Pos { x, y, z } = pos_of(*index);
            text += &format!("[[monsters]]\nat = [{x}, {y}, {z}]\nkind = 'guard'\n{fields}\n");
        }
        text
    }

    pub fn game(&self) -> Game {
        Game::new(Level::parse("world", &self.text(START)).unwrap(), 7)
    }
}

pub fn any_monster() -> impl Strategy<Value = String> {
    let names: Vec<String> =
        Routine::VARIANTS.iter().filter(|&&it| it != Routine::Idle).map(Routine::to_string).collect();
    let routines = subsequence(names, 0..=15).prop_shuffle();
    let quirks = [
        "phasing = true\nname = 'ghost'",
        "opens_doors = false",
        "looks = 'at_waypoints'",
        "calls = 9",
        "range = 3\nammo = 2",
        "radar = 6",
        "wakes = 5",
        "flee_below = 3",
        "lantern = 3",
        "small = true",
        "looks_round = true",
        "opens_hiding = true",
        "fires_moving = true",
        "carries = 'key'",
    ];
    let follows = subsequence(&["heading", "nodes"][..], 0..=2);
    (routines, select(&STEERINGS[..]), follows, subsequence(quirks.to_vec(), 0..5), select(&[50, 100, 100, 150, 400][..]), 0..=360u32).prop_map(
        |(routines, steering, follows, quirks, speed, cone)| {
            format!("routines = {routines:?}\nsteering = {steering:?}\nfollows = {follows:?}\nspeed = {speed}\ncone = {cone}\n{}", quirks.join("\n"))
        },
    )
}

pub fn world(monster: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = World> {
    let habits: Vec<String> =
        Routine::VARIANTS.iter().filter(|it| it.is_built_in_habit()).map(Routine::to_string).collect();
    let tiles = prop::collection::vec(
        select("..............................#########::~++/=[&BHHOL".chars().collect::<Vec<_>>()),
        2 * WIDTH * HEIGHT,
    );
    (
        tiles,
        prop::collection::btree_map(0..2 * WIDTH * HEIGHT, monster, 1..=most),
        subsequence(vec!["dark = true\n", "minds = 'earned'\n", WITH_KNACKS], 0..=3),
        // The newest edition is drawn as often as all the others together.
        prop_oneof![1..Edition::NEWEST.number(), Just(Edition::NEWEST.number())],
        subsequence(habits, 2),
    )
        .prop_map(|(mut tiles, mut monsters, settings, edition, habits)| {
            monsters.remove(&START);
            monsters.keys().chain([&START]).for_each(|&index| tiles[index] = '.');
            (tiles[STAIRS], tiles[STAIRS + WIDTH * HEIGHT]) = ('>', '<');
            World {
                settings: settings.concat(),
                edition,
                habits,
                tiles,
                monsters: monsters.into_iter().collect(),
            }
        })
}

/// A move that is chosen once the game is known, so that tools have targets.
#[derive(Clone, Copy, Debug)]
pub enum Whim {
    Step(Command),
    /// One of the game's own list of all that can be done.
    Listed(usize),
    /// One of those that are done to a monster or a door, if there is any.
    Deed(usize),
}

impl Whim {
    pub fn in_game(self, game: &Game) -> Command {
        let pick = |moves: Vec<Command>, index: usize| moves.get(index % moves.len().max(1)).copied();
        let is_at_arms_length = |command: &Command| match *command {
            Command::Move(dir) => game.inspect().any(|it| it.pos() == game.view().pos().step(dir)),
            Command::Steal(_) | Command::Shoot(..) | Command::Trade(_) | Command::Knock => true,
            _ => command.tool_use().is_some_and(|it| matches!(it.item, Item::Wedge | Item::Whisper)),
        };
        match self {
            Self::Step(command) => Some(command),
            Self::Listed(index) => pick(game.moves(), index),
            Self::Deed(index) => pick(game.moves().into_iter().filter(is_at_arms_length).collect(), index),
        }
        .unwrap_or(Command::Wait)
    }
}

pub fn any_moves(most: usize) -> impl Strategy<Value = Vec<Whim>> {
    let whim = prop_oneof![
        6 => select(commands(STEPS)).prop_map(Whim::Step),
        2 => (0..1000usize).prop_map(Whim::Listed),
        1 => (0..1000usize).prop_map(Whim::Deed),
    ];
    prop::collection::vec(whim, 0..most)
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: scaled(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..ProptestConfig::default()
    }
}
