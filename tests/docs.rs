//! The examples in the docs are real.

use crate::support::{Home, repository};

/// The fenced blocks of one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap().replace("\r\n", "\n");
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
        .map(String::from)
        .collect()
}

/// The tutorial's level, with each of its scripts in turn.
fn scripted_levels() -> Vec<String> {
    let (level, scripts) = (blocks("docs/scripts.md", "toml").remove(0), blocks("docs/scripts.md", "script"));
    let first = level.split("'''\n").nth(3).unwrap();
    assert!(first.contains("pass(") && scripts.len() >= 2);
    scripts
        .iter()
        .map(|script| level.replace(first, script))
        .chain(blocks("docs/scripts.md", "toml"))
        .collect()
}

#[test]
fn the_commands_for_teachers_run() {
    let home = Home::with("pack.toml", &blocks("docs/teaching.md", "pack")[0]);
    for name in ["corner.txt", "two-corners.txt"] {
        home.write(name, format!("@{}>", ".".repeat(20)));
    }
    assert_eq!(home.run("check --strict .").err, "");
    home.trace("corner.txt --save game.save", "e*21");
    home.write("hand-ins/a.save", home.read("game.save"));
    let (graph, table) = (&blocks("docs/teaching.md", "toml")[0], &blocks("docs/teaching.md", "table")[0]);
    home.write("graph.toml", graph);
    home.write("examples/bot.py", "");
    let commands = blocks("docs/teaching.md", "sh").concat();
    assert_eq!(commands.lines().count(), 12);
    for line in commands.lines() {
        let command = line.trim_start_matches("lastknown ").split(['>', '#']).next().unwrap();
        // The tests need nothing but Rust, and have no terminal.
        let command = command.replace("python3 examples/bot.py", "echo wait").replace("--watch", "--plain");
        let words = shlex::split(&command).unwrap();
        let ran = home.feed(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
        assert!(!(ran.out.clone() + &ran.err).is_empty(), "{command}");
        assert_eq!(ran.status, i32::from(command.starts_with("grade")), "{command}: {}", ran.err);
        match words[0].as_str() {
            "grade" => assert!(ran.out.starts_with(&blocks("docs/teaching.md", "text")[0]), "{}", ran.out),
            "route" => assert!(ran.out.contains(table), "{}", ran.out),
            _ => {}
        }
    }
}

#[test]
fn a_monster_goes_by_the_costs_of_the_textbook_graph() {
    let level = blocks("docs/teaching.md", "toml").remove(0) + "m = { routines = 'hunt', radar = 99 }";
    let walk = Home::with("l", level).trace("l", "wait*22");
    let passes = |x, y| walk.iter().any(|line| line["monsters"][0]["pos"] == serde_json::json!([x, y, 0]));
    assert_eq!(
        [passes(6, 1), passes(6, 4), passes(11, 4), passes(3, 4), passes(9, 1)],
        [true, true, true, false, false]
    );
}

#[test]
fn every_level_in_the_level_guide_checks_clean_and_can_be_won() {
    let levels =
        [blocks("docs/levels.md", "level"), blocks("docs/levels.md", "toml"), scripted_levels()].concat();
    assert!(levels.len() >= 8);
    for level in levels {
        let home = Home::with("l", &level);
        assert_eq!(home.run("check --strict l").err, "", "{level}");
        assert_eq!(home.run("solve l --budget 20000").status, 0, "{level}");
    }
}

#[test]
fn the_key_file_in_the_manual_loads() {
    let home = Home::with("keys.toml", &blocks("docs/settings.md", "toml")[0]);
    assert!(home.run("keys --keys keys.toml").out.contains("move_n = [\"w\""));
}

/// `cargo install --git URL` refuses a repository in which it finds two packages with programs.
#[test]
fn the_install_from_git_finds_one_package() {
    let (mut folders, mut manifests) = (vec![repository("")], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            match entry.file_name().to_string_lossy().as_ref() {
                "Cargo.toml" => manifests.push(entry.path()),
                name if name.starts_with('.') || name == "target" || name == "node_modules" => {}
                _ => folders.extend(entry.file_type().unwrap().is_dir().then(|| entry.path())),
            }
        }
    }
    assert_eq!(manifests, [repository("Cargo.toml")]);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let pages = repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
    };
    let mut links = 0;
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(repository)) {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let linked = std::fs::read_to_string(path).unwrap_or_else(|_| panic!("{page:?}: {target}"));
            let mut headings = linked.lines().filter(|line| line.starts_with('#'));
            assert!(wanted.is_empty() || headings.any(|it| anchor(it) == wanted), "{page:?}: {target}");
            links += 1;
        }
    }
    assert!(links > 50);
}
