//! Reading the text files that people write, and pointing at what is wrong in them.

mod decode;
mod fields;
mod report;
mod text;

pub use decode::MAX_FILE_BYTES;
pub use fields::{Entry, Value, parse_toml};
#[cfg(target_arch = "wasm32")]
pub use report::Message;
pub use report::{Problem, Problems, Report};
pub use text::Source;
