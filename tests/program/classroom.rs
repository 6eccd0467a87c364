//! What a teacher needs: a start, packs, hand-ins, exports and fair bots.

use lastknown::internals::level::Edition;
use serde_json::{Value, json};

use crate::support::{Home, assert_says, read_repository, repository};

const WIN: &str = "@..>";

#[test]
fn new_writes_a_clean_level_under_the_latest_rules_and_never_overwrites() {
    let home = Home::new();
    assert_eq!(home.run("new l").status, 0);
    assert_eq!((home.run("check --strict l").status, home.run("solve l --unseen").status), (0, 0));
    assert!(home.read("l").contains(&format!("rules = {}", Edition::NEWEST.number())));
    home.write("l", "mine");
    home.run("new l").fails_with("it is there already");
    assert_eq!(home.read("l"), "mine");
}

#[test]
fn source_prints_a_built_in_level() {
    let home = Home::new();
    assert_eq!(home.run("source orc").out, read_repository("levels/orc.toml"));
    home.run("source sentyr").fails_with("did you mean `sentry`?");
}

fn titles(told: &str) -> Vec<&str> {
    told.lines().filter_map(|line| Some(line.split_once(". Step on the exit")?.0)).collect()
}

#[test]
fn a_pack_goes_by_name_and_goes_on_where_it_was_left() {
    let home = Home::new();
    for name in
        ["p/10.txt", "p/2.txt", "p/Z.txt", "p/a.txt", "p/README.md", "p/Readme", "p/#a.txt#", "q/2.txt"]
    {
        home.write(name, "@>");
    }
    let play = |pack, words| home.feed(&["play", pack, "--plain"], words).out;
    assert_eq!(titles(&play("p", "next e next e")), ["2", "10"]);
    assert_eq!(titles(&home.plain("resume", "next")), ["10", "a"]);
    let rest = play("p", "e next e next");
    assert!(titles(&rest) == ["a", "Z"] && rest.contains("That was the last"), "{rest}");
    assert_eq!(titles(&play("q", "")), ["2"]);
}

#[test]
fn a_manifest_gives_the_order_and_is_checked() {
    let home = Home::with("p/pack.toml", "\u{feff}Name = 'Week 1'\r\nlevels = ['b', 'A.txt']\r\n");
    for name in ["p/a.txt", "p/b.txt", "p/c.txt", "p/c.toml"] {
        home.write(name, "@>");
    }
    assert_eq!(titles(&home.plain("play p", "e next")), ["b", "a"]);
    let checked = home.run("check p");
    assert!(
        checked.out.contains("the pack `Week 1`, of 2 levels") && checked.err.contains("`c.txt` is left out")
    );
    home.write("outside.txt", "@>");
    let faults = [
        (
            "levels = ['a', 'bb.txt']",
            "pack.toml:1:16: error: there is no level `bb.txt` beside this file; did you mean `b.txt`?",
        ),
        ("levels = ['../outside.txt']", "there is no level"),
        ("levels = ['c']", "this could be `c.toml` or `c.txt`"),
        ("levels = ['a', 'a.txt']", "listed twice"),
        ("levles = []", "did you mean `levels`?"),
    ];
    for (manifest, message) in faults {
        home.write("p/pack.toml", manifest);
        home.run("check p").fails_with(message);
        home.run("play p --plain").fails_with(message);
    }
}

#[test]
fn a_level_may_still_be_called_pack_toml() {
    for text in ["@>", "name = 'pack'\nmap = '@>'"] {
        let home = Home::with("p/pack.toml", text);
        assert_eq!(titles(&home.plain("play p", "")), ["pack"]);
    }
}

#[test]
fn the_ghosts_are_the_same_pack_built_in_and_as_a_folder() {
    let (home, folder) = (Home::new(), repository("packs/ghosts"));
    let listed = home.run("levels").out;
    let stems: Vec<&str> = listed.split_whitespace().filter(|word| word.starts_with("ghost-")).collect();
    let manifest: Value = toml::from_str(&read_repository("packs/ghosts/pack.toml")).unwrap();
    assert_eq!(manifest["levels"], json!(stems));
    assert_eq!(home.feed(&["check", "--strict", folder.to_str().unwrap()], "").err, "");
    assert!(home.run("play ghosts --plain").out.starts_with("The stalker."));
}

#[test]
fn verify_believes_only_what_the_moves_do_on_the_level_that_was_set() {
    let home = Home::with("set", "@...>\n##g##\n");
    home.write("typed", "\u{feff}@...>  \r\n##g##");
    home.write("easy", "@.>");
    home.write("tall", "@\n>");
    home.plain("--saves s play typed", "e undo wait undo e e e e");
    let finished = home.path("s/finished").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::rename(finished, home.path("good")).unwrap();
    home.trace("easy --save short", "e e");
    home.trace("tall --save walled", "s");
    let good = home.run("verify good --level set --json").lines().remove(0);
    let expected = json!({ "save": "good", "won": true, "same_level": true, "seed": "0", "seed_allowed": true, "outcome": "won", "turns": 4, "sightings": 1, "undos": 2, "hints": 0, "practice": true, "refused": null });
    assert_eq!(good, expected);
    let all = home.run("verify short set walled good --level set");
    all.fails_with("3 saves did not win");
    let lines: Vec<&str> = all.out.lines().collect();
    assert_eq!(
        lines[0],
        "short: not won after 2 turns, 1 sighting, 0 undos, 0 hints; played on a different level"
    );
    assert!(
        lines[1].starts_with("set: not replayed: it is damaged")
            && lines[2].contains("stopped at move 1, `s`: a wall")
    );
    assert_eq!(lines[3], "good: won in 4 turns, 1 sighting, 2 undos, 0 hints, as practice; the same level");
}

#[test]
fn verify_fails_a_win_on_another_seed_only_if_the_level_sets_one() {
    for (key, seed, is_allowed) in
        [("seed = 3", 3, true), ("seed = 3", 4, false), ("seed = 0", 4, false), ("", 4, true)]
    {
        let home = Home::with("set", format!("{key}\nmap = '{WIN}'"));
        home.trace(&format!("set --seed {seed} --save s"), "e*3");
        let ran = home.run("verify s --level set --json");
        let line: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(
            json!([ran.status == 0, line["won"], line["seed_allowed"]]),
            json!(vec![is_allowed; 3]),
            "{key}"
        );
        assert_eq!(home.run("verify s --level set").out.contains("seed 4 where the level sets"), !is_allowed);
    }
}

#[test]
fn verify_counts_hints_across_a_resume_an_undo_and_a_new_start_and_says_what_older_formats_did_not_count() {
    let home = Home::with("set", WIN);
    home.plain("play set", "hint e hint undo hint");
    home.plain("resume", "e restart\nyes\nhint e e e");
    assert_eq!(home.run("verify saves/finished --level set --json").lines()[0]["hints"], 4);

    home.write("old.save", read_repository("tests/frozen/59d0c22/data/yard-c7ebc66f.save"));
    home.write("yard", "#@........>#\n");
    home.plain("resume old.save", "hint e e e e e e");
    let told = home.run("verify old.save --level yard").out;
    assert_says(&told, &["won in 9 turns, 0 sightings, 0 undos, hints not known"]);

    home.write("first.save", read_repository("saves/examples/format-1-lesson.save"));
    assert_says(&home.run("verify first.save --level orc").out, &["undos not counted, hints not known"]);
}

#[test]
fn verify_takes_the_saves_in_a_folder_and_in_the_folders_below_it() {
    let home = Home::with("set", WIN);
    home.trace("set --save s", "e*3");
    for name in "in/10.save in/2.SAVE in/ann/1.save in/2.save.bak in/._2.save in/a.txt none/a.txt".split(' ')
    {
        home.write(name, home.read("s"));
    }
    let lines = home.run("verify in s --level set --json").lines();
    let names: Vec<String> =
        lines.iter().map(|line| line["save"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["in/2.SAVE", "in/10.save", "in/ann/1.save", "s"]);
    home.run("verify none --level set").fails_with("none: there are no `.save` files");
}

#[test]
fn verify_names_what_kept_the_exit_shut() {
    let home = Home::with("set", "*@.>");
    home.trace("set --save empty-handed", "e e");
    let told = home.run("verify empty-handed --level set").out;
    assert!(told.ends_with("the same level. The exit is shut: you need 1 more relic.\n"), "{told}");
}

#[test]
fn a_cast_plays_the_same_screens_as_the_text_and_a_range_has_both_its_ends() {
    let home = Home::new();
    home.trace("first-steps --save s", "wait wait wait wait wait");
    let text = home.run("export s --format text --turns 2..4").out;
    assert_eq!(
        [1, 2, 3, 4, 5].map(|turn| text.contains(&format!("Turn {turn} "))),
        [false, true, true, true, false]
    );
    assert!(text.contains("The guard") && text.contains("waypoint"));
    let cast = home.run("export s --format cast --turns 2..4").lines();
    assert_eq!([&cast[0]["version"], &cast[0]["width"], &cast[0]["height"]], [2, 80, 24]);
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    for event in &cast[1..] {
        terminal.process(event[2].as_str().unwrap().as_bytes());
        let rows: Vec<String> = terminal.screen().rows(0, 80).map(|row| row.trim_end().into()).collect();
        assert!(text.contains(rows.join("\n").trim_end()));
    }
    assert!(
        terminal.screen().contents().contains("Turn 4") && cast[1..].is_sorted_by_key(|it| it[0].as_f64())
    );
    home.run("export s --turns 9..").fails_with("only the turns 0..5");
}

#[test]
fn no_save_or_export_holds_a_path_and_no_title_becomes_markup() {
    let home = Home::with("secret/l.toml", format!("name = \"<b>&\\u001b\\uffff\"\nmap = '{WIN}'"));
    let path = home.path("secret/l.toml");
    home.feed(&["trace", path.to_str().unwrap(), "--moves", "e", "--save", "s"], "");
    let [text, cast, svg] =
        ["text", "cast", "svg"].map(|it| home.run(&format!("export s --format {it}")).out);
    assert!(
        [home.read("s"), text, cast, svg.clone()].iter().all(|it| it.len() > 100 && !it.contains("secret"))
    );
    assert!(
        svg.contains("&lt;b&gt;&amp;\u{fffd}")
            && svg.contains("<animate")
            && !svg.contains(['\x1b', '\u{ffff}'])
    );
}

#[test]
fn an_svg_scales_and_has_the_paper_of_its_theme_with_any_number_of_colours() {
    let home = Home::with("l", WIN);
    home.trace("l --save s", "e");
    for colours in ["true", "256", "16", "8", "none"] {
        for (theme, paper) in [("light", "#ffffff"), ("dark", "#121212")] {
            let svg = home
                .run(&format!("export s --format svg --size 100x30 --theme {theme} --colours {colours}"))
                .out;
            assert!(svg.contains(r#"width="900" height="570" viewBox="0 0 900 570""#), "{svg}");
            assert!(svg.contains(&format!(r#"<rect width="900" height="570" fill="{paper}"/>"#)), "{svg}");
            let title = svg.split("<text").find(|text| text.contains(">l</text>")).unwrap();
            let is_dark_ink = title.split_once("fill=\"#").unwrap().1 < "a0";
            assert_eq!(is_dark_ink, theme == "light", "{colours}: {title}");
        }
    }
}

#[test]
fn a_fair_trace_is_the_same_whatever_is_out_of_sight() {
    let traces = ["g..o", ".*.r", "...."].map(|hidden| {
        let relic = if hidden.contains('*') { '.' } else { '*' };
        let home = Home::with("l", format!("minds = 'earned'\nmap = '@..>#.....{hidden}{relic}'"));
        home.trace("l --fair", "wait e wait")
    });
    assert!(traces[0] == traces[1] && traces[1] == traces[2] && traces[0].len() == 4);
}

#[test]
fn a_fair_trace_gives_a_mind_once_it_is_read() {
    let home = Home::with("l", "minds = 'earned'\nmap = 'o#@..g.>'\n[legend.g]\npatrol = []\nfacing = 'e'");
    let lines = home.trace("l --fair", "wait*4");
    let guard =
        |turn: usize| ["id", "read", "routine"].map(|field| lines[turn]["monsters"][0][field].clone());
    assert_eq!(json!([guard(3), guard(4)]), json!([[1, false, null], [1, true, "idle"]]));
}

#[test]
fn a_fair_trace_refuses_any_word_once_and_goes_on() {
    let (home, words) = (Home::with("l", WIN), format!("jump e {} w\n", "x".repeat(500)));
    for moves in ["-", &words] {
        let lines = home.feed(&["trace", "l", "--fair", "--moves", moves], &words).lines();
        let turns: Vec<Value> =
            lines.iter().map(|line| json!([line["turn"], line["refused"].is_string()])).collect();
        assert_eq!(json!(turns), json!([[0, false], [0, true], [1, false], [1, true], [2, false]]));
    }
}

#[cfg(unix)]
#[test]
fn a_bot_command_plays_and_loses_with_its_cause_if_it_gives_no_move() {
    let home = Home::with("l", WIN);
    let corrects = "while read -r line; do case $line in *refused*) echo e;; *) echo hop;; esac; done";
    let refused = json!({ "was refused 100 times in a row: a wall is in the way": 2 });
    let cases = [
        (corrects, "60", 2, Value::Null),
        ("exit 3", "60", 0, json!({ "died (exit status: 3)": 2 })),
        ("yes n", "60", 0, refused.clone()),
        // It holds the error stream, so this ends only if the sleep is killed.
        ("sleep 600; echo e", "0.05", 0, json!({ "hung for 50ms, or did not flush its output": 2 })),
        // So does this sleep, which has left the shell's process group by the time of the first move.
        ("bash -c 'set -m; sleep 600 & exec yes n'", "60", 0, refused),
    ];
    for (command, seconds, wins, forfeits) in cases {
        let args =
            ["sim", "l", "--seeds", "0..2", "--json", "--bot-timeout", seconds, "--bot-command", command];
        let sums = home.feed(&args, "").lines().remove(0);
        assert_eq!(
            json!([sums["games"], sums["wins"], sums["timeouts"], sums["forfeits"]]),
            json!([2, wins, 0, forfeits])
        );
    }
}

#[test]
fn check_warns_of_each_text_that_is_past_its_limit() {
    let level = |line: usize, brief: usize| {
        let (line, brief) = ("x".repeat(line), "x".repeat(brief));
        format!(
            "Name = '{line}'\nbrief = '{brief}'\nmap = '@.>#r'\nclock = [{{ when = 5, says = '{line}' }}]\nlegend.r.name = '{line}'"
        )
    };
    assert_eq!(Home::with("l", level(400, 10_000)).run("check --strict l").status, 0);
    let ran = Home::with("l", level(401, 10_001)).run("check l");
    let warnings = ["longer than 400", "longer than 10000"].map(|words| ran.err.matches(words).count());
    assert_eq!((ran.status, warnings), (0, [3, 1]), "{}", ran.err);
}

#[test]
fn an_export_shows_a_brief_whole_or_says_that_it_needs_more_room() {
    let home = Home::with("l", format!("brief = '{}The end.'\nmap = '{WIN}'", "Walk on. ".repeat(80)));
    home.trace("l --save s", "e");
    assert!(home.run("export s").out.contains("The rest needs a larger --size."));
    assert!(home.run("export s --size 120x40").out.contains("end."));
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let home = Home::with("l", WIN);
    home.trace("l --save s", "e");
    home.run("verify s --level heist").fails_with("lastknown generate");
    home.run("trace --resume s --tier 5").fails_with("has its own level");
    home.plain("--saves d career", "quit");
    home.run("export d/career.save --format text").fails_with("no turn of a job");
    let told = home.plain("play l", "e undo:x e e");
    assert!(told.contains("`x` is no number of turns"), "{told}");
}

fn pack_of_two() -> Home {
    let home = Home::with("week/one.txt", "@..>");
    home.write("week/two.txt", "@....>");
    home
}

#[test]
fn verify_takes_a_pack_and_prints_a_table_by_hand_in_and_level() {
    let home = pack_of_two();
    let told = home.plain("play week/one.txt", "e e e");
    let named = told.split("To hand it in, send ").nth(1).unwrap().split(' ').next().unwrap();
    home.write("in/ann/first.save", home.read(&format!("saves/{named}")));
    home.trace("week/two.txt --save in/ann/second.save", "wait e*5");
    home.trace("week/two.txt --save in/bob.save", "e");
    home.trace("orc --save in/cat.save", "wait");
    let ran = home.run("verify in --level week");
    let rows: Vec<String> = ran
        .out
        .lines()
        .map(|row| row.replace('\\', "/").split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let table = [
        "hand-in won one two",
        "in/ann 2 of 2 3 6",
        "in/bob.save 0 of 2 - not won",
        "in/cat.save 0 of 2 - -",
    ];
    assert_eq!((&rows[rows.len() - 4..], ran.status), (&table.map(String::from)[..], 1));
    assert!(
        ran.out.contains("cat.save: not replayed: it was played on no level of this pack"),
        "{}",
        ran.out
    );
    assert_eq!(home.run("verify in/ann --level week --json").lines()[1]["level"], "two");
}

#[cfg(unix)]
#[test]
fn sim_ranks_named_entrants_over_a_pack_and_keeps_their_games() {
    let home = pack_of_two();
    let entrants = ["--entrant", "idle=yes wait", "--entrant", "east=yes e", "--entrant", "short=echo e e e"];
    let ran = home.feed(
        &[&["sim", "week", "--seeds", "0..2", "--turns", "9", "--keep", "games"], &entrants[..]].concat(),
        "",
    );
    let rows: Vec<String> =
        ran.out.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows[2..6],
        ["place bot games wins unseen one two", "1 east 4 4 4 2 2", "2 short 4 2 2 2 0", "3 idle 4 0 0 0 0"]
    );
    assert!(rows[6].starts_with("short lost 2 games: it "), "{rows:?}");
    let kept = home.run("verify games --level week --json").out;
    let kept: Vec<Value> = kept.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((kept.len(), kept.iter().filter(|it| it["won"] == true).count()), (12, 6));
    home.run("sim week --bot sneak --entrant sneak=true").fails_with("two players are named sneak");
}
