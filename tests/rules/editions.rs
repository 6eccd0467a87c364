//! Which edition of the rules a level plays by, and what rules 2 changed from rules 1.

use lastknown::internals::level::Edition;
use lastknown::{Item, Routine};
use serde_json::json;

use crate::support::{Home, Scenario, at, body, long_form, scenario, sealed};

fn both(map: &str, rest: &str, moves: &str) -> [Scenario; 2] {
    [1, 2].map(|rules| scenario(map, &format!("rules = {rules}; {rest}")).play(moves))
}

const BACK_TURNED: &str = "[legend.g]; patrol = []; facing = 'e'";

#[test]
fn a_level_with_no_rules_key_plays_by_the_newest_edition_and_its_save_records_which() {
    let (home, map) = (Home::new(), "#@g..>#");
    home.write("pinned", long_form(&[map], &format!("rules = {}", Edition::NEWEST.number())));
    home.write("first", long_form(&[map], "rules = 1"));
    home.write("keyless", format!("map = '{map}'"));
    home.write("bare", map);
    let newest = home.trace("pinned", "e wait");
    assert_ne!(home.trace("first", "e wait"), newest);
    for level in ["keyless", "bare"] {
        assert_eq!(home.trace(&format!("{level} --save s"), "e wait"), newest);
        assert_eq!(body(&home.path("s"))["rules"], Edition::NEWEST.number());
    }
}

#[test]
fn an_old_save_with_no_rules_key_stays_under_rules_1_when_it_is_saved_again_and_verified() {
    // Only under rules 1 does the felled guard stay down while the player waits.
    let (level, moves) = (format!("map = '#@g..>#'\n{}", BACK_TURNED.replace("; ", "\n")), "wait*60 e*4");
    let home = Home::with("set", &level);
    home.write("pinned", format!("rules = 1\n{level}"));
    home.trace("pinned --save old", "e");
    let mut old = body(&home.path("old"));
    old["level"] = level.into();
    old.as_object_mut().unwrap().remove("rules").unwrap();
    home.write("old", sealed(2, &old.to_string()));
    home.trace("--resume old --save again", "wait");
    let won = home.trace("--resume again --save won", moves).pop().unwrap();
    assert_eq!(won, home.trace("pinned", &format!("e wait {moves}")).pop().unwrap());
    assert_eq!(home.run("verify won --level set --json").lines()[0]["won"], true);
    assert_eq!(home.trace("set", &format!("e wait {moves}")).pop().unwrap()["outcome"], "dead");
}

#[test]
fn a_felled_monster_lies_for_forty_turns_and_gets_up_whole_to_search() {
    let text = long_form(&["....+.@g...."], &format!("rules = 2; {BACK_TURNED}; carries = 'gold'"));
    let lines = Home::with("l", text).trace("l", "e w w w w close:e wait*37");
    assert_eq!(lines[1]["fallen"], json!([{"id": 1, "pos": [7, 0, 0], "left": 40}]));
    assert_eq!((&lines[40]["fallen"][0]["left"], &lines[40]["monsters"]), (&json!(1), &json!([])));
    assert_eq!((&lines[41]["fallen"], &lines[41]["monsters"][0]["hp"]), (&json!([]), &json!(3)));
    assert_eq!(lines[42]["monsters"][0]["routine"], "search");
    assert_eq!(both("@g", BACK_TURNED, "e wait*50").map(|game| game.standing()), [0, 1]);
}

#[test]
fn it_gets_up_beside_whoever_stands_on_it_and_drops_its_load_once() {
    let legend = format!("rules = 2; {BACK_TURNED}; carries = 'gold'; routines = ['idle']; sight = 0");
    let game = scenario("#@g#", &legend).play("e e wait*39");
    assert_eq!(game.monster(1).pos(), at(1, 0));
    assert_eq!(game.play("w").now().view().item(at(1, 0)), None);
}

#[test]
fn a_guard_rouses_a_fallen_fellow_and_both_search_with_wider_cones() {
    let map = "\n..+@A......g\n####.#######";
    let legend = "rules = 2; [legend.A]; kind = 'guard'; patrol = []; facing = 's'; \
                  [legend.g]; patrol = []; facing = 'w'; wakes = 6";
    let game = scenario(map, legend).play("e w w w close:e wait*9");
    assert_eq!(game.routines(2), [Routine::Idle, Routine::Rouse, Routine::Search]);
    assert_eq!(game.monster(1).routine(), Routine::Search);

    let cone = |moves| {
        let legend = "rules = 2; \
                      [legend.A]; kind = 'guard'; speed = 0; sight = 0; \
                      [legend.g]; routines = ['rouse']; facing = 'e'; sight = 1";
        scenario("\n....\n.gA@\n....", legend).play(moves).now().view().watched().len()
    };
    assert_eq!([cone("wait"), cone("w")], [3, 5]);
}

#[test]
fn armour_turns_a_blow_on_a_calm_monster_which_spins_round_and_sees_who_struck() {
    let games = both("@g", &format!("{BACK_TURNED}; armour = 1"), "e");
    assert_eq!(games.map(|game| (game.standing(), game.was_seen())), [(0, false), (1, true)]);
}

#[test]
fn a_monster_that_finds_a_thrown_stone_pockets_it() {
    let games = both(
        "@...g...",
        &format!("[player]; items = ['stone']; {BACK_TURNED}; sight = 0"),
        "throw:7,0 wait*14",
    );
    assert_eq!(games.map(|game| game.now().view().item(at(7, 0))), [Some(Item::Stone), None]);
}

#[test]
fn a_slider_takes_the_side_that_is_nearer_whatever_the_dice() {
    let backs_away = |rules| {
        (0..20).any(|seed| {
            let text = long_form(
                &["\n#######..@\n..o.......\n#######..."],
                &format!("rules = {rules}; seed = {seed}; [legend.o]; radar = 20; routines = ['hunt']"),
            );
            let level = lastknown::Level::parse("l", &text).unwrap();
            let game = Scenario { turns: vec![lastknown::Game::new(level, seed)] }.play("wait*5");
            game.walk(1).windows(2).any(|steps| steps[1].x < steps[0].x)
        })
    };
    assert_eq!([1, 2].map(backs_away), [true, false]);
}

#[test]
fn flight_lasts_while_the_countdown_does() {
    let [first, second] = both("\n.#####\n.#####\n.#####\n..m..@", "[legend.m]; flee_below = 9", "wait*8");
    assert!(first.routines(1).contains(&Routine::Hunt));
    assert_eq!(second.routines(1), [Routine::Flee]);
}

#[test]
fn a_graph_monster_joins_where_the_whole_trip_is_cheapest_and_turns_on_a_link() {
    let ring = "\n1.m.......2\n.#########.\n3....@....4";
    let graph = "[legend.m]; sight = 0; [graph]; links = [['1', '2'], ['1', '3'], ['2', '4'], ['3', '@'], ['4', '@']]; values = { 1 = 30 }";
    assert_eq!(both(ring, graph, "wait").map(|game| game.monster(1).pos().x), [1, 3]);

    let line = "\n1.....m.....2\n.###########.\n3.....@.....4";
    let graph = "[legend.m]; sight = 0; speed = 50; [player]; items = ['lodestone']; [graph]; links = [['1', '2'], ['1', '3'], ['2', '4']]";
    let [first, second] = both(line, graph, "w w use:lodestone:12,2 wait*3");
    assert!(first.monster(1).pos().x < 5 && second.monster(1).pos().x > 5);
}

#[test]
fn the_trace_has_the_goals_the_exit_and_the_kit() {
    let text = long_form(
        &["@*>#g"],
        "goals = ['unseen', 'calm']; minds = 'earned'; [player]; items = ['decoy', 'decoy', 'bolts']",
    );
    let lines = Home::with("l", text).trace("l", "e");
    assert_eq!(lines[0]["goals"], json!(["unseen", "calm"]));
    assert_eq!(lines[0]["player"]["kit"], json!({"decoy": 2, "bolts": 3}));
    let exit = |turn: usize| json!([lines[turn]["relics_needed"], lines[turn]["exit_open"]]);
    assert_eq!([exit(0), exit(1)], [json!([1, false]), json!([0, true])]);
    assert_eq!(lines[1]["monsters"][0]["read"], false);
}

#[test]
fn a_sleeper_in_a_passage_is_shoved_aside_and_sleeps_on() {
    let legend = "[legend.g]; patrol = ['1']; [legend.o]; wakes = 99";
    let games = both("@#g.o..1", legend, "wait*12");
    let places = games.map(|game| [1, 2].map(|id| game.monster(id).pos().x));
    assert_eq!(places, [[3, 4], [7, 3]]);
}
