//! Long work: its answer reaches whoever asked, whatever is on top, and the player is never held up.

use lastknown::internals::level::{LESSONS, Level};
use lastknown::internals::session::{JobRequest, News, Seed};
use lastknown::internals::solver::{Effort, solve};
use lastknown::internals::ui::event::{FrontEnd, Opening, UiEvent};
use lastknown::internals::ui::input::actions::KeyAction;
use lastknown::internals::ui::input::key::{KeyCombo, Press};
use lastknown::internals::ui::input::keymap::Keymap;
use lastknown::internals::ui::screen::Request;

use crate::support::rig::{Rig, dark, launch, lesson, level, mine};

fn key(name: &str) -> UiEvent {
    UiEvent::Key(KeyCombo::parse(name).unwrap(), Press::Fresh)
}

fn edit(text: &str) -> UiEvent {
    let level = Level::parse("mine", text)
        .map(|_| lastknown::internals::session::LevelPreview::of(launch(text, mine()), &false.into()));
    UiEvent::News(News::Edited(Box::new(lastknown::internals::session::Edit { origin: mine(), level })))
}

#[test]
fn a_heist_that_is_ready_while_the_key_files_error_is_read_starts_beneath_it() {
    let job =
        JobRequest { seed: Seed::Given(1), ..JobRequest::any(lastknown::internals::generate::Tier::FIRST) };
    let rig = Rig::with(Request::Play(Opening::Heist(job)), dark(), "wait = 7");
    rig.shows("The key file is not used").press("Esc").shows("Turn 0");
}

#[test]
fn a_way_out_that_is_found_while_help_is_open_is_there_afterwards() {
    let mut rig = Rig::new(lesson("terminator")).press("l*16 y .*9");
    rig.is_slow = true;
    let mut rig = rig.press("w End j*9").shows("looking for").press("?");
    rig.is_slow = false;
    rig.shows("Help").press("Esc").shows("replay").lacks("looking for");
}

#[test]
fn a_hint_for_a_turn_that_has_passed_is_called_off() {
    let mut rig = Rig::new(lesson("orc"));
    rig.is_slow = true;
    let mut rig = rig.press("a").shows("looking for a hint").press(".");
    rig.is_slow = false;
    rig.lacks("Hint:").press("a").shows("Hint:");
}

#[test]
fn an_edit_made_while_the_opening_question_is_up_is_not_missed() {
    let saves = Rig::new(level("@...>")).press("l").close();
    let mut rig = Rig::on(saves, level("@...>")).shows("is in progress");
    rig.send(edit("name = 'Edited'\nmap = '@.>'"));
    rig.press("y").shows("Edited");
}

#[test]
fn a_broken_edit_shows_in_its_own_level_and_no_other() {
    let mut rig = Rig::new(level("@...>"));
    rig.send(edit("map = 7"));
    let mut rig = rig.shows("error").press("Esc Down Enter").shows("The night watch");
    rig.send(edit("map = 8"));
    assert!(!rig.screen(80, 24).contains("error"));
}

#[test]
fn going_back_from_the_next_lessons_question_returns_to_the_win() {
    let saves = Rig::new(lesson(LESSONS[1].stem)).press(".").close();
    let mut rig = Rig::on(saves, lesson(LESSONS[0].stem));
    let game = lastknown::internals::session::Launch::lesson(LESSONS[0]).unwrap().game();
    for command in solve(&game, Effort::best_within(400_000)).0.moves().unwrap() {
        let action = match command {
            lastknown::internals::game::Command::Move(dir) => KeyAction::Move(dir),
            _ => lastknown::internals::ui::input::actions::Verb::Wait.into(),
        };
        rig = rig.press(&Keymap::default().name(action));
    }
    let rig = rig.shows("You won").press("Enter").shows("is in progress").press("Esc").shows("You won");
    assert!(rig.app.is_running());
}

#[test]
fn any_key_stops_a_journey_and_plays_no_turn() {
    let corridor = format!("@{}>", ".".repeat(60));
    let mut rig = Rig::new(level(&corridor));
    for event in [key("L"), UiEvent::Tick, UiEvent::Tick, key("l")] {
        rig.workers.deliver(&mut rig.app, event);
    }
    rig.shows("Turn 2 ").shows("You stop.");
}
