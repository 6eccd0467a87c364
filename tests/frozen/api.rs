//! A program written against the documented library of 5f4fc01, which must keep compiling and working.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use lastknown::{
    Command, Dir, Game, Inspection, Item, Level, MonsterId, Mood, Outcome, PlayerView, Playthrough, Pos,
    Potion, Refusal, Report, Routine, SaveError, SeenMonster, Tile, TurnReport, run,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::Home;

/// Checks that each value is stored under its word, and read back.
fn stored_as<T: Serialize + DeserializeOwned + Debug + PartialEq>(values: &[T], words: &str) {
    let words = Value::from_iter(words.split(' '));
    assert_eq!(json!(values), words);
    assert_eq!(serde_json::from_value::<Vec<T>>(words).unwrap(), values);
}

fn printed_as<T: Display>(values: &[T], words: &str) {
    assert_eq!(values.iter().map(T::to_string).collect::<Vec<_>>().join(" "), words);
}

#[test]
fn the_enums_keep_their_variants_and_words() {
    let _: fn() -> ExitCode = run;
    use Routine::{
        Charge, Chase, Flee, Hunt, Idle, Investigate, Patrol, Pursue, Return, Search, Track, Wander,
    };
    let routines =
        [Hunt, Chase, Pursue, Charge, Flee, Track, Search, Investigate, Return, Patrol, Wander, Idle];
    let words = "hunt chase pursue charge flee track search investigate return patrol wander idle";
    stored_as(&routines, words);
    printed_as(&routines, words);

    use Item::{Armour, Bolts, Gold, Healing, Invisibility, Relic, Stone};
    let items = [Relic, Healing, Invisibility, Bolts, Armour, Stone, Gold];
    stored_as(&items, "relic healing invisibility bolts armour stone gold");
    printed_as(&items, "relic healing invisibility bolts armour stone gold");
    assert!(items.iter().all(|item| Item::VARIANTS.contains(item)));
    assert!(items.is_sorted());

    use Tile::{
        ExitDown, ExitUp, Floor, OpenDoor, Shadow, ShutDoor, StairsDown, StairsUp, Wall, Water, Window,
    };
    stored_as(
        &[Floor, Shadow, Water, ExitUp, ExitDown, StairsUp, StairsDown, OpenDoor, ShutDoor, Window, Wall],
        "floor shadow water exit_up exit_down stairs_up stairs_down open_door shut_door window wall",
    );

    let moods = [Mood::Asleep, Mood::Calm, Mood::Curious, Mood::Noticed, Mood::Chasing, Mood::Lost];
    assert!(moods.iter().all(|mood| Mood::VARIANTS.contains(mood)));

    // These two could be matched with no wildcard, so they can never gain a variant.
    let (Dir::N | Dir::NE | Dir::E | Dir::SE | Dir::S | Dir::SW | Dir::W | Dir::NW) = Dir::N;
    let (Outcome::Playing | Outcome::Won | Outcome::Dead) = Outcome::Won;
    stored_as(Dir::VARIANTS, "n ne e se s sw w nw");
    printed_as(Dir::VARIANTS, "n ne e se s sw w nw");
    assert_eq!(("NE".parse(), Dir::try_from("sw")), (Ok(Dir::NE), Ok(Dir::SW)));
    stored_as(&[Outcome::Playing, Outcome::Won, Outcome::Dead], "playing won dead");
    printed_as(&[Outcome::Playing, Outcome::Won, Outcome::Dead], "playing won dead");
}

#[test]
fn commands_keep_their_words() {
    let commands = [
        Command::Move(Dir::NW),
        Command::Up,
        Command::Down,
        Command::Wait,
        Command::Dash(Dir::E),
        Command::Close(Dir::S),
        Command::Throw(4_i32, 2_i32),
        Command::Shoot(1_i32, 3_i32),
        Command::Drink(Potion::Healing),
        Command::Drink(Potion::Invisibility),
    ];
    let words = "nw up down wait dash:e close:s throw:4,2 shoot:1,3 drink:healing drink:invisibility";
    printed_as(&commands, words);
    assert_eq!(words.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<Command>>(), commands);
    assert!("frobnicate".parse::<Command>().unwrap_err().to_string().contains("frobnicate"));
    printed_as(&[Potion::Healing, Potion::Invisibility], "healing invisibility");
    assert_eq!("healing".parse(), Ok(Potion::Healing));
}

#[test]
fn positions_and_ids_keep_their_fields_and_forms() {
    const POS: Pos = Pos::new(1, 2, 3);
    let Pos { x, y, z } = POS;
    assert_eq!([x, y, z], <[i32; 3]>::from(Pos { x: 1, y: 2, z: 3 }));
    assert_eq!(Pos::try_from([1, 2, 3]), Ok(POS));
    assert!(Pos::try_from([-1, 0, 0]).is_err());
    assert!(Pos::new(9, 0, 0) < Pos::new(0, 1, 0) && Pos::new(0, 9, 0) < Pos::new(0, 0, 1));
    printed_as(&[POS, Pos::new(1, 2, 0)], "1,2,3 1,2");
    assert_eq!(json!((POS, MonsterId(7_u32))), json!([[1, 2, 3], 7]));
    printed_as(&[MonsterId(7)], "7");
}

const CORRIDOR: &str =
    "rules = 1\nname = 'Corridor'\nbrief = 'Wait.'\nseed = 5\npar = 9\nmap = '#,@.....o#.#'";

#[test]
fn a_level_is_read_played_viewed_and_inspected() {
    let parse: fn(&str, &str) -> Result<Level, Report> = Level::parse;
    let load: fn(&Path) -> Result<Level, Report> = Level::load;
    let built_in: fn(&str) -> Option<Level> = Level::built_in;
    assert!(parse("empty", "").unwrap_err().to_string().contains("empty"));
    assert_eq!(load(&super::frozen("levels/stone.toml")).unwrap().name(), "A stone's throw");
    assert!(built_in("orc").is_some() && built_in("no such lesson").is_none());

    let shared = Arc::new(parse("corridor", CORRIDOR).unwrap());
    let mut game: Game = Game::new(shared, 5_u64);
    assert_eq!(Game::new(parse("corridor", CORRIDOR).unwrap(), 5).hash(), game.hash());
    let level: &Level = game.level();
    let about: (&str, &str, u64, Option<u32>) = (level.name(), level.brief(), level.seed(), level.par());
    assert_eq!(about, ("Corridor", "Wait.", 5, Some(9)));

    let step: fn(&mut Game, Command) -> Result<TurnReport, Refusal> = Game::step;
    assert!(step(&mut game, Command::Wait).unwrap().has_new_sighting());
    assert_eq!(step(&mut game, Command::Wait).map(|report| report.has_new_sighting()), Ok(false));
    assert!(!TurnReport::default().has_new_sighting());
    let clock: (u32, Outcome, u64) = (game.turn(), game.outcome(), game.hash());
    assert_eq!(clock, (2, Outcome::Playing, 0x3e18_8897_0a36_5970));

    let at = |x| Pos::new(x, 0, 0);
    let view: PlayerView<'_> = game.view();
    assert_eq!((view.pos(), view.hp()), (at(2), 6_u32));
    assert_eq!((view.sees(at(3)), view.sees(at(10))), (true, false));
    assert_eq!((view.tile(at(3)), view.tile(at(10))), (Some(Tile::Floor), None));
    assert_eq!((view.item(at(1)), view.item(at(3))), (Some(Item::Stone), None));
    let (watched, footsteps): (BTreeSet<Pos>, Vec<Pos>) = (view.watched(), view.footsteps());
    assert!(watched.contains(&at(3)) && footsteps.is_empty());
    let seen: SeenMonster<'_> = view.monsters().next().unwrap();
    let SeenMonster { id, pos, facing, mood, .. } = seen;
    let name: &str = seen.name();
    assert_eq!((id.0, pos, facing, mood, name), (1, at(7), Dir::W, Mood::Chasing, "orc"));

    // The name outlives the inspection that gave it.
    let name: &str = game.inspect().map(Inspection::name).next().unwrap();
    let orc: Inspection<'_> = game.inspect().next().unwrap();
    assert_eq!((orc.id(), name, orc.pos(), orc.routine()), (id, "orc", at(7), Routine::Chase));
    assert_eq!((orc.target(), orc.last_known()), (Some(at(2)), Some(at(2))));
    assert_eq!((orc.sees_player(), orc.countdown(), orc.bumped()), (true, 10_u32, false));
    let reason: String = orc.reason();
    assert!(!reason.is_empty());
}

#[test]
fn a_playthrough_is_stepped_saved_loaded_and_rewound() {
    let (home, start) = (Home::new(), Game::new(Level::parse("corridor", CORRIDOR).unwrap(), 5));
    let (path, mut played) = (home.path("game.save"), Playthrough::new(start.clone()));
    let report: Result<&TurnReport, Refusal> = played.step(Command::Wait);
    assert!(report.unwrap().has_new_sighting());
    let missing: SaveError = Playthrough::load(&path).err().unwrap();
    assert!(missing.to_string().contains("game.save"));
    played.save(&path).unwrap();
    let mut loaded = Playthrough::load(&path).unwrap();
    assert_eq!(loaded.game().hash(), played.game().hash());
    loaded.rewind_to(0_u32);
    assert_eq!(loaded.game().hash(), start.hash());
}
