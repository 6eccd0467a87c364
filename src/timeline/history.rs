//! A game with its past: the command log, checkpoints, and seeking.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::copies::Copies;
use crate::ai::Routine;
use crate::game::{Command, Event, Game, Happening, Inspection, Refusal, TurnReport};
use crate::grid::Pos;

/// A command, with a checksum of the state that it led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub command: Command,
    pub checksum: u16,
}

/// A turn that has been played on a copy, and is not yet part of history.
pub struct TrialTurn {
    before: Arc<Game>,
    played: Move,
    after: Game,
    report: TurnReport,
}

impl TrialTurn {
    pub fn command(&self) -> Command {
        self.played.command
    }

    /// The game after the turn.
    pub fn game(&self) -> &Game {
        &self.after
    }
}

#[derive(Clone)]
pub struct Timeline {
    /// The present turn. It is shared with `copies`, and with any save that is waiting to be written.
    now: Arc<Game>,
    copies: Copies,
    moves: Vec<Move>,
    reports: Vec<TurnReport>,
    /// Where the player stood at the start, and after each move.
    walk: Vec<Pos>,
}

impl Timeline {
    pub fn new(start: Game) -> Self {
        Self {
            now: Arc::new(start.clone()),
            walk: vec![start.view().pos()],
            copies: Copies::new(start),
            moves: Vec::new(),
            reports: Vec::new(),
        }
    }

    /// Plays the next move of a recording, unless the rules no longer reproduce it. Returns whether they do.
    pub fn reproduce(&mut self, recorded: Move) -> bool {
        if self.step(recorded.command).is_err() {
            return false;
        }
        let is_the_same = self.moves.last() == Some(&recorded);
        if !is_the_same {
            self.rewind_to(self.now.turn() - 1);
        }
        is_the_same
    }

    pub fn now(&self) -> &Game {
        &self.now
    }

    pub fn shared_now(&self) -> Arc<Game> {
        self.now.clone()
    }

    pub fn start(&self) -> &Game {
        self.copies.start()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a command, and records it unless it is refused.
    pub fn step(&mut self, command: Command) -> Result<&TurnReport, Refusal> {
        let trial = self.trial(command)?;
        Ok(self.adopt(trial))
    }

    /// Plays a command on a copy of the present turn.
    pub fn trial(&self, command: Command) -> Result<TrialTurn, Refusal> {
        let mut after = Game::clone(&self.now);
        let report = after.step(command)?;
        let played = Move { command, checksum: after.state().checksum() };
        Ok(TrialTurn { before: self.now.clone(), played, after, report })
    }

    /// Whether the trial was played from the present turn.
    pub fn can_adopt(&self, trial: &TrialTurn) -> bool {
        Arc::ptr_eq(&self.now, &trial.before)
    }

    /// Makes a trial the present turn, and records it. Panics unless [`Self::can_adopt`] it.
    pub fn adopt(&mut self, trial: TrialTurn) -> &TurnReport {
        assert!(self.can_adopt(&trial), "the trial was played from another turn");
        self.now = Arc::new(trial.after);
        self.moves.push(trial.played);
        self.walk.push(self.now.view().pos());
        self.copies.keep(self.moves.len(), self.now.clone());
        self.reports.push_mut(trial.report)
    }

    /// How many moves lead to `turn`, or to the nearest turn that history has.
    fn moves_to(&self, turn: u32) -> usize {
        (turn.saturating_sub(self.start().turn()) as usize).min(self.moves.len())
    }

    pub fn walk_to(&self, turn: u32) -> &[Pos] {
        &self.walk[..=self.moves_to(turn)]
    }

    /// The game as it stood after `turn`.
    pub fn seek(&self, turn: u32) -> Game {
        let end = self.moves_to(turn);
        play_on(self.copies.latest(end), &self.moves[..end], |_, _| {})
    }

    /// Does what [`Self::seek`] does, and keeps the turns that it replays, so that visiting a nearby turn is free.
    pub fn visit(&mut self, turn: u32) -> Game {
        let end = self.moves_to(turn);
        play_on(self.copies.latest(end), &self.moves[..end], |moves, game| {
            self.copies.keep(moves, Arc::new(game.clone()))
        })
    }

    /// Forgets all that came after `turn`.
    pub fn rewind_to(&mut self, turn: u32) {
        let end = self.moves_to(turn);
        self.now = Arc::new(self.visit(turn));
        self.moves.truncate(end);
        self.reports.truncate(end);
        self.walk.truncate(end + 1);
        self.copies.forget_after(end);
    }

    /// Appends a timeline that starts where this one ends.
    pub fn append(&mut self, later: Self) {
        self.copies.append(self.moves.len(), later.copies);
        self.now = later.now;
        self.moves.extend(later.moves);
        self.reports.extend(later.reports);
        self.walk.extend(&later.walk[1..]);
    }

    /// The events of these turns, each with its turn.
    pub fn events(&self, turns: RangeInclusive<u32>) -> impl DoubleEndedIterator<Item = (u32, Event)> {
        let end = self.moves_to(*turns.end());
        let first = self.moves_to(turns.start().saturating_sub(1)).min(end);
        (first..end).flat_map(move |index| {
            let turn = self.start().turn() + index as u32 + 1;
            self.reports[index].events.iter().map(move |&event| (turn, event))
        })
    }

    /// Returns a monster's routine in each of the last `length` turns, oldest first. For a monster that was
    /// felled, the list begins when it got up.
    pub fn strip(&self, it: Inspection, length: usize) -> Vec<Routine> {
        let last = it.game.turn();
        let length = length.min(self.moves_to(last));
        let first = last + 1 - length as u32;
        let mut strip = vec![it.routine(); length];
        for (turn, event) in self.events(first..=last).rev() {
            if let Happening::Changed { id, from, .. } = event.what
                && id == it.id()
            {
                strip[..(turn - first) as usize].fill(from);
            } else if event.what == (Happening::GotUp { id: it.id() }) {
                return strip.split_off((turn - first) as usize);
            }
        }
        strip
    }
}

/// Plays the rest of `moves` on a game that has already played the first `had` of them.
fn play_on((had, mut game): (usize, Game), moves: &[Move], mut after_each: impl FnMut(usize, &Game)) -> Game {
    for (index, played) in moves.iter().enumerate().skip(had) {
        game.step(played.command).expect("the same game takes the same commands");
        after_each(index + 1, &game);
    }
    game
}
