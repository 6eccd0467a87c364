//! What each verb and each click does while the player is free to move.

use super::aiming::{self, Next};
use super::choices;
use super::cursor::Cursor;
use super::mode::Mode;
use super::{Play, play, travel};
use crate::game::{Command, Hazard, Refusal, Standing};
use crate::generate::Tier;
use crate::grid::{Dir, Pos};
use crate::level::{BuiltInPack, Lesson};
use crate::save::Origin;
use crate::session::{Intent, JobRequest, Journey, ListAddress, Task, TaskAnswer};
use crate::ui::event::Opening;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::screen::Request;
use crate::ui::screens::menu::Menu;
use crate::ui::screens::question::Question;
use crate::ui::screens::waiting::Waiting;
use crate::ui::screens::{help, pages};
use crate::words;
use crate::world::Tile;

impl Play {
    pub(super) fn act(&mut self, action: KeyAction) -> Request {
        match action {
            KeyAction::Do(verb) => self.verb(verb),
            _ if self.session.is_over() => Request::Nothing,
            KeyAction::Move(dir) => self.step(dir),
            KeyAction::Run(dir) => travel(Journey::Run(dir)),
            KeyAction::Use(item) => self.apply_aiming(aiming::start_using(item, &self.session.view().knows)),
        }
    }

    /// Asks first if the step would be a blow that only raises the alarm, since that is nearly always a mistake.
    fn step(&self, dir: Dir) -> Request {
        let (knows, command) = (self.session.view().knows, Command::Move(dir));
        match words::futile_blow(&knows, dir) {
            Some(warning) => Request::open(Question::before(Intent::Play(command), warning)),
            None => self.play_unless_a_slip(command),
        }
    }

    /// In a job, asks first if the move would raise the alarm. A job has no free undo, and one key too many can lose it.
    fn play_unless_a_slip(&self, command: Command) -> Request {
        let knows = self.session.view().knows;
        let raises_the_alarm = self.session.origin().contract().is_some()
            && knows.standing() != Standing::Alarm
            && matches!(knows.hazard(command), Some(Hazard::Seen | Hazard::WalkedInto));
        match raises_the_alarm.then(|| words::hazard_of(&knows, command)).flatten() {
            Some(warning) => Request::open(Question::before(
                Intent::Play(command),
                format!("{warning} Go on all the same?"),
            )),
            None => play(command),
        }
    }

    fn verb(&mut self, verb: Verb) -> Request {
        let view = self.session.view();
        let (knows, senses) = (&view.knows, view.knows.senses());
        match verb {
            Verb::Help => Request::open(help::page()),
            Verb::Messages => Request::open(pages::messages(&view)),
            Verb::Bestiary => Request::open(pages::bestiary_of_level(knows)),
            Verb::Cancel => Request::Menu.after_saving(),
            Verb::Confirm if self.session.is_over() => self.go_on(),
            Verb::Inspector => Request::Ask(Intent::ToggleMinds),
            Verb::SeeEverything => Request::Ask(Intent::SeeEverything),
            Verb::Restart => Request::Ask(Intent::Restart),
            Verb::Rewind => Request::Ask(Intent::Undo(1)),
            Verb::Why => Request::Ask(Intent::Why),
            Verb::Replay => Request::Ask(Intent::Replay),
            Verb::Save => Request::Ask(Intent::Save),
            Verb::Look => self.enter(Mode::Aiming(Cursor::new(None, knows))),
            _ if self.session.is_over() => Request::Nothing,
            Verb::Confirm => match choices::at_hand(knows).first() {
                Some(obvious) => self.act(obvious.action),
                None => self.enter(Mode::Choosing(0)),
            },
            Verb::Exit => travel(Journey::ToExit),
            Verb::Hint => Request::Ask(Intent::Hint),
            Verb::Wait => self.play_unless_a_slip(Command::Wait),
            Verb::Up if senses.allows(Command::Up) => self.play_unless_a_slip(Command::Up),
            Verb::Down if senses.allows(Command::Down) => self.play_unless_a_slip(Command::Down),
            Verb::Up if self.session.may_give_up() => Request::Ask(Intent::LeaveJob),
            Verb::Up => travel(Journey::ToWayUp),
            Verb::Down => travel(Journey::ToWayDown),
            Verb::Bide => travel(Journey::Bide),
            Verb::Watch => travel(Journey::Watch),
            Verb::Trade => self.apply_aiming(aiming::start_trading(knows)),
            Verb::Knock => self.enter(Mode::Knocking),
            Verb::Explore => travel(Journey::Explore),
            Verb::Fetch => travel(Journey::ToItem),
            Verb::Relic => travel(Journey::ToRelic),
            Verb::TravelOn => Request::Ask(Intent::TravelOn),
            Verb::Dash if !knows.level().kit.dash => self.say(words::refusal(Refusal::NoDash)),
            Verb::Dash if senses.player().breathless > 0 => self.say(words::refusal(Refusal::OutOfBreath)),
            Verb::Dash => self.enter(Mode::Dashing),
            Verb::Steal => self.steal(),
            Verb::Close => self.shut_a_door(),
            Verb::Tools => self.enter(Mode::Choosing(0)),
            _ => Request::Nothing,
        }
    }

    fn shut_a_door(&mut self) -> Request {
        let senses = self.session.view().knows.senses();
        let is_open_door = |&dir: &Dir| senses.tile(senses.pos().step(dir)) == Some(Tile::OpenDoor);
        match Dir::ALL.into_iter().filter(is_open_door).collect::<Vec<_>>()[..] {
            [] => self.say("There is no open door beside you."),
            [only] if senses.check(Command::Close(only)) == Err(Refusal::Corner) => {
                self.say("Stand in line with the door to shut it.")
            }
            [only] => play(Command::Close(only)),
            _ => self.enter(Mode::Closing),
        }
    }

    fn steal(&mut self) -> Request {
        let senses = self.session.view().knows.senses();
        let has_a_monster = |&dir: &Dir| senses.monsters().any(|it| it.pos == senses.pos().step(dir));
        let beside: Vec<Dir> = Dir::ALL.into_iter().filter(has_a_monster).collect();
        let marks: Vec<Dir> =
            beside.iter().copied().filter(|&dir| senses.allows(Command::Steal(dir))).collect();
        match (&marks[..], &beside[..]) {
            (_, []) => self.say("There is nobody beside you to steal from."),
            ([only], _) | (_, [only]) => play(Command::Steal(*only)),
            _ => self.enter(Mode::Stealing),
        }
    }

    pub(super) fn apply_aiming(&mut self, next: Next) -> Request {
        match next {
            Next::Enter(mode) => self.enter(mode),
            Next::Say(mode, notice) => {
                self.mode = mode;
                self.say(notice)
            }
            Next::Ask(intent) => Request::Ask(intent),
            Next::Act(action) => self.act(action),
        }
    }

    /// A click on or beside the player does what the key for that move does. A click farther off starts a journey.
    pub(super) fn click(&self, pos: Pos) -> Request {
        let senses = self.session.view().knows.senses();
        let here = senses.pos();
        match here.dir_to(pos) {
            _ if pos.z != here.z => Request::Nothing,
            None => self.play_unless_a_slip(
                [Command::Down, Command::Up]
                    .into_iter()
                    .find(|&it| senses.allows(it))
                    .unwrap_or(Command::Wait),
            ),
            Some(dir) if here.is_near(pos, 1) && senses.allows(Command::Move(dir)) => self.step(dir),
            Some(_) => travel(Journey::To(pos)),
        }
    }

    /// What Enter does once the game is over.
    fn go_on(&self) -> Request {
        match self.session.origin() {
            _ if self.session.career().is_some() => Request::Ask(Intent::LeaveJob),
            _ if self.session.is_scored() => {
                let tier = self.session.origin().contract().map_or(Tier::USUAL, |job| job.terms.tier);
                Request::Play(Opening::Heist(JobRequest::any(tier))).after_saving()
            }
            origin
                if self.session.leads_on() && origin.lesson().is_some_and(Lesson::ends_the_first_chapter) =>
            {
                Request::open(Menu::after_the_first_chapter()).after_saving()
            }
            origin if self.session.leads_on() => next_in_pack(origin.clone()).after_saving(),
            _ => Request::Ask(Intent::Restart),
        }
    }
}

/// Opens the pack's next level. After the last one it opens the pack's list, which for the lessons is the main menu.
fn next_in_pack(origin: Origin) -> Request {
    Request::Later(Box::new(|outbox| {
        Waiting::open("Opening the level…", outbox.start(Task::OpenNext(origin.clone())), |answer| {
            match answer {
                TaskAnswer::Opened(Ok(Some(next))) => Request::Play(Opening::Level(next)),
                _ if origin.lesson().is_some_and(|it| it.pack() == BuiltInPack::LESSONS) => Request::Menu,
                _ => Request::Browse(ListAddress::PackOf(origin)),
            }
        })
    }))
}
