//! A flask of scent lays a false trail for trackers to follow.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::ai::Routine;
use crate::game::{Game, Inspection, Refusal, check_open};
use crate::grid::{Flood, Pos};
use crate::world::{Gait, Ground, Tile};

const REACH: u32 = 8;
const SCENTLESS_TURNS: u32 = 10;

pub const KIND: ItemKind = ItemKind {
    glyph: '}',
    noun: "scent",
    name: "a flask of scent",
    about: "Lays a false trail from you to a tile, and you leave none for 10 turns.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "lay a false trail to the tile",
        done: Some("laid a false trail, which ends"),
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check,
        effect,
        targets: |game| super::all_round(game, REACH, fools),
        ..Tool::PLAIN
    }),
};

fn fools(it: Inspection) -> bool {
    it.runs(Routine::Track)
}

/// The tiles of the false trail, with both its ends.
fn trail(ground: Ground, flood: &mut Flood, from: Pos, to: Pos) -> Option<Vec<Pos>> {
    let walker = ground.walker(Gait::BEAST.with(&[Tile::Hole, Tile::Hiding]));
    // Water costs more, so that the trail keeps to dry ground where it can.
    let toll = |pos: Pos| (pos.z == from.z).then_some(if ground.tile(pos) == Tile::Water { 3 } else { 1 });
    flood.find(&walker, [from], 4 * REACH, toll, |pos, _| pos == to)?;
    Some([vec![from], flood.route(ground.terrain.layout(), to)].concat())
}

fn check(game: &Game, Target { at, .. }: Target) -> Result<(), Refusal> {
    let (here, ground) = (game.state.player.pos, game.ground());
    check_open(ground.tile(at))?;
    match trail(ground, &mut game.caches().flood, here, at) {
        _ if at == here => Err(Refusal::OwnTile),
        None => Err(Refusal::NoWalk),
        Some(tiles) if tiles.iter().rev().skip(1).all(|&pos| ground.tile(pos) == Tile::Water) => {
            Err(Refusal::NoScent)
        }
        Some(_) => Ok(()),
    }
}

fn effect(turn: &mut Turn, target: Target) {
    let tiles =
        trail(turn.state.ground(turn.level), &mut turn.caches.flood, turn.state.player.pos, target.at);
    for step in tiles.unwrap_or_default().windows(2) {
        if let Some(way) = step[0].way_to(step[1]).filter(|_| turn.ground().tile(step[0]) != Tile::Water) {
            turn.state.trail.lay(step[0], way, turn.state.turn, true);
        }
    }
    // The extra turn offsets the countdown at the end of this turn.
    turn.state.player.scentless = SCENTLESS_TURNS + 1;
}
