//! The screen of a review: a game played back, and the debrief that walks through its causes.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::help;
use crate::grid::Dir;
use crate::session::{Intent, Milestone, Review, TaskAnswer, TaskId};
use crate::timeline::Cause;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::input::key::{KeyCode, KeyCombo};
use crate::ui::scene::compose;
use crate::ui::scene::text::SceneText;
use crate::ui::scene::viewport::Viewport;
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, styled_lines};

const TURNS_A_SECOND: [u32; 6] = [1, 2, 4, 8, 16, 32];
const LONG_STEP: i32 = 10;
const DEBRIEF_ROWS: usize = 8;

pub struct Replay {
    review: Review,
    viewport: Viewport,
    words: SceneText,
    is_playing: bool,
    /// An index into `TURNS_A_SECOND`.
    speed: usize,
    /// Whether play can go on from the turn that is shown.
    can_play_on: bool,
    /// The index of the selected line of the debrief.
    selected: usize,
}

impl Replay {
    pub fn new(review: Review) -> Self {
        let (viewport, words) = (Viewport::default(), SceneText::default());
        Self { review, viewport, words, is_playing: false, speed: 2, can_play_on: false, selected: 0 }
    }

    pub fn of_game_in_play(review: Review) -> Self {
        let mut replay = Self { can_play_on: true, ..Self::new(review) };
        replay.select(0);
        replay
    }

    fn is_debriefing(&self) -> bool {
        !self.review.causes.is_empty()
    }

    fn last_turn(&self) -> u32 {
        *self.review.turns().end()
    }

    /// Moves down the debrief, and shows that line's turn and monster.
    fn select(&mut self, by: i32) {
        self.selected = moved(self.selected, by, self.review.causes.len());
        let Some(&Cause { turn, monster, .. }) = self.review.causes.get(self.selected) else { return };
        self.review.go_to(turn);
        if let Some(id) = monster {
            self.viewport.pin(id);
        }
    }

    fn verb(&mut self, verb: Verb, context: &mut ScreenContext) -> Request {
        let turn = self.review.turn();
        match verb {
            Verb::Cancel => return Request::Back,
            Verb::Help => return Request::open(help::page()),
            Verb::Confirm if self.can_play_on && turn == self.last_turn() => return Request::Back,
            Verb::Confirm if self.can_play_on => return Request::Ask(Intent::Undo(self.last_turn() - turn)),
            Verb::Pause | Verb::Confirm => {
                let is_playing = !self.is_playing;
                if turn == self.last_turn() {
                    self.go_to(0);
                }
                self.is_playing = is_playing;
            }
            Verb::Inspector => self.review.toggle_minds(),
            Verb::Details => return Request::Adopt(self.viewport.toggle_details(context.outbox)),
            Verb::Faster => self.speed = moved(self.speed, 1, TURNS_A_SECOND.len()),
            Verb::Slower => self.speed = moved(self.speed, -1, TURNS_A_SECOND.len()),
            Verb::Why | Verb::Replay if self.is_debriefing() => self.review.close_debrief(),
            Verb::Why => {
                self.review.open_debrief(context.outbox);
                (self.selected, self.is_playing) = (0, false);
                self.select(0);
            }
            Verb::Wait => self.go_to(turn + 1),
            Verb::Rewind => self.go_to(turn.saturating_sub(1)),
            _ => {}
        }
        Request::Nothing
    }

    fn go_to(&mut self, turn: u32) {
        self.review.go_to(turn);
        self.is_playing = false;
        self.viewport.look_at_player();
    }

    fn jump(&mut self, is_forward: bool, milestone: Milestone) {
        if let Some(id) = self.review.jump(is_forward, milestone) {
            self.viewport.pin(id);
        }
        self.is_playing = false;
        self.viewport.look_at_player();
    }

    fn hints(&self, settings: &Settings) -> Vec<KeyHint> {
        let hint = |verb, label: &str| KeyHint::of(verb, label, settings);
        let moves = |dirs: &[Dir], label| KeyHint::moves(dirs, label, settings);
        let step = moves(&[Dir::W, Dir::E], "step");
        let (mut hints, play_on, other_page) = if self.is_debriefing() {
            (vec![moves(&[Dir::N, Dir::S], "jump to a line"), step], "play on from here", "replay")
        } else {
            let pause = hint(Verb::Pause, if self.is_playing { "pause" } else { "play" });
            (
                vec![pause, step, moves(&[Dir::N, Dir::S], "routine"), moves(&[Dir::SE], "sighting")],
                "play on",
                "why",
            )
        };
        hints.extend(self.can_play_on.then(|| hint(Verb::Confirm, play_on)));
        hints.extend([hint(Verb::Why, other_page), hint(Verb::Cancel, "back")]);
        hints
    }

    /// A bar of the whole game, with a `!` for each sighting.
    fn scrubber(&self, width: u16, settings: &Settings) -> Vec<Line<'static>> {
        let (theme, (first, last)) = (&settings.theme, self.review.turns().into_inner());
        let column = |turn: u32| {
            (u64::from(turn - first) * u64::from(width - 1) / u64::from(last - first).max(1)) as usize
        };
        let mut bar = vec![theme.span(Role::Faint, "─"); width.into()];
        for turn in self.review.turns_of(Milestone::Sighting) {
            bar[column(turn)] = theme.span(Role::Warning, "!");
        }
        bar[column(self.review.turn())] = theme.span(Role::Key, "█");
        let state = if self.is_playing { "Playing" } else { "Paused" };
        let text = format!(
            "{state} at turn {} of {last}; speed {} ",
            self.review.turn(),
            TURNS_A_SECOND[self.speed]
        );
        let keys = [Verb::Slower, Verb::Faster].map(|verb| settings.keys.name(verb)).join(" ");
        vec![bar.into(), vec![theme.span(Role::Title, text), theme.span(Role::Key, keys)].into()]
    }

    /// The selected line, with as many before and after it as fit.
    fn debrief(&self, width: u16, settings: &Settings) -> Vec<Line<'static>> {
        let (causes, mut lines, mut selection_ends) = (&self.review.causes, Vec::new(), 0);
        for (index, cause) in causes.iter().enumerate() {
            let role = if index == self.selected {
                Role::Selected
            } else if index + 1 == causes.len() {
                Role::Good
            } else {
                Role::Text
            };
            lines.extend(styled_lines(&cause.to_string(), role, width, settings));
            if index <= self.selected + 1 {
                selection_ends = lines.len();
            }
        }
        lines.into_iter().skip(selection_ends.saturating_sub(DEBRIEF_ROWS)).take(DEBRIEF_ROWS).collect()
    }
}

impl Screen for Replay {
    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        let turn = self.review.turn();
        match (gesture, gesture.action()) {
            (Gesture::Wheel(rows), _) if self.is_debriefing() => self.select(rows),
            _ if self.viewport.react(gesture, &self.review.view().knows) => {}
            (Gesture::Tick, _) => {
                self.review.go_to(turn + 1);
                self.is_playing = self.review.turn() < self.last_turn();
            }
            // Shift+Left and Shift+Right are matched by key code, since by default their actions are diagonal moves.
            (Gesture::Key(KeyCombo { code: code @ (KeyCode::Left | KeyCode::Right), modifiers }, ..), _)
                if modifiers.shift =>
            {
                self.go_to(turn.saturating_add_signed(if code == KeyCode::Left {
                    -LONG_STEP
                } else {
                    LONG_STEP
                }))
            }
            (_, Some(KeyAction::Do(verb))) => return self.verb(verb, context),
            (_, Some(KeyAction::Move(dir @ (Dir::N | Dir::S)))) if self.is_debriefing() => {
                self.select(dir.delta().1)
            }
            (_, Some(KeyAction::Move(dir @ (Dir::N | Dir::S)))) => {
                if let Some(id) = self.viewport.selected {
                    self.jump(dir == Dir::S, Milestone::ChangeOfRoutine(id));
                }
            }
            // PgUp and PgDn; Home and End.
            (_, Some(KeyAction::Move(dir @ (Dir::NE | Dir::SE)))) => {
                self.jump(dir == Dir::SE, Milestone::Sighting)
            }
            (_, Some(KeyAction::Move(Dir::NW))) => self.go_to(0),
            (_, Some(KeyAction::Move(Dir::SW))) => self.go_to(u32::MAX),
            (_, Some(KeyAction::Move(dir))) => self.go_to(turn.saturating_add_signed(dir.delta().0)),
            (_, Some(KeyAction::Run(dir))) => {
                self.go_to(turn.saturating_add_signed(LONG_STEP * dir.delta().0))
            }
            _ => {}
        }
        Request::Nothing
    }

    fn settle(&mut self, area: Rect, settings: &Settings) {
        let knows = self.review.view().knows;
        let frame = self.viewport.frame(area, &knows, false, settings);
        let width = frame.text_width();
        let has_log = !self.is_debriefing();
        let caption = if has_log { self.scrubber(width, settings) } else { self.debrief(width, settings) };
        let notice = self.review.notice.iter();
        let alerts = notice.flat_map(|it| styled_lines(it, Role::Warning, width, settings)).collect();
        self.words = SceneText {
            tag: Some("replay"),
            caption,
            alerts,
            has_log,
            hints: self.hints(settings),
            ..SceneText::default()
        };
        self.viewport.settle(frame, &knows, &self.words, None, settings);
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        compose::draw(&self.review.view(), &self.viewport, &self.words, None, settings, buffer);
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.review.awaits(task)
    }

    fn hear(&mut self, answer: TaskAnswer, _: &mut ScreenContext) -> Request {
        self.review.hear(answer);
        if self.selected + 1 == self.review.causes.len() {
            self.select(0);
        }
        Request::Nothing
    }

    fn tick_interval(&self) -> Option<Duration> {
        self.is_playing.then(|| Duration::from_secs(1) / TURNS_A_SECOND[self.speed])
    }
}
