//! What the player can do here: the obvious thing that Enter does, and the menu of tools and actions.

use ratatui::text::Line;

use super::trading::offers;
use crate::game::{Command, Knowledge, Outcome, Standing, Target, Targeting};
use crate::grid::Dir;
use crate::level::Knack;
use crate::session::Session;
use crate::text::{capitalised, count};
use crate::ui::columns::{pad, width};
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words;
use crate::world::{Item, Tile};

/// The menu keeps this many rows for the description of the selected entry.
const ABOUT_ROWS: usize = 7;

pub struct Choice {
    pub action: KeyAction,
    pub label: String,
}

fn when(applies: bool, verb: Verb, label: &str) -> Option<Choice> {
    applies.then(|| Choice { action: verb.into(), label: label.into() })
}

/// The actions that depend on the player's position and situation, with the most obvious first.
pub fn at_hand(knows: &Knowledge) -> Vec<Choice> {
    let senses = knows.senses();
    let underfoot = senses.tile(senses.pos());
    let trade = offers(knows).first().map(|offer| (offer.is_a_trade_back(knows), offer.label(knows)));
    let trade_if =
        |is_back: bool| trade.as_ref().and_then(|trade| when(trade.0 == is_back, Verb::Trade, &trade.1));
    let knows_an_exit = || knows.level().exits().any(|pos| knows.tile(pos).is_some());
    let is_done = knows.level().relics > 0
        && senses.lock().is_none()
        && knows.outcome() == Outcome::Playing
        && knows_an_exit();
    let is_sought = matches!(knows.standing(), Standing::Alarm | Standing::Noticed);
    let allows_some =
        |command: fn(Dir) -> Command| Dir::ALL.into_iter().any(|dir| senses.allows(command(dir)));
    let choices = [
        when(underfoot == Some(Tile::StairsDown), Verb::Down, "go down"),
        when(underfoot == Some(Tile::StairsUp), Verb::Up, "go up"),
        when(allows_some(Command::Steal), Verb::Steal, "steal"),
        trade_if(false),
        when(allows_some(Command::Close), Verb::Close, "shut the door"),
        trade_if(true),
        when(senses.player().is_hidden() && is_sought, Verb::Bide, "wait until it is calm"),
        when(is_done, Verb::Exit, "go to the exit"),
    ];
    choices.into_iter().flatten().collect()
}

/// Every entry of the menu. Tools come first, so that their digits do not change from tile to tile.
pub fn all(session: &Session, knows: &Knowledge) -> Vec<Choice> {
    let tool = |(item, _, number): (Item, _, u32)| {
        let label = if item == Item::Gold { count(number, "coin") } else { format!("{item}×{number}") };
        Choice { action: KeyAction::Use(item), label }
    };
    let others = [
        when(true, Verb::Knock, "knock"),
        when(knows.level().kit.dash, Verb::Dash, "dash"),
        when(true, Verb::Watch, "wait for a change"),
        when(true, Verb::Bide, "let a patrol pass"),
        when(!knows.level().has(Knack::Plans), Verb::Explore, "explore"),
        when(knows.senses().player().relics < knows.level().relics, Verb::Relic, "go to the relic"),
        when(true, Verb::Rewind, "take back a turn"),
        when(true, Verb::Hint, "ask for a hint"),
        when(session.may_give_up(), Verb::Up, "give up the job"),
        when(true, Verb::Messages, "brief and messages"),
    ];
    knows.tools().map(tool).chain(at_hand(knows)).chain(others.into_iter().flatten()).collect()
}

/// The menu as a side panel. Each entry shows its digit, and the key that does the same from the map.
pub fn panel(
    choices: &[Choice],
    selected: usize,
    knows: &Knowledge,
    (columns, rows): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let theme = &settings.theme;
    let about = choices.get(selected).map(|choice| about(choice.action, knows)).unwrap_or_default();
    let about = styled_lines(&about, Role::Brief, columns, settings);
    let shown = rows.saturating_sub(about.len().max(ABOUT_ROWS) + 2).max(1);
    let row = |(index, choice): (usize, &Choice)| {
        let digit = if index < 9 { format!("{} ", index + 1) } else { "  ".into() };
        let key = settings.keys.keys(choice.action).next().map(|key| format!(" {key}")).unwrap_or_default();
        let label = pad(&choice.label, usize::from(columns).saturating_sub(2 + width(&key)));
        let role = if index == selected { Role::Selected } else { Role::Text };
        Line::from(vec![theme.span(Role::Faint, digit), theme.span(role, label), theme.span(Role::Key, key)])
    };
    let top = (selected + 1).saturating_sub(shown);
    let mut lines = vec![theme.span(Role::Key, "Tools and actions").into()];
    lines.extend(choices.iter().enumerate().skip(top).take(shown).map(row));
    lines.push(theme.span(Role::Faint, if top + shown < choices.len() { "  ↓ more" } else { "" }).into());
    lines.extend(about);
    lines
}

fn about(action: KeyAction, knows: &Knowledge) -> String {
    let KeyAction::Use(item) = action else { return format!("{}.", capitalised(action.about())) };
    let is_used_at_once = item.tool().is_some_and(|tool| tool.targeting == Targeting::Oneself);
    let use_now = Command::using(item, Target::tile(knows.senses().pos()));
    let caution = is_used_at_once.then(|| words::hazard_of(knows, use_now)).flatten().unwrap_or_default();
    format!("{}: {} {caution}", capitalised(item.kind().name), words::about_tool(knows, item))
}
