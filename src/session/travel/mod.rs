//! Automatic travel, which plays many steps for one key. It stops before it comes near a monster that is awake, makes
//! no move that would be seen, never takes a relic, and says why it has stopped.

mod course;
mod halt;
mod journey;
mod memory;
mod peril;
mod waiting;
mod watching;

use std::collections::BTreeSet;

pub use halt::Halt;
pub use journey::Journey;
pub use memory::TravelMemory;

use super::chart::Chart;
use super::view::View;
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Happening, Inspection, Knowledge, Mood, Outcome};
use crate::grid::Pos;
use crate::level::Knack;
use crate::world::{Item, Tile};
use course::RoutePlanner;
use halt::Obstacle;
use peril::{cornered_by, is_chasing, is_urgent};
use waiting::WaitState;
use watching::MindWatch;

/// Travel stops before it comes within this many tiles of a monster that is awake, unless a chore will blind the
/// monster for more than this many turns.
const NEAR: u32 = 3;

/// A journey under way.
pub struct ActiveJourney {
    journey: Journey,
    course: RoutePlanner,
    waiting: WaitState,
    watching: MindWatch,
    /// The map as the player had seen it before the last step.
    seen: Chart,
    /// The tiles that the player has stood on since they last saw a new tile or picked something up.
    visited: BTreeSet<Pos>,
}

impl ActiveJourney {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let (seen, visited) = (Chart::of(knows.senses()), BTreeSet::from([knows.senses().pos()]));
        Self {
            journey,
            course: RoutePlanner::new(journey, knows),
            waiting: WaitState::default(),
            watching: MindWatch::new(knows),
            seen,
            visited,
        }
    }

    pub fn next_move(&mut self, knows: &Knowledge, notes: &TravelMemory) -> Result<Command, Halt> {
        if self.journey.is_a_wait() && is_under_a_blow(knows) {
            return Err(Halt::Blow);
        }
        let (next, command) = match self.journey {
            Journey::Watch => self.watching.go_on(knows).map(|()| (knows.senses().pos(), Command::Wait))?,
            Journey::Bide => self.waiting.go_on(knows).map(|()| (knows.senses().pos(), Command::Wait))?,
            _ => self.course.next_step(knows, notes)?,
        };
        if let Some(halt) = halt_for_a_door(knows, notes, command) {
            Err(halt)
        } else if let Some(obstacle) = self.obstacle(knows, next, command) {
            Err(Halt::Blocked(obstacle))
        } else if let Some(id) = radar_entered(knows, next, command) {
            Err(Halt::Radar(id))
        } else if let Some(id) = monster_neared(knows, next) {
            Err(Halt::Near(id))
        } else {
            Ok(command)
        }
    }

    fn obstacle(&self, knows: &Knowledge, next: Pos, command: Command) -> Option<Obstacle> {
        let here = knows.senses().pos();
        // A monster that phases may stand in the door that this move would open.
        let is_in_the_way =
            |pos| pos == next || matches!(command, Command::Move(dir) if here.step(dir) == pos);
        if let Some(it) = knows.monsters().find(|it| is_in_the_way(it.pos)) {
            Some(Obstacle::Monster(it.id))
        } else if let Some(hazard) = knows.hazard(command) {
            Some(Obstacle::Hazard(command, hazard, knows.cause_of_hazard(command)))
        } else if let Some(dir) = here.dir_to(next).filter(|_| self.visited.contains(&next)) {
            Some(Obstacle::LeadsBack(dir))
        } else {
            cornered_by(knows, command).map(|id| Obstacle::NoRetreat(command, id))
        }
    }

    /// Checks whether the last step showed a reason to stop. Call it before `notes` is updated for that turn.
    pub fn look_round(&mut self, after: &View, notes: &TravelMemory) -> Result<(), Halt> {
        let (knows, view) = (&after.knows, after.knows.senses());
        let fresh: Vec<Pos> = view.tiles_in_sight().filter(|&pos| self.seen.tile(pos).is_none()).collect();
        let happened: Vec<Happening> =
            after.messages(knows.turn()..=knows.turn(), None).map(|it| it.what).collect();
        if !fresh.is_empty() || happened.iter().any(|what| matches!(what, Happening::PickedUp(_))) {
            self.visited.clear();
        }
        self.visited.insert(view.pos());
        self.seen.update(view);
        self.course.take_in(knows, &fresh);

        if knows.outcome() != Outcome::Playing {
            return Err(Halt::GameOver);
        }
        let halt = (is_under_a_blow(knows).then_some(Halt::Blow))
            .or_else(|| happened.into_iter().find_map(|what| halt_for(what, knows)))
            .or_else(|| (self.journey == Journey::Watch).then(|| self.watching.change(knows)).flatten())
            .or_else(|| halt_for_monsters(knows, notes, self.journey))
            .or_else(|| self.halt_for_things(knows, &fresh))
            .or_else(|| notes.are_footsteps_news(knows).then_some(Halt::Footsteps))
            .or_else(|| {
                (self.journey == Journey::Explore && notes.is_room_news(knows)).then_some(Halt::NewRoom)
            });
        halt.map_or(Ok(()), Err)
    }

    /// Stops a run or an exploration at newly seen stairs, exits and relics. Only a run stops for other items, since
    /// exploring fetches them by itself.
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

fn is_under_a_blow(knows: &Knowledge) -> bool {
    knows.monsters().any(|it| it.blow == Some(knows.senses().pos()))
}

/// The known monster, if any, that is awake and that a step to this tile would come near to.
fn monster_neared(knows: &Knowledge, next: Pos) -> Option<MonsterId> {
    let here = knows.senses().pos();
    let is_neared =
        |pos: Pos| pos.is_near(next, NEAR) && pos.squared_distance(next) < pos.squared_distance(here);
    let mut neared = knows.monsters().filter(|it| {
        it.mood != Mood::Asleep
            && it.chore.is_none_or(|chore| chore.left <= NEAR)
            && is_neared(it.pos)
            && knows.has_in_view(it.pos)
    });
    neared.next().map(|it| it.id)
}

/// The known monster, if any, whose radar would first sense the player after this move.
fn radar_entered(knows: &Knowledge, next: Pos, command: Command) -> Option<MonsterId> {
    let here = knows.senses().pos();
    let is_at_the_edge = |it: &Inspection| {
        it.runs(Routine::Hunt) && (it.pos().span(next)..it.pos().span(here)).contains(&it.kind().radar)
    };
    // The move is simulated, since a sleeper senses nothing and a lodestone would distract the radar.
    let senses_them = |&id: &MonsterId| {
        let mut after = knows.imagined().with_only(|monster| monster.id == id);
        after.step(command).is_ok()
            && after.view().pos() == next
            && after.inspect_one(id).is_some_and(|it| it.monster.radar == Some(next))
    };
    knows.imagined().inspect().filter(is_at_the_edge).map(|it| it.id()).find(senses_them)
}

/// Stops at a door that would cost a key or a wedge, or let a hunter in. A diagonal step may try to open such a door.
fn halt_for_a_door(knows: &Knowledge, notes: &TravelMemory, command: Command) -> Option<Halt> {
    let Command::Move(dir) = command else { return None };
    let door = knows.senses().pos().step(dir);
    if let Some(id) = notes.hunter_behind(door) {
        return Some(Halt::ShutOn(id));
    }
    match knows.tile(door)? {
        Tile::LockedDoor if knows.level().has(Knack::Lockpick) => None,
        Tile::LockedDoor if knows.senses().player().stock(Item::Key) > 0 => Some(Halt::KeyFits),
        Tile::LockedDoor | Tile::WedgedDoor => Some(Halt::LockInTheWay),
        _ => None,
    }
}

fn halt_for(what: Happening, knows: &Knowledge) -> Option<Halt> {
    match what {
        Happening::Hit { .. } | Happening::Sighted { .. } | Happening::RanInto { .. } => Some(Halt::Caught),
        Happening::Rang { .. } => Some(Halt::Bell),
        // A monster that dozes may fall asleep again in the turn in which it wakes.
        Happening::Woke { id } | Happening::GotUp { id } => {
            knows.monsters().all(|it| it.id != id || it.mood != Mood::Asleep).then_some(Halt::Woke(id))
        }
        Happening::Reappeared => Some(Halt::Reappeared),
        _ => None,
    }
}

/// Stops for a monster that is after the player, and for a calm one only when it is first met.
fn halt_for_monsters(knows: &Knowledge, notes: &TravelMemory, journey: Journey) -> Option<Halt> {
    let is_after = |&it: &Inspection| {
        // A search does not interrupt a wait, since the player may be waiting for that search to end.
        let searches = it.mood() == Mood::Lost && !journey.is_a_wait() && it.outside().is_dangerous();
        (is_chasing(it) || searches) && is_urgent(it, knows)
    };
    let mut in_view = knows.monsters().filter(|it| knows.has_in_view(it.pos));
    (knows.imagined().inspect().find(is_after).map(|it| Halt::After(it.id())))
        .or_else(|| in_view.find(|it| notes.is_news(it)).map(|it| Halt::Monster(it.id, it.pos)))
}
