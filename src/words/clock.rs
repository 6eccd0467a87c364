//! What the level's clock and its pressure will bring next.

use crate::ai::Gain;
use crate::game::Knowledge;
use crate::level::Level;

/// A clause such as "Gil gains rouse".
pub(super) fn step_of_pressure(level: &Level, index: usize) -> String {
    let (id, gain) = level.pressure.steps[index];
    let name = &level.spawn(id).kind.name;
    let name = if name.starts_with(char::is_uppercase) { name.clone() } else { format!("the {name}") };
    match gain {
        Gain::Habit(habit) => format!("{name} gains {habit}"),
        Gain::Cone(_) => format!("{name}'s view widens"),
        Gain::Wakes => format!("{name} wakes"),
    }
}

/// The next announcement of the clock or step of pressure, with the number of turns until it.
pub fn next_trouble(knows: &Knowledge) -> Option<(String, u32)> {
    let (level, turn) = (knows.level(), knows.turn());
    let chime = level.next_chime(turn).map(|(says, turns)| (says.to_owned(), turns));
    let pressure = knows.next_pressure().map(|(index, turns)| (step_of_pressure(level, index), turns));
    chime.into_iter().chain(pressure).min_by_key(|it| it.1)
}

/// Says when the last step of pressure will wake someone, if it is still to come.
pub fn deadline(knows: &Knowledge) -> Option<String> {
    knows.next_pressure()?;
    let level = knows.level();
    let last = level.pressure.steps.len() - 1;
    Some(format!("On turn {} {}.", level.pressure.deadline(last)?, step_of_pressure(level, last)))
}
