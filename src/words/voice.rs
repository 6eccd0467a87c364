//! How monsters, items and places are named, which depends on who is listening.

use crate::ai::{MonsterId, Pronoun};
use crate::game::{Game, Knowledge, Met, PlayerView};
use crate::grid::Pos;
use crate::level::Level;
use crate::text::list;
use crate::world::Item;

/// A tile this close to a landmark is described as being by that landmark.
const BY_A_LANDMARK: u32 = 3;

#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub level: &'a Level,
    listener: Listener<'a>,
}

#[derive(Clone, Copy)]
enum Listener<'a> {
    /// The listener is a program or a level's author, who wants coordinates.
    Trace,
    /// The listener is a player who may know everything.
    Onlooker(PlayerView<'a>),
    /// The listener is a player who knows only what they have seen.
    Thief(PlayerView<'a>),
}

impl<'a> Voice<'a> {
    pub fn of(knows: &Knowledge<'a>) -> Self {
        let listener = if knows.knows_everything() {
            Listener::Onlooker(knows.senses())
        } else {
            Listener::Thief(knows.senses())
        };
        Self { level: knows.level(), listener }
    }

    pub fn for_onlooker(game: &'a Game) -> Self {
        Self { level: game.level(), listener: Listener::Onlooker(game.view()) }
    }

    pub fn for_trace(level: &'a Level) -> Self {
        Self { level, listener: Listener::Trace }
    }

    /// Whether the listener knows of the monsters that are out of sight, and of all that they do.
    pub(super) fn sees_all(self) -> bool {
        !matches!(self.listener, Listener::Thief(_))
    }

    /// The monsters that the listener has met, in that order.
    fn met(self) -> &'a [Met] {
        match self.listener {
            Listener::Trace => &[],
            Listener::Onlooker(view) | Listener::Thief(view) => view.met(),
        }
    }

    /// A monster's number. Where minds are earned, monsters are numbered in the order of meeting, so that a number
    /// never reveals an unmet monster. Elsewhere the number is the id.
    pub fn number(self, id: MonsterId) -> Option<usize> {
        let after_those_met = || id.0 as usize + self.met().iter().filter(|other| other.id > id).count();
        let among_those_met = self.met().iter().position(|other| other.id == id).map(|index| index + 1);
        among_those_met.or_else(|| self.sees_all().then(after_those_met))
    }

    /// A monster's number, if the listener knows of another monster with the same name.
    pub fn number_among_namesakes(self, id: MonsterId) -> Option<usize> {
        let name = &self.level.spawn(id).kind.name;
        let is_a_namesake = |other| other != id && self.level.spawn(other).kind.name == *name;
        let has_a_namesake = match self.sees_all() {
            true => self.level.monster_ids().any(is_a_namesake),
            false => self.met().iter().any(|other| is_a_namesake(other.id)),
        };
        has_a_namesake.then(|| self.number(id)).flatten()
    }

    /// A monster's name: "the orc", or "orc 2" where there are several. A name with a capital is left as it is.
    pub fn name(self, id: MonsterId) -> String {
        let name = &self.level.spawn(id).kind.name;
        if let Some(number) = self.number_among_namesakes(id) {
            format!("{name} {number}")
        } else if name.starts_with(char::is_uppercase) {
            name.clone()
        } else {
            format!("the {name}")
        }
    }

    /// An item's name, such as "a stone". A relic has the name that the level gives it.
    pub fn item(self, item: Item) -> &'a str {
        self.level.relic.as_deref().filter(|_| item == Item::Relic).unwrap_or(item.kind().name)
    }

    /// The name that the level gives its relic, or else "the relic".
    pub fn the_relic(self) -> &'a str {
        self.level.relic.as_deref().unwrap_or("the relic")
    }

    /// Where something happened, after a space: " by the well", " 3 east of you", or nothing.
    pub(super) fn place(self, pos: Pos, player: Pos) -> String {
        let is_known = |at| match self.listener {
            Listener::Thief(view) => view.tile(at).is_some(),
            _ => true,
        };
        let near =
            self.level.landmarks.iter().filter(|it| it.0.is_near(pos, BY_A_LANDMARK) && is_known(it.0));
        let room = self.level.room_at(pos).filter(|_| is_known(pos));
        let other_room = room.filter(|&room| pos == player || Some(room) != self.level.room_at(player));
        match (near.min_by_key(|landmark| landmark.0.span(pos)), self.listener) {
            (Some((_, name)), _) => format!(" by {name}"),
            (None, Listener::Trace) => format!(" at {pos}"),
            (None, _) if let Some(room) = other_room => format!(" in {room}"),
            (None, _) if pos == player => String::new(),
            (None, _) => format!(" {}", from_there(player, pos, "you")),
        }
    }

    /// Words a position relative to a monster that stands on `from`: "at 5,1", or "3 east of it".
    pub(super) fn spot(self, pos: Pos, from: Pos, pronoun: Pronoun) -> String {
        match self.listener {
            Listener::Trace => format!("at {pos}"),
            _ if pos == from => format!("where {pronoun} stands"),
            _ => from_there(from, pos, pronoun.object()),
        }
    }
}

fn from_there(from: Pos, to: Pos, whom: &str) -> String {
    let is_straight_up = (from.x, from.y) == (to.x, to.y);
    format!("{} {} {whom}", bearing(from, to), if is_straight_up { "from" } else { "of" })
}

/// The way from one tile to another, such as "3 east and 1 north".
pub fn bearing(from: Pos, to: Pos) -> String {
    let part = |distance: i32, plus, minus| {
        (distance != 0).then(|| format!("{} {}", distance.abs(), if distance > 0 { plus } else { minus }))
    };
    let storeys = match to.z - from.z {
        0 => None,
        1 => Some("a storey down".into()),
        -1 => Some("a storey up".into()),
        many => part(many, "storeys down", "storeys up"),
    };
    let parts = [storeys, part(to.x - from.x, "east", "west"), part(to.y - from.y, "south", "north")];
    match &parts.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => "here".into(),
        parts => list(parts),
    }
}
