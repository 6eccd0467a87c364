//! The fields of a legend entry that describe a monster.

use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::MAX_NUMBER;
use super::bestiary::{Bestiary, Species};
use super::place::Place;
use super::scripts::ScriptTable;
use super::texts::read_name;
use crate::ai::{Follows, Kind, Looks, Steering, Wakes};
use crate::grid::{Dir, MAX_SIGHT};
use crate::source::{Entry, Problem, Problems, Value};
use crate::world::Item;

const MAX_SPEED: u32 = 400;

/// The keys of a legend entry, and of an entry in `[[monsters]]`.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Tile,
    Hint,
    Item,
    At,
    Kind,
    Name,
    Hp,
    Damage,
    Speed,
    Sight,
    Cone,
    Radar,
    Range,
    Memory,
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
}

impl Field {
    /// Whether it means something only for a monster.
    pub fn needs_a_monster(self) -> bool {
        !matches!(self, Self::Tile | Self::Hint | Self::Item | Self::Name)
    }
}

/// A monster with its orders, before its places are looked up.
#[derive(Clone)]
pub struct Recruit {
    pub kind: Arc<Kind>,
    pub facing: Option<Dir>,
    pub patrol: Option<Vec<Place>>,
    pub second_round: Vec<Place>,
}

impl Recruit {
    pub fn plain(species: &Species) -> Self {
        Self { kind: Arc::new(species.kind.clone()), facing: None, patrol: None, second_round: Vec::new() }
    }

    /// `implied` is the kind that the entry's glyph already stands for.
    pub fn read(
        fields: &[Entry<Field>],
        implied: Option<&Species>,
        bestiary: &Bestiary,
        scripts: &ScriptTable,
        problems: &mut Problems,
    ) -> Option<Self> {
        let species = match fields.iter().find(|field| field.key == Field::Kind) {
            Some(field) => {
                problems.keep(field.value.word("kind", &bestiary.species.iter().collect::<Vec<_>>()))
            }
            None => implied,
        };
        // With an unknown kind, the other fields are still checked.
        let mut kind = species.map_or_else(Kind::default, |species| species.kind.clone());
        let (mut facing, mut patrol, mut second_round) = (None, None, Vec::new());
        for &Entry { key, value, .. } in fields {
            match key {
                Field::Routines => scripts.set_routines(&mut kind, value, problems),
                Field::Facing => facing = problems.keep(read_dir(value)),
                Field::Patrol => patrol = Some(Place::read_list(value, problems)),
                Field::SecondRound => second_round = Place::read_list(value, problems),
                _ => {
                    let result = set_trait(&mut kind, key, value, problems);
                    problems.keep(result);
                }
            }
        }
        species.map(|_| Self { kind: Arc::new(kind), facing, patrol, second_round })
    }
}

/// Sets one field of a kind. Keys that are no part of a kind are passed over.
pub fn set_trait(kind: &mut Kind, key: Field, value: Value, problems: &mut Problems) -> Result<(), Problem> {
    let number = || value.number(key, 0..=MAX_NUMBER);
    match key {
        Field::Name => kind.name = read_name(value)?,
        Field::Hp => kind.hp = value.number(key, 1..=MAX_NUMBER)?,
        Field::Damage => kind.damage = number()?,
        Field::Speed => kind.speed = value.number(key, 0..=MAX_SPEED)?,
        Field::Sight => kind.sight = value.number(key, 0..=MAX_SIGHT)?,
        Field::Cone => kind.cone = value.number(key, 0..=360)?,
        Field::Radar => kind.radar = number()?,
        Field::Range => kind.range = number()?,
        Field::Memory => kind.memory = number()?,
        Field::Calls => kind.calls = number()?,
        Field::Routines => ScriptTable::default().set_routines(kind, value, problems),
        Field::Steering => kind.steering = value.word("steering", Steering::VARIANTS)?,
        Field::Follows => kind.follows = value.words("thing to follow", Follows::VARIANTS, problems),
        Field::Looks => kind.looks = value.word("way of looking", Looks::VARIANTS)?,
        Field::Phasing => kind.phasing = value.flag()?,
        Field::OpensDoors => kind.opens_doors = value.flag()?,
        Field::Invulnerable => kind.invulnerable = value.flag()?,
        Field::Ammo => kind.ammo = Some(number()?),
        Field::Armour => kind.armour = number()?,
        Field::FleeBelow => kind.flee_below = Some(number()?),
        Field::Carries => kind.carries = Some(read_item(value)?),
        Field::Pause => kind.pause = number()?,
        Field::Wakes => kind.wakes = read_wakes(key, value)?,
        Field::Lantern => kind.lantern = value.number(key, 0..=MAX_SIGHT)?,
        Field::Small => kind.small = value.flag()?,
        Field::OpensHiding => kind.opens_hiding = value.flag()?,
        Field::FiresMoving => kind.fires_moving = value.flag()?,
        Field::LooksRound => kind.looks_round = value.flag()?,
        Field::Tile
        | Field::Hint
        | Field::Item
        | Field::At
        | Field::Kind
        | Field::Facing
        | Field::Patrol
        | Field::SecondRound => {}
    }
    Ok(())
}

pub fn read_item(value: Value) -> Result<Item, Problem> {
    match value.text()?.to_lowercase().replace(' ', "_").as_str() {
        "bolt" => Ok(Item::Bolts),
        "armor" => Ok(Item::Armour),
        "healing_potion" => Ok(Item::Healing),
        "invisibility_potion" => Ok(Item::Invisibility),
        _ => value.word("item", Item::VARIANTS),
    }
}

pub fn read_wakes(key: impl std::fmt::Display, value: Value) -> Result<Wakes, Problem> {
    match value.text() {
        Ok(word) if word.trim().eq_ignore_ascii_case("relic") => Ok(Wakes::WhenARelicIsTaken),
        Ok(_) => Err(value.error(format!("`{key}` is the number of a turn, without quotes, or \"relic\""))),
        Err(_) => value.number(key, 0..=MAX_NUMBER).map(Wakes::OnTurn),
    }
}

fn read_dir(value: Value) -> Result<Dir, Problem> {
    let word = value.text()?.to_lowercase().replace(['-', '_', ' '], "");
    let in_full = Dir::ALL.into_iter().find(|dir| dir.name().replace('-', "") == word);
    in_full.map_or_else(|| value.word("direction", Dir::VARIANTS), Ok)
}
