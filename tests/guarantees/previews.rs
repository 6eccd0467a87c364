//! A preview must foretell what then happens, and must give away no mind that the player has not read.

use std::cell::Cell;

use lastknown::internals::ai::Noise;
use lastknown::internals::game::{Insight, Knowledge, KnowledgeCache};
use lastknown::internals::timeline::Preview;
use lastknown::internals::work::Budget;
use lastknown::{Command, Game, Routine};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;

use crate::support::scaled;
use crate::support::worlds::*;

fn guard() -> impl Strategy<Value = String> {
    let habits =
        vec!["investigate", "relight", "rouse", "latch", "covet", "gossip", "tail", "doze", "relieve"];
    (subsequence(habits, 1..=4), select(&["patrol = []", ""][..])).prop_map(|(habits, duty)| {
        format!(
            "routines = {:?}\ncone = 30\nsight = 4\n{duty}",
            [&habits[..], &["return", "patrol"]].concat()
        )
    })
}

fn played(mut world: World, settings: &str, moves: Vec<Whim>) -> Game {
    (world.edition, world.settings) = (3, settings.into());
    let mut game = world.game();
    moves.into_iter().for_each(|whim| drop(game.step(whim.in_game(&game))));
    game
}

/// A few of the trades, tosses and knocks that can be made.
fn levers(game: &Game) -> Vec<Command> {
    let tosses = game.moves().into_iter().filter(|it| matches!(it, Command::Toss(..))).take(2);
    game.trades().into_iter().take(2).chain(tosses).chain([Command::Knock]).collect()
}

fn preview(game: &Game, insight: Insight, command: Command) -> Option<Preview> {
    Preview::of(
        &Knowledge::new(game, &KnowledgeCache::new(insight)),
        command,
        Budget::new(Preview::FULL_BUDGET),
    )
}

#[test]
fn a_monster_stands_where_a_preview_said_and_is_blind_for_as_long() {
    let chores_checked = Cell::new(0);
    let check = |(world, moves)| {
        let game = played(world, "", moves);
        let previews = levers(&game).into_iter().filter_map(|it| preview(&game, Insight::Everything, it));
        for preview in previews.filter(|it| {
            !["If you get clear", "If you stay", "would see you", "into you", "strike you"]
                .iter()
                .any(|words| it.sentence.contains(words))
        }) {
            let mut real = game.clone();
            let moves = [preview.command].into_iter().chain([Command::Wait; 45]);
            let turns: Vec<Game> = moves.map_while(|it| real.step(it).ok().map(|_| real.clone())).collect();
            for (id, errand) in
                preview.diversions.iter().flat_map(|it| it.errands.iter().map(|errand| (it.id, errand)))
            {
                let course: Vec<_> = turns.iter().filter_map(|game| game.inspect_one(id)).collect();
                let comes_true = (0..course.len()).any(|turn| {
                    let (it, blind) = (course[turn], errand.blind as usize);
                    (it.pos(), it.monster.body.facing) == (errand.stand, errand.facing)
                        && course[turn..].iter().take(blind).all(|it| it.gaze().is_empty())
                });
                prop_assert!(comes_true, "{}: {}", preview.command, preview.sentence);
                chores_checked.set(chores_checked.get() + usize::from(errand.blind > 0));
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(150)).run(&(world(guard(), 8), any_moves(6)), check).unwrap();
    assert!(
        chores_checked.get() >= scaled(10) as usize,
        "only {} chores were previewed",
        chores_checked.get()
    );
}

#[test]
fn a_change_in_an_unread_mind_changes_no_preview() {
    let compared = Cell::new(0);
    let check = |(world, moves)| {
        let game = played(world, "minds = 'earned'\n", moves);
        let mut state = game.state().clone();
        for monster in state.monsters.iter_mut().filter(|it| !game.is_read(it.id)) {
            monster.mind.hear(Noise::Stone, game.view().pos());
            monster.mind.overrides.list = Some(vec![Routine::Covet, Routine::Investigate, Routine::Gossip]);
        }
        let other = Game::resume(game.shared_level(), state);
        // The hazard of a move is known whoever causes it.
        for command in levers(&game).into_iter().filter(|&it| game.hazard(it) == other.hazard(it)) {
            let [first, second] = [&game, &other].map(|game| {
                let preview = preview(game, Insight::Earned, command)?;
                let walks: Vec<_> = preview.diversions.into_iter().map(|it| (it.id, it.walk)).collect();
                Some((preview.sentence, walks, preview.freed))
            });
            prop_assert_eq!(first, second);
            compared.set(compared.get() + usize::from(game.view().monsters().any(|it| !game.is_read(it.id))));
        }
        Ok(())
    };
    TestRunner::new(seeded(150)).run(&(world(guard(), 8), any_moves(8)), check).unwrap();
    assert!(compared.get() >= 10, "only {} previews had an unread monster in view", compared.get());
}
