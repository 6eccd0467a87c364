//! Warnings about the moves at hand.

use super::Voice;
use crate::game::{Command, Hazard, Knowledge, Mood};
use crate::grid::Dir;
use crate::text::{capitalised, count};
use crate::world::Tile;

fn hazard(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Seen => "seen",
        Hazard::WalkedInto => "walked into",
        Hazard::Struck => "struck",
    }
}

/// Who would cause the hazard of a move, and what they would do, as a clause such as "Gil would see you".
fn threat(knows: &Knowledge, command: Command, hazard: Hazard) -> String {
    let culprit =
        knows.cause_of_hazard(command).map_or("someone out of sight".into(), |id| Voice::of(knows).name(id));
    let deed = match hazard {
        Hazard::Seen => "see",
        Hazard::WalkedInto => "walk into",
        Hazard::Struck => "strike",
    };
    format!("{} would {deed} you", capitalised(&culprit))
}

/// The sentence that warns of a move, unless the move is safe.
pub fn hazard_of(knows: &Knowledge, command: Command) -> Option<String> {
    Some(threat(knows, command, knows.hazard(command)?) + ".")
}

/// Warns of the hazards that the map's watched tiles cannot show. A player who is being chased in plain sight is warned
/// only about hiding.
pub fn warning(knows: &Knowledge) -> Option<String> {
    let here = knows.senses().pos();
    let step_into = |dir: Dir| knows.tile(here.step(dir));
    let is_chased = knows
        .monsters()
        .any(|it| it.mood == Mood::Chasing && it.kind.sight > 0 && knows.senses().sees(it.pos));
    let deed = |command| match command {
        Command::Move(dir) if step_into(dir) == Some(Tile::Hiding) => Some("hid".into()),
        _ if is_chased => None,
        Command::Wait => Some("waited here".into()),
        Command::Up | Command::Down => Some("took the stairs".into()),
        Command::Close(dir) => Some(format!("shut the {} door", dir.name())),
        Command::Move(dir) if step_into(dir).is_some_and(Tile::is_shut) => {
            Some(format!("opened the {} door", dir.name()))
        }
        Command::Move(dir) if step_into(dir) == Some(Tile::Lamp) => Some("put out the lamp".into()),
        Command::Steal(_) => Some("stole".into()),
        _ => None,
    };
    let mut risks: Vec<(String, String)> = knows
        .hazards()
        .iter()
        .filter_map(|&(command, hazard)| deed(command).map(|deed| (threat(knows, command, hazard), deed)))
        .collect();
    tiny_sort::stable::sort_by(&mut risks, |a, b| a.0.cmp(&b.0));
    let sentence = |risks: &[(String, String)]| {
        let deeds: Vec<&str> = risks.iter().map(|risk| risk.1.as_str()).collect();
        format!("{} if you {}.", risks[0].0, deeds.join(", or "))
    };
    let mut sentences: Vec<String> = risks.chunk_by(|a, b| a.0 == b.0).map(sentence).collect();
    if let Some((id, turns)) = knows.coming_sighting().filter(|_| !is_chased) {
        sentences.push(format!(
            "{} will see you here in {}.",
            capitalised(&Voice::of(knows).name(id)),
            count(turns, "turn")
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Every move at hand but the dashes, as the words of plain play, grouped by hazard.
pub(super) fn safe_moves(knows: &Knowledge) -> String {
    let group = |wanted: Option<Hazard>| {
        let brings = |command| knows.hazards().iter().find(|it| it.0 == command).map(|it| it.1);
        let moves =
            knows.moves_at_hand().filter(|&it| !matches!(it, Command::Dash(_)) && brings(it) == wanted);
        let words: Vec<String> = moves.map(|command| command.to_string()).collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    let [safe, seen] = [None, Some(Hazard::Seen)].map(|wanted| group(wanted).unwrap_or("none".into()));
    let contact = |kind| Some(format!(" {}: {}.", capitalised(hazard(kind)), group(Some(kind))?));
    let contacts: String = [Hazard::WalkedInto, Hazard::Struck].into_iter().filter_map(contact).collect();
    format!("Safe moves: {safe}. Watched moves: {seen}.{contacts}")
}
