//! What release 5f4fc01 did, and every later one must. See `frozen/README.md`.

mod api;
mod second_release;

use std::collections::BTreeMap;
use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use lastknown::{Level, Outcome, Playthrough};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Home, repository};

/// The fields whose values are only for show.
const FOR_SHOW: [&str; 5] = ["reason", "step", "events", "refused", "route_sum"];

fn frozen(path: &str) -> PathBuf {
    repository("tests/frozen").join(path)
}

#[derive(Deserialize)]
struct Recording {
    level: String,
    seed: String,
    view: bool,
    /// How many of the moves its save has had.
    saved_after: usize,
    moves: String,
    #[serde(skip)]
    name: String,
    /// One line before the first move, and one after each.
    #[serde(skip)]
    trace: Vec<Value>,
}

impl Recording {
    fn named(name: &str) -> Self {
        let text = fs::read_to_string(frozen(&format!("games/{name}.jsonl"))).unwrap();
        let (head, trace) = text.split_once('\n').unwrap();
        let trace = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { name: name.into(), trace, ..serde_json::from_str(head).unwrap() }
    }

    fn all() -> impl Iterator<Item = Self> {
        let games = files(&frozen("games"));
        assert_eq!(games.len(), 2 * 23 + 2 + 12);
        games.into_keys().map(|file| Self::named(file.trim_end_matches(".jsonl")))
    }

    fn save(&self) -> PathBuf {
        frozen(&format!("saves/{}.save", self.name))
    }

    fn moves_after(&self, played: usize) -> String {
        self.moves.split(' ').skip(played).collect::<Vec<_>>().join(" ")
    }

    /// Traces the game that `start` opens, which has had `played` of the moves.
    fn check_trace(&self, start: &[&str], played: usize) {
        let moves = self.moves_after(played);
        let view: &[&str] = if self.view { &["--view"] } else { &[] };
        let lines = Home::new().feed(&[&["trace", "--moves", &moves], start, view].concat(), "").lines();
        for (index, (then, now)) in self.trace[played..].iter().zip(&lines).enumerate() {
            if let Err(difference) = compare_lines(then, now) {
                panic!("{}, after {} moves: {difference}", self.name, played + index);
            }
        }
        assert_eq!(lines.len(), self.trace.len() - played, "{}", self.name);
    }

    /// Takes a game back to its middle and then to its start.
    fn check_history(&self, mut saved: Playthrough, played: usize) {
        let last = self.trace[played]["turn"].as_u64().unwrap() as u32;
        assert_eq!(saved.game().turn(), last, "{}", self.name);
        for turn in [last, last - 1, last / 2, 0] {
            saved.rewind_to(turn);
            let then = self.trace.iter().find(|line| line["turn"] == turn).unwrap();
            assert_eq!(format!("{:016x}", saved.game().hash()), then["hash"], "{}, turn {turn}", self.name);
        }
    }
}

fn compare_lines(then: &Value, now: &Value) -> Result<(), String> {
    if then.get("refused").is_none() && now.get("refused").is_some() {
        return Err(format!("the move was played, and is now refused: {}", now["refused"]));
    }
    compare(then, now)
}

/// `now` must hold all that `then` did, and may have more fields.
fn compare(then: &Value, now: &Value) -> Result<(), String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (field, then) in then {
                let now = now.get(field).ok_or_else(|| format!("{field} is gone"))?;
                if !FOR_SHOW.contains(&field.as_str()) {
                    compare(then, now).map_err(|difference| format!("{field}: {difference}"))?;
                } else if !is_same_type(then, now) {
                    return Err(format!("{field}: {then} is now {now}"));
                }
            }
            Ok(())
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                compare(then, now).map_err(|difference| format!("[{index}]: {difference}"))?;
            }
            Ok(())
        }
        _ if then == now => Ok(()),
        _ => Err(format!("{then} is now {now}")),
    }
}

/// The one list that is for show, `events`, is of sentences.
fn is_same_type(then: &Value, now: &Value) -> bool {
    discriminant(then) == discriminant(now)
        && now.as_array().is_none_or(|list| list.iter().all(Value::is_string))
}

/// The files in a folder itself, by name.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read(&path).unwrap())).collect()
}

#[test]
fn the_comparison_forgives_only_wording_and_new_fields() {
    let then = json!({"hash": "1", "events": ["a"], "monsters": [{"hp": 3, "step": "b", "target": null}]});
    let with = |pointer: &str, value: Value| {
        let mut now = then.clone();
        *now.pointer_mut(pointer).unwrap() = value;
        compare_lines(&then, &now).is_ok()
    };
    assert!(with("/events", json!(["c", "d"])));
    assert!(with("/monsters/0", json!({"hp": 3, "step": "c", "target": null, "lamp": true})));
    assert!(!with("/hash", json!("2")));
    assert!(!with("/events", json!([1])));
    assert!(!with("/monsters", json!([])));
    assert!(!with("/monsters/0/hp", json!(2)));
    assert!(!with("/monsters/0/step", json!(null)));
    assert!(!with("/monsters/0", json!({"hp": 3, "step": "b"})));
    let refused = json!({"refused": "no"});
    assert!(compare_lines(&json!({}), &refused).is_err() && compare_lines(&refused, &json!({})).is_err());
}

#[test]
fn every_game_plays_move_for_move_and_hash_for_hash() {
    for game in Recording::all() {
        let level = frozen("levels").join(&game.level);
        game.check_trace(&[level.to_str().unwrap(), "--seed", &game.seed], 0);
    }
}

#[test]
fn every_save_opens_with_its_whole_history() {
    for game in Recording::all() {
        let saved = Playthrough::load(&game.save()).unwrap();
        let home = Home::new();
        saved.save(&home.path("again.save")).unwrap();
        game.check_history(saved, game.saved_after);
        game.check_history(Playthrough::load(&home.path("again.save")).unwrap(), game.saved_after);
    }
}

#[test]
fn every_save_plays_on_to_the_same_end() {
    for game in Recording::all() {
        game.check_trace(&["--resume", game.save().to_str().unwrap()], game.saved_after);
    }
}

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
        let game = Recording::named(name);
        let ran = home.feed(&["resume", slot, "--plain"], &game.moves_after(game.saved_after));
        assert_eq!(ran.status, 0, "{}", ran.err);
    }
}

fn body(path: &Path) -> Value {
    serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap()["body"].take()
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

#[test]
fn every_finished_game_opens_with_its_whole_history() {
    for name in files(&frozen("data/finished")).into_keys() {
        let mut saved = Playthrough::load(&frozen("data/finished").join(&name)).unwrap();
        assert_ne!(saved.game().outcome(), Outcome::Playing, "{name}");
        assert!(name.ends_with(&format!("-{:016x}.save", saved.game().hash())), "{name}");
        saved.rewind_to(0);
        assert_eq!(saved.game().turn(), 0, "{name}");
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
            let mark = if run["practice"] == true { "practice" } else { "" };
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
