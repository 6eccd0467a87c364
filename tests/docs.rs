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

#[test]
fn every_level_in_the_level_guide_checks_clean_and_can_be_won() {
    let levels = [blocks("docs/levels.md", "level"), blocks("docs/levels.md", "toml")].concat();
    assert!(levels.len() >= 3);
    for level in levels {
        let home = Home::with("l", &level);
        assert_eq!(home.run("check --strict l").err, "", "{level}");
        assert_eq!(home.run("solve l --budget 100000").status, 0, "{level}");
    }
}

#[test]
fn the_key_file_in_the_manual_loads() {
    let home = Home::with("keys.toml", &blocks("docs/playing.md", "toml")[0]);
    assert!(home.run("keys --keys keys.toml").out.contains("move_n = [\"w\""));
}
