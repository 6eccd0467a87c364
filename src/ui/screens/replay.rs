//! A game played back with every mind open, and the debrief that walks through its causes.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::{Gesture, Hint, Order, Page, Question, hint_line, moved, styled_lines};
use crate::game::{Event, Game, Happening};
use crate::grid::Dir;
use crate::save::Playthrough;
use crate::solver::latest_way_out;
use crate::timeline::{Cause, Timeline, debrief};
use crate::ui::Session;
use crate::ui::actions::{Action, Verb};
use crate::ui::advice::Errand;
use crate::ui::app::{Desk, Request};
use crate::ui::input::Input;
use crate::ui::scene::{Lens, Scene};
use crate::ui::theme::Role;

const TURNS_A_SECOND: [u32; 6] = [1, 2, 4, 8, 16, 32];
const DEBRIEF_ROWS: usize = 8;

/// Whether play can go on from the turn that is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Resumable {
    No,
    Freely,
    AsPractice,
}

struct Debrief {
    /// The last line is the way out.
    lines: Vec<Cause>,
    selected: usize,
    _search: Errand,
}

pub struct Replay {
    timeline: Timeline,
    game: Game,
    lens: Lens,
    is_playing: bool,
    /// An index into `TURNS_A_SECOND`.
    speed: usize,
    resumable: Resumable,
    notice: Option<String>,
    debrief: Option<Debrief>,
}

impl Replay {
    /// Of a recording that the rules no longer reproduce, it shows as much as they do.
    pub fn of(playthrough: Playthrough) -> Self {
        let notice = playthrough.broken_past_notice();
        let timeline = playthrough.broken_past.map_or(playthrough.timeline, |past| *past);
        let (game, lens) = (timeline.start().clone(), Lens::new(true));
        Self {
            timeline,
            game,
            lens,
            is_playing: false,
            speed: 2,
            resumable: Resumable::No,
            notice,
            debrief: None,
        }
    }

    pub fn of_game_in_play(session: &Session) -> Self {
        let resumable = if session.is_for_score() { Resumable::AsPractice } else { Resumable::Freely };
        Self { resumable, ..Self::of(Playthrough { broken_past: None, ..session.playthrough.clone() }) }
    }

    pub fn with_debrief(mut self, desk: &Desk) -> Self {
        self.open_debrief(desk);
        self
    }

    fn open_debrief(&mut self, desk: &Desk) {
        let mut lines = debrief(&self.timeline);
        lines.push(Cause {
            turn: self.timeline.now().turn(),
            monster: None,
            sentence: "the solver is looking for a way out…".into(),
        });
        let (timeline, post) = (self.timeline.clone(), desk.post.clone());
        let search = Errand::start(move |cancelled| {
            let turn = latest_way_out(&timeline, cancelled);
            if !cancelled.load(std::sync::atomic::Ordering::Relaxed) {
                let _ = post.send(Input::WayOut { hash: timeline.now().hash(), turn });
            }
        });
        (self.debrief, self.is_playing) = (Some(Debrief { lines, selected: 0, _search: search }), false);
        self.select(0);
    }

    pub fn hear_of_way_out(&mut self, hash: u64, turn: Option<u32>) {
        let last = self.debrief.as_mut().and_then(|debrief| debrief.lines.last_mut());
        if let Some(last) = last.filter(|_| hash == self.timeline.now().hash()) {
            (last.turn, last.sentence) =
                (turn.unwrap_or(last.turn), crate::words::way_out(turn.is_some()).into());
            self.select(0);
        }
    }

    /// Moves down the debrief, and shows that line's turn and monster.
    fn select(&mut self, by: i32) {
        let Some(debrief) = &mut self.debrief else { return };
        debrief.selected = moved(debrief.selected, by, debrief.lines.len());
        let Cause { turn, monster, .. } = debrief.lines[debrief.selected];
        self.game = self.timeline.seek(turn);
        monster.into_iter().for_each(|id| self.lens.pin(id));
    }

    pub fn tick_interval(&self) -> Option<Duration> {
        self.is_playing.then(|| Duration::from_secs(1) / TURNS_A_SECOND[self.speed])
    }

    pub fn react(&mut self, gesture: Gesture, desk: &Desk) -> Request {
        let turn = self.game.turn();
        match (gesture, gesture.action()) {
            (Gesture::Wheel(rows), _) if self.debrief.is_some() => self.select(rows),
            _ if self.lens.react(gesture, &self.game) => {}
            (Gesture::Tick, _) => {
                self.game = self.timeline.seek(turn + 1);
                self.is_playing = self.game.turn() < self.timeline.now().turn();
            }
            (_, Some(Action::Do(verb))) => return self.verb(verb, desk),
            (_, Some(Action::Move(dir @ (Dir::N | Dir::S)))) if self.debrief.is_some() => {
                self.select(dir.delta().1)
            }
            (_, Some(Action::Move(dir @ (Dir::N | Dir::S)))) => {
                let watched = self.lens.selected(&self.game).map(|it| it.id());
                self.jump(
                    dir == Dir::S,
                    |what| matches!(what, Happening::Changed { id, .. } if Some(id) == watched),
                );
            }
            // PgUp and PgDn; Home and End.
            (_, Some(Action::Move(dir @ (Dir::NE | Dir::SE)))) => {
                self.jump(dir == Dir::SE, |what| {
                    matches!(what, Happening::Sighted { .. } | Happening::RanInto { .. })
                });
            }
            (_, Some(Action::Move(Dir::NW))) => self.go_to(0),
            (_, Some(Action::Move(Dir::SW))) => self.go_to(u32::MAX),
            (_, Some(Action::Move(dir))) => self.go_to(turn.saturating_add_signed(dir.delta().0)),
            (_, Some(Action::Run(dir))) => self.go_to(turn.saturating_add_signed(10 * dir.delta().0)),
            _ => {}
        }
        Request::Nothing
    }

    fn verb(&mut self, verb: Verb, desk: &Desk) -> Request {
        let order = Order::RewindTo(self.game.turn());
        match verb {
            Verb::Cancel => return Request::Back,
            Verb::Help => return Request::open(Page::help(desk)),
            Verb::Confirm if self.resumable == Resumable::Freely => return Request::Order(order),
            Verb::Confirm if self.resumable == Resumable::AsPractice => {
                return Request::open(Question::practice("Going back", order));
            }
            Verb::Pause | Verb::Confirm => {
                let is_playing = !self.is_playing;
                if self.game.turn() == self.timeline.now().turn() {
                    self.go_to(0);
                }
                self.is_playing = is_playing;
            }
            Verb::Faster => self.speed = moved(self.speed, 1, TURNS_A_SECOND.len()),
            Verb::Slower => self.speed = moved(self.speed, -1, TURNS_A_SECOND.len()),
            Verb::Why | Verb::Replay if self.debrief.is_some() => self.debrief = None,
            Verb::Why => self.open_debrief(desk),
            Verb::Wait => self.go_to(self.game.turn() + 1),
            Verb::Rewind => self.go_to(self.game.turn().saturating_sub(1)),
            _ => {}
        }
        Request::Nothing
    }

    fn go_to(&mut self, turn: u32) {
        (self.game, self.is_playing) = (self.timeline.seek(turn), false);
        self.lens.look_at_player();
    }

    /// To the next or the last event of a kind, or to that end of the game.
    fn jump(&mut self, forward: bool, is_wanted: impl Fn(Happening) -> bool) {
        let (turn, is_wanted) = (self.game.turn(), |(_, event): &(u32, Event)| is_wanted(event.what));
        let found = match forward {
            true => self.timeline.events(turn + 1..=u32::MAX).find(is_wanted),
            false => self.timeline.events(0..=turn.saturating_sub(1)).rfind(is_wanted),
        };
        found.and_then(|(_, event)| event.what.monster()).into_iter().for_each(|id| self.lens.pin(id));
        self.go_to(found.map_or(if forward { u32::MAX } else { 0 }, |(turn, _)| turn));
    }

    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let width = self.lens.text_width(buffer.area);
        let scene = Scene {
            timeline: &self.timeline,
            game: &self.game,
            lens: &self.lens,
            cursor: None,
            tag: Some("replay".into()),
            caption: self
                .debrief
                .as_ref()
                .map_or_else(|| self.scrubber(width, desk), |debrief| debrief.lines(width, desk)),
            alerts: self
                .notice
                .iter()
                .flat_map(|notice| styled_lines(notice, Role::Warning, width, desk))
                .collect(),
            has_log: self.debrief.is_none(),
        };
        scene.draw(desk, buffer);
        let hint = |verb, label: &str| Hint::of(verb, label, desk);
        let mut hints = vec![Hint::moves(&[Dir::W, Dir::E], "step", desk)];
        if self.debrief.is_some() {
            hints.insert(0, Hint::moves(&[Dir::N, Dir::S], "jump to a line", desk));
        } else {
            hints.insert(0, hint(Verb::Pause, if self.is_playing { "pause" } else { "play" }));
            hints.push(Hint::moves(&[Dir::N, Dir::S], "routine", desk));
            hints.push(Hint::moves(&[Dir::SE], "sighting", desk));
        }
        hints.extend((self.resumable != Resumable::No).then(|| {
            hint(Verb::Confirm, if self.debrief.is_some() { "play on from here" } else { "play on" })
        }));
        hints.extend([
            hint(Verb::Why, if self.debrief.is_some() { "replay" } else { "why" }),
            hint(Verb::Cancel, "back"),
        ]);
        hint_line(hints, desk, buffer);
    }

    /// A bar of the whole game, with a `!` for each sighting.
    fn scrubber(&self, width: u16, desk: &Desk) -> Vec<Line<'static>> {
        let (first, last) = (self.timeline.start().turn(), self.timeline.now().turn());
        let column = |turn: u32| {
            (u64::from(turn - first) * u64::from(width - 1) / u64::from(last - first).max(1)) as usize
        };
        let mut bar = vec![desk.theme.span(Role::Faint, "─"); width.into()];
        for (turn, _) in self
            .timeline
            .events(first..=last)
            .filter(|(_, event)| matches!(event.what, Happening::Sighted { .. }))
        {
            bar[column(turn)] = desk.theme.span(Role::Warning, "!");
        }
        bar[column(self.game.turn())] = desk.theme.span(Role::Key, "█");
        let state = if self.is_playing { "Playing" } else { "Paused" };
        let text =
            format!("{state} at turn {} of {last}; speed {} ", self.game.turn(), TURNS_A_SECOND[self.speed]);
        let keys = [Verb::Slower, Verb::Faster].map(|verb| desk.keys.name(verb.into())).join(" ");
        vec![bar.into(), vec![desk.theme.span(Role::Title, text), desk.theme.span(Role::Key, keys)].into()]
    }
}

impl Debrief {
    /// The selected line, with as many before and after it as fit.
    fn lines(&self, width: u16, desk: &Desk) -> Vec<Line<'static>> {
        let (mut lines, mut selection_ends) = (Vec::new(), 0);
        for (index, cause) in self.lines.iter().enumerate() {
            let role = if index == self.selected {
                Role::Selected
            } else if index + 1 == self.lines.len() {
                Role::Good
            } else {
                Role::Text
            };
            lines.extend(styled_lines(&cause.to_string(), role, width, desk));
            selection_ends = if index <= self.selected + 1 { lines.len() } else { selection_ends };
        }
        lines.into_iter().skip(selection_ends.saturating_sub(DEBRIEF_ROWS)).take(DEBRIEF_ROWS).collect()
    }
}
