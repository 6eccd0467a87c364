use std::collections::BTreeSet;

use strum::VariantArray;

use super::catalogue::ROOMS;
use super::storey::canvas::{Area, HEIGHT, WIDTH};
use super::storey::{building, furnish};
use super::*;
use crate::ai::{Follows, Kind, Routine, Steering};
use crate::game::Outcome;
use crate::level::Bestiary;

fn tier(number: u8) -> Tier {
    number.try_into().unwrap()
}

/// Without the solver's proof, which is most of the time that a job takes.
fn unproven(terms: &Terms) -> Heist {
    (1..200).find_map(|attempt| Heist::draft(terms, attempt, 0)).expect("drafts seldom fail")
}

fn kinds(terms: &Terms) -> Vec<Kind> {
    unproven(terms).level(Vec::new(), Vec::new()).spawns.iter().map(|spawn| (*spawn.kind).clone()).collect()
}

#[test]
fn the_catalogue_names_only_what_exists_and_its_drawings_are_rectangles() {
    let (bestiary, mut used) = (Bestiary::built_in(), BTreeSet::from(["cell"]));
    for place in Place::VARIANTS {
        let it = place.spec();
        used.extend(
            [&it.gate, &it.grand, &it.public, &it.private, &it.passage, &it.yard, &it.vault]
                .into_iter()
                .flatten()
                .map(String::as_str),
        );
        assert!(
            it.monsters.iter().all(|kind| bestiary.species.iter().any(|it| it.kind.base == *kind)),
            "{place}"
        );
        for plan in &it.plans {
            let span = |sizes: &[i32]| sizes.iter().sum::<i32>() + sizes.len() as i32 + 1;
            assert!(span(&plan.widths) <= WIDTH && span(&plan.heights) <= HEIGHT, "{}", plan.zones);
            assert_eq!(
                plan.zones.lines().map(str::len).collect::<Vec<_>>(),
                vec![plan.widths.len(); plan.heights.len()]
            );
            let rooms = building::build(plan, &mut Dice::new(0, Purpose::Generate, &[])).1;
            let overlaps = |area: Area| rooms.iter().filter(|room| room.area.overlaps(area)).count();
            assert!(
                rooms.iter().all(|room| overlaps(room.area) == 1),
                "a room is no rectangle in\n{}",
                plan.zones
            );
        }
    }
    assert_eq!(used, ROOMS.keys().map(String::as_str).collect());
    for piece in ROOMS.values().flat_map(|room| &room.pieces) {
        assert_eq!(piece.lines().map(str::len).collect::<BTreeSet<_>>().len(), 1, "{piece}");
        assert!(piece.chars().all(|glyph| ".#=~&%1$*\n".contains(glyph)), "{piece}");
    }
}

#[test]
fn on_every_storey_cover_is_near_and_the_goal_has_two_ways_in() {
    for (&place, seed) in Place::VARIANTS.iter().flat_map(|place| (0..8).map(move |seed| (place, seed))) {
        let terms = Terms::of_one_job(seed, tier(5), Some(place));
        let floors = (0..)
            .find_map(|attempt| dig(&terms, &mut Dice::new(seed, Purpose::Generate, &[attempt])))
            .unwrap();
        for Floor { canvas, .. } in &floors {
            let walks = canvas.walks_from(Area::INSIDE.tiles().filter(|&pos| furnish::is_cover(canvas, pos)));
            let farthest = Area::INSIDE.tiles().filter_map(|pos| walks.steps(pos)).max();
            assert!(farthest <= Some(furnish::COVER_WITHIN), "{}", canvas.rows().join("\n"));
        }
        assert!(floors.iter().all(|floor| floor.vault().doorways(&floor.canvas).len() >= 2));
    }
}

#[test]
fn a_job_of_each_tier_checks_clean_and_is_won_bare_handed() {
    for (number, &place) in (1..=6).zip(Place::VARIANTS) {
        let heist = Heist::new(Terms::of_one_job(9, tier(number), Some(place)));
        let level = heist.level(Vec::new(), Vec::new());
        assert!(
            lint(&level, &Default::default()).warnings.is_empty()
                && level.terrain.layout().storeys as usize == tier(number).storeys()
        );
        let mut game = Game::new(level, 9);
        for command in quick_search(&game, 4 * PROOF_BUDGET, &|| false).0.unwrap() {
            assert!(command.tool_use().is_none());
            game.step(command).unwrap();
        }
        assert_eq!(game.outcome(), Outcome::Won);
    }
}

#[test]
fn every_kind_in_the_bestiary_turns_up_and_jobs_differ_in_who_does() {
    let cast = |seed, number| {
        kinds(&Terms::of_one_job(seed, tier(number), None))
            .into_iter()
            .map(|it| it.base)
            .collect::<BTreeSet<_>>()
    };
    let casts: BTreeSet<_> = (0..100).map(|seed| cast(seed, 3)).collect();
    assert!(casts.len() >= 30, "{}", casts.len());
    let all: BTreeSet<String> =
        casts.into_iter().chain((0..60).map(|seed| cast(seed, 4 + (seed % 2) as u8))).flatten().collect();
    assert_eq!(all.len(), Bestiary::built_in().species.len(), "{all:?}");
}

#[test]
fn the_first_jobs_guards_are_plain() {
    use Routine::{Chase, Investigate, Patrol, Pursue, Return};
    let guards: Vec<Kind> =
        kinds(&Terms::of_one_job(1, tier(1), None)).into_iter().filter(|it| it.base == "guard").collect();
    assert!(guards.len() >= 4);
    assert!(
        guards
            .iter()
            .all(|it| it.routines == [Chase, Pursue, Investigate, Return, Patrol] && it.follows.is_empty())
    );
}

#[test]
fn each_rung_brings_what_it_says() {
    type Sign = fn(&Kind) -> bool;
    let hunts = |it: &Kind| it.base == "terminator";
    let ladders: [(Trick, &[Sign]); 7] = [
        (Trick::Corners, &[|it| it.follows.contains(&Follows::Heading), |it| it.has(Routine::Search)]),
        (Trick::Dark, &[|it| it.has(Routine::Relight), |it| it.lantern > 0]),
        (Trick::Hiding, &[|it| it.has(Routine::Track), |it| it.opens_hiding]),
        (Trick::Felling, &[|it| it.base == "guard", |it| it.armour > 0]),
        (Trick::Lures, &[|it| it.base == "guard" && !it.has(Routine::Investigate)]),
        (
            Trick::Walls,
            &[|it| it.radar > 9 && it.steering == Steering::Slide, |it| it.steering == Steering::Graph],
        ),
        (Trick::Timing, &[|it| it.looks_round && it.cone == 180]),
    ];
    for (trick, signs) in ladders {
        assert_eq!(signs.len(), trick.answers().len());
        let mut terms =
            Terms { act: SecondAct::Terminator, ..Terms::of_one_job(2, tier(1), Some(Place::Manor)) };
        assert!(kinds(&terms).iter().any(hunts));
        for (rung, sign) in signs.iter().enumerate() {
            let before = kinds(&terms).iter().filter(|it| sign(it)).count();
            terms.learnt.climb(trick);
            assert!(kinds(&terms).iter().filter(|it| sign(it)).count() > before, "{trick} {rung}");
        }
    }
}

#[test]
fn each_second_act_is_staged() {
    for &act in SecondAct::VARIANTS {
        let level =
            unproven(&Terms { act, ..Terms::of_one_job(3, tier(3), None) }).level(Vec::new(), Vec::new());
        let sleeper = level
            .spawns
            .iter()
            .find(|it| it.kind.wakes == Wakes::WhenARelicIsTaken)
            .map(|it| it.kind.base.as_str());
        let is_staged = match act {
            SecondAct::NewRounds => level.spawns.iter().any(|it| !it.second_round.is_empty()),
            SecondAct::Barred => level.barred == [level.start] && level.exits().count() == 1,
            SecondAct::Terminator => sleeper == Some("terminator"),
            SecondAct::Kennels => sleeper == Some("hound"),
            SecondAct::Wraith => sleeper == Some("wraith"),
        };
        assert!(is_staged && level.brief.contains(act.says()), "{act:?}");
    }
}

#[test]
fn a_job_calls_for_scent_and_a_lodestone_by_the_noses_and_radars_in_it() {
    let mut called = BTreeSet::new();
    for seed in 0..40 {
        let heist = unproven(&Terms::of_one_job(seed, tier(4), None));
        let level = heist.level(Vec::new(), Vec::new());
        let kinds = |has_it: fn(&Kind) -> bool| -> BTreeSet<&str> {
            let before_the_clock =
                level.spawns.iter().filter(|it| !matches!(it.kind.wakes, Wakes::OnTurn(1..)));
            before_the_clock.filter(|it| has_it(&it.kind)).map(|it| it.kind.name.as_str()).collect()
        };
        let calls_for = |item| BTreeSet::from_iter(heist.calls_for(item));
        assert_eq!(calls_for(Item::Scent), kinds(|it| it.has(Routine::Track)), "{seed}");
        assert_eq!(calls_for(Item::Lodestone), kinds(|it| it.radar > 0), "{seed}");
        called.extend([Item::Scent, Item::Lodestone].into_iter().flat_map(calls_for));
    }
    assert_eq!(called.len(), 5);
}

#[test]
fn the_thinnest_draft_keeps_what_the_terms_promise() {
    let mut terms = Terms { act: SecondAct::Wraith, ..Terms::of_one_job(4, tier(6), None) };
    terms.learnt = Learnt::default();
    [Trick::Hiding, Trick::Dark, Trick::Felling].into_iter().for_each(|trick| terms.learnt.climb(trick));
    let mut thinnest =
        (1..).find_map(|attempt| Heist::draft(&terms, attempt, thinning(MOST_PROOFS))).unwrap();
    thinnest.watch.sort();
    // The guards are the first porter's partner, and the keeper.
    assert_eq!(thinnest.watch, [("guard", 2), ("hound", 3), ("porter", 3)]);
    let level = thinnest.level(Vec::new(), Vec::new());
    assert!(level.spawns.iter().any(|it| it.kind.wakes == Wakes::WhenARelicIsTaken));
}

#[test]
fn a_hot_job_has_a_sentry_by_the_shortest_way_to_the_prize() {
    for (&place, seed) in Place::VARIANTS.iter().zip(0..) {
        let terms = Terms { teaches: Some(Knack::Tidy), ..Terms::of_one_job(seed, tier(2), Some(place)) };
        let populator =
            Populator { terms: &terms, is_top: true, has_the_prize: true, budget: None, wake_turns: [0; 2] };
        let cast = |attempt| {
            let mut dice = Dice::new(seed, Purpose::Generate, &[attempt]);
            let mut floor = dig(&terms, &mut dice)?.pop()?;
            Some((populator.populate(&mut floor, &mut dice)?, floor))
        };
        let (monsters, floor) = (0..50).find_map(cast).unwrap();
        let sentry = monsters.iter().find(|it| it.kind == "sentry").unwrap();
        assert!(floor.main_way().iter().any(|pos| pos.is_near(sentry.pos, 2)), "{place}");
    }
}

#[test]
fn most_rounds_are_loops_and_not_to_and_fro() {
    let (mut loops, mut rounds) = (0, 0);
    for seed in 0..30 {
        let terms = Terms::of_one_job(seed, tier(3), None);
        let mut dice = Dice::new(seed, Purpose::Generate, &[]);
        let Some(mut floor) = dig(&terms, &mut dice).and_then(|mut floors| floors.pop()) else { continue };
        let round = placement::Placement::new(&mut floor, &mut dice).round(None);
        rounds += usize::from(round.is_some());
        loops += usize::from(round.is_some_and(|round| round.len() > 2));
    }
    assert!(rounds >= 25 && 4 * loops >= 3 * rounds, "{loops} of {rounds}");
}

#[test]
fn a_job_is_the_same_on_one_core_and_on_many() {
    for seed in 0..4 {
        let terms = Terms::of_one_job(seed, tier(4), None);
        let on_five_threads: ShareWork =
            |work| std::thread::scope(|scope| (0..5).for_each(|_| drop(scope.spawn(work))));
        let many =
            Heist::generate(terms.clone(), &false.into(), on_five_threads).unwrap().blueprint.to_string();
        let one = Heist::new(terms).blueprint.to_string();
        assert_eq!(one, many);
    }
}

#[test]
fn a_cancelled_job_is_not_made() {
    assert!(Heist::generate(Terms::of_one_job(1, Tier::USUAL, None), &true.into(), |work| work()).is_none());
}
