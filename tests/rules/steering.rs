//! Each steering, on a map where it succeeds and the next simpler one fails.

use lastknown::Pos;

use crate::support::{Scenario, at, scenario, storeys};

fn hunter(map: &str, steering: &str) -> Scenario {
    scenario(map, &format!("[legend.T]; steering = '{steering}'; damage = 6"))
}

fn arrives(map: &str, steering: &str, turns: u32) -> bool {
    hunter(map, steering).play(&format!("wait*{turns}")).hp() == 0
}

#[test]
fn the_terminator_steps_by_signs_and_bangs_its_head() {
    let game = hunter("T.....\n......\n....#@", "terminator").play("wait*5");
    assert_eq!(game.walk(1), [at(1, 1), at(2, 2), at(3, 2), at(3, 2), at(3, 2)]);
    assert_eq!(game.history(1).map(|it| it.bumped()).collect::<Vec<_>>(), [false, false, false, true, true]);
}

#[test]
fn nobody_cuts_a_corner_to_step_or_to_strike() {
    let game = hunter("T#\n.@", "terminator").play("wait*3");
    assert_eq!((game.hp(), game.monster(1).bumped()), (6, true));
}

#[test]
fn a_pillar_stops_the_terminator_but_not_a_slide() {
    let map = ".......\nT..#..@\n.......";
    assert!(!arrives(map, "terminator", 50) && arrives(map, "slide", 30));
}

const LONG_WALL: &str = "
    ..............@..............
    .............................
    .###########################.
    .............................
    ..............T..............";

#[test]
fn a_long_wall_stops_a_slide_but_not_hints() {
    assert!(!arrives(LONG_WALL, "slide", 60) && arrives(LONG_WALL, "hints", 35));
}

#[test]
fn a_hint_points_to_the_nearer_end_unless_the_legend_says_otherwise() {
    let map = "...@....\n.##H###.\n...T....";
    let first_step = |hint: &str| {
        scenario(map, &format!("[legend.T]; steering = 'hints'; [legend.H]; tile = 'wall'; {hint}"))
            .play("wait")
            .walk(1)
    };
    assert_eq!((first_step(""), first_step("hint = [1, 1]")), (vec![at(2, 2)], vec![at(4, 2)]));
}

const POCKET: &str = "
    ..........
    ...####...
    ......#...
    T.....#..@
    ......#...
    ...####...
    ..........";

#[test]
fn a_pocket_holds_hints_but_not_a_route() {
    assert!(!arrives(POCKET, "hints", 200) && arrives(POCKET, "path", 12) && arrives(POCKET, "graph", 12));
}

#[test]
fn a_route_crosses_storeys_and_only_the_wraith_crosses_floors() {
    let maps = ["T....>", "@....<"];
    assert_eq!(storeys(&maps, "").play("wait*20").hp(), 6);
    assert!(storeys(&maps, "[legend.T]; steering = 'path'").play("wait*11").hp() < 6);
    let game = storeys(&["W###\n####", "####\n####", "####\n###@"], "").play("wait*6");
    assert_eq!(game.walk(1)[1..4], [Pos::new(0, 0, 0), Pos::new(1, 1, 1), Pos::new(1, 1, 1)]);
    assert_eq!((game.monster(1).pos(), game.hp()), (Pos::new(2, 1, 2), 4));
}

const TWO_ROADS: &str = "
    ..2...A....
    1#########3
    m#########.
    .#########@
    ..4...B....";

/// The row by which the mercenary passes the middle.
fn road_taken(legend: &str, values: &str) -> i32 {
    let rest = format!(
        "[legend.m]; sight = 0; {legend}; [graph]; values = {{ {values} }}; \
         links = [['1', '2'], ['2', 'A'], ['A', '3'], ['1', '4'], ['4', 'B'], ['B', '3']]"
    );
    scenario(TWO_ROADS, &rest).play("wait*12").walk(1).iter().find(|pos| pos.x == 5).unwrap().y
}

#[test]
fn the_least_sum_wins_where_a_route_would_take_the_shorter_way() {
    let plain = "[legend.A]; [legend.B]";
    assert_eq!(road_taken(plain, ""), 0);
    assert_eq!(road_taken(plain, "'2' = 9"), 4);
    assert_eq!(road_taken(&format!("steering = 'path'; {plain}"), ""), 4);
}

#[test]
fn doors_and_useful_items_change_the_sums() {
    assert_eq!(road_taken("[legend.A]; tile = 'door'; [legend.B]", "'2' = 1"), 4);
    assert_eq!(road_taken("[legend.A]; tile = 'open_door'; [legend.B]", "'2' = 1"), 0);
    for (item, road) in [("armour", 4), ("bolts", 4), ("healing", 0), ("stone", 0)] {
        assert_eq!(
            road_taken(&format!("[legend.A]; [legend.B]; item = '{item}'"), "'2' = 2"),
            road,
            "{item}"
        );
    }
}

#[test]
fn a_place_where_a_monster_fell_is_avoided() {
    let map = "
        1....2r....3
        .#########=.
        m#########=@
        .##########.
        .##########.
        .....4......";
    let rest = "[legend.m]; sight = 0; wakes = 6; [legend.r]; speed = 0; sight = 0; [player]; items = ['bolts']; \
                [graph]; values = { '4' = -5 }; links = [['1', '2'], ['2', '3'], ['1', '4'], ['4', '3']]";
    let goes_south = |moves| scenario(map, rest).play(moves).walk(2).iter().any(|pos| pos.y == 5);
    assert!(!goes_south("n n wait wait*10"));
    assert!(goes_south("n n shoot:6,0 wait*10"));
}
