//! Maps as other games write them get a message, and doing what it says gives the level that was meant.

use lastknown::{Game, Level};
use serde_json::Value;

use crate::support::Home;

const CLEAN: &str = "#######\n#@....#\n#....>#\n#######\n";

/// The errors and warnings of `check`.
fn told(text: &str) -> String {
    Home::with("l", text).run("check l").err
}

fn headings(told: &str) -> Vec<&str> {
    told.lines().filter(|line| line.starts_with("l:")).collect()
}

/// The map as the player first sees it, and the monsters.
#[track_caller]
fn read(text: &str) -> [Value; 2] {
    let mut start = Home::with("l", text).trace("l --view", "").remove(0);
    [start["view"]["map"].take(), start["monsters"].take()]
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// Pastes every entry that is offered, where the messages say.
#[track_caller]
fn paste(text: &str) -> String {
    let told = told(text);
    let entries: String =
        told.lines().filter(|line| line.starts_with("        ")).map(|line| format!("{line}\n")).collect();
    assert!(!entries.is_empty(), "{text}\n{told}");
    if told.contains("first in the legend's braces") {
        return text.replacen('{', &format!("{{{entries}"), 1);
    }
    match between(&told, "write map = ", " above the rows") {
        Some(quotes) => format!("map = {quotes}\n{text}\n{quotes}\n{entries}"),
        None => format!("{text}\n{entries}"),
    }
}

#[track_caller]
fn assert_is(mended: &str, meant: &str) {
    assert_eq!(told(mended), "", "{mended}");
    assert_eq!(read(mended), read(meant), "{mended}");
}

#[test]
fn the_entries_that_are_offered_turn_foreign_glyphs_into_wall_and_floor() {
    let walls = ['x', 'X', '%', '&', '"', '\\', 'O', 'H', 'W', 'T', 'ж', '■', '*', '1', ','];
    let mut maps = walls.map(|wall| CLEAN.replace('#', &wall.to_string())).to_vec();
    maps.extend(
        [
            "lqqqqqk\nx@....x\nx....>x\nmqqqqqj",
            "xyxyxyx\ny@....y\nx....>x\nyxyxyxy",
            "ABCDEFI\nJ@....K\nL....>M\nNPQRUVY",
            "q%eui%q\nq@....%\n%....>e\n%eiuq%e",
            "xxxxxxx\nx@ieiex\nxeiei>x\nxxxxxxx",
            "xxxxxxx\nx@    x\nx    >x\nxxxxxxx",
            "#######\n#@\"...#\n#.'''>#\n#######",
        ]
        .map(String::from),
    );
    for map in maps {
        assert!(!told(&map).contains("title"), "{map}");
        assert_is(&paste(&map), CLEAN);
    }
}

#[test]
fn an_entry_fits_the_legend_that_the_file_has() {
    let map = format!("map = '''\n{}'''", CLEAN.replace('#', "%").replacen('.', "f", 1));
    let legends = [
        "[legend.f]\ntile = 'floor'",
        "[LEGEND]\nf = { tile = 'floor' }\n[player]\nhp = 6",
        "legend.f.tile = 'floor'",
        "'Legend'.f.tile = 'floor'",
        "legend = { f = { tile = 'floor' } }",
    ];
    for legend in legends {
        assert_is(&paste(&format!("{map}\n{legend}")), CLEAN);
    }
}

#[test]
fn no_entry_is_offered_that_would_be_refused() {
    for (map, mend) in [
        ("🧱🧱🧱\n🧱@>🧱", "replace it"),
        ("#@;>#", "replace it"),
        ("#@\u{301}>#", "replace it"),
        ("@'''\\>", "replace it"),
    ] {
        let told = told(map);
        assert!(told.contains(mend) && !told.contains("entry"), "{told}");
    }
}

#[test]
fn a_row_with_a_window_and_a_quote_is_not_taken_for_toml() {
    for row in [".=\".@>", "%='..@>", "xx=\"@>", "\"=\"@.>"] {
        let map = format!("######\n{row}\n######");
        assert!(headings(&told(&map)).iter().all(|line| line.contains("unknown glyph")), "{map}");
        assert_eq!(told(&paste(&map)), "", "{map}");
    }
    assert!(told("mpa = '@>'").contains("did you mean `map`?"));
}

#[test]
fn a_legend_under_bare_rows_is_told_to_quote_them_whatever_the_walls() {
    for wall in ['#', '%', 'x', '[', '"', '█'] {
        let (rows, legend) =
            (CLEAN.replace('#', &wall.to_string()), format!("[legend.'{wall}']\ntile = 'wall'"));
        let told = told(&format!("{rows}{legend}"));
        assert!(matches!(headings(&told)[..], [only] if only.contains("has no map")), "{told}");
        let quotes = between(&told, "write map = ", " above its rows").unwrap();
        assert_is(&format!("map = {quotes}\n{rows}{quotes}\n{legend}"), CLEAN);
    }
}

#[test]
fn slips_in_making_a_mend_are_told_in_plain_words() {
    let slips = [
        ("map =\n%%%\n%@%", "l:1:1:", "three quotes"),
        ("map = \"\n%%%\n%@%\n\"", "l:1:1:", "three quotes"),
        ("map = '@%'\n[legend.%]\ntile = 'wall'", "l:2:", "write [legend.\"%\"]"),
        ("map = '@ .'\n[legend. ]", "l:2:", "write [legend.\" \"]"),
        ("map = \"\"\"\n@.\\.\n\"\"\"", "l:2:3:", "single quotes"),
        ("map = '@ .'\n[legend.' ']\nkind = 'orc'", "l:2:9:", "cannot be a monster"),
    ];
    for (text, place, words) in slips {
        let told = told(text);
        assert!(
            matches!(headings(&told)[..], [only] if only.starts_with(place) && only.contains(words)),
            "{told}"
        );
    }
}

#[test]
fn titles_are_still_titles_and_a_block_of_them_is_one_error() {
    let walls = CLEAN.replace('#', "x");
    let header = "NAME: vault\nTAGS: no_rotate\n\nWEIGHT: 5\n".repeat(10);
    for (title, map) in [
        ("Two rooms\n", CLEAN),
        ("Cellars\n", CLEAN),
        ("Cellars\n", &walls),
        ("=== The first level ===========\n", CLEAN),
        ("Level III\n", &walls),
        ("```\n", CLEAN),
        ("# = wall\n@ = you\n> - way out\n", CLEAN),
        ("drawn by ann@example.org\n", CLEAN),
        (&header, CLEAN),
    ] {
        let commented: String = title.lines().map(|line| format!(";{line}\n")).collect();
        for (text, mended) in [
            (format!("{title}{map}"), format!("{commented}{map}")),
            (format!("{map}{title}"), format!("{map}{commented}")),
        ] {
            assert_eq!(told(&text).matches("like a title").count(), 1, "{text}");
            assert_eq!(headings(&told(&mended)).len(), headings(&told(map)).len());
            assert_eq!(headings(&told(&text)).len(), headings(&told(map)).len() + 1, "{text}");
        }
    }
}

#[test]
fn each_glyph_is_one_error_with_its_count() {
    let told = told(&format!("@{}>\n{}.&.", "%".repeat(5), "%\t.@%\n".repeat(40)));
    let [percent, tab, player, ampersand] = headings(&told)[..] else { panic!("{told}") };
    assert!(percent.starts_with("l:1:2: error: unknown glyph `%` (U+0025), 85 times;"), "{percent}");
    assert!(tab.starts_with("l:2:2: error: a tab, 40 times"), "{tab}");
    assert!(player.starts_with("l:2:4: error: a second `@`, of 41"), "{player}");
    assert!(ampersand.starts_with("l:42:2: error: unknown glyph `&` (U+0026);"), "{ampersand}");
}

#[test]
fn a_legend_can_define_the_space_so_that_pellets_and_crates_may_lie_on_it() {
    let defined = |map: &str, tile: &str| format!("map = '''\n{map}'''\n[legend.' ']\ntile = '{tile}'");
    assert_is(&defined("#######\n#@ .. #\n#.   >#\n#######", "floor"), CLEAN);
    assert_is(&defined("@\n\n  .>", "water"), "@~~~\n~~~~\n~~.>");
    assert_is(&defined("@. .\n...>", "wall"), "@.#.\n...>");
}

#[test]
fn a_list_of_rows_is_told_that_it_is_a_list_of_storeys() {
    for rows in [3, 40] {
        let told = told(&format!("map = ['#@.#', {}'#..#']", "'#..#', ".repeat(rows)));
        assert!(headings(&told)[0].contains("each text in the list is a storey"), "{told}");
    }
}

#[test]
fn rows_that_are_listed_as_in_a_program_are_one_error() {
    for (open, quote, close) in [("level = [", '\'', "]"), ("{ \"map\": [", '"', "] }"), ("", '"', "")] {
        let rows: Vec<String> = CLEAN.lines().map(|row| format!("  {quote}{row}{quote}")).collect();
        let text = format!("{open}\n{}\n{close}", rows.join(",\n"));
        let told = told(&text);
        assert!(
            matches!(headings(&told)[..], [only] if only.starts_with("l:2:3: error: these rows")),
            "{told}"
        );
        let kept = text.lines().skip(1).filter_map(|line| line.split(quote).nth(1));
        assert_is(&kept.collect::<Vec<_>>().join("\n"), CLEAN);
    }
}

#[test]
fn a_line_of_numbers_outside_the_wall_is_a_heading_and_walls_of_players_are_walls() {
    for numbers in ["7 4", "12\n", "7,4"] {
        assert!(
            told(&format!("{numbers}\n{CLEAN}"))
                .starts_with("l:1:1: warning: this line looks like a heading")
        );
        assert_is(&format!(";{numbers}\n{CLEAN}"), CLEAN);
    }
}

#[test]
fn the_true_cause_of_a_missing_map_is_the_only_error() {
    let storeys = format!("maps = [{}]", "'''\n..\n..''',".repeat(33));
    for (key, cause) in [(&*storeys, "32 storeys"), ("map = 5", "expected text"), ("mpa = '@'", "`map`?")] {
        let told = told(&format!("name = 'x'\n{key}"));
        assert!(matches!(headings(&told)[..], [only] if only.contains(cause)), "{told}");
    }
    assert!(told("maps = []").contains("has no map"));
}

#[test]
fn only_a_near_miss_is_suggested() {
    let told =
        |key: &str| Level::parse("l", &format!("map = '@g'\nlegend.g.{key} = 1")).unwrap_err().to_string();
    for (slip, meant) in [
        ("armor", "armour"),
        ("sihgt", "sight"),
        ("routine", "routines"),
        ("open_door", "opens_doors"),
        ("invuln", "invulnerable"),
    ] {
        assert!(told(slip).contains(&format!("did you mean `{meant}`?")), "{}", told(slip));
    }
    for other in
        ["locked", "colour", "color", "light", "mp", "xp", "size", "weight", "level", "symbol", "solid"]
    {
        assert!(told(other).contains("; use one of: tile, hint,"), "{}", told(other));
    }
}

fn monster(kind: char, fields: &str) -> String {
    format!("map = '@>#{kind}.1'\n[legend.{kind}]\n{fields}")
}

#[test]
fn a_routine_or_a_field_that_can_have_no_effect_is_a_warning_until_it_is_mended() {
    let cases = [
        (
            'g',
            "routines = ['wander', 'chase']",
            "3:23: warning: `chase` never runs, since `wander`",
            "routines = ['chase', 'wander']",
        ),
        (
            'g',
            "routines = ['patrol', 'return']",
            "move it before `patrol`",
            "routines = ['return', 'patrol']",
        ),
        (
            'g',
            "routines = ['patrol', 'chase']",
            "since `patrol`",
            "routines = ['patrol', 'chase']\npatrol = []",
        ),
        ('g', "routines = ['pursue', 'chase']", "since `pursue`", "routines = ['chase', 'pursue']"),
        (
            'g',
            "routines = ['flee', 'chase']",
            "give a `flee_below`",
            "routines = ['flee', 'chase']\nflee_below = 3",
        ),
        ('z', "routines = ['hunt', 'chase']", "since `hunt`", "routines = ['hunt', 'chase']\nradar = 7"),
        ('g', "routines = ['hunt']", "with `radar` at 0", "routines = ['hunt']\nradar = 1"),
        ('T', "routines = ['flee']", "with `sight` at 0", "routines = ['flee']\nsight = 1"),
        ('g', "routines = ['search']\nmemory = 0", "with `memory` at 0", "routines = ['search']"),
        ('g', "ammo = 2", "3:1: warning: `ammo` has no effect without a `range`", "ammo = 2\nrange = 3"),
        ('r', "range = 2", "without `chase`", "range = 2\nroutines = ['chase']"),
        ('g', "flee_below = 2", "without `flee`", "flee_below = 2\nroutines = ['flee']"),
        ('r', "flee_below = 1", "2 or more", "flee_below = 2"),
        ('g', "radar = 5", "without `hunt`", "radar = 5\nroutines = ['hunt']"),
        ('o', "patrol = ['1']", "without `patrol`", "patrol = ['1']\nroutines = ['patrol']"),
        ('h', "follows = ['nodes']", "without `pursue`", "follows = ['nodes']\nroutines = ['pursue']"),
        ('T', "calls = 5", "without some `sight`", "calls = 5\nsight = 1"),
    ];
    for (kind, fields, words, mended) in cases {
        let ran = Home::with("l", monster(kind, fields)).run("check --strict l");
        ran.fails_with(words);
        assert_eq!(headings(&ran.err).len(), 1, "{}", ran.err);
        assert_eq!(told(&monster(kind, mended)), "", "{mended}");
    }
    assert!(
        told("map = '@>#.'\n[[monsters]]\nat = [3, 0]\nkind = 'orc'\nammo = 1").starts_with("l:5:1: warning")
    );
    assert_eq!(told(&monster('g', "sight = 0\nmemory = 0")), "");
}

#[test]
fn an_item_off_every_control_point_is_a_warning_until_it_is_linked_and_then_it_is_fetched() {
    let level = |item: char, links: &str| {
        let map = format!("m1.....2..#@>\n.#####.#\n....{item}..#");
        format!("map = '''\n{map}'''\n[legend.m]\nroutines = ['hunt']\n[graph]\nlinks = [['1', '2']{links}]")
    };
    let is_fetched = |text: &str| {
        let mut game = Game::new(Level::parse("l", &text.replace("..#@>", "....@>")).unwrap(), 0);
        (0..8).any(|_| {
            game.step("wait".parse().unwrap()).unwrap();
            game.inspect().any(|it| it.pos().y == 2)
        })
    };
    let (off, linked) = (level('[', ""), level('[', ", ['m', '['], ['[', '2'], ['m', '1']"));
    assert!(told(&off).starts_with("l:4:5: warning: this item is on no control point"), "{}", told(&off));
    assert_eq!((told(&linked), told(&level(',', ""))), (String::new(), String::new()));
    assert_eq!([is_fetched(&off), is_fetched(&linked)], [false, true]);
}
