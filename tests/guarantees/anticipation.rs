//! The steps that are played on copies while the player thinks save time, and change nothing.

use lastknown::internals::save::Playthrough;
use lastknown::internals::ui::event::Opening;
use lastknown::internals::ui::screen::Request;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::support::jobs::job_of_tier;
use crate::support::played;
use crate::support::rig::{Rig, level};
use crate::support::worlds::*;

/// Steps, and the keys that change the turn or the insight in other ways: undo, the inspector, a knock and a restart.
const KEYS: &[&str] =
    &["h", "j", "k", "l", "y", "u", "b", "n", ".", "z", "z", "Tab", "Tab", "! Enter", "R y"];

fn frame(rig: &Rig) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    rig.app.draw(&mut buffer);
    buffer
}

/// Anticipates every step, and returns how many there were.
fn anticipate_all(rig: &mut Rig) -> usize {
    (0..).take_while(|_| rig.app.anticipate()).count()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn anticipating_changes_no_frame_and_no_move(
        world in world(any_monster(), 8),
        keys in prop::collection::vec((select(KEYS), 0..12), 25),
    ) {
        let text = World { edition: 3, ..world }.text(START);
        let [mut eager, mut lazy] = [(); 2].map(|()| Rig::new(level(&text)));
        for (key, steps_anticipated) in keys {
            (0..steps_anticipated).for_each(|_| _ = eager.app.anticipate());
            [eager, lazy] = [eager, lazy].map(|rig| rig.press(key));
            prop_assert_eq!(frame(&eager), frame(&lazy), "after {}", key);
            prop_assert_eq!(eager.app.session().map(|it| it.moves()), lazy.app.session().map(|it| it.moves()));
        }
    }
}

#[test]
fn a_step_that_was_anticipated_computes_no_turn() {
    let game = played("map = '.@.#g......1'\n[legend.g]\npatrol = ['1', 'g']", "");
    let mut rig = Rig::new(Request::Play(Opening::Resumed(Box::new(Playthrough::new(game.clone())))));
    for (key, steps, turn) in [("l", 3, "Turn 1"), (".", 2, "Turn 2"), ("h", 2, "Turn 3")] {
        assert_eq!(anticipate_all(&mut rig), steps);
        let before = game.turns_computed();
        rig = rig.press(key).shows(turn);
        assert_eq!(game.turns_computed(), before, "{key}");
    }
}

#[test]
fn a_level_whose_turns_may_be_slow_is_not_anticipated() {
    let row = |tiles: &str, times| format!("map = '@.#{}'\n", tiles.repeat(times));
    let scripted = row("g", 1) + "scripts.think = 'stand(\"thinks\")'\nlegend.g.routines = 'think'";
    let wide = format!("map = '''\n@.#{}\n{}'''", ".".repeat(100), (".".repeat(103) + "\n").repeat(100));
    let steps =
        [row("g", 40), row("g", 41), scripted, wide].map(|text| anticipate_all(&mut Rig::new(level(&text))));
    assert_eq!(steps, [2, 0, 0, 0]);
    assert!(anticipate_all(&mut Rig::new(level(&job_of_tier(6).bare_level.source.text))) > 0);
}

#[test]
fn a_step_that_was_anticipated_before_an_undo_is_not_used_after_it() {
    let mut rig = Rig::new(level("map = '..@..'")).press("l");
    assert_eq!(anticipate_all(&mut rig), 3);
    let rig = rig.press("z h h").shows("Turn 2");
    assert_eq!(rig.app.session().unwrap().whole_game().view().pos().x, 0);
}
