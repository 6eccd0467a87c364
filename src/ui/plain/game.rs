//! A game as lines of text: it turns each typed word into an intent, and each reply into sentences.

use super::hideout;
use crate::game::Command;
use crate::grid::Pos;
use crate::session::{Intent, Journey, News, Outbox, Reply, Review, Session};
use crate::text::{capitalised, quoted};
use crate::timeline::Preview;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::words::{self, Recap};
use crate::work::Budget;
use crate::world::Item;

pub const ANSWER_HOW: &str = "Answer yes or no.";

const HELP: &str = "\
Moves: n ne e se s sw w nw, up, down, wait, dash:e, close:e, steal:e, throw:X,Y, shoot:X,Y, drink:healing, drink:invisibility.
Habits: trades lists the trades that you can make, each as trade:X,Y:GIVE:TAKE. knock makes a noise, and toss:X,Y throws a coin.
Tools: tools lists yours; use:NAME, or use:NAME:X,Y for one that is aimed.
Previews: preview:MOVE says what would come of any move, such as preview:knock, preview:toss:4,2, a trade, or a step into a door or a lamp.
Travel: explore, fetch, relic, go:X,Y, go:exit, go:up and go:down for the stairs, run:e; onward takes up the last journey; bide waits until the watch has passed, and watch until a mind that you have read changes. Several words on a line are played in order.
Ask: look tells all that is around you, and verbose does so on every turn. Also look:X,Y, map, mind:N for one monster's mind, minds to turn their thoughts on or off, everything to see all, unranked, hint, why.
In a career: leave goes on after a job, or at the gate gives it up.
In a pack: next goes on after a win.
Also: undo, restart, save, quit, help. The game saves itself.";

/// The word that plain play has in place of an action's key.
fn word_for(action: KeyAction) -> String {
    match action {
        KeyAction::Move(dir) => dir.to_string(),
        KeyAction::Run(dir) => format!("run:{dir}"),
        KeyAction::Use(Item::Gold) => "toss:X,Y".into(),
        KeyAction::Do(Verb::Trade) => "trade:X,Y:GIVE:TAKE".into(),
        KeyAction::Use(item) => format!("use:{item}"),
        KeyAction::Do(Verb::Tools) => "use:NAME".into(),
        KeyAction::Do(Verb::TravelOn) => "onward".into(),
        KeyAction::Do(Verb::Rewind) => "undo".into(),
        KeyAction::Do(Verb::Exit) => "go:exit".into(),
        KeyAction::Do(Verb::Inspector) => "minds".into(),
        KeyAction::Do(Verb::SeeEverything) => "everything".into(),
        KeyAction::Do(Verb::NextMonster | Verb::PreviousMonster) => "mind:N".into(),
        KeyAction::Do(verb) => verb.to_string(),
    }
}

pub struct PlainGame {
    pub session: Session,
    /// What has been said, and not yet printed.
    pub text: String,
    /// What the player will have agreed to if they answer yes.
    question: Option<Intent>,
    /// A debrief that is held back until the solver's answer supplies its last line.
    debrief: Option<Box<Review>>,
    /// The last turn whose messages have been told.
    told: u32,
    /// Whether the brief of this level has been given.
    is_introduced: bool,
    recap: Recap,
    /// Whether each turn is told in full, and not only what has changed.
    is_verbose: bool,
}

impl PlainGame {
    pub fn new(mut session: Session, outbox: &mut Outbox) -> Self {
        let notice = session.recall(outbox);
        let told = session.view().knows.turn();
        let mut game = Self {
            session,
            text: String::new(),
            question: None,
            debrief: None,
            told,
            is_introduced: false,
            recap: Recap::default(),
            is_verbose: false,
        };
        game.describe();
        notice.into_iter().for_each(|notice| game.say(notice));
        game
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.session.is_waiting() || self.debrief.is_some()
    }

    fn say(&mut self, text: impl AsRef<str>) {
        self.text += text.as_ref();
        self.text.push('\n');
    }

    pub fn obey(&mut self, word: &str, outbox: &mut Outbox) {
        if let Some(hideout) = self.session.hideout().filter(|_| word != "save") {
            return match hideout::read(&hideout, word) {
                Ok(choice) => {
                    let reply = self.session.ask(Intent::Choose(choice), outbox);
                    self.tell(reply)
                }
                Err(text) => self.say(text),
            };
        }
        let knows = self.session.view().knows;
        let (name, argument) = word.split_once(':').unwrap_or((word, ""));
        let on_the_map = |(x, y): (&str, &str)| {
            Pos::try_from([x.parse().ok()?, y.parse().ok()?, knows.senses().pos().z]).ok()
        };
        let intent = match (name, argument.split_once(',').and_then(on_the_map), argument.parse()) {
            ("help" | "?", ..) => return self.say(HELP),
            ("look", Some(pos), _) => return self.say(words::look(&knows, pos)),
            ("look", None, _) => {
                self.recap = Recap::default();
                return self.describe();
            }
            ("verbose", ..) => {
                self.is_verbose = !self.is_verbose;
                return self.say(if self.is_verbose {
                    "Each turn is told in full."
                } else {
                    "Each turn tells only what has changed."
                });
            }
            ("map", ..) => {
                return self
                    .say(words::sketch(knows.senses(), |tile| tile.is_shut() || tile.is_way()).join("\n"));
            }
            ("tools", ..) => return self.say(words::tools(&knows)),
            ("trades" | "trade", ..) if argument.is_empty() => {
                let trades = words::trades(&knows);
                return self.say(if trades.is_empty() {
                    words::why_no_trade(&knows)
                } else {
                    trades.join("\n")
                });
            }
            ("watch", ..) => Intent::Travel(Journey::Watch),
            ("preview", ..) => {
                let preview = |command| match knows.senses().check(command) {
                    Ok(()) => Preview::of(&knows, command, Budget::new(Preview::FULL_BUDGET))
                        .map(|it| it.sentence)
                        .unwrap_or_default(),
                    Err(refusal) => words::refusal(refusal),
                };
                return self.say(argument.parse().map_or_else(|error| format!("{error}."), preview));
            }
            ("everything", ..) => Intent::SeeEverything,
            ("explore", ..) => Intent::Travel(Journey::Explore),
            ("bide", ..) => Intent::Travel(Journey::Bide),
            ("relic", ..) => Intent::Travel(Journey::ToRelic),
            ("onward", ..) => Intent::TravelOn,
            ("fetch", ..) => Intent::Travel(Journey::ToItem),
            ("go", Some(pos), _) => Intent::Travel(Journey::To(pos)),
            ("go", None, _) => Intent::Travel(match argument {
                "exit" => Journey::ToExit,
                "up" => Journey::ToWayUp,
                "down" => Journey::ToWayDown,
                _ => {
                    return self.say(format!(
                        "{} is no place; try go:exit, go:up, go:down or go:X,Y.",
                        quoted(argument)
                    ));
                }
            }),
            ("run", _, Ok(dir)) => Intent::Travel(Journey::Run(dir)),
            ("next", ..) => return self.say("Only a win in a pack leads to a next level."),
            ("leave", ..) => Intent::LeaveJob,
            ("save", ..) => Intent::Save,
            ("hint", ..) => Intent::Hint,
            ("restart", ..) => Intent::Restart,
            ("undo" | "z", ..) if argument.is_empty() => Intent::Undo(1),
            ("undo" | "z", ..) => match argument.parse() {
                Ok(turns) => Intent::Undo(turns),
                Err(_) => {
                    return self.say(format!("{} is no number of turns; try undo:3.", quoted(argument)));
                }
            },
            ("minds", ..) => Intent::ToggleMinds,
            ("why", ..) => Intent::Why,
            ("mind", ..) => match argument.parse() {
                Ok(number) => Intent::ReadMind(number),
                Err(_) => {
                    return self.say(format!("{} is no monster's number; try mind:1.", quoted(argument)));
                }
            },
            _ => match word.parse::<Command>() {
                Ok(command) => Intent::Play(command),
                Err(error) => return self.say(format!("{error}. Type help for the other commands.")),
            },
        };
        let reply = self.session.ask(intent, outbox);
        self.tell(reply);
    }

    pub fn answer(&mut self, is_yes: bool, outbox: &mut Outbox) {
        if let Some(intent) = self.question.take().filter(|_| is_yes) {
            let reply = self.session.agree(intent, outbox);
            self.tell(reply);
        }
    }

    pub fn travel_on(&mut self, outbox: &mut Outbox) {
        let reply = self.session.travel_on(outbox);
        self.tell(reply);
    }

    pub fn hear(&mut self, news: News, outbox: &mut Outbox) {
        match news {
            News::Answer(task, answer) if self.session.awaits(task) => {
                let was_page_held_back = self.session.hideout().is_some() && self.session.is_waiting();
                let reply = self.session.hear(answer, outbox);
                let is_page_due = was_page_held_back && !matches!(reply, Reply::Changed(_));
                self.tell(reply);
                if is_page_due && !self.session.is_waiting() {
                    self.describe();
                }
            }
            News::Answer(task, answer) => {
                if let Some(mut review) = self.debrief.take_if(|review| review.awaits(task)) {
                    let way_out = review.hear(answer);
                    self.tell_why(&review, way_out);
                }
            }
            News::Saving(result) => {
                self.session.hear_of_saving(result);
                if let Some(trouble) = self.session.trouble.clone() {
                    self.say(trouble);
                }
            }
            News::Edited(..) => {}
        }
    }

    fn tell(&mut self, reply: Reply) {
        match reply {
            Reply::Changed(notice) => {
                self.describe();
                if let Some(notice) = notice {
                    self.say(notice);
                }
            }
            Reply::Says(text) => self.say(text),
            Reply::Asks(question) => {
                self.say(format!("{} {ANSWER_HOW}", question.text));
                self.question = Some(question.intent);
            }
            Reply::Pending(_) => {}
            Reply::Review(review) => self.debrief = Some(review),
            Reply::Replay(_) => self.say("A replay needs the screen: it is under Replays in the menu."),
            Reply::AnotherCareer => self.say("Type quit, and then run `lastknown career --plain` again."),
        }
    }

    /// Tells what has happened since the last description, and then what is around the player.
    fn describe(&mut self) {
        if let Some(hideout) = self.session.hideout() {
            (self.told, self.is_introduced, self.recap) = (0, false, Recap::default());
            // The page is printed only once the jobs on offer have been generated.
            if !self.session.is_waiting() {
                self.say(hideout::page(&hideout));
            }
            return;
        }
        if !std::mem::replace(&mut self.is_introduced, true) {
            let level = self.session.view().knows.level();
            let brief = KeyAction::spell_out(&words::briefing(level), word_for);
            self.say(format!("{}. {brief} Type help for the commands.", level.name()));
        }
        let view = self.session.view();
        if self.is_verbose || view.knows.turn() < self.told {
            self.recap = Recap::default();
        }
        self.recap.next_description();
        let mut lines = vec![String::new(), words::condition(&view.knows, &mut self.recap)];
        lines.extend(view.messages(self.told + 1..=view.knows.turn(), None).map(|message| message.text));
        let speech = view.speech().filter(|_| view.knows.turn() > self.told);
        lines.extend(speech.map(|it| {
            format!("A voice, {}: \"{}\"", words::bearing(view.knows.senses().pos(), it.at), it.words)
        }));
        match self.session.ending() {
            Some(ending) => {
                lines.push(ending);
                lines.extend(self.session.causes_of_death().iter().map(ToString::to_string));
                let onward = match self.session.career() {
                    Some(_) => "leave to go on, or ",
                    None if self.session.leads_on() => "next for the next level, or ",
                    None => "",
                };
                lines.push(format!("Type {onward}undo, restart, why or quit."));
            }
            None => {
                lines.extend(words::surroundings(&view.knows, &mut self.recap));
                let lever = Preview::of_door_or_lamp(&view.knows, None, Budget::new(Preview::QUICK_BUDGET));
                lines.extend(
                    lever.map(|preview| preview.sentence).filter(|text| self.recap.is_news(text.clone())),
                );
                let introduction = self.session.introduction().filter(|it| it.1 > self.told);
                lines.extend(introduction.map(|it| it.0.text.clone()));
            }
        }
        self.told = view.knows.turn();
        self.say(lines.join("\n"));
    }

    fn tell_why(&mut self, review: &Review, way_out: Option<u32>) {
        for cause in &review.causes[..review.causes.len() - 1] {
            self.say(cause.to_string());
        }
        self.say(match way_out {
            Some(turn) => {
                let back = review.turns().end() - turn;
                format!("Turn {turn}: {} Type undo:{back} to go on from there.", words::way_out(true))
            }
            None => capitalised(words::way_out(false)),
        });
    }
}
