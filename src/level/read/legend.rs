//! What each glyph of a map means.

use rustc_hash::FxHashMap;
use strum::VariantArray;
use unicode_width::UnicodeWidthChar;

use super::monster::{MonsterSpec, read_item};
use super::scripts::ScriptTable;
use super::texts::read_name;
use crate::grid::Dir;
use crate::level::diagnose::unused;
use crate::level::model::{Bestiary, LegendKey, TileName};
use crate::source::{Entry, Problem, Problems, Value};
use crate::text::{is_control, quoted};
use crate::world::{Hint, Item, Tile};

/// The items that a map can hold with no legend.
const ITEM_GLYPHS: [(char, Item); 7] = [
    ('*', Item::Relic),
    ('!', Item::Healing),
    ('?', Item::Invisibility),
    (')', Item::Bolts),
    ('[', Item::Armour),
    (',', Item::Stone),
    ('$', Item::Gold),
];

/// These glyphs had no meaning in the first release, so levels may use them for anything. A legend entry for one
/// starts from plain floor.
const LATER_GLYPHS: &str = "$pcfGj";

/// The tile of a built-in glyph that stands for terrain alone.
pub fn terrain_of(glyph: char) -> Option<Tile> {
    Some(match glyph {
        '#' | '-' | '|' | '\u{2500}'..='\u{259f}' => Tile::Wall,
        '.' | '·' => Tile::Floor,
        ':' => Tile::Shadow,
        '~' => Tile::Water,
        '+' => Tile::ShutDoor,
        '/' => Tile::OpenDoor,
        '=' => Tile::Window,
        '<' => Tile::StairsUp,
        '>' => Tile::StairsDown,
        _ => return None,
    })
}

#[derive(Clone)]
pub struct GlyphMeaning {
    pub tile: Tile,
    pub hint: Option<Hint>,
    pub item: Option<Item>,
    pub monster: Option<MonsterSpec>,
    pub landmark: Option<String>,
    /// The offset of the level's own legend entry for the glyph, if it has one.
    pub offset: Option<usize>,
}

impl GlyphMeaning {
    fn bare(tile: Tile) -> Self {
        Self { tile, hint: None, item: None, monster: None, landmark: None, offset: None }
    }
}

pub struct Legend(pub FxHashMap<char, GlyphMeaning>);

impl Legend {
    pub fn built_in(bestiary: &Bestiary) -> Self {
        let floor = || GlyphMeaning::bare(Tile::Floor);
        let terrain = ('!'..='·').chain('\u{2500}'..='\u{259f}');
        let mut glyphs: FxHashMap<char, GlyphMeaning> =
            terrain.filter_map(|glyph| Some((glyph, GlyphMeaning::bare(terrain_of(glyph)?)))).collect();
        glyphs.extend(('0'..='9').chain(['@']).map(|glyph| (glyph, floor())));
        glyphs.extend(ITEM_GLYPHS.map(|(glyph, item)| (glyph, GlyphMeaning { item: Some(item), ..floor() })));
        for species in &bestiary.species {
            glyphs.insert(
                species.kind.glyph,
                GlyphMeaning { monster: Some(MonsterSpec::plain(species)), ..floor() },
            );
        }
        Self(glyphs)
    }

    pub fn define(
        &mut self,
        entry: Entry<&str>,
        bestiary: &Bestiary,
        scripts: &ScriptTable,
        problems: &mut Problems,
        warnings: &mut Problems,
    ) {
        let Some(glyph) = problems.keep(read_glyph(entry)) else { return };
        let fields = entry.value.fields(LegendKey::VARIANTS, problems);
        let has = |key| fields.iter().any(|field| field.key == key);
        let monster_field = fields.iter().find(|field| field.key.needs_a_monster());
        let is_later = LATER_GLYPHS.contains(glyph);
        let mut meaning =
            self.0.remove(&glyph).filter(|_| !is_later).unwrap_or_else(|| GlyphMeaning::bare(Tile::Floor));
        meaning.offset = Some(entry.offset);

        // An entry that gives a monster's letter a tile or an item, but no monster field, stops it being a monster.
        let is_reused = monster_field.is_none() && (has(LegendKey::Tile) || has(LegendKey::Item) || is_later);
        let implied = bestiary.by_glyph(glyph).filter(|_| !is_reused);
        meaning.monster = None;
        if has(LegendKey::Kind) || implied.is_some() {
            meaning.monster = MonsterSpec::read(&fields, implied, bestiary, scripts, problems);
            meaning.monster.iter().for_each(|monster| unused::warn_of_unused(&fields, monster, warnings));
            if let Some(monster) = meaning.monster.as_mut().filter(|_| has(LegendKey::Name)) {
                std::sync::Arc::make_mut(&mut monster.kind).glyph = glyph;
            }
        } else if let Some(field) = monster_field {
            let message = format!("`{}` is for a monster; add a kind, such as kind = \"guard\"", field.key);
            problems.add(Problem::error(field.offset, message));
        }
        for field in &fields {
            let result = set_ground(&mut meaning, field);
            problems.keep(result);
        }
        // An item's glyph that is made a wall is no longer an item.
        if meaning.tile.is_solid() && !has(LegendKey::Item) {
            meaning.item = None;
        }
        problems.keep(check(glyph, &meaning).map_err(|message| Problem::error(entry.offset, message)));
        self.0.insert(glyph, meaning);
    }
}

pub fn can_be_defined(glyph: char) -> bool {
    // Ratatui and terminals give these two voicing marks a column, though `unicode_width` does not.
    (glyph.width() == Some(1) || matches!(glyph, 'ﾞ' | 'ﾟ')) && !is_control(glyph) && glyph != ';'
}

fn read_glyph(entry: Entry<&str>) -> Result<char, Problem> {
    entry.key.parse().ok().filter(|&glyph| can_be_defined(glyph)).ok_or_else(|| {
        let message = format!(
            "{} cannot be a glyph; use one character, one column wide, but not `;`",
            quoted(entry.key)
        );
        Problem::error(entry.offset, message)
    })
}

fn set_ground(meaning: &mut GlyphMeaning, field: &Entry<LegendKey>) -> Result<(), Problem> {
    match field.key {
        LegendKey::Tile => meaning.tile = field.value.word("tile", TileName::VARIANTS)?.into(),
        LegendKey::Hint => meaning.hint = Some(read_hint(field.value)?),
        LegendKey::Item => meaning.item = Some(read_item(field.value)?),
        LegendKey::Name if meaning.monster.is_none() => meaning.landmark = Some(read_name(field.value)?),
        LegendKey::At => {
            return Err(Problem::error(field.offset, "`at` belongs in [[monsters]]; a glyph has its place"));
        }
        _ => {}
    }
    Ok(())
}

fn read_hint(value: Value) -> Result<Hint, Problem> {
    let signs: Vec<Option<i32>> = value.one_or_many().iter().map(|n| n.number("hint", -1..=1).ok()).collect();
    let pair = match signs[..] {
        [Some(x), Some(y)] => Dir::from_delta(x, 0).zip(Dir::from_delta(0, y)),
        _ => None,
    };
    pair.map(|(x, y)| Hint { x, y }).ok_or_else(|| value.error("a hint is [hx, hy], each -1 or 1"))
}

fn check(glyph: char, meaning: &GlyphMeaning) -> Result<(), &'static str> {
    let walks = meaning.monster.as_ref().is_some_and(|monster| !monster.kind.phasing);
    if glyph == '@' && meaning.monster.is_some() {
        Err("`@` is the player, and cannot have a kind; use [player]")
    } else if glyph == ' ' && meaning.monster.is_some() {
        Err("a space cannot be a monster; give the monster a letter")
    } else if meaning.hint.is_some() && !meaning.tile.is_solid() {
        Err("only a wall or a window takes a hint; add tile = \"wall\"")
    } else if !meaning.tile.is_passable() && (glyph == '@' || walks) {
        Err(
            "nobody can start inside a wall, a window, a lamp, a bell or a shut door; give this glyph another tile",
        )
    } else if meaning.tile.is_nook()
        && walks
        && !meaning.monster.as_ref().is_some_and(|it| it.kind.gait().passes(meaning.tile))
    {
        Err(
            "only the player fits a hiding place, and only a `small` monster a hole; give this glyph another tile",
        )
    } else if meaning.tile.is_solid() && meaning.item.is_some() {
        Err("an item cannot lie inside a wall, a window, a lamp or a bell; give this glyph another tile")
    } else {
        Ok(())
    }
}
