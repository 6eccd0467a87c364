//! The recap of a job. A monster's habit is included only if the player set it off.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ai::{MonsterId, Routine};
use crate::game::{Blow, Game, Happening};
use crate::text::capitalised;
use crate::words::Voice;
use crate::world::Item;

/// A habit is credited to the player if it starts within this many turns of their action that can trigger it.
const TRIGGER_WINDOW_TURNS: u32 = 6;

/// The events that the story reports at most once for each monster.
#[derive(PartialEq, Eq, Hash)]
enum Report {
    Habit(Routine),
    Fooled,
    Sighted,
}

#[derive(Default)]
pub struct Story {
    /// One sentence for each thing that the player brought about, in order.
    pub sentences: Vec<String>,
    /// For each habit, the number of monsters in which the player set it off.
    pub uses: BTreeMap<Routine, u32>,
    habits_given: FxHashSet<(MonsterId, Routine)>,
    reported: FxHashSet<(MonsterId, Report)>,
    /// For each habit, the last turn on which the player did something that can trigger it.
    last_triggered: FxHashMap<Routine, u32>,
}

impl Story {
    /// `game` is the state after the turn in which this happened.
    pub fn note(&mut self, what: Happening, game: &Game) {
        let (told_so_far, voice) = (self.sentences.len(), Voice::for_onlooker(game));
        let name = |id| voice.name(id);
        match what {
            Happening::Traded { id, given, taken } => {
                self.habits_given.insert((id, given));
                self.sentences.push(format!("You gave {} {given}, and took {taken}.", name(id)));
            }
            Happening::Knocked | Happening::Dashed | Happening::Used { item: Item::Stone, .. } => {
                self.record_trigger(&[Routine::Investigate], game)
            }
            Happening::Used { item: Item::Gold, .. } => self.record_trigger(&[Routine::Covet], game),
            Happening::Doused => self.record_trigger(&[Routine::Relight, Routine::Doze], game),
            Happening::Changed { id, to, .. } if to.is_built_in_habit() => {
                let was_triggered = self
                    .last_triggered
                    .get(&to)
                    .is_some_and(|turn| game.turn() - turn <= TRIGGER_WINDOW_TURNS);
                // `latch` and `track` react only to the doors and the trail that the player leaves.
                let is_the_players_doing = was_triggered
                    || self.habits_given.contains(&(id, to))
                    || matches!(to, Routine::Latch | Routine::Track);
                if is_the_players_doing && self.reported.insert((id, Report::Habit(to))) {
                    *self.uses.entry(to).or_default() += 1;
                    self.sentences.push(format!(
                        "{} {}.",
                        name(id),
                        to.spec().started.replace("the coin", "your coin")
                    ));
                }
            }
            Happening::Fooled { id } if self.reported.insert((id, Report::Fooled)) => {
                self.sentences.push(format!("{} took a decoy for you.", name(id)))
            }
            Happening::Stole { id, item } => {
                self.sentences.push(format!("You stole {} from {}.", item.kind().name, name(id)))
            }
            Happening::Struck { id, blow: Blow::Felled } => {
                self.sentences.push(format!("You felled {}.", name(id)))
            }
            Happening::Sighted { id, .. } if self.reported.insert((id, Report::Sighted)) => {
                self.sentences.push(format!("{} saw you.", name(id)))
            }
            Happening::Died { id: killer } => self.sentences.push(format!("{} caught you.", name(killer))),
            _ => {}
        }
        self.sentences[told_so_far..].iter_mut().for_each(|sentence| *sentence = capitalised(sentence));
    }

    fn record_trigger(&mut self, habits: &[Routine], game: &Game) {
        self.last_triggered.extend(habits.iter().map(|&habit| (habit, game.turn())));
    }

    /// The habit that the player relied on most. Each monster that was given it in a trade adds one to its count.
    pub fn most_used_habit(&self) -> Option<Routine> {
        let weight = |habit: Routine, uses: u32| {
            uses + self.habits_given.iter().filter(|it| it.1 == habit).count() as u32
        };
        self.uses.iter().max_by_key(|&(&habit, &uses)| weight(habit, uses)).map(|it| *it.0)
    }
}
