//! Each habit and its trigger, the two levers, and trading.

use lastknown::Routine::{Covet, Doze, Gossip, Idle, Latch, Relieve, Return, Rouse, Search, Tail};
use lastknown::{Level, Refusal, Routine, Tile};

use crate::support::{Scenario, at, scenario};

/// The legend entry of a guard who keeps a post, with these habits.
fn guard(glyph: char, facing: &str, habits: &str) -> String {
    let habits: String = habits.split_whitespace().map(|habit| format!("'{habit}', ")).collect();
    let routines = format!("['chase', 'pursue', {habits}'return', 'patrol']");
    format!("[legend.{glyph}]; kind = 'guard'; patrol = []; facing = '{facing}'; routines = {routines}; ")
}

/// The player holds `held`, three coins and two stones. `&` is a lamp, and `H` a hiding place.
fn house(map: &str, held: &str, rest: &str) -> Scenario {
    let held: Vec<&str> = held.split_whitespace().collect();
    let (top, tables) = rest.split_at(rest.find("[legend").unwrap());
    let tiles = [('&', "lamp"), ('H', "hiding")]
        .map(|(glyph, tile)| format!("[legend.'{glyph}']; tile = '{tile}'; "))
        .concat();
    scenario(
        map,
        &format!(
            "rules = 3; {top}{tiles}[player]; habits = {held:?}; items = ['gold', 'gold', 'gold', 'stone', 'stone']; {tables}"
        ),
    )
}

/// How many turns end with this monster at a chore.
fn blind_turns(game: &Scenario, id: u32) -> usize {
    game.history(id).filter(|it| it.reason().contains("more turn")).count()
}

#[test]
fn covet_pockets_a_coin_and_is_blind_for_exactly_eight_turns() {
    let game =
        house("@...g..", "", &(guard('g', "e", "covet") + "cone = 360; sight = 2")).play("toss:6,0 wait*2");
    assert_eq!(game.monster(1).reason(), "saw your coin, and is counting it: 8 more turns");
    assert_eq!((game.monster(1).pos(), game.now().view().item(at(6, 0))), (at(6, 0), None));
    let game = game.play("e*5 wait*2");
    assert!(game.now().view().watched().is_empty());
    let game = game.play("wait");
    assert!(!game.was_seen() && game.now().view().watched().contains(&at(5, 0)));
    assert!(game.play("wait").was_seen());
}

#[test]
fn gold_that_only_lies_about_is_no_trigger_and_a_tossed_coin_can_be_taken_back() {
    assert_eq!(house("@.$..g.", "", &guard('g', "e", "covet")).play("wait*5").routines(1), [Idle]);
    let game = house("@.......g.", "", &guard('g', "e", "covet"));
    assert_eq!(
        (game.refusal("toss:0,0"), game.refusal("toss:9,0")),
        (Some(Refusal::OwnTile), Some(Refusal::TooFar))
    );
    let game =
        house("@....#\n#....g.", "", &(guard('g', "e", "covet") + "speed = 25")).play("toss:1,0 e wait*3");
    assert_eq!(game.routines(1), [Idle]);
}

#[test]
fn a_knock_draws_a_listener_to_the_players_tile_from_six_steps_and_no_farther() {
    let after_a_knock = |map| house(map, "", &guard('g', "e", "investigate")).play("knock");
    assert_eq!(after_a_knock("@.....g.").monster(1).target(), Some(at(0, 0)));
    assert_eq!(after_a_knock("@......g.").monster(1).routine(), Idle);
}

#[test]
fn relight_is_blind_for_six_turns_and_only_then_does_the_light_come_back() {
    let game = house("@&g.", "", &guard('g', "e", "relight")).play("e wait*5");
    assert_eq!(game.now().view().tile(at(1, 0)), Some(Tile::DeadLamp));
    let game = game.play("wait");
    assert_eq!((game.now().view().tile(at(1, 0)), blind_turns(&game, 1)), (Some(Tile::Lamp), 6));
}

#[test]
fn the_same_trigger_twice_within_twenty_turns_makes_it_search_and_later_does_not() {
    // The player is behind a window and out of the guard's sight, so that only the lever matters.
    let searches = |map: &str, habit: &str, pull: &str, gap: usize| {
        let game = house(
            map,
            "",
            &format!("{}sight = 2", guard('g', "e", habit)).replace("'chase', 'pursue', ", ""),
        );
        let game = game.play(&format!("{pull} wait*{gap} {pull} wait*30"));
        assert!(!game.was_seen() && game.routines(1).last() == Some(&Idle));
        game.routines(1).contains(&Search)
    };
    let levers = [
        ("@..=..g.", "covet", "toss:7,0"),
        ("@..=..g.", "investigate", "throw:7,0"),
        ("@..=..g&", "relight", "throw:7,0"),
    ];
    for (map, habit, pull) in levers {
        assert_eq!([18, 19].map(|gap| searches(map, habit, pull, gap)), [true, false], "{habit}");
    }
}

#[test]
fn latch_shuts_a_door_that_the_player_opened_or_that_stood_open_but_never_one_on_its_own_round() {
    for (map, first) in [("@+..g.", "e"), ("@/..g.", "wait")] {
        let game = house(map, "", &(guard('g', "e", "latch") + "cone = 0; sight = 3")).play(first);
        assert_eq!(game.monster(1).routine(), Latch, "{map}");
    }
    let game = house("@#g/..", "", &guard('g', "e", "latch")).play("wait*9");
    assert_eq!((game.routines(1), blind_turns(&game, 1)), (vec![Latch, Idle], 4));
    let walker = "[legend.g]; routines = ['latch', 'patrol']; patrol = ['1', 'g']";
    assert_eq!(house("@#g.+.1", "", walker).play("wait*40").routines(1), [Routine::Patrol]);
}

#[test]
fn gossip_blinds_both_for_eight_turns_and_comes_round_again_after_thirty() {
    let game = house("@#a....b", "", &(guard('a', "w", "gossip") + &guard('b', "e", ""))).play("wait*20");
    assert_eq!((game.routines(1), game.routines(2)), (vec![Gossip, Return, Idle], vec![Idle, Gossip, Idle]));
    assert_eq!((blind_turns(&game, 1), blind_turns(&game, 2)), (8, 8));
    let game = game.play("wait*22");
    assert_eq!(game.monster(1).routine(), Idle);
    assert_eq!(game.play("wait").monster(1).routine(), Gossip);
}

#[test]
fn tail_leaves_its_post_to_follow_a_colleague_round_corners() {
    let map = "@#a.b...#\n#######.#\n1.......#";
    let rest = guard('a', "w", "tail") + "[legend.b]; kind = 'guard'; patrol = ['1']";
    let game = house(map, "", &rest).play("wait*20");
    assert_eq!((game.routines(1), game.monster(1).pos()), (vec![Tail], at(1, 2)));
}

#[test]
fn doze_sleeps_only_in_the_dark_and_wakes_at_light_or_noise() {
    let rest = format!("dark = true; {}", guard('g', "e", "doze"));
    let lit = house("@&.g.", "", &rest).play("wait*3");
    assert_eq!(lit.routines(1), [Idle]);
    let dark = lit.play("e wait*20");
    assert_eq!((dark.routines(1), blind_turns(&dark, 1)), (vec![Idle, Doze, Idle], 12));
    assert_eq!(house("@&.g.", "", &rest).play("e wait knock").monster(1).routine(), Idle);
    let with_a_keeper = rest + &guard('k', "s", "relight") + "sight = 1";
    assert_eq!(
        blind_turns(&house("@&.g.\n#k###", "", &(with_a_keeper + "; cone = 0")).play("e wait*7"), 1),
        6
    );
}

#[test]
fn rouse_wakes_a_dozer() {
    let rest = format!("dark = true; {}{}", guard('a', "w", "doze"), guard('b', "e", "rouse"));
    let game = house("@#a...b", "", &rest).play("wait*10");
    assert_eq!((game.routines(2), blind_turns(&game, 1)), (vec![Idle, Rouse, Return, Idle], 4));
}

#[test]
fn relieve_stands_in_at_a_lured_colleagues_post_facing_as_they_did_until_they_are_back() {
    let map = "@.#......\n........#\n###..a..b\n###......";
    let rest = guard('a', "n", "covet") + "cone = 0; " + &guard('b', "e", "relieve") + "cone = 0";
    let game = house(map, "", &rest).play("s toss:7,1 wait*5");
    let stand_in = game.now().view().monsters().find(|it| it.id.0 == 2).unwrap();
    assert_eq!((stand_in.pos, stand_in.facing), (at(5, 2), lastknown::Dir::N));
    let game = game.play("wait*20");
    assert_eq!(game.routines(2), [Idle, Relieve, Return, Idle]);
    assert_eq!((game.monster(1).pos(), game.monster(2).pos()), (at(5, 2), at(8, 2)));
}

#[test]
fn a_trade_swaps_one_habit_for_another_in_its_place_and_each_half_takes_effect() {
    let rest = format!("dark = true; {}", guard('g', "e", "doze"));
    let game = house("@.g...", "covet gossip", &rest).play("wait*2");
    assert_eq!(game.monster(1).routine(), Doze);
    let game = game.play("trade:2,0:covet:doze");
    assert_eq!(game.monster(1).routine(), Idle, "taking doze wakes its owner");
    assert_eq!(game.play("toss:4,0").monster(1).routine(), Covet);
}

#[test]
fn each_mind_trades_once_and_that_trade_can_be_undone_once() {
    let game = house("@.g...", "covet gossip", &guard('g', "e", "latch tail")).play("trade:2,0:covet:latch");
    assert_eq!(game.refusal("trade:2,0:gossip:tail"), Some(Refusal::OnlyTradeBack));
    assert_eq!(game.refusal("trade:2,0:gossip:covet"), Some(Refusal::OnlyTradeBack));
    let game = game.play("trade:2,0:latch:covet");
    assert_eq!(game.refusal("trade:2,0:covet:latch"), Some(Refusal::MindClosed));
}

#[test]
fn a_refused_trade_names_its_cause() {
    let rest = guard('g', "e", "latch covet");
    let cases = [
        ("@..g.", "trade:3,0:gossip:latch", Refusal::TooFar),
        ("@#g..", "trade:2,0:gossip:latch", Refusal::OutOfSight),
        ("@.g..", "trade:1,0:gossip:latch", Refusal::NoMonster),
        ("@.g..", "trade:2,0:doze:latch", Refusal::HabitNotHeld),
        ("@.g..", "trade:2,0:gossip:tail", Refusal::NoSuchRoutine),
        ("@.g..", "trade:2,0:gossip:return", Refusal::NotAHabit),
        ("@.g..", "trade:2,0:gossip:chase", Refusal::NotAHabit),
        ("@.g..", "trade:2,0:covet:latch", Refusal::HasTheHabit),
    ];
    for (map, word, refusal) in cases {
        assert_eq!(house(map, "covet gossip", &rest).refusal(word), Some(refusal), "{word}");
    }
    let trade = "trade:2,0:gossip:latch";
    let earned = house("@.g..", "gossip", &format!("minds = 'earned'; {rest}"));
    assert_eq!(earned.refusal(trade), Some(Refusal::Unread));
    assert_eq!(earned.play("wait*4").refusal(trade), None);
    let facing = house("@.g..", "gossip", &guard('g', "w", "latch")).play("wait");
    assert_eq!(facing.refusal(trade), Some(Refusal::NotCalm));
}

#[test]
fn a_trade_and_a_knock_end_the_hiding() {
    for (word, is_seen) in [("wait", false), ("trade:3,0:gossip:latch", true), ("knock", true)] {
        let game = house("@H.g", "gossip", &(guard('g', "w", "latch") + "sight = 2")).play("e").play(word);
        assert_eq!(game.was_seen(), is_seen, "{word}");
    }
}

#[test]
fn a_given_track_finds_the_trail_though_nobody_had_a_nose_at_the_start() {
    let game = house("@..g.", "track", &guard('g', "e", "latch")).play("e e w trade:3,0:track:latch");
    assert_eq!(game.monster(1).routine(), Routine::Track);
}

#[test]
fn a_script_that_is_declared_a_habit_trades_under_its_own_name() {
    let scripts = r#"[scripts]; hum = 'stand("hums")'"#;
    let rest = |top| format!("{top}{}{}{scripts}", guard('a', "n", "hum"), guard('b', "s", "latch"));
    let map = "a.@.b";
    assert_eq!(house(map, "covet", &rest("")).refusal("trade:0,0:covet:hum"), Some(Refusal::NotAHabit));
    let game = house(map, "covet", &rest("habit_scripts = ['hum']; "))
        .play("trade:0,0:covet:hum trade:4,0:hum:latch");
    assert_eq!((game.monster(1).routine(), game.monster(2).reason()), (Idle, "hums".into()));
}

#[test]
fn the_player_holds_at_most_three_habits_and_only_habits() {
    for (habits, words) in
        [("['covet', 'doze', 'tail', 'latch']", "at most three"), ("['return']", "unknown habit")]
    {
        let report =
            Level::parse("f", &format!("map = '@>'\n[player]\nhabits = {habits}")).unwrap_err().to_string();
        assert!(report.starts_with("f:3:") && report.contains(words), "{report}");
    }
}

#[test]
fn a_second_knock_brings_a_guard_back_to_its_post_and_is_no_better_lure() {
    let map = "@.....#\n#####.#\n#####g#\n#####.#";
    let game = house(map, "", &(guard('g', "s", "investigate") + "sight = 2")).play("e e knock knock wait*9");
    assert_eq!((game.monster(1).routine(), game.monster(1).pos()), (Search, at(5, 2)));
    assert!(game.walk(1).iter().all(|pos| pos.x >= 4), "{:?}", game.walk(1));
}
