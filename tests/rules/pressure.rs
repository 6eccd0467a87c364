//! Pressure, minds that are read from the start or refuse a habit, and the knacks that bend trading.

use lastknown::{Game, Level, Routine};

use crate::support::{commands, scenario};

fn played(text: &str, moves: &str) -> Game {
    let mut game = Game::new(Level::parse("f", text).unwrap(), 0);
    commands(moves).into_iter().for_each(|command| _ = game.step(command).unwrap());
    game
}

fn refusal(text: &str, moves: &str, last: &str) -> Option<String> {
    played(text, moves).step(last.parse().unwrap()).err().map(|refusal| refusal.to_string())
}

const GIL: &str = "[legend.g]\nname = 'Gil'\nroutines = ['chase', 'rouse', 'return', 'patrol']\npatrol = []\nfacing = 'e'\n";

fn pressed(map: &str, steps: &str) -> String {
    format!("map = '{map}'\n{GIL}[pressure]\nevery = 5\nsteps = [{steps}]")
}

#[test]
fn each_step_comes_on_time_and_in_order() {
    let text = pressed("@..g.", "{ who = 'Gil', habit = 'investigate' }, { who = 'Gil', cone = 360 }");
    let gil = |moves| {
        played(&text, moves).inspect().map(|it| (it.routine().to_string(), it.sees_player())).next().unwrap()
    };
    assert_eq!(gil("wait*4 knock").0, "idle");
    assert_eq!(gil("wait*5 knock").0, "investigate");
    assert_eq!([gil("wait*10").1, gil("wait*11").1], [false, true]);
}

#[test]
fn the_first_step_can_have_a_turn_of_its_own_and_a_gained_habit_comes_before_the_others() {
    let colleague = "[legend.c]\nkind = 'guard'\npatrol = []\nfacing = 'e'\n[pressure]\nfirst = 2";
    let text = pressed("@..g.c", "{ who = 'Gil', habit = 'investigate' }");
    let text = text.replace("'rouse'", "'tail'").replace("[pressure]", colleague);
    let routine = |moves| played(&text, moves).inspect().next().unwrap().routine();
    assert_eq!([routine("wait knock"), routine("wait*2 knock")], [Routine::Tail, Routine::Investigate]);
}

#[test]
fn an_alarm_brings_the_next_step_at_once_and_a_long_one_counts_once() {
    let keeper = |glyph, name| GIL.replace("legend.g", &format!("legend.{glyph}")).replace("Gil", name);
    let more = format!("lantern = 3\n{}{}[pressure]", keeper('a', "Ann"), keeper('b', "Bea"));
    let steps = "{ who = 'Ann', habit = 'doze' }, { who = 'Bea', habit = 'doze' }";
    let text = format!("dark = true\n{}", pressed("g=@#a#b", steps).replace("[pressure]", &more));
    let dozing = |moves| played(&text, moves).inspect().filter(|it| it.routine() == Routine::Doze).count();
    assert_eq!([dozing("wait"), dozing("wait*2"), dozing("wait*5"), dozing("wait*7")], [0, 1, 1, 2]);
}

#[test]
fn a_bad_step_is_reported_with_its_place_and_cause() {
    for (steps, cause) in [
        ("{ who = 'Gill', cone = 180 }", "no monster is named `Gill`"),
        ("{ who = 'Gil' }", "just one of"),
        ("{ who = 'Gil', cone = 9, habit = 'doze' }", "just one of"),
        ("{ who = 'Gil', habit = 'chase' }", "habit"),
    ] {
        let error = Level::parse("f", &pressed("@g", steps)).unwrap_err().to_string();
        assert!(error.starts_with("f:9:") && error.contains(cause), "{error}");
    }
    assert!(
        Level::parse("f", &pressed("@gg", "{ who = 'Gil', cone = 9 }"))
            .unwrap_err()
            .to_string()
            .contains("several")
    );
}

fn trader(map: &str, knack: &str, more: &str) -> String {
    format!(
        "minds = 'earned'\nmap = '{map}'\nplayer = {{ habits = ['covet', 'doze'], knacks = [{knack}] }}\n{GIL}{more}"
    )
}

#[test]
fn a_mind_can_be_read_from_the_start_and_can_refuse_a_habit() {
    assert!(refusal(&trader("@g", "", ""), "", "trade:1,0:covet:rouse").is_some());
    let warned = trader("@g", "", "read = true\nrefuses = ['covet']");
    assert!(refusal(&warned, "", "trade:1,0:covet:rouse").unwrap().contains("refuses the habit"));
    assert_eq!(refusal(&warned, "", "trade:1,0:doze:rouse"), None);
}

#[test]
fn each_knack_of_trading_allows_what_is_otherwise_refused() {
    for (knack, map, before, trade) in [
        ("'long_reach'", "@..g", "", "trade:3,0:covet:rouse"),
        ("'keyhole'", "@+g", "", "trade:2,0:covet:rouse"),
        ("'haggler'", "@g", "trade:1,0:covet:rouse", "trade:1,0:doze:covet"),
    ] {
        let is_allowed = |knack| refusal(&trader(map, knack, "read = true"), before, trade).is_none();
        assert_eq!([is_allowed(""), is_allowed(knack)], [false, true], "{knack}");
    }
}

#[test]
fn patience_is_how_long_a_search_lasts() {
    let searches_for = |patience: u32| {
        let legend = format!(
            "[legend.g]\npatrol = []\nfacing = 'e'\nsight = 2\nmemory = 1\nspeed = 25\npatience = {patience}"
        );
        let game = scenario(&format!("g.@{}", ".".repeat(30)), &legend).play("wait e*30");
        game.history(1).filter(|it| it.routine() == lastknown::Routine::Search).count()
    };
    assert_eq!(searches_for(20) - searches_for(8), 12);
}

#[test]
fn a_keeper_gives_a_habit_back_only_until_it_has_used_it_or_to_a_haggler() {
    let take_back = |knack, key: &str| {
        let text = format!("dark = true\n{}", trader("@.g", knack, &format!("read = true\n{key}")));
        refusal(&text, "trade:2,0:doze:rouse wait", "trade:2,0:rouse:doze")
    };
    let keeps = "keeps_used_habit = true";
    assert_eq!(take_back("", &format!("{keeps}\nlantern = 1")), None);
    assert!(take_back("", keeps).unwrap().contains("now keeps it"));
    assert_eq!(take_back("'haggler'", keeps), None);
    assert_eq!(take_back("", ""), None);
}
