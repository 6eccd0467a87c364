//! Which theme suits this terminal, from the flags and the environment.

mod locale;

use std::io::IsTerminal;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use strum::VariantArray;
use termini::{NumberCapability, TermInfo};
use termprofile::{TermProfile, TermVars};

use self::locale::is_utf8;
use crate::save::Preferences;
use crate::ui::input::keymap::Keymap;
use crate::ui::settings::Settings;
use crate::ui::theme::{Depth, Palette, Theme};

#[derive(Args, Clone, Copy, Default)]
pub struct DisplayArgs {
    /// The colours to use [default: the saved setting, else light if COLORFGBG says so, else dark]
    #[arg(long, global = true, env = "LASTKNOWN_THEME")]
    pub theme: Option<Palette>,
    /// How many colours the terminal has [default: found from terminfo, COLORTERM and NO_COLOR]
    #[arg(long, global = true, env = "LASTKNOWN_COLOURS", alias = "colors")]
    pub colours: Option<Depth>,
    /// Draw with ASCII characters alone [default: if the locale is not UTF-8]
    #[arg(long, global = true, env = "LASTKNOWN_ASCII", value_parser = clap::builder::FalseyValueParser::new())]
    pub ascii: bool,
    /// Show throws, noises and travel at once, with no motion
    #[arg(long, global = true, env = "LASTKNOWN_STILL", value_parser = clap::builder::FalseyValueParser::new())]
    pub still: bool,
    /// Draw each tile one column wide, to see more of a large level
    #[arg(long, global = true, env = "LASTKNOWN_NARROW", value_parser = clap::builder::FalseyValueParser::new())]
    pub narrow: bool,
    /// Open the inspector in its detailed view
    #[arg(long, global = true, env = "LASTKNOWN_DETAILED", value_parser = clap::builder::FalseyValueParser::new())]
    pub detailed: bool,
}

impl ValueEnum for Palette {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Dark => "dark".into(),
            Self::Light => "light".into(),
            Self::ColourBlind => {
                PossibleValue::new("colour-blind").aliases(["colorblind", "color-blind", "colourblind"])
            }
        })
    }
}

impl ValueEnum for Depth {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::True, Self::Indexed, Self::Sixteen, Self::Eight, Self::None]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::True => "true",
            Self::Indexed => "256",
            Self::Sixteen => "16",
            Self::Eight => "8",
            Self::None => "none",
        }))
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    /// Whether the terminal draws underline and italic as colours, as the Linux console does.
    pub is_console: bool,
    pub is_ascii: bool,
}

/// What terminfo says of a terminal.
#[derive(Clone, Copy)]
pub struct TerminfoEntry {
    pub colours: i32,
    /// Whether it cannot underline a character that has a colour.
    pub cannot_underline_colour: bool,
}

impl TerminfoEntry {
    fn find(term: &str) -> Option<Self> {
        const NCV_UNDERLINE_BIT: i32 = 2;
        // Reading an entry takes over 600 system calls, so it is skipped for this most common kind of name.
        if term.ends_with("-256color") {
            return Some(Self { colours: 256, cannot_underline_colour: false });
        }
        let entry = TermInfo::from_name(term).ok()?;
        let number = |name| entry.number_cap(name).unwrap_or(0).max(0);
        Some(Self {
            colours: number(NumberCapability::MaxColors),
            cannot_underline_colour: number(NumberCapability::NoColorVideo) & NCV_UNDERLINE_BIT != 0,
        })
    }
}

impl Abilities {
    /// `var` reads the environment, and gives an empty string for what is not set.
    pub fn detect(var: impl Fn(&str) -> String) -> Self {
        Self::of(TerminfoEntry::find(&var("TERM")), var)
    }

    pub fn of(entry: Option<TerminfoEntry>, var: impl Fn(&str) -> String) -> Self {
        let colours = entry.map(|entry| entry.colours);
        // PuTTY and others inherit the `ncv` bit from a console's entry but can underline, so it is ignored from 256 colours.
        let cannot_underline_colour = entry.map(|entry| entry.cannot_underline_colour && entry.colours < 256);
        let depth = match (colours, profile(&var)) {
            (Some(0), _) => Depth::None,
            // Such a terminal is a console like Linux's, whatever `COLORTERM` says.
            _ if cannot_underline_colour == Some(true) => Depth::Eight,
            (_, TermProfile::TrueColor) => Depth::True,
            (Some(256..), _) | (None, TermProfile::Ansi256) => Depth::Indexed,
            (Some(16..), _) => Depth::Sixteen,
            (None, _) if cfg!(windows) || var("TERM").contains("256") => Depth::Indexed,
            _ => Depth::Eight,
        };
        Self {
            // A simple terminal that terminfo does not know is assumed to be a console.
            is_console: cannot_underline_colour.unwrap_or(depth == Depth::Eight),
            is_ascii: depth == Depth::None || !is_utf8(&var),
            depth: if var("NO_COLOR").is_empty() { depth } else { Depth::None },
        }
    }
}

/// Detects the colours from `TERM` and `COLORTERM` alone. Other variables may describe a build server, or the terminal
/// outside a multiplexer. Under GNU screen, which sets `STY`, `COLORTERM` is ignored for the same reason.
fn profile(var: impl Fn(&str) -> String) -> TermProfile {
    let mut vars = TermVars::default();
    vars.meta.is_terminal = true;
    vars.meta.term = var("TERM").into();
    if var("STY").is_empty() {
        vars.meta.colorterm = var("COLORTERM").into();
    }
    TermProfile::detect_with_vars(vars)
}

fn var(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

impl DisplayArgs {
    /// Builds the settings. A flag overrides the stored preferences in `saved`, which override what the terminal suggests.
    pub fn settings(self, keys: Keymap, saved: Preferences) -> Settings {
        let mut settings = Settings { has_motion: true, ..Settings::new(keys, self.detected_theme()) };
        let (is_ascii, has_motion) = (self.ascii.then_some(true), self.still.then_some(false));
        let (is_narrow, is_detailed) = (self.narrow.then_some(true), self.detailed.then_some(true));
        settings.adopt(
            Preferences { palette: self.theme, is_ascii, has_motion, is_narrow, is_detailed }.over(saved),
        );
        settings
    }

    /// The settings for an export. It is viewed elsewhere, so they come from the flags and ignore this terminal.
    pub fn for_export(self) -> Settings {
        let theme =
            Theme::new(self.theme.unwrap_or(Palette::Dark), self.colours.unwrap_or(Depth::True), self.ascii);
        Settings {
            is_narrow: self.narrow,
            is_detailed: self.detailed,
            ..Settings::new(Keymap::default(), theme)
        }
    }

    fn detected_theme(self) -> Theme {
        let abilities = Abilities::detect(var);
        // Some terminals report their colours as "foreground;background", such as "0;15".
        let is_light = matches!(var("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        let palette = if is_light { Palette::Light } else { Palette::Dark };
        let theme = Theme::new(palette, self.colours.unwrap_or(abilities.depth), abilities.is_ascii);
        if abilities.is_console { theme.for_console() } else { theme }
    }

    /// Plain play uses ASCII with `--ascii`, or on a terminal that is not UTF-8. Piped output ignores the locale.
    pub fn is_plain_play_ascii(self) -> bool {
        self.ascii || std::io::stdout().is_terminal() && !is_utf8(var)
    }
}
