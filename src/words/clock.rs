//! What the level's clock and its pressure will bring next.

use crate::ai::Gain;
use crate::game::Knowledge;
use crate::level::Level;

/// A clause such as "Gil learns to rouse".
pub(super) fn step_of_pressure(level: &Level, index: usize) -> String {
    let (id, gain) = level.pressure.steps[index];
    let name = &level.spawn(id).kind.name;
    let name = if name.starts_with(char::is_uppercase) { name.clone() } else { format!("the {name}") };
    match gain {
        Gain::Habit(habit) => format!("{name} learns to {habit}"),
        Gain::Cone(_) => format!("{name}'s view widens"),
    }
}

/// The next announcement of the clock or step of pressure, with the number of turns until it.
pub fn next_trouble(knows: &Knowledge) -> Option<(String, u32)> {
    let (level, turn) = (knows.level(), knows.turn());
    let chime = level.next_chime(turn).map(|(says, turns)| (says.to_owned(), turns));
    let pressure = knows.next_pressure().map(|(index, turns)| (step_of_pressure(level, index), turns));
    chime.into_iter().chain(pressure).min_by_key(|it| it.1)
}
