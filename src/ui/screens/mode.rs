//! What the next key means, while a game is played.

use super::cursor::Cursor;

#[derive(Clone, Copy)]
pub enum Mode {
    Moving,
    Dashing,
    Closing,
    /// Which of the tools in the kit is selected.
    Choosing(usize),
    Aiming(Cursor),
}
