//! Obstacles, buildings, and the proof that a job can be won.

use std::collections::BTreeSet;

use lastknown::internals::ai::Routine;
use lastknown::internals::game::{Command, Outcome};
use lastknown::internals::generate::building::Function;
use lastknown::internals::generate::catalogue::{NAMES, OBSTACLES, Obstacle, PersonKind, ROOMS, Use};
use lastknown::internals::generate::draft::Draft;
use lastknown::internals::generate::*;
use lastknown::internals::grid::Pos;
use lastknown::internals::solver::{Effort, Idea, Means, SchemeSearch, solve};
use lastknown::{Game, Item, Level};
use strum::VariantArray;

use crate::support::jobs::job_of_tier;

fn terms(seed: u64, tier: u8) -> Terms {
    Terms::of_one_job(seed, Tier::try_from(tier).unwrap(), None)
}

fn start(heist: &Heist) -> Game {
    Game::new(heist.bare_level.clone(), heist.terms.seed)
}

#[test]
fn the_catalogue_is_well_formed() {
    assert!(OBSTACLES.iter().filter(|it| !it.uses.contains(&Use::Finale)).count() >= 10);
    let manual = include_str!("../../docs/architecture.md").replace("\r\n", "\n");
    let example = manual.split("```obstacle\n").nth(1).unwrap().split("```").next().unwrap();
    for obstacle in OBSTACLES.iter().chain(&Obstacle::read_all(example)) {
        let name = &obstacle.name;
        let has_the_relic =
            obstacle.map.contains('*') || obstacle.people.values().any(|it| it.carries == Some(Item::Relic));
        assert_eq!(
            has_the_relic,
            obstacle.guards_the_relic(),
            "{name} needs both a relic and a vault's use, or neither"
        );
        let rows: Vec<&str> = obstacle.map.lines().collect();
        assert!(rows.len() == 9 && rows.iter().all(|row| row.len() == 9), "{name} is not 9 by 9");
        assert_eq!(
            rows.iter().filter(|row| row.ends_with('>')).count(),
            1,
            "{name} needs one way on, to the east"
        );
        assert_eq!(
            obstacle.map.contains('t'),
            obstacle.tool.is_some(),
            "{name} needs both a `t` and a `tool`, or neither"
        );
        let tile = |x: usize, y: usize| rows[y].as_bytes()[x];
        for (x, y) in (0..9).flat_map(|x| (0..9).map(move |y| (x, y))).filter(|&(x, y)| tile(x, y) == b'e') {
            assert_eq!(
                tile(x.clamp(1, 7), y.clamp(1, 7)),
                b'.',
                "the door at {x},{y} of {name} opens on no floor"
            );
        }
        for (&letter, part) in &obstacle.people {
            assert!(
                part.patrol.chars().chain([letter]).all(|mark| obstacle.map.contains(mark)),
                "{name} lacks a mark of {letter}"
            );
            assert!(
                obstacle.brief.contains(&format!("{{{letter}}}")),
                "the brief of {name} leaves out {letter}"
            );
            assert!(
                part.habits.iter().flatten().chain(&part.first_habits).all(|it| it.is_built_in_habit()),
                "{name}"
            );
        }
    }
    for room in &ROOMS.rooms {
        let rows: Vec<&[u8]> = room.lines().map(str::as_bytes).collect();
        assert!(
            rows.len() == 7
                && rows.iter().all(|row| row.len() == 7)
                && "12*".chars().all(|it| room.contains(it)),
            "{room}"
        );
        assert!(
            [1, 3, 5].iter().all(|&at| [rows[0][at], rows[6][at], rows[at][0], rows[at][6]] == [b'.'; 4]),
            "{room}"
        );
    }
    assert!(Place::VARIANTS.iter().all(|place| place.spec().rooms.len() >= 8));
    assert!(NAMES.he.iter().chain(&NAMES.she).chain(&NAMES.it).all(|name| name.len() <= 7));
}

/// A job in which the obstacle is all that stands before the relic, with each keeper's habits drawn by the seed.
fn alone(obstacle: &'static Obstacle, habits: &[Routine], seed: u64) -> Game {
    let way_out = OBSTACLES.iter().find(|it| it.name == "terminator").unwrap();
    let vault = (!obstacle.guards_the_relic()).then_some(Function::OpenVault);
    let rooms = [Function::Entrance, Function::Obstacle(obstacle)].into_iter().chain(vault);
    let stages = rooms.chain([Function::Obstacle(way_out)]).map(|room| vec![room]).collect();
    let terms = Terms { habits: habits.into(), ..terms(seed, 2) };
    let draft = Draft::of_route(&terms, &[stages], 0).unwrap();
    Game::new(build(&draft.blueprint), seed).leaving_out(|it| !draft.keepers.contains(&it.name()))
}

fn reaches_the_relic(game: &Game, means: Means) -> bool {
    SchemeSearch::for_the_relic(game).unwrap().run(means, 60, &|| false).is_some()
}

#[test]
fn no_obstacle_is_passed_by_walking_and_each_habit_that_it_lists_opens_it() {
    for obstacle in OBSTACLES.iter().filter(|it| it.uses != [Use::Out]) {
        // Walking is how a hound is led away.
        let has_a_hound = obstacle.people.values().any(|it| it.kind == PersonKind::Hound);
        assert_eq!(
            reaches_the_relic(&alone(obstacle, &[], 0), Means::Walking),
            has_a_hound,
            "{}",
            obstacle.name
        );
        for &habit in &obstacle.opened_by {
            // The last job's vault takes a second trade.
            let habits = &[habit, Routine::Latch][..if obstacle.uses == [Use::Finale] { 2 } else { 1 }];
            let opens = |seed| reaches_the_relic(&alone(obstacle, habits, seed), Means::All);
            assert!((0..8).any(opens), "{habit} does not open {}", obstacle.name);
        }
    }
}

#[test]
fn every_draft_loads_and_is_small_with_four_to_seven_named_people_and_every_obstacle_turns_up() {
    let mut met = BTreeSet::new();
    for (seed, tier) in (0..20).flat_map(|seed| (1..=6).map(move |tier| (seed, tier))) {
        let terms = terms(seed, tier);
        let draft = (0..).find_map(|attempt| Draft::new(&terms, attempt)).unwrap();
        let level = build(&draft.blueprint);
        let layout = level.terrain.layout();
        assert!(layout.width <= 25 && layout.height <= 17);
        assert_eq!((layout.storeys, level.relics), (if tier < 4 { 1 } else { 2 }, 1));
        let people: Vec<_> =
            level.spawns.iter().filter(|it| it.kind.name.starts_with(char::is_uppercase)).collect();
        assert!(people.len() >= 4 && people.len() + 1 == level.spawns.len());
        assert!((0..2).all(|z| people.iter().filter(|it| it.pos.z == z).count() <= 7));
        assert_eq!(people.iter().map(|it| it.kind.glyph).collect::<BTreeSet<_>>().len(), people.len());
        let forks = if tier < 4 { 1 } else { 2 };
        assert_eq!(draft.obstacles.len(), terms.tier.obstacles() + 1 + forks);
        met.extend(draft.obstacles);
    }
    assert_eq!(met.len(), OBSTACLES.len());
}

#[test]
fn a_job_of_each_tier_has_two_different_unseen_wins_and_no_dull_one() {
    for tier in 1..=6 {
        let heist = job_of_tier(tier);
        assert!(heist.proofs[0].differs_from(&heist.proofs[1], &start(heist)));
        for proof in &heist.proofs {
            let mut game = start(heist);
            proof.moves.iter().for_each(|&command| _ = game.step(command).unwrap());
            assert_eq!((game.outcome(), game.state().sightings, game.view().hp()), (Outcome::Won, 0, 6));
            assert!(!proof.moves.windows(9).any(|moves| moves == [Command::Wait; 9]));
            assert!(tier == 1 || proof.ideas.iter().any(|idea| matches!(idea, Idea::Give(..))));
        }
        let means = if tier == 1 { Means::Walking } else { Means::AllButTrades };
        assert!(
            SchemeSearch::for_a_win(&start(heist)).unwrap().run(means, 150, &|| false).is_none(),
            "tier {tier}"
        );
    }
}

#[test]
fn the_solver_wins_the_printed_file_unseen() {
    for heist in [1, 3, 4].map(job_of_tier) {
        let printed = heist.level(lastknown::internals::career::KIT_FOR_ONE_JOB.into(), Vec::new(), None);
        let game = Game::new(Level::parse("job", &printed.source.text).unwrap(), heist.terms.seed);
        assert!(solve(&game, Effort { unseen: true, ..Effort::first_within(100_000) }).0.moves().is_some());
    }
}

#[test]
fn the_brief_names_every_keeper_and_the_way_out_sleeps_until_the_relic_is_taken() {
    let heist = job_of_tier(3);
    let game = start(heist);
    assert!(heist.keepers().iter().all(|name| game.level().brief().contains(name)));
    let keepers = || game.inspect().filter(|it| heist.keepers().contains(&it.name()));
    assert!(keepers().all(|it| game.is_read(it.id())));
    assert!(keepers().any(|it| it.kind().wakes == lastknown::internals::ai::Wakes::WhenARelicIsTaken));
    assert_eq!(game.level().barred, [game.level().start]);
}

#[test]
fn keepers_refuse_the_habits_that_the_terms_name_and_the_proofs_give_them_none() {
    let refused = vec![Routine::Covet, Routine::Gossip];
    let heist = Heist::new(Terms { habits: refused.clone(), refused: refused.clone(), ..terms(5, 2) });
    for idea in heist.proofs.iter().flat_map(|proof| &proof.ideas) {
        if let Idea::Give(id, habit) = *idea {
            let name = &heist.bare_level.spawn(id).kind.name;
            assert!(!refused.contains(&habit) || !heist.keepers().contains(&name.as_str()));
        }
    }
    assert!(heist.bare_level.spawns.iter().any(|it| it.kind.refuses == refused));
    let last_job = Draft::new(&Terms { refused, ..terms(5, 6) }, 0).unwrap();
    for spawn in &build(&last_job.blueprint).spawns {
        assert_eq!(spawn.kind.refuses.iter().collect::<BTreeSet<_>>().len(), spawn.kind.refuses.len());
    }
}

#[test]
fn a_job_is_the_same_on_one_core_and_on_many() {
    let on_five_threads: ShareWork =
        |work| std::thread::scope(|scope| (0..5).for_each(|_| _ = scope.spawn(work)));
    for seed in 0..3 {
        let many = Heist::generate(terms(seed, 2), &false.into(), on_five_threads).unwrap();
        assert_eq!(many.bare_level.source.text, Heist::new(terms(seed, 2)).bare_level.source.text);
    }
}

#[test]
fn a_cancelled_job_is_not_made() {
    assert!(Heist::generate(terms(1, 3), &true.into(), |work| work()).is_none());
}

#[test]
fn the_wraith_wakes_on_the_turn_that_the_brief_gives_which_is_after_both_proofs_even_in_a_hurried_job() {
    let turn_in_brief = |given_up| {
        let heist = Heist::new(Terms { given_up, ..terms(3, 1) });
        let (mut game, level) = (start(&heist), &heist.bare_level);
        let turn = level.next_chime(0).unwrap().1;
        assert!(level.brief().contains(&format!("wakes on turn {turn}.")));
        assert!(heist.proofs.iter().all(|proof| proof.moves.len() + 5 <= turn as usize));
        while game.step(Command::Wait).is_ok() {}
        assert!((turn..turn + 20).contains(&game.turn()), "it died on turn {}, not {turn}", game.turn());
        assert_eq!(game.state().sightings, 0);
        turn
    };
    assert!(turn_in_brief(5) < turn_in_brief(0));
}

#[test]
fn a_job_is_remade_exactly_from_its_proofs() {
    let Heist { terms, attempts, proofs, bare_level, .. } = job_of_tier(2).clone();
    assert_eq!(
        Heist::remake(terms, attempts, proofs).unwrap().bare_level.source.text,
        bare_level.source.text
    );
}

#[test]
fn the_obstacles_that_a_career_has_met_come_up_less_than_half_as_often() {
    let met = ["warder", "doorman", "curator"].map(String::from);
    let times_drawn = |met_before: &[String]| {
        let drafts =
            (0..60).filter_map(|seed| Draft::new(&Terms { met: met_before.into(), ..terms(seed, 3) }, 0));
        drafts.flat_map(|it| it.obstacles).filter(|name| met.iter().any(|it| it == name)).count()
    };
    assert!(2 * times_drawn(&met) < times_drawn(&[]));
}

#[test]
fn either_side_of_a_fork_leads_from_the_gate_to_the_relic_and_on_to_an_exit() {
    use lastknown::internals::grid::Dir;
    for (seed, tier) in (0..6).flat_map(|seed| (1..=3).map(move |tier| (seed, tier))) {
        let level =
            build(&(0..).find_map(|attempt| Draft::new(&terms(seed, tier), attempt)).unwrap().blueprint);
        let leads_out_without = |walled_up: &lastknown::internals::level::Room| {
            let steps = |pos: &Pos| {
                let is_open = |it: &Pos| level.terrain.layout().contains(*it) && !walled_up.contains(*it);
                let is_a_way =
                    |it: &Pos| level.terrain.tile(*it).is_passable() || level.terrain.tile(*it).is_shut();
                Dir::STRAIGHT
                    .map(|dir| pos.step(dir))
                    .into_iter()
                    .filter(is_open)
                    .filter(is_a_way)
                    .collect::<Vec<_>>()
            };
            pathfinding::prelude::bfs_reach(level.start, steps)
                .any(|pos| pos != level.start && level.exits().any(|it| it == pos))
        };
        assert_eq!(
            level.rooms.iter().filter(|room| leads_out_without(room)).count(),
            2,
            "{}",
            level.source.text
        );
    }
}

#[test]
fn later_drafts_give_more_habits_to_work_with_only_if_the_watch_refuses_some() {
    let most_habits = |refused: Vec<Routine>, attempts: std::ops::Range<u32>| {
        let terms = Terms { refused, ..terms(1, 6) };
        let levels =
            attempts.filter_map(|attempt| Draft::new(&terms, attempt)).map(|it| build(&it.blueprint));
        let games: Vec<Game> = levels.map(|level| Game::new(level, 0)).collect();
        games.iter().flat_map(Game::inspect).map(|it| it.habits().count()).max()
    };
    assert_eq!(most_habits(vec![Routine::Doze], 0..6), Some(2));
    assert_eq!(most_habits(vec![Routine::Doze], 6..12), Some(3));
    assert_eq!(most_habits(Vec::new(), 6..12), Some(2));
}
