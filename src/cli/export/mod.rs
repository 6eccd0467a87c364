//! `export`: a replay as an asciicast, an animated SVG or text.

mod film;
pub mod svg;

use std::io::{self, Write};
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use serde_json::json;

use self::film::{LAST_LOOK, SECONDS_A_FRAME};
use super::args::{ExportArgs, Format};
use super::{Done, Failure, fail, note};
use crate::platform::display::DisplayArgs;
use crate::platform::painter::Painter;
use crate::save::Playthrough;
use crate::session::Review;
use crate::storage::Store;

pub fn export(args: ExportArgs, store: &Store, looks: DisplayArgs, out: &mut impl Write) -> Done {
    let review = Review::of(load_played(store, &args.save)?);
    review.notice.iter().for_each(note);
    let (first, last) = review.turns().into_inner();
    let turns = args.turns.map_or(first..=last, |turns| first.max(*turns.start())..=last.min(*turns.end()));
    if turns.is_empty() {
        return fail(format!("this game has only the turns {first}..{last}"));
    }
    let (title, settings) = (review.view().knows.level().name().to_owned(), looks.for_export());
    let area = Rect::from((Position::ORIGIN, args.size));
    let mut frames = film::frames(review, turns, area, &settings);
    Ok(match args.format {
        Format::Cast => write_cast(&title, frames, area, out),
        Format::Svg => out.write_all(svg::picture(frames, area.width, settings.theme.palette).as_bytes()),
        Format::Text => frames.try_for_each(|frame| writeln!(out, "{}\n", film::text(&frame))),
    }?)
}

pub fn load_played(store: &Store, save: &Path) -> Result<Playthrough, Failure> {
    let playthrough = store.load(&save.into())?;
    if playthrough.origin.is_between_jobs() && playthrough.game().turn() == 0 {
        return fail("no turn of a job has been played in this career's save");
    }
    Ok(playthrough)
}

/// Writes a version 2 asciicast: a JSON header line, and then a timestamped line for each piece of output.
fn write_cast(
    title: &str,
    frames: impl Iterator<Item = Buffer>,
    area: Rect,
    out: &mut impl Write,
) -> io::Result<()> {
    const HIDE_CURSOR: &str = "\x1b[?25l";
    const SHOW_CURSOR: &str = "\x1b[?25h";
    writeln!(out, "{}", json!({ "version": 2, "width": area.width, "height": area.height, "title": title }))?;
    let mut send = |frame: usize, codes: &str| {
        writeln!(out, "[{:.2}, \"o\", {}]", frame as f64 * SECONDS_A_FRAME, json!(codes))
    };
    let (mut painter, mut sent) = (Painter::default(), 0);
    send(0, HIDE_CURSOR)?;
    for frame in frames {
        send(sent, painter.paint(area, |buffer| *buffer = frame))?;
        sent += 1;
    }
    send(sent + LAST_LOOK, &format!("\x1b[m\x1b[{};1H{SHOW_CURSOR}", area.height))
}
