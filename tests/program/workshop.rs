//! `check`, `solve`, `sim`, `route` and `generate`.

use serde_json::Value;

use crate::support::{Home, long_form};

#[test]
fn check_warns_at_line_and_column_of_what_will_not_work() {
    let cases = [
        ("#@.#", "l:1:2: warning: the level has no exit"),
        ("@.#>", "l:1:4: warning: this exit is out of reach"),
        ("*#@>", "l:1:1: warning: this relic is out of reach"),
        (">@..o", "l:1:2: warning: the player starts in plain view of the orc"),
        ("map = 's#1#@>'\nlegend.s.patrol = ['1']", "l:1:8: warning: this sentry cannot walk the patrol leg"),
        (
            "map = '@1234>'\n[graph]\nlinks = [['1', '2'], ['3', '4']]",
            "l:2:2: warning: the control graph is in",
        ),
        ("map = '@>'\n[legend.A]\nkind = 'orc'", "l:2:9: warning: the legend entry `A` is never used"),
    ];
    for (level, warning) in cases {
        let home = Home::with("l", level);
        let ran = home.run("check l");
        assert!(
            ran.status == 0 && ran.err.starts_with(warning) && ran.err.matches("warning").count() == 1,
            "{}",
            ran.err
        );
        assert_eq!(home.run("check l --strict").status, 1);
    }
}

#[test]
fn check_says_what_it_read_with_or_without_warnings() {
    let two = "maps = ['@>#ggo*', '><#Kg']\n[legend.K]\nkind = 'orc'\nname = 'kobold'";
    let read = "l: 7 by 1, 2 storeys, 1 relic, 5 monsters (guard 3, kobold 1, orc 1)\n";
    assert_eq!(Home::with("l", two).run("check l").out, read);
    assert_eq!(
        Home::with("l", "@>").run("check l").out,
        "l: 2 by 1, 1 storey, 0 relics, 0 monsters\nl: ok\n"
    );
}

#[test]
fn every_command_means_the_same_by_a_name_and_says_which_of_two_it_took() {
    let commands = [
        "check",
        "solve --budget 20",
        "trace",
        "sim --seeds 0..1 --turns 1 --bot wait --json",
        "play --plain --seed 1",
    ];
    for name in ["pack", "heist"] {
        let (empty, file, folder) = (Home::with("l", ""), Home::with(name, "@>"), Home::with("l", ""));
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/mine"), "@>");
        for command in commands {
            let run = |home: &Home| home.run(&format!("{command} {name}"));
            let (built_in, beside_a_folder, from_a_file) = (run(&empty), run(&folder), run(&file));
            let note = format!("{name}: note: this is the built-in level; write {name}/ for the folder\n");
            assert_eq!(beside_a_folder.err, note + built_in.err.as_str(), "{command}");
            assert_eq!(beside_a_folder.out.lines().next(), built_in.out.lines().next(), "{command}");
            assert_eq!(from_a_file.err.matches("note: this is the file").count(), 1, "{command}");
            assert_ne!(from_a_file.out, built_in.out, "{command}");
        }
        assert!(folder.run(&format!("check {name}/")).out.ends_with("mine: ok\n"));
    }
}

#[test]
fn check_goes_through_a_folder_past_a_bad_file_and_takes_no_level_for_a_licence() {
    let home = Home::with("mine/a.txt", "@%>");
    home.write("mine/deeper/b", "@.>");
    home.write("mine/README.md", "Notes");
    home.write("other/licensed-vault.txt", "@%>");
    home.run("check other").fails_with("licensed-vault.txt:1:2");
    let ran = home.run("check mine");
    ran.fails_with("1 level did not pass");
    assert!(ran.out.ends_with("b: ok\n"));
}

#[track_caller]
fn solved(level: &str, flags: &str) -> (Vec<Value>, String) {
    let home = Home::with("l", level);
    let ran = home.run(&format!("solve l {flags}"));
    let lines = home.trace("l", &ran.out);
    assert_eq!(lines.last().unwrap()["outcome"], "won", "{}", ran.err);
    (lines, ran.out + ran.err.as_str())
}

#[test]
fn solve_claims_the_shortest_only_when_it_has_tried_everything() {
    assert!(solved("@.......>", "").1.contains("in 7 turns, which is the shortest"));
    assert!(solved(&long_form(&["@.......>"], "[player]; items = ['stone']"), "").1.contains("fewer may do"));
}

#[test]
fn solve_says_no_way_only_when_it_is_proven() {
    let verdict = |level: &str, flags: &str| Home::with("l", level).run(&format!("solve l {flags}"));
    verdict("@#>", "").fails_with("there is no way");
    verdict(&long_form(&["@..T.>"], "[player]; dash = false"), "").fails_with("there is no way");
    let pruned = long_form(&["@,.T>"], "[legend.T]; speed = 0; [player]; dash = false");
    verdict(&pruned, "").fails_with("throw stones");
    verdict("@...............>", "--budget 5").fails_with("none found in 5 states");
    let endless = long_form(&["@+T.>#o."], "[legend.T]; speed = 0; [player]; dash = false");
    verdict(&endless, "--budget 3000").fails_with("none found");
}

#[test]
fn solve_uses_every_action_where_nothing_else_will_do() {
    let needs = |action: &str, map: &str, rest: &str| {
        let level = long_form(&[map], &format!("player.dash = {}; {rest}", action == "dash:"));
        assert!(solved(&level, "--budget 100000").1.contains(action), "{action}");
    };
    needs("dash:", "@T.>", "[legend.T]; speed = 0");
    needs("shoot:", "@).....a>", "goals = ['unseen']; [legend.a]; patrol = []; sight = 5");
    needs("drink:invisibility", "@?.....>\n#####=\n#####o", "goals = ['unseen']; [legend.o]; speed = 0");
    let archer = "player.hp = 3; [legend.a]; ammo = 2; patrol = []; damage = 2";
    needs("drink:healing", "@!.....>\n========\n###a", archer);
    let guard = "goals = ['no_kills']; [legend.A]; kind = 'guard'; sight = 0; patrol = []";
    needs("throw:", "@,:::::::\n::::::::A>\n:::::::::", guard);
    needs("close:", "h.@/...............>", "[legend.h]; damage = 6; wakes = 3; invulnerable = true");
    assert!(solved(&long_form(&["@>.", ".<>"], ""), "").1.contains("down"));
}

#[test]
fn solve_unseen_takes_the_long_way_round_and_always_the_same_one() {
    let level = long_form(
        &["@.......>\n.###=###.\n.###o###.\n.#######.\n........."],
        "[legend.o]; speed = 0; [player]; dash = false",
    );
    let is_seen = |lines: &[Value]| lines.iter().any(|line| line["monsters"][0]["sees_player"] == true);
    assert!(is_seen(&solved(&level, "").0) && !is_seen(&solved(&level, "--unseen").0));
    assert_eq!(solved(&level, "--unseen"), solved(&level, "--unseen"));
}

fn add(a: &Value, b: &Value) -> Value {
    match (a, b) {
        (Value::Object(x), Value::Object(y)) => {
            x.keys().chain(y.keys()).map(|key| (key.clone(), add(&a[key], &b[key]))).collect()
        }
        (Value::Number(x), Value::Number(y)) => (x.as_u64().unwrap() + y.as_u64().unwrap()).into(),
        (Value::Null, other) | (other, _) => other.clone(),
    }
}

#[test]
fn sim_is_the_same_on_any_number_of_threads_and_adds_up() {
    let home = Home::new();
    for bot in ["rush", "sneak", "flee", "random"] {
        let sim = |flags: &str| {
            let mut sums =
                home.run(&format!("sim four-minds --bot {bot} --turns 80 --json {flags}")).lines().remove(0);
            sums["seeds"].take();
            sums
        };
        let whole = sim("--seeds 0..12 --threads 1");
        assert_eq!((&whole["games"], &whole), (&12.into(), &sim("--seeds 0..=11 --threads 5")));
        assert_eq!(add(&sim("--seeds 0..5"), &sim("--seeds 5..12")), whole);
    }
}

#[test]
fn sim_reports_deaths_routines_bumps_and_where_the_player_was_seen() {
    let home = Home::with(
        "l",
        long_form(&["T#@....o.>"], "[legend.o]; invulnerable = true; [player]; dash = false"),
    );
    let sums = home.run("sim l --bot rush --seeds 0..3 --json").lines().remove(0);
    assert_eq!((&sums["causes_of_death"]["orc"], &sums["seen_at"]["3,0,0"]), (&3.into(), &3.into()));
    let terminator = &sums["monsters"]["1 terminator"];
    assert_eq!(
        [&terminator["bumps"], &terminator["stuck_turns"], &terminator["routines"]["hunt"]],
        [&sums["turns"]; 3]
    );
    assert!(home.run("sim l --bot rush --seeds 0..3").out.contains("heat map of where"));
}

#[test]
fn route_reads_the_quirks_of_the_public_sets() {
    let home = Home::with("m.map", "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.G.T\r\nS@..\r\n...W");
    let rows = ["0 0 3 1", "0 0 2 2", "1 0 1 0", "0 0 1 1", "0 2 1 0", "2 2 3 2"]
        .map(|ends| format!("0\tmy maps/m.map 4 3 {ends}\t1.00\n\n"));
    home.write("m.scen", format!("version 1.0\n{}", rows.concat()));
    assert_eq!(
        home.run("route m.map --scen m.scen").out,
        "4.000000\n4.000000\n0.000000\nnone\n3.000000\nnone\n"
    );
    home.write("bad.scen", "version 1\n0 m 4 3 0 0 9 9 1");
    home.run("route m.map --scen bad.scen").fails_with("bad.scen:2:1: error: 9,9 is outside the map");
    home.write("other.scen", format!("version 1\n{}", "0 m 3 4 0 0 1 0 1\n".repeat(30)));
    let other = home.run("route m.map --scen other.scen");
    other.fails_with("other.scen:2:1: error: this scenario is for a map of 3 by 4, but the map is 4 by 3");
    assert_eq!((other.out.as_str(), other.err.matches("error").count()), ("", 1));
    home.run("route m.scen --scen m.scen").fails_with("m.scen:1:1: error: expected a Moving AI header");
}

#[test]
fn a_heist_is_an_ordinary_level_that_checks_clean_and_is_solved() {
    let home = Home::new();
    for seed in ["2", "18446744073709551615"] {
        home.write("h.toml", home.run(&format!("generate --seed {seed} --tier 2")).out);
        assert!(home.run("check --strict h.toml").out.ends_with("\nh.toml: ok\n"));
        let lines = home.trace("h.toml", &home.run("solve h.toml --budget 60000").out);
        assert_eq!(lines.last().unwrap()["outcome"], "won");
    }
}

#[test]
fn a_seed_gives_the_same_heist_everywhere() {
    insta::assert_snapshot!(Home::new().run("generate --seed 1").out);
}
