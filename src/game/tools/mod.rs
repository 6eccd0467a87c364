//! The items, with one file for each. A tool is an item that can be used, and its file holds all of its rules.
//! `with_items!` in `world/item.rs` names the files.

mod spec;
mod targets;

use super::{Target, Targeting, Turn};
use crate::world::{Item, with_items};

pub use healing::HEALS;
pub use spec::{ItemKind, Shortcut, Tool};
use targets::{all_round, check_landing, farthest_each_way};

macro_rules! declare_files {
    ($($variant:ident $file:ident $doc:literal,)*) => {
        $(mod $file;)*

        impl Item {
            pub(crate) fn kind(self) -> &'static ItemKind {
                match self {
                    $(Self::$variant => &$file::KIND,)*
                }
            }
        }
    };
}
with_items!(declare_files);

impl Item {
    pub(crate) fn glyph(self) -> char {
        self.kind().glyph
    }

    #[doc(hidden)]
    pub fn tool(self) -> Option<&'static Tool> {
        self.kind().tool.as_ref()
    }
}
