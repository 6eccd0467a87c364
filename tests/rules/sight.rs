//! Sight, cones, shadow, invisibility and radar.

use lastknown::Routine::{Chase, Hunt, Idle};
use lastknown::{Mood, Tile};

use crate::support::{at, scenario};

const POST: &str = "[legend.g]; patrol = []; facing = 'e'";

#[test]
fn sight_is_a_disc_that_walls_and_doors_block_and_windows_do_not() {
    let sees = |map| scenario(map, "[legend.o]; speed = 0").play("wait").was_seen();
    assert!(sees("o.......@") && sees("o...=...@") && sees("o.../...@"));
    assert!(!sees("o........@") && !sees("o...#...@") && !sees("o...+...@"));
    assert!(sees("o........\n.........\n........@"));
    assert!(!sees("o........\n.........\n.........\n........@"));
}

#[test]
fn a_cone_includes_its_edges_and_nothing_behind() {
    let sees = |map| scenario(map, POST).play("wait").was_seen();
    assert!(sees("g...\n....\n..@."));
    assert!(!sees("g...\n....\n.@.."));
    assert!(!sees("@.g."));
}

#[test]
fn an_alert_monster_sees_all_round() {
    let game = scenario("...g@", &format!("{POST}; speed = 0")).play("wait dash:w w");
    assert!(game.monster(1).sees_player());
}

#[test]
fn shadow_hides_beyond_two_tiles_from_the_calm_and_four_from_the_alert() {
    let still = format!("{POST}; speed = 0; [legend.'@']; tile = 'shadow'");
    assert!(!scenario("g::@::", &still).play("wait").was_seen());
    let game = scenario("g::@::", &still).play("w e e e");
    assert_eq!(game.history(1).map(|it| it.sees_player()).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn a_calm_monster_loses_the_turn_on_which_it_notices() {
    let game = scenario("@.o", "").play("wait");
    assert_eq!((game.monster(1).routine(), game.monster(1).pos(), game.hp()), (Chase, at(2, 0), 6));
    assert_eq!(game.now().view().monsters().next().unwrap().mood, Mood::Noticed);
    assert_eq!(game.play("wait").hp(), 4, "a chaser strikes as it closes in");
}

#[test]
fn invisibility_fools_eyes_for_twelve_turns_and_radar_never() {
    let game = scenario(
        "g....@....T",
        &format!("{POST}; [legend.T]; speed = 10; [player]; items = ['invisibility']"),
    );
    let game = game.play("drink:invisibility wait*11");
    assert!(!game.was_seen());
    assert_eq!(game.routines(2), [Idle, Hunt]);
    assert!(game.play("wait").was_seen());
}

#[test]
fn radar_reaches_so_many_tiles_on_each_axis_through_anything() {
    let routine = |map| scenario(map, "[legend.T]; radar = 3").play("wait").monster(1).routine();
    assert_eq!(routine("T###\n####\n####\n###@"), Hunt);
    assert_eq!(routine("T###@"), Idle);
}

#[test]
fn a_watcher_round_a_corner_still_tints_what_it_sees() {
    let map = "
        @....
        ####.
        ####.
        ####g";
    let game = scenario(map, "[legend.g]; patrol = []; facing = 'n'");
    assert_eq!(game.now().view().monsters().count(), 0);
    assert!(game.now().view().watched().contains(&at(4, 0)));
    assert!(!game.now().view().watched().contains(&at(2, 0)));
}

#[test]
fn the_player_remembers_a_door_as_it_was_last_seen() {
    let map = "
        @....+.g
        .#######
        .#######
        .#######";
    let game = scenario(map, "[legend.g]; patrol = [[4, 0]]; sight = 0; wakes = 4").play("s s s wait*6");
    assert_eq!(game.monster(1).pos(), at(4, 0));
    assert_eq!(
        (game.now().view().tile(at(5, 0)), game.now().view().tile(at(7, 0))),
        (Some(Tile::ShutDoor), None)
    );
    assert_eq!(game.play("n n n").now().view().tile(at(5, 0)), Some(Tile::OpenDoor));
}

#[test]
fn footsteps_are_heard_close_by_and_out_of_sight() {
    let steps = |map| scenario(map, "[legend.g]; patrol = [[2, 0]]").play("wait").now().view().footsteps();
    assert_eq!(steps("@#...g"), [at(4, 0)]);
    assert_eq!(steps("@#.......g"), []);
}

#[test]
fn the_players_view_leaks_nothing_of_what_lies_behind_a_door() {
    let view_of = |map| {
        let game = scenario(map, "").play("wait*3");
        let view = game.now().view();
        let tiles: Vec<(Option<lastknown::Tile>, _)> =
            (0..30).map(|x| (view.tile(at(x, 0)), view.item(at(x, 0)))).collect();
        (tiles, view.monsters().count(), view.watched(), view.footsteps())
    };
    assert_eq!(view_of("@..+...................."), view_of("@..+~!#*::=.......g..o.>"));
}
