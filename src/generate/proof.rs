//! Proves a draft by the real rules: it must have two different unseen wins, and no trivial one.

use rustc_hash::FxHashSet;

use super::terms::Tier;
use crate::ai::Wakes;
use crate::game::Game;
use crate::grid::Pos;
use crate::solver::{Idea, Means, Scheme, SchemeSearch};

/// The ploys that the search for the first win may try, for each obstacle.
const PLOYS_AN_OBSTACLE: u32 = 110;
const PLOYS_FOR_WALKING: u32 = 40;
const PLOYS_FOR_LEVERS: u32 = 120;
const IDEAS_BANNED: usize = 2;
const LONGEST_WIN: usize = 160;

/// Why a draft was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    WonByWalking,
    WonWithoutATrade,
    WayOutIsFree,
    NoWin,
    NoSecondWin,
}

/// Returns two different unseen wins, or the draft's flaw. The check that the thief cannot simply walk out starts from
/// the tile `in_the_vault`.
pub fn prove(
    start: &Game,
    in_the_vault: Pos,
    tier: Tier,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<[Scheme; 2], Flaw> {
    let finds = |search: Option<SchemeSearch>, means, budget| {
        search.and_then(|mut it| it.run(means, budget, is_cancelled)).is_some()
    };
    let robbed = start.with_player_at(in_the_vault).with_every_relic_taken();
    let ways_out = robbed.leaving_out(|it| it.kind().wakes != Wakes::WhenARelicIsTaken);
    if finds(SchemeSearch::for_a_win(&ways_out), Means::Walking, PLOYS_FOR_WALKING) {
        return Err(Flaw::WayOutIsFree);
    }
    if finds(SchemeSearch::for_the_relic(start), Means::Walking, PLOYS_FOR_WALKING) {
        return Err(Flaw::WonByWalking);
    }
    if tier > Tier::FIRST && finds(SchemeSearch::for_the_relic(start), Means::AllButTrades, PLOYS_FOR_LEVERS)
    {
        return Err(Flaw::WonWithoutATrade);
    }

    let budget = PLOYS_AN_OBSTACLE * (tier.obstacles() as u32 + 1);
    let is_fair = |scheme: &Scheme| {
        scheme.moves.len() <= LONGEST_WIN
            && (tier == Tier::FIRST || scheme.ideas.iter().any(|it| matches!(it, Idea::Give(..))))
    };
    let mut search = SchemeSearch::for_a_win(start).ok_or(Flaw::NoWin)?;
    let first = search.run(Means::All, budget, is_cancelled).filter(is_fair).ok_or(Flaw::NoWin)?;
    // Trades are banned before levers, and late ideas before early ones, since less must then be solved again.
    let mut tried = FxHashSet::default();
    let mut bans: Vec<Means> = first.bans(start).into_iter().rev().filter(|&ban| tried.insert(ban)).collect();
    tiny_sort::stable::sort_by_key(&mut bans, |ban| {
        !matches!(ban, Means::AllBut(Idea::Give(..)) | Means::AllButTradesWith(_))
    });
    let another = |ban| {
        search.run(ban, budget / 2, is_cancelled).filter(|it| is_fair(it) && it.differs_from(&first, start))
    };
    let second = bans.into_iter().take(IDEAS_BANNED).find_map(another).ok_or(Flaw::NoSecondWin)?;
    Ok([first, second])
}
