//! What is wrong with a level is told by line, column, cause and mend.

use lastknown::Level;

use crate::support::Home;

#[track_caller]
fn error_in(text: &str) -> String {
    Level::parse("f", text).map(drop).unwrap_err().to_string()
}

#[test]
fn a_message_shows_the_line_and_points_at_the_column() {
    let expected = "f:2:3: error: unknown glyph `;` (U+003B): it can only begin a line of comment; replace it\n    \
                    2 | #@;#\n      |   ^";
    assert_eq!(error_in("####\n#@;#"), expected);
}

#[test]
fn each_fault_is_told_once_at_its_place() {
    let faults = [
        ("My first level\n#@.#", "f:1:1:", "`;`"),
        ("#@.#\nMade in May.", "f:2:1:", "title"),
        ("####\n#@\t#", "f:2:3:", "no fixed width"),
        ("#@.#\n#.@#", "f:2:3:", "line 1, column 2"),
        ("#..#", "f:1:1:", "no player"),
        ("", "f:1:1:", "empty"),
        ("#@O#", "f:1:3:", "unknown glyph `O`"),
        ("name = “Cellar”\nmap = '@'", "f:1:8:", "straight"),
        ("```toml\nmap = '@'", "f:1:1:", "Markdown"),
        ("nmae = 'x'\nmap = '@'", "f:1:1:", "`name`"),
        ("name = 'x'", "f:1:1:", "no map"),
        ("rules = 2", "f:1:1:", "no map"),
        ("rules = 0\nmap = '@'", "f:1:9:", "a whole number from 1 to "),
        ("rules = '2'\nmap = '@'", "f:1:9:", "without quotes"),
        ("map = '@'\nMap = '@'", "f:2:1:", "twice"),
        ("map = '@o'\n[legend.o]\nroutines = ['chase', 'persue']", "f:3:22:", "`pursue`"),
        ("map = '@A'\n[legend.A]\nkind = 'gaurd'", "f:3:8:", "`guard`"),
        ("map = '@A'\n[legend.A]\nhp = 2", "f:3:1:", "add a kind"),
        ("map = '@o'\n[legend.o]\nhp = 'many'", "f:3:6:", "whole number"),
        ("map = '@g#'\n[legend.g]\npatrol = [[2, 0]]", "f:3:11:", "in a wall"),
        ("map = '@g'\n[legend.g]\npatrol = ['7']", "f:3:11:", "there is no `7`"),
        ("map = '@g11'\n[legend.g]\npatrol = ['1']", "f:3:11:", "2 times"),
        ("map = '@.'\n[[monsters]]\nat = [0, 0]\nkind = 'orc'", "f:3:6:", "taken"),
        ("map = '@.'\n[[monsters]]\nat = [5, 0]\nkind = 'orc'", "f:3:6:", "outside"),
        ("maps = ['''\n@>\n''', '..']", "f:2:2:", "do not meet"),
        ("map = '@o'\n[legend.o]\nsight = 33", "f:3:9:", "to 32"),
        ("map = '@o'\n[legend.o]\nspeed = 401", "f:3:9:", "to 400"),
    ];
    for (text, place, words) in faults {
        let error = error_in(text);
        assert!(error.starts_with(place) && error.contains(words), "{text}\n{error}");
        assert_eq!(error.matches("error:").count(), 1, "{error}");
    }
}

#[test]
fn an_edition_from_the_future_is_refused_by_name_and_nothing_else_is_said() {
    let error = error_in("weather = 'fog'\nmap = '@%'\nRULES = 99\n[legend.A]\nkind = 'dragon'");
    let told = "f:3:9: error: this level asks for rules 99, and this release knows up to ";
    assert!(error.starts_with(told) && error.lines().count() == 3, "{error}");
}

#[test]
fn limits_are_refused_by_name() {
    let storeys = |count, map: &str| format!("maps = [{}]", format!("'''{map}''',").repeat(count));
    let big = format!("{}{}", ".".repeat(2048), "\n.".repeat(1024));
    assert!(error_in(&format!("@{}", ".".repeat(2048))).contains("2,048"));
    assert!(error_in(&format!("@{}", "\n.".repeat(2048))).contains("2,048"));
    assert!(error_in(&storeys(33, ".")).contains("32 storeys"));
    assert!(error_in(&storeys(2, &big)).contains("4,194,304"));
    assert!(error_in(&format!("@{}", format!(".{}\n", "o".repeat(1000)).repeat(21))).contains("20,000"));
    assert!(error_in(&format!("map = [{}]", "{},".repeat(400_000))).contains("400,000 lists and tables"));
    Home::with("big", vec![b'#'; (16 << 20) + 1]).run("check big").fails_with("16 MiB");
}

#[test]
fn thousands_of_errors_give_the_first_twenty_with_long_lines_clipped() {
    let row = |glyph: char| format!("{}{glyph}{}\n", ".".repeat(300), ".".repeat(300));
    let error = error_in(&format!("@{}", ('一'..).take(2000).map(row).collect::<String>()));
    assert_eq!(error.matches("error:").count(), 20);
    assert!(
        error.ends_with("and 1980 more problems") && error.lines().all(|line| line.chars().count() < 140)
    );
}

#[test]
fn text_from_a_level_never_reaches_the_terminal_as_control_codes() {
    let is_clean = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}');
    assert!(is_clean(&error_in("#@\x1b[2J\u{9b}\u{202e}#")));
    assert!(is_clean(&error_in("map = '@'\n\"\\u001b]0;x\\u0007\" = 1")));
    let level = Level::parse(
        "f",
        "name = \"\\u001b[2J\"\nbrief = \"\\u009b1m\"\nmap = '@o'\n[legend.o]\nname = \"\\u0007\"",
    )
    .unwrap();
    assert!(is_clean(level.name()) && is_clean(level.brief()));
    assert!(lastknown::Game::new(level, 0).inspect().all(|it| is_clean(it.name())));
}

#[test]
fn bytes_that_are_no_text_are_pointed_at() {
    Home::with("latin", b"#@.#\n#\xb7.#").run("check latin").fails_with("latin:2:2: error");
}
