//! Which theme suits this terminal, from the flags and the environment.

use clap::Args;

use crate::ui::theme::{Depth, Palette, Theme};

#[derive(Args, Clone, Copy, Default)]
pub struct Looks {
    /// The colours to use [default: dark]
    #[arg(long, global = true, env = "LASTKNOWN_THEME")]
    pub theme: Option<Palette>,
    /// How many colours the terminal has [default: found from TERM, COLORTERM and NO_COLOR]
    #[arg(long, global = true, env = "LASTKNOWN_COLOURS", alias = "colors")]
    pub colours: Option<Depth>,
    /// Draw with ASCII characters alone
    #[arg(long, global = true, env = "LASTKNOWN_ASCII", value_parser = clap::builder::FalseyValueParser::new())]
    pub ascii: bool,
}

impl Depth {
    /// `var` reads the environment, and gives an empty string for what is not set.
    pub fn detect(var: impl Fn(&str) -> String) -> Self {
        let term = var("TERM");
        if !var("NO_COLOR").is_empty() || term.starts_with("vt") {
            Self::None
        } else if matches!(term.as_str(), "linux" | "ansi") {
            Self::Eight
        } else if matches!(var("COLORTERM").as_str(), "truecolor" | "24bit") || term.ends_with("direct") {
            Self::True
        } else if term.contains("256") || cfg!(windows) {
            Self::Indexed
        } else if term.contains("16") {
            Self::Sixteen
        } else {
            Self::Eight
        }
    }
}

impl Theme {
    pub fn choose(looks: Looks) -> Self {
        let var = |name: &str| std::env::var(name).unwrap_or_default();
        // Some terminals tell their background's colour, as in "0;15".
        let is_light = matches!(var("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        let palette = looks.theme.unwrap_or(if is_light { Palette::Light } else { Palette::Dark });
        Self::new(
            palette,
            looks.colours.unwrap_or_else(|| Depth::detect(var)),
            looks.ascii || var("TERM").starts_with("vt"),
        )
    }
}
