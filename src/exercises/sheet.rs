//! Writes an exercise's case as a level file.

use std::collections::BTreeMap;

use toml_writer::ToTomlValue;

use super::cases::Case;
use super::catalogue::{Exercise, Judge};
use crate::game::Command;
use crate::level::Edition;

/// What a student has written.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub script: &'a str,
    pub functions: &'a str,
}

const EMPTY_ANSWER: &str =
    "// Write your routine here, in place of the next line.\nstand(\"has no answer yet\")\n";

impl Exercise {
    /// The level that a student starts from. Its comments set the task.
    pub fn starter(&self) -> String {
        let case = Case::new(self, self.judge.number_of_cases() * 2 / 5);
        let Self { name, title, lesson, task, .. } = self;
        let heading = format!(
            "{title}\n\n{task}\n\
             Write the script `answer`, at the end of this file. Only it and `functions` are graded. The manual's page \
             on scripts tells what a script can use. In the browser, press Grade. In a terminal:\n\n\
             \x20 lastknown play {lesson:<14} play against the technique first\n\
             \x20 lastknown play FILE --watch   see each attempt as you save it\n\
             \x20 lastknown grade FILE          try it on many maps"
        );
        let answer = Answer { script: EMPTY_ANSWER, functions: "" };
        format!("{}\nexercise = \"{name}\"\n{}", comment(&heading), self.level(&case, Some(answer)))
    }

    /// The case, with the thief's moves up to the turn on which the answer went wrong.
    pub(super) fn failed_case(&self, case: &Case, answer: Answer, moves: &[Command], why: &str) -> String {
        let words: Vec<String> = moves.iter().map(Command::to_string).collect();
        let brief = format!("{why}\n\nThis level opens on that turn. {{rewind}} goes back a turn.");
        let (brief, words) = (brief.to_toml_value(), words.join(" ").to_toml_value());
        format!("brief = {brief}\nmoves = {words}\n{}", self.level(case, Some(answer)))
    }

    /// Writes a case as a level file. With no answer, its monster is the built-in one that answers are compared with.
    pub(super) fn level(&self, case: &Case, answer: Option<Answer>) -> String {
        let map: String = case.rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        let mut text = format!(
            "rules = {}\nname = {}\ninspector = \"marks\"\n",
            Edition::NEWEST,
            self.title.to_toml_value()
        );
        if self.judge == Judge::Catch {
            text += "minds = \"earned\"\n";
        }
        if let Some(Answer { functions, .. }) = answer.filter(|it| !it.functions.is_empty()) {
            text += &format!("functions = {}\n", script_string(functions));
        }
        text += &format!("\nmap = '''\n{map}'''\n\n");
        if self.judge == Judge::Links {
            let links: String =
                case.links.iter().map(|(a, b, cost)| format!("    [\"{a}\", \"{b}\", {cost}],\n")).collect();
            let lettered = ('A'..='F').filter(|&label| case.find(label).is_some());
            text.extend(lettered.map(|label| format!("legend.{label}.tile = \"floor\"\n")));
            text += &format!("graph.links = [\n{links}]\n\n");
        }
        text += "[legend.M]\n";
        text.extend(
            self.fields(case, answer.is_none()).iter().map(|(key, value)| format!("{key} = {value}\n")),
        );
        if let Some(Answer { script, .. }) = answer {
            text += &format!("\n[scripts]\nanswer = {}\n", script_string(script));
        }
        text
    }

    fn fields(&self, case: &Case, is_the_reference: bool) -> BTreeMap<&str, String> {
        let own = self.monster.lines().filter_map(|line| line.split_once(" = "));
        let mut fields: BTreeMap<&str, String> = own.map(|(key, value)| (key, value.into())).collect();
        fields.entry("name").or_insert("\"monster\"".into());
        fields.insert("routines", self.routines.clone().unwrap_or(vec!["answer".into()]).to_toml_value());
        if !case.waypoints.is_empty() {
            fields.insert(
                "patrol",
                case.waypoints.iter().map(|at| [at.x, at.y]).collect::<Vec<_>>().to_toml_value(),
            );
        }
        if is_the_reference {
            fields.extend(self.reference.iter().map(|(key, value)| (key.as_str(), value.clone())));
        }
        fields
    }
}

/// Paragraphs are wrapped to fit an editor that shares a screen with the game. Lists are left as they are.
fn comment(text: &str) -> String {
    const COLUMNS: usize = 68;
    let lines = text.split("\n\n").map(|paragraph| {
        match paragraph.lines().any(|line| line.starts_with([' ', '-'])) {
            true => paragraph.to_owned(),
            false => textwrap::fill(&paragraph.replace('\n', " "), COLUMNS),
        }
    });
    let text = lines.collect::<Vec<_>>().join("\n\n");
    text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}

/// Writes a script as a TOML string, without escapes if possible, so that a fault can be traced to its line.
fn script_string(script: &str) -> String {
    let is_literal = !script.contains("'''") && !script.ends_with('\'');
    if is_literal && script.chars().all(|c| !c.is_control() || c == '\n' || c == '\t') {
        format!("'''\n{script}'''")
    } else {
        script.to_toml_value()
    }
}
