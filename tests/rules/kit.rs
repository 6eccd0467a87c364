//! What the player can do, and how a game ends.

use lastknown::Outcome::{Dead, Playing, Won};
use lastknown::{Item, Pos, Refusal};

use crate::support::{at, commands, scenario, storeys};

#[test]
fn a_refused_move_names_its_cause_and_changes_nothing() {
    use Refusal::*;
    let kit = "[player]; items = ['stone', 'bolts', 'healing']";
    // The words before the colon are played first, and each word after it is refused.
    let cases = [
        ("@>", "", "e: wait", GameOver),
        ("#@.", kit, ": w dash:w dash:e use:stone:0,0", Wall),
        ("@=.", kit, ": e use:stone:1,0", Window),
        ("@+.", kit, ": dash:e use:stone:1,0", ShutDoor),
        (".#.\n=@.\n.+.", "", ": ne se nw", Corner),
        ("@.r", "", ": dash:e", Monster),
        ("@.", "", ": up down", NoStairs),
        ("@..", "[player]; dash = false", ": dash:e", NoDash),
        ("@....", "", "dash:e: dash:e", OutOfBreath),
        ("@+", "", ": close:e close:w", NoOpenDoor),
        ("@.", "", ": throw:1,0", NoItem(Item::Stone)),
        ("@r", "", ": shoot:1,0", NoItem(Item::Bolts)),
        ("@.", "", ": drink:healing", NoItem(Item::Healing)),
        ("@.", "", ": use:invisibility", NoItem(Item::Invisibility)),
        ("@#.", kit, ": throw:2,0 shoot:2,0 use:stone:2,-1 use:bolts:2,-1", OutOfSight),
        ("@........g", kit, ": throw:9,0 shoot:9,0 throw:-2147483648,2147483647", TooFar),
        ("@.", kit, ": shoot:1,0 shoot:0,0", NoTarget),
        ("@.", kit, ": drink:healing", NotHurt),
    ];
    for (map, rest, moves, refusal) in cases {
        let (played, refused) = moves.split_once(": ").unwrap();
        let before = scenario(map, rest).play(played);
        for command in commands(refused) {
            let mut game = before.now().clone();
            assert_eq!(game.step(command).err(), Some(refusal), "{map}: {command}");
            assert_eq!(game.hash(), before.now().hash(), "{map}: {command}");
        }
    }
    let crowded = storeys(&["@>", "#A"], "[legend.A]; kind = 'rat'; speed = 0; tile = 'up'");
    assert_eq!(crowded.play("e").refusal("down"), Some(NoRoom));
}

#[test]
fn a_door_takes_a_turn_to_open_and_cannot_be_shut_on_a_monster() {
    assert_eq!(scenario("@+.", "").play("e").now().view().pos(), at(0, 0));
    assert_eq!(scenario("@+.", "").play("e e e close:w").refusal("dash:w"), Some(Refusal::ShutDoor));
    assert_eq!(scenario("@/.T", "").play("wait wait").refusal("close:e"), Some(Refusal::Monster));
}

#[test]
fn a_dash_leaps_a_monster_and_is_ready_again_after_five_turns() {
    let game = scenario("@T.....", "[legend.T]; speed = 0").play("dash:e wait*4");
    assert_eq!((game.now().view().pos(), game.refusal("dash:e")), (at(2, 0), Some(Refusal::OutOfBreath)));
    assert_eq!(game.play("wait").refusal("dash:e"), None);
}

#[test]
fn a_blow_fells_the_calm_wears_down_the_alert_and_is_nothing_to_the_invulnerable() {
    let blows_to_fell = |fields: &str, first: &str| {
        let game = || scenario("@o", &format!("rules = 1; [legend.o]; damage = 0; {fields}")).play(first);
        (1..9).find(|blows| game().play(&format!("e*{blows}")).standing() == 0)
    };
    assert_eq!(blows_to_fell("", ""), Some(1));
    assert_eq!(blows_to_fell("", "wait"), Some(3));
    assert_eq!(blows_to_fell("armour = 2", "wait"), Some(5));
    assert_eq!(blows_to_fell("invulnerable = true", ""), None);
}

#[test]
fn a_bolt_is_a_blow_from_afar_and_the_others_keep_their_ids() {
    let game = scenario("g.......@)......g.g", "[legend.g]; speed = 0; sight = 0").play("e");

    assert_eq!(game.play("shoot:16,0").now().inspect().map(|it| it.id().0).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn a_thrown_stone_can_be_picked_up_again() {
    assert_eq!(scenario("@,..#.", "").play("e throw:3,0 e e").refusal("throw:0,0"), None);
}

#[test]
fn armour_absorbs_two_blows_and_only_a_potion_heals() {
    let game = scenario("@T", "[player]; items = ['armour', 'healing']");
    let game = game.play("wait*4 drink:healing wait*2");
    assert_eq!(game.turns.iter().map(|game| game.view().hp()).collect::<Vec<_>>(), [6, 6, 6, 4, 2, 4, 2, 0]);
    assert_eq!((game.now().outcome(), game.refusal("wait")), (Dead, Some(Refusal::GameOver)));
}

#[test]
fn the_exit_needs_every_relic_and_every_goal() {
    assert_eq!(scenario("*@>", "").play("e").now().outcome(), Playing);
    assert_eq!(scenario("*@>", "").play("w e e").now().outcome(), Won);
    assert_eq!(scenario("<@", "").play("w").now().outcome(), Won);
    let outcome = |goal: &str, moves| {
        scenario(">.@o", &format!("goals = ['{goal}']; [legend.o]; speed = 0; sight = 2"))
            .play(moves)
            .now()
            .outcome()
    };
    assert_eq!([outcome("unseen", "w w"), outcome("unseen", "e w w")], [Playing, Won]);
    assert_eq!([outcome("no_kills", "e w w"), outcome("no_kills", "w w")], [Playing, Won]);
    assert_eq!([outcome("calm", "w w wait*9"), outcome("calm", "w w wait*10")], [Playing, Won]);
}

#[test]
fn whoever_takes_stairs_onto_a_taken_tile_comes_out_beside_it() {
    let game =
        storeys(&["@>.", "#A."], "[legend.A]; tile = 'up'; kind = 'terminator'; speed = 0").play("e down");
    assert_eq!((game.now().view().pos(), game.hp()), (Pos::new(2, 0, 1), 6));
}

#[test]
fn a_wraith_that_can_strike_through_a_corner_can_be_struck_through_it() {
    assert_eq!(scenario("@#\n#W", "").refusal("se"), None);
    assert_eq!(scenario("@#\n#T", "").refusal("se"), Some(Refusal::Corner));
}
