//! Routines that a level writes itself.

use lastknown::{Command, Game, Level, Outcome, Routine};
use serde_json::{Value, json};

use crate::support::{Home, at, body, long_form, read_repository, scenario};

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
        (r#"step(1, 0, "east")"#, [6, 2], "e"),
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
    let told = home.plain("play l", "wait mind:1");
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
    let told = home.plain("resume s", "undo:2 mind:1");
    assert!(told.contains("Count 2.") && told.contains("Notes: a=2."), "{told}");
}

#[test]
fn walking_into_the_player_is_a_blow_and_a_whisper_strikes_a_script_out() {
    let rest = r#"[scripts]; bite = 'go(you, "bites")'; [legend.g]; sight = 0; radar = 9; routines = ["bite", "idle"]; [player]; items = ["whisper"]"#;
    let bitten = scenario("@.g>", rest).play("wait*2");
    assert_eq!((bitten.hp(), bitten.monster(1).routine().to_string()), (4, "bite".into()));
    let spared = scenario("@.g>", rest).play("wait use:whisper:1,0:script1 wait");
    assert_eq!(
        (spared.hp(), spared.monster(1).routine(), spared.monster(1).pos()),
        (6, Routine::Idle, at(1, 0))
    );
}

#[test]
fn the_solver_waits_for_a_script_that_keeps_time_wherever_it_names_the_turn() {
    for turn in ["turn", "loop { break turn }"] {
        let rest = format!(
            r#"[scripts]; gate = 'if {turn} < 9 {{ stand("bars the way") }} go(2, 1, "gives way")'
            [legend.g]; sight = 0; invulnerable = true; routines = ["gate"]"#
        );
        let moves = Home::with("l", long_form(&["@.g.>\n##.##"], &rest)).run("solve l").out;
        assert_eq!(scenario("@.g.>\n##.##", &rest).play(&moves).now().outcome(), Outcome::Won);
    }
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
            "l:9:8: warning: the script `mine` fails on turn 1: it uses a place, a note or an entry that it does not know",
        ),
        (
            "go(you, \"a\")",
            "l:9:1: warning: the script `mine` fails on turn 1: it uses a place, a note or an entry that it does not know",
        ),
        ("loop { break stnad(\"a\") }", "l:9:14: error: in the script `mine`: unknown function `stnad`"),
        ("stand(`${here.w}`)", "unknown field `w`"),
        (
            "fn far() { 9 > FAR }\nconst FAR = 3;",
            "a function cannot see `FAR`; pass it in, or give it a value inside",
        ),
        ("const FAR = 3; fn far() { global::FAR }", "pass the value to the function"),
        ("switch facing { \"west\" => pass(\"\") }", "switch `${facing}`"),
        (
            "if sees_you { notes.b = map } stand(\"\")",
            "fails when its monster meets the player: a note holds",
        ),
        ("if known(heading) { 1 / 0 } stand(\"\")", "fails when its monster meets the player: it divides"),
        ("if sees_you { notes.a = 1 } if notes.a == 1 { go(you, \"\") } stand(\"\")", "has lost the player"),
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
    let cases = [
        ("[scripts]; chase = ''".to_owned(), "`chase` is a built-in routine"),
        ("[scripts]; a = ''; A = ''".into(), "given twice"),
        ("[scripts]; 'a!' = ''".into(), "cannot name a script"),
        ("[scripts]; a = 3".into(), "expected text"),
        ("[scripts]; idler = ''".into(), "no monster runs `idler`"),
        ("[scripts]; a = \"\\n\\n1 +* 2\"".into(), "in the script `a`, line 3:"),
        ("[scripts]; ambush = ''; [legend.g]; routines = ['ambsh']".into(), "did you mean `ambush`?"),
        ("[legend.g]; routines = ['script1']".into(), "unknown routine"),
        ("[scripts]; a = ''; [legend.g]; routines = ['wander', 'a']".into(), "`a` never runs"),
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
        "fn f() { this } 1.f()",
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
        ("loop {}", "more than 1000000 steps"),
        ("for i in 0..9223372036854775807 {}", "more than 1000000 steps"),
        ("fn f(n) { ((((f(n + 1))))) + 1 } f(0)", "more than 8 deep"),
        ("let s = \"ab\"; loop { s += s; }", "longer than 400"),
        ("let s = \"ab\"; loop { s = `${s}${s}`; }", "longer than 400"),
        ("notes.a = 7; 1 / (turn - turn)", "divides by zero"),
        ("notes.a = 2 ** 64", "too large"),
        ("here.x = 1; stand(\"\")", "cannot be set"),
        ("notes = 1; stand(\"\")", "`notes` or `team` was replaced"),
        ("if you { }", "known("),
        ("go(1, 1, 1)", "write go("),
        ("step(0, -2, \"\")", "`step` takes -1, 0 or 1 twice, and was given 0 and -2"),
        ("face(post.x, post.y, \"\")", "`face` takes -1, 0 or 1"),
        ("hp == \"3\"", "compares a number with a text"),
        ("sees_you != 0", "compares true or false with a number"),
        ("here == facing", "compares a place with a direction"),
        ("post > 3", "compares a place with a number"),
        ("here < post", "a place is neither less nor more"),
        ("you < 3", "does not know now"),
        ("facing == \"left\"", "`left` names no direction"),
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
    let told = home.plain("play l", "wait mind:1");
    assert!(told.contains("Fault: mine, line 9") && !told.contains("Notes"), "{told}");
}

#[test]
fn its_words_stay_text() {
    let reason = guard_after(r#"stand("\x1b[2J\u202ea\nb")"#, "facing = 'e'", "wait")["reason"].take();
    assert_eq!(reason, "\u{fffd}[2J\u{fffd}a b");
}

#[test]
fn a_script_that_names_what_it_heard_anywhere_hears_with_no_other_routine() {
    for script in [r#"if known(heard) { stand(`${heard}`) } pass("")"#, "stand(`${loop { break heard }}`)"] {
        let guard = guard_after(script, "sight = 0\n[player]\nitems = ['stone']", "throw:3,1");
        assert_eq!(guard["reason"], "3,1", "{script}");
    }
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

fn reason_of(script: &str) -> String {
    let guard = guard_after(script, "facing = 'ne'", "wait");
    assert_eq!(guard["faults"], Value::Null, "{script}");
    guard["reason"].as_str().unwrap().into()
}

#[test]
fn ordinary_comparisons_and_joins_give_what_they_seem_to() {
    let cases = [
        (
            r#"`${facing == "north-east"} ${"ne" == facing} ${facing != "west"} ${facing == "w"}`"#,
            "true true true false",
        ),
        (r#"`${you == ()} ${you == here} ${heading != "west"} ${here == post}`"#, "true false true true"),
        (
            r#"`${2 < 10} ${"2" < "10"} ${'a' == "a"} ${true != false} ${-hp <= 0}`"#,
            "true false true true true",
        ),
        (
            r#""at " + here + " facing " + facing + ", " + 3 + " " + !true"#,
            "at 5,2 facing north-east, 3 false",
        ),
        (r#"{ let text = 1 + " and "; text += 2; text }"#, "1 and 2"),
        (r#"switch `${facing}` { "north-east" => "matches", _ => "does not" }"#, "matches"),
    ];
    for (text, reason) in cases {
        assert_eq!(reason_of(&format!("stand({text})")), reason);
    }
}

#[test]
fn a_function_rolls_the_same_dice_and_writes_the_same_notes() {
    let direct = reason_of("stand(`${dice.roll(9999)} ${dice.roll(9999)} 2`)");
    let passed = "fn throw_one(d) { d.roll(9999) } fn count(n) { n.c += 1 } count(notes); count(notes);
        stand(`${throw_one(dice)} ${throw_one(dice)} ${notes.c}`)";
    assert_eq!(reason_of(passed), direct);
}

#[test]
fn the_limits_in_the_manual_are_the_true_ones() {
    let fails = |script: String| {
        let Ok(level) = Level::parse("l", &level(&script, "facing = 'e'")) else { return true };
        let mut game = Game::new(level, 0);
        game.step(Command::Wait).unwrap();
        game.inspect().next().unwrap().routine() == Routine::Idle
    };
    let each = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let variables = |count| each(count, &|n| format!("let v{n} = 0;"));
    let ifs =
        |count| "if hp > 0 {".repeat(count) + "go(here.x + 1, 2, `a ${hp}`)" + "}".repeat(count).as_str();
    let limits: [(usize, &dyn Fn(usize) -> String); 7] = [
        (64, &|count| variables(count) + "stand(\"\")"),
        (86, &|count| format!("fn f() {{ {} stand(\"\") }} f()", variables(count))),
        (32, &|count| each(count, &|n| format!("fn f{n}() {{}}")) + "stand(\"\")"),
        (8, &|count| format!("fn f(n) {{ if n > 1 {{ f(n - 1) }} stand(\"\") }} f({count})")),
        (400, &|count| format!("let text = \"{}\"; stand(text + \"a\")", "a".repeat(count - 1))),
        (20, &ifs),
        (10, &|count| format!("fn f(here, hp) {{ {} }} f(here, hp)", ifs(count))),
    ];
    let found = limits.map(|(_, script)| (1..500).find(|&count| fails(script(count))).map(|count| count - 1));
    assert_eq!(found[..5], limits.map(|limit| Some(limit.0))[..5]);
    assert!(found[5] >= Some(limits[5].0) && found[6] >= Some(limits[6].0), "{found:?}");
}

#[test]
fn the_deepest_script_that_loads_fits_in_the_stack_of_the_game_s_threads() {
    for (open, close) in [("abs(", ")"), ("- ", ""), ("{", "}"), ("", " + 1"), ("", ".abs()"), ("`${", "}`")]
    {
        let nest = |depth| format!("{}f(1){}", open.repeat(depth), close.repeat(depth));
        let deepest = |script: &dyn Fn(String) -> String| {
            let loads = |depth: &usize| Level::parse("l", &level(&script(nest(*depth)), "")).is_ok();
            script(nest((0..200).take_while(loads).last().unwrap()))
        };
        let function = deepest(&|nest| format!("fn f(n) {{ {nest} }}"));
        let home = Home::with("l", level(&deepest(&|nest| format!("{function} {nest}")), ""));
        let told = home.plain("play l", "wait mind:1");
        assert!(told.contains("its calls go more than 8 deep"), "{open}: {told}");
    }
}

#[test]
fn nested_switches_load_and_a_wide_one_pays_in_steps() {
    let nested = "switch 1 { 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 => ".repeat(16)
        + "stand(\"deep\")"
        + "}".repeat(16).as_str();
    assert_eq!(reason_of(&nested), "deep");
    let runs = |cases: String| {
        let script = format!("for i in 0..50000 {{ switch i {{ {cases} => 0 }} }} stand(\"\")");
        guard_after(&script, "facing = 'e'", "wait")["routine"] == "mine"
    };
    assert!(runs(["-2..-1"; 200].join("|")) && !runs(["-2..-1"; 2000].join("|")));
    assert!(!runs(["7"; 2000].join("|") + " if false"));
}

#[test]
fn no_ghost_acts_on_a_step_that_was_never_taken() {
    for (ghost, reason) in
        [("ambusher", "comes for one who stands still"), ("coward", "is brave while you come no nearer")]
    {
        // In the house they are slow, and first act on turn 2.
        for (name, moves) in [(ghost, "wait"), ("house", "wait*2")] {
            let line = Home::new().trace(&format!("ghost-{name}"), moves).pop().unwrap();
            let monsters = line["monsters"].as_array().unwrap();
            assert!(monsters.iter().any(|it| it["reason"] == reason), "{name}: {line}");
        }
    }
}

#[test]
fn verify_replays_a_hand_in_by_the_version_of_scripting_that_it_was_played_with() {
    let home = Home::with("old", read_repository("tests/frozen/59d0c22-scripts/hand-in.save"));
    home.write("l", body(&home.path("old"))["level"].as_str().unwrap());
    home.trace("l --save new", "e*4");
    assert_eq!(["old", "new"].map(|save| home.run(&format!("verify --level l {save}")).status), [0, 1]);
}

#[test]
fn a_program_that_links_the_library_can_add_one_string_to_another() {
    let name = Level::parse("hall", "@>").unwrap().name().to_owned();
    assert_eq!(String::from("the ") + &name, "the hall");
}

#[test]
fn a_monster_may_have_every_script_of_a_level_and_each_is_known_by_its_name() {
    let names: Vec<String> = (1..=64).map(|number| format!("s{number}")).collect();
    let scripts: String = names[..62].iter().map(|name| format!("{name} = 'pass(\"no\")'; ")).collect();
    let last = r#"s63 = 'stand("first")'; s64 = 'stand("second")'"#;
    let rest = format!(
        "[player]; items = ['whisper']; [legend.g]; sight = 0; routines = {names:?}; [scripts]; {scripts}{last}"
    );
    let game = scenario("@g>", &rest).play("wait");
    assert_eq!(game.refusal("use:whisper:1,0:s65"), Some(lastknown::Refusal::NoSuchRoutine));
    let game = game.play("use:whisper:1,0:s63");
    assert_eq!(game.routines(1).iter().map(Routine::to_string).collect::<Vec<_>>(), ["s63", "s64"]);
}
