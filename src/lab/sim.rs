//! Many games by a bot, summed up. Every figure is a sum, so that runs can be added.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::bots::BotName;
use crate::ai::Routine;
use crate::game::{Command, Deed, Game, Happening, Outcome};
use crate::grid::Pos;
use crate::level::Level;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub wins_unseen: u64,
    pub wins_unhurt: u64,
    pub deaths: u64,
    /// Games that were still going at the turn limit.
    pub timeouts: u64,
    pub turns: u64,
    pub turns_in_wins: u64,
    pub sightings: u64,
    pub causes_of_death: BTreeMap<String, u64>,
    pub monsters: BTreeMap<String, MonsterTally>,
    /// Turns on which the player was seen, by tile.
    #[serde(serialize_with = "by_coordinates")]
    pub seen_at: BTreeMap<Pos, u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MonsterTally {
    /// Turns in each.
    pub routines: BTreeMap<Routine, u64>,
    pub bumps: u64,
    /// Turns on which it wanted to go somewhere, and terrain or a fellow kept it where it was.
    pub stuck_turns: u64,
}

fn by_coordinates<S: serde::Serializer>(
    tiles: &BTreeMap<Pos, u64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tiles.iter().map(|(pos, turns)| (format!("{},{},{}", pos.x, pos.y, pos.z), turns)))
}

/// How the monsters of different games are matched up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    /// The level is the same in every game.
    ById,
    ByName,
}

pub fn play(level: Arc<Level>, seed: u64, bot: BotName, turn_limit: u32, labels: Labels) -> Tally {
    let mut game = Game::new(level.clone(), seed);
    let (mut player, mut tally) = (bot.start(&game), Tally::default());
    let mut monsters = vec![MonsterTally::default(); level.spawns.len()];
    while game.outcome() == Outcome::Playing && game.turn() < turn_limit {
        let command = player.choose(&game);
        let Ok(report) = game.step(command).or_else(|_| game.step(Command::Wait)) else { break };
        if let Some(Happening::Died { id }) =
            report.events.iter().map(|event| event.what).find(|what| matches!(what, Happening::Died { .. }))
        {
            tally.causes_of_death.insert(level.spawn(id).kind.name.clone(), 1);
        }
        if game.outcome() != Outcome::Won {
            observe(&game, &mut monsters, &mut tally.seen_at);
        }
    }
    for (id, monster) in level.monster_ids().zip(monsters) {
        let name = &level.spawn(id).kind.name;
        let label = if labels == Labels::ById { format!("{id} {name}") } else { name.clone() };
        tally.monsters.entry(label).or_default().add(monster);
    }
    let (won, turns) = (game.outcome() == Outcome::Won, u64::from(game.turn()));
    Tally {
        games: 1,
        wins: won.into(),
        wins_unseen: (won && game.state().sightings == 0).into(),
        wins_unhurt: (won && game.view().hp() == game.view().most_hp()).into(),
        deaths: (game.outcome() == Outcome::Dead).into(),
        timeouts: (game.outcome() == Outcome::Playing).into(),
        turns,
        turns_in_wins: turns * u64::from(won),
        sightings: game.state().sightings.into(),
        ..tally
    }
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

fn add_counts<K: Ord>(sums: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, count)| *sums.entry(key).or_default() += count);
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
        add_counts(&mut self.causes_of_death, other.causes_of_death);
        add_counts(&mut self.seen_at, other.seen_at);
        other
            .monsters
            .into_iter()
            .for_each(|(label, monster)| self.monsters.entry(label).or_default().add(monster));
        self
    }
}
