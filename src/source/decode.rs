//! From bytes, however an editor saved them, to plain text.

use std::io::{self, Read};
use std::path::Path;

use super::{Problem, Report};
use crate::text::printable;

pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// A file's text, with `\n` for every line end and a space for every no-break space.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

/// Reads a file, or returns `None` if it is over the limit. An endless one is over it.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: printable(name), text: text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ") }
    }

    pub fn read(path: &Path) -> Result<Self, Report> {
        let name = path.display().to_string();
        match read_at_most(path, MAX_FILE_BYTES) {
            Ok(Some(bytes)) => Self::decode(&name, &bytes),
            Ok(None) => Err(too_large(&name)),
            Err(_) if path.is_dir() => Err(Report::of_file(&name, "this is a folder; name a file in it")),
            Err(error) => Err(Report::of_file(&name, &format!("cannot read it: {error}"))),
        }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(too_large(name));
        }
        let (text, is_whole) = match utf16_order(bytes) {
            Some(unit) => decode_utf16(bytes, unit),
            None => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (valid.to_owned(), valid.len() == bytes.len())
            }
        };
        let source = Self::new(name, &text);
        if is_whole {
            return Ok(source);
        }
        let message = "the next character is not valid UTF-8 or UTF-16; save the file as UTF-8";
        Err(Report::new(&source, Problem::error(source.text.len(), message).into()))
    }
}

fn too_large(name: &str) -> Report {
    Report::of_file(name, "the file is over the limit of 16 MiB")
}

/// With no byte order mark, UTF-16 shows by the zero byte in each of its line ends and spaces.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let zeros = |first| bytes.iter().take(4096).skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let many = bytes.len().min(4096) / 8;
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ if zeros(1) > many.max(2 * zeros(0)) => Some(u16::from_le_bytes),
        _ if zeros(0) > many.max(2 * zeros(1)) => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// The text up to the first fault, and whether that is all of it.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: String = char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    let is_whole = odd.is_empty() && text.encode_utf16().count() == pairs.len();
    (text, is_whole)
}
