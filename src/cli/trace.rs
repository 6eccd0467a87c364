//! `trace`: plays without a screen.

use std::io::{self, BufRead, Write};

use super::args::TraceArgs;
use super::trace_line::Line;
use super::{Done, Failure, levels};
use crate::game::{Command, Outcome, Refusal};
use crate::platform::store::Store;
use crate::save::Playthrough;

pub fn trace(args: TraceArgs, store: &Store, out: &mut impl Write) -> Done {
    let seed = args.which.seed.given();
    let mut playthrough = match (&args.resume, &args.level) {
        (Some(save), _) => Playthrough::load(save)?,
        (None, level) => {
            levels::launch(level.as_deref().unwrap_or("".as_ref()), seed, args.which.job)?.playthrough()
        }
    };
    let saved_seed = playthrough.game().state().seed;
    if seed.is_some_and(|seed| seed != saved_seed) {
        return Err(Failure::Other(format!(
            "this save has the seed {saved_seed}, which --seed cannot change"
        )));
    }
    if playthrough.origin.is_between_jobs() {
        return Err(Failure::Other(
            "this career is between jobs; `lastknown career --plain` goes on with it".into(),
        ));
    }
    // The trace shows every mind.
    if let Some(attempt) =
        playthrough.attempt().filter(|_| args.resume.is_some() && playthrough.has_secrets())
    {
        match store.take_rank_from(attempt) {
            Ok(()) => super::note("note: the trace shows every mind, so this run now counts as practice"),
            Err(error) => super::note(format!("note: this run could not be marked as practice: {error}")),
        }
    }
    playthrough.practice |= playthrough.origin.is_scored();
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
    serde_json::to_writer(&mut *out, &Line::of(playthrough, refused, with_view))?;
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
