//! The map, in layers: ground, the selected monster's marks, items, the tint, and creatures.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::Scene;
use super::ground::{Survey, WATCHED_FLOOR};
use super::marks::Marks;
use crate::game::{Inspection, Mood};
use crate::grid::Pos;
use crate::ui::app::Desk;
use crate::ui::theme::Role;

/// The mark that lists put beside a monster, and its colours.
pub fn mood_look(mood: Mood) -> (&'static str, Role) {
    match mood {
        Mood::Asleep => ("z", Role::Asleep),
        Mood::Calm => ("", Role::Calm),
        Mood::Curious => ("?", Role::Curious),
        Mood::Noticed => ("!", Role::Noticed),
        Mood::Chasing => ("!!", Role::Chasing),
        Mood::Lost => ("??", Role::Lost),
    }
}

struct Window<'a> {
    area: Rect,
    corner: Pos,
    buffer: &'a mut Buffer,
    desk: &'a Desk,
}

impl Window<'_> {
    fn cell(&mut self, pos: Pos) -> Option<&mut Cell> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        let is_shown = pos.z == self.corner.z && x < self.area.width && y < self.area.height;
        is_shown.then(|| &mut self.buffer[(self.area.x + x, self.area.y + y)])
    }

    fn put(&mut self, pos: Pos, (glyph, role): (char, Role)) {
        let style = self.desk.theme.style(role);
        if let Some(cell) = self.cell(pos) {
            cell.modifier = Modifier::empty();
            cell.set_char(glyph).set_style(style);
        }
    }

    /// The first layer, on blank cells.
    fn put_ground(&mut self, survey: Survey) {
        let (area, corner, layout) = (self.area, self.corner, survey.game.view().layout());
        let margin = (-corner.x).max(0) as u16;
        for (y, row) in (corner.y..layout.height).zip(area.rows()).filter(|row| row.0 >= 0) {
            let first = self.buffer.index_of(row.x + margin, row.y);
            let cells = &mut self.buffer.content[first..][..usize::from(row.width - margin)];
            for (cell, look) in cells.iter_mut().zip(survey.row(Pos::new(corner.x.max(0), y, corner.z))) {
                if let Some((glyph, role)) = look {
                    cell.set_char(glyph).set_style(self.desk.theme.style(role));
                }
            }
        }
        for (pos, glyph) in survey.items(corner, corner.offset(area.width.into(), area.height.into())) {
            self.put(pos, (glyph, Role::Loot));
        }
    }

    fn restyle(&mut self, pos: Pos, style: Style) {
        self.cell(pos).into_iter().for_each(|cell| _ = cell.set_style(style));
    }
}

pub fn draw(
    scene: &Scene,
    selected: Option<Inspection>,
    marks: &Marks,
    area: Rect,
    desk: &Desk,
    buffer: &mut Buffer,
) {
    let (game, view, minds) = (scene.game, scene.game.view(), scene.lens.is_open);
    let on_monster = selected.filter(|_| scene.lens.is_on_monster).map(Inspection::pos);
    let corner = scene.lens.frame(area, view.layout(), scene.cursor.or(on_monster).unwrap_or(view.pos()));
    let mut window = Window { area, corner, buffer, desk };
    let watched = view.watched();
    let survey = Survey { game, has_blueprint: minds };
    window.put_ground(survey);
    for (pos, mark) in marks.all() {
        // A monster's own gaze is drawn only where the exact tint cannot be.
        let has_room = if mark.covers_anything { survey.tile(pos).is_some() } else { survey.is_bare(pos) };
        if has_room && !(mark.is_background && watched.contains(&pos)) {
            window.put(pos, (mark.glyph, mark.role));
        }
    }
    view.footsteps().into_iter().for_each(|pos| window.put(pos, ('♪', Role::Warning)));
    window.put(view.pos(), ('@', Role::Player));
    let tint = desk.theme.style(Role::Watched);
    for pos in watched {
        match window.cell(pos).map(|cell| cell.symbol() == "·") {
            Some(true) => window.put(pos, (WATCHED_FLOOR, Role::Watched)),
            _ => window.restyle(pos, Style { fg: None, ..tint }.add_modifier(Modifier::UNDERLINED)),
        }
    }
    for it in game.inspect() {
        let (is_seen, is_selected) =
            (view.sees(it.pos()), selected.is_some_and(|selected| selected.id() == it.id()));
        if is_seen || minds {
            window.put(
                it.pos(),
                (it.kind().glyph, if is_seen || is_selected { mood_look(it.mood()).1 } else { Role::Faint }),
            );
        }
    }
    scene.cursor.into_iter().for_each(|pos| {
        window.restyle(pos, desk.theme.style(Role::Selected).add_modifier(Modifier::UNDERLINED))
    });
}
