//! `play --plain`: the same game as lines of text, with no cursor movement.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::advice::Advice;
use super::input::{Input, listen_for_signals};
use super::travel::Journey;
use super::{Opening, Saved, Session};
use crate::game::{Command, Outcome};
use crate::grid::Pos;
use crate::save::{SaveError, Store};
use crate::solver::latest_way_out;
use crate::text::{capitalised, printable};
use crate::timeline::{Forecast, debrief};
use crate::ui::phrases;
use crate::words::{self, Explanation};

const HELP: &str = "\
Moves: n ne e se s sw w nw, up, down, wait, dash:e, close:e, throw:X,Y, shoot:X,Y, drink:healing, drink:invisibility.
Travel: explore, fetch, go:X,Y, run:e. Several words on a line are played in order.
Ask: look, look:X,Y, map, mind:N for one monster's mind, minds to turn their thoughts on or off, hint, why.
Also: undo, restart, save, quit, help. The game saves itself.";

/// Runs until the player quits or the input ends. The inner result is that of the last save.
pub fn play_plain(opening: Opening, store: Store) -> io::Result<Result<(), SaveError>> {
    let (post, inbox) = channel();
    listen_for_signals(post.clone())?;
    listen_to_lines(post.clone());
    let mut out = io::stdout();
    let saved = match opening {
        Opening::Saved(saved) => *saved,
        Opening::Level(launch) => {
            let (slot, in_progress) = store.slot_for(&launch.origin);
            let replaces = in_progress.map(|old| confirm(&phrases::replace_game(&old), &inbox, &mut out));
            match replaces.transpose()? {
                Some(false) => match Session::reopen(&store, &slot.release()) {
                    Ok(saved) => saved,
                    Err(error) => return Ok(Err(error)),
                },
                _ => Saved { playthrough: launch.playthrough(), slot },
            }
        }
        _ => return Err(io::Error::other("only a level or a save can be played as plain text")),
    };
    let session = Session::new(saved, store, post);
    let mut plain = Plain { minds: !session.is_heist(), session, inbox, out, advice: Advice::default() };
    let played = plain.run();
    let saved = plain.session.save_now();
    played.map(|()| saved)
}

fn listen_to_lines(post: Sender<Input>) {
    const LONGEST_LINE: u64 = 1 << 20;
    thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
        {
            let _ =
                post.send(Input::Line(String::from_utf8_lossy(&std::mem::take(&mut line)).to_lowercase()));
        }
        let _ = post.send(Input::Quit);
    });
}

fn confirm(question: &str, inbox: &Receiver<Input>, out: &mut impl Write) -> io::Result<bool> {
    writeln!(out, "{question} Answer yes or no.")?;
    loop {
        match inbox.recv() {
            Ok(Input::Line(line)) => return Ok(matches!(line.trim(), "y" | "yes")),
            // Ending here is as quiet as a closed pipe, and loses as little.
            Ok(Input::Quit) | Err(_) => return Err(io::ErrorKind::BrokenPipe.into()),
            Ok(_) => {}
        }
    }
}

struct Plain {
    session: Session,
    inbox: Receiver<Input>,
    out: io::Stdout,
    /// The inspector is open.
    minds: bool,
    advice: Advice,
}

impl Plain {
    fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", text.as_ref())
    }

    fn run(&mut self) -> io::Result<()> {
        let level = self.session.game().level();
        let notice = self.session.playthrough.broken_past_notice().unwrap_or_default();
        self.say(
            format!("{}. {} Type help for the commands. {notice}", level.name(), words::briefing(level))
                .trim_end(),
        )?;
        self.describe(self.session.game().turn())?;
        loop {
            self.session.save_soon();
            match self.inbox.recv() {
                Ok(Input::Line(line)) => {
                    for word in line.split_whitespace() {
                        if matches!(word, "q" | "quit") {
                            return Ok(());
                        }
                        self.obey(word)?;
                    }
                }
                Ok(Input::Autosaved(Err(error))) => self.say(format!("Not saved! {error}"))?,
                Ok(Input::Quit) | Err(_) => return Ok(()),
                Ok(_) => {}
            }
        }
    }

    fn obey(&mut self, word: &str) -> io::Result<()> {
        let game = self.session.game();
        let (name, argument) = word.split_once(':').unwrap_or((word, ""));
        let on_the_map = |(x, y): (&str, &str)| {
            Pos::try_from([x.parse().ok()?, y.parse().ok()?, game.view().pos().z]).ok()
        };
        match (name, argument.split_once(',').and_then(on_the_map), argument.parse()) {
            ("help" | "?", ..) => self.say(HELP),
            ("look", Some(pos), _) => self.say(words::look(game, pos, self.minds)),
            ("look", None, _) => self.describe(game.turn()),
            ("map", ..) => self.say(words::sketch(game.view()).join("\n")),
            ("explore", ..) => self.travel(Journey::Explore),
            ("fetch", ..) => self.travel(Journey::ToItem),
            ("go", Some(pos), _) => self.travel(Journey::To(pos)),
            ("run", _, Ok(dir)) => self.travel(Journey::Run(dir)),
            ("save", ..) => {
                let saved = self.session.save_now();
                self.say(saved.map_or_else(|error| format!("Not saved! {error}"), |()| "Saved.".into()))
            }
            ("hint", ..) if self.session.is_heist() => self.say(phrases::NO_HINTS),
            ("hint", ..) => {
                if !self.advice.covers(game) {
                    self.advice = Advice::search(game, None);
                }
                self.say(self.advice.sentence(self.session.game()))
            }
            ("restart", ..) => self.restart(),
            ("undo" | "z" | "minds" | "mind" | "why", ..) => self.bend_the_rules(name, argument),
            _ => match word.parse::<Command>() {
                Ok(command) => self.play(command),
                Err(error) => self.say(format!("{error}. Type help for the other commands.")),
            },
        }
    }

    /// What turns a heist into practice.
    fn bend_the_rules(&mut self, name: &str, argument: &str) -> io::Result<()> {
        let is_undo = matches!(name, "undo" | "z");
        if self.session.is_for_score() && (is_undo || self.session.game().outcome() == Outcome::Playing) {
            if !confirm("That marks this heist as practice. Go ahead?", &self.inbox, &mut self.out)? {
                return Ok(());
            }
            self.session.mark_as_practice();
        }
        match name {
            "mind" => return self.read_mind(argument),
            "why" => return self.tell_why(),
            "minds" => self.minds = !self.minds,
            _ => {
                let turns = argument.parse().unwrap_or(1);
                self.session.rewind_to(self.session.game().turn().saturating_sub(turns));
            }
        }
        self.describe(self.session.game().turn())
    }

    fn restart(&mut self) -> io::Result<()> {
        if self.session.verdict().is_some() || confirm(phrases::RESTART, &self.inbox, &mut self.out)? {
            self.session.retry();
        }
        self.describe(self.session.game().turn())
    }

    fn play(&mut self, command: Command) -> io::Result<()> {
        let before = self.session.game().turn();
        match self.session.step(command) {
            Ok(()) => self.describe(before),
            Err(refusal) => self.say(format!("{}.", capitalised(&refusal.to_string()))),
        }
    }

    fn travel(&mut self, journey: Journey) -> io::Result<()> {
        let before = self.session.game().turn();
        let why = journey.make(&mut self.session, self.minds);
        self.describe(before)?;
        why.map_or(Ok(()), |why| self.say(why))
    }

    /// What has changed since a turn, and then what is around.
    fn describe(&mut self, since: u32) -> io::Result<()> {
        let (game, timeline) = (self.session.game(), &self.session.playthrough.timeline);
        let mut lines = vec![String::new(), words::condition(game)];
        lines.extend(
            timeline
                .events(since + 1..=game.turn())
                .filter_map(|(_, event)| words::message(game.level(), event, false)),
        );
        match self.session.verdict() {
            Some(verdict) => {
                lines.push(verdict);
                let causes = if game.outcome() == Outcome::Dead { debrief(timeline) } else { Vec::new() };
                lines.extend(causes.iter().map(ToString::to_string));
                lines.push("Type undo, restart, why or quit.".into());
            }
            None => lines.extend(words::surroundings(game, self.minds)),
        }
        lines.extend(self.session.trouble.take().map(|error| format!("Not saved! {error}")));
        self.say(lines.join("\n"))
    }

    fn read_mind(&mut self, number: &str) -> io::Result<()> {
        let game = self.session.game();
        let Some(it) = game.inspect().find(|it| it.id().to_string() == number) else {
            return self.say(format!("There is no monster number {}; try mind:1.", printable(number)));
        };
        let Explanation { thought, facts, ladder } = Explanation::of(it);
        let mut lines = vec![format!(
            "{}: {}. {thought}",
            capitalised(&words::name(game.level(), it.id())),
            it.routine()
        )];
        lines.extend(facts.into_iter().map(|(label, text)| format!("{}: {text}.", capitalised(label))));
        lines.extend(
            ladder.into_iter().filter_map(|(routine, why_not)| Some(format!("Not {routine}: {}.", why_not?))),
        );
        let steps: Vec<String> =
            Forecast::of(it).turns.iter().map(|(pos, routine)| format!("{routine} at {pos}")).collect();
        lines.extend((!steps.is_empty()).then(|| format!("If you wait: {}.", steps.join("; "))));
        self.say(lines.join("\n"))
    }

    fn tell_why(&mut self) -> io::Result<()> {
        let timeline = &self.session.playthrough.timeline;
        let mut lines: Vec<String> = debrief(timeline).iter().map(ToString::to_string).collect();
        let now = timeline.now().turn();
        lines.push(match (!lines.is_empty()).then(|| latest_way_out(timeline, &AtomicBool::new(false))) {
            None => phrases::NEVER_SEEN.into(),
            Some(Some(turn)) => {
                format!("Turn {turn}: {} Type undo:{} to go on from there.", words::way_out(true), now - turn)
            }
            Some(None) => capitalised(words::way_out(false)),
        });
        self.say(lines.join("\n"))
    }
}
