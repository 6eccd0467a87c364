//! Puts the preview of a tool into words.

use super::diversion::{Diversion, verb};
use crate::game::{Command, Game, Knowledge};
use crate::text::{capitalised, count};
use crate::words::{self, Voice};

pub const TOO_BUSY: &str = "Too much goes on in one turn of this level to show what this would change.";
const MOST_MONSTERS_NAMED: usize = 3;

/// What a preview found by playing on with the tool and without it.
pub struct Findings<'a> {
    /// The game one turn later if the player uses the tool.
    pub after: &'a Game,
    /// The game one turn later if the player waits.
    pub waited: &'a Game,
    pub diversions: &'a [Diversion],
    /// The number of tiles that would no longer be watched.
    pub freed: usize,
    /// The number of turns that were compared.
    pub turns: usize,
    /// True if the diversions happen only when the player gets away in the meantime.
    pub needs_escape: bool,
}

pub fn describe(knows: &Knowledge, command: Command, findings: Findings) -> String {
    let Findings { after, waited, diversions, freed, turns, needs_escape } = findings;
    let dead_lamps = |game: &Game| game.state().world.dead_lamps.all().len();
    let is_hidden = |game: &Game| game.state().player.is_hidden();
    let told = |it: &Diversion| format!("{} would {}.", capitalised(&Voice::of(knows).name(it.id)), it.deed);

    let mut sentences: Vec<String> = diversions.iter().take(MOST_MONSTERS_NAMED).map(told).collect();
    if diversions.len() > MOST_MONSTERS_NAMED {
        sentences.push(format!("{} more would do otherwise.", diversions.len() - MOST_MONSTERS_NAMED));
    }
    sentences.extend(whispered(knows.imagined(), command));
    if dead_lamps(after) > dead_lamps(waited) {
        sentences.push("The lamp would go out.".into());
    }
    if is_hidden(knows.imagined()) && !is_hidden(after) {
        sentences.push("You would be hidden no more.".into());
    }
    if freed > 0 {
        sentences.push(format!("{} would no longer be watched.", count(freed, "tile")));
    } else if sentences.is_empty() {
        sentences.push(format!("Nobody would do otherwise in the next {}.", count(turns, "turn")));
    }
    sentences.extend(knows.hazard(command).map(|it| format!("You would be {}.", words::hazard(it))));

    let condition = match (needs_escape, knows.has_plans()) {
        (false, true) => "If you then wait:",
        (false, false) => "As far as you know:",
        (true, true) => "If you get clear:",
        (true, false) => "If you get clear, as far as you know:",
    };
    format!("{condition} {}", sentences.join(" "))
}

fn whispered(game: &Game, command: Command) -> Option<String> {
    let tool_use = command.tool_use()?;
    let it = game
        .inspect()
        .find(|it| Some((it.pos().x, it.pos().y)) == tool_use.at && it.pos().z == game.view().pos().z)?;
    Some(format!(
        "On seeing you it would {}.",
        verb(it.on_seeing_player(it.routine_called(tool_use.routine?)?))
    ))
}
