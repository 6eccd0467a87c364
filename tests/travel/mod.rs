//! Travel can be trusted.

mod reasons;
mod routes;
mod stops;

use std::collections::BTreeSet;

use lastknown::internals::game::{Insight, Knowledge, KnowledgeCache};
use lastknown::internals::save::Origin;
use lastknown::internals::session::{Intent, Journey, Outbox, Reply, Session};
use lastknown::{Command, Dir, Game, Outcome, Playthrough};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::commands;
use crate::support::worlds::*;

fn session(text: &str, origin: Origin) -> Session {
    let game = Game::new(crate::support::parse(text), 7);
    Session::new(Playthrough::with_origin(game, origin), &mut Outbox::default())
}

/// Makes one journey, checks each step of it and the reason that it gives, and returns why it stopped.
fn travel(session: &mut Session, journey: Journey) -> String {
    let outbox = &mut Outbox::default();
    let (mut reply, mut trodden) = (session.ask(Intent::Travel(journey), outbox), BTreeSet::new());
    let mut turns = vec![session.whole_game().clone()];
    while session.is_travelling() {
        let before = session.whole_game().clone();
        reply = session.travel_on(outbox);
        let after = session.whole_game();
        if after.turn() == before.turn() {
            continue;
        }
        turns.push(after.clone());
        assert_eq!(after.state().player.relics, before.state().player.relics, "it took a relic");
        let cache = KnowledgeCache::new(Insight::Senses);
        for (marked, _) in Knowledge::new(&before, &cache).hazards_with_dashes() {
            let mut copy = before.clone();
            copy.step(marked).unwrap();
            assert_ne!(copy.state(), after.state(), "it made the marked move {marked}");
        }
        assert_eq!(after.state().sightings, before.state().sightings);
        assert_eq!(after.view().hp(), before.view().hp(), "a wound");
        let state = after.state();
        let progress = format!("{:?}", (&state.memory, &state.world));
        assert!(
            trodden.insert((state.player.pos, progress)) || journey == Journey::Bide,
            "round in a circle at {}",
            state.player.pos
        );
        if after.outcome() == Outcome::Won {
            let meant =
                [Journey::To(state.player.pos), Journey::ToWayUp, Journey::ToWayDown, Journey::ToExit];
            assert!(meant.contains(&journey), "it left by accident");
        }
    }
    match reply {
        Reply::Changed(Some(why)) => {
            reasons::check(&why, journey, &turns, session);
            why
        }
        Reply::Says(why) => why,
        _ if session.is_over() => "over".into(),
        _ => panic!("it gave no reason"),
    }
}

/// Asks again each time that it stops for a monster that is news.
fn travel_past_news(session: &mut Session, journey: Journey) -> String {
    (0..3).map(|_| travel(session, journey)).find(|said| !said.starts_with("You see")).unwrap()
}

/// Plays the moves, as a player would type them.
fn play(session: &mut Session, moves: &str) {
    for command in commands(moves) {
        assert!(
            matches!(session.ask(Intent::Play(command), &mut Outbox::default()), Reply::Changed(_)),
            "{command}"
        );
    }
}

fn any_journey() -> impl Strategy<Value = Journey> {
    prop_oneof![
        4 => Just(Journey::Explore),
        2 => select(&[Journey::ToItem, Journey::ToRelic, Journey::ToWayUp, Journey::ToWayDown, Journey::ToExit][..]),
        2 => Just(Journey::Bide),
        2 => select(&Dir::ALL[..]).prop_map(Journey::Run),
        2 => (0..WIDTH * HEIGHT).prop_map(|index| Journey::To(pos_of(index))),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_journey_on_a_random_map_plays_against_the_player(
        mut world in world(any_monster(), 4),
        exit in 0..START - WIDTH,
        relic in START + WIDTH..WIDTH * HEIGHT,
        legs in prop::collection::vec((any_journey(), any_moves(3)), 1..12),
        is_open in any::<bool>(),
    ) {
        (world.tiles[exit], world.tiles[relic]) = ('<', '*');
        world.monsters.retain(|monster| monster.0 != relic);
        let mut session = session(&world.text(START), if is_open { crate::support::rig::mine() } else { Origin::Heist });
        for (journey, moves) in legs {
            travel(&mut session, journey);
            for whim in moves {
                session.ask(Intent::Play(whim.in_game(session.whole_game())), &mut Outbox::default());
            }
        }
    }
}

#[test]
fn no_journey_in_a_heist_plays_against_the_player() {
    let (mut turns, mut said) = (0, String::new());
    for heist in (1..=6).map(crate::support::jobs::job_of_tier) {
        let mut session = session(&heist.bare_level.source.text, Origin::Heist);
        let journeys =
            [Journey::Explore, Journey::Explore, Journey::ToRelic, Journey::ToRelic, Journey::Bide];
        for journey in journeys.into_iter().cycle().take(80) {
            let before = session.whole_game().turn();
            said.push_str(&travel(&mut session, journey));
            turns += session.whole_game().turn() - before;
            if session.whole_game().turn() == before {
                session.ask(Intent::Play(Command::Wait), &mut Outbox::default());
            }
        }
    }
    assert!(turns > 200, "travel made only {turns} moves");
    for reason in ["is near", "It is safe to"] {
        assert!(said.contains(reason), "no job tried {reason:?}");
    }
}
