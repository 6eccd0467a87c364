//! Plain play, which also shows what the screen shares with it: travel, the debrief and the records.

use crate::support::{Home, long_form};

fn play(home: &Home, level: &str, input: &str) -> String {
    let ran = home.feed(&["play", level, "--plain"], input);
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(!ran.out.contains('\x1b'));
    ran.out
}

fn last_position(level: &str, input: &str) -> (String, String) {
    let out = play(&Home::with("l", level), "l", input);
    let position = out.rsplit("You are at ").next().unwrap().split(", ").next().unwrap().to_owned();
    (position, out.lines().last().unwrap().to_owned())
}

#[test]
fn it_tells_what_is_around_what_changed_and_why_it_ended() {
    let legend = "[legend.h]; wakes = 7; sight = 2; routines = ['chase', 'track']; damage = 3; \
                  [legend.g]; patrol = ['g', '1']; sight = 1; damage = 3; [legend.W]; name = 'the well'; tile = 'water'";
    let home = Home::with("l", long_form(&["h@......!.g1+>\n#W"], legend));
    insta::assert_snapshot!(play(
        &home,
        "l",
        "e e e e\nmind:2 look:8,0 n jump\nwait wait wait wait wait wait wait wait\nwhy\nundo\nmap"
    ));
}

#[test]
fn the_words_of_travel_run_go_and_fetch() {
    assert_eq!(last_position("@.........", "run:e").0, "9,0");
    assert_eq!(last_position("@..#...\n##.#.##\n##...##", "run:e").0, "6,0", "a run follows bends");
    assert_eq!(last_position("@.........\n####.#####", "run:e").0, "4,0", "and stops at a side passage");
    let guarded = long_form(&["@.........g"], "[legend.g]; patrol = []; sight = 4");
    assert_eq!(
        last_position(&guarded, "go:9,0"),
        ("5,0".into(), "You stop: the guard will see you if you go east.".into())
    );
    assert_eq!(last_position("@..,..", "fetch").0, "3,0");
}

#[test]
fn hints_lead_to_a_win() {
    let out = play(&Home::with("l", long_form(&["@.>"], "[player]; dash = false")), "l", "hint e hint");
    assert!(
        out.contains("Hint: go east. That way wins in 2 turns.") && out.contains("That way wins in 1 turn.")
    );
}

#[test]
fn a_game_in_progress_is_replaced_only_when_the_player_says_so() {
    let home = Home::with("l", "@.........");
    play(&home, "l", "e e");
    assert!(play(&home, "l", "no\ne").contains("Turn 3."));
    assert!(home.feed(&["resume", "--plain"], "").out.contains("Turn 3."));
    assert!(play(&home, "l", "yes").contains("Turn 0."));
}

#[test]
fn a_new_game_starts_beside_a_damaged_save_and_leaves_it_alone() {
    let home = Home::with("saves/orc.save", "{ torn");
    play(&home, "orc", "e");
    assert_eq!(home.read("saves/orc.save"), "{ torn");
    assert_eq!(home.trace("--resume saves/orc-2.save", "")[0]["turn"], 1);
}

fn win(home: &Home, stem: &str) {
    let recording =
        std::fs::read_to_string(crate::support::repository(&format!("tests/recordings/{stem}.txt"))).unwrap();
    let moves: Vec<&str> = recording.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(play(home, stem, &moves.join(" ")).contains("You won"));
}

#[test]
fn progress_outlives_its_own_damage_and_two_games_at_once() {
    let home = Home::with("saves/scores.json", "damaged neighbour");
    std::thread::scope(|scope| {
        ["orc", "sentry", "hound"]
            .map(|stem| {
                let home = &home;
                scope.spawn(move || win(home, stem))
            })
            .map(|game| game.join().unwrap())
    });
    home.write("saves/progress.json", "torn");
    win(&home, "dash");
    std::fs::remove_file(home.path("saves/progress.json")).unwrap();
    win(&home, "dash");
    let progress = home.read("saves/progress.json");
    assert!(["orc", "sentry", "hound", "dash"].iter().all(|stem| progress.contains(stem)), "{progress}");
    assert_eq!(
        (home.path("saves/finished").read_dir().unwrap().count(), home.read("saves/scores.json").as_str()),
        (4, "damaged neighbour")
    );
}

#[test]
fn progress_of_a_newer_format_is_left_as_it_is() {
    let home = Home::with("saves/progress.json", r#"{"format": 2}"#);
    win(&home, "orc");
    assert_eq!(home.read("saves/progress.json"), r#"{"format": 2}"#);
}

#[test]
fn a_heist_asks_once_before_it_becomes_practice() {
    let home = Home::new();
    let out = home.feed(&["play", "--seed", "1", "--plain"], "wait wait wait undo\nno\nundo\nyes\nundo").out;
    assert_eq!(
        (out.matches("practice").count(), out.rsplit("Turn ").next().unwrap().chars().next()),
        (2, Some('1'))
    );
    assert!(home.read("saves/heist.save").contains(r#""practice":true"#));
}
