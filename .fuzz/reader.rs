//! Fuzzes the reader that `$READER` names. `scripts/fuzz` runs it.
#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lastknown::internals::fuzz(&READER, bytes));
