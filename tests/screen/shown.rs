//! What the player is told and shown: every goal and shut door, and no monster that they cannot see.

use lastknown::internals::game::{Insight, Knowledge, KnowledgeCache};
use lastknown::internals::words::{self, Voice};
use proptest::prelude::*;

use crate::support::rig::{Rig, level, mine};
use crate::support::worlds::*;

/// All that plain play says in answer to the last of these lines.
fn answer(text: &str, lines: &[&str]) -> String {
    let mut plain = Rig::plain(text, mine());
    lines.iter().map(|line| plain.answer(line)).reduce(|_, last| last).unwrap()
}

#[test]
fn a_door_that_is_opened_out_of_view_names_nobody() {
    let text = "rules = 2\nminds = 'earned'\nmap = '''\n######g#\n######+#\n@.......'''\n\
                [legend.g]\nname = 'butler'\nsight = 1\npatrol = [[7, 2]]";
    let said = answer(text, &["wait"]);
    assert!(said.contains("A door opened.") && !said.contains("butler"), "{said}");
    assert!(answer(text, &["everything", "yes", "wait"]).contains("The butler opened a door."));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_message_names_only_monsters_that_were_in_sight_before_or_after_its_turn(
        mut world in world(any_monster(), 8),
        moves in any_moves(40),
    ) {
        for (number, monster) in world.monsters.iter_mut().enumerate() {
            monster.1 = monster.1.replace("name = 'ghost'", "") + format!("\nname = 'Nym{number}'").as_str();
        }
        let mut game = world.game();
        for whim in moves {
            let before = game.clone();
            let Ok(report) = game.step(whim.in_game(&before)) else { continue };
            let cache = KnowledgeCache::new(Insight::Senses);
            let voice = Voice::of(&Knowledge::new(&game, &cache));
            let seen: Vec<_> = before.view().monsters().chain(game.view().monsters()).map(|it| it.id).collect();
            for text in report.events.iter().filter_map(|&event| words::message(voice, event, false)) {
                // The player reads by ear, and chalks from afar, only monsters that are then on their map.
                let is_of_the_map = text.starts_with("You have read") || text.starts_with("You chalked");
                for id in game.level().monster_ids().filter(|id| !seen.contains(id) && !is_of_the_map) {
                    prop_assert!(!text.contains(&game.level().spawn(id).kind.name), "{}", text);
                }
            }
        }
    }
}

#[test]
fn look_names_every_goal_and_counts_the_things_that_it_leaves_out() {
    let said = answer("map = '''\n@$$$$$$$$$$*>\n.############\n..*##########'''", &["look"]);
    let expected =
        ["a relic 11 east", "the exit 12 east", "2 more things", "Out of sight: a relic 2 east and 2 south"];
    assert!(expected.iter().all(|words| said.contains(words)), "{said}");
    let crowd = "map = '@.ggggggggg.A'\n[legend.g]\nwakes = 99\n[legend.A]\nkind = 'orc'\nwakes = 99\ncarries = 'relic'";
    let said = answer(crowd, &["look"]);
    assert!(said.contains("It carries a relic.") && said.contains("1 more monster."), "{said}");
}

#[test]
fn plain_play_has_words_for_the_exit_and_the_stairs() {
    assert!(answer(&format!(">@{}", ".".repeat(25)), &["run:e", "go:exit"]).contains("You won"));
    let storeys = "maps = ['@..>', '>..<']";
    assert!(answer(storeys, &["go:down"]).contains("You are on stairs down."));
    assert!(answer(storeys, &["go:down down w w", "go:up"]).contains("You are on stairs up."));
    assert!(answer(storeys, &["go:home"]).contains("try go:exit"));
}

#[test]
fn a_shut_door_and_stairs_show_whatever_lies_on_them() {
    let guard = "[legend.g]\npatrol = []\nfacing = 'e'\ncarries = 'gold'";
    let in_a_door = format!("rules = 2\nmap = '#@g..>'\n{guard}\ntile = 'open_door'");
    Rig::new(level(&in_a_door)).press("l").shows("@ $").press("c").shows("@ +$");
    assert!(answer(&in_a_door, &["e close:e", "map"]).contains("@+"));
    let on_stairs = format!("rules = 2\nmaps = ['#@g.', '>.<.']\n{guard}\ntile = 'down'");
    Rig::new(level(&on_stairs)).press("l").shows("@ >$");
    assert!(answer(&on_stairs, &["e", "map"]).contains("@>"));
}
