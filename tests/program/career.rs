//! The commands of the career, and what may and may not be ranked.

use crate::support::{Home, assert_says, body, read_repository};

fn is_practice(home: &Home, save: &str) -> bool {
    body(&home.path(save))["practice"].as_bool().unwrap()
}

#[test]
fn a_career_goes_on_where_it_was_left_and_another_seed_asks_first() {
    let home = Home::new();
    assert!(home.plain("career --seed 4", "2").contains("The Conjuror. Job 1 of 6"));
    assert!(!home.plain("career", "1 wait wait").contains("Who are you?"));
    assert!(home.plain("career --seed 4", "").contains("Turn 2."));
    assert!(home.plain("resume", "").contains("Turn 2."));
    let asked = home.plain("career --seed 5", "no");
    assert!(asked.contains("Career 4 is in progress, at job 1") && asked.contains("Turn 2."), "{asked}");
}

#[test]
fn only_the_first_try_at_a_seed_is_ranked() {
    let home = Home::new();
    let play = || home.plain("play --seed 7 --tier 1", "yes\nwait");
    assert!(!play().contains("practice") && !is_practice(&home, "saves/heist.save"));
    assert!(play().contains("tried this seed before") && is_practice(&home, "saves/heist.save"));
}

#[test]
fn a_trace_of_a_run_that_goes_on_or_its_spare_copy_makes_it_practice() {
    let begun = || {
        let home = Home::new();
        home.plain("career --seed 4", "1 1 wait save wait");
        home
    };
    let home = begun();
    home.plain("resume", "minds minds mind:1 wait");
    assert!(!is_practice(&home, "saves/career.save"), "the inspector is free");
    assert!(home.run("trace --resume saves/career.save").err.contains("counts as practice"));
    home.plain("resume", "wait");
    assert!(is_practice(&home, "saves/career.save"));

    let home = begun();
    home.plain("resume saves/career.save.bak", "wait");
    assert!(is_practice(&home, "saves/career-2.save"));
}

#[test]
fn a_tier_and_a_place_choose_a_job_in_every_command_and_no_other_level() {
    let home = Home::new();
    let which = "--seed 3 --tier 1 --place gaol";
    home.write("j.toml", home.run(&format!("generate {which}")).out);
    assert!(home.read("j.toml").contains("The Round House"));
    assert_eq!(
        home.trace(&format!("heist {which}"), "wait")[1]["monsters"],
        home.trace("j.toml", "wait")[1]["monsters"]
    );
    home.run("trace orc --tier 2").fails_with("for a generated job");
    for wrong in ["--tier 7", "--tier 0", "--place moon"] {
        assert_eq!(home.run(&format!("generate {wrong}")).status, 2, "{wrong}");
    }
}

#[test]
fn the_bot_that_trades_wins_first_jobs_that_the_rushing_one_loses() {
    let sums = Home::new().run("sim heist --tier 1 --seeds 0..3 --bot schemer,rush --json").lines();
    let wins: Vec<u64> = sums.iter().map(|it| it["wins"].as_u64().unwrap()).collect();
    assert!(wins[0] == 3 && wins[1] <= 1, "{wins:?}");
    let careers = Home::new().run("sim career --seeds 0..2 --bot rush --json").lines().remove(0);
    assert_eq!((&careers["wins"], &careers["lost_at"][0]), (&0.into(), &2.into()));
}

#[test]
fn the_report_on_jobs_refuses_to_be_json() {
    Home::new().run("sim jobs --json").fails_with("--json is not for `jobs`");
}

#[test]
fn the_example_of_a_career_between_jobs_goes_on() {
    let home = Home::with("a.save", read_repository("saves/examples/format-2-career.save"));
    assert_says(&home.plain("resume a.save", "2 wait"), &["Job 2 of 6", "81 gold", "Turn 1."]);
}

#[test]
fn a_trace_that_fails_costs_no_rank() {
    let home = Home::with("file", "");
    home.plain("career --seed 4", "1 1 wait");
    for mistake in ["--moves nrth", "--seed 5", "--save file/a.save", "--save saves"] {
        assert_eq!(home.run(&format!("trace --resume saves/career.save {mistake}")).status, 1, "{mistake}");
    }
    home.plain("resume", "wait");
    assert!(!is_practice(&home, "saves/career.save"));
}

#[test]
fn a_trace_replaces_an_unfinished_game_only_if_it_resumed_it_or_a_trace_wrote_it() {
    let home = Home::new();
    home.plain("career --seed 4", "1");
    home.plain("play orc", "wait");
    for save in ["saves/career.save", "saves/orc.save"] {
        let before = home.read(save);
        home.run(&format!("trace dash --save {save}")).fails_with("it holds an unfinished game");
        assert_eq!(home.read(save), before);
    }
    home.trace("--resume saves/orc.save --save ./saves/orc.save", "wait");
    home.trace("dash --save saves/orc.save", "wait");
    home.plain("resume saves/orc.save", "wait");
    home.run("trace dash --save saves/orc.save").fails_with("at turn 2");
}

#[test]
fn a_heist_whose_minds_a_trace_has_shown_is_saved_as_practice() {
    for (name, becomes_practice) in [("heist", true), ("lesson", false)] {
        let home = Home::with("a", read_repository(&format!("saves/examples/format-1-{name}.save")));
        home.trace("--resume a --save b", "wait");
        assert_eq!(["a", "b"].map(|save| is_practice(&home, save)), [false, becomes_practice], "{name}");
    }
}
