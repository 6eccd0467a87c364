//! Large levels that are within every limit: a grid of small rooms, with a door in every wall.

use lastknown::internals::{HeadlessApp, save};
use lastknown::{Command, Game, Level, Playthrough};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::seconds;

const HUNTS: &str = "kind = 'mercenary'\nradar = 4000";
const PATROLS: &str = "kind = 'guard'\npatrol = ['1', '2']";

struct Heavy {
    side: usize,
    door: char,
    monsters: usize,
    fields: String,
}

impl Heavy {
    fn hunters(side: usize, monsters: usize, steering: &str) -> Self {
        Self { side, door: '+', monsters, fields: format!("{HUNTS}\nsteering = '{steering}'") }
    }

    /// Their first waypoint is in the bottom left room, whose doors alone are shut.
    fn guards(opens_doors: bool) -> Self {
        Self {
            side: 513,
            door: '/',
            monsters: 100,
            fields: format!("{PATROLS}\nopens_doors = {opens_doors}"),
        }
    }

    fn game(&self, rules: u32) -> Game {
        let last = self.side - 1;
        let tile = |x: usize, y: usize| match (x % 8, y % 8) {
            _ if x == 0 || y == 0 || x == last || y == last => '#',
            (0, 4) | (4, 0) if x <= 8 && y >= last - 8 => '+',
            (0, 4) | (4, 0) => self.door,
            (0, _) | (_, 0) => '#',
            _ => '.',
        };
        let mut rows: Vec<Vec<char>> = (0..=last).map(|y| (0..=last).map(|x| tile(x, y)).collect()).collect();
        (rows[1][1], rows[1][last - 1], rows[last - 1][1], rows[last - 1][last - 1]) = ('@', '2', '1', '>');
        let (mut dice, mut placed) = (Pcg32::seed_from_u64(2), 0);
        while placed < self.monsters {
            let (x, y) = (dice.random_range(0..last), dice.random_range(0..last));
            if rows[y][x] == '.' && x + y > 40 {
                (rows[y][x], placed) = ('A', placed + 1);
            }
        }
        let map: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let text =
            format!("rules = {rules}\nmap = '''\n{map}'''\nplayer.hp = 1000000\n[legend.A]\n{}", self.fields);
        Game::new(Level::parse("heavy", &text).unwrap(), 0)
    }

    /// The mean of 20 turns, after the first, which builds what the level keeps. Later, hunters on a small level
    /// would have come so near that its area no longer told.
    fn turn(&self, rules: u32) -> f64 {
        let mut game = self.game(rules);
        game.step(Command::Wait).unwrap();
        seconds(|| (0..20).for_each(|_| drop(game.step(Command::Wait).unwrap()))) / 20.0
    }
}

pub fn turns() {
    let graph = |side, monsters| Heavy::hunters(side, monsters, "graph");
    let pairs = [
        ("graph-500", graph(257, 500), "path-500", Heavy::hunters(257, 500, "path")),
        ("graph-wide", graph(1025, 50), "graph-50", graph(257, 50)),
        ("shut-out", Heavy::guards(false), "guards who can walk", Heavy::guards(true)),
    ];
    for (name, level, peer_name, peer) in pairs {
        for rules in [1, 2] {
            let (ours, theirs) = (level.turn(rules), peer.turn(rules));
            println!("  rules {rules}, {name}: {:.2} ms, {:.1} times {peer_name}", 1e3 * ours, ours / theirs);
        }
    }
}

/// Each is timed from its key to the end of its frame, with the inspector open.
pub fn keys() {
    for rules in [1, 2] {
        let mut playthrough = Playthrough::new(Heavy::hunters(257, 50, "graph").game(rules));
        let bare = seconds(|| (0..89).for_each(|_| _ = playthrough.step(Command::Wait).unwrap())) / 89.0;
        let mut desk = HeadlessApp::new(playthrough.clone());
        (0..10).for_each(|_| _ = playthrough.step(Command::Wait).unwrap());
        let save = save(&playthrough);
        let turn = seconds(|| desk.press(&["."; 10])) / 10.0;
        println!(
            "  rules {rules}, graph-50: a turn takes {:.2} ms, and {:.2} ms with its frame",
            1e3 * bare,
            1e3 * turn
        );
        let tell =
            |name: &str, time: f64| println!("    {name}: {:.2} ms, {:.2} of that", 1e3 * time, time / turn);
        tell("resuming at turn 99", seconds(|| HeadlessApp::resume(&save)));
        tell("a key that plays no turn", seconds(|| desk.press(&["]"; 10])) / 10.0);
        tell("undo", seconds(|| desk.press(&["z"])));
        desk.press(&[".", "v", "End"]);
        tell("a replay's step back", seconds(|| desk.press(&["Left"; 10])) / 10.0);
        tell("a replay's step on", seconds(|| desk.press(&["Right"; 10])) / 10.0);
    }
}
