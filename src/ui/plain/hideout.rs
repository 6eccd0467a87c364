//! The pages between jobs, as numbered lines of text.

use crate::session::{Choice, Hideout};

const HOW: &str = "Type a number to choose, look to hear this again, or quit.";

pub fn page(hideout: &Hideout) -> String {
    let mut lines =
        vec![String::new(), format!("{}.", hideout.title.replace("  ", ". ")), hideout.news.clone()];
    lines.extend((!hideout.standing.is_empty()).then(|| hideout.standing.clone()));
    for (index, offer) in hideout.offers.iter().enumerate() {
        if index == 0 || hideout.offers[index - 1].heading != offer.heading {
            lines.push(offer.heading.into());
        }
        let note = if offer.note.is_empty() { String::new() } else { format!(" ({})", offer.note) };
        lines.push(format!("{}. {}{note}. {}", index + 1, offer.label, offer.about.join(" ")));
    }
    lines.push(HOW.into());
    lines.join("\n")
}

/// Returns the choice whose number was typed, or else the text to print in reply.
pub fn read(hideout: &Hideout, word: &str) -> Result<Choice, String> {
    let offer = word.parse::<usize>().ok().and_then(|number| hideout.offers.get(number.checked_sub(1)?));
    offer.map(|it| it.choice).ok_or_else(|| if word == "look" { page(hideout) } else { HOW.into() })
}
