//! What the solver finds, and when it stops.

use std::sync::atomic::AtomicBool;

use lastknown::internals::game::{Command, Game, Outcome};
use lastknown::internals::level::{Lesson, Level};
use lastknown::internals::session::Launch;
use lastknown::internals::solver::tree::{Tree, TreeNode};
use lastknown::internals::solver::{Effort, StopReason, Verdict, solve};

fn game(text: &str) -> Game {
    Game::new(Level::parse("l", text).unwrap(), 0)
}

fn within(memory: usize, game: &Game) -> Verdict {
    solve(game, Effort { memory, ..Effort::first_within(1_000_000) }).0
}

#[test]
fn a_search_stops_when_what_its_states_hold_fills_its_memory() {
    // The walks are alike, but with a hound about each state has a trail of its own, of up to 200 marks.
    let [plain, trailed] = ['r', 'h'].map(|monster| {
        let corridor = format!("{monster}#@{}>", ".".repeat(1000));
        game(&format!("map = '{corridor}'\n[player]\ndash = false\n[legend.{monster}]\nspeed = 0"))
    });
    assert!(within(1 << 20, &plain).moves().is_some());
    assert_eq!(within(1 << 20, &trailed), Verdict::NoneFound(StopReason::Memory));
    assert!(within(8 << 20, &trailed).moves().is_some());
}

#[test]
fn a_long_walk_is_won_without_a_copy_of_the_map_for_each_state() {
    // The 500 games that are kept would remember 1,000 rows each on average, which is 8 MB in all.
    let shaft = game(&format!("map = '''\n@\n{}>'''\n[player]\ndash = false", ".\n".repeat(2000)));
    assert_eq!(within(2 << 20, &shaft).moves().map(|moves| moves.len()), Some(2001));
}

#[test]
fn a_cancelled_search_tries_no_state_and_plays_none_again() {
    let (start, effort) = (game("@....>"), Effort::best_within(1000));
    let flag = AtomicBool::new(true);
    let cancelled = Effort { cancelled: Some(&flag), ..effort };
    let (verdict, tried) = solve(&start, cancelled);
    assert_eq!((verdict.moves(), tried), (None, 0));

    let mut tree = Tree::new(&start);
    tree.nodes.push(TreeNode { from: Some((0, Command::Wait)), depth: 1, ..tree.nodes[0] });
    assert_eq!(tree.game_at(1, effort).map(|game| game.turn()), Some(1));
    assert!(tree.game_at(1, cancelled).is_none());
}

#[test]
fn the_solver_wins_every_lesson() {
    for lesson in Lesson::all() {
        let mut game = Launch::lesson(lesson).unwrap().game();
        let moves = solve(&game, Effort::first_within(150_000)).0.moves().expect(lesson.stem);
        moves.into_iter().for_each(|command| _ = game.step(command).unwrap());
        assert_eq!(game.outcome(), Outcome::Won, "{}", lesson.stem);
    }
}

#[test]
fn the_shortest_win_counts_the_dashes_that_breaking_sight_restores() {
    // Each guard sees only the foot of its shaft, so a dash to there and a step on give the next dash at once.
    let map = format!("##g##g##g##\n{}@.........>", "##.##.##.##\n".repeat(3));
    let game = game(&format!("map = '''\n{map}'''\nlegend.g = {{ speed = 0, sight = 4, facing = 's' }}"));
    let verdict = solve(&game, Effort::best_within(500_000)).0;
    assert!(matches!(&verdict, Verdict::Won { moves, is_shortest: true } if moves.len() == 7), "{verdict:?}");
}
