//! One turn of a game with its past, filtered by what this player may know.

use std::ops::RangeInclusive;

use crate::ai::{MonsterId, Noise, Routine};
use crate::game::{Event, Game, Happening, Inspection, Knowledge, KnowledgeCache};
use crate::grid::Pos;
use crate::level::Knack;
use crate::timeline::Timeline;
use crate::words::{self, Speech, Voice};
use crate::world::Item;

const LOUDEST_DRAWN: u32 = 24;
const MAX_NOISES_DRAWN: usize = 2;

/// A turn that has gone by, kept so that a journey can be shown step by step.
pub struct Moment {
    pub(super) game: Game,
    pub(super) cache: KnowledgeCache,
}

pub struct View<'a> {
    pub knows: Knowledge<'a>,
    timeline: &'a Timeline,
    game: &'a Game,
}

pub struct LogMessage {
    pub turn: u32,
    pub what: Happening,
    pub text: String,
}

impl<'a> View<'a> {
    /// `game` is any turn of the timeline.
    pub(super) fn new(timeline: &'a Timeline, game: &'a Game, cache: &'a KnowledgeCache) -> Self {
        Self { knows: Knowledge::new(game, cache), timeline, game }
    }

    /// The messages for what the player witnessed in these turns, and for all that the monster `follow` did.
    pub fn messages(
        &self,
        turns: RangeInclusive<u32>,
        follow: Option<MonsterId>,
    ) -> impl DoubleEndedIterator<Item = LogMessage> {
        let follow = follow.filter(|_| self.knows.knows_everything());
        self.timeline.events(turns).filter_map(move |(turn, event)| {
            let is_followed = follow.is_some() && event.what.monster() == follow;
            Some(LogMessage {
                turn,
                what: event.what,
                text: words::message(Voice::of(&self.knows), event, is_followed)?,
            })
        })
    }

    /// Where the player has stood in each turn so far.
    pub fn walk(&self) -> &'a [Pos] {
        self.timeline.walk_to(self.knows.turn())
    }

    /// The tool that the player used in this turn, and its target.
    pub fn tool_used(&self) -> Option<(Item, Pos)> {
        self.timeline.events(self.knows.turn()..=self.knows.turn()).find_map(|(_, event)| match event.what {
            Happening::Used { item, at } => Some((item, at)),
            _ => None,
        })
    }

    /// What a monster says within earshot in this turn, whether or not it is seen.
    pub fn speech(&self) -> Option<Speech> {
        let events = self.timeline.events(self.knows.turn()..=self.knows.turn());
        words::scripted_speech(self.game).or_else(|| words::speech(self.knows.level(), events))
    }

    /// Each noise of this turn whose source the player knows, as the rings of tiles through which it spread.
    pub fn noises(&self) -> Vec<Vec<Vec<Pos>>> {
        let (knows, turn) = (&self.knows, self.knows.turn());
        let noise = |(_, Event { what, player, .. })| match what {
            Happening::Used { item: Item::Stone, at } => Some((at, Noise::STONE_CARRIES)),
            Happening::Knocked => Some((player, Noise::KNOCK_CARRIES)),
            Happening::Dashed => Some((player, Noise::DASH_CARRIES)),
            Happening::Struck { .. } if !knows.level().has(Knack::Cosh) => {
                Some((player, Noise::FIGHT_CARRIES))
            }
            Happening::Called { id } => {
                knows.monsters().find(|it| it.id == id).map(|it| (it.pos, it.kind.calls.min(LOUDEST_DRAWN)))
            }
            _ => None,
        };
        let noises = self.timeline.events(turn..=turn).filter_map(noise).take(MAX_NOISES_DRAWN);
        noises.map(|(source, loudness)| knows.earshot(source, loudness)).collect()
    }

    /// A monster's routine in each of the last `length` turns, oldest first.
    pub fn strip(&self, it: Inspection, length: usize) -> Vec<Routine> {
        self.timeline.strip(it, length)
    }
}
