//! `Session` is a game that a person is playing. It carries out intents, and asks the host to save every change.

mod anticipating;
mod asking;
mod career;
mod ending;
mod introducing;
mod reload;
mod travelling;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use self::anticipating::Anticipated;
use self::introducing::Introductions;
use super::advice::Advice;
use super::intent::{Intent, Reply};
use super::launch::Launch;
use super::library::LevelPreview;
use super::outbox::{Outbox, Ticket};
use super::review::Review;
use super::tasks::{Edit, Effect, Task, TaskAnswer, TaskId};
use super::travel::{ActiveJourney, Journey, TravelMemory};
use super::view::{Moment, View};
use crate::ai::ScriptVersion;
use crate::career::Pay;
use crate::game::{Command, Game, Insight, Knowledge, KnowledgeCache, Outcome, Refusal};
use crate::generate::Heist;
use crate::level::Minds;
use crate::save::{Origin, Past, Playthrough, SaveError, Snapshot, Writer};
use crate::timeline::Forecast;
use crate::words::{self, Voice};

/// A career's jobs on offer, which are generated one by one in the background while the player reads.
#[derive(Default)]
struct Board {
    /// The index of the job that is being generated, and its task.
    generating: Option<(usize, Ticket)>,
    jobs: Vec<Option<Heist>>,
    /// The index of a job that the player chose before it had been generated.
    wanted: Option<usize>,
}

pub struct Session {
    playthrough: Playthrough,
    board: Board,
    cache: KnowledgeCache,
    /// Possible next steps, played in advance on copies. Stale ones stay until the next call of `anticipate`.
    anticipated: Vec<Anticipated>,
    trip: Option<ActiveJourney>,
    last_journey: Option<Journey>,
    /// The states before the last few steps of the latest journey, kept for its animation.
    last_steps: VecDeque<Moment>,
    travel_memory: TravelMemory,
    advice: Advice,
    /// The pay for a job that has ended. Working it out replays the job, so it is kept until the game changes.
    pay: OnceCell<Pay>,
    introductions: Introductions,
    /// Moves that the edited level refused. The next edit tries them again, unless the player moves first.
    cut_off_moves: Vec<Command>,
    /// The task, such as a hint or a save, whose answer has not come yet.
    awaited: Option<Ticket>,
    /// The task that replays a resumed game's history.
    recalling: Option<Ticket>,
    /// Why the last write failed, until one succeeds.
    pub trouble: Option<String>,
    /// A notice that the front end must show before the first move.
    pub opening_notice: Option<String>,
    /// The level's current version, if it has changed since this game began. A restart plays that version.
    changed_level: Option<Launch>,
    /// Whether the host has been told that the ranked try at this seed is under way.
    has_reported_beginning: bool,
}

impl Session {
    pub fn new(playthrough: Playthrough, outbox: &mut Outbox) -> Self {
        let insight = match playthrough.game().level().minds {
            Minds::Earned => Insight::Earned,
            Minds::Open if playthrough.origin == Origin::Heist => Insight::Senses,
            Minds::Open => Insight::Everything,
        };
        let mut session = Self {
            recalling: playthrough.past.clone().map(|past| outbox.start(Task::Recall(past))),
            playthrough,
            board: Board::default(),
            cache: KnowledgeCache::new(insight),
            anticipated: Vec::new(),
            trip: None,
            last_journey: None,
            last_steps: VecDeque::new(),
            travel_memory: TravelMemory::default(),
            advice: Advice::default(),
            pay: OnceCell::new(),
            introductions: Introductions::load(outbox),
            cut_off_moves: Vec::new(),
            awaited: None,
            trouble: None,
            opening_notice: None,
            changed_level: None,
            has_reported_beginning: false,
        };
        session.save_soon(outbox);
        session.update_travel_memory();
        session.generate_offers(outbox);
        session
    }

    /// Starts a new game. Only the first try at a seed is ranked.
    pub fn begin(launch: &Launch, outbox: &mut Outbox) -> Self {
        let mut playthrough = Playthrough { writer: Some(Writer::Game), ..launch.playthrough() };
        let unplayed = playthrough
            .timeline
            .play_opening_moves()
            .map(|warning| crate::text::capitalised(warning.message()) + ".");
        let mut session = Self::new(playthrough, outbox);
        session.awaited = session.playthrough.attempt().map(|attempt| outbox.start(Task::WasTried(attempt)));
        session.opening_notice = launch.notice.clone().or(unplayed);
        session
    }

    /// Goes on with a saved game. `asked_for` is the level's current version, if the player named the level.
    pub fn resume(playthrough: Playthrough, asked_for: Option<Launch>, outbox: &mut Outbox) -> Self {
        let mut session = Self::new(playthrough, outbox);
        let is_named = asked_for.is_some();
        let latest = asked_for.or_else(|| Launch::lesson(session.origin().lesson()?).ok());
        let has_changed = |latest: &Launch| latest.level.source.text != session.game().level().source.text;
        session.changed_level = latest.filter(|latest| !session.is_scored() && has_changed(latest));
        if is_named && session.changed_level.as_ref().is_some_and(|latest| !latest.is_watched) {
            let notice = "The level has changed since this game began. This game goes on in the old one; \
                          start it again to play the new one.";
            session.opening_notice = Some(notice.into());
        }
        session
    }

    /// The edit to apply at once, if this game was saved before its watched file last changed.
    pub fn missed_edit(&self) -> Option<Edit> {
        let latest = self.changed_level.clone().filter(|latest| latest.is_watched)?;
        Some(Edit {
            origin: latest.origin.clone(),
            level: Ok(LevelPreview::of(latest, &AtomicBool::new(false))),
        })
    }

    fn game(&self) -> &Game {
        self.playthrough.game()
    }

    /// The whole game, for a download or a link. Front ends must not render from it.
    #[cfg(target_arch = "wasm32")]
    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    #[cfg(feature = "internals")]
    pub fn whole_game(&self) -> &Game {
        self.game()
    }

    #[cfg(feature = "internals")]
    pub fn moves(&self) -> &[crate::timeline::Move] {
        self.playthrough.timeline.moves()
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.playthrough.timeline, self.game(), &self.cache)
    }

    pub fn view_at<'a>(&'a self, moment: &'a Moment) -> View<'a> {
        View::new(&self.playthrough.timeline, &moment.game, &moment.cache)
    }

    pub fn origin(&self) -> &Origin {
        &self.playthrough.origin
    }

    pub fn is_scored(&self) -> bool {
        self.origin().is_scored()
    }

    /// Whether this run will have a place in the scores.
    pub fn is_ranked(&self) -> bool {
        self.is_scored() && !self.playthrough.practice
    }

    fn has_earned_minds(&self) -> bool {
        self.game().level().minds == Minds::Earned
    }

    /// Whether the game is marked as practice. The mark matters only with a score, or with minds to earn.
    pub fn is_practice(&self) -> bool {
        self.playthrough.practice && (self.is_scored() || self.has_earned_minds())
    }

    /// The insight that the player has while the inspector is open.
    fn open_insight(&self) -> Insight {
        if self.has_earned_minds() && self.cache.insight.shut() != Insight::Plans {
            Insight::Earned
        } else {
            Insight::Everything
        }
    }

    pub fn is_over(&self) -> bool {
        self.game().outcome() != Outcome::Playing
    }

    /// Whether the level is won and belongs to a pack, so that another level may follow.
    pub fn leads_on(&self) -> bool {
        self.game().outcome() == Outcome::Won && self.origin().is_in_a_pack()
    }

    /// Replays the history now, if the background task has not brought it yet. Returns a notice if some of it is lost.
    pub fn recall(&mut self, outbox: &mut Outbox) -> Option<String> {
        if self.playthrough.past.is_some() {
            self.pay = OnceCell::new();
        }
        let Some(lost) = self.playthrough.recall() else {
            self.recalling.take_if(|_| self.playthrough.broken_past.is_none());
            return None;
        };
        self.keep_lost_past(lost, outbox);
        self.lost_past_notice()
    }

    /// Asks the host to back up the old save, since the next save will lack its history.
    fn keep_lost_past(&mut self, lost: Arc<Past>, outbox: &mut Outbox) {
        outbox.push(Effect::KeepCopy(lost, self.origin().clone(), self.playthrough.timeline.start().hash()));
        self.save_soon(outbox);
    }

    fn lost_past_notice(&self) -> Option<String> {
        self.playthrough.broken_past_notice().map(|notice| format!("{notice} Its history starts here."))
    }

    /// Carries out an intent without asking for confirmation.
    pub fn agree(&mut self, intent: Intent, outbox: &mut Outbox) -> Reply {
        if self.practice_reason(intent).is_some() {
            self.playthrough.practice = true;
            self.save_soon(outbox);
        }
        match intent {
            Intent::Play(command) => match self.step(command, outbox) {
                Ok(()) => {
                    self.update_travel_memory();
                    self.introduce_something(outbox);
                    Reply::Changed(None)
                }
                Err(refusal) => Reply::Says(words::refusal(refusal)),
            },
            Intent::Travel(journey) => self.set_out(journey),
            Intent::TravelOn => match self.last_journey {
                Some(journey) => self.set_out(journey),
                None => Reply::says("You have made no journey yet."),
            },
            Intent::Undo(turns) => {
                self.playthrough.rewind_to(self.game().turn().saturating_sub(turns));
                self.changed(outbox);
                self.update_travel_memory();
                Reply::Changed(None)
            }
            Intent::Restart => self.restart(outbox),
            Intent::ToggleMinds => {
                let shut = self.cache.insight.shut();
                self.cache.set_insight(if self.cache.insight == shut { self.open_insight() } else { shut });
                Reply::Changed(None)
            }
            Intent::SeeEverything => {
                let stops = self.has_earned_minds() && self.cache.insight == Insight::Everything;
                self.cache.set_insight(if stops { Insight::Earned } else { Insight::Everything });
                Reply::Changed(None)
            }
            Intent::ReadMind(number) => Reply::Says(self.read_mind(number)),
            Intent::Replay | Intent::Why => {
                let mut review = Review::new(self.playthrough.timeline.clone());
                if intent == Intent::Why {
                    review.open_debrief(outbox);
                }
                Reply::Review(Box::new(review))
            }
            Intent::Hint if self.advice.covers(self.game()) => self.give_hint(outbox),
            Intent::Hint => {
                self.awaited = Some(outbox.start(Task::Hint(Box::new(self.game().detached()))));
                Reply::Pending(Some("The solver is looking for a hint…"))
            }
            Intent::LeaveJob => self.settle(outbox),
            Intent::Choose(choice) => self.choose(choice, outbox),
            Intent::Save => {
                self.awaited = Some(self.save_now(outbox));
                Reply::Pending(None)
            }
        }
    }

    /// Starts the level again, in its current version and with the newest scripting.
    fn restart(&mut self, outbox: &mut Outbox) -> Reply {
        let game = self.game();
        let level = game.shared_level().as_recorded(ScriptVersion::default(), game.level().rules.edition);
        let same = Launch::new(level, Some(game.state().seed), self.origin().clone());
        let again = self.changed_level.take().unwrap_or(same).playthrough();
        // A restarted heist is practice, since the player has seen it by now.
        let practice = self.is_scored() || self.is_practice();
        self.start_over(Playthrough { practice, hints: self.playthrough.hints, ..again }, outbox);
        Reply::Changed(None)
    }

    pub fn awaits(&self, id: TaskId) -> bool {
        self.awaited
            .iter()
            .chain(self.board.generating.iter().map(|it| &it.1))
            .chain(&self.recalling)
            .chain(&self.introductions.loading)
            .any(|ticket| ticket.id() == id)
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some() || self.board.generating.is_some()
    }

    pub fn hear_of_saving(&mut self, result: Result<(), SaveError>) {
        self.trouble = result.err().map(|error| format!("Not saved! {error}"));
    }

    /// Takes in the answer to a task for which [`Self::awaits`] is true.
    pub fn hear(&mut self, answer: TaskAnswer, outbox: &mut Outbox) -> Reply {
        if !matches!(answer, TaskAnswer::Offer(_) | TaskAnswer::Recalled(_) | TaskAnswer::Introduced(_)) {
            self.awaited = None;
        }
        match answer {
            TaskAnswer::Offer(job) => self.receive_offer(*job, outbox),
            TaskAnswer::Recalled(history) => {
                (self.recalling, self.pay) = (None, OnceCell::new());
                if let Some(lost) = self.playthrough.join_past(*history) {
                    self.keep_lost_past(lost, outbox);
                }
                // `step` may already have found the history lost when the game ended, but it shows no notice.
                self.lost_past_notice().map_or(Reply::Pending(None), Reply::Says)
            }
            TaskAnswer::Introduced(known) => {
                self.introductions.take_in(known);
                Reply::Pending(None)
            }
            TaskAnswer::WasTried(true) => {
                self.playthrough.practice = true;
                self.save_soon(outbox);
                Reply::says("You have tried this seed before, so this try is unranked.")
            }
            TaskAnswer::Loaded(Ok(playthrough)) => Reply::Replay(Box::new(Review::of(*playthrough))),
            TaskAnswer::Loaded(Err(error)) => Reply::Says(format!("Its replay does not open. {error}")),
            TaskAnswer::Hint(advice) => {
                self.advice = advice;
                self.give_hint(outbox)
            }
            TaskAnswer::Saved(result) => {
                self.hear_of_saving(result);
                Reply::says(self.trouble.as_deref().unwrap_or("Saved."))
            }
            _ => Reply::Pending(None),
        }
    }

    /// The save counts each hint that comes from a winning plan, for `verify` to report.
    fn give_hint(&mut self, outbox: &mut Outbox) -> Reply {
        if self.advice.covers(self.game()) {
            self.playthrough.hints = self.playthrough.hints.map(|hints| hints.saturating_add(1));
            self.save_soon(outbox);
        }
        Reply::Says(self.advice.sentence(self.playthrough.game()))
    }

    pub fn start_over(&mut self, playthrough: Playthrough, outbox: &mut Outbox) {
        (self.playthrough, self.trip, self.advice) = (playthrough, None, Advice::default());
        (self.travel_memory, self.last_journey) = (TravelMemory::default(), None);
        if self.has_earned_minds()
            && self.cache.insight.shut() == Insight::Plans
            && (!self.is_practice() || self.career().is_some())
        {
            self.cache = KnowledgeCache::new(Insight::Earned);
        }
        self.changed(outbox);
        self.update_travel_memory();
    }

    fn step(&mut self, command: Command, outbox: &mut Outbox) -> Result<(), Refusal> {
        let (trial, cache) = match self.take_anticipated(command) {
            Some(Anticipated { trial, cache }) => (trial, cache),
            None => (self.playthrough.timeline.trial(command)?, KnowledgeCache::new(self.cache.insight)),
        };
        self.playthrough.timeline.adopt(trial);
        self.changed(outbox);
        self.cache = cache;
        if self.is_over() {
            self.recall(outbox);
            outbox.push(Effect::Ended(Box::new(self.playthrough.clone())));
        }
        Ok(())
    }

    fn changed(&mut self, outbox: &mut Outbox) {
        // A hint that is still being searched for would be for the wrong turn, so it is cancelled.
        (self.awaited, self.pay) = (None, OnceCell::new());
        self.cut_off_moves.clear();
        self.playthrough.writer = Some(Writer::Game);
        self.cache = KnowledgeCache::new(self.cache.insight);
        self.save_soon(outbox);
    }

    fn update_travel_memory(&mut self) {
        self.travel_memory.take_in(&Knowledge::new(self.playthrough.game(), &self.cache));
    }

    fn save_soon(&mut self, outbox: &mut Outbox) {
        if !self.has_reported_beginning && self.playthrough.has_begun() {
            self.has_reported_beginning = true;
            self.playthrough.attempt().into_iter().for_each(|attempt| outbox.push(Effect::Begun(attempt)));
        }
        outbox.push(Effect::Changed(Box::new(Snapshot::of(&self.playthrough))));
    }

    pub fn save_now(&mut self, outbox: &mut Outbox) -> Ticket {
        self.save_soon(outbox);
        outbox.start(Task::SaveNow)
    }

    fn read_mind(&self, number: u32) -> String {
        let cache = KnowledgeCache::new(self.open_insight());
        let knows = Knowledge::new(self.game(), &cache);
        let voice = Voice::of(&knows);
        match knows.minds().find(|it| voice.number(it.id()) == Some(number as usize)) {
            Some(it) if knows.has_read(it.id()) => {
                words::whole_mind(it, voice, &Forecast::of(it, &knows).turns)
            }
            Some(it) => words::unread_mind(it, &knows),
            None if knows.knows_everything() => format!("There is no monster number {number}; try mind:1."),
            None => format!(
                "You know of no monster number {number} now. They count in the order in which you met them."
            ),
        }
    }
}
