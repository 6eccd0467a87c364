//! Patrols, charges, trails, noises and flight.

use lastknown::Routine::{Charge, Chase, Flee, Idle, Investigate, Patrol, Return, Track};
use lastknown::{Item, Outcome, Pos};

use crate::support::{at, scenario, storeys};

#[test]
fn a_patrol_visits_its_waypoints_in_order_and_pauses() {
    let game = scenario("1.g.2#@", "[legend.g]; patrol = ['2', '1']; pause = 2").play("wait*12");
    assert_eq!(
        game.walk(1).iter().map(|pos| pos.x).collect::<Vec<_>>(),
        [3, 4, 4, 4, 3, 2, 1, 0, 0, 0, 1, 2]
    );
}

#[test]
fn with_no_patrol_it_paces_the_longest_line_and_with_an_empty_one_it_stands() {
    let map = "#.###\n.g.#@\n#.###\n#.###";
    let walk = scenario(map, "").play("wait*8").walk(1);
    assert!(walk.contains(&at(1, 0)) && walk.contains(&at(1, 3)) && walk.iter().all(|pos| pos.x == 1));
    assert_eq!(scenario(map, "[legend.g]; patrol = []").play("wait*3").walk(1), [at(1, 1); 3]);
}

const GALLERY: &str = "
    s......2..
    ....@.....";

#[test]
fn the_sentry_is_blind_between_waypoints_where_a_guard_is_not() {
    let orders = "[legend.s]; patrol = ['2']";
    assert!(!scenario(GALLERY, orders).play("wait*12").was_seen(), "on its waypoint it does not look behind");
    assert!(scenario(GALLERY, orders).play("e*5 wait*3").was_seen());
    assert!(scenario(GALLERY, &format!("{orders}; looks = 'always'")).play("wait").was_seen());
}

#[test]
fn the_sentry_bumps_into_what_is_in_the_way_of_its_charge_and_then_goes_back() {
    let game = scenario("s..=.@", "[legend.s]; patrol = []; facing = 'e'").play("wait*10");
    assert_eq!(game.history(1).filter(|it| it.bumped()).count(), 7);
    assert_eq!(game.play("wait*4").routines(1)[..2], [Charge, Return]);
}

#[test]
fn a_patroller_that_walks_into_the_player_bumps_and_that_is_a_sighting() {
    let game = scenario("s.@.2", "[legend.s]; patrol = ['2']").play("wait wait");
    let sentry = game.monster(1);
    assert_eq!(
        (sentry.routine(), sentry.bumped(), sentry.last_known(), game.hp()),
        (Patrol, true, Some(at(2, 0)), 6)
    );
    assert_eq!(game.play("wait").hp(), 3);
}

#[test]
fn opposed_patrols_in_a_corridor_both_finish_their_laps() {
    let game = scenario("g.......w#@", "[legend.g]; patrol = ['w', 'g']; [legend.w]; patrol = ['g', 'w']")
        .play("wait*20");
    for id in [1, 2] {
        assert!(game.walk(id).contains(&at(0, 0)) && game.walk(id).contains(&at(8, 0)));
    }
}

#[test]
fn a_monster_that_was_displaced_goes_back() {
    let game = scenario("g.T..1#@", "[legend.g]; patrol = ['1']; [legend.T]; radar = 0").play("wait*12");
    assert!(game.walk(2).contains(&at(1, 0)));
    assert_eq!((game.monster(1).pos(), game.monster(2).pos()), (at(5, 0), at(2, 0)));
}

const NOSE: &str = "[legend.h]; routines = ['track']; sight = 0; wakes = 9";

#[test]
fn the_hound_follows_each_step_of_the_trail_and_bites_unseen() {
    let map = "
        h@.......
        .........
        .........";
    let game = scenario(map, &format!("{NOSE}; speed = 100")).play("se se ne ne se se e wait*9");
    assert_eq!(game.walk(1)[8..15], [at(1, 0), at(2, 1), at(3, 2), at(4, 1), at(5, 0), at(6, 1), at(7, 2)]);
    assert!(game.hp() < 6 && !game.was_seen());
}

#[test]
fn the_hound_outruns_the_player_on_land_and_is_thrown_off_by_water() {
    let land = format!("h@{}", ".".repeat(40));
    assert!(scenario(&land, NOSE).play("e*40").hp() < 6);
    let game = scenario(&format!("h@....~~~~{}", ".".repeat(32)), NOSE).play("e*40");
    assert_eq!((game.hp(), game.routines(1)), (6, vec![Idle, Track, Idle]));
    assert!(game.history(1).any(|it| it.reason().contains("casts about")));
}

#[test]
fn a_trail_leads_down_stairs_and_fades_after_200_turns() {
    let maps = ["h@.>", "...<"];
    assert_eq!(storeys(&maps, NOSE).play("e e down w*3 wait*8").monster(1).pos(), Pos::new(1, 0, 1));
    let late = |turn: u32| {
        storeys(&maps, &NOSE.replace('9', &turn.to_string())).play("e e down wait*210").routines(1)
    };
    assert!(late(195).contains(&Track) && !late(205).contains(&Track));
}

#[test]
fn a_shut_door_stops_a_hound_and_not_an_alert_guard() {
    assert_eq!(scenario("h..../@.", "[legend.h]; speed = 100").play("close:w wait*9").hp(), 6);
    let game = scenario("g../@.", "[legend.g]; patrol = []").play("wait wait close:w wait");
    assert_eq!(game.monster(1).pos(), at(3, 0));
}

#[test]
fn a_calm_monster_spends_an_action_on_a_door() {
    let game = scenario("g+.1#@", "[legend.g]; patrol = ['1']").play("wait*3");
    assert_eq!(game.walk(1), [at(0, 0), at(1, 0), at(2, 0)]);
}

const LISTENER: &str = "[legend.g]; patrol = []; sight = 0; [player]; items = ['stone']";

#[test]
fn a_stone_draws_a_guard_within_six_steps_unless_a_door_muffles_it() {
    let game = scenario("g.........@", LISTENER).play("throw:6,0 wait*18");
    assert_eq!(
        (game.routines(1), game.walk(1)[6], game.monster(1).pos()),
        (vec![Investigate, Return, Idle], at(6, 0), at(0, 0))
    );
    assert_eq!(scenario("g.........@", LISTENER).play("throw:7,0").routines(1), [Idle]);
    assert_eq!(scenario("g.+.......@", LISTENER).play("throw:6,0").routines(1), [Idle]);
}

#[test]
fn dashing_and_fighting_are_loud_and_walking_is_not() {
    assert_eq!(scenario("g.......@", LISTENER).play("w w w").routines(1), [Idle]);
    assert_eq!(scenario("g.......@", LISTENER).play("dash:w").routines(1), [Investigate]);
    assert_eq!(scenario("g.......r@", LISTENER).play("w").routines(1), [Investigate]);
}

#[test]
fn an_investigation_gives_up_when_its_place_is_blocked() {
    let game =
        scenario("1g..T...@", &format!("[legend.T]; speed = 0; {}", LISTENER.replace("[]", "['1', 'g']")));
    assert_eq!(game.play("throw:6,0 wait*20").routines(1), [Investigate, Return, Patrol]);
}

#[test]
fn a_call_brings_the_pack_and_silence_does_not() {
    let pack = |calls| {
        let rest = format!("[legend.g]; patrol = []; facing = 'w'; [legend.h]; speed = 0; calls = {calls}");
        scenario("g...........h...@", &rest).play("wait")
    };
    assert_eq!((pack(12).monster(1).routine(), pack(12).monster(1).target()), (Investigate, Some(at(16, 0))));
    assert!(pack(12).monster(1).reason().contains("the hound call"));
    assert_eq!(pack(11).monster(1).routine(), Idle);
}

#[test]
fn a_rat_flees_into_a_wall_and_drops_what_it_carries() {
    let game = scenario(">@..r..", "[legend.r]; carries = 'relic'").play("e*4");
    assert_eq!(
        (game.routines(1), game.monster(1).pos(), game.monster(1).bumped()),
        (vec![Flee], at(6, 0), true)
    );
    let game = game.play("e*3");
    assert_eq!(game.now().view().item(at(6, 0)), Some(Item::Relic));
    assert_eq!(game.play("e w*6").now().outcome(), Outcome::Won);
}

#[test]
fn flee_below_turns_a_chase_into_flight() {
    let game =
        scenario("@o....", "[legend.o]; routines = ['flee', 'chase']; flee_below = 3").play("wait wait e");
    assert_eq!(game.routines(1), [Chase, Flee]);
}

#[test]
fn an_archer_shoots_within_range_while_it_has_ammo() {
    let game = scenario("@.......a", "[legend.a]; patrol = []; ammo = 2").play("wait*7");
    assert_eq!(
        (game.hp(), game.walk(1).iter().map(|pos| pos.x).collect::<Vec<_>>()),
        (4, vec![8, 7, 6, 5, 5, 5, 4])
    );
}

#[test]
fn speed_is_energy_and_a_sleeper_does_nothing() {
    let after_six = |fields: &str| {
        scenario(&format!("T{}@", ".".repeat(30)), &format!("[legend.T]; {fields}"))
            .play("wait*6")
            .monster(1)
            .pos()
            .x
    };
    assert_eq!(
        ["speed = 0", "speed = 34", "speed = 150", "speed = 400", "wakes = 5"].map(after_six),
        [0, 2, 9, 24, 2]
    );
    assert_eq!(scenario("T@", "[legend.T]; speed = 400").play("wait").hp(), 4, "one blow a turn");
}

#[test]
fn a_monster_that_stands_in_the_way_is_swapped_with_after_two_turns() {
    let game = scenario("@.rg...", "[legend.g]; sight = 0; patrol = []").play("wait*4");
    assert_eq!(game.walk(1), [at(2, 0), at(2, 0), at(2, 0), at(3, 0)]);
}

#[test]
fn a_fast_archer_that_has_stepped_behind_cover_does_not_shoot() {
    let map = "
        ......a
        .......
        @..#...";
    let game = scenario(map, "[legend.a]; patrol = []; speed = 300; range = 4; steering = 'terminator'")
        .play("wait wait");
    assert_eq!((game.monster(1).pos(), game.hp()), (at(4, 2), 6));
}
