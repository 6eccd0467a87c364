//! Thousands of monsters in open halls.

use std::hint::black_box;

use bracket_pathfinding::prelude::{FieldOfViewAlg, Point};
use lastknown::{Command, Dir, Game, Level, Routine};

use crate::peer::Floor;
use crate::seconds;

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
        Level::parse("halls", &format!("map = '''\n{map}'''\nplayer.hp = 1000000\n{legend}")).unwrap(),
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

pub fn crowd() {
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
            200,
            "rules = 2\n[legend.h]\nspeed = 0\ncalls = 0\n[legend.g]\nroutines = ['hunt']\nradar = 512\ninvulnerable = true\nsteering = 'graph'",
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

pub fn scale() {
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

/// A crowd that hunts by a script, beside the same crowd with the built-in routine.
pub fn scripts() {
    let scripted = |script: &str| format!("routines = ['mine']\n[scripts]\nmine = '''{script}'''");
    let minds = [
        ("`go(you, …)`, path steering", "path", scripted("go(you, \"hunts\")")),
        (
            "`step` by signs",
            "terminator",
            scripted("step(sign(you.x - here.x), sign(you.y - here.y), \"hunts\")"),
        ),
    ];
    for (name, steering, script) in minds {
        for monsters in [40, 400] {
            let median = |mind: &str| {
                let legend = format!(
                    "[legend.h]\nspeed = 0\ncalls = 0\n[legend.g]\nradar = 512\nsight = 0\nsteering = '{steering}'\n{mind}"
                );
                turn_times(&mut halls(256, 256, monsters, &legend), 41)[20]
            };
            let (built_in, own) = (median("routines = ['hunt']"), median(&script));
            println!(
                "{name}, {monsters} monsters: {:.2} ms a turn, {:.1} times `hunt`",
                1e3 * own,
                own / built_in
            );
        }
    }
}
