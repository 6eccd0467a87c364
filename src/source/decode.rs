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
        // No byte becomes more than three, and the decoder wants room for one character to spare.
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

#[cfg(test)]
mod tests {
    use super::Source;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    fn heading(bytes: &[u8]) -> String {
        let report = Source::decode("f", bytes).unwrap_err();
        assert_eq!(report.messages().len(), 1);
        report.messages()[0].heading()
    }

    #[test]
    fn a_byte_order_mark_is_honoured_and_dropped() {
        for text in ["", "@", "世界世界世界", "#·🗝\n"] {
            let marked = format!("\u{feff}{text}");
            let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
            for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
                assert_eq!(Source::decode("f", bytes).unwrap().text, text);
            }
        }
    }

    #[test]
    fn utf16_with_no_mark_is_told_to_be_saved_as_utf8() {
        let told = "error: this is a NUL character; save the file as UTF-8";
        assert_eq!(heading(&utf16("#@·#\n", u16::to_le_bytes)), format!("f:1:2: {told}"));
        assert_eq!(heading(&utf16("map = '@'", u16::to_be_bytes)), format!("f:1:1: {told}"));
    }

    #[test]
    fn the_first_bad_byte_is_pointed_at() {
        let marked = utf16("\u{feff}é\r\nab", u16::to_le_bytes);
        let lone_surrogate = [&marked[..], &[0x00, 0xd8, b'c', 0]].concat();
        let odd_length = [&marked[..], b"c"].concat();
        for bytes in [b"\xc3\xa9\r\nab\xb7c", &b"\xc3\xa9\nab\xe2\x94"[..], &lone_surrogate, &odd_length] {
            assert!(heading(bytes).starts_with("f:2:3: error: the next character is not valid"), "{bytes:?}");
        }
    }
}
