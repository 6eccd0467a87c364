//! The built-in monsters, which are data in the same fields that a legend takes.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::monster::{Field, set_trait};
use crate::ai::Kind;
use crate::source::{Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::{is_control, printable};

#[derive(Debug)]
pub struct Bestiary {
    /// Saves embed it, so that retuning a monster changes no game in progress.
    pub text: String,
    pub species: Vec<Species>,
}

#[derive(Debug, Default)]
pub struct Species {
    pub kind: Kind,
    pub about: String,
    /// How to beat it.
    pub flaw: String,
}

impl fmt::Display for Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.base)
    }
}

impl Bestiary {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Bestiary>> = LazyLock::new(|| {
            Arc::new(Bestiary::parse(include_str!("bestiary.toml")).expect("the built-in bestiary is valid"))
        });
        BUILT_IN.clone()
    }

    pub fn parse(text: &str) -> Result<Self, Report> {
        let source = Source::new("bestiary", text);
        match read_all(&source.text) {
            Ok(species) => Ok(Self { text: source.text, species }),
            Err(problems) => Err(Report::new(&source, problems)),
        }
    }

    pub fn by_glyph(&self, glyph: char) -> Option<&Species> {
        self.species.iter().find(|species| species.kind.glyph == glyph)
    }

    pub fn of(&self, kind: &Kind) -> Option<&Species> {
        self.species.iter().find(|species| species.kind.base == kind.base)
    }
}

fn read_all(text: &str) -> Result<Vec<Species>, Problems> {
    let document = parse_toml(text)?;
    let mut problems = Problems::default();
    let mut all = Vec::new();
    for entry in Value(&document).entries()? {
        let mut species = Species::default();
        (species.kind.base, species.kind.name) = (printable(entry.key), printable(entry.key));
        for field in entry.value.entries()? {
            match field.key {
                "about" => species.about = printable(field.value.text()?),
                "flaw" => species.flaw = printable(field.value.text()?),
                "glyph" => {
                    let glyph = field.value.text()?.parse().ok().filter(|&glyph| !is_control(glyph));
                    species.kind.glyph =
                        glyph.ok_or_else(|| field.value.error("a glyph is one character"))?;
                }
                key => {
                    let key: Field = key.parse().map_err(|_| Problem::error(field.offset, "unknown key"))?;
                    set_trait(&mut species.kind, key, field.value, &mut problems)?;
                }
            }
        }
        all.push(species);
    }
    if problems.is_empty() { Ok(all) } else { Err(problems) }
}
