//! The lessons, key files and data folder of release 5f4fc01, which every later one must keep. See `README.md`.

use std::collections::BTreeMap;

use lastknown::{Level, Playthrough};
use serde_json::json;

use super::{Recording, compare, files, frozen};
use crate::support::{Home, body};

#[test]
fn every_lesson_keeps_its_name() {
    let games = files(&frozen("games"));
    let lessons: Vec<&str> = games.keys().filter_map(|file| file.strip_suffix("-win.jsonl")).collect();
    assert_eq!(lessons.len(), 23);
    for lesson in lessons {
        assert!(Level::built_in(lesson).is_some(), "{lesson}");
    }
}

#[test]
fn every_binding_of_a_key_file_survives_and_no_other_action_takes_its_keys() {
    for (name, bytes) in files(&frozen("keys")) {
        let ran = Home::with("keys.toml", &bytes).run("keys --keys keys.toml");
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{name}");
        let read = |text: &str| toml::from_str::<BTreeMap<String, Vec<String>>>(text).unwrap();
        let now = read(&ran.out);
        for (action, keys) in read(str::from_utf8(&bytes).unwrap()) {
            assert_eq!(now.get(&action), Some(&keys), "{name}: {action}");
            for key in &keys {
                assert_eq!(now.values().filter(|bound| bound.contains(key)).count(), 1, "{name}: {key}");
            }
        }
    }
}

/// A home with a copy of the frozen save folder.
fn old_home() -> Home {
    let home = Home::new();
    for folder in ["", "/finished"] {
        for (name, bytes) in files(&frozen(&format!("data{folder}"))) {
            home.write(&format!("saves{folder}/{name}"), bytes);
        }
    }
    home
}

/// Wins the lesson and the heist that the folder has half played.
fn finish_both(home: &Home) {
    for (slot, name) in [("saves/hound.save", "hound-win"), ("saves/heist.save", "heist-3")] {
        let game = Recording::named("", name);
        home.plain(&format!("resume {slot}"), &game.moves_after(game.saved_after));
    }
}

#[test]
fn a_later_win_adds_to_the_old_progress_scores_and_finished_games() {
    let home = old_home();
    finish_both(&home);

    let progress = body(&home.path("saves/progress.json"));
    compare(&body(&frozen("data/progress.json")), &progress).unwrap();
    assert_eq!(progress["lessons"]["hound"]["turns"], 44);

    let scores = body(&home.path("saves/scores.json"));
    let runs = scores["runs"].as_array().unwrap();
    let mut wanted = body(&frozen("data/scores.json"))["runs"].as_array().unwrap().clone();
    wanted.push(json!({"seed": "3", "outcome": "won", "turns": 579, "practice": false}));
    assert_eq!(runs.len(), wanted.len());
    for run in wanted {
        assert!(runs.iter().any(|now| compare(&run, now).is_ok()), "{run} is not in {scores}");
    }

    let (then, now) = (files(&frozen("data/finished")), files(&home.path("saves/finished")));
    assert_eq!(now.len(), then.len() + 2);
    for (name, bytes) in then {
        assert!(now.get(&name) == Some(&bytes), "{name} has changed");
    }
}

#[cfg(unix)]
#[test]
fn the_menu_shows_the_old_progress_scores_and_finished_games_before_and_after_a_win() {
    use crate::program::terminal::Terminal;

    let home = old_home();
    let check = || {
        let mut terminal = Terminal::tall_menu(&home);
        for best in body(&frozen("data/progress.json"))["lessons"].as_object().unwrap().values() {
            terminal.shows_in_one_row(&["✓", &best["turns"].to_string()]);
        }
        terminal.click_on("Scores");
        for run in body(&frozen("data/scores.json"))["runs"].as_array().unwrap() {
            let mark = if run["practice"] == true { "unranked" } else { "" };
            terminal.shows_in_one_row(&[&run["points"].to_string(), &run["turns"].to_string(), mark]);
        }
        let mut terminal = Terminal::tall_menu(&home);
        terminal.click_on("Replays");
        for name in files(&frozen("data/finished")).into_keys() {
            let saved = Playthrough::load(&frozen("data/finished").join(name)).unwrap();
            let game = saved.game();
            terminal.shows_in_one_row(&[game.level().name(), &format!("turn {}", game.turn())]);
        }
    };
    check();
    finish_both(&home);
    check();
}
