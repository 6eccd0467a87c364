//! The command line. Its doc comments are the text of `--help` and of the man page.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgGroup, Args, CommandFactory, FromArgMatches, Parser, ValueEnum};
use ratatui::layout::Size;

use super::league::Entrant;
use crate::bots::BotName;
use crate::generate::{Place, Tier};
use crate::platform::display::DisplayArgs;
use crate::solver::DEFAULT_BUDGET;
use crate::ui::app::{MIN_HEIGHT, MIN_WIDTH};

/// A turn-based stealth roguelike whose monsters show you their minds.
///
/// With no command, it opens the menu. A LEVEL is a file, the name of a built-in level, or `heist` for a generated job.
#[derive(Parser)]
#[command(name = "lastknown", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    /// The folder for saves, progress and scores [default: $LASTKNOWN_SAVES, else the data folder]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Everywhere")]
    pub saves: Option<PathBuf>,
    /// A file of key bindings [default: lastknown/keys.toml in the config folder]
    #[arg(long, global = true, value_name = "FILE", env = "LASTKNOWN_KEYS", help_heading = "Everywhere")]
    pub keys: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Everywhere")]
    pub looks: DisplayArgs,
}

impl Cli {
    /// Parses this process's arguments. An empty environment variable counts as unset.
    pub fn read() -> Self {
        let is_empty = |arg: &Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|it| it.is_empty());
        let command = Self::command().mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg });
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

// Only the arguments of the subcommand that is run are built.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Subcommand {
    /// Start a career of six jobs, or go on with the one in progress
    Career {
        #[command(flatten)]
        seed: SeedArgs,
        /// Play as lines of text, for screen readers and dumb terminals
        #[arg(long)]
        plain: bool,
    },
    /// Play a level or a pack, or with neither, one generated job
    Play(PlayArgs),
    /// Go on with a save, or with the latest
    Resume {
        /// A save file
        save: Option<PathBuf>,
        /// Play as lines of text, for screen readers and dumb terminals
        #[arg(long)]
        plain: bool,
    },
    /// Play a saved game back
    Replay {
        /// A save file
        save: PathBuf,
    },
    /// List the built-in levels
    Levels,
    /// Write a small level to start from
    New {
        /// A file that is not there yet
        file: PathBuf,
    },
    /// List the exercises in writing a monster's routine, or write one to a file
    Exercise {
        /// As the list gives it
        name: Option<String>,
        /// A file that is not there yet [default: print it]
        file: Option<PathBuf>,
    },
    /// Try the answers to exercises on many maps, and tell where each first goes wrong
    Grade {
        /// Files that `exercise` wrote, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print a line of JSON for each file
        #[arg(long)]
        json: bool,
    },
    /// Print the text of a built-in level
    Source {
        /// As `levels` lists it
        name: String,
    },
    /// Replay the moves of saves on a level, and report whether they win
    Verify(VerifyArgs),
    /// Print a replay with the inspector, to share
    Export(ExportArgs),
    /// Report errors and warnings in levels
    Check {
        /// Levels, or folders of them
        #[arg(required = true, value_name = "LEVEL")]
        levels: Vec<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        which: LevelArgs,
    },
    /// Play without a screen, and print each turn as a line of JSON
    Trace(TraceArgs),
    /// Search for winning moves
    Solve(SolveArgs),
    /// Let a bot play many games, and sum them up
    Sim(SimArgs),
    /// Print a table of how often each technique catches a fleeing player
    Compare {
        /// The seeds to play, with the last left out
        #[arg(long, value_name = "A..B", value_parser = seed_range, default_value = "0..500")]
        seeds: Range<u64>,
    },
    /// Print a job as a level file
    Generate(LevelArgs),
    /// Print a level's table of routes between control points, or the lengths of routes on a Moving AI map
    Route {
        /// A level, or with --scen a Moving AI map
        map: PathBuf,
        /// The map's scenario
        #[arg(long, value_name = "FILE")]
        scen: Option<PathBuf>,
    },
    /// Print the key bindings, as a file to edit
    Keys,
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct SeedArgs {
    /// The seed of the dice, and of a job or a career
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use today's seed, which is the same for everyone; the day turns at midnight UTC
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct JobArgs {
    /// How hard a generated job is, from 1 to 6 [default: 3]
    #[arg(long, value_name = "N", value_parser = tier)]
    pub tier: Option<Tier>,
    /// Where a generated job is [default: by its seed]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub place: Option<Place>,
}

#[derive(Args)]
pub struct LevelArgs {
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub job: JobArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A file, a folder of them, or the name of a built-in level or pack
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub which: LevelArgs,
    /// Whenever its file is saved, reload the level and replay the moves so far
    #[arg(long, requires = "level", conflicts_with = "plain")]
    pub watch: bool,
    /// Play as lines of text, for screen readers and dumb terminals
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
pub struct TraceArgs {
    /// A file, or the name of a built-in level
    #[arg(required_unless_present = "resume")]
    pub level: Option<PathBuf>,
    /// Go on from this save
    #[arg(long, value_name = "SAVE", conflicts_with = "level")]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub which: LevelArgs,
    /// Words such as `n ne wait dash:e throw:4,2`, or `-` to read them from standard input
    #[arg(long, default_value = "", hide_default_value = true)]
    pub moves: String,
    /// Save the game here at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Add the map as the player knows it, and the watched tiles
    #[arg(long)]
    pub view: bool,
    /// Give only what the thief knows, and answer a word that is no move with `refused`
    #[arg(long)]
    pub fair: bool,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// Save files, or folders of them
    #[arg(required = true, value_name = "SAVE")]
    pub files: Vec<PathBuf>,
    /// The level that they must win, or a pack, of which each must win one level
    #[arg(long, alias = "pack", value_name = "LEVEL")]
    pub level: PathBuf,
    /// Print a line of JSON for each save
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ExportArgs {
    /// A save file
    pub save: PathBuf,
    /// What to print
    #[arg(long, ignore_case = true, default_value = "text")]
    pub format: Format,
    /// From turn A to turn B, both shown; either may be left out [default: all]
    #[arg(long, value_name = "A..B", value_parser = turn_range)]
    pub turns: Option<RangeInclusive<u32>>,
    /// The screen's columns and rows
    #[arg(long, value_name = "WxH", value_parser = screen_size, default_value = "80x24")]
    pub size: Size,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// An asciicast, for `asciinema play`
    Cast,
    /// A moving picture, for a browser
    Svg,
    /// Each turn's screen
    Text,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A file, or the name of a built-in level
    pub level: PathBuf,
    #[command(flatten)]
    pub which: LevelArgs,
    /// Never be seen
    #[arg(long)]
    pub unseen: bool,
    /// How many states to try at most
    #[arg(long, value_name = "STATES", default_value_t = DEFAULT_BUDGET)]
    pub budget: u64,
}

#[derive(Args)]
#[command(group = ArgGroup::new("programs").multiple(true))]
pub struct SimArgs {
    /// A level, a pack for a league table, `heist` for a new job with each seed, `career`, or `jobs` to print each job with its two proved plans
    pub level: PathBuf,
    #[command(flatten)]
    pub job: JobArgs,
    /// Who plays; several, with commas between them, are compared [default: sneak]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    pub bot: Vec<BotName>,
    /// A shell command that plays too: it reads the lines of `trace --fair`, and answers each with a move
    #[arg(long, value_name = "CMD", group = "programs")]
    pub bot_command: Option<String>,
    /// A command that plays under a name, such as "ann=python3 ann.py"; give it once for each entrant
    #[arg(long, value_name = "NAME=CMD", value_parser = Entrant::parse, group = "programs")]
    pub entrant: Vec<Entrant>,
    /// How long a command may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, requires = "programs")]
    pub bot_timeout: Duration,
    /// Save every game in this folder, for `replay`
    #[arg(long, value_name = "FOLDER")]
    pub keep: Option<PathBuf>,
    /// The seeds to play, with the last left out
    #[arg(long, value_name = "A..B", value_parser = seed_range, default_value = "0..100")]
    pub seeds: Range<u64>,
    /// End a game after so many turns [default: 600 for each storey]
    #[arg(long, value_name = "N")]
    pub turns: Option<u32>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the sums as one line of JSON for each bot
    #[arg(long)]
    pub json: bool,
}

impl ValueEnum for Place {
    fn value_variants<'a>() -> &'a [Self] {
        <Self as strum::VariantArray>::VARIANTS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(<&str>::from(self).into())
    }
}

impl ValueEnum for BotName {
    fn value_variants<'a>() -> &'a [Self] {
        <Self as strum::VariantArray>::VARIANTS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let about = strum::EnumMessage::get_documentation(self)?;
        Some(clap::builder::PossibleValue::new(<&str>::from(self)).help(about))
    }
}

fn tier(text: &str) -> Result<Tier, &'static str> {
    Tier::try_from(text.parse().unwrap_or(0))
}

fn seed_range(text: &str) -> Result<Range<u64>, String> {
    let range = text.split_once("..").and_then(|(first, end)| {
        let end = match end.strip_prefix('=') {
            Some(last) => last.parse::<u64>().ok()?.checked_add(1)?,
            None => end.parse().ok()?,
        };
        Some(first.parse().ok()?..end)
    });
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write A..B with A less than B, such as 0..100".into())
}

fn turn_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let end = |text: &str, otherwise| if text.is_empty() { Some(otherwise) } else { text.parse().ok() };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range =
        end(first, 0).zip(end(last.trim_start_matches('='), u32::MAX)).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("write A..B with A no more than B, such as 10..20")
}

fn screen_size(text: &str) -> Result<Size, String> {
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(Size::new(w.parse().ok()?, h.parse().ok()?)));
    size.filter(|size| (MIN_WIDTH..=300).contains(&size.width) && (MIN_HEIGHT..=100).contains(&size.height))
        .ok_or_else(|| format!("write a size from {MIN_WIDTH}x{MIN_HEIGHT} to 300x100"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 3600")
}
