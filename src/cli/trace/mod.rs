//! `trace`: plays without a screen.

pub mod fair_line;
mod line;

use std::io::{self, Write};
use std::path::Path;

use self::fair_line::FairLine;
use self::line::TraceLine;
use super::args::TraceArgs;
use super::moves::{Word, commands};
use super::{Done, Failure, fail, levels};
use crate::game::{Command, Outcome};
use crate::platform::disk::Disk;
use crate::platform::files::{left_as_it_is, save_to_replace};
use crate::save::{Ledger, Playthrough, Writer};
use crate::storage::{Backend, Store, read_save};

pub fn trace(args: TraceArgs, store: &Store, out: &mut impl Write) -> Done {
    let mut playthrough = open(&args)?;
    // Validate the moves and the save path before anything is printed or written.
    if args.moves != "-" && !args.fair {
        commands(args.moves.as_bytes()).zip(1..).try_for_each(|(word, n)| as_failure(word, n).map(drop))?;
    }
    if let Some(path) = &args.save {
        check_may_replace(path, args.resume.as_deref())?;
    }
    // If the history does not replay, back up the old file: the new save drops that history and may overwrite it.
    if let Some(lost) = playthrough.recall().filter(|_| args.save.is_some()) {
        store.keep_copy(&lost, &playthrough.origin, playthrough.game().hash())?;
    }
    playthrough.broken_past_notice().into_iter().for_each(super::note);

    // Tracing a ranked game makes it practice: a trace shows every mind, and even `--fair` lets moves be tried out.
    let loses_rank =
        playthrough.attempt().filter(|_| args.resume.is_some() && playthrough.is_ranked_and_in_play());
    playthrough.practice |= playthrough.origin.is_scored();
    playthrough.writer = Some(Writer::Trace);
    let save = |playthrough: &Playthrough| args.save.as_ref().map_or(Ok(()), |path| playthrough.save(path));
    if let Some(attempt) = loses_rank {
        // Save first, so that a failed write ends the command before the run loses its rank.
        save(&playthrough)?;
        super::note(match store.update(|it: &mut Ledger| it.spend(attempt)) {
            Ok(()) => "note: a trace shows more than play does, so this run now counts as practice".into(),
            Err(error) => format!("note: this run could not be marked as practice: {error}"),
        });
    }
    let played = match args.moves.as_str() {
        "-" => play(&mut playthrough, commands(io::stdin().lock()), &args, out),
        moves => play(&mut playthrough, commands(moves.as_bytes()), &args, out),
    };
    save(&playthrough)?;
    played
}

fn open(args: &TraceArgs) -> Result<Playthrough, Failure> {
    let seed = args.which.seed.given();
    let Some(save) = &args.resume else {
        let level = args.level.as_deref().unwrap_or("".as_ref());
        return Ok(levels::launch(level, seed, args.which.job)?.playthrough());
    };
    if args.which.job.is_given() {
        return fail("a save has its own level, which --tier and --place cannot change");
    }
    let playthrough = read_save(&Disk, &save.as_path().into(), Playthrough::decode_present)?;
    let saved_seed = playthrough.game().state().seed;
    if seed.is_some_and(|seed| seed != saved_seed) {
        return fail(format!("this save has the seed {saved_seed}, which --seed cannot change"));
    }
    if playthrough.origin.is_between_jobs() {
        return fail("this career is between jobs; `lastknown career --plain` goes on with it");
    }
    Ok(playthrough)
}

/// Checks that `--save` may write here. An unfinished game is replaced only if a trace wrote it, or this trace resumed it.
fn check_may_replace(path: &Path, resumed: Option<&Path>) -> Done {
    let is_resumed = resumed.is_some_and(|it| Disk.resolve(&it.into()) == Disk.resolve(&path.into()));
    match save_to_replace(path)? {
        Some(old) if old.is_under_way() && old.writer != Some(Writer::Trace) && !is_resumed => {
            let why = format!(
                "it holds an unfinished game of {}, at {}; choose another name, or delete it first",
                old.title,
                old.progress()
            );
            Err(left_as_it_is(path, &why).into())
        }
        _ => Ok(()),
    }
}

fn play(
    playthrough: &mut Playthrough,
    words: impl Iterator<Item = Word>,
    args: &TraceArgs,
    out: &mut impl Write,
) -> Done {
    let (mut words, mut refused) = (words.zip(1..), None);
    loop {
        let line = match args.fair {
            true => serde_json::to_vec(&FairLine::of(&playthrough.timeline, refused)),
            false => serde_json::to_vec(&TraceLine::of(playthrough, refused, args.view)),
        };
        out.write_all(&line.map_err(io::Error::from)?)?;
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
