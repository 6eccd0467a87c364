//! `play --plain`: the front end for lines of text. It opens a game, and then gives it the typed words in order.

mod game;
mod hideout;

use std::collections::VecDeque;

use self::game::{ANSWER_HOW, PlainGame};
use super::event::{FrontEnd, Opening, UiEvent};
use crate::save::{Playthrough, SaveError};
use crate::session::{
    Effect, FirstStep, Launch, News, Outbox, Seed, Session, StartOrResume, Task, TaskAnswer, Ticket,
};

enum Stage {
    /// Waiting for a task that leads to a game. The launch is that game, if it is known already.
    Waiting(Ticket, Option<Launch>),
    /// Asking whether to start this game, or to resume an earlier one.
    Asking(Launch, Box<StartOrResume>),
    Playing(Box<PlainGame>),
    Ended,
}

pub struct Plain {
    stage: Stage,
    outbox: Outbox,
    lines: VecDeque<String>,
    /// What is left of the line being played.
    words: VecDeque<String>,
    /// The requested seed, if the player asked for a career.
    career: Option<Seed>,
    /// The task that opens the next level of a pack.
    next: Option<Ticket>,
    has_input_ended: bool,
    text: String,
    /// Why no game could be opened.
    pub failure: Option<SaveError>,
}

impl Plain {
    pub fn new(opening: Opening) -> Self {
        let mut plain = Self {
            stage: Stage::Ended,
            outbox: Outbox::default(),
            lines: VecDeque::new(),
            words: VecDeque::new(),
            career: None,
            next: None,
            has_input_ended: false,
            text: String::new(),
            failure: None,
        };
        plain.open(opening);
        plain
    }

    /// Takes the text that is waiting to be printed.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    #[cfg(any(feature = "internals", target_arch = "wasm32"))]
    pub fn session(&self) -> Option<&Session> {
        if let Stage::Playing(game) = &self.stage { Some(&game.session) } else { None }
    }

    fn open(&mut self, opening: Opening) {
        match opening {
            Opening::Heist(order) => self.wait_for(Task::Heist(order), None),
            Opening::Career(seed) => {
                self.career = Some(seed);
                self.wait_for(Task::Career(seed), None);
            }
            Opening::Level(launch) => self.wait_for(Task::FindGame(launch.wanted(self.career)), Some(launch)),
            Opening::Resumed(playthrough) => self.go_on_with(*playthrough, None),
        }
    }

    fn wait_for(&mut self, task: Task, launch: Option<Launch>) {
        self.stage = Stage::Waiting(self.outbox.start(task), launch);
    }

    fn take_step(&mut self, step: FirstStep, launch: Launch) {
        match step {
            FirstStep::Start(place) => {
                self.outbox.push(Effect::SaveIn(place));
                let session = Session::begin(&launch, &mut self.outbox);
                self.play(session);
            }
            FirstStep::Resume(key) => self.wait_for(Task::Resume(key), Some(launch)),
            FirstStep::Ask(choice) => {
                self.text += &format!("{} {ANSWER_HOW}\n", choice.question);
                self.stage = Stage::Asking(launch, Box::new(choice));
            }
        }
    }

    fn go_on_with(&mut self, playthrough: Playthrough, asked_for: Option<Launch>) {
        let session = Session::resume(playthrough, asked_for, &mut self.outbox);
        self.play(session);
    }

    fn play(&mut self, mut session: Session) {
        self.text.extend(session.opening_notice.take().map(|notice| notice + "\n"));
        self.stage = Stage::Playing(Box::new(PlainGame::new(session, &mut self.outbox)));
    }

    fn hear(&mut self, news: News) {
        match (&mut self.stage, news) {
            (_, News::Answer(_, TaskAnswer::Opened(next))) if self.next.take().is_some() => match next {
                Ok(Some(launch)) => self.open(Opening::Level(launch)),
                Ok(None) => self.text += "That was the last level of the pack.\n",
                Err(report) => self.text += &format!("{report}\n"),
            },
            (Stage::Playing(game), news) => game.hear(news, &mut self.outbox),
            (Stage::Waiting(ticket, launch), News::Answer(task, answer)) if ticket.id() == task => {
                match (answer, launch.take()) {
                    (TaskAnswer::Launch(launch), _) => self.open(Opening::Level(launch)),
                    (TaskAnswer::Found(earlier), Some(mut launch)) => {
                        self.take_step(launch.first_step(earlier), launch)
                    }
                    (TaskAnswer::Loaded(Ok(playthrough)), launch) => self.go_on_with(*playthrough, launch),
                    (TaskAnswer::Loaded(Err(error)), _) => {
                        (self.stage, self.failure) = (Stage::Ended, Some(error))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Plays one step of a journey, one word or one answer, so that a signal can be handled between any two.
    fn go_on(&mut self) {
        if let Stage::Playing(game) = &mut self.stage
            && !game.is_asking()
        {
            if game.session.is_travelling() {
                return game.travel_on(&mut self.outbox);
            }
            match self.words.pop_front().as_deref() {
                Some("q" | "quit") => return self.stage = Stage::Ended,
                Some("next") if game.session.leads_on() => {
                    self.outbox.push(Effect::Flush);
                    return self.next =
                        Some(self.outbox.start(Task::OpenNext(game.session.origin().clone())));
                }
                Some(word) => return game.obey(word, &mut self.outbox),
                None => {}
            }
        }
        let Some(line) = self.lines.pop_front() else { return self.stage = Stage::Ended };
        let is_yes = matches!(line.trim(), "y" | "yes");
        match &mut self.stage {
            Stage::Playing(game) if game.is_asking() => game.answer(is_yes, &mut self.outbox),
            Stage::Asking(launch, choice) => {
                let (launch, StartOrResume { start, resume, .. }) = (launch.clone(), (**choice).clone());
                self.take_step(
                    if is_yes { FirstStep::Start(start) } else { FirstStep::Resume(resume) },
                    launch,
                );
            }
            _ => self.words = line.split_whitespace().map(String::from).collect(),
        }
    }
}

impl FrontEnd for Plain {
    fn update(&mut self, event: UiEvent) -> Vec<Effect> {
        match event {
            UiEvent::Line(line) => self.lines.push_back(line.to_lowercase()),
            UiEvent::EndOfInput => self.has_input_ended = true,
            UiEvent::Tick if self.is_busy() => self.go_on(),
            UiEvent::News(news) => self.hear(news),
            _ => {}
        }
        if let Stage::Playing(game) = &mut self.stage {
            self.text += &std::mem::take(&mut game.text);
        }
        self.outbox.take()
    }

    fn is_running(&self) -> bool {
        !matches!(self.stage, Stage::Ended)
    }

    fn is_busy(&self) -> bool {
        let has_input = !self.lines.is_empty() || self.has_input_ended;
        match &self.stage {
            Stage::Waiting(..) | Stage::Ended => false,
            Stage::Playing(game) if game.is_waiting() || self.next.is_some() => false,
            Stage::Playing(game) if !game.is_asking() => {
                has_input || !self.words.is_empty() || game.session.is_travelling()
            }
            Stage::Playing(_) | Stage::Asking(..) => has_input,
        }
    }
}
