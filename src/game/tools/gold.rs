//! Gold is optional loot, which adds to the player's score. A tossed coin sets `covet` off.

use super::{ItemKind, Shortcut, Target, Targeting, Tool, Turn};
use crate::ai::{Routine, Trigger};
use crate::game::{Game, Inspection, Refusal, check_open};
use crate::world::Item;

const REACH: u32 = 8;

pub const KIND: ItemKind = ItemKind {
    glyph: '$',
    noun: "gold",
    name: "some gold",
    about: "Toss a coin, and a monster that covets goes to count it. What you keep adds to your pay.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "toss a coin",
        done: Some("tossed a coin"),
        shortcut: Some(Shortcut { action: "toss", key: "$" }),
        targeting: Targeting::Tile { reach: REACH },
        fools: Some(fools),
        check,
        effect,
        targets: |game| super::all_round(game, REACH, fools),
        lists_every_target: false,
        worth: 0,
    }),
};

fn fools(it: Inspection) -> bool {
    it.runs(Routine::Covet)
}

/// Refuses an occupied tile. A coin at a guard's feet would blind it without emptying its post, bypassing `relieve`.
fn check(game: &Game, Target { at, .. }: Target) -> Result<(), Refusal> {
    if at == game.state.player.pos {
        Err(Refusal::OwnTile)
    } else if game.state.index_at(at).is_some() {
        Err(Refusal::Monster)
    } else {
        check_open(game.ground().tile(at))
    }
}

fn effect(turn: &mut Turn, Target { at, .. }: Target) {
    turn.put_item(at, Item::Gold);
    turn.state.lures.add(Trigger::Coin, at);
}
