//! `sim`: runs the games on all cores, and prints their totals.

use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;

use super::args::SimArgs;
use super::bot_command::{self, Program};
use super::league::{self, Entrant};
use super::levels::Named;
use super::{Done, Failure, fail, levels, warn_of_faults};
use crate::bots::BotName;
use crate::generate::Tier;
use crate::lab::career::{self, Careers};
use crate::lab::jobs;
use crate::lab::sim::{Forfeit, Grouping, MoveSource, TURNS_PER_STOREY, Tally, play};
use crate::level::Level;
use crate::platform::threads;
use crate::save::Playthrough;
use crate::session::Launch;
use crate::storage::Store;
use crate::text::{count, file_stem, printable};
use crate::timeline::Timeline;

/// The name under which `--bot-command` plays.
const UNNAMED: &str = "command";

#[derive(Serialize)]
struct SimLine<'a, T> {
    level: &'a str,
    bot: String,
    seeds: String,
    #[serde(flatten)]
    tally: &'a T,
}

impl SimArgs {
    /// The names of the players, in the order of their tallies.
    fn names(&self) -> impl Iterator<Item = String> {
        self.bot.iter().map(ToString::to_string).chain(self.entrant.iter().map(|it| it.name.clone()))
    }
}

pub fn sim(mut args: SimArgs, store: &Store, out: &mut impl Write) -> Done {
    let unnamed = args.bot_command.take().map(|command| Entrant { name: UNNAMED.into(), command });
    args.entrant.splice(0..0, unnamed);
    if let Some(twin) =
        args.entrant.iter().find(|it| args.names().filter(|name| *name == it.name).count() > 1)
    {
        return fail(format!("two players are named {}; give each entrant a name of its own", twin.name));
    }
    if !args.entrant.is_empty() {
        bot_command::end_all_on_a_signal()?;
    } else if args.bot.is_empty() {
        args.bot.push(BotName::Sneak);
    }
    let pool = threads::pool(args.threads)?;
    match args.level.to_str().filter(|_| !args.level.is_file()) {
        Some("career" | "jobs") if !args.entrant.is_empty() || args.keep.is_some() => fail(
            "--bot-command, --entrant and --keep are for a level, a pack or `heist`, and not `career` or `jobs`",
        ),
        Some("career") => careers(&args, &pool, out),
        Some("jobs") if args.json => fail("--json is not for `jobs`, whose report is text"),
        Some("jobs") => {
            let (seeds, tier) = (args.seeds.clone(), args.job.tier.unwrap_or(Tier::USUAL));
            Ok(write!(out, "{}", pool.install(|| jobs::report(seeds, tier, args.job.place)))?)
        }
        _ => match levels::find_pack(&args.level) {
            Some(_) if args.job.is_given() => fail("--tier and --place are not for a pack"),
            Some(pack) => play_a_pack(&args, levels::of_pack(store, &pack)?, &pool, out),
            None => games(&args, &pool, out),
        },
    }
}

/// Returns each bot's totals over all the seeds. `play` returns each bot's result for one seed.
fn sum_up<T: Send>(
    args: &SimArgs,
    pool: &ThreadPool,
    play: impl Fn(u64) -> Vec<T> + Sync,
    plus: fn(T, T) -> T,
) -> Vec<T> {
    // The progress bar is drawn only on a terminal.
    let bar = ProgressBar::new(args.seeds.end - args.seeds.start);
    let add = |a: Vec<T>, b: Vec<T>| a.into_iter().zip(b).map(|(a, b)| plus(a, b)).collect();
    // `par_bridge` hands out one seed at a time, so the threads finish at about the same time.
    let sums =
        pool.install(|| args.seeds.clone().par_bridge().map(&play).inspect(|_| bar.inc(1)).reduce_with(add));
    bar.finish_and_clear();
    sums.unwrap_or_default()
}

fn print_json(args: &SimArgs, level: &str, tallies: &[impl Serialize], out: &mut impl Write) -> Done {
    for (bot, tally) in args.names().zip(tallies) {
        let line = SimLine { level, bot, seeds: format!("{:?}", args.seeds), tally };
        writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
    }
    Ok(())
}

fn careers(args: &SimArgs, pool: &ThreadPool, out: &mut impl Write) -> Done {
    if args.job.is_given() {
        return fail("a career has every tier and its own places; leave out --tier and --place");
    }
    let play_seed = |seed| args.bot.iter().map(|&bot| career::play(seed, bot, args.turns)).collect();
    let sums = sum_up(args, pool, play_seed, Careers::plus);
    if args.json {
        return print_json(args, "career", &sums, out);
    }
    writeln!(out, "career, seeds {:?}\n\nbot        games   wins  score/game  lost at each job", args.seeds)?;
    for (bot, Careers { games, wins, lost_at, earned }) in args.names().zip(sums) {
        writeln!(out, "{bot:<9}{games:>7}{wins:>7}{:>12}  {lost_at:?}", mean(earned, games))?;
    }
    Ok(())
}

/// Returns each player's totals on one level, or with no level, on a new job for each seed.
fn play_seeds(args: &SimArgs, fixed: Option<&Launch>, pool: &ThreadPool) -> Result<Vec<Tally>, Failure> {
    let grouping = if fixed.is_some() { Grouping::ById } else { Grouping::ByName };
    let first_unkept = OnceLock::new();
    let play_seed = |seed| {
        let launch = fixed.map_or_else(|| args.job.launch(seed), |launch| Launch { seed, ..launch.clone() });
        let turns = args.turns.unwrap_or(TURNS_PER_STOREY * launch.level.terrain.layout().storeys as u32);
        // Every player starts from a clone of this game, so they share its cached map data.
        let start = launch.game();
        let play = |name: &str, player: &mut dyn MoveSource| {
            let (tally, timeline) = play(&start, &launch.origin, player, turns, grouping);
            if let Some(Err(error)) = args.keep.as_ref().map(|folder| keep(folder, name, timeline)) {
                _ = first_unkept.set(error);
            }
            tally
        };
        let by_command = args.entrant.iter().map(|it| match Program::start(&it.command, args.bot_timeout) {
            Ok(mut program) => play(&it.name, &mut program),
            Err(Forfeit(cause)) => Tally { games: 1, forfeits: [(cause, 1)].into(), ..Tally::default() },
        });
        args.bot.iter().map(|bot| play(&bot.to_string(), &mut bot.start(&start))).chain(by_command).collect()
    };
    let tallies = sum_up(args, pool, play_seed, Tally::plus);
    warn_of_faults(tallies.iter().flat_map(|tally| tally.faults.keys().cloned()).collect());
    first_unkept.into_inner().map_or(Ok(tallies), fail)
}

/// Saves a game under a name that ends in its hash, so that it overwrites no other game.
fn keep(folder: &Path, player: &str, timeline: Timeline) -> Result<(), String> {
    let game = timeline.now();
    let level = file_stem(&game.level().source.name).replace(|letter: char| !letter.is_alphanumeric(), "-");
    let path = folder.join(format!("{player}-{level}-{}-{:08x}.save", game.state().seed, game.hash() as u32));
    let fresh = Playthrough::new(game.clone());
    let playthrough = Playthrough { practice: true, timeline, ..fresh };
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, playthrough.encode()));
    written.map_err(|error| format!("{}: cannot write it: {error}", printable(&path.to_string_lossy())))
}

fn play_a_pack(
    args: &SimArgs,
    levels: Vec<(String, Launch)>,
    pool: &ThreadPool,
    out: &mut impl Write,
) -> Done {
    let play = |(name, launch)| Ok((name, play_seeds(args, Some(&launch), pool)?));
    let results = levels.into_iter().map(play).collect::<Result<Vec<_>, Failure>>()?;
    if args.json {
        return results.iter().try_for_each(|(name, tallies)| print_json(args, name, tallies, out));
    }
    writeln!(out, "seeds {:?}; under each level are the wins there\n", args.seeds)?;
    Ok(league::print(&args.names().collect::<Vec<_>>(), &results, out)?)
}

fn games(args: &SimArgs, pool: &ThreadPool, out: &mut impl Write) -> Done {
    let fixed = match levels::find(&args.level, None, args.job)? {
        Named::Heist => None,
        Named::Level(launch) => Some(launch),
    };
    let tallies = play_seeds(args, fixed.as_ref(), pool)?;
    let fixed = fixed.map(|launch| launch.level);
    let (name, seeds) = (fixed.as_ref().map_or("heist", |level| level.name()), format!("{:?}", args.seeds));
    if args.json {
        return print_json(args, name, &tallies, out);
    }
    writeln!(out, "{name}, seeds {seeds}\n")?;
    writeln!(
        out,
        "bot        games   wins  unseen  deaths  timeouts  turns/game  turns/win  sightings/game"
    )?;
    for (bot, tally) in args.names().zip(&tallies) {
        let Tally { games, wins, wins_unseen, deaths, timeouts, .. } = *tally;
        let means = [mean(tally.turns, games), mean(tally.turns_in_wins, wins), mean(tally.sightings, games)];
        let [turns, to_win, sightings] = means;
        writeln!(
            out,
            "{bot:<9}{games:>7}{wins:>7}{wins_unseen:>8}{deaths:>8}{timeouts:>10}{turns:>12}{to_win:>11}{sightings:>16}"
        )?;
    }
    for (name, tally) in args.names().zip(&tallies) {
        let name = if name == UNNAMED { "the command" } else { &name };
        tally.forfeits.iter().try_for_each(|(cause, games)| {
            writeln!(out, "{name} lost {}: it {cause}", count(*games, "game"))
        })?;
    }
    if fixed.is_none() {
        print_figures(args, &tallies, out)?;
    }
    if let [tally] = &tallies[..] {
        print_monsters(tally, out)?;
        fixed.map_or(Ok(()), |level| print_heat_map(&level, tally, out))?;
    }
    Ok(())
}

fn mean(sum: u64, count: u64) -> String {
    if count == 0 { "-".into() } else { format!("{:.1}", sum as f64 / count as f64) }
}

fn print_figures(args: &SimArgs, tallies: &[Tally], out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "\nbot        pay/game  alarms  % survived  % with no blow  % in company  tools used in wins"
    )?;
    for (bot, Tally { games, turns_in_wins, figures: it, .. }) in args.names().zip(tallies) {
        let [survived, bloodless] = [it.alarms_survived, it.alarms_survived_without_a_blow]
            .map(|alarms| mean(100 * alarms, it.alarms));
        let (pay, company) = (mean(it.earned, *games), mean(100 * it.turns_in_company, *turns_in_wins));
        let tools: Vec<String> = it.tools_used.iter().map(|(item, uses)| format!("{item} {uses}")).collect();
        writeln!(
            out,
            "{bot:<9}{pay:>10}{:>8}{survived:>12}{bloodless:>16}{company:>14}  {}",
            it.alarms,
            tools.join(", ")
        )?;
    }
    let casts = tallies.first().map_or(0, |tally| tally.figures.casts.len());
    writeln!(out, "\ndifferent sets of kinds: {casts}")
}

fn print_monsters(tally: &Tally, out: &mut impl Write) -> io::Result<()> {
    let killers: Vec<String> =
        tally.causes_of_death.iter().map(|(name, deaths)| format!("{name} {deaths}")).collect();
    let killers = if killers.is_empty() { "none".into() } else { killers.join(", ") };
    writeln!(out, "\ncauses of death: {killers}")?;
    writeln!(out, "\nmonster           bumps   stuck  time in each routine")?;
    let mut monsters: Vec<_> = tally.monsters.iter().collect();
    tiny_sort::stable::sort_by_key(&mut monsters, |(label, _)| {
        label.split(' ').next().and_then(|id| id.parse::<u32>().ok())
    });
    for (label, monster) in monsters {
        let all: u64 = monster.routines.values().sum();
        let share = |(routine, turns)| format!("{routine} {}%", mean(100 * turns, all));
        let shares: Vec<String> = monster.routines.iter().map(share).collect();
        writeln!(out, "{label:<15}{:>8}{:>8}  {}", monster.bumps, monster.stuck_turns, shares.join(", "))?;
    }
    Ok(())
}

fn print_heat_map(level: &Level, tally: &Tally, out: &mut impl Write) -> io::Result<()> {
    let Some(&most) = tally.seen_at.values().max() else {
        return writeln!(out, "\nheat map: the player was never seen");
    };
    writeln!(out, "\nheat map of where the player was seen, from 1 up to 9 for {most} turns:")?;
    let layout = level.terrain.layout();
    for z in (0..layout.storeys).filter(|&z| tally.seen_at.keys().any(|pos| pos.z == z)) {
        writeln!(out, "\nstorey {z}")?;
        for pos in layout.storey(z) {
            let digit = |turns: &u64| char::from_digit((9 * turns).div_ceil(most) as u32, 10);
            let heat = tally.seen_at.get(&pos).and_then(digit);
            let end = if pos.x == layout.width - 1 { "\n" } else { "" };
            write!(out, "{}{end}", heat.unwrap_or(level.terrain.tile(pos).glyph()))?;
        }
    }
    Ok(())
}
