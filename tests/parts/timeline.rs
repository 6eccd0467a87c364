//! History, forecasts and the debrief.

use lastknown::internals::ai::MonsterId;
use lastknown::internals::ai::Routine::{self, Chase, Idle, Patrol};
use lastknown::internals::bots::BotName;
use lastknown::internals::game::{Command, Game, Insight, Knowledge, KnowledgeCache};
use lastknown::internals::level::{LESSONS, Level};
use lastknown::internals::timeline::{Forecast, Timeline, debrief};

/// A long random game of each lesson, with each turn of it.
fn random_games() -> impl Iterator<Item = (Timeline, Vec<Game>)> {
    LESSONS.iter().zip(0..).map(|(lesson, seed)| {
        let mut level = lesson.load().unwrap();
        level.kit.hp = 40;
        let mut timeline = Timeline::new(Game::new(level, seed));
        let (mut turns, mut bots) = (
            vec![timeline.now().clone()],
            [BotName::Rush, BotName::Random].map(|bot| bot.start(timeline.now())),
        );
        for turn in 0..230 {
            let command = bots[turn / 10 % 2].choose(timeline.now());
            if timeline.step(command).is_ok() {
                turns.push(timeline.now().clone());
            }
        }
        (timeline, turns)
    })
}

/// For the one monster of a corridor, after some waiting: each turn's x and routine, and the xs watched.
fn forecast_in(corridor: &str, rest: &str, waits: u32) -> (Vec<(i32, Routine)>, Vec<i32>) {
    let mut game = Game::new(Level::parse("l", &format!("map = '{corridor}'\n{rest}")).unwrap(), 0);
    for _ in 0..waits {
        game.step(Command::Wait).unwrap();
    }
    let cache = KnowledgeCache::new(Insight::Everything);
    let (it, knows) = (game.inspect().next().unwrap(), Knowledge::new(&game, &cache));
    let (turns, gaze) = (Forecast::of(it, &knows).turns, Forecast::last_gaze(it, &knows));
    (turns.iter().map(|&(pos, routine)| (pos.x, routine)).collect(), gaze.iter().map(|pos| pos.x).collect())
}

#[test]
fn a_forecast_gives_three_steps_and_what_is_watched_from_the_last() {
    let guard = |waits| forecast_in("@#g.......1", "[legend.g]\npatrol = ['1', 'g']\nsight = 2", waits);
    assert_eq!(guard(0), (vec![(3, Patrol), (4, Patrol), (5, Patrol)], vec![6, 7]));
    assert_eq!(guard(2), (vec![(5, Patrol), (6, Patrol), (7, Patrol)], vec![8, 9]));
}

#[test]
fn a_forecast_foresees_what_the_monster_has_yet_to_sense() {
    // It sleeps for a turn, spends the next noticing the player, and then sets off.
    let (turns, gaze) = forecast_in("@...o", "[legend.o]\nwakes = 2", 0);
    assert_eq!(turns, [(4, Idle), (4, Chase), (3, Chase)]);
    assert_eq!(gaze, [0, 1, 2, 4]);
}

#[test]
fn a_forecast_ends_with_the_game() {
    // The orc spends a turn noticing the player and one announcing its blow, which kills.
    let orc = |waits| forecast_in("@o", "[player]\nhp = 2", waits);
    assert_eq!(orc(1).0, [(1, Chase), (1, Chase)]);
    assert_eq!(orc(3), (vec![], vec![]));
}

#[test]
fn seeking_and_the_strips_agree_with_what_was_played() {
    for (timeline, turns) in random_games() {
        for game in turns.iter().step_by(11) {
            assert_eq!(timeline.seek(game.turn()).state(), game.state());
            for it in game.inspect() {
                let recent = &turns[game.turn().saturating_sub(30) as usize + 1..=game.turn() as usize];
                let since_up = recent.iter().rev().map_while(|then| then.inspect_one(it.id()));
                let mut routines: Vec<_> = since_up.map(|then| then.routine()).collect();
                routines.reverse();
                assert_eq!(timeline.strip(it, 30), routines);
            }
        }
    }
}

#[test]
fn the_inspector_tells_the_decision_that_was_acted_on() {
    use lastknown::internals::ai::Action;
    use lastknown::internals::game::Deed;
    for (_, turns) in random_games() {
        for it in turns.iter().flat_map(Game::inspect).filter(|it| it.game.state().monsters.len() == 1) {
            let decision = &it.monster.decision;
            assert!(
                it.monster.deed != Deed::Stepped
                    || decision.action == Action::Step(it.pos())
                    || it.game.ground().tile(it.pos()).is_stairs()
            );
            let chosen = it.list().get(decision.passed.len());
            assert!(chosen == Some(&decision.routine) || decision.routine.is_duty(), "{decision:?}");
        }
    }
}

#[test]
fn a_debrief_follows_a_call_back_to_the_trail() {
    let text = "map = '''\nh@..........g\n#O'''\n[legend.h]\nwakes = 6\nsight = 2\ndamage = 0\n\
                [legend.g]\npatrol = ['g']\nsight = 1\ndamage = 6\n[legend.O]\nname = 'the well'";
    let mut timeline = Timeline::new(Game::new(Level::parse("l", text).unwrap(), 0));
    for word in ["e"; 5].into_iter().chain(["wait"; 20]) {
        let _ = timeline.step(word.parse().unwrap());
    }
    let causes = debrief(&timeline);
    let story = causes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
    assert_eq!(
        (causes[0].monster, causes[causes.len() - 1].turn),
        (Some(MonsterId(1)), timeline.now().turn())
    );
    assert!(causes[0].sentence.contains("the well"), "{story}");
    insta::assert_snapshot!(story);
}

#[test]
fn a_forecast_stops_in_the_middle_of_a_turn_once_its_budget_is_spent() {
    let rest = "scripts.think = 'loop {}'\nlegend.g = { speed = 400, routines = ['think'] }";
    let level = Level::parse("l", &format!("map = '@#{}'\n{rest}", "g".repeat(100))).unwrap();
    let (game, cache) = (Game::new(level, 0), KnowledgeCache::new(Insight::Everything));
    let before = lastknown::internals::work::done();
    assert!(Knowledge::new(&game, &cache).future().is_empty());
    assert!((10_000_000..10_500_000).contains(&(lastknown::internals::work::done() - before)));
}
