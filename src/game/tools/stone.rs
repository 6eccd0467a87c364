//! Fools hearing: a noise where the player is not.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn};
use crate::ai::{Noise, Routine};
use crate::game::player_turn::check_open;
use crate::game::{Game, Refusal};
use crate::grid::Pos;
use crate::world::Item;

const REACH: u32 = 8;

pub const KIND: ItemKind = ItemKind {
    glyph: ',',
    noun: "stone",
    name: "a stone",
    about: "Throw it to make a noise somewhere else.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "throw a stone",
        done: Some("threw a stone, which clattered"),
        shortcut: Some(Shortcut { action: "throw", key: "t" }),
        targeting: Targeting::Tile { reach: REACH },
        check,
        effect,
        targets,
        lists_every_target: false,
        worth: 0,
    }),
};

fn check(game: &Game, target: Target) -> Result<(), Refusal> {
    check_open(game.ground().tile(target.at))
}

fn effect(turn: &mut Turn, Target { at, .. }: Target) {
    turn.put_item(at, Item::Stone);
    turn.noises.push((Noise::Stone, at));
}

/// In each direction, the farthest tile that is within earshot of someone who would come.
fn targets(game: &Game) -> Vec<Target> {
    let (here, earshot) = (game.view().pos(), Noise::STONE_CARRIES);
    let near = game
        .inspect()
        .filter(|it| it.kind().has(Routine::Investigate) && it.pos().is_near(here, REACH + earshot));
    let listeners: Vec<Pos> = near.map(|it| it.pos()).collect();
    if listeners.is_empty() {
        return Vec::new();
    }
    super::farthest_each_way(game, REACH, |pos| listeners.iter().any(|it| it.is_near(pos, earshot)))
}
