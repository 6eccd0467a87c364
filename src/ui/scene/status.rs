//! The status line at the top of the screen.

use std::cmp::{Ordering, Reverse};
use std::fmt::Arguments;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::{Command, Hazard, Knowledge, Lock, Outcome, Standing};
use crate::text::capitalised;
use crate::ui::columns::{clip, width};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::put_lines;
use crate::words;
use crate::world::Tile;

const SOON: u32 = 20;
/// A longer name of a level is shortened here. The page of messages has the whole of it.
const LONGEST_TITLE: usize = 30;

/// A status field's priority. On a narrow screen, the fields with the lowest priority are dropped first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Lowest,
    Low,
    Medium,
    High,
    Highest,
}

type Field = (Priority, (Role, String));

pub fn draw_line(knows: &Knowledge, tag: Option<&str>, settings: &Settings, buffer: &mut Buffer) {
    let (level, view) = (knows.level(), knows.senses());
    let (player, storeys) = (view.player(), view.layout().storeys);
    let when = |applies: bool, priority, role, text: Arguments| {
        applies.then(|| (priority, (role, text.to_string())))
    };
    let health = if player.hp <= 2 {
        Role::Bad
    } else if player.hp < level.kit.hp {
        Role::Warning
    } else {
        Role::Text
    };
    let is_exposed = knows.hazards().contains(&(Command::Wait, Hazard::Seen));
    let standing = match (view.lock(), knows.standing()) {
        _ if words::announced_blow(knows).is_some() => (Role::Chasing, "STEP AWAY"),
        (Some(Lock::Failed(_)), _) => (Role::Bad, "FAILED"),
        (_, Standing::Unseen | Standing::Calm | Standing::Fooled) if is_exposed => {
            (Role::Bad, "About to be seen")
        }
        (_, Standing::Alarm) if knows.sightings() == 0 => (Role::Warning, "They search"),
        (_, Standing::Alarm) => (Role::Bad, "ALARM"),
        (_, Standing::Hunted) => (Role::Bad, "HUNTED"),
        (_, Standing::Fooled) => (Role::Good, "Fooling them"),
        (_, Standing::Noticed) => (Role::Warning, "Noticed"),
        (_, Standing::Calm) => (Role::Good, "Calm"),
        (_, Standing::Unseen) => (Role::Good, "Unseen"),
    };
    let has_the_relics = level.relics > 0 && view.lock().is_none() && knows.outcome() == Outcome::Playing;
    let countdown =
        words::next_trouble(knows).filter(|_| knows.outcome() == Outcome::Playing).map(|(says, turns)| {
            // The page of messages has the whole of a long text.
            let says = clip(says.trim_start_matches("the "), usize::from(buffer.area.width / 2));
            let text = format!("{} in {turns}", capitalised(&says));
            if turns <= SOON {
                (Priority::High, (Role::Warning, text))
            } else {
                (Priority::Medium, (Role::Brief, text))
            }
        });
    let relics = || match knows.relics().first().map(|relic| relic.z.cmp(&player.pos.z)) {
        _ if level.relics != 1 => format!("Relics {}/{}", player.relics, level.relics),
        Some(Ordering::Less) => "Relic upstairs".into(),
        Some(Ordering::Greater) => "Relic downstairs".into(),
        _ => "Take the relic".into(),
    };
    let title = clip(level.name(), LONGEST_TITLE);
    // The turn has a higher priority on a level with pressure, since a job's brief gives its deadline as a turn.
    let turn_priority = if level.pressure.steps.is_empty() { Priority::Medium } else { Priority::High };
    let fields = [
        when(
            storeys > 1,
            Priority::Lowest,
            Role::Text,
            format_args!("Storey {}/{storeys}", player.pos.z + 1),
        ),
        when(true, turn_priority, Role::Faint, format_args!("Turn {}", knows.turn())),
        when(true, Priority::Highest, health, format_args!("HP {}/{}", player.hp, level.kit.hp)),
        when(player.armour > 0, Priority::Low, Role::Good, format_args!("Armour {}", player.armour)),
        (player.relics < level.relics).then(|| (Priority::Low, (Role::Loot, relics()))),
        when(has_the_relics, Priority::High, Role::Way, format_args!("Now get out")),
        when(view.lock() == Some(Lock::Alarm), Priority::Medium, Role::Warning, format_args!("Exit shut")),
        when(
            player.breathless > 0,
            Priority::High,
            Role::Warning,
            format_args!("Dash in {}", player.breathless),
        ),
        when(player.invisible > 0, Priority::High, Role::Key, format_args!("Invisible {}", player.invisible)),
        when(player.scentless > 0, Priority::High, Role::Key, format_args!("No trail {}", player.scentless)),
        cover(knows).map(|(role, text)| (Priority::High, (role, text.into()))),
        Some((Priority::Highest, (standing.0, standing.1.into()))),
        countdown,
        tag.map(|tag| (Priority::High, (Role::Faint, tag.into()))),
    ];
    let fields = fitted(fields.into_iter().flatten().collect(), width(&title), buffer.area.width.into());
    let spans = |(_, (role, text))| ["  ".into(), settings.theme.span(role, text)];
    let mut line: Line = fields.into_iter().flat_map(spans).collect();
    // The figures come after the title, so that a change in one seldom moves the others.
    let columns = usize::from(buffer.area.width).saturating_sub(line.width() + 1);
    let with_room = knows.room().map(|room| format!("{title}, {room}")).filter(|text| width(text) <= columns);
    // The title is dropped, not clipped, if the urgent fields leave too little room for it.
    let title = with_room.or(Some(title).filter(|title| width(title) <= columns)).unwrap_or_default();
    line.spans.insert(0, settings.theme.span(Role::Title, title));
    put_lines([&line], Rect::new(1, 0, buffer.area.width - 1, 1), buffer);
    settings.theme.band(0, buffer);
}

/// Keeps each field that has room, taking them in order of priority. The lesser fields must leave room for the title,
/// unless the urgent ones have taken it already.
fn fitted(fields: Vec<Field>, title_width: usize, columns: usize) -> Vec<Field> {
    let mut order = Vec::from_iter(0..fields.len());
    tiny_sort::stable::sort_by_key(&mut order, |&index| Reverse(fields[index].0));
    let mut used = 2;
    order.retain(|&index| {
        let (priority, (_, text)) = &fields[index];
        let needed = used + width(text) + 2;
        let gives_way_to_title = *priority < Priority::High && used + title_width <= columns;
        let fits = needed + if gives_way_to_title { title_width } else { 0 } <= columns;
        if fits {
            used = needed;
        }
        fits
    });
    fields.into_iter().enumerate().filter(|it| order.contains(&it.0)).map(|it| it.1).collect()
}

/// Says whether the player's tile is hidden, lit or dark.
fn cover(knows: &Knowledge) -> Option<(Role, &'static str)> {
    let view = knows.senses();
    let is_shady = |tile: Tile| tile == Tile::Shadow || knows.level().is_dark;
    match view.tile(view.pos())? {
        _ if view.player().is_hidden() => Some((Role::Good, "Hidden")),
        tile if !tile.is_nook() && view.light().shines_on(view.pos()) => Some((Role::Lit, "In the light")),
        tile if tile.is_nook() || is_shady(tile) => Some((Role::Shadow, "In the dark")),
        _ => None,
    }
}
