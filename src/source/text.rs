//! The text of a file, with its name.

use crate::text::printable;

/// A file's text, with `\n` for every line end and a space for every no-break space.
#[derive(Clone, Debug)]
pub struct Source {
    /// The name by which messages refer to the file.
    pub name: String,
    pub text: String,
}

impl Source {
    /// The number, from 1, of the line that has the byte at this offset.
    pub fn line_of(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let text = if text.is_ascii() { text } else { text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ") };
        Self { name: printable(name), text }
    }
}
