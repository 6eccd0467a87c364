//! Measures how well each trick works before and after the monsters have learnt to counter it.

use std::ops::Range;

use rayon::prelude::*;
use strum::VariantArray;

use super::bots::BotName;
use super::career::play_job;
use super::drills;
use crate::career::{Deeds, Tries, kit_for};
use crate::game::Game;
use crate::generate::{Heist, Learnt, Terms, Tier, Trick};

/// A Markdown table. Each trick is tried in jobs whose monsters have learnt nothing but its answers, up to each rung.
pub fn table(seeds: Range<u64>, tier: Tier) -> String {
    let mut table =
        "| Trick | Worked at first | After one answer | After two |\n|---|---|---|---|\n".to_owned();
    for &trick in Trick::VARIANTS {
        let (mut learnt, mut cells) = (Learnt::default(), [const { String::new() }; 3]);
        for cell in &mut cells[..=trick.answers().len()] {
            let trial = |seed| {
                let heist =
                    Heist::new(Terms { learnt: learnt.clone(), ..Terms::of_one_job(seed, tier, None) });
                try_out(trick, Game::new(heist.level(kit_for(&heist), Vec::new()), seed))
            };
            let Tries { tried, worked } = seeds.clone().into_par_iter().map(trial).sum();
            *cell = format!("{:.0}% of {tried}", 100.0 * f64::from(worked) / f64::from(tried.max(1)));
            learnt.climb(trick);
        }
        table += &format!("| {trick} | {} |\n", cells.join(" | "));
    }
    table
}

fn try_out(trick: Trick, job: Game) -> Tries {
    let by = |bot| Deeds::of(&play_job(job.clone(), bot, None)).tries(trick);
    match trick {
        Trick::Corners => drills::corners(&job),
        Trick::Hiding => drills::hiding(&job),
        Trick::Felling => drills::felling(&job),
        Trick::Lures => by(BotName::Trickster),
        Trick::Dark | Trick::Walls | Trick::Timing => by(BotName::Sneak),
    }
}
