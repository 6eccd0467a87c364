//! The contents of the help, bestiary and message pages.

use std::sync::Arc;

use ratatui::text::{Line, Span};
use strum::VariantArray;

use super::page::Page;
use crate::ai::{Category, Kind};
use crate::game::{Knowledge, Mood};
use crate::grid::Dir;
use crate::level::Bestiary;
use crate::session::{LogMessage, View};
use crate::text::count;
use crate::ui::columns::{self, pad};
use crate::ui::input::actions::KeyAction;
use crate::ui::scene::looks::{
    BLIND, BLOW, FALLEN, RIPPLE, TOSSED_COIN, WALKED_INTO, WATCHED_FLOOR, mood_look, prop_look, tile_look,
    tone_role,
};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words;
use crate::world::{Item, PropKind, Tile};

/// The width of each of the help page's two columns.
const COLUMN_WIDTH: u16 = 39;

const RULES: [&str; 6] = [
    "Pick up every relic and step on the exit. End a move on a watched tile and you are seen; on any other, you are not. \
     Nothing is left to luck.",
    "A calm monster loses a turn when it notices you. After that it marks your tile as it closes in, and strikes there a turn later, so keep moving. You do not heal. Break its line \
     of sight, and be somewhere else when it arrives.",
    "Step into a monster to strike it: one blow fells a calm one, but fighting is loud. Walking is silent. Nobody steps or strikes \
     diagonally past a corner, or past the frame of a door.",
    "A habit (◆) is a routine with a trigger that you can pull: a knock, a tossed coin, an open door or a dead lamp. A monster notices these all round, and is blind while it does its chore. The same trigger twice within 20 turns makes it search.",
    "Within 2 tiles of a calm monster that you have read, you can trade one of your habits for one of its own. Each mind trades once, and you can undo that once. You see what would come of it before you commit.",
    "On a job the inspector is free, and shows what you know: watch a monster for four turns to read its whole mind. There are no hints, and a run counts as practice once you take back a turn or see every mind.",
];

pub fn help() -> Page {
    Page::new("Help", |width, settings| {
        let theme = &settings.theme;
        let heading = |text: &'static str| [Line::default(), theme.span(Role::Title, text).into()];
        let mut lines = movement(width, settings);
        lines.push(Line::default());
        let key = |action: KeyAction| {
            [
                theme.span(Role::Key, format!("{:>6} ", settings.keys.name(action))),
                theme.span(Role::Text, format!("{:<32}", action.about())),
            ]
        };
        lines.extend(columns(KeyAction::all_but_moves().map(key).collect(), width));
        lines.extend(heading("How to play"));
        lines.extend(RULES.iter().flat_map(|rule| styled_lines(rule, Role::Text, width, settings)));
        lines.extend(heading("On the map"));
        lines.extend(columns(map_key(settings), width));
        lines
    })
}

/// The page that describes the built-in monsters.
pub fn bestiary(bestiary: Arc<Bestiary>) -> Page {
    let kinds = bestiary.species.iter().map(|species| species.kind.clone()).collect();
    page_of_kinds("Bestiary", kinds, bestiary)
}

/// Each sort of monster that this level has, as far as the player knows.
pub fn bestiary_of_level(knows: &Knowledge) -> Page {
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in knows.kinds() {
        if !kinds.iter().any(|listed| {
            listed.name == kind.name
                && words::figures(listed) == words::figures(kind)
                && listed.behaves_like(kind)
        }) {
            kinds.push(kind.clone());
        }
    }
    page_of_kinds("The monsters of this level", kinds, knows.level().rules.bestiary.clone())
}

fn page_of_kinds(title: &'static str, kinds: Vec<Kind>, bestiary: Arc<Bestiary>) -> Page {
    Page::new(title, move |width, settings| {
        let (theme, mut lines) = (&settings.theme, Vec::new());
        if kinds.is_empty() {
            lines.push(theme.span(Role::Faint, "You know of none.").into());
        }
        for kind in &kinds {
            let description = words::describe(kind, &bestiary);
            let routines: Vec<&str> = kind.routines.iter().map(|routine| routine.name()).collect();
            let (name, figures) = (format!("{} {} ", kind.glyph, pad(&kind.name, 10)), words::figures(kind));
            if columns::width(&name) + columns::width(&figures) <= width.into() {
                lines.push(Line::from(vec![theme.span(Role::Calm, name), theme.span(Role::Faint, figures)]));
            } else {
                lines.extend(styled_lines(&name, Role::Calm, width, settings));
                lines.extend(styled_lines(&figures, Role::Faint, width, settings));
            }
            let mind = format!("{}; {} steering", routines.join(", "), kind.steering);
            let habits = kind
                .routines
                .iter()
                .copied()
                .filter(|it| it.spec().category == Category::Habit && !it.is_script());
            let habits = words::habits(habits).map(|habits| format!("Habits: {habits}.")).unwrap_or_default();
            for (text, role) in [
                (&mind, Role::Future),
                (&habits, Role::Warning),
                (&description.about, Role::Text),
                (&description.flaw, Role::Good),
            ] {
                let indented =
                    |line: Line<'static>| Line::from_iter([Span::raw("  ")].into_iter().chain(line.spans));
                lines.extend(styled_lines(text, role, width - 2, settings).into_iter().map(indented));
            }
            lines.push(Line::default());
        }
        lines
    })
}

/// The page of messages. It also has the full text of the brief and of all else that the game's screen may shorten.
pub fn messages(view: &View) -> Page {
    let (knows, level) = (&view.knows, view.knows.level());
    let (name, briefing) = (level.name().to_owned(), words::briefing(level));
    let messages: Vec<LogMessage> = view.messages(0..=knows.turn(), None).collect();
    let room = knows.room().map(|room| format!("This is {room}."));
    let chime =
        level.next_chime(knows.turn()).map(|(says, turns)| format!("In {} {says}.", count(turns, "turn")));
    let has_messages = !messages.is_empty();
    let page = Page::new("Messages", move |width, settings| {
        let mut lines = styled_lines(&name, Role::Title, width, settings);
        lines.extend(styled_lines(&settings.keys.spell_out(&briefing), Role::Brief, width, settings));
        for LogMessage { turn, what, text } in &messages {
            for (index, mut line) in
                styled_lines(text, tone_role(*what), width - 7, settings).into_iter().enumerate()
            {
                let turn = if index == 0 { turn.to_string() } else { String::new() };
                line.spans.insert(0, settings.theme.span(Role::Faint, format!("{turn:>5}  ")));
                lines.push(line);
            }
        }
        lines.extend(room.iter().chain(&chime).flat_map(|it| styled_lines(it, Role::Text, width, settings)));
        lines
    });
    if has_messages { page.scrolled_to_end() } else { page }
}

/// Lays entries out in two columns if there is room, and else in one.
fn columns(entries: Vec<[Span<'static>; 2]>, width: u16) -> Vec<Line<'static>> {
    let count = if width >= 2 * COLUMN_WIDTH { 2 } else { 1 };
    let (left, right) = entries.split_at(entries.len().div_ceil(count));
    let row = |(index, entry): (usize, &[Span<'static>; 2])| {
        entry.iter().chain(right.get(index).into_iter().flatten()).cloned().collect()
    };
    left.iter().enumerate().map(row).collect()
}

/// A compass of every key that moves, in three rows.
fn movement(width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let rows = [
        [Some(Dir::NW), Some(Dir::N), Some(Dir::NE)],
        [Some(Dir::W), None, Some(Dir::E)],
        [Some(Dir::SW), Some(Dir::S), Some(Dir::SE)],
    ];
    let run = [Dir::W, Dir::S, Dir::N, Dir::E].map(|dir| settings.keys.name(KeyAction::Run(dir))).join(" ");
    let notes = [
        "These move, strike and open doors.".into(),
        format!("{run} and the like run."),
        "Click a tile to go there.".into(),
    ];
    let cell = |dir: Option<Dir>| {
        let Some(dir) = dir else { return settings.theme.span(Role::Player, format!("{:^13}", "@")) };
        let keys: Vec<String> = settings.keys.keys(KeyAction::Move(dir)).map(|key| key.to_string()).collect();
        settings.theme.span(Role::Key, format!("{:^13}", keys.join(" ")))
    };
    let mut lines: Vec<Line> = rows.into_iter().map(|row| Line::from_iter(row.map(cell))).collect();
    for (index, note) in notes.into_iter().enumerate() {
        let note = settings.theme.span(Role::Text, format!("   {note}"));
        if width >= 2 * COLUMN_WIDTH {
            lines[index].push_span(note);
        } else {
            lines.push(note.into());
        }
    }
    lines
}

fn map_key(settings: &Settings) -> Vec<[Span<'static>; 2]> {
    use Tile::*;
    let entry = |glyph: char, role, name: &str| {
        [
            settings.theme.span(role, glyph.to_string()),
            settings.theme.span(Role::Text, format!(" {name:<37}")),
        ]
    };
    let mut entries = vec![
        entry('@', Role::Player, "you"),
        entry(WATCHED_FLOOR, Role::Watched, "watched: you would be seen"),
    ];
    let ground = [Floor, Shadow, Water, Wall, Window, ShutDoor, OpenDoor, LockedDoor, WedgedDoor, ExitDown];
    for tile in ground.into_iter().chain([Lamp, DeadLamp, Bell, Hiding, Hole]) {
        let name = if tile == ExitDown { "stairs, or the exit" } else { words::tile(tile).0 };
        let (glyph, role) = tile_look(tile, true);
        entries.push(entry(glyph, role, name));
    }
    entries.push(entry(tile_look(Floor, false).0, Role::Remembered, "remembered, not in sight"));
    entries.push(entry('░', Role::Blueprint, "a wall that only the inspector knows"));
    entries.push(entry('→', Role::Step, "a monster's next steps, if you wait"));
    entries.push(entry('▸', Role::Text, "the way that a monster faces"));
    entries.push(entry(WATCHED_FLOOR, Role::Gaze, "watched, out of your sight"));
    entries.push(entry('¿', Role::Thought, "a searcher has yet to look here"));
    entries.push(entry('∘', Role::Future, "watched three turns from now"));
    entries.push(entry('X', Role::Lost, "where it last saw you"));
    entries.push(entry(WALKED_INTO, Role::Watched, "you would be walked into, or struck"));
    entries.push(entry(BLOW, Role::Bad, "round you: a blow lands on your tile"));
    entries.push(entry(BLIND, Role::Count, "and a count: blind for so many turns"));
    entries.push(entry(TOSSED_COIN, Role::Loot, "a coin that you tossed"));
    entries.push(entry(TOSSED_COIN, Role::Trigger, "a trigger that it has noticed"));
    entries.push(entry('∴', Role::Thought, "how far it notices triggers"));
    entries.push(entry(FALLEN, Role::Asleep, "a fallen monster"));
    entries.extend([PropKind::Decoy, PropKind::Smoke].map(|kind| {
        let (glyph, role) = prop_look(kind);
        entry(glyph, role, &format!("{}, in use", words::prop(kind).0))
    }));
    entries.push(entry('♪', Role::Warning, "footsteps"));
    entries.push(entry(RIPPLE, Role::Warning, "how far a noise carries"));
    entries.push(entry('2', Role::Faint, "beside a monster: its number"));
    entries.extend(Item::VARIANTS.iter().map(|&item| entry(item.glyph(), Role::Loot, item.kind().name)));
    entries.extend(Mood::VARIANTS.iter().map(|&mood| {
        let (mark, role) = mood_look(mood);
        entry('g', role, &format!("{mark:<2} {}", words::mood(mood)))
    }));
    entries
}
