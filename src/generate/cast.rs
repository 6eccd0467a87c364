//! Puts the monsters and the loot on a storey, each for a purpose.

use super::canvas::Area;
use super::storey::{Storey, Style};
use crate::ai::Routine;
use crate::dice::Dice;
use crate::grid::{Dir, Field, Flood, Pos, Ways};
use crate::level::Setting;
use crate::world::Item;
use crate::world::nodes::straight_run;

/// A careful player is on the way out by then.
const WRAITH_WAKES: u32 = 1000;
/// No duty comes this near to stairs, so that arriving is safe until the player stirs things up.
const CLEAR_OF_STAIRS: u32 = 7;

#[derive(Clone, Copy)]
enum Duty {
    /// Walks a round that crosses the main way.
    Round,
    /// Paces a straight line near the main way.
    Beat,
    /// Stands over some gold, away from the main way.
    Post,
    /// Starts near the main way, with no orders.
    Prowl,
}

/// Who lives on each storey: a kind, a duty, and any fields that differ from the bestiary's.
fn roster(style: Style) -> &'static [(&'static str, Duty, &'static [Setting])] {
    use Duty::{Beat, Post, Prowl, Round};
    use Routine::{Chase, Flee, Investigate, Patrol, Pursue, Return};
    use Setting::{Carries, Cone, Damage, Memory, Radar, Routines, Sight};
    // Radar reaches through floors, so a long one would gather its owners at the foot of the stairs.
    const SHORT_RADAR: &[Setting] = &[Radar(4)];
    const ON_WATCH: &[Setting] =
        &[Routines(&[Flee, Chase, Pursue, Investigate, Return, Patrol]), Radar(0), Cone(120), Damage(1)];
    const LANTERN: &[Setting] = &[Sight(6), Memory(8)];
    const AHEAD: &[Setting] = &[Sight(6), Cone(180)];
    match style {
        Style::Halls => &[
            ("guard", Round, LANTERN),
            ("guard", Beat, LANTERN),
            ("sentry", Beat, &[]),
            ("guard", Post, LANTERN),
            ("rat", Prowl, &[Carries(Item::Gold)]),
        ],
        Style::Cellars => &[
            ("orc", Prowl, AHEAD),
            ("zombie", Prowl, SHORT_RADAR),
            ("guard", Round, LANTERN),
            ("sentry", Post, &[]),
        ],
        Style::Caves => &[
            ("hound", Prowl, &[Cone(180), Sight(5)]),
            ("beetle", Prowl, &[Radar(3), Damage(1)]),
            ("guard", Round, LANTERN),
            ("guard", Post, LANTERN),
        ],
        Style::Crypt => &[
            ("warden", Round, LANTERN),
            ("warden", Round, LANTERN),
            ("archer", Beat, AHEAD),
            ("terminator", Post, &[Radar(2)]),
        ],
        Style::Vault => &[
            ("mercenary", Round, ON_WATCH),
            ("warden", Round, LANTERN),
            ("sentry", Beat, &[]),
            ("archer", Post, AHEAD),
        ],
    }
}

fn supplies(style: Style) -> &'static [u8] {
    match style {
        Style::Halls => b",!$",
        Style::Cellars => b",)!$",
        Style::Caves => b"!?$",
        Style::Crypt => b",[!$",
        Style::Vault => b"!?$",
    }
}

struct Casting<'a> {
    storey: &'a mut Storey,
    dice: &'a mut Dice,
    from_main_way: Flood,
    /// Where monsters and items already are.
    taken: Vec<Pos>,
}

/// Draws the items, and returns the monsters.
pub fn populate(storey: &mut Storey, z: i32, dice: &mut Dice) -> Vec<Vec<Setting>> {
    let mut from_main_way = Flood::default();
    from_main_way.fill(&storey.canvas, storey.main_way.iter().copied(), u32::MAX);
    let (style, goal) = (storey.style, storey.goal);
    let mut casting = Casting { storey, dice, from_main_way, taken: Vec::new() };
    let mut monsters = Vec::new();
    let mut enlist = |kind, Pos { x, y, .. }, fields: &[Setting]| {
        monsters.push([&[Setting::At(Pos::new(x, y, z)), Setting::Kind(kind)], fields].concat());
    };
    for &(kind, duty, fields) in roster(style) {
        if let Some((pos, orders)) = casting.assign(duty) {
            casting.taken.push(pos);
            enlist(kind, pos, &[fields, &orders].concat());
        }
    }
    for &glyph in supplies(style) {
        // Stones lie on the way; the better a thing is, the longer the detour.
        let detour = if glyph == b',' {
            0..=2
        } else if glyph == b'$' {
            5..=99
        } else {
            2..=8
        };
        if let Some(pos) = casting.spot(|casting, pos| detour.contains(&casting.detour(pos))) {
            casting.storey.canvas.set(pos, glyph);
            casting.taken.push(pos);
        }
    }
    if style == Style::Halls {
        casting.storey.canvas.set(casting.storey.entry, b'@');
    } else if style == Style::Vault {
        enlist("wraith", goal.offset(3, 2), &[Setting::Wakes(WRAITH_WAKES)]);
    }
    monsters
}

impl Casting<'_> {
    fn detour(&self, pos: Pos) -> u32 {
        self.from_main_way.steps(self.storey.canvas.layout(), pos).unwrap_or(0)
    }

    fn is_clear_of_stairs(&self, pos: Pos) -> bool {
        let Storey { entry, goal, style, .. } = *self.storey;
        !pos.is_near(entry, CLEAR_OF_STAIRS) && (style == Style::Vault || !pos.is_near(goal, CLEAR_OF_STAIRS))
    }

    /// Of a few lit tiles that suit, the one farthest from all that has been placed.
    fn spot(&mut self, suits: impl Fn(&Self, Pos) -> bool) -> Option<Pos> {
        let mut tiles = self.storey.canvas.all(b'.');
        tiles.retain(|&pos| self.is_clear_of_stairs(pos) && !self.taken.contains(&pos) && suits(self, pos));
        let tries: Vec<Pos> = (0..5).filter_map(|_| self.dice.pick(&tiles)).collect();
        tries.into_iter().max_by_key(|pos| self.taken.iter().map(|other| other.span(*pos)).min())
    }

    /// Where it starts, and its orders as fields.
    fn assign(&mut self, duty: Duty) -> Option<(Pos, Vec<Setting>)> {
        let patrol = |waypoints: &[Pos], pause| {
            vec![Setting::Patrol(waypoints.iter().map(|pos| [pos.x, pos.y]).collect()), Setting::Pause(pause)]
        };
        match duty {
            Duty::Prowl => {
                let is_out_of_sight = |casting: &Self, pos: Pos| !pos.is_near(casting.storey.entry, 14);
                Some((
                    self.spot(|casting, pos| casting.detour(pos) <= 6 && is_out_of_sight(casting, pos))?,
                    Vec::new(),
                ))
            }
            Duty::Round => {
                let first = self.spot(|casting, pos| casting.detour(pos) <= 1)?;
                let (walks, layout) = (self.storey.canvas.walks_from(first), self.storey.canvas.layout());
                let is_a_leg = |pos| walks.steps(layout, pos).is_some_and(|steps| (9..=16).contains(&steps));
                let second = self.spot(|_, pos| is_a_leg(pos))?;
                let third = self.spot(|_, pos| is_a_leg(pos) && (6..=14).contains(&pos.span(second)));
                let round: Vec<Pos> = [second].into_iter().chain(third).chain([first]).collect();
                Some((first, patrol(&round, 2)))
            }
            Duty::Beat => {
                let start =
                    self.spot(|casting, pos| casting.detour(pos) <= 2 && casting.beat_from(pos).is_some())?;
                Some((start, patrol(&[self.beat_from(start)?, start], 2)))
            }
            Duty::Post => {
                let post =
                    self.spot(|casting, pos| casting.detour(pos) >= 4 && casting.gold_before(pos).is_some())?;
                let (facing, gold) = self.gold_before(post)?;
                self.storey.canvas.set(gold, b'$');
                Some((post, vec![Setting::Patrol(Vec::new()), Setting::Facing(facing)]))
            }
        }
    }

    /// The far end of a straight line of 6 to 12 tiles.
    fn beat_from(&self, start: Pos) -> Option<Pos> {
        let canvas = &self.storey.canvas;
        let is_paced = |pos: &Pos| self.is_clear_of_stairs(*pos) && canvas.at(*pos) != b'+';
        let ends = Dir::STRAIGHT
            .into_iter()
            .filter_map(|dir| straight_run(canvas, start, dir).take(12).take_while(is_paced).last());
        ends.filter(|end| end.span(start) >= 6).max_by_key(|end| end.span(start))
    }

    /// A tile two steps ahead of a post, with room to get round the post.
    fn gold_before(&self, post: Pos) -> Option<(Dir, Pos)> {
        let canvas = &self.storey.canvas;
        let sight = Field::cast(post, 2, |pos| !canvas.is_open_at(pos));
        let has_room = Area::around(post, 1, 1).tiles().filter(|&pos| canvas.is_open_at(pos)).count() >= 6;
        let mut ahead = Dir::STRAIGHT.into_iter().map(|dir| (dir, post.step(dir).step(dir)));
        ahead.find(|&(_, gold)| {
            has_room && canvas.at(gold) == b'.' && sight.contains(gold) && !self.taken.contains(&gold)
        })
    }
}
