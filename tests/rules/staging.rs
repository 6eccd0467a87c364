//! What a job is staged with, which any level can use: rooms, a clock, barred exits and second rounds.

use lastknown::{Item, Level, Outcome};

use crate::support::{Home, at, long_form, scenario};

#[test]
fn a_barred_exit_lets_nobody_out_and_another_does() {
    let game = scenario("<@*.>", "barred = [[0, 0]]").play("e w w");
    assert_eq!(game.now().outcome(), Outcome::Playing);
    assert_eq!(game.play("e*4").now().outcome(), Outcome::Won);
    let only_way = Home::with("l", long_form(&["@.>"], "barred = ['>']"));
    only_way.run("solve l").fails_with("no exit");
}

#[test]
fn taking_a_relic_changes_a_round_and_moves_a_post() {
    let orders = "[legend.g]; sight = 0; patrol = ['g', '1']; second_round = ['2']; [legend.w]; sight = 0; patrol = []; second_round = ['3']";
    let start = || scenario("@*.......\n#########\ng.1.....2\n#########\nw...3....", orders);
    let before = start().play("wait*14");
    assert!(before.walk(1).iter().all(|pos| pos.x <= 2) && before.monster(2).pos() == at(0, 4));
    let after = start().play("e wait*14");
    assert_eq!([after.monster(1).pos(), after.monster(2).pos()], [at(8, 2), at(4, 4)]);
}

#[test]
fn one_who_looks_round_sees_what_is_behind_it_as_it_pauses() {
    let game = |flag| {
        scenario("@..g.1", &format!("[legend.g]; patrol = ['1']; pause = 5; looks_round = {flag}"))
            .play("wait*8")
    };
    assert_eq!([game(false).was_seen(), game(true).was_seen()], [false, true]);
}

#[test]
fn a_known_tile_is_known_with_what_lies_on_it() {
    let game = scenario("@#.*.", "known = ['*']");
    assert_eq!(
        (game.now().view().item(at(3, 0)), game.now().view().tile(at(2, 0))),
        (Some(Item::Relic), None)
    );
}

#[test]
fn plain_play_tells_the_room_and_the_clock() {
    let rest = "[[clock]]; when = 2; says = 'the tide turns'; [[clock]]; when = 'relic'; says = 'a bell tolls'; \
                [[rooms]]; name = 'the hall'; from = [0, 0]; to = [1, 0]";
    let home = Home::with("l", long_form(&["@..*>"], rest));
    let out = home.plain("play l", "e e e");
    let turns: Vec<&str> = out.split("\nTurn ").skip(1).collect();
    assert!(turns[0].contains("This is the hall. In 2 turns the tide turns."), "{out}");
    assert!(turns[2].contains("Now the tide turns.") && !turns[2].contains("the hall"), "{out}");
    assert!(turns[3].contains("Now a bell tolls.") && out.matches("a bell tolls").count() == 1, "{out}");
}

#[test]
fn each_fault_in_them_names_its_place_and_cause() {
    for (rest, words) in [
        ("barred = [[1, 0]]", "only an exit can be barred"),
        ("known = [[9, 0]]", "outside the level"),
        ("rooms = [{ name = 'x', from = [0, 0] }]", "a room needs `to`"),
        ("clock = [{ when = 'soon', says = 'x' }]", "`when` is the number of a turn"),
        ("player.knacks = ['glanse']", "glance"),
    ] {
        let report = Level::parse("l", &format!("map = '@.>'\n{rest}")).unwrap_err().to_string();
        assert!(report.starts_with("l:2:") && report.contains(words), "{report}");
    }
}
