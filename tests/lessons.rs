//! The built-in levels. `tests/recordings/` has a win of each: a move and its hash on each line.

use std::collections::BTreeSet;

use lastknown::{Game, Level, Outcome};

use crate::support::{Home, commands, hash, read_repository, recorded_moves, repository};

fn stems() -> Vec<String> {
    Home::new().run("levels").out.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

fn start(stem: &str) -> Game {
    let level = Level::built_in(stem).unwrap();
    let seed = level.seed();
    Game::new(level, seed)
}

#[test]
fn every_file_is_built_in_checks_clean_and_fits_beside_the_inspector() {
    let files = ["levels", "packs/ghosts"]
        .into_iter()
        .flat_map(|folder| repository(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
    assert_eq!(files.collect::<BTreeSet<_>>(), stems().into_iter().collect());
    assert!(stems().len() >= 16);
    let home = Home::new();
    for stem in stems() {
        assert_eq!(home.run(&format!("check --strict {stem}")).err, "");
        let map = home.trace(&format!("{stem} --view"), "")[0]["view"]["map"].take();
        let (width, height) = (map[0].as_str().unwrap().len(), map.as_array().unwrap().len());
        assert!(width <= 46 && height <= 13 || width <= 25 && height <= 17, "{stem}");
    }
}

#[test]
fn every_recording_replays_hash_for_hash_to_a_win_within_par() {
    for stem in stems() {
        let mut game = start(&stem);
        for line in read_repository(&format!("tests/recordings/{stem}.txt")).lines() {
            let (word, recorded) = line.split_once(' ').unwrap();
            game.step(word.parse().unwrap()).unwrap();
            assert_eq!(hash(&game), recorded, "{stem}, turn {}", game.turn());
        }
        assert_eq!(game.outcome(), Outcome::Won, "{stem}");
        assert!(game.turn() <= game.level().par().unwrap(), "{stem}");
    }
}

#[test]
fn the_crossroads_is_won_by_turning_off_the_road_and_not_by_keeping_to_it() {
    let outcome = |retreat: &str| {
        let mut game = start("heading");
        let moves = commands(&format!("e*11 w*3 {retreat} e*3 s*6 e*8"));
        moves.into_iter().for_each(|command| _ = game.step(command));
        game.outcome()
    };
    let outcomes = [outcome("n*3 w*2 wait*5 e*2 s*3"), outcome("w*5 wait*5 e*5")];
    assert_eq!(outcomes, [Outcome::Won, Outcome::Dead]);
}

#[test]
fn the_rushing_bot_wins_no_lesson_unhurt_none_unseen_but_the_first_and_no_level_of_the_ghosts() {
    for (index, stem) in stems().iter().enumerate() {
        let sim = |seeds| Home::new().run(&format!("sim {stem} --bot rush --seeds {seeds} --json")).lines();
        let (first, many) = (&sim("0..1")[0], &sim("0..8")[0]);
        assert!(index == 0 || first["wins_unseen"] == 0, "{stem}");
        let wins = if stem.starts_with("ghost-") { &first["wins"] } else { &many["wins_unhurt"] };
        assert_eq!(wins, 0, "{stem}");
    }
}

#[test]
fn between_them_they_bring_in_every_monster_and_every_action() {
    let home = Home::new();
    let monsters =
        stems().into_iter().flat_map(|stem| home.trace(&stem, "")[0]["monsters"].as_array().unwrap().clone());
    assert_eq!(monsters.map(|monster| monster["kind"].to_string()).collect::<BTreeSet<_>>().len(), 17);
    let moves: Vec<String> = stems().iter().map(|stem| recorded_moves(stem)).collect();
    for action in [
        "wait",
        "up",
        "down",
        "dash:",
        "close:",
        "throw:",
        "shoot:",
        "drink:invisibility",
        "steal:",
        "use:",
        "knock",
        "toss:",
        "trade:",
    ] {
        assert!(moves.join(" ").split(' ').any(|word| word.starts_with(action)), "{action}");
    }
}

#[test]
fn every_lesson_is_under_rules_3_and_between_them_each_habit_acts_in_a_recorded_win() {
    let mut acted = BTreeSet::new();
    for stem in stems().into_iter().filter(|stem| !stem.starts_with("ghost-")) {
        assert!(
            read_repository(&format!("levels/{stem}.toml")).lines().any(|line| line == "rules = 3"),
            "{stem}"
        );
        let mut game = start(&stem);
        for command in commands(&recorded_moves(&stem)) {
            game.step(command).unwrap();
            acted.extend(game.inspect().map(|it| it.routine().to_string()));
        }
    }
    for habit in "investigate relight rouse track latch covet gossip tail doze relieve".split(' ') {
        assert!(acted.contains(habit), "{habit}");
    }
}

#[test]
fn a_retired_lesson_still_plays_by_its_name() {
    for (retired, successor) in [("kennels", "hound"), ("last-known", "counting-house")] {
        assert_eq!(start(retired).hash(), start(successor).hash());
    }
}
