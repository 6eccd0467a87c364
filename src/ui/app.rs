//! `App` is the full-screen front end. It holds the game and a stack of screens, and follows their requests.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::columns::wrap;
use super::event::{FrontEnd, Opening, UiEvent};
use super::input::actions::Verb;
use super::input::gesture::Gesture;
use super::screen::{Request, Screen, ScreenContext};
use super::screens::menu::Menu;
use super::screens::page::Page;
use super::screens::play::Play;
use super::screens::question::Question;
use super::screens::waiting::Waiting;
use super::settings::Settings;
use super::theme::Role;
use crate::session::{
    Edit, Effect, FirstStep, Launch, News, Outbox, Seed, Session, StartOrResume, Task, TaskAnswer, TaskId,
    Ticket,
};

pub const MIN_WIDTH: u16 = 64;
pub const MIN_HEIGHT: u16 = 20;

pub struct App {
    settings: Settings,
    outbox: Outbox,
    area: Rect,
    play: Option<Play>,
    /// The screens that cover the game, with the top one last. The program ends when there is no game and no screen.
    stack: Vec<Box<dyn Screen>>,
    /// The latest edit of a watched file, kept until its level is the one being played.
    edit: Option<Box<Edit>>,
}

impl App {
    pub fn new(settings: Settings, first: Request) -> Self {
        let (outbox, area) = (Outbox::default(), Rect::ZERO);
        let mut app = Self { settings, outbox, area, play: None, stack: Vec::new(), edit: None };
        app.follow(first);
        if let Some(report) = &app.settings.keys.unusable {
            app.stack.push(Box::new(Page::report("Some keys in the key file are not used", report)));
        }
        app
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn tell_of_bad_keys(&mut self, report: &crate::source::Report) {
        self.follow(Request::open(Page::report("The key file is not used; the default keys are", report)));
    }

    /// Saves the game that is being played, and then follows a request from the surrounding web page.
    #[cfg(target_arch = "wasm32")]
    pub fn leave_for(&mut self, request: Request) {
        self.stack.pop_if(|screen| screen.is_a_question());
        self.follow(Request::OverMenu(Box::new(request)).after_saving());
    }

    #[cfg(any(feature = "internals", target_arch = "wasm32"))]
    pub fn session(&self) -> Option<&Session> {
        self.play.as_ref().map(|play| &play.session)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn palette(&self) -> super::theme::Palette {
        self.settings.theme.palette
    }

    pub fn tick_interval(&self) -> Option<Duration> {
        self.top().filter(|_| !self.is_too_small())?.tick_interval()
    }

    /// Draws the top screen. The buffer must have the size of the last resize event.
    pub fn draw(&self, buffer: &mut Buffer) {
        let (area, theme) = (self.area, &self.settings.theme);
        theme.clear(buffer);
        if self.is_too_small() {
            let text =
                format!("Too small: needs {MIN_WIDTH}x{MIN_HEIGHT}, has {}x{}.", area.width, area.height);
            for (line, y) in wrap(&text, area.width.into()).into_iter().zip(0..area.height) {
                buffer.set_string(0, y, line, theme.style(Role::Text));
            }
        } else if let Some(screen) = self.top() {
            screen.draw(&self.settings, buffer);
        }
        theme.finish(buffer);
    }

    /// Does a little of the work that the next key may need. Returns `false` if there is none left to do.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the terminal anticipates"))]
    pub fn anticipate(&mut self) -> bool {
        self.play.as_mut().is_some_and(|play| play.session.anticipate())
    }

    fn is_too_small(&self) -> bool {
        self.area.width < MIN_WIDTH || self.area.height < MIN_HEIGHT
    }

    fn top(&self) -> Option<&dyn Screen> {
        self.stack.last().map(Box::as_ref).or_else(|| Some(self.play.as_ref()?))
    }

    fn with_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut ScreenContext) -> Request) {
        let context = &mut ScreenContext { settings: &self.settings, outbox: &mut self.outbox };
        let request = match (self.stack.last_mut(), &mut self.play) {
            (Some(screen), _) => act(screen.as_mut(), context),
            (None, Some(play)) => act(play, context),
            (None, None) => Request::Nothing,
        };
        self.follow(request);
    }

    fn react(&mut self, gesture: Gesture) {
        if gesture.is(Verb::Quit) && !self.top().is_some_and(Screen::takes_text) {
            self.stack.pop_if(|screen| screen.is_a_question());
            self.follow(Request::Quit.after_saving());
        } else if !self.is_too_small() {
            // Input is ignored while the screen is too small, so that no turn is played unseen.
            self.with_top(|screen, context| screen.react(gesture, context));
        }
    }

    fn hear(&mut self, news: News) {
        match (news, &mut self.play) {
            (News::Answer(task, answer), _) => self.pass_on(task, answer),
            (News::Saving(result), Some(play)) => play.session.hear_of_saving(result),
            (News::Saving(_), None) => {}
            (News::Edited(edit), _) => self.edit = Some(edit),
        }
    }

    /// Gives an answer to the screen that awaits it. The screens above that one stay on top of any that it opens.
    fn pass_on(&mut self, task: TaskId, answer: TaskAnswer) {
        let first_above = match self.stack.iter().position(|screen| screen.awaits(task)) {
            Some(index) => index + 1,
            None if self.play.as_ref().is_some_and(|play| play.awaits(task)) => 0,
            None => return,
        };
        let above = self.stack.split_off(first_above);
        self.with_top(|screen, context| screen.hear(answer, context));
        self.stack.extend(above);
    }

    fn follow(&mut self, request: Request) {
        let next = match (request, &mut self.play) {
            (Request::Nothing, _) => return,
            (Request::Adopt(choices), _) => return self.settings.adopt(choices),
            (Request::Open(screen), _) => return self.stack.push(screen),
            (Request::Later(make), _) => make(&mut self.outbox),
            (Request::Back, _) => Request::BackAnd(Box::default()),
            (Request::BackAnd(next), _) => {
                self.stack.pop();
                *next
            }
            (Request::SaveAnd(next), None) => *next,
            (Request::SaveAnd(next), Some(play)) => {
                play.session.stop_travelling();
                let ticket = play.session.save_now(&mut self.outbox);
                Waiting::open("Saving…", ticket, |answer| match answer {
                    TaskAnswer::Saved(Err(error)) => Request::open(Question::leave_unsaved(&error, *next)),
                    _ => *next,
                })
            }
            (Request::Menu, _) => {
                self.close_all();
                Menu::open(&mut self.outbox)
            }
            (Request::OverMenu(next), _) => {
                self.follow(Request::Menu);
                *next
            }
            (Request::Browse(address), _) => {
                let browse = |outbox: &mut Outbox| Menu::browse(address, outbox, |open| open);
                Request::OverMenu(Box::new(Request::Later(Box::new(browse))))
            }
            (Request::Quit, _) => return self.close_all(),
            (Request::Play(Opening::Level(launch)), _) => begin(launch, None, &mut self.outbox),
            (Request::Play(Opening::Heist(order)), _) => {
                let text = "Making a job, and proving that it can be won…";
                prepare(text, self.outbox.start(Task::Heist(order)), None)
            }
            (Request::Play(Opening::Career(seed)), _) => {
                prepare("", self.outbox.start(Task::Career(seed)), Some(seed))
            }
            (Request::Play(Opening::Resumed(playthrough)), _) => Request::GoOn(playthrough, None),
            (Request::GoOn(playthrough, asked_for), _) => {
                let session = Session::resume(*playthrough, asked_for, &mut self.outbox);
                self.edit = self.edit.take().or_else(|| session.missed_edit().map(Box::new));
                return self.start(session);
            }
            (Request::Start(launch, place), _) => {
                self.outbox.push(Effect::SaveIn(place));
                let session = Session::begin(&launch, &mut self.outbox);
                return self.start(session);
            }
            (Request::Resume(key, asked_for), _) => {
                Waiting::open("Opening the game…", self.outbox.start(Task::Resume(key)), |answer| {
                    match answer {
                        TaskAnswer::Loaded(Ok(playthrough)) => Request::GoOn(playthrough, asked_for),
                        TaskAnswer::Loaded(Err(error)) => Request::open(Page::cannot_open(&error)),
                        _ => Request::Nothing,
                    }
                })
            }
            (Request::Ask(intent), Some(play)) => {
                let next = play.ask(intent, &mut self.outbox);
                if matches!(next, Request::Nothing) {
                    self.stack.clear();
                }
                next
            }
            (Request::Agree(intent), Some(play)) => {
                self.stack.clear();
                play.agree(intent, &mut self.outbox)
            }
            (Request::Ask(_) | Request::Agree(_), None) => return,
        };
        self.follow(next);
    }

    fn start(&mut self, mut session: Session) {
        self.stack.clear();
        if let Some(notice) = session.opening_notice.take() {
            self.stack.push(Box::new(Page::warning("Before you begin", notice)));
        }
        self.play = Some(Play::new(session));
    }

    fn close_all(&mut self) {
        self.stack.clear();
        self.play = None;
        self.outbox.push(Effect::StopSaving);
    }

    fn settle(&mut self) {
        if let Some(play) = &mut self.play
            && let Some(edit) =
                self.edit.take_if(|edit| edit.origin.slot_name() == play.session.origin().slot_name())
        {
            play.reload(edit.level, &mut self.outbox);
        }
        if !self.is_too_small() {
            let area = self.area;
            self.with_top(|screen, context| {
                screen.settle(area, context.settings);
                Request::Nothing
            });
        }
    }
}

fn prepare(text: &'static str, ticket: Ticket, career: Option<Seed>) -> Request {
    Waiting::open(text, ticket, move |answer| match answer {
        TaskAnswer::Launch(launch) => Request::Later(Box::new(move |outbox| begin(launch, career, outbox))),
        _ => Request::Nothing,
    })
}

/// Starts a level. If it has an unfinished save, the player is first asked whether to resume that.
fn begin(mut launch: Launch, career: Option<Seed>, outbox: &mut Outbox) -> Request {
    let ticket = outbox.start(Task::FindGame(launch.wanted(career)));
    Waiting::open("Opening the game…", ticket, move |answer| {
        let TaskAnswer::Found(earlier) = answer else { return Request::Nothing };
        match launch.first_step(earlier) {
            FirstStep::Start(place) => Request::Start(launch, place),
            FirstStep::Resume(key) => Request::Resume(key, Some(launch)),
            FirstStep::Ask(StartOrResume { question, start, resume }) => {
                let start = Request::Start(launch.clone(), start);
                Request::open(Question::start_or_resume(
                    question,
                    start,
                    Request::Resume(resume, Some(launch)),
                ))
            }
        }
    })
}

impl FrontEnd for App {
    fn update(&mut self, event: UiEvent) -> Vec<Effect> {
        match event {
            UiEvent::Key(key, press) => self.react(Gesture::Key(key, press, self.settings.keys.action(key))),
            UiEvent::Click(at) => self.react(Gesture::Click(at)),
            UiEvent::Paste(text) => self.with_top(|screen, _| screen.paste(&text)),
            UiEvent::Wheel(rows) => self.react(Gesture::Wheel(rows)),
            UiEvent::Tick if self.tick_interval().is_some() => self.react(Gesture::Tick),
            UiEvent::Resize(size) => self.area = Rect::from((Position::ORIGIN, size)),
            UiEvent::News(news) => self.hear(news),
            UiEvent::Tick | UiEvent::Line(_) | UiEvent::EndOfInput => {}
        }
        self.settle();
        self.outbox.take()
    }

    fn is_running(&self) -> bool {
        self.top().is_some()
    }

    fn is_busy(&self) -> bool {
        self.tick_interval() == Some(Duration::ZERO)
    }
}
