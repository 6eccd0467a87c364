//! The story of a job: who was made to do what, by which habit. It counts only what the player chose to do.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ai::{MonsterId, Routine};
use crate::game::{Blow, Game, Happening};
use crate::text::capitalised;
use crate::words::Voice;
use crate::world::Item;

/// A monster that takes up a habit within this many turns of a lever is taken to have been drawn by it.
const TURNS_FROM_A_LEVER: u32 = 6;

#[derive(Default)]
pub struct Story {
    /// One sentence for each thing that the player brought about, in order.
    pub sentences: Vec<String>,
    /// How many monsters each habit was turned against.
    pub uses: BTreeMap<Routine, u32>,
    given: FxHashSet<(MonsterId, Routine)>,
    told: FxHashSet<(MonsterId, Routine)>,
    /// For each habit, the last turn on which the player pulled its lever.
    pulled: FxHashMap<Routine, u32>,
}

impl Story {
    /// `game` is the state after the turn in which this happened.
    pub fn note(&mut self, what: Happening, game: &Game) {
        let (told_so_far, voice) = (self.sentences.len(), Voice::for_onlooker(game));
        let name = |id| voice.name(id);
        match what {
            Happening::Traded { id, given, taken } => {
                self.given.insert((id, given));
                self.sentences.push(format!("You gave {} {given}, and took {taken}.", name(id)));
            }
            Happening::Knocked | Happening::Dashed | Happening::Used { item: Item::Stone, .. } => {
                self.pull(&[Routine::Investigate], game)
            }
            Happening::Used { item: Item::Gold, .. } => self.pull(&[Routine::Covet], game),
            Happening::Doused => self.pull(&[Routine::Relight, Routine::Doze], game),
            Happening::Changed { id, to, .. } if to.is_built_in_habit() => {
                let was_pulled =
                    self.pulled.get(&to).is_some_and(|turn| game.turn() - turn <= TURNS_FROM_A_LEVER);
                // Only the player opens a door that latch minds, or leaves a trail.
                let is_the_players_doing = was_pulled
                    || self.given.contains(&(id, to))
                    || matches!(to, Routine::Latch | Routine::Track);
                if is_the_players_doing && self.told.insert((id, to)) {
                    *self.uses.entry(to).or_default() += 1;
                    self.sentences.push(format!(
                        "{} {}.",
                        name(id),
                        to.spec().started.replace("the coin", "your coin")
                    ));
                }
            }
            Happening::Fooled { id } if self.told.insert((id, Routine::Chase)) => {
                self.sentences.push(format!("{} took a decoy for you.", name(id)))
            }
            Happening::Stole { id, item } => {
                self.sentences.push(format!("You stole {} from {}.", item.kind().name, name(id)))
            }
            Happening::Struck { id, blow: Blow::Felled } => {
                self.sentences.push(format!("You felled {}.", name(id)))
            }
            Happening::Sighted { id, .. } if self.told.insert((id, Routine::Pursue)) => {
                self.sentences.push(format!("{} saw you.", name(id)))
            }
            Happening::Died { id } => self.sentences.push(format!("{} caught you.", name(id))),
            _ => {}
        }
        self.sentences[told_so_far..].iter_mut().for_each(|sentence| *sentence = capitalised(sentence));
    }

    fn pull(&mut self, habits: &[Routine], game: &Game) {
        self.pulled.extend(habits.iter().map(|&habit| (habit, game.turn())));
    }

    /// The habit that the player relied on most. One that they gave away counts for more than one that was there.
    pub fn leaned_on(&self) -> Option<Routine> {
        let weight =
            |habit: Routine, uses: u32| uses + self.given.iter().filter(|it| it.1 == habit).count() as u32;
        self.uses.iter().max_by_key(|&(&habit, &uses)| weight(habit, uses)).map(|it| *it.0)
    }
}
