//! `solve`: winning moves, or why there are none.

use std::collections::BTreeSet;
use std::io::Write;

use super::args::SolveArgs;
use super::{Done, fail, levels, note, warn_of_faults};
use crate::game::{Command, Game, Inspection};
use crate::solver::{Effort, StopReason, Verdict, solve};
use crate::text::count;

pub fn print_solution(args: SolveArgs, out: &mut impl Write) -> Done {
    let game = levels::launch(&args.level, args.which.seed.given(), args.which.job)?.game();
    let (verdict, tried) = solve(&game, Effort { unseen: args.unseen, ..Effort::best_within(args.budget) });
    let (tried, unseen) = (count(tried, "state"), if args.unseen { " unseen" } else { "" });
    match verdict {
        Verdict::Won { moves, is_shortest } => {
            writeln!(out, "{}", moves.iter().map(Command::to_string).collect::<Vec<_>>().join(" "))?;
            out.flush()?;
            warn_of_faults(faults_along(game, &moves));
            let claim = if is_shortest { "which is the shortest" } else { "and fewer may do" };
            note(format!("won{unseen} in {}, {claim} ({tried} tried)", count(moves.len(), "turn")));
            Ok(())
        }
        Verdict::NoWay(why) => fail(format!("there is no way to win{unseen}: {why}")),
        Verdict::NoneFound(stop) => {
            let why = match stop {
                StopReason::Budget => "a larger --budget may find a win",
                StopReason::Memory => "it reached its limit of memory",
                StopReason::Pruning => "all that is left is to throw stones at unlikely tiles",
            };
            fail(format!("none found in {tried}; {why}"))
        }
    }
}

fn faults_along(mut game: Game, moves: &[Command]) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for &command in moves {
        if game.step(command).is_ok() {
            faults.extend(game.inspect().flat_map(Inspection::faults));
        }
    }
    faults
}
