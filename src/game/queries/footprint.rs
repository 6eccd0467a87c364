//! How much memory some games take between them.

use std::mem::needs_drop;

use get_size2::{GetSize, GetSizeTracker, StandardTracker};

use crate::ai::{
    Body, Danger, Decision, Lead, Mark, MonsterId, Noise, Routine, SearchId, Searching, Sidestep,
};
use crate::game::{Deed, Game, Met, Outcome, Sight};
use crate::grid::{Dir, Pos};
use crate::world::{Item, Prop, Tile};

/// What copies of a game share is counted once. It is known by its address, so each game that has
/// been added must be kept, unchanged, for as long as more are added.
#[derive(Default)]
pub struct Footprint {
    bytes: usize,
    shared: StandardTracker,
}

impl Footprint {
    pub fn add(&mut self, game: &Game) {
        // There is one level and one set of caches, however many copies there are.
        let Game { level: _, state, sight, caches: _ } = game;
        self.bytes += size_of::<Game>();
        self.bytes += state.get_heap_size_with_tracker(&mut self.shared).0;
        self.bytes += sight.get_heap_size_with_tracker(&mut self.shared).0;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// The parts of a state that have nothing on the heap. One that gains a list stops compiling here,
/// and must derive `GetSize` instead.
macro_rules! flat {
    ($($part:ty),*) => {$(
        impl GetSize for $part {}
        const _: () = assert!(!needs_drop::<$part>());
    )*};
}
flat!(Prop, Met, Routine);
flat!(Pos, Dir, Item, Tile, Outcome, Sight, Deed);
flat!(MonsterId, Body, Danger, Lead, Mark, Noise, SearchId, Searching, Sidestep);

/// A decision's list of passes is stored inline, so only the words of its scripts are on the heap.
impl GetSize for Decision {
    fn get_heap_size_with_tracker<T: GetSizeTracker>(&self, tracker: T) -> (usize, T) {
        self.said.get_heap_size_with_tracker(tracker)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    fn played(text: &str, moves: &str) -> Game {
        let mut game = Game::new(Level::parse("l", text).unwrap(), 0);
        for word in moves.split_whitespace() {
            game.step(word.parse().unwrap()).unwrap();
        }
        game
    }

    fn bytes(games: &[&Game]) -> usize {
        let mut footprint = Footprint::default();
        for game in games {
            footprint.add(game);
        }
        footprint.bytes()
    }

    /// How much more a game takes after these moves than before them.
    fn growth(text: &str, moves: &str) -> usize {
        bytes(&[&played(text, moves)]) - bytes(&[&played(text, "")])
    }

    #[test]
    fn it_counts_the_map_that_the_player_remembers() {
        let shaft = format!("@\n{}", ".\n".repeat(400));
        assert!(growth(&shaft, &"s ".repeat(300)) >= 250 * size_of::<(Pos, u32)>());
    }

    #[test]
    fn it_counts_the_trail() {
        let corridor = format!("h#@{}", ".".repeat(200));
        assert!(growth(&corridor, &"e ".repeat(150)) >= 150 * size_of::<Mark>());
    }

    #[test]
    fn it_counts_the_doors_that_have_been_opened() {
        let corridor = format!("@{}", "+".repeat(100));
        assert!(growth(&corridor, &"e ".repeat(200)) >= 100 * size_of::<Pos>());
    }

    #[test]
    fn it_counts_the_route_that_a_monster_has_planned() {
        let text = format!("map = '@#g{}1'\n[legend.g]\npatrol = ['1', 'g']", ".".repeat(1000));
        assert!(growth(&text, "wait") >= 1000 * size_of::<Pos>());
    }

    #[test]
    fn it_counts_the_places_that_are_left_to_search() {
        let hall = format!("{}\n", ".".repeat(20)).repeat(20);
        let guard = "[legend.g]\nspeed = 0\nsight = 2\nmemory = 1\nfacing = 'e'";
        let text = format!("map = '''\ng.@\n{hall}'''\n{guard}");
        assert!(growth(&text, "wait s s s") >= 300 * size_of::<(Pos, u32)>());
    }

    #[test]
    fn what_copies_share_is_counted_once_until_one_changes_it() {
        let (game, items) = (played(&format!("@{}", ",".repeat(1000)), ""), 999 * size_of::<(Pos, Item)>());
        let mut copy = game.clone();
        assert!(bytes(&[&game]) > items);
        assert_eq!(bytes(&[&game, &copy]), bytes(&[&game]) + size_of::<Game>());
        copy.step("e".parse().unwrap()).unwrap();
        assert!(bytes(&[&game, &copy]) > bytes(&[&game]) + items);
    }
}
