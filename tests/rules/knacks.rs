//! Each knack changes its rule. Every test plays the same moves without it and with it.

use lastknown::{Refusal, Routine, Tile};

use super::world::{POST, place};
use crate::support::{Home, Scenario, at, long_form};

fn both(knack: &str, map: &str, rest: &str, moves: &str) -> [Scenario; 2] {
    ["[]".to_owned(), format!("['{knack}']")]
        .map(|knacks| place(map, &format!("{rest}; [player]; knacks = {knacks}")).play(moves))
}

/// The turn on which monster 1 is read.
fn read_on(knack: &str, map: &str, rest: &str) -> [Option<usize>; 2] {
    ["[]".to_owned(), format!("['{knack}']")].map(|knacks| {
        let level = long_form(&[map], &format!("minds = 'earned'; {rest}; [player]; knacks = {knacks}"));
        Home::with("l", level)
            .trace("l", "wait*6")
            .iter()
            .position(|line| line["monsters"][0]["read"] == true)
    })
}

#[test]
fn a_glance_reads_a_mind_in_one_turn() {
    assert_eq!(read_on("glance", "@....g", "[legend.g]; sight = 0; patrol = []"), [Some(4), Some(1)]);
}

#[test]
fn keen_ears_read_a_mind_through_a_wall() {
    assert_eq!(
        read_on("keen_ears", "...@....\n########\ng......1", "[legend.g]; patrol = ['1']"),
        [None, Some(4)]
    );
}

#[test]
fn the_plans_show_what_has_not_been_seen() {
    let known = both("plans", "@#.$", "", "wait").map(|game| game.now().view().item(at(3, 0)).is_some());
    assert_eq!(known, [false, true]);
}

#[test]
fn a_silent_dash_and_a_cosh_draw_nobody() {
    let deaf = "[legend.g]; sight = 0; patrol = []; [legend.r]; sight = 0; speed = 0";
    for (knack, map, moves) in [("silent_dash", "g..@...", "dash:e"), ("cosh", "g..@r..", "e")] {
        let routines = both(knack, map, deaf, moves).map(|game| game.monster(1).routine());
        assert_eq!(routines, [Routine::Investigate, Routine::Idle], "{knack}");
    }
}

#[test]
fn a_tumbler_dashes_through_a_window_and_through_no_wall() {
    let [plain, tumbler] = both("tumbler", "@=.\n#..\n...", "", "wait");
    assert_eq!(
        [plain.refusal("dash:e"), tumbler.refusal("dash:s")],
        [Some(Refusal::Window), Some(Refusal::Wall)]
    );
    assert_eq!(tumbler.play("dash:e").now().view().pos(), at(2, 0));
}

#[test]
fn a_light_trail_is_gone_before_a_late_hound_wakes() {
    let hound = "[legend.h]; wakes = 30; sight = 0; routines = ['track']";
    let routines =
        both("light_trail", "h@......", hound, "e*5 wait*25").map(|game| game.monster(1).routine());
    assert_eq!(routines, [Routine::Track, Routine::Idle]);
}

#[test]
fn a_shade_is_lost_in_the_dark_by_an_alert_monster() {
    let sees = both("shade", ":::@.g", &format!("[legend.g]; {POST}; speed = 0"), "wait w");
    assert_eq!(sees.map(|game| game.monster(1).sees_player()), [true, false]);
}

#[test]
fn one_who_can_vanish_hides_under_a_monsters_eyes() {
    let games = both("vanish", "H@.g", &format!("[legend.g]; {POST}; speed = 0"), "wait w");
    assert_eq!(games.map(|game| game.monster(1).sees_player()), [true, false]);
}

#[test]
fn a_door_shuts_behind_the_tidy() {
    let doors = both("tidy", "@/..", "", "e e").map(|game| game.now().view().tile(at(1, 0)));
    assert_eq!(doors, [Some(Tile::OpenDoor), Some(Tile::ShutDoor)]);
}

#[test]
fn a_lockpick_needs_no_key() {
    assert_eq!(
        both("lockpick", "@L.", "", "wait").map(|game| game.refusal("e")),
        [Some(Refusal::Locked), None]
    );
}

#[test]
fn a_pickpocket_finds_one_purse_on_a_guard() {
    let [plain, pickpocket] = both("pickpocket", ".g@", &format!("[legend.g]; {POST}"), "wait");
    assert_eq!(
        [plain.refusal("steal:w"), pickpocket.refusal("steal:w")],
        [Some(Refusal::NothingToSteal), None]
    );
    assert_eq!(pickpocket.play("steal:w").refusal("steal:w"), Some(Refusal::NothingToSteal));
}
