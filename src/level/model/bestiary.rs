//! The kinds of monster that a level can name, in every edition of the rules.

use std::sync::Arc;

use crate::ai::Kind;

#[derive(Debug)]
pub struct Bestiary {
    /// The bestiary's text, with every edition. Saves embed it, so that retuning a monster changes no game in
    /// progress.
    pub text: String,
    /// The species in one edition: the first, unless [`Self::under`] has selected another.
    pub species: Vec<Species>,
    /// The species in each edition, oldest first.
    pub(in crate::level) editions: Arc<[Vec<Species>]>,
}

#[derive(Clone, Debug, Default)]
pub struct Species {
    pub kind: Kind,
    pub about: String,
    /// The monster's weakness, as the player is told it.
    pub flaw: String,
}

impl AsRef<str> for Species {
    fn as_ref(&self) -> &str {
        &self.kind.base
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
