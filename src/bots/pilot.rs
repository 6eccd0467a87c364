//! Route finding and combat helpers for the bots that use only what the player can see.

use crate::game::{Command, HEALS, Lock, Mood, PlayerView, Potion, SeenMonster};
use crate::grid::{Flood, Pos};
use crate::session::chart::Chart;
use crate::world::{Item, Tile};

pub struct Pilot {
    pub chart: Chart,
    pub flood: Flood,
    from_them: Flood,
}

impl Pilot {
    pub fn new(view: PlayerView) -> Self {
        Self { chart: Chart::of(view), flood: Flood::default(), from_them: Flood::default() }
    }

    /// Returns a route to a tile that is far from the `feared` tiles, and that the bot reaches before a monster
    /// would. The edge of the known map is preferred, since it may lead further.
    pub fn retreat(&mut self, view: PlayerView, feared: &[Pos], risk: impl Fn(Pos) -> u32) -> Vec<Pos> {
        const LOOKAHEAD: u32 = 20;
        let (chart, layout) = (&self.chart, view.layout());
        self.from_them.fill(chart, feared.iter().copied(), 3 * LOOKAHEAD);
        let their_walk = |pos| self.from_them.steps(layout, pos).unwrap_or(4 * LOOKAHEAD);
        let mut best = (0, view.pos());
        let toll = |pos| (their_walk(pos) > 1).then(|| 1 + risk(pos));
        self.flood.find(chart, [view.pos()], LOOKAHEAD, toll, |pos, steps| {
            let cover =
                6 * u32::from(chart.is_frontier(pos)) + 3 * u32::from(chart.tile(pos) == Some(Tile::Shadow));
            let promise = (2 * their_walk(pos) + cover).saturating_sub(steps);
            if steps < their_walk(pos) && promise > best.0 {
                best = (promise, pos);
            }
            false
        });
        self.flood.route(layout, best.1)
    }

    /// Returns a route to the first of these that can be reached: nearby supplies, a relic, an open exit, an
    /// unvisited storey, and the edge of the known map.
    pub fn route(&mut self, view: PlayerView, toll: impl Fn(Pos) -> Option<u32>) -> Vec<Pos> {
        let (chart, here) = (&self.chart, view.pos());
        let needs_relic = matches!(view.lock(), Some(Lock::Relics { .. }));
        let items = view.items();
        let is_wanted =
            |&&(pos, item): &&(Pos, Item)| item != Item::Relic && pos.is_near(here, 4) && view.sees(pos);
        let supplies: Vec<Pos> = items.iter().filter(is_wanted).map(|item| item.0).collect();
        let carriers = view.monsters().filter(|it| it.kind.carries == Some(Item::Relic)).map(|it| it.pos);
        let relics: Vec<Pos> =
            items.iter().filter(|item| item.1 == Item::Relic).map(|item| item.0).chain(carriers).collect();

        let layout = view.layout();
        let deepest = (0..layout.storeys)
            .rfind(|&z| layout.storey(z).any(|pos| chart.tile(pos).is_some()))
            .unwrap_or(0);
        let is_new_storey = |pos: Pos| chart.tile(pos).is_none();
        let is_exit = |pos| view.knows_an_exit_at(pos);
        let aims: [(bool, &dyn Fn(Pos) -> bool); 6] = [
            (!supplies.is_empty() && threats(view).next().is_none(), &|pos| supplies.contains(&pos)),
            (!relics.is_empty(), &|pos| relics.contains(&pos)),
            (!needs_relic, &is_exit),
            (layout.storey(deepest).any(|pos| chart.tile(pos) == Some(Tile::StairsDown)), &is_new_storey),
            (true, &|pos| pos.z == deepest && chart.is_frontier(pos)),
            (true, &|pos| is_new_storey(pos) || chart.is_frontier(pos)),
        ];
        let mut wanted = aims.into_iter().filter(|aim| aim.0);
        wanted.find_map(|(_, is_goal)| chart.route(&mut self.flood, here, &toll, is_goal)).unwrap_or_default()
    }
}

/// The monsters in sight that know of the player and can do harm.
pub fn threats(view: PlayerView<'_>) -> impl Iterator<Item = SeenMonster<'_>> {
    view.monsters()
        .filter(|it| matches!(it.mood, Mood::Noticed | Mood::Chasing | Mood::Lost) && is_dangerous(it))
}

pub fn is_dangerous(it: &SeenMonster) -> bool {
    it.kind.damage > 0 && it.routines().any(|routine| routine.strikes())
}

pub fn must_heal(view: PlayerView) -> bool {
    view.player().healing > 0 && view.hp() <= 4 && view.hp() + HEALS <= view.most_hp()
}

/// Follows a route with no care for being seen. The bot heals when low on health, and dashes when a threat is near.
pub fn hurry(view: PlayerView, chart: &Chart, route: &[Pos]) -> Command {
    let here = view.pos();
    if must_heal(view) {
        return Command::Drink(Potion::Healing);
    }
    let is_pressed = threats(view).any(|it| it.pos.is_near(here, 2));
    match *route {
        [next, after, ..] if is_pressed && can_dash(view, next, after) => {
            here.dir_to(next).map_or(Command::Wait, Command::Dash)
        }
        [next, ..] => chart.command(here, next),
        [] => Command::Wait,
    }
}

fn can_dash(view: PlayerView, next: Pos, after: Pos) -> bool {
    view.pos().dir_to(next).is_some_and(|dir| next.step(dir) == after && view.allows(Command::Dash(dir)))
}
