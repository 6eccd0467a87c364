//! Frames of random cells, against a model of a terminal.

use lastknown::internals::platform::painter::Painter;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

const AREA: Rect = Rect::new(0, 0, 14, 9);

/// Few pens and many blanks, since that is when strokes join.
const STYLES: [Style; 7] = [
    Style::new(),
    Style::new().fg(Color::Indexed(214)),
    Style::new().fg(Color::Indexed(2)).add_modifier(Modifier::BOLD),
    Style::new().fg(Color::Indexed(9)).add_modifier(Modifier::DIM.union(Modifier::ITALIC)),
    Style::new().fg(Color::Indexed(214)).bg(Color::Rgb(84, 44, 18)),
    Style::new().bg(Color::Rgb(84, 44, 18)).add_modifier(Modifier::UNDERLINED),
    Style::new().fg(Color::Indexed(2)).add_modifier(Modifier::REVERSED),
];

type Dab = (u16, u16, &'static str, Style);

/// Each frame is the last with some text laid over it.
fn frames() -> impl Strategy<Value = Vec<Vec<Dab>>> {
    let text = prop_oneof![
        40 => prop::sample::select(vec![" ", " ", "  ", "·", " · ", "#", "@g"]),
        1 => prop::sample::select(vec!["鼠", "e\u{301}"]),
    ];
    let style = prop_oneof![prop::sample::select(&STYLES[..2]), prop::sample::select(&STYLES[..])];
    prop::collection::vec(prop::collection::vec((0..AREA.width, 0..AREA.height, text, style), 0..150), 2..8)
}

fn terminal() -> vt100::Parser {
    vt100::Parser::new(AREA.height.try_into().unwrap(), AREA.width.try_into().unwrap(), 0)
}

fn paint(painter: &mut Painter, frame: &Buffer) -> String {
    painter.paint(AREA, |buffer| buffer.clone_from(frame)).to_owned()
}

/// All that the eye can tell of each cell.
fn picture(terminal: &vt100::Parser) -> Vec<String> {
    let describe = |cell: &vt100::Cell| {
        let glyph = cell.contents().trim();
        let shows_ink = !glyph.is_empty() || cell.inverse() || cell.underline();
        let ink = shows_ink.then(|| (cell.fgcolor(), cell.bold(), cell.dim(), cell.italic()));
        let paper =
            (!cell.is_wide_continuation()).then(|| (cell.bgcolor(), cell.inverse(), cell.underline()));
        format!("{glyph:?} {:?}", paper.map(|paper| (paper, ink)))
    };
    AREA.positions().map(|at| describe(terminal.screen().cell(at.y, at.x).unwrap())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Default::default() })]

    /// The Windows console is one whose line feed returns the carriage.
    #[test]
    fn painting_differences_equals_painting_afresh(frames in frames()) {
        let (mut frame, mut painter, mut kept) = (Buffer::empty(AREA), Painter::default(), terminal());
        for dabs in frames {
            for (x, y, text, style) in dabs {
                frame.set_string(x, y, text, Cell::EMPTY.style().remove_modifier(Modifier::all()).patch(style));
            }
            kept.process(paint(&mut painter, &frame).as_bytes());
            let mut fresh = terminal();
            fresh.process(paint(&mut Painter::default(), &frame).as_bytes());
            for (at, (kept, fresh)) in AREA.positions().zip(picture(&kept).into_iter().zip(picture(&fresh))) {
                prop_assert_eq!(kept, fresh, "at {}", at);
            }
        }
    }
}

#[test]
fn a_glyph_between_two_blanks_keeps_its_colour_when_another_colour_follows() {
    let (mut frame, mut painter, mut terminal) = (Buffer::empty(AREA), Painter::default(), terminal());
    for (text, last) in [("#·#", " "), (" · ", "•")] {
        frame.set_string(0, 0, text, STYLES[0]);
        frame.set_string(3, 0, last, STYLES[1]);
        terminal.process(paint(&mut painter, &frame).as_bytes());
    }
    assert_eq!(terminal.screen().cell(0, 1).unwrap().fgcolor(), vt100::Color::Default);
}

#[test]
fn a_half_width_letter_with_its_voicing_mark_gains_no_gap() {
    let mut frame = Buffer::empty(AREA);
    frame.set_string(0, 0, "aｶﾞb", STYLES[1]);
    let mut terminal = terminal();
    // A terminal gives the mark a column of its own, which the model does not.
    terminal.process(paint(&mut Painter::default(), &frame).replace('ﾞ', "~").as_bytes());
    assert_eq!(terminal.screen().contents().trim_end(), "aｶ~b");
}

#[test]
fn a_glyph_whose_width_the_terminal_disputes_leaves_nothing_behind_and_shifts_nothing() {
    for (glyph, shown) in [("⚔\u{fe0f}", "⚔ "), ("🇫🇷", "🇫🇷"), ("🇩🇪", "🇩🇪"), ("鼠", "鼠")]
    {
        let mut terminal = vt100::Parser::new(2.try_into().unwrap(), 9.try_into().unwrap(), 0);
        let mut painter = Painter::default();
        for text in ["abcdef".into(), format!("{glyph}c-ef"), format!("{glyph}c-e+")] {
            let codes = painter.paint(Rect::new(0, 0, 9, 2), |buffer| {
                buffer.set_string(0, 0, &text, ratatui::style::Style::new());
            });
            // A terminal that does not know the emoji selector gives the swords one column.
            terminal.process(codes.replace('\u{fe0f}', "").as_bytes());
        }
        assert_eq!(terminal.screen().contents().trim_end(), format!("{shown}c-e+"));
    }
}
