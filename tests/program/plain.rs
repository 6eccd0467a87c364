//! Plain play, which also shows what the screen shares with it: travel, the debrief and the records.

use crate::support::{Home, assert_says, long_form, recorded_moves};

fn last_position(level: &str, input: &str) -> (String, String) {
    let out = Home::with("l", level).plain("play l", input);
    let position = out
        .rsplit("You are at ")
        .next()
        .unwrap()
        .split(['.', ' '])
        .next()
        .unwrap()
        .trim_end_matches(',')
        .to_owned();
    (position, out.lines().last().unwrap().to_owned())
}

#[test]
fn it_tells_what_is_around_what_changed_and_why_it_ended() {
    let legend = "[legend.h]; wakes = 7; sight = 2; routines = ['chase', 'track']; damage = 3; \
                  [legend.g]; patrol = ['g', '1']; sight = 1; damage = 3; [legend.W]; name = 'the well'; tile = 'water'";
    let home = Home::with("l", long_form(&["h@......!.g1+>\n#W"], legend));
    insta::assert_snapshot!(home.plain(
        "play l",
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
    let told = Home::with("l", long_form(&["@.>"], "[player]; dash = false")).plain("play l", "hint e hint");
    assert_says(&told, &["Hint: go east. That way wins in 2 turns.", "That way wins in 1 turn."]);
}

#[test]
fn a_game_in_progress_is_replaced_only_when_the_player_says_so() {
    let home = Home::with("l", "@.........");
    home.plain("play l", "e e");
    assert!(home.plain("play l", "no\ne").contains("Turn 3."));
    assert!(home.plain("resume", "").contains("Turn 3."));
    assert!(home.plain("play l", "yes").contains("Turn 0."));
}

#[test]
fn a_new_game_starts_beside_a_damaged_save_and_leaves_it_alone() {
    let home = Home::with("saves/orc.save", "{ torn");
    home.plain("play orc", "e");
    assert_eq!(home.read("saves/orc.save"), "{ torn");
    assert_eq!(home.trace("--resume saves/orc-2.save", "")[0]["turn"], 1);
}

fn win(home: &Home, stem: &str) {
    assert_says(&home.plain(&format!("play {stem}"), &recorded_moves(stem)), &["You won"]);
}

#[test]
fn progress_outlives_its_own_damage_and_two_games_at_once() {
    let home = Home::with("saves/scores.json", "damaged neighbour");
    let (home, stems) = (&home, ["orc", "sentry", "hound"]);
    std::thread::scope(|scope| stems.into_iter().for_each(|stem| drop(scope.spawn(move || win(home, stem)))));
    home.write("saves/progress.json", "torn");
    win(home, "dash");
    std::fs::remove_file(home.path("saves/progress.json")).unwrap();
    win(home, "dash");
    let progress = home.read("saves/progress.json");
    assert!(["orc", "sentry", "hound", "dash"].iter().all(|stem| progress.contains(stem)), "{progress}");
    assert_eq!(
        (home.path("saves/finished").read_dir().unwrap().count(), home.read("saves/scores.json").as_str()),
        (4, "damaged neighbour")
    );
}

#[test]
fn a_heist_asks_once_before_it_becomes_unranked() {
    let home = Home::new();
    let out = home.plain("play --seed 1", "wait wait wait undo\nno\nundo\nyes\nundo");
    assert_eq!(
        (out.matches("unranked").count(), out.rsplit("Turn ").next().unwrap().chars().next()),
        (2, Some('1'))
    );
    assert!(home.read("saves/heist.save").contains(r#""practice":true"#));
}
