//! One line of a trace. Other programs rely on the names and the forms of these fields.
//!
//! The fields use none of the game state's types, so that the state can change without changing the trace format.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::ai::{Note, Notes};
use crate::game::{Game, Inspection};
use crate::grid::Pos;
use crate::save::Playthrough;
use crate::words::{self, Explanation, Voice};
use crate::world::Item;

#[derive(Serialize)]
pub struct TraceLine<'a> {
    turn: u32,
    outcome: String,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    player: PlayerLine,
    monsters: Vec<MonsterLine<'a>>,
    fallen: Vec<FallenLine>,
    goals: Vec<String>,
    relics_needed: u32,
    exit_open: bool,
    events: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<ViewLine>,
}

#[derive(Serialize)]
pub struct PlayerLine {
    pos: Xyz,
    hp: u32,
    relics: u32,
    gold: u32,
    stones: u32,
    bolts: u32,
    healing: u32,
    invisibility: u32,
    armour: u32,
    breathless: u32,
    invisible: u32,
    kit: BTreeMap<String, u32>,
    hidden: bool,
    habits: Vec<String>,
}

#[derive(Serialize)]
struct FallenLine {
    id: u32,
    pos: Xyz,
    left: u32,
}

#[derive(Serialize)]
struct MonsterLine<'a> {
    id: u32,
    kind: &'a str,
    pos: Xyz,
    facing: String,
    routine: &'a str,
    reason: String,
    sees_player: bool,
    last_known: Option<Xyz>,
    countdown: u32,
    target: Option<Xyz>,
    bumped: bool,
    name: &'a str,
    hp: u32,
    alert: bool,
    /// How the monster chose its step, and the result.
    step: Option<String>,
    heading: Option<String>,
    nodes: Vec<Xyz>,
    search_places: Option<usize>,
    heard: Option<Xyz>,
    called_by: Option<u32>,
    route: Option<Vec<Xyz>>,
    route_sum: Option<u32>,
    read: bool,
    routines: Vec<&'a str>,
    habits: Vec<String>,
    trades_left: u32,
    blind: u32,
    blow: Option<Xyz>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<String>,
    notes: Notebook,
    #[serde(skip_serializing_if = "Option::is_none")]
    team_notes: Option<Notebook>,
}

type Notebook = BTreeMap<String, serde_json::Value>;

fn notebook(notes: &Notes) -> Notebook {
    fn value(note: &Note) -> serde_json::Value {
        match note {
            Note::Number(number) => (*number).into(),
            Note::Truth(truth) => (*truth).into(),
            Note::Text(text) => text.as_str().into(),
            Note::Place(xyz) => xyz.as_slice().into(),
            Note::Direction(dir) => dir.to_string().into(),
            Note::List(list) => list.iter().map(value).collect(),
        }
    }
    notes.each().map(|(name, note)| (name.into(), value(note))).collect()
}

#[derive(Serialize)]
pub struct ViewLine {
    map: Vec<String>,
    watched: Vec<Xyz>,
}

pub type Xyz = [i32; 3];

pub fn xyz(pos: Pos) -> Xyz {
    [pos.x, pos.y, pos.z]
}

impl<'a> TraceLine<'a> {
    /// Describes the current state. `refused` is the reason, if the last move was refused.
    pub fn of(playthrough: &'a Playthrough, refused: Option<String>, with_view: bool) -> Self {
        let game = playthrough.game();
        let events = playthrough.timeline.events(game.turn()..=game.turn()).filter(|_| refused.is_none());
        Self {
            turn: game.turn(),
            outcome: game.outcome().to_string(),
            hash: format!("{:016x}", game.hash()),
            player: PlayerLine::of(game),
            monsters: game.inspect().map(MonsterLine::of).collect(),
            fallen: game
                .state()
                .fallen
                .iter()
                .map(|it| FallenLine { id: it.id.0, pos: xyz(it.pos), left: it.left })
                .collect(),
            goals: game.level().goals.iter().map(ToString::to_string).collect(),
            relics_needed: game.level().relics - game.state().player.relics,
            exit_open: game.view().lock().is_none(),
            events: events
                .filter_map(|(_, event)| words::message(Voice::for_trace(game.level()), event, true))
                .collect(),
            view: with_view.then(|| ViewLine::of(game)),
            refused,
        }
    }
}

impl PlayerLine {
    pub fn of(game: &Game) -> Self {
        let player = &game.state().player;
        Self {
            pos: xyz(player.pos),
            hp: player.hp,
            relics: player.stock(Item::Relic),
            gold: player.stock(Item::Gold),
            stones: player.stock(Item::Stone),
            bolts: player.stock(Item::Bolts),
            healing: player.stock(Item::Healing),
            invisibility: player.stock(Item::Invisibility),
            armour: player.stock(Item::Armour),
            breathless: player.breathless,
            invisible: player.invisible,
            kit: player.carried().map(|(item, count)| (item.to_string(), count)).collect(),
            hidden: player.is_hidden(),
            habits: player.habits.iter().map(ToString::to_string).collect(),
        }
    }
}

impl<'a> MonsterLine<'a> {
    fn of(it: Inspection<'a>) -> Self {
        let (body, mind) = (&it.monster.body, &it.monster.mind);
        let called_by = mind.heard.and_then(|heard| heard.noise.caller()).map(|caller| caller.0);
        Self {
            id: it.id().0,
            kind: &it.kind().base,
            pos: xyz(body.pos),
            facing: body.facing.to_string(),
            routine: it.routine_name(),
            reason: it.reason(),
            sees_player: it.sees_player(),
            last_known: it.last_known().map(xyz),
            countdown: it.countdown(),
            target: it.target().map(xyz),
            bumped: it.bumped(),
            name: it.name(),
            hp: body.hp,
            alert: mind.is_alert(),
            step: Explanation::step(it),
            heading: mind.heading.map(|dir| dir.to_string()),
            nodes: mind.nodes.iter().copied().map(xyz).collect(),
            search_places: it.search_set().map(|set| set.places_for(it.kind(), it.game.ground()).len()),
            heard: mind.heard.map(|heard| xyz(heard.at)),
            called_by,
            route: mind.course.as_ref().map(|course| course.points.iter().copied().map(xyz).collect()),
            route_sum: it.route_sum(),
            read: it.game.is_read(it.id()),
            routines: it.routine_names().collect(),
            habits: it.habits().map(|habit| habit.to_string()).collect(),
            trades_left: it.trades_left(),
            blind: mind.chore.map_or(0, |chore| chore.left),
            blow: mind.blow.map(xyz),
            faults: it.faults().collect(),
            notes: notebook(&mind.notes),
            team_notes: it.team_notes().map(notebook),
        }
    }
}

impl ViewLine {
    pub fn of(game: &Game) -> Self {
        Self {
            map: words::sketch(game.view(), |_| false),
            watched: game.view().watched().into_iter().map(xyz).collect(),
        }
    }
}
