//! Prints a blueprint as a TOML level file.

use std::fmt::{self, Display, Formatter};

use toml_writer::{TomlKeyBuilder, TomlStringBuilder, TomlWrite, WriteTomlValue};

use super::blueprint::{Blueprint, Drawing, LegendField};
use crate::ai::{Gain, Wakes};
use crate::level::model::{ChimeKey, LegendKey, LevelKey, Minds, PlayerKey, PressureKey, RoomKey, StepKey};
use crate::text::printable;

impl Display for Blueprint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_head(f, self)?;
        writeln!(f)?;
        assign(f, LevelKey::Maps, &self.storeys)?;
        write_staging(f, self)?;
        if self.player_hp.is_some()
            || !self.player_items.is_empty()
            || !self.knacks.is_empty()
            || !self.habits.is_empty()
        {
            writeln!(f, "\n[{}]", LevelKey::Player)?;
        }
        assign_some(f, PlayerKey::Hp, self.player_hp)?;
        assign_list(f, PlayerKey::Items, quote_each(&self.player_items))?;
        assign_list(f, PlayerKey::Knacks, quote_each(&self.knacks))?;
        assign_list(f, PlayerKey::Habits, quote_each(&self.habits))?;
        for (glyph, fields) in &self.legend {
            write!(f, "\n[{}.", LevelKey::Legend)?;
            f.key(TomlKeyBuilder::new(&glyph.to_string()).as_basic())?;
            writeln!(f, "]")?;
            write_fields(f, fields)?;
        }
        for fields in &self.monsters {
            writeln!(f, "\n[[{}]]", LevelKey::Monsters)?;
            write_fields(f, fields)?;
        }
        Ok(())
    }
}

fn write_head(f: &mut Formatter<'_>, level: &Blueprint) -> fmt::Result {
    if let Some(edition) = level.rules {
        writeln!(f, "{} = {edition}", LevelKey::Rules)?;
    }
    assign_some(f, LevelKey::Name, level.name.as_ref().map(Quoted))?;
    assign_some(f, LevelKey::Brief, level.brief.as_ref().map(Quoted))?;
    assign_some(f, LevelKey::Relic, level.relic.as_ref().map(Quoted))?;
    // The seed is written as a string, since TOML's integers cover only half of its range.
    assign_some(f, LevelKey::Seed, level.seed.map(Quoted))?;
    assign_some(f, LevelKey::Par, level.par)?;
    assign_list(f, LevelKey::Goals, quote_each(&level.goals))?;
    if level.minds != Minds::default() {
        assign(f, LevelKey::Minds, Quoted(level.minds))?;
    }
    if level.is_dark {
        assign(f, LevelKey::Dark, true)?;
    }
    assign_list(f, LevelKey::Barred, level.barred.iter().map(|&pos| <[i32; 3]>::from(pos)).collect())
}

fn write_staging(f: &mut Formatter<'_>, level: &Blueprint) -> fmt::Result {
    for chime in &level.clock {
        writeln!(f, "\n[[{}]]", LevelKey::Clock)?;
        assign(f, ChimeKey::When, chime.when)?;
        assign(f, ChimeKey::Says, Quoted(&chime.says))?;
    }
    if !level.pressure.steps.is_empty() {
        writeln!(f, "\n[{}]", LevelKey::Pressure)?;
        assign(f, PressureKey::Every, level.pressure.every)?;
        if let Some(turn) = level.pressure.first {
            assign(f, PressureKey::First, turn)?;
        }
    }
    for (who, gain) in &level.pressure.steps {
        writeln!(f, "\n[[{}.{}]]", LevelKey::Pressure, PressureKey::Steps)?;
        assign(f, StepKey::Who, Quoted(who))?;
        match gain {
            Gain::Habit(habit) => assign(f, StepKey::Habit, Quoted(habit)),
            Gain::Cone(degrees) => assign(f, StepKey::Cone, degrees),
        }?;
    }
    for room in &level.rooms {
        writeln!(f, "\n[[{}]]", LevelKey::Rooms)?;
        assign(f, RoomKey::Name, Quoted(&room.name))?;
        assign(f, RoomKey::From, <[i32; 3]>::from(room.corners[0]))?;
        assign(f, RoomKey::To, <[i32; 3]>::from(room.corners[1]))?;
    }
    Ok(())
}

fn write_fields(f: &mut Formatter<'_>, fields: &[LegendField]) -> fmt::Result {
    for field in fields {
        match field {
            LegendField::Tile(tile) => assign(f, LegendKey::Tile, Quoted(tile)),
            LegendField::Item(item) => assign(f, LegendKey::Item, Quoted(item)),
            LegendField::At(pos) => assign(f, LegendKey::At, [pos.x, pos.y, pos.z]),
            LegendField::Kind(kind) => assign(f, LegendKey::Kind, Quoted(kind)),
            LegendField::Name(name) => assign(f, LegendKey::Name, Quoted(name)),
            LegendField::Pronoun(pronoun) => assign(f, LegendKey::Pronoun, Quoted(pronoun)),
            LegendField::Read(flag) => assign(f, LegendKey::Read, flag),
            LegendField::Refuses(habits) => assign_list(f, LegendKey::Refuses, quote_each(habits)),
            LegendField::Range(tiles) => assign(f, LegendKey::Range, tiles),
            LegendField::Ammo(shots) => assign(f, LegendKey::Ammo, shots),
            LegendField::Damage(damage) => assign(f, LegendKey::Damage, damage),
            LegendField::Speed(speed) => assign(f, LegendKey::Speed, speed),
            LegendField::Sight(tiles) => assign(f, LegendKey::Sight, tiles),
            LegendField::Cone(degrees) => assign(f, LegendKey::Cone, degrees),
            LegendField::Radar(tiles) => assign(f, LegendKey::Radar, tiles),
            LegendField::Routines(routines) => assign(f, LegendKey::Routines, quote_each(routines)),
            LegendField::Steering(steering) => assign(f, LegendKey::Steering, Quoted(steering)),
            LegendField::Follows(follows) => assign(f, LegendKey::Follows, quote_each(follows)),
            LegendField::OpensDoors(flag) => assign(f, LegendKey::OpensDoors, flag),
            LegendField::Invulnerable(flag) => assign(f, LegendKey::Invulnerable, flag),
            LegendField::Carries(item) => assign(f, LegendKey::Carries, Quoted(item)),
            LegendField::Facing(dir) => assign(f, LegendKey::Facing, Quoted(dir)),
            LegendField::Patrol(waypoints) => assign(f, LegendKey::Patrol, waypoints),
            LegendField::Pause(turns) => assign(f, LegendKey::Pause, turns),
            LegendField::Memory(turns) => assign(f, LegendKey::Memory, turns),
            LegendField::Patience(turns) => assign(f, LegendKey::Patience, turns),
            LegendField::KeepsUsedHabit(flag) => assign(f, LegendKey::KeepsUsedHabit, flag),
            LegendField::OpensHiding(flag) => assign(f, LegendKey::OpensHiding, flag),
            LegendField::Wakes(wakes) => assign(f, LegendKey::Wakes, wakes),
            LegendField::Calls(steps) => assign(f, LegendKey::Calls, steps),
            LegendField::Lantern(tiles) => assign(f, LegendKey::Lantern, tiles),
            LegendField::Armour(blows) => assign(f, LegendKey::Armour, blows),
        }?;
    }
    Ok(())
}

fn assign(f: &mut Formatter<'_>, key: impl Display, value: impl WriteTomlValue) -> fmt::Result {
    write!(f, "{key} = ")?;
    f.value(value)?;
    writeln!(f)
}

fn assign_some(f: &mut Formatter<'_>, key: impl Display, value: Option<impl WriteTomlValue>) -> fmt::Result {
    value.map_or(Ok(()), |value| assign(f, key, value))
}

/// Writes nothing for an empty list.
fn assign_list(f: &mut Formatter<'_>, key: impl Display, list: Vec<impl WriteTomlValue>) -> fmt::Result {
    if list.is_empty() { Ok(()) } else { assign(f, key, list) }
}

/// Writes any `Display` value as a one-line TOML string.
struct Quoted<T>(T);

fn quote_each<T>(words: &[T]) -> Vec<Quoted<&T>> {
    words.iter().map(Quoted).collect()
}

impl<T: Display> WriteTomlValue for Quoted<T> {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, out: &mut W) -> fmt::Result {
        out.value(TomlStringBuilder::new(&self.0.to_string()).as_basic())
    }
}

impl WriteTomlValue for Wakes {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, out: &mut W) -> fmt::Result {
        match self {
            Self::OnTurn(turn) => out.value(turn),
            Self::WhenARelicIsTaken => out.value("relic"),
        }
    }
}

impl WriteTomlValue for Drawing {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, out: &mut W) -> fmt::Result {
        let mut text =
            self.title.as_ref().map_or_else(String::new, |title| format!("; {}\n", printable(title)));
        for row in &self.rows {
            text.extend([row, "\n"]);
        }
        // A literal string keeps the columns in line. Escapes are used only if the map has three quotes in a row.
        let string = TomlStringBuilder::new(&text);
        out.value(string.as_ml_literal().unwrap_or_else(|| string.as_ml_basic()))
    }
}
