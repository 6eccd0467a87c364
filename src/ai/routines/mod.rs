//! Where a monster wants to go. Each routine has a file, which `with_routines!` in `routine.rs` names.

mod proposal;
pub mod scripted;
mod spec;

pub use proposal::{Aim, Proposal, Proposed};
pub use spec::{Attack, Category, Need, Preempts, RoutineSpec, Wording};

use super::routine::{Routine, with_routines};

macro_rules! declare_files {
    ($($variant:ident $name:literal $file:ident $doc:literal,)*) => {
        $(pub mod $file;)*

        impl Routine {
            #[inline]
            #[doc(hidden)]
            pub fn spec(self) -> &'static RoutineSpec {
                match self {
                    $(Self::$variant => &$file::SPEC,)*
                    Self::Script(_) => &scripted::SPEC,
                }
            }
        }
    };
}
with_routines!(declare_files);

impl Routine {
    /// The ten built-in habits.
    pub(crate) fn habits() -> impl Iterator<Item = Self> + Clone {
        <Self as strum::VariantArray>::VARIANTS.iter().copied().filter(|it| it.is_built_in_habit())
    }

    #[doc(hidden)]
    pub fn is_duty(self) -> bool {
        self.spec().category == Category::Duty
    }

    #[doc(hidden)]
    pub fn is_built_in_habit(self) -> bool {
        self.spec().category == Category::Habit
    }

    /// Whether walking into the player is a blow, and not a bump.
    #[doc(hidden)]
    pub fn strikes(self) -> bool {
        self.spec().attack != Attack::Never
    }
}
