//! `sim`: runs the games on all cores, and prints their sums.

use std::io::{self, Write};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::args::SimArgs;
use super::levels::Named;
use super::{Done, Failure, levels};
use crate::generate;
use crate::lab::sim::{Labels, Tally, play};
use crate::level::Level;

const TURNS_PER_STOREY: u32 = 600;

#[derive(Serialize)]
struct Line<'a> {
    level: &'a str,
    bot: String,
    seeds: String,
    #[serde(flatten)]
    tally: &'a Tally,
}

pub fn sim(args: SimArgs, out: &mut impl Write) -> Done {
    let fixed = match levels::find(&args.level, None)? {
        Named::Heist => None,
        Named::Level(launch) => Some(launch.level),
    };
    let labels = if fixed.is_some() { Labels::ById } else { Labels::ByName };
    // It draws itself only on a terminal.
    let bar = ProgressBar::new(args.seeds.end - args.seeds.start);
    let play_seed = |seed| {
        let level = fixed.clone().unwrap_or_else(|| generate::heist(seed));
        let turns = args.turns.unwrap_or(TURNS_PER_STOREY * level.terrain.layout().storeys as u32);
        let tallies: Vec<Tally> =
            args.bot.iter().map(|&bot| play(level.clone(), seed, bot, turns, labels)).collect();
        bar.inc(1);
        tallies
    };
    let add = |a: Vec<Tally>, b: Vec<Tally>| a.into_iter().zip(b).map(|(a, b)| a.plus(b)).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
    // The bridge hands out one seed at a time, so no thread is left with a long tail.
    let tallies =
        pool.install(|| args.seeds.clone().par_bridge().map(play_seed).reduce_with(add)).unwrap_or_default();
    bar.finish_and_clear();

    let (name, seeds) = (fixed.as_ref().map_or("heist", |level| level.name()), format!("{:?}", args.seeds));
    if args.json {
        for (bot, tally) in args.bot.iter().zip(&tallies) {
            let line = Line { level: name, bot: bot.to_string(), seeds: seeds.clone(), tally };
            writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
        }
        return Ok(());
    }
    writeln!(out, "{name}, seeds {seeds}\n")?;
    writeln!(out, "bot       games   wins  unseen  deaths  timeouts  turns/game  turns/win  sightings/game")?;
    for (bot, tally) in args.bot.iter().zip(&tallies) {
        let Tally { games, wins, wins_unseen, deaths, timeouts, .. } = *tally;
        let means = [mean(tally.turns, games), mean(tally.turns_in_wins, wins), mean(tally.sightings, games)];
        let [turns, to_win, sightings] = means;
        writeln!(
            out,
            "{bot:<8}{games:>7}{wins:>7}{wins_unseen:>8}{deaths:>8}{timeouts:>10}{turns:>12}{to_win:>11}{sightings:>16}"
        )?;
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

fn print_monsters(tally: &Tally, out: &mut impl Write) -> io::Result<()> {
    let killers: Vec<String> =
        tally.causes_of_death.iter().map(|(name, deaths)| format!("{name} {deaths}")).collect();
    writeln!(
        out,
        "\ncauses of death: {}",
        if killers.is_empty() { "none".into() } else { killers.join(", ") }
    )?;
    writeln!(out, "\nmonster           bumps   stuck  time in each routine")?;
    let mut monsters: Vec<_> = tally.monsters.iter().collect();
    monsters.sort_by_key(|(label, _)| label.split(' ').next().and_then(|id| id.parse::<u32>().ok()));
    for (label, monster) in monsters {
        let all: u64 = monster.routines.values().sum();
        let shares: Vec<String> = monster
            .routines
            .iter()
            .map(|(routine, turns)| format!("{routine} {}%", mean(100 * turns, all)))
            .collect();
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
            let heat = tally
                .seen_at
                .get(&pos)
                .and_then(|turns| char::from_digit((9 * turns).div_ceil(most) as u32, 10));
            let end = if pos.x == layout.width - 1 { "\n" } else { "" };
            write!(out, "{}{end}", heat.unwrap_or(level.terrain.tile(pos).glyph()))?;
        }
    }
    Ok(())
}
