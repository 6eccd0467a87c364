//! Trading, the levers and the marks of rules 3, on the screen and in plain play.

use std::collections::BTreeSet;

use lastknown::internals::career::Contract;
use lastknown::internals::generate::{Heist, Terms, Tier};
use lastknown::internals::save::Origin;
use lastknown::internals::ui::event::Opening;
use lastknown::internals::ui::screen::Request;
use lastknown::internals::ui::theme::{Depth, Palette, Theme};

use crate::support::rig::{Rig, colourless, dark, heist, launch, lesson, level, mine};

/// Ann is within reach of the player, and Bob is behind the door, next to a lamp.
const HALL: &str = "rules = 3\nname = 'Hall'\nmap = '''
###################
#.....#...........#
#..@..+....B...&.>#
#.....#...........#
#..A..#...........#
###################'''
[legend]
'&'.tile = 'lamp'
A = { kind = 'guard', name = 'Ann', patrol = [], facing = 's', routines = ['chase', 'search', 'rouse', 'investigate', 'return', 'patrol'] }
B = { kind = 'guard', name = 'Bob', patrol = [], facing = 'e', routines = ['chase', 'search', 'latch', 'return', 'patrol'] }
[player]
habits = ['covet', 'latch']
items = ['gold', 'gold']";

const CHASE: &str = "rules = 3\nmap = '''\n.......\n.@...o.\n.......'''\n[legend.o]\nfacing = 'w'";
const WIDE: (u16, u16) = (240, 40);

fn hall(keys: &str) -> Rig {
    Rig::new(level(HALL)).press(keys)
}

/// All that plain play says in answer to the last word, after the other moves.
fn told(text: &str, moves: &str, last: &str) -> String {
    let mut plain = Rig::plain(text, mine());
    plain.answer(moves);
    plain.answer(last)
}

#[track_caller]
fn assert_has(text: &str, expected: &[&str]) {
    for words in expected {
        assert!(text.contains(words), "no {words:?} in\n{text}");
    }
}

#[test]
fn the_screens_of_habits_at_80_by_24() {
    let bare =
        |text, keys| Rig::with(level(text), Theme::new(Palette::Dark, Depth::None, true), "").press(keys);
    let screens = [
        ("trade", hall("p")),
        ("toss", hall("p Enter $")),
        ("chore", hall("p Enter $ Enter ,")),
        ("door", hall("l l")),
        ("knock", hall("!")),
        ("blow", Rig::new(level(CHASE)).press(".*4")),
        ("trade_in_ascii", bare(HALL, "Tab p j")),
        ("blow_in_ascii", bare(CHASE, "Tab .*4")),
    ];
    for (name, mut rig) in screens {
        insta::assert_snapshot!(name, rig.screen(80, 24));
        for (width, height) in [(60, 20), (1, 1), (200, 60)] {
            rig.screen(width, height);
        }
    }
}

#[test]
fn arrows_choose_both_halves_of_a_trade_which_can_be_undone_once() {
    let rig = hall("").shows("Enter trade with Ann").shows("You hold covet, latch");
    let rig =
        rig.press("p Down Right").shows("− investigate").shows("+ latch").shows("[latch]").shows("Turn 0");
    let rig = rig
        .press("Enter")
        .shows("You gave Ann latch, and took investigate.")
        .shows("You hold covet, investigate");
    let rig = rig.shows("You can trade back").shows("Enter trade back with Ann");
    let rig = rig.press("p Left Enter").shows("That mind has traded once").shows("Turn 1");
    let rig = rig.press("Left").shows("After this, this mind trades").press("Enter").shows("Turn 2");
    rig.shows_at(WIDE, "It will trade no more")
        .press("p")
        .shows_at(WIDE, "The nearest is Ann, 2 south, but that");
}

#[test]
fn tab_chooses_another_monster_and_a_shut_inspector_stays_shut() {
    let two = "rules = 3\nmap = 'A@.B>'\nplayer.habits = ['covet']\n[legend]\n\
               A = { kind = 'guard', name = 'Ann', sight = 0, speed = 0, routines = ['rouse'] }\n\
               B = { kind = 'guard', name = 'Bob', sight = 0, speed = 0, routines = ['latch'] }";
    let rig = Rig::new(heist(two))
        .shows("You hold covet")
        .press("p")
        .shows("− rouse")
        .press("Tab")
        .shows("− latch");
    rig.press("Enter")
        .shows("You gave Bob covet")
        .shows("You hold latch")
        .lacks("Bob, the")
        .lacks("unranked");
}

#[test]
fn a_trade_that_cannot_be_made_names_the_nearest_monster_and_the_cause() {
    assert_has(&told(HALL, "n", "trades"), &["The nearest is Ann, 3 south, but you must be within 2 tiles"]);
    assert_has(
        &told(&format!("minds = 'earned'\n{HALL}"), "", "trades"),
        &["Ann", "you have not read it yet"],
    );
    assert_has(&told(&HALL.replace("'rouse', 'investigate', ", ""), "", "trades"), &["it has no habit"]);
    assert_has(&told(CHASE, "", "trades"), &["You hold no habit"]);
}

#[test]
fn a_knock_shows_whom_it_would_draw_before_it_is_made() {
    hall("!").shows("Turn 0").press("Esc").shows("Turn 0").press("! !").shows("Turn 1").shows("You knocked.");
    Rig::new(level("rules = 3\nmap = '@.>'")).press("!").shows("Turn 0").press("Enter").shows("You knocked.");
}

#[test]
fn a_key_file_that_took_the_new_keys_keeps_them() {
    let rig = Rig::with(level(HALL), dark(), "wait = ['p', ',', '!']").press("p , !").shows("Turn 3");
    rig.press("T").shows("Trade with Ann");
}

#[test]
fn a_door_is_previewed_from_beside_it_and_under_the_look_cursor() {
    let rig = hall("l").lacks("open the door").press("l").shows("If you open the door to the east:");
    rig.press("x").lacks("open the door").press("l").shows("If you open the door to the east:");
}

#[test]
fn a_lamp_is_previewed_only_for_a_mind_that_has_been_read() {
    let text = "rules = 3\nmap = '''\n@&.....\n......g'''\n[legend]\n'&'.tile = 'lamp'\n\
                g = { patrol = [], facing = 'e', routines = ['relight', 'return', 'patrol'] }";
    assert_has(
        &told(text, "", "look"),
        &["If you put out the lamp to the east:", "would notice the dead lamp", "blind for 6 turns"],
    );
    Rig::new(level(&format!("minds = 'earned'\n{text}")))
        .lacks("put out")
        .press(".*4")
        .shows("put out the lamp");
}

#[test]
fn the_map_the_look_cursor_and_the_bestiary_name_a_coin_and_a_habit() {
    let rig = hall("p Enter $ Enter").shows("sets off a habit");
    let rig =
        rig.press("x h h j j").shows("You tossed a coin here").press("l").shows_at(WIDE, "Habits: covet");
    rig.press("Esc M").shows("Habits: latch, when it sees an open door.");
}

#[test]
fn plain_play_has_the_habits_the_trades_and_their_previews() {
    let listed =
        "You can trade with Ann: trade:3,4:covet:rouse trade:3,4:covet:investigate trade:3,4:latch:rouse";
    assert_has(&told(HALL, "", "look"), &["Your habits: covet and latch.", listed]);
    assert_has(
        &told(HALL, "", "preview:trade:3,4:covet:rouse"),
        &["To set off covet, toss a coin in its sight."],
    );
    assert_has(
        &told(HALL, "e", "e"),
        &[
            "If you open the door to the east:",
            "Bob would notice the open door, walk 4 west, and face west, blind for 4 turns.",
        ],
    );
    let traded = "trade:3,4:covet:rouse";
    assert_has(
        &told(HALL, traded, "preview:toss:1,4"),
        &["walk 2 west", "blind for 8 turns", "A second coin within 20 turns"],
    );
    assert_has(
        &told(HALL, &format!("{traded} toss:1,4 watch"), "preview:toss:5,4"),
        &["grow suspicious at a second coin"],
    );
    assert_has(
        &told(HALL, traded, "mind:2"),
        &["Traded: rouse for covet", "Habits: covet, when it sees a coin;"],
    );
}

#[test]
fn a_preview_tells_of_a_habit_that_takes_over_from_another() {
    let text = "rules = 3\nmap = '''\n@.g......\n######.##\n######.##\n######.##\n######B##'''\nplayer.items = ['gold']\n[legend]\n\
                g = { patrol = [], facing = 'e', routines = ['gossip', 'covet', 'return', 'patrol'] }\n\
                B = { kind = 'guard', name = 'Bea', patrol = [], facing = 's' }";
    let chain = "would notice the coin. Then it would go to gossip, walk 4 east and 2 south";
    assert_has(&told(text, "", "preview:toss:8,0"), &[chain, "Bea would be stopped for a talk"]);
}

#[test]
fn watching_says_what_changed_and_stops_before_danger() {
    let tossed = "trade:3,4:covet:rouse toss:1,4";
    assert_has(&told(HALL, tossed, "watch"), &["Ann is at a chore and blind for 8 more turns."]);
    assert_has(&told(HALL, &format!("{tossed} watch"), "watch"), &["Ann has finished the chore"]);
    assert_has(&told(HALL, "", "watch"), &["Turn 40.", "No mind near you that you have read has changed"]);
    let walker = "rules = 3\nmap = '@.1.......g>'\n[legend.g]\npatrol = ['1', 'g']\nsight = 4";
    assert_has(&told(walker, "", "watch"), &["the guard could corner you if you stay here"]);
}

#[test]
fn waiting_does_not_take_a_chore_for_a_watch_that_has_passed() {
    let text = "rules = 3\nmap = '''\n@#.........\n..........g'''\nplayer.items = ['gold']\n\
                [legend.g]\npatrol = []\nfacing = 'w'\nsight = 7\nroutines = ['chase', 'covet', 'return', 'patrol']";
    assert_has(&told(text, "s toss:8,1", "bide"), &["\nThe guard is at a chore and blind for"]);
}

#[test]
fn an_announced_blow_is_told_and_stops_a_wait() {
    let warning = "The orc will strike your tile unless you step off it.";
    assert_has(&told(CHASE, "wait wait wait", "wait"), &[warning]);
    for word in ["watch", "bide"] {
        let answer = told(CHASE, "wait wait wait wait", word);
        assert_has(&answer, &["Turn 4.", &format!("{warning} No step is safe, but no blow lands if you")]);
    }
}

#[test]
fn a_step_into_a_calm_monster_that_a_blow_would_not_fell_asks_first() {
    let guard = |fields: &str| {
        Rig::new(level(&format!("rules = 3\nmap = '@g..'\n[legend.g]\npatrol = []\nfacing = 'e'\n{fields}")))
    };
    guard("armour = 1")
        .shows("Armoured.")
        .press("l")
        .shows("The guard wears armour.")
        .press("n")
        .shows("Turn 0")
        .press("l y")
        .shows("dented");
    guard("range = 3").shows("Shoots 3 tiles.").press("l").shows("Turn 1");
}

#[test]
fn a_job_asks_before_a_step_or_a_wait_that_raises_the_alarm_and_a_level_does_not() {
    let text = "map = '@...g.>'\nlegend.g = { facing = 'w', patrol = [], sight = 3, range = 3, ammo = 2 }";
    let terms = Terms::of_one_job(1, Tier::FIRST, None);
    let origin = Origin::Job(Box::new(Contract::of(&Heist::new(terms))));
    let job = Rig::new(Request::Play(Opening::Level(launch(text, origin))));
    let job = job.press("l").shows("The guard would see you. Go on").press("n").shows("Turn 0");
    job.press("l y").shows("Turn 1").press(".").shows("Turn 2").shows("1 shot left.");
    Rig::new(level(text)).press("l").shows("Turn 1");
}

#[test]
fn opening_a_door_is_previewed_when_it_would_show_a_gossip_a_colleague() {
    let text = "map = '''\nb@+.a\n..###'''\n[legend]\n\
                a = { name = 'Ann', kind = 'guard', patrol = [], facing = 'e', routines = ['gossip', 'return', 'patrol'] }\n\
                b = { name = 'Bob', kind = 'guard', patrol = [], facing = 'w' }";
    Rig::new(level(text)).shows("to gossip, walk 2 west");
}

#[test]
fn a_throw_is_not_first_aimed_at_the_exit() {
    let text = "map = '@......>'\nplayer.items = ['stone']";
    Rig::new(level(text)).press("t Enter").shows("5 east");
}

#[test]
fn one_key_waits_fewer_turns_where_time_adds_pressure() {
    let text = "map = '@=g..>'\nlegend.g = { name = 'Gil', facing = 'e', patrol = [] }\n";
    let pressure = "pressure.steps = [{ who = 'Gil', cone = 100 }]";
    Rig::new(level(text)).press(",").shows("Turn 40");
    Rig::new(level(&format!("{text}{pressure}"))).press(",").shows("Turn 12");
}

#[test]
fn a_trade_warns_when_an_earlier_habit_would_keep_the_given_one_from_acting() {
    let text = "rules = 3\nmap = '''\n@.A..\n..B..'''\nplayer = { habits = ['covet'], items = ['gold'] }\n[legend]\n\
                A = { kind = 'guard', name = 'Ann', patrol = [], facing = 's', routines = ['tail', 'rouse', 'return', 'patrol'] }\n\
                B = { kind = 'guard', name = 'Bob', patrol = [], facing = 'e' }";
    assert_has(
        &told(text, "wait", "preview:trade:2,0:covet:rouse"),
        &["Tail comes first in its list, so it would ignore covet"],
    );
    assert_has(&told(text, "wait", "preview:trade:2,0:covet:tail"), &["To set off covet, toss a coin"]);
}

#[test]
fn the_messages_list_the_habits_of_minds_that_are_known_on_another_storey() {
    let text = "minds = 'earned'\nmaps = ['@.*>', 'gh.<']\nplayer.habits = ['doze']\n[legend]\n'@'.tile = 'up'\n\
                g = { name = 'Gil', read = true, routines = ['covet'], refuses = ['doze'] }\n\
                h = { name = 'Hob', kind = 'guard', routines = ['latch'] }";
    Rig::new(level(text)).press("m").shows("Gil: covet. Refuses doze.").lacks("Hob");
}

#[test]
fn a_watched_tile_of_smoke_or_water_is_marked_without_colour() {
    let text = "map = '@.g~.>'\nlegend.g = { facing = 'e', patrol = [] }";
    assert!(Rig::with(level(text), colourless(), "").screen(80, 24).contains("~•"));
}

#[test]
fn stealing_asks_for_no_direction_when_only_one_neighbour_can_be_robbed() {
    let text =
        "map = 'g@p>'\nlegend.g = { patrol = [], facing = 'w' }\nlegend.p = { patrol = [], facing = 'e' }";
    Rig::new(level(text)).press("s").shows("You stole a key");
}

/// The row and column of each of these glyphs on the map.
fn cells_with(rig: &mut Rig, glyphs: &str) -> BTreeSet<(usize, usize)> {
    let screen = rig.screen(80, 24);
    let rows = screen.lines().enumerate().filter(|row| row.1.contains("##"));
    let cells = rows.flat_map(|(y, row)| row.chars().enumerate().map(move |(x, glyph)| (y, x, glyph)));
    cells.filter(|cell| glyphs.contains(cell.2)).map(|cell| (cell.0, cell.1)).collect()
}

#[test]
fn the_last_turns_of_a_chore_show_the_tiles_that_will_then_be_watched() {
    // The player tosses the coin, and goes back to the first room.
    let mut rig = Rig::new(lesson("coin")).press("u l*4 n $ Enter y h*4 .*5").shows("covet, 4 turns");
    assert!(cells_with(&mut rig, "∘").is_empty());
    rig = rig.press(".*3").shows("covet, 1 turn").shows("watched soon");
    // Osric's own glyph and his next steps cover some of the marks.
    let foretold = cells_with(&mut rig, "∘O↙←");
    for _ in 0..3 {
        rig = rig.press(".").lacks("watched soon");
        let watched = cells_with(&mut rig, "•");
        assert!(!watched.is_empty() && watched.is_subset(&foretold), "{}", rig.screen(80, 24));
    }
}

#[test]
fn a_coin_is_not_first_aimed_beside_the_relic() {
    let text = |end| format!("rules = 3\nmap = '.....@......{end}'\nplayer.items = ['gold']");
    Rig::new(level(&text('.'))).press("$").shows("7 east");
    Rig::new(level(&text('*'))).press("$").shows("5 west");
}

#[test]
fn a_monster_that_has_one_held_habit_and_refuses_the_other_is_said_to_refuse() {
    let text = HALL
        .replace("'rouse', 'investigate', 'return', 'patrol']", "'covet', 'patrol'], refuses = ['latch']");
    assert_has(&told(&text, "look", "trades"), &["Ann", "will not take latch"]);
}

#[test]
fn a_brief_in_plain_play_names_the_word_that_shows_everything() {
    let mut plain = Rig::plain("brief = 'Type {see_everything} now.'\nmap = '@.g'", mine());
    assert_has(&plain.answer("look"), &["Type everything now."]);
}
