//! The part of the map that is on the screen. Layers are laid on it, and then it is drawn once.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::looks::WATCHED_FLOOR;
use crate::grid::Pos;
use crate::ui::paper::Paper;
use crate::ui::theme::{Role, Theme};

#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub look: Option<(char, Role)>,
    pub paper: Paper,
    pub is_watched: bool,
    pub has_cursor: bool,
}

impl Spot {
    /// Whether words may be put over it.
    fn is_scenery(&self) -> bool {
        use Role::{Blueprint, Floor, Future, Gaze, Glimpsed, Lit, Remembered, Shadow, Wall};
        let is_ground = |role| {
            matches!(role, Floor | Wall | Shadow | Lit | Remembered | Blueprint | Glimpsed | Gaze | Future)
        };
        !self.is_watched && self.look.is_none_or(|look| is_ground(look.1))
    }
}

pub struct Picture {
    pub area: Rect,
    /// The tile in its top left corner.
    pub corner: Pos,
    /// Row by row.
    spots: Vec<Spot>,
}

impl Picture {
    pub fn new(area: Rect, corner: Pos) -> Self {
        Self { area, corner, spots: vec![Spot::default(); area.area() as usize] }
    }

    pub fn spot(&mut self, pos: Pos) -> Option<&mut Spot> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        let is_shown = pos.z == self.corner.z && x < self.area.width && y < self.area.height;
        is_shown.then(|| &mut self.spots[usize::from(y) * usize::from(self.area.width) + usize::from(x)])
    }

    pub fn put(&mut self, pos: Pos, glyph: char, role: Role) {
        if let Some(spot) = self.spot(pos) {
            spot.look = Some((glyph, role));
        }
    }

    pub fn put_ground(&mut self, pos: Pos, look: (char, Role), paper: Paper) {
        if let Some(spot) = self.spot(pos) {
            (spot.look, spot.paper) = (Some(look), paper);
        }
    }

    /// Puts words near a speaker, clear of the player's own steps and of all that matters. With no such place, they go unsaid.
    pub fn say(&mut self, words: &str, speaker: Pos, player: Pos) {
        let words = format!(" {words} ");
        let length = words.len() as i32;
        let starts = [-1, 1, -2, 2, -3, 3]
            .into_iter()
            .flat_map(|dy| [-length / 2, 1 - length, 0].map(|dx| speaker.offset(dx, dy)));
        for start in starts {
            let mut tiles = (0..length).map(|dx| start.offset(dx, 0));
            if tiles
                .all(|pos| !pos.is_near(player, 1) && self.spot(pos).is_some_and(|spot| spot.is_scenery()))
            {
                for (glyph, dx) in words.chars().zip(0..) {
                    self.put_ground(start.offset(dx, 0), (glyph, Role::Speech), Paper::Unknown);
                }
                return;
            }
        }
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        for (at, spot) in self.area.positions().zip(&self.spots) {
            let (glyph, mut style) = match spot.look.unwrap_or((' ', Role::Text)) {
                ('·', Role::Floor | Role::Lit) if spot.is_watched => {
                    (WATCHED_FLOOR, theme.style(Role::Watched))
                }
                (glyph, role) if spot.is_watched => (glyph, theme.watched(role)),
                (glyph, role) => (glyph, theme.on_paper(role, spot.paper)),
            };
            if spot.has_cursor {
                style = style.patch(theme.style(Role::Selected)).add_modifier(Modifier::UNDERLINED);
            }
            buffer[at].set_char(glyph).set_style(style);
        }
    }
}
