//! `trace`: plays without a screen. Other programs rely on the names of these fields.

use std::io::{self, BufRead, Write};

use serde::Serialize;

use super::args::TraceArgs;
use super::{Done, Failure, levels};
use crate::ai::{MonsterId, Noise, Routine};
use crate::game::{Command, Game, Inspection, Outcome, Player, Refusal};
use crate::grid::{Dir, Pos};
use crate::save::{Origin, Playthrough};
use crate::words::{self, Explanation};

#[derive(Serialize)]
struct Line<'a> {
    turn: u32,
    outcome: Outcome,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    player: &'a Player,
    monsters: Vec<MonsterLine<'a>>,
    events: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<ViewLine>,
}

#[derive(Serialize)]
struct MonsterLine<'a> {
    id: MonsterId,
    kind: &'a str,
    pos: Pos,
    facing: Dir,
    routine: Routine,
    reason: String,
    sees_player: bool,
    last_known: Option<Pos>,
    countdown: u32,
    target: Option<Pos>,
    bumped: bool,
    name: &'a str,
    hp: u32,
    alert: bool,
    /// How it chose its step, and what came of it.
    step: Option<String>,
    heading: Option<Dir>,
    nodes: &'a [Pos],
    search_places: Option<usize>,
    heard: Option<Pos>,
    called_by: Option<MonsterId>,
    route: Option<&'a [Pos]>,
    route_sum: Option<u32>,
}

#[derive(Serialize)]
struct ViewLine {
    map: Vec<String>,
    watched: Vec<Pos>,
}

impl<'a> MonsterLine<'a> {
    fn of(it: Inspection<'a>) -> Self {
        let (body, mind) = (&it.monster.body, &it.monster.mind);
        Self {
            id: it.id(),
            kind: &it.kind().base,
            pos: body.pos,
            facing: body.facing,
            routine: it.routine(),
            reason: it.reason(),
            sees_player: it.sees_player(),
            last_known: it.last_known(),
            countdown: it.countdown(),
            target: it.target(),
            bumped: it.bumped(),
            name: it.name(),
            hp: body.hp,
            alert: mind.is_alert(),
            step: Explanation::step(it),
            heading: mind.heading,
            nodes: &mind.nodes,
            search_places: it.search_set().map(|set| set.places().len()),
            heard: mind.heard.map(|heard| heard.at),
            called_by: mind
                .heard
                .and_then(|heard| if let Noise::Call(caller) = heard.noise { Some(caller) } else { None }),
            route: mind.course.as_ref().map(|course| &course.points[..]),
            route_sum: mind.course.as_ref().map(|course| course.sum),
        }
    }
}

impl ViewLine {
    fn of(game: &Game) -> Self {
        Self { map: words::sketch(game.view()), watched: game.view().watched().into_iter().collect() }
    }
}

pub fn trace(args: TraceArgs, out: &mut impl Write) -> Done {
    let mut playthrough = match (&args.resume, &args.level) {
        (Some(save), _) => Playthrough::load(save)?,
        (None, level) => levels::launch(level.as_deref().unwrap_or("".as_ref()), args.seed)?.playthrough(),
    };
    let saved_seed = playthrough.game().state().seed;
    if args.seed.is_some_and(|seed| seed != saved_seed) {
        return Err(Failure::Other(format!(
            "this save has the seed {saved_seed}, which --seed cannot change"
        )));
    }
    // The trace shows every mind, as the inspector does.
    playthrough.practice |= playthrough.origin == Origin::Heist;
    let played = if args.moves == "-" {
        play(&mut playthrough, commands(io::stdin().lock()), args.view, out)
    } else {
        // A slip anywhere in the list is reported before any of it is played.
        let all: Vec<Command> = commands(args.moves.as_bytes()).collect::<Result<_, _>>()?;
        play(&mut playthrough, all.into_iter().map(Ok), args.view, out)
    };
    args.save.map_or(Ok(()), |path| playthrough.save(&path))?;
    played
}

fn play(
    playthrough: &mut Playthrough,
    mut commands: impl Iterator<Item = Result<Command, Failure>>,
    with_view: bool,
    out: &mut impl Write,
) -> Done {
    let mut refused = None;
    loop {
        print(playthrough, refused, with_view, out)?;
        if playthrough.game().outcome() != Outcome::Playing {
            return Ok(());
        }
        let Some(command) = commands.next() else { return Ok(()) };
        refused = playthrough.step(command?).err();
    }
}

fn print(
    playthrough: &Playthrough,
    refused: Option<Refusal>,
    with_view: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let game = playthrough.game();
    let events = playthrough.timeline.events(game.turn()..=game.turn()).filter(|_| refused.is_none());
    let line = Line {
        turn: game.turn(),
        outcome: game.outcome(),
        hash: format!("{:016x}", game.hash()),
        refused: refused.map(|refusal| refusal.to_string()),
        player: &game.state().player,
        monsters: game.inspect().map(MonsterLine::of).collect(),
        events: events.filter_map(|(_, event)| words::message(game.level(), event, true)).collect(),
        view: with_view.then(|| ViewLine::of(game)),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)?;
    out.flush()
}

/// Reads no further than the blank after each word, so that a program can wait for the answer.
pub fn commands(input: impl BufRead) -> impl Iterator<Item = Result<Command, Failure>> {
    const LONGER_THAN_ANY_MOVE: usize = 64;
    let (mut bytes, mut number) = (input.bytes(), 0);
    std::iter::from_fn(move || {
        let is_blank = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
        let word =
            bytes.by_ref().skip_while(is_blank).take_while(|byte| !is_blank(byte)).take(LONGER_THAN_ANY_MOVE);
        number += 1;
        match word.collect::<io::Result<Vec<u8>>>() {
            Ok(word) if word.is_empty() => None,
            Ok(word) => {
                let parsed = String::from_utf8_lossy(&word).trim_start_matches('\u{feff}').parse();
                Some(parsed.map_err(|error| Failure::Other(format!("move {number}: {error}"))))
            }
            Err(error) => Some(Err(error.into())),
        }
    })
}
