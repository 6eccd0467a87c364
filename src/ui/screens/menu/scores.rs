//! The page of scores and feats.

use ratatui::text::Line;
use strum::VariantArray;

use crate::career::Feat;
use crate::game::Outcome;
use crate::save::{Ledger, Run, Score, Scores, Venture};
use crate::text::capitalised;
use crate::ui::screens::page::Page;
use crate::ui::theme::Role;

fn row(points: u32, outcome: Outcome, details: String, is_practice: bool) -> (Role, String) {
    let ending = if outcome == Outcome::Won { "got away" } else { "died" };
    let (role, mark) = if is_practice { (Role::Faint, "unranked") } else { (Role::Text, "") };
    (role, format!("{points:>6}  {ending:<8}{details} {mark}"))
}

fn career_or_job(run: &Run) -> (Role, String) {
    let what = match (run.attempt.at, run.thief) {
        (Venture::Job(tier, place), _) => format!("tier {}, {}", tier.number(), place.name()),
        (_, Some(thief)) => format!("{thief}, {} done", run.jobs_done),
        (_, None) => String::new(),
    };
    row(run.points, run.outcome, format!("  {what:<23}{:<10}", run.attempt.seed), run.practice)
}

fn old_heist(run: &Score) -> (Role, String) {
    let details = format!("{:>7}{:>6}{:>6}  {:<12}", run.turns, run.gold, run.sightings, run.seed);
    row(run.points, run.outcome, details, run.practice)
}

pub fn page(ledger: Ledger, old: Scores) -> Page {
    let runs = |are_jobs: bool| {
        let is_listed = |run: &&Run| (run.attempt.at != Venture::Career) == are_jobs;
        ledger.runs.iter().filter(is_listed).map(career_or_job).collect()
    };
    let feat = |feat: &Feat| match ledger.feats.contains(feat) {
        true => (Role::Good, format!(" ✓ {}", capitalised(feat.about()))),
        false => (Role::Faint, format!("   {}", capitalised(feat.about()))),
    };
    let tables: [(&str, &str, Vec<_>); 4] = [
        ("Careers", " score  ending    thief                  seed", runs(false)),
        ("Single jobs", " score  ending    job                    seed", runs(true)),
        (
            "Five-storey heists",
            " score  ending    turns  gold  seen  seed",
            old.runs.iter().map(old_heist).collect(),
        ),
        ("Feats", "", Feat::VARIANTS.iter().map(feat).collect()),
    ];
    let mut lines = Vec::new();
    for (title, heading, rows) in tables.into_iter().filter(|table| !table.2.is_empty()) {
        lines.push((Role::Title, title.to_owned()));
        lines.extend((!heading.is_empty()).then(|| (Role::Faint, heading.to_owned())));
        lines.extend(rows.into_iter().chain([(Role::Text, String::new())]));
    }
    Page::new("Scores", move |_, settings| {
        lines.iter().map(|(role, text)| Line::from(settings.theme.span(*role, text.clone()))).collect()
    })
}
