//! A gait is the set of tiles that one kind of walker can enter.

use super::Tile;

/// A set of tiles, as a bit mask, so that a search can test a tile without branching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gait(u32);

impl Gait {
    /// The gait of a walker that opens no doors.
    pub const BEAST: Self = Self(0).with(&[
        Tile::Floor,
        Tile::Shadow,
        Tile::Water,
        Tile::ExitUp,
        Tile::ExitDown,
        Tile::StairsUp,
        Tile::StairsDown,
        Tile::OpenDoor,
    ]);
    pub const PERSON: Self = Self::BEAST.with(&[Tile::ShutDoor]);
    /// Wherever a monster might go once the player has used their keys.
    pub const ANY_DOOR: Self = Self::PERSON.with(&[Tile::LockedDoor, Tile::WedgedDoor]);
    /// Wherever the player might go, given keys.
    pub const THIEF: Self = Self::ANY_DOOR.with(&[Tile::Hiding, Tile::Hole]);
    pub const KEYLESS: Self = Self::PERSON.with(&[Tile::Hiding, Tile::Hole]);
    pub const NOISE: Self = Self::THIEF.with(&[Tile::Lamp, Tile::DeadLamp, Tile::Bell]);

    pub const fn with(mut self, tiles: &[Tile]) -> Self {
        let mut index = 0;
        while index < tiles.len() {
            self.0 |= 1 << tiles[index] as u32;
            index += 1;
        }
        self
    }

    #[inline(always)]
    pub fn passes(self, tile: Tile) -> bool {
        self.0 >> tile as u32 & 1 == 1
    }

    pub fn opens_doors(self) -> bool {
        self.passes(Tile::ShutDoor)
    }
}
