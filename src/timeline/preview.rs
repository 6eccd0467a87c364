//! What a tool would change. It is the real rules, run on two copies: one with the tool, and one without.

use std::collections::BTreeSet;

use crate::ai::{MonsterId, Routine, Steer};
use crate::game::{Command, Game, Inspection, Knowledge, Outcome};
use crate::grid::Pos;
use crate::text::{capitalised, count};
use crate::words::{self, Voice};
use crate::work::{self, Budget};
use crate::world::Item;

/// A false trail or a moved waypoint may take this long to tell.
const TURNS: usize = 30;
/// With more monsters than this it looks only a few turns on, so that the cursor keeps up.
const A_CROWD: usize = 30;
const TURNS_IN_A_CROWD: usize = 3;
/// How much of a changed walk is drawn.
const STEPS_DRAWN: usize = 20;
const MOST_TOLD: usize = 3;

pub struct Preview {
    /// The known world, just after the tool has been used.
    pub after: Game,
    pub diversions: Vec<Diversion>,
    /// Tiles that would no longer be watched, where that is all that changes.
    pub freed: BTreeSet<Pos>,
    /// Where it would make a noise.
    pub clatter: Option<Pos>,
    pub sentence: String,
    /// Whether its budget ran out, so that it looked less far than it might.
    pub is_cut_short: bool,
}

/// One monster that would do otherwise.
pub struct Diversion {
    pub id: MonsterId,
    /// Its tiles from the change on.
    pub walk: Vec<Pos>,
    deed: String,
}

impl Preview {
    /// The most work that a preview is given.
    pub const FULL_BUDGET: u64 = 100_000_000;

    /// `None` for a move that is refused.
    pub fn of(knows: &Knowledge, command: Command, budget: Budget) -> Option<Self> {
        let game = knows.imagined();
        let most_turns = if game.inspect().count() > A_CROWD { TURNS_IN_A_CROWD } else { TURNS };
        game.check(command).ok()?;
        let stone = command.tool_use().filter(|it| it.item == Item::Stone).and_then(|it| it.at);
        let clatter = stone.map(|(x, y)| Pos::new(x, y, game.view().pos().z));
        let Some((after, waited)) = game.after(command, budget).zip(game.after(Command::Wait, budget)) else {
            let sentence =
                "Too much goes on in one turn of this level to show what this would change.".into();
            return Some(Self {
                after: game.clone(),
                diversions: Vec::new(),
                freed: BTreeSet::new(),
                clatter,
                sentence,
                is_cut_short: true,
            });
        };
        // This comes first, so that the turns ahead do not use up its share of the budget.
        let mut freed = no_longer_watched(&waited, &after, budget);
        let ([with, without], mut turns) = play_on([after.clone(), waited.clone()], most_turns, budget);
        let mut diversions = Diversion::all(knows, &with, &without);
        freed.retain(|&pos| diversions.is_empty() && knows.senses().sees(pos));
        let mut caveat = if knows.has_plans() { "If you then wait:" } else { "As far as you know:" };
        // A player who only waits may be caught before a trail or a waypoint has told.
        if diversions.is_empty()
            && freed.is_empty()
            && after.outcome() == Outcome::Playing
            && !budget.is_spent()
        {
            let ([with, without], reached) =
                play_on([after.unattended(), waited.unattended()], turns + 1, budget);
            diversions = Diversion::all(knows, &with[1..], &without[1..]);
            turns = turns.min(reached);
            caveat = match (diversions.is_empty(), knows.has_plans()) {
                (true, _) => caveat,
                (false, true) => "If you get clear:",
                (false, false) => "If you get clear, as far as you know:",
            };
        }

        let told =
            |it: &Diversion| format!("{} would {}.", capitalised(&Voice::of(knows).name(it.id)), it.deed);
        let mut sentences: Vec<String> = diversions.iter().take(MOST_TOLD).map(told).collect();
        sentences.extend(
            (diversions.len() > MOST_TOLD)
                .then(|| format!("{} more would do otherwise.", diversions.len() - MOST_TOLD)),
        );
        sentences.extend(whispered(game, command));
        let dead_lamps = |game: &Game| game.state().world.dead_lamps.all().len();
        sentences.extend((dead_lamps(&after) > dead_lamps(&waited)).then(|| "The lamp would go out.".into()));
        let is_hidden = |game: &Game| game.state().player.is_hidden();
        sentences
            .extend((is_hidden(game) && !is_hidden(&after)).then(|| "You would be hidden no more.".into()));
        if !freed.is_empty() {
            sentences.push(format!("{} would no longer be watched.", count(freed.len(), "tile")));
        } else if sentences.is_empty() {
            sentences.push(format!("Nobody would do otherwise in the next {}.", count(turns, "turn")));
        }
        sentences.extend(knows.hazard(command).map(|it| format!("You would be {}.", words::hazard(it))));
        Some(Self {
            after,
            diversions,
            freed,
            clatter,
            sentence: format!("{caveat} {}", sentences.join(" ")),
            is_cut_short: budget.is_spent(),
        })
    }
}

/// Plays two games side by side, waiting, until each has `turns` states or is over.
///
/// It also returns how many turns they can be compared for, which is fewer if the budget runs out.
fn play_on(first: [Game; 2], turns: usize, budget: Budget) -> ([Vec<Game>; 2], usize) {
    let mut lines = first.map(|game| vec![game]);
    for turn in 1..turns {
        let next = lines.each_ref().map(|line| line.last()?.after(Command::Wait, budget));
        if budget.is_spent() {
            return (lines, turn);
        }
        lines.iter_mut().zip(next).for_each(|(line, game)| line.extend(game));
    }
    (lines, turns)
}

/// Nothing is returned if the monsters are too many to ask within the budget.
fn no_longer_watched(before: &Game, after: &Game, budget: Budget) -> BTreeSet<Pos> {
    let gaze = |game: &Game| -> BTreeSet<Pos> {
        let gazes = game.inspect().take_while(|_| !budget.is_spent()).map(Inspection::gaze);
        gazes.inspect(|tiles| work::add(work::MONSTER_TURN + 4 * tiles.len())).flatten().collect()
    };
    let freed = &gaze(before) - &gaze(after);
    if budget.is_spent() { BTreeSet::new() } else { freed }
}

fn whispered(game: &Game, command: Command) -> Option<String> {
    let tool_use = command.tool_use()?;
    let it = game
        .inspect()
        .find(|it| Some((it.pos().x, it.pos().y)) == tool_use.at && it.pos().z == game.view().pos().z)?;
    Some(format!(
        "On seeing you it would {}.",
        verb(it.on_seeing_player(it.routine_called(tool_use.routine?)?))
    ))
}

fn verb(routine: Routine) -> String {
    match routine {
        Routine::Script(name) => format!("go by its script {name}"),
        Routine::Idle => "stand still".into(),
        _ => routine.name().replace('_', " "),
    }
}

impl Diversion {
    fn all(knows: &Knowledge, with: &[Game], without: &[Game]) -> Vec<Self> {
        let diversion = |it: Inspection| {
            // Of a mind that has not been read, only the next step shows.
            let turns = if knows.has_read(it.id()) { with.len() } else { with.len().min(1) };
            Self::of(it, &with[..turns], without)
        };
        knows.imagined().inspect().filter_map(diversion).collect()
    }

    fn of(it: Inspection, with: &[Game], without: &[Game]) -> Option<Self> {
        let id = it.id();
        let course = |game: &Game| {
            game.inspect_one(id).map(|it| (it.pos(), it.routine(), it.target(), it.monster.body.hp))
        };
        let first = with.iter().zip(without).position(|(with, without)| course(with) != course(without))?;
        let deed = match with[first].inspect_one(id) {
            None => "fall".into(),
            Some(then) if then.monster.body.hp < it.monster.body.hp => "be hurt".into(),
            Some(then) if then.monster.mind.is_fooled => "take the decoy for you".into(),
            Some(then) if then.is_lured() => "hunt the lodestone".into(),
            Some(then) if then.monster.decision.steer == Some(Steer::NoRoute) => "find no way through".into(),
            Some(then) if Some(then.routine()) == course(&without[first]).map(|it| it.1) => {
                "go another way".into()
            }
            Some(then) => verb(then.routine()),
        };
        let when = if first > 1 { format!(", in {}", count(first + 1, "turn")) } else { String::new() };
        let walk = with
            .iter()
            .skip(first)
            .take(STEPS_DRAWN)
            .map_while(|game| Some(game.inspect_one(id)?.pos()))
            .collect();
        let is_stuck = with.len() > first + 1 && with.last()?.inspect_one(id).is_some_and(Inspection::bumped);
        Some(Self { id, walk, deed: deed + when.as_str() + if is_stuck { ", and end up stuck" } else { "" } })
    }
}
