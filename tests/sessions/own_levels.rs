//! The player's own levels on the screen: browsing, packs and live tuning.

use std::fs;

use lastknown::internals::save::{Origin, Playthrough, seal_text};
use lastknown::internals::session::{Edit, Launch, LevelPreview, ListAddress, News};
use lastknown::internals::ui::event::{Opening, UiEvent};
use lastknown::internals::ui::screen::Request;
use tempfile::TempDir;

use crate::support::rig::{Rig, launch, level, mine};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

impl Rig {
    fn select(mut self, label: &str) -> Self {
        for _ in 0..20 {
            if self.screen(80, 24).contains(&format!("▸{label}")) {
                return self;
            }
            self = self.press("j");
        }
        panic!("no {label} in\n{}", self.screen(80, 24))
    }

    fn edited(mut self, text: &str) -> Self {
        self.send(UiEvent::News(News::Edited(Box::new(Edit {
            origin: mine(),
            level: Ok(LevelPreview::of(launch(text, mine()), &false.into())),
        }))));
        self
    }
}

#[test]
fn a_level_is_seen_before_it_is_opened_and_is_found_again() {
    let files =
        folder(&[("deep/bad.txt", "@%>"), ("deep/good.toml", "brief = 'Tread softly.'\nmap = '@:~*#>'")]);
    let rig =
        Rig::new(Request::Browse(ListAddress::Folder(files.path().into()))).select("deep/").press("Enter");
    let rig = rig.select("bad.txt").shows("unknown glyph").press("Enter").shows("does not load").press("Esc");
    let rig = rig.select("good.toml").shows("Tread softly.").shows("@:~*#>").shows("warning");
    let rig = rig.press("Enter").shows("Turn 0").press("Esc").select("Recent levels").press("Enter");
    rig.shows("▸good.toml").shows("Tread softly.").press("Esc").shows("Open a level");
}

#[test]
fn a_pack_in_the_data_folder_is_on_the_menu_and_each_win_leads_on_and_is_kept() {
    let saves =
        folder(&[("packs/w/pack.toml", "name = 'Week one'"), ("packs/w/a", "@>"), ("packs/w/b", "@.>")]);
    let open = |saves| Rig::on(saves, Request::Menu).select("Week one");
    let rig = open(saves)
        .shows("0 of 2")
        .press("Enter Enter l")
        .shows("next level")
        .press("Enter")
        .shows(" b  Turn 0");
    let rig = open(rig.close()).shows("1 of 2").press("Enter").shows("▸ 2 b").press("Enter l l Enter");
    let saves = rig.shows("Week one").shows("✓  2").close();
    fs::write(saves.path().join("packs/w/b"), "@..>").unwrap();
    open(saves).press("Enter").shows("on its old map");
}

#[test]
fn an_edit_replays_the_moves_as_far_as_they_go_and_a_later_one_tries_the_rest_again() {
    let rig =
        Rig::new(level("@....>")).press("l l l").edited("@..~.>").shows("Turn 3").shows("with your 3 moves");
    let rig = rig.edited("@.#..>").shows("Turn 1").shows("wall is in the way");
    let rig = rig.edited("@.>").shows("ends after 2").edited("@....>").shows("Turn 3");
    let rig = rig.edited("@.#..>").press(".").edited("@....>").shows("Turn 2");
    rig.press("R y").shows("Turn 0").edited("@...>").shows("Turn 0");
}

#[test]
fn an_edit_that_loads_but_cannot_be_won_says_so() {
    let mut rig = Rig::new(level("@...>")).edited("@.#.>").shows("Warning:").edited("@..>");
    assert!(!rig.screen(80, 24).contains("Warning"));
}

#[test]
fn a_save_that_held_a_path_keeps_its_slot_and_loses_the_path() {
    let path = "/home/someone/l.txt";
    let mut body: serde_json::Value =
        serde_json::from_slice(&launch("@>", mine()).playthrough().encode()).unwrap();
    (body["body"]["origin"]["file"], body["body"]["level_name"]) = (path.into(), path.into());
    let loaded = Playthrough::decode(&seal_text(&body["body"].to_string())).unwrap();
    assert_eq!(loaded.origin, Origin::of_file(path.as_ref()));
    assert_eq!(loaded.origin.slot_name(), format!("l-{:08x}", crc32fast::hash(path.as_bytes())));
    assert!(!String::from_utf8(loaded.encode()).unwrap().contains("someone"));
}

#[test]
fn a_game_saved_before_its_file_changed_goes_on_in_the_new_file_if_watched_and_else_restarts_in_it() {
    let reopened = |is_watched| {
        let saves = Rig::new(level("name = 'Old'\nmap = '@...>'")).press("l").close();
        let edited = Launch { is_watched, ..launch("name = 'New'\nmap = '@..>'", mine()) };
        Rig::on(saves, Request::Play(Opening::Level(edited))).press("Enter")
    };
    reopened(true).shows("New  Turn 1");
    reopened(false)
        .shows("The level has changed")
        .press("Esc")
        .shows("Old  Turn 1")
        .press("R y")
        .shows("New  Turn 0");
}

#[test]
fn one_preview_runs_at_a_time_and_the_one_shown_is_of_the_level_that_is_selected() {
    let files = folder(&[("a.txt", "@>"), ("b.toml", "brief = 'Tread softly.'\nmap = '@>'")]);
    let mut rig = Rig::new(Request::Browse(ListAddress::Folder(files.path().into()))).select("a.txt");
    rig.is_slow = true;
    let mut rig = rig.press("j k j k j k j");
    assert_eq!(rig.workers.tasks_running, 1);
    rig.is_slow = false;
    rig.shows("Tread softly.");
}
