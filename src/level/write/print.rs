//! Prints a blueprint as a level file in the long form.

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

/// Anything that prints, as a TOML string on one line.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::ai::{Follows, Kind, Routine, Steering};
    use crate::grid::{Dir, Pos};
    use crate::level::{Bestiary, Blueprint, Drawing, Edition, LegendField, Objective, TileName};
    use crate::world::{Item, Tile};

    fn drawing(rows: &[&str]) -> Drawing {
        Drawing { title: None, rows: rows.iter().map(|&row| row.into()).collect() }
    }

    #[test]
    fn every_field_that_is_written_is_read_back() {
        let monster = vec![
            LegendField::At(Pos::new(2, 0, 1)),
            LegendField::Kind("rat"),
            LegendField::Damage(11),
            LegendField::Speed(12),
            LegendField::Sight(13),
            LegendField::Cone(14),
            LegendField::Radar(15),
            LegendField::Routines(vec![Routine::Hunt, Routine::Return]),
            LegendField::Steering(Steering::Graph),
            LegendField::Follows(&[Follows::Nodes]),
            LegendField::Name("Gil"),
            LegendField::Pronoun(crate::ai::Pronoun::He),
            LegendField::Read(true),
            LegendField::Refuses(vec![Routine::Covet]),
            LegendField::KeepsUsedHabit(true),
            LegendField::Range(19),
            LegendField::Ammo(20),
            LegendField::Invulnerable(true),
            LegendField::Carries(Item::Healing),
            LegendField::Facing(Dir::SW),
            LegendField::Patrol(vec![[1, 1], [2, 0]]),
            LegendField::Pause(17),
            LegendField::Wakes(crate::ai::Wakes::OnTurn(18)),
        ];
        let blueprint = Blueprint {
            rules: Some(Edition::Second),
            seed: Some(u64::MAX),
            par: Some(9),
            goals: vec![Objective::NoKills, Objective::Calm],
            storeys: vec![drawing(&["@$."]), drawing(&["...", "#.#"])],
            player_hp: Some(4),
            player_items: vec![Item::Stone, Item::Bolts],
            legend: vec![('$', vec![LegendField::Tile(TileName::Water), LegendField::Item(Item::Gold)])],
            monsters: vec![monster],
            ..Blueprint::default()
        };
        let level = blueprint.build("f").unwrap();
        assert!(level.source.text.starts_with("rules = 2\n"));
        assert_eq!((level.seed(), level.par, &level.goals), (u64::MAX, Some(9), &blueprint.goals));
        assert_eq!((level.kit.hp, &level.kit.items), (4, &blueprint.player_items));
        let gold = Pos::new(1, 0, 0);
        assert_eq!((level.terrain.tile(gold), level.items.all()), (Tile::Water, &[(gold, Item::Gold)][..]));

        let [spawn] = &level.spawns[..] else { panic!("there is one monster") };
        assert_eq!((spawn.pos, spawn.facing), (Pos::new(2, 0, 1), Dir::SW));
        assert_eq!(*spawn.waypoints, [Pos::new(1, 1, 1), Pos::new(2, 0, 1)]);
        let expected = Kind {
            damage: 11,
            speed: 12,
            sight: 13,
            cone: 14,
            radar: 15,
            routines: vec![Routine::Hunt, Routine::Return],
            steering: Steering::Graph,
            follows: vec![Follows::Nodes],
            name: "Gil".into(),
            pronoun: crate::ai::Pronoun::He,
            is_read: true,
            refuses: vec![Routine::Covet],
            keeps_used_habit: true,
            range: 19,
            ammo: Some(20),
            invulnerable: true,
            carries: Some(Item::Healing),
            pause: 17,
            small: true,
            wakes: crate::ai::Wakes::OnTurn(18),
            ..Bestiary::built_in().by_glyph('r').unwrap().kind.clone()
        };
        assert_eq!(*spawn.kind, expected);
    }

    #[test]
    fn a_line_break_in_a_name_or_a_title_starts_no_key_and_no_row() {
        let storeys = vec![Drawing { title: Some("a\n@".into()), ..drawing(&["@"]) }];
        let blueprint = Blueprint { name: Some("a\"\npar = 1\x1b".into()), storeys, ..Blueprint::default() };
        let level = blueprint.build("f").unwrap();
        assert_eq!((level.name(), level.par()), ("a\" par = 1\u{fffd}", None));
    }

    /// The reader trims blanks, so these begin and end with something else.
    const ODD_TEXT: &str = r#"["'\\é]["'\\#;=\[\]{}, nué世🗝]{0,30}["'\\世]"#;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

        #[test]
        fn odd_characters_in_names_and_maps_come_back(
            (name, brief, title) in (ODD_TEXT, ODD_TEXT, ODD_TEXT),
            glyph in prop::sample::select(&['\'', '"', '\\', ']', '.', 'é', '='][..]),
            times in 1..7usize,
        ) {
            let row = format!("@{}", glyph.to_string().repeat(times));
            let blueprint = Blueprint {
                name: Some(name.clone()),
                brief: Some(brief.clone()),
                storeys: vec![Drawing { title: Some(title), rows: vec![row] }],
                legend: vec![(glyph, vec![LegendField::Tile(TileName::Water)])],
                ..Blueprint::default()
            };
            let level = blueprint.build("f").unwrap();
            prop_assert_eq!((level.name(), level.brief()), (&*name, &*brief));
            let tiles: Vec<Tile> = (1..level.terrain.layout().width).map(|x| level.terrain.tile(Pos::new(x, 0, 0))).collect();
            prop_assert_eq!(tiles, vec![Tile::Water; times]);
        }
    }
}
