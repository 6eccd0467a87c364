//! From the bytes of a file to plain text.

use encoding_rs::{DecoderResult, UTF_8};

use super::{Problem, Report, Source};

pub const MAX_FILE_BYTES: u64 = 16 << 20;

impl Source {
    /// Decodes UTF-8, or UTF-16 if a byte order mark says so.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Report::of_file(name, "the file is over the limit of 16 MiB"));
        }
        // Each input byte decodes to at most three bytes, and the decoder needs spare room for one more character.
        let mut text = String::with_capacity(3 * bytes.len() + 4);
        let (result, _) = UTF_8.new_decoder().decode_to_string_without_replacement(bytes, &mut text, true);
        let source = Self::new(name, &text);
        let problem = match (source.text.find('\0'), result) {
            (None, DecoderResult::InputEmpty) => return Ok(source),
            (Some(nul), _) => Problem::error(nul, "this is a NUL character; save the file as UTF-8"),
            (None, _) => Problem::error(
                source.text.len(),
                "the next character is not valid UTF-8 or UTF-16; save the file as UTF-8",
            ),
        };
        Err(Report::new(&source, problem.into()))
    }
}
