//! The sentences about a career: its jobs, its pay, and what the monsters have learnt.

use crate::career::{Career, Contract, Pay, Record, Thief, Ware};
use crate::game::Outcome;
use crate::generate::{Heist, Tier};
use crate::text::{capitalised, count};
use crate::words::list;
use crate::world::Item;

pub fn pay(pay: Pay) -> String {
    let parts: Vec<String> =
        pay.parts().iter().filter(|part| part.1 > 0).map(|(name, gold)| format!("{name} {gold}")).collect();
    if parts.is_empty() { "No pay.".into() } else { format!("Paid {}: {}.", pay.total(), parts.join(", ")) }
}

pub fn kit(items: impl Iterator<Item = (Item, u32)>) -> String {
    let items: Vec<String> =
        items.map(|(item, count)| format!("{item}×{}", count * item.kind().per_pickup)).collect();
    if items.is_empty() { "nothing".into() } else { items.join(" ") }
}

pub fn thief(thief: Thief) -> Vec<String> {
    let runs = thief.kit().chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
    let knack = format!("{}: {}", capitalised(&thief.knack().name()), thief.knack().about());
    vec![thief.about().into(), knack, format!("Kit: {}.", kit(runs))]
}

pub fn offer(heist: &Heist) -> Vec<String> {
    let (terms, fee) = (&heist.terms, Contract::of(heist).fee);
    let plural = |&(kind, number): &(&str, usize)| match kind.strip_suffix('y').filter(|_| number > 1) {
        Some(stem) => format!("{number} {stem}ies"),
        None => count(number, kind),
    };
    let depth = ["", "a storey under ", "two storeys under "][terms.tier.storeys() - 1];
    let watch: Vec<String> = heist.watch.iter().map(plural).collect();
    let mut lines = vec![
        format!("Take {} from {depth}the {}.", heist.prize, terms.place.name()),
        format!("The watch: {}.", list(&watch)),
        format!("When you have it, {}.", terms.act.says()),
        format!(
            "It pays {fee}, and up to {} more if you are unseen, on time and fell nobody.",
            fee / 2 * 2 + fee / 4 * 3
        ),
    ];
    lines.extend(terms.teaches.map(|it| format!("It is hot, and teaches you {}: {}", it.name(), it.about())));
    lines
}

pub fn ware(ware: Ware) -> String {
    match ware {
        Ware::Tool(item) => item.kind().noun.into(),
        Ware::Knack(knack) => format!("knack: {}", knack.name()),
    }
}

/// Says what a ware does, and which of the jobs on offer it would help with.
pub fn about_ware(ware: Ware, career: &Career, board: &[Heist]) -> Vec<String> {
    let item = match ware {
        Ware::Tool(item) => item,
        Ware::Knack(knack) => return vec![knack.about().into()],
    };
    let uses = board.iter().filter_map(|heist| {
        let kinds: Vec<String> = heist.calls_for(item).into_iter().map(String::from).collect();
        (!kinds.is_empty()).then(|| format!("{}: it fools the {}.", heist.title, list(&kinds)))
    });
    let warning = (career.tier() != Tier::LAST).then(|| "It will cost more after this job.".into());
    [item.kind().about.into()].into_iter().chain(uses).chain(warning).collect()
}

/// The line above the jobs on offer, which says what the monsters learnt from the last job.
pub fn news(career: &Career) -> String {
    match career.past.last() {
        None => {
            "Nobody knows of you yet. Pick your first job. If one goes badly, you can give it up at its gate."
                .into()
        }
        Some(last) => {
            word_gone_round(last).unwrap_or("The watch learnt nothing new from your last job.".into())
        }
    }
}

pub fn word_gone_round(record: &Record) -> Option<String> {
    let (trick, rung) = record.answered?;
    Some(format!(
        "Word has gone round that you {}. {}",
        trick.habit(),
        trick.answers().get(rung.checked_sub(1)?)?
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
    let Record { contract, turns, sightings, felled, .. } = record;
    let seen = if *sightings == 0 { "unseen".into() } else { format!("seen {}", count(*sightings, "time")) };
    let felled = if *felled == 0 { "nobody".into() } else { felled.to_string() };
    let how = format!(
        "The {}: {} on turn {turns}, {seen}, with {felled} felled.",
        contract.terms.place.name(),
        ending(record)
    );
    let feats: Vec<String> = record.feats.iter().map(|feat| feat.about().into()).collect();
    let feats = (!feats.is_empty()).then(|| format!("Feats: {}.", list(&feats)));
    let taught = contract.terms.teaches.filter(|_| record.outcome == Outcome::Won);
    let taught = taught.map(|knack| format!("It taught you {}.", knack.name()));
    [how, pay(record.pay)].into_iter().chain(taught).chain(feats).collect()
}

/// Lists the thief's kit and knacks, and all that the monsters have learnt so far.
pub fn standing(career: &Career) -> Vec<String> {
    let knacks: Vec<String> = career.knacks.iter().map(|knack| knack.name()).collect();
    let learnt: Vec<&str> = career.learnt.answers().collect();
    let learnt = (!learnt.is_empty()).then(|| format!("They have learnt: {}", learnt.join(" ")));
    [format!("Your kit: {}. Knacks: {}.", kit(career.kit()), list(&knacks))]
        .into_iter()
        .chain(learnt)
        .collect()
}
