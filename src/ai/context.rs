//! All that a monster may know when it decides.

use std::sync::Arc;

use super::{AiRules, Body, Danger, Kind, MonsterId, Navigator, SearchSet, Spawn, TeamNotes, Trail};
use crate::dice::{Dice, Purpose};
use crate::grid::{Dir, Pos};
use crate::world::{Ground, Overlay, Terrain, Walker};

/// What a monster knows of another monster that it sees, or that is in its team.
#[derive(Clone)]
pub struct Ally {
    pub kind: Arc<Kind>,
    pub pos: Pos,
    pub facing: Dir,
}

/// What a monster senses of the player and of other monsters. It cannot tell a decoy or a lodestone from the
/// player.
#[derive(Clone, Copy)]
pub struct Percept<'a> {
    pub sees: Option<Pos>,
    /// Whether the tile in `sees` is still in line of sight. An earlier step in this turn may have broken the line.
    pub has_line: bool,
    pub radar: Option<Pos>,
    /// The direction of the player's last step, if the monster sees them.
    pub heading: Option<Dir>,
    /// The hole or hiding place beside the monster in which it smells the player.
    pub smells: Option<Pos>,
    /// Whether another monster is nearer to a tile than this one is.
    pub is_ally_nearer: &'a dyn Fn(Pos) -> bool,
    /// Whether the monster was calm until it saw the player in this turn.
    pub startled: bool,
    /// The places to search, shared with the other monsters in the same search.
    pub search: Option<&'a SearchSet>,
    /// Whether another monster stands on a tile. Ask only about the tiles beside this monster.
    pub is_taken: &'a dyn Fn(Pos) -> bool,
    /// Where the other searchers have said that they are going.
    pub claims: &'a dyn Fn() -> Vec<Pos>,
    /// If this monster has noticed an empty post, the direction in which that post's owner normally faces.
    pub post_facing: Option<Dir>,
    /// The other monsters that it knows of, nearest first. Empty unless one of its scripts uses `allies`.
    pub allies: &'a [Ally],
}

impl Percept<'_> {
    pub const NOTHING: Percept<'static> = Percept {
        sees: None,
        has_line: false,
        radar: None,
        heading: None,
        smells: None,
        is_ally_nearer: &|_| false,
        startled: false,
        search: None,
        is_taken: &|_| false,
        claims: &Vec::new,
        post_facing: None,
        allies: &[],
    };

    pub fn player(&self) -> Option<Pos> {
        self.sees.or(self.radar)
    }
}

pub struct Context<'a> {
    pub id: MonsterId,
    pub kind: &'a Kind,
    pub spawn: &'a Spawn,
    pub body: &'a Body,
    pub percept: Percept<'a>,
    pub ground: Ground<'a>,
    /// The same terrain as in `ground`, shared so that a script's values can own it.
    pub terrain: &'a Arc<Terrain>,
    /// The doors and the items as they were before any monster had acted in this turn.
    pub before_any_acted: &'a Overlay,
    pub trail: &'a Trail,
    pub dangers: &'a [Danger],
    pub navigator: &'a mut Navigator,
    pub team_notes: &'a mut TeamNotes,
    /// The steps that scripts may still take in this turn, on top of each run's guaranteed minimum.
    pub spare_steps: &'a mut u32,
    pub ai_rules: AiRules,
    pub seed: u64,
    pub turn: u32,
    /// Which of this turn's actions it is, from 0.
    pub action: u32,
}

impl<'a> Context<'a> {
    pub fn pos(&self) -> Pos {
        self.body.pos
    }

    pub fn walker(&self) -> Walker<'a> {
        self.ground.walker(self.kind.gait())
    }

    /// Whether the terrain lets it step to a tile beside, above or below it.
    pub fn can_step(&self, to: Pos) -> bool {
        if self.kind.phasing {
            return self.ground.terrain.layout().contains(to);
        }
        self.walker().can_step(self.pos(), to)
    }

    /// Whether the monster is on `target`, or is beside it and cannot enter it.
    pub fn has_reached(&self, target: Pos) -> bool {
        self.pos() == target
            || self.walker().stops_short_of(target) && self.ground.touches(self.pos(), target)
    }

    /// The position of the player or decoy that the monster sees, if it has a clear shot.
    pub fn target_in_range(&self) -> Option<Pos> {
        self.percept.sees.filter(|&at| self.percept.has_line && self.can_shoot_as_far_as(at))
    }

    /// Whether it has a shot left, and the range for this tile.
    pub fn can_shoot_as_far_as(&self, at: Pos) -> bool {
        self.body.ammo != Some(0) && self.pos().is_within(at, self.kind.range)
    }

    pub fn can_go(&self, dir: Dir) -> bool {
        self.can_step(self.pos().step(dir))
    }

    /// The directions in which neither terrain nor another monster is in the way.
    pub fn free_dirs(&self) -> arrayvec::ArrayVec<Dir, 8> {
        Dir::ALL.into_iter().filter(|&dir| self.is_free(dir)).collect()
    }

    pub fn is_free(&self, dir: Dir) -> bool {
        self.can_go(dir) && !(self.percept.is_taken)(self.pos().step(dir))
    }

    pub fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, purpose, &[self.turn, self.id.0, self.action])
    }
}
