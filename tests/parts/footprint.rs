//! The count of the memory that copies of a game hold, which limits a search.

use lastknown::internals::ai::Mark;
use lastknown::internals::game::Footprint;
use lastknown::{Game, Item, Pos};

use crate::support::played;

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
