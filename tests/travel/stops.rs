//! What travel and waiting say when the player is in danger, or the way is barred.

use lastknown::internals::save::Origin;
use lastknown::internals::session::{Intent, Journey};
use lastknown::{Command, Dir, Pos};

use super::{play, session, travel, travel_past_news};
use crate::support::rig::mine;

#[test]
fn on_a_watched_tile_it_names_the_watcher_and_a_safe_move() {
    let text = "map = '''\n.@..g.*\n.######'''\n[legend.g]\npatrol = []\nfacing = 'w'\nsight = 3";
    let said = |journey| travel(&mut session(text, Origin::Heist), journey);
    assert_eq!(
        said(Journey::Bide),
        "You stop: the guard will see you if you stay here. It is safe to go west."
    );
    assert_eq!(
        said(Journey::ToRelic),
        "You stop: the guard will see you if you go east, or stay here. It is safe to go west."
    );
}

#[test]
fn in_a_chase_it_names_the_chaser_and_a_move_that_no_blow_follows() {
    let mut session = session("map = '*.......@....o'\n[legend.o]\nfacing = 'w'", Origin::Heist);
    play(&mut session, "wait wait wait");
    let said = travel(&mut session, Journey::ToRelic);
    assert!(
        said.ends_with("The orc is after you. No step is safe, but no blow lands if you go west."),
        "{said}"
    );
}

#[test]
fn it_names_who_could_corner_the_player() {
    let text = "map = '1@.......s'\n[legend.s]\nsight = 0\npatrol = ['1', 's']";
    let said = travel(&mut session(text, Origin::Heist), Journey::To(Pos::new(9, 0, 0)));
    assert!(
        said.starts_with("You stop: the sentry could corner you if you go east. It is safe to"),
        "{said}"
    );
}

#[test]
fn a_door_is_not_free_while_a_guard_looks_at_it_or_because_one_has_opened_it() {
    let hall = "rules = 2\nmap = '''\n@.###########\n.+.......g..1\n..###########'''\n[legend.g]\nsight = 4\npause = 3";
    for round in ["[[2, 1], '1']", "[[0, 2], '1']"] {
        let mut free = 0;
        for turns in 0..24 {
            let mut session = session(&format!("{hall}\npatrol = {round}"), Origin::Heist);
            play(&mut session, "s");
            (0..turns).for_each(|_| _ = session.ask(Intent::Play(Command::Wait), &mut Default::default()));
            if !session.is_over()
                && travel_past_news(&mut session, Journey::Bide).starts_with("Nobody watches")
            {
                free += 1;
                assert!(session.whole_game().inspect().all(|it| it.outside().facing == Dir::E));
            }
        }
        assert!(free > 0 || round.contains("0, 2"));
    }
}

#[test]
fn it_does_not_open_a_door_that_has_been_shut_on_a_hunter() {
    let text = "map = '''\n..@/...*\n####.###\n####.###\n####.###\n####T###'''\n[legend.T]\nopens_doors = false\nspeed = 25";
    for journey in [Journey::ToRelic, Journey::Run(Dir::E)] {
        let mut session = session(text, mine());
        play(&mut session, "wait*4 close:e");
        let said = travel(&mut session, journey);
        assert!(
            said.starts_with("The way on leads through the door that was shut on the terminator"),
            "{said}"
        );
        assert_eq!(session.whole_game().turn(), 5);
    }
    let mut session =
        session("map = '.@/......o*'\n[legend.o]\nfacing = 'w'\nopens_doors = false", Origin::Heist);
    play(&mut session, "wait wait close:e w");
    assert!(travel(&mut session, Journey::ToRelic).contains("shut on the orc"));
}

#[test]
fn no_journey_takes_a_relic() {
    let far = ".".repeat(20);
    let (in_the_way, text) =
        ("The way on leads over the relic, which is for you to take.", format!("@..*{far}>"));
    for journey in [Journey::Explore, Journey::Run(Dir::E), Journey::To(Pos::new(6, 0, 0))] {
        assert_eq!(travel(&mut session(&text, Origin::Heist), journey), in_the_way);
    }
    for journey in [Journey::ToRelic, Journey::ToItem, Journey::To(Pos::new(3, 0, 0))] {
        assert!(travel(&mut session(&text, Origin::Heist), journey).contains("You stop beside the relic"));
    }
    let mut session = session(&format!("map = '''\n@..*{far}\n....{far}'''"), Origin::Heist);
    assert!(travel(&mut session, Journey::Explore).contains("nothing left to explore"));
    assert_eq!(session.whole_game().state().player.relics, 0);
}

#[test]
fn the_way_to_an_exit_on_another_storey_leads_to_the_stairs() {
    let mut session = session("maps = ['@..>', '>..<']", mine());
    assert_eq!(travel(&mut session, Journey::ToExit), "You are on stairs down.");
    play(&mut session, "down");
    assert_eq!(travel(&mut session, Journey::ToExit), "over");
}

#[test]
fn a_monster_that_has_been_whispered_out_of_hunting_is_no_threat() {
    let text = "map = '.........@T'\n[player]\nitems = ['whisper']\n\
                [legend.T]\nroutines = ['hunt', 'patrol']\npatrol = []\nradar = 3";
    let mut session = session(text, mine());
    assert!(session.whole_game().view().monsters().all(|it| it.is_dangerous()));
    play(&mut session, "use:whisper:10,0:hunt w*6");
    assert!(session.whole_game().view().monsters().all(|it| !it.is_dangerous()));
    assert_eq!(travel(&mut session, Journey::To(Pos::new(6, 0, 0))), "You are there.");
}

#[test]
fn it_stops_short_of_a_guard_who_is_awake_and_does_not_go_round_him() {
    let hall = "map = '''\n@........g....>\n.#############.\n...............'''\n[legend.g]\npatrol = []\nfacing = 'e'";
    let mut session = session(hall, mine());
    for _ in 0..2 {
        assert_eq!(
            travel_past_news(&mut session, Journey::ToExit),
            "You stop: the guard is near, so go on a step at a time."
        );
        assert_eq!(session.whole_game().view().pos(), Pos::new(5, 0, 0));
    }
}
