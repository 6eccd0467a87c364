//! Why a move cannot be made.

use thiserror::Error;

use crate::world::{Item, Tile};

/// Why a command was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("a wall is in the way")]
    Wall,
    #[error("a window is in the way")]
    Window,
    #[error("a shut door is in the way")]
    ShutDoor,
    #[error("nobody can cut a corner")]
    Corner,
    #[error("a monster is in the way")]
    Monster,
    #[error("no stairs lead that way from here")]
    NoStairs,
    #[error("there is no room at the other end of the stairs")]
    NoRoom,
    #[error("there is no dashing in this level")]
    NoDash,
    #[error("you are still out of breath from the last dash")]
    OutOfBreath,
    #[error("there is no open door there")]
    NoOpenDoor,
    #[error("you have no {}", .0.kind().noun)]
    NoItem(Item),
    #[error("you cannot see that tile")]
    OutOfSight,
    #[error("that is too far")]
    TooFar,
    #[error("there is no monster there to shoot")]
    NoTarget,
    #[error("you are not hurt")]
    NotHurt,
    #[error("that is no tool")]
    NoTool,
    #[error("the door is locked, and you have no key")]
    Locked,
    #[error("a lamp is in the way")]
    Lamp,
    #[error("a bell is in the way")]
    Bell,
    #[error("that cannot be done in, or into, a hole or a hiding place")]
    TooTight,
    #[error("there is no monster there")]
    NoMonster,
    #[error("it carries nothing")]
    NothingToSteal,
    #[error("it is on its guard")]
    NotCalm,
    #[error("it faces your way; get outside its cone")]
    InItsCone,
    #[error("you stand there yourself")]
    OwnTile,
    #[error("there is no short walk to that tile")]
    NoWalk,
    #[error("water keeps no scent")]
    NoScent,
    #[error("there is no door there to wedge")]
    NoDoor,
    #[error("no monster that you have read has a waypoint within 6 tiles of there")]
    NoWaypoint,
    #[error("the nearest waypoint is there already")]
    AlreadyThere,
    #[error("you have not read it yet")]
    Unread,
    #[error("it sees you")]
    SeesYou,
    #[error("a sleeper hears no whisper")]
    Asleep,
    #[error("it has no such routine")]
    NoSuchRoutine,
    #[error("that is its last routine")]
    LastRoutine,
    #[error("you do not hold that habit")]
    HabitNotHeld,
    #[error("only a habit can be traded, and that routine is not one")]
    NotAHabit,
    #[error("that mind has the habit already")]
    HasTheHabit,
    #[error("that mind refuses the habit")]
    RefusesTheHabit,
    #[error("that mind has traded once, so you can only undo that trade")]
    OnlyTradeBack,
    #[error("that mind has used the habit that you gave it, and now keeps it")]
    KeepsTheHabit,
    #[error("that mind's trade was undone, so it is closed")]
    MindClosed,
    #[error("something lies in the doorway")]
    DoorwayBlocked,
}

/// Whether something can stand or land on such a tile.
pub fn check_open(tile: Tile) -> Result<(), Refusal> {
    match tile {
        Tile::Wall => Err(Refusal::Wall),
        Tile::Window => Err(Refusal::Window),
        Tile::ShutDoor | Tile::WedgedDoor => Err(Refusal::ShutDoor),
        Tile::LockedDoor => Err(Refusal::Locked),
        Tile::Lamp | Tile::DeadLamp => Err(Refusal::Lamp),
        Tile::Bell => Err(Refusal::Bell),
        _ => Ok(()),
    }
}
