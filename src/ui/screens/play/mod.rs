//! The screen on which the game is played. It turns each key into an intent, and shows the session's reply.

mod aiming;
mod choices;
mod cursor;
mod hideout;
mod hints;
mod mode;
mod previewing;
mod text;
mod trading;
mod verbs;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::cursor::Cursor;
use self::hideout::HideoutScreen;
use self::mode::Mode;
use self::previewing::Previewing;
use self::text::PlayText;

use super::question::Question;
use super::replay::Replay;

use crate::game::Command;

use crate::session::{Intent, Journey, LevelPreview, Outbox, Reply, Seed, Session, TaskAnswer, TaskId, View};
use crate::source::Report;
use crate::ui::event::Opening;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::Gesture;
use crate::ui::input::key::{Press, REPEAT_GAP};
use crate::ui::scene::compose;
use crate::ui::scene::motion::{FRAME_TIME, Motion};
use crate::ui::scene::text::SceneText;
use crate::ui::scene::viewport::Viewport;
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;

pub struct Play {
    pub session: Session,
    viewport: Viewport,
    mode: Mode,
    /// The message in reply to the last key.
    notice: Option<String>,
    /// Why the watched file does not load.
    broken_edit: Option<Report>,
    words: SceneText,
    /// A risky move that is delayed for a moment, to find out whether its key is being held.
    delayed_move: Option<Intent>,
    previewing: Previewing,
    motion: Motion,
    /// The screen that replaces the map between the jobs of a career.
    hideout: Option<HideoutScreen>,
    /// The latest turn that has been animated, or would have been with motion on.
    turn_shown: u32,
}

impl Play {
    pub fn new(session: Session) -> Self {
        Self {
            turn_shown: session.view().knows.turn(),
            motion: Motion::default(),
            hideout: None,
            session,
            viewport: Viewport::default(),
            mode: Mode::Moving,
            notice: None,
            broken_edit: None,
            words: SceneText::default(),
            delayed_move: None,
            previewing: Previewing::default(),
        }
    }

    /// Takes in a change to the watched level file.
    pub fn reload(&mut self, level: Result<LevelPreview, Report>, outbox: &mut Outbox) {
        match level {
            Ok(level) => {
                self.notice = Some(self.session.reload(&level, outbox));
                self.turn_shown = self.session.view().knows.turn();
                (self.broken_edit, self.mode, self.motion) = (None, Mode::Moving, Motion::default());
                self.previewing = Previewing::default();
            }
            Err(report) => self.broken_edit = Some(report),
        }
    }

    pub fn ask(&mut self, intent: Intent, outbox: &mut Outbox) -> Request {
        let reply = self.session.ask(intent, outbox);
        self.show(reply)
    }

    pub fn agree(&mut self, intent: Intent, outbox: &mut Outbox) -> Request {
        let reply = self.session.agree(intent, outbox);
        self.show(reply)
    }

    fn show(&mut self, reply: Reply) -> Request {
        self.notice = match reply {
            Reply::Changed(notice) => {
                self.previewing.forget_the_door_or_lamp();
                self.viewport.look_at_player();
                notice
            }
            Reply::Says(notice) => Some(notice),
            Reply::Pending(notice) => notice.map(String::from),
            Reply::Asks(question) => return Request::open(Question::before(question.intent, question.text)),
            Reply::Review(review) => return Request::open(Replay::of_game_in_play(*review)),
            Reply::Replay(review) => return Request::open(Replay::new(*review)),
            Reply::AnotherCareer => return Request::Play(Opening::Career(Seed::Fresh)).after_saving(),
        };
        Request::Nothing
    }

    fn say(&mut self, notice: impl Into<String>) -> Request {
        self.notice = Some(notice.into());
        Request::Nothing
    }

    fn enter(&mut self, mode: Mode) -> Request {
        self.mode = mode;
        Request::Nothing
    }

    fn command(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        let settings = context.settings;
        if self.viewport.react(gesture, &self.session.view().knows) {
            return Request::Nothing;
        }
        match (gesture, gesture.action()) {
            (_, Some(KeyAction::Do(Verb::Details))) => {
                Request::Adopt(self.viewport.toggle_details(context.outbox))
            }
            (Gesture::Key(_, Press::Held, _), Some(KeyAction::Do(Verb::Confirm))) => Request::Nothing,
            (_, Some(action)) => self.act(action),
            _ if self.session.is_over() => Request::Nothing,
            (Gesture::Click(at), _) => {
                self.viewport.tile_at(at).map_or(Request::Nothing, |pos| self.click(pos))
            }
            (Gesture::Key(key, ..), None) => self.say(format!(
                "The key {key} does nothing here. Press {} for the keys.",
                settings.keys.name(Verb::Help)
            )),
            (_, None) => Request::Nothing,
        }
    }

    /// Stops a held key from making a risky move, or any move just after a sighting or a wound.
    fn unless_held(&mut self, request: Request, gesture: Gesture) -> Request {
        let (&Request::Ask(intent), Gesture::Key(_, press @ (Press::Again | Press::Held), _)) =
            (&request, gesture)
        else {
            return request;
        };
        match (self.session.why_risky_if_held(intent), intent) {
            (Some(why), _) if press == Press::Held => self.say(why),
            (Some(_), Intent::Play(_)) => {
                self.delayed_move = Some(intent);
                Request::Nothing
            }
            _ => request,
        }
    }
}

fn shown<'a>(session: &'a Session, motion: &'a Motion) -> View<'a> {
    motion.moment().map_or_else(|| session.view(), |moment| session.view_at(moment))
}

fn play(command: Command) -> Request {
    Request::Ask(Intent::Play(command))
}

fn travel(journey: Journey) -> Request {
    Request::Ask(Intent::Travel(journey))
}

impl Screen for Play {
    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        if matches!(gesture, Gesture::Tick) && !self.motion.is_over() {
            self.motion.go_on();
            return Request::Nothing;
        }
        self.motion = Motion::default();
        if let Some(hideout) = &mut self.hideout {
            self.notice = None;
            return hideout.react(gesture);
        }
        if self.session.is_travelling() {
            self.viewport.look_at_player();
            let reply = match gesture {
                Gesture::Tick => self.session.travel_on(context.outbox),
                _ => self.session.stop_travelling(),
            };
            return self.show(reply);
        }
        if let Some(intent) =
            self.delayed_move.take().filter(|_| !matches!(gesture, Gesture::Key(_, Press::Held, _)))
        {
            self.ask(intent, context.outbox);
        }
        self.notice = None;
        let request = match (std::mem::replace(&mut self.mode, Mode::Moving), gesture.action()) {
            (Mode::Moving, _) => self.command(gesture, context),
            (Mode::Choosing(selected), _) => {
                let choices = choices::all(&self.session, &self.session.view().knows);
                self.apply_aiming(aiming::choose(selected, gesture, &choices))
            }
            (Mode::Picking(pick), _) => {
                self.apply_aiming(aiming::pick(pick, gesture, &self.session.view().knows))
            }
            (Mode::Aiming(cursor), _) => {
                let clicked = if let Gesture::Click(at) = gesture { self.viewport.tile_at(at) } else { None };
                self.apply_aiming(aiming::aim(cursor, gesture, clicked, &self.session.view().knows))
            }
            (Mode::Trading(offer), _) => {
                self.apply_aiming(aiming::trade(offer, gesture, &self.session.view().knows))
            }
            (Mode::Knocking, Some(KeyAction::Do(Verb::Knock | Verb::Confirm))) => play(Command::Knock),
            (Mode::Dashing, Some(KeyAction::Move(dir) | KeyAction::Run(dir))) => play(Command::Dash(dir)),
            (Mode::Closing, Some(KeyAction::Move(dir) | KeyAction::Run(dir))) => play(Command::Close(dir)),
            (Mode::Stealing, Some(KeyAction::Move(dir) | KeyAction::Run(dir))) => play(Command::Steal(dir)),
            (Mode::Dashing | Mode::Closing | Mode::Stealing | Mode::Knocking, _) => Request::Nothing,
        };
        let knows = self.session.view().knows;
        self.previewing.aim(self.mode.aimed(&knows), &knows, context.outbox);
        self.unless_held(request, gesture)
    }

    fn settle(&mut self, area: Rect, settings: &Settings) {
        let notices = [(&self.session.trouble, Role::Bad), (&self.notice, Role::Key)];
        let notices: Vec<(&str, Role)> =
            notices.into_iter().filter_map(|(text, role)| Some((text.as_deref()?, role))).collect();
        self.hideout = self
            .session
            .hideout()
            .map(|it| HideoutScreen::new(it, self.hideout.take(), &notices, area, settings));
        if self.hideout.is_some() {
            (self.viewport, self.motion) = Default::default();
            return;
        }
        let turn = self.session.view().knows.turn();
        if !self.session.is_travelling() && turn != self.turn_shown {
            let journey = self.session.take_journey();
            if settings.has_motion && turn > self.turn_shown {
                self.motion = Motion::of(&self.session.view(), journey);
            }
            self.turn_shown = turn;
        }
        let view = shown(&self.session, &self.motion);
        let is_at_rest = self.motion.is_over() && !self.session.is_travelling();
        match self.mode {
            Mode::Moving if is_at_rest => self.previewing.look_for_a_door_or_lamp(None, &view.knows),
            Mode::Aiming(Cursor { tool: None, pos, .. }) => {
                self.previewing.look_for_a_door_or_lamp(Some(pos), &view.knows)
            }
            _ => self.previewing.forget_the_door_or_lamp(),
        }
        let frame = self.viewport.frame(area, &view.knows, self.mode.has_a_panel(), settings);
        let text = PlayText {
            preview: self.previewing.preview(),
            session: &self.session,
            knows: &view.knows,
            mode: self.mode,
            frame,
            settings,
        };
        self.words = text.words(self.notice.clone(), self.broken_edit.as_ref());
        let cursor = match self.mode {
            Mode::Aiming(cursor) => Some(cursor.pos),
            Mode::Picking(pick) => Some(pick.at),
            Mode::Trading(offer) => offer.partner(&view.knows).map(|it| it.pos()),
            _ => None,
        };
        self.viewport.settle(frame, &view.knows, &self.words, cursor, settings);
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        if let Some(hideout) = &self.hideout {
            return hideout.draw(settings, buffer);
        }
        let view = shown(&self.session, &self.motion);
        compose::draw(&view, &self.viewport, &self.words, self.previewing.preview(), settings, buffer);
        self.motion.draw(&view, &self.viewport, &settings.theme, buffer);
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.session.awaits(task) || self.previewing.awaits(task)
    }

    fn hear(&mut self, answer: TaskAnswer, context: &mut ScreenContext) -> Request {
        if let TaskAnswer::Preview(preview) = answer {
            self.previewing.finish(*preview);
            return Request::Nothing;
        }
        let is_unasked = matches!(answer, TaskAnswer::Recalled(_) | TaskAnswer::Introduced(_));
        let reply = self.session.hear(answer, context.outbox);
        // A failed save is shown until one succeeds, so it needs no notice as well.
        match reply {
            Reply::Says(text) if self.session.trouble.as_ref() == Some(&text) => Request::Nothing,
            Reply::Pending(None) if self.hideout.is_some() || is_unasked => Request::Nothing,
            reply => self.show(reply),
        }
    }

    fn tick_interval(&self) -> Option<Duration> {
        let for_motion = (!self.motion.is_over()).then_some(FRAME_TIME);
        self.session
            .is_travelling()
            .then_some(Duration::ZERO)
            .or(self.delayed_move.map(|_| REPEAT_GAP))
            .or(for_motion)
    }
}
