//! Colours and glyphs, for each kind of terminal.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use strum::{EnumCount, VariantArray};

use super::background::Background;
pub use crate::save::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page always has true colour"))]
pub enum Depth {
    True,
    Indexed,
    Sixteen,
    Eight,
    None,
}

/// The purpose of a piece of text or a glyph, which decides its style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Role {
    Text,
    Faint,
    Title,
    Key,
    Good,
    Warning,
    Bad,
    Selected,
    Brief,
    Floor,
    Wall,
    Shadow,
    /// Floor that a lamp lights.
    Lit,
    Water,
    Door,
    Way,
    Loot,
    Remembered,
    /// A separator or a border.
    Rule,
    /// A lamp that burns.
    Lamp,
    Player,
    /// The player, in a hiding place.
    Hidden,
    /// The tint of a watched tile, which is laid over the tile's own style.
    Watched,
    Asleep,
    Calm,
    Curious,
    Noticed,
    Chasing,
    Lost,
    Fleeing,
    /// Seen through a keyhole, or from the stairs.
    Glimpsed,
    Thought,
    WatchedAfar,
    /// A tile that the selected monster watches.
    SelectedCone,
    Future,
    Step,
    Speech,
    Habit,
    /// Something that a monster has noticed, and that sets off one of its habits.
    Trigger,
}

const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;

/// A role's 256-colour index for each palette, its colour among the basic 8, and the attributes that tell it apart
/// without colour. The basic colour is never black, white or grey, since each is invisible in some terminal scheme.
fn look_of(role: Role) -> ([u8; 3], Option<u8>, Modifier) {
    let (plain, bold, dim) = (Modifier::empty(), Modifier::BOLD, Modifier::DIM);
    let (reversed, underlined) = (Modifier::REVERSED, Modifier::UNDERLINED);
    match role {
        Role::Text => ([253, 234, 253], None, plain),
        Role::Faint => ([246, 242, 246], None, dim),
        Role::Title => ([223, 94, 231], None, bold),
        Role::Key => ([117, 25, 117], Some(CYAN), bold),
        Role::Good => ([114, 22, 75], Some(GREEN), plain),
        Role::Warning => ([221, 94, 227], Some(YELLOW), plain),
        Role::Bad => ([203, 160, 208], Some(RED), bold),
        Role::Selected => ([117, 25, 117], None, reversed),
        Role::Floor => ([242, 246, 242], None, plain),
        Role::Brief => ([180, 236, 253], None, plain),
        Role::Wall => ([243, 247, 243], None, plain),
        Role::Shadow => ([104, 55, 146], Some(MAGENTA), dim),
        Role::Lit => ([229, 94, 229], Some(YELLOW), bold),
        Role::Water => ([39, 26, 39], Some(CYAN), plain),
        Role::Door => ([215, 94, 225], Some(YELLOW), plain),
        Role::Way => ([120, 22, 159], Some(GREEN), bold),
        Role::Loot => ([227, 127, 227], Some(YELLOW), bold),
        Role::Remembered => ([246, 241, 246], None, dim),
        Role::Rule => ([60, 103, 60], Some(BLUE), dim),
        Role::Lamp => ([221, 94, 229], Some(YELLOW), bold | reversed),
        Role::Player => ([231, 16, 231], None, bold | reversed),
        Role::Hidden => ([114, 22, 75], Some(GREEN), reversed),
        Role::Watched => ([224, 88, 230], Some(RED), plain),
        Role::Asleep => ([146, 60, 146], None, Modifier::ITALIC),
        Role::Calm => ([231, 16, 231], None, bold),
        Role::Curious => ([227, 94, 227], Some(YELLOW), bold | Modifier::ITALIC),
        Role::Noticed => ([227, 94, 231], Some(YELLOW), reversed | underlined),
        Role::Chasing => ([203, 160, 208], Some(RED), bold | reversed),
        Role::Lost => ([213, 90, 219], Some(MAGENTA), bold | underlined),
        Role::Fleeing => ([117, 25, 117], Some(CYAN), Modifier::ITALIC | underlined),
        Role::Glimpsed => ([109, 23, 109], Some(CYAN), dim),
        Role::Thought => ([213, 90, 219], Some(MAGENTA), plain),
        Role::WatchedAfar => ([131, 174, 172], Some(RED), dim),
        Role::SelectedCone => ([123, 19, 123], Some(RED), bold),
        Role::Future => ([80, 23, 81], Some(CYAN), plain),
        Role::Trigger => ([213, 90, 219], Some(MAGENTA), reversed),
        Role::Habit => ([221, 94, 227], Some(YELLOW), bold),
        Role::Speech => ([230, 236, 230], None, reversed),
        Role::Step => ([87, 23, 123], Some(CYAN), bold),
    }
}

pub struct Theme {
    styles: [Style; Role::COUNT],
    /// The background colours. Each is `None` with fewer than 256 colours, where glyphs alone show the terrain.
    backgrounds: [Option<Color>; Background::COUNT],
    pub palette: Palette,
    depth: Depth,
    pub is_ascii: bool,
    is_console: bool,
}

impl Theme {
    pub fn new(palette: Palette, depth: Depth, is_ascii: bool) -> Self {
        Self {
            styles: std::array::from_fn(|index| style_of(Role::VARIANTS[index], palette, depth)),
            backgrounds: std::array::from_fn(|index| {
                background_of(Background::VARIANTS[index], palette, depth)
            }),
            palette,
            depth,
            is_ascii,
            is_console: false,
        }
    }

    /// A theme for the same terminal, with another palette or set of glyphs.
    pub fn with(&self, palette: Palette, is_ascii: bool) -> Self {
        let theme = Self::new(palette, self.depth, is_ascii);
        if self.is_console { theme.for_console() } else { theme }
    }

    /// Whether the terminal has enough colours for backgrounds to show the ground.
    pub fn has_backgrounds(&self) -> bool {
        matches!(self.depth, Depth::True | Depth::Indexed)
    }

    /// Gives a row the status line's background. Call it after drawing the row's text.
    pub fn band(&self, y: u16, buffer: &mut Buffer) {
        self.fill(Rect { y, height: 1, ..buffer.area }, Background::Band, buffer);
    }

    /// Gives an area a background, once its text is drawn.
    pub fn fill(&self, area: Rect, background: Background, buffer: &mut Buffer) {
        if let Some(colour) = self.backgrounds[background as usize] {
            for row in area.intersection(buffer.area).rows().filter(|row| !row.is_empty()) {
                let first = buffer.index_of(row.x, row.y);
                buffer.content[first..][..row.width.into()].iter_mut().for_each(|cell| cell.bg = colour);
            }
        }
    }

    /// Adapts the theme to a terminal that draws underline and italic as colours. A theme that has colours drops both
    /// attributes, since they would override its colours.
    pub fn for_console(mut self) -> Self {
        if self.style(Role::Watched).fg != Some(Color::Reset) {
            for style in &mut self.styles {
                style.add_modifier -= Modifier::UNDERLINED | Modifier::ITALIC;
            }
        }
        Self { is_console: true, ..self }
    }

    /// The style of a watched tile that keeps its own glyph.
    pub fn watched(&self, role: Role, background: Background) -> Style {
        let watched = self.style(Role::Watched);
        if self.is_console {
            watched.add_modifier(Modifier::REVERSED)
        } else if watched.bg.is_none() {
            // An underline alone is too faint among the dots of shadow.
            watched.add_modifier(Modifier::REVERSED | Modifier::UNDERLINED)
        } else {
            self.on_background(role, background).add_modifier(Modifier::UNDERLINED)
        }
    }

    pub fn style(&self, role: Role) -> Style {
        self.styles[role as usize]
    }

    /// The style of a glyph on the map, with its background. A reversed style keeps its own.
    pub fn on_background(&self, role: Role, background: Background) -> Style {
        let style = self.style(role);
        match self.backgrounds[background as usize] {
            Some(colour) if self.depth == Depth::True && matches!(role, Role::Floor | Role::Wall) => {
                style.bg(colour).fg(background.faint_ink(self.palette as usize))
            }
            Some(colour) if !style.add_modifier.contains(Modifier::REVERSED) => style.bg(colour),
            _ => style,
        }
    }

    /// The style of an upper half block that shows two backgrounds, one above the other.
    pub fn halves(&self, upper: Background, lower: Background) -> Style {
        Style { fg: self.backgrounds[upper as usize], bg: self.backgrounds[lower as usize], ..Style::new() }
    }

    pub fn span(&self, role: Role, text: impl Into<std::borrow::Cow<'static, str>>) -> Span<'static> {
        Span::styled(text, self.style(role))
    }

    /// Blanks the buffer. Call it before drawing each frame.
    pub fn clear(&self, buffer: &mut Buffer) {
        let Style { fg, bg, .. } = self.style(Role::Text);
        let (fg, bg) = (fg.unwrap_or_default(), bg.unwrap_or_default());
        // This is several times as quick as cloning a blank cell.
        for cell in &mut buffer.content {
            *cell = Cell::EMPTY;
            (cell.fg, cell.bg) = (fg, bg);
        }
    }

    /// Replaces other glyphs with ASCII, if the theme asks for that. Call it after drawing each frame.
    pub fn finish(&self, buffer: &mut Buffer) {
        if self.is_ascii {
            let cells = &mut buffer.content;
            for index in 0..cells.len() {
                if cells[index].symbol().is_ascii() {
                    continue;
                }
                let (mut cell, columns) = (cells[index].clone(), cells[index].cell_width().max(1));
                cell.set_char(to_ascii(cell.symbol().chars().next().unwrap_or(' ')));
                // The cells that a wide glyph hid have no style of their own.
                cells.iter_mut().skip(index).take(columns.into()).for_each(|it| it.clone_from(&cell));
            }
        }
    }
}

fn background_of(background: Background, palette: Palette, depth: Depth) -> Option<Color> {
    match depth {
        Depth::True => Some(background.true_colour(palette as usize)),
        Depth::Indexed => Some(background.indexed(palette as usize)),
        Depth::Sixteen | Depth::Eight | Depth::None => None,
    }
}

fn style_of(role: Role, palette: Palette, depth: Depth) -> Style {
    let (rich, basic, modifier) = look_of(role);
    let pick = |choices: [u8; 3]| choices[palette as usize];
    let basic = basic.and_then(|colour| match (palette, colour) {
        (Palette::Light, YELLOW) => None,
        (Palette::Light, CYAN) | (Palette::ColourBlind, GREEN) => {
            Some(if palette == Palette::Light { BLUE } else { CYAN })
        }
        (Palette::ColourBlind, RED) => Some(YELLOW),
        (Palette::Dark | Palette::ColourBlind, BLUE) => Some(CYAN),
        _ => Some(colour),
    });
    let style = match (depth, basic) {
        (Depth::True | Depth::Indexed, _) => {
            // The game paints its own background, so that its greys show on any terminal.
            let background = background_of(
                if role == Role::Watched { Background::Watched } else { Background::Unknown },
                palette,
                depth,
            );
            return Style::new()
                .fg(Color::Indexed(pick(rich)))
                .bg(background.unwrap_or_default())
                .add_modifier(modifier - Modifier::DIM);
        }
        // Only red and magenta use their bright variants, since Solarized turns bright green and yellow into greys.
        (Depth::Sixteen, Some(colour @ (RED | MAGENTA))) if palette != Palette::Light => {
            Style::new().fg(Color::Indexed(colour + 8))
        }
        (Depth::Sixteen | Depth::Eight, Some(colour)) => Style::new().fg(Color::Indexed(colour)),
        _ => Style::new().fg(Color::Reset),
    };
    style.add_modifier(modifier)
}

/// Returns the ASCII substitute for a glyph. No substitute is a capital or a letter of the bestiary, since that would
/// be taken for a monster.
pub fn to_ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        '·' | '…' => '.',
        '•' | '╲' => '"',
        '∘' => '\'',
        '¿' => ';',
        '█' | '▀' | '▄' => '#',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' => '+',
        '─' | '╌' | '−' => '-',
        '¢' => '$',
        '‼' => '!',
        '═' => '=',
        '¨' => ',',
        '━' => '_',
        '▸' | '→' | '⇒' => '>',
        '◂' | '←' | '⇐' => '<',
        '↑' | '⇑' => '^',
        '↓' | '⇓' => 'v',
        '↗' | '↙' | '⇗' | '⇙' => '/',
        '↖' | '↘' | '⇖' | '⇘' => '\\',
        '◇' | '¤' => '0',
        '◆' => '=',
        '☼' => '&',
        '○' => '`',
        'Ω' => '4',
        '∩' => 'n',
        'ø' => '6',
        '╬' => '9',
        '±' => '7',
        '§' => '8',
        '▓' => '{',
        '†' => '-',
        '♪' => '}',
        '×' => 'x',
        '°' | '˚' | '∴' => '`',
        '✓' => '+',
        _ => '?',
    }
}
