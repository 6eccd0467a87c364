//! Generates one storey with an entry and a goal, and tries again until the storey is fit to sneak through.

use super::canvas::{Area, Canvas, WIDTH, Walks};
use super::room::{FloorRoom, Zone};
use super::{building, caves, furnish, tunnels};
use crate::dice::Dice;
use crate::generate::catalogue::Place;
use crate::grid::{Dir, Flood, Pos, Ways};

/// A storey below the first is this wide, so that a deep job is not a long one.
const LOWER_WIDTH: i32 = 26;
const TRIES: u32 = 25;
/// The room that holds the goal is at least this many steps from the entry.
const LEAST_WALK: u32 = 11;

pub struct Floor {
    pub place: Place,
    pub canvas: Canvas,
    pub rooms: Vec<FloorRoom>,
    /// The gate, or the foot of the stairs.
    pub entry: Pos,
    /// The prize, or the stairs down.
    pub goal: Pos,
    /// A second way out.
    pub postern: Option<Pos>,
    pub from_entry: Walks,
}

impl Floor {
    /// `stairs` is where the stairs from the storey above arrive. Returns `None` if no attempt fits around them.
    pub fn build(place: Place, stairs: Option<Pos>, has_the_prize: bool, dice: &mut Dice) -> Option<Self> {
        (0..TRIES).find_map(|_| Self::try_once(place, stairs, has_the_prize, dice))
    }

    pub fn vault(&self) -> &FloorRoom {
        self.rooms.iter().find(|room| room.zone == Zone::Vault).expect("every storey has its goal in one")
    }

    /// Updates `from_entry` after a change to the canvas. Returns `None` if the change has cut off any floor.
    pub fn remeasure(&mut self) -> Option<()> {
        let walks = self.canvas.walks_from([self.entry]);
        let is_reached = |pos| !self.canvas.is_open_at(pos) || walks.steps(pos).is_some();
        Area::INSIDE.tiles().all(is_reached).then(|| self.from_entry = walks)
    }

    /// The shortest walk from the entry to the goal.
    pub fn main_way(&self) -> Vec<Pos> {
        self.from_entry.route(self.goal)
    }

    fn try_once(place: Place, stairs: Option<Pos>, has_the_prize: bool, dice: &mut Dice) -> Option<Self> {
        let (mut canvas, mut rooms) = draw(place, stairs, dice)?;
        let entry = match stairs {
            Some(stairs) => {
                Area::around(stairs, 1, 1).tiles().any(|pos| canvas.is_open_at(pos)).then_some(())?;
                canvas.fill(Area::around(stairs, 1, 1), b'.');
                stairs
            }
            None => {
                let gate = find_gate(&mut rooms, dice)?;
                niche(&canvas, rooms[gate].area)?
            }
        };
        canvas.cut_gate(entry, b'<');
        let walks = canvas.walks_from([entry]);
        let depth = |room: &FloorRoom| room.area.tiles().filter_map(|pos| walks.steps(pos)).min();
        rooms.iter().all(|room| depth(room).is_some()).then_some(())?;
        let depths: Vec<u32> = rooms.iter().filter_map(depth).collect();
        choose_vault(&canvas, &mut rooms, &depths, stairs.is_none() && !has_the_prize, dice)?;
        name_rooms(place, &mut rooms, &depths, has_the_prize, dice)?;

        let mut goal = None;
        for room in &mut rooms {
            let pedestal = furnish::room(&mut canvas, room, entry, dice);
            if room.zone == Zone::Vault {
                goal = pedestal
                    .filter(|_| has_the_prize)
                    .or_else(|| furnish::nearest_floor(&canvas, room.area, room.area.centre()));
            }
        }
        let goal = goal.filter(|&goal| has_the_prize || Area::INSIDE.grown(-1).contains(goal))?;
        canvas.set(goal, if has_the_prize { b'*' } else { b'>' });
        furnish::add_cover(&mut canvas, entry)?;
        let from_entry = canvas.walks_from([entry]);
        let is_cut_off = |pos: &Pos| canvas.is_open_at(*pos) && from_entry.steps(*pos).is_none();
        let cut_off: Vec<Pos> = Area::INSIDE.tiles().filter(is_cut_off).collect();
        cut_off.into_iter().for_each(|pos| canvas.set(pos, b'#'));
        for room in &mut rooms {
            room.pause_spots.retain(|&pos| canvas.at(pos) == b'.');
            room.loot_spots.retain(|&pos| canvas.at(pos) == b'.');
        }
        let floor = Self { place, canvas, rooms, entry, goal, postern: None, from_entry };
        (floor.doors_are_hung() && floor.from_entry.steps(goal).is_some() && floor.has_a_second_way())
            .then_some(floor)
    }

    /// Whether the goal can still be reached when any one tile of the shortest route is blocked, its ends aside.
    fn has_a_second_way(&self) -> bool {
        let mut flood = Flood::default();
        let is_an_end = |tile: Pos| tile.is_near(self.entry, 1) || tile.is_near(self.goal, 1);
        self.main_way().into_iter().filter(|&tile| !is_an_end(tile)).all(|blocked| {
            let toll = |pos| (pos != blocked).then_some(1);
            flood.find(&self.canvas, [self.entry], u32::MAX, toll, |pos, _| pos == self.goal).is_some()
        })
    }

    /// Whether every door still has wall on two sides and floor on the others. Stairs or furniture can spoil that.
    fn doors_are_hung(&self) -> bool {
        let is_hung = |door: Pos| {
            let is_open = |dir: Dir| self.canvas.is_open_at(door.step(dir));
            [Dir::N, Dir::E]
                .into_iter()
                .any(|dir| is_open(dir) && is_open(dir.opposite()) && !dir.sides().into_iter().any(is_open))
        };
        [b'+', b'/'].into_iter().flat_map(|glyph| self.canvas.all(glyph)).all(is_hung)
    }
}

fn draw(place: Place, stairs: Option<Pos>, dice: &mut Dice) -> Option<(Canvas, Vec<FloorRoom>)> {
    let bounds = stairs.map_or(Area::INSIDE, |stairs| {
        let left = if stairs.x < WIDTH / 2 {
            stairs.x - dice.between(1, 6)
        } else {
            stairs.x + dice.between(2, 7) - LOWER_WIDTH
        };
        let left = left.clamp(1, WIDTH - 1 - LOWER_WIDTH);
        Area { left, right: left + LOWER_WIDTH - 1, ..Area::INSIDE }
    });
    Some(match place {
        Place::Cellars => tunnels::cellars(bounds, dice),
        Place::Crypt => tunnels::crypt(bounds, dice),
        Place::Caves => caves::caves(bounds, dice),
        _ => building::build(dice.pick(&place.spec().plans.iter().collect::<Vec<_>>())?, dice),
    })
}

/// Returns the index of the entrance room. If the floor plan has none, a room at one end becomes it.
fn find_gate(rooms: &mut [FloorRoom], dice: &mut Dice) -> Option<usize> {
    let side = if dice.chance(50) { 1 } else { -1 };
    let has_caverns = rooms.iter().any(|room| room.zone == Zone::Small);
    let outermost = (0..rooms.len())
        .filter(|&index| !has_caverns || rooms[index].zone == Zone::Small)
        .min_by_key(|&index| side * rooms[index].area.centre().x);
    let gate = rooms.iter().position(|room| room.zone == Zone::Gate).or(outermost)?;
    rooms[gate].zone = Zone::Gate;
    Some(gate)
}

/// Finds a tile for an exit: a piece of the room's wall with rock behind it, as near the middle of a side as
/// possible.
pub fn niche(canvas: &Canvas, room: Area) -> Option<Pos> {
    let suits = |pos: &Pos| {
        let ways_in: Vec<Dir> =
            Dir::STRAIGHT.into_iter().filter(|&dir| canvas.at(pos.step(dir)) != b'#').collect();
        canvas.at(*pos) == b'#'
            && matches!(ways_in[..], [dir] if canvas.at(pos.step(dir)) == b'.' && room.grown(1).contains(pos.step(dir)))
    };
    let (centre, heart) = (room.centre(), Area::INSIDE.centre());
    let awkwardness = |pos: &Pos| {
        (
            pos.x.abs_diff(centre.x).min(pos.y.abs_diff(centre.y)),
            std::cmp::Reverse(pos.squared_distance(heart)),
        )
    };
    room.grown(1).tiles().filter(|&pos| canvas.layout().contains(pos)).filter(suits).min_by_key(awkwardness)
}

/// Picks the room for the goal from the deepest rooms that have two doorways. If `is_half_way`, it picks one at a
/// middling depth, which keeps a job of several storeys short.
fn choose_vault(
    canvas: &Canvas,
    rooms: &mut [FloorRoom],
    depths: &[u32],
    is_half_way: bool,
    dice: &mut Dice,
) -> Option<()> {
    let may_be = |room: &FloorRoom| room.zone == Zone::Vault || is_half_way && room.zone == Zone::Small;
    let mut fit: Vec<usize> = (0..rooms.len())
        .filter(|&index| may_be(&rooms[index]) && rooms[index].doorways(canvas).len() >= 2)
        .collect();
    let deepest = fit.iter().map(|&index| depths[index]).max()?;
    fit.retain(|&index| {
        if is_half_way {
            (LEAST_WALK..=26).contains(&depths[index])
        } else {
            5 * depths[index] >= 4 * deepest && depths[index] >= LEAST_WALK
        }
    });
    let chosen = dice.pick(&fit)?;
    rooms[chosen].zone = Zone::Vault;
    for (_, room) in
        rooms.iter_mut().enumerate().filter(|(index, room)| *index != chosen && room.zone == Zone::Vault)
    {
        room.zone = Zone::Small;
    }
    Some(())
}

/// Public rooms are near the entry, and private ones deep inside. A name comes twice only when all have come once.
fn name_rooms(
    place: Place,
    rooms: &mut [FloorRoom],
    depths: &[u32],
    has_the_prize: bool,
    dice: &mut Dice,
) -> Option<()> {
    let (spec, deepest) = (place.spec(), depths.iter().max()?);
    let mut used: Vec<&str> = Vec::new();
    for (room, depth) in rooms.iter_mut().zip(depths) {
        let names = match room.zone {
            Zone::Cell => continue,
            Zone::Gate => &spec.gate,
            Zone::Grand => &spec.grand,
            Zone::Passage => &spec.passage,
            Zone::Yard => &spec.yard,
            Zone::Vault if has_the_prize => &spec.vault,
            Zone::Small if 5 * depth < 3 * deepest => &spec.public,
            Zone::Small | Zone::Vault => &spec.private,
        };
        let times = |name: &&String| used.iter().filter(|it| **it == *name).count();
        // A long hall takes the first name on the list, such as a temple's nave.
        let is_chief = room.zone == Zone::Grand && room.area.width() >= 15;
        let least = names.iter().map(|name| times(&name)).min()?;
        let fresh: Vec<&String> = names.iter().filter(|name| times(name) == least).collect();
        room.name = if is_chief { fresh.first().copied() } else { dice.pick(&fresh) }?;
        used.push(room.name);
    }
    Some(())
}
