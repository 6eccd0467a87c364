//! `trace`: plays without a screen.

use std::io::{self, Write};
use std::path::Path;

use super::args::TraceArgs;
use super::fair_line::FairLine;
use super::moves::{Word, commands};
use super::trace_line::Line;
use super::{Done, Failure, levels};
use crate::game::{Command, Outcome};
use crate::platform::store::Store;
use crate::save::Playthrough;

pub fn trace(args: TraceArgs, store: &Store, out: &mut impl Write) -> Done {
    let seed = args.which.seed.given();
    let mut playthrough = match (&args.resume, &args.level) {
        (Some(save), _) => resume(save, &args, store)?,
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

fn resume(save: &Path, args: &TraceArgs, store: &Store) -> Result<Playthrough, Failure> {
    if args.which.job.is_given() {
        return Err(Failure::Other(
            "a save has its own level, which --tier and --place cannot change".into(),
        ));
    }
    let mut playthrough = Playthrough::load_present(save)?;
    // The new save will lack a history that the rules do not reproduce, and may replace the old.
    if let Some(lost) = playthrough.recall().filter(|_| args.save.is_some()) {
        store.keep_copy(&lost, &playthrough.origin, playthrough.game().hash())?;
    }
    playthrough.broken_past_notice().into_iter().for_each(super::note);
    Ok(playthrough)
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

fn as_failure(word: Word, number: u64) -> Result<Command, Failure> {
    word?.map_err(|error| Failure::Other(format!("move {number}: {error}")))
}
