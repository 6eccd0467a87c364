//! The monsters' plans, which a save keeps apart from the state since format 2.
//!
//! A state's hash is computed from its serialised form, so that form cannot change. The form lists every tile of every
//! plan, which is too much to store.

use serde::{Deserialize, Serialize};

use super::routes::{Packer, Stretch, Unpacker};
use crate::ai::{MonsterId, Plan};
use crate::game::State;
use crate::level::Level;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredPlan {
    monster: MonsterId,
    done: usize,
    route: Vec<Stretch>,
}

/// The most tiles that one state's routes may copy from each other. The limit scales with the level's text, which the
/// save holds, so that a small file cannot demand much memory. Lowering it would reject valid saves.
fn allowance(level: &Level) -> usize {
    const TILES_FOR_A_BYTE: usize = 64;
    const MAX_TILES: usize = 1 << 26;
    level.source.text.len().saturating_mul(TILES_FOR_A_BYTE).min(MAX_TILES)
}

/// Takes every plan out of a state.
pub fn take_out(level: &Level, state: &mut State) -> Vec<StoredPlan> {
    let mut packer = Packer::new(allowance(level));
    let mut plans = Vec::new();
    for monster in &mut state.monsters {
        if let Some(Plan { tiles, done }) = monster.mind.plan.take() {
            plans.push(StoredPlan { monster: monster.id, done, route: packer.pack(&tiles) });
        }
    }
    plans
}

/// Gives each plan back to its monster. The state is still to be validated.
pub fn put_back(level: &Level, state: &mut State, plans: &[StoredPlan]) -> Result<(), String> {
    let mut unpacker = Unpacker::new(allowance(level));
    // Plans are in the order of the monsters.
    let mut monsters = state.monsters.iter_mut();
    for StoredPlan { monster: id, done, route } in plans {
        let owner = monsters.find(|monster| monster.id == *id && monster.mind.plan.is_none());
        let owner = owner.ok_or_else(|| format!("the plan of monster {id} is out of place"))?;
        let tiles = unpacker.unpack(route).map_err(|fault| format!("monster {id}: {fault}"))?;
        owner.mind.plan = Some(Plan { tiles, done: *done });
    }
    Ok(())
}
