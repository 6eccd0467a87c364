//! Warnings about the moves at hand.

use crate::game::{Command, Hazard, Knowledge, Mood};
use crate::grid::Dir;
use crate::text::capitalised;
use crate::world::Tile;

pub fn hazard(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Seen => "seen",
        Hazard::WalkedInto => "walked into",
        Hazard::Struck => "struck",
    }
}

/// Warns of the hazards that the map's tint cannot show. A player who is being chased in plain sight is warned only about
/// hiding.
pub fn warning(knows: &Knowledge) -> Option<String> {
    let here = knows.senses().pos();
    let step_into = |dir: Dir| knows.tile(here.step(dir));
    let is_chased = knows
        .monsters()
        .any(|it| it.mood == Mood::Chasing && it.kind.sight > 0 && knows.senses().sees(it.pos));
    let deed = |command| match command {
        Command::Move(dir) if step_into(dir) == Some(Tile::Hiding) => Some("going into hiding".into()),
        _ if is_chased => None,
        Command::Wait => Some("waiting here".into()),
        Command::Up | Command::Down => Some("taking the stairs".into()),
        Command::Close(dir) => Some(format!("shutting the {} door", dir.name())),
        Command::Move(dir) if step_into(dir).is_some_and(Tile::is_shut) => {
            Some(format!("opening the {} door", dir.name()))
        }
        Command::Move(dir) if step_into(dir) == Some(Tile::Lamp) => Some("putting out the lamp".into()),
        Command::Steal(_) => Some("stealing".into()),
        _ => None,
    };
    let sentence = |kind: Hazard| {
        let deeds: Vec<String> =
            knows.hazards().iter().filter(|it| it.1 == kind).filter_map(|it| deed(it.0)).collect();
        (!deeds.is_empty()).then(|| format!("You would be {} {}.", hazard(kind), deeds.join(", or ")))
    };
    let sentences: Vec<String> =
        [Hazard::Struck, Hazard::Seen, Hazard::WalkedInto].into_iter().filter_map(sentence).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Every move at hand but the dashes, as the words of plain play, sorted by what it would bring.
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
