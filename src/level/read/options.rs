//! The options for reading a level: the bestiary, the version of scripts, and the edition of the rules.

use std::sync::Arc;

use crate::ai::ScriptVersion;
use crate::level::model::{Bestiary, Edition};

/// A new game uses the default options. A saved game is loaded with the options that it began with.
#[derive(Clone, Debug)]
pub struct LoadOptions {
    pub bestiary: Arc<Bestiary>,
    pub scripts: ScriptVersion,
    /// The edition of the rules, if the level has no `rules` key.
    pub edition: Edition,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { bestiary: Bestiary::built_in(), scripts: ScriptVersion::default(), edition: Edition::NEWEST }
    }
}
