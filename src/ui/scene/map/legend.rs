//! The lines under the map that name what is on it.

use std::collections::BTreeMap;

use ratatui::text::Line;

use super::cell::{MapCell, Meaning};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;

/// A sample tile for each thing that is named, with the most important first.
pub type Legend = BTreeMap<Meaning, MapCell>;

/// Lays the entries out in order, each on the first line that has room for it.
pub fn lines(legend: &Legend, (width, rows): (u16, usize), settings: &Settings) -> Vec<Line<'static>> {
    let mut lines = vec![(Line::default(), 0); rows];
    for (meaning, sample) in legend {
        let length = usize::from(settings.tile_columns()) + 1 + meaning.text().len();
        if let Some((line, used)) = lines.iter_mut().find(|it| it.1 + length <= width.into()) {
            line.extend(
                sample
                    .spans(settings)
                    .chain([settings.theme.span(Role::Faint, format!(" {}  ", meaning.text()))]),
            );
            *used += length + 2;
        }
    }
    lines.into_iter().filter(|it| it.1 > 0).map(|it| it.0).collect()
}
