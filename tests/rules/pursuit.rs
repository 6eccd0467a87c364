//! Pursuit, from the last known position to the search. Each technique is paired with the next
//! simpler one, which fails on the same map.

use lastknown::Routine::{Chase, Idle, Pursue, Search};

use crate::support::{Scenario, at, scenario, storeys};

fn pursuer(map: &str, routines: &str, follows: &str) -> Scenario {
    scenario(
        map,
        &format!("[legend.g]; patrol = []; cone = 360; routines = [{routines}]; follows = [{follows}]"),
    )
}

const PURSUES: &str = "'chase', 'pursue'";
const SEARCHES: &str = "'chase', 'pursue', 'search'";

const CORNERS: &str = "
    g.....@####
    ######.####
    ######.####
    ######.....
    ##########.
    ##########.";

#[test]
fn one_corner_fools_a_chaser_but_not_a_pursuer() {
    assert_eq!(pursuer(CORNERS, "'chase'", "").play("wait s s wait*15").hp(), 6);
    assert_eq!(pursuer(CORNERS, PURSUES, "").play("wait s s wait*6").routines(1), [Chase, Pursue, Chase]);
}

#[test]
fn two_corners_fool_the_orc_which_gives_up_after_its_memory() {
    let game = scenario(&CORNERS.replace('g', "o"), "").play("wait s s s e e e e s s wait*2");
    let counts: Vec<u32> = game.history(1).map(|it| it.countdown()).collect();
    assert_eq!(counts, [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0]);
    assert_eq!(game.history(1).filter(|it| it.routine() == Pursue).count(), 10);
    assert_eq!(game.history(1).nth(3).unwrap().reason(), "lost sight of you at 6,0; 7 turns left");
    assert_eq!((game.walk(1)[10], game.monster(1).last_known()), (at(6, 0), None));
}

const CROSSROADS: &str = "
    ######.###
    g.....@...
    ######.###
    ######.###
    ######...#";

#[test]
fn a_crossroads_fools_plain_pursuit_but_not_the_heading() {
    let moves = "wait s s s e e wait*9";
    assert_eq!(pursuer(CROSSROADS, PURSUES, "").play(moves).routines(1), [Chase, Pursue, Idle]);
    assert_eq!(pursuer(CROSSROADS, PURSUES, "'heading'").play(moves).routines(1), [Chase, Pursue, Chase]);
}

const BENDS: &str = "
    g.....@###...###.
    ######.###.#.###.
    ######.....#.....";
const ROUND_THE_BENDS: &str = "wait s s e*4 n n e e s s e*4 n n wait*14";

#[test]
fn bends_fool_the_heading_but_not_the_nodes() {
    assert_eq!(pursuer(BENDS, PURSUES, "'heading'").play(ROUND_THE_BENDS).hp(), 6);
    assert!(pursuer(BENDS, PURSUES, "'heading', 'nodes'").play(ROUND_THE_BENDS).hp() < 6);
}

const JUNCTION: &str = "
    g.....@####.###
    ######.####.###
    ######......###
    ###########.###
    ###########...#";
const PAST_THE_JUNCTION: &str = "wait s s e*5 s s e e wait*30";

#[test]
fn a_junction_fools_the_nodes_but_not_a_search() {
    let game = pursuer(JUNCTION, PURSUES, "'heading', 'nodes'").play(PAST_THE_JUNCTION);
    assert_eq!((game.hp(), game.monster(1).pos()), (6, at(11, 2)));
    let game = pursuer(JUNCTION, SEARCHES, "'heading', 'nodes'").play(PAST_THE_JUNCTION);
    assert_eq!(game.routines(1), [Chase, Pursue, Search, Chase]);
}

#[test]
fn a_search_ends_when_nowhere_is_left() {
    let map = "
        g.....@#
        ######.#
        ######.#
        ######.+.";
    let game = scenario(
        map,
        "[legend.g]; patrol = []; facing = 'e'; [player]; items = ['invisibility', 'invisibility']",
    );
    let game = game.play("wait s s s e e drink:invisibility wait*10 drink:invisibility wait*10");
    let searching = game.history(1).filter(|it| it.routine() == Search).count();
    assert!((1..30).contains(&searching), "{:?}", game.routines(1));
    assert_ne!(game.monster(1).routine(), Search);
}

#[test]
fn searchers_of_one_alarm_split_up() {
    let map = "
        ..............@..............
        #############...#############
        #############g.g#############";
    let rest = "[legend.g]; routines = ['search']; cone = 360; sight = 3; memory = 9; [player]; items = ['invisibility']";
    let game = scenario(map, rest).play("wait drink:invisibility wait*9");
    let goals = |id| game.history(id).find(|it| it.routine() == Search).and_then(|it| it.target()).unwrap();
    assert!((goals(1).x - goals(2).x).abs() > 6, "{} and {}", goals(1), goals(2));
}

#[test]
fn one_who_watched_the_player_take_stairs_follows() {
    let game = storeys(&["g...@>", ".....<"], "[legend.g]; patrol = []").play("e down");
    assert_eq!(game.monster(1).last_known(), Some(lastknown::Pos::new(5, 0, 1)));
    assert_eq!(game.play("w*5 wait").monster(1).pos().z, 1);
}
