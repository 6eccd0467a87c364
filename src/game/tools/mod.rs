//! Items, a file each. A tool is an item that can be used, and its file holds all of its
//! rules. `with_items!` in `world/item.rs` names the files.

use super::player_turn::check_open;
use super::turn::Turn;
use super::{Game, Inspection, Refusal};
use crate::ai::Routine;
use crate::grid::Pos;
use crate::world::{Item, with_items};

pub use healing::HEALS;

macro_rules! declare_files {
    ($($variant:ident $file:ident $doc:literal,)*) => {
        $(mod $file;)*

        impl Item {
            pub(crate) fn kind(self) -> &'static ItemKind {
                match self {
                    $(Self::$variant => &$file::KIND,)*
                }
            }
        }
    };
}
with_items!(declare_files);

impl Item {
    pub(crate) fn glyph(self) -> char {
        self.kind().glyph
    }

    pub(crate) fn tool(self) -> Option<&'static Tool> {
        self.kind().tool.as_ref()
    }
}

pub struct ItemKind {
    pub glyph: char,
    /// As in "you have no healing potion".
    pub noun: &'static str,
    /// As in "you picked up a healing potion".
    pub name: &'static str,
    pub about: &'static str,
    /// How many one pickup gives.
    pub per_pickup: u32,
    pub tool: Option<Tool>,
}

pub struct Tool {
    /// As in "Hint: throw a stone at 4,2". The tile is added to it.
    pub order: &'static str,
    /// As in "You threw a stone, which clattered by the well". The place is added to it.
    /// With none, the effect speaks for itself.
    pub done: Option<&'static str>,
    /// A key of its own. Every tool is also in the list that one key opens.
    pub shortcut: Option<Shortcut>,
    pub targeting: Targeting,
    /// Whether a mind has the part that it fools. `None` for a tool that works on no one part.
    pub fools: Option<fn(Inspection) -> bool>,
    /// Its own reasons to refuse a target. That it is in the kit, in reach and in sight is checked first.
    pub check: fn(&Game, Target) -> Result<(), Refusal>,
    /// What it does, once one has been spent.
    pub(super) effect: fn(&mut Turn, Target),
    /// The targets that are worth a solver's time. Those that the check refuses are dropped.
    /// The solver forgets the map, so they must not depend on what the player remembers.
    pub targets: fn(&Game) -> Vec<Target>,
    /// Whether those are all the targets that there are, so that a search can prove something.
    pub lists_every_target: bool,
    /// How many steps the solver would walk to keep one.
    pub worth: u32,
}

pub struct Shortcut {
    /// Its name in the key file.
    pub action: &'static str,
    pub key: &'static str,
}

/// What a tool is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targeting {
    Oneself,
    Tile {
        reach: u32,
    },
    Monster {
        reach: u32,
    },
    /// One routine of a monster beside the player.
    Routine,
}

impl Targeting {
    pub fn reach(self) -> u32 {
        match self {
            Self::Oneself => 0,
            Self::Routine => 1,
            Self::Tile { reach } | Self::Monster { reach } => reach,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The player's own tile, for a tool that is not aimed.
    pub at: Pos,
    pub routine: Option<Routine>,
}

impl Target {
    pub fn tile(at: Pos) -> Self {
        Self { at, routine: None }
    }
}

fn oneself(game: &Game) -> Vec<Target> {
    vec![Target::tile(game.state.player.pos)]
}

/// Something thrown can land on any open tile, and stops at a lamp or a bell.
fn check_landing(game: &Game, target: Target) -> Result<(), Refusal> {
    let tile = game.ground().tile(target.at);
    if tile.is_fixture() { Ok(()) } else { check_open(tile) }
}

/// Far off and close by, in each direction, if some monster that `would_care` is near enough to matter.
fn all_round(game: &Game, reach: u32, would_care: impl Fn(Inspection) -> bool) -> Vec<Target> {
    let here = game.state.player.pos;
    if !game.inspect().any(|it| it.pos().is_near(here, 2 * reach) && would_care(it)) {
        return Vec::new();
    }
    let mut targets = farthest_each_way(game, here, reach, |_| true);
    for near in farthest_each_way(game, here, reach / 2, |_| true) {
        if !targets.contains(&near) {
            targets.push(near);
        }
    }
    targets
}

/// In each of the eight directions from `here`, the farthest open tile in sight and reach that suits.
fn farthest_each_way(game: &Game, here: Pos, reach: u32, suits: impl Fn(Pos) -> bool) -> Vec<Target> {
    let is_open = |pos| here.is_within(pos, reach) && game.ground().tile(pos).is_passable();
    let mut farthest: [Option<Pos>; 8] = [None; 8];
    for pos in game.view().tiles_in_sight().filter(|&pos| is_open(pos) && suits(pos)) {
        if let Some(dir) = here.dir_to(pos) {
            let best = &mut farthest[dir as usize];
            *best = best.filter(|best| best.span(here) >= pos.span(here)).or(Some(pos));
        }
    }
    farthest.into_iter().flatten().map(Target::tile).collect()
}
