//! Screens as SVG.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::Modifier;

use super::film::{LAST_LOOK, SECONDS_A_FRAME};
use crate::ui::cells::{self, ink_and_paper, terminal_colours};
use crate::ui::theme::Palette;

const WIDTH: usize = 9;
const HEIGHT: usize = 19;

struct SvgStyle {
    ink: String,
    paper: String,
    attributes: String,
}

impl SvgStyle {
    fn of(cell: &Cell, palette: Palette) -> Self {
        let [ink, paper] = ink_and_paper(cell, palette);
        let attributes = [
            (Modifier::BOLD, r#" font-weight="bold""#),
            (Modifier::DIM, r#" opacity=".6""#),
            (Modifier::ITALIC, r#" font-style="italic""#),
            (Modifier::UNDERLINED, r#" text-decoration="underline""#),
        ];
        let attributes = attributes.into_iter().filter(|it| cell.modifier.contains(it.0));
        Self { ink, paper, attributes: attributes.map(|it| it.1).collect() }
    }
}

/// Returns the SVG elements of each row.
fn rows(frame: &Buffer, palette: Palette) -> Vec<String> {
    let width_of = |cells: &[&Cell]| {
        WIDTH * cells.iter().map(|cell| usize::from(cell.cell_width().max(1))).sum::<usize>()
    };
    let row = |(index, cells): (usize, Vec<&Cell>)| {
        let (y, mut x, mut shapes) = (index * HEIGHT, 0, String::new());
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            let (SvgStyle { ink, paper, attributes }, width) = (SvgStyle::of(run[0], palette), width_of(run));
            if paper != terminal_colours(palette)[1] {
                shapes += &format!(r#"<path d="M{x} {y}h{width}v{HEIGHT}h-{width}" fill="{paper}"/>"#);
            }
            let mut left = x;
            // Each word is positioned separately, since few fonts give every glyph the same width.
            for word in run.split(|cell| cell.symbol() == " ") {
                let text = escaped(&word.iter().map(|cell| cell.symbol()).collect::<String>());
                if !text.is_empty() {
                    shapes +=
                        &format!(r#"<text x="{left}" y="{}" fill="{ink}"{attributes}>{text}</text>"#, y + 14);
                }
                left += width_of(word) + WIDTH;
            }
            x += width;
        }
        shapes
    };
    cells::rows(frame).enumerate().map(row).collect()
}

/// Escapes text for XML. U+FFFE and U+FFFF are replaced, since XML cannot represent them even as escapes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Returns an animated SVG. A row is written once for each run of frames in which it is unchanged. A viewer that does
/// not support animation shows the last frame.
pub fn picture(frames: impl IntoIterator<Item = Buffer>, columns: u16, palette: Palette) -> String {
    let frames: Vec<Vec<String>> = frames.into_iter().map(|frame| rows(&frame, palette)).collect();
    let (rows, length) = (frames.first().map_or(0, Vec::len), (frames.len() + LAST_LOOK) as f64);
    let mut body = String::new();
    for row in 0..rows {
        let mut start = 0;
        for run in frames.chunk_by(|a, b| a[row] == b[row]) {
            let (end, shapes) = (start + run.len(), &run[0][row]);
            let is_last = end == frames.len();
            let (from, until) = (start as f64 / length, if is_last { 1.0 } else { end as f64 / length });
            body += &if run.len() == frames.len() {
                format!("{shapes}\n")
            } else {
                format!(
                    "<g visibility=\"{}\"><animate attributeName=\"visibility\" values=\"hidden;visible;hidden\" \
                     keyTimes=\"0;{from:.6};{until:.6}\" calcMode=\"discrete\" dur=\"{:.2}s\" repeatCount=\"indefinite\"/>{shapes}</g>\n",
                    if is_last { "visible" } else { "hidden" },
                    length * SECONDS_A_FRAME
                )
            };
            start = end;
        }
    }
    let (width, height, [_, paper]) =
        (usize::from(columns) * WIDTH, rows * HEIGHT, terminal_colours(palette));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"14.95\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>\n{body}</svg>\n"
    )
}
