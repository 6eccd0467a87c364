//! What a long game's history costs.

use lastknown::internals::seek;
use lastknown::{Command, Dir, Game, Level, Playthrough};

use crate::seconds;

/// It runs first, since it reads the growth of the process.
pub fn history() {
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
