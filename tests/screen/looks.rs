//! The map can be read at a glance, in every theme.

use std::collections::HashSet;

use clap::ValueEnum;
use lastknown::internals::level::LESSONS;
use lastknown::internals::ui::background::Background;
use lastknown::internals::ui::scene::map::cell::{Lighting, MapCell, Watch};
use lastknown::internals::ui::theme::{Depth, Palette, Role, Theme, to_ascii};
use lastknown::internals::world::Tile;
use ratatui::style::{Color, Style};
use strum::VariantArray;

use crate::support::rig::{Rig, colourless, dark, heist, lesson, level};

/// As WCAG 2 defines it.
fn contrast(style: Style) -> f64 {
    let luminance = |colour: Option<Color>| {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let rgb = match colour.unwrap() {
            Color::Rgb(r, g, b) => [r, g, b],
            Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
            Color::Indexed(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
            other => panic!("{other} is the terminal's to choose"),
        };
        let linear = rgb
            .map(|part| f64::from(part) / 255.0)
            .map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    let (ink, paper) = (luminance(style.fg), luminance(style.bg));
    ink.max(paper) / ink.min(paper)
}

#[test]
fn text_has_a_contrast_of_four_and_a_half_and_a_thing_on_any_ground_of_three() {
    let mut faults = Vec::new();
    for &palette in Palette::value_variants() {
        let theme = Theme::new(palette, Depth::True, false);
        // These four are texture and rules, and never words.
        for &role in Role::VARIANTS
            .iter()
            .filter(|role| !matches!(role, Role::Wall | Role::Floor | Role::Rule | Role::WatchedAfar))
        {
            faults.extend((contrast(theme.style(role)) < 4.5).then(|| format!("{palette:?} {role:?}")));
        }
        for role in [Role::Calm, Role::Curious, Role::Lost, Role::Loot, Role::Way, Role::Step, Role::Text] {
            for &paper in Background::VARIANTS
                .iter()
                .filter(|it| !matches!(it, Background::Wall | Background::RememberedWall))
            {
                faults.extend(
                    (contrast(theme.on_background(role, paper)) < 3.0)
                        .then(|| format!("{palette:?} {role:?} on {paper:?}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_state_of_the_ground_differs_from_every_other_in_each_theme_and_depth() {
    for &palette in Palette::value_variants() {
        for &depth in Depth::value_variants() {
            let theme = Theme::new(palette, depth, false);
            use Tile::*;
            let open = [Floor, Water, OpenDoor, Hiding, Hole, ExitDown];
            let solid = [Wall, Window, ShutDoor, LockedDoor, WedgedDoor, Lamp, DeadLamp, Bell];
            let floor = |lighting, is_in_sight| MapCell::of_ground(Floor, lighting, is_in_sight);
            let watched = |watch| MapCell { watch: Some(watch), ..floor(Lighting::Dark, true) };
            let player = |role| MapCell { look: Some(('@', role)), ..MapCell::default() };
            let tiles =
                open.into_iter().chain(solid).map(|tile| MapCell::of_ground(tile, Lighting::Plain, true));
            let others = [
                floor(Lighting::Lamplit(2), true),
                floor(Lighting::Dark, true),
                floor(Lighting::Plain, false),
                MapCell { is_in_range: true, ..floor(Lighting::Plain, true) },
                watched(Watch::Near),
                watched(Watch::Far),
                MapCell { is_in_selected_cone: true, ..watched(Watch::Near) },
                player(Role::Player),
                player(Role::Hidden),
            ];
            let states: Vec<_> = tiles.chain(others).map(|cell| cell.columns(&theme)).collect();
            assert_eq!(states.iter().collect::<HashSet<_>>().len(), states.len(), "{palette:?} {depth:?}");
        }
    }
}

#[test]
fn in_ascii_no_glyph_turns_into_a_persons_initial_or_a_letter_of_the_bestiary() {
    let bestiary = lastknown::internals::level::Bestiary::built_in();
    let is_a_monster = |letter: char| letter.is_ascii_uppercase() || bestiary.by_glyph(letter).is_some();
    let mistaken: String = ('\u{80}'..='\u{2fff}').filter(|&glyph| is_a_monster(to_ascii(glyph))).collect();
    assert_eq!(mistaken, "");
}

#[test]
fn a_previewed_range_leaves_the_light_of_its_floor_as_it_was() {
    let theme = Theme::new(Palette::Dark, Depth::True, false);
    for lighting in [Lighting::Dark, Lighting::Lamplit(2)] {
        let floor = MapCell::of_ground(Tile::Floor, lighting, true);
        let [plain, in_range] =
            [floor, MapCell { is_in_range: true, ..floor }].map(|it| it.columns(&theme)[0]);
        assert!(plain.1.bg == in_range.1.bg && plain.0 != in_range.0);
    }
}

#[test]
fn the_inspector_explains_the_mark_of_a_habit_only_where_it_shows_one() {
    let guard = |routines: &str| level(&format!("rules = 3\nmap = '@..g'\nlegend.g.routines = {routines}"));
    Rig::new(guard("['chase', 'covet']")).shows("◆ habit").shows("◆ covet");
    Rig::new(guard("['chase']")).shows("does").lacks("◆");
}

#[test]
fn a_monster_that_the_relic_has_just_woken_is_not_said_to_sleep() {
    let rig = Rig::new(level("rules = 3\nmap = '@*.#o#>'\nlegend.o.wakes = 'relic'"));
    rig.press(".").shows("It sleeps until").press("l").shows("It has just woken.").lacks("It sleeps until");
}

#[test]
fn every_monster_in_view_shows_which_way_it_faces_and_with_the_inspector_where_it_steps() {
    let text =
        "map = '1..s.@.g...2'\n[legend.s]\nsight = 0\npatrol = ['1', 's']\n[legend.g]\npatrol = ['2', 'g']";
    Rig::new(heist(text)).shows("s←· @ · g→");
    Rig::new(level(text)).shows("← s←").press("]").shows("g→→");
}

#[test]
fn a_monster_speaks_as_its_mind_changes_and_never_over_the_player_or_a_watched_tile() {
    let hall = format!("{}\n", ".".repeat(30));
    let text = format!(
        "map = '''\n{hall}{hall}@.......g.....................\n{hall}{hall}'''\n[player]\nitems = ['stone']\n[legend.g]\npatrol = []\nfacing = 'e'"
    );
    let said = |screen: &str| {
        ["Who's there?", "What was that?", "Hello?"].iter().any(|words| screen.contains(words))
    };
    let mut rig = Rig::new(heist(&text)).press("t Enter");
    let screen = rig.screen(80, 24);
    let watched = rig.app.session().unwrap().view().knows.senses().watched().len();
    assert!(said(&screen) && screen.contains('@'), "{screen}");
    rig = rig.press("x");
    let unspoken = rig.screen(80, 24);
    assert!(watched > 0 && !said(&unspoken));
    assert_eq!(screen.matches('•').count(), unspoken.matches('•').count());
    assert!(!said(&rig.press("Esc h .").screen(80, 24)), "it speaks once");
}

#[test]
fn a_small_level_is_in_the_middle_of_a_large_screen() {
    let screen = Rig::new(heist("@")).screen(200, 60);
    let (row, line) = screen.lines().enumerate().find(|line| line.1.contains('@')).unwrap();
    assert!((18..40).contains(&row) && (60..110).contains(&line.find('@').unwrap()), "{screen}");
}

#[test]
fn the_inspector_sets_a_route_beside_the_best_other_and_draws_both() {
    let map = "\nm.1..+...2.@\n##.######.##\n##3......4##";
    let graph = "[graph]\nlinks = [['1', '2'], ['1', '3'], ['3', '4'], ['4', '2']]\nvalues = { 3 = 2 }";
    let mut rig = Rig::new(level(&format!("map = '''{map}'''\n[legend.m]\nsight = 0\n{graph}"))).press(". D");
    for text in ["route    12 = 8 steps +4 doors", "other    14 = 12 steps +2 tolls", "━", "═"] {
        rig = rig.shows_at((160, 40), text);
    }
}

#[test]
fn a_win_shows_the_way_that_was_taken_and_where_the_player_was_seen() {
    let text = "map = '@....>g'\n[legend.g]\nspeed = 0\nsight = 3\nfacing = 'w'";
    Rig::new(level(text)).press("l l l h z l l").shows("→ → X").shows("seen here");
}

#[test]
fn the_menu_has_a_picture_of_the_chosen_lesson() {
    Rig::new(lastknown::internals::ui::screen::Request::Menu).press("j*7").shows("@").shows("▀");
}

#[test]
fn the_inspector_lists_this_storey_first_and_shows_the_edge_of_a_radar() {
    let text = "maps = ['g.>.......', 'z.<.....@.']\n[legend.z]\nradar = 5\nsight = 0";
    let screen = Rig::new(level(text)).lacks("¨").press("] ]").shows("¨").screen(80, 24);
    assert!(screen.find("zombie").unwrap() < screen.find("guard").unwrap(), "{screen}");
}

#[test]
fn a_brief_names_the_players_own_keys() {
    Rig::with(lesson("stone"), dark(), "throw = 'F3'").shows("F3");
}

#[test]
fn namesakes_are_numbered_in_the_list_and_the_roused_are_listed_first() {
    let text = "map = 'g....@....G...'\n[legend]\ng = { facing = 'w', patrol = [] }\nG = { kind = 'guard', facing = 'w', patrol = [] }";
    let screen = Rig::new(level(text)).press(".").screen(80, 24);
    assert!(screen.find("guard 2").unwrap() < screen.find("guard 1").unwrap(), "{screen}");
}

#[test]
fn the_status_warns_before_a_sighting_and_tells_what_is_left_to_do() {
    let text = "map = '>*@...g'\n[legend.g]\nfacing = 'w'\npatrol = []\nsight = 4";
    Rig::new(level(text)).shows("Take the relic  About to be seen").press("h").shows("Now get out  Unseen");
}

#[test]
fn the_legend_names_every_mark_on_show_in_every_lesson() {
    for it in LESSONS {
        let screen = Rig::with(lesson(it.stem), colourless(), "").press(". .").screen(130, 32);
        for mark in "•∘◇¿¨¤━═╌◆☼○∩ø╬Ω♪".chars() {
            let on_the_left = || screen.lines().map(|row| row.split('│').next().unwrap());
            let is_named = |row: &str| {
                row.split("  ").any(|entry| entry.contains(mark))
                    && row.split(' ').any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic))
            };
            let in_the_brief = it.load().unwrap().brief().matches(mark).count();
            let is_on_show = on_the_left().flat_map(|row| row.matches(mark)).count() > in_the_brief;
            assert!(!is_on_show || on_the_left().any(is_named), "{mark} in\n{screen}");
        }
    }
}

#[test]
fn at_every_size_the_warnings_the_brief_and_the_way_to_help_are_whole() {
    let text = "name = 'A very long name for a small level'\nbrief = 'Take it and go.'\npar = 9\nrules = 2\ndark = true\n\
        maps = ['<*@.g.>', '......<']\n[legend.g]\nfacing = 'w'\npatrol = []\n[player]\nitems = ['key', 'armour']";
    let mut rig = Rig::new(level(text));
    for (width, height) in
        (64..=200).step_by(4).flat_map(|width| [20, 24, 31, 60].map(|height| (width, height)))
    {
        let screen = rig.screen(width, height);
        for words in ["About to be seen", "In the dark", "Take it and go.", "? help", "sees you"] {
            assert!(screen.contains(words), "no {words:?} in\n{screen}");
        }
    }
}

#[test]
fn floor_that_was_dark_is_remembered_as_dark() {
    Rig::with(heist("dark = true\nmap = '@..../....'"), colourless(), "")
        .press("l*6 c l")
        .shows(": : : + : @ : :");
}

#[test]
fn a_crowded_status_line_keeps_the_health_and_cuts_no_word() {
    let text = "dark = true\nmap = '@......*'\nclock = [{ when = 99, says = 'the bonus lapses' }]\n\
        [player]\nitems = ['key', 'armour', 'invisibility', 'scent', 'gold']";
    let screen = Rig::new(level(text)).press("i d l").screen(64, 20);
    let status = screen.lines().next().unwrap();
    assert!(
        status.contains("HP 6/6") && status.contains("Invisible 10") && status.ends_with("Unseen"),
        "{status}"
    );
}

#[test]
fn the_colour_blind_theme_stripes_watched_floor() {
    let text = "map = '@#g...'\n[legend.g]\npatrol = []\nfacing = 'e'";
    Rig::with(level(text), Theme::new(Palette::ColourBlind, Depth::True, false), "").shows("g→╲╲╲╲╲╲");
    Rig::new(level(text)).shows("g→• • •").lacks("╲");
}

#[test]
fn a_monster_that_is_only_talked_to_is_listed_as_listening() {
    let text = "rules = 3\nmap = '@#a.b'\n[legend]\n\
        a = { name = 'Ann', kind = 'guard', patrol = [], routines = ['gossip', 'return', 'patrol'] }\n\
        b = { name = 'Bob', kind = 'guard', patrol = [], routines = ['return', 'patrol'] }";
    Rig::new(level(text)).press(". . .").shows("Ann    gossip, ").shows("Bob    listens, ");
}
