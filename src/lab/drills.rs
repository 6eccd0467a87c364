//! Scripted trials of tricks in a generated job. A bot that looks ahead tries a trick only when it will work, so
//! such a bot cannot measure how often the trick works.

use super::bots::BotName;
use crate::career::Tries;
use crate::game::{Command, Game, Inspection, Outcome};
use crate::grid::{Flood, Pos};
use crate::session::chart::Chart;
use crate::world::Tile;

/// The thief sets out after each of these waits, and so meets the rounds at different points.
const DELAYS: [u32; 6] = [0, 5, 10, 15, 20, 25];
const LONGEST_RUN: u32 = 20;
/// The player keeps still for this many turns, which outlasts a pursuit and the search that follows.
const LYING_LOW: u32 = 50;
const A_CLEAN_BREAK: u32 = 8;
const HIDING_PLACES_TRIED: usize = 4;

/// Seen by a guard, the thief runs out of sight and keeps still. It has worked if nobody comes upon them.
pub fn corners(job: &Game) -> Tries {
    let run = |mut game: Game| {
        let mut runner = BotName::Flee.start(&game);
        for _ in 0..LONGEST_RUN {
            let command = runner.choose(&game);
            if command == Command::Wait || game.step(command).is_err() {
                break;
            }
            if game.inspect().all(|it| !game.view().sees(it.pos()) || !it.monster.mind.is_alert()) {
                // The player takes two more steps, to get off the tile where they were last seen.
                for _ in 0..2 {
                    game.step(runner.choose(&game)).ok()?;
                }
                return Some(stays_unseen(game, LYING_LOW));
            }
        }
        None
    };
    sightings(job).filter_map(run).map(Tries::one).sum()
}

/// Seen by a guard, the thief gets into a hiding place unseen. It has worked if nobody finds them there.
pub fn hiding(job: &Game) -> Tries {
    let hide = |seen: Game| {
        let (chart, mut flood, mut places) = (Chart::complete(seen.ground()), Flood::default(), Vec::new());
        flood.find(
            &chart,
            [seen.view().pos()],
            LONGEST_RUN,
            |_| Some(1),
            |pos, _| {
                places.extend((chart.tile(pos) == Some(Tile::Hiding)).then_some(pos));
                places.len() == HIDING_PLACES_TRIED
            },
        );
        let walks =
            places.iter().filter_map(|&place| walk(&seen, &chart, &flood.route(seen.view().layout(), place)));
        let hidden = walks.into_iter().find(|game| game.state().player.is_hidden())?;
        Some(stays_unseen(hidden, LYING_LOW))
    };
    sightings(job).filter_map(hide).map(Tries::one).sum()
}

/// Puts the player behind each guard to fell it. A try works if the player is unseen during it and for a few turns
/// after.
pub fn felling(job: &Game) -> Tries {
    let fell = |it: Inspection| {
        let (mut state, facing) = (it.game.state().clone(), it.monster.body.facing);
        let behind = it.pos().step(facing.opposite());
        let is_free =
            it.game.ground().tile(behind).is_plain() && it.game.inspect().all(|it| it.pos() != behind);
        if !is_free || !it.game.ground().touches(behind, it.pos()) {
            return None;
        }
        state.player.pos = behind;
        let mut game = Game::resume(it.game.shared_level(), state);
        while game.state().kills == 0 && game.state().sightings == 0 {
            let victim = game.inspect_one(it.id())?.pos();
            game.step(Command::Move(game.view().pos().dir_to(victim)?)).ok()?;
        }
        Some(game.state().sightings == 0 && stays_unseen(game, A_CLEAN_BREAK))
    };
    let unseen = after_each_delay(job).filter(|game| game.state().sightings == 0);
    unseen
        .flat_map(|game| game.inspect().filter(is_a_guard).filter_map(fell).collect::<Vec<_>>())
        .map(Tries::one)
        .sum()
}

fn is_a_guard(it: &Inspection) -> bool {
    it.kind().base == "guard" && !it.monster.mind.overrides.sleeps(it.kind(), it.game.turn())
}

fn after_each_delay(job: &Game) -> impl Iterator<Item = Game> {
    DELAYS.into_iter().map(|delay| {
        let mut game = job.clone();
        while game.turn() < delay && game.step(Command::Wait).is_ok() {}
        game
    })
}

/// Returns the games in which a player who walks straight for the prize has just been seen by a guard.
fn sightings(job: &Game) -> impl Iterator<Item = Game> {
    after_each_delay(job).filter_map(|mut game| {
        let mut walker = BotName::Rush.start(&game);
        while game.state().sightings == 0 && game.state().player.relics == 0 {
            game.step(walker.choose(&game)).ok()?;
        }
        let is_by_a_guard = game.inspect().any(|it| it.sees_player() && is_a_guard(&it));
        is_by_a_guard.then_some(game)
    })
}

/// Walks the player along a route. Returns `None` if something is in the way.
fn walk(start: &Game, chart: &Chart, route: &[Pos]) -> Option<Game> {
    let mut game = start.clone();
    for &next in route {
        // A door takes a turn to open.
        for _ in 0..2 {
            if game.view().pos() != next {
                game.step(chart.command(game.view().pos(), next)).ok()?;
            }
        }
    }
    (route.last() == Some(&game.view().pos())).then_some(game)
}

fn stays_unseen(mut game: Game, turns: u32) -> bool {
    let hp = game.view().hp();
    for _ in 0..turns {
        let is_seen = game.step(Command::Wait).is_ok_and(|report| report.has_new_sighting());
        if is_seen || game.view().hp() < hp || game.outcome() != Outcome::Playing {
            return false;
        }
    }
    true
}
