//! Many steps for one key. A journey makes no move that would be seen, keeps a safe move in hand,
//! never treads a tile twice for nothing, and always says why it has stopped.

mod course;
mod halt;
mod notes;
mod vigil;

use std::collections::BTreeSet;

pub use halt::Halt;
pub use notes::Notes;

use super::chart::Chart;
use super::view::View;
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Game, Happening, Knowledge, Mood, Outcome, SeenMonster};
use crate::grid::{Dir, Pos};
use crate::level::Knack;
use crate::world::{Item, Tile};
use course::Course;
use vigil::Vigil;

/// After each step there must be a way to stay safe for so many more turns.
const TURNS_IN_HAND: u32 = 6;
const CLOSE_BEHIND: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    /// Straight on, and round the bends of a corridor.
    Run(Dir),
    /// It also fetches any loot that is safe to reach.
    Explore,
    To(Pos),
    ToWayUp,
    ToWayDown,
    ToItem,
    ToRelic,
    /// Nowhere: it waits until the watch has passed.
    Bide,
}

/// A journey under way.
pub struct Trip {
    journey: Journey,
    course: Course,
    vigil: Vigil,
    /// The map as the player had seen it before the last step.
    seen: Chart,
    /// Where they have stood since they last saw a new tile or picked something up.
    trodden: BTreeSet<Pos>,
}

impl Trip {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let (seen, trodden) = (Chart::of(knows.senses()), BTreeSet::from([knows.senses().pos()]));
        Self { journey, course: Course::new(journey, knows), vigil: Vigil::default(), seen, trodden }
    }

    pub fn next_move(&mut self, knows: &Knowledge, notes: &Notes) -> Result<Command, Halt> {
        self.safe_move(knows, notes).map_err(|halt| match halt {
            Halt::Hazard(_) | Halt::DoorWatched | Halt::NoRetreat | Halt::WayShifts | Halt::InTheWay(_)
                if let Some(steps) = self.course.detour =>
            {
                Halt::LongWayRound(steps)
            }
            halt => halt,
        })
    }

    fn safe_move(&mut self, knows: &Knowledge, notes: &Notes) -> Result<Command, Halt> {
        let here = knows.senses().pos();
        let (next, command) = match self.journey {
            Journey::Bide => self.vigil.go_on(knows).map(|()| (here, Command::Wait))?,
            _ => self.course.next_step(knows, notes)?,
        };
        if let Some(it) = knows.monsters().find(|it| it.pos == next) {
            Err(Halt::InTheWay(it.id))
        } else if let Some(halt) = halt_for_a_lock(knows, command) {
            Err(halt)
        } else if let Some(hazard) = knows.hazard(command) {
            let is_a_door =
                matches!(command, Command::Move(dir) if knows.tile(here.step(dir)) == Some(Tile::ShutDoor));
            Err(if is_a_door { Halt::DoorWatched } else { Halt::Hazard(hazard) })
        } else if let Some(id) = radar_entered(knows, next) {
            Err(Halt::Radar(id))
        } else if next != here && self.trodden.contains(&next) {
            Err(Halt::WayShifts)
        } else if !stays_safe(&knows.imagined().neighbourhood(), command, TURNS_IN_HAND, &mut BTreeSet::new())
        {
            Err(Halt::NoRetreat)
        } else {
            Ok(command)
        }
    }

    /// Call after each step, before the notes take that turn in.
    pub fn look_round(&mut self, after: &View, notes: &Notes) -> Result<(), Halt> {
        let (knows, view) = (&after.knows, after.knows.senses());
        let fresh: Vec<Pos> = view.tiles_in_sight().filter(|&pos| self.seen.tile(pos).is_none()).collect();
        let happened: Vec<Happening> =
            after.messages(knows.turn()..=knows.turn(), None).map(|it| it.what).collect();
        if !fresh.is_empty() || happened.iter().any(|what| matches!(what, Happening::PickedUp(_))) {
            self.trodden.clear();
        }
        self.trodden.insert(view.pos());
        self.seen.update(view);
        self.course.take_in(knows, &fresh);

        if knows.outcome() != Outcome::Playing {
            return Err(Halt::GameOver);
        }
        let halt = (happened.into_iter().find_map(halt_for))
            .or_else(|| halt_for_monsters(knows, notes, self.journey))
            .or_else(|| self.halt_for_things(knows, &fresh))
            .or_else(|| notes.are_footsteps_news(knows).then_some(Halt::Footsteps))
            .or_else(|| {
                (self.journey == Journey::Explore && notes.is_room_news(knows)).then_some(Halt::NewRoom)
            });
        halt.map_or(Ok(()), Err)
    }

    /// Exploring fetches common loot by itself, so only a run stops for it.
    fn halt_for_things(&self, knows: &Knowledge, fresh: &[Pos]) -> Option<Halt> {
        let is_running = matches!(self.journey, Journey::Run(_));
        if !is_running && self.journey != Journey::Explore {
            return None;
        }
        fresh.iter().find_map(|&pos| {
            let item = knows
                .item(pos)
                .filter(|&item| is_running || item == Item::Relic)
                .map(|item| Halt::Item(item, pos));
            item.or(knows.tile(pos).filter(|tile| tile.is_way()).map(|tile| Halt::Way(tile, pos)))
        })
    }
}

/// A known hunter that would sense the player there, and does not where they stand.
fn radar_entered(knows: &Knowledge, next: Pos) -> Option<MonsterId> {
    let mut hunters = knows.monsters().filter(|it| it.mood != Mood::Asleep && it.kind.has(Routine::Hunt));
    let here = knows.senses().pos();
    hunters.find(|it| (it.pos.span(next)..it.pos.span(here)).contains(&it.kind.radar)).map(|it| it.id)
}

/// Travel spends no key or wedge. A route may lead by the corner of such a door.
fn halt_for_a_lock(knows: &Knowledge, command: Command) -> Option<Halt> {
    let Command::Move(dir) = command else { return None };
    match knows.tile(knows.senses().pos().step(dir))? {
        Tile::LockedDoor if knows.level().has(Knack::Lockpick) => None,
        Tile::LockedDoor if knows.senses().player().stock(Item::Key) > 0 => Some(Halt::KeyFits),
        Tile::LockedDoor | Tile::WedgedDoor => Some(Halt::LockInTheWay),
        _ => None,
    }
}

fn halt_for(what: Happening) -> Option<Halt> {
    match what {
        Happening::Hit { id, .. } => Some(Halt::Struck(id)),
        Happening::Sighted { id, .. } | Happening::RanInto { id, .. } => Some(Halt::After(id)),
        Happening::PickedUp(Item::Relic) => Some(Halt::HasRelic),
        Happening::Rang { .. } => Some(Halt::Bell),
        Happening::Woke { id } | Happening::GotUp { id } => Some(Halt::Woke(id)),
        Happening::Reappeared => Some(Halt::Reappeared),
        _ => None,
    }
}

/// A calm monster is news only once.
fn halt_for_monsters(knows: &Knowledge, notes: &Notes, journey: Journey) -> Option<Halt> {
    let in_view = || knows.monsters().filter(|it| knows.has_in_view(it.pos));
    // A blind hunter follows from first to last, so it is news only when it is close.
    let is_pressing =
        |it: &SeenMonster| it.kind.sight > 0 || it.pos.is_near(knows.senses().pos(), CLOSE_BEHIND);
    let is_after = |it: &SeenMonster| match it.mood {
        Mood::Chasing => !knows.imagined().inspect_one(it.id).is_some_and(|it| it.is_lured()),
        // To sit out a search is what waiting is for.
        Mood::Lost => journey != Journey::Bide,
        _ => false,
    };
    let after_player = in_view().find(|it| is_after(it) && it.kind.is_dangerous() && is_pressing(it));
    (after_player.map(|it| Halt::After(it.id)))
        .or_else(|| in_view().find(|it| notes.is_news(it)).map(|it| Halt::Monster(it.id, it.pos)))
}

/// Whether this move is safe, and so many more can follow it that are. Each tile is tried once for each turn.
fn stays_safe(game: &Game, command: Command, more: u32, tried: &mut BTreeSet<(u32, Pos)>) -> bool {
    if game.hazard(command).is_some() {
        return false;
    }
    let mut next = game.clone();
    if more == 0
        || game.inspect().next().is_none()
        || next.step(command).is_err()
        || next.outcome() == Outcome::Won
    {
        return true;
    }
    // A dash or a blow is no move to count on: both are loud.
    let here = next.view().pos();
    if !tried.insert((more, here)) {
        return false;
    }
    let is_quiet = |command: &Command| match *command {
        Command::Move(dir) => next.inspect().all(|it| it.pos() != here.step(dir)),
        Command::Dash(_) => false,
        _ => true,
    };
    next.moves_at_hand().filter(is_quiet).any(|command| stays_safe(&next, command, more - 1, tried))
}
