//! Plays games with a bot, and tallies the results. Every figure is a sum, so that runs can be added.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figures::{Figures, Observer, add_counts};
use crate::ai::Routine;
use crate::bots::Bot;
use crate::career::{Deeds, Pay};
use crate::game::{Command, Deed, Event, Game, Happening, Inspection, Outcome};
use crate::grid::Pos;
use crate::save::Origin;
use crate::timeline::Timeline;

pub const TURNS_PER_STOREY: u32 = 600;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub wins_unseen: u64,
    pub wins_unhurt: u64,
    pub deaths: u64,
    /// Games that were still going at the turn limit.
    pub timeouts: u64,
    /// Games that an external bot program lost by giving no move, by cause.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub forfeits: BTreeMap<String, u64>,
    /// How often each script fault occurred.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub faults: BTreeMap<String, u64>,
    pub turns: u64,
    pub turns_in_wins: u64,
    pub sightings: u64,
    #[serde(flatten)]
    pub figures: Figures,
    pub causes_of_death: BTreeMap<String, u64>,
    pub monsters: BTreeMap<String, MonsterTally>,
    /// Turns on which the player was seen, by tile.
    #[serde(serialize_with = "by_coordinates")]
    pub seen_at: BTreeMap<Pos, u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MonsterTally {
    /// The turns spent in each routine.
    #[serde(serialize_with = "by_name")]
    pub routines: BTreeMap<Routine, u64>,
    pub bumps: u64,
    /// The turns on which the monster had no route, or tried to move and was stopped by terrain or another monster.
    pub stuck_turns: u64,
}

fn by_name<S: serde::Serializer>(turns: &BTreeMap<Routine, u64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(turns.iter().map(|(routine, turns)| (routine.name(), turns)))
}

fn by_coordinates<S: serde::Serializer>(
    tiles: &BTreeMap<Pos, u64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tiles.iter().map(|(pos, turns)| (format!("{},{},{}", pos.x, pos.y, pos.z), turns)))
}

/// How the monsters of different games are grouped into rows of the tally.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    /// One row for each monster. This needs the same level in every game.
    ById,
    ByName,
}

/// Why a player gave no move.
pub struct Forfeit(pub String);

pub trait MoveSource {
    /// Returns a move that the rules allow.
    fn next_move(&mut self, timeline: &Timeline) -> Result<Command, Forfeit>;

    /// Called when the game is over, or has reached its turn limit.
    fn finish(&mut self, _timeline: &Timeline) {}
}

impl MoveSource for Box<dyn Bot> {
    /// A move that would be refused counts as a wait.
    fn next_move(&mut self, timeline: &Timeline) -> Result<Command, Forfeit> {
        Ok(Some(self.choose(timeline.now())).filter(|&it| timeline.now().allows(it)).unwrap_or(Command::Wait))
    }
}

pub fn play_out(
    game: Game,
    player: &mut dyn MoveSource,
    turn_limit: u32,
    mut after_each_turn: impl FnMut(&Game, &[Event]),
) -> (Timeline, Option<Forfeit>) {
    let mut timeline = Timeline::new(game);
    while timeline.now().outcome() == Outcome::Playing && timeline.now().turn() < turn_limit {
        let command = match player.next_move(&timeline) {
            Ok(command) => command,
            Err(forfeit) => return (timeline, Some(forfeit)),
        };
        let Ok(report) = timeline.step(command).cloned() else { break };
        after_each_turn(timeline.now(), &report.events);
    }
    player.finish(&timeline);
    (timeline, None)
}

pub fn play(
    start: &Game,
    origin: &Origin,
    player: &mut dyn MoveSource,
    turn_limit: u32,
    grouping: Grouping,
) -> (Tally, Timeline) {
    let (level, mut tally, mut observer) = (start.level(), Tally::default(), Observer::default());
    let mut monsters = vec![MonsterTally::default(); level.spawns.len()];
    let mut was_hurt = false;
    let (timeline, forfeit) = play_out(start.clone(), player, turn_limit, |game, events| {
        was_hurt |= game.view().hp() < game.view().most_hp();
        for event in events {
            if let Happening::Died { id } = event.what {
                tally.causes_of_death.insert(level.spawn(id).kind.name.clone(), 1);
            }
        }
        observer.note(game, events);
        if game.outcome() != Outcome::Won {
            observe(game, &mut monsters, &mut tally.seen_at);
            for fault in game.inspect().flat_map(Inspection::faults) {
                *tally.faults.entry(fault).or_default() += 1;
            }
        }
    });
    let game = timeline.now();
    tally.figures = observer.finish(game, timeline.moves().iter().map(|it| it.command));
    if let (Origin::Job(contract), Outcome::Won) = (origin, game.outcome()) {
        tally.figures.earned = Pay::of(contract, &timeline, &Deeds::of(&timeline)).total().into();
    }
    for (id, monster) in level.monster_ids().zip(monsters) {
        let name = &level.spawn(id).kind.name;
        let label = if grouping == Grouping::ById { format!("{id} {name}") } else { name.clone() };
        tally.monsters.entry(label).or_default().add(monster);
    }
    let (won, turns) = (game.outcome() == Outcome::Won, u64::from(game.turn()));
    let tally = Tally {
        games: 1,
        wins: won.into(),
        wins_unseen: (won && game.state().sightings == 0).into(),
        wins_unhurt: (won && !was_hurt).into(),
        deaths: (game.outcome() == Outcome::Dead).into(),
        timeouts: (game.outcome() == Outcome::Playing && forfeit.is_none()).into(),
        forfeits: forfeit.map(|Forfeit(cause)| (cause, 1)).into_iter().collect(),
        turns,
        turns_in_wins: turns * u64::from(won),
        sightings: game.state().sightings.into(),
        ..tally
    };
    (tally, timeline)
}

fn observe(game: &Game, monsters: &mut [MonsterTally], seen_at: &mut BTreeMap<Pos, u64>) {
    for it in game.inspect() {
        let tally = &mut monsters[it.id().0 as usize - 1];
        let has_no_route = it.monster.decision.steer == Some(crate::ai::Steer::NoRoute);
        *tally.routines.entry(it.routine()).or_default() += 1;
        tally.bumps += u64::from(it.bumped());
        tally.stuck_turns +=
            u64::from(has_no_route || matches!(it.monster.deed, Deed::Bumped | Deed::Blocked));
    }
    if game.inspect().any(|it| it.monster.sight.is_sighting()) {
        *seen_at.entry(game.view().pos()).or_default() += 1;
    }
}

impl MonsterTally {
    fn add(&mut self, other: Self) {
        add_counts(&mut self.routines, other.routines);
        self.bumps += other.bumps;
        self.stuck_turns += other.stuck_turns;
    }
}

impl Tally {
    pub fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.wins_unseen += other.wins_unseen;
        self.wins_unhurt += other.wins_unhurt;
        self.deaths += other.deaths;
        self.timeouts += other.timeouts;
        self.turns += other.turns;
        self.turns_in_wins += other.turns_in_wins;
        self.sightings += other.sightings;
        self.figures.add(other.figures);
        add_counts(&mut self.causes_of_death, other.causes_of_death);
        add_counts(&mut self.forfeits, other.forfeits);
        add_counts(&mut self.faults, other.faults);
        add_counts(&mut self.seen_at, other.seen_at);
        other
            .monsters
            .into_iter()
            .for_each(|(label, monster)| self.monsters.entry(label).or_default().add(monster));
        self
    }
}
