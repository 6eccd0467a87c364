//! The status line, and the sidebar that stands in for a closed inspector.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::looks::{FALLEN, HABIT, facing, mood_look};
use crate::ai::Routine;
use crate::game::{Command, Hazard, Knowledge, Lock, Mood, Outcome, Standing};
use crate::text::{capitalised, count};
use crate::ui::columns::{clip, width};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::put_lines;
use crate::words;
use crate::world::{Item, Tile};

const SOON: u32 = 20;
const LEAST_TITLE: usize = 7;

/// A status field's priority. On a narrow screen, those that are kept least often are dropped first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keep {
    Seldom,
    Sometimes,
    Mostly,
    Often,
    Always,
}

pub fn draw_line(knows: &Knowledge, tag: Option<&str>, settings: &Settings, buffer: &mut Buffer) {
    let (level, view) = (knows.level(), knows.senses());
    let (player, storeys) = (view.player(), view.layout().storeys);
    let when = |applies: bool, keep, role, text: String| applies.then_some((keep, (role, text)));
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
        (_, Standing::Alarm) => (Role::Bad, "ALARM"),
        (_, Standing::Hunted) => (Role::Bad, "HUNTED"),
        (_, Standing::Fooled) => (Role::Good, "Fooling them"),
        (_, Standing::Noticed) => (Role::Warning, "Noticed"),
        (_, Standing::Calm) => (Role::Good, "Calm"),
        (_, Standing::Unseen) => (Role::Good, "Unseen"),
    };
    let has_the_relics = level.relics > 0 && view.lock().is_none() && knows.outcome() == Outcome::Playing;
    let chime = level.next_chime(knows.turn()).map(|(says, turns)| {
        // The page of messages has the whole of a long text.
        let says = clip(says.trim_start_matches("the "), usize::from(buffer.area.width / 2));
        let text = format!("{says} in {turns}");
        if turns <= SOON { (Keep::Often, (Role::Warning, text)) } else { (Keep::Mostly, (Role::Brief, text)) }
    });
    let relics = format!("Relic {}/{}", player.relics, level.relics);
    let fields = [
        when(storeys > 1, Keep::Seldom, Role::Text, format!("Storey {}/{storeys}", player.pos.z + 1)),
        when(true, Keep::Sometimes, Role::Text, format!("Turn {}", knows.turn())),
        level.par().map(|par| (Keep::Seldom, (Role::Faint, format!("par {par}")))),
        when(true, Keep::Always, health, format!("HP {}/{}", player.hp, level.kit.hp)),
        when(player.armour > 0, Keep::Sometimes, Role::Good, format!("Armour {}", player.armour)),
        when(player.relics < level.relics, Keep::Mostly, Role::Loot, relics),
        when(has_the_relics, Keep::Mostly, Role::Way, "Now get out".into()),
        when(view.lock() == Some(Lock::Alarm), Keep::Mostly, Role::Warning, "Exit shut".into()),
        when(player.breathless > 0, Keep::Often, Role::Warning, format!("Dash in {}", player.breathless)),
        when(player.invisible > 0, Keep::Often, Role::Key, format!("Invisible {}", player.invisible)),
        when(player.stock(Item::Key) > 0, Keep::Seldom, Role::Loot, count(player.stock(Item::Key), "key")),
        when(player.scentless > 0, Keep::Often, Role::Key, format!("No trail {}", player.scentless)),
        cover(knows).map(|(role, text)| (Keep::Often, (role, text.into()))),
        when(true, Keep::Always, standing.0, standing.1.into()),
        chime,
        when(player.gold > 0, Keep::Seldom, Role::Loot, format!("${}", player.gold)),
        tag.map(|tag| (Keep::Often, (Role::Faint, tag.into()))),
    ];
    let mut fields: Vec<_> = fields.into_iter().flatten().collect();
    while fields.iter().map(|(_, field)| width(&field.1) + 2).sum::<usize>() + LEAST_TITLE
        > buffer.area.width.into()
        && let Some(index) = (0..fields.len()).rev().min_by_key(|&index| fields[index].0)
    {
        fields.remove(index);
    }
    let spans = |(_, (role, text))| ["  ".into(), settings.theme.span(role, text)];
    let mut line: Line = fields.into_iter().flat_map(spans).collect();
    // The figures come after the title, so that a change in one seldom moves the others.
    let columns = usize::from(buffer.area.width).saturating_sub(line.width() + 1);
    let title = match knows.room() {
        Some(room) if width(level.name()) + width(room) + 2 <= columns => format!("{}, {room}", level.name()),
        Some(room) => clip(&capitalised(room.trim_start_matches("the ")), columns),
        None => clip(level.name(), columns),
    };
    line.spans.insert(0, settings.theme.span(Role::Title, title));
    put_lines([&line], Rect::new(1, 0, buffer.area.width - 1, 1), buffer);
    settings.theme.band(0, buffer);
}

/// Says whether the player's tile is hidden, lit or in shadow.
fn cover(knows: &Knowledge) -> Option<(Role, &'static str)> {
    let view = knows.senses();
    let is_shady = |tile: Tile| tile == Tile::Shadow || knows.level().is_dark;
    match view.tile(view.pos())? {
        _ if view.player().is_hidden() => Some((Role::Good, "Hidden")),
        tile if !tile.is_nook() && view.light().shines_on(view.pos()) => Some((Role::Lit, "Lit")),
        tile if tile.is_nook() || is_shady(tile) => Some((Role::Shadow, "In shadow")),
        _ => None,
    }
}

pub fn draw_sidebar(knows: &Knowledge, area: Rect, settings: &Settings, buffer: &mut Buffer) {
    let (view, theme) = (knows.senses(), &settings.theme);
    let row = |(item, count): (Item, u32)| {
        Line::from(vec![
            theme.span(Role::Loot, item.glyph().to_string()),
            theme.span(Role::Text, format!(" {item} ×{count}")),
        ])
    };
    // Relics and armour are left out, since the status line shows them.
    let carried = view.player().carried().filter(|(item, _)| !matches!(item, Item::Relic | Item::Armour));
    let habit = |habit: &Routine| Line::from(theme.span(Role::Warning, format!("{HABIT} {habit}")));
    let mut lines: Vec<Line> = view.player().habits.iter().map(habit).chain(carried.map(row)).collect();
    lines.push(Line::default());
    let mut monsters: Vec<_> = knows.monsters().collect();
    monsters.sort_by_key(|it| it.pos.span(view.pos()));
    for it in monsters.into_iter().take(area.height.into()) {
        let bearing = match it.mood {
            Mood::Asleep => "asleep",
            Mood::Calm => "calm",
            Mood::Curious => "curious",
            Mood::Noticed => "noticed",
            Mood::Chasing => "chasing",
            Mood::Lost => "lost you",
            Mood::Fleeing => "fleeing",
        };
        let bearing = it.chore.map_or(bearing.into(), |chore| format!("blind {}", chore.left));
        let name = clip(it.name(), usize::from(area.width) - 5 - bearing.len());
        let glyph = theme.span(mood_look(it.mood).1, it.kind.glyph.to_string());
        let name = Span::raw(format!("{} {name} ", facing(it.facing)));
        lines.push(Line::from(vec![glyph, name, theme.span(Role::Faint, bearing)]));
    }
    for it in knows.fallen() {
        let name = clip(&knows.level().spawn(it.id).kind.name, usize::from(area.width) - 11);
        lines.push(theme.span(Role::Asleep, format!("{FALLEN} {name} down {}", it.left)).into());
    }
    put_lines(&lines, Rect { x: area.x + 1, width: area.width - 1, ..area }, buffer);
}
