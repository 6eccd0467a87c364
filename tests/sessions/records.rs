//! Finished games on the screen: a record that cannot be written, and deleting a replay.

use std::fs;

use lastknown::internals::save::Scores;

use crate::support::rig::{Rig, heist};

#[test]
fn a_score_that_cannot_be_written_is_reported_until_it_is() {
    let rig = Rig::new(heist("@>"));
    let scores = rig.saves.path().join("scores.json");
    fs::create_dir(&scores).unwrap();
    let rig = rig.press("l").shows("Not saved!");
    fs::remove_dir(scores).unwrap();
    assert_eq!(rig.press("S").shows("Saved.").store().record::<Scores>().unwrap().runs.len(), 1);
}

#[test]
fn the_menu_deletes_the_chosen_replay_only_after_a_yes_and_keeps_its_score() {
    let rig = Rig::new(heist("@>")).press("l");
    let (store, finished) = (rig.store(), rig.saves.path().join("finished"));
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
    assert_eq!((count(), store.record::<Scores>().unwrap().runs.len()), (0, 1));
}
