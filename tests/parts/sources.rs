//! Decoding a file, and pointing at a place in it.

use lastknown::internals::source::{Problem, Report, Source};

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

#[test]
fn a_message_gives_its_heading_and_its_excerpt_apart() {
    let report = Report::new(&Source::new("f", "one\n世界 two"), Problem::warning(11, "odd").into());
    let [message] = report.messages() else { panic!("{report}") };
    assert_eq!(message.heading(), "f:2:4: warning: odd");
    assert_eq!(message.excerpt(), ["    2 | 世界 two", "      |      ^"]);
}

#[test]
fn the_caret_shows_on_a_narrow_screen_under_the_same_word() {
    let text = "go(x, y, \"a long reason for going\"); 世界 wrong()";
    let report =
        Report::new(&Source::new("f", text), Problem::error(text.find("wrong").unwrap(), "odd").into());
    assert_eq!(
        report.messages()[0].excerpt_within(30),
        ["    1 | …g\"); 世界 wrong()", "      |            ^"]
    );
}

#[test]
fn a_message_about_a_whole_file_has_no_excerpt_whatever_its_name() {
    let report = Report::of_file("12345 | x", "gone");
    let [message] = report.messages() else { panic!("{report}") };
    assert_eq!((message.heading(), message.excerpt()), ("12345 | x: error: gone".into(), Vec::new()));
}
