//! The rules of a career: pay, the fence, and what the watch learns.

use std::time::Duration;

use lastknown::internals::career::*;
use lastknown::internals::game::Game;
use lastknown::internals::generate::{Heist, Place, Terms, Tier};
use lastknown::internals::level::Knack;
use lastknown::internals::session::Seed;
use lastknown::internals::timeline::Timeline;
use lastknown::{Item, Level, Outcome, Routine};
use strum::VariantArray;

use crate::support::commands;

fn played(text: &str, moves: &str) -> Timeline {
    let mut timeline = Timeline::new(Game::new(Level::parse("f", text).unwrap(), 0));
    commands(moves).into_iter().for_each(|command| _ = timeline.step(command).unwrap());
    timeline
}

fn contract() -> Contract {
    Contract {
        terms: Terms::of_one_job(0, Tier::FIRST, None),
        title: "A job".into(),
        fee: 120,
        obstacles: Vec::new(),
    }
}

fn settled(career: &mut Career, timeline: &Timeline) {
    career.job = Some(contract());
    career.settle(timeline);
}

#[test]
fn pay_rewards_stealth_gentleness_and_speed_and_one_who_gives_up_keeps_only_the_loot() {
    let text =
        "map = 'g.@$*>'\nclock = [{ when = 6, says = 'x' }]\n[legend.g]\nspeed = 0\nsight = 1\ncone = 360";
    let pay = |moves| pay_for(&played(text, moves)).parts().map(|part| part.1);
    assert_eq!(pay("e*3"), [120, 25, 60, 90, 0, 60]);
    assert_eq!(pay("wait*3 e*3"), [120, 25, 60, 90, 0, 0]);
    assert_eq!(pay("w e*4"), [120, 25, 30, 90, 0, 60]);
    assert_eq!(pay("w w*3 e*4"), [120, 25, 30, 0, 0, 0]);
    assert_eq!(pay("e"), [0, 25, 0, 0, 0, 0]);
}

#[test]
fn the_fence_sells_only_what_is_on_show_and_paid_for_and_the_kit_is_what_the_job_left() {
    let mut career = Career::new(3);
    career.choose_thief(Thief::Watcher);
    settled(&mut career, &played("map = '@$.)>'\n[player]\nitems = ['smoke']", "e*4"));
    assert_eq!(career.kit().collect::<Vec<_>>(), [(Item::Bolts, 1), (Item::Smoke, 1)]);
    let (gold, stone) = (career.gold, Ware::Tool(Item::Stone));
    let everything: u32 = career.fence().iter().map(|(ware, left)| career.price(*ware) * *left as u32).sum();
    assert!(everything > 2 * gold);
    assert_eq!([(); 2].map(|()| career.buy(stone).is_ok()), [true, false]);
    let knacks: Vec<Ware> =
        career.fence().into_iter().map(|it| it.0).filter(|it| matches!(it, Ware::Knack(_))).collect();
    assert_eq!([career.buy(knacks[0]).is_ok(), career.buy(knacks[0]).is_ok()], [true, false]);
    assert_eq!(
        (career.gold, career.score(), career.knacks.len()),
        (gold - career.price(stone) - career.price(knacks[0]), career.gold, 2)
    );
}

#[test]
fn it_ends_with_a_death_or_the_sixth_job_which_cannot_be_given_up() {
    let (mut career, won) = (Career::new(3), played("@>", "e"));
    for job in 1..=JOBS {
        career.job = Some(contract());
        assert_eq!((career.outcome(), career.may_give_up()), (Outcome::Playing, job < JOBS));
        career.settle(&won);
    }
    assert_eq!(career.outcome(), Outcome::Won);
    assert_eq!(career.past[5].feats, [Feat::Unseen, Feat::Retired, Feat::CleanHands]);
    let mut career = Career::new(3);
    settled(&mut career, &played("@T", "wait*4"));
    assert_eq!((career.outcome(), career.score(), career.past[0].leaned_on), (Outcome::Dead, 0, None));
}

#[test]
fn feats_are_noticed_as_they_are_done() {
    let feats = |text: &str, moves| {
        let timeline = played(text, moves);
        Deeds::of(&timeline).feats(timeline.now())
    };
    let blind = "[legend.g]\nsight = 0\nroutines = ['patrol', 'chase']\npatrol = ['g']\ncarries = 'key'\n[player]\nitems = ['whisper']";
    assert_eq!(
        feats(&format!("map = '@g.'\n{blind}"), "steal:e use:whisper:1,0:patrol"),
        [Feat::NothingToDo, Feat::LightFingers]
    );
    let pair = "map = '@::::.....gg'\n[legend.g]\npatrol = []\nfacing = 'w'\n[player]\nitems = ['decoy']";
    assert_eq!(feats(pair, "use:decoy:6,0"), [Feat::Audience]);
    let ring = "map = '''\nh@..\n#.#.\n#...'''\n[legend.h]\nsight = 0\nspeed = 100\nwakes = 4";
    assert_eq!(feats(ring, "e e s s w w n n e e s s w w"), [Feat::Circle]);
}

#[test]
fn the_third_job_teaches_a_knack_that_is_not_for_sale_and_only_if_it_is_done() {
    let mut career = Career::new(3);
    career.choose_thief(Thief::Watcher);
    settled(&mut career, &played("@>", "e"));
    let board = career.board();
    let [None, None, Some(knack)] = [0, 1, 2].map(|index| board[index].teaches) else { panic!("{board:?}") };
    assert!(career.fence().iter().all(|it| it.0 != Ware::Knack(knack)));
    career.buy(career.fence().last().unwrap().0).unwrap();
    assert_eq!(career.board(), board);
    let learns_by = |moves| {
        let mut career = career.clone();
        career.job = Some(Contract { terms: board[2].clone(), ..contract() });
        career.settle(&played("@>", moves));
        career.knacks.contains(&knack)
    };
    assert_eq!(["e", "wait"].map(learns_by), [true, false]);
}

#[test]
fn no_place_is_offered_under_a_name_that_has_been_robbed() {
    let (mut career, won) = (Career::new(1), played("@>", "e"));
    career.choose_thief(Thief::Watcher);
    let terms = career.board().remove(0);
    let robbed = Contract::of(&Heist::new(terms.clone()));
    career.job = Some(robbed.clone());
    career.settle(&won);
    let elsewhere = Place::VARIANTS.iter().copied().find(|&place| place != terms.place);
    career.job = Some(Contract { terms: Terms::of_one_job(0, Tier::FIRST, elsewhere), ..contract() });
    career.settle(&won);
    let boards = (0..20).flat_map(|seed| {
        career.seed = seed;
        career.board()
    });
    let again = boards.into_iter().find(|it| it.place == terms.place).unwrap();
    assert_ne!(Heist::new(Terms { robbed: again.robbed, ..terms }).title(), robbed.title);
}

#[test]
fn tools_cost_more_with_each_job_and_knacks_do_not() {
    let mut career = Career::new(3);
    career.choose_thief(Thief::Watcher);
    let prices = [(); 5].map(|()| {
        settled(&mut career, &played("map = '@>'", "e"));
        [Ware::Tool(Item::Lodestone), Ware::Knack(Knack::Tidy)].map(|ware| career.price(ware))
    });
    assert_eq!(prices, [[90, 200], [120, 200], [150, 200], [180, 200], [210, 200]]);
}

const WARDER: &str = "map = '@.g....>'\n[player]\nhabits = ['covet', 'doze']\nitems = ['gold']\n\
    [legend.g]\nname = 'Gil'\nroutines = ['rouse', 'return', 'patrol']\npatrol = []\nfacing = 'e'";
const TRADE_AND_TOSS: &str = "trade:2,0:covet:rouse toss:5,0 wait*3";

#[test]
fn the_habits_carry_over_and_the_one_that_was_leaned_on_is_refused_for_two_jobs() {
    let mut career = Career::new(1);
    career.choose_thief(Thief::Watcher);
    assert_eq!(career.board()[0].habits, Thief::Watcher.habits());
    settled(&mut career, &played(WARDER, TRADE_AND_TOSS));
    assert_eq!(career.past[0].story, ["You gave Gil covet, and took rouse.", "Gil went for your coin."]);
    assert_eq!(career.board()[0].habits, [Routine::Rouse, Routine::Doze]);
    for refused in [&[Routine::Covet][..], &[Routine::Covet], &[]] {
        assert!(career.board().iter().all(|terms| terms.refused == refused));
        settled(&mut career, &played(WARDER, "wait"));
    }
}

#[test]
fn a_habit_that_acts_with_no_help_from_the_player_is_not_learnt_from_or_paid_for() {
    let dozer = "dark = true\nmap = '@>#g'\n[legend.g]\nroutines = ['doze', 'patrol']\npatrol = []";
    assert_eq!(Deeds::of(&played(dozer, "wait*5 e")).story.most_used_habit(), None);
    let fooling = |text: &str, moves: &str| pay_for(&played(text, moves)).parts()[4];
    assert_eq!(fooling(dozer, "wait*5 e"), ("habits used", 0));
    assert_eq!(
        fooling(&WARDER.replace("@.g....>", ">@g....."), "trade:2,0:covet:rouse toss:5,0 wait w"),
        ("habits used", 24)
    );
}

#[test]
fn giving_up_pays_nothing_and_each_job_given_up_hastens_the_last() {
    let mut career = Career::new(1);
    (0..5).for_each(|job| {
        settled(&mut career, &played(if job < 2 { WARDER } else { "@>" }, if job < 2 { "wait" } else { "e" }))
    });
    assert_eq!(career.past[0].pay.total(), 0);
    assert!(career.board().iter().all(|terms| terms.pressure_interval() == 24));
}

#[test]
fn a_part_used_quiver_is_not_refilled() {
    let mut career = Career::new(1);
    settled(
        &mut career,
        &played("map = '@.o'\nplayer.items = ['bolts', 'bolts']\nlegend.o.sight = 0", "shoot:2,0"),
    );
    assert_eq!(career.kit().collect::<Vec<_>>(), [(Item::Bolts, 1)]);
}

#[test]
fn two_of_one_habit_are_both_carried_into_the_next_job() {
    let mut career = Career::new(3);
    settled(&mut career, &played("map = '@>'\nplayer.habits = ['covet', 'covet']", "e"));
    let terms = Terms { tier: Tier::FIRST, ..career.board().remove(0) };
    assert_eq!(career.take(&Heist::new(terms)).kit.habits, [Routine::Covet; 2]);
}

fn pay_for(timeline: &Timeline) -> Pay {
    Pay::of(&contract(), timeline, &Deeds::of(timeline))
}

#[test]
fn a_knack_is_left_to_earn_however_many_the_thief_has_bought() {
    let mut career = Career::new(3);
    career.choose_thief(Thief::Watcher);
    career.knacks.extend([Knack::LongReach, Knack::Keyhole, Knack::Haggler]);
    settled(&mut career, &played("map = '@>'", "e"));
    let for_sale =
        career.fence().into_iter().filter_map(|it| if let Ware::Knack(it) = it.0 { Some(it) } else { None });
    let offered: Vec<Knack> = for_sale.chain(career.board()[2].teaches).collect();
    assert!(offered.len() == 2 && offered.contains(&Knack::Shade) && offered.contains(&Knack::Vanish));
}

#[test]
fn the_fence_lends_one_habit_that_the_thief_lacks_and_takes_back_whichever_is_third() {
    let mut career = Career::new(3);
    career.choose_thief(Thief::Watcher);
    settled(&mut career, &played("@>", "e"));
    let (board, loans) = (career.board(), career.fence());
    let [(Ware::Habit(first), 1), (second @ Ware::Habit(_), 1), ..] = loans[..] else { panic!("{loans:?}") };
    assert!(!career.habits().contains(&first));
    assert_eq!([Ware::Habit(first), second].map(|ware| career.buy(ware).is_ok()), [true, false]);
    assert_eq!(career.board(), board);
    let heist = Heist::new(Terms { tier: Tier::FIRST, ..board[0].clone() });
    assert_eq!(career.take(&heist).kit.habits, [Routine::Covet, Routine::Gossip, first]);
    career.settle(&played(&WARDER.replace("'doze'", "'doze', 'tail'"), "trade:2,0:tail:rouse"));
    assert_eq!((career.habits(), career.borrowed()), (vec![Routine::Covet, Routine::Doze], None));
}

#[test]
fn the_daily_seed_is_the_date_in_utc() {
    let seed = |seconds| Seed::Daily.number(Duration::from_secs(seconds));
    assert_eq!([951_868_799, 951_868_800, 1_798_245_000].map(seed), [20000229, 20000301, 20261226]);
}
