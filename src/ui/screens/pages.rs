//! What the pages say: help, the bestiary, the scores and the message history.

use ratatui::text::{Line, Span};
use strum::VariantArray;

use super::page::PAGE_WIDTH;
use super::{Page, styled_lines};
use crate::game::{Mood, Outcome};
use crate::grid::Dir;
use crate::level::Bestiary;
use crate::timeline::Timeline;
use crate::ui::actions::{Action, Verb};
use crate::ui::app::Desk;
use crate::ui::scene::{WATCHED_FLOOR, mood_look, tile_look, tone_role};
use crate::ui::theme::Role;
use crate::words;
use crate::world::{Item, Tile};

const RULES: [&str; 4] = [
    "Pick up every relic and step on the exit. End a move on a watched tile and you are seen; on any other, you are not. \
     Nothing is left to luck.",
    "A calm monster loses a turn when it notices you. After that it strikes as it closes in, and you do not heal. Break its line \
     of sight, and be somewhere else when it arrives.",
    "Step into a monster to strike it: one blow fells a calm one, but fighting is loud. Walking is silent. Nobody steps or strikes \
     diagonally past a corner, or past the frame of a door.",
    "A heist has no hints, and counts as practice once you open the inspector or take back a turn.",
];

impl Page {
    pub fn help(desk: &Desk) -> Self {
        let theme = &desk.theme;
        let heading = |text: &'static str| [Line::default(), theme.span(Role::Title, text).into()];
        let mut lines = movement(desk);
        lines.push(Line::default());
        let key = |&verb: &Verb| {
            [
                theme.span(Role::Key, format!("{:>6} ", desk.keys.name(verb.into()))),
                theme.span(Role::Text, format!("{:<32}", verb.about().1)),
            ]
        };
        lines.extend(two_columns(Verb::VARIANTS.iter().map(key).collect()));
        lines.extend(heading("How to play"));
        lines.extend(RULES.iter().flat_map(|rule| styled_lines(rule, Role::Text, PAGE_WIDTH, desk)));
        lines.extend(heading("On the map"));
        lines.extend(two_columns(map_key(desk)));
        Self::new("Help", lines)
    }

    pub fn bestiary(bestiary: &Bestiary, desk: &Desk) -> Self {
        let (theme, mut lines) = (&desk.theme, Vec::new());
        for species in &bestiary.species {
            let kind = &species.kind;
            let routines: Vec<String> = kind.routines.iter().map(ToString::to_string).collect();
            let hp = if kind.invulnerable { "invulnerable".into() } else { format!("hp {}", kind.hp) };
            let figures = format!(
                "{hp}, damage {}, speed {}, sight {}, cone {}°",
                kind.damage, kind.speed, kind.sight, kind.cone
            );
            lines.push(Line::from(vec![
                theme.span(Role::Calm, format!("{} {:<11}", kind.glyph, kind.name)),
                theme.span(Role::Faint, figures),
            ]));
            let mind = format!("{}; {} steering", routines.join(", "), kind.steering);
            for (text, role) in
                [(&mind, Role::Future), (&species.about, Role::Text), (&species.flaw, Role::Good)]
            {
                let indented =
                    |line: Line<'static>| Line::from_iter([Span::raw("  ")].into_iter().chain(line.spans));
                lines.extend(styled_lines(text, role, PAGE_WIDTH - 2, desk).into_iter().map(indented));
            }
            lines.push(Line::default());
        }
        Self::new("Bestiary (a level may make its own monsters faster or tougher)", lines)
    }

    pub fn scores(desk: &Desk) -> Self {
        let runs = match desk.store.scores() {
            Ok(scores) => scores.runs,
            Err(error) => return Self::trouble("The scores do not open", &error, desk),
        };
        let heading = if runs.is_empty() {
            "No heist has ended yet."
        } else {
            " score  ending    turns  gold  seen  seed"
        };
        let mut lines = vec![desk.theme.span(Role::Faint, heading).into()];
        lines.extend(runs.iter().map(|run| {
            let ending = if run.outcome == Outcome::Won { "got away" } else { "died" };
            let (role, mark) = if run.practice { (Role::Faint, "practice") } else { (Role::Text, "") };
            let row = format!(
                "{:>6}  {ending:<8}{:>7}{:>6}{:>6}  {:<12} {mark}",
                run.points, run.turns, run.gold, run.sightings, run.seed
            );
            Line::from(desk.theme.span(role, row))
        }));
        Self::new("Scores", lines)
    }

    pub fn messages(timeline: &Timeline, desk: &Desk) -> Self {
        let level = timeline.now().level();
        let mut lines = styled_lines(&words::briefing(level), Role::Title, PAGE_WIDTH, desk);
        lines.extend(timeline.events(0..=timeline.now().turn()).filter_map(|(turn, event)| {
            let message = desk.theme.span(tone_role(event.what), words::message(level, event, false)?);
            Some(Line::from(vec![desk.theme.span(Role::Faint, format!("{turn:>5}  ")), message]))
        }));
        Self::new("Messages", lines).scrolled_to_end()
    }
}

fn two_columns(entries: Vec<[Span<'static>; 2]>) -> Vec<Line<'static>> {
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let row = |(index, entry): (usize, &[Span<'static>; 2])| {
        entry.iter().chain(right.get(index).into_iter().flatten()).cloned().collect()
    };
    left.iter().enumerate().map(row).collect()
}

/// A compass of every key that moves, in three rows.
fn movement(desk: &Desk) -> Vec<Line<'static>> {
    let rows = [
        [Some(Dir::NW), Some(Dir::N), Some(Dir::NE)],
        [Some(Dir::W), None, Some(Dir::E)],
        [Some(Dir::SW), Some(Dir::S), Some(Dir::SE)],
    ];
    let run = [Dir::W, Dir::S, Dir::N, Dir::E].map(|dir| desk.keys.name(Action::Run(dir))).join(" ");
    let notes = [
        "These move, strike and open doors.".into(),
        format!("{run} and the like run."),
        "Click a tile to go there.".into(),
    ];
    let cell = |dir: Option<Dir>| {
        let keys: Vec<String> = dir
            .into_iter()
            .flat_map(|dir| desk.keys.keys(Action::Move(dir)))
            .map(|key| key.to_string())
            .collect();
        desk.theme.span(
            if dir.is_some() { Role::Key } else { Role::Player },
            format!("{:^13}", if dir.is_some() { keys.join(" ") } else { "@".into() }),
        )
    };
    rows.into_iter()
        .zip(notes)
        .map(|(row, note)| {
            row.map(cell).into_iter().chain([desk.theme.span(Role::Text, format!("   {note}"))]).collect()
        })
        .collect()
}

fn map_key(desk: &Desk) -> Vec<[Span<'static>; 2]> {
    use Tile::{ExitDown, Floor, OpenDoor, Shadow, ShutDoor, Wall, Water, Window};
    let entry = |glyph: char, role, name: &str| {
        [desk.theme.span(role, glyph.to_string()), desk.theme.span(Role::Text, format!(" {name:<37}"))]
    };
    let mut entries = vec![
        entry('@', Role::Player, "you"),
        entry(WATCHED_FLOOR, Role::Watched, "watched: you would be seen"),
    ];
    entries.extend([Floor, Shadow, Water, Wall, Window, ShutDoor, OpenDoor, ExitDown].map(|tile| {
        let (glyph, role) = tile_look(tile, true);
        entry(glyph, role, if tile == ExitDown { "stairs, or the exit" } else { words::tile(tile).0 })
    }));
    entries.push(entry(tile_look(Floor, false).0, Role::Remembered, "remembered, not in sight"));
    entries.push(entry('░', Role::Blueprint, "a wall that only the inspector knows"));
    entries.push(entry('1', Role::Step, "a monster's next steps, if you wait"));
    entries.push(entry('∘', Role::Future, "its gaze three turns from now"));
    entries.push(entry('X', Role::Lost, "where it last saw you"));
    entries.push(entry('♪', Role::Warning, "footsteps"));
    entries.extend(Item::VARIANTS.iter().map(|&item| entry(item.glyph(), Role::Loot, item.kind().name)));
    entries.extend(Mood::VARIANTS.iter().map(|&mood| {
        let (mark, role) = mood_look(mood);
        entry('g', role, &format!("{mark:<2} {}", words::mood(mood)))
    }));
    entries
}
