//! The man page: one page, with every command and every variable.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;

/// The environment variables that the game reads itself, rather than through clap.
const VARIABLES: [(&str, &str); 6] = [
    ("LASTKNOWN_SAVES", "Stands in for --saves."),
    ("NO_COLOR", "Any value turns colours off."),
    ("TERM, COLORTERM", "With terminfo, they tell how many colours the terminal has."),
    ("COLORFGBG", "A light background chooses the light theme."),
    ("LC_ALL, LC_CTYPE, LANG", "If the first that is set is not a UTF-8 locale, the game draws in ASCII."),
    ("XDG_CONFIG_HOME, XDG_DATA_HOME", "The config folder, and on Linux the data folder."),
];

pub fn write(out: &mut impl Write) -> io::Result<()> {
    let program = Cli::command();
    let man = Man::new(program.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(out)?;
    for command in program.get_subcommands() {
        write_command(command, out)?;
    }
    environment(&program).to_writer(out)?;
    man.render_version_section(out)
}

fn write_command(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let name = format!("lastknown {}", command.get_name());
    let mut command = command.clone().bin_name(name).disable_help_flag(true);
    let usage = command.render_usage().to_string();
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("SS", [usage.trim_start_matches("Usage: ")]).text([roman(about)]).to_writer(out)?;
    // The library gives the options a section of their own, but here they belong under the command.
    let mut options = Vec::new();
    Man::new(command).render_options_section(&mut options)?;
    out.write_all(String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "").as_bytes())
}

fn environment(program: &Command) -> Roff {
    let of_flags = program
        .get_arguments()
        .filter_map(|arg| Some((arg.get_env()?.to_str()?, format!("Stands in for --{}.", arg.get_long()?))));
    let mut roff = Roff::new();
    roff.control("SH", ["ENVIRONMENT"]).text([roman("A variable that is empty counts as unset.")]);
    for (name, about) in of_flags.chain(VARIABLES.map(|(name, about)| (name, about.into()))) {
        roff.control("TP", []).text([bold(name)]).text([roman(about)]);
    }
    roff
}
