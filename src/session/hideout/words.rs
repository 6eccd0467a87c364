//! The sentences about a career: its jobs, its pay, and what the watch has learnt.

use crate::career::{Career, Contract, JOBS, Pay, Record, Thief, Ware};
use crate::game::Outcome;
use crate::generate::{Heist, Tier};
use crate::text::{capitalised, count, list, printable};
use crate::world::Item;

pub fn pay(pay: Pay) -> String {
    let parts: Vec<String> =
        pay.parts().iter().filter(|part| part.1 > 0).map(|(name, gold)| format!("{name} {gold}")).collect();
    if parts.is_empty() { "No pay.".into() } else { format!("Paid {}: {}.", pay.total(), parts.join(", ")) }
}

pub fn kit(items: impl Iterator<Item = (Item, u32)>) -> String {
    let items: Vec<String> = items
        .map(|(item, count)| match count * item.kind().per_pickup {
            1 => item.to_string(),
            count => format!("{item} ×{count}"),
        })
        .collect();
    if items.is_empty() { "nothing".into() } else { items.join(", ") }
}

fn names<T: ToString>(things: &[T]) -> String {
    list(&things.iter().map(ToString::to_string).collect::<Vec<_>>())
}

pub fn thief(thief: Thief) -> Vec<String> {
    let runs = thief.kit().chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
    let knack = format!("Knack: {}", thief.knack().about());
    let habits = thief.habits().map(|habit| format!("Whoever has {habit} {}", habit.spec().introduction));
    let head = [thief.about().into(), format!("You hold two habits to trade: {}.", names(&thief.habits()))];
    head.into_iter().chain(habits).chain([knack, format!("Kit: {}.", kit(runs))]).collect()
}

/// Describes a job on the board. `obstacles` has a line for each of its obstacles.
pub fn offer(heist: &Heist, obstacles: &[String]) -> Vec<String> {
    let terms = &heist.terms;
    let mut lines = vec![format!("Take {}, for a fee of {}.", heist.relic(), Contract::of(heist).fee)];
    lines.extend_from_slice(obstacles);
    let haste = format!("The watch tightens every {} turns, and not 30", terms.pressure_interval());
    lines.extend(terms.teaches.map(|it| format!("{haste}, but a win teaches {}: {}", it.name(), it.about())));
    lines.extend(
        (terms.given_up > 0).then(|| format!("{haste}, since you gave up {}.", count(terms.given_up, "job"))),
    );
    lines
}

pub fn ware(ware: Ware) -> String {
    match ware {
        Ware::Tool(item) => item.kind().noun.into(),
        Ware::Knack(knack) => format!("knack: {}", knack.name()),
        Ware::Habit(habit) => format!("borrow {habit}"),
    }
}

pub fn receipt(bought: Ware) -> String {
    match bought {
        Ware::Habit(habit) => format!("Borrowed: {habit}."),
        _ => format!("Bought: {}.", ware(bought)),
    }
}

pub fn about_ware(ware: Ware, career: &Career) -> Vec<String> {
    const COST: &str = "What you spend comes off your score.";
    let item = match ware {
        Ware::Tool(item) => item,
        Ware::Habit(habit) => {
            return vec![
                format!("Whoever has {habit} {}", habit.spec().introduction),
                "You hold it as a third habit, for one job. The fence then takes back whichever habit is third.".into(),
                COST.into(),
            ];
        }
        Ware::Knack(knack) => {
            return vec![
                knack.about().into(),
                "A knack lasts for the rest of your career.".into(),
                COST.into(),
            ];
        }
    };
    let warning = (career.tier() != Tier::LAST).then(|| "It will cost more after this job.".into());
    [item.kind().about.into()].into_iter().chain(warning).chain([COST.into()]).collect()
}

/// The line above the jobs on offer.
pub fn news(career: &Career) -> String {
    let learnt = match career.past.last() {
        None => return "Nobody knows of you yet. Pick your first job by who is there, and by the habits that you hold.".into(),
        Some(last) => word_gone_round(last).unwrap_or("The watch learnt nothing new from your last job.".into()),
    };
    if career.tier() == Tier::LAST {
        format!("This is your last job, and it cannot be given up. {learnt}")
    } else {
        learnt
    }
}

pub fn word_gone_round(record: &Record) -> Option<String> {
    let habit = record.leaned_on?;
    let is_last_but_one = usize::from(record.contract.terms.tier.number()) + 1 == JOBS;
    let how_long = if is_last_but_one { "From now on" } else { "For two jobs" };
    Some(format!(
        "Word has gone round of what you did with {habit}. {how_long}, those who guard your way refuse it in a trade."
    ))
}

pub fn ending(record: &Record) -> &'static str {
    match record.outcome {
        Outcome::Won => "done",
        Outcome::Dead => "died",
        Outcome::Playing => "given up",
    }
}

pub fn record(record: &Record) -> Vec<String> {
    let Record { turns, sightings, felled, .. } = record;
    let seen = if *sightings == 0 { "unseen".into() } else { format!("seen {}", count(*sightings, "time")) };
    let felled = if *felled == 0 { "nobody".into() } else { felled.to_string() };
    let how = format!(
        "{} on turn {turns}, {seen}, with {felled} felled. {}",
        capitalised(ending(record)),
        pay(record.pay)
    );
    let story = (!record.story.is_empty()).then(|| printable(&record.story.join(" ")));
    let feats: Vec<String> = record.feats.iter().map(|feat| feat.about().into()).collect();
    let feats = (!feats.is_empty()).then(|| format!("Feats: {}.", list(&feats)));
    let taught = record.contract.terms.teaches.filter(|_| record.outcome == Outcome::Won);
    let taught = taught.map(|knack| format!("It taught you {}.", knack.name()));
    story.into_iter().chain([how]).chain(taught).chain(feats).collect()
}

/// Summarises the career. For each job it gives the trade that caused the most reactions, what came of it, and who
/// caught the thief, if anyone did.
pub fn life_story(career: &Career) -> Vec<String> {
    let chapter = |record: &Record| {
        let (story, death) = match record.story.split_last() {
            Some((death, story)) if record.outcome == Outcome::Dead => (story, Some(death)),
            _ => (&record.story[..], None),
        };
        let episodes = story.chunk_by(|_, next| !next.starts_with("You gave"));
        let reactions = |episode: &&[String]| episode.iter().filter(|it| !it.starts_with("You ")).count();
        let has_a_trade = |episode: &&[String]| episode[0].starts_with("You gave");
        let best = episodes.rev().max_by_key(|it| (has_a_trade(it), reactions(it))).unwrap_or_default();
        let told: Vec<&str> = best.iter().take(3).chain(death).map(String::as_str).collect();
        let heading = match record.outcome {
            Outcome::Won if !told.is_empty() => format!("{}:", record.contract.title),
            _ => format!("{}, {}.", record.contract.title, ending(record)),
        };
        printable(&format!("{heading} {}", told.join(" ")))
    };
    career.past.iter().map(chapter).collect()
}

/// Lists the thief's habits, kit and knacks, and the habits that the watch refuses.
pub fn standing(career: &Career) -> String {
    let knacks: Vec<String> = career.knacks.iter().map(|knack| knack.name()).collect();
    let refused = if career.refused().is_empty() {
        String::new()
    } else {
        format!(" Those on guard refuse {}.", names(&career.refused()))
    };
    format!(
        "You hold {}.{refused} Kit: {}. Knacks: {}.",
        names(&[career.habits(), career.borrowed().into_iter().collect()].concat()),
        kit(career.kit()),
        list(&knacks)
    )
}
