//! Measures how often each technique of pursuit catches a fleeing player, on the same maps and seeds.

use std::ops::Range;

use rayon::prelude::*;

use crate::ai::Follows::{Heading, Nodes};
use crate::ai::Routine::{Chase, Hunt, Pursue, Search, Track};
use crate::ai::Steering;
use crate::bots::BotName;
use crate::game::{Command, Game, Outcome};
use crate::generate::arena::arena;
use crate::level::LegendField::{Cone, Follows, Invulnerable, OpensDoors, Radar, Routines, Speed};
use crate::level::{Blueprint, Drawing, LegendField};

const TURN_LIMIT: u32 = 80;
const LONGEST_RUN: u32 = 20;
/// The title of each column, with the number of gaps in each wall between two rooms.
const ARENAS: [(&str, usize); 3] = [("One gap", 1), ("Two gaps", 2), ("Three gaps", 3)];

/// Returns each technique's name, and the fields that give it to a guard who sees all round.
fn techniques() -> [(&'static str, Vec<LegendField>); 11] {
    let hunter = |steering| vec![Routines(vec![Hunt]), Radar(99), LegendField::Steering(steering)];
    [
        ("chase alone", vec![Routines(vec![Chase]), Follows(&[])]),
        ("with pursuit", vec![Routines(vec![Chase, Pursue]), Follows(&[])]),
        ("with heading", vec![Routines(vec![Chase, Pursue]), Follows(&[Heading])]),
        ("with nodes", vec![Routines(vec![Chase, Pursue]), Follows(&[Heading, Nodes])]),
        ("with search", vec![Routines(vec![Chase, Pursue, Search]), Follows(&[Heading, Nodes])]),
        ("the hound", vec![Routines(vec![Chase, Track]), Speed(150), OpensDoors(false)]),
        ("hunt, `terminator`", hunter(Steering::Terminator)),
        ("hunt, `slide`", hunter(Steering::Slide)),
        ("hunt, `hints`", hunter(Steering::Hints)),
        ("hunt, `path`", hunter(Steering::Path)),
        ("hunt, `graph`", hunter(Steering::Graph)),
    ]
}

/// A Markdown table: how often each technique lands a blow, and the median turn on which it does.
pub fn table(seeds: Range<u64>) -> String {
    let mut table =
        format!("| Technique | {} |\n|---|---|---|---|\n", ARENAS.map(|arena| arena.0).join(" | "));
    let maps = ARENAS.map(|(_, gaps)| {
        seeds.clone().into_par_iter().map(|seed| (seed, arena(gaps, seed))).collect::<Vec<_>>()
    });
    for (name, fields) in techniques() {
        let cell = |maps: &Vec<(u64, Drawing)>| {
            let mut turns: Vec<u32> =
                maps.par_iter().filter_map(|(seed, map)| turn_of_capture(map, &fields, *seed)).collect();
            turns.sort_unstable();
            let median = turns.get(turns.len() / 2).map(|turn| format!(", turn {turn}")).unwrap_or_default();
            format!("{}%{median}", (100 * turns.len() + maps.len() / 2) / maps.len().max(1))
        };
        table += &format!("| {name} | {} |\n", maps.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    table
}

fn turn_of_capture(map: &Drawing, fields: &[LegendField], seed: u64) -> Option<u32> {
    let blueprint = Blueprint {
        storeys: vec![map.clone()],
        player_hp: Some(1),
        legend: vec![('g', [&[Cone(360), Invulnerable(true)], fields].concat())],
        ..Blueprint::default()
    };
    let mut game = Game::new(blueprint.build("arena").expect("an arena is a valid level"), seed);
    let mut player = BotName::Flee.start(&game);
    // The player waits to be seen, or it could slip round a corner before the pursuit began.
    game.step(Command::Wait).ok()?;
    // A player as fast as the pursuer could run in circles for ever, so once it stops or has run
    // `LONGEST_RUN` turns, it stays still.
    let mut is_hiding = false;
    while game.outcome() == Outcome::Playing && game.turn() < TURN_LIMIT {
        let command = if is_hiding { Command::Wait } else { player.choose(&game) };
        is_hiding = command == Command::Wait || game.turn() >= LONGEST_RUN;
        game.step(command).or_else(|_| game.step(Command::Wait)).ok()?;
    }
    (game.outcome() == Outcome::Dead).then(|| game.turn())
}
