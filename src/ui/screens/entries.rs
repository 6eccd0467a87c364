//! What the menus list.

use std::sync::Arc;

use crate::game::Outcome;
use crate::level::{BuiltInPack, LESSONS, Lesson, Level, Minds};
use crate::save::{Progress, SaveError};
use crate::session::{Address, LevelAddress, ListAddress, Row, Seed, Shelf};
use crate::storage::{Listing, StoreKey};

#[derive(Clone)]
pub enum Choice {
    Level(LevelAddress),
    List(ListAddress),
    Career(Seed),
    Job,
    Resume(StoreKey),
    Replay(StoreKey),
    Saves,
    Replays,
    Scores,
    Bestiary,
    Settings,
    /// A chapter's title, which the selection passes over.
    Heading,
    /// There is only something to read.
    None,
}

#[derive(Clone)]
pub struct Entry {
    pub label: String,
    pub note: String,
    pub about: String,
    pub choice: Choice,
    pub picture: Option<Arc<Level>>,
}

impl Entry {
    pub fn new(label: impl Into<String>, about: impl Into<String>, choice: Choice) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), choice, picture: None }
    }

    fn lesson(number: usize, lesson: Lesson, level: &Arc<Level>, progress: &Progress) -> Self {
        let best = progress.lessons.get(lesson.stem).copied();
        let row = Row::of_level(number, level, best, lesson.map_number(), LevelAddress::Lesson(lesson));
        // Where minds are earned, so is the plan.
        Self { picture: (level.minds == Minds::Open).then(|| level.clone()), ..row.into() }
    }

    /// `None` for a game that is over.
    pub fn to_resume(listing: Listing, verb: &str) -> Option<Self> {
        Some(match (listing.summary, listing.spare) {
            (Ok(summary), _) if summary.outcome != Outcome::Playing => return None,
            (Ok(summary), _) => {
                let entry = Self::new(
                    format!("{verb}{}", summary.title),
                    "Go on where you left off.",
                    Choice::Resume(listing.key),
                );
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), Some((spare, summary))) => {
                let about = format!(
                    "{error}. It is left as it is. Open its last good copy, from turn {}?",
                    summary.turn
                );
                let entry =
                    Self::new(format!("Last good copy: {}", summary.title), about, Choice::Resume(spare));
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), None) => Self::unreadable(&listing.key, &error, Choice::None),
        })
    }

    /// One that does not open is listed too, so that it can be deleted.
    pub fn to_replay(Listing { key, summary, .. }: Listing) -> Self {
        let choice = Choice::Replay(key.clone());
        match summary {
            Ok(summary) => Self {
                note: format!(
                    "{} on turn {}",
                    summary.outcome.to_string().replace("playing", "left"),
                    summary.turn
                ),
                ..Self::new(summary.title, "Play it back, with every mind open.", choice)
            },
            Err(error) => Self::unreadable(&key, &error, choice),
        }
    }

    fn unreadable(key: &StoreKey, error: &SaveError, choice: Choice) -> Self {
        Self::new(format!("Does not open: {}", key.file_name()), error.to_string(), choice)
    }
}

impl From<Row> for Entry {
    fn from(Row { label, note, about, address, .. }: Row) -> Self {
        let choice = match address {
            Address::Level(level) => Choice::Level(level),
            Address::List(list) => Choice::List(list),
        };
        Self { note, ..Self::new(label, about, choice) }
    }
}

pub fn of_main_menu(Shelf { progress, latest, daily_seed, packs, has_recent }: Shelf) -> Vec<Entry> {
    let progress_trouble = progress
        .as_ref()
        .err()
        .map(|error| Entry::new("Your progress does not open", error.to_string(), Choice::None));
    let progress = progress.unwrap_or_default();
    let levels: Vec<(Lesson, Arc<Level>)> =
        LESSONS.iter().filter_map(|&lesson| Some((lesson, lesson.load().ok()?.into()))).collect();
    let next = levels.iter().find(|(lesson, _)| !progress.lessons.contains_key(lesson.stem));
    let is_ready = next.is_none_or(|(lesson, _)| lesson.chapter != LESSONS[0].chapter);
    let next = next.map(|(lesson, level)| {
        Entry::new(
            format!("Begin: {}", level.name()),
            level.brief(),
            Choice::Level(LevelAddress::Lesson(*lesson)),
        )
    });
    let latest = latest.and_then(|listing| Entry::to_resume(listing, "Continue: "));
    // Enter must always lead to a game, so a save that does not open is listed second.
    let (latest, broken) =
        latest.into_iter().partition::<Vec<_>, _>(|entry| !matches!(entry.choice, Choice::None));

    let is_under_way = |next: &Entry| {
        latest.iter().any(|game| game.label.strip_prefix("Continue") == next.label.strip_prefix("Begin"))
    };
    let next = next.filter(|next| !is_under_way(next));
    let about_career = "Six jobs and one life, against monsters that learn from you. The first chapter teaches all that it needs.";
    let about_daily =
        format!("The career of seed {daily_seed}, which everyone gets today. Only your first try is ranked.");
    let mut firsts: Vec<Entry> = next.into_iter().collect();
    firsts.insert(
        if is_ready { 0 } else { firsts.len() },
        Entry::new("Career", about_career, Choice::Career(Seed::Fresh)),
    );
    let mut entries: Vec<Entry> = latest.into_iter().chain(firsts).collect();
    entries.extend([
        Entry::new("Daily career", about_daily, Choice::Career(Seed::Given(daily_seed))),
        Entry::new("One job", "A single job of the middle tier, with a kit to suit.", Choice::Job),
        Entry::new("Settings", "The theme, the glyphs and motion.", Choice::Settings),
    ]);
    entries.extend(other_levels(packs, has_recent, &progress));
    entries.extend(broken.into_iter().chain(progress_trouble));
    for (index, (lesson, level)) in levels.iter().enumerate() {
        if index == 0 || levels[index - 1].0.chapter != lesson.chapter {
            entries.push(Entry::new(lesson.chapter, "", Choice::Heading));
        }
        entries.push(Entry::lesson(index + 1, *lesson, level, &progress));
    }
    entries.extend([
        Entry::new("Saved games", "Every game in progress.", Choice::Saves),
        Entry::new("Replays", "Every finished game.", Choice::Replays),
        Entry::new("Scores", "How your careers and jobs ended, and your feats.", Choice::Scores),
        Entry::new("Bestiary", "Each monster, and its flaw.", Choice::Bestiary),
    ]);
    entries
}

/// The ways to levels that are no lessons.
fn other_levels(packs: Vec<Row>, has_recent: bool, progress: &Progress) -> Vec<Entry> {
    let list = |label, about, address| Entry::new(label, about, Choice::List(address));
    let about = "Browse folders for a level or a pack of your own. `lastknown new FILE` starts one.";
    let mut entries = vec![list("Open a level", about, ListAddress::Folder(StoreKey::new(".")))];
    entries.extend(
        has_recent.then(|| list("Recent levels", "Those that you opened last.", ListAddress::Recent)),
    );
    let ghosts @ BuiltInPack { title, about, lessons, .. } = BuiltInPack::GHOSTS;
    let won = lessons.iter().filter(|lesson| progress.lessons.contains_key(lesson.stem)).count();
    entries.push(Entry {
        note: format!("{won} of {}", lessons.len()),
        ..list(title, about, ListAddress::BuiltIn(ghosts))
    });
    entries.extend(packs.into_iter().map(Entry::from));
    entries
}
