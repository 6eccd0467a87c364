//! The routines by name. All else about a routine is in its own file, in `routines/`.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

/// Every built-in routine: its variant, its name, its file in `routines/`, and its line in the library's docs.
macro_rules! with_routines {
    ($then:ident) => {
        $then! {
            Hunt "hunt" hunt "Goes for the player, whom its radar finds through anything.",
            Chase "chase" chase "Goes for, or shoots at, the player whom it sees.",
            Pursue "pursue" pursue "Runs to where it last saw the player.",
            Charge "charge" charge "Runs blindly at the spot where it saw the player.",
            Flee "flee" flee "Runs from the player.",
            Track "track" track "Follows the player's trail.",
            Search "search" search "Looks wherever the player could have gone.",
            Investigate "investigate" investigate "Walks to a noise or a call.",
            Return "return" go_back "Walks back to its patrol or post.",
            Patrol "patrol" patrol "Walks its waypoints.",
            Wander "wander" wander "Strolls.",
            Idle "idle" idle "Stands.",
            Relight "relight" relight "Lights a lamp that is out.",
            Rouse "rouse" rouse "Wakes a monster that is down or dozing.",
            SoundAlarm "sound_alarm" sound_alarm "Runs to a bell, to tell the whole storey.",
            CutOff "cut_off" cut_off "Aims ahead of a player whom another is chasing.",
            Latch "latch" latch "Shuts a door that stands open.",
            Covet "covet" covet "Fetches a tossed coin, and counts it.",
            Gossip "gossip" gossip "Talks with a colleague.",
            Tail "tail" tail "Follows a colleague.",
            Doze "doze" doze "Sleeps in the dark.",
            Relieve "relieve" relieve "Stands in at a colleague's empty post.",
        }
    };
}
pub(crate) use with_routines;

macro_rules! declare_routine {
    ($($variant:ident $name:literal $file:ident $doc:literal,)*) => {
        /// One entry in a monster's list of behaviours, which says where it wants to go. It prints as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Routine {
            $(#[doc = $doc] $variant,)*
            /// One of the level's own scripts.
            Script(ScriptName),
        }

        /// `VARIANTS` holds only the built-in routines.
        impl VariantArray for Routine {
            const VARIANTS: &[Self] = &[$(Self::$variant,)*];
        }

        impl Routine {
            #[doc(hidden)]
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Script(name) => name.as_str(),
                }
            }
        }
    };
}
with_routines!(declare_routine);

/// The most scripts that one level can have.
pub const MAX_SCRIPTS: usize = 64;
/// The longest possible list of routines, since a list names each routine at most once.
pub const MAX_LIST_LENGTH: usize = MAX_SCRIPTS + Routine::VARIANTS.len();

/// The name that a level gives to one of its scripts. It prints as that name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptName([u8; 20]);

impl ScriptName {
    /// A name is 1 to 20 of the letters a to z, digits and `_`.
    pub(crate) fn new(name: &str) -> Option<Self> {
        let is_a_word =
            !name.is_empty() && name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let mut padded = [0; 20];
        padded.get_mut(..name.len()).filter(|_| is_a_word)?.copy_from_slice(name.as_bytes());
        Some(Self(padded))
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Routine {
    /// The built-in routine of this name, or else a script of this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let built_in = Self::VARIANTS.iter().copied().find(|routine| routine.name() == name);
        built_in.or_else(|| ScriptName::new(name).map(Self::Script))
    }

    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::Script(_))
    }

    /// The scripts in a list, each with its numbered alias: `script1` for the first, and so on. A player's move may use
    /// the alias. The state hash always does, and so do saves of the first script version.
    pub(crate) fn numbered_scripts(list: &[Self]) -> impl Iterator<Item = (Self, Self)> {
        let scripts = list.iter().copied().filter(|routine| routine.is_script());
        scripts
            .zip(1..)
            .filter_map(|(script, number)| Some((script, Self::named(&format!("script{number}"))?)))
    }
}

impl AsRef<str> for Routine {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl AsRef<str> for ScriptName {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for ScriptName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ScriptName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// A script is stored as `script:NAME`, since a later release may have a built-in routine of that name.
/// A name that itself starts with `script` needs no such mark.
impl Serialize for Routine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_script() && !self.name().starts_with("script") {
            return serializer.collect_str(&format_args!("script:{self}"));
        }
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Routine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let routine = match word.strip_prefix("script:") {
            Some(name) => ScriptName::new(name).map(Self::Script),
            None => Self::named(&word).filter(|routine| !routine.is_script() || word.starts_with("script")),
        };
        routine.ok_or_else(|| D::Error::custom("unknown routine"))
    }
}
