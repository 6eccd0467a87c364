//! The fields of a legend entry that describe a monster.

use std::sync::Arc;

use strum::VariantArray;

use super::place::PlaceRef;
use super::pressure::read_habit;
use super::scripts::ScriptTable;
use super::texts::read_name;
use crate::ai::{Follows, Kind, Looks, Pronoun, Steering, Wakes};
use crate::grid::{Dir, MAX_SIGHT};
use crate::level::model::{Bestiary, LegendKey, MAX_NUMBER, Species};
use crate::source::{Entry, Problem, Problems, Value};
use crate::world::Item;

const MAX_SPEED: u32 = 400;

/// A monster as the file describes it, before its places have been looked up.
#[derive(Clone)]
pub struct MonsterSpec {
    pub kind: Arc<Kind>,
    pub facing: Option<Dir>,
    pub patrol: Option<Vec<PlaceRef>>,
    pub second_round: Vec<PlaceRef>,
}

impl MonsterSpec {
    pub fn plain(species: &Species) -> Self {
        Self { kind: Arc::new(species.kind.clone()), facing: None, patrol: None, second_round: Vec::new() }
    }

    /// `implied` is the kind that the entry's glyph already stands for.
    pub fn read(
        fields: &[Entry<LegendKey>],
        implied: Option<&Species>,
        bestiary: &Bestiary,
        scripts: &ScriptTable,
        problems: &mut Problems,
    ) -> Option<Self> {
        let species = match fields.iter().find(|field| field.key == LegendKey::Kind) {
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
                LegendKey::Routines => scripts.set_routines(&mut kind, value, problems),
                LegendKey::Facing => facing = problems.keep(read_dir(value)),
                LegendKey::Patrol => patrol = Some(PlaceRef::read_list(value, problems)),
                LegendKey::SecondRound => second_round = PlaceRef::read_list(value, problems),
                _ => {
                    let result = set_trait(&mut kind, key, value, problems);
                    problems.keep(result);
                }
            }
        }
        species.map(|_| Self { kind: Arc::new(kind), facing, patrol, second_round })
    }
}

/// Sets one field of a kind. Keys that are not part of a kind are ignored.
pub fn set_trait(
    kind: &mut Kind,
    key: LegendKey,
    value: Value,
    problems: &mut Problems,
) -> Result<(), Problem> {
    let number = || value.number(key, 0..=MAX_NUMBER);
    match key {
        LegendKey::Name => kind.name = read_name(value)?,
        LegendKey::Pronoun => kind.pronoun = value.word("pronoun", Pronoun::VARIANTS)?,
        LegendKey::Hp => kind.hp = value.number(key, 1..=MAX_NUMBER)?,
        LegendKey::Damage => kind.damage = number()?,
        LegendKey::Speed => kind.speed = value.number(key, 0..=MAX_SPEED)?,
        LegendKey::Sight => kind.sight = value.number(key, 0..=MAX_SIGHT)?,
        LegendKey::Cone => kind.cone = value.number(key, 0..=360)?,
        LegendKey::Radar => kind.radar = number()?,
        LegendKey::Range => kind.range = number()?,
        LegendKey::Team => kind.team = Some(read_name(value)?),
        LegendKey::Memory => kind.memory = number()?,
        LegendKey::Patience => kind.patience = number()?,
        LegendKey::Calls => kind.calls = number()?,
        LegendKey::Routines => ScriptTable::default().set_routines(kind, value, problems),
        LegendKey::Steering => kind.steering = value.word("steering", Steering::VARIANTS)?,
        LegendKey::Follows => kind.follows = value.words("thing to follow", Follows::VARIANTS, problems),
        LegendKey::Looks => kind.looks = value.word("way of looking", Looks::VARIANTS)?,
        LegendKey::Phasing => kind.phasing = value.flag()?,
        LegendKey::OpensDoors => kind.opens_doors = value.flag()?,
        LegendKey::Invulnerable => kind.invulnerable = value.flag()?,
        LegendKey::Ammo => kind.ammo = Some(number()?),
        LegendKey::Armour => kind.armour = number()?,
        LegendKey::FleeBelow => kind.flee_below = Some(number()?),
        LegendKey::Carries => kind.carries = Some(read_item(value)?),
        LegendKey::Pause => kind.pause = number()?,
        LegendKey::Wakes => kind.wakes = read_wakes(key, value)?,
        LegendKey::Lantern => kind.lantern = value.number(key, 0..=MAX_SIGHT)?,
        LegendKey::Small => kind.small = value.flag()?,
        LegendKey::OpensHiding => kind.opens_hiding = value.flag()?,
        LegendKey::FiresMoving => kind.fires_moving = value.flag()?,
        LegendKey::LooksRound => kind.looks_round = value.flag()?,
        LegendKey::Read => kind.is_read = value.flag()?,
        LegendKey::KeepsUsedHabit => kind.keeps_used_habit = value.flag()?,
        LegendKey::Refuses => {
            kind.refuses =
                value.one_or_many().into_iter().filter_map(|it| problems.keep(read_habit(it))).collect()
        }
        LegendKey::Tile
        | LegendKey::Hint
        | LegendKey::Item
        | LegendKey::At
        | LegendKey::Kind
        | LegendKey::Facing
        | LegendKey::Patrol
        | LegendKey::SecondRound => {}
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
