//! How the player is looking at a game: where each part is on the screen, the camera, and the selected monster.

use ratatui::layout::{Position, Rect};

use super::text::SceneText;
use crate::ai::MonsterId;
use crate::game::{Inspection, Knowledge, Mood};
use crate::grid::Pos;
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::{Gesture, moved};

const SIDEBAR_WIDTH: u16 = 19;
const ROOMY_TEXT_COLUMNS: u16 = 76;
const ROOMY_TEXT_ROWS: u16 = 14;
const ROOMY_ROWS: u16 = 30;
pub const LEAST_LOG_ROWS: u16 = 3;
const LEAST_MAP_ROWS: u16 = 9;
/// The rows kept for the selected monster's mind. The list of monsters has the rest, so its height is steady.
const MIND_ROWS: u16 = 17;
/// Another monster must be this much nearer to take over, so that the panel does not flit between two.
const SWITCH_MARGIN: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Areas {
    pub map: Rect,
    pub legend: Rect,
    pub text: Rect,
    /// The inspector or the sidebar.
    pub side: Rect,
    /// The inspector's list of monsters.
    pub list: Rect,
}

#[derive(Default)]
pub struct Viewport {
    pub areas: Areas,
    /// The tile in the map's top left corner.
    corner: Option<Pos>,
    pub cursor: Option<Pos>,
    pub selected: Option<MonsterId>,
    /// The monster that the player chose. With none, the inspector follows whichever monster matters most.
    pinned: Option<MonsterId>,
    /// Whether the camera is on the selected monster, and not on the player.
    is_on_monster: bool,
    /// The index of the first monster in the list.
    pub list_top: usize,
}

/// `has_panel` is true for the inspector or a trade, and false for the narrow sidebar.
fn side_width(screen: Rect, has_panel: bool) -> u16 {
    if has_panel { (screen.width / 3).clamp(33, 48) } else { SIDEBAR_WIDTH }
}

/// The area between the status line and the key hints. It is centred if the level is smaller than the screen.
fn body(screen: Rect, knows: &Knowledge) -> Rect {
    let layout = knows.senses().layout();
    let width = ((layout.width as u16 + 4).max(ROOMY_TEXT_COLUMNS) + side_width(screen, knows.shows_minds()))
        .min(screen.width);
    let height = (layout.height as u16 + ROOMY_TEXT_ROWS).max(ROOMY_ROWS).min(screen.height - 2);
    Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height)
}

fn text_width(screen: Rect, body: Rect, has_panel: bool) -> u16 {
    (body.width - 2 - if has_panel { side_width(screen, true) - 1 } else { 0 }).min(110)
}

fn legend_rows(body: Rect) -> u16 {
    if body.height < 20 { 1 } else { (body.height / 9).min(3) }
}

impl Areas {
    /// The top row is for the status, and the bottom row for hints.
    fn of(screen: Rect, knows: &Knowledge, words: &SceneText) -> Self {
        let body = body(screen, knows);
        let has_panel = knows.shows_minds() || !words.panel.is_empty();
        let log_rows = words.alerts.len().max(if words.has_log { LEAST_LOG_ROWS.into() } else { 0 });
        let text_rows = (words.caption.len() + log_rows).min((body.height - LEAST_MAP_ROWS).into()) as u16;
        let legend_rows = legend_rows(body);
        let level_rows = knows.senses().layout().height as u16;
        let map_rows = (body.height - text_rows - legend_rows).min(level_rows.max(LEAST_MAP_ROWS + 4));
        let map = Rect { width: body.width - side_width(screen, has_panel), height: map_rows, ..body };
        let side_rows = if has_panel { body.height } else { map_rows };
        let side = Rect::new(map.right(), body.y, body.width - map.width, side_rows);
        let legend = Rect::new(body.x + 1, map.bottom(), text_width(screen, body, has_panel), legend_rows);
        let text = Rect { y: legend.bottom(), height: body.bottom() - legend.bottom(), ..legend };
        let list_rows = knows.minds().count().min(side.height.saturating_sub(MIND_ROWS + 1).max(2).into());
        let list = Rect::new(side.x + 1, side.y + 1, side.width - 1, list_rows as u16);
        Self { map, legend, text, side, list }
    }
}

impl Viewport {
    /// A viewport that shows the whole map and nothing else.
    pub fn of_map_alone(map: Rect) -> Self {
        Self { areas: Areas { map, ..Areas::default() }, ..Self::default() }
    }

    pub fn text_width(screen: Rect, knows: &Knowledge) -> u16 {
        text_width(screen, body(screen, knows), knows.shows_minds())
    }

    /// The columns and rows that a side panel has for its lines.
    pub fn panel_size(screen: Rect, knows: &Knowledge) -> (u16, usize) {
        (side_width(screen, true) - 1, body(screen, knows).height.into())
    }

    /// How many rows are left for text under a map that is shown whole.
    pub fn spare_rows(screen: Rect, knows: &Knowledge) -> usize {
        let (body, level_rows) = (body(screen, knows), knows.senses().layout().height as u16);
        body.height.saturating_sub(level_rows.max(LEAST_MAP_ROWS) + legend_rows(body)).into()
    }

    /// The most rows that a caption may have, if the map and the log are to keep their minimum heights.
    pub fn most_caption_rows(screen: Rect, knows: &Knowledge) -> usize {
        (body(screen, knows).height - LEAST_MAP_ROWS - LEAST_LOG_ROWS).into()
    }

    pub fn settle(&mut self, screen: Rect, knows: &Knowledge, words: &SceneText, cursor: Option<Pos>) {
        (self.areas, self.cursor) = (Areas::of(screen, knows, words), cursor);
        if !knows.shows_minds() {
            (self.pinned, self.is_on_monster) = (None, false);
        }
        let selected = self.pinned.and_then(|id| knows.mind(id)).or_else(|| self.most_pressing(knows));
        self.selected = selected.map(Inspection::id);
        if let Some(index) = self.index_of_selected(knows) {
            let rows = usize::from(self.areas.list.height);
            self.list_top = self
                .list_top
                .clamp((index + 1).saturating_sub(rows), index)
                .min(knows.minds().count() - rows);
        }
        let on_monster = selected.filter(|_| self.is_on_monster).map(Inspection::pos);
        self.follow(cursor.or(on_monster).unwrap_or(knows.senses().pos()), knows);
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
        let x = along(self.corner.map(|corner| corner.x), focus.x, area.width, layout.width);
        let y = along(self.corner.map(|corner| corner.y), focus.y, area.height, layout.height);
        self.corner = Some(Pos::new(x, y, focus.z));
    }

    pub fn corner(&self) -> Pos {
        self.corner.unwrap_or(Pos::new(0, 0, 0))
    }

    pub fn pin(&mut self, id: MonsterId) {
        (self.pinned, self.is_on_monster) = (Some(id), true);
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

    pub fn cell_of(&self, pos: Pos) -> Option<Position> {
        let (area, corner) = (self.areas.map, self.corner());
        let (x, y) = (u16::try_from(pos.x - corner.x).ok()?, u16::try_from(pos.y - corner.y).ok()?);
        (pos.z == corner.z && x < area.width && y < area.height)
            .then(|| Position::new(area.x + x, area.y + y))
    }

    pub fn tile_at(&self, at: Position) -> Option<Pos> {
        let area = self.areas.map;
        area.contains(at).then(|| self.corner().offset(i32::from(at.x - area.x), i32::from(at.y - area.y)))
    }
}
