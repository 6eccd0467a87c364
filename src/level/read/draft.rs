//! Parses a level file, whether a bare map or TOML, into a draft whose places have not been looked up yet.

use strum::VariantArray;

use super::form::{self, Form};
use super::legend::Legend;
use super::monster::{MonsterSpec, read_item, read_wakes};
use super::options::LoadOptions;
use super::place::PlaceRef;
use super::pressure;
use super::rows::MapText;
use super::scripts::ScriptTable;
use super::texts::{self, read_brief, read_line, read_name};
use crate::grid::MAX_STOREYS;
use crate::level::diagnose::unused;
use crate::level::model::{
    Chime, ChimeKey, Edition, GraphKey, InspectorView, Kit, Knack, LegendKey, LevelKey, MAX_MONSTERS,
    MAX_NUMBER, Minds, Objective, PlayerKey, Pressure, Room, RoomKey, Rules,
};
use crate::source::{Entry, Problem, Problems, Value};
use crate::text::near_miss;
use crate::world::Item;

pub const ROWS_AS_STOREYS: &str =
    "each text in the list is a storey, so write the rows of one as lines between ''' and '''";

pub struct Draft {
    pub form: Form,
    pub rules: Rules,
    pub name: Option<String>,
    pub brief: String,
    pub relic: Option<String>,
    pub seed: Option<u64>,
    pub par: Option<u32>,
    pub goals: Vec<Objective>,
    pub minds: Minds,
    pub inspector: InspectorView,
    pub is_dark: bool,
    pub exercise: Option<String>,
    pub opening_moves: Option<(String, usize)>,
    pub maps: Vec<MapText>,
    pub scripts: ScriptTable,
    pub legend: Legend,
    pub monsters: Vec<(PlaceRef, MonsterSpec)>,
    pub kit: Kit,
    pub rooms: Vec<Room<PlaceRef>>,
    pub clock: Vec<Chime>,
    pub pressure: Pressure<pressure::Named>,
    pub barred: Vec<PlaceRef>,
    pub known: Vec<PlaceRef>,
    pub graph_offset: Option<usize>,
    /// The two ends of each link, and its cost if the level gives one.
    pub links: Vec<(PlaceRef, PlaceRef, Option<u32>)>,
    pub values: Vec<(PlaceRef, i32)>,
    /// Warnings about the monsters' fields.
    pub warnings: Problems,
}

impl Draft {
    fn new(form: Form, rules: Rules) -> Self {
        Self {
            name: None,
            brief: String::new(),
            relic: None,
            seed: None,
            par: None,
            goals: Vec::new(),
            minds: Minds::default(),
            inspector: InspectorView::default(),
            is_dark: false,
            exercise: None,
            opening_moves: None,
            maps: Vec::new(),
            scripts: ScriptTable::default(),
            legend: Legend::built_in(&rules.bestiary),
            monsters: Vec::new(),
            kit: Kit { hp: 6, items: Vec::new(), dash: true, knacks: Vec::new(), habits: Vec::new() },
            rooms: Vec::new(),
            clock: Vec::new(),
            pressure: Pressure::default(),
            barred: Vec::new(),
            known: Vec::new(),
            graph_offset: None,
            links: Vec::new(),
            values: Vec::new(),
            warnings: Problems::default(),
            form,
            rules,
        }
    }

    /// Errors that leave the rest of the file readable are added to `problems`. Any other error is returned.
    pub fn read(text: &str, options: &LoadOptions, problems: &mut Problems) -> Result<Self, Problems> {
        let bestiary = &options.bestiary;
        let Some(document) = form::parse(text)? else {
            let mut draft = Self::new(Form::bare(text), Rules::new(options.edition, bestiary));
            draft.maps.push(MapText::whole(text));
            return Ok(draft);
        };
        let fields = Value(&document).fields(LevelKey::VARIANTS, problems);
        // An unknown edition is reported alone, since any keys that it introduces would only add more errors.
        let find = |key| fields.iter().find(|field| field.key == key);
        let edition = match find(LevelKey::Rules) {
            Some(field) => Edition::read(field.value)?,
            None => options.edition,
        };
        let mut draft = Self::new(Form::toml(text, find(LevelKey::Legend)), Rules::new(edition, bestiary));
        if let Some(field) = find(LevelKey::Scripts) {
            draft.scripts = ScriptTable::read(
                field.value,
                find(LevelKey::Functions).map(|it| it.value),
                text,
                options.scripts,
                problems,
            );
        }
        if let Some(field) = find(LevelKey::HabitScripts) {
            draft.scripts.declare_habits(field.value, problems);
        }
        for &field in &fields {
            let result = draft.set(field, text, problems);
            problems.keep(result);
        }
        texts::warn_of_cut_texts(Value(&document), &mut draft.warnings);
        if draft.maps.is_empty() {
            // A misspelt or invalid `map` key has been reported already.
            let keys = Value(&document).entries()?;
            if problems.is_empty()
                || !keys.iter().any(|entry| near_miss(entry.key, &["map", "maps"]).is_some())
            {
                problems.add(form::no_map(text));
            }
            return Err(std::mem::take(problems));
        }
        Ok(draft)
    }

    fn set(&mut self, field: Entry<LevelKey>, text: &str, problems: &mut Problems) -> Result<(), Problem> {
        let Entry { key, offset, value } = field;
        match key {
            // These keys were read before all the others.
            LevelKey::Rules | LevelKey::Scripts | LevelKey::HabitScripts => {}
            LevelKey::Functions if self.scripts.is_empty() => {
                self.warnings.add(Problem::warning(offset, "`functions` has no effect without `[scripts]`"))
            }
            LevelKey::Functions => {}
            LevelKey::Exercise => self.exercise = Some(read_name(value)?),
            LevelKey::Moves => self.opening_moves = Some((value.text()?.into(), value.span().start)),
            LevelKey::Name => self.name = Some(read_line(value)?),
            LevelKey::Brief => self.brief = read_brief(value)?,
            LevelKey::Relic => self.relic = Some(read_name(value)?),
            LevelKey::Seed => self.seed = Some(read_seed(value)?),
            LevelKey::Par => self.par = Some(value.number(key, 1..=MAX_NUMBER)?),
            LevelKey::Minds => self.minds = value.word("setting of `minds`", Minds::VARIANTS)?,
            LevelKey::Inspector => {
                self.inspector = value.word("setting of `inspector`", InspectorView::VARIANTS)?
            }
            LevelKey::Dark => self.is_dark = value.flag()?,
            LevelKey::Goals => self.goals = value.words("goal", Objective::VARIANTS, problems),
            LevelKey::Map | LevelKey::Maps if !self.maps.is_empty() => {
                return Err(Problem::error(offset, "give `map` or `maps`, not both"));
            }
            LevelKey::Map | LevelKey::Maps => self.maps = read_maps(value, text)?,
            LevelKey::Legend => value.entries()?.into_iter().for_each(|entry| {
                self.legend.define(entry, &self.rules.bestiary, &self.scripts, problems, &mut self.warnings)
            }),
            LevelKey::Monsters => self.read_monsters(value, problems)?,
            LevelKey::Player => self.read_player(value, problems),
            LevelKey::Rooms => self.rooms = read_each(value, read_room, problems),
            LevelKey::Clock => self.clock = read_each(value, read_chime, problems),
            LevelKey::Pressure => self.pressure = pressure::read(value, problems)?,
            LevelKey::Barred => self.barred = PlaceRef::read_list(value, problems),
            LevelKey::Known => self.known = PlaceRef::read_list(value, problems),
            LevelKey::Graph => {
                self.graph_offset = Some(offset);
                self.read_graph(value, problems)?;
            }
        }
        Ok(())
    }

    fn read_monsters(&mut self, list: Value, problems: &mut Problems) -> Result<(), Problem> {
        let monsters = list.one_or_many();
        if let Some(extra) = monsters.get(MAX_MONSTERS) {
            return Err(too_many_monsters(extra.span().start));
        }
        let mut keys = LegendKey::VARIANTS.to_vec();
        keys.retain(|&key| key.needs_a_monster() || key == LegendKey::Name);
        for table in monsters {
            let fields = table.fields(&keys, problems);
            let find = |key| fields.iter().find(|field| field.key == key);
            let monster = MonsterSpec::read(&fields, None, &self.rules.bestiary, &self.scripts, problems);
            monster.iter().for_each(|monster| unused::warn_of_unused(&fields, monster, &mut self.warnings));
            match find(LegendKey::At).zip(find(LegendKey::Kind)) {
                Some((at, _)) => self.monsters.extend(problems.keep(PlaceRef::read(at.value)).zip(monster)),
                None => problems.add(table.error("a monster needs both `at = [x, y]` and a `kind`")),
            }
        }
        Ok(())
    }

    fn read_player(&mut self, table: Value, problems: &mut Problems) {
        for Entry { key, value, .. } in table.fields(PlayerKey::VARIANTS, problems) {
            match key {
                PlayerKey::Hp => self.kit.hp = problems.keep(value.number(key, 1..=MAX_NUMBER)).unwrap_or(1),
                PlayerKey::Dash => self.kit.dash = problems.keep(value.flag()).unwrap_or(true),
                PlayerKey::Knacks => self.kit.knacks = value.words("knack", Knack::VARIANTS, problems),
                PlayerKey::Habits => self.kit.habits = self.scripts.read_players_habits(value, problems),
                PlayerKey::Items => {
                    let items = value.one_or_many().into_iter().map(|item| match read_item(item)? {
                        Item::Relic => {
                            Err(item.error("the player cannot start with a relic; put a `*` on the map"))
                        }
                        item => Ok(item),
                    });
                    self.kit.items = items.filter_map(|item| problems.keep(item)).collect();
                }
            }
        }
    }

    fn read_graph(&mut self, table: Value, problems: &mut Problems) -> Result<(), Problem> {
        const MAX_VALUE: i32 = MAX_NUMBER as i32;
        let read_link = |link: Value| match link.list()?[..] {
            [a, b] => Ok((PlaceRef::read(a)?, PlaceRef::read(b)?, None)),
            [a, b, cost] => {
                Ok((PlaceRef::read(a)?, PlaceRef::read(b)?, Some(cost.number("a cost", 1..=MAX_NUMBER)?)))
            }
            _ => Err(link.error(
                "a link is two places and perhaps a cost, such as [\"1\", \"2\"] or [\"1\", \"2\", 5]",
            )),
        };
        let read_value = |entry: Entry<&str>| {
            Ok((
                PlaceRef::of_key(entry.key, entry.offset)?,
                entry.value.number("a value", -MAX_VALUE..=MAX_VALUE)?,
            ))
        };
        for Entry { key, value, .. } in table.fields(GraphKey::VARIANTS, problems) {
            match key {
                GraphKey::Links => {
                    self.links =
                        value.list()?.into_iter().filter_map(|link| problems.keep(read_link(link))).collect()
                }
                GraphKey::Values => {
                    self.values = value
                        .entries()?
                        .into_iter()
                        .filter_map(|entry| problems.keep(read_value(entry)))
                        .collect();
                }
            }
        }
        Ok(())
    }
}

pub fn too_many_monsters(offset: usize) -> Problem {
    Problem::error(offset, "this monster is past the limit of 20,000 monsters in a level")
}

fn read_each<T>(
    list: Value,
    read: fn(Value, &mut Problems) -> Result<T, Problem>,
    problems: &mut Problems,
) -> Vec<T> {
    let each = |table| {
        let result = read(table, problems);
        problems.keep(result)
    };
    list.one_or_many().into_iter().filter_map(each).collect()
}

fn read_seed(value: Value) -> Result<u64, Problem> {
    match value.text() {
        Ok(text) => {
            text.trim().parse().map_err(|_| value.error(format!("a seed is a number from 0 to {}", u64::MAX)))
        }
        Err(_) => value.number("seed", 0..=u64::MAX),
    }
}

fn read_maps(value: Value, text: &str) -> Result<Vec<MapText>, Problem> {
    let maps = value.one_or_many();
    if let Some(extra) = maps.get(MAX_STOREYS) {
        let is_a_row = extra.text().is_ok_and(|map| !map.contains('\n'));
        let fix = if is_a_row { ROWS_AS_STOREYS } else { "split the level in two" };
        return Err(extra.error(format!("this map is past the limit of 32 storeys; {fix}")));
    }
    maps.into_iter().map(|map| Ok(MapText::within(text, map.span(), map.text()?))).collect()
}

fn read_room(table: Value, problems: &mut Problems) -> Result<Room<PlaceRef>, Problem> {
    let fields = table.fields(RoomKey::VARIANTS, problems);
    let get = |key| {
        let field = fields.iter().find(|field| field.key == key);
        field.map(|field| field.value).ok_or_else(|| table.error(format!("a room needs `{key}`")))
    };
    let corners = [PlaceRef::read(get(RoomKey::From)?)?, PlaceRef::read(get(RoomKey::To)?)?];
    Ok(Room { name: read_name(get(RoomKey::Name)?)?, corners })
}

fn read_chime(table: Value, problems: &mut Problems) -> Result<Chime, Problem> {
    let fields = table.fields(ChimeKey::VARIANTS, problems);
    let get = |key| {
        let field = fields.iter().find(|field| field.key == key);
        field
            .map(|field| field.value)
            .ok_or_else(|| table.error(format!("an entry of the clock needs `{key}`")))
    };
    Ok(Chime {
        when: read_wakes(ChimeKey::When, get(ChimeKey::When)?)?,
        says: read_name(get(ChimeKey::Says)?)?,
    })
}
