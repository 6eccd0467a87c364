//! Where a journey goes, and what it stops for.

use lastknown::internals::save::Origin;
use lastknown::internals::session::{Intent, Journey, Outbox};
use lastknown::{Command, Dir, Item, Outcome, Pos};

use super::{session, travel, travel_past_news};
use crate::support::rig;

/// The column and the reason of each stop, as the journey is asked for again and again.
#[track_caller]
fn stops_at(text: &str, journey: Journey, expected: &[(i32, &str)]) {
    let mut session = session(text, Origin::Heist);
    for &(x, why) in expected {
        let said = travel(&mut session, journey);
        assert_eq!((session.whole_game().view().pos().x, said.as_str()), (x, why));
    }
}

const DONE: &str = "There is nothing left to explore on this storey.";

#[test]
fn it_names_what_is_new_and_stops_for_a_harmless_thing_once() {
    let hall = ".".repeat(20);
    let relic = [(9, "You see a relic, 12 east."), (9, DONE)];
    stops_at(&format!("@{hall}*"), Journey::Explore, &relic);
    let sleeper =
        format!("map = '''\n@{hall}{hall}\n{hall}.g{}!'''\n[legend.g]\nwakes = 999", ".".repeat(18));
    stops_at(&sleeper, Journey::Explore, &[(9, "You see the guard, 12 east and 1 south."), (40, DONE)]);
}

#[test]
fn exploring_fetches_loot_that_is_safe_and_leaves_a_lure_where_it_lies() {
    let watcher = "[player]\nitems = ['stone']\n[legend.g]\nspeed = 0\nsight = 2\ncone = 360";
    let mut session =
        session(&format!("map = '''\n,..!.@.......?g\n######...######'''\n{watcher}"), Origin::Heist);
    session.ask(Intent::Play(Command::Throw(7, 1)), &mut Outbox::default());
    travel(&mut session, Journey::Explore);
    let carried: Vec<_> = session.whole_game().view().player().carried().collect();
    assert_eq!(carried, [(Item::Healing, 1), (Item::Stone, 1)]);
    assert_eq!(session.whole_game().view().item(Pos::new(7, 1, 0)), Some(Item::Stone));
}

#[test]
fn it_passes_a_safe_door_and_not_a_watched_one() {
    stops_at("@..+..!", Journey::Explore, &[(6, DONE)]);
    let watched = [
        (2, "Through the keyhole you see the guard, 4 east."),
        (2, "You stop: the guard will see you if you open the door to the east."),
    ];
    stops_at("map = '@..+..g'\n[legend.g]\npatrol = []\nfacing = 'w'", Journey::Explore, &watched);
}

#[test]
fn only_a_journey_to_the_exit_ends_on_an_open_one() {
    let in_the_way = "The way on leads over the exit, which would end the level.";
    stops_at(&format!("@.>{}", ".".repeat(20)), Journey::Explore, &[(0, in_the_way)]);
    stops_at("map = '@.A'\n[legend.A]\ntile = 'exit'\nitem = 'stone'", Journey::ToItem, &[(0, in_the_way)]);
    stops_at("@.>.", Journey::Run(Dir::E), &[(1, "You stop at the exit."), (1, "You stop at the exit.")]);
    stops_at("@.>.", Journey::ToWayDown, &[(2, "over")]);
}

#[test]
fn it_says_when_the_rest_cannot_be_walked_to() {
    let behind_glass = "You know no way to the rest: it lies behind windows or walls.";
    stops_at("@.=.+.", Journey::Explore, &[(0, behind_glass)]);
}

#[test]
fn it_stops_while_a_safe_move_is_left() {
    // The sentry is blind, and the corridor has no room to pass it.
    let mut session =
        session("map = '1.@........s'\n[legend.s]\nsight = 0\npatrol = ['1', 's']", Origin::Heist);
    travel(&mut session, Journey::To(Pos::new(10, 0, 0)));
    assert!((3..7).contains(&session.view().knows.senses().pos().x));
    assert_eq!(session.view().knows.hazard(Command::Move(Dir::W)), None);
}

#[test]
fn exploring_stops_once_at_each_room() {
    let text =
        format!("map = '@{}'\nrooms = [{{ name = 'the hall', from = [3, 0], to = [6, 0] }}]", ".".repeat(30));
    let rig = rig::Rig::new(rig::heist(&text)).press("o").shows("You come to the hall.").shows("Turn 3 ");
    rig.press("o").shows("nothing left to explore");
}

#[test]
fn travel_seeks_the_way_to_a_goal_that_is_known_and_not_the_nearest_unknown() {
    let far = ".".repeat(30);
    let mut session = session(&format!("map = '{}@{far}>'\nknown = ['>']", &far[..14]), Origin::Heist);
    travel(&mut session, Journey::ToWayDown);
    assert_eq!((session.whole_game().view().pos().x, session.whole_game().turn()), (45, 31));
}

#[test]
fn biding_lasts_until_the_round_has_gone_by_and_no_longer_than_is_safe() {
    let round = "[legend.g]\npatrol = ['1']\nsight = 3\n[legend.H]\ntile = 'hiding'";
    let mut hidden = session(
        &format!("map = '''\ng..............1\n######H#########\n######@#########'''\n{round}"),
        Origin::Heist,
    );
    hidden.ask(Intent::Play(Command::Move(Dir::N)), &mut Outbox::default());
    assert!(travel(&mut hidden, Journey::Bide).starts_with("You see the guard"));
    assert_eq!(travel(&mut hidden, Journey::Bide), "The watch has passed.");
    assert!(hidden.whole_game().inspect().all(|it| it.pos().x > 6));
    let mut exposed = session(&format!("map = 'g........@.....1H'\n{round}"), Origin::Heist);
    assert!(travel(&mut exposed, Journey::Bide).starts_with("You stop") && exposed.whole_game().turn() > 0);
}

#[test]
fn biding_is_brief_where_nothing_stirs() {
    for text in ["map = '@.>'", "map = '@....g'\n[legend.g]\npatrol = []\nfacing = 'w'\nsight = 3"] {
        let mut session = session(text, Origin::Heist);
        assert_eq!(travel(&mut session, Journey::Bide), "Nothing stirs near you. To wait on, ask again.");
        assert_eq!(session.whole_game().turn(), 8);
    }
}

#[test]
fn biding_at_a_keyhole_ends_when_the_door_is_safe_to_open() {
    let keeper =
        "rules = 2\nmap = '@+..1...g'\n[legend.g]\npatrol = ['1', 'g']\npause = 6\nsight = 5\nfacing = 'w'";
    let (mut session, open) = (session(keeper, Origin::Heist), Command::Move(Dir::E));
    while session.view().knows.hazard(open).is_none() {
        session.ask(Intent::Play(Command::Wait), &mut Outbox::default());
    }
    assert_eq!(travel(&mut session, Journey::Bide), "Nobody watches the east door now.");
    assert_eq!(session.view().knows.hazard(open), None);
}

#[test]
fn the_watch_has_not_passed_while_it_draws_near() {
    // A shut door cuts off the guard's cone for a turn, just before it comes through.
    let map = "map = '''\ng....+.......1\n==============\n........@.....'''";
    let guard = "[legend.g]\npatrol = ['1']\nsight = 2\ncone = 10";
    let mut session = session(&format!("{map}\n{guard}"), Origin::Heist);
    assert_eq!(travel_past_news(&mut session, Journey::Bide), "The watch has passed.");
    assert!(session.whole_game().inspect().all(|it| it.pos().x > 8));
}

#[test]
fn it_stops_at_the_edge_of_a_radar_that_it_knows_of() {
    let edge = "You stop: one more step, and the terminator has you on its radar.";
    stops_at("map = '@........=T'\n[legend.T]\nradar = 4", Journey::Run(Dir::E), &[(5, edge), (5, edge)]);
}

#[test]
fn one_who_is_chased_is_told_that_hiding_would_be_seen() {
    let text = "map = 'H@...o'\n[legend.H]\ntile = 'hiding'";
    rig::Rig::new(rig::level(text)).press(". .").shows("would see you if you hid");
}

#[test]
fn one_key_goes_past_nearer_loot_to_the_relic_and_another_takes_a_journey_up_again() {
    let rig = rig::Rig::new(rig::level("$.@......*.>")).press("G").shows("no journey yet");
    let rig = rig.press("* l h h h").shows("Now get out").press("x l*4 Enter z*3 G");
    let game = rig.app.session().unwrap().whole_game();
    assert_eq!((game.view().pos().x, game.state().player.gold), (10, 0));
}

#[test]
fn going_back_without_the_relic_must_be_asked_for_twice() {
    let mut session = session("<...@.*", Origin::Heist);
    assert!(travel(&mut session, Journey::ToWayUp).starts_with("You do not have the relic"));
    assert_eq!(session.whole_game().turn(), 0);
    travel(&mut session, Journey::ToWayUp);
    assert_eq!(session.whole_game().view().pos().x, 0);
}

#[test]
fn it_goes_through_a_lock_only_for_a_lockpick() {
    let said = |kit: &str| {
        let text = format!("map = '>@.L.*'\nlegend.L.tile = 'locked_door'\n[player]\n{kit}");
        travel(&mut session(&text, Origin::Heist), Journey::ToRelic)
    };
    assert!(said("knacks = ['plans']").contains("locked or a wedged door"));
    assert!(said("knacks = ['plans', 'lockpick']").contains("You stop beside"));
}

#[test]
fn going_on_after_a_wait_takes_up_the_journey_before_it() {
    let (mut session, outbox) = (session("map = '@....>'", Origin::Heist), &mut Outbox::default());
    session.ask(Intent::Travel(Journey::ToWayDown), outbox);
    session.stop_travelling();
    travel(&mut session, Journey::Bide);
    session.ask(Intent::TravelOn, outbox);
    session.travel_on(outbox);
    assert_eq!(session.whole_game().view().pos().x, 1);
}

#[test]
fn a_hunter_that_is_after_a_lodestone_stops_no_journey() {
    let text = "map = '''\n.......\n@.....>\n.......\n.......\n.......\n=======\n...T...'''\n[player]\nitems = ['lodestone']";
    let mut session = session(text, Origin::Heist);
    session.ask(Intent::Play("use:lodestone:3,0".parse().unwrap()), &mut Outbox::default());
    assert_eq!(travel(&mut session, Journey::To(Pos::new(5, 1, 0))), "You are there.");
}

#[test]
fn biding_in_hiding_sits_out_a_search() {
    let map = "map = '''\n@......g\n.#######\n.H######'''\nlegend.H.tile = 'hiding'";
    let mut session =
        session(&format!("{map}\n[legend.g]\npatrol = []\nfacing = 'w'\nmemory = 12"), Origin::Heist);
    for command in "wait s s e".split(' ') {
        session.ask(Intent::Play(command.parse().unwrap()), &mut Outbox::default());
    }
    assert_eq!(travel(&mut session, Journey::Bide), "All is calm again.");
}

#[test]
fn on_a_storey_above_a_known_relic_it_goes_to_the_stairs() {
    let text = "maps = ['@..>', '*..<']\nknown = [[0, 0, 1]]\nlegend.'@'.tile = 'up'";
    let carried =
        "maps = ['@..>', 'g..<']\nlegend.'@'.tile = 'up'\nlegend.g = { carries = 'relic', read = true }";
    for (text, stop) in [(text, "You are on stairs down."), (carried, "From the stairs you see the guard")] {
        assert!(travel(&mut session(text, Origin::Heist), Journey::ToRelic).starts_with(stop));
    }
}

#[test]
fn it_seeks_a_way_back_to_a_gate_that_was_left_by_a_window() {
    let map = "map = '''\n@=.*\n.##.\n+##+\n....'''\nknown = ['*']\nlegend.'@'.tile = 'up'";
    let mut session = session(&format!("{map}\n[player]\nknacks = ['tumbler']"), Origin::Heist);
    for command in [Command::Dash(Dir::E), Command::Move(Dir::E)] {
        session.ask(Intent::Play(command), &mut Outbox::default());
    }
    travel(&mut session, Journey::ToWayUp);
    assert_eq!(session.whole_game().outcome(), Outcome::Won);
}

#[test]
fn with_a_key_it_stops_at_a_lock_that_is_a_short_cut() {
    let map = format!("@..L.*{}\n......", "\n.####.".repeat(12));
    let kit = "[player]\nknacks = ['plans']\nitems = ['key']";
    let mut session =
        session(&format!("map = '''\n{map}'''\n[legend.L]\ntile = 'locked_door'\n{kit}"), Origin::Heist);
    assert!(travel(&mut session, Journey::ToRelic).starts_with("Step into this door"));
    assert_eq!(session.whole_game().view().pos().x, 2);
}

#[test]
fn it_stays_by_a_watched_relic_however_often_it_is_asked() {
    let map = format!("map = '{}@...*.g'\nknown = ['*']", ".".repeat(40));
    let mut session =
        session(&format!("{map}\n[legend.g]\npatrol = []\nfacing = 'w'\nsight = 3"), Origin::Heist);
    for _ in 0..4 {
        assert!(!travel(&mut session, Journey::ToRelic).contains("ask again"));
    }
    assert_eq!(session.whole_game().view().pos().x, 42);
}
