//! What a monster says as its mind changes. Speech is cosmetic: no rule uses it, and it consumes no random numbers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::ai::Routine;
use crate::dice::mix;
use crate::game::{Event, Game, Happening};
use crate::grid::Pos;
use crate::level::Level;

const EARSHOT: u32 = 10;

#[derive(Deserialize)]
pub struct SpeechFile {
    pub voice: Vec<Lines>,
}

#[derive(Deserialize)]
pub struct Lines {
    pub kinds: Vec<String>,
    #[serde(flatten)]
    pub by_change: BTreeMap<String, Vec<String>>,
}

pub static SPEECH: LazyLock<SpeechFile> =
    LazyLock::new(|| toml::from_str(include_str!("speech.toml")).expect("the built-in lines are valid"));

pub struct Speech {
    /// Where the speaker stood.
    pub at: Pos,
    pub words: String,
}

/// What the nearest monster within earshot says by its script.
pub fn scripted_speech(game: &Game) -> Option<Speech> {
    let here = game.view().pos();
    let speakers = game.inspect().filter(|it| it.pos().is_near(here, EARSHOT) && it.speech().is_some());
    let it = speakers.min_by_key(|it| it.pos().span(here))?;
    Some(Speech { at: it.pos(), words: it.speech()?.into() })
}

/// The line that the nearest speaking monster says, given one turn's events.
pub fn speech(level: &Level, events: impl Iterator<Item = (u32, Event)>) -> Option<Speech> {
    let spoken = |(turn, event): (u32, Event)| {
        let Happening::Changed { id, from, to, at, .. } = event.what else { return None };
        // The lines for giving up speak of a hunt, so they do not suit the end of a chore or an errand.
        let was_hunting = matches!(from, Routine::Investigate | Routine::Track)
            || !from.is_duty() && !from.is_built_in_habit();
        if !at.is_near(event.player, EARSHOT) || to.is_duty() && !was_hunting {
            return None;
        }
        let voice = SPEECH
            .voice
            .iter()
            .find(|it| it.kinds.contains(&level.spawn(id).kind.base))
            .or(SPEECH.voice.first())?;
        let lines = voice.by_change.get(if to.is_duty() { "give_up" } else { to.name() })?;
        let words = &lines[(mix(turn.into()) % lines.len() as u64) as usize];
        Some((at.span(event.player), Speech { at, words: words.clone() }))
    };
    events.filter_map(spoken).min_by_key(|spoken| spoken.0).map(|spoken| spoken.1)
}
