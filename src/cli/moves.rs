//! Reads moves as whitespace-separated words.

use std::io::{self, BufRead};

use crate::game::{Command, ParseCommandError};

/// One word of input: an I/O error, a parse error, or a move.
pub type Word = io::Result<Result<Command, ParseCommandError>>;

/// Parses moves lazily. It reads only up to the whitespace after each word, so the sender can wait for a reply.
pub fn commands(input: impl BufRead) -> impl Iterator<Item = Word> {
    const LONGER_THAN_ANY_MOVE: usize = 64;
    let (mut bytes, mut was_cut) = (input.bytes(), false);
    std::iter::from_fn(move || {
        let is_blank = |byte: &io::Result<u8>| byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
        if was_cut {
            bytes.find(|byte| is_blank(byte) || byte.is_err());
        }
        let word =
            bytes.by_ref().skip_while(is_blank).take_while(|byte| !is_blank(byte)).take(LONGER_THAN_ANY_MOVE);
        let word =
            word.collect::<io::Result<Vec<u8>>>().map(|word| Some(word).filter(|word| !word.is_empty()));
        Some(word.transpose()?.map(|word| {
            was_cut = word.len() == LONGER_THAN_ANY_MOVE;
            String::from_utf8_lossy(&word).trim_start_matches('\u{feff}').parse()
        }))
    })
}
