//! Scores how risky a state is, and how novel. Penalising familiar states gets the search out of dead ends, and
//! makes it fetch a tool or lure a monster even when that leads away from the goal.

use rustc_hash::FxHashMap;

use strum::VariantArray;

use crate::ai::Routine;
use crate::dice::mix;
use crate::game::Game;
use crate::grid::Pos;
use crate::world::Item;

/// Four coarse hashes of a state, called sketches. The state is novel if any one of them is.
#[derive(Clone, Copy)]
pub struct Situation([u32; 4]);

impl Situation {
    pub fn of(game: &Game) -> Self {
        let (state, player) = (game.state(), &game.state().player);
        let block = |pos: Pos, side: i32| (pos.z << 22 | (pos.y / side) << 11 | (pos.x / side)) as u32;
        // Riskier states get sketches of their own, so that they are postponed but never starved.
        let stage = [player.relics, player.hp, alert(game)];
        let sketch = |parts: &[u32]| {
            stage.iter().chain(parts).fold(0, |hash, &part| mix(hash ^ u64::from(part))) as u32
        };
        let near = state.monsters.iter().map(|monster| monster.body.pos).filter(|pos| pos.z == player.pos.z);
        let nearest = near.min_by_key(|pos| pos.span(player.pos)).map_or(0, |pos| block(pos, 3));
        let (alarm, invisible) = (alarm(game), u32::from(player.invisible > 0));
        let dark = state.world.dead_lamps.all().iter().fold(0, |hash, &lamp| sketch(&[hash, block(lamp, 1)]));
        let read = state.met.iter().filter(|met| game.is_read(met.id)).count() as u32;
        let changes =
            dark ^ read ^ state.world.props.iter().fold(0, |hash, prop| sketch(&[hash, block(prop.at, 4)]));
        // A trade, a lure or a chore changes what can be done next, though nobody has moved.
        let habit = |routine: &Routine| crc32fast::hash(routine.name().as_bytes());
        let minds = state.monsters.iter().fold(0, |hash, it| {
            let (traded, chore) = (it.mind.overrides.list.iter().flatten(), it.mind.chore);
            let parts = traded.map(habit).chain(chore.map(|chore| block(chore.at, 3)));
            parts.fold(hash, |hash, part| sketch(&[hash, it.id.0, part]))
        });
        let lures = state.lures.all().iter().filter(|lure| lure.counted_by.is_some());
        let changes = lures.fold(changes ^ minds, |hash, lure| sketch(&[hash, block(lure.at, 4)]));
        let of_use = Item::VARIANTS.iter().filter(|&&item| item != Item::Gold);
        let kit: Vec<u32> = of_use.map(|&item| player.stock(item)).chain([state.kills, changes]).collect();
        Self([
            sketch(&[0, block(player.pos, 1), invisible]),
            sketch(&[1, block(player.pos, 2), sketch(&kit)]),
            sketch(&[2, block(player.pos, 8), alarm]),
            sketch(&[3, block(player.pos, 3), nearest]),
        ])
    }
}

/// How often each sketch has been explored.
#[derive(Default)]
pub struct Familiarity(FxHashMap<u32, u32>);

impl Familiarity {
    pub fn visit(&mut self, situation: Situation) {
        situation.0.into_iter().for_each(|sketch| *self.0.entry(sketch).or_default() += 1);
    }

    /// Returns the penalty in steps. It rises only when the visits double, so a node seldom has to be requeued.
    pub fn penalty(&self, situation: Situation) -> u64 {
        let visits =
            situation.0.iter().map(|sketch| self.0.get(sketch).copied().unwrap_or(0)).min().unwrap_or(0);
        12 * u64::from(u32::BITS - visits.leading_zeros()).pow(2)
    }
}

fn alert(game: &Game) -> u32 {
    game.state().monsters.iter().filter(|monster| monster.mind.is_alert()).take(6).count() as u32
}

/// Estimates the turns until every monster is calm.
fn alarm(game: &Game) -> u32 {
    let turns = game.inspect().map(|it| match it.monster.mind.search {
        Some(search) => search.left,
        None if it.countdown() > 0 && it.runs(Routine::Search) => it.countdown() + 30,
        None => it.countdown(),
    });
    turns.max().unwrap_or(0).min(60)
}

/// Returns the cost, in steps, of the player's wounds, the alert monsters, and the tools that have been used up.
pub fn risk(game: &Game) -> u64 {
    let player = &game.state().player;
    let wounds = (game.level().kit.hp - player.hp).min(20);
    let lacking = |&item: &Item| Some(item.tool()?.worth * (3 - player.stock(item).min(3)));
    let spent: u32 = Item::VARIANTS.iter().filter_map(lacking).sum();
    u64::from(30 * wounds + 4 * alert(game) + alarm(game) / 2 + spent)
}
