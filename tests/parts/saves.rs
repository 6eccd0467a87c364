//! Saves whose checksum is right and whose contents are not.

use lastknown::internals::game::{Command, Game};
use lastknown::internals::level::{Bestiary, Level, LoadOptions};
use lastknown::internals::save::{Playthrough, SaveFault, envelope, seal_text};
use lastknown::internals::source::Source;
use serde_json::{Value, json};

fn body() -> Value {
    let level = Level::parse("l", "@.....o.*>\n#+#h#####").unwrap();
    let mut playthrough = Playthrough::new(Game::new(level, 0));
    "e s wait".split(' ').for_each(|word| _ = playthrough.step(word.parse().unwrap()));
    serde_json::from_slice::<Value>(&playthrough.encode()).unwrap()["body"].take()
}

fn load_with(pointer: &str, value: Value) -> Result<Playthrough, SaveFault> {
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
        ("/state/monsters/0/decision/routine", json!("dance"), "unknown routine"),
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
        let saved = Playthrough::new(Game::new(
            Level::from_source(source, LoadOptions { bestiary: bestiary.clone(), ..LoadOptions::default() })
                .unwrap(),
            0,
        ));
        let loaded = Playthrough::decode(&saved.encode()).unwrap();
        assert_eq!(loaded.game().inspect().map(|it| it.kind().speed).collect::<Vec<_>>(), [speed]);
    }
}

/// Guards strung out along one winding corridor, all bound for its far end, after a turn.
fn patrols() -> Game {
    let mut rows = vec![format!("@#{}", "g...".repeat(20))];
    for bend in 0..20 {
        let wall = "#".repeat(79);
        rows.push(if bend % 2 == 0 { format!("##{wall}.") } else { format!("##.{wall}") });
        rows.push(format!("##{}", ".".repeat(80)));
    }
    let text = format!("map = '''\n{}\n'''\nlegend.g.patrol = [[40, 40], [2, 0]]", rows.join("\n"));
    let mut game = Game::new(Level::parse("l", &text).unwrap(), 0);
    game.step("wait".parse().unwrap()).unwrap();
    game
}

#[test]
fn long_plans_take_little_room_and_come_back_hash_for_hash() {
    let mut saved = Playthrough::new(patrols());
    saved.step("wait".parse().unwrap()).unwrap();
    let plans = saved.game().state().monsters.iter().filter_map(|monster| monster.mind.plan.as_ref());
    let tiles: usize = plans.map(|plan| plan.tiles.len()).sum();
    let body = &serde_json::from_slice::<Value>(&saved.encode()).unwrap()["body"];
    for key in ["plans", "start_plans"] {
        let bytes = body[key].to_string().len();
        assert!(tiles > 30_000 && (1500..tiles / 6).contains(&bytes), "{tiles} tiles in {bytes} bytes");
    }
    let mut loaded = Playthrough::decode(&saved.encode()).unwrap();
    assert_eq!((loaded.broken_past_notice(), loaded.game().hash()), (None, saved.game().hash()));
    loaded.rewind_to(1);
    assert_eq!(loaded.game().hash(), patrols().hash());
}

#[test]
fn stored_plans_are_checked() {
    let sound =
        serde_json::from_slice::<Value>(&Playthrough::new(patrols()).encode()).unwrap()["body"].take();
    let walk = |steps: &str| json!([{"walk": {"from": [0, 40, 0], "steps": steps}}]);
    let shared =
        |route: u64, skip: u64, take: u64| json!([{"shared": {"route": route, "skip": skip, "take": take}}]);
    let faults = [
        ("/plans/1/monster", json!(1), "the plan of monster 1 is out of place"),
        ("/plans/1/monster", json!(99), "the plan of monster 99 is out of place"),
        ("/plans/1/done", json!(9999), "monster 2: is past the end of its plan"),
        ("/plans/19/route", walk("65"), "monster 20: its route has an unknown step"),
        ("/plans/19/route", walk("4"), "outside any level"),
        ("/plans/19/route", walk("2"), "0,41 is outside the level"),
        ("/plans/1/route", shared(1, 0, 1), "no earlier route"),
        ("/start_plans/1/route", shared(0, 1, u64::MAX), "no earlier route"),
        ("/plans/1/route", json!(vec![shared(0, 0, 1500)[0].take(); 200]), "too many tiles"),
    ];
    for (pointer, value, words) in faults {
        let mut body = sound.clone();
        *body.pointer_mut(pointer).unwrap() = value;
        let fault = Playthrough::decode(&seal_text(&body.to_string())).map(drop).unwrap_err().to_string();
        assert!(fault.contains(words), "{pointer}: {fault}");
    }
}

#[test]
fn saves_and_records_each_have_their_own_newest_format() {
    assert!(Playthrough::new(patrols()).encode().starts_with(br#"{"format":3,"#));
    assert!(envelope::seal(&0).starts_with(br#"{"format":1,"#));
    let save = Playthrough::decode(br#"{"format":4}"#).map(drop).unwrap_err().to_string();
    assert!(save.contains("format 4, and this release reads up to format 3"), "{save}");
    let record = envelope::open::<u32>(br#"{"format":2}"#).unwrap_err().to_string();
    assert!(record.contains("format 2, and this release reads up to format 1"), "{record}");
}

#[test]
fn a_save_opens_when_a_monster_has_passed_over_a_habit_that_pressure_gave_it() {
    let text = "map = '@#g.'\nlegend.g = { name = 'Gil', routines = ['rouse'] }\n\
                pressure = { every = 2, steps = [{ who = 'Gil', habit = 'latch' }] }";
    let mut playthrough = Playthrough::new(Game::new(Level::parse("f", text).unwrap(), 0));
    (0..4).for_each(|_| _ = playthrough.step(Command::Wait).unwrap());
    assert_eq!(Playthrough::decode(&playthrough.encode()).unwrap().game().hash(), playthrough.game().hash());
}
