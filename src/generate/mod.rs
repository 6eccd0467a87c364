//! The generated heist: five storeys from a seed, written as an ordinary level file.

mod canvas;
mod cast;
mod caves;
mod rooms;
mod storey;
mod tunnels;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use storey::Storey;
pub use storey::Style;
use strum::VariantArray;

use crate::dice::{Dice, Purpose};
use crate::game::Game;
use crate::grid::{Field, Pos};
use crate::level::{Blueprint, Drawing, Goal, Level, Setting, TileName};
use crate::solver::{Effort, solve};
use crate::world::Item;

/// A draft that the solver does not win in so many states is put aside. `solve` makes the same
/// search with more, so it wins every heist that is offered.
const PROOF_BUDGET: u64 = 40_000;

const BRIEF: &str = "Go down to the vault, take the relic, and climb back out the way you came in. A wraith wakes on turn 1,000.";

/// The first draft for this seed that the solver wins.
pub fn heist(seed: u64) -> Arc<Level> {
    heist_unless(seed, &AtomicBool::new(false)).expect("nothing cancels it")
}

/// The same heist, or `None` once `cancelled` is set.
pub fn heist_unless(seed: u64, cancelled: &AtomicBool) -> Option<Arc<Level>> {
    let effort = Effort { cancelled: Some(cancelled), ..Effort::first_within(PROOF_BUDGET) };
    let mut attempt = 0;
    while !cancelled.load(Ordering::Relaxed) {
        let level = Arc::new(draft(seed, attempt).build("heist").expect("a draft is a valid level"));
        if solve(&Game::new(level.clone(), seed), effort).0.moves().is_some() {
            return Some(level);
        }
        attempt += 1;
    }
    None
}

pub fn draft(seed: u64, attempt: u32) -> Blueprint {
    let mut dice = Dice::new(seed, Purpose::Generate, &[attempt]);
    let (mut storeys, mut monsters) = (Vec::new(), Vec::new());
    let mut entry = None;
    for (&style, z) in Style::VARIANTS.iter().zip(0..) {
        let mut storey = Storey::build(style, entry, &mut dice);
        entry = Some(storey.goal);
        monsters.extend(cast::populate(&mut storey, z, &mut dice));
        storeys.push(Drawing { title: Some(style.to_string()), rows: storey.canvas.rows() });
    }
    Blueprint {
        name: Some(format!("Heist {seed}")),
        brief: Some(BRIEF.into()),
        seed: Some(seed),
        goals: vec![Goal::Calm],
        storeys,
        player_hp: Some(10),
        player_items: vec![Item::Stone; 2],
        legend: vec![('@', vec![Setting::Tile(TileName::Up)]), ('$', vec![Setting::Item(Item::Gold)])],
        monsters,
        ..Blueprint::default()
    }
}

/// One storey with its doors open and no way out, with an `@` and a `g` in sight of each other.
pub fn arena(style: Style, seed: u64) -> Drawing {
    let mut dice = Dice::new(seed, Purpose::Generate, &[style as u32]);
    loop {
        let mut canvas = Storey::build(style, None, &mut dice).canvas;
        canvas.replace(b'+', b'/');
        b":<>*".iter().for_each(|&glyph| canvas.replace(glyph, b'.'));
        let floor = canvas.all(b'.');
        let Some(player) = dice.pick(&floor) else { continue };
        let sight = Field::cast(player, 8, |pos| matches!(canvas.at(pos), b'#' | b'='));
        let posts: Vec<Pos> =
            floor.into_iter().filter(|&pos| sight.contains(pos) && pos.span(player) == 6).collect();
        if let Some(post) = dice.pick(&posts) {
            canvas.set(player, b'@');
            canvas.set(post, b'g');
            return Drawing { title: None, rows: canvas.rows() };
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cancelled_heist_is_not_made() {
        assert!(super::heist_unless(1, &true.into()).is_none());
    }
}
