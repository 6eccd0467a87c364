//! The map, in layers: ground, the selected monster's marks, items, the tint, and creatures.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::Scene;
use super::marks::Marks;
use crate::game::{Game, Inspection, Mood};
use crate::grid::{Dir, Pos};
use crate::terrain::Tile;
use crate::ui::app::Desk;
use crate::ui::theme::Role;

pub const WATCHED_FLOOR: char = '•';

pub fn tile_look(tile: Tile, is_in_sight: bool) -> (char, Role) {
    let role = match tile {
        Tile::ExitUp | Tile::ExitDown | Tile::StairsUp | Tile::StairsDown => Role::Way,
        _ if !is_in_sight => Role::Remembered,
        Tile::Floor => return ('·', Role::Floor),
        Tile::Shadow => Role::Shadow,
        Tile::Water | Tile::Window => Role::Water,
        Tile::OpenDoor | Tile::ShutDoor => Role::Door,
        Tile::Wall => Role::Wall,
    };
    (tile.glyph(), role)
}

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
    let layout = view.layout();
    let (columns, rows) = (
        corner.x.max(0)..layout.width.min(corner.x + i32::from(area.width)),
        corner.y.max(0)..layout.height.min(corner.y + i32::from(area.height)),
    );
    for pos in rows.flat_map(|y| columns.clone().map(move |x| Pos::new(x, y, corner.z))) {
        ground_look(game, pos, minds)
            .filter(|(look, _)| look.0 != ' ')
            .into_iter()
            .for_each(|(look, _)| window.put(pos, look));
    }
    for (pos, mark) in marks.all() {
        // A monster's own gaze is drawn only where the exact tint cannot be.
        let has_room =
            ground_look(game, pos, minds).is_some_and(|(_, is_bare)| is_bare || mark.covers_anything);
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

/// How a tile looks, and whether it is bare enough for any mark to cover it.
fn ground_look(game: &Game, pos: Pos, minds: bool) -> Option<((char, Role), bool)> {
    let view = game.view();
    let is_bare = |tile| matches!(tile, Tile::Floor | Tile::Shadow | Tile::Water);
    if let Some(tile) = view.tile(pos) {
        let item = view.item(pos).map(|item| ((item.glyph(), Role::Loot), false));
        return item.or(Some((tile_look(tile, view.sees(pos)), is_bare(tile))));
    }
    if !minds || !view.layout().contains(pos) {
        return None;
    }
    let (tile, item) = (game.ground().tile(pos), game.state().items.at(pos).next());
    let glyph = match tile {
        Tile::Wall if Dir::ALL.iter().all(|&dir| game.level().terrain.tile(pos.step(dir)) == Tile::Wall) => {
            ' '
        }
        Tile::Wall => '░',
        Tile::Floor => ' ',
        tile => tile.glyph(),
    };
    let role = if tile.is_way() { Role::Way } else { Role::Blueprint };
    Some(item.map_or(((glyph, role), is_bare(tile)), |item| ((item.glyph(), Role::Loot), false)))
}
