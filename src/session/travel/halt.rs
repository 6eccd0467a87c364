//! Why a journey has stopped.

use crate::ai::MonsterId;
use crate::game::{Hazard, Knowledge};
use crate::grid::Pos;
use crate::text::capitalised;
use crate::words::{self, Voice, bearing};
use crate::world::{Item, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    GameOver,
    Arrived,
    Struck(MonsterId),
    After(MonsterId),
    Woke(MonsterId),
    Monster(MonsterId, Pos),
    InTheWay(MonsterId),
    Footsteps,
    NewRoom,
    Bell,
    Item(Item, Pos),
    Way(Tile, Pos),
    HasRelic,
    Reappeared,
    Hazard(Hazard),
    DoorWatched,
    NoRetreat,
    Radar(MonsterId),
    WatchHasPassed,
    DoorIsFree,
    CalmAgain,
    NothingStirs,
    WaitedLong,
    /// The best way now leads back over tiles just trodden.
    WayShifts,
    /// The way ahead is watched, and the safe one is so many steps longer.
    LongWayRound(u32),
    SidePassage,
    RunsInto(Tile),
    Explored,
    /// What is left to explore can be seen, but not walked to.
    RestOutOfReach,
    ExitInTheWay,
    LockInTheWay,
    KeyFits,
    NoWay,
    NoWayUp,
    NoWayDown,
    NoItem,
    NoRelic,
}

impl Halt {
    pub fn sentence(self, knows: &Knowledge) -> String {
        let (here, voice) = (knows.senses().pos(), Voice::of(knows));
        let name = |id| voice.name(id);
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
            Self::Struck(id) => format!("You stop: {} has struck you.", name(id)),
            Self::After(id) => format!("You stop: {} is after you.", name(id)),
            Self::Woke(id) => format!("You stop: {} is awake.", name(id)),
            Self::Bell => "You stop: a bell has rung.".into(),
            Self::Monster(id, pos) => sight(&name(id), pos),
            Self::InTheWay(id) => format!("{} is in the way.", capitalised(&name(id))),
            Self::NewRoom => format!("You come to {}.", knows.room().unwrap_or("a room")),
            Self::Footsteps => "You stop: you hear footsteps.".into(),
            Self::Item(item, pos) => sight(voice.item(item), pos),
            Self::Way(tile, pos) => sight(words::tile(tile).0, pos),
            Self::HasRelic => format!("You stop, with {} in your hands.", voice.the_relic()),
            Self::Reappeared => "You stop: you can be seen again.".into(),
            Self::Hazard(hazard) => {
                format!("You stop: on the next turn you would be {}.", words::hazard(hazard))
            }
            Self::DoorWatched => "You stop: it is not safe to open this door now.".into(),
            Self::NoRetreat => {
                "You stop: one more turn of this, and there would be no way to keep clear.".into()
            }
            Self::WayShifts => {
                "You stop: the way ahead is watched. Wait for it to clear, or go round.".into()
            }
            Self::LongWayRound(steps) => {
                format!(
                    "The way ahead is watched. Wait, or ask again to go round, about {steps} steps farther."
                )
            }
            Self::Radar(id) => format!("You stop: one more step, and {} has you on its radar.", name(id)),
            Self::WatchHasPassed => "The watch has passed.".into(),
            Self::CalmAgain => "All is calm again.".into(),
            Self::DoorIsFree => "Nobody watches the door now.".into(),
            Self::NothingStirs => "Nothing stirs near you. To wait on, ask again.".into(),
            Self::WaitedLong => "You have waited long, and the watch has not passed.".into(),
            Self::SidePassage => "You stop at a side passage.".into(),
            Self::RunsInto(tile) => format!("You stop at {}.", words::tile(tile).0),
            Self::Explored => "There is nothing left to explore on this storey.".into(),
            Self::RestOutOfReach => "You know no way to the rest: it lies behind windows or walls.".into(),
            Self::ExitInTheWay => "The way on leads over the exit, which would end the level.".into(),
            Self::LockInTheWay => {
                "The way on leads through a locked or a wedged door, which is for you to open.".into()
            }
            Self::KeyFits => "Step into this door to spend a key, or ask again to seek another way.".into(),
            Self::NoRelic => "You know of no relic that you can reach on this storey.".into(),
            Self::NoWay => "You know no way there.".into(),
            Self::NoWayUp => "You have not found a way up yet.".into(),
            Self::NoWayDown => "You have not found a way down yet.".into(),
            Self::NoItem => "You know of no item that you can reach.".into(),
        }
    }
}
