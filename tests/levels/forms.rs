//! However a level is saved or typed, it is the same level.

use lastknown::{Game, Level, Tile};

use crate::support::{Home, at, scenario};

const CLEAN: &str = "##########\n#@..#..o.#\n#...+...>#\n##########\n";

fn play(bytes: &[u8]) -> Vec<serde_json::Value> {
    Home::with("level", bytes).trace("level", "se e e e e wait*3")
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut all: Vec<Vec<u8>> =
        vec![text.into(), text.replace('\n', "\r").into(), text.trim_end().into(), marked.clone().into()];
    all.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    all
}

#[test]
fn every_way_of_typing_a_map_in_every_encoding_plays_the_same() {
    let indented = |indent: &str| CLEAN.lines().map(|row| format!("{indent}{row} \t\n")).collect::<String>();
    let typings = [
        CLEAN.into(),
        format!("\n\n; my level\n{}\n  ; the end\n\n", indented("    ")),
        indented("\t"),
        CLEAN.replace('.', " "),
        CLEAN.replace('.', "\u{a0}"),
        CLEAN.replace('.', "·"),
        "----------\n|@..|..o.|\n|...+...>|\n----------".into(),
        "┌───┬────┐\n│@..█..o.│\n│...+...>│\n╚════════╝".into(),
        "##########\n#@.. ..o.\n#...+...>\n##".into(),
        format!("MAP = '''\n{}'''\n[Legend.A]\nKind = \"ORC\"", CLEAN.replace('o', "A")),
        format!(
            "# a comment\nmap = \"\"\"\n{}\"\"\"\n[[monsters]]\nat = [7, 1]\nkind = 'orc'",
            CLEAN.replace('o', ".")
        ),
    ];
    let expected = play(CLEAN.as_bytes());
    for typing in typings {
        for bytes in encodings(&typing) {
            assert_eq!(play(&bytes), expected, "{typing}");
        }
    }
}

#[test]
fn in_a_map_with_no_dots_spaces_are_floor_unless_they_reach_the_edge() {
    let game = scenario("#####\n#@ = =\n###=\n", "");
    assert_eq!(game.now().view().tile(at(2, 1)), Some(Tile::Floor));
    assert_eq!(game.now().view().tile(at(4, 1)), Some(Tile::Wall));
}

#[test]
fn a_row_of_water_and_monsters_is_no_title() {
    assert_eq!(scenario("~~oo~~\n@.....", "").now().inspect().count(), 2);
}

#[test]
fn ids_count_in_reading_order_whichever_way_a_monster_was_placed() {
    let game = scenario("@.g\no..", "[[monsters]]; at = [1, 0]; kind = 'rat'; name = 'Whiskers'");
    assert_eq!(game.now().inspect().map(|it| it.name()).collect::<Vec<_>>(), ["Whiskers", "guard", "orc"]);
}

#[test]
fn a_seed_may_be_quoted_and_a_level_needs_no_exit() {
    let level = Level::parse("sandbox.toml", "seed = '18446744073709551615'\nmap = '@'").unwrap();
    assert_eq!((level.seed(), level.name()), (u64::MAX, "sandbox"));
}

#[test]
fn a_level_with_any_line_padded_or_cut_loads_or_names_line_and_column() {
    let text = std::fs::read_to_string(crate::support::repository("levels/wraith.toml")).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    for (index, line) in lines.iter().enumerate() {
        for changed in [
            format!("{line}   "),
            format!("   {line}"),
            line[..line.len() / 2].into(),
            line[line.len() / 2..].into(),
        ] {
            let text = [&lines[..index], &[changed.as_str()], &lines[index + 1..]].concat().join("\n");
            match Level::parse("f", &text) {
                Ok(level) => assert!(Game::new(level, 0).step("wait".parse().unwrap()).is_ok()),
                Err(report) => assert!(
                    report.to_string().split(':').skip(1).take(2).all(|n| n.parse::<u32>().is_ok()),
                    "{report}"
                ),
            }
        }
    }
}
