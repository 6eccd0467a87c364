//! The game itself: what each key does.

use super::aim::{Aim, Purpose};
use super::{Gesture, Page, Question, Replay};
use crate::game::{Command, Outcome, Potion, Refusal};
use crate::generate::fresh_seed;
use crate::grid::{Dir, Pos};
use crate::source::Report;
use crate::text::capitalised;
use crate::ui::actions::{Action, Verb};
use crate::ui::advice::{Advice, Errand};
use crate::ui::app::{Desk, Request};
use crate::ui::input::Input;
use crate::ui::phrases;
use crate::ui::scene::Lens;
use crate::ui::travel::Journey;
use crate::ui::{Launch, Session};
use crate::world::{Item, Tile};

/// What the next key means.
#[derive(Clone, Copy)]
pub enum Mode {
    Moving,
    Dashing,
    Closing,
    Aiming(Aim),
}

/// Something that the player has agreed to.
#[derive(Clone, Copy)]
pub enum Order {
    RewindTo(u32),
    Restart,
    Replay,
    Debrief,
}

pub struct Play {
    pub session: Session,
    pub(super) lens: Lens,
    pub(super) mode: Mode,
    /// An answer to the last key.
    pub(super) notice: Option<String>,
    /// Why the watched file does not load.
    pub(super) broken_edit: Option<Report>,
    advice: Advice,
    advising: Option<Errand>,
}

impl Play {
    pub fn new(session: Session) -> Self {
        let notice = session
            .playthrough
            .broken_past_notice()
            .map(|notice| format!("{notice} Its history starts here."));
        let lens = Lens::new(!session.is_heist());
        Self {
            session,
            lens,
            mode: Mode::Moving,
            notice,
            broken_edit: None,
            advice: Advice::default(),
            advising: None,
        }
    }

    pub fn hear(&mut self, news: Input) {
        match news {
            Input::Autosaved(result) => self.session.trouble = result.err(),
            Input::Reloaded(Ok(launch)) if launch.origin == self.session.playthrough.origin => {
                self.session.start_over(&launch);
                (self.broken_edit, self.mode, self.notice) =
                    (None, Mode::Moving, Some("The level was reloaded.".into()));
            }
            Input::Reloaded(Err(report)) => self.broken_edit = Some(report),
            Input::Advice { hash, advice }
                if self.advising.is_some() && hash == self.session.game().hash() =>
            {
                (self.advice, self.advising) = (advice, None);
                self.notice = Some(self.advice.sentence(self.session.game()));
            }
            _ => {}
        }
    }

    pub fn react(&mut self, gesture: Gesture, desk: &Desk) -> Request {
        self.notice = None;
        match std::mem::replace(&mut self.mode, Mode::Moving) {
            Mode::Moving => return self.command(gesture, desk),
            Mode::Aiming(aim) => self.aim(aim, gesture),
            mode @ (Mode::Dashing | Mode::Closing) => {
                if let Some(Action::Move(dir) | Action::Run(dir)) = gesture.action() {
                    self.play(if matches!(mode, Mode::Dashing) {
                        Command::Dash(dir)
                    } else {
                        Command::Close(dir)
                    });
                }
            }
        }
        Request::Nothing
    }

    fn command(&mut self, gesture: Gesture, desk: &Desk) -> Request {
        if gesture.is(Verb::Inspector) && self.session.is_for_score() && !self.is_over() {
            self.session.mark_as_practice();
            self.notice = Some("With the inspector open, this heist counts as practice.".into());
        }
        if self.lens.react(gesture, self.session.game()) {
            return Request::Nothing;
        }
        match (gesture, gesture.action()) {
            (Gesture::Click(at), _) => self.lens.tile_at(at).into_iter().for_each(|pos| self.click(pos)),
            (_, Some(Action::Do(verb))) => return self.verb(verb, desk),
            _ if self.is_over() => {}
            (_, Some(Action::Move(dir))) => self.play(Command::Move(dir)),
            (_, Some(Action::Run(dir))) => self.travel(Journey::Run(dir)),
            _ => {}
        }
        Request::Nothing
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.game().outcome() != Outcome::Playing
    }

    fn verb(&mut self, verb: Verb, desk: &Desk) -> Request {
        let (game, timeline) = (self.session.game(), &self.session.playthrough.timeline);
        match verb {
            Verb::Help => return Request::open(Page::help(desk)),
            Verb::Messages => return Request::open(Page::messages(timeline, desk)),
            Verb::Bestiary => return Request::open(Page::bestiary(&game.level().bestiary, desk)),
            Verb::Cancel => return Request::Menu.after_leaving(),
            Verb::Confirm if self.is_over() => return self.go_on(desk),
            Verb::Restart if self.is_over() || game.turn() == 0 => return self.obey(Order::Restart, desk),
            Verb::Restart => return Request::open(Question::restart()),
            Verb::Rewind if game.turn() == timeline.start().turn() => {
                self.say("There is no turn to take back.")
            }
            Verb::Rewind => {
                return self.ask_if_for_score("Taking back a turn", Order::RewindTo(game.turn() - 1), desk);
            }
            Verb::Why if game.state().sightings == 0 && game.view().hp() == game.level().kit.hp => {
                self.say(phrases::NEVER_SEEN)
            }
            Verb::Why | Verb::Replay => {
                let order = if verb == Verb::Why { Order::Debrief } else { Order::Replay };
                return if self.is_over() {
                    self.obey(order, desk)
                } else {
                    self.ask_if_for_score("Reading their minds", order, desk)
                };
            }
            Verb::Save => {
                self.session.trouble = self.session.save_now().err();
                self.notice = self.session.trouble.is_none().then(|| "Saved.".into());
            }
            Verb::Look => self.mode = Mode::Aiming(Aim::new(Purpose::Look, game)),
            _ if self.is_over() => {}
            _ => self.act(verb, desk),
        }
        Request::Nothing
    }

    fn act(&mut self, verb: Verb, desk: &Desk) {
        let (game, view) = (self.session.game(), self.session.game().view());
        match verb {
            Verb::Wait => self.play(Command::Wait),
            Verb::Up if game.allows(Command::Up) => self.play(Command::Up),
            Verb::Down if game.allows(Command::Down) => self.play(Command::Down),
            Verb::Up => self.travel(Journey::ToWayUp),
            Verb::Down => self.travel(Journey::ToWayDown),
            Verb::Explore => self.travel(Journey::Explore),
            Verb::Fetch => self.travel(Journey::ToItem),
            Verb::Heal => self.play(Command::Drink(Potion::Healing)),
            Verb::Vanish => self.play(Command::Drink(Potion::Invisibility)),
            Verb::Dash if !game.level().kit.dash => self.refuse(Refusal::NoDash),
            Verb::Dash if view.player().breathless > 0 => self.refuse(Refusal::OutOfBreath),
            Verb::Dash => self.mode = Mode::Dashing,
            Verb::Close => match Dir::ALL
                .into_iter()
                .filter(|&dir| view.tile(view.pos().step(dir)) == Some(Tile::OpenDoor))
                .collect::<Vec<_>>()[..]
            {
                [] => self.say("There is no open door beside you."),
                [only] if game.check(Command::Close(only)) == Err(Refusal::Corner) => {
                    self.say("Stand in line with the door to shut it.")
                }
                [only] => self.play(Command::Close(only)),
                _ => self.mode = Mode::Closing,
            },
            Verb::Throw if view.player().stones == 0 => self.refuse(Refusal::NoItem(Item::Stone)),
            Verb::Shoot if view.player().bolts == 0 => self.refuse(Refusal::NoItem(Item::Bolts)),
            Verb::Throw => self.mode = Mode::Aiming(Aim::new(Purpose::Throw, game)),
            Verb::Shoot => match Aim::new(Purpose::Shoot, game) {
                aim if aim.pos != view.pos() => self.mode = Mode::Aiming(aim),
                _ => self.say(&format!("No monster is in sight within 8 tiles.")),
            },
            Verb::Hint => self.ask_for_hint(desk),
            _ => {}
        }
    }

    fn aim(&mut self, mut aim: Aim, gesture: Gesture) {
        let clicked = if let Gesture::Click(at) = gesture { self.lens.tile_at(at) } else { None };
        aim.pos = clicked.unwrap_or(aim.pos);
        aim.steer(gesture, self.session.game());
        let is_confirmed = gesture.is(Verb::Confirm)
            || aim.purpose != Purpose::Look && (gesture.is(aim.verb()) || clicked.is_some());
        match aim.command() {
            None if is_confirmed => self.travel(Journey::To(aim.pos)),
            Some(_) if is_confirmed && aim.pos == self.session.game().view().pos() => {
                self.say("Move the cursor to a target first.");
                self.mode = Mode::Aiming(aim);
            }
            Some(command) if is_confirmed => {
                self.play(command);
                self.mode = if self.notice.is_some() { Mode::Aiming(aim) } else { Mode::Moving };
            }
            _ if gesture.is(Verb::Cancel) || gesture.is(aim.verb()) => {}
            _ => self.mode = Mode::Aiming(aim),
        }
    }

    /// A click beside the player is a step, whoever is watching.
    fn click(&mut self, pos: Pos) {
        let (game, here) = (self.session.game(), self.session.game().view().pos());
        match here.dir_to(pos) {
            _ if pos.z != here.z || self.is_over() => {}
            None => self.play(
                [Command::Down, Command::Up]
                    .into_iter()
                    .find(|&stairs| game.allows(stairs))
                    .unwrap_or(Command::Wait),
            ),
            Some(dir) if here.is_near(pos, 1) && game.allows(Command::Move(dir)) => {
                self.play(Command::Move(dir))
            }
            Some(_) => self.travel(Journey::To(pos)),
        }
    }

    fn play(&mut self, command: Command) {
        self.time_passes();
        if let Err(refusal) = self.session.step(command) {
            self.refuse(refusal);
        }
    }

    fn travel(&mut self, journey: Journey) {
        self.time_passes();
        self.notice = journey.make(&mut self.session, self.lens.is_open).map(String::from);
    }

    fn time_passes(&mut self) {
        self.advising = None;
        self.lens.look_at_player();
    }

    fn say(&mut self, notice: &str) {
        self.notice = Some(notice.into());
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.say(&format!("{}.", capitalised(&refusal.to_string())));
    }

    fn ask_for_hint(&mut self, desk: &Desk) {
        let game = self.session.game();
        if self.session.is_heist() {
            self.say(phrases::NO_HINTS);
        } else if self.advice.covers(game) {
            self.notice = Some(self.advice.sentence(game));
        } else {
            let (game, post) = (game.detached(), desk.post.clone());
            self.advising.get_or_insert_with(|| {
                Errand::start(move |cancelled| {
                    let advice = Advice::search(&game, Some(cancelled));
                    if !cancelled.load(std::sync::atomic::Ordering::Relaxed) {
                        let _ = post.send(Input::Advice { hash: game.hash(), advice });
                    }
                })
            });
            self.say("The solver is looking for a hint…");
        }
    }

    fn ask_if_for_score(&mut self, deed: &str, order: Order, desk: &Desk) -> Request {
        if self.session.is_for_score() {
            Request::open(Question::practice(deed, order))
        } else {
            self.obey(order, desk)
        }
    }

    pub fn obey(&mut self, order: Order, desk: &Desk) -> Request {
        self.time_passes();
        match order {
            Order::RewindTo(turn) => self.session.rewind_to(turn),
            Order::Restart => self.session.retry(),
            Order::Replay | Order::Debrief => {
                if !self.is_over() {
                    self.session.mark_as_practice();
                }
                let replay = Replay::of_game_in_play(&self.session);
                return Request::open(if matches!(order, Order::Debrief) {
                    replay.with_debrief(desk)
                } else {
                    replay
                });
            }
        }
        Request::Nothing
    }

    /// The one key at the end of a game.
    fn go_on(&mut self, desk: &Desk) -> Request {
        let next_lesson = self.session.playthrough.origin.lesson().map(|lesson| lesson.next());
        match (self.session.game().outcome(), next_lesson) {
            _ if self.session.is_heist() => Request::Heist(fresh_seed()).after_leaving(),
            (Outcome::Won, Some(Some(next))) => {
                Launch::lesson(next).map_or(Request::Menu, Request::Begin).after_leaving()
            }
            (Outcome::Won, Some(None)) => Request::Menu.after_leaving(),
            _ => self.obey(Order::Restart, desk),
        }
    }
}
