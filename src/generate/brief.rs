//! Writes a job's brief, which says who guards what. It leaves the player to work out how to pass them.

use super::building::{Building, Chamber};
use super::cast::Person;
use crate::text::{capitalised, list};

/// Names the keepers of each stage, such as "Pass Ada, or Gil and Bo. Cy guards the relic. Leave past Di."
/// Then it names the servants, who are on no map until they are seen.
pub fn in_short(building: &Building, people: &[Person]) -> String {
    let sentence = |stage: usize| {
        let rooms = || {
            building.chambers.iter().enumerate().filter(|it| it.1.stage == stage && it.1.obstacle().is_some())
        };
        let keepers =
            |index| people.iter().filter(move |it| it.chamber == index).map(|it| it.name.to_owned());
        let groups: Vec<Vec<String>> = rooms().map(|it| keepers(it.0).collect()).collect();
        let names = groups.iter().map(|group| list(group)).collect::<Vec<_>>().join(", or ");
        Some(match rooms().next()?.1 {
            room if room.is_the_vault() => {
                format!("{names} {} the relic.", if groups[0].len() == 1 { "guards" } else { "guard" })
            }
            _ if stage == building.last_stage() => format!("Leave past {names}."),
            _ if stage == 1 => format!("Pass {names}."),
            _ => format!("Then {names}."),
        })
    };
    let servants: Vec<String> =
        people.iter().filter(|it| it.letter.is_none()).map(|it| it.name.into()).collect();
    let walk = if servants.len() == 1 { "walks" } else { "walk" };
    let warning = format!("{} {walk} about.", list(&servants));
    (0..=building.last_stage()).filter_map(sentence).chain([warning]).collect::<Vec<_>>().join(" ")
}

/// A sentence for each obstacle, which says how its keepers stand and what their habits are.
pub fn in_full(building: &Building, people: &[Person]) -> Vec<String> {
    let sentence = |(index, chamber): (usize, &Chamber)| {
        let keepers = people.iter().filter(|it| it.chamber == index).filter_map(|it| Some((it.letter?, it)));
        let clause = keepers.fold(chamber.obstacle()?.brief.clone(), |text, (letter, person)| {
            text.replace(&format!("{{{letter}}}"), &with_habits(person))
        });
        let is_beside =
            |other: usize| building.chambers.get(other).is_some_and(|it| it.stage == chamber.stage);
        let opening =
            match (chamber.stage == building.last_stage(), is_beside(index + 1), is_beside(index - 1)) {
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

/// A line for each obstacle, which gives only its keepers and their habits, such as "Relic: Gil (covet, rouse)".
pub fn roster(building: &Building, people: &[Person]) -> Vec<String> {
    let line = |(index, chamber): (usize, &Chamber)| {
        chamber.obstacle()?;
        let keepers: Vec<String> = people.iter().filter(|it| it.chamber == index).map(with_habits).collect();
        let heading = match chamber.stage {
            stage if building.chambers[index - 1].stage == stage => "Or",
            _ if chamber.is_the_vault() => "Relic",
            stage if stage == building.last_stage() => "Way out",
            1 => "Way in",
            _ => "Then",
        };
        Some(format!("{heading}: {}", list(&keepers)))
    };
    building.chambers.iter().enumerate().filter_map(line).collect()
}

/// A person's name, habits and refusal, such as "Gil (covet, rouse; refuses doze)".
fn with_habits(person: &Person) -> String {
    let habits: Vec<&str> = person.habits.iter().map(|it| it.name()).collect();
    let refusal = person.refuses.map(|habit| format!("; refuses {habit}")).unwrap_or_default();
    if habits.is_empty() {
        person.name.into()
    } else {
        format!("{} ({}{refusal})", person.name, habits.join(", "))
    }
}
