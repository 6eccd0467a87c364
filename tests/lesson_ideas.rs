//! Every lesson shows what it claims, and needs it. `tests/ideas/` has a file for each:
//!
//! ```toml
//! fires = ['"routine":"pursue"', "follows the only way on"]   # all are in the trace of the recorded win, in this order
//! without = [['items = ["decoy"]', ""]]                       # replacements that take the idea out of the level
//! ```
//!
//! `LESSON=name` runs one.

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Home, read_repository, recorded_moves, repository, scaled};

const BUDGET: u32 = 150_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Idea {
    fires: Vec<String>,
    without: Vec<[String; 2]>,
}

struct Lesson {
    stem: String,
    text: String,
    moves: String,
    idea: Idea,
}

fn lessons() -> Vec<Lesson> {
    let stems = repository("levels")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
    let lesson = |stem: String| Lesson {
        text: read_repository(&format!("levels/{stem}.toml")),
        moves: recorded_moves(&stem),
        idea: toml::from_str(&read_repository(&format!("tests/ideas/{stem}.toml"))).unwrap(),
        stem,
    };
    stems.filter(|stem| std::env::var("LESSON").ok().is_none_or(|only| only == *stem)).map(lesson).collect()
}

/// What a game has cost besides turns: whether it was seen, its wounds, and whom it felled.
fn costs(trace: &[Value]) -> [u64; 3] {
    let monsters = |line: &Value| line["monsters"].as_array().unwrap().clone();
    let hp = |line: &Value| line["player"]["hp"].as_u64().unwrap();
    [
        trace.iter().flat_map(monsters).any(|it| it["sees_player"] == true).into(),
        trace.windows(2).map(|turns| hp(&turns[0]).saturating_sub(hp(&turns[1]))).sum(),
        trace
            .windows(2)
            .map(|turns| monsters(&turns[0]).len().saturating_sub(monsters(&turns[1]).len()) as u64)
            .sum(),
    ]
}

#[test]
fn each_lessons_technique_fires_in_its_recorded_win() {
    for Lesson { stem, text, moves, idea } in lessons() {
        let trace = Home::with("l", text).feed(&["trace", "l", "--moves", &moves], "").out;
        assert!(!idea.fires.is_empty() && trace.contains(r#""outcome":"won""#), "{stem}");
        let mut lines = trace.lines().peekable();
        for words in idea.fires {
            while lines.next_if(|line| !line.contains(&words)).is_some() {}
            assert!(lines.peek().is_some(), "{stem}: no {words}");
        }
    }
}

#[test]
fn without_its_idea_the_solver_finds_no_win_as_good_within_par() {
    for Lesson { stem, text, moves, idea } in lessons() {
        let par = lastknown::Level::parse(&stem, &text).unwrap().par().unwrap() as usize;
        let recorded = costs(&Home::with("l", &text).trace("l", &moves));
        let without = idea.without.iter().fold(text, |text, [from, to]| {
            assert!(text.contains(from), "{stem} has no {from}");
            text.replace(from, to)
        });
        let home = Home::with("l", without);
        assert_eq!(home.run("check l").status, 0, "{stem}");
        let unseen = if recorded[0] == 0 { "--unseen" } else { "" };
        let solved = home.run(&format!("solve l --budget {} {unseen}", scaled(BUDGET)));
        if solved.status != 0 {
            // Any other failure, such as a crash, would prove nothing about the lesson.
            let is_verdict = ["none found in", "there is no way"].iter().any(|it| solved.err.contains(it));
            assert!(solved.status == 1 && is_verdict, "{stem}: status {}: {}", solved.status, solved.err);
        } else if solved.out.split_whitespace().count() <= par {
            let trace = home.trace("l", &solved.out);
            let is_worse = costs(&trace).into_iter().zip(recorded).any(|(found, recorded)| found > recorded);
            assert!(trace.last().unwrap()["outcome"] == "won" && is_worse, "{stem}: {}", solved.out);
        }
    }
}
