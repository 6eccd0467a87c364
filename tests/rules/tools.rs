//! `use:NAME[:X,Y]`, the one word for every tool.

use lastknown::{Command, Potion};
use serde_json::json;

use crate::support::{Home, long_form};

/// The player is at 2,1, with a wall, a window and a shut door beside them. Both guards are blind and still.
const MAP: &str = "\n.#=+........\n.g@........g\n";
const GUARDS: &str = "[legend.g]; speed = 0; sight = 0";
const KIT: &str = "[player]; items = ['stone', 'bolts', 'healing', 'invisibility']";

#[test]
fn use_is_the_same_move_as_the_older_word_and_prints_as_it() {
    let moves = [
        ("use:stone:4,2", "throw:4,2", Command::Throw(4, 2)),
        ("use:bolts:0,17", "shoot:0,17", Command::Shoot(0, 17)),
        ("use:healing", "drink:healing", Command::Drink(Potion::Healing)),
        ("use:invisibility", "drink:invisibility", Command::Drink(Potion::Invisibility)),
        ("USE:Stone:-1,3", "throw:-1,3", Command::Throw(-1, 3)),
    ];
    for (word, older, command) in moves {
        assert_eq!(word.parse(), Ok(command), "{word}");
        assert_eq!(older.parse(), Ok(command), "{older}");
        assert_eq!(command.to_string(), older);
    }
}

#[test]
fn either_word_spends_one_tool_and_one_turn_to_the_same_effect() {
    // The terminator's blows give the potion something to heal.
    let home = Home::with("l", long_form(&["T@...g"], &format!("{KIT}; hp = 20; {GUARDS}")));
    let lines = home.trace("l", "use:stone:3,0 use:bolts:5,0 use:invisibility use:healing");
    assert_eq!(lines, home.trace("l", "throw:3,0 shoot:5,0 drink:invisibility drink:healing"));

    let turn_and_stock = |turn: usize| {
        let (line, player) = (&lines[turn], &lines[turn]["player"]);
        json!([line["turn"], player["stones"], player["bolts"], player["invisibility"], player["healing"]])
    };
    assert_eq!(turn_and_stock(0), json!([0, 1, 3, 1, 1]));
    assert_eq!(turn_and_stock(1), json!([1, 0, 3, 1, 1]));
    assert_eq!(turn_and_stock(2), json!([2, 0, 2, 1, 1]));
    assert_eq!(turn_and_stock(3), json!([3, 0, 2, 0, 1]));
    assert_eq!(turn_and_stock(4), json!([4, 0, 2, 0, 0]));
}

#[test]
fn the_trace_names_the_cause_of_a_refusal_and_the_tool_still_works() {
    let home = Home::with("l", long_form(&[MAP], &format!("{KIT}; {GUARDS}")));
    let lines = home.trace("l", "use:stone:11,1 use:stone:10,1 use:stone:10,1");
    let told = |index: usize| {
        json!([lines[index]["refused"], lines[index]["turn"], lines[index]["player"]["stones"]])
    };
    assert_eq!(told(1), json!(["that is too far", 0, 1]));
    assert_eq!(told(2), json!([null, 1, 0]));
    assert_eq!(told(3), json!(["you have no stone", 1, 0]));
}

#[test]
fn a_word_that_names_no_tool_or_aims_it_wrongly_is_no_move() {
    let words = "use use: use:spoon use:gold use:relic use:armour use:stone use:stone:4 use:stone:4,x \
                 use:stone:4,1,0 use:stone:4,1: use:bolts use:healing:2,1";
    let home = Home::with("l", long_form(&[MAP], KIT));
    for word in words.split_whitespace() {
        let ran = home.run(&format!("trace l --moves {word}"));
        ran.fails_with(word);
        ran.fails_with("is not a move");
    }
}
