//! `exercise` and `grade`. `tests/answers/` has a model answer to each exercise.

use serde_json::Value;

use crate::support::{Home, assert_says, read_repository};

fn names() -> Vec<String> {
    Home::new().run("exercise").out.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

fn model(name: &str) -> String {
    read_repository(&format!("tests/answers/{name}.rhai"))
}

fn answered(name: &str, script: &str) -> String {
    let starter = Home::new().run(&format!("exercise {name}")).out;
    format!("{}{script}'''\n", starter.split("// Write your routine").next().unwrap())
}

fn grade(name: &str, script: &str) -> Value {
    Home::with("a.toml", answered(name, script)).run("grade a.toml --json").out.parse().unwrap()
}

#[test]
fn the_model_answers_pass_and_the_empty_ones_check_clean_and_fail() {
    let (home, names) = (Home::new(), names());
    let order = "terminator evade patrol zelda last-known slide hound route control-points catch";
    assert_eq!(names.join(" "), order);
    home.write("empty/README.md", "The homework");
    for name in &names {
        home.write(&format!("model/{name}.toml"), answered(name, &model(name)));
        assert_eq!(home.run(&format!("exercise {name} empty/{name}.toml")).status, 0);
    }
    assert_eq!(home.run("check --strict model empty").err, "");
    let (passed, failed) = (home.run("grade model"), home.run("grade empty"));
    assert_eq!((passed.status, passed.out.matches(": passed, on ").count()), (0, 10), "{}", passed.out);
    assert_eq!((failed.status, failed.out.matches(": FAILED").count()), (1, 10), "{}", failed.out);
    assert_says(&failed.err, &["10 of 10 answers did not pass"]);
}

#[test]
fn the_usual_mistakes_fail_and_are_told_what_should_have_happened() {
    let but = |name: &str, right: &str, wrong: &str| {
        assert!(model(name).contains(right), "{name} has no {right}");
        model(name).replace(right, wrong)
    };
    let greedy = "if known(notes.aim) && here != notes.aim { go(notes.aim, \"\") } let best = (); \
                  for it in map.links(here) { if distance(it, you) <= distance(here, you) && it != notes.from \
                  && (best == () || map.cost(here, it) < map.cost(here, best)) { best = it; } } \
                  if best == () { stand(\"is stuck\") } notes.from = here; notes.aim = best; go(best, \"is greedy\")";
    let forgetful = "let way = place(sign(you.x - here.x), sign(you.y - here.y)); \
                     if here + way in map.neighbours(here) { go(you, \"\") } step(way.y.abs(), way.x.abs(), \"slides\")";
    let mistakes = [
        ("terminator", "go(you, \"goes\")".into(), "bumping into a wall"),
        (
            "terminator",
            but("terminator", "sign(you.y - here.y)", "sign(here.y - you.y)"),
            "The built-in `hunt` says",
        ),
        ("terminator", "step(you.x - here.x, 0, \"\")".into(), "`step` takes -1, 0 or 1"),
        ("evade", but("evade", "countdown == 0", "!sees_you"), "runs on, though you cannot be seen"),
        ("patrol", but("patrol", "notes.next += 1", "notes.next = 1 - notes.next"), "walks to waypoint 3 of"),
        (
            "patrol",
            "let n = 0; if here == round.waypoint(n) { n += 1; } go(round.waypoint(n), \"\")".into(),
            "The built-in `patrol` says",
        ),
        ("zelda", "if sees_you { go(you, \"\") } pass(\"sees nobody\")".into(), "charges at the spot"),
        (
            "zelda",
            "if countdown > 0 { go(last_known, \"\") } pass(\"\")".into(),
            "The built-in `return` says",
        ),
        ("last-known", "if sees_you { go(you, \"\") } go(post, \"\")".into(), "The built-in `pursue` says"),
        (
            "last-known",
            but("last-known", "go(post, \"goes back\")", "stand(\"\")"),
            "The built-in `return` says",
        ),
        ("slide", forgetful.into(), "its last four turns ended at"),
        ("hound", but("hound", "if known(trail) { notes.way = trail; }", "notes.way = trail;"), "from water"),
        ("route", "go(you, \"\")".into(), "steps away"),
        ("route", but("route", "shift()", "pop()"), "steps away"),
        ("control-points", greedy.into(), "that link costs"),
        ("catch", "if countdown > 0 { go(last_known, \"\") } go(post, \"\")".into(), "have caught the bot"),
    ];
    for (name, script, words) in mistakes {
        let line = grade(name, &script);
        assert!(
            line["passed"] == false && line["failure"].to_string().contains(words),
            "{name}, {script}: {line}"
        );
    }
}

#[test]
fn a_failed_case_opens_on_its_turn_and_is_not_graded_again() {
    let home = Home::with(
        "class/ann.toml",
        answered("terminator", "if turn > 1 { stand(\"rests\") }\ngo(you, \"goes\")"),
    );
    let line: Value = home.run("grade class --json").out.parse().unwrap();
    let (case, turn) = (line["case_file"].as_str().unwrap(), &line["failure"]["turn"]);
    assert_eq!(home.run(&format!("check --strict {case}")).err, "");
    assert_says(&home.plain(&format!("play {case}"), "mind:1"), &[&format!("Turn {turn}. "), "Rests."]);
    home.write(case, "edited");
    assert_eq!(home.run("grade class --json").out.parse::<Value>().unwrap(), line);
    assert_eq!(home.read(case), "edited");
}

#[test]
fn only_the_answer_and_its_functions_count_and_a_fault_has_the_students_own_line() {
    let rigged =
        answered("terminator", "go(you, \"\")").replace("steering = \"path\"", "steering = \"terminator\"");
    assert_eq!(Home::with("a", rigged).run("grade a").status, 1);
    let text = answered("terminator", "step(way(here.x, you.x), way(here.y, you.y), \"\")");
    let with = |function: &str| {
        Home::with("a", format!("functions = '''\n{function}\n'''\n{text}").replace('\n', "\r\n"))
    };
    assert_eq!(with("fn way(a, b) { sign(b - a) }").run("grade a").status, 0);
    assert_says(
        &with("fn way(a, b) {\n(b - a) / abs(b - a) }").run("grade a").out,
        &["line 3 has a fault: it divides by zero"],
    );
}

#[test]
fn a_file_that_cannot_be_graded_is_named_and_the_rest_are_graded() {
    let home = Home::with("c/1.toml", answered("evade", "stnad(\"\")"));
    home.write("c/2.toml", "@.>");
    home.write("c/3.toml", answered("evade", &model("evade")).replace("\"evade\"", "\"evaed\""));
    home.write("c/4.toml", answered("evade", &model("evade")));
    let ran = home.run("grade c");
    assert_says(
        &ran.out,
        &["did you mean `stand`?", "it has no `exercise", "did you mean `evade`?", "4.toml: evade: passed"],
    );
    assert_eq!(ran.status, 1);
    home.run("exercise hound c/2.toml").fails_with("it is there already");
    assert_eq!(home.read("c/2.toml"), "@.>");
}

#[test]
fn a_level_s_moves_are_played_as_far_as_they_go() {
    let home = Home::with("l", "moves = 'e e n e'\nmap = '@....>'");
    assert_says(&home.run("check l").err, &["l:1:9: warning: move 3, `n`, is not played"]);
    assert_says(&home.plain("play l", "undo"), &["Turn 2.", "Turn 1."]);
}
