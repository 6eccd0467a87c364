//! Recognises common mistakes in a level file, so that the reader can say how to fix them.

pub mod misread;
pub mod title;
pub mod unknown_glyphs;
pub mod unused;
