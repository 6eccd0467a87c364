//! The commands.

mod args;
mod bot_command;
mod check;
mod export;
mod fair_line;
mod levels;
mod man;
mod moves;
mod play;
mod route;
mod sim;
mod solve;
mod trace;
mod trace_line;
mod verify;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Subcommand};
use clap::CommandFactory;
#[cfg(any(test, feature = "internals"))]
pub use moves::commands;
use thiserror::Error;

use crate::lab::compare;
use crate::level::Lesson;
use crate::save::SaveError;
use crate::source::Report;
use crate::storage::Store;
use crate::ui::keys::Keymap;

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
        Err(Failure::Io(error)) if is_closed(&error) => ExitCode::SUCCESS,
        Err(failure) => {
            note(failure);
            ExitCode::FAILURE
        }
    }
}

/// Output that nobody need read, for a command whose status is its verdict.
struct Unheeded<W>(W);

impl<W: Write> Write for Unheeded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| if is_closed(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
    }
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A line on standard error, which may be closed.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Done {
    let setup = play::Setup { store: Store::on_disk(cli.saves), keys: cli.keys, looks: cli.looks };
    let Some(task) = cli.command else { return setup.menu() };
    match task {
        Subcommand::Career { seed, plain } => setup.career(seed.or_fresh(), plain),
        Subcommand::Play(args) => setup.play(args),
        Subcommand::Resume { save, plain } => setup.resume(save, plain),
        Subcommand::Replay { save } => setup.replay(&save),
        Subcommand::Levels => Lesson::all()
            .try_for_each(|lesson| Ok(writeln!(out, "{:<16} {}", lesson.stem, lesson.load()?.name())?)),
        Subcommand::New { file } => levels::write_starter(&file),
        Subcommand::Source { name } => Ok(write!(out, "{}", levels::built_in(&name)?.text)?),
        Subcommand::Verify(args) => verify::verify(args, &mut Unheeded(out)),
        Subcommand::Export(args) => export::export(args, &setup.store, setup.looks, out),
        Subcommand::Check { levels, strict, which } => {
            check::check(&setup.store, &levels, &which, strict, &mut Unheeded(out))
        }
        Subcommand::Trace(args) => trace::trace(args, &setup.store, out),
        Subcommand::Solve(args) => solve::print_solution(args, out),
        Subcommand::Sim(args) => sim::sim(args, out),
        Subcommand::Compare { seeds } => Ok(write!(out, "{}", compare::table(seeds))?),
        Subcommand::Generate(args) => {
            Ok(write!(out, "{}", args.job.launch(args.seed.or_fresh().number()).level.source.text)?)
        }
        Subcommand::Route { map, scen } => route::print_routes(&map, &scen, out),
        Subcommand::Keys => {
            let keys = Keymap::find(setup.keys.as_deref())?;
            keys.unusable.iter().for_each(note);
            Ok(write!(out, "{}", keys.to_file())?)
        }
        Subcommand::Completions { shell } => {
            // The generator panics if it cannot write, so it gets a writer that cannot fail.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lastknown", &mut script);
            Ok(out.write_all(&script)?)
        }
        Subcommand::Man => Ok(man::write(out)?),
    }
}

/// A script that fails only passes, so a result would otherwise look sound.
fn warn_of_faults(faults: BTreeSet<String>) {
    const MOST_SHOWN: usize = 5;
    faults
        .iter()
        .take(MOST_SHOWN)
        .for_each(|fault| note(format!("warning: a script failed in play: {fault}")));
}
