use super::{Forecast, Timeline, debrief};
use crate::ai::MonsterId;
use crate::game::{Command, Game};
use crate::lab::bots::BotName;
use crate::level::{LESSONS, Level};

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

#[test]
fn the_forecast_is_what_then_happens() {
    for (_, turns) in random_games() {
        for game in turns.iter().step_by(9) {
            for it in game.inspect() {
                let (forecast, mut real) = (Forecast::of(it), game.detached());
                for turn in 0..3 {
                    let then = real.step(Command::Wait).ok().and_then(|_| real.inspect_one(it.id()));
                    assert_eq!(
                        then.map(|then| (then.pos(), then.routine())),
                        forecast.turns.get(turn).copied()
                    );
                }
                if !forecast.turns.is_empty() {
                    assert_eq!(forecast.gaze, real.inspect_one(it.id()).unwrap().gaze());
                }
            }
        }
    }
}

#[test]
fn seeking_and_the_strips_agree_with_what_was_played() {
    for (timeline, turns) in random_games() {
        for game in turns.iter().step_by(11) {
            assert_eq!(timeline.seek(game.turn()).state(), game.state());
            for it in game.inspect() {
                let recent = &turns[game.turn().saturating_sub(30) as usize + 1..=game.turn() as usize];
                let routines: Vec<_> =
                    recent.iter().map(|then| then.inspect_one(it.id()).unwrap().routine()).collect();
                assert_eq!(timeline.strip(it, 30), routines);
            }
        }
    }
}

#[test]
fn the_inspector_tells_the_decision_that_was_acted_on() {
    use crate::ai::Action;
    use crate::game::Deed;
    for (_, turns) in random_games() {
        for it in turns.iter().flat_map(Game::inspect).filter(|it| it.game.state().monsters.len() == 1) {
            let decision = &it.monster.decision;
            assert!(
                it.monster.deed != Deed::Stepped
                    || decision.action == Action::Step(it.pos())
                    || it.game.ground().tile(it.pos()).is_stairs()
            );
            let chosen = it.kind().routines.get(decision.passed.len());
            assert!(chosen == Some(&decision.routine) || decision.routine.is_duty(), "{decision:?}");
        }
    }
}

#[test]
fn a_debrief_follows_a_call_back_to_the_trail() {
    let text = "map = '''\nh@..........g\n#W'''\n[legend.h]\nwakes = 6\nsight = 2\ndamage = 0\n\
                [legend.g]\npatrol = ['g']\nsight = 1\ndamage = 6\n[legend.W]\nname = 'the well'";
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
    insta::assert_snapshot!(story);
}
