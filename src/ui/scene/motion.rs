//! Short animations of a move: a journey, a throw, or a spreading noise. The move has been played already, so an animation
//! can be dropped at any time.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::looks::RIPPLE;
use super::viewport::Viewport;
use crate::grid::Pos;
use crate::session::{Moment, View};
use crate::ui::theme::{Role, Theme};

pub const FRAME_TIME: Duration = Duration::from_millis(30);
/// The animation of a journey skips steps so as to show at most this many.
const MAX_STEPS_SHOWN: usize = 14;

enum Frame {
    Earlier(Box<Moment>),
    Sparks(Vec<Pos>, char, Role),
}

#[derive(Default)]
pub struct Motion(VecDeque<Frame>);

impl Motion {
    /// `journey` is the steps that led to the view's turn, if there were several.
    pub fn of(view: &View, journey: Vec<Moment>) -> Self {
        let stride = journey.len().div_ceil(MAX_STEPS_SHOWN).max(1);
        let mut frames: VecDeque<Frame> =
            journey.into_iter().step_by(stride).map(|it| Frame::Earlier(Box::new(it))).collect();
        if let Some((item, at)) = view.tool_used() {
            let flight = view.knows.senses().pos().line_to(at);
            frames.extend(flight.map(|pos| Frame::Sparks(vec![pos], item.glyph(), Role::Loot)));
        }
        for rings in view.noises() {
            frames.extend(rings.into_iter().map(|ring| Frame::Sparks(ring, RIPPLE, Role::Warning)));
        }
        Self(frames)
    }

    pub fn is_over(&self) -> bool {
        self.0.is_empty()
    }

    pub fn go_on(&mut self) {
        self.0.pop_front();
    }

    /// The turn to draw in place of the present one.
    pub fn moment(&self) -> Option<&Moment> {
        if let Some(Frame::Earlier(moment)) = self.0.front() { Some(moment) } else { None }
    }

    /// Draws the current frame over the scene. It keeps each tile's background, and covers no creature.
    pub fn draw(&self, view: &View, viewport: &Viewport, theme: &Theme, buffer: &mut Buffer) {
        let Some(Frame::Sparks(tiles, glyph, role)) = self.0.front() else { return };
        let is_free =
            |&&pos: &&Pos| pos != view.knows.senses().pos() && view.knows.monsters().all(|it| it.pos != pos);
        for at in tiles.iter().filter(is_free).filter_map(|&pos| viewport.cell_of(pos)) {
            buffer[at].set_char(*glyph).set_fg(theme.style(*role).fg.unwrap_or_default());
        }
    }
}
