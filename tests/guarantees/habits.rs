//! What must hold whatever habits are given to whom: no chore goes on without end, and nobody jams.

use std::collections::BTreeMap;

use lastknown::internals::ai::Action;
use lastknown::internals::game::Happening;
use lastknown::{Command, Game, Pos, Routine};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::worlds::*;

const ONE_OFF_HABITS: [&str; 8] =
    ["investigate", "relight", "rouse", "track", "latch", "covet", "tail", "relieve"];
/// These two come round again by design, after a rest.
const TIMETABLED_HABITS: [&str; 2] = ["gossip", "doze"];
/// By now the trail has faded, the fallen are up, and every search and errand is over.
const TURNS_TO_SETTLE: u32 = 300;

fn guard_with(habits: Vec<&'static str>, duties: &'static [&'static str]) -> impl Strategy<Value = String> {
    (subsequence(habits, 0..=4).prop_shuffle(), select(duties)).prop_map(|(habits, duty)| {
        format!(
            "routines = {:?}\n{duty}",
            [&["chase", "pursue", "search"], &habits[..], &["return", "patrol"]].concat()
        )
    })
}

/// The player pulls some triggers and makes some trades, and is then walled up in a corner.
fn left_alone(mut world: World, moves: Vec<Whim>) -> Game {
    let corners = [0, WIDTH - 1, WIDTH * (HEIGHT - 1), WIDTH * HEIGHT - 1];
    for index in corners.into_iter().flat_map(|corner| [corner, corner + WIDTH * HEIGHT]) {
        world.tiles[index] = '#';
    }
    world.monsters.retain(|monster| world.tiles[monster.0] != '#');
    world.edition = 3;
    let mut game = world.game();
    moves.into_iter().for_each(|whim| drop(game.step(whim.in_game(&game))));
    let mut game = game.unattended();
    (0..TURNS_TO_SETTLE).for_each(|_| drop(game.step(Command::Wait)));
    game
}

fn places(game: &Game) -> Vec<(Pos, Routine)> {
    game.inspect().map(|it| (it.pos(), it.routine())).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn guards_with_posts_and_no_timetable_all_come_to_rest(
        world in world(guard_with(ONE_OFF_HABITS.into(), &["patrol = []"]), 10),
        moves in any_moves(40),
    ) {
        let mut world = world;
        world.habits.retain(|habit| !TIMETABLED_HABITS.contains(&habit.as_str()));
        let mut game = left_alone(world, moves);
        let settled = places(&game);
        for _ in 0..30 {
            game.step(Command::Wait).unwrap();
            prop_assert_eq!(&places(&game), &settled);
        }
    }

    #[test]
    fn only_a_timetabled_chore_comes_round_again_and_only_after_its_rest_and_nobody_jams(
        world in world(guard_with([&ONE_OFF_HABITS[..], &TIMETABLED_HABITS].concat(), &["patrol = []", ""]), 10),
        moves in any_moves(40),
    ) {
        let mut game = left_alone(world, moves);
        let (mut last_begun, mut stuck_for) = (BTreeMap::new(), BTreeMap::new());
        for turn in 0..150u32 {
            let before = places(&game);
            for event in game.step(Command::Wait).unwrap().events {
                if let Happening::BeganChore { id, routine } = event.what
                    && let Some(last) = last_begun.insert((id, routine), turn)
                {
                    prop_assert!(TIMETABLED_HABITS.contains(&routine.name()), "{id} repeats {routine}");
                    prop_assert!(turn - last >= routine.spec().rest_turns, "{id} has not rested from {routine}");
                }
            }
            for (it, (was_at, _)) in game.inspect().zip(before) {
                let is_stuck = it.pos() == was_at && matches!(it.monster.decision.action, Action::Step(_));
                let turns = stuck_for.entry(it.id()).or_insert(0);
                *turns = if is_stuck { *turns + 1 } else { 0 };
                prop_assert!(*turns < 20, "{} is jammed: {}", it.id(), it.reason());
            }
        }
    }
}
