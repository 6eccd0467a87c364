//! The kinds of monster that a level can name, in every edition of the rules.

use std::fmt;
use std::sync::Arc;

use crate::ai::Kind;

#[derive(Debug)]
pub struct Bestiary {
    /// Saves embed it, so that retuning a monster changes no game in progress. It has every edition.
    pub text: String,
    /// As they are in one edition: the first, unless this is a level's own bestiary.
    pub species: Vec<Species>,
    /// The species in each edition, oldest first.
    pub(in crate::level) editions: Arc<[Vec<Species>]>,
}

#[derive(Clone, Debug, Default)]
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
    pub fn by_glyph(&self, glyph: char) -> Option<&Species> {
        self.species.iter().find(|species| species.kind.glyph == glyph)
    }

    pub fn of(&self, kind: &Kind) -> Option<&Species> {
        self.species.iter().find(|species| species.kind.base == kind.base)
    }
}
