//! The screens, drawn through the painter into an emulated terminal.

use std::collections::HashSet;

use clap::ValueEnum;
use lastknown::internals::game::Mood;
use lastknown::internals::level::{LESSONS, Lesson};
use lastknown::internals::save::Progress;
use lastknown::internals::session::Launch;
use lastknown::internals::storage::Store;
use lastknown::internals::ui::event::{Opening, UiEvent};
use lastknown::internals::ui::input::keymap::Keymap;
use lastknown::internals::ui::scene::looks::mood_role;
use lastknown::internals::ui::screen::Request;
use lastknown::internals::ui::theme::{Depth, Palette, Role, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use strum::VariantArray;
use tempfile::TempDir;

use crate::support::played;
use crate::support::rig::{Rig, colourless, dark, heist, lesson, level};

fn every_screen() -> Vec<(&'static str, Rig)> {
    let play = |stem, keys| Rig::new(lesson(stem)).press(keys);
    let fatal = "l*3 .*30";
    vec![
        ("menu", Rig::new(Request::Menu)),
        ("patrol", play("first-steps", "l n n l*3")),
        ("closed_inspector", play("first-steps", "Tab l n n l*3 n l")),
        ("pursuit", play("orc", "l*3 n n l*7 j j l")),
        ("trail", play("hound", "l*12 n")),
        ("hints", play("beetle", ".*6")),
        ("graph", play("mercenary", "l*4")),
        ("search", play("search", "l*8 k l*25 h*12 .*2")),
        ("look", play("first-steps", "x L j j")),
        ("throw", play("stone", "j l l k k l*6 t")),
        ("tools", Rig::new(level("@,)!?..>")).press("l*4 r l")),
        ("trade", play("first-trade", "u u Enter")),
        ("details", play("coin", "D $ Enter . .")),
        ("help", play("orc", "?")),
        ("bestiary", play("orc", "M")),
        ("question", play("orc", ". R")),
        ("death", play("terminator", fatal)),
        ("messages", play("terminator", fatal).press("m")),
        ("replay", play("terminator", fatal).press("v l*5")),
        ("debrief", play("terminator", fatal).press("w")),
        ("win", Rig::new(level("@.>")).press("l l")),
    ]
}

#[test]
fn the_screens_at_80_by_24() {
    for (name, mut rig) in every_screen() {
        insta::assert_snapshot!(name, rig.screen(80, 24));
    }
    insta::assert_snapshot!("wide", Rig::new(lesson("counting-house")).press("l*7").screen(140, 32));
}

#[test]
fn every_screen_draws_at_every_size_and_a_small_one_says_what_it_needs() {
    for (_, mut rig) in every_screen() {
        for (width, height) in
            (0..=84).chain([200]).flat_map(|width| (0..=25).chain([70]).map(move |height| (width, height)))
        {
            rig.send(UiEvent::Resize(Size::new(width, height)));
            rig.app.draw(&mut Buffer::empty(Rect::new(0, 0, width, height)));
        }
        assert!(rig.screen(40, 5).contains("needs 64x20"));
    }
}

#[test]
fn every_brief_is_whole_at_the_usual_size_and_the_least() {
    for (lesson, (width, height)) in LESSONS.iter().flat_map(|it| [(it, (80, 24)), (it, (64, 20))]) {
        let screen = Rig::with(self::lesson(lesson.stem), colourless(), "").screen(width, height);
        let left: Vec<&str> = screen.lines().map(|row| row.split('│').next().unwrap().trim()).collect();
        let brief =
            Keymap::default().spell_out(&lastknown::internals::words::briefing(&lesson.load().unwrap()));
        assert!(left.join(" ").contains(&brief) && !brief.replace("({)", "").contains('{'), "{screen}");
    }
}

#[test]
fn the_log_counts_a_repeated_message_and_marks_this_turns() {
    let mut rig = Rig::new(level("@>.*")).press("l h l");
    assert!(rig.screen(120, 24).contains("▸The exit is shut: you need 1 more relic. (twice)"));
    let screen = rig.press("h l ".repeat(9).as_str()).press("h").screen(120, 24);
    assert!(screen.contains(" The exit is shut: you need 1 more relic. ("));
    assert_eq!(screen.matches("The exit is shut").count(), 1);
}

#[test]
fn the_inspector_stays_with_its_monster_until_another_is_clearly_nearer() {
    let mut rig = Rig::new(level(
        "map = 'o........@.........r'\n[legend]\no = { speed = 0, sight = 0 }\nr = { speed = 0, sight = 0 }",
    ));
    for (keys, followed) in
        [("", "The orc"), ("l l", "The orc"), ("l", "The rat"), ("h h h", "The rat"), ("Tab Tab", "The orc")]
    {
        rig = rig.press(keys).shows(followed);
    }
}

#[test]
fn the_map_scrolls_to_keep_the_player_clear_of_its_edge() {
    let mut rig = Rig::new(level(&format!("@{}", ".".repeat(199))));
    for step in 1..150 {
        rig = rig.press("l");
        let column =
            rig.screen(80, 24).lines().find_map(|row| row.chars().position(|glyph| glyph == '@')).unwrap();
        assert!(column < 36 && column >= 2 * step.min(8));
    }
}

#[test]
fn no_state_is_told_by_colour_alone_in_any_theme() {
    for (&palette, &depth) in Palette::value_variants()
        .iter()
        .flat_map(|palette| Depth::value_variants().iter().map(move |depth| (palette, depth)))
    {
        let theme = Theme::new(palette, depth, false);
        let moods: HashSet<_> =
            Mood::VARIANTS.iter().map(|&mood| theme.style(mood_role(mood)).add_modifier).collect();
        assert_eq!(moods.len(), Mood::VARIANTS.len());
        assert_ne!(theme.style(Role::Door), theme.style(Role::Remembered));
        for style in Role::VARIANTS.iter().map(|&role| theme.style(role)) {
            use Color::{Indexed, Reset};
            match depth {
                Depth::None => assert_eq!((style.fg, style.bg), (Some(Reset), None)),
                Depth::Eight => assert!(matches!((style.fg, style.bg), (Some(Reset | Indexed(1..=6)), None))),
                Depth::Sixteen => {
                    assert!(matches!((style.fg, style.bg), (Some(Reset | Indexed(1..=6 | 9 | 13)), None)))
                }
                Depth::Indexed | Depth::True => assert!(style.bg.is_some() && style.fg != style.bg),
            }
        }
    }
}

#[test]
fn help_and_hints_follow_the_key_file_and_a_bad_one_gives_way_to_the_defaults() {
    let rig = |keys| Rig::with(lesson("orc"), dark(), keys);
    rig("wait = 'F2'").shows("F2 wait").press(". F2").shows("Turn 1 ").press("?").shows("F2 wait a turn");
    rig("\nwait = 7").shows_at((120, 24), "keys.toml:2:8: error").press("Esc .").shows("Turn 1 ");
}

#[test]
fn a_cancelled_aim_takes_no_turn_and_a_confirmed_one_does() {
    let rig = Rig::new(level("@,)....r")).press("l l d Esc t l Esc x l Esc f Esc").shows("Turn 2 ");
    rig.press("t l l Enter f f").shows("You hurt the rat.");
}

#[test]
fn a_key_that_cannot_work_here_says_what_it_needs() {
    let far = Rig::new(level("map = '@).........o'\n[legend.o]\nspeed = 0")).press("l f");
    far.shows("No monster that it works on is in sight within 8").press("l l f f").shows("Turn 4 ");
    Rig::new(level("@#\n./")).press("c").shows("Stand in line with the door");
}

#[test]
fn a_heist_hides_the_minds_and_scores_a_run_that_read_them_as_unranked() {
    let start = || Rig::new(heist("@*.>#o"));
    start()
        .lacks("Nobody is in sight")
        .press("l z n l l")
        .shows("Score 3998: loot 500, escape 1000, speed 998");
    for keys in ["Tab y l l l", "l z y l z l l l"] {
        start().press(keys).press("Esc End k Enter").shows("3998  got away").shows("unranked");
    }
}

#[test]
fn resuming_a_recording_that_no_longer_replays_keeps_a_copy_of_it() {
    let (saves, launch) = (TempDir::new().unwrap(), Launch::lesson(LESSONS[0]).unwrap());
    let mut playthrough = launch.playthrough();
    playthrough.step("e".parse().unwrap()).unwrap();
    let sealed: serde_json::Value = serde_json::from_slice(&playthrough.encode()).unwrap();
    let altered = lastknown::internals::save::seal_text(
        &sealed["body"].to_string().replace(r#""moves":"e""#, r#""moves":"s""#),
    );
    let (store, path) = (Store::on_disk(Some(saves.path().into())), saves.path().join("old.save"));
    std::fs::write(&path, &altered).unwrap();
    let first = Request::Play(Opening::Resumed(store.reopen(&path.as_path().into()).unwrap().0.into()));
    let mut rig = Rig::on(saves, first);
    assert!(rig.screen(120, 24).contains("The rules no longer reproduce this recording at turn 1."));
    assert_eq!(std::fs::read(store.replays().next().unwrap().key).unwrap(), altered);
}

#[test]
fn a_best_from_a_lessons_old_map_keeps_its_tick_and_gives_way_to_any_on_the_new() {
    let (lesson, mut progress) = (Lesson::named("orc").unwrap(), Progress::default());
    let old = played("@>", "e");
    progress.note_win("orc", &old);
    let saves = TempDir::new().unwrap();
    std::fs::write(saves.path().join("progress.json"), lastknown::internals::save::envelope::seal(&progress))
        .unwrap();
    Rig::on(saves, Request::Menu).shows("✓  1 on its old map");

    let mut new = Launch::lesson(lesson).unwrap().game();
    for _ in 0..3 {
        new.step(lastknown::Command::Wait).unwrap();
    }
    progress.note_win("orc", &new);
    progress.note_win("orc", &old);
    assert_eq!((progress.lessons["orc"].turns, progress.lessons["orc"].map), (3, lesson.map_number()));
}

#[test]
fn the_list_of_tools_takes_a_digit_or_the_arrows_and_costs_no_turn() {
    let rig = || Rig::new(level("@,?....>")).press("l l");
    rig().press("r Down Esc").shows("Turn 2 ");
    rig().press("r 1").shows("Invisible");
    rig().press("r Enter").shows("Invisible");
    rig().press("r Down Enter Enter").shows("You threw a stone");
    Rig::new(level("@.>")).press("r").shows("Tools and actions").press("1 Enter").shows("Turn 1 ");
}

#[test]
fn a_long_chain_of_causes_loses_whole_causes_and_ends_with_the_death() {
    let guards = "[legend.g]\npatrol = []\nfacing = 'w'\nname = 'gatekeeper of the yard'\n[player]\nhp = 12";
    let mut rig = Rig::new(level(&format!("map = '''\n.....g\n@....g\n.....g'''\n{guards}"))).press(".*9");
    let screen = rig.screen(80, 24);
    let mut after_the_gap = screen.lines().skip_while(|row| !row.starts_with(" …")).skip(1);
    assert!(after_the_gap.next().is_some_and(|row| row.starts_with(" Turn ")), "{screen}");
    // This one takes up its hunt and kills in one turn.
    let rig = Rig::new(level("map = '@T'\n[legend.T]\nwakes = 2\n[player]\nhp = 1")).press(".*4");
    let causes = rig.app.session().unwrap().causes_of_death();
    assert!(causes.last().unwrap().sentence.ends_with("killed you."), "{causes:?}");
}

#[test]
fn a_tool_is_used_at_the_feet_only_when_asked_again() {
    let rig = Rig::new(level("map = '@..'\n[player]\nitems = ['smoke']")).press("r Enter Enter");
    rig.shows("Move the cursor, or ask again").shows("Turn 0 ").press("Enter").shows("Turn 1 ");
}

#[test]
fn a_dash_warns_of_its_noise_unless_it_makes_none() {
    Rig::new(level("@..")).press("d").shows("heard 6 steps off");
    Rig::new(level("map = '@..'\nplayer.knacks = ['silent_dash']")).press("d").lacks("heard");
}
