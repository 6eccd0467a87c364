//! Light, nooks, locks and theft, which work under every edition of the rules.

use lastknown::{Mood, Refusal, Routine, Tile};

use crate::support::{Home, Scenario, at, long_form, scenario};

pub const TILES: &str = "[legend.'&']; tile = 'lamp'; [legend.H]; tile = 'hiding'; [legend.O]; tile = 'hole'; \
                         [legend.L]; tile = 'locked_door'; [legend.B]; tile = 'bell'; [legend.K]; item = 'key'";
pub const POST: &str = "patrol = []; facing = 'w'";

pub fn place(map: &str, rest: &str) -> Scenario {
    scenario(map, &format!("{rest}; {TILES}"))
}

fn watched(game: &Scenario) -> Vec<i32> {
    game.now().view().watched().into_iter().filter(|pos| pos.y == 0).map(|pos| pos.x).collect()
}

#[test]
fn the_dark_is_shadow_wherever_no_lamp_or_lantern_shines() {
    let guard = format!("[legend.g]; {POST}; sight = 12");
    assert_eq!(watched(&place("@...........g", &format!("dark = true; {guard}"))), [10, 11]);
    let lit = place("@...........g\n..&..........", &format!("dark = true; {guard}"));
    assert_eq!(watched(&lit), [0, 1, 2, 3, 4, 5, 6, 10, 11]);
    assert_eq!(
        watched(&place("@...........g", &format!("dark = true; {guard}; lantern = 4"))),
        [8, 9, 10, 11]
    );
    assert_eq!(
        watched(&place("@:::::::::::g\n.....&.......", &guard)),
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
    );
    assert_eq!(watched(&place("@:::::::::::g", &guard)), [0, 10, 11]);
}

#[test]
fn a_step_or_a_stone_puts_a_lamp_out_and_the_stone_is_lost() {
    let start = || place("@&..!", "[player]; items = ['stone']");
    let doused = start().play("e");
    assert_eq!(
        (doused.now().view().pos(), doused.now().view().tile(at(1, 0))),
        (at(0, 0), Some(Tile::DeadLamp))
    );
    assert_eq!([doused.refusal("e"), start().refusal("dash:e")], [Some(Refusal::Lamp); 2]);
    let stoned = start().play("throw:1,0");
    assert_eq!(
        (stoned.now().view().tile(at(1, 0)), stoned.now().view().item(at(1, 0))),
        (Some(Tile::DeadLamp), None)
    );
}

#[test]
fn a_porter_sees_a_dead_lamp_from_afar_lights_it_and_goes_back() {
    let game = place(
        "@&......p",
        &format!(
            "dark = true; [legend.p]; {POST}; sight = 7; routines = ['relight', 'return', 'patrol']; cone = 0"
        ),
    );
    let game = game.play("e wait*16");
    assert_eq!(game.routines(1), [Routine::Relight, Routine::Return, Routine::Idle]);
    assert_eq!((game.now().view().tile(at(1, 0)), game.monster(1).pos()), (Some(Tile::Lamp), at(8, 0)));
}

#[test]
fn eyes_find_nobody_in_a_hiding_place_unless_they_saw_them_go_in() {
    let unseen =
        place("1.......g\n#H#######\n#@#######", "[legend.g]; patrol = ['1', 'g']").play("n wait*30");
    assert!(!unseen.was_seen() && unseen.walk(1).contains(&at(1, 0)));
    let seen = place(".@....g\n.H.....", &format!("[legend.g]; {POST}")).play("wait s wait");
    assert!(seen.now().view().watched().contains(&at(1, 1)));
    assert!(seen.play("wait*4").hp() < 6, "a blow reaches in");
}

#[test]
fn a_blow_or_a_tool_ends_the_hiding_and_a_theft_does_not() {
    let text = long_form(
        &["@Hr."],
        &format!("[player]; items = ['stone']; [legend.r]; speed = 0; sight = 0; carries = 'gold'; {TILES}"),
    );
    let hidden = |moves| Home::with("l", &text).trace("l", moves).pop().unwrap()["player"]["hidden"] == true;
    assert_eq!(
        ["", "e", "e wait", "e steal:e", "e e", "e throw:0,0 wait", "e w"].map(hidden),
        [false, true, true, true, false, false, false]
    );
}

#[test]
fn noses_radar_and_a_jailer_find_the_hidden_and_a_guard_does_not() {
    let finds = |monster: &str| {
        let map = "\nM....@.#\n######.#\n######.H\n######..";
        let legend = format!("[player]; hp = 50; [legend.M]; facing = 'e'; {monster}");
        place(map, &legend).play("e s s e wait*45").hp() < 50
    };
    assert!(place("h@..H", "[legend.h]; sight = 0; wakes = 4").play("e*3 wait*5").hp() < 6);
    assert!(finds("kind = 'terminator'; steering = 'path'"));
    assert!(finds("kind = 'guard'; patrol = []; opens_hiding = true"));
    assert!(!finds("kind = 'guard'; patrol = []"));
}

#[test]
fn a_hole_lets_the_player_and_small_monsters_through_and_no_dash() {
    let gets_past = |fields| {
        let hunter = format!("[legend.T]; steering = 'path'; {fields}");
        place("T.@O....", &hunter).play("e*5 wait*9").monster(1).pos().x > 3
    };
    assert_eq!([gets_past(""), gets_past("small = true")], [false, true]);
    assert_eq!(place("@O..", "").refusal("dash:e"), Some(Refusal::TooTight));
    assert!(place("T..@O.", "[legend.T]; steering = 'path'").play("e wait*3").hp() < 6, "it is no fort");
}

#[test]
fn a_key_opens_one_locked_door_and_no_monster_opens_any() {
    let game = place("@KL.L.", "");
    let game = game.play("e e");
    assert_eq!(game.now().view().tile(at(2, 0)), Some(Tile::OpenDoor));
    assert_eq!(game.play("e e").refusal("e"), Some(Refusal::Locked));
    let hunter = || place("@KL...T", "[legend.T]; steering = 'path'; speed = 50");
    assert_eq!(hunter().play("wait*20").hp(), 6);
    assert!(hunter().play("e e close:e wait*12").hp() < 6, "once unlocked, it is a door like any other");
}

#[test]
fn a_theft_needs_a_calm_carrier_that_looks_away() {
    let porter = |facing: &str| place("@p..", &format!("[legend.p]; patrol = []; facing = '{facing}'"));
    assert_eq!(porter("w").refusal("steal:e"), Some(Refusal::InItsCone));
    assert_eq!(porter("w").play("wait").refusal("steal:e"), Some(Refusal::NotCalm));
    assert_eq!(porter("e").refusal("steal:w"), Some(Refusal::NoMonster));
    let robbed = porter("e").play("steal:e");
    assert_eq!(robbed.refusal("steal:e"), Some(Refusal::NothingToSteal));
    assert_eq!(robbed.play("e").now().view().item(at(1, 0)), None, "it has nothing left to drop");
}

#[test]
fn a_sleeper_wakes_at_the_end_of_the_turn_in_which_a_relic_is_taken() {
    let game = place("@.*..g", &format!("[legend.g]; {POST}; wakes = 'relic'")).play("e wait*5");
    assert_eq!(game.now().view().monsters().next().unwrap().mood, Mood::Asleep);
    let game = game.play("e");
    assert!(!game.was_seen() && game.now().view().watched().contains(&at(2, 0)));
    assert!(game.play("wait").was_seen());
}

#[test]
fn gold_needs_no_legend_and_an_older_levels_own_use_of_a_new_glyph_stands() {
    assert_eq!(Home::with("l", "@$.").trace("l", "e")[1]["player"]["gold"], 1);
    let older = scenario("@$pc", "[legend.'$']; tile = 'water'; [legend.p]; name = 'the pond'; [legend.c]");
    assert_eq!((older.now().inspect().count(), older.now().view().item(at(1, 0))), (0, None));
}

#[test]
fn a_crier_runs_to_the_bell_and_the_whole_storey_comes_unless_it_is_headed_off() {
    let map = "\n@...c.....B\n#########+#\n#########.#\ng.........#";
    let game = place(map, &format!("[player]; items = ['bolts']; [legend.c]; {POST}; [legend.g]; {POST}"));
    let rung = Scenario { turns: game.turns.clone() }.play("wait*9");
    assert_eq!((rung.routines(1)[0], rung.monster(2).target()), (Routine::SoundAlarm, Some(at(0, 0))));
    assert_eq!(game.play("wait wait shoot:5,0 wait*9").monster(2).pos(), at(0, 3));
}

#[test]
fn a_flanker_aims_four_tiles_ahead_when_an_ally_is_nearer() {
    let room = |ally| format!("\n{ally}.@.........\n............\n............\n............\n....f.......");
    let flanker = "[legend.f]; patrol = []; cone = 360; [legend.o]; speed = 0";
    let game = scenario(&room('o'), flanker).play("e");
    assert_eq!((game.monster(2).routine(), game.monster(2).target()), (Routine::CutOff, Some(at(7, 0))));
    assert_eq!(scenario(&room('.'), flanker).play("e").monster(1).routine(), Routine::Chase);
}

#[test]
fn a_gunner_shoots_and_steps_in_one_action() {
    let game = scenario("@.....G", &format!("[legend.G]; {POST}")).play("wait*4");
    assert_eq!((game.hp(), game.monster(1).pos()), (3, at(3, 0)));
    assert_eq!(game.play("wait*2").hp(), 1, "one blow a turn, even at arm's length");
}

#[test]
fn check_knows_of_locks_bells_and_nooks() {
    let check = |map| Home::with("l", long_form(&[map], TILES)).run("check l").err;
    assert!(check("@L>").contains("add a key for the locked door"));
    assert!(check("@&>").contains("this exit is out of reach"));
    assert!(!check("@KLOH>").contains("out of reach"));
    assert!(check("@>#c").contains("has no bell to run to"));
    Home::with("l", "map = '@A'\n[legend.A]\nkind = 'guard'\ntile = 'hole'")
        .run("check l")
        .fails_with("only a `small` monster");
    Home::with("l", "map = '@g'\n[legend.g]\nwakes = 'dawn'").run("check l").fails_with("or \"relic\"");
}
