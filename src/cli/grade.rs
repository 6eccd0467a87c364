//! `exercise` and `grade`: sets an exercise, and marks the answers.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::{Done, Failure, fail, levels};
use crate::exercises::{self, Exercise, FailedCase, Grade};
use crate::level::Level;
use crate::platform::threads;
use crate::source::Report;
use crate::storage::Store;
use crate::text::{count, printable};

/// Marks the file name of a failed case, so that grading the folder again does not take it for an answer.
const FAILED: &str = ".failed-";

#[derive(Serialize)]
struct GradeLine {
    file: String,
    #[serde(flatten)]
    result: Marked,
    /// The file to which the failed case was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    case_file: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Marked {
    Graded(Grade),
    Unread { passed: bool, error: String },
}

pub fn set_exercise(name: Option<String>, file: Option<PathBuf>, out: &mut impl Write) -> Done {
    let Some(name) = name else {
        return Exercise::all().iter().try_for_each(|it| Ok(writeln!(out, "{:<16} {}", it.name, it.title)?));
    };
    let text = Exercise::named(&name).map_err(Failure::Other)?.starter();
    match file {
        Some(file) => levels::write_new(&file, &text),
        None => Ok(write!(out, "{text}")?),
    }
}

pub fn grade(store: &Store, names: &[PathBuf], is_json: bool, out: &mut impl Write) -> Done {
    let mut files = Vec::new();
    for name in names {
        let found = levels::in_or_below(store, name);
        let is_a_case = |file: &PathBuf| {
            name.is_dir() && file.file_name().is_some_and(|it| it.to_string_lossy().contains(FAILED))
        };
        let is_a_manifest =
            |file: &PathBuf| name.is_dir() && store.manifest_at(&file.as_path().into()).is_some();
        files.extend(
            found
                .into_iter()
                .filter(|found| !found.as_ref().is_ok_and(|it| is_a_case(it) || is_a_manifest(it))),
        );
    }
    if files.is_empty() {
        return fail("there is no answer to grade there");
    }
    let pool = threads::pool(None)?;
    let lines: Vec<GradeLine> = pool.install(|| files.into_par_iter().map(mark).collect());
    for line in &lines {
        if is_json {
            writeln!(out, "{}", serde_json::to_string(line).map_err(io::Error::from)?)?;
        } else {
            print(line, out)?;
        }
    }
    out.flush()?;
    match lines
        .iter()
        .filter(|line| !matches!(line.result, Marked::Graded(Grade { passed: true, .. })))
        .count()
    {
        0 => Ok(()),
        failed => fail(format!("{failed} of {} did not pass", count(lines.len(), "answer"))),
    }
}

fn mark(found: Result<PathBuf, Report>) -> GradeLine {
    let path = found.as_ref().ok().cloned().unwrap_or_default();
    let file = printable(&path.to_string_lossy());
    match found.and_then(|path| exercises::grade(&Level::load(&path)?)) {
        Ok(grade) => {
            let case_file = grade.failure.as_ref().and_then(|case| write_case(&path, case));
            GradeLine { file, result: Marked::Graded(grade), case_file }
        }
        Err(report) => GradeLine {
            file,
            result: Marked::Unread { passed: false, error: report.to_string() },
            case_file: None,
        },
    }
}

/// Writes a failed case beside the answer. The name includes a hash of the contents, and an existing file is never
/// replaced, since the student may have edited it.
fn write_case(answer: &Path, case: &FailedCase) -> Option<String> {
    let mut name = answer.file_stem()?.to_owned();
    name.push(format!("{FAILED}{:08x}.toml", crc32fast::hash(case.level.as_bytes())));
    let path = answer.with_file_name(name);
    match File::create_new(&path).and_then(|mut file| file.write_all(case.level.as_bytes())) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => None,
        _ => Some(printable(&path.to_string_lossy())),
    }
}

fn print(GradeLine { file, result, case_file }: &GradeLine, out: &mut impl Write) -> io::Result<()> {
    let grade = match result {
        Marked::Graded(grade) => grade,
        Marked::Unread { error, .. } => return writeln!(out, "{error}"),
    };
    writeln!(out, "{file}: {grade}")?;
    if grade.failure.is_none() {
        return Ok(());
    }
    match case_file {
        Some(case_file) => {
            writeln!(out, "  To see that turn: lastknown play {}", levels::as_typed(case_file))
        }
        None => writeln!(out, "  The case could not be written beside the answer."),
    }
}
