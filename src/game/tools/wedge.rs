//! A wedge holds a door shut, so that monsters must find a route around it.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::game::{Game, Refusal};
use crate::grid::Dir;
use crate::world::{PropKind, Tile};

const TURNS: u32 = 20;

pub const KIND: ItemKind = ItemKind {
    glyph: 'v',
    noun: "wedge",
    name: "a wedge",
    about: "Holds a door beside you shut against monsters for 20 turns, or until you open it.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "wedge the door",
        done: Some("wedged the door"),
        targeting: Targeting::Tile { reach: 1 },
        check,
        effect,
        targets,
        lists_every_target: true,
        ..Tool::PLAIN
    }),
};

fn check(game: &Game, Target { at, .. }: Target) -> Result<(), Refusal> {
    let (here, tile) = (game.state.player.pos, game.ground().tile(at));
    if !tile.is_door() || tile == Tile::LockedDoor {
        Err(Refusal::NoDoor)
    } else if at == here {
        Err(Refusal::OwnTile)
    } else if !game.ground().touches(here, at) {
        Err(Refusal::Corner)
    } else if tile == Tile::OpenDoor && game.state.is_doorway_blocked(&game.level, at) {
        Err(Refusal::DoorwayBlocked)
    } else {
        game.state.index_at(at).map_or(Ok(()), |_| Err(Refusal::Monster))
    }
}

/// Wedges the door, and first shuts it if it is open.
fn effect(turn: &mut Turn, Target { at, .. }: Target) {
    if turn.ground().tile(at) == Tile::OpenDoor {
        turn.swing(at);
    }
    turn.place(PropKind::Wedge, at, TURNS);
    for monster in &mut turn.state.monsters {
        monster.mind.plan.take_if(|plan| plan.ahead().contains(&at));
    }
}

fn targets(game: &Game) -> Vec<Target> {
    Dir::ALL.map(|dir| Target::tile(game.state.player.pos.step(dir))).into()
}
