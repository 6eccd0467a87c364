//! Checks the shape of the code by reading its source. Each check also runs on a small tree that breaks it.

mod imports;

use std::path::Path;

use imports::{circles, files};

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
/// The modules that a browser would not share. They may touch the world outside.
const NATIVE: [&str; 5] = ["platform", "cli", "lab", "internals", "main"];
const NATIVE_ONLY: &str = "std::path std::thread mpsc Instant SystemTime ::now() clap rayon std::fs std::env \
    std::process crossterm stdout crate::platform crate::cli crate::lab";
/// Folders whose files are all of one kind, and which may therefore have any number of them.
const LISTS: [&str; 2] = ["ai/routines", "game/tools"];
const MAX_FILES: usize = 16;

/// Returns what `check` finds in a tree of these files.
fn found_in<T>(sources: &[(&str, &str)], check: impl Fn(&Path) -> T) -> T {
    let src = tempfile::tempdir().unwrap();
    for (name, text) in [("lib.rs", "")].iter().chain(sources) {
        let path = src.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    check(src.path())
}

fn native_names_in_shared_code(src: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for (module, file) in
        files(src).iter().filter(|it| it.0.first().is_some_and(|top| !NATIVE.contains(&&**top)))
    {
        let used = NATIVE_ONLY.split(' ').filter(|name| file.text.contains(name));
        found.extend(used.map(|name| format!("{} uses {name}", module.join("::"))));
    }
    found
}

#[test]
fn code_that_a_browser_would_share_uses_no_path_thread_clock_clap_or_rayon() {
    let text = "use std::{path::Path, time::Instant};\nuse rayon::prelude::*;\n// std::fs\n\
        #[derive(clap::Args)]\nstruct A;\nfn a() { std::thread::yield_now() }";
    let found = found_in(&[("ui/a.rs", text), ("cli/a.rs", text)], native_names_in_shared_code);
    assert_eq!(
        found,
        ["std::path", "std::thread", "Instant", "clap", "rayon"].map(|it| format!("ui::a uses {it}"))
    );
    assert_eq!(native_names_in_shared_code(SRC.as_ref()), [""; 0]);
}

fn uses_of_higher_layers(src: &Path) -> Vec<String> {
    let manual = include_str!("../docs/architecture.md").lines();
    let rows = manual.skip_while(|line| !line.starts_with("| Module")).take_while(|line| !line.is_empty());
    let rows: Vec<&str> = rows.map(|line| line.split('|').nth(1).unwrap()).collect();
    let row_of = |name: &str| rows.iter().position(|row| row.contains(&format!("`{name}`")));
    let mut found = Vec::new();
    for (module, file) in files(src) {
        let Some(row) = module.first().and_then(|top| row_of(top)) else { continue };
        let used =
            file.text.split("crate::").skip(1).flat_map(|it| it.split(|c: char| !c.is_alphanumeric()).next());
        found.extend(
            used.filter(|name| row_of(name) > Some(row))
                .map(|name| format!("{} uses {name}", module.join("::"))),
        );
    }
    found
}

#[test]
fn a_module_uses_none_that_is_below_it_in_the_manual_s_table() {
    let sources = [("game/a.rs", "use crate::{grid::Pos, ui::App};")];
    assert_eq!(found_in(&sources, uses_of_higher_layers), ["game::a uses ui"]);
    assert_eq!(uses_of_higher_layers(SRC.as_ref()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let find = |src: &Path| Vec::from_iter(circles(&files(src)).iter().map(|circle| circle.join(" -> ")));
    let sources = [
        ("a/mod.rs", "pub use inner::A;"),
        ("a/inner.rs", "use crate::b::B;\npub struct A(B);"),
        ("b.rs", "pub struct B(Box<crate::a::A>);"),
    ];
    assert_eq!(found_in(&sources, find), ["a::inner -> b"]);
    assert_eq!(find(SRC.as_ref()), [""; 0]);
}

/// Returns how many source files there are in each folder that has too many, by the folder's name.
fn crowded_folders(folder: &Path) -> Vec<String> {
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let mut found: Vec<String> =
        paths.iter().filter(|it| it.is_dir()).flat_map(|it| crowded_folders(it)).collect();
    let count = paths.iter().filter(|path| path.extension().is_some_and(|it| it == "rs")).count();
    if count > MAX_FILES && !LISTS.iter().any(|list| folder.ends_with(list)) {
        found.push(format!("{} has {count}", folder.file_name().unwrap().display()));
    }
    found
}

#[test]
fn no_folder_has_more_than_sixteen_source_files_unless_it_is_a_list() {
    let folders = [("ui", 17), ("save", 16), ("game/tools", 17)];
    let names = Vec::from_iter(
        folders.iter().flat_map(|&(it, count)| (0..count).map(move |n| format!("{it}/f{n}.rs"))),
    );
    let sources = Vec::from_iter(names.iter().map(|name| (name.as_str(), "")));
    assert_eq!(found_in(&sources, crowded_folders), ["ui has 17"]);
    assert_eq!(crowded_folders(SRC.as_ref()), [""; 0]);
}

fn files_with_tests(src: &Path) -> Vec<String> {
    files(src).iter().filter(|it| it.1.text.contains("#[test]")).map(|it| it.0.join("::")).collect()
}

#[test]
fn no_test_is_in_src_where_cargo_would_not_run_it() {
    assert_eq!(found_in(&[("ui/a.rs", "#[test]\nfn a() {}")], files_with_tests), ["ui::a"]);
    assert_eq!(files_with_tests(SRC.as_ref()), [""; 0]);
}
