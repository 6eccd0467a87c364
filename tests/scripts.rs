//! Routines that a level writes itself.

use lastknown::{Level, Outcome, Routine};
use serde_json::{Value, json};

use crate::support::{Home, at, long_form, scenario};

const HALL: &str = "
###########
#@........#
#....g...>#
#.........#
###########";

/// `script` is the only one of a guard who keeps no round.
fn level(script: &str, fields: &str) -> String {
    format!(
        "map = '''{HALL}'''\n[scripts]\nmine = '''\n{script}\n'''\n[legend.g]\nroutines = ['mine', 'idle']\n{fields}"
    )
}

fn guard_after(script: &str, fields: &str, moves: &str) -> Value {
    Home::with("l", level(script, fields)).trace("l", moves).pop().unwrap()["monsters"][0].take()
}

#[test]
fn each_ending_does_what_it_says_and_its_words_are_the_reason() {
    let cases = [
        (r#"go(9, 2, "east")"#, [6, 2], "e"),
        (r#"go(99, 2, "east")"#, [6, 2], "e"),
        (r#"go(post, "east")"#, [5, 2], "e"),
        (r#"flee(4, 2, "east")"#, [6, 1], "ne"),
        (r#"step(7, 0, "east")"#, [6, 2], "e"),
        (r#"face(0, 1, "east")"#, [5, 2], "s"),
        (r#"fn rest() { stand("east"); } rest(); go(1, 1, "never")"#, [5, 2], "e"),
    ];
    for (script, [x, y], facing) in cases {
        let guard = guard_after(script, "facing = 'e'", "wait");
        assert_eq!(guard["faults"], Value::Null, "{script}");
        let seen = [&guard["routine"], &guard["reason"], &guard["pos"], &guard["facing"]];
        assert_eq!(json!(seen), json!(["mine", "east", [x, y, 0], facing]), "{script}");
    }
}

#[test]
fn a_script_that_passes_leaves_the_turn_to_the_next_and_the_inspector_says_why() {
    let home = Home::with("l", level(r#"pass(`only ${turn} so far`)"#, "facing = 'e'"));
    let told = home.feed(&["play", "l", "--plain"], "wait mind:1").out;
    assert!(told.contains("The guard: idle.") && told.contains("Not mine: only 1 so far."), "{told}");
}

#[test]
fn it_knows_where_the_player_is_only_by_its_senses() {
    let script = r#"if !known(you) { stand("nothing") } stand(`${you} ${sees_you} ${heading}`)"#;
    let reason = |fields| guard_after(script, fields, "s e")["reason"].take();
    assert_eq!(reason("facing = 'e'"), "nothing");
    assert_eq!(reason("facing = 'e'\nradar = 9"), "2,2 false");
    assert_eq!(reason("facing = 'w'"), "2,2 true east");
}

#[test]
fn it_reads_the_map_its_round_and_the_dice() {
    let script = r#"let n = dice.roll(6); stand(`${map.is_open(0, 0)} ${map.is_open(1, 1)} ${round.waypoint(3)} ${n in 1..=6}`)"#;
    assert_eq!(guard_after(script, "patrol = [[6, 2], [7, 3]]", "wait")["reason"], "false true 7,3 true");
}

#[test]
fn notes_outlast_a_turn_a_save_and_are_taken_back_by_an_undo() {
    let home = Home::with("l", level(r#"notes.a += 2; stand(`count ${notes.a}`)"#, "facing = 'e'"));
    let whole = home.trace("l", "wait*5").pop().unwrap();
    home.trace("l --save s", "wait*3");
    assert_eq!(home.trace("--resume s", "wait*2").pop().unwrap(), whole);
    assert_eq!(whole["monsters"][0]["reason"], "count 10");
    let told = home.feed(&["resume", "s", "--plain"], "undo:2 mind:1").out;
    assert!(told.contains("Count 2.") && told.contains("Notes: a=2."), "{told}");
}

#[test]
fn walking_into_the_player_is_a_blow_and_a_whisper_strikes_a_script_out() {
    let rest = r#"[scripts]; bite = 'go(you, "bites")'; [legend.g]; sight = 0; radar = 9; routines = ["bite", "idle"]; [player]; items = ["whisper"]"#;
    let bitten = scenario("@.g>", rest).play("wait*2");
    assert_eq!((bitten.hp(), bitten.monster(1).routine()), (4, Routine::Script1));
    let spared = scenario("@.g>", rest).play("wait use:whisper:1,0:script1 wait");
    assert_eq!(
        (spared.hp(), spared.monster(1).routine(), spared.monster(1).pos()),
        (6, Routine::Idle, at(1, 0))
    );
}

#[test]
fn the_solver_waits_for_a_script_that_keeps_time() {
    let rest = r#"[scripts]; gate = 'if turn < 9 { stand("bars the way") } go(2, 1, "gives way")'
        [legend.g]; sight = 0; invulnerable = true; routines = ["gate"]"#;
    let map = "@.g.>\n##.##";
    let moves = Home::with("l", long_form(&[map], rest)).run("solve l").out;
    assert_eq!(scenario(map, rest).play(&moves).now().outcome(), Outcome::Won);
}

#[test]
fn check_names_the_line_and_the_column_in_the_level_file() {
    let cases = [
        ("let a = 1;\n  let = 2;", "l:10:7: error: in the script `mine`: "),
        (
            "// é\nstand(\"é\" + yuo)",
            "l:10:13: error: in the script `mine`: unknown name `yuo`; did you mean `you`?",
        ),
        (
            "if turn > 99 { stnad(\"a\") }",
            "l:9:16: error: in the script `mine`: unknown function `stnad`; did you mean `stand`?",
        ),
        (
            "go(here)",
            "l:9:1: error: in the script `mine`: write go(x, y, \"reason\") or go(place, \"reason\")",
        ),
        ("stand(here.w)", "l:9:12: error: in the script `mine`: unknown field `w`"),
        ("stand(“a”)", "curly"),
        ("stand('hello')", "a text needs double quotes"),
        ("if hp > 0.5 { stand(\"a\") }", "only whole numbers"),
        ("if sees_you and hp > 1 { stand(\"a\") }", "write && for and"),
        ("goto(you, \"a\")", "did you mean `go`?"),
        ("if sees_you { pass(\"a\")\nstand(\"a\")", "a `;` or a `}` is missing before this"),
        (
            "fn far(n) { let m = n; m > hp }\nstand(\"a\")",
            "l:9:28: error: in the script `mine`: a function cannot see `hp`; pass it in",
        ),
        (
            "go(you.x, 1, \"a\")",
            "l:9:8: warning: the script `mine` fails on turn 1: it uses a place that it does not know",
        ),
        (
            "go(you, \"a\")",
            "l:9:1: warning: the script `mine` fails on turn 1: it uses a place that it does not know",
        ),
        ("let a = 1;", "warning: the script `mine` fails on turn 1: it ran out without"),
    ];
    for (script, message) in cases {
        for line_end in ["\n", "\r\n"] {
            Home::with("l", level(script, "facing = 'e'").replace('\n', line_end))
                .run("check --strict l")
                .fails_with(message);
        }
    }
}

#[test]
fn the_table_of_scripts_is_checked_like_any_other() {
    let seven = (1..=7).map(|n| format!("s{n} = 'pass(\"\")'; ")).collect::<String>();
    let cases = [
        ("[scripts]; chase = ''".into(), "`chase` is a built-in routine"),
        ("[scripts]; a = ''; A = ''".into(), "given twice"),
        ("[scripts]; 'a!' = ''".into(), "cannot name a script"),
        ("[scripts]; a = 3".into(), "expected text"),
        ("[scripts]; idler = ''".into(), "no monster runs `idler`"),
        ("[scripts]; a = \"\\n\\n1 +* 2\"".into(), "in the script `a`, line 3:"),
        ("[scripts]; ambush = ''; [legend.g]; routines = ['ambsh']".into(), "did you mean `ambush`?"),
        ("[legend.g]; routines = ['script1']".into(), "unknown routine"),
        ("[scripts]; a = ''; [legend.g]; routines = ['wander', 'a']".into(), "`a` never runs"),
        (
            format!("[scripts]; {seven}[legend.g]; routines = ['s1', 's2', 's3', 's4', 's5', 's6', 's7']"),
            "limit of 6",
        ),
    ];
    for (rest, message) in cases {
        Home::with("l", long_form(&[HALL], &rest)).run("check --strict l").fails_with(message);
    }
    let crowd = |guards| {
        long_form(
            &[&format!("@{}", "g".repeat(guards))],
            "[scripts]; a = ''; [legend.g]; speed = 400; routines = ['a']",
        )
    };
    assert!(Level::parse("l", &crowd(100)).is_ok());
    assert!(Level::parse("l", &crowd(101)).unwrap_err().to_string().contains("more than 400 times"));
}

#[test]
fn a_stranger_s_script_cannot_reach_outside_or_hoard() {
    let refused = [
        "print(1)",
        "debug(1)",
        "sleep(1)",
        "timestamp()",
        "eval(\"1\")",
        "import \"a\" as a;",
        "open_file(\"a\")",
        "let a = [1];",
        "let a = #{};",
        "let f = Fn(\"go\");",
        "let f = |a| a;",
        "fn f() {} let g = f; g.curry(g);",
        "fn f() {} let g = f; curry(g, g);",
        "try { go(1, 1, \"a\") } catch {}",
    ];
    for script in refused.map(String::from).into_iter().chain(["(".repeat(5000), "1+".repeat(5000) + "1"]) {
        let report = Level::parse("l", &level(&script, "")).err().unwrap_or_else(|| panic!("{script} loads"));
        assert!(report.to_string().contains("in the script `mine`"), "{report}");
    }
}

#[test]
fn a_fault_in_play_makes_the_routine_pass_and_is_shown() {
    let cases = [
        ("loop {}", "more than 5000 steps"),
        ("for i in 0..9223372036854775807 {}", "more than 5000 steps"),
        ("fn f(n) { ((((f(n + 1))))) + 1 } f(0)", "more than 8 deep"),
        ("let s = \"ab\"; loop { s += s; }", "longer than 400"),
        ("let s = \"ab\"; loop { s = `${s}${s}`; }", "longer than 400"),
        ("notes.a = 7; 1 / (turn - turn)", "divides by zero"),
        ("notes.a = 2 ** 64", "too large"),
        ("notes.a = \"one\"; stand(\"\")", "cannot be set"),
        ("notes = 1; stand(\"\")", "`notes` was replaced"),
        ("if you { }", "known("),
        ("go(1, 1, 1)", "write go("),
    ];
    for (script, words) in cases {
        let guard = guard_after(script, "facing = 'e'", "wait");
        let fault = guard["faults"][0].as_str().unwrap_or_default();
        assert!(
            guard["routine"] == "idle" && fault.starts_with("mine, line 9: ") && fault.contains(words),
            "{script}: {fault}"
        );
    }
    let home = Home::with("l", level(cases[5].0, "facing = 'e'"));
    let told = home.feed(&["play", "l", "--plain"], "wait mind:1").out;
    assert!(told.contains("Fault: mine, line 9") && !told.contains("Notes"), "{told}");
}

#[test]
fn its_words_stay_text() {
    let reason = guard_after(r#"stand("\x1b[2J\u202ea\nb")"#, "facing = 'e'", "wait")["reason"].take();
    assert_eq!(reason, "\u{fffd}[2J\u{fffd}a b");
}

#[test]
fn a_script_that_asks_what_it_heard_hears_with_no_other_routine() {
    let script = r#"if known(heard) { stand(`heard ${heard}`) } pass("quiet")"#;
    assert_eq!(
        guard_after(script, "sight = 0\n[player]\nitems = ['stone']", "throw:3,1")["reason"],
        "heard 3,1"
    );
}

#[test]
fn solve_and_sim_warn_of_a_fault_that_their_games_met() {
    for (script, is_faulty) in [(r#"stand(`${1 / (turn - 2)}`)"#, true), (r#"stand("sound")"#, false)] {
        let home = Home::with("l", level(script, "sight = 0"));
        for command in ["solve l", "sim l --seeds 0..2"] {
            let told = home.run(command).err;
            assert_eq!(
                told.matches("a script failed in play: mine, line 9").count(),
                usize::from(is_faulty),
                "{command}: {told}"
            );
        }
    }
}
