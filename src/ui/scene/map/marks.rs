//! What the selected monster has in mind, drawn on the map.

use std::collections::BTreeSet;

use crate::ai::{Lead, Navigator, Noise, Routine, Sidestep, Steering, Trigger};
use crate::game::{Happening, Inspection, Knowledge};
use crate::grid::{Dir, Pos, Way, Ways};
use crate::level::Minds;
use crate::session::View;
use crate::timeline::Forecast;
use crate::ui::scene::looks::{self, Look, RIPPLE};
use crate::ui::scene::viewport::Detail;
use crate::ui::theme::Role;
use crate::world::Gait;

/// Wall hints are drawn up to this many rows from the monster, and twice as many columns.
const HINT_RANGE: i32 = 4;
/// The label of a waypoint. Waypoints are drawn on unseen ground too, since a read mind reveals its patrol.
pub const WAYPOINT: &str = "waypoint";
const NEXT_STEPS: &str = "next steps";
const LONGEST_RADAR: i32 = 60;
const GRAPH_RANGE: u32 = 100;
pub(super) const MAX_GAZES: usize = 24;
const MAX_LINKS: usize = 40;

type Label = &'static str;
type Glyph = (Pos, char);

/// What a mark may be drawn over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// Bare ground that is not watched.
    Shading,
    /// Any bare ground.
    Ground,
    /// Any known tile, even a wall, a door or an item.
    Top,
}

#[derive(Clone, Copy)]
pub struct MapMark {
    pub glyph: char,
    pub role: Role,
    pub layer: Layer,
    /// The mark's name in the legend.
    pub label: &'static str,
}

#[derive(Default)]
pub struct MapMarks {
    tiles: Vec<(Pos, MapMark)>,
    /// The tiles that a previewed tool would hide from view, which are therefore not tinted.
    pub freed: BTreeSet<Pos>,
    /// The triggers that the monster has noticed, or would. They keep their glyphs, and are highlighted.
    pub triggers: Vec<Pos>,
    /// The tiles in the cones of read monsters that the player cannot see.
    pub watched_out_of_sight: Vec<Pos>,
    /// The floor on which a noise would be heard or a trigger noticed, with its name in the legend.
    pub range: Vec<(Pos, Label)>,
    /// Glyphs for the second column of a tile.
    pub badges: Vec<(Pos, Look)>,
}

/// The arrow for a step, placed on the tile where the step ends.
fn step_arrow((from, to): (Pos, Pos)) -> Option<(Pos, char)> {
    let dir = from.dir_to(to).filter(|_| from.z == to.z)?;
    Some((to, looks::arrow(dir)))
}

/// The double arrow for a direction in a monster's mind, which must not look like a step.
pub(super) fn arrow(way: Way) -> char {
    match way {
        Way::Flat(dir) => ['⇑', '⇗', '⇒', '⇘', '⇓', '⇙', '⇐', '⇖'][dir as usize],
        Way::Up => '<',
        Way::Down => '>',
    }
}

/// The tiles on which the monster would notice this habit's trigger, each with its name in the legend.
pub(super) fn noticing_range(it: Inspection, habit: Routine) -> impl Iterator<Item = (Pos, Label)> + use<> {
    let label = match habit.spec().notices {
        Some(Trigger::Coin) => "would see a coin",
        Some(Trigger::OpenDoor) => "would see a door",
        Some(Trigger::DeadLamp) => "would see a lamp",
        Some(Trigger::EmptyPost) => "would see an empty post",
        _ => "would see others",
    };
    let area = if it.looks_all_round_for(habit) { it.noticing_area() } else { Vec::new() };
    area.into_iter().map(move |pos| (pos, label))
}

impl MapMarks {
    pub fn of(it: Inspection, knows: &Knowledge, forecast: &Forecast, detail: Detail) -> Self {
        let (mut marks, mind) = (Self::default(), &it.monster.mind);
        marks.triggers = mind.noticed.iter().filter(|it| *it.0 != Trigger::Dark).map(|it| *it.1).collect();
        if detail == Detail::Everything {
            marks.noticing(it);
            // An alert monster's future cone is left out: it looks all round, so the shading would fill the room.
            if forecast.turns.iter().all(|turn| !turn.1.strikes()) {
                marks.shade(Forecast::last_gaze(it, knows), '∘', Role::Future, "watched in 3 turns");
            }
            marks = marks.with_next_steps(forecast);
        } else {
            marks.shade(Forecast::gaze_after_chore(it, knows), '∘', Role::Future, "watched soon");
        }
        if detail >= Detail::Technique {
            marks.technique(it);
        }
        let walk: Vec<Pos> = [it.pos()].into_iter().chain(forecast.turns.iter().map(|turn| turn.0)).collect();
        let steps = walk.windows(2).rev().filter_map(|step| step_arrow((step[0], step[1])));
        marks.draw(steps, Role::Step, NEXT_STEPS);
        if detail >= Detail::Technique {
            marks.pursuit(it);
        }
        marks.script(it);
        marks.add(mind.last_known.map(|pos| (pos, 'X')), Layer::Top, Role::Lost, "last saw you");
        marks
    }

    /// Marks what the monster's routines work with: a search set, a trail, hints, a graph or waypoints.
    fn technique(&mut self, it: Inspection) {
        if let Some(set) = it.search_set() {
            let places = set.places_for(it.kind(), it.game.ground());
            self.shade(places.iter().map(|place| place.0), '¿', Role::Thought, "to be searched");
        }
        if it.runs(Routine::Track) {
            let fresh =
                it.game.state().trail.marks().iter().filter(|mark| mark.scent > it.monster.mind.scent);
            self.draw(fresh.map(|mark| (mark.pos, arrow(mark.way))), Role::Thought, "your trail");
        }
        match it.kind().steering {
            Steering::Hints => self.hints(it),
            Steering::Graph => self.graph(it),
            _ if it.routine().is_script() && it.game.level().graph_offset.is_some() => self.graph(it),
            _ => {}
        }
        self.radar(it);
        self.noise(it);
        let waypoints = it.round().filter(|&pos| pos != it.pos() || !it.spawn().waypoints.is_empty());
        self.dot(waypoints, '◇', Role::Future, WAYPOINT);
    }

    /// Draws the target of a script, and the first two characters of each label that it has put on a tile.
    fn script(&mut self, it: Inspection) {
        self.dot(it.target().filter(|_| it.routine().is_script()), '◆', Role::Thought, "its target");
        for mark in it.marks() {
            let mut letters = mark.label.chars().map(|letter| if letter.is_ascii() { letter } else { '?' });
            let first = (mark.at, letters.next().unwrap_or('◇'));
            self.add([first], Layer::Top, Role::Thought, "its script's marks");
            self.badges.push((mark.at, (letters.next().unwrap_or(' '), Role::Thought)));
        }
    }

    /// The marks shown after a win: the player's route, and where they were seen.
    pub fn of_win(view: &View) -> Self {
        let mut marks = Self::default();
        let steps = view.walk().windows(2).filter_map(|step| step_arrow((step[0], step[1])));
        marks.draw(steps, Role::Good, "your way");
        let sightings = view.messages(0..=view.knows.turn(), None).filter_map(|message| match message.what {
            Happening::Sighted { at, .. } | Happening::RanInto { at, .. } => Some(at),
            _ => None,
        });
        marks.dot(sightings, 'X', Role::Bad, "seen here");
        marks
    }

    /// Adds the next step of every monster.
    pub fn with_next_steps(mut self, forecast: &Forecast) -> Self {
        self.draw(forecast.next_steps.iter().copied().filter_map(step_arrow), Role::Step, NEXT_STEPS);
        self
    }

    /// Adds the cones of the monsters that have been read, where the player cannot see.
    pub fn with_gazes(mut self, knows: &Knowledge) -> Self {
        let (senses, is_open) = (knows.senses(), knows.shows_minds() || knows.level().minds == Minds::Earned);
        let read = knows
            .imagined()
            .inspect()
            .filter(|it| is_open && it.pos().z == senses.pos().z && knows.has_read(it.id()));
        let cones = read.take(MAX_GAZES).flat_map(|it| it.gaze_among(&|pos| !senses.sees(pos)));
        self.watched_out_of_sight = cones.filter(|&pos| knows.tile(pos).is_some()).collect();
        self
    }

    /// Adds the edge of what each noise reaches, under every other mark.
    pub fn with_noises(mut self, noises: Vec<Vec<Vec<Pos>>>) -> Self {
        let over = std::mem::take(&mut self.tiles);
        let edges = noises.into_iter().filter_map(|mut rings| rings.pop()).flatten();
        self.dot(edges, RIPPLE, Role::Warning, "heard this far");
        self.tiles.extend(over);
        self
    }

    /// Later marks cover earlier ones.
    pub fn all(&self) -> impl Iterator<Item = (Pos, MapMark)> {
        self.tiles.iter().copied()
    }

    pub(super) fn dot(
        &mut self,
        tiles: impl IntoIterator<Item = Pos>,
        glyph: char,
        role: Role,
        label: Label,
    ) {
        self.draw(tiles.into_iter().map(|pos| (pos, glyph)), role, label);
    }

    fn shade(&mut self, tiles: impl IntoIterator<Item = Pos>, glyph: char, role: Role, label: Label) {
        self.add(tiles.into_iter().map(|pos| (pos, glyph)), Layer::Shading, role, label);
    }

    pub(super) fn draw(&mut self, tiles: impl IntoIterator<Item = Glyph>, role: Role, label: Label) {
        self.add(tiles, Layer::Ground, role, label);
    }

    fn add(&mut self, tiles: impl IntoIterator<Item = Glyph>, layer: Layer, role: Role, label: Label) {
        self.tiles.extend(tiles.into_iter().map(|(pos, glyph)| (pos, MapMark { glyph, role, layer, label })));
    }

    /// Marks the area in which the monster would notice a coin, an open door or a dead lamp.
    fn noticing(&mut self, it: Inspection) {
        let levers = [Routine::Covet, Routine::Latch, Routine::Relight];
        let lever = levers.into_iter().find(|&habit| it.runs(habit) && it.looks_all_round_for(habit));
        if let Some(habit) = lever.filter(|_| it.monster.mind.chore.is_none()) {
            self.range.extend(noticing_range(it, habit));
        }
    }

    /// Marks the edge of the monster's radar range, if that is near enough to matter.
    fn radar(&mut self, it: Inspection) {
        let range = it.kind().radar as i32;
        if (1..=LONGEST_RADAR).contains(&range)
            && it.routines().any(|it| it == Routine::Hunt || it.is_script())
        {
            let edge = (-range..=range)
                .flat_map(|along| [(along, -range), (along, range), (-range, along), (range, along)]);
            self.shade(edge.map(|(dx, dy)| it.pos().offset(dx, dy)), '¨', Role::Thought, "radar's edge");
        }
    }

    fn pursuit(&mut self, it: Inspection) {
        let mind = &it.monster.mind;
        let next_node = if let Some(Lead::Node { to, .. }) = mind.lead { Some(to) } else { None };
        self.dot(mind.nodes.iter().copied().chain(next_node), '¤', Role::Thought, "node");
        let heading =
            mind.last_known.zip(mind.heading).map(|(at, dir)| (at.step(dir), arrow(Way::Flat(dir))));
        self.draw(heading, Role::Lost, "heading");
    }

    /// Marks each nearby wall with the way in which its hint would turn this monster.
    fn hints(&mut self, it: Inspection) {
        let (terrain, here) = (&it.game.level().terrain, it.pos());
        let near = (-HINT_RANGE..=HINT_RANGE)
            .flat_map(|dy| (-2 * HINT_RANGE..=2 * HINT_RANGE).map(move |dx| here.offset(dx, dy)));
        let current = if let Some(Sidestep::Hint { heading, .. }) = it.monster.mind.sidestep {
            Some(heading)
        } else {
            None
        };
        let sidestep = |wall: Pos| {
            let toward = here.dir_to(it.target().unwrap_or(wall))?;
            let is_open = |heading: &Dir| {
                terrain.untouched().walker(Gait::PERSON).is_open_at(wall.step(heading.opposite()))
            };
            let headings = if toward.is_diagonal() { toward.components() } else { [toward; 2] };
            let heading = current.into_iter().chain(headings).find(is_open)?;
            Some((wall, arrow(Way::Flat(terrain.hint(wall).sidestep(heading)))))
        };
        let walls = near.filter(|&pos| terrain.layout().contains(pos) && terrain.tile(pos).is_solid());
        self.add(walls.filter_map(sidestep), Layer::Top, Role::Thought, "wall hints");
    }

    fn graph(&mut self, it: Inspection) {
        let (graph, prices, walker) =
            (it.game.level().terrain.graph(), it.prices(), it.game.ground().walker(it.kind().gait()));
        let chosen = it.monster.mind.course.as_ref().map_or(&[][..], |course| &course.points);
        let mut navigator = Navigator::default();
        let mut tiles_of = |points: &[Pos]| -> Vec<Pos> {
            let legs = std::iter::once(it.pos()).chain(points.iter().copied()).zip(points).take(MAX_LINKS);
            legs.filter_map(|(from, &to)| navigator.route(walker, from, to)).flatten().collect()
        };
        let route = tiles_of(chosen);
        let other = it.route_costs().and_then(|quotes| quotes.1).map(|quote| tiles_of(&quote.points));
        let points = || {
            graph
                .ids()
                .map(|id| (graph.point(id).pos, id))
                .filter(|(pos, _)| pos.is_near(it.pos(), GRAPH_RANGE))
        };
        let links = points().flat_map(|(from, id)| {
            graph.point(id).links.iter().map(move |link| (from, graph.point(link.to).pos))
        });
        let mut links: Vec<(Pos, Pos)> = links.filter(|(from, to)| from < to).collect();
        tiny_sort::stable::sort_by_key(&mut links, |link| link.0.span(it.pos()));
        let walks =
            links.into_iter().take(MAX_LINKS).filter_map(|(from, to)| navigator.route(walker, from, to));
        self.shade(walks.flatten(), '╌', Role::Faint, "link");
        self.dot(other.unwrap_or_default(), '═', Role::Warning, "next best");
        self.dot(route, '━', Role::Thought, "its route");
        let sign = |value: i32| if value > 0 { '+' } else { '−' };
        let priced = points().map(|(pos, id)| (pos, prices.value(id))).filter(|point| point.1 != 0);
        self.badges.extend(priced.map(|(pos, value)| (pos, (sign(value), Role::Warning))));
        self.dot(points().map(|point| point.0), '◇', Role::Thought, "control point");
        self.dot(chosen.iter().copied(), '◆', Role::Thought, "on its way");
        let labels = points().filter_map(|(pos, id)| Some((pos, graph.point(id).label?)));
        self.draw(labels, Role::Key, "control point");
    }

    /// Marks where the monster heard a noise, with a dotted line from any caller.
    fn noise(&mut self, it: Inspection) {
        let mut calls = Vec::new();
        for listener in it.game.inspect() {
            if let Some(Noise::Call(caller)) = listener.monster.mind.heard.map(|heard| heard.noise)
                && (caller == it.id() || listener.id() == it.id())
                && let Some(caller) = it.game.inspect_one(caller)
            {
                calls.extend(caller.pos().line_to(listener.pos()));
            }
        }
        self.dot(calls, '╌', Role::Warning, "call");
        self.dot(it.monster.mind.heard.map(|heard| heard.at), '♪', Role::Warning, "noise");
    }
}
