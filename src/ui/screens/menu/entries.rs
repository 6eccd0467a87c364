//! The entries of the menus, and what choosing each one does.

use std::sync::Arc;

use crate::game::Outcome;
use crate::level::{BuiltInPack, LESSONS, Lesson, Level, Minds};
use crate::save::{Progress, SaveError};
use crate::session::{Address, LevelAddress, ListAddress, ListRow, MenuData, Seed};
use crate::storage::{Listing, StoreKey};

#[derive(Clone)]
pub enum MenuAction {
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
    /// Asks for a path. A relative path is resolved against this folder.
    TypePath(StoreKey),
    MainMenu,
    /// A chapter's title, which the selection passes over.
    Heading,
    /// The entry is only text, and choosing it does nothing.
    None,
}

#[derive(Clone)]
pub struct MenuEntry {
    pub label: String,
    pub note: String,
    pub about: String,
    pub choice: MenuAction,
    pub picture: Option<Arc<Level>>,
}

impl MenuEntry {
    pub fn new(label: impl Into<String>, about: impl Into<String>, choice: MenuAction) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), choice, picture: None }
    }

    fn lesson(number: usize, lesson: Lesson, level: &Arc<Level>, progress: &Progress) -> Self {
        let best = progress.best(lesson);
        let row = ListRow::of_level(number, level, best, lesson.map_number(), LevelAddress::Lesson(lesson));
        // A level whose minds must be earned gets no picture, since its map is a secret too.
        Self { picture: (level.minds == Minds::Open).then(|| level.clone()), ..row.into() }
    }

    pub fn to_type_a_path(folder: &StoreKey) -> Self {
        let about = "Type or paste the path of a level or a folder, or drag its file here.";
        Self::new("Type a path", about, MenuAction::TypePath(folder.clone()))
    }

    /// The entry that resumes a save, or `None` if its game is over.
    pub fn to_resume(listing: Listing, verb: &str) -> Option<Self> {
        Some(match (listing.summary, listing.spare) {
            (Ok(summary), _) if summary.outcome != Outcome::Playing => return None,
            (Ok(summary), _) => {
                let entry = Self::new(
                    format!("{verb}{}", summary.title),
                    "Go on where you left off.",
                    MenuAction::Resume(listing.key),
                );
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), Some((spare, summary))) => {
                let about = format!(
                    "{error}. It is left as it is. Open its last good copy, from turn {}?",
                    summary.turn
                );
                let entry =
                    Self::new(format!("Last good copy: {}", summary.title), about, MenuAction::Resume(spare));
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), None) => Self::unreadable(&listing.key, &error, MenuAction::None),
        })
    }

    /// The entry for a replay. A replay that does not open is listed too, so that it can be deleted.
    pub fn to_replay(Listing { key, summary, .. }: Listing) -> Self {
        let choice = MenuAction::Replay(key.clone());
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

    fn unreadable(key: &StoreKey, error: &SaveError, choice: MenuAction) -> Self {
        Self::new(format!("Does not open: {}", key.file_name()), error.to_string(), choice)
    }
}

impl From<ListRow> for MenuEntry {
    fn from(ListRow { label, note, about, address, .. }: ListRow) -> Self {
        let choice = match address {
            Address::Level(level) => MenuAction::Level(level),
            Address::List(list) => MenuAction::List(list),
        };
        Self { note, ..Self::new(label, about, choice) }
    }
}

pub fn of_main_menu(
    MenuData { progress, latest, career, daily_seed, packs, has_recent, last_folder }: MenuData,
) -> Vec<MenuEntry> {
    let progress_trouble = progress
        .as_ref()
        .err()
        .map(|error| MenuEntry::new("Your progress does not open", error.to_string(), MenuAction::None));
    let progress = progress.unwrap_or_default();
    let levels: Vec<(Lesson, Arc<Level>)> =
        LESSONS.iter().filter_map(|&lesson| Some((lesson, lesson.load().ok()?.into()))).collect();
    let next = levels.iter().find(|(lesson, _)| progress.best(*lesson).is_none());
    let is_ready = next.is_none_or(|(lesson, _)| lesson.chapter != LESSONS[0].chapter);
    let next = next.map(|(lesson, level)| {
        MenuEntry::new(
            format!("Begin: {}", level.name()),
            level.brief(),
            MenuAction::Level(LevelAddress::Lesson(*lesson)),
        )
    });
    // A career in progress has an entry of its own, even if another game has been played since.
    let has_a_career = career.is_some();
    let career = career.filter(|career| latest.as_ref().is_none_or(|latest| latest.key != career.key));
    let career = career.and_then(|listing| MenuEntry::to_resume(listing, "Continue: "));
    let latest = latest.and_then(|listing| MenuEntry::to_resume(listing, "Continue: "));
    // Enter on the first entry must always lead to a game, so a save that does not open is listed further down.
    let (latest, broken) =
        latest.into_iter().partition::<Vec<_>, _>(|entry| !matches!(entry.choice, MenuAction::None));

    let is_under_way = |next: &MenuEntry| {
        latest.iter().any(|game| game.label.strip_prefix("Continue") == next.label.strip_prefix("Begin"))
    };
    let next = next.filter(|next| !is_under_way(next));
    let about_daily =
        format!("The career of seed {daily_seed}, which everyone gets today. Only your first try is ranked.");
    let mut firsts: Vec<MenuEntry> = next.into_iter().collect();
    if let Some(career) = if has_a_career { career } else { Some(to_start_a_career("Career")) } {
        firsts.insert(if is_ready || has_a_career { 0 } else { firsts.len() }, career);
    }
    let mut entries: Vec<MenuEntry> = latest.into_iter().chain(firsts).collect();
    entries.extend([
        MenuEntry::new("Daily career", about_daily, MenuAction::Career(Seed::Given(daily_seed))),
        MenuEntry::new("One job", "A single job of the middle tier, with a kit to suit.", MenuAction::Job),
        MenuEntry::new("Settings", "The theme, the tiles, the inspector and motion.", MenuAction::Settings),
    ]);
    entries.extend(other_levels(packs, has_recent, last_folder, &progress));
    entries.extend(broken.into_iter().chain(progress_trouble));
    for (index, (lesson, level)) in levels.iter().enumerate() {
        if index == 0 || levels[index - 1].0.chapter != lesson.chapter {
            entries.push(MenuEntry::new(lesson.chapter, "", MenuAction::Heading));
        }
        entries.push(MenuEntry::lesson(index + 1, *lesson, level, &progress));
    }
    entries.extend([
        MenuEntry::new("Saved games", "Every game in progress.", MenuAction::Saves),
        MenuEntry::new("Replays", "Every finished game.", MenuAction::Replays),
        MenuEntry::new("Scores", "How your careers and jobs ended, and your feats.", MenuAction::Scores),
        MenuEntry::new("Bestiary", "Each monster, and its flaw.", MenuAction::Bestiary),
    ]);
    entries
}

fn to_start_a_career(label: &str) -> MenuEntry {
    let about = "Six jobs and one life, against monsters that learn from you. The first chapter teaches enough to begin.";
    MenuEntry::new(label, about, MenuAction::Career(Seed::Fresh))
}

pub fn after_the_first_chapter() -> Vec<MenuEntry> {
    let next = LESSONS.iter().find(|lesson| lesson.chapter != LESSONS[0].chapter);
    let about = "Harder puzzles with habits, and then one lesson for each classic technique of monster AI.";
    let more = next.map(|&lesson| {
        MenuEntry::new("Go on with the lessons", about, MenuAction::Level(LevelAddress::Lesson(lesson)))
    });
    let menu =
        MenuEntry::new("Main menu", "The career and the lessons are both there.", MenuAction::MainMenu);
    [to_start_a_career("Start a career")].into_iter().chain(more).chain([menu]).collect()
}

/// The entries that lead to the player's own levels and to packs.
fn other_levels(
    packs: Vec<ListRow>,
    has_recent: bool,
    folder: StoreKey,
    progress: &Progress,
) -> Vec<MenuEntry> {
    let list = |label, about, address| MenuEntry::new(label, about, MenuAction::List(address));
    let mut entries =
        vec![list("Open a level", crate::words::PLATFORM.about_opening, ListAddress::Folder(folder))];
    entries.extend(
        has_recent.then(|| list("Recent levels", "Those that you opened last.", ListAddress::Recent)),
    );
    let ghosts @ BuiltInPack { title, about, lessons, .. } = BuiltInPack::GHOSTS;
    let won = lessons.iter().filter(|&&lesson| progress.best(lesson).is_some()).count();
    entries.push(MenuEntry {
        note: format!("{won} of {} won", lessons.len()),
        ..list(title, about, ListAddress::BuiltIn(ghosts))
    });
    entries.extend(packs.into_iter().map(MenuEntry::from));
    entries
}
