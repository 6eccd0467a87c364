//! What the fuzzers are fed, and what they have found.

use lastknown::internals::{fuzz, level_with_script, made_script, work};
use lastknown::{Command, Game, Level};

use crate::support::repository;

#[test]
fn made_scripts_mostly_load_and_none_panics_or_works_past_the_limit_of_a_run() {
    let mut loaded = 0;
    for seed in 0..40 {
        let Ok(level) = Level::parse("made", &level_with_script(&made_script(seed))) else { continue };
        let (mut game, before) = (Game::new(level, 0), work::done());
        game.step(Command::Wait).unwrap();
        assert!(work::done() - before < 650_000, "seed {seed}");
        loaded += 1;
    }
    assert!(loaded >= 28, "only {loaded} loaded");
    (40..42).for_each(|seed| fuzz("script", made_script(seed).as_bytes()));
}

/// `tests/inputs/READER/` holds what each fuzzer starts from, and what it has found.
#[test]
fn every_kept_input_is_read_without_a_panic_or_a_control_code() {
    let mut inputs = 0;
    for folder in repository("tests/inputs").read_dir().unwrap().flatten() {
        for file in folder.path().read_dir().unwrap().flatten() {
            fuzz(folder.file_name().to_str().unwrap(), &std::fs::read(file.path()).unwrap());
            inputs += 1;
        }
    }
    assert!(inputs >= 5);
}
