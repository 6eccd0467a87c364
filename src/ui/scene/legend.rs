//! The lines under the map that name what is on it.

use ratatui::text::Line;

use super::looks::{
    BLIND, BLOW, FALLEN, NEVER_HIDDEN, TOSSED_COIN, WALKED_INTO, WATCHED_FLOOR, facing, prop_look,
    tile_glyph, tile_look,
};
use crate::grid::Dir;
use crate::ui::theme::{Role, Theme};
use crate::world::{Item, PropKind, Tile};
use strum::VariantArray;

#[derive(Clone, PartialEq)]
pub struct LegendEntry {
    pub sample: String,
    pub role: Role,
    pub label: &'static str,
}

impl LegendEntry {
    pub fn new(sample: impl ToString, role: Role, label: &'static str) -> Self {
        Self { sample: sample.to_string(), role, label }
    }

    pub fn watched() -> Self {
        Self::new(WATCHED_FLOOR, Role::Watched, "watched")
    }

    /// The entry for a blow, a chore's count or a tossed coin. These come first, since each lasts only a short time.
    pub fn of_news(glyph: char, role: Role) -> Option<Self> {
        match (glyph, role) {
            (BLOW, _) => Some(Self::new(format!("{BLOW}@{BLOW}"), Role::Bad, "a blow lands here")),
            (BLIND, Role::Count) => Some(Self::new(format!("{BLIND}N"), role, "blind for N turns")),
            (TOSSED_COIN, Role::Loot) => Some(Self::new(glyph, role, "your coin")),
            _ => None,
        }
    }

    /// The entry for a glyph that warns of danger, and is not one of the selected monster's marks.
    pub fn of_sign(glyph: char, role: Role) -> Option<Self> {
        let is_never_hidden = NEVER_HIDDEN.map(tile_glyph).contains(&glyph);
        let label = match (glyph, role) {
            (WALKED_INTO, _) => "struck or bumped",
            ('♪', Role::Warning) => "footsteps",
            (FALLEN, _) => "fallen",
            (_, Role::Loot) if is_never_hidden => "loot lies here",
            (_, Role::Asleep) if is_never_hidden => "a body lies here",
            (_, Role::Key) if is_never_hidden => "a tool lies here",
            (_, Role::Lost) if is_never_hidden => "last known",
            (_, Role::Text) if Dir::ALL.map(facing).contains(&glyph) => {
                return Some(Self::new(facing(Dir::E), role, "faces"));
            }
            _ => return None,
        };
        Some(Self::new(glyph, role, label))
    }

    /// The entry for a tile, item or prop whose glyph a newcomer would not guess.
    pub fn of_thing(glyph: char, role: Role) -> Option<Self> {
        let tiles = [
            (Tile::Shadow, "dark"),
            (Tile::Lamp, "lamp"),
            (Tile::DeadLamp, "dead lamp"),
            (Tile::Hiding, "hiding place"),
            (Tile::Hole, "hole"),
            (Tile::LockedDoor, "locked"),
            (Tile::WedgedDoor, "wedged"),
            (Tile::Bell, "bell"),
            (Tile::Window, "window or rail"),
            (Tile::Water, "water"),
            (Tile::ShutDoor, "door"),
            (Tile::OpenDoor, "open door"),
        ];
        let props =
            [(PropKind::Decoy, "decoy"), (PropKind::Smoke, "smoke"), (PropKind::Lodestone, "lodestone")];
        let tiles = tiles.into_iter().map(|(tile, label)| (tile_look(tile, true), label));
        let props = props.into_iter().map(|(kind, label)| (prop_look(kind), label));
        let items = Item::VARIANTS.iter().map(|item| ((item.glyph(), Role::Loot), item.kind().noun));
        let others = [
            (('░', Role::Blueprint), "unseen wall"),
            (('·', Role::Glimpsed), "through a keyhole"),
            (('·', Role::Lit), "lit"),
            (('.', Role::Remembered), "remembered"),
        ];
        let mut all = props.chain(items).chain(tiles).chain(others);
        let is_faded = matches!(role, Role::Remembered | Role::RememberedDark | Role::Blueprint);
        all.find(|it| {
            it.0 == (glyph, role) || is_faded && it.0.0 == glyph && !matches!(it.0.1, Role::Loot | Role::Key)
        })
        .map(|(_, label)| Self::new(glyph, role, label))
    }
}

/// Lays the entries out in order, each on the first line that has room for it.
pub fn lines(entries: &[LegendEntry], (width, rows): (u16, u16), theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = vec![(Line::default(), 0); rows.into()];
    for LegendEntry { sample, role, label } in entries {
        let length = sample.chars().count() + 1 + label.len();
        if let Some((line, used)) = lines.iter_mut().find(|it| it.1 + length <= width.into()) {
            line.extend([theme.span(*role, sample.clone()), theme.span(Role::Faint, format!(" {label}  "))]);
            *used += length + 2;
        }
    }
    lines.into_iter().map(|it| it.0).collect()
}
