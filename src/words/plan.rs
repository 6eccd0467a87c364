//! Summarises a winning sequence of moves as a plan, for hints.

use super::Voice;
use crate::ai::{MonsterId, Routine};
use crate::game::{Blow, Command, Event, Game, Happening, Mood};
use crate::text::capitalised;
use crate::world::Item;

/// A hint names at most this many of the things to come.
const MAX_TOLD: usize = 3;
/// A calm monster that comes this close has been slipped past.
const CLOSE: u32 = 4;

/// Each thing that happens on the way, with the number of the move that brings it about.
#[derive(Default)]
pub struct PlanSummary {
    deeds: Vec<(usize, String)>,
    /// A sentence for each habit that the plan gives or sets off.
    ideas: Vec<(usize, String)>,
}

impl PlanSummary {
    pub fn of(start: &Game, moves: &[Command]) -> Self {
        let (voice, mut game, mut plan) = (Voice::for_onlooker(start), start.clone(), Self::default());
        let mut passed: Vec<MonsterId> = Vec::new();
        for (index, &command) in moves.iter().enumerate() {
            let before = game.clone();
            let events = game.step(command).unwrap_or_default().events;
            let mut deeds: Vec<String> = events.iter().filter_map(|&event| deed(voice, event)).collect();
            let here = game.view().pos();
            for it in game.inspect() {
                let was = before.inspect_one(it.id());
                let is_left_behind = was.is_some_and(|was| {
                    let gap = was.pos().span(before.view().pos());
                    was.pos().z == here.z && gap <= CLOSE && it.pos().span(here) > gap
                });
                if it.bumped() && it.routine().strikes() && was.is_some_and(|was| !was.bumped()) {
                    deeds.push(format!("lead {} into a wall", voice.name(it.id())));
                } else if is_left_behind && it.mood() == Mood::Calm && !passed.contains(&it.id()) {
                    passed.push(it.id());
                    deeds.push(format!("slip past {}", voice.name(it.id())));
                }
            }
            if moves[..=index].ends_with(&[Command::Wait; 3]) {
                deeds.push("bide your time".into());
            }
            plan.ideas
                .extend(events.iter().filter_map(|event| Some((index, idea(voice, event.what, start)?))));
            plan.deeds.extend(deeds.into_iter().map(|deed| (index, deed)));
        }
        plan
    }

    /// The first idea that is still to come, from this move on.
    pub fn idea(&self, next_move: usize) -> Option<&str> {
        self.ideas.iter().find(|it| it.0 >= next_move).map(|it| it.1.as_str())
    }

    /// What is still to come, from this move on.
    pub fn sentence(&self, next_move: usize) -> String {
        let mut deeds: Vec<&str> = Vec::new();
        for (_, deed) in self.deeds.iter().filter(|it| it.0 >= next_move) {
            if deeds.len() < MAX_TOLD && !deeds.contains(&deed.as_str()) {
                deeds.push(deed);
            }
        }
        format!("The plan: {}.", deeds.join(", then "))
    }
}

/// A sentence such as "Cook has covet, and acts on it when she sees a coin."
fn idea(voice: Voice, what: Happening, start: &Game) -> Option<String> {
    let (id, habit, has) = match what {
        Happening::Traded { id, given, .. } => (id, given, "would take"),
        Happening::Changed { id, to, .. }
            if to.is_built_in_habit() && to.spec().rest_turns == 0 && start.inspect_one(id)?.runs(to) =>
        {
            (id, to, "has")
        }
        _ => return None,
    };
    let (name, pronoun) = (capitalised(&voice.name(id)), start.level().spawn(id).kind.pronoun);
    let taken = if let Happening::Traded { taken, .. } = what {
        format!(" Think what {pronoun} would do without {taken}, too.")
    } else {
        String::new()
    };
    Some(format!("{name} {has} {habit}, which acts when {pronoun} {}.{taken}", habit.spec().trigger))
}

fn deed(voice: Voice, event: Event) -> Option<String> {
    let name = |id| voice.name(id);
    Some(match event.what {
        Happening::PickedUp(Item::Relic) => format!("take {}", voice.the_relic()),
        Happening::PickedUp(item) => format!("pick up {}", item.kind().name),
        Happening::Used { item: Item::Wedge, .. } => "wedge a door".into(),
        Happening::Used { item: Item::Scent, .. } => "lay a false trail".into(),
        Happening::Used { item, .. } => item.tool()?.order.into(),
        Happening::Knocked => "knock".into(),
        Happening::Traded { id, given, taken } => format!("give {} {given} for {taken}", name(id)),
        Happening::BeganChore { id, routine } => format!("slip by while {routine} blinds {}", name(id)),
        Happening::Shut => "shut a door behind you".into(),
        Happening::Unlocked => "unlock the door".into(),
        Happening::Doused => "put out the lamp".into(),
        Happening::Hid { .. } => "hide".into(),
        Happening::TookStairs { .. } => "take the stairs".into(),
        Happening::Stole { id, .. } => format!("steal from {}", name(id)),
        Happening::Read { id } => format!("watch {} until you have read it", name(id)),
        Happening::Chalked { id } => format!("chalk {} a new waypoint", name(id)),
        Happening::Whispered { id, routine } => {
            format!("whisper {routine} out of {}", name(id))
        }
        Happening::Struck { id, blow: Blow::Felled } => format!("fell {}", name(id)),
        Happening::Struck { id, .. } => format!("strike {}", name(id)),
        Happening::Sighted { id, at } => format!("let {} see you{}", name(id), voice.place(at, event.player)),
        Happening::Fooled { id } => format!("let {} go for it", name(id)),
        Happening::Changed {
            id,
            to: Routine::Investigate | Routine::Relight | Routine::Covet | Routine::Latch | Routine::Tail,
            ..
        } => {
            format!("draw {} away", name(id))
        }
        Happening::Changed { id, to: Routine::Pursue, is_fooled: false, .. } => {
            format!("lose {}{}", name(id), voice.place(event.player, event.player))
        }
        Happening::Changed { id, from: Routine::Track, to, .. } if to.is_duty() => {
            format!("throw {} off your trail", name(id))
        }
        Happening::Won => "make for the exit".into(),
        _ => return None,
    })
}
