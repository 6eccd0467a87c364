//! Saves: what comes back, and what happens to a bad one.

use lastknown::{Game, Level, Outcome, Playthrough};

use crate::support::{Home, body, commands, long_form, repository, scaled, sealed};

const LEVEL: &str = "#@....o..>#\n#..h......#";

fn saved() -> Home {
    let home = Home::with("level.txt", LEVEL);
    home.trace("level.txt --save a.save", "e n s");
    home
}

#[test]
fn a_resumed_game_goes_on_hash_for_hash_in_a_new_process_with_the_level_gone() {
    let home = saved();
    let whole = home.trace("level.txt", "e n s w wait");
    std::fs::remove_file(home.path("level.txt")).unwrap();
    home.write("indented", home.read("a.save").replace(r#""state":{"#, "\"state\" : {\r\n  "));
    for save in ["a.save", "indented"] {
        assert_eq!(home.trace(&format!("--resume {save}"), "w wait"), whole[3..]);
    }
    assert_eq!(body(&home.path("a.save"))["moves"], "e s", "the refused move is left out");
}

#[test]
fn every_seed_comes_back_whole() {
    let home = Home::with("level.txt", "@#.....\n##..o..\n##.....");
    let mut endings = Vec::new();
    for seed in [0, 1 << 32, u64::MAX] {
        home.trace(&format!("level.txt --seed {seed} --save a.save"), "wait");
        let ending = home.trace("--resume a.save", "wait*9").pop();
        assert_eq!(ending, home.trace(&format!("level.txt --seed {seed}"), "wait*10").pop());
        assert!(!endings.contains(&ending));
        endings.push(ending);
    }
}

#[test]
fn a_save_cut_or_changed_at_any_byte_is_refused_or_is_the_same_game() {
    let home = saved();
    let (path, whole) = (home.path("b.save"), home.read("a.save").into_bytes());
    let hash = Playthrough::load(&home.path("a.save")).unwrap().game().hash();
    // This takes every fifth byte, or every byte if the tests are thorough.
    for index in (0..whole.len()).rev().step_by(5 / scaled(5) as usize) {
        let mut changed = whole.clone();
        changed[index] ^= 1 << (index % 7);
        for bytes in [&whole[..index], &changed] {
            std::fs::write(&path, bytes).unwrap();
            match Playthrough::load(&path) {
                Ok(loaded) => assert_eq!((loaded.game().hash(), index + 1), (hash, whole.len())),
                Err(error) => assert!(error.to_string().contains("b.save: it ")),
            }
        }
    }
}

#[test]
fn a_save_that_is_newer_damaged_or_unwritable_is_refused_by_name_and_never_written_over() {
    let home = saved();
    let newer = home.read("a.save").replace(r#""format":3"#, r#""format":99"#);
    for (contents, words) in [(newer.as_str(), "format 99"), ("{\"format\":1", "damaged"), (LEVEL, "no save")]
    {
        home.write("b.save", contents);
        home.run("trace --resume b.save").fails_with(words);
        home.run("resume b.save --plain").fails_with(words);
        home.run("trace level.txt --save b.save").fails_with("left as it is");
        assert_eq!(home.read("b.save"), contents);
    }
    home.run("trace level.txt --save level.txt/a.save").fails_with("cannot write");
}

#[test]
fn the_example_of_every_released_format_opens_whole_and_plays_on() {
    let examples = [
        ("format-1-lesson.save", "The counting house", 40),
        ("format-1-heist.save", "Heist 1", 150),
        ("format-2-tools.save", "Every tool", 15),
        ("format-3-trade.save", "Both halves", 30),
    ];
    for (name, title, turn) in examples {
        let mut loaded = Playthrough::load(&repository("saves/examples").join(name)).unwrap();
        assert_eq!((loaded.game().level().name(), loaded.game().turn()), (title, turn));
        assert!(loaded.step("wait".parse().unwrap()).is_ok());
        loaded.rewind_to(0);
        assert_eq!(loaded.game().turn(), 0, "{name} has lost its history");
    }
}

#[test]
fn a_death_can_be_taken_back_after_a_resume() {
    let home = Home::new();
    let mut playthrough = Playthrough::new(Game::new(Level::parse("f", &long_form(&["@T"], "")).unwrap(), 0));
    commands("wait*3").into_iter().for_each(|command| _ = playthrough.step(command));
    playthrough.save(&home.path("a.save")).unwrap();
    let mut loaded = Playthrough::load(&home.path("a.save")).unwrap();
    assert_eq!(loaded.game().outcome(), Outcome::Dead);
    loaded.rewind_to(2);
    assert_eq!((loaded.game().outcome(), loaded.game().view().hp()), (Outcome::Playing, 2));
}

#[test]
fn a_save_of_any_size_opens_and_a_large_file_that_is_none_is_not_read() {
    const LARGE: usize = 129 << 20;
    let old = std::fs::read_to_string(repository("saves/examples/format-1-lesson.save")).unwrap();
    let home = Home::with("a.save", old + " ".repeat(LARGE).as_str());
    assert_eq!(Playthrough::load(&home.path("a.save")).unwrap().game().turn(), 40);
    std::fs::File::create(home.path("a.save")).unwrap().set_len(LARGE as u64).unwrap();
    home.run("trace --resume a.save").fails_with("over the limit");
}

#[cfg(unix)]
#[test]
fn a_save_is_written_through_a_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = saved();
    symlink("a.save", home.path("link.save")).unwrap();
    let ways =
        [(0o664, "resume link.save --plain"), (0o640, "trace --resume link.save --save link.save --moves -")];
    for ((mode, args), turn) in ways.into_iter().zip(3..) {
        std::fs::set_permissions(home.path("a.save"), PermissionsExt::from_mode(mode)).unwrap();
        assert_eq!(home.feed(&args.split(' ').collect::<Vec<_>>(), "wait\n").status, 0);
        assert!(home.path("link.save").is_symlink());
        assert_eq!(Playthrough::load(&home.path("a.save")).unwrap().game().turn(), turn);
        assert_eq!(home.path("a.save").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_trace_keeps_a_copy_of_a_history_that_it_cannot_replay() {
    let home = Home::with("l", "@....>\n......");
    home.trace("l --save s", "e");
    let altered = sealed(3, &body(&home.path("s")).to_string().replace(r#""moves":"e""#, r#""moves":"s""#));
    home.write("s", &altered);
    let ran = home.run("--saves d trace --resume s --save s --moves e");
    assert!(ran.status == 0 && ran.err.contains("no longer reproduce"), "{}", ran.err);
    let kept = home.path("d/finished").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), altered);
}

#[test]
fn a_level_is_found_however_the_accents_of_its_name_are_encoded() {
    let home = Home::with("e\u{301}te\u{301}/cafe\u{301}.txt", "@>");
    assert_eq!(home.trace("\u{e9}t\u{e9}/caf\u{e9}.txt", "e")[1]["outcome"], "won");
}
