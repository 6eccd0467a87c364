//! What scripts can make and do: lists, places, tables, notes, teams, acts and shared functions.

use serde_json::{Value, json};

use crate::support::{Home, assert_says};

const HALL: &str = "
###########
#@..#.....#
#....g.../>
#.........#
###########";

fn level(script: &str, fields: &str) -> String {
    format!(
        "map = '''{HALL}'''\n[scripts]\nmine = '''\n{script}\n'''\n[legend.g]\nroutines = ['mine', 'idle']\n{fields}"
    )
}

fn last_line(level: &str, moves: &str) -> Value {
    Home::with("l", level).trace("l", moves).pop().unwrap()
}

fn guard_after(script: &str, fields: &str, moves: &str) -> Value {
    last_line(&level(script, fields), moves)["monsters"][0].take()
}

#[track_caller]
fn assert_reason(script: &str, reason: &str) {
    let guard = guard_after(script, "facing = 'e'", "wait");
    assert_eq!((&guard["reason"], &guard["faults"]), (&json!(reason), &Value::Null), "{script}");
}

#[test]
fn places_add_up_and_lists_and_tables_hold_them() {
    for (sum, value) in [
        ("place(1, 2) + here", "6,4"),
        ("[here, -facing, 3]", "[5,2 west 3]"),
        ("if !notes.until { notes.new = 2; notes.loop + notes.new } else { 0 }", "2"),
        ("here - facing * 7", "-2,2"),
        ("2 * (here - place(4, 4)) + facing", "3,-4"),
        ("[here, place(0, 1)][1].y", "1"),
        ("here in [post] && !(place(0, 0) in [post])", "true"),
        ("([3, 4] + [5]).index_of(5)", "2"),
        ("[[1, here]] == [[1, post]] && [1] != [1, 1]", "true"),
        ("map.neighbours(place(3, 2)).len()", "7"),
        ("map.can_see(here, place(1, 2)) && !map.can_see(place(5, 1), place(3, 1))", "true"),
        ("map.is_open(place(-9, 99999)) || map.is_open_door(here) || !map.is_open_door(9, 2)", "false"),
    ] {
        assert_reason(&format!("let it = {sum}; stand(`${{it}}`)"), value);
    }
    assert_reason(
        "let l = [1, 2]; l.push(3); l.insert(0, 9); l.reverse(); l[1] += 5; stand(`${l.shift()}${l.pop()}${l.remove(0)}`)",
        "397",
    );
    assert_reason("let l = [1]; l.insert(1, 2); stand(`${l} ${[l]}`)", "[1 2] a list of 1");
    assert_reason(
        "fn f(t, at) { t[at] = 4; } let t = table(); f(t, here); t[7] = post; stand(`${t[post]} ${t[7]} ${known(t[8])}`)",
        "4 5,2 false",
    );
}

#[test]
fn notes_have_any_name_and_are_in_the_trace_the_inspector_and_a_save() {
    let script = "notes.count += 1; notes.path.push(here); notes.mood = \"calm\"; notes.way = facing; \
                  if notes.count == 2 { notes.mood = (); } stand(`${known(notes.goal)} ${notes.goal == here}`)";
    let home = Home::with("l", level(script, "facing = 'e'"));
    let guard = home.trace("l --save s", "wait").pop().unwrap()["monsters"][0].take();
    assert_eq!(guard["reason"], "false false");
    assert_eq!(guard["notes"], json!({"count": 1, "path": [[5, 2, 0]], "mood": "calm", "way": "e"}));
    let (resumed, played_on) = (home.trace("--resume s", "wait").pop(), home.trace("l", "wait*2").pop());
    assert_eq!(
        resumed.as_ref().unwrap()["monsters"][0]["notes"],
        json!({"count": 2, "path": [[5, 2, 0], [5, 2, 0]], "way": "e"})
    );
    assert_eq!(resumed, played_on);
    assert_says(&home.plain("play l", "wait mind:1"), &["count=1 mood=\"calm\" path=[5,2] way=east"]);
}

#[test]
fn each_limit_on_values_is_a_fault_that_names_it() {
    for (script, words) in [
        ("let l = [1]; loop { l += l; }", "a list has more than 1000 values"),
        ("let l = []; loop { l.push(here); }", "a list has more than 1000 values"),
        ("let l = []; loop { l = [l]; }", "more than 4 deep"),
        ("let t = table(); for i in 0..9999 { t[i] = i; }", "more than 4000 entries"),
        ("let t = table(); t[1] = t;", "a table holds"),
        ("loop { notes.path.push(here); }", "100 values in all"),
        ("for i in 0..99 { notes[`n${i}`] = 1; }", "16 names"),
        ("notes.m = map;", "a note holds"),
        ("notes.m = [[1]];", "cannot hold another list"),
        ("notes.goal.x", "does not know now"),
        ("here * 9223372036854775807", "from -100000 to 100000"),
        ("[1, 2][2]", "number 2 in a list of 2 values"),
        ("[1, 2].insert(3, 0)", "number 3 in a list of 2 values"),
        ("shoot(\"\")", "ask `can_shoot` first"),
        ("shut(here, \"\")", "an open door"),
    ] {
        let guard = guard_after(script, "facing = 'e'", "wait");
        assert!(
            guard["faults"][0].as_str().is_some_and(|it| it.contains(words)),
            "{script}: {}",
            guard["faults"]
        );
        assert_eq!(guard["notes"], json!({}), "{script}");
    }
}

#[test]
fn the_steps_of_a_turn_are_shared_and_a_long_list_costs_more_of_them() {
    let fault = |monsters: usize, script: &str| {
        let text = format!(
            "map = '@#g{}'\nscripts.mine = '{script}'\n[legend]\ng.routines = 'mine'\nz = {{ routines = 'mine', speed = 100, wakes = 99 }}",
            "z".repeat(monsters - 1)
        );
        last_line(&text, "wait")["monsters"][0]["faults"][0].as_str().unwrap_or("none").to_owned()
    };
    assert_says(&fault(1, "loop {}"), &["more than 1000000 steps"]);
    assert_says(&fault(300, "loop {}"), &["more than 757500 steps"]);
    assert_says(&fault(400, "loop {}"), &["more than 7500 steps"]);
    let crowd = "map = '@#ggggg'\nscripts.mine = 'loop {}'\nlegend.g.routines = 'mine'";
    let shares = last_line(crowd, "wait")["monsters"].take();
    let share = |index: usize| {
        shares[index]["faults"][0].as_str().unwrap().split(' ').nth_back(1).unwrap().parse::<u32>().unwrap()
    };
    assert_eq!([share(0), share(1), share(3), share(4)], [1_000_000, 1_000_000, 7_500, 7_500]);
    let copies = |doublings| {
        format!(
            "let l = [here]; for i in 0..{doublings} {{ l += l; }} for i in 0..500 {{ let m = l; }} stand(\"\")"
        )
    };
    assert_eq!(fault(400, &copies(1)), "none");
    assert_says(&fault(400, &copies(9)), &["more than 7500 steps"]);
}

#[test]
fn allies_are_those_in_sight_or_in_the_team_and_a_team_shares_notes() {
    let text = "map = 'D#A.B#C#E#@'\n[scripts]\n\
                roll = 'let s = \"\"; for it in allies { s += `${it.name}${it.pos.x}${it.facing} `; } team.count += 1; stand(s + team.count)'\n\
                other = 'team.count += 10; stand(`${team.count}`)'\n[legend]\n\
                A = { kind = 'orc', name = 'A', routines = 'roll' }\n\
                B = { kind = 'orc', name = 'B', routines = 'idle', facing = 'w' }\n\
                C = { kind = 'orc', name = 'C', routines = 'other', team = 'roll', facing = 'e' }\n\
                D = { kind = 'orc', name = 'D', routines = 'idle' }\n\
                E = { kind = 'orc', name = 'E', routines = 'other' }";
    let monsters = last_line(text, "wait*2")["monsters"].take();
    let reasons = [1, 3, 4].map(|index| monsters[index]["reason"].as_str().unwrap());
    assert_eq!(reasons, ["B4west C6east 12", "22", "20"]);
    assert_eq!(monsters[1]["team_notes"], json!({"count": 22}));
    assert!(!Home::with("l", text.replace("let s", "allies[0]; let s")).run("check l").err.contains("fails"));
}

#[test]
fn a_script_shoots_only_whom_it_sees_in_range_and_shuts_a_door_that_it_walks_to() {
    let archer = "if can_shoot { shoot(\"fires\") } stand(\"waits\")";
    let hp = |fields| last_line(&level(archer, fields), "s wait wait")["player"]["hp"].take();
    assert_eq!(
        [
            hp("facing = 'w'\nrange = 4\nammo = 1"),
            hp("facing = 'w'\nrange = 3"),
            hp("facing = 'e'\nrange = 9\nradar = 9")
        ],
        [4, 6, 6]
    );
    let porter =
        "let door = place(9, 2); if map.is_open_door(door) { shut(door, \"shuts\") } stand(\"is done\")";
    let guard = guard_after(porter, "facing = 'e'", "wait*5");
    assert_eq!((&guard["pos"], &guard["reason"]), (&json!([8, 2, 0]), &json!("is done")));
}

#[test]
fn a_shout_brings_others_within_twelve_steps() {
    let text = format!(
        "map = '@#S...g{}g'\nscripts.crier = 'if turn == 1 {{ shout(here + facing) }} stand(\"\")'\n\
         [legend]\nS = {{ kind = 'orc', routines = 'crier', facing = 'e' }}\ng.patrol = []",
        ".".repeat(9)
    );
    let monsters = last_line(&text, "wait*2")["monsters"].take();
    assert_eq!([&monsters[1]["routine"], &monsters[2]["routine"]], ["investigate", "idle"]);
    assert_eq!((&monsters[1]["heard"], &monsters[1]["called_by"]), (&json!([3, 0, 0]), &json!(1)));
}

#[test]
fn a_script_notices_the_triggers_that_it_asks_for() {
    let miser = "if known(noticed.coin) { go(noticed.coin, \"wants the coin\") } stand(\"sees no coin\")";
    let text = level(miser, "facing = 'e'\n[player]\nitems = ['gold']");
    assert_eq!(last_line(&text, "wait")["monsters"][0]["reason"], "sees no coin");
    assert_eq!(last_line(&text, "toss:3,3")["monsters"][0]["reason"], "wants the coin");
}

#[test]
fn shared_functions_serve_every_script_and_their_faults_have_their_own_lines() {
    let with = |script: &str| {
        format!(
            "functions = '''\nfn twice(n) {{ 2 * n }}\nfn ratio(n) {{\n1 / n }}\n'''\n{}",
            level(script, "facing = 'e'")
        )
    };
    let guard = |script| last_line(&with(script), "wait")["monsters"][0].take();
    assert_eq!(guard("stand(`${twice(4)}`)")["reason"], "8");
    assert_eq!(guard("fn twice(n) { 7 } stand(`${twice(4)}`)")["reason"], "7");
    assert_says(
        guard("fn f() { ratio(0) } f()")["faults"][0].as_str().unwrap(),
        &["mine, line 4: it divides by zero"],
    );
    Home::with("l", with("stand(\"\")").replace("2 * n }", "2 * n } let x = 1;"))
        .run("check l")
        .fails_with("l:2:23: error: `functions` holds only functions");
    Home::with("l", with("twise(1)")).run("check l").fails_with("did you mean `twice`?");
}
