//! A storey with its way in and its goal, redrawn until it is fit to sneak through.

use strum::{Display, VariantArray};

use super::canvas::{Area, Canvas, WIDTH};
use super::{caves, rooms, tunnels};
use crate::dice::Dice;
use crate::grid::{Flood, Pos, Ways};

/// In order from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Style {
    Halls,
    Cellars,
    Caves,
    Crypt,
    Vault,
}

pub struct Storey {
    pub style: Style,
    pub canvas: Canvas,
    pub entry: Pos,
    /// The stairs down, or the relic.
    pub goal: Pos,
    /// The shortest walk between the two.
    pub main_way: Vec<Pos>,
}

impl Storey {
    /// `entry` is where the stairs from above come down.
    pub fn build(style: Style, entry: Option<Pos>, dice: &mut Dice) -> Self {
        loop {
            if let Some(storey) = Self::try_once(style, entry, dice) {
                return storey;
            }
        }
    }

    fn try_once(style: Style, entry: Option<Pos>, dice: &mut Dice) -> Option<Self> {
        let is_from_west = entry.is_none_or(|entry| entry.x < WIDTH / 2);
        let mut canvas = match style {
            Style::Halls => rooms::halls(dice),
            Style::Cellars => tunnels::cellars(dice),
            Style::Caves => caves::caves(dice),
            Style::Crypt => tunnels::crypt(dice),
            Style::Vault => rooms::vault(is_from_west, dice),
        };
        let entry = entry.or_else(|| landing_at_end(&canvas, true, dice))?;
        // A dark landing, so that nobody comes down the stairs into a cone.
        Area::around(entry, 1, 1).tiles().any(|pos| canvas.is_open_at(pos)).then_some(())?;
        canvas.fill(Area::around(entry, 1, 1), b':');
        let walks = canvas.walks_from(entry);
        for pos in Area::INSIDE
            .tiles()
            .filter(|&pos| walks.steps(canvas.layout(), pos).is_none())
            .collect::<Vec<_>>()
        {
            canvas.set(pos, if canvas.at(pos) == b'=' { b'=' } else { b'#' });
        }
        let goal = match style {
            Style::Vault => *canvas.all(b'*').first()?,
            _ => landing_at_end(&canvas, !is_from_west, dice)?,
        };
        if style != Style::Vault {
            canvas.cover(Area::around(goal, 1, 1).tiles(), b':');
            canvas.set(goal, b'>');
        }
        add_windows_and_puddles(&mut canvas, dice);
        canvas.set(entry, b'<');
        let storey = Self { style, main_way: walks.route(canvas.layout(), goal), canvas, entry, goal };
        let has_everything = b"+=:~".iter().all(|&glyph| !storey.canvas.all(glyph).is_empty());
        (has_everything && storey.has_a_second_way() && storey.doors_are_hung()).then_some(storey)
    }

    /// Whether no single tile can cut the entry off from the goal.
    fn has_a_second_way(&self) -> bool {
        let mut flood = Flood::default();
        self.main_way.iter().filter(|&&tile| tile != self.goal).all(|&blocked| {
            let toll = |pos| (pos != blocked).then_some(1);
            flood.find(&self.canvas, [self.entry], u32::MAX, toll, |pos, _| pos == self.goal).is_some()
        })
    }

    /// A landing may have been cut through a door's frame.
    fn doors_are_hung(&self) -> bool {
        let is_framed = |door: Pos| {
            let is_solid = |dx, dy| !self.canvas.is_open_at(door.offset(dx, dy));
            is_solid(-1, 0) && is_solid(1, 0) || is_solid(0, -1) && is_solid(0, 1)
        };
        [b'+', b'/'].into_iter().flat_map(|glyph| self.canvas.all(glyph)).all(is_framed)
    }
}

fn landing_at_end(canvas: &Canvas, is_west: bool, dice: &mut Dice) -> Option<Pos> {
    let end = if is_west { 3..=8 } else { WIDTH - 9..=WIDTH - 4 };
    let is_roomy = |pos: &Pos| end.contains(&pos.x) && canvas.open_neighbours(*pos) == 8;
    dice.pick(&canvas.all(b'.').into_iter().filter(is_roomy).collect::<Vec<_>>())
}

fn add_windows_and_puddles(canvas: &mut Canvas, dice: &mut Dice) {
    for _ in 0..5 {
        let fits: Vec<Pos> = canvas.all(b'#').into_iter().filter(|&pos| canvas.is_threshold(pos)).collect();
        dice.pick(&fits).into_iter().for_each(|pos| canvas.set(pos, b'='));
    }
    canvas.splash(b'~', 2, 1, dice);
}
