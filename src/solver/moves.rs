//! The moves that the solver tries from one state.

use crate::ai::Routine;
use crate::game::{Command, Game, Potion, REACH};
use crate::grid::{Dir, Pos};

/// Every move that the rules allow, but for throws, which go only where they may be heard.
pub fn worth_trying(game: &Game) -> Vec<Command> {
    let view = game.view();
    let mut moves: Vec<Command> = Dir::ALL.map(Command::Move).into();
    moves.extend([Command::Down, Command::Up, Command::Wait]);
    moves.extend(Dir::ALL.map(Command::Dash));
    moves.extend(Dir::ALL.map(Command::Close));
    moves.extend([Potion::Healing, Potion::Invisibility].map(Command::Drink));
    if view.player().bolts > 0 {
        moves.extend(view.monsters().map(|monster| Command::Shoot(monster.pos.x, monster.pos.y)));
    }
    if view.player().stones > 0 {
        moves.extend(decoys(game).into_iter().map(|at| Command::Throw(at.x, at.y)));
    }
    moves.retain(|&command| game.allows(command));
    // Of equals, the search takes the last, and a plain straight step makes the most natural answer.
    moves.reverse();
    moves
}

pub fn are_complete(game: &Game) -> bool {
    game.state().player.stones == 0
}

/// In each direction, the farthest tile that is within earshot of someone who would come.
fn decoys(game: &Game) -> Vec<Pos> {
    const EARSHOT: u32 = 6;
    let (view, here) = (game.view(), game.view().pos());
    let near = game
        .inspect()
        .filter(|it| it.kind().has(Routine::Investigate) && it.pos().is_near(here, REACH + EARSHOT));
    let listeners: Vec<Pos> = near.map(|it| it.pos()).collect();
    if listeners.is_empty() {
        return Vec::new();
    }
    let is_sensible = |&pos: &Pos| {
        here.is_within(pos, REACH)
            && game.ground().tile(pos).is_passable()
            && listeners.iter().any(|it| it.is_near(pos, EARSHOT))
    };
    let mut farthest: [Option<Pos>; 8] = [None; 8];
    for pos in view.tiles_in_sight().filter(is_sensible) {
        if let Some(dir) = here.dir_to(pos) {
            let best = &mut farthest[dir as usize];
            *best = best.filter(|best| best.span(here) >= pos.span(here)).or(Some(pos));
        }
    }
    farthest.into_iter().flatten().collect()
}
