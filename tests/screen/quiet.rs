//! The default screen is quiet: few glyphs, each on its own tile, and no text cut short.

use std::collections::BTreeSet;

use lastknown::internals::career::Contract;
use lastknown::internals::level::LESSONS;
use lastknown::internals::save::Origin;
use lastknown::internals::session::Launch;
use lastknown::internals::ui::event::{Opening, UiEvent};
use lastknown::internals::ui::input::key::{KeyCombo, Press};
use lastknown::internals::ui::screen::Request;
use ratatui::layout::Position;

use crate::support::jobs::job_of_tier;
use crate::support::read_repository;
use crate::support::rig::{Rig, colourless, dark, launch, lesson, level};

/// The columns of the map at 80×24, beside the inspector.
const MAP_COLUMNS: usize = 50;
const DECOY: char = '8';

fn job(tier: u8) -> Request {
    Request::Play(Opening::Level(Launch::job(job_of_tier(tier))))
}

fn column_and_row(screen: &str, glyph: char) -> (u16, u16) {
    let found = screen
        .lines()
        .zip(0..)
        .skip(1)
        .find_map(|(row, y)| Some((row.chars().position(|it| it == glyph)? as u16, y)));
    found.unwrap_or_else(|| panic!("no {glyph} in\n{screen}"))
}

#[test]
fn a_job_shows_at_most_twenty_glyphs_and_no_digit() {
    for tier in [1, 3, 6] {
        let (mut rig, mut glyphs) = (Rig::new(job(tier)), BTreeSet::new());
        // The thief blunders about, so that there is an alarm too.
        for key in "o o . . o ! . . * * . l l j j h k o * . . . .".split(' ') {
            rig = rig.press(key);
            let screen = rig.screen(80, 24);
            let map_rows = screen
                .lines()
                .skip(1)
                .take_while(|row| !row.chars().take(MAP_COLUMNS).collect::<String>().contains("he "));
            let map = map_rows
                .map(|row| row.chars().take(MAP_COLUMNS).collect::<String>())
                .filter(|row| row.contains("##"));
            glyphs.extend(map.flat_map(|row| row.chars().collect::<Vec<_>>()));
        }
        glyphs.retain(|glyph| !glyph.is_alphabetic() && !" ↑↗→↘↓↙←↖".contains(*glyph));
        assert!(
            (6..=20).contains(&glyphs.len()) && !glyphs.iter().any(|&it| it.is_ascii_digit() && it != DECOY),
            "{glyphs:?}"
        );
    }
}

#[test]
fn a_monsters_facing_mood_and_count_stay_on_its_own_tile() {
    let text = "rules = 3\nmap = '''\n..........\n@.......g.\n..........'''\n[player]\nitems = ['gold']\n\
        [legend.g]\nroutines = ['covet', 'patrol']\npatrol = []\nsight = 1\ncone = 1";
    let mut rig = Rig::new(level(text)).press("$ Enter . . .").shows("covet, ").press("Tab");
    let rows = ["· · · · · · · · gz·", "@ · · · · · · · · ·", "· · · · · · · · · ·"];
    let screen = rig.screen(80, 24);
    assert!(rows.iter().all(|row| screen.contains(row)), "{screen}");
}

#[test]
fn no_text_of_a_lesson_or_a_job_is_cut_at_any_size() {
    for first in LESSONS.iter().map(|it| lesson(it.stem)).chain([job(1), job(6)]) {
        let mut rig = Rig::new(first);
        for keys in ["", ". ] l j", "r Down", "Esc D"] {
            rig = rig.press(keys);
            for (width, height) in [(64, 20), (80, 24), (100, 30), (160, 48)] {
                let screen = rig.screen(width, height);
                assert!(!screen.contains('…'), "{screen}");
            }
        }
    }
}

#[test]
fn a_click_on_either_column_of_a_tile_goes_there_at_both_widths() {
    for (start, columns) in [(Rig::new as fn(Request) -> Rig, 2), (Rig::narrow, 1)] {
        for offset in 0..columns {
            let mut rig = start(level("@.....$..\n........."));
            let (x, y) = column_and_row(&rig.screen(80, 24), '$');
            rig.send(UiEvent::Click(Position::new(x + offset, y + 1)));
            assert_eq!(rig.app.session().unwrap().view().knows.senses().pos(), lastknown::Pos::new(6, 1, 0));
        }
    }
}

#[test]
fn a_job_asks_before_a_click_or_the_stairs_raise_the_alarm() {
    let job = |maps: &str| {
        let text = format!("maps = [{maps}]\nlegend.g = {{ facing = 'w', patrol = [], sight = 3 }}");
        let origin = Origin::Job(Box::new(Contract::of(job_of_tier(1))));
        Rig::new(Request::Play(Opening::Level(launch(&text, origin))))
    };
    let click = |mut rig: Rig, columns_east: u16| {
        let (x, y) = column_and_row(&rig.screen(80, 24), '@');
        rig.send(UiEvent::Click(Position::new(x + columns_east, y)));
        rig
    };
    let on_the_stairs = || job("'@>..<', '.<.g.'").press("l");
    for (asked, turn) in
        [(click(job("'@...g.>'"), 2), 0), (click(on_the_stairs(), 0), 1), (on_the_stairs().press(">"), 1)]
    {
        asked.shows("Go on all the").press("n").shows(&format!("Turn {turn}"));
    }
}

#[test]
fn the_inspector_leaves_a_chosen_monster_for_one_that_is_about_to_see_the_player() {
    let text = "rules = 3\nmap = 'r.@.......g'\n[legend]\nr = { speed = 0, sight = 0 }\ng = { name = 'Gil', patrol = [[4, 0]], sight = 3, facing = 'w' }";
    let rig = Rig::new(level(text)).press("] ]").shows("The rat").press(".").shows("The rat");
    rig.press(". .").shows("Gil, the guard").shows("Gil will see you here in");
}

#[test]
fn shutting_the_inspector_hides_no_wall_relic_or_exit() {
    let map = |rig: &mut Rig| {
        let screen = rig.screen(80, 24);
        let rows = screen.lines().filter(|row| row.contains("##"));
        ['#', '*', '>'].map(|glyph| rows.clone().flat_map(|row| row.matches(glyph)).count())
    };
    let mut rig = Rig::new(lesson("first-steps"));
    let open = map(&mut rig);
    assert_eq!(map(&mut rig.press("Tab")), open);
    assert_eq!(open[1..], [1, 1]);
}

#[test]
fn the_detailed_view_is_one_key_away_and_is_kept() {
    let rig = Rig::new(lesson("coin")).lacks("senses").press("D").shows("senses");
    assert_eq!(
        rig.store().record::<lastknown::internals::save::Preferences>().unwrap().is_detailed,
        Some(true)
    );
    Rig::new(lesson("mercenary")).shows("senses").press("D").lacks("senses");
}

#[test]
fn enter_does_what_the_bottom_line_says_and_a_held_one_makes_no_trade() {
    Rig::new(level("@/.")).shows("Enter shut the door").press("Enter").shows("@ +");
    Rig::new(level("maps = ['@>', '.<']"))
        .press("l")
        .shows("Enter go down")
        .press("Enter")
        .shows("Storey 2/2");
    Rig::new(level("@*...>")).press("l").shows("Enter go to the exit").press("Enter").shows("You won");
    let mut rig = Rig::new(lesson("first-trade")).press("u u").shows("Enter trade with Gaunt").press("Enter");
    for press in [Press::Again, Press::Held, Press::Held] {
        rig.send(UiEvent::Key(KeyCombo::parse("Enter").unwrap(), press));
    }
    rig.shows("Turn 2 ").press("Enter").shows("Turn 3 ");
}

#[test]
fn shift_turns_an_arrow_to_the_next_diagonal_unless_a_key_file_of_an_earlier_release_binds_it() {
    let ends_at = |key_file, keys| {
        let rig = Rig::with(level(".....\n.....\n..@..\n.....\n....."), dark(), key_file).press(keys);
        let pos = rig.app.session().unwrap().view().knows.senses().pos();
        (pos.x, pos.y)
    };
    let keys = ["Shift+Up", "Shift+Right", "Shift+Down", "Shift+Left"];
    assert_eq!(keys.map(|key| ends_at("", key)), [(3, 1), (3, 3), (1, 3), (1, 1)]);
    assert_eq!(ends_at("run_n = ['K', 'Shift+Up']", "Shift+Up"), (2, 0));
}

#[test]
fn a_thing_is_introduced_at_the_first_meeting_and_not_in_a_later_game() {
    let first = || level("map = '@..H.'\nlegend.H.tile = 'hiding'");
    let rig = Rig::new(first()).press(".").shows("New: A hiding place.").press(". . . .").lacks("New:");
    Rig::on(rig.press("q").close(), first()).press("y .").shows("Turn").lacks("New:");
}

#[test]
fn pressure_is_introduced_in_a_level_that_has_it() {
    let text = "rules = 3\nmap = '@.#g'\nlegend.g.name = 'Gil'\n[pressure]\nevery = 30\nsteps = [{ who = 'Gil', cone = 180 }]";
    Rig::new(level(text)).press(".").shows("New: Pressure.");
}

#[test]
fn at_80_columns_the_status_line_keeps_the_goal_when_a_countdown_has_no_room() {
    let text = "rules = 3\nname = 'A long name for a level'\nmaps = ['@>', '*<']\nminds = 'open'\n\
        clock = [{ when = 90, says = 'a very long announcement is made' }]";
    Rig::new(level(text))
        .shows("Relic downstairs")
        .lacks("announcement")
        .press("l Enter")
        .shows("Take the relic");
}

#[test]
fn the_goal_takes_the_room_of_a_title_that_an_urgent_countdown_has_pushed_out() {
    let text = "rules = 3\nname = 'A very long name for one level'\nmap = '@.*>'\n\
        clock = [{ when = 9, says = 'the night watch comes round again' }]";
    let screen = Rig::new(level(text)).screen(80, 24);
    let status = screen.lines().next().unwrap().trim();
    assert_eq!(status, "Turn 0  HP 6/6  Take the relic  Unseen  Night watch comes round again in 9");
}

#[test]
fn aiming_starts_on_a_target_that_can_be_hurt() {
    let text = "map = 'T@..o'\nplayer.items = ['bolts']\nlegend = { T = { speed = 0 }, o = { speed = 0, sight = 0 } }";
    Rig::with(level(text), colourless(), "").press("f").shows("The orc");
}

#[test]
fn the_first_chapter_ends_on_a_page_that_offers_the_career() {
    let last = LESSONS.iter().find(|it| it.ends_the_first_chapter()).unwrap();
    let mut rig = Rig::new(lesson(last.stem));
    for line in read_repository(&format!("tests/recordings/{}.txt", last.stem)).lines() {
        let word = line.split([' ', ':']).next().unwrap();
        let keys = ["k", "u", "l", "n", "j", "b", "h", "y", ".", "p Right Enter"];
        rig = rig.press(keys["n ne e se s sw w nw wait trade".split(' ').position(|it| it == word).unwrap()]);
    }
    rig.press("Enter").shows("You are ready").press("Enter").shows("Who are you?");
}

#[test]
fn a_level_opens_by_a_typed_or_pasted_path_and_its_folder_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quiet room.txt");
    std::fs::write(&path, "@.>").unwrap();
    for text in [path.display().to_string(), format!("'{}' ", path.display()), format!("{}x", path.display())]
    {
        let mut rig = Rig::new(Request::Menu);
        rig.send(UiEvent::Paste(text));
        let rig = rig.press("q Backspace").shows("Type or paste").press("Enter");
        if rig.app.session().is_none() {
            rig.shows("there is no such").press("Backspace Enter").shows("Turn 0");
        } else {
            rig.press("Esc j*6 Enter").shows("quiet room.txt");
        }
    }
}

#[test]
fn a_script_s_marks_speech_target_and_last_line_are_on_the_screen() {
    let text = "map = '''\n#########\n#@..#...#\n#.....g.#\n#.......#\n#########'''\n[legend.g]\nsight = 0\nroutines = ['mine']\n\
                [scripts]\nmine = '''\nmark(place(4, 1), \"wall\"); mark(place(2, 2), 7);\nsay(\"Hm\\u0007\");\ngo(2, 3, \"plods\")\n'''";
    let rig = Rig::new(level(text)).press(".").shows("· wa· ").shows("· 7 · ").shows("· ◆ ").shows(" Hm");
    rig.shows_at((160, 40), "wall at 4,1").press("D").shows_at((160, 40), "▸14  go(2, 3,").lacks("\u{7}");
}
