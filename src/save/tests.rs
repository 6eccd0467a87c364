//! Saves whose checksum is right and whose contents are not.

use serde_json::{Value, json};

use super::{Fault, Playthrough, seal_text};
use crate::game::Game;
use crate::level::{Bestiary, Level};
use crate::source::Source;

fn body() -> Value {
    let level = Level::parse("l", "@.....o.*>\n#+#h#####").unwrap();
    let mut playthrough = Playthrough::new(Game::new(level, 0));
    "e s wait".split(' ').for_each(|word| _ = playthrough.step(word.parse().unwrap()));
    serde_json::from_slice::<Value>(&playthrough.encode()).unwrap()["body"].take()
}

fn load_with(pointer: &str, value: Value) -> Result<Playthrough, Fault> {
    let mut body = body();
    *body.pointer_mut(pointer).unwrap() = value;
    Playthrough::decode(&seal_text(&body.to_string()))
}

#[test]
fn contents_are_checked_as_strictly_as_a_level() {
    let faults = [
        ("/state/player/pos", json!([0, 1, 0]), "inside a wall"),
        ("/state/player/pos", json!([-1, 0, 0]), "outside any level"),
        ("/state/player/hp", json!(0), "dead and alive"),
        ("/state/player/relics", json!(1), "relics do not add up"),
        ("/state/outcome", json!("won"), "away from an open exit"),
        ("/state/doors", json!([[0, 0, 0]]), "a door that its level has not"),
        ("/state/monsters/1/id", json!(9), "no such monster"),
        ("/state/monsters/0/body/pos", json!([1, 0, 0]), "shares a tile"),
        ("/state/monsters/0/body/energy", json!(4_000_000_000u32), "too much energy"),
        ("/state/monsters/0/mind/last_known", json!([99, 0, 0]), "outside the level"),
        ("/state/monsters/0/decision/routine", json!("dance"), "unknown variant"),
        ("/moves", json!("e s jump"), "moves cannot be read"),
        ("/state/turn", json!(4), "do not add up"),
        ("/level", json!("@%"), "its level does not load"),
    ];
    for (pointer, value, words) in faults {
        let fault = load_with(pointer, value).map(drop).unwrap_err().to_string();
        assert!(fault.contains(words), "{pointer}: {fault}");
    }
}

#[test]
fn a_log_that_the_rules_do_not_reproduce_says_where_and_the_snapshot_still_opens() {
    let sound = load_with("/practice", json!(false)).unwrap();
    let mut loaded = load_with("/moves", json!("e e wait")).unwrap();
    assert_eq!((sound.broken_past_notice(), loaded.game().hash()), (None, sound.game().hash()));
    assert!(loaded.broken_past_notice().unwrap().ends_with("at turn 2."));

    loaded.step("w".parse().unwrap()).unwrap();
    let mut again = Playthrough::decode(&loaded.encode()).unwrap();
    again.rewind_to(0);
    assert_eq!((again.broken_past_notice(), again.game().hash()), (None, sound.game().hash()));
}

#[test]
fn a_save_keeps_the_monsters_that_it_began_with() {
    let older = body()["bestiary"].as_str().unwrap().replace("speed = 150", "speed = 10");
    let loaded = load_with("/bestiary", json!(older)).unwrap();
    assert_eq!(loaded.game().inspect().map(|it| it.kind().speed).collect::<Vec<_>>(), [100, 10]);
}

#[test]
fn the_text_in_a_save_is_not_decoded_as_a_file_would_be() {
    let level = Level::parse("l", &format!(";{}\n@.>", "a\0".repeat(40))).unwrap();
    let saved = Playthrough::new(Game::new(level, 0));
    let loaded = Playthrough::decode(&saved.encode()).unwrap();
    assert_eq!(loaded.game().level().source.text, saved.game().level().source.text);
}

#[test]
fn a_save_keeps_the_changes_that_its_edition_made_to_the_monsters() {
    let bestiary = std::sync::Arc::new(Bestiary::parse("[orc]\nglyph = 'o'\nrules_2.speed = 30").unwrap());
    for (rules, speed) in [(1, 100), (2, 30)] {
        let source = Source::new("l", &format!("rules = {rules}\nmap = '@..o'"));
        let saved = Playthrough::new(Game::new(Level::from_source(source, bestiary.clone()).unwrap(), 0));
        let loaded = Playthrough::decode(&saved.encode()).unwrap();
        assert_eq!(loaded.game().inspect().map(|it| it.kind().speed).collect::<Vec<_>>(), [speed]);
    }
}
