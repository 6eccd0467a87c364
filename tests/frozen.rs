//! Every game that an earlier release stored plays as it did. See `frozen/README.md`.

mod api;
mod first_release;
mod second_release;

use std::collections::BTreeMap;
use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use lastknown::{Outcome, Playthrough};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Home, body, hash, repository};

/// The folder of each release, with the number of its recorded games and of its finished ones.
const RELEASES: [(&str, usize, usize); 2] = [("", 60, 5), ("59d0c22", 21, 19)];

/// The fields whose values are only for show.
const FOR_SHOW: [&str; 5] = ["reason", "step", "events", "refused", "route_sum"];

fn frozen(path: &str) -> PathBuf {
    repository("tests/frozen").join(path)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Recording {
    /// The level's file. Without one, the level is only in the save.
    level: Option<String>,
    view: bool,
    /// How many of the moves its save has had.
    saved_after: usize,
    moves: String,
    save: PathBuf,
    /// One line before the first move, and one after each.
    trace: Vec<Value>,
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Recording {
    fn named(release: &str, name: &str) -> Self {
        let text = fs::read_to_string(frozen(release).join(format!("games/{name}.jsonl"))).unwrap();
        let (head, trace) = text.split_once('\n').unwrap();
        let save = frozen(release).join(format!("saves/{name}.save"));
        Self { save, trace: json_lines(trace), ..serde_json::from_str(head).unwrap() }
    }

    /// The games whose levels can also be played anew.
    fn all() -> impl Iterator<Item = Self> {
        RELEASES.into_iter().flat_map(|(release, count, _)| {
            let games = files(&frozen(release).join("games"));
            assert_eq!(games.len(), count);
            games.into_keys().map(move |file| Self::named(release, file.trim_end_matches(".jsonl")))
        })
    }

    /// The games whose scripts give other results in a new game.
    fn with_old_scripts() -> [Self; 2] {
        ["lenient", "limits"].map(|name| {
            let save = frozen(&format!("59d0c22-scripts/{name}.save"));
            let trace = json_lines(&fs::read_to_string(save.with_extension("jsonl")).unwrap());
            let trace =
                trace.iter().map(|line| json!({"turn": line["turn"], "hash": line["hash"]})).collect();
            Self { save, trace, saved_after: 4, moves: ["wait"; 8].join(" "), ..Self::default() }
        })
    }

    fn moves_after(&self, played: usize) -> String {
        self.moves.split(' ').skip(played).collect::<Vec<_>>().join(" ")
    }

    /// Traces the game that `start` opens, which has had `played` of the moves.
    fn check_trace(&self, home: &Home, start: &str, played: usize) {
        let view = if self.view { "--view" } else { "" };
        let lines = home.trace(&format!("{start} {view}"), &self.moves_after(played));
        for (index, (then, now)) in self.trace[played..].iter().zip(&lines).enumerate() {
            if let Err(difference) = compare_lines(then, now) {
                panic!("{:?}, after {} moves: {difference}", self.save, played + index);
            }
        }
        assert_eq!(lines.len(), self.trace.len() - played, "{:?}", self.save);
    }

    /// Takes the game back by one move, and then to its start in strides.
    fn check_history(&self, mut saved: Playthrough) {
        assert_eq!(saved.game().turn(), self.trace[self.saved_after]["turn"], "{:?}", self.save);
        let strides = (0..self.saved_after - 1).step_by(9).rev();
        for played in [self.saved_after, self.saved_after - 1].into_iter().chain(strides) {
            let then = &self.trace[played];
            saved.rewind_to(then["turn"].as_u64().unwrap() as u32);
            assert_eq!(hash(saved.game()), then["hash"], "{:?}, turn {}", self.save, then["turn"]);
        }
    }
}

/// The level with the upgrade step of the changelog applied: one that has no `rules` key gets `rules = 1`.
fn pinned(level: &str) -> String {
    match toml::from_str::<toml::Table>(level) {
        Ok(keys) if keys.contains_key("rules") => level.into(),
        Ok(keys) if !keys.is_empty() => format!("rules = 1\n{level}"),
        _ => format!("rules = 1\nmap = '''\n{level}'''"),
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
fn every_level_with_its_edition_pinned_plays_move_for_move_and_hash_for_hash() {
    for game in Recording::all() {
        let saved = body(&game.save);
        let file = game.level.as_ref().map(|name| fs::read_to_string(frozen("levels").join(name)).unwrap());
        let home = Home::with("level", pinned(file.as_deref().or(saved["level"].as_str()).unwrap()));
        game.check_trace(&home, &format!("level --seed {}", saved["state"]["seed"].as_str().unwrap()), 0);
    }
}

#[test]
fn every_save_has_its_whole_history_and_plays_on_to_the_same_end_even_once_this_release_has_written_it() {
    for game in Recording::all().chain(Recording::with_old_scripts()) {
        let home = Home::with("old.save", fs::read(&game.save).unwrap());
        Playthrough::load(&game.save).unwrap().save(&home.path("again.save")).unwrap();
        for name in ["old.save", "again.save"] {
            game.check_history(Playthrough::load(&home.path(name)).unwrap());
            game.check_trace(&home, &format!("--resume {name}"), game.saved_after);
        }
    }
}

#[test]
fn every_finished_game_opens_with_its_whole_history() {
    for (release, _, count) in RELEASES {
        let folder = frozen(release).join("data/finished");
        assert_eq!(files(&folder).len(), count);
        for name in files(&folder).into_keys() {
            let mut saved = Playthrough::load(&folder.join(&name)).unwrap();
            saved.rewind_to(0);
            assert_eq!(saved.game().turn(), 0, "{name}");
            for word in body(&folder.join(&name))["moves"].as_str().unwrap().split(' ') {
                saved.step(word.parse().unwrap()).unwrap();
            }
            assert_ne!(saved.game().outcome(), Outcome::Playing, "{name}");
            assert!(name.ends_with(&format!("-{}.save", hash(saved.game()))), "{name}");
        }
    }
}
