//! One tile of the map as it is drawn: its ground, the thing on it, and whether it is watched.

use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use crate::game::Mood;
use crate::grid::Dir;
use crate::ui::background::Background;
use crate::ui::scene::looks::{Look, WATCHED_FLOOR, WATCHED_STRIPE, arrow, mood_badge, mood_role, tile_look};
use crate::ui::settings::Settings;
use crate::ui::theme::{Palette, Role, Theme};
use crate::world::Tile;

/// What a tile shows, as the legend names it. The legend lists these in the order of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// The highest priority: the legend lists these even if it has only one line.
    Vital(&'static str),
    Light(&'static str),
    Danger(&'static str),
    Mark(&'static str),
    Ground(&'static str),
    Thing(&'static str),
    /// A thing whose glyph is easily guessed, and which the legend names only if it has room to spare.
    Familiar(&'static str),
}

impl Meaning {
    pub fn text(self) -> &'static str {
        let (Self::Vital(text)
        | Self::Light(text)
        | Self::Danger(text)
        | Self::Mark(text)
        | Self::Thing(text)
        | Self::Familiar(text)
        | Self::Ground(text)) = self;
        text
    }
}

/// How much light is on a tile, as far as the player knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lighting {
    /// The even light of a level that is not dark.
    Plain,
    Dark,
    /// The light of a lamp or a lantern, which reaches this many tiles farther.
    Lamplit(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    Near,
    Far,
}

#[derive(Clone, Copy, Default)]
pub struct MapCell {
    /// The first column.
    pub look: Option<Look>,
    /// The second column of a wide tile.
    pub badge: Option<Look>,
    pub background: Background,
    pub meaning: Option<Meaning>,
    pub watch: Option<Watch>,
    pub is_in_selected_cone: bool,
    /// Whether a noise would be heard here, or a trigger noticed.
    pub is_in_range: bool,
    pub has_cursor: bool,
    /// Whether this is a trigger that a monster has noticed.
    pub is_trigger: bool,
}

impl MapCell {
    pub fn of_ground(tile: Tile, lighting: Lighting, is_in_sight: bool) -> Self {
        let background = match (tile, lighting, is_in_sight) {
            (Tile::Wall, _, true) => Background::Wall,
            (Tile::Wall, _, false) => Background::RememberedWall,
            (Tile::Water | Tile::Window, ..) => Background::Water,
            _ if tile.is_door() => Background::Door,
            _ if tile.is_nook() => Background::Refuge,
            _ if tile.is_way() => Background::Way,
            (_, Lighting::Plain, true) => Background::Floor,
            (_, Lighting::Plain, false) => Background::Remembered,
            (_, Lighting::Dark, _) => Background::Dark,
            (_, Lighting::Lamplit(_), false) => Background::RememberedLit,
            (_, Lighting::Lamplit(0), true) => Background::Dim,
            (_, Lighting::Lamplit(1 | 2), true) => Background::Lit,
            (_, Lighting::Lamplit(_), true) => Background::Bright,
        };
        let meaning = match (tile, lighting) {
            (Tile::Floor | Tile::Shadow, Lighting::Dark) => Some(Meaning::Light("dark")),
            (Tile::Floor | Tile::Shadow, Lighting::Lamplit(_)) => Some(Meaning::Light("lit")),
            (Tile::Hiding, _) => short_name(tile).map(Meaning::Vital),
            (Tile::ShutDoor | Tile::OpenDoor | Tile::Water, _) => short_name(tile).map(Meaning::Familiar),
            _ => short_name(tile).map(Meaning::Thing),
        };
        let look = tile_look(tile);
        let fills_both_columns = matches!(tile, Tile::Wall | Tile::Window | Tile::Water);
        Self {
            look: Some(look),
            badge: fills_both_columns.then_some(look),
            background,
            meaning,
            ..Self::default()
        }
    }

    pub fn of_monster(glyph: char, mood: Mood, facing: Dir) -> Self {
        let (role, badge) = (mood_role(mood), mood_badge(mood));
        Self {
            look: Some((glyph, role)),
            badge: Some((badge.map_or(arrow(facing), |badge| badge.0), role)),
            meaning: badge.map(|badge| Meaning::Danger(badge.1)),
            ..Self::default()
        }
    }

    pub fn is_floor(&self) -> bool {
        self.look.is_some_and(|look| look.1 == Role::Floor)
    }

    /// Whether speech may be written over this tile.
    pub fn is_scenery(&self) -> bool {
        self.watch.is_none() && self.look.is_none_or(|look| matches!(look.1, Role::Floor | Role::Wall))
    }

    pub fn is_wall_or_blank(&self) -> bool {
        self.is_scenery() && !self.is_floor()
    }

    /// The glyph and the style of each of the tile's two columns.
    pub fn columns(&self, theme: &Theme) -> [(char, Style); 2] {
        let background = match self.watch {
            Some(Watch::Near) => Background::Watched,
            Some(Watch::Far) => Background::WatchedAfar,
            None => self.background,
        };
        let (glyph, role) =
            if self.is_floor() { self.floor_look(theme) } else { self.look.unwrap_or((' ', Role::Floor)) };
        let mut style = match self.watch {
            Some(_) if !self.is_floor() => theme.watched(role, background),
            _ => theme.on_background(role, background),
        };
        if self.is_trigger && self.watch.is_none() {
            style = theme.style(Role::Trigger);
        }
        if background == Background::Selected && !theme.has_backgrounds() {
            style = style.add_modifier(Modifier::UNDERLINED);
        }
        // Smoke and water fill both columns, so on a watched tile the second column shows the watched mark instead.
        let mut second = match self.badge {
            Some(badge) if self.watch.is_some() && Some(badge) == self.look => {
                (WATCHED_FLOOR, theme.on_background(Role::Watched, background))
            }
            Some((badge, badge_role)) if badge_role == role => (badge, style),
            Some((badge, badge_role)) => (badge, theme.on_background(badge_role, background)),
            None if glyph == WATCHED_STRIPE || role == Role::SelectedCone && !theme.has_backgrounds() => {
                (glyph, style)
            }
            None if self.watch.is_some()
                && (role == Role::Door || style.add_modifier.contains(Modifier::REVERSED)) =>
            {
                (WATCHED_FLOOR, theme.on_background(Role::Watched, background))
            }
            None => (' ', style.remove_modifier(Modifier::UNDERLINED)),
        };
        if self.has_cursor {
            style = theme.style(Role::Selected).add_modifier(Modifier::UNDERLINED);
            second.1 = style;
        }
        [(glyph, style), second]
    }

    /// The look of a floor tile. With fewer than 256 colours, it shows what the background otherwise would.
    fn floor_look(&self, theme: &Theme) -> Look {
        let is_striped = theme.palette == Palette::ColourBlind && theme.has_backgrounds();
        let watched = if is_striped { WATCHED_STRIPE } else { WATCHED_FLOOR };
        match self.background {
            _ if self.watch.is_some() && self.is_in_selected_cone => (watched, Role::SelectedCone),
            _ if self.watch == Some(Watch::Far) => (watched, Role::WatchedAfar),
            _ if self.watch.is_some() => (watched, Role::Watched),
            // A range is shown by a glyph, since a background colour would hide the lighting and be mistaken for it.
            _ if self.is_in_range => ('∴', Role::Thought),
            _ if theme.has_backgrounds() => ('·', Role::Floor),
            Background::Dark => (':', Role::Shadow),
            Background::Dim | Background::Lit | Background::Bright => ('·', Role::Lit),
            Background::Remembered | Background::RememberedLit => ('·', Role::Remembered),
            Background::Glimpsed => ('·', Role::Glimpsed),
            _ => ('·', Role::Floor),
        }
    }

    /// The tile as a sample in a line of text.
    pub fn spans(&self, settings: &Settings) -> impl Iterator<Item = Span<'static>> + use<> {
        let columns = self.columns(&settings.theme).into_iter().take(settings.tile_columns().into());
        columns.map(|(glyph, style)| Span::styled(glyph.to_string(), style))
    }
}

/// The legend's name for a tile whose glyph a newcomer would not guess.
fn short_name(tile: Tile) -> Option<&'static str> {
    Some(match tile {
        Tile::Floor | Tile::Shadow | Tile::Wall => return None,
        Tile::ExitUp | Tile::ExitDown => "exit",
        Tile::StairsUp | Tile::StairsDown => "stairs",
        Tile::Lamp => "lamp",
        Tile::DeadLamp => "dead lamp",
        Tile::Hiding => "hiding place",
        Tile::Hole => "hole",
        Tile::LockedDoor => "locked",
        Tile::WedgedDoor => "wedged",
        Tile::Bell => "bell",
        Tile::Window => "window",
        Tile::Water => "water",
        Tile::ShutDoor => "door",
        Tile::OpenDoor => "open door",
    })
}
