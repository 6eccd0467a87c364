//! Words for what a monster's scripts have noted and marked.

use crate::ai::Notes;
use crate::game::Inspection;

const MAX_LABELS: usize = 6;

pub fn notes(notes: &Notes) -> Option<String> {
    let each: Vec<String> = notes.each().map(|(name, note)| format!("{name}={note}")).collect();
    (!each.is_empty()).then(|| each.join(" "))
}

/// Each label with its tile, or with how many tiles have it.
pub fn marks(it: Inspection) -> Option<String> {
    let mut labels: Vec<&str> = Vec::new();
    for mark in it.marks() {
        if labels.len() <= MAX_LABELS && !labels.contains(&mark.label.as_str()) {
            labels.push(&mark.label);
        }
    }
    let told = |&label: &&str| match it
        .marks()
        .filter(|mark| mark.label.as_str() == label)
        .collect::<Vec<_>>()[..]
    {
        [only] => format!("{label} at {}", only.at.without_storey()),
        ref many => format!("{label} on {} tiles", many.len()),
    };
    let rest = (labels.len() > MAX_LABELS).then(|| "and more".into());
    let parts: Vec<String> = labels.iter().take(MAX_LABELS).map(told).chain(rest).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
