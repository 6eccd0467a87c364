//! Generates a job from its `Terms`: drafts are made until one is proved, and that one is an ordinary level file.

#[cfg(not(target_arch = "wasm32"))]
pub mod arena;
mod brief;
pub mod building;
mod cast;
pub mod catalogue;
pub mod draft;
mod proof;
mod route;
mod terms;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

pub use catalogue::Place;
use draft::Draft;
pub use terms::{Terms, Tier};

use crate::ai::Routine;
use crate::game::Game;
use crate::level::{Blueprint, Knack, Level};
use crate::lint::lint;
use crate::solver::Scheme;
use crate::world::Item;

/// A job that has been proved, for a thief with no knacks and no tools of their own.
#[derive(Clone)]
pub struct Heist {
    pub terms: Terms,
    draft: Draft,
    /// Two unseen wins that differ in their trades or other ideas.
    pub proofs: [Scheme; 2],
    /// The level for a thief who brings nothing.
    pub bare_level: Arc<Level>,
    /// The number of drafts that were rejected before this one.
    pub attempts: u32,
}

/// Runs the same closure on as many threads as the platform can spare, and returns when all have finished.
pub type ShareWork = fn(&(dyn Fn() + Sync));

impl Heist {
    /// Generates the job on the calling thread alone.
    pub fn new(terms: Terms) -> Self {
        Self::generate(terms, &AtomicBool::new(false), |work| work()).expect("nothing cancels it")
    }

    /// Returns the first draft that is proved, or `None` once `cancelled` is set. The proved draft with the lowest
    /// number is taken, so the number of threads does not change the job.
    pub fn generate(terms: Terms, cancelled: &AtomicBool, share_work: ShareWork) -> Option<Self> {
        let (next_attempt, first_proved) = (AtomicU32::new(0), AtomicU32::new(u32::MAX));
        let is_needless =
            |attempt| first_proved.load(Ordering::Relaxed) < attempt || cancelled.load(Ordering::Relaxed);
        let proved = Mutex::new(Vec::new());
        share_work(&|| {
            while let attempt = next_attempt.fetch_add(1, Ordering::Relaxed)
                && !is_needless(attempt)
            {
                if let Some(heist) = Self::attempt(&terms, attempt, &|| is_needless(attempt)) {
                    first_proved.fetch_min(attempt, Ordering::Relaxed);
                    proved.lock().expect("no thread panics while it holds the lock").push(heist);
                }
            }
        });
        let first = proved.into_inner().ok()?.into_iter().min_by_key(|heist| heist.attempts);
        first.filter(|_| !cancelled.load(Ordering::Relaxed))
    }

    fn attempt(terms: &Terms, attempt: u32, is_cancelled: &dyn Fn() -> bool) -> Option<Self> {
        let draft = Draft::new(terms, attempt)?;
        let level = build(&draft.blueprint);
        let proofs =
            proof::prove(&Game::new(level.clone(), terms.seed), draft.in_the_vault, terms.tier, is_cancelled)
                .ok()?;
        let is_clean = lint(&level, &AtomicBool::new(false)).warnings.is_empty();
        is_clean.then(|| Self::of_draft(terms.clone(), draft, attempt, proofs))
    }

    /// Makes the same job again without searching, from the `attempts` and the `proofs` that it had.
    #[cfg(any(feature = "internals", target_arch = "wasm32"))]
    pub fn remake(terms: Terms, attempts: u32, proofs: [Scheme; 2]) -> Option<Self> {
        let draft = Draft::new(&terms, attempts)?;
        Some(Self::of_draft(terms, draft, attempts, proofs))
    }

    fn of_draft(terms: Terms, mut draft: Draft, attempts: u32, proofs: [Scheme; 2]) -> Self {
        draft.wake_wraith_on(terms.deadline(proofs.each_ref().map(|it| it.moves.len() as u32)));
        Self { bare_level: build(&draft.blueprint), terms, draft, proofs, attempts }
    }

    /// Builds the level for a player who brings these items and knacks, and perhaps a third habit.
    pub fn level(&self, items: Vec<Item>, knacks: Vec<Knack>, borrowed: Option<Routine>) -> Arc<Level> {
        let mut blueprint = self.draft.blueprint.clone();
        blueprint.habits.extend(borrowed);
        blueprint.player_items.extend(items);
        blueprint.knacks.extend(knacks.into_iter().filter(|&knack| knack != Knack::Plans));
        build(&blueprint)
    }

    pub fn title(&self) -> &'static str {
        self.draft.title
    }

    pub fn relic(&self) -> &'static str {
        self.draft.relic
    }

    /// The names of the obstacles, in the order in which the thief comes to them.
    pub fn obstacles(&self) -> &[&'static str] {
        &self.draft.obstacles
    }

    /// A sentence for each obstacle, in the same order, which gives the habits of its keepers.
    pub fn sentences(&self) -> &[String] {
        &self.draft.sentences
    }

    /// A shorter form of [`Self::sentences`], which leaves out how the keepers stand.
    pub fn roster(&self) -> &[String] {
        &self.draft.roster
    }

    /// The names of the keepers, who guard the obstacles.
    pub fn keepers(&self) -> &[&'static str] {
        &self.draft.keepers
    }
}

pub fn build(blueprint: &Blueprint) -> Arc<Level> {
    Arc::new(blueprint.build("heist").expect("a draft is a valid level"))
}
