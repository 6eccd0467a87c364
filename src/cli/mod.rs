//! The command line: this file runs the subcommand that was asked for.

mod args;
mod bot_command;
mod check;
pub mod export;
mod grade;
mod league;
mod levels;
mod man;
mod moves;
mod output;
mod play;
mod route;
mod sim;
mod solve;
mod trace;
mod verify;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Subcommand};
use clap::CommandFactory;
#[cfg(feature = "internals")]
pub use moves::commands;
use output::{Done, Failure, IgnoreBrokenPipe, fail, is_closed, note, warn_of_faults};

use crate::lab::compare;
use crate::level::Lesson;
use crate::storage::Store;
use crate::ui::input::keymap::Keymap;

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
        Subcommand::New { file } => levels::write_new(&file, crate::level::STARTER),
        Subcommand::Exercise { name, file } => grade::set_exercise(name, file, out),
        Subcommand::Grade { files, json } => {
            grade::grade(&setup.store, &files, json, &mut IgnoreBrokenPipe(out))
        }
        Subcommand::Source { name } => Ok(write!(out, "{}", levels::built_in(&name)?.text)?),
        Subcommand::Verify(args) => verify::verify(args, &setup.store, &mut IgnoreBrokenPipe(out)),
        Subcommand::Export(args) => export::export(args, &setup.store, setup.looks, out),
        Subcommand::Check { levels, strict, which } => {
            check::check(&setup.store, &levels, &which, strict, &mut IgnoreBrokenPipe(out))
        }
        Subcommand::Trace(args) => trace::trace(args, &setup.store, out),
        Subcommand::Solve(args) => solve::print_solution(args, out),
        Subcommand::Sim(args) => sim::sim(args, &setup.store, out),
        Subcommand::Compare { seeds } => Ok(write!(out, "{}", compare::table(seeds))?),
        Subcommand::Generate(args) => Ok(write!(
            out,
            "{}",
            args.job.launch(crate::platform::clock::pick_seed(args.seed.or_fresh())).level.source.text
        )?),
        Subcommand::Route { map, scen: Some(scen) } => route::print_routes(&map, &scen, out),
        Subcommand::Route { map, scen: None } => route::print_route_table(&map, out),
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
