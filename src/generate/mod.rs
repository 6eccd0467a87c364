//! Generates a job from its `Terms`: draws the storeys, adds monsters and loot, writes an ordinary level file, and
//! checks that the solver can win it.

mod catalogue;
mod ladder;
mod placement;
mod populate;
mod roster;
mod storey;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

pub use catalogue::Place;
pub use ladder::{Learnt, Trick};
pub use terms::{SecondAct, Terms, Tier};

use crate::ai::Wakes;
use crate::dice::{Dice, Purpose};
use crate::game::Game;
use crate::grid::{Field, Pos};
use crate::level::{
    Blueprint, Chime, Drawing, Edition, Knack, LegendField, Level, Minds, Objective, Room, TileName,
};
use crate::lint::lint;
use crate::solver::quick_search;
use crate::world::Item;
use populate::{FINDS, Populator};
use storey::floor::Floor;

/// The solver gets this many turns for each storey, and as many again. A draft that it does not win is dropped.
const PROOF_BUDGET: usize = 1_300;
/// After this many drafts have been dropped, the next is taken unchecked. No seed is known to get that far.
const MOST_PROOFS: u32 = 60;
/// The extra points for monsters on the prize's storey, in a job that teaches a knack.
const HEAT: u32 = 3;
const HIT_POINTS: u32 = 6;
const GLYPHS: [(char, TileName); 7] = [
    ('@', TileName::Up),
    (' ', TileName::Wall),
    ('&', TileName::Lamp),
    ('%', TileName::Hiding),
    ('O', TileName::Hole),
    ('L', TileName::LockedDoor),
    ('A', TileName::Bell),
];

/// A job that the solver has won with no tools and no knacks, unless [`MOST_PROOFS`] drafts failed.
#[derive(Clone)]
pub struct Heist {
    pub terms: Terms,
    pub title: &'static str,
    pub prize: &'static str,
    /// The kinds of monster that are awake at the start, each with its count.
    pub watch: Vec<(&'static str, usize)>,
    blueprint: Blueprint,
}

/// Runs the same closure on as many threads as the platform can spare, and returns when all have finished.
pub type ShareWork = fn(&(dyn Fn() + Sync));

impl Heist {
    /// Generates the job on the calling thread alone.
    pub fn new(terms: Terms) -> Self {
        Self::generate(terms, &AtomicBool::new(false), |work| work()).expect("nothing cancels it")
    }

    /// Returns the first draft that the solver wins, or `None` once `cancelled` is set.
    ///
    /// Drafts are made one at a time, in a fixed order, and only the solver's runs are shared out. The
    /// winning draft with the lowest number is taken, so the number of threads does not change the job.
    pub fn generate(terms: Terms, cancelled: &AtomicBool, share_work: ShareWork) -> Option<Self> {
        let budget = PROOF_BUDGET * (1 + terms.tier.storeys());
        let mut attempts = 1..;
        let drafts = (0..=MOST_PROOFS).filter_map(|number| {
            let draft = attempts.find_map(|attempt| Self::clean_draft(&terms, attempt, number, cancelled));
            Some((number, draft?))
        });
        let drafts = Mutex::new(drafts);
        let next_draft = || drafts.lock().ok()?.next();
        let winners = Mutex::new(BTreeMap::new());
        let first_winner = AtomicU32::new(u32::MAX);
        let is_needless =
            |number| first_winner.load(Ordering::Relaxed) < number || cancelled.load(Ordering::Relaxed);

        share_work(&|| {
            // Every draft that has not been made yet has a higher number than any winner.
            while !is_needless(u32::MAX)
                && let Some((number, (heist, level))) = next_draft()
            {
                let start = Game::new(level, terms.seed);
                if number == MOST_PROOFS || quick_search(&start, budget, &|| is_needless(number)).0.is_some()
                {
                    first_winner.fetch_min(number, Ordering::Relaxed);
                    winners.lock().expect("no thread panics while it holds the lock").insert(number, heist);
                }
            }
        });
        winners.into_inner().ok()?.into_values().next().filter(|_| !cancelled.load(Ordering::Relaxed))
    }

    /// Returns a draft with its level, unless the attempt fails or the level has a warning.
    fn clean_draft(
        terms: &Terms,
        attempt: u32,
        failures: u32,
        cancelled: &AtomicBool,
    ) -> Option<(Self, Arc<Level>)> {
        let draft = Self::draft(terms, attempt, thinning(failures))?;
        let level = draft.level(Vec::new(), Vec::new());
        lint(&level, cancelled).warnings.is_empty().then_some((draft, level))
    }

    /// Builds the level for a player who brings these items and knacks.
    pub fn level(&self, player_items: Vec<Item>, knacks: Vec<Knack>) -> Arc<Level> {
        let blueprint = Blueprint { player_items, knacks, ..self.blueprint.clone() };
        Arc::new(blueprint.build("heist").expect("a draft is a valid level"))
    }

    /// Returns the job's kinds of monster that only this tool fools: trackers for scent, and radar users for a
    /// lodestone.
    pub fn calls_for(&self, item: Item) -> Vec<&'static str> {
        let kinds: &[&str] = match item {
            Item::Scent => &["hound"],
            Item::Lodestone => &["terminator", "zombie", "beetle", "wraith"],
            _ => &[],
        };
        let has = |kind| self.watch.iter().any(|it| it.0 == kind) || self.terms.act.wakes() == Some(kind);
        kinds.iter().copied().filter(|&kind| has(kind)).collect()
    }

    fn draft(terms: &Terms, attempt: u32, thinning: u32) -> Option<Self> {
        let mut dice = Dice::new(terms.seed, Purpose::Generate, &[terms.tier.number().into(), attempt]);
        let mut floors = dig(terms, &mut dice)?;
        let walk: usize = floors.iter().map(|floor| floor.main_way().len()).sum();
        // The time bonus is meant to be missed by a player who waits for every guard to turn away.
        let on_time = (3 * walk as u32 + 50).next_multiple_of(10);
        let spare = 160 + 20 * floors.len() as u32 - 10 * u32::from(terms.tier.number());
        let wake_turns = [spare - 60, spare].map(|more| (4 * walk as u32 + more).next_multiple_of(10));
        let (mut blueprint, mut watch) = (Blueprint::default(), Vec::<(&str, usize)>::new());
        for ((floor, budget), z) in floors.iter_mut().zip(terms.tier.budgets()).zip(0..) {
            let has_the_prize = z as usize + 1 == terms.tier.storeys();
            let heat = if has_the_prize && terms.teaches.is_some() { HEAT } else { 0 };
            let populator = Populator {
                terms,
                is_top: z == 0,
                has_the_prize,
                budget: (budget + heat).checked_sub(thinning),
                wake_turns,
            };
            for monster in populator.populate(floor, &mut dice)? {
                let is_up = !monster.fields.iter().any(|it| matches!(it, LegendField::Wakes(_)));
                match watch.iter_mut().find(|it| it.0 == monster.kind) {
                    _ if !is_up => {}
                    Some(listed) => listed.1 += 1,
                    None => watch.push((monster.kind, 1)),
                }
                let who = vec![LegendField::At(Pos { z, ..monster.pos }), LegendField::Kind(monster.kind)];
                blueprint.monsters.push([who, monster.fields].concat());
            }
            let marked =
                [b'*', b'>'].into_iter().flat_map(|glyph| floor.canvas.all(glyph)).chain(floor.postern);
            blueprint.known.extend(marked.map(|pos| Pos { z, ..pos }));
            if z == 0 {
                floor.canvas.cut_gate(floor.entry, b'@');
            }
            blueprint.storeys.push(Drawing { title: Some(floor.place.name()), rows: floor.canvas.rows() });
            blueprint.rooms.extend(floor.rooms.iter().map(|room| {
                let [first, last, ..] = room.area.corners();
                Room { name: format!("the {}", room.name), corners: [Pos { z, ..first }, Pos { z, ..last }] }
            }));
        }

        let spec = terms.place.spec();
        let mut pick =
            |names: &'static [String]| dice.pick(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let (title, prize) = (pick(&spec.titles)?, pick(&spec.prizes)?);
        let mut titles = std::iter::once(title).chain(spec.titles.iter().map(String::as_str));
        let title = titles.find(|&it| terms.robbed.iter().all(|old| old != it)).unwrap_or(title);
        let chime = |when, says: &str| Chime { when, says: says.into() };
        let blueprint = Blueprint {
            rules: Some(Edition::NEWEST),
            name: Some(title.into()),
            brief: Some(brief(terms, prize, &floors)?),
            relic: Some(prize.into()),
            seed: Some(terms.seed),
            goals: vec![Objective::Calm],
            minds: Minds::Earned,
            is_dark: true,
            clock: vec![
                chime(Wakes::OnTurn(on_time), "the bonus lapses"),
                chime(Wakes::OnTurn(wake_turns[0]), "the relief wakes"),
                chime(Wakes::OnTurn(wake_turns[1]), "the wraith rises"),
                chime(Wakes::WhenARelicIsTaken, terms.act.says()),
            ],
            barred: (terms.act == SecondAct::Barred).then_some(floors[0].entry).into_iter().collect(),
            player_hp: Some(HIT_POINTS),
            legend: legend(&blueprint.storeys),
            ..blueprint
        };
        Some(Self { terms: terms.clone(), title, prize, watch, blueprint })
    }
}

/// Returns the points taken from each storey's monster budget after this many failed drafts. It grows
/// quadratically: a few failures are bad luck, but many mean that the terms are too hard.
fn thinning(failures: u32) -> u32 {
    failures * failures / 6
}

/// Generates the tier's number of storeys, with the terms' place on top.
fn dig(terms: &Terms, dice: &mut Dice) -> Option<Vec<Floor>> {
    let mut floors: Vec<Floor> = Vec::new();
    for left in (0..terms.tier.storeys()).rev() {
        let (place, stairs) = match floors.last() {
            Some(above) => (dice.pick(&above.place.spec().below)?, Some(above.goal)),
            None => (terms.place, None),
        };
        floors.push(Floor::build(place, stairs, left == 0, dice)?);
    }
    Some(floors)
}

fn brief(terms: &Terms, prize: &str, floors: &[Floor]) -> Option<String> {
    let last = floors.last()?;
    let whereabouts = ["", ", a storey down,", ", two storeys down,"][floors.len() - 1];
    let (room, act) = (last.vault().name, terms.act.says());
    Some(format!("Take {prize} (*) from the {room}{whereabouts} and get out (<). When you have it, {act}."))
}

fn legend(storeys: &[Drawing]) -> Vec<(char, Vec<LegendField>)> {
    let is_used = |glyph: char| storeys.iter().flat_map(|it| &it.rows).any(|row| row.contains(glyph));
    let tiles = GLYPHS.into_iter().map(|(glyph, tile)| (glyph, vec![LegendField::Tile(tile)]));
    let finds = FINDS.into_iter().map(|item| (item.glyph(), vec![LegendField::Item(item)]));
    tiles.chain(finds).filter(|it| is_used(it.0)).collect()
}

/// Draws a storey for `lab::compare`: open doors, no exit, and a player and a guard in sight of each other.
pub fn arena(place: Place, seed: u64) -> Drawing {
    let mut dice = Dice::new(seed, Purpose::Generate, &[place as u32]);
    loop {
        let Some(Floor { mut canvas, .. }) = Floor::build(place, None, true, &mut dice) else { continue };
        canvas.replace(b'+', b'/');
        b"*&%".iter().for_each(|&glyph| canvas.replace(glyph, b'.'));
        let floor = canvas.all(b'.');
        let Some(player) = dice.pick(&floor) else { continue };
        let sight = Field::cast(player, 8, |pos| b"#=O".contains(&canvas.at(pos)));
        let posts: Vec<Pos> =
            floor.into_iter().filter(|&pos| sight.contains(pos) && pos.span(player) == 6).collect();
        if let Some(post) = dice.pick(&posts) {
            canvas.set(player, b'@');
            canvas.set(post, b'g');
            let rows = canvas.rows().iter().map(|row| row.replace([' ', 'O', '<'], "#")).collect();
            return Drawing { title: None, rows };
        }
    }
}
