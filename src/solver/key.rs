//! Hashes the parts of a state that affect what happens next, so that the solver can detect repeated states.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::ai::{Steering, Wakes};
use crate::game::{Game, Monster, Sight, State};
use crate::world::Item;

/// The key is only compared for equality, so it may differ between platforms.
pub fn key(game: &Game) -> u64 {
    // This pattern has no `..`, so that a new field of `State` causes a compile error here. Sightings and kills
    // are left out: they only decide objectives, and a state that fails one is dropped.
    let State {
        seed: _,
        turn,
        outcome: _,
        player,
        monsters,
        world,
        trail,
        searches,
        dangers,
        sightings: _,
        kills: _,
        memory: _,
        fallen,
        met,
        lures,
        pressure,
        team_notes,
        unknown: _,
    } = game.state();
    let seed = FixedState::default();
    let mut hasher = seed.build_hasher();
    (player, world, trail, searches, dangers, fallen, lures, pressure, team_notes).hash(&mut hasher);
    // Which minds the player has read matters only to trades, chalk and the whisper.
    let needs_reading = |item| {
        player.stock(item) > 0
            || world.items.all().iter().any(|lying| lying.1 == item)
            || game.inspect().any(|it| it.carries() == Some(item))
    };
    if !met.is_empty()
        && (!player.habits.is_empty() || [Item::Chalk, Item::Whisper].into_iter().any(needs_reading))
    {
        met.hash(&mut hasher);
    }
    let mut depends_on_turn = !game.level().pressure.steps.is_empty();
    for Monster { id, body, mind, sight, radar: _, decision, deed } in monsters {
        (id, body, mind, sight.is_sighting(), *sight == Sight::Sees, *sight == Sight::Decoy)
            .hash(&mut hasher);
        // Whether two monsters swap places depends on what they last did.
        (decision.routine, decision.action, decision.target, deed).hash(&mut hasher);
        let kind = &game.level().spawn(*id).kind;
        depends_on_turn |= kind.steering == Steering::Slide
            || mind.overrides.routines(kind).any(|routine| game.level().scripts.depends_on_turn(routine))
            || matches!(kind.wakes, Wakes::OnTurn(first) if *turn < first);
    }
    depends_on_turn.then_some(turn).hash(&mut hasher);
    hasher.finish()
}
