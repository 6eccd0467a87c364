//! One line of `trace --fair`. Like the screen, it is made from `Knowledge` alone.

use serde::Serialize;

use super::line::{PlayerLine, ViewLine, Xyz, xyz};
use crate::game::{Insight, Inspection, Knowledge, KnowledgeCache};
use crate::level::Minds;
use crate::timeline::Timeline;
use crate::words::{self, Voice};

#[derive(Serialize)]
pub struct FairLine {
    turn: u32,
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    player: PlayerLine,
    monsters: Vec<FairMonsterLine>,
    fallen: Vec<Xyz>,
    footsteps: Vec<Xyz>,
    goals: Vec<String>,
    relics_needed: u32,
    exit_open: bool,
    events: Vec<String>,
    view: ViewLine,
}

#[derive(Serialize)]
struct FairMonsterLine {
    id: Option<usize>,
    kind: String,
    name: String,
    pos: Xyz,
    facing: String,
    mood: String,
    blind: u32,
    blow: Option<Xyz>,
    in_sight: bool,
    read: bool,
    #[serde(flatten)]
    mind: Option<MindLine>,
}

#[derive(Serialize)]
struct MindLine {
    routine: String,
    routines: Vec<String>,
    habits: Vec<String>,
    trades_left: u32,
    target: Option<Xyz>,
    last_known: Option<Xyz>,
    countdown: u32,
    waypoints: Vec<Xyz>,
}

impl FairLine {
    /// Describes the current state. `refused` is the reason, if the last move was refused.
    pub fn of(timeline: &Timeline, refused: Option<String>) -> Self {
        let game = timeline.now();
        let cache = KnowledgeCache::new(if game.level().minds == Minds::Earned {
            Insight::Earned
        } else {
            Insight::Senses
        });
        let knows = Knowledge::new(game, &cache);
        let (view, level) = (knows.senses(), knows.level());
        let events = timeline.events(game.turn()..=game.turn()).filter(|_| refused.is_none());
        Self {
            turn: knows.turn(),
            outcome: knows.outcome().to_string(),
            player: PlayerLine::of(game),
            monsters: knows.imagined().inspect().map(|it| FairMonsterLine::of(it, &knows)).collect(),
            fallen: knows.fallen().iter().map(|it| xyz(it.pos)).collect(),
            footsteps: view.footsteps().into_iter().map(xyz).collect(),
            goals: level.goals.iter().map(ToString::to_string).collect(),
            relics_needed: level.relics - view.player().relics,
            exit_open: view.lock().is_none(),
            events: events.filter_map(|(_, event)| words::message(Voice::of(&knows), event, false)).collect(),
            view: ViewLine::of(game),
            refused,
        }
    }
}

impl FairMonsterLine {
    fn of(it: Inspection, knows: &Knowledge) -> Self {
        let read = knows.has_read(it.id());
        let mind = read.then(|| MindLine {
            routine: it.routine_name().into(),
            routines: it.routine_names().map(String::from).collect(),
            habits: it.habits().map(|habit| habit.to_string()).collect(),
            trades_left: it.trades_left(),
            target: it.target().map(xyz),
            last_known: it.last_known().map(xyz),
            countdown: it.countdown(),
            waypoints: it.round().map(xyz).collect(),
        });
        Self {
            id: if knows.level().minds == Minds::Open {
                Some(it.id().0 as usize)
            } else {
                Voice::of(knows).number(it.id())
            },
            kind: it.kind().base.clone(),
            name: it.name().into(),
            pos: xyz(it.pos()),
            facing: it.monster.body.facing.to_string(),
            mood: format!("{:?}", it.mood()).to_lowercase(),
            blind: it.outside().chore.map_or(0, |chore| chore.left),
            blow: it.outside().blow.map(xyz),
            in_sight: knows.senses().sees(it.pos()),
            read,
            mind,
        }
    }
}
