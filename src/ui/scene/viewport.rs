//! How the player is looking at a game: the camera, the selected monster, and how much of its mind is shown.

use ratatui::layout::{Position, Rect};

use super::layout::{Areas, Frame, Side};
use super::text::SceneText;
use crate::ai::MonsterId;
use crate::game::{Inspection, Knowledge, Mood};
use crate::grid::Pos;
use crate::level::InspectorView;
use crate::save::Preferences;
use crate::session::{Outbox, Task, Ticket};
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::settings::Settings;

/// Another monster must be this much nearer to take over the selection, so that the panel does not flit between two.
const SWITCH_MARGIN: u32 = 4;

/// How much of the selected monster's mind is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Its next steps, and where it last saw the player.
    #[default]
    Little,
    /// Adds the monster's waypoints, the trail that it follows, its wall hints and the like.
    Technique,
    /// The inspector's detailed view, with every mark.
    Everything,
}

#[derive(Default)]
pub struct Viewport {
    pub areas: Areas,
    is_narrow: bool,
    /// The tile in the map's top left corner.
    corner: Option<Pos>,
    pub cursor: Option<Pos>,
    pub selected: Option<MonsterId>,
    pub detail: Detail,
    /// The monster that the player chose. With none, the inspector follows whichever monster matters most.
    pinned: Option<MonsterId>,
    /// The turn that was last shown, unless a monster has been chosen since.
    settled_turn: Option<u32>,
    /// Whether the camera is on the selected monster, and not on the player.
    is_on_monster: bool,
    /// The index of the first monster in the list.
    pub list_top: usize,
    /// The task that stores the player's choice of view. Once there is one, that choice overrides the level's.
    storing_view: Option<Ticket>,
}

impl Viewport {
    /// A viewport that shows the whole map and nothing else.
    pub fn of_map_alone(map: Rect, settings: &Settings) -> Self {
        Self { areas: Areas { map, ..Areas::default() }, is_narrow: settings.is_narrow, ..Self::default() }
    }

    fn is_detailed(&self, knows: &Knowledge, settings: &Settings) -> bool {
        settings.is_detailed
            || knows.level().inspector == InspectorView::Detailed && self.storing_view.is_none()
    }

    /// Switches between the inspector's two views, and returns the setting to adopt.
    pub fn toggle_details(&mut self, outbox: &mut Outbox) -> Preferences {
        let choice =
            Preferences { is_detailed: Some(self.detail != Detail::Everything), ..Preferences::default() };
        self.storing_view = Some(outbox.start(Task::Prefer(choice)));
        choice
    }

    /// `has_panel` is whether the screen puts a panel of its own in the inspector's place.
    pub fn frame(&self, screen: Rect, knows: &Knowledge, has_panel: bool, settings: &Settings) -> Frame {
        let side = match knows.shows_minds() {
            true if self.is_detailed(knows, settings) => Side::DetailedInspector,
            false if !has_panel => Side::Nothing,
            _ => Side::Panel,
        };
        Frame::new(screen, knows, side, settings)
    }

    pub fn settle(
        &mut self,
        frame: Frame,
        knows: &Knowledge,
        words: &SceneText,
        cursor: Option<Pos>,
        settings: &Settings,
    ) {
        (self.areas, self.cursor) = (frame.areas(words, knows.minds().count()), cursor);
        self.is_narrow = settings.is_narrow;
        let threat = knows.shows_minds().then(|| knows.threat()).flatten();
        let is_a_new_turn = self.settled_turn.replace(knows.turn()).is_some_and(|turn| turn != knows.turn());
        if !knows.shows_minds() || is_a_new_turn && threat.is_some_and(|id| Some(id) != self.pinned) {
            (self.pinned, self.is_on_monster) = (None, false);
        }
        let under_cursor = cursor.and_then(|pos| knows.minds().find(|it| it.pos() == pos));
        let chosen = under_cursor.or_else(|| knows.mind(self.pinned?));
        let selected = chosen.or_else(|| knows.mind(threat?)).or_else(|| self.most_pressing(knows));
        self.selected = selected.map(Inspection::id);
        self.detail = match knows.level().inspector {
            _ if self.is_detailed(knows, settings) => Detail::Everything,
            InspectorView::Simple if chosen.is_none() => Detail::Little,
            _ => Detail::Technique,
        };
        let rows = usize::from(self.areas.list.height);
        if let Some(index) = self.index_of_selected(knows).filter(|_| rows > 0) {
            self.list_top = self
                .list_top
                .clamp((index + 1).saturating_sub(rows), index)
                .min(knows.minds().count() - rows);
        }
        let on_monster = selected.filter(|_| self.is_on_monster).map(Inspection::pos);
        self.follow(cursor.or(on_monster).unwrap_or(knows.senses().pos()), knows);
    }

    fn tile_columns(&self) -> u16 {
        if self.is_narrow { 1 } else { 2 }
    }

    fn most_pressing<'a>(&self, knows: &'a Knowledge) -> Option<Inspection<'a>> {
        let here = knows.senses().pos();
        knows.minds().min_by_key(|it| {
            let calmness = match it.mood() {
                Mood::Noticed | Mood::Chasing | Mood::Lost => 0,
                Mood::Curious | Mood::Fleeing => 6,
                Mood::Calm => 12,
                Mood::Asleep => 24,
            };
            let switch_cost = if self.selected == Some(it.id()) { 0 } else { SWITCH_MARGIN };
            (it.pos().z.abs_diff(here.z), it.pos().span(here) + calmness + switch_cost)
        })
    }

    fn index_of_selected(&self, knows: &Knowledge) -> Option<usize> {
        knows.minds().position(|it| Some(it.id()) == self.selected)
    }

    /// The camera stands still until the focus nears an edge.
    fn follow(&mut self, focus: Pos, knows: &Knowledge) {
        let along = |corner: Option<i32>, focus: i32, shown: u16, size: i32| {
            let shown = i32::from(shown);
            if size <= shown {
                return (size - shown) / 2;
            }
            let margin = (shown / 3).min(12);
            let is_comfortable = |corner: &i32| (corner + margin..corner + shown - margin).contains(&focus);
            corner.filter(is_comfortable).unwrap_or(focus - shown / 2).clamp(0, size - shown)
        };
        let (area, layout) = (self.areas.map, knows.senses().layout());
        let x = along(
            self.corner.map(|corner| corner.x),
            focus.x,
            area.width / self.tile_columns(),
            layout.width,
        );
        let y = along(self.corner.map(|corner| corner.y), focus.y, area.height, layout.height);
        self.corner = Some(Pos::new(x, y, focus.z));
    }

    pub fn corner(&self) -> Pos {
        self.corner.unwrap_or(Pos::new(0, 0, 0))
    }

    pub fn pin(&mut self, id: MonsterId) {
        (self.pinned, self.is_on_monster, self.settled_turn) = (Some(id), true, None);
    }

    pub fn look_at_player(&mut self) {
        self.is_on_monster = false;
    }

    /// Returns whether the gesture chose a monster.
    pub fn react(&mut self, gesture: Gesture, knows: &Knowledge) -> bool {
        let Some(current) = self.index_of_selected(knows) else { return false };
        let (count, list) = (knows.minds().count(), self.areas.list);
        let index = match (gesture, gesture.verb()) {
            (_, Some(Verb::NextMonster)) => Some((current + 1) % count),
            (_, Some(Verb::PreviousMonster)) => Some((current + count - 1) % count),
            (Gesture::Wheel(rows), _) => Some(moved(current, rows, count)),
            (Gesture::Click(at), _) if list.contains(at) => Some(self.list_top + usize::from(at.y - list.y)),
            (Gesture::Click(at), _) => knows.minds().position(|it| Some(it.pos()) == self.tile_at(at)),
            _ => None,
        };
        let chosen = index.and_then(|index| knows.minds().nth(index));
        if let Some(it) = chosen {
            self.pin(it.id());
        }
        chosen.is_some()
    }

    /// The first column of a tile, if the tile is on the screen.
    pub fn cell_of(&self, pos: Pos) -> Option<Position> {
        let (area, corner) = (self.areas.map, self.corner());
        let (x, y) = (u16::try_from(pos.x - corner.x).ok()?, u16::try_from(pos.y - corner.y).ok()?);
        (pos.z == corner.z && x < area.width / self.tile_columns() && y < area.height)
            .then(|| Position::new(area.x + x * self.tile_columns(), area.y + y))
    }

    pub fn tile_at(&self, at: Position) -> Option<Pos> {
        let area = self.areas.map;
        area.contains(at).then(|| {
            self.corner().offset(i32::from((at.x - area.x) / self.tile_columns()), i32::from(at.y - area.y))
        })
    }
}
