//! What rules 3 changes besides habits: the chase, doors, and the routes of one turn.

use lastknown::{Refusal, Routine};

use crate::support::{at, scenario};

const THIRD: &str = "rules = 3";

#[test]
fn a_blow_is_announced_as_a_monster_closes_in_and_lands_a_turn_later_on_that_tile() {
    let closed_in = || scenario("..@.T", THIRD).play("wait");
    assert_eq!((closed_in().hp(), closed_in().monster(1).pos()), (6, at(3, 0)));
    assert_eq!(closed_in().play("wait").hp(), 4);
    let dodged = closed_in().play("w");
    assert_eq!((dodged.hp(), dodged.monster(1).pos()), (6, at(3, 0)), "it strikes, and does not move");
}

#[test]
fn a_player_who_keeps_running_is_never_struck_even_by_a_fast_monster_but_a_cornered_one_is() {
    for speed in [50, 100, 150, 400] {
        let rest = format!("{THIRD}; [legend.T]; speed = {speed}");
        let game = scenario("..........@T", &rest).play("wait*2");
        let (hp, ran) = (game.hp(), game.play("w*10"));
        assert_eq!(ran.hp(), hp, "{speed}");
        assert_eq!(ran.play("wait*30").hp(), 0, "{speed}");
    }
}

#[test]
fn a_sidestep_earns_no_free_blow() {
    let game = scenario("@o\n..", THIRD).play("wait*2 s");
    assert_eq!((game.hp(), game.play("ne").hp()), (6, 4));
}

#[test]
fn breaking_sight_gives_the_dash_back() {
    let map = "o...@..\n######.\n.......";
    let dashed = |rules| scenario(map, rules).play("dash:e");
    assert_eq!(dashed(THIRD).refusal("dash:s"), Some(Refusal::OutOfBreath));
    assert_eq!(dashed(THIRD).play("s s").refusal("dash:w"), None);
    assert_eq!(dashed("rules = 2").play("s s").refusal("dash:w"), Some(Refusal::OutOfBreath));
}

#[test]
fn a_door_does_not_shut_on_an_item_or_a_body() {
    let rest =
        "[player]; items = ['stone', 'wedge']; [legend.g]; tile = 'open_door'; patrol = []; facing = 'e'";
    for (map, blocking) in [("@/.", "throw:1,0"), ("@g.", "e")] {
        let game = |rules| scenario(map, &format!("{rules}; {rest}")).play(blocking);
        for word in ["close:e", "use:wedge:1,0"] {
            assert_eq!(game(THIRD).refusal(word), Some(Refusal::DoorwayBlocked), "{map} {word}");
            assert_eq!(game("rules = 2").refusal(word), None);
        }
    }
}

#[test]
fn a_dead_lamp_behind_a_monster_is_noticed_only_under_rules_3() {
    let routine = |rules| {
        scenario(
            "@&.p.",
            &format!("{rules}; [legend.'&']; tile = 'lamp'; [legend.p]; patrol = []; facing = 'e'"),
        )
        .play("e")
        .monster(1)
        .routine()
    };
    assert_eq!([routine(THIRD), routine("rules = 2")], [Routine::Relight, Routine::Idle]);
}

#[test]
fn a_turn_plans_only_so_many_long_routes_and_the_other_monsters_plan_in_later_turns() {
    let row = format!("g{}\n", ".".repeat(999));
    let map = format!("{}{}\n@{}", row.repeat(200), "#".repeat(1000), "#".repeat(999));
    let game = scenario(&map, &format!("{THIRD}; [legend.g]; sight = 0; patrol = [[999, 0]]")).play("wait");
    let waiting = |game: &crate::support::Scenario| {
        game.now().inspect().filter(|it| it.routine() == Routine::Idle).count()
    };
    assert!((1..200).contains(&waiting(&game)), "{}", waiting(&game));
    assert_eq!(waiting(&game.play("wait*2")), 0);
}

#[test]
fn a_hunter_with_no_eyes_shoots_by_radar_through_a_wall_and_raises_no_alarm() {
    let game = |rules| scenario("@#T", &format!("{rules}; [legend.T]; sight = 0; range = 2")).play("wait");
    assert_eq!((game(THIRD).hp(), game(THIRD).was_seen()), (4, false));
    assert_eq!(game("rules = 2").hp(), 6);
}

#[test]
fn a_ghost_inside_a_wall_goes_round_a_guard_who_stands_in_its_way() {
    let guard = "[legend.W]; speed = 100; [legend.g]; patrol = []; sight = 0";
    let hp = |rules| scenario("..#....\nW.#g..@\n..#....", &format!("{rules}; {guard}")).play("wait*9").hp();
    assert_eq!([hp(THIRD) < 6, hp("rules = 2") < 6], [true, false]);
}
