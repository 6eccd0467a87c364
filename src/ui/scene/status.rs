//! The status line, and the sidebar that stands in for a closed inspector.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::looks::{FALLEN, facing, mood_look};
use crate::game::{Command, Hazard, Knowledge, Lock, Mood, Outcome, Standing};
use crate::text::count;
use crate::ui::columns::clip;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::put_lines;
use crate::world::{Item, Tile};

const LEAST_TITLE: usize = 2;

pub fn draw_line(knows: &Knowledge, tag: Option<&str>, settings: &Settings, buffer: &mut Buffer) {
    let (level, view) = (knows.level(), knows.senses());
    let (player, storeys) = (view.player(), view.layout().storeys);
    let when = |applies: bool, role, text: String| applies.then_some((role, text));
    let health = if player.hp <= 2 {
        Role::Bad
    } else if player.hp < level.kit.hp {
        Role::Warning
    } else {
        Role::Text
    };
    let is_exposed = knows.hazards().contains(&(Command::Wait, Hazard::Seen));
    let standing = match (view.lock(), knows.standing()) {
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
    let fields = [
        when(storeys > 1, Role::Text, format!("Storey {}/{storeys}", player.pos.z + 1)),
        when(true, Role::Text, format!("Turn {}", knows.turn())),
        level.par().map(|par| (Role::Faint, format!("par {par}"))),
        when(true, health, format!("HP {}/{}", player.hp, level.kit.hp)),
        when(player.armour > 0, Role::Good, format!("Armour {}", player.armour)),
        when(player.relics < level.relics, Role::Loot, format!("Relic {}/{}", player.relics, level.relics)),
        when(
            level.relics > 0 && view.lock().is_none() && knows.outcome() == Outcome::Playing,
            Role::Way,
            "Now get out".into(),
        ),
        when(view.lock() == Some(Lock::Alarm), Role::Warning, "Exit shut".into()),
        when(player.breathless > 0, Role::Warning, format!("Dash in {}", player.breathless)),
        when(player.invisible > 0, Role::Key, format!("Invisible {}", player.invisible)),
        when(player.stock(Item::Key) > 0, Role::Loot, count(player.stock(Item::Key), "key")),
        when(player.scentless > 0, Role::Key, format!("No trail {}", player.scentless)),
        cover(knows).map(|(role, text)| (role, text.into())),
        when(true, standing.0, standing.1.into()),
        tag.map(|tag| (Role::Faint, tag.into())),
    ];
    let mut fields: Vec<(Role, String)> = fields.into_iter().flatten().collect();
    // On a narrow screen the plain figures give way to the warnings.
    let length = |fields: &[(Role, String)]| fields.iter().map(|field| field.1.len() + 2).sum::<usize>();
    while length(&fields) + LEAST_TITLE > buffer.area.width.into()
        && let Some(index) = fields.iter().position(|field| matches!(field.0, Role::Faint | Role::Text))
    {
        fields.remove(index);
    }
    let spans = |(role, text)| ["  ".into(), settings.theme.span(role, text)];
    let mut line: Line = fields.into_iter().flat_map(spans).collect();
    // The figures follow the title, so that a change in one seldom moves the others.
    let title = clip(level.name(), usize::from(buffer.area.width).saturating_sub(line.width() + 1));
    line.spans.insert(0, settings.theme.span(Role::Title, title));
    put_lines([&line], Rect::new(1, 0, buffer.area.width - 1, 1), buffer);
    settings.theme.band(0, buffer);
}

/// What the player's own tile does for them.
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
    // The status line has these two.
    let carried = view.player().carried().filter(|(item, _)| !matches!(item, Item::Relic | Item::Armour));
    let mut lines: Vec<Line> = carried.map(row).collect();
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
        let name = clip(it.name(), usize::from(area.width) - 5 - bearing.len());
        let glyph = theme.span(mood_look(it.mood).1, it.kind.glyph.to_string());
        lines.push(Line::from(vec![
            glyph,
            Span::raw(format!("{} {name} ", facing(it.facing))),
            theme.span(Role::Faint, bearing),
        ]));
    }
    for it in knows.fallen() {
        let name = clip(&knows.level().spawn(it.id).kind.name, usize::from(area.width) - 11);
        lines.push(theme.span(Role::Asleep, format!("{FALLEN} {name} down {}", it.left)).into());
    }
    put_lines(&lines, Rect { x: area.x + 1, width: area.width - 1, ..area }, buffer);
}
