//! The shape of the code, read from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The layers that may touch the world outside. The lab's threads only share out games.
const OUTSIDE: [&str; 6] = ["platform", "cli", "lab", "internals", "main", "tests"];
const SIDE_EFFECTS: [&str; 12] = [
    "thread::",
    "mpsc",
    "Instant",
    "SystemTime",
    "jiff",
    "fs::",
    "File::open",
    "env::",
    "crossterm",
    "stdout",
    "crate::platform",
    "crate::cli",
];

/// The text of every file under `src` without its tests and comments, by module path.
fn modules() -> BTreeMap<String, String> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut paths) = (BTreeMap::new(), vec![src.clone()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|line| !matches!(*line, "mod tests {" | "#[test]"));
            let code: Vec<&str> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            let relative = path.strip_prefix(&src).unwrap().with_extension("");
            let parts: Vec<&str> = relative.iter().map(|part| part.to_str().unwrap()).collect();
            found.insert(parts.join("::"), code.join("\n"));
        }
    }
    found
}

#[test]
fn the_ui_and_all_under_it_use_no_thread_clock_disk_or_terminal() {
    let modules = modules();
    assert!(modules["platform::workers"].contains("thread::") && modules.contains_key("ui::app"));
    for (module, code) in &modules {
        if !OUTSIDE.contains(&module.split("::").next().unwrap()) {
            let used: Vec<&str> = SIDE_EFFECTS.into_iter().filter(|name| code.contains(name)).collect();
            assert!(used.is_empty(), "{module} uses {used:?}");
        }
    }
}

/// The files that a file's `use` lines name.
fn imports<'a>(module: &str, modules: &'a BTreeMap<String, String>) -> BTreeSet<&'a str> {
    let parent = module.rsplit_once("::").unwrap().0;
    let mut paths = Vec::new();
    for line in
        modules[module].lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("use "))
    {
        let line = line.replace("super", parent).replace("crate::", "");
        match line.split_once('{') {
            Some((start, names)) => {
                paths.extend(names.split(',').map(|name| format!("{start}{}", name.trim())))
            }
            None => paths.push(line),
        }
    }
    let names = |file: &str, path: &str| {
        path.strip_prefix(file).is_some_and(|rest| rest.starts_with([':', ';', '}']) || rest.is_empty())
    };
    modules.keys().map(String::as_str).filter(|file| paths.iter().any(|path| names(file, path))).collect()
}

#[test]
fn no_files_of_the_ui_import_each_other_in_a_circle() {
    let modules = modules();
    let in_ui = modules.keys().filter(|module| module.starts_with("ui::"));
    let mut left: BTreeMap<&str, _> =
        in_ui.map(|module| (module.as_str(), imports(module, &modules))).collect();
    assert!(
        left["ui::scene::compose"].contains("ui::scene::status")
            && left["ui::app"].contains("ui::screens::play")
    );
    for (module, code) in modules.iter().filter(|it| it.0.starts_with("ui::") && it.0.ends_with("::mod")) {
        assert!(
            code.lines().all(|line| line.is_empty() || line.contains("mod ")),
            "{module} only lists files"
        );
    }
    while let Some((&leaf, _)) =
        left.iter().find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it)))
    {
        left.remove(leaf);
    }
    assert!(left.is_empty(), "a circle among {:?}", left.keys());
}

#[test]
fn a_module_uses_none_that_is_below_it_in_the_manual_s_table() {
    let manual = include_str!("../../docs/architecture.md");
    let rows =
        manual.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| !line.is_empty());
    let rows: Vec<&str> = rows.map(|line| line.split('|').nth(1).unwrap()).collect();
    let row_of = |path: &str| {
        let name = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
        rows.iter().position(|row| row.contains(&format!("`{name}`")))
    };
    assert!(row_of("grid::route") < row_of("cli") && row_of("grid").is_some());
    for (module, code) in modules().iter().filter(|it| row_of(it.0).is_some()) {
        for used in code.split("crate::").skip(1) {
            assert!(row_of(used) <= row_of(module), "{module} uses {}", used.lines().next().unwrap());
        }
    }
}
