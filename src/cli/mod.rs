//! The commands.

mod args;
mod bot_command;
mod check;
mod export;
mod fair_line;
mod levels;
mod man;
mod play;
mod sim;
mod trace;
mod trace_line;
mod verify;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, SolveArgs, Task};
use clap::CommandFactory;
use thiserror::Error;
#[cfg(any(test, feature = "internals"))]
pub use trace::commands;

use crate::ai::Navigator;
use crate::game::Command;
use crate::lab::{compare, moving_ai};
use crate::level::Lesson;
use crate::platform::store::Store;
use crate::save::SaveError;
use crate::solver::{Effort, Stop, Verdict, solve};
use crate::source::{Report, Source};
use crate::text::count;
use crate::ui::keys::Keymap;
use crate::world::Gait;

/// Why a command ends with status 1.
#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] Report),
    #[error("lastknown: {0}")]
    Save(#[from] SaveError),
    #[error("lastknown: {0}")]
    Io(#[from] io::Error),
    #[error("lastknown: {0}")]
    Other(String),
}

type Done = Result<(), Failure>;

/// Runs the `lastknown` command on this process's arguments.
pub fn run() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let done = dispatch(Cli::read(), &mut out);
    match done.and(out.flush().map_err(Failure::Io)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            note(failure);
            ExitCode::FAILURE
        }
    }
}

/// A line on standard error, which may be closed.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Done {
    let setup = play::Setup { store: Store::locate(cli.saves), keys: cli.keys, looks: cli.looks };
    let Some(task) = cli.command else { return setup.menu() };
    match task {
        Task::Career { seed, plain } => setup.career(seed.or_fresh(), plain),
        Task::Play(args) => setup.play(args),
        Task::Resume { save, plain } => setup.resume(save, plain),
        Task::Replay { save } => setup.replay(&save),
        Task::Levels => Lesson::all()
            .try_for_each(|lesson| Ok(writeln!(out, "{:<16} {}", lesson.stem, lesson.load()?.name())?)),
        Task::New { file } => levels::write_starter(&file),
        Task::Source { name } => Ok(write!(out, "{}", levels::built_in(&name)?.text)?),
        Task::Verify(args) => verify::verify(args, out),
        Task::Export(args) => export::export(args, &setup.store, setup.looks, out),
        Task::Check { levels, strict, which } => check::check(&levels, &which, strict, out),
        Task::Trace(args) => trace::trace(args, &setup.store, out),
        Task::Solve(args) => print_solution(args, out),
        Task::Sim(args) => sim::sim(args, out),
        Task::Compare { seeds } => Ok(write!(out, "{}", compare::table(seeds))?),
        Task::Generate(args) => {
            Ok(write!(out, "{}", args.job.launch(args.seed.or_fresh().number()).level.source.text)?)
        }
        Task::Route { map, scen } => print_routes(&map, &scen, out),
        Task::Keys => {
            let keys = Keymap::find(setup.keys.as_deref())?;
            keys.unusable.iter().for_each(note);
            Ok(write!(out, "{}", keys.to_file())?)
        }
        Task::Completions { shell } => {
            // The generator panics if it cannot write, so it gets a writer that cannot fail.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lastknown", &mut script);
            Ok(out.write_all(&script)?)
        }
        Task::Man => Ok(man::write(out)?),
    }
}

fn print_solution(args: SolveArgs, out: &mut impl Write) -> Done {
    let game = levels::launch(&args.level, args.which.seed.given(), args.which.job)?.game();
    let (verdict, tried) = solve(&game, Effort { unseen: args.unseen, ..Effort::best_within(args.budget) });
    let (tried, unseen) = (count(tried, "state"), if args.unseen { " unseen" } else { "" });
    match verdict {
        Verdict::Won { moves, is_shortest } => {
            writeln!(out, "{}", moves.iter().map(Command::to_string).collect::<Vec<_>>().join(" "))?;
            out.flush()?;
            let claim = if is_shortest { "which is the shortest" } else { "and fewer may do" };
            note(format!("won{unseen} in {}, {claim} ({tried} tried)", count(moves.len(), "turn")));
            Ok(())
        }
        Verdict::NoWay(why) => Err(Failure::Other(format!("there is no way to win{unseen}: {why}"))),
        Verdict::NoneFound(stop) => {
            let why = match stop {
                Stop::Budget => "a larger --budget may find a win",
                Stop::Memory => "it reached its limit of memory",
                Stop::Pruning => "all that is left is to throw stones at unlikely tiles",
            };
            Err(Failure::Other(format!("none found in {tried}; {why}")))
        }
    }
}

fn print_routes(map: &Path, scenario: &Path, out: &mut impl Write) -> Done {
    let terrain = moving_ai::read_map(&Source::read(map)?)?;
    let mut navigator = Navigator::new(true);
    for trip in moving_ai::read_scenario(&Source::read(scenario)?, terrain.layout())? {
        match navigator.route(terrain.untouched().walker(Gait::PERSON), trip.from, trip.to) {
            Some(route) => writeln!(out, "{:.6}", moving_ai::length(trip.from, &route))?,
            None => writeln!(out, "none")?,
        }
    }
    Ok(())
}
