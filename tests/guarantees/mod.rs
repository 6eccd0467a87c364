//! What must hold on any map, for any mix of routines and steering.

mod anticipation;
mod costs;
mod habits;
mod previews;

use std::collections::BTreeSet;

use lastknown::internals::game::{Happening, Hazard, Insight, Knowledge, KnowledgeCache};
use lastknown::{Command, Game, Inspection, Level, Playthrough, Pos, Potion, Routine};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::commands;
use crate::support::worlds::*;

fn span(a: Pos, b: Pos) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

fn thoughts(game: &Game) -> Vec<(Pos, Routine, String, Option<Pos>)> {
    game.inspect().map(|it| (it.pos(), it.routine(), it.reason(), it.target())).collect()
}

fn hunter(steering: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(steering)
        .prop_map(|steering| format!("routines = ['hunt']\nradar = 99\nsight = 0\nsteering = '{steering}'"))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_tile_is_shared_and_only_ghosts_pass_walls(world in world(any_monster(), 14), moves in any_moves(120)) {
        let mut game = world.game();
        for whim in moves {
            let _ = game.step(whim.in_game(&game));
            let mut taken = BTreeSet::from([game.view().pos()]);
            for it in game.inspect() {
                prop_assert!(taken.insert(it.pos()));
                prop_assert!(it.name() == "ghost" || !"#=&BH".contains(world.tile(it.pos())) && (it.kind().small || world.tile(it.pos()) != 'O'));
            }
        }
    }

    #[test]
    fn a_lone_walker_steps_only_to_a_tile_beside_it(world in world(any_monster(), 1), moves in any_moves(80)) {
        prop_assume!(world.monsters.iter().all(|(_, fields)| !fields.contains("ghost") && !fields.contains("speed = 150") && !fields.contains("speed = 400")));
        let mut game = world.game();
        for whim in moves {
            let (before, hp) = (game.inspect().next().map(Inspection::pos), game.view().hp());
            let _ = game.step(whim.in_game(&game));
            let Some((from, to)) = before.zip(game.inspect().next().map(Inspection::pos)) else { break };
            let corners = [Pos { x: to.x, ..from }, Pos { y: to.y, ..from }];
            prop_assert!(from.z != to.z || span(from, to) <= 1 && corners.iter().all(|&pos| !"#=".contains(world.tile(pos))));
            let is_in_reach = to.z == game.view().pos().z && span(to, game.view().pos()) == 1;
            prop_assert!(game.view().hp() >= hp || is_in_reach || world.monsters[0].1.contains("range"), "a blow from afar");
        }
    }

    #[test]
    fn tinted_equals_seen_and_no_watcher_is_unseen(world in world(any_monster(), 8), moves in any_moves(40)) {
        let mut game = world.game();
        for whim in moves {
            let _ = game.step(whim.in_game(&game));
            let (here, watched) = (game.view().pos(), game.view().watched());
            for trial in commands("wait n ne e se s sw w nw dash:n dash:ne dash:e dash:se dash:s dash:sw dash:w dash:nw") {
                let mut next = game.clone();
                if next.step(trial).is_ok() && (next.view().pos() != here || trial == Command::Wait) {
                    // One that walks into the player has felt them, whatever it saw.
                    let felt = next.inspect().any(|it| it.bumped() && it.last_known() == Some(next.view().pos()) && !it.sees_player());
                    let seen = next.inspect().any(Inspection::sees_player);
                    prop_assert!(seen == watched.contains(&next.view().pos()) || felt && !seen);
                    if trial == Command::Wait {
                        let mut watchers = next.inspect().filter(|it| it.sees_player());
                        prop_assert!(watchers.all(|it| game.view().monsters().any(|seen| seen.id == it.id())));
                    }
                }
            }
        }
    }

    #[test]
    fn a_move_at_hand_is_marked_just_when_it_would_end_in_being_seen_or_walked_into(world in world(any_monster(), 8), moves in any_moves(20)) {
        let mut game = world.game();
        for whim in moves {
            let _ = game.step(whim.in_game(&game));
            let cache = KnowledgeCache::new(Insight::Senses);
            for trial in game.moves_at_hand() {
                let mut next = game.clone();
                let events = next.step(trial).unwrap().events;
                let is_struck = events.iter().any(|event| matches!(event.what, Happening::Hit { .. }));
                let is_bumped = events.iter().any(|event| matches!(event.what, Happening::RanInto { .. }));
                let truth = (next.inspect().any(Inspection::sees_player).then_some(Hazard::Seen))
                    .or(is_struck.then_some(Hazard::Struck))
                    .or(is_bumped.then_some(Hazard::WalkedInto));
                let mark = Knowledge::new(&game, &cache).hazards_with_dashes().find(|it| it.0 == trial).map(|it| it.1);
                prop_assert_eq!(mark, truth, "{}", trial);
            }
        }
    }

    #[test]
    fn monsters_cannot_cheat(world in world(any_monster(), 4), elsewhere in 0..2 * WIDTH * HEIGHT) {
        prop_assume!(world.tiles[elsewhere] == '.' && world.monsters.iter().all(|monster| monster.0 != elsewhere));
        let mut games = [START, elsewhere].map(|start| Game::new(Level::parse("world", &world.text(start).replace("radar = 6", "")).unwrap(), 7));
        for _ in 0..30 {
            games.iter_mut().for_each(|game| drop(game.step(Command::Wait)));
            let has_met = |game: &Game| game.inspect().any(|it| it.last_known().is_some() || span(it.pos(), game.view().pos()) <= 1 && it.pos().z == game.view().pos().z);
            if games.iter().any(has_met) {
                break;
            }
            prop_assert_eq!(thoughts(&games[0]), thoughts(&games[1]));
        }
    }

    #[test]
    fn saving_and_loading_every_turn_equals_playing_on(world in world(any_monster(), 8), moves in any_moves(14)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        let mut game = world.game();
        commands("e s w n").into_iter().cycle().take(moves.len() * 2).for_each(|command| drop(game.step(command)));
        let mut resumed = Playthrough::new(game.clone());
        for whim in moves {
            let command = whim.in_game(&game);
            prop_assert_eq!(game.step(command).is_ok(), resumed.step(command).is_ok());
            resumed.save(&path).unwrap();
            resumed = Playthrough::load(&path).unwrap();
            prop_assert_eq!(game.hash(), resumed.game().hash());
        }
    }

    #[test]
    fn rewinding_and_warm_caches_change_nothing(world in world(any_monster(), 8), kept in any_moves(250), undone in any_moves(150), later in any_moves(20)) {
        let (mut straight, mut winding) = (world.game(), Playthrough::new(world.game()));
        for whim in kept.iter().chain(&undone) {
            let _ = winding.step(whim.in_game(winding.game()));
        }
        for whim in kept {
            let _ = straight.step(whim.in_game(&straight));
            straight = straight.detached();
        }
        winding.rewind_to(straight.turn());
        for whim in later.into_iter().chain([Whim::Step(Command::Wait)]) {
            let command = whim.in_game(&straight);
            prop_assert_eq!(straight.step(command).ok(), winding.step(command).ok().cloned());
        }
        prop_assert_eq!(straight.hash(), winding.game().hash());
    }

    #[test]
    fn every_alarm_ends_once_the_player_is_gone(world in world(any_monster(), 8), moves in any_moves(40), escape in any_moves(10)) {
        // The player stays invisible for longer than a trail lasts.
        let text = world.text(START).replace("\"invisibility\"", &["'invisibility'"; 20].join(", ")).replace("radar = 6", "");
        let mut game = Game::new(Level::parse("world", &text).unwrap(), 7);
        let is_calm = |it: Inspection| {
            let is_its_own_doing = it.routine().is_built_in_habit() && ![Routine::Investigate, Routine::Track].contains(&it.routine());
            !it.monster.mind.is_alert() && (it.routine().is_duty() || is_its_own_doing)
        };
        for whim in [moves, vec![Whim::Step(Command::Drink(Potion::Invisibility))], escape].concat() {
            let _ = game.step(whim.in_game(&game));
        }
        // A case that does not fit is drawn again, so every case that counts reaches the assertion.
        prop_assume!(!game.inspect().all(is_calm));
        // A nose finds even the invisible in a nook.
        prop_assume!(!game.ground().tile(game.view().pos()).is_nook());
        for (turn, command) in commands("drink:invisibility wait*10").into_iter().cycle().take(330).enumerate() {
            prop_assume!(game.step(command).is_ok());
            // Walking into the invisible player is a new sighting, and rightly starts it all again.
            let here = game.view().pos();
            let is_found = game.inspect().any(|it| it.last_known() == Some(here) && span(it.pos(), here) <= 1);
            prop_assume!(turn < 30 || !is_found);
        }
        for it in game.inspect() {
            prop_assert!(is_calm(it), "{}: {}", it.id(), it.reason());
        }
    }

    #[test]
    fn a_hunter_with_a_route_arrives_and_never_turns_back(world in world(hunter(&["path", "graph"]), 1)) {
        prop_assume!(!world.monsters.is_empty());
        // Before rules 3, graph steering can turn back on a link that passes a door.
        let world = World { edition: 3, ..world };
        let (mut open, mut connected) = (vec![pos_of(START)], BTreeSet::new());
        while let Some(pos) = open.pop() {
            let is_inside = (0..WIDTH as i32).contains(&pos.x) && (0..HEIGHT as i32).contains(&pos.y);
            if is_inside && !"#=&BHOL".contains(world.tile(pos)) && connected.insert(pos) {
                open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| Pos::new(pos.x + dx, pos.y + dy, pos.z)));
                open.extend("<>".contains(world.tile(pos)).then_some(Pos { z: 1 - pos.z, ..pos }));
            }
        }
        let (mut game, mut walk) = (world.game(), vec![pos_of(world.monsters[0].0)]);
        while game.turn() < 200 && game.view().hp() == 500 {
            game.step(Command::Wait).unwrap();
            walk.push(game.inspect().next().unwrap().pos());
        }
        prop_assert_eq!(game.view().hp() < 500, connected.contains(&walk[0]));
        walk.dedup();
        prop_assert!(!walk.windows(4).any(|steps| steps[0] == steps[2] && steps[1] == steps[3]), "{walk:?}");
    }

    #[test]
    fn patrols_never_jam(world in world(select(&["path", "graph"][..]).prop_map(|steering| format!("sight = 0\nsteering = '{steering}'")), 30)) {
        let mut world = world;
        // The player is walled in, out of everyone's way.
        [START - 1, START + 1, START - WIDTH, START + WIDTH].into_iter().for_each(|index| world.tiles[index] = '#');
        world.monsters.retain(|monster| world.tiles[monster.0] != '#');
        let mut game = world.game();
        let mut last_moved: Vec<(Pos, u32)> = game.inspect().map(|it| (it.pos(), 0)).collect();
        for turn in 1..=120 {
            game.step(Command::Wait).unwrap();
            for (it, last) in game.inspect().zip(&mut last_moved) {
                *last = if it.pos() == last.0 && it.routine() == Routine::Patrol { *last } else { (it.pos(), turn) };
                prop_assert!(turn - last.1 < 20, "{} is jammed: {}", it.id(), it.reason());
            }
        }
    }
}
