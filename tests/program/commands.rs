//! The command line and the trace, whose names other programs rely on.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::Home;

#[test]
fn a_trace_has_the_promised_fields() {
    let lines = Home::with("l", "o...@#\n####.#").trace("l", "wait s e");
    assert_eq!(
        (lines.len(), &lines[0]["turn"], &lines[0]["monsters"][0]["target"]),
        (4, &json!(0), &json!(null))
    );
    let expected = json!({"id": 1, "kind": "orc", "pos": [1, 0, 0], "facing": "e", "routine": "pursue",
        "reason": "lost sight of you at 4,0; 9 turns left", "sees_player": false, "last_known": [4, 0, 0],
        "countdown": 9, "target": [4, 0, 0], "bumped": false});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&lines[2]["monsters"][0][field], value, "{field}");
    }
    assert_eq!(
        (&lines[2]["player"]["pos"], &lines[2]["player"]["hp"], &lines[2]["outcome"]),
        (&json!([4, 1, 0]), &json!(6), &json!("playing"))
    );
    assert_eq!(
        (&lines[3]["hash"], &lines[3]["refused"]),
        (&lines[2]["hash"], &json!("a wall is in the way"))
    );
    assert!(lines[2].get("refused").is_none());
    assert_eq!(
        (&lines[2]["events"], &lines[3]["events"]),
        (&json!(["The orc lost sight of you."]), &json!([]))
    );
}

#[test]
fn a_trace_stops_when_the_game_ends_and_can_show_the_view() {
    let lines = Home::with("l", "@.>+.").trace("l --view", "e e e e");
    assert_eq!(
        (lines.len(), &lines[2]["outcome"], &lines[1]["view"]["map"]),
        (3, &json!("won"), &json!([".@>+ "]))
    );
}

#[test]
fn moves_on_standard_input_are_answered_one_by_one() {
    let home = Home::with("l", "@....");
    let mut child = home.process(&["trace", "l", "--moves", "-"]).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (turn, word) in ["e\n", "E ", "wait\r\n"].into_iter().enumerate() {
        assert!(lines.next().unwrap().unwrap().starts_with(&format!("{{\"turn\":{turn},")));
        input.write_all(word.as_bytes()).unwrap();
    }
    drop(input);
    assert_eq!(lines.count(), 1);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_2() {
    let home = Home::with("l", "@.>");
    home.feed(&["trace", "l", "--moves", "e jump"], "").fails_with("move 2: `jump` is not a move");
    home.run("trace sentri").fails_with("did you mean `sentry`?");
    home.run("trace missing.txt").fails_with("missing.txt: error: cannot read it");
    home.run("play l").fails_with("no terminal");
    home.run("").fails_with("no terminal");
    home.run("resume").fails_with("no save");
    for usage in
        ["dance", "trace", "trace l --seed x", "sim l --seeds 5..5", "sim l --bot clever", "check", "route"]
    {
        assert_eq!(home.run(usage).status, 2, "{usage}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_and_hides_no_failure() {
    let home = Home::with("good", "@..>");
    home.write("bad", "@%>");
    home.trace("good --save s", "e");
    let unread = |args: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home.process(&args.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap();
        (output.status.code(), output.stderr)
    };
    for args in ["levels", "man", "trace orc --moves wait", "completions bash", "play orc --plain"] {
        assert_eq!(unread(args), (Some(0), vec![]), "{args}");
    }
    for args in ["trace orc --save bad", "check good bad", "verify s --level good"] {
        assert_eq!(unread(args).0, Some(1), "{args}");
    }
}

#[test]
fn it_describes_itself() {
    let home = Home::new();
    assert_eq!(home.run("--version").out, format!("lastknown {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["--help", "man", "completions bash", "completions zsh", "completions fish"] {
        assert!(home.run(command).out.contains("solve"), "{command}");
    }
}

#[test]
fn the_printed_keys_are_a_key_file_and_a_bad_one_is_reported_by_line() {
    let home = Home::new();
    let defaults = home.run("keys").out;
    home.write("same.toml", &defaults);
    assert_eq!(home.run("keys --keys same.toml").out, defaults);
    home.write("mine.toml", "Wait = ['space', 'd']");
    let mine = home.run("keys --keys mine.toml").out;
    assert!(mine.contains("wait = [\"Space\", \"d\"]\n") && mine.contains("dash = []\n"));
    for (text, words) in [
        ("\nwiat = 'x'", "bad.toml:2:1: error: unknown key `wiat`; did you mean `wait`?"),
        ("wait = 'xy'", "not a key"),
        ("wait = 'x'\ndash = 'x'", "already bound"),
    ] {
        home.write("bad.toml", text);
        home.run("keys --keys bad.toml").fails_with(words);
    }
}

#[test]
fn an_empty_variable_counts_as_unset_and_a_wrong_one_does_not() {
    let home = Home::new();
    let status = |name, value| home.process(&["keys"]).env(name, value).output().unwrap().status.code();
    for name in
        ["LASTKNOWN_THEME", "LASTKNOWN_COLOURS", "LASTKNOWN_KEYS", "LASTKNOWN_ASCII", "LASTKNOWN_SAVES"]
    {
        assert_eq!(status(name, ""), Some(0), "{name}");
    }
    assert_eq!(status("LASTKNOWN_THEME", "plaid"), Some(2));
}

#[test]
fn the_man_page_has_every_option_under_its_command_and_every_variable() {
    let home = Home::new();
    let (help, page) = (home.run("--help").out, home.run("man").out.replace("\\-", "-"));
    let words = |text: &str, start: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        words.filter(|word| word.starts_with(start)).map(String::from).collect()
    };
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"sim"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let section = page.split(".SS \"lastknown ").find(|section| section.starts_with(command)).unwrap();
        for flag in words(&home.run(&format!("{command} --help")).out, "--") {
            assert!(
                section.contains(&flag) || help.contains(&flag) && page.contains(&flag),
                "{command} {flag}"
            );
        }
    }
    let variables = page.split_once(".SH ENVIRONMENT").unwrap().1;
    for name in words(&help, "LASTKNOWN_").iter().map(String::as_str).chain(["NO_COLOR", "LC_ALL"]) {
        assert!(variables.contains(name), "{name}");
    }
}

#[test]
fn a_key_that_no_terminal_sends_gets_a_warning_and_costs_no_action_its_key() {
    let home = Home::with("k.toml", "dash = 'F2'");
    let without = home.run("keys --keys k.toml").out;
    assert!(!without.contains("Centre"));
    let keys = "Ctrl+i ctrl-M Ctrl+[ Shift+1 Shift+é Ctrl+Alt+x Ctrl+1 Ctrl+Shift+s Shift+Enter Ctrl+Tab Alt+[ Centre";
    for key in keys.split(' ') {
        home.write("k.toml", format!("dash = 'F2'\nwait = '{key}'"));
        let ran = home.run("keys --keys k.toml");
        assert!(ran.err.contains(&format!("k.toml:2:8: warning: `{key}` is not used")), "{key}: {}", ran.err);
        assert_eq!((ran.status, &ran.out), (0, &without), "{key}");
    }
}

#[test]
fn any_character_that_is_bound_is_printed_as_valid_toml() {
    let home = Home::with("k.toml", "wait = ['\u{e31}', '\u{301}', '\u{200b}', '\"', '\\', \"'\"]");
    let printed = home.run("keys --keys k.toml").out;
    let read = |text: &str| toml::from_str::<toml::Table>(text).unwrap()["wait"].clone();
    assert_eq!(read(&printed), read(&home.read("k.toml")));
}
