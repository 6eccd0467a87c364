//! Tells who guards what on the way through a job. It leaves the player to work out how to pass them.

use super::building::{Building, Chamber};
use super::cast::Person;
use crate::text::capitalised;

/// A sentence for each obstacle, in which `call` says how a person is named.
pub fn sentences(building: &Building, people: &[Person], call: impl Fn(&Person) -> String) -> Vec<String> {
    let last_stage = building.last_stage();
    let sentence = |(index, chamber): (usize, &Chamber)| {
        let keepers = people.iter().filter(|it| it.chamber == index).filter_map(|it| Some((it.letter?, it)));
        let clause = keepers.fold(chamber.obstacle()?.brief.clone(), |text, (letter, person)| {
            text.replace(&format!("{{{letter}}}"), &call(person))
        });
        let is_beside =
            |other: usize| building.chambers.get(other).is_some_and(|it| it.stage == chamber.stage);
        let opening = match (chamber.stage == last_stage, is_beside(index + 1), is_beside(index - 1)) {
            (_, _, true) => "On the other, ",
            (false, true, _) => "On one way in, ",
            (true, true, _) => "On one way out, ",
            (true, ..) => "On the way out, ",
            (false, ..) => "",
        };
        Some(capitalised(&format!("{opening}{clause}")))
    };
    building.chambers.iter().enumerate().filter_map(sentence).collect()
}

/// A name with what is known of the mind behind it, such as "Gil (covet, rouse; refuses doze)".
pub fn with_habits(person: &Person) -> String {
    let habits: Vec<&str> = person.habits.iter().map(|it| it.name()).collect();
    let refusal = person.refuses.map(|habit| format!("; refuses {habit}")).unwrap_or_default();
    if habits.is_empty() {
        person.name.into()
    } else {
        format!("{} ({}{refusal})", person.name, habits.join(", "))
    }
}
