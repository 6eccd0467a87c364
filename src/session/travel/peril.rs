//! What threatens the player, and which move gets them clear of it.

use rustc_hash::FxHashSet;

use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Game, Hazard, Inspection, Knowledge, Mood, Outcome};
use crate::grid::Pos;
use crate::world::Tile;

/// After each step there must be a way to stay safe for this many more turns.
const TURNS_IN_HAND: u32 = 6;
const CLOSE_BEHIND: u32 = 3;

/// Why the player cannot stay where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peril {
    /// Waiting would bring this hazard. The monster that causes it is given if it is known.
    Exposed(Hazard, Option<MonsterId>),
    Chased(MonsterId),
}

impl Peril {
    pub fn of(knows: &Knowledge) -> Option<Self> {
        let here = knows.senses().pos();
        let chasers = knows.imagined().inspect().filter(|&it| it.pos().z == here.z && is_chasing(it));
        let chaser = chasers.min_by_key(|it| it.pos().span(here)).map(|it| it.id());
        match knows.hazard(Command::Wait).map(|hazard| (hazard, knows.cause_of_hazard(Command::Wait))) {
            Some((hazard, cause)) if chaser.is_none() || cause != chaser => {
                Some(Self::Exposed(hazard, cause))
            }
            _ => chaser.map(Self::Chased),
        }
    }

    pub fn monster(self) -> Option<MonsterId> {
        match self {
            Self::Exposed(_, cause) => cause,
            Self::Chased(id) => Some(id),
        }
    }

    /// Whether this danger is worth mentioning when travel has stopped for another reason.
    pub fn is_pressing(self, knows: &Knowledge) -> bool {
        knows.hazard(Command::Wait).is_some()
            || self
                .monster()
                .and_then(|id| knows.imagined().inspect_one(id))
                .is_some_and(|it| is_urgent(it, knows))
    }
}

/// Whether the monster can do harm, and is chasing the player and not a decoy or a lodestone.
pub fn is_chasing(it: Inspection) -> bool {
    it.mood() == Mood::Chasing && it.outside().is_dangerous() && !it.is_lured() && !it.monster.mind.is_fooled
}

/// Whether the monster can do harm, and is chasing, searching for or tracking the player.
pub fn is_hunting(it: Inspection) -> bool {
    let is_roused = matches!(it.mood(), Mood::Noticed | Mood::Chasing | Mood::Lost);
    it.outside().is_dangerous() && (is_roused || it.routine() == Routine::Track)
}

/// Whether a pursuer is an immediate danger. A blind one follows all the time, so it counts only when it is close.
pub fn is_urgent(it: Inspection, knows: &Knowledge) -> bool {
    knows.has_in_view(it.pos())
        && (it.kind().sight > 0 || it.pos().is_near(knows.senses().pos(), CLOSE_BEHIND))
}

/// The best move that the player has against a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    Safe(Command),
    /// No step is safe, but the player is not struck after this move.
    Unhurt(Command),
    None,
}

impl Escape {
    /// Picks the best move. It prefers one that stays safe, then one that is not a dash and uses no lock, wedged door
    /// or lamp, then the one that ends farthest from the threat.
    pub fn from(threat: Option<MonsterId>, knows: &Knowledge) -> Self {
        let (here, near) = (knows.senses().pos(), knows.imagined().neighbourhood());
        let threat = threat.and_then(|id| knows.imagined().inspect_one(id)).map_or(here, |it| it.pos());
        let lead = |command| {
            let mut after = near.clone().into_owned();
            let _ = after.step(command);
            let pos = after.view().pos();
            (pos.z != threat.z, pos.squared_distance(threat))
        };
        let is_free = |command| match command {
            Command::Move(dir) => {
                !matches!(knows.tile(here.step(dir)), Some(Tile::LockedDoor | Tile::WedgedDoor | Tile::Lamp))
            }
            _ => !matches!(command, Command::Dash(_)),
        };
        let moves = || {
            knows
                .moves_at_hand()
                .filter(|&it| !matches!(it, Command::Wait | Command::Steal(_)) && !strikes(&near, it))
        };
        let safe = moves().filter(|&it| knows.hazards_with_dashes().all(|hazard| hazard.0 != it));
        if let Some(best) = safe.max_by_key(|&it| (stays_safe(&near, it), is_free(it), lead(it))) {
            return Self::Safe(best);
        }
        let unhurt = moves().filter(|&it| !knows.brings_a_blow(it));
        unhurt.max_by_key(|&it| (is_free(it), lead(it))).map_or(Self::None, Self::Unhurt)
    }
}

/// The known monster that would catch the player first, if no quiet moves could keep them safe after this one.
pub fn cornered_by(knows: &Knowledge, command: Command) -> Option<MonsterId> {
    let mut game = knows.imagined().neighbourhood().into_owned();
    if stays_safe(&game, command) {
        return None;
    }
    std::iter::once(command).chain([Command::Wait; TURNS_IN_HAND as usize]).find_map(|command| {
        let cause = game.hazard(command).and_then(|it| game.causes_of_hazard(command, it).first().copied());
        let _ = game.step(command);
        cause
    })
}

/// Whether this move is safe, and can be followed by `TURNS_IN_HAND` more safe moves.
pub fn stays_safe(game: &Game, command: Command) -> bool {
    stays_safe_for(game, command, TURNS_IN_HAND, &mut FxHashSet::default())
}

/// Searches `more` turns ahead. `tried` makes sure that each tile is tried only once for each turn.
fn stays_safe_for(game: &Game, command: Command, more: u32, tried: &mut FxHashSet<(u32, Pos)>) -> bool {
    if game.hazard(command).is_some() {
        return false;
    }
    let mut next = game.clone();
    if more == 0
        || game.inspect().next().is_none()
        || next.step(command).is_err()
        || next.outcome() == Outcome::Won
    {
        return true;
    }
    if !tried.insert((more, next.view().pos())) {
        return false;
    }
    // Dashes and blows are left out, because both are loud.
    let mut quiet = next.moves_at_hand().filter(|&it| !matches!(it, Command::Dash(_)) && !strikes(&next, it));
    quiet.any(|command| stays_safe_for(&next, command, more - 1, tried))
}

fn strikes(game: &Game, command: Command) -> bool {
    matches!(command, Command::Move(dir) if game.inspect().any(|it| it.pos() == game.view().pos().step(dir)))
}
