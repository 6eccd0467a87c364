//! What the built-in players take for a danger.

use lastknown::internals::bots::pilot::is_dangerous;
use lastknown::{Game, Level};

#[test]
fn a_monster_is_harmless_once_its_only_attack_has_been_whispered_away() {
    let text =
        "map = '@o'\n[player]\nitems = ['whisper']\n[legend.o]\nroutines = ['chase', 'patrol']\nsight = 0";
    let mut game = Game::new(Level::parse("whisper", text).unwrap(), 0);
    assert!(game.view().monsters().any(|it| is_dangerous(&it)));
    game.step("use:whisper:1,0:chase".parse().unwrap()).unwrap();
    assert!(game.view().monsters().any(|it| !is_dangerous(&it)));
}
