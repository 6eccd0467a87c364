//! Random levels and moves, for the property tests.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::{Command, Game, Level, Pos};

pub const WIDTH: usize = 14;
pub const HEIGHT: usize = 9;
const ROUTINES: [&str; 11] = [
    "flee",
    "chase",
    "hunt",
    "pursue",
    "charge",
    "track",
    "search",
    "investigate",
    "return",
    "patrol",
    "wander",
];
const STEERINGS: [&str; 5] = ["terminator", "slide", "hints", "path", "graph"];
const MOVES: &str = "n ne e se s sw w nw n e s w e s wait up down dash:e dash:s dash:nw close:e close:s close:w \
                     throw:3,3 throw:8,5 shoot:3,2 drink:healing drink:invisibility";

/// Two storeys of noise, joined by stairs, with the player in the middle of the first.
#[derive(Clone)]
pub struct World {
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
        text += "items = ['stone', 'stone', 'bolts', 'invisibility']\n";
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
    let routines = subsequence(&ROUTINES[..], 0..=11).prop_shuffle();
    let quirks = [
        "phasing = true\nname = 'ghost'",
        "opens_doors = false",
        "looks = 'at_waypoints'",
        "calls = 9",
        "range = 3\nammo = 2",
        "radar = 6",
        "wakes = 5",
        "flee_below = 3",
    ];
    let follows = subsequence(&["heading", "nodes"][..], 0..=2);
    (routines, select(&STEERINGS[..]), follows, subsequence(quirks.to_vec(), 0..3), select(&[50, 100, 100, 150, 400][..]), 0..=360u32).prop_map(
        |(routines, steering, follows, quirks, speed, cone)| {
            format!("routines = {routines:?}\nsteering = {steering:?}\nfollows = {follows:?}\nspeed = {speed}\ncone = {cone}\n{}", quirks.join("\n"))
        },
    )
}

pub fn world(monster: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = World> {
    let tiles = prop::collection::vec(
        select("......................#######::~+/=[".chars().collect::<Vec<_>>()),
        2 * WIDTH * HEIGHT,
    );
    (tiles, prop::collection::btree_map(0..2 * WIDTH * HEIGHT, monster, 1..=most)).prop_map(
        |(mut tiles, mut monsters)| {
            monsters.remove(&START);
            monsters.keys().chain([&START]).for_each(|&index| tiles[index] = '.');
            (tiles[STAIRS], tiles[STAIRS + WIDTH * HEIGHT]) = ('>', '<');
            World { tiles, monsters: monsters.into_iter().collect() }
        },
    )
}

pub fn any_moves(most: usize) -> impl Strategy<Value = Vec<Command>> {
    prop::collection::vec(select(commands(MOVES)), 0..most)
}

/// `e*3 wait` is `e e e wait`.
pub fn commands(moves: &str) -> Vec<Command> {
    let repeat = |word: &str| {
        let (word, times) = word.split_once('*').unwrap_or((word, "1"));
        vec![word.parse::<Command>().unwrap(); times.parse().unwrap()]
    };
    moves.split_whitespace().flat_map(repeat).collect()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..ProptestConfig::default()
    }
}
