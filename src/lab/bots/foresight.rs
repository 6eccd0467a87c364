//! What a watchful player expects of the next few turns: that each monster in sight walks straight on.

use std::collections::{BTreeMap, BTreeSet};

use super::pilot::is_dangerous;
use crate::ai::{Looks, MonsterId};
use crate::game::{Mood, PlayerView, SeenMonster};
use crate::grid::{Field, Pos, Ways, in_cone};
use crate::session::chart::Chart;
use crate::world::Tile;
use crate::world::nodes::straight_run;

const TURNS: usize = 5;
/// One that has stood for longer than this is taken to keep a post.
const LONGEST_PAUSE: u32 = 3;

#[derive(Default)]
pub struct Foresight {
    /// Where each monster was last seen, and for how many turns it had stood there.
    stood: BTreeMap<MonsterId, (Pos, u32)>,
    /// The tiles watched after the next move, which is exact, and after each later one.
    watched: [BTreeSet<Pos>; TURNS],
}

impl Foresight {
    pub fn update(&mut self, view: PlayerView, chart: &Chart) {
        self.watched = Default::default();
        self.watched[0] = view.watched();
        for it in view
            .monsters()
            .filter(|it| it.mood != Mood::Asleep && is_dangerous(it) && view.player().invisible < 3)
        {
            let stood =
                self.stood.get(&it.id).filter(|before| before.0 == it.pos).map_or(0, |before| before.1 + 1);
            self.stood.insert(it.id, (it.pos, stood));
            let is_walking = stood == 0;
            let mut ahead =
                straight_run(chart, it.pos, it.facing).take(if is_walking { TURNS } else { 0 }).fuse();
            let mut pos = it.pos;
            for (turn, watched) in self.watched.iter_mut().enumerate().skip(1) {
                let next = ahead.next();
                pos = next.unwrap_or(pos);
                // One that has stopped, or must, may soon turn any way.
                let may_turn = next.is_none() && stood <= LONGEST_PAUSE && turn > 1;
                if it.kind.looks == Looks::Always || next.is_none() {
                    watched.extend(gaze(&it, pos, may_turn, chart));
                }
                watched.insert(pos);
            }
        }
    }

    pub fn is_watched(&self, pos: Pos) -> bool {
        self.watched[0].contains(&pos)
    }

    pub fn watched_now(&self) -> impl Iterator<Item = Pos> {
        self.watched[0].iter().copied()
    }

    /// For how many turns one who moves to `pos` can expect to stay unseen.
    pub fn safe_turns(&self, pos: Pos, chart: &Chart) -> usize {
        let mut places = BTreeSet::from([pos]);
        for (turn, watched) in self.watched.iter().enumerate() {
            places.retain(|place| !watched.contains(place));
            if places.is_empty() {
                return turn;
            }
            places.extend(places.clone().into_iter().flat_map(|place| chart.exits(place)));
        }
        TURNS
    }
}

fn gaze(it: &SeenMonster, from: Pos, may_turn: bool, chart: &Chart) -> Vec<Pos> {
    let field = Field::cast(from, it.kind.sight, |pos| chart.tile(pos).is_some_and(Tile::is_opaque));
    let into_shadow = if matches!(it.mood, Mood::Calm | Mood::Curious) { 2 } else { 4 };
    let is_faced = |pos| may_turn || into_shadow == 4 || in_cone(from, it.facing, it.kind.cone, pos);
    field
        .tiles()
        .filter(|&pos| {
            is_faced(pos) && (chart.tile(pos) != Some(Tile::Shadow) || from.is_within(pos, into_shadow))
        })
        .collect()
}
