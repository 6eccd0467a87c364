//! Reads a frame's cells for SVG and for the browser: their rows, and their colours as `#rrggbb`.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

use crate::ui::theme::Palette;

/// The default foreground and background of a terminal that suits this palette, used where the game sets no colour.
pub fn terminal_colours(palette: Palette) -> [&'static str; 2] {
    if palette == Palette::Light { ["#1c1c1c", "#ffffff"] } else { ["#d0d0d0", "#121212"] }
}

/// The colours of a cell's glyph and of its background, swapped if the cell is reversed.
pub fn ink_and_paper(cell: &Cell, palette: Palette) -> [String; 2] {
    let [ink, paper] = terminal_colours(palette);
    let ink = hex(cell.fg, palette).unwrap_or_else(|| ink.into());
    let paper = hex(cell.bg, palette).unwrap_or_else(|| paper.into());
    if cell.modifier.contains(Modifier::REVERSED) { [paper, ink] } else { [ink, paper] }
}

fn hex(colour: Color, palette: Palette) -> Option<String> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [r, g, b] = match colour {
        Color::Rgb(r, g, b) => [r, g, b],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        // The 16 basic colours are darker on a light background, as in a terminal's own light scheme.
        Color::Indexed(basic) if palette == Palette::Light => {
            [1, 2, 4].map(|bit| if basic & bit == 0 { 0 } else { 135 })
        }
        Color::Indexed(basic) => {
            [1, 2, 4].map(|bit| if basic & bit == 0 { 0 } else { 170 } + if basic < 8 { 30 } else { 85 })
        }
        _ => return None,
    };
    Some(format!("#{r:02x}{g:02x}{b:02x}"))
}

/// The cells of each row, without those that a wide glyph hides.
pub fn rows(frame: &Buffer) -> impl Iterator<Item = Vec<&Cell>> {
    frame.content.chunks(frame.area.width.into()).map(|row| {
        let columns =
            std::iter::successors(Some(0), |&x| Some(x + usize::from(row.get(x)?.cell_width().max(1))));
        columns.map_while(|x| row.get(x)).collect()
    })
}
