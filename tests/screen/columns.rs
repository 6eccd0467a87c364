//! Measuring, wrapping and clipping text.

use lastknown::internals::ui::columns::{clip, glyphs, is_simple, pad, wrap};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

const TEXT: &str = "read /a/long/path: 世界の果てまで行く ｶﾞｷﾞｸﾞｹﾞｺﾞ ❤️❤️❤️❤️ 👨‍👩‍👧🇫🇷 e\u{301}té नमस्ते لالالالا end";

/// What ratatui draws of a line in so many columns, and where it stops.
fn drawn(line: &str, columns: usize) -> (String, usize) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 200, 1));
    let (end, _) = buffer.set_stringn(0, 0, line, columns, Style::new());
    (buffer.content.iter().map(|cell| cell.symbol().trim()).collect(), end.into())
}

#[test]
fn ratatui_gives_each_simple_character_one_column_even_beside_another() {
    let text: String = ('\0'..=char::MAX).filter(|&letter| is_simple(letter)).collect();
    let one_by_one: Vec<_> = text.chars().map(|letter| (letter.to_string(), 1)).collect();
    assert_eq!(glyphs(&text), one_by_one);
}

#[test]
fn lines_break_between_words_and_not_at_hyphens() {
    assert_eq!(wrap(" go  north-east\nand hide ", 10), ["go", "north-east", "and hide"]);
    assert!(wrap(" ", 10).is_empty());
}

#[test]
fn all_that_is_wrapped_is_drawn_at_any_width() {
    for columns in 4..90 {
        let shown: String = wrap(TEXT, columns).iter().map(|line| drawn(line, columns).0).collect();
        assert_eq!(shown, TEXT.replace(' ', ""), "{columns}");
    }
}

#[test]
fn what_is_clipped_and_padded_fills_its_columns_exactly_and_shows_the_cut() {
    for columns in 1..90 {
        let cell = pad(&clip(TEXT, columns), columns);
        assert_eq!(drawn(&cell, 200).1, columns);
        assert_eq!(cell.contains('…'), columns < drawn(TEXT, 200).1, "{columns}");
    }
}
