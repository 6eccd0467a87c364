//! The screen and plain play are one game.

use lastknown::internals::dice::{Dice, Purpose};
use lastknown::internals::save::Origin;
use lastknown::internals::session::Session;
use lastknown::internals::ui::event::{Opening, UiEvent};
use lastknown::internals::ui::screen::Request;

use crate::support::rig::{Rig, launch, mine};

const MAP: &str = "\
##############
#@,.?..+..g..#
#.!..:.#.....#
#...##.#.*.r.#
#.)....+....>#
##############";

/// The same intent as keys and as a word.
const INTENTS: [(&str, &str); 20] = [
    ("k", "n"),
    ("j", "s"),
    ("h", "w"),
    ("l", "e"),
    ("l", "e"),
    ("n", "se"),
    ("u", "ne"),
    (".", "wait"),
    ("d l", "dash:e"),
    ("e", "drink:healing"),
    ("i", "use:invisibility"),
    ("o", "explore"),
    ("g", "fetch"),
    ("L", "run:e"),
    ("J", "run:s"),
    ("z", "undo"),
    ("Tab", "minds"),
    ("w", "why"),
    ("R", "restart"),
    ("S", "save"),
];

fn standing(session: &Session) -> (u64, bool, bool) {
    (session.whole_game().hash(), session.is_ranked(), session.view().knows.shows_minds())
}

#[test]
fn the_same_intents_give_the_same_game_and_the_same_practice_mark() {
    let (mut questions, mut marked, mut unmarked) = (0, 0, 0);
    for seed in 0..24 {
        let origin = || if seed % 4 == 0 { mine() } else { Origin::Heist };
        let mut screen = Rig::new(Request::Play(Opening::Level(launch(MAP, origin()))));
        let mut plain = Rig::plain(MAP, origin());
        plain.send(UiEvent::Tick);
        let mut dice = Dice::new(seed, Purpose::Bot, &[]);
        for _ in 0..40 {
            let (keys, word) = dice.pick(&INTENTS).unwrap();
            // Out of breath, `d` is refused at once, and the direction would be a step.
            if word == "dash:e" && screen.app.session().unwrap().view().knows.senses().player().breathless > 0
            {
                continue;
            }
            screen = screen.press(keys);
            let is_asked = plain.answer(word).contains("Answer yes or no");
            assert_eq!(screen.screen(80, 24).contains("no, play on"), is_asked, "seed {seed}: {word}");
            if is_asked {
                let answer = if dice.chance(15) { "y" } else { "n" };
                screen = screen.press(answer);
                plain.send(UiEvent::Line(answer.into()));
                questions += 1;
            }
            if screen.screen(80, 24).contains("jump to a line") {
                screen = screen.press("Esc");
            }
            assert_eq!(
                standing(screen.app.session().unwrap()),
                standing(plain.app.session().unwrap()),
                "seed {seed}: {word}"
            );
        }
        let session = plain.app.session().unwrap();
        marked += u32::from(session.is_scored() && !session.is_ranked());
        unmarked += u32::from(session.is_ranked());
    }
    assert!(questions > 20 && marked > 2 && unmarked > 2, "{questions} {marked} {unmarked}");
}

#[test]
fn asking_why_when_never_seen_costs_nothing_and_a_won_game_has_no_hints() {
    let mut plain = Rig::plain("@.>", Origin::Heist);
    let text = plain.answer("why e e hint");
    assert!(text.contains("Nobody has seen you.") && text.ends_with("The game is over.\n"), "{text}");
    assert!(plain.app.session().unwrap().is_ranked());
}
