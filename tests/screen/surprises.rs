//! The screen warns of what a move would bring, and a held key walks into nothing.

use std::time::Duration;

use lastknown::internals::ui::event::UiEvent;
use lastknown::internals::ui::input::key::{KeyCombo, Press};

use crate::support::rig::{Rig, heist};

const WATCHER: &str = "\n[legend.g]\nfacing = 'w'\npatrol = []";

fn hold(rig: &mut Rig, name: &str, times: usize) {
    for press in [Press::Fresh, Press::Again].into_iter().chain([Press::Held].repeat(times)) {
        rig.send(UiEvent::Key(KeyCombo::parse(name).unwrap(), press));
    }
}

#[test]
fn a_held_key_stops_before_a_watched_tile_wherever_its_first_repeat_falls() {
    for safe_steps in 1..5 {
        let mut rig = Rig::new(heist(&format!("map = '@{}........g'{WATCHER}", ".".repeat(safe_steps))));
        hold(&mut rig, "l", 30);
        rig.send(UiEvent::Tick);
        let rig =
            rig.shows(&format!("Turn {safe_steps} ")).shows("The guard would see you. Let go of the key");
        rig.press("l").shows("saw you");
    }
}

#[test]
fn a_second_tap_is_played_once_no_repeat_has_followed_it() {
    let mut rig = Rig::new(heist(&format!("map = '@.........g'{WATCHER}")));
    hold(&mut rig, "l", 0);
    assert!(rig.app.tick_interval().is_some());
    rig.send(UiEvent::Tick);
    rig.shows("Turn 2 ").shows("saw you");
    let gaps = [30, 200, 2000].map(|gap| Press::after(Duration::from_millis(gap)));
    assert_eq!(gaps, [Press::Held, Press::Again, Press::Fresh]);
}

#[test]
fn a_held_wait_stops_before_a_blow_and_after_one() {
    let mut rig = Rig::new(heist("@........T"));
    hold(&mut rig, ".", 30);
    let mut rig = rig.shows("HP 6/6").shows("would strike you. Let go").press(".");
    rig.send(UiEvent::Key(KeyCombo::parse(".").unwrap(), Press::Held));
    rig.shows("HP 4/6").shows("You have been struck.");
}

#[test]
fn a_keyhole_shows_the_next_room_and_nothing_of_it_is_remembered() {
    let rig = Rig::new(heist(&format!("map = '@.+.!.g'{WATCHER}\n[player]\nitems = ['bolts']"))).press("l");
    let rig = rig.shows("@ +•· ! · g←").shows("would see you if you opened the east door.");
    let screen = rig.press("f").shows("No monster that it works on").press("h").screen(80, 24);
    assert!(screen.contains("@ · +\n"), "{screen}");
}

#[test]
fn the_stairs_show_the_landing_and_say_whether_it_is_watched() {
    let rig = Rig::new(heist(&format!("maps = ['@>....', '.<..g.']{WATCHER}"))).press("l");
    rig.shows("below")
        .shows("< · · g←")
        .shows("if you took the stairs")
        .press("h")
        .lacks("below")
        .lacks("g←");
}

#[test]
fn a_tile_where_a_monster_will_step_is_marked() {
    let text = "map = '1@..s'\n[legend.s]\nsight = 0\npatrol = ['1', 's']";
    Rig::new(heist(text)).press(".").shows("@ × s←").press(".").shows("walk into you if you waited here");
}

#[test]
fn an_unbound_key_is_named_with_the_way_to_help() {
    for key in ["д", "O", "F7"] {
        Rig::new(heist("@.>"))
            .press(key)
            .shows(&format!("The key {key} does nothing here. Press ? for the keys."));
    }
}

#[test]
fn a_burst_of_keys_dashes_into_no_watched_tile_and_answers_no_question() {
    let burst = |mut rig: Rig, keys: &str| {
        keys.split(' ').for_each(|name| rig.send(UiEvent::Key(KeyCombo::parse(name).unwrap(), Press::Held)));
        rig
    };
    let rig = Rig::new(heist(&format!("map = '@..........g'{WATCHER}"))).press("l");
    let rig = burst(rig, "d l").shows("Turn 1 ").shows("would see you");
    burst(rig, "R y").shows("Starting again").press("y").shows("Turn 0 ");
}
