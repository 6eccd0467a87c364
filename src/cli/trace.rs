//! `trace`: plays without a screen.

use std::io::{self, BufRead, Write};

use super::args::TraceArgs;
use super::fair_line::FairLine;
use super::trace_line::Line;
use super::{Done, Failure, levels};
use crate::game::{Command, Outcome, ParseCommandError};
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
    // The trace shows every mind, and even a fair one could try moves out.
    if let Some(attempt) =
        playthrough.attempt().filter(|_| args.resume.is_some() && playthrough.has_secrets())
    {
        match store.take_rank_from(attempt) {
            Ok(()) => {
                super::note("note: a trace shows more than play does, so this run now counts as practice")
            }
            Err(error) => super::note(format!("note: this run could not be marked as practice: {error}")),
        }
    }
    playthrough.practice |= playthrough.origin.is_scored();
    let played = if args.moves == "-" {
        play(&mut playthrough, commands(io::stdin().lock()), &args, out)
    } else {
        // A slip anywhere in the list is reported before any of it is played.
        if let Some(slip) = commands(args.moves.as_bytes())
            .zip(1..)
            .find_map(|(word, number)| as_failure(word, number).err())
            .filter(|_| !args.fair)
        {
            return Err(slip);
        }
        play(&mut playthrough, commands(args.moves.as_bytes()), &args, out)
    };
    args.save.map_or(Ok(()), |path| playthrough.save(&path))?;
    played
}

fn play(
    playthrough: &mut Playthrough,
    words: impl Iterator<Item = Word>,
    args: &TraceArgs,
    out: &mut impl Write,
) -> Done {
    let (mut words, mut refused) = (words.zip(1..), None);
    loop {
        match args.fair {
            true => serde_json::to_writer(&mut *out, &FairLine::of(&playthrough.timeline, refused)),
            false => serde_json::to_writer(&mut *out, &Line::of(playthrough, refused, args.view)),
        }
        .map_err(io::Error::from)?;
        writeln!(out)?;
        out.flush()?;
        if playthrough.game().outcome() != Outcome::Playing {
            return Ok(());
        }
        refused = match words.next() {
            None => return Ok(()),
            Some((Ok(Err(slip)), _)) if args.fair => Some(slip.to_string()),
            Some((word, number)) => {
                playthrough.step(as_failure(word, number)?).err().map(|why| why.to_string())
            }
        };
    }
}

/// What was read, if reading worked.
pub type Word = io::Result<Result<Command, ParseCommandError>>;

fn as_failure(word: Word, number: u64) -> Result<Command, Failure> {
    word?.map_err(|error| Failure::Other(format!("move {number}: {error}")))
}

/// Reads no further than the blank after each word, so that a program can wait for the answer.
pub fn commands(input: impl BufRead) -> impl Iterator<Item = Word> {
    const LONGER_THAN_ANY_MOVE: usize = 64;
    let (mut bytes, mut was_cut) = (input.bytes(), false);
    std::iter::from_fn(move || {
        let is_blank = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
        if was_cut {
            bytes.find(|byte| is_blank(byte) || byte.is_err());
        }
        let word =
            bytes.by_ref().skip_while(is_blank).take_while(|byte| !is_blank(byte)).take(LONGER_THAN_ANY_MOVE);
        let word =
            word.collect::<io::Result<Vec<u8>>>().map(|word| Some(word).filter(|word| !word.is_empty()));
        Some(word.transpose()?.map(|word| {
            was_cut = word.len() == LONGER_THAN_ANY_MOVE;
            String::from_utf8_lossy(&word).trim_start_matches('\u{feff}').parse()
        }))
    })
}
