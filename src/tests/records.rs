//! Finished games: their results, and their replays.

use std::fs;

use super::rig::{Rig, heist, launch};
use crate::platform::store::Store;
use crate::save::Origin;
use crate::ui::event::Opening;
use crate::ui::screen::Request;

fn store(rig: &Rig) -> Store {
    Store { folder: rig.saves.path().into() }
}

/// Makes a write to this name fail, as a full disk would, until the result is called.
fn block(rig: &Rig, name: &str) -> impl FnOnce() + use<> {
    let path = rig.saves.path().join(name);
    if name == "finished" { fs::write(&path, "") } else { fs::create_dir(&path) }.unwrap();
    move || fs::remove_dir(&path).or_else(|_| fs::remove_file(&path)).unwrap()
}

#[test]
fn a_score_is_tried_again_with_each_save_and_counts_once_whichever_write_failed() {
    for name in ["heist.save.bak", "scores.json", "scores.json.bak", "finished"] {
        let rig = Rig::new(heist("@>"));
        // The first save would race with the blockage.
        rig.host.saver.save_now().unwrap();
        let _ = fs::remove_file(rig.saves.path().join(name));
        let free = block(&rig, name);
        let rig = rig.press("l S").shows("Not saved!");
        free();
        let rig = rig.press("S S").shows("Saved.");
        let store = store(&rig);
        let saves = rig.close();
        assert_eq!((store.scores().unwrap().runs.len(), store.finished().count()), (1, 1), "{name}");
        let read = |name| fs::read(saves.path().join(name)).unwrap();
        assert_eq!(read("scores.json"), read("scores.json.bak"));
    }
}

#[test]
fn a_win_that_could_not_be_noted_is_noted_on_the_way_out_even_if_it_was_given_up() {
    for keys in ["l", "l Esc y"] {
        let rig = Rig::new(Request::Play(Opening::Level(launch("@>", Origin::Lesson("orc".into())))));
        let free = block(&rig, "progress.json");
        let rig = rig.press(keys);
        free();
        let (store, _saves) = (store(&rig), rig.close());
        assert_eq!(store.progress().unwrap().lessons["orc"].turns, 1, "{keys}");
    }
}

#[test]
fn scores_of_a_newer_release_are_left_alone_and_do_not_fail_every_later_save() {
    let rig = Rig::new(heist("@>"));
    let scores = rig.saves.path().join("scores.json");
    fs::write(&scores, r#"{"format":99}"#).unwrap();
    let rig = rig.press("l").shows("Not saved!").press("S").shows("Saved.");
    assert_eq!(store(&rig).finished().count(), 1);
    assert_eq!(fs::read_to_string(scores).unwrap(), r#"{"format":99}"#);
}

#[test]
fn the_menu_deletes_the_chosen_replay_only_after_a_yes_and_keeps_its_score() {
    let rig = Rig::new(heist("@>")).press("l");
    let (store, finished) = (store(&rig), rig.saves.path().join("finished"));
    let torn = fs::File::create(finished.join("torn.save")).unwrap();
    torn.set_modified(std::time::UNIX_EPOCH).unwrap();
    let count = || finished.read_dir().unwrap().count();

    let rig = rig.press("Esc End Up Up Enter").shows("Delete delete");
    let rig =
        rig.press("Delete").shows("Delete this replay for good?").press("Enter Delete n Delete Delete Esc");
    assert_eq!(count(), 2);
    let rig = rig.press("Down Delete").shows("torn.save").press("y").shows("won on turn 1");
    assert!(count() == 1 && !finished.join("torn.save").exists());
    let _rig = rig.press("Delete y").shows("There are none yet.").press("Delete y Esc").shows("▸Replays");
    assert_eq!((count(), store.scores().unwrap().runs.len()), (0, 1));
}
