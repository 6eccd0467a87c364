//! Why a journey has stopped, and the sentences that say so. Each reason is true of the turn on which it is given.

use super::peril::{Escape, Peril};
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Hazard, Knowledge, Mood};
use crate::grid::{Dir, Pos};
use crate::level::Minds;
use crate::text::capitalised;
use crate::words::{self, Voice, bearing, deed};
use crate::world::{Item, Tile};

/// The reason why travel will not make the next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Monster(MonsterId),
    /// The move would bring this hazard, from this monster if it is known.
    Hazard(Command, Hazard, Option<MonsterId>),
    /// The move is safe, but this monster would leave no safe moves to follow it.
    NoRetreat(Command, MonsterId),
    /// The best route now leads back over a tile that this journey has just visited.
    LeadsBack(Dir),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    GameOver,
    Arrived,
    Caught,
    After(MonsterId),
    Woke(MonsterId),
    Monster(MonsterId, Pos),
    Footsteps,
    NewRoom,
    Bell,
    Item(Item, Pos),
    Way(Tile, Pos),
    /// The next step would be onto a relic.
    RelicAtHand,
    Reappeared,
    Blocked(Obstacle),
    /// The next step would come near this monster, which is awake.
    Near(MonsterId),
    Radar(MonsterId),
    /// A blow has been announced on the player's tile.
    Blow,
    /// The player's surroundings are less watched only because this monster is blinded by a chore.
    Blind(MonsterId),
    /// This monster has changed its routine or chore, or has just been read. The routine is its previous one.
    Changed(MonsterId, Option<Routine>),
    NoMindToWatch,
    NoMindChanged(u32),
    WatchHasPassed,
    DoorIsFree(Dir),
    CalmAgain,
    NothingStirs,
    Waited(u32),
    SidePassage,
    RunsInto(Tile),
    RunsIntoACorner,
    Explored,
    /// What is left to explore can be seen, but not walked to.
    RestOutOfReach,
    ExitInTheWay,
    LockInTheWay,
    RelicInTheWay,
    ShutOn(MonsterId),
    KeyFits,
    OtherStorey,
    NoWay,
    /// The player knows of no reachable destination of this kind.
    NoGoal(Destination),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    WayUp,
    WayDown,
    Exit,
    Item,
    Relic,
}

impl Halt {
    /// Says why travel stopped. If the player is in danger, it also names the threat and their best move.
    pub fn sentences(self, knows: &Knowledge) -> String {
        let is_blocked = matches!(self, Self::Blocked(..));
        let peril = Peril::of(knows).filter(|peril| is_blocked || peril.is_pressing(knows));
        let reason = self.reason(knows);
        let told = match (self, peril) {
            (Self::Blow, _) => reason,
            (_, None) | (Self::Blocked(Obstacle::Hazard(Command::Wait, ..)), _) => reason,
            (Self::After(told), Some(Peril::Chased(id))) if told == id => reason,
            (Self::Blocked(Obstacle::Hazard(_, hazard, cause @ Some(_))), Some(peril))
                if peril == Peril::Exposed(hazard, cause) =>
            {
                format!("{}, or stay here.", reason.trim_end_matches('.'))
            }
            (_, Some(Peril::Chased(id))) => {
                format!("{reason} {} is after you.", capitalised(&name(knows, id)))
            }
            (_, Some(Peril::Exposed(hazard, cause))) => {
                format!("{reason} {}", capitalised(&forewarning(knows, Command::Wait, hazard, cause)))
            }
        };
        let threat = match self {
            Self::Blocked(Obstacle::NoRetreat(_, id)) if peril.is_none() => Some(Some(id)),
            _ => peril.map(Peril::monster),
        };
        match threat.map(|threat| Escape::from(threat, knows)) {
            None => told,
            Some(Escape::Safe(command)) => format!("{told} It is safe to {}.", deed(knows, command)),
            Some(Escape::Unhurt(command)) => {
                format!("{told} No step is safe, but no blow lands if you {}.", deed(knows, command))
            }
            Some(Escape::None) => format!("{told} No step is safe."),
        }
    }

    fn reason(self, knows: &Knowledge) -> String {
        let (here, voice) = (knows.senses().pos(), Voice::of(knows));
        let sight = |what: &str, pos: Pos| {
            let how = match knows.glimpses_at(pos) {
                true if pos.z == here.z => "Through the keyhole you see",
                true => "From the stairs you see",
                false => "You see",
            };
            format!("{how} {what}, {}.", bearing(here, pos))
        };
        match self {
            Self::GameOver => "The game is over.".into(),
            Self::Arrived => match knows.tile(here).filter(|tile| tile.is_way()) {
                Some(way) => format!("You are on {}.", words::tile(way).0),
                None => "You are there.".into(),
            },
            Self::Caught => "You stop: a monster has found you.".into(),
            Self::After(id) if knows.monsters().any(|it| it.id == id && it.mood == Mood::Lost) => {
                format!("You stop: {} is on the alert.", name(knows, id))
            }
            Self::After(id) => format!("You stop: {} is after you.", name(knows, id)),
            Self::Woke(id) => format!("You stop: {} is awake.", name(knows, id)),
            Self::Bell => "You stop: a bell has rung.".into(),
            Self::Monster(id, pos) => sight(&name(knows, id), pos),
            Self::NewRoom => format!("You come to {}.", knows.room().unwrap_or("a room")),
            Self::Footsteps => "You stop: you hear footsteps.".into(),
            Self::Item(item, pos) => sight(voice.item(item), pos),
            Self::Way(tile, pos) => sight(words::tile(tile).0, pos),
            Self::RelicAtHand => format!("You stop beside {}, which is for you to take.", voice.the_relic()),
            Self::Reappeared => "You stop: you can be seen again.".into(),
            Self::Blocked(obstacle) => obstacle.sentence(knows),
            Self::Near(id) => format!("You stop: {} is near, so go on a step at a time.", name(knows, id)),
            Self::Radar(id) => {
                format!("You stop: one more step, and {} has you on its radar.", name(knows, id))
            }
            Self::Blow => words::announced_blow(knows).unwrap_or_default(),
            Self::Blind(id) => {
                let bearing = knows.imagined().inspect_one(id).map(words::demeanour_of).unwrap_or_default();
                format!("{} is {bearing}.", capitalised(&name(knows, id)))
            }
            Self::Changed(id, before) => knows
                .imagined()
                .inspect_one(id)
                .map(|it| words::change_of_mind(knows, it, before))
                .unwrap_or_default(),
            Self::NoMindToWatch => "You know of no mind on this storey to watch.".into(),
            Self::NoMindChanged(turns) => {
                format!("No mind near you that you have read has changed in {turns} turns.")
            }
            Self::WatchHasPassed => "The watch has passed.".into(),
            Self::CalmAgain if knows.level().minds == Minds::Earned => {
                "All is calm again, as far as you know.".into()
            }
            Self::CalmAgain => "All is calm again.".into(),
            Self::DoorIsFree(dir) => format!("Nobody watches the {} door now.", dir.name()),
            Self::NothingStirs => "Nothing stirs near you. To wait on, ask again.".into(),
            Self::Waited(turns) => format!("You have waited for {turns} turns."),
            Self::SidePassage => "You stop at a side passage.".into(),
            Self::RunsInto(tile) => format!("You stop at {}.", words::tile(tile).0),
            Self::RunsIntoACorner => "You stop at a corner, which cannot be cut.".into(),
            Self::Explored => "There is nothing left to explore on this storey.".into(),
            Self::RestOutOfReach => "You know no way to the rest: it lies behind windows or walls.".into(),
            Self::ExitInTheWay => "The way on leads over the exit, which would end the level.".into(),
            Self::LockInTheWay => {
                "The way on leads through a locked or a wedged door, which is for you to open.".into()
            }
            Self::RelicInTheWay => {
                format!("The way on leads over {}, which is for you to take.", voice.the_relic())
            }
            Self::ShutOn(id) => {
                format!(
                    "The way on leads through the door that was shut on {}, which is for you to open.",
                    voice.name(id)
                )
            }
            Self::KeyFits => "Step into this door to spend a key.".into(),
            Self::OtherStorey => "That place is on another storey. Take the stairs first.".into(),
            Self::NoWay => "You know no way there on this storey.".into(),
            Self::NoGoal(goal) => {
                let goal = match goal {
                    Destination::WayUp => "way up",
                    Destination::WayDown => "way down",
                    Destination::Exit => "exit",
                    Destination::Item => "item",
                    Destination::Relic => "relic",
                };
                format!("You know of no {goal} that you can reach on this storey.")
            }
        }
    }
}

impl Obstacle {
    fn sentence(self, knows: &Knowledge) -> String {
        match self {
            Self::Monster(id) => format!("{} is in the way.", capitalised(&name(knows, id))),
            Self::Hazard(command, hazard, cause) => {
                format!("You stop: {}", forewarning(knows, command, hazard, cause))
            }
            Self::NoRetreat(command, id) => {
                format!("You stop: {} could corner you if you {}.", name(knows, id), deed(knows, command))
            }
            Self::LeadsBack(dir) => format!("You stop: the best way now leads back {}.", dir.name()),
        }
    }
}

/// A monster is named only while the player knows where it is.
fn name(knows: &Knowledge, id: MonsterId) -> String {
    knows.imagined().inspect_one(id).map_or_else(|| "something".into(), |_| Voice::of(knows).name(id))
}

/// A warning such as "the guard will see you if you go east."
fn forewarning(knows: &Knowledge, command: Command, hazard: Hazard, cause: Option<MonsterId>) -> String {
    let verb = match hazard {
        Hazard::Seen => "see",
        Hazard::WalkedInto => "walk into",
        Hazard::Struck => "strike",
    };
    let who = cause.map_or_else(|| "something".into(), |id| name(knows, id));
    format!("{who} will {verb} you if you {}.", deed(knows, command))
}
