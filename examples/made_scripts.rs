//! Fuzzes with well-formed scripts, and looks for slow ones as well as crashes: `made_scripts SECONDS [FIRST_SEED]`.
//!
//! `scripts/fuzz` runs it under a cap on memory and time. The script that is being tried is always in
//! `.fuzz/artifacts/made-script`, so that one which crashes or hangs is left there.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use lastknown::internals::{fuzz, level_with_script, made_script};
use lastknown::{Command, Game, Level};

/// A release build that takes longer to load one script, or to run it once, has found a slow one.
const SLOW_LOAD: Duration = Duration::from_millis(20);
const SLOW_RUN: Duration = Duration::from_millis(50);

/// The best of three, so that a busy machine raises no alarm.
fn time(mut task: impl FnMut()) -> Duration {
    let mut once = || {
        let start = Instant::now();
        task();
        start.elapsed()
    };
    once().min(once()).min(once())
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let seconds = Duration::from_secs(*numbers.first().ok_or("usage: made_scripts SECONDS [FIRST_SEED]")?);
    let (start, mut loaded, mut slowest) = (Instant::now(), 0, (Duration::ZERO, Duration::ZERO));
    fs::create_dir_all(".fuzz/artifacts")?;
    let mut tried = 0;
    for seed in (numbers.get(1).copied().unwrap_or(0)..).take_while(|_| start.elapsed() < seconds) {
        let script = made_script(seed);
        fs::write(".fuzz/artifacts/made-script", &script)?;
        let text = level_with_script(&script);
        let load = time(|| drop(Level::parse("made", &text)));
        let game = Level::parse("made", &text).ok().map(|level| Game::new(level, 0));
        let run =
            game.as_ref().map_or(Duration::ZERO, |game| time(|| drop(game.clone().step(Command::Wait))));
        if load > SLOW_LOAD || run > SLOW_RUN {
            return Err(format!("seed {seed} is slow: it loads in {load:?} and runs in {run:?}").into());
        }
        fuzz("script", script.as_bytes());
        (tried, loaded) = (tried + 1, loaded + u32::from(game.is_some()));
        slowest = (slowest.0.max(load), slowest.1.max(run));
    }
    println!(
        "{tried} scripts, of which {loaded} load; slowest load {:?}, slowest run {:?}",
        slowest.0, slowest.1
    );
    Ok(())
}
