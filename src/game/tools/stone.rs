//! A thrown stone makes a noise that draws monsters away from the player.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn};
use crate::ai::{Noise, Routine};
use crate::game::{Game, Happening, Inspection};
use crate::grid::Pos;
use crate::world::{Item, Tile};

const REACH: u32 = 8;

pub const KIND: ItemKind = ItemKind {
    glyph: ',',
    noun: "stone",
    name: "a stone",
    about: "Throw it to make a noise somewhere else, or to put out a lamp.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "throw a stone",
        done: Some("threw a stone, which clattered"),
        shortcut: Some(Shortcut { action: "throw", key: "t" }),
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check: super::check_landing,
        effect,
        targets,
        worth: 0,
        ..Tool::PLAIN
    }),
};

fn fools(it: Inspection) -> bool {
    it.runs(Routine::Investigate)
}

fn effect(turn: &mut Turn, Target { at, .. }: Target) {
    match turn.ground().tile(at) {
        Tile::Lamp => {
            turn.switch_lamp(at);
            turn.tell(Happening::Doused);
        }
        Tile::DeadLamp | Tile::Bell => {}
        _ => turn.put_item(at, Item::Stone),
    }
    turn.noises.push((Noise::Stone, at));
}

/// Each lamp in reach, and in each direction the farthest tile that is within earshot of someone who would come.
fn targets(game: &Game) -> Vec<Target> {
    let (here, earshot) = (game.view().pos(), Noise::STONE_CARRIES);
    let near = game.inspect().filter(|&it| fools(it) && it.pos().is_near(here, REACH + earshot));
    let listeners: Vec<Pos> = near.map(|it| it.pos()).collect();
    let lamps = game
        .level
        .terrain
        .lamps
        .iter()
        .filter(|&&lamp| here.is_within(lamp, REACH) && game.ground().tile(lamp) == Tile::Lamp);
    let mut targets: Vec<Target> = lamps.copied().map(Target::tile).collect();
    if !listeners.is_empty() {
        targets.extend(super::farthest_each_way(game, here, REACH, |pos| {
            listeners.iter().any(|it| it.is_near(pos, earshot))
        }));
    }
    targets
}
