//! Statistics on job generation, and each job's two proved plans in words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::ai::Routine;
use crate::career::Deeds;
use crate::game::Game;
use crate::generate::{Heist, Place, Terms, Tier};
use crate::platform::threads::on_every_core;
use crate::solver::{Idea, Scheme};
use crate::timeline::Timeline;

/// The plans of this many jobs are printed.
const JOBS_TOLD: usize = 20;

fn plan(heist: &Heist, scheme: &Scheme) -> String {
    let mut timeline = Timeline::new(Game::new(heist.bare_level.clone(), heist.terms.seed));
    scheme.moves.iter().for_each(|&command| _ = timeline.step(command));
    format!("{} turns: {}", scheme.moves.len(), Deeds::of(&timeline).story.sentences.join(" "))
}

/// Makes the jobs one after another, each on every core, as the game does.
pub fn report(seeds: Range<u64>, tier: Tier, place: Option<Place>) -> String {
    let (mut text, mut times, mut lengths, mut attempts) =
        (String::new(), Vec::<Duration>::new(), Vec::new(), 0);
    let (mut given, mut obstacles, mut pairs) =
        (BTreeMap::<Routine, u32>::new(), BTreeMap::<&str, u32>::new(), BTreeSet::new());
    for (index, seed) in seeds.enumerate() {
        let began = Instant::now();
        let heist = Heist::generate(Terms::of_one_job(seed, tier, place), &false.into(), on_every_core)
            .expect("nothing cancels it");
        times.push(began.elapsed());
        attempts += heist.attempts + 1;
        for scheme in &heist.proofs {
            lengths.push(scheme.moves.len());
            let habits = scheme
                .ideas
                .iter()
                .filter_map(|idea| if let Idea::Give(_, habit) = idea { Some(habit) } else { None });
            habits.for_each(|&habit| *given.entry(habit).or_default() += 1);
        }
        heist.obstacles().iter().for_each(|name| *obstacles.entry(name).or_default() += 1);
        pairs.insert(heist.obstacles().iter().take(2).copied().collect::<BTreeSet<_>>());
        if index < JOBS_TOLD {
            let [first, second] = heist.proofs.each_ref().map(|scheme| plan(&heist, scheme));
            let _ = writeln!(text, "seed {seed}: {}\n  {first}\n  {second}\n", heist.bare_level.brief());
        }
    }
    times.sort_unstable();
    lengths.sort_unstable();
    let at = |count: usize, percent: usize| (count * percent).div_ceil(100).saturating_sub(1);
    let time = |percent| times.get(at(times.len(), percent)).map_or(0.0, Duration::as_secs_f64);
    let length = |percent| lengths.get(at(lengths.len(), percent)).copied().unwrap_or(0);
    let trades: u32 = given.values().sum();
    let shares: Vec<String> = given
        .iter()
        .map(|(habit, count)| format!("{habit} {}%", (100 * count + trades / 2) / trades))
        .collect();
    let obstacles: Vec<String> = obstacles.iter().map(|(name, count)| format!("{name} {count}")).collect();
    let _ = writeln!(text, "jobs: {}, from {attempts} drafts", times.len());
    let _ = writeln!(
        text,
        "seconds to make one: {:.2} at the median, {:.2} at the 99th percentile",
        time(50),
        time(99)
    );
    let _ = writeln!(
        text,
        "turns in a proved win: {} to {}, and {} at the median",
        length(0),
        length(100),
        length(50)
    );
    let _ = writeln!(text, "habits given, in {trades} trades: {}", shares.join(", "));
    let _ = writeln!(
        text,
        "obstacles: {}\ndifferent pairs of first obstacles: {}",
        obstacles.join(", "),
        pairs.len()
    );
    text
}
