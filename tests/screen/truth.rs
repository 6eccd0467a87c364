//! All that is said of a monster is true of that monster, and tells nothing that the player could not know.

use lastknown::internals::game::{Insight, Knowledge, KnowledgeCache};
use lastknown::internals::words::{self, Explanation, Voice};
use lastknown::{Game, Mood, Pos};
use proptest::prelude::*;

use crate::support::played;
use crate::support::rig::{Rig, heist, level};
use crate::support::worlds::*;

fn look(game: &Game, x: i32) -> String {
    words::look(&Knowledge::new(game, &KnowledgeCache::new(Insight::Senses)), Pos::new(x, 0, 0))
}

fn messages(rig: Rig) -> String {
    rig.press("m").screen(120, 60)
}

#[test]
fn a_monster_is_described_from_its_own_fields() {
    let archer = |fields| look(&played(&format!("map = '@...a'\n[legend.a]\n{fields}"), ""), 4);
    assert!(archer("name = 'Robin'").contains("shoots from five tiles"));
    assert!(archer("range = 7").contains("Shoots from 7 tiles away"));
    let harmless = archer("routines = ['flee']\nspeed = 50");
    assert!(harmless.ends_with("Runs from you. It is slower than you. It never searches."), "{harmless}");
}

#[test]
fn the_bestiary_in_play_lists_this_levels_monsters_and_a_thief_reads_only_of_those_in_view() {
    let text = "map = '@.A#o'\n[legend.A]\nkind = 'guard'\nname = 'butler'\nsight = 1";
    Rig::new(level(text)).press("M").shows("A butler").shows("sight 1,").shows("o orc").lacks("hound");
    Rig::new(heist(text)).press("M").lacks("orc");
}

#[test]
fn bearing_and_status_match_what_it_does() {
    Rig::new(heist("@..r.......")).press(". .").shows("r→").shows("Noticed");
    Rig::new(heist("@.W")).press(".*3").shows("W! after you").shows("HUNTED");
    let walled_off = "minds = 'earned'\nmap = '@#T.>'\nlegend.T = { kind = 'terminator', read = true }";
    Rig::new(heist(walled_off)).press(".*3").shows("T! after you").lacks("HUNTED");
    Rig::new(heist("@....o")).press(". .").shows("o! after you").shows("ALARM");
    let bystander = played("map = '@..g'\n[legend.g]\nroutines = ['idle']", "wait*3");
    assert_eq!(bystander.view().monsters().next().unwrap().mood, Mood::Noticed);
}

#[test]
fn nothing_is_told_of_a_sleeper_that_wakes_unseen() {
    let log = |map| {
        messages(Rig::new(heist(&format!("map = '{map}'\n[legend.g]\nwakes = 3\nsight = 0"))).press(".*4"))
    };
    assert!(log("@.g").contains("The guard woke."));
    assert!(!log("@#g").contains("woke"));
}

#[test]
fn no_lodestone_is_spoken_of_where_there_is_none() {
    assert_eq!(played("T...@.>", "e e").inspect().next().unwrap().reason(), "has you on its radar at 5,0");
}

#[test]
fn a_hound_tells_no_tales() {
    let log = messages(Rig::new(level("map = 'h@.....'\n[legend.h]\nsight = 0")).press("l . ."));
    assert!(log.contains("The hound found your trail 1 west of you.") && log.contains("hit you"), "{log}");
    assert!(!log.contains("heard fighting"), "{log}");
    assert!(messages(Rig::new(level("@...h")).press(".")).contains("The hound called out."));
}

#[test]
fn look_names_all_that_is_on_a_tile() {
    let game = played("map = '@.>*'\n[player]\nitems = ['stone']", "throw:2,0");
    assert!(["A stone.", "The exit.", "is shut"].iter().all(|words| look(&game, 2).contains(words)));
}

#[test]
fn look_names_a_tiles_watcher_only_if_it_is_known() {
    let watcher =
        |map| look(&played(&format!("map = '{map}'\n[legend.g]\npatrol = []\nfacing = 'w'"), ""), 6);
    assert!(watcher("@.........g").contains("Watched by the guard:"));
    assert!(watcher("@.............g").contains("Watched by something out of view:"));
}

#[test]
fn a_routes_sum_is_of_what_is_left_of_it() {
    let text = "map = 'm....1......2.@'\n[legend.m]\nsight = 0\n[graph]\nlinks = [['m', '1'], ['1', '2']]\nvalues = { 2 = 5 }";
    let sums = [1, 2, 5, 6, 11]
        .map(|turns| played(text, &format!("wait*{turns}")).inspect().next().unwrap().route_sum());
    assert_eq!(sums, [16, 15, 12, 11, 3].map(Some));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_message_or_thought_for_a_player_has_coordinates(world in world(any_monster(), 8), moves in any_moves(60)) {
        let mut game = world.game();
        for whim in moves {
            let events = game.step(whim.in_game(&game)).unwrap_or_default().events;
            let voice = Voice::for_onlooker(&game);
            let told = events.iter().filter_map(|&event| words::message(voice, event, true));
            for text in told.chain(game.inspect().map(|it| Explanation::of(it, voice).thought)) {
                let is_a_pair = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit();
                prop_assert!(!text.as_bytes().windows(3).any(is_a_pair), "{text}");
            }
        }
    }
}

#[test]
fn with_every_mind_shown_the_map_shows_a_lamp_that_is_lit_again_out_of_sight() {
    let text = "rules = 3\nmap = '''\n@&.......g\n.#########\n.#########\n..........'''\nlegend.'&'.tile = 'lamp'\n\
        [legend.g]\nroutines = ['relight', 'idle']\nfacing = 'e'\nsight = 9\ncone = 10";
    Rig::new(level(text)).press("l").shows("○").press("j j j l l .*12").shows("lit the lamp").lacks("○");
}
