//! Exposes the crate's internals to the tests, the benchmarks and the fuzzers. This API is not stable.

mod harness;
mod script_maker;

pub use harness::*;
pub use script_maker::script as made_script;

macro_rules! reexport {
    ($($module:ident)*) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })*
    };
}
reexport!(ai bots career cli dice game generate grid host level lint platform save session solver source storage text timeline ui words work world);
