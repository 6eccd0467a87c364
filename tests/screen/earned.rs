//! Earned minds, and the preview of a tool, on the screen and in plain play.

use lastknown::internals::game::{Insight, Knowledge, KnowledgeCache};
use lastknown::internals::ui::event::Opening;
use lastknown::internals::ui::screen::Request;
use lastknown::{Game, Level, MonsterId, Playthrough};
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::support::rig::{Rig, level, mine};
use crate::support::worlds::*;

const WIDE: (u16, u16) = (160, 24);
const WATCH: &str = "minds = 'earned'\nmap = '''\n@.....g....1#o\n.###########\n.###########'''\n\
                     [legend.g]\npatrol = ['1', 'g']\nsight = 2\n[player]\n";

#[test]
fn a_mind_shows_in_part_while_in_view_and_whole_once_read_even_out_of_view() {
    let rig = Rig::new(level(WATCH)).press(". .").shows("It walks to waypoint").shows("(unread)");
    rig.lacks("loses you").lacks("orc").press("j j").lacks("g guard");
    let rig = Rig::new(level(WATCH)).press(".*4").shows("You have read the guard.").press("j j");
    rig.shows("loses you").press("D").shows("you know").press("Tab Tab").lacks("unranked");
}

#[test]
fn seeing_everything_asks_first_and_marks_the_game_as_unranked() {
    let rig = Rig::new(level(WATCH)).press("V").shows("unranked").press("n").lacks("orc");
    rig.press("V y").shows("orc").press("V").shows("unranked").lacks("orc");
}

#[test]
fn monsters_are_numbered_in_the_order_in_which_they_were_met() {
    let text = "minds = 'earned'\nmap = 'g#g.+@.g'\n[legend.g]\nsight = 0\nspeed = 0";
    Rig::new(level(text)).press("h").shows("guard 1").shows("guard 2").lacks("guard 3");
}

fn kit(map: &str, item: &str, rest: &str) -> String {
    format!("map = '''{map}'''\n[player]\nitems = ['{item}']\n{rest}")
}

#[test]
fn the_list_of_tools_tells_whom_each_can_fool_of_those_who_have_been_read() {
    let minds = "[legend.g]\npatrol = []\nfacing = 'e'\n[legend.o]\nsight = 0\nroutines = ['chase']";
    let text = format!("minds = 'earned'\n{}", kit("o.@...g..", "stone", minds));
    let rig = Rig::new(level(&text)).press("r").shows("Throw it to make a").lacks("works on");
    rig.press("Esc .*4 r").shows_at(WIDE, "works on the guard").shows_at(WIDE, "does not");
}

#[test]
fn a_relic_goes_by_the_name_that_its_level_gives_it() {
    let rig = Rig::new(level("relic = 'the black ledger'\nmap = '@.*.>'"));
    let rig = rig.press("x l l").shows("The black ledger.").press("Esc * l");
    rig.shows("You picked up the black ledger.");
    Rig::new(level("map = '@*.>'")).press("l").shows("You picked up a relic.");
}

#[test]
fn aiming_shows_what_would_come_of_it_and_costs_no_turn() {
    let text = kit("@g.......", "decoy", "[legend.g]\npatrol = []\nfacing = 'e'");
    let rig = Rig::new(level(&text)).press("r Enter").shows("would take").shows("∘ ∘ ∘").shows("Turn 0 ");
    rig.press("Enter")
        .shows("The guard took the decoy for you.")
        .shows("Fooling them")
        .shows("§")
        .shows("It takes the decoy");
    Rig::new(level(&kit("@.....", "lodestone", ""))).press("r Enter").shows("would draw");
}

#[test]
fn the_preview_of_a_false_trail_looks_past_the_hound_that_would_catch_a_waiting_player() {
    let text = kit("h@.......\n##.######", "scent", "[legend.h]\nsight = 0\nwakes = 3\nroutines = ['track']");
    Rig::new(level(&text)).press("l r Enter").shows_at(WIDE, "would find your trail");
}

#[test]
fn the_preview_of_smoke_lifts_the_tint_and_that_of_chalk_shows_the_waypoint() {
    let guard = "[legend.g]\npatrol = []\nfacing = 'w'\nsight = 6";
    Rig::new(level(&kit("@......g", "smoke", guard))).press("r Enter l*5").shows_at(WIDE, "5 tiles would");
    let text = kit("@..1....g", "chalk", "[legend.g]\nsight = 0\npatrol = ['1', 'g']");
    Rig::new(level(&text)).press("r Enter h*9 l").shows_at(WIDE, "◇  waypoint");
}

#[test]
fn a_whisper_tells_beforehand_what_it_would_do_on_seeing_the_player() {
    let text = kit("@o....", "whisper", "[legend.o]\nfacing = 'e'\ncone = 90\nroutines = ['chase', 'flee']");
    let rig = Rig::new(level(&text)).press("r Enter Enter").shows_at(WIDE, "On seeing you it would flee.");
    let rig = rig.press("l").shows_at(WIDE, "On seeing you it would chase.");
    rig.press("1 Enter").shows("struck out").shows("Turn 1 ");
}

#[test]
fn the_key_to_steal_is_offered_when_it_would_work_and_a_fallen_monster_shows_its_count() {
    let rig = Rig::new(level("rules = 2\nmap = '@p..'\n[legend.p]\npatrol = []\nfacing = 'e'"))
        .shows("Enter steal");
    rig.press("s")
        .shows("You stole a key from the porter.")
        .shows("Kit      key")
        .press("l")
        .shows("@ †")
        .shows("up in 40");
}

#[test]
fn plain_play_has_the_preview_and_the_earned_minds() {
    let mut plain = Rig::plain(&format!("{WATCH}items = ['stone']"), mine());
    let text = plain.answer("mind:1 mind:2 wait wait wait wait mind:1 preview:throw:7,0 preview:throw:0,9");
    let expected = [
        "keep it in plain view for 4 more turns",
        "You know of no monster number 2",
        "Not chase: cannot see you",
        "The guard would investigate the noise",
        "That is too far.",
    ];
    assert!(expected.iter().all(|words| text.contains(words)) && !text.contains("orc"), "{text}");
}

/// Every cell, with its colours, after each of these keys.
fn frames(game: &Game) -> Vec<Buffer> {
    let mut rig = Rig::new(Request::Play(Opening::Resumed(Playthrough::new(game.clone()).into())));
    let mut frames = Vec::new();
    for keys in ["", "]", "t l l j", "Esc x h k", "Esc M", "Esc Tab"] {
        rig = rig.press(keys);
        frames.push(Buffer::empty(Rect::new(0, 0, 80, 24)));
        rig.app.draw(frames.last_mut().unwrap());
    }
    frames
}

/// What the thief knows whoever causes it: the tint, the marks, light and footsteps.
fn signs(game: &Game) -> String {
    let (cache, view) = (KnowledgeCache::new(Insight::Senses), game.view());
    let knows = Knowledge::new(game, &cache);
    let lit: Vec<bool> = view.tiles_in_sight().map(|pos| view.light().shines_on(pos)).collect();
    let throw = knows.hazard(lastknown::Command::Throw(view.pos().x + 2, view.pos().y + 1));
    format!(
        "{:?}",
        (view.watched(), Vec::from_iter(knows.hazards_with_dashes()), throw, lit, view.footsteps())
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_change_that_the_thief_cannot_know_of_changes_nothing_on_the_screen(mut world in world(any_monster(), 10), moves in any_moves(30)) {
        world.settings = "minds = 'earned'\n".into();
        let mut game = world.game();
        for whim in moves {
            let _ = game.step(whim.in_game(&game));
        }
        let cache = KnowledgeCache::new(Insight::Earned);
        let knows = Knowledge::new(&game, &cache);
        let is_unknown = |id: MonsterId| knows.mind(id).is_none();
        prop_assume!(game.inspect().any(|it| is_unknown(it.id())));

        // Every unknown monster goes, and so does every item that has never been seen.
        let mut state = game.state().clone();
        state.monsters.retain(|it| !is_unknown(it.id));
        state.fallen.retain(|it| knows.fallen().contains(it));
        for &(pos, item) in game.state().world.items.all().iter().filter(|item| knows.tile(item.0).is_none()) {
            state.world.items.take(pos, item);
        }
        // And the level has one more, of a kind that they have not met.
        let last = world.monsters.last().map_or(0, |it| it.0);
        let text = world.text(START) + format!("[[monsters]]\nat = [{}, {}, 1]\nkind = 'wraith'", WIDTH - 1, HEIGHT - 1).as_str();
        prop_assume!(last < 2 * WIDTH * HEIGHT - 1);
        let other = Game::resume(Level::parse("world", &text).unwrap().into(), state);
        prop_assume!(signs(&game) == signs(&other));
        prop_assert_eq!(frames(&game), frames(&other));
    }
}

#[test]
fn a_read_monster_stays_on_the_map_with_the_inspector_shut_and_a_changed_round_is_not_blamed_on_chalk() {
    let text =
        "minds = 'earned'\nmap = '*@/.g.1..2'\n[legend.g]\nsight = 0\npatrol = ['1']\nsecond_round = ['2']";
    let rig = Rig::new(level(text)).press(".*4 c h .").shows("It walks to waypoint 1 of 1");
    rig.press("Tab").shows("g→");
}
