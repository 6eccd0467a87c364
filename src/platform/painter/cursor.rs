//! The shortest way to move the cursor, in codes that a VT100 already had.

use std::fmt::Write;

use ratatui::layout::Position;

#[derive(Clone, Copy)]
pub enum Hop {
    To(Position),
    By {
        down: i32,
        right: i32,
    },
    /// A carriage return, and then so far.
    Back {
        down: i32,
        right: i32,
    },
}

impl Hop {
    /// `from` is `None` where the cursor's place is not known.
    pub fn between(from: Option<Position>, to: Position) -> Self {
        let Some(from) = from else { return Self::To(to) };
        let down = i32::from(to.y) - i32::from(from.y);
        let by = Self::By { down, right: i32::from(to.x) - i32::from(from.x) };
        let hops = [by, Self::Back { down, right: to.x.into() }, Self::To(to)];
        hops.into_iter().min_by_key(|hop| hop.bytes()).unwrap_or(by)
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::To(to) => 4 + digits(usize::from(to.y) + 1) + digits(usize::from(to.x) + 1),
            Self::By { down, right } => Leg::down(down).bytes() + Leg::right(right).bytes(),
            Self::Back { down, right } => 1 + Leg::down_the_margin(down).bytes() + Leg::right(right).bytes(),
        }
    }

    pub fn write(self, out: &mut String) {
        match self {
            Self::To(to) => _ = write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1),
            Self::By { down, right } => {
                Leg::down(down).write(out);
                Leg::right(right).write(out);
            }
            Self::Back { down, right } => {
                out.push('\r');
                Leg::down_the_margin(down).write(out);
                Leg::right(right).write(out);
            }
        }
    }
}

/// A move along one axis.
#[derive(Clone, Copy)]
enum Leg {
    /// A code for one cell, so many times.
    Repeated(&'static str, usize),
    Counted(char, usize),
}

impl Leg {
    /// On some terminals a line feed returns the carriage, so it is sent only from the first column.
    fn down_the_margin(rows: i32) -> Self {
        if (0..=4).contains(&rows) { Self::Repeated("\n", rows as usize) } else { Self::down(rows) }
    }

    fn down(rows: i32) -> Self {
        match rows {
            0..=1 => Self::Repeated("\x1b[B", rows as usize),
            2.. => Self::Counted('B', rows as usize),
            -1 => Self::Repeated("\x1bM", 1),
            _ => Self::Counted('A', -rows as usize),
        }
    }

    fn right(columns: i32) -> Self {
        match columns {
            -4..=0 => Self::Repeated("\x08", -columns as usize),
            1 => Self::Repeated("\x1b[C", 1),
            2.. => Self::Counted('C', columns as usize),
            _ => Self::Counted('D', -columns as usize),
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Repeated(code, times) => code.len() * times,
            Self::Counted(_, cells) => 3 + digits(cells),
        }
    }

    fn write(self, out: &mut String) {
        match self {
            Self::Repeated(code, times) => out.extend(std::iter::repeat_n(code, times)),
            Self::Counted(letter, cells) => _ = write!(out, "\x1b[{cells}{letter}"),
        }
    }
}

/// No screen is more than 1,000 cells either way.
fn digits(number: usize) -> usize {
    1 + usize::from(number > 9) + usize::from(number > 99) + usize::from(number > 999)
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;

    #[test]
    fn every_hop_lands_where_it_should_scrolls_nothing_and_is_as_long_as_it_says() {
        let places: Vec<Position> = Rect::new(0, 0, 13, 12).positions().collect();
        let mut terminal = vt100::Parser::new(12.try_into().unwrap(), 13.try_into().unwrap(), 0);
        terminal.process(b"top");
        for (&from, &to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
            for hop in [Hop::between(None, from), Hop::between(Some(from), to)] {
                let mut code = String::new();
                hop.write(&mut code);
                assert_eq!(code.len(), hop.bytes());
                terminal.process(code.as_bytes());
            }
            assert_eq!(terminal.screen().cursor_position(), (to.y, to.x), "from {from}");
        }
        assert_eq!(terminal.screen().contents(), "top");
    }
}
