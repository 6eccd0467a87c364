//! Works out whether a level's keys, each of which opens one lock, are enough to win it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Dir, Pos};
use crate::level::{Knack, Level};
use crate::work::{self, Budget};
use crate::world::{Gait, Item, Regions, Tile};

/// The search gives up after this much work, since locks can be opened in very many orders.
const BUDGET: u64 = 10_000_000;
/// The units of work counted for each section looked at, since sets are slower than a grid.
const SECTION_WORK: usize = 8;

/// A region that can be crossed without a key, or the tile of one locked door.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Section {
    Open(u32),
    Lock(Pos),
}

#[derive(Default)]
struct SectionContents {
    keys: usize,
    relics: usize,
    has_exit: bool,
    neighbours: BTreeSet<Section>,
}

/// Returns where each key starts. A key in the kit, or on a monster that passes through walls, counts as at the
/// player's start.
pub fn keys(level: &Level) -> impl Iterator<Item = Pos> {
    let in_kit = level.kit.items.iter().filter(|&&item| item == Item::Key).map(|_| level.start);
    let lying = level.items.all().iter().filter(|item| item.1 == Item::Key).map(|item| item.0);
    let carriers = level.spawns.iter().filter(|spawn| spawn.kind.carries == Some(Item::Key));
    in_kit.chain(lying).chain(carriers.map(|spawn| if spawn.kind.phasing { level.start } else { spawn.pos }))
}

/// Returns a lock that must stay shut, if the search proves that there are too few keys to reach every relic and an
/// exit.
pub fn lock_without_a_key(level: &Level) -> Option<Pos> {
    if !level.terrain.has_locks || level.has(Knack::Lockpick) {
        return None;
    }
    let regions = Regions::find(&level.terrain.untouched().walker(level.with_knacks(Gait::KEYLESS)));
    let section = |pos| match level.terrain.tile(pos) {
        Tile::LockedDoor => Some(Section::Lock(pos)),
        _ => regions.number(pos).map(Section::Open),
    };
    let mut sections: FxHashMap<Option<Section>, SectionContents> = FxHashMap::default();
    for lock in level.terrain.layout().positions().filter(|&pos| level.terrain.tile(pos) == Tile::LockedDoor)
    {
        for beside in Dir::STRAIGHT.into_iter().filter_map(|dir| section(lock.step(dir))) {
            sections.entry(section(lock)).or_default().neighbours.insert(beside);
            sections.entry(Some(beside)).or_default().neighbours.insert(Section::Lock(lock));
        }
    }
    keys(level).for_each(|pos| sections.entry(section(pos)).or_default().keys += 1);
    level.items.relics().for_each(|pos| sections.entry(section(pos)).or_default().relics += 1);
    level.exits().for_each(|pos| sections.entry(section(pos)).or_default().has_exit = true);
    let start = section(level.start)?;
    sections.entry(Some(start)).or_default();
    search(start, |section| &sections[&Some(section)], level.items.relics().count())
}

/// Tries every set of locks that the keys can open. A state is the set of sections that have been reached.
fn search<'a>(
    start: Section,
    contents: impl Fn(Section) -> &'a SectionContents,
    relics: usize,
) -> Option<Pos> {
    let (budget, first) = (Budget::new(BUDGET), BTreeSet::from([start]));
    let (mut tried, mut waiting, mut left_shut) = (FxHashSet::default(), vec![first], None);
    while let Some(reached) = waiting.pop() {
        let within = || reached.iter().map(|&section| contents(section));
        if within().map(|it| it.relics).sum::<usize>() == relics && within().any(|it| it.has_exit) {
            return None;
        }
        let opened = reached.iter().filter(|section| matches!(section, Section::Lock(_))).count();
        let has_a_key = within().map(|it| it.keys).sum::<usize>() > opened;
        for &next in within().flat_map(|it| &it.neighbours) {
            work::add(SECTION_WORK);
            if budget.is_spent() {
                return None;
            }
            let Section::Lock(lock) = next else { continue };
            if reached.contains(&next) {
                continue;
            }
            if !has_a_key {
                left_shut.get_or_insert(lock);
                continue;
            }
            let beyond =
                contents(next).neighbours.iter().filter(|section| matches!(section, Section::Open(_)));
            let wider: BTreeSet<Section> = reached.iter().chain(beyond).chain([&next]).copied().collect();
            work::add(SECTION_WORK * wider.len());
            if tried.insert(wider.clone()) {
                waiting.push(wider);
            }
        }
    }
    left_shut
}
