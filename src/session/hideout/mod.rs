//! The hideout is the page between a career's jobs. This builds its text and choices, for the screen and plain play.

pub(super) mod words;

use std::sync::Arc;

use strum::VariantArray;

use crate::career::{Career, Contract, JOBS, Thief, Ware};
use crate::game::Outcome;
use crate::generate::Heist;
use crate::level::Level;
use crate::text::{capitalised, count, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Thief(Thief),
    /// Choose the thief again, which is allowed only before the first job.
    AnotherThief,
    /// Take the job with this index among those on offer.
    Job(usize),
    Buy(Ware),
    /// Replay the job with this index among the past jobs.
    Replay(usize),
    AnotherCareer,
}

pub struct Offer {
    /// Offers with the same heading are listed together.
    pub heading: &'static str,
    pub label: String,
    pub note: String,
    pub about: Vec<String>,
    /// A shorter form of `about`, for a job on the board.
    pub summary: Option<Vec<String>>,
    pub choice: Choice,
    /// Whether the player can choose it now. A ware may be sold out or too dear.
    pub is_open: bool,
    /// The level to draw as a preview, for a job on the board.
    pub picture: Option<Arc<Level>>,
}

pub struct Hideout {
    pub title: String,
    pub news: String,
    pub offers: Vec<Offer>,
    /// The thief's habits, kit and knacks. The text is empty before a thief is chosen, and when the career is over.
    pub standing: String,
}

impl Offer {
    fn new(heading: &'static str, label: String, note: String, about: Vec<String>, choice: Choice) -> Self {
        Self { heading, label, note, about, summary: None, choice, is_open: true, picture: None }
    }
}

impl Hideout {
    /// `board` has `None` for each job that has yet to be made.
    pub(super) fn of(career: &Career, board: &[Option<Heist>], is_practice: bool) -> Self {
        let practice = if is_practice { ", unranked" } else { "" };
        match career.thief {
            None => Self {
                title: format!("Career {}{practice}", career.seed),
                news: "Six jobs, and one life. After each, the watch learns to refuse the habit that you leaned on most.".into(),
                offers: Thief::VARIANTS.iter().map(|&it| thief(it)).collect(),
                standing: String::new(),
            },
            Some(thief) if career.outcome() == Outcome::Playing => {
                let last = career.past.len().checked_sub(1).map(|index| past_job(career, index, "The last job"));
                let rethink = career.past.is_empty().then(another_thief);
                Self {
                    title: format!("The {thief}  Job {} of {JOBS}  {} gold{practice}", career.tier().number(), career.gold),
                    news: words::news(career),
                    offers: jobs(career, board).into_iter().chain(wares(career)).chain(last).chain(rethink).collect(),
                    standing: words::standing(career),
                }
            }
            Some(thief) => Self::end_page(career, thief, practice),
        }
    }

    fn end_page(career: &Career, thief: Thief, practice: &str) -> Self {
        let done = count(career.past.iter().filter(|it| it.outcome == Outcome::Won).count(), "job");
        let fate = if career.outcome() == Outcome::Won { "retires" } else { "is caught" };
        let told = |index: usize| {
            let mut offer = past_job(career, index, "Job by job");
            offer.about.extend(words::word_gone_round(&career.past[index]));
            offer
        };
        let about = vec!["A new seed, and any thief.".into()];
        let story = Offer::new(
            "The story",
            "The whole career".into(),
            String::new(),
            words::life_story(career),
            Choice::AnotherCareer,
        );
        let again =
            Offer::new("What next", "Another career".into(), String::new(), about, Choice::AnotherCareer);
        Self {
            title: format!("The {thief} {fate}, with {done} done"),
            news: format!(
                "Score {}{practice}: what you earned, less what you spent. The seed was {}.",
                career.score(),
                career.seed
            ),
            offers: [story].into_iter().chain((0..career.past.len()).map(told)).chain([again]).collect(),
            standing: String::new(),
        }
    }
}

fn thief(thief: Thief) -> Offer {
    Offer::new(
        "Who are you?",
        thief.to_string(),
        thief.habits().map(|it| it.to_string()).join(", "),
        words::thief(thief),
        Choice::Thief(thief),
    )
}

fn another_thief() -> Offer {
    let about = vec!["Another thief holds other habits, and is offered other jobs.".into()];
    Offer::new("Second thoughts", "Be another thief".into(), String::new(), about, Choice::AnotherThief)
}

fn past_job(career: &Career, index: usize, heading: &'static str) -> Offer {
    let record = &career.past[index];
    let note = format!("{}, {}", words::ending(record), record.pay.total());
    Offer::new(heading, printable(&record.contract.title), note, words::record(record), Choice::Replay(index))
}

fn jobs(career: &Career, board: &[Option<Heist>]) -> Vec<Offer> {
    let offer = |(index, terms): (usize, crate::generate::Terms)| {
        let Some(Some(heist)) = board.get(index) else {
            let about = vec!["This job is still being made…".into()];
            return Offer::new(
                "The board",
                capitalised(&terms.place.name()),
                String::new(),
                about,
                Choice::Job(index),
            );
        };
        let note = format!("pays {}", Contract::of(heist).fee);
        let offer = Offer::new(
            "The board",
            heist.title().into(),
            note,
            words::offer(heist, heist.sentences()),
            Choice::Job(index),
        );
        let summary = Some(words::offer(heist, heist.roster()));
        Offer { summary, picture: Some(heist.bare_level.clone()), ..offer }
    };
    career.board().into_iter().enumerate().map(offer).collect()
}

fn wares(career: &Career) -> Vec<Offer> {
    let offer = |(ware, left): (Ware, usize)| {
        let (name, about) = (words::ware(ware), words::about_ware(ware, career));
        let note = match (left, ware) {
            (0, Ware::Habit(_)) => "one a job".into(),
            (0, _) => "sold".into(),
            _ => format!("costs {}", career.price(ware)),
        };
        let offer = Offer::new("The fence", name, note, about, Choice::Buy(ware));
        Offer { is_open: left > 0 && career.price(ware) <= career.gold, ..offer }
    };
    career.fence().into_iter().map(offer).collect()
}
