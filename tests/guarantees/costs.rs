//! What a key may cost, counted in turns and searches and never in time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lastknown::Level;
use lastknown::internals::game::{Command, Game};
use lastknown::internals::lint::lint;
use lastknown::internals::save::Playthrough;
use lastknown::internals::timeline::Timeline;
use lastknown::internals::ui::event::Opening;
use lastknown::internals::ui::screen::Request;
use lastknown::internals::work;

use crate::support::played;
use crate::support::rig::{Rig, app, dark};

const ROUND: &str = "map = '@.#g......1'\n[legend.g]\npatrol = ['1', 'g']";

fn waited(turns: u32) -> Playthrough {
    waited_in(ROUND, turns)
}

fn waited_in(level: &str, turns: u32) -> Playthrough {
    let mut playthrough = Playthrough::new(played(level, ""));
    (0..turns).for_each(|_| _ = playthrough.step(Command::Wait).unwrap());
    playthrough
}

/// Copies of a game share their count, so `watched` counts all that the front end computes.
fn resumed(playthrough: Playthrough) -> (Rig, Game) {
    let watched = playthrough.game().clone();
    let first = Request::Play(Opening::Resumed(Box::new(playthrough)));
    let mut rig = Rig::around(app(first, dark(), ""), tempfile::TempDir::new().unwrap());
    rig.is_slow = true;
    (rig.shown(), watched)
}

#[test]
fn a_key_that_plays_no_turn_computes_none() {
    let (rig, watched) = resumed(waited(5));
    let mut rig = rig.shows("Turn 5").shows("guard");
    let before = watched.turns_computed();
    assert!(before > 5, "the first frame looks ahead");
    for key in ["]", "[", "x", "l", "Esc", "Tab", "Tab", "k", "m", "Esc"] {
        rig = rig.press(key);
        rig.screen(120, 30);
        assert_eq!(watched.turns_computed(), before, "{key}");
    }
}

#[test]
fn undo_and_a_step_of_a_replay_cost_about_as_much_as_playing_a_turn() {
    // The guard is too far off for any step to need trying, so every turn costs the same.
    let (rig, watched) = resumed(waited_in(&ROUND.replace("@.#", "@.......#"), 98));
    let mut rig = rig.shows("Turn 98");
    let before = watched.turns_computed();
    rig = rig.press(".").shows("Turn 99");
    let a_turn = watched.turns_computed() - before;
    for (keys, turn) in [("z", 98), ("z", 97), ("Left", 96), ("Left", 95), ("Right", 96)] {
        if turn == 96 && keys == "Left" {
            rig = rig.press("v End");
        }
        let before = watched.turns_computed();
        rig = rig.press(keys).shows(&format!("Turn {turn}"));
        assert!(watched.turns_computed() - before <= a_turn, "{keys}");
    }
}

#[test]
fn a_save_opens_without_a_replay_and_has_its_whole_past_when_asked() {
    let saved = waited(99);
    let mut loaded = Playthrough::decode_present(&saved.encode()).unwrap();
    assert_eq!((loaded.game().turn(), loaded.game().turns_computed()), (99, 0));
    assert_eq!(loaded.encode(), saved.encode());
    (0..150).for_each(|_| _ = loaded.step(Command::Wait).unwrap());
    assert_eq!(loaded.encode(), waited(249).encode());
    assert!(loaded.recall().is_none());
    for turn in [249, 200, 199, 100, 99, 98, 0] {
        loaded.rewind_to(turn);
        assert_eq!(loaded.game().hash(), waited(turn).game().hash(), "{turn}");
    }
}

#[test]
fn undo_straight_after_resuming_reaches_into_the_saved_past() {
    let (rig, _) = resumed(Playthrough::decode_present(&waited(40).encode()).unwrap());
    rig.shows("Turn 40").press("z z").shows("Turn 38");
}

#[test]
fn a_turn_beyond_those_kept_whole_is_played_again_only_once() {
    let mut timeline: Timeline = waited(700).timeline;
    let cost = |timeline: &mut Timeline, turn| {
        let before = timeline.now().turns_computed();
        assert_eq!(timeline.visit(turn).turn(), turn);
        timeline.now().turns_computed() - before
    };
    assert_eq!([699, 500, 150, 149, 101, 151].map(|turn| cost(&mut timeline, turn)), [0, 0, 50, 0, 0, 1]);
}

#[test]
fn undo_replays_none_of_the_last_200_turns_of_a_level_with_a_script() {
    let level = "map = '@#g'\nscripts.think = 'stand(\"thinks\")'\nlegend.g.routines = 'think'";
    let mut playthrough = waited_in(level, 249);
    let before = playthrough.game().turns_computed();
    (49..249).rev().for_each(|turn| playthrough.rewind_to(turn));
    assert_eq!((playthrough.game().turn(), playthrough.game().turns_computed()), (49, before));
}

#[test]
fn a_guard_who_is_shut_out_does_not_search_again_until_a_door_moves() {
    let mut game =
        played("map = 'g....+.1.@'\n[legend.g]\npatrol = ['1', 'g']\nopens_doors = false\nsight = 0", "");
    let mut after = |moves: &str| {
        moves.split(' ').for_each(|word| _ = game.step(word.parse().unwrap()).unwrap());
        (game.searches_begun(), game.inspect().next().unwrap().pos().x)
    };
    let (searches, x) = after("wait wait");
    assert_eq!(after("wait wait wait wait"), (searches, x));
    assert!(after("w w w w e wait wait").1 > x, "the door is open now");
}

#[test]
fn a_key_does_little_of_a_long_preview_and_a_job_finishes_it() {
    let rest = "player.items = ['stone']\nscripts.think = 'for i in 0..1000 { hp }'\n[legend.g]\nsight = 0\nspeed = 400";
    let text = format!("map = '@....g>'\n{rest}\nroutines = ['think', 'investigate']");
    let (rig, _) = resumed(Playthrough::new(played(&text, "")));
    let mut rig = rig.shows("Turn 0").press("t");
    let before = lastknown::internals::work::done();
    rig = rig.press("l").shows("Working out");
    assert!(lastknown::internals::work::done() - before < 2_500_000);
    rig.is_slow = false;
    rig.press("l").shows("investigate the noise");
}

#[test]
fn a_crowd_in_a_corridor_costs_one_search_a_turn_whether_it_hunts_or_is_called() {
    let crowds = ["[legend.g]\nroutines = ['hunt']\nradar = 999", "[legend.g]\nsight = 0"];
    for crowd in crowds {
        let map = format!("h.@{}{}", ".".repeat(30), "g".repeat(300));
        let text = format!("map = '{map}'\n[legend.h]\nspeed = 0\ncalls = 999\n{crowd}");
        let mut game = Game::new(Level::parse("corridor", &text).unwrap(), 0);
        for word in "e w e w e w e w e w".split(' ') {
            game.step(word.parse().unwrap()).unwrap();
        }
        assert_eq!(game.searches_begun(), 10);
        assert_eq!(game.inspect().last().unwrap().pos().x, 322);
    }
}

#[test]
fn a_lint_that_is_called_off_does_almost_none() {
    let map = format!("@>{}\n", ".".repeat(200)) + ("..#".repeat(67) + "g\n").repeat(3).as_str();
    let rest = "scripts.roam = 'go(dice.roll(200), 0, \"roams\")'\nlegend.g.routines = ['roam', 'patrol']";
    let level = Arc::new(Level::parse("l", &format!("map = '''\n{map}'''\n{rest}")).unwrap());
    let [whole, called_off] = [false, true].map(|is_called_off| {
        let before = work::done();
        lint(&level, &AtomicBool::new(is_called_off));
        work::done() - before
    });
    assert!(whole > 50 * called_off, "{whole} against {called_off}");
}
