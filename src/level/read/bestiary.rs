//! Reads a bestiary, whose entries take the same fields as a legend's.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::monster::set_trait;
use crate::level::model::{Bestiary, Edition, LegendKey, Species};
use crate::source::{Entry, Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::{is_control, printable};

impl Bestiary {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Bestiary>> = LazyLock::new(|| {
            Arc::new(
                Bestiary::parse(include_str!("../bestiary.toml")).expect("the built-in bestiary is valid"),
            )
        });
        BUILT_IN.clone()
    }

    pub fn parse(text: &str) -> Result<Self, Report> {
        let source = Source::new("bestiary", text);
        let editions = read_all(&source.text).map_err(|problems| Report::new(&source, problems))?;
        Ok(Self { text: source.text, species: editions[0].clone(), editions: editions.into() })
    }
}

/// Returns the species of each edition. An entry's top-level fields define the first edition. Each later edition
/// inherits from the one before, and the entry's `rules_N` table overrides it.
fn read_all(text: &str) -> Result<Vec<Vec<Species>>, Problems> {
    let document = parse_toml(text)?;
    let mut problems = Problems::default();
    let table_names: Vec<String> =
        Edition::VARIANTS.iter().map(|edition| format!("rules_{edition}")).collect();
    let mut editions = vec![Vec::new(); table_names.len()];
    for entry in Value(&document).entries()? {
        let mut species = Species::default();
        (species.kind.base, species.kind.name) = (printable(entry.key), printable(entry.key));
        let (tables, fields): (Vec<_>, Vec<_>) = entry
            .value
            .entries()?
            .into_iter()
            .partition(|field| table_names.iter().any(|name| name == field.key));
        set_fields(&mut species, &fields, &mut problems)?;
        for (name, edition) in table_names.iter().zip(&mut editions) {
            if let Some(table) = tables.iter().find(|table| table.key == name) {
                set_fields(&mut species, &table.value.entries()?, &mut problems)?;
            }
            edition.push(species.clone());
        }
    }
    if problems.is_empty() { Ok(editions) } else { Err(problems) }
}

fn set_fields(species: &mut Species, fields: &[Entry<&str>], problems: &mut Problems) -> Result<(), Problem> {
    for field in fields {
        match field.key {
            "about" => species.about = printable(field.value.text()?),
            "flaw" => species.flaw = printable(field.value.text()?),
            "glyph" => {
                let glyph = field.value.text()?.parse().ok().filter(|&glyph| !is_control(glyph));
                species.kind.glyph = glyph.ok_or_else(|| field.value.error("a glyph is one character"))?;
            }
            key => {
                let key: LegendKey = key.parse().map_err(|_| Problem::error(field.offset, "unknown key"))?;
                set_trait(&mut species.kind, key, field.value, problems)?;
            }
        }
    }
    Ok(())
}
