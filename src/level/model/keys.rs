//! The keys and tile names of a level file, which the reader and the writer share.

use strum::{AsRefStr, Display, EnumString, VariantArray};

use crate::world::Tile;

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum LevelKey {
    Rules,
    Name,
    Brief,
    Relic,
    Seed,
    Par,
    Goals,
    Minds,
    Inspector,
    Dark,
    Map,
    Maps,
    Legend,
    Monsters,
    Player,
    Graph,
    Rooms,
    Clock,
    Pressure,
    Barred,
    Known,
    Scripts,
    HabitScripts,
    Functions,
    Exercise,
    Moves,
}

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PlayerKey {
    Hp,
    Items,
    Dash,
    Knacks,
    Habits,
}

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GraphKey {
    Links,
    Values,
}

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RoomKey {
    Name,
    From,
    To,
}

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ChimeKey {
    When,
    Says,
}

#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PressureKey {
    Every,
    First,
    Steps,
}

/// The keys of one step of pressure.
#[derive(Clone, Copy, PartialEq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum StepKey {
    Who,
    Habit,
    Cone,
}

/// The keys of a legend entry, and of an entry in `[[monsters]]`.
#[derive(Clone, Copy, PartialEq, Eq, AsRefStr, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum LegendKey {
    Tile,
    Hint,
    Item,
    At,
    Kind,
    Name,
    Pronoun,
    Hp,
    Damage,
    Speed,
    Sight,
    Cone,
    Radar,
    Range,
    Memory,
    Patience,
    Team,
    Calls,
    Routines,
    Steering,
    Follows,
    Looks,
    Phasing,
    OpensDoors,
    Invulnerable,
    Ammo,
    Armour,
    FleeBelow,
    Carries,
    Facing,
    Patrol,
    Pause,
    Wakes,
    Lantern,
    Small,
    OpensHiding,
    FiresMoving,
    LooksRound,
    SecondRound,
    Read,
    Refuses,
    KeepsUsedHabit,
}

impl LegendKey {
    /// Whether this key only has a meaning for a monster.
    pub fn needs_a_monster(self) -> bool {
        !matches!(self, Self::Tile | Self::Hint | Self::Item | Self::Name)
    }
}

/// The tiles that a legend can name.
#[derive(Clone, Copy, Debug, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TileName {
    Floor,
    Shadow,
    Water,
    Wall,
    Window,
    Door,
    ShutDoor,
    OpenDoor,
    Exit,
    Up,
    Down,
    StairsUp,
    StairsDown,
    Lamp,
    Bell,
    Hiding,
    Hole,
    LockedDoor,
}

impl From<TileName> for Tile {
    fn from(name: TileName) -> Self {
        match name {
            TileName::Floor => Self::Floor,
            TileName::Shadow => Self::Shadow,
            TileName::Water => Self::Water,
            TileName::Wall => Self::Wall,
            TileName::Window => Self::Window,
            TileName::Door | TileName::ShutDoor => Self::ShutDoor,
            TileName::OpenDoor => Self::OpenDoor,
            TileName::Lamp => Self::Lamp,
            TileName::Bell => Self::Bell,
            TileName::Hiding => Self::Hiding,
            TileName::Hole => Self::Hole,
            TileName::LockedDoor => Self::LockedDoor,
            TileName::Exit => Self::ExitDown,
            TileName::Up | TileName::StairsUp => Self::StairsUp,
            TileName::Down | TileName::StairsDown => Self::StairsDown,
        }
    }
}
