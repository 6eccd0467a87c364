//! Screens as SVG.

use vt100::{Cell, Color, Screen};

const WIDTH: usize = 9;
const HEIGHT: usize = 19;
const SECONDS_A_FRAME: f64 = 0.45;
/// The last frame stays for so many frames' time.
const LAST_LOOK: usize = 8;
/// The terminal's own colours, where the game sets none.
const INK: &str = "#d0d0d0";
const PAPER: &str = "#121212";

#[derive(PartialEq)]
struct Look {
    ink: String,
    paper: String,
    attributes: String,
}

impl Look {
    fn of(cell: &Cell) -> Self {
        let (ink, paper) = (hex(cell.fgcolor(), INK), hex(cell.bgcolor(), PAPER));
        let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
        let attributes = [
            (cell.bold(), r#" font-weight="bold""#),
            (cell.dim(), r#" opacity=".6""#),
            (cell.italic(), r#" font-style="italic""#),
            (cell.underline(), r#" text-decoration="underline""#),
        ];
        Self { ink, paper, attributes: attributes.into_iter().filter(|it| it.0).map(|it| it.1).collect() }
    }
}

/// The shapes of each row.
pub fn rows(screen: &Screen, columns: u16, rows: u16) -> Vec<String> {
    let row = |row: u16| {
        let cells: Vec<&Cell> = (0..columns).filter_map(|column| screen.cell(row, column)).collect();
        let (y, mut x, mut shapes) = (usize::from(row) * HEIGHT, 0, String::new());
        for run in cells.chunk_by(|a, b| Look::of(a) == Look::of(b)) {
            let (Look { ink, paper, attributes }, width) = (Look::of(run[0]), run.len() * WIDTH);
            shapes += &format!(r#"<path d="M{x} {y}h{width}v{HEIGHT}h-{width}" fill="{paper}"/>"#);
            let mut left = x;
            // Each word has its own place, since few fonts are of one width throughout.
            for word in run.split(|cell| cell.contents().trim().is_empty()) {
                let text: String = word.iter().map(|cell| cell.contents()).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                if !text.is_empty() {
                    shapes +=
                        &format!(r#"<text x="{left}" y="{}" fill="{ink}"{attributes}>{text}</text>"#, y + 14);
                }
                left += (word.len() + 1) * WIDTH;
            }
            x += width;
        }
        shapes
    };
    (0..rows).map(row).collect()
}

/// A row is drawn once for as long as it stays the same. A viewer that cannot move shows the last frame.
pub fn picture(frames: &[Vec<String>], columns: u16) -> String {
    let (rows, length) = (frames[0].len(), (frames.len() + LAST_LOOK) as f64);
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
                     keyTimes=\"0;{from:.4};{until:.4}\" calcMode=\"discrete\" dur=\"{:.2}s\" repeatCount=\"indefinite\"/>{shapes}</g>\n",
                    if is_last { "visible" } else { "hidden" },
                    length * SECONDS_A_FRAME
                )
            };
            start = end;
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" shape-rendering=\"crispEdges\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"14.95\">\n{body}</svg>\n",
        usize::from(columns) * WIDTH,
        rows * HEIGHT
    )
}

fn hex(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [r, g, b] = match colour {
        Color::Rgb(r, g, b) => [r, g, b],
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        Color::Idx(basic) => {
            [1, 2, 4].map(|bit| if basic & bit == 0 { 0 } else { 170 } + if basic < 8 { 30 } else { 85 })
        }
        Color::Default => return default.into(),
    };
    format!("#{r:02x}{g:02x}{b:02x}")
}
