//! Predicts the danger of a move by running the real rules on a copy of the game.

use std::borrow::Cow;

use crate::ai::{Kind, MonsterId, Routine};
use crate::game::{Command, Game, Happening, Inspection, Monster, Sight, Turn, player_turn};
use crate::grid::Pos;
use crate::world::PropKind;

/// A monster more than this far beyond its sight range cannot reach the player in one turn, or jostle one that can.
const MARGIN: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Seen,
    /// This hazard and the next come from a monster that does not see the player.
    WalkedInto,
    Struck,
}

impl Game {
    /// The game without the monsters too far off to affect the player in the next turn, so that trying a move is cheap.
    pub(crate) fn neighbourhood(&self) -> Cow<'_, Self> {
        let here = self.state.player.pos;
        // These habits let a distant colleague, or its empty post, affect a nearby monster, so none can be dropped.
        let minds_colleagues = [Routine::Gossip, Routine::Tail, Routine::Relieve, Routine::Doze];
        if minds_colleagues.into_iter().any(|habit| self.level.can_have(habit)) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.with_only(|monster| {
            let kind = &self.level.spawn(monster.id).kind;
            let reach = kind.sight.max(kind.lantern).max(kind.range) + MARGIN;
            monster.mind.is_alert() || monster.body.pos.span(here) <= reach
        }))
    }

    /// A copy for looking ahead in, with the player out of everyone's sight and way.
    #[doc(hidden)]
    pub fn unattended(&self) -> Self {
        let mut copy = self.clone();
        let state = &mut copy.state;
        let (layout, here) = (self.level.terrain.layout(), state.player.pos);
        let corner = |at: i32, size: i32| if at < size / 2 { size - 1 } else { 0 };
        state.player.pos = Pos::new(corner(here.x, layout.width), corner(here.y, layout.height), here.z);
        (state.player.invisible, state.player.hp) = (u32::MAX, u32::MAX);
        copy
    }

    /// A copy without some monsters. They are marked `unknown`, so that the rest do not react to their absence.
    #[doc(hidden)]
    pub fn leaving_out(&self, is_left_out: impl Fn(Inspection) -> bool) -> Self {
        let left_out: Vec<MonsterId> =
            self.inspect().filter(|&it| is_left_out(it)).map(Inspection::id).collect();
        let mut copy = self.with_only(|it| !left_out.contains(&it.id));
        copy.state.unknown.extend(left_out);
        copy
    }

    pub(crate) fn with_only(&self, keeps: impl Fn(&Monster) -> bool) -> Self {
        let mut copy = self.clone();
        copy.state.monsters.retain(keeps);
        copy
    }

    /// The hazard of this move. It is `None` for a safe move, and for one that is refused.
    #[doc(hidden)]
    pub fn hazard(&self, command: Command) -> Option<Hazard> {
        let act = player_turn::check(self, command).ok()?;
        // Most moves are plain steps whose outcome is obvious, and those need no copy of the game.
        match self.end_of_plain_step(command) {
            Some(to) if self.inspect().any(|it| it.watches(to)) => return Some(Hazard::Seen),
            Some(to) if self.is_out_of_reach(to) => return None,
            _ => {}
        }
        let (mut state, mut sight, mut caches) = (self.state.clone(), self.sight.clone(), self.caches());
        let mut turn = Turn::new(&self.level, &mut state, &mut sight, &mut caches);
        let startled = turn.begin(act)?;
        let is_seen = turn.state.monsters.iter().any(|monster| monster.sight.is_sighting());
        // What monsters decide is the costly part of a turn, and matters only if one is close.
        if !is_seen && (0..turn.state.monsters.len()).any(|index| turn.could_touch_player(index)) {
            let events = turn.finish(&startled).events;
            let has = |is_wanted: fn(Happening) -> bool| events.iter().any(|event| is_wanted(event.what));
            let blow = has(|what| matches!(what, Happening::Hit { .. })).then_some(Hazard::Struck);
            return blow
                .or(has(|what| matches!(what, Happening::RanInto { .. })).then_some(Hazard::WalkedInto));
        }
        is_seen.then_some(Hazard::Seen)
    }

    /// Where this move ends, if it is a visible player's wait or step on bare floor, which changes nothing else.
    fn end_of_plain_step(&self, command: Command) -> Option<Pos> {
        let to = match command {
            Command::Move(dir) => self.state.player.pos.step(dir),
            Command::Wait => self.state.player.pos,
            _ => return None,
        };
        let is_bare = self.ground().tile(to).is_plain()
            && self.state.world.items.at(to).next().is_none()
            && self.state.index_at(to).is_none();
        (is_bare && self.state.player.invisible == 0).then_some(to)
    }

    /// Whether no monster is close to this tile, and none can be shooting at a decoy on it.
    fn is_out_of_reach(&self, pos: Pos) -> bool {
        self.state.world.props.iter().all(|prop| prop.kind != PropKind::Decoy)
            && self.inspect().all(|it| it.pos().span(pos) > reach(it.kind()))
    }

    /// The monsters that would cause this hazard of this move, the nearest first.
    pub(crate) fn causes_of_hazard(&self, command: Command, hazard: Hazard) -> Vec<MonsterId> {
        let mut after = self.clone();
        let Ok(report) = after.step(command) else { return Vec::new() };
        let cause = |what| match (hazard, what) {
            (Hazard::Struck, Happening::Hit { id, .. })
            | (Hazard::WalkedInto, Happening::RanInto { id, .. }) => Some(id),
            _ => None,
        };
        let mut causes: Vec<MonsterId> = report.events.iter().filter_map(|event| cause(event.what)).collect();
        causes.extend(after.inspect().filter(|it| it.sees_player()).map(|it| it.id()));
        tiny_sort::stable::sort_by_key(&mut causes, |&id| {
            self.inspect_one(id).map(|it| it.pos().span(self.state.player.pos))
        });
        causes
    }
}

/// How far a monster can reach in one turn, counting its steps, its lunge, a shove, and a tile gained on stairs. One
/// with no eyes may shoot by radar from farther.
fn reach(kind: &Kind) -> u32 {
    kind.speed.div_ceil(100) + 3 + if kind.sight == 0 { kind.range } else { 0 }
}

impl Turn<'_> {
    /// Whether the monster could reach the player in this turn.
    fn could_touch_player(&self, index: usize) -> bool {
        let monster = &self.state.monsters[index];
        // A shot at a decoy hits whoever stands with it.
        monster.body.pos.span(self.state.player.pos) <= reach(self.kind(index))
            || monster.sight == Sight::Decoy
    }
}
