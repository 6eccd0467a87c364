//! Chooses where on a storey each monster starts and patrols, and where the loot lies.

use super::roster::{Duty, JobMonster};
use super::storey::canvas::{Area, Walks};
use super::storey::floor::Floor;
use super::storey::room::{FloorRoom, Zone};
use crate::dice::Dice;
use crate::grid::{Dir, Field, Pos, Ways};
use crate::level::LegendField::{Facing, Patrol, Pause};
use crate::world::Item;
use crate::world::nodes::straight_run;

/// No monster starts or patrols this near to the entry or the stairs, so that arriving on a storey is safe.
const CLEAR_OF_ENTRY: u32 = 6;
const CLEAR_OF_STAIRS: u32 = 2;
/// The steps from one waypoint of a round to the next.
const LEG_STEPS: std::ops::RangeInclusive<u32> = 6..=20;
const HOARD: usize = 3;
/// One of the fence's dearest wares lies in the middle of a hoard, so that it is worth a tool or a risk.
const TREASURES: [Item; 3] = [Item::Invisibility, Item::Armour, Item::Healing];

pub struct Placement<'a> {
    pub floor: &'a mut Floor,
    pub dice: &'a mut Dice,
    from_main_way: Walks,
    /// The tiles on which a monster starts or a patrol pauses.
    taken: Vec<Pos>,
}

pub fn waypoints(round: &[Pos]) -> Vec<[i32; 2]> {
    round.iter().map(|pos| [pos.x, pos.y]).collect()
}

impl<'a> Placement<'a> {
    pub fn new(floor: &'a mut Floor, dice: &'a mut Dice) -> Self {
        let from_main_way = floor.canvas.walks_from(floor.main_way());
        Self { floor, dice, from_main_way, taken: Vec::new() }
    }

    pub fn detour(&self, pos: Pos) -> u32 {
        self.from_main_way.steps(pos).unwrap_or(u32::MAX)
    }

    fn is_clear_of_ways(&self, pos: Pos) -> bool {
        let Floor { canvas, entry, goal, from_entry, .. } = &*self.floor;
        let is_by_the_stairs = canvas.at(*goal) == b'>' && pos.is_near(*goal, CLEAR_OF_STAIRS);
        from_entry.steps(pos).is_some_and(|steps| steps > CLEAR_OF_ENTRY)
            && !pos.is_near(*entry, 2)
            && !is_by_the_stairs
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.floor.canvas.at(pos) == b'.' && self.is_clear_of_ways(pos) && !self.taken.contains(&pos)
    }

    /// Samples a few free tiles from the list, and returns the one farthest from everything placed so far.
    fn most_isolated(&mut self, mut tiles: Vec<Pos>) -> Option<Pos> {
        tiles.retain(|&pos| self.is_free(pos));
        let tries: Vec<Pos> = (0..4).filter_map(|_| self.dice.pick(&tiles)).collect();
        tries.into_iter().max_by_key(|pos| self.taken.iter().map(|other| other.span(*pos)).min())
    }

    /// Finds a suitable tile that has room to walk past it, and that cannot be seen from the entry.
    pub fn spot(&mut self, suits: impl Fn(&Self, Pos) -> bool) -> Option<Pos> {
        let (canvas, mut tiles) = (&self.floor.canvas, self.floor.canvas.all(b'.'));
        let in_view = Field::cast(self.floor.entry, 8, |pos| b"#+L".contains(&canvas.at(pos)));
        tiles.retain(|&pos| canvas.open_neighbours(pos) >= 5 && !in_view.contains(pos) && suits(self, pos));
        self.most_isolated(tiles)
    }

    pub fn add_at(&mut self, kind: &'static str, duty: Duty, pos: Pos) -> JobMonster {
        self.taken.push(pos);
        JobMonster::new(kind, duty, pos)
    }

    pub fn assign(&mut self, kind: &'static str, duty: Duty) -> Option<JobMonster> {
        let (pos, orders) = match duty {
            Duty::Round => {
                let round = self.round(None)?;
                self.taken.extend(&round);
                (round[round.len() - 1], vec![Patrol(waypoints(&round)), Pause(4)])
            }
            Duty::Keeper => {
                let [watch, away] = self.keepers_round()?;
                (away, vec![Patrol(waypoints(&[watch, away])), Pause(6)])
            }
            Duty::Stationed => {
                let (post, facing) = self.post_over_gold()?;
                (post, vec![Patrol(Vec::new()), Facing(facing)])
            }
            Duty::Pacing => {
                let start = self.spot(|it, pos| it.detour(pos) <= 2 && it.beat_from(pos).is_some())?;
                (start, vec![Patrol(waypoints(&[self.beat_from(start)?, start])), Pause(3)])
            }
            Duty::Roam => {
                let Floor { entry, goal, .. } = *self.floor;
                let suits = |it: &Self, pos: Pos| (1..=5).contains(&it.detour(pos)) && !pos.is_near(goal, 4);
                // A short storey may have no tile that is both far from the entry and near the main route.
                let lair = self.spot(|it, pos| suits(it, pos) && !pos.is_near(entry, 11));
                (
                    lair.or_else(|| self.spot(|_, pos| !pos.is_near(entry, 8) && !pos.is_near(goal, 4)))?,
                    Vec::new(),
                )
            }
        };
        Some(self.add_at(kind, duty, pos).with(orders))
    }

    /// Returns the waypoints of a patrol through up to four rooms. It begins near `by`, or else near the main
    /// route.
    pub fn round(&mut self, by: Option<Pos>) -> Option<Vec<Pos>> {
        let has_the_prize = self.floor.canvas.at(self.floor.goal) == b'*';
        let is_open =
            |room: &&FloorRoom| room.zone != Zone::Gate && !(room.zone == Zone::Vault && has_the_prize);
        // If a room's pause spot is taken, the patrol pauses on the nearest free tile beside it.
        let beside = |&sight: &Pos| {
            Area::around(sight, 1, 1)
                .tiles()
                .filter(|&pos| self.is_free(pos))
                .min_by_key(|pos| pos.squared_distance(sight))
        };
        let pause_spots: Vec<Pos> = self
            .floor
            .rooms
            .iter()
            .filter(is_open)
            .flat_map(|room| room.pause_spots.iter().filter_map(beside))
            .collect();
        // A storey with too few rooms has rounds in its passages.
        (0..3).find_map(|_| self.try_round(&pause_spots, by)).or_else(|| {
            let mut tiles = self.floor.canvas.all(b'.');
            tiles.retain(|&pos| self.floor.canvas.open_neighbours(pos) >= 3);
            self.try_round(&tiles, None)
        })
    }

    fn try_round(&mut self, pause_spots: &[Pos], by: Option<Pos>) -> Option<Vec<Pos>> {
        let is_first = |pos: &Pos| by.map_or(self.detour(*pos) <= 5, |by| by.is_near(*pos, 14));
        let mut round = vec![self.most_isolated(pause_spots.iter().copied().filter(is_first).collect())?];
        for _ in 0..self.dice.between(2, 3) {
            let legs: Vec<Walks> = round.iter().map(|&pos| self.floor.canvas.walks_from([pos])).collect();
            let is_a_leg = |walks: &Walks, to: Pos| {
                walks.steps(to).is_some_and(|steps| LEG_STEPS.contains(&steps))
                    && walks.route(to).into_iter().all(|pos| self.is_clear_of_ways(pos))
            };
            let next = pause_spots
                .iter()
                .copied()
                .filter(|&pos| legs.iter().all(|walks| is_a_leg(walks, pos)))
                .collect();
            round.extend(self.most_isolated(next));
        }
        (round.len() > 1).then_some(round)
    }

    /// Returns the two waypoints of the prize's guard: one near the vault's door, and one on the far side.
    fn keepers_round(&mut self) -> Option<[Pos; 2]> {
        let (canvas, vault) = (&self.floor.canvas, self.floor.vault());
        let door = vault.doorways(canvas).into_iter().min_by_key(|&pos| self.floor.from_entry.steps(pos))?;
        let inside = || vault.area.tiles().filter(|&pos| self.is_free(pos));
        let watch =
            inside().filter(|pos| pos.span(door) >= 2).min_by_key(|pos| pos.squared_distance(door))?;
        let away = inside()
            .max_by_key(|pos| pos.squared_distance(door) + 2 * pos.squared_distance(self.floor.goal))?;
        (watch.span(away) >= 2).then_some([watch, away])
    }

    /// Returns the far end of the longest straight line, of 5 to 12 tiles, that a sentry could pace from `start`.
    fn beat_from(&self, start: Pos) -> Option<Pos> {
        let canvas = &self.floor.canvas;
        let is_paced = |pos: &Pos| self.is_clear_of_ways(*pos) && b".~/".contains(&canvas.at(*pos));
        let line = |dir| straight_run(canvas, start, dir).take(12).take_while(is_paced).last();
        let ends = Dir::STRAIGHT.into_iter().filter_map(line).filter(|&end| canvas.open_neighbours(end) >= 3);
        ends.filter(|end| end.span(start) >= 5).max_by_key(|end| end.span(start))
    }

    /// Lays a pile of gold, and returns a tile and a facing for its guard. The guard is near enough to see it in
    /// the dark.
    fn post_over_gold(&mut self) -> Option<(Pos, Dir)> {
        let hoard_before = |it: &Self, post: Pos| {
            let is_indoors =
                it.floor.rooms.iter().any(|room| room.zone != Zone::Vault && room.area.contains(post));
            let hoard = |dir: Dir| {
                let middle = post.step(dir).step(dir);
                let tiles: [Pos; HOARD] = [middle, middle.step(dir.turned(2)), middle.step(dir.turned(-2))];
                let is_clear =
                    tiles.iter().all(|&pos| it.is_free(pos)) && it.floor.canvas.is_open_at(post.step(dir));
                (is_clear && !it.floor.canvas.is_open_at(middle.step(dir))).then_some((dir, tiles))
            };
            let is_by_a_door =
                Area::around(post, 1, 1).tiles().any(|pos| b"+/L".contains(&it.floor.canvas.at(pos)));
            Dir::STRAIGHT.into_iter().find_map(hoard).filter(|_| is_indoors && !is_by_a_door)
        };
        let post =
            self.spot(|it, pos| (2..=9).contains(&it.detour(pos)) && hoard_before(it, pos).is_some())?;
        let (facing, hoard) = hoard_before(self, post)?;
        hoard.into_iter().for_each(|pos| self.floor.canvas.set(pos, b'$'));
        self.floor.canvas.set(hoard[0], self.dice.pick(&TREASURES)?.glyph() as u8);
        Some((post, facing))
    }

    /// Puts loot on a spot whose distance from the main route is within `detour`, if there is one.
    pub fn place_loot(&mut self, glyph: u8, detour: std::ops::RangeInclusive<u32>) {
        let loot_spots = self.floor.rooms.iter().flat_map(|room| room.loot_spots.iter().copied());
        let suits = |&pos: &Pos| {
            self.floor.canvas.at(pos) == b'.'
                && !self.taken.contains(&pos)
                && detour.contains(&self.detour(pos))
        };
        if let Some(pos) = self.dice.pick(&loot_spots.filter(suits).collect::<Vec<_>>()) {
            self.floor.canvas.set(pos, glyph);
        }
    }
}
