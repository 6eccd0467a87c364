//! The inspector's view: one monster's mind, seen or not.

use crate::ai::{
    Kind, MonsterId, Notes, Prices, Reason, Routine, ScriptMark, ScriptVersion, SearchSet, Spawn, Traded,
};
use crate::game::{Deed, EARSHOT, Eyes, Game, Monster, Mood, Outcome, SeenMonster, Sight, Turn};
use crate::grid::Pos;
use crate::level::Knack;
use crate::world::{Item, PropKind};

/// What one monster knows and has decided.
#[derive(Clone, Copy)]
pub struct Inspection<'a> {
    #[doc(hidden)]
    pub game: &'a Game,
    #[doc(hidden)]
    pub monster: &'a Monster,
}

impl Game {
    /// What every monster thinks, whether or not the player can see it, in the order of their ids.
    pub fn inspect(&self) -> impl Iterator<Item = Inspection<'_>> {
        self.state.monsters.iter().map(|monster| Inspection::of(self, monster))
    }

    #[doc(hidden)]
    pub fn inspect_one(&self, id: MonsterId) -> Option<Inspection<'_>> {
        self.state.monster(id).map(|monster| Inspection::of(self, monster))
    }
}

impl<'a> Inspection<'a> {
    pub(in crate::game) fn of(game: &'a Game, monster: &'a Monster) -> Self {
        Self { game, monster }
    }

    /// Returns the monster's id.
    pub fn id(self) -> MonsterId {
        self.monster.id
    }

    /// Returns the monster's name.
    pub fn name(self) -> &'a str {
        &self.kind().name
    }

    /// Where it stands.
    pub fn pos(self) -> Pos {
        self.monster.body.pos
    }

    /// The routine of its last action.
    pub fn routine(self) -> Routine {
        self.monster.decision.routine
    }

    /// The name of that routine, which for a script is the name that the level gives it.
    pub(crate) fn routine_name(self) -> &'a str {
        self.monster.decision.routine.name()
    }

    /// Where its last action was taking it.
    pub fn target(self) -> Option<Pos> {
        self.monster.decision.target
    }

    /// Whether it saw the player in the last turn.
    pub fn sees_player(self) -> bool {
        self.monster.sight == Sight::Sees
    }

    /// Where it last saw the player, until it calms down.
    pub fn last_known(self) -> Option<Pos> {
        self.monster.mind.last_known
    }

    /// The turns for which it will still remember the player.
    pub fn countdown(self) -> u32 {
        self.monster.mind.countdown
    }

    /// Whether its last action was a bump.
    pub fn bumped(self) -> bool {
        self.monster.deed == Deed::Bumped
    }

    pub(crate) fn spawn(self) -> &'a Spawn {
        self.game.level.spawn(self.monster.id)
    }

    #[doc(hidden)]
    pub fn kind(self) -> &'a Kind {
        &self.spawn().kind
    }

    #[doc(hidden)]
    pub fn mood(self) -> Mood {
        let Monster { decision, sight, mind, deed, radar, .. } = self.monster;
        let goes_for_player = sight.has_quarry() && decision.routine.strikes()
            || decision.routine.is_script()
                && decision.target.zip(*radar).is_some_and(|(to, at)| to.is_near(at, EARSHOT));
        if mind.overrides.sleeps(self.kind(), self.game.turn()) || mind.is_dozing() {
            Mood::Asleep
        } else if decision.reason == Reason::Noticing || *sight == Sight::Felt {
            Mood::Noticed
        } else if decision.routine == Routine::Flee {
            Mood::Fleeing
        } else if goes_for_player
            || decision.routine == Routine::Hunt
            || *deed == Deed::Struck
            || mind.blow.is_some()
        {
            Mood::Chasing
        } else if sight.has_quarry() || decision.routine == Routine::SoundAlarm {
            Mood::Noticed
        } else if mind.is_alert() {
            Mood::Lost
        } else if self.game.level.scripts.is_habit(decision.routine) || mind.chore.is_some() {
            Mood::Curious
        } else {
            Mood::Calm
        }
    }

    /// What anyone who sees it can tell.
    #[doc(hidden)]
    pub fn outside(self) -> SeenMonster<'a> {
        let body = &self.monster.body;
        SeenMonster {
            id: self.id(),
            pos: body.pos,
            facing: body.facing,
            mood: self.mood(),
            kind: self.kind(),
            carries: self.carries(),
            chore: self.monster.mind.chore,
            blow: self.monster.mind.blow,
            overrides: &self.monster.mind.overrides,
        }
    }

    pub(crate) fn carries(self) -> Option<Item> {
        self.monster.mind.overrides.carries(self.kind())
    }

    /// Whether this routine is on its list, and not struck out.
    #[doc(hidden)]
    pub fn runs(self, routine: Routine) -> bool {
        self.monster.mind.overrides.runs(self.kind(), routine)
    }

    #[doc(hidden)]
    pub fn routines(self) -> impl Iterator<Item = Routine> {
        self.monster.mind.overrides.routines(self.kind())
    }

    pub(crate) fn routine_names(self) -> impl Iterator<Item = &'a str> {
        self.list().iter().filter(move |&&routine| self.runs(routine)).map(Routine::name)
    }

    /// Returns the monster's routines in order, including any that a whisper has removed.
    #[doc(hidden)]
    pub fn list(self) -> &'a [Routine] {
        self.monster.mind.overrides.list(self.kind())
    }

    /// Those of its routines that can be traded.
    #[doc(hidden)]
    pub fn habits(self) -> impl Iterator<Item = Routine> {
        self.routines().filter(move |&routine| self.game.level.scripts.is_habit(routine))
    }

    /// The trades that this mind still allows: 2 at first, 1 while its trade can be undone, and then 0. With the
    /// haggler knack, a mind that keeps its habit still allows 1.
    pub(crate) fn trades_left(self) -> u32 {
        match self.monster.mind.overrides.traded {
            None => 2,
            Some(Traded::Once { .. }) => 1,
            Some(Traded::Kept { .. }) => self.game.level.has(Knack::Haggler).into(),
            Some(Traded::Back) => 0,
        }
    }

    /// Finds the routine in the monster's list that `word` refers to, by name or by a script's number.
    pub(crate) fn routine_called(self, word: Routine) -> Option<Routine> {
        let by_name = self.list().iter().copied().find(|routine| routine.name() == word.name());
        let by_number = Routine::numbered_scripts(self.list()).find(|it| it.1 == word).map(|it| it.0);
        // The games of save format 2 knew a script by its number alone.
        let is_old = self.game.level.script_version == ScriptVersion::First;
        by_number.filter(|_| is_old).or(by_name).or(by_number)
    }

    pub(crate) fn team_notes(self) -> Option<&'a Notes> {
        self.game.state.team_notes.get(self.kind().team())
    }

    /// The tiles that its scripts marked in its last action.
    pub(crate) fn marks(self) -> impl Iterator<Item = &'a ScriptMark> {
        self.monster.decision.said.iter().filter_map(|remark| remark.asides.marks.as_deref()).flatten()
    }

    /// What its scripts said aloud in its last action.
    pub(crate) fn speech(self) -> Option<&'a str> {
        self.monster.decision.said.iter().rev().find_map(|remark| remark.asides.speech.as_deref())
    }

    /// Its waypoints, or else its post. There are none if it does not patrol.
    pub(crate) fn round(self) -> impl Iterator<Item = Pos> {
        self.monster.mind.overrides.round(self.spawn()).take_while(move |_| self.runs(Routine::Patrol))
    }

    /// Whether the monster's radar reports a lodestone in place of the player.
    pub(crate) fn is_lured(self) -> bool {
        let state = &self.game.state;
        // Radar is not updated on the winning move, so a stale reading of the player must not count as a lodestone.
        let is_lodestone = |at| state.outcome != Outcome::Won || state.world.has(PropKind::Lodestone, at);
        self.monster.radar.is_some_and(|at| at != state.player.pos && is_lodestone(at))
    }

    /// The monster's eyes as they will be in the next turn.
    pub(in crate::game) fn eyes(self) -> Eyes<'a> {
        Eyes {
            monster: self.monster,
            spawn: self.spawn(),
            ground: self.game.ground(),
            turn: self.game.turn().saturating_add(1),
            knacks: &self.game.level.kit.knacks,
        }
    }

    /// The tiles on which it would see a visible player in the next turn, in reading order.
    #[doc(hidden)]
    pub fn gaze(self) -> Vec<Pos> {
        self.gaze_among(&|_| true)
    }

    /// The tiles of [`Self::gaze`] that pass `is_wanted`. This is cheaper than filtering the whole gaze.
    pub(crate) fn gaze_among(self, is_wanted: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
        let (eyes, player) = (self.eyes(), &self.game.state.player);
        if eyes.shut().is_some() {
            return Vec::new();
        }
        let (here, range, cone) = (self.pos(), self.kind().sight, eyes.cone());
        let (light, mut watched) = (self.game.light_around(here, range), Vec::with_capacity(64));
        for pos in self.game.field_from(here, range).tiles() {
            // The first two tests only save time. They rule out most tiles of a dark room.
            if cone.contains(pos)
                && !eyes.is_too_dark(pos, &light)
                && is_wanted(pos)
                && pos != here
                && eyes.ground.tile(pos).is_passable()
                && eyes.regard_player(pos, player, &light, || true) == Sight::Sees
            {
                watched.push(pos);
            }
        }
        watched
    }

    /// Whether its open eyes are turned on this tile with nothing between, however dark the tile is.
    pub(crate) fn looks_at(self, pos: Pos) -> bool {
        let (eyes, sight) = (self.eyes(), self.kind().sight);
        eyes.shut().is_none()
            && self.pos().is_within(pos, sight)
            && eyes.faces(pos)
            && self.game.field_from(self.pos(), sight).contains(pos)
    }

    /// Whether a tile is in its gaze.
    pub(in crate::game) fn watches(self, pos: Pos) -> bool {
        self.looks_at(pos)
            && self.eyes().regard_player(
                pos,
                &self.game.state.player,
                &self.game.light_around(pos, 0),
                || true,
            ) == Sight::Sees
    }

    /// The routine that the monster would act on if it saw the player now and lacked the routine `without`.
    pub(crate) fn on_seeing_player(self, without: Routine) -> Routine {
        let (game, kind) = (self.game, self.kind());
        let (mut state, mut sight, mut caches) = (game.state.clone(), game.sight.clone(), game.caches());
        let (index, player) = (state.monsters.partition_point(|it| it.id < self.id()), state.player.pos);
        let monster = &mut state.monsters[index];
        monster.mind.overrides.struck.push(without);
        monster.mind.sight(kind, monster.body.pos, player);
        (monster.sight, monster.radar) = (Sight::Sees, (kind.radar > 0).then_some(player));
        Turn::new(&game.level, &mut state, &mut sight, &mut caches).make_decision(index, false, 0);
        state.monsters[index].decision.routine
    }

    pub(crate) fn search_set(self) -> Option<&'a SearchSet> {
        let search = self.monster.mind.search?;
        self.game.state.searches.iter().find(|set| set.id == search.set)
    }

    /// The cost of the rest of the monster's route over control points, from where it stands. The sum stored in its
    /// mind dates from when it last planned.
    #[doc(hidden)]
    pub fn route_sum(self) -> Option<u32> {
        let (points, prices) = (&self.monster.mind.course.as_ref()?.points, self.prices());
        let next = points.first().copied().or(self.target()).unwrap_or(self.pos());
        let walker = self.game.ground().walker(self.kind().gait());
        let walk = self.game.caches().navigator.route(walker, self.pos(), next).unwrap_or_default();
        Some(prices.sum(&walk, points))
    }

    /// The monster's current prices for control points.
    #[doc(hidden)]
    pub fn prices(self) -> Prices<'a> {
        let state = &self.game.state;
        let player = self.monster.radar.or(self.last_known().filter(|_| self.monster.sight.has_quarry()));
        let (kind, body, ground) = (self.kind(), &self.monster.body, self.game.ground());
        Prices { kind, body, ground, dangers: &state.dangers, player }
    }
}
