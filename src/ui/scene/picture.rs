//! The part of the map that is on the screen. Layers are laid on it, and then it is drawn once.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::looks::WATCHED_FLOOR;
use crate::grid::Pos;
use crate::ui::paper::Paper;
use crate::ui::theme::{Role, Theme};

#[derive(Clone, Copy, Default)]
pub struct MapCell {
    pub look: Option<(char, Role)>,
    pub paper: Paper,
    pub is_watched: bool,
    pub has_cursor: bool,
    /// Whether this is a trigger that a monster has noticed.
    pub is_trigger: bool,
    /// Whether the glyph stays when an item or a mark is put here, and only changes colour.
    keeps_glyph: bool,
}

impl MapCell {
    pub fn is_ground(&self) -> bool {
        use Role::{Blueprint, Floor, Future, Gaze, Glimpsed, Lit, Remembered, RememberedDark, Shadow, Wall};
        let is_ground = |role| {
            matches!(
                role,
                Floor
                    | Wall
                    | Shadow
                    | Lit
                    | Remembered
                    | RememberedDark
                    | Blueprint
                    | Glimpsed
                    | Gaze
                    | Future
            )
        };
        self.look.is_none_or(|look| is_ground(look.1))
    }

    /// Whether speech may be written over this cell.
    fn is_scenery(&self) -> bool {
        self.is_ground()
            && !self.keeps_glyph
            && !self.is_watched
            && self.look.is_none_or(|look| look.1 != Role::Gaze)
    }
}

pub struct Picture {
    pub area: Rect,
    /// The tile in the picture's top left corner.
    pub corner: Pos,
    /// The cells, row by row.
    spots: Vec<MapCell>,
}

impl Picture {
    pub fn new(area: Rect, corner: Pos) -> Self {
        Self { area, corner, spots: vec![MapCell::default(); area.area() as usize] }
    }

    pub fn spot(&mut self, pos: Pos) -> Option<&mut MapCell> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        let is_shown = pos.z == self.corner.z && x < self.area.width && y < self.area.height;
        is_shown.then(|| &mut self.spots[usize::from(y) * usize::from(self.area.width) + usize::from(x)])
    }

    pub fn put(&mut self, pos: Pos, glyph: char, role: Role) {
        if let Some(spot) = self.spot(pos) {
            let kept = spot.look.filter(|_| spot.keeps_glyph).map(|look| look.0);
            spot.look = Some((kept.unwrap_or(glyph), role));
        }
    }

    /// A creature is drawn over anything.
    pub fn put_creature(&mut self, pos: Pos, glyph: char, role: Role) {
        if let Some(spot) = self.spot(pos) {
            *spot = MapCell { look: Some((glyph, role)), paper: spot.paper, ..MapCell::default() };
        }
    }

    /// From now on, only a creature hides these glyphs where they have been laid.
    pub fn keep_glyphs(&mut self, glyphs: &[char]) {
        for spot in &mut self.spots {
            spot.keeps_glyph = spot.look.is_some_and(|look| glyphs.contains(&look.0));
        }
    }

    pub fn put_ground(&mut self, pos: Pos, look: (char, Role), paper: Paper) {
        if let Some(spot) = self.spot(pos) {
            (spot.look, spot.paper) = (Some(look), paper);
        }
    }

    /// Writes speech near its speaker, away from the player and from anything important. With no room, nothing is written.
    pub fn say(&mut self, words: &str, speaker: Pos, player: Pos) {
        let words = format!(" {words} ");
        let length = words.len() as i32;
        let starts = [-1, 1, -2, 2, -3, 3]
            .into_iter()
            .flat_map(|dy| [-length / 2, 1 - length, 0].map(|dx| speaker.offset(dx, dy)));
        for start in starts {
            let is_clear = (0..length).all(|dx| !start.offset(dx, 0).is_near(player, 1));
            if is_clear && self.write(&words, Role::Speech, start) {
                return;
            }
        }
    }

    /// Writes on scenery alone, and returns whether there was room.
    fn write(&mut self, text: &str, role: Role, start: Pos) -> bool {
        let tiles = || text.chars().zip(0..).map(|(glyph, dx)| (start.offset(dx, 0), glyph));
        let has_room = tiles().all(|(pos, _)| self.spot(pos).is_some_and(|spot| spot.is_scenery()));
        for (pos, glyph) in tiles().filter(|_| has_room) {
            self.put_ground(pos, (glyph, role), Paper::Unknown);
        }
        has_room
    }

    pub fn shows(&mut self, pos: Pos, look: (char, Role)) -> bool {
        self.spot(pos).is_some_and(|spot| spot.look == Some(look))
    }

    /// Each different glyph and role in the picture.
    pub fn looks(&self) -> Vec<(char, Role)> {
        let mut looks = Vec::new();
        for look in self.spots.iter().filter_map(|spot| spot.look) {
            if !looks.contains(&look) {
                looks.push(look);
            }
        }
        looks
    }

    pub fn has_a_tint(&self) -> bool {
        self.spots.iter().any(|spot| spot.is_watched)
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        for (at, spot) in self.area.positions().zip(&self.spots) {
            let (glyph, mut style) = match spot.look.unwrap_or((' ', Role::Text)) {
                ('·', Role::Floor | Role::Lit) if spot.is_watched => {
                    (WATCHED_FLOOR, theme.style(Role::Watched))
                }
                (glyph, Role::Gaze) if !spot.is_watched => {
                    (glyph, theme.on_paper(Role::Gaze, Paper::WatchedAfar))
                }
                (glyph, role) if spot.is_watched => (glyph, theme.watched(role)),
                (glyph, role) => (glyph, theme.on_paper(role, spot.paper)),
            };
            if spot.is_trigger {
                let highlight = if spot.is_watched { style } else { theme.style(Role::Trigger) };
                style = highlight.add_modifier(Modifier::REVERSED | Modifier::BOLD);
            }
            if spot.has_cursor {
                style = style.patch(theme.style(Role::Selected)).add_modifier(Modifier::UNDERLINED);
            }
            buffer[at].set_char(glyph).set_style(style);
        }
    }
}
