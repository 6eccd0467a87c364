//! Motion, the title's scene and the settings are for show, and cost nothing once they are over.

use lastknown::internals::platform::display::DisplayArgs;
use lastknown::internals::save::{Palette, Preferences};
use lastknown::internals::ui::event::UiEvent;
use lastknown::internals::ui::input::keymap::Keymap;
use lastknown::internals::ui::screen::Request;

use crate::support::rig::{Rig, lesson, level};

/// Each frame until it rests.
fn frames(rig: &mut Rig) -> Vec<String> {
    let mut frames = vec![rig.screen(80, 24)];
    while rig.app.tick_interval().is_some() {
        assert!(frames.len() < 100, "it never rests");
        rig.send(UiEvent::Tick);
        frames.push(rig.screen(80, 24));
    }
    frames
}

fn columns(frames: &[String], glyph: char) -> Vec<Vec<usize>> {
    let row =
        |frame: &String| frame.lines().find(|row| row.contains('@')).unwrap().chars().collect::<Vec<_>>();
    frames
        .iter()
        .map(|frame| (0..50).filter(|&x| row(frame).get(x) == Some(&glyph)).map(|x| x / 2).collect())
        .collect()
}

#[test]
fn a_stone_flies_and_its_noise_spreads_as_far_as_it_carries_and_a_shut_door_stops_it() {
    let text = "map = '@.............+..'\n[player]\nitems = ['stone']";
    let mut rig = Rig::moving(level(text)).press("t Enter");
    let frames = frames(&mut rig);
    let start = columns(&frames, '@')[0][0];
    let flight: Vec<usize> = columns(&frames[..7], ',').iter().map(|it| it[0] - start).collect();
    assert_eq!(flight, [1, 2, 3, 4, 5, 6, 7]);
    let heard = columns(&frames, '˚').concat();
    assert_eq!((heard.iter().min().unwrap() - start, heard.iter().max().unwrap() - start), (2, 13));
    rig.press("D").shows("˚  heard this far");
    Rig::new(level(text)).press("t").shows("in earshot");
}

#[test]
fn a_journey_is_shown_as_a_walk_and_any_key_skips_it_and_is_obeyed() {
    let travel = || Rig::moving(level("@.........*..>")).press("g");
    let walk = columns(&frames(&mut travel()), '@').concat();
    assert_eq!(walk, (walk[0]..=walk[0] + 9).collect::<Vec<_>>());
    let rig = travel().press("l").shows("Turn 10 ");
    assert_eq!(rig.app.tick_interval(), None);
}

#[test]
fn motion_and_speech_never_change_a_hash() {
    let keys = "t Enter . z o l l t Enter . d h o . . z ! ! g . .";
    let hash = |rig: &Rig| rig.app.session().unwrap().whole_game().hash();
    let (mut moving, mut still, mut shown) = (Rig::moving(lesson("stone")), Rig::new(lesson("stone")), 0);
    for key in keys.split(' ') {
        (moving, still) = (moving.press(key), still.press(key));
        shown += frames(&mut moving).len() - 1;
        assert_eq!(hash(&moving), hash(&still), "after {key}");
    }
    // The same moves with no screen, and so with nothing said.
    let session = still.app.session().unwrap();
    let mut bare =
        lastknown::Game::new(session.whole_game().shared_level(), session.whole_game().state().seed);
    session.moves().iter().for_each(|it| drop(bare.step(it.command).unwrap()));
    assert!(shown > 10 && bare.hash() == hash(&still));
}

#[test]
fn the_title_scene_plays_a_trick_once_and_gives_way_at_the_first_key() {
    let frames = frames(&mut Rig::moving(Request::Menu));
    for thought in ["Covet: He saw your coin", "Idle: He"] {
        assert!(frames.iter().any(|frame| frame.contains(thought)), "{thought}");
    }
    assert!(frames[0].contains('*') && !frames.last().unwrap().contains('*'));
    let rig = Rig::moving(Request::Menu).press("j k").shows("Take the relic");
    assert_eq!(rig.app.tick_interval(), None);
    assert_eq!(Rig::new(Request::Menu).shows("Covet: He").app.tick_interval(), None);
}

#[test]
fn settings_show_at_once_and_are_kept_and_a_flag_comes_before_them() {
    let mut rig = Rig::moving(Request::Menu).press("j j j j Enter l j l j l").shows("off");
    assert!(rig.screen(80, 24).is_ascii());
    let kept = rig.store().record::<lastknown::internals::save::Preferences>().unwrap();
    let chosen = Preferences {
        palette: Some(Palette::Light),
        is_ascii: Some(true),
        has_motion: Some(false),
        ..Preferences::default()
    };
    assert_eq!(kept, chosen);
    let flags = DisplayArgs { theme: Some(Palette::ColourBlind), ..DisplayArgs::default() };
    let settings = flags.settings(Keymap::default(), kept);
    assert!(
        settings.theme.palette == Palette::ColourBlind && settings.theme.is_ascii && !settings.has_motion
    );
}
