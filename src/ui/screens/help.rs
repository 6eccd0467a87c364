//! The help page: the essential keys, the rules, the map's glyphs, and then every other key.

use ratatui::text::{Line, Span};
use strum::VariantArray;

use super::page::Page;
use crate::game::Mood;
use crate::grid::Dir;
use crate::ui::background::Background;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::scene::looks::{BLOW, FALLEN, FOOTSTEPS, Look, TOSSED_COIN, WALKED_INTO, prop_look};
use crate::ui::scene::map::cell::{Lighting, MapCell, Watch};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words;
use crate::world::{Item, PropKind, Tile};

/// The width of each of the page's two columns.
const COLUMN_WIDTH: u16 = 39;

/// With the arrows, these keys are enough for a whole career.
pub const CHIEF_KEYS: [Verb; 8] = [
    Verb::Confirm,
    Verb::Wait,
    Verb::Tools,
    Verb::NextMonster,
    Verb::Look,
    Verb::Inspector,
    Verb::Cancel,
    Verb::Help,
];

const RULES: [&str; 6] = [
    "Take the relic (*) and step on the exit. If you end a move on a watched tile, you are seen. On any other tile you are not. Nothing is left to luck.",
    "A habit (◆) is a routine with a trigger, such as a knock, a tossed coin, an open door or a dead lamp. A monster is blind (z) while it does the habit's chore. The same trigger twice within 20 turns makes it search.",
    "In a job, keep a monster in view for four turns to read its mind. Within 2 tiles of a calm monster that you have read, you can trade one of your habits for one of its own. Each mind trades once, and you can undo that once.",
    "A monster loses a turn when it notices you. It marks your tile a turn before it strikes, so keep moving. A shot is not marked, and hits whoever is in range. Get out of its sight, and be somewhere else when it arrives. You do not heal.",
    "Step into a monster to strike it. One blow fells a calm one that wears no armour, but fighting is loud. Nobody steps or strikes diagonally past a corner or a door's frame.",
    "A job is unranked once you take back a turn, ask for a hint or see every mind.",
];

pub fn page() -> Page {
    Page::new("Help", |width, settings| {
        let theme = &settings.theme;
        let heading = |text: &'static str| [Line::default(), theme.span(Role::Title, text).into()];
        let key = |action: KeyAction| {
            vec![
                theme.span(Role::Key, format!("{:>6} ", settings.keys.name(action))),
                theme.span(Role::Text, format!("{:<32}", action.about())),
            ]
        };
        let chief = CHIEF_KEYS.map(KeyAction::Do);
        let mut lines = styled_lines(
            "The arrow keys move. With Shift, Up goes north-east, Right south-east, and so on. These eight keys do the rest.",
            Role::Text,
            width,
            settings,
        );
        lines.extend(columns(chief.map(key).into(), width));
        lines.extend(heading("How to play"));
        lines.extend(styled_lines(&RULES.join("\n\n"), Role::Text, width, settings));
        lines.extend(heading("On the map"));
        lines.extend(columns(map_key(settings), width));
        lines.extend(heading("Every way to move"));
        lines.extend(movement(width, settings));
        lines.extend(heading("Shortcuts"));
        lines.extend(columns(
            KeyAction::all_but_moves().filter(|it| !chief.contains(it)).map(key).collect(),
            width,
        ));
        lines
    })
}

/// Lays entries out in two columns if there is room, and else in one.
fn columns(entries: Vec<Vec<Span<'static>>>, width: u16) -> Vec<Line<'static>> {
    let count = if width >= 2 * COLUMN_WIDTH { 2 } else { 1 };
    let (left, right) = entries.split_at(entries.len().div_ceil(count));
    let row = |(index, entry): (usize, &Vec<Span<'static>>)| {
        entry.iter().chain(right.get(index).into_iter().flatten()).cloned().collect()
    };
    left.iter().enumerate().map(row).collect()
}

/// A compass of every key that moves, in three rows, and a note on running.
fn movement(width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let rows = [
        [Some(Dir::NW), Some(Dir::N), Some(Dir::NE)],
        [Some(Dir::W), None, Some(Dir::E)],
        [Some(Dir::SW), Some(Dir::S), Some(Dir::SE)],
    ];
    let cell = |dir: Option<Dir>| {
        let keys: Vec<String> = dir
            .iter()
            .flat_map(|&dir| settings.keys.keys(KeyAction::Move(dir)))
            .map(|key| key.to_string())
            .collect();
        settings
            .theme
            .span(Role::Key, format!("{:^20}", if dir.is_some() { keys.join(" ") } else { "@".into() }))
    };
    let run = [Dir::W, Dir::S, Dir::N, Dir::E].map(|dir| settings.keys.name(KeyAction::Run(dir))).join(" ");
    let note = format!(
        "A step also strikes, opens a door or puts out a lamp. {run} and the like run. Click a tile to go there."
    );
    rows.into_iter()
        .map(|row| Line::from_iter(row.map(cell)))
        .chain(styled_lines(&note, Role::Text, width, settings))
        .collect()
}

fn map_key(settings: &Settings) -> Vec<Vec<Span<'static>>> {
    use Tile::*;
    let thing = |look: Look| MapCell { look: Some(look), ..MapCell::default() };
    let floor = |lighting, is_in_sight| MapCell::of_ground(Floor, lighting, is_in_sight);
    let watched = MapCell { watch: Some(Watch::Near), ..floor(Lighting::Plain, true) };
    let guard = |mood| MapCell::of_monster('g', mood, Dir::E);
    let mut entries = vec![
        (thing(('@', Role::Player)), "you"),
        (watched, "watched: you would be seen"),
        (MapCell { watch: Some(Watch::Far), ..watched }, "watched, farther from you"),
        (MapCell { is_in_selected_cone: true, ..watched }, "watched by the selected monster"),
        (floor(Lighting::Dark, true), "dark: seen only from close by"),
        (floor(Lighting::Lamplit(1), true), "lit by a lamp"),
        (floor(Lighting::Plain, false), "out of your sight"),
        (MapCell { is_in_range: true, ..floor(Lighting::Plain, true) }, "would be heard or noticed here"),
        (guard(Mood::Calm), "a monster, and the way it faces"),
        (MapCell { background: Background::Selected, ..guard(Mood::Calm) }, "the one in the inspector"),
        (guard(Mood::Curious), "drawn away by a habit"),
        (guard(Mood::Asleep), "blind: asleep, or at a chore"),
        (guard(Mood::Chasing), "after you"),
        (guard(Mood::Lost), "looks for you"),
        (thing(('→', Role::Step)), "its next steps, if you wait"),
        (thing(('X', Role::Lost)), "where it last saw you"),
        (thing((BLOW, Role::Chasing)), "a blow lands here next turn"),
        (thing((WALKED_INTO, Role::Watched)), "you would be walked into, or struck"),
        (thing((FOOTSTEPS, Role::Warning)), "footsteps"),
        (thing((FALLEN, Role::Asleep)), "a fallen monster"),
        (thing((TOSSED_COIN, Role::Loot)), "a coin that you tossed"),
        (thing((TOSSED_COIN, Role::Trigger)), "a trigger that it has noticed"),
    ];
    let tiles =
        [Wall, Window, Water, ShutDoor, OpenDoor, LockedDoor, WedgedDoor, Lamp, DeadLamp, Bell, Hiding, Hole];
    entries.extend(tiles.map(|tile| (MapCell::of_ground(tile, Lighting::Plain, true), words::tile(tile).0)));
    entries.push((MapCell::of_ground(ExitDown, Lighting::Plain, true), "stairs, or the exit"));
    entries.extend(
        [(PropKind::Decoy, "a decoy, set up"), (PropKind::Smoke, "a cloud of smoke")]
            .map(|(kind, name)| (thing(prop_look(kind)), name)),
    );
    entries.extend(Item::VARIANTS.iter().map(|&item| (thing((item.glyph(), Role::Loot)), item.kind().name)));
    let name_width = usize::from(COLUMN_WIDTH - settings.tile_columns()) - 1;
    let entry = |(cell, name): (MapCell, &str)| {
        cell.spans(settings)
            .chain([settings.theme.span(Role::Text, format!(" {name:<name_width$}"))])
            .collect()
    };
    entries.into_iter().map(entry).collect()
}
