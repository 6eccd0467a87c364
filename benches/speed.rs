//! Speed, as ratios to a peer in the same run. `cargo bench --features internals [-- SECTION…]`.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use lastknown::internals::{RouteSet, seek};
use lastknown::{Command, Dir, Game, Level, Playthrough, Pos, Routine};
use pathfinding::prelude::astar;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in
        [("history", history as fn()), ("routes", routes), ("crowd", crowd), ("scale", scale)]
    {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

/// The peers' map: a flat array, so that they are not slowed by how they read it.
struct Floor {
    side: i32,
    open: Vec<bool>,
}

impl Floor {
    fn new(side: i32, is_open: impl Fn(i32, i32) -> bool) -> Self {
        Self { side, open: (0..side * side).map(|index| is_open(index % side, index / side)).collect() }
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.side).contains(&x) && (0..self.side).contains(&y) && self.open[(y * self.side + x) as usize]
    }

    fn peer_route(&self, from: Pos, to: Pos) -> Option<f64> {
        const STRAIGHT: u64 = 1 << 32;
        const DIAGONAL: u64 = 6_074_001_000;
        let steps = |&(x, y): &(i32, i32)| {
            let is_legal = move |&(dx, dy): &(i32, i32)| {
                self.is_open(x + dx, y + dy) && self.is_open(x + dx, y) && self.is_open(x, y + dy)
            };
            let deltas = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
                .into_iter()
                .filter(is_legal);
            deltas.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(to.x)), u64::from(y.abs_diff(to.y)));
            DIAGONAL * dx.min(dy) + STRAIGHT * dx.abs_diff(dy)
        };
        astar(&(from.x, from.y), steps, octile, |&tile| tile == (to.x, to.y))
            .map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

impl BaseMap for Floor {
    fn is_opaque(&self, index: usize) -> bool {
        !self.open[index]
    }
}

impl Algorithm2D for Floor {
    fn dimensions(&self) -> Point {
        Point::new(self.side, self.side)
    }
}

fn routes() {
    const ROWS: usize = 200;
    let folder = std::env::var("MOVINGAI").unwrap_or_else(|_| "../shared/movingai".into());
    let mut ratios = Vec::new();
    for name in ["8room_000", "Berlin_0_512", "maze512-1-0", "random512-10-0"] {
        let path = |ending| Path::new(&folder).join(format!("{name}.{ending}"));
        let mut set = match RouteSet::load(&path("map"), &path("map.scen")) {
            Ok(set) => set,
            Err(report) => return println!("  skipped; set MOVINGAI to the folder of the maps: {report}"),
        };
        let floor = Floor::new(512, |x, y| set.is_open(Pos::new(x, y, 0)));
        let trips: Vec<(Pos, Pos)> =
            set.trips.iter().copied().step_by(set.trips.len().div_ceil(ROWS)).collect();
        let (mut our_sum, mut their_sum) = (0.0, 0.0);
        let ours = seconds(|| our_sum = trips.iter().filter_map(|&(from, to)| set.length(from, to)).sum());
        let theirs =
            seconds(|| their_sum = trips.iter().filter_map(|&(from, to)| floor.peer_route(from, to)).sum());
        assert!((our_sum - their_sum).abs() < 0.001, "the routes differ in length");
        println!(
            "  {name:<16}{:>7.0} µs a route, {:>5.1} times as fast",
            1e6 * ours / trips.len() as f64,
            theirs / ours
        );
        ratios.push(theirs / ours);
    }
    println!("  geometric mean: {:.1}", ratios.iter().product::<f64>().powf(0.25));
}

/// Rooms of 15 by 15, with a gap in each wall and a few pillars.
fn is_hall(x: i32, y: i32) -> bool {
    let (column, row) = (x % 16, y % 16);
    let is_gap = |along: i32, other: i32| (along - 2 - (other / 16 * 5 + x / 16 + y / 16) % 11) / 2 == 0;
    match (column, row) {
        (0, 0) => false,
        (0, _) => x > 0 && is_gap(row, x),
        (_, 0) => y > 0 && is_gap(column, y),
        _ => column % 5 != 4 || row % 5 != 4,
    }
}

/// The monsters are spread over the top left `spread` tiles each way, and the player is among them.
fn halls(side: i32, spread: i32, monsters: usize, legend: &str) -> Game {
    // A stone gives each room a control point.
    let glyph = |x, y| match (x % 16, y % 16) {
        (8, 8) => b',',
        _ if is_hall(x, y) => b'.',
        _ => b'#',
    };
    let mut rows: Vec<Vec<u8>> = (0..side).map(|y| (0..side).map(|x| glyph(x, y)).collect()).collect();
    let middle = (spread / 32 * 16 + 7) as usize;
    rows[middle][middle..middle + 4].copy_from_slice(b"@..h");
    let places = (0..spread * spread)
        .map(|index| (index as usize * 7919) % (spread * spread) as usize)
        .map(|n| (n % spread as usize, n / spread as usize));
    let free: Vec<(usize, usize)> = places
        .filter(|&(x, y)| rows[y][x] == b'.' && x.abs_diff(middle).max(y.abs_diff(middle)) > 8)
        .take(monsters)
        .collect();
    assert_eq!(free.len(), monsters);
    free.into_iter().for_each(|(x, y)| rows[y][x] = b'g');
    let map = String::from_utf8_lossy(&rows.join(&b'\n')).into_owned();
    Game::new(
        Level::parse("halls", &format!("map = '''\n{map}'''\n[player]\nhp = 1000000\n{legend}")).unwrap(),
        0,
    )
}

/// The player paces to and fro, so that no route to them stays good. Sorted.
fn turn_times(game: &mut Game, turns: usize) -> Vec<f64> {
    let pace = |turn: usize| Command::Move(if turn.is_multiple_of(2) { Dir::W } else { Dir::E });
    let mut times: Vec<f64> = (0..turns)
        .map(|turn| seconds(|| game.step(pace(turn)).or_else(|_| game.step(Command::Wait))))
        .collect();
    times.sort_by(f64::total_cmp);
    times
}

fn crowd() {
    let alarms = [
        (
            "hunting by radar",
            Routine::Hunt,
            200,
            "[legend.h]\nspeed = 0\ncalls = 0\n[legend.g]\nroutines = ['hunt']\nradar = 512\ninvulnerable = true",
        ),
        (
            "answering a call",
            Routine::Investigate,
            200,
            "[legend.h]\nspeed = 0\ncalls = 2000\n[legend.g]\ninvulnerable = true",
        ),
        (
            "hunting over control points",
            Routine::Hunt,
            10,
            "[legend.h]\nspeed = 0\ncalls = 0\n[legend.g]\nroutines = ['hunt']\nradar = 512\ninvulnerable = true\nsteering = 'graph'",
        ),
    ];
    let floor = Floor::new(512, is_hall);
    for (name, routine, turns, legend) in alarms {
        let mut game = halls(512, 512, 2000, legend);
        // The slowest turns, ours and the peer's, are the first, while the monsters are still far off.
        let theirs = seconds(|| {
            for pos in game.inspect().map(|it| it.pos()) {
                black_box(FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(
                    Point::new(pos.x, pos.y),
                    8,
                    &floor,
                ));
                black_box(floor.peer_route(pos, game.view().pos()));
            }
        });
        let times = turn_times(&mut game, turns);
        let (ours, worst) = (times[turns * 99 / 100 - 1], times[turns - 1]);
        let alarmed = game.inspect().filter(|it| it.routine() == routine).count();
        println!("  {name}: 99th percentile {:.1} ms, {:.0} times as fast", 1e3 * ours, theirs / ours);
        println!("    the very slowest {:.1} ms; {alarmed} were still on their way at the end", 1e3 * worst);
    }
}

fn scale() {
    const CALM: &str = "[legend.h]\nspeed = 0\nsight = 0\n[legend.g]\nsight = 0";
    let median = |side, spread, monsters| turn_times(&mut halls(side, spread, monsters, CALM), 100)[50];
    // A busy machine only ever adds time, so each side counts at its best, and they take turns.
    let ratio = |more: &dyn Fn() -> f64, less: &dyn Fn() -> f64| {
        let runs = (0..25).map(|_| (more(), less()));
        let best = runs.fold((f64::MAX, f64::MAX), |best, run| (best.0.min(run.0), best.1.min(run.1)));
        best.0 / best.1
    };
    for (side, monsters) in [(64, 10), (64, 1000), (1024, 10), (1024, 1000)] {
        println!(
            "  a calm turn, {monsters} monsters on {side}×{side}: {:.1} µs",
            1e6 * median(side, side, monsters)
        );
    }
    for monsters in [20, 200, 1990] {
        let times = ratio(&|| median(512, 512, 10 * monsters), &|| median(512, 512, monsters));
        println!("  ten times {monsters} monsters: {times:.1} times");
    }
    println!(
        "  ten times the area: {:.2} times",
        ratio(&|| median(512, 160, 200), &|| median(162, 160, 200))
    );
}

/// It runs first, since it reads the growth of the process.
fn history() {
    let resident_mb = || {
        Some(
            std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(1)?.parse::<f64>().ok()?
                * 4096.0
                / 1e6,
        )
    };
    let generated = std::process::Command::new(env!("CARGO_BIN_EXE_lastknown"))
        .args(["generate", "--seed", "1"])
        .output();
    let text = String::from_utf8(generated.unwrap().stdout).unwrap().replace("hp = 6", "hp = 1000000");
    let (before, mut playthrough) =
        (resident_mb(), Playthrough::new(Game::new(Level::parse("heist", &text).unwrap(), 1)));
    let (dirs, mut dice) = ([Dir::N, Dir::E, Dir::S, Dir::W], 1u32);
    let playing = seconds(|| {
        while playthrough.game().turn() < 10_000 {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (0..4).for_each(|_| _ = playthrough.step(Command::Move(dirs[(dice >> 30) as usize])));
        }
    });
    let grown = resident_mb().zip(before).map(|(after, before)| format!("{:.0} MB", after - before));
    let seeking =
        (0..100).map(|hundred| seconds(|| seek(&playthrough, 100 * hundred + 99))).sum::<f64>() / 100.0;
    println!(
        "  the longest kind of seek: {:.1} ms, or {:.0} turns' worth",
        1e3 * seeking,
        seeking / playing * 10_000.0
    );
    println!(
        "  10,000 turns of a heist, caches and all: {}",
        grown.as_deref().unwrap_or("unknown on this system")
    );
}
