//! The data folder of release 59d0c22, which every later one must open whole. See `README.md`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Recording, compare, files};
use crate::support::{Home, assert_says, body};

/// The folder in which the frozen pack and the level `alone.txt` were played.
const OLD_FOLDER: &str = "/tmp/levels";

fn frozen(path: &str) -> PathBuf {
    super::frozen("59d0c22").join(path)
}

/// A home with the frozen pack, and with the data folder as 59d0c22 would have left it had the pack been played there.
///
/// That release knew a level by the CRC-32 of its full path, so those numbers change with the folder.
fn old_home() -> Home {
    let home = Home::with("alone.txt", "#@...>#\n");
    let folder = home.0.path().canonicalize().unwrap();
    let mut changes = Vec::new();
    for name in ["week-one/porch.txt", "week-one/hall.toml", "week-one/yard.txt", "week-one", "alone.txt"] {
        let old = format!("{OLD_FOLDER}/{name}");
        let new = folder.join(Path::new(name).iter().collect::<PathBuf>()).to_str().unwrap().to_owned();
        let [old_hash, new_hash] = [&old, &new].map(|path| crc32fast::hash(path.as_bytes()));
        changes.push((format!("-{old_hash:08x}"), format!("-{new_hash:08x}")));
        changes.push((format!(":{old_hash}"), format!(":{new_hash}")));
        changes.push((Value::from(old).to_string(), Value::from(new).to_string()));
    }
    let moved = |text: &str| changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    for (from, to) in [("data", "saves"), ("data/finished", "saves/finished")] {
        for (name, bytes) in files(&frozen(from)) {
            home.write(&format!("{to}/{}", moved(&name)), resealed(&moved(str::from_utf8(&bytes).unwrap())));
        }
    }
    for (name, bytes) in files(&frozen("week-one")) {
        home.write(&format!("week-one/{name}"), bytes);
    }
    home
}

/// A stored file with the checksum of its body, which has no blanks between its tokens.
fn resealed(file: &str) -> String {
    let (format, rest) = file.split_once(r#","checksum":"#).unwrap();
    let body = rest.split_once(r#","body":"#).unwrap().1.strip_suffix("}\n").unwrap();
    format!("{format},\"checksum\":\"{:08x}\",\"body\":{body}}}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn a_career_between_jobs_keeps_its_gold_its_kit_its_past_and_its_rank() {
    let home = old_home();
    for name in ["saves/career.save", "saves/career.save.bak"] {
        home.write(name, fs::read(frozen("career-between-jobs.save")).unwrap());
    }
    let told = home.plain("career", "");
    assert_says(&told, &["Watcher", "Job 3 of 6", "208 gold", "stone ×5", "chalk ×2", "whisper", "glance"]);
    assert_says(&told, &["The Plague Crypt", "Paid 104"]);
    assert!(!told.contains("unranked"), "{told}");
    assert_eq!(body(&home.path("saves/career.save"))["practice"], false);
}

#[test]
fn a_career_inside_a_job_plays_on_is_paid_and_adds_to_the_old_records() {
    let (home, job) = (old_home(), Recording::named("59d0c22", "career-in-a-job"));
    let told = home.plain("career", &(job.moves_after(job.saved_after) + " leave"));
    assert_says(&told, &["Paid 148", "Job 4 of 6", "356 gold", "stone ×5"]);
    assert_eq!(body(&home.path("saves/career.save"))["practice"], false);

    let (then, now) = (body(&frozen("data/careers.json")), body(&home.path("saves/careers.json")));
    for list in ["runs", "feats"] {
        compare(&then[list], &now[list]).unwrap();
    }
    let tried = home.plain("play --seed 34 --tier 2", "");
    assert_says(&tried, &["unranked"]);
}

#[test]
fn a_pack_goes_on_in_its_half_played_level() {
    let home = old_home();
    let told = home.plain("play week-one", "no\ne e e e e e next");
    assert_says(&told, &["yard.", "Turn 3.", "You won in 9 turns", "attic."]);
    assert!(!told.contains("porch") && !told.contains("The long hall"), "{told}");
}

#[cfg(unix)]
#[test]
fn the_menu_shows_the_old_records_and_settings_before_and_after_later_wins() {
    use crate::program::terminal::Terminal;

    let home = old_home();
    let page = |name: &str, rows: &[&[&str]]| {
        let mut terminal = Terminal::tall_menu(&home);
        terminal.click_on(name);
        rows.iter().for_each(|row| _ = terminal.shows_in_one_row(row));
    };
    // The frozen settings ask for ASCII, in which a tick is `+`.
    let check = || {
        Terminal::tall_menu(&home)
            .shows_in_one_row(&["The night watch", "+ 41", "on its old map"])
            .shows_in_one_row(&["Two corners", "+ 35"])
            .shows_in_one_row(&["Lights out", "+ 44", "on its old map"])
            .shows_in_one_row(&["Five ghosts", "1 of 6"]);
        Terminal::open(&home, "play week-one")
            .shows_in_one_row(&["porch", "+  6"])
            .shows_in_one_row(&["The long hall", "+ 11"]);
        page("Settings", &[&["Theme", "light"], &["Glyphs", "ASCII"], &["Motion", "off"]]);
        page("Recent levels", &[&["alone"], &["Week one"]]);
        page("Saved games", &[&["Career 35", "job 3"]]);
        page("Replays", &[&["The Round House", "turn 218"], &["Harrow Court", "turn 283"], &["porch", "6"]]);
        page(
            "Scores",
            &[
                &["1055", "Watcher, 6 done", "31"],
                &["87", "died", "Acrobat, 1 done", "32"],
                &["213", "tier 2, crypt", "34"],
                &["89", "tier 1, counting house", "33", "unranked"],
                &["+ A job done unseen"],
                &["+ A whole career"],
            ],
        );
    };
    check();
    let lesson = Recording::named("59d0c22", "fallen");
    home.plain("resume saves/fallen.save", &lesson.moves_after(lesson.saved_after));
    home.plain("play week-one", "no\ne e e e e e");
    check();
    Terminal::tall_menu(&home).shows_in_one_row(&["Man down", "+ 53"]);
    Terminal::open(&home, "play week-one").shows_in_one_row(&["yard", "+  9"]);
}
