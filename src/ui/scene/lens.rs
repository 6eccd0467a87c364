//! How the player is looking at a game: the inspector, its selection, and the camera.

use std::cell::Cell;

use ratatui::layout::{Position, Rect};

use crate::ai::MonsterId;
use crate::game::{Game, Inspection, Mood};
use crate::grid::{Layout, Pos};
use crate::ui::actions::Verb;
use crate::ui::screens::Gesture;

const SIDEBAR_WIDTH: u16 = 19;
/// Another monster must be this much nearer to take over, so that the panel does not flit between two.
const LOYALTY: u32 = 4;

/// Drawing leaves its measurements in the cells, for scrolling and for the mouse.
pub struct Lens {
    pub is_open: bool,
    /// With none, the inspector follows whichever monster matters most.
    pinned: Option<MonsterId>,
    /// The monster that was last selected.
    followed: Cell<Option<MonsterId>>,
    /// Whether the camera is on the selected monster, and not on the player.
    pub(super) is_on_monster: bool,
    /// Where the map is drawn, and the tile in its top left corner.
    camera: Cell<Option<(Rect, Pos)>>,
    /// Where the list is drawn, and the index of its first monster.
    pub(super) list: Cell<(Rect, usize)>,
}

impl Lens {
    pub fn new(is_open: bool) -> Self {
        Self {
            is_open,
            pinned: None,
            followed: Cell::default(),
            is_on_monster: false,
            camera: Cell::default(),
            list: Cell::default(),
        }
    }

    pub(super) fn side_width(&self, screen: Rect) -> u16 {
        if self.is_open { (screen.width / 3).clamp(33, 48) } else { SIDEBAR_WIDTH }
    }

    pub fn text_width(&self, screen: Rect) -> u16 {
        (screen.width - 2 - if self.is_open { self.side_width(screen) - 1 } else { 0 }).min(110)
    }

    pub fn selected<'a>(&self, game: &'a Game) -> Option<Inspection<'a>> {
        let here = game.view().pos();
        let remoteness = |it: &Inspection| {
            let unconcern = match it.mood() {
                Mood::Noticed | Mood::Chasing | Mood::Lost => 0,
                Mood::Curious => 6,
                Mood::Calm => 12,
                Mood::Asleep => 24,
            };
            let strangeness = if self.followed.get() == Some(it.id()) { 0 } else { LOYALTY };
            (it.pos().z.abs_diff(here.z), it.pos().span(here) + unconcern + strangeness)
        };
        let pinned = self.pinned.and_then(|id| game.inspect_one(id));
        pinned
            .or_else(|| game.inspect().min_by_key(remoteness))
            .inspect(|it| self.followed.set(Some(it.id())))
    }

    pub fn pin(&mut self, id: MonsterId) {
        (self.pinned, self.is_on_monster) = (Some(id), true);
    }

    pub fn look_at_player(&mut self) {
        self.is_on_monster = false;
    }

    /// Returns whether the gesture was meant for the inspector.
    pub fn react(&mut self, gesture: Gesture, game: &Game) -> bool {
        let monsters = &game.state().monsters;
        let current = self
            .selected(game)
            .and_then(|it| monsters.iter().position(|monster| monster.id == it.id()))
            .unwrap_or(0);
        let (list, top) = self.list.get();
        let chosen = match (gesture, gesture.verb()) {
            (_, Some(Verb::Inspector)) => {
                (self.is_open, self.pinned, self.is_on_monster) = (!self.is_open, None, false);
                self.followed.set(None);
                return true;
            }
            _ if !self.is_open || monsters.is_empty() => None,
            (_, Some(Verb::NextMonster)) => Some((current + 1) % monsters.len()),
            (_, Some(Verb::PreviousMonster)) => Some((current + monsters.len() - 1) % monsters.len()),
            (Gesture::Wheel(rows), _) => {
                Some(current.saturating_add_signed(rows as isize).min(monsters.len() - 1))
            }
            (Gesture::Click(at), _) if list.contains(at) => Some(top + usize::from(at.y - list.y)),
            (Gesture::Click(at), _) => {
                monsters.iter().position(|monster| Some(monster.body.pos) == self.tile_at(at))
            }
            _ => None,
        };
        chosen.and_then(|index| monsters.get(index)).map(|monster| self.pin(monster.id)).is_some()
    }

    pub fn tile_at(&self, at: Position) -> Option<Pos> {
        let (area, corner) = self.camera.get().filter(|(area, _)| area.contains(at))?;
        Some(corner.offset(i32::from(at.x - area.x), i32::from(at.y - area.y)))
    }

    /// The tile for the top left corner. The camera stands still until the focus nears an edge.
    pub(super) fn frame(&self, area: Rect, layout: Layout, focus: Pos) -> Pos {
        let along = |corner: Option<i32>, focus: i32, shown: u16, size: i32| {
            let shown = i32::from(shown);
            if size <= shown {
                return (size - shown) / 2;
            }
            let margin = (shown / 3).min(12);
            let is_comfortable = |corner: &i32| (corner + margin..corner + shown - margin).contains(&focus);
            corner.filter(is_comfortable).unwrap_or(focus - shown / 2).clamp(0, size - shown)
        };
        let before = self.camera.get().map(|(_, corner)| corner);
        let x = along(before.map(|corner| corner.x), focus.x, area.width, layout.width);
        let corner =
            Pos::new(x, along(before.map(|corner| corner.y), focus.y, area.height, layout.height), focus.z);
        self.camera.set(Some((area, corner)));
        corner
    }
}
