//! All that a front end may show: what the player sees, and the minds and plans that are open to them.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::{Kind, MonsterId, Routine};
use crate::game::{
    Command, Fallen, Game, Happening, Hazard, Inspection, Mood, Outcome, PlayerView, SeenMonster, Tool,
};
use crate::grid::{Dir, Field, Pos};
use crate::level::{Level, Minds, Objective};
use crate::work::Budget;
use crate::world::{Item, Items, Prop, PropKind};

/// How far the player sees from the other end of the stairs that they stand on.
const LANDING_SIGHT: u32 = 6;
const TURNS_FORESEEN: usize = 3;
/// The work that a forecast may do.
const FORECAST_BUDGET: u64 = 10_000_000;

/// How much the player is shown beyond their own senses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Insight {
    Senses,
    /// The level's map but no minds. `Everything` becomes this when the inspector is shut.
    Plans,
    /// The minds that the player has read, and a little of the unread minds in view.
    Earned,
    /// Every mind, and the plan of the level.
    Everything,
}

impl Insight {
    /// What the player still knows when the inspector is shut.
    pub fn shut(self) -> Self {
        if matches!(self, Self::Everything | Self::Plans) { Self::Plans } else { Self::Senses }
    }
}

/// The player's level of insight, and the results that have been worked out under it. It is valid for one turn of
/// one game.
pub struct KnowledgeCache {
    pub insight: Insight,
    glimpses: OnceCell<Vec<Arc<Field>>>,
    hazards: OnceCell<Vec<(Command, Hazard)>>,
    dash_hazards: OnceCell<Vec<(Command, Hazard)>>,
    imagined: OnceCell<Game>,
    /// The known monster that makes waiting hazardous, which several parts of a frame ask for.
    threat_to_waiting: OnceCell<Option<MonsterId>>,
    /// Indices into the imagined game's monsters.
    order: OnceCell<Vec<usize>>,
    /// The forecast for a player who does not have the level's plan, and for one who does.
    futures: [OnceCell<Vec<Game>>; 2],
}

impl KnowledgeCache {
    pub fn new(insight: Insight) -> Self {
        Self {
            insight,
            glimpses: OnceCell::new(),
            hazards: OnceCell::new(),
            dash_hazards: OnceCell::new(),
            imagined: OnceCell::new(),
            threat_to_waiting: OnceCell::new(),
            order: OnceCell::new(),
            futures: Default::default(),
        }
    }

    /// Changes the insight. The forecasts and hazards stay cached, since they do not depend on it.
    pub fn set_insight(&mut self, insight: Insight) {
        (self.insight, self.imagined, self.order) = (insight, OnceCell::new(), OnceCell::new());
        self.threat_to_waiting = OnceCell::new();
    }
}

/// A one-word summary of how aware the monsters are of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Unseen,
    Calm,
    /// Some monster is alert, but none that would do any harm.
    Noticed,
    /// A monster is chasing the player by radar or by scent, with no alarm.
    Hunted,
    /// All who are alert are after a decoy.
    Fooled,
    Alarm,
}

#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    pub(super) game: &'a Game,
    cache: &'a KnowledgeCache,
}

impl<'a> Knowledge<'a> {
    pub fn new(game: &'a Game, cache: &'a KnowledgeCache) -> Self {
        Self { game, cache }
    }

    /// Returns the owned values from which another thread can rebuild this `Knowledge`.
    pub fn for_another_thread(&self) -> (Game, Insight) {
        (self.game.detached(), self.cache.insight)
    }

    /// Precomputes the costly results that a frame needs.
    pub fn fill_cache(&self) {
        self.hazards();
        self.threat();
        self.senses().watched_with_repeats();
        if self.shows_minds() {
            self.future();
        }
    }

    pub fn senses(&self) -> PlayerView<'a> {
        self.game.view()
    }

    pub fn shows_minds(&self) -> bool {
        matches!(self.cache.insight, Insight::Earned | Insight::Everything)
    }

    pub fn knows_everything(&self) -> bool {
        self.cache.insight == Insight::Everything
    }

    pub(super) fn knows_the_map(&self) -> bool {
        self.cache.insight.shut() == Insight::Plans
    }

    /// The level, for its title, brief and goals, and for the names of things.
    pub fn level(&self) -> &'a Level {
        self.game.level()
    }

    pub fn turn(&self) -> u32 {
        self.game.turn()
    }

    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    pub fn sightings(&self) -> u32 {
        self.game.state.sightings
    }

    /// The index of the next step of pressure, and the turns until it if no alarm comes first.
    pub fn next_pressure(&self) -> Option<(usize, u32)> {
        let (pressure, clock) = (&self.level().pressure, self.game.state.pressure);
        let (index, due) = (clock.steps_taken as usize, clock.next_turn(pressure));
        (index < pressure.steps.len()).then(|| (index, due.saturating_sub(self.turn())))
    }

    pub fn standing(&self) -> Standing {
        // Where minds are earned, an alarm far off is known only if it shuts the exit.
        let is_common_knowledge =
            self.level().minds == Minds::Open || self.level().goals.contains(&Objective::Calm);
        let game = if is_common_knowledge { self.game } else { self.imagined() };
        let alert = || game.inspect().filter(|it| it.monster.mind.is_alert());
        let is_stuck_out_of_sight =
            |id| game.inspect_one(id).is_some_and(|it| it.bumped() && !self.has_in_view(it.pos()));
        if alert().next().is_some() && alert().all(|it| it.monster.mind.is_fooled) {
            Standing::Fooled
        } else if alert().any(|it| it.outside().is_dangerous() && it.mood() != Mood::Fleeing) {
            Standing::Alarm
        } else if self.monsters().any(|it| it.mood == Mood::Chasing && !is_stuck_out_of_sight(it.id)) {
            Standing::Hunted
        } else if alert().next().is_some() {
            Standing::Noticed
        } else if self.sightings() > 0 {
            Standing::Calm
        } else {
            Standing::Unseen
        }
    }

    /// The other end of the stairs that the player stands on.
    pub fn landing(&self) -> Option<Pos> {
        self.game.ground().stairs(self.senses().pos())
    }

    /// The fields of view through the keyholes beside the player, and from the landing. No rule uses them.
    fn glimpses(&self) -> &'a [Arc<Field>] {
        self.cache.glimpses.get_or_init(|| {
            let (game, here) = (self.game, self.senses().pos());
            let has_a_keyhole =
                |&pos: &Pos| game.ground().tile(pos).is_shut() && game.ground().touches(here, pos);
            let doors = Dir::ALL.map(|dir| here.step(dir)).into_iter().filter(has_a_keyhole);
            let landing = self.landing().map(|pos| game.field_from(pos, LANDING_SIGHT));
            doors.map(|door| game.field_from(door, game.level.player_sight)).chain(landing).collect()
        })
    }

    /// Whether a tile is seen through a keyhole or from the stairs, and in no other way.
    pub fn glimpses_at(&self, pos: Pos) -> bool {
        self.glimpses().iter().any(|field| field.contains(pos))
            && self.senses().layout().contains(pos)
            && !self.senses().sees(pos)
    }

    pub fn glimpsed_tiles(&self) -> impl Iterator<Item = Pos> {
        self.glimpses().iter().flat_map(|field| field.tiles()).filter(|&pos| self.glimpses_at(pos))
    }

    /// Whether a tile is in sight, or glimpsed through a keyhole or from the stairs.
    pub fn has_in_view(&self, pos: Pos) -> bool {
        self.senses().sees(pos) || self.glimpses_at(pos)
    }

    /// Each allowed move without a tool that has a hazard, even from a monster that the player does not know of. Dashes
    /// are left out, since no frame shows them and they cost the most to try.
    pub fn hazards(&self) -> &'a [(Command, Hazard)] {
        self.cache.hazards.get_or_init(|| self.try_moves(|command| !matches!(command, Command::Dash(_))))
    }

    pub fn hazards_with_dashes(&self) -> impl Iterator<Item = (Command, Hazard)> + use<'a> {
        let dashes =
            self.cache.dash_hazards.get_or_init(|| self.try_moves(|it| matches!(it, Command::Dash(_))));
        self.hazards().iter().chain(dashes).copied()
    }

    fn try_moves(&self, is_wanted: fn(Command) -> bool) -> Vec<(Command, Hazard)> {
        let near = self.game.neighbourhood();
        let wanted =
            Game::moves_without_tools().filter(|&command| is_wanted(command) && self.game.allows(command));
        wanted.filter_map(|command| Some((command, near.hazard(command)?))).collect()
    }

    pub fn hazard(&self, command: Command) -> Option<Hazard> {
        match (self.cache.hazards.get(), command) {
            (Some(known), Command::Move(_) | Command::Wait) => {
                known.iter().find(|it| it.0 == command).map(|it| it.1)
            }
            _ => self.game.neighbourhood().hazard(command),
        }
    }

    /// The monster that would cause the hazard of this move, if the player knows where that monster is.
    pub fn cause_of_hazard(&self, command: Command) -> Option<MonsterId> {
        let find = || {
            let causes = self.game.neighbourhood().causes_of_hazard(command, self.hazard(command)?);
            causes.into_iter().find(|&id| self.imagined().inspect_one(id).is_some())
        };
        if command == Command::Wait { *self.cache.threat_to_waiting.get_or_init(find) } else { find() }
    }

    /// Whether this move would end in a blow, whoever strikes it, and whether or not the player is seen.
    pub fn brings_a_blow(&self, command: Command) -> bool {
        let report = self.game.neighbourhood().into_owned().step(command);
        report.is_ok_and(|it| it.events.iter().any(|event| matches!(event.what, Happening::Hit { .. })))
    }

    /// Whether any monster stands in or looks at a door beside the player. As with watched tiles, monsters out of view
    /// count too.
    pub fn is_door_watched(&self, door: Pos) -> bool {
        self.game.inspect().any(|it| it.pos() == door || it.looks_at(door))
    }

    /// The game with only the monsters and the items that the player knows of. All looking ahead is done on it.
    pub fn imagined(&self) -> &'a Game {
        if self.knows_everything() {
            return self.game;
        }
        self.cache.imagined.get_or_init(|| {
            let mut game = self.game.with_only(|monster| self.knows_where(monster.id, monster.body.pos));
            let seen = self.game.state.world.items.all().iter().filter(|item| self.tile(item.0).is_some());
            game.state.world.items = Items::new(seen.copied().collect());
            game.state.fallen.retain(|fallen| self.knows_where(fallen.id, fallen.pos));
            game.state.lures.retain(|lure| self.tile(lure.at).is_some());
            let state = &game.state;
            let is_unknown =
                |&id: &MonsterId| state.monster(id).is_none() && state.fallen.iter().all(|it| it.id != id);
            game.state.unknown = self.level().monster_ids().filter(is_unknown).collect();
            game
        })
    }

    /// The imagined game after each of the next few turns of waiting, or fewer if it ends or its budget runs out.
    /// Ask only while minds show.
    pub fn future(&self) -> &'a [Game] {
        self.cache.futures[usize::from(self.knows_everything())].get_or_init(|| {
            // `Game::waiting` would copy each turn a second time.
            let (budget, mut future) = (Budget::new(FORECAST_BUDGET), Vec::with_capacity(TURNS_FORESEEN));
            while future.len() < TURNS_FORESEEN
                && let Some(next) = future.last().unwrap_or(self.imagined()).after(Command::Wait, budget)
            {
                future.push(next);
            }
            future
        })
    }

    pub(super) fn knows_where(&self, id: MonsterId, pos: Pos) -> bool {
        // Where minds are earned, read monsters stay on the map even while the inspector is shut.
        let is_followed = (self.cache.insight == Insight::Earned || self.level().minds == Minds::Earned)
            && self.game.is_read(id)
            && pos.z == self.senses().pos().z;
        is_followed || self.has_in_view(pos)
    }

    /// Whether the player may see this monster's whole mind, provided that its position is known.
    pub fn has_read(&self, id: MonsterId) -> bool {
        self.knows_everything() || self.game.is_read(id)
    }

    /// The habits of each mind that has been read, on any storey. Only the player and announced pressure change them.
    pub fn known_habits(&self) -> impl Iterator<Item = (MonsterId, Vec<Routine>)> {
        self.game.inspect().filter(|it| self.has_read(it.id())).map(|it| (it.id(), it.habits().collect()))
    }

    pub fn turns_watched(&self, id: MonsterId) -> u32 {
        self.game.turns_watched(id)
    }

    pub fn fallen(&self) -> &'a [Fallen] {
        &self.imagined().state.fallen
    }

    /// The props that the player's tools have placed. A decoy out of view is left out, since it may have been broken,
    /// unless the insight is `Everything`.
    pub fn props(&self) -> impl Iterator<Item = Prop> {
        let is_known = |prop: &Prop| {
            prop.kind != PropKind::Decoy || self.knows_everything() || self.has_in_view(prop.at)
        };
        self.game.state.world.props.iter().copied().filter(is_known)
    }

    pub fn tools(&self) -> impl Iterator<Item = (Item, &'static Tool, u32)> {
        self.game.tools()
    }

    pub fn moves_at_hand(&self) -> impl Iterator<Item = Command> {
        self.game.moves_at_hand()
    }

    /// The name of the room that they are in.
    pub fn room(&self) -> Option<&'a str> {
        self.level().room_at(self.senses().pos())
    }

    /// The monsters in the inspector's order: this storey's first, then the roused before the calm and the sleeping,
    /// then those in view. Ask [`Self::has_read`] how much to show.
    pub fn minds(&self) -> impl Iterator<Item = Inspection<'a>> {
        let (game, z) = (self.imagined(), self.senses().pos().z);
        let order = self.cache.order.get_or_init(|| {
            let mut order: Vec<usize> =
                (0..game.state.monsters.len()).filter(|_| self.shows_minds()).collect();
            order.sort_by_cached_key(|&index| {
                let it = Inspection::of(game, &game.state.monsters[index]);
                let mood = it.mood();
                (
                    it.pos().z != z,
                    matches!(mood, Mood::Calm | Mood::Asleep),
                    mood == Mood::Asleep,
                    !self.has_in_view(it.pos()),
                )
            });
            order
        });
        order.iter().map(move |&index| Inspection::of(game, &game.state.monsters[index]))
    }

    pub fn mind(&self, id: MonsterId) -> Option<Inspection<'a>> {
        self.imagined().inspect_one(id).filter(|_| self.shows_minds())
    }

    /// The monsters whose place is known, in sight or not.
    pub fn monsters(&self) -> impl Iterator<Item = SeenMonster<'a>> {
        self.imagined().inspect().map(Inspection::outside)
    }

    /// The kind of each monster that the player may read about.
    pub fn kinds(&self) -> Vec<&'a Kind> {
        if self.knows_everything() {
            return self.level().spawns.iter().map(|spawn| &*spawn.kind).collect();
        }
        let met = self.game.state.met.iter().map(|met| &*self.level().spawn(met.id).kind);
        met.chain(self.monsters().map(|it| it.kind)).collect()
    }
}
