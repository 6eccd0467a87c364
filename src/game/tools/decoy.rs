//! A decoy is a figure that monsters mistake for the player, and chase.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::game::{Game, Inspection, Refusal, check_open};
use crate::world::PropKind;

const REACH: u32 = 6;
const TURNS: u32 = 12;

pub const KIND: ItemKind = ItemKind {
    glyph: '8',
    noun: "decoy",
    name: "a decoy",
    about: "For 12 turns, a monster that sees it and not you takes it for you, and goes for it.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "set a decoy",
        done: Some("set a decoy"),
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check,
        effect,
        targets: |game| super::all_round(game, REACH, fools),
        ..Tool::PLAIN
    }),
};

fn fools(it: Inspection) -> bool {
    it.kind().sight > 0
}

fn check(game: &Game, Target { at, .. }: Target) -> Result<(), Refusal> {
    let tile = game.ground().tile(at);
    if at == game.state.player.pos {
        Err(Refusal::OwnTile)
    } else if game.state.index_at(at).is_some() {
        Err(Refusal::Monster)
    } else if tile.is_nook() {
        Err(Refusal::TooTight)
    } else {
        check_open(tile)
    }
}

fn effect(turn: &mut Turn, target: Target) {
    turn.place(PropKind::Decoy, target.at, TURNS);
}
