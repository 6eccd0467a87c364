//! A bestiary under each edition of the rules.

use std::sync::Arc;

use lastknown::internals::level::{Bestiary, Level, LoadOptions};
use lastknown::internals::source::Source;

const BESTIARY: &str =
    "[imp]\nglyph = 'i'\nrules_2 = { hp = 7, flaw = 'new' }\nhp = 2\nsight = 4\nflaw = 'old'";

fn level(text: &str, bestiary: Arc<Bestiary>) -> Level {
    Level::from_source(Source::new("f", text), LoadOptions { bestiary, ..LoadOptions::default() }).unwrap()
}

fn imps(rules: &str) -> Level {
    let text =
        format!("map = '@iA.'\nlegend.A.kind = 'imp'\nmonsters = [{{ at = [3, 0], kind = 'imp' }}]\n{rules}");
    level(&text, Arc::new(Bestiary::parse(BESTIARY).unwrap()))
}

#[test]
fn an_edition_changes_the_fields_that_it_names_however_a_monster_is_placed() {
    for (rules, hp, flaw) in [("", 7, "new"), ("rules = 1", 2, "old"), ("Rules = 2", 7, "new")] {
        let level = imps(rules);
        let kinds: Vec<_> = level.spawns.iter().map(|spawn| (spawn.kind.hp, spawn.kind.sight)).collect();
        assert_eq!(kinds, [(hp, 4); 3], "{rules}");
        assert_eq!(level.rules.bestiary.species[0].flaw, flaw);
    }
}

#[test]
fn a_bare_map_is_under_the_newest_edition_whatever_bestiary_it_is_handed() {
    assert_eq!(level("@i", imps("rules = 1").rules.bestiary).spawns[0].kind.hp, 7);
}

#[test]
fn a_fault_in_the_changes_of_any_edition_is_found_as_the_bestiary_is_read() {
    for (changes, words) in [("rules_2.hp = 0", "past its limit"), ("rules_9.hp = 1", "unknown key")] {
        let report = Bestiary::parse(&format!("[imp]\n{changes}")).unwrap_err().to_string();
        assert!(report.starts_with("bestiary:2:") && report.contains(words), "{report}");
    }
}
