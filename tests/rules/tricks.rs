//! The seven tools that each fool one technique.

use lastknown::{Refusal, Routine, Tile};
use serde_json::json;

use super::world::{POST, place};
use crate::support::{Home, Scenario, at, long_form};

const KIT: &str =
    "[player]; hp = 20; items = ['decoy', 'smoke', 'scent', 'lodestone', 'wedge', 'chalk', 'whisper']";

fn equipped(map: &str, rest: &str) -> Scenario {
    place(map, &format!("{rest}; {KIT}"))
}

fn believes(game: &Scenario, id: u32, words: &str) -> bool {
    game.history(id).any(|it| it.reason().contains(words))
}

#[test]
fn a_decoy_is_chased_called_and_broken_and_is_no_sighting() {
    let legend = "[legend.g]; patrol = []; facing = 'e'; calls = 20; [legend.w]; patrol = []; sight = 0";
    let game = equipped("\n@.g.....\n#######.\nw.......", legend).play("use:decoy:6,0 wait");
    assert!(believes(&game, 1, "takes the decoy for you"));
    assert_eq!([game.monster(1).last_known(), game.monster(2).target()], [Some(at(6, 0)); 2]);
    let game = game.play("e wait*3");
    assert!(!game.was_seen(), "it keeps its cone");
    assert_eq!((game.monster(1).routine(), game.hp()), (Routine::Pursue, 20));
}

#[test]
fn shots_land_on_a_decoy_which_stands_for_twelve_turns() {
    let game = equipped("@a......", "[legend.a]; patrol = []; facing = 'e'; cone = 90")
        .play("use:decoy:5,0 wait*12");
    assert_eq!(game.history(1).filter(|it| it.routine() == Routine::Chase).count(), 12);
    assert_eq!(game.hp(), 20);
}

#[test]
fn whoever_sees_the_player_too_is_not_fooled() {
    let game = equipped("@.....g", &format!("[legend.g]; {POST}")).play("use:decoy:4,0");
    assert_eq!(game.monster(1).last_known(), Some(at(0, 0)));
}

#[test]
fn smoke_blocks_sight_but_for_the_next_tile_and_clears_after_six_turns() {
    let game = equipped("@.....g", &format!("[legend.g]; {POST}; speed = 0")).play("use:smoke:3,0 wait*5");
    assert!(!game.was_seen() && game.now().view().watched().contains(&at(0, 0)));
    let inside = equipped("@.....g", &format!("[legend.g]; {POST}; speed = 0")).play("use:smoke:4,0 e e e e");
    assert!(!inside.was_seen());
    assert_eq!((0..7).filter(|&x| inside.now().view().sees(at(x, 0))).collect::<Vec<_>>(), [3, 4, 5]);
    assert!(inside.play("e").was_seen());
}

#[test]
fn a_hound_follows_the_false_trail_and_the_player_leaves_none_for_ten_steps() {
    let map = format!("\nh@.......\n##.######{}", "\n##.######".repeat(14));
    let game = equipped(&map, "[legend.h]; sight = 0; routines = ['track']; wakes = 4")
        .play("e use:scent:8,0 s*12 wait*9");
    assert!(believes(&game, 1, "takes the false scent for yours") && game.walk(1).contains(&at(8, 0)));
    assert_eq!(game.hp(), 20);

    let picks_it_up = |y| {
        let map: String = (0..14)
            .map(|row| format!("\n{}{}", if row == 0 { '@' } else { '.' }, if row == y { 'h' } else { '.' }))
            .collect();
        let game = equipped(&map, "[legend.h]; sight = 0; routines = ['track']; wakes = 14")
            .play("use:scent:1,0 s*13");
        game.monster(1).routine() == Routine::Track
    };
    assert_eq!([8, 9].map(picks_it_up), [false, true]);
}

#[test]
fn every_radar_in_range_hunts_a_lodestone_for_fifteen_turns_and_strikes_no_blow_there() {
    let game = equipped("\n.....T..\n@.......\n#......#\nb#######", "[legend.b]; radar = 3; speed = 0")
        .play("use:lodestone:7,1 wait*15");
    assert_eq!(game.history(1).filter(|it| it.target() == Some(at(7, 1))).count(), 15);
    assert!(believes(&game, 1, "takes the lodestone for you"));
    assert_eq!((game.monster(1).target(), game.hp()), (Some(at(0, 1)), 20));
    assert_eq!(
        equipped("T.@.", "").play("use:lodestone:1,0 wait*3").hp(),
        20,
        "it lunges at what it believes"
    );
}

#[test]
fn a_wedged_door_sends_routes_round_for_twenty_turns_and_opens_for_the_player() {
    for steering in ["path", "graph"] {
        let hunter = format!("[legend.T]; steering = '{steering}'; damage = 0");
        let game = equipped("\nT../@\n.###.\n.....", &hunter).play("use:wedge:3,0 wait*11");
        assert!(game.walk(1).contains(&at(2, 2)), "{steering}");
    }
    let held = || equipped("T../@", "[legend.T]; steering = 'path'").play("use:wedge:3,0");
    assert_eq!(held().play("wait*18").now().view().tile(at(3, 0)), Some(Tile::WedgedDoor));
    assert_eq!(held().play("wait*19").now().view().tile(at(3, 0)), Some(Tile::ShutDoor));
    assert_eq!(held().play("w").now().view().tile(at(3, 0)), Some(Tile::OpenDoor));
}

#[test]
fn chalk_moves_the_nearest_waypoint_or_post_for_good() {
    let game = equipped("\n@1.......g\n..........", "[legend.g]; sight = 0; patrol = ['1', 'g']")
        .play("use:chalk:4,1 wait*40");
    assert!(believes(&game, 1, "takes your chalk mark for waypoint 1"));
    assert_eq!(game.walk(1).iter().map(|pos| pos.x).min(), Some(4));
    let sentinel = equipped("@...g....", "[legend.g]; sight = 0; patrol = []").play("use:chalk:8,0 wait*30");
    assert_eq!(sentinel.monster(1).pos(), at(8, 0));
}

#[test]
fn a_whisper_strikes_a_routine_from_the_list() {
    let text = long_form(
        &[".@o.."],
        &format!("[legend.o]; facing = 'e'; cone = 90; routines = ['chase', 'flee']; {KIT}"),
    );
    let lines = Home::with("l", text).trace("l", "use:whisper:2,0:chase dash:e wait");
    assert_eq!(lines[1]["monsters"][0]["routines"], json!(["flee"]));
    assert_eq!(lines[3]["monsters"][0]["routine"], "flee");
}

#[test]
fn each_misuse_is_refused_with_its_cause() {
    let legend = "[legend.g]; patrol = []; facing = 'e'; [legend.z]; wakes = 99; [legend.T]; speed = 0; [legend.o]; speed = 0";
    let map = "\n#zT=.H~L\n.@g.....\no#######";
    let game = equipped(map, legend).play("wait");
    let misuses = [
        ("use:decoy:1,1", Refusal::OwnTile),
        ("use:decoy:2,1", Refusal::Monster),
        ("use:decoy:5,0", Refusal::TooTight),
        ("use:decoy:3,0", Refusal::Window),
        ("use:smoke:0,0", Refusal::Wall),
        ("use:smoke:8,1", Refusal::TooFar),
        ("use:scent:1,1", Refusal::OwnTile),
        ("use:wedge:0,1", Refusal::NoDoor),
        ("use:chalk:2,1", Refusal::AlreadyThere),
        ("use:whisper:0,1:chase", Refusal::NoMonster),
        ("use:whisper:1,0:hunt", Refusal::Asleep),
        ("use:whisper:2,0:hunt", Refusal::LastRoutine),
        ("use:whisper:2,1:track", Refusal::NoSuchRoutine),
        ("use:whisper:0,2:chase", Refusal::SeesYou),
    ];
    for (word, refusal) in misuses {
        assert_eq!(game.refusal(word), Some(refusal), "{word}");
    }
    assert_eq!(equipped("@=.", "").refusal("use:scent:2,0"), Some(Refusal::NoWalk));
    assert_eq!(
        equipped("@~~", "[legend.'@']; tile = 'water'").refusal("use:scent:2,0"),
        Some(Refusal::NoScent)
    );
}

#[test]
fn chalk_and_a_whisper_need_a_mind_that_has_been_read_in_four_turns_of_open_view() {
    let watch =
        |map, moves| equipped(map, "minds = 'earned'; [legend.g]; patrol = []; facing = 'e'").play(moves);
    let tries = |game: Scenario| [game.refusal("use:chalk:0,0"), game.refusal("use:whisper:2,0:chase")];
    assert_eq!(tries(watch(".@g", "wait*3")), [Some(Refusal::NoWaypoint), Some(Refusal::Unread)]);
    assert_eq!(tries(watch(".@g", "wait*4")), [None; 2]);
    assert_eq!(
        watch(".@+g", "wait*9").refusal("use:chalk:0,0"),
        Some(Refusal::NoWaypoint),
        "a keyhole does not count"
    );
}
