//! What travel and waiting say when the player is in danger, or the way is barred.

use super::{play, session, travel, travel_past_news};
use crate::save::Origin;
use crate::session::{Intent, Journey, Session};
use crate::tests::rig::mine;
use crate::{Command, Dir, Pos};

fn here(session: &Session) -> Pos {
    session.whole_game().view().pos()
}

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

/// The short way to the relic passes a guard who stands round a corner, with its back to the player.
fn posted(rows_down: usize, origin: Origin) -> Session {
    let sides = "\n.###########.".repeat(rows_down);
    let map = format!("####.....g...\n####.#######.\n@....#######*{sides}\n.............\n>############");
    let rest = "[player]\nknacks = ['plans']\n[legend.g]\npatrol = []\nfacing = 'n'\ncone = 10";
    session(&format!("map = '''\n{map}'''\n{rest}"), origin)
}

#[test]
fn it_does_not_walk_up_to_a_posted_guard_that_it_knows_of() {
    let mut session = posted(16, mine());
    assert!(
        travel(&mut session, Journey::ToRelic)
            .starts_with("The guard, 9 east and 2 north, bars the short way.")
    );
    assert_eq!(session.whole_game().turn(), 0);
    assert!(travel_past_news(&mut session, Journey::ToRelic).contains("in your hands"));
}

#[test]
fn it_remembers_a_posted_guard_that_is_out_of_sight_again() {
    let mut session = posted(3, Origin::Heist);
    assert!(travel(&mut session, Journey::ToRelic).starts_with("You see the guard"));
    assert_eq!(here(&session), Pos::new(4, 0, 0));
    play(&mut session, "s s w");
    assert!(travel_past_news(&mut session, Journey::ToRelic).contains("in your hands"));
    assert!(session.whole_game().turn() <= 9 + 23, "{}", session.whole_game().turn());
}

#[test]
fn a_way_round_that_outgrows_its_estimate_stops_and_gives_another() {
    // The way round seems to lead along the bottom, where a second post stands out of sight.
    let side = |rows| "\n.#########.".repeat(rows);
    let map = format!(
        "#####g#####\n#####=#####\n@.........*{}\n.........g.{}\n...........\n>##########",
        side(10),
        side(12)
    );
    let rest = "[player]\nknacks = ['plans']\n[legend.g]\npatrol = []\nfacing = 's'\nsight = 2\ncone = 10";
    let mut session = session(&format!("map = '''\n{map}'''\n{rest}"), Origin::Heist);
    assert!(travel_past_news(&mut session, Journey::ToRelic).contains("about 36 steps"));
    let said = travel_past_news(&mut session, Journey::ToRelic);
    assert!(said.contains("longer than it seemed. Ask again to go on for about 47 steps"), "{said}");
    let turn = session.whole_game().turn();
    assert!(turn < 32 && travel_past_news(&mut session, Journey::ToRelic).contains("in your hands"));
    assert_eq!(session.whole_game().turn(), turn + 47);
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
fn only_a_journey_to_a_relic_takes_it() {
    let far = ".".repeat(20);
    let (in_the_way, text) =
        ("The way on leads over the relic, which is for you to take.", format!("@..*{far}>"));
    for journey in [Journey::Explore, Journey::Run(Dir::E), Journey::To(Pos::new(6, 0, 0))] {
        assert_eq!(travel(&mut session(&text, Origin::Heist), journey), in_the_way);
    }
    for journey in [Journey::ToRelic, Journey::ToItem, Journey::To(Pos::new(3, 0, 0))] {
        assert!(travel(&mut session(&text, Origin::Heist), journey).contains("in your hands"));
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
    assert_eq!(travel(&mut session, Journey::To(Pos::new(9, 0, 0))), "You are there.");
}
