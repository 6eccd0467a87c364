//! The words round the map while a game is played: the brief, prompts and key hints.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::page::trouble_lines;
use super::play::Mode;
use super::{Hint, Play, hint_line, styled_lines};
use crate::ai::Noise;
use crate::game::{Command, Happening, Lock, Outcome};
use crate::grid::Dir;
use crate::text::capitalised;
use crate::timeline::debrief;
use crate::ui::actions::Verb;
use crate::ui::app::Desk;
use crate::ui::scene::Scene;
use crate::ui::theme::Role;
use crate::words;
use crate::world::Tile;

/// After this, the log has more use for the room.
const HEIST_BRIEF_TURNS: u32 = 30;
/// The room for a brief under the map: four rows at 80×24, and more where they are shorter.
const BRIEF_COLUMNS: u16 = 4 * 46;
const ARROWS: [Dir; 4] = [Dir::W, Dir::S, Dir::N, Dir::E];

impl Play {
    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let (game, width) = (self.session.game(), self.lens.text_width(buffer.area));
        let trouble = self.session.trouble.as_ref().map(|error| (format!("Not saved! {error}"), Role::Bad));
        let notice = self.notice.clone().or_else(|| self.prompt()).map(|notice| (notice, Role::Key));
        let alerts =
            trouble.into_iter().chain(notice).flat_map(|(text, role)| styled_lines(&text, role, width, desk));
        let scene = Scene {
            timeline: &self.session.playthrough.timeline,
            game,
            lens: &self.lens,
            cursor: if let Mode::Aiming(aim) = self.mode { Some(aim.pos) } else { None },
            tag: (self.session.is_heist() && self.session.playthrough.practice).then(|| "practice".into()),
            caption: self.caption(width, desk),
            alerts: alerts.collect(),
            has_log: game.outcome() != Outcome::Dead && self.broken_edit.is_none(),
        };
        scene.draw(desk, buffer);
        hint_line(self.hints(desk), desk, buffer);
    }

    fn caption(&self, width: u16, desk: &Desk) -> Vec<Line<'static>> {
        let (game, lines) = (self.session.game(), |text: &str, role| styled_lines(text, role, width, desk));
        if let Some(report) = &self.broken_edit {
            return trouble_lines(report, width, desk);
        }
        match (self.session.verdict(), game.view().lock()) {
            (Some(verdict), _) if game.outcome() == Outcome::Won => lines(&verdict, Role::Good),
            (Some(verdict), _) => {
                let causes = debrief(&self.session.playthrough.timeline);
                let chain = causes.iter().map(|cause| lines(&cause.to_string(), Role::Text));
                let mut chain: Vec<Line> = chain.flatten().collect();
                if chain.len() > 7 {
                    chain.splice(3..chain.len() - 3, lines("…", Role::Faint));
                }
                lines(&verdict, Role::Bad).into_iter().chain(chain).collect()
            }
            (None, Some(lock @ Lock::Failed(_))) => {
                let (rewind, restart) =
                    (desk.keys.name(Verb::Rewind.into()), desk.keys.name(Verb::Restart.into()));
                lines(
                    &format!(
                        "{} Press {rewind} to take back turns, or {restart} to start again.",
                        words::lock(lock)
                    ),
                    Role::Warning,
                )
            }
            (None, _) if self.session.is_heist() && game.turn() > HEIST_BRIEF_TURNS => Vec::new(),
            (None, _) => {
                let rows = BRIEF_COLUMNS.div_ceil(width).max(4).into();
                lines(&words::briefing(game.level()), Role::Wall).into_iter().take(rows).collect()
            }
        }
    }

    fn prompt(&self) -> Option<String> {
        let game = self.session.game();
        match self.mode {
            Mode::Moving => None,
            Mode::Dashing => Some("Dash which way?".into()),
            Mode::Closing => Some("Shut which door?".into()),
            Mode::Aiming(aim) => Some(match aim.command().map(|command| (command, game.check(command))) {
                Some((_, Err(refusal))) => format!("{}: {refusal}.", aim.pos),
                Some((throw @ Command::Throw(..), _)) => {
                    format!("{}? {}", capitalised(&words::order(throw)), self.who_would_hear(throw))
                }
                Some((command, _)) => format!("{}?", capitalised(&words::order(command))),
                None => format!("{}: {}", aim.pos, words::look(game, aim.pos, self.lens.is_open)),
            }),
        }
    }

    /// It tells only of monsters that the player can see, unless the inspector is open.
    fn who_would_hear(&self, throw: Command) -> String {
        let mut copy = self.session.game().clone();
        let events = copy.step(throw).unwrap_or_default().events;
        let known = events.iter().filter(|event| event.witnessed || self.lens.is_open);
        let heard_it =
            known.filter(|event| matches!(event.what, Happening::Heard { noise: Noise::Stone, .. }));
        let names: Vec<String> =
            heard_it.filter_map(|event| Some(words::name(copy.level(), event.what.monster()?))).collect();
        match &names[..] {
            [] => "Nobody that you know of would come.".into(),
            _ => format!("{} would come.", capitalised(&names.join(" and "))),
        }
    }

    fn hints(&self, desk: &Desk) -> Vec<Hint> {
        let hint = |verb, label: &str| Hint::of(verb, label, desk);
        match self.mode {
            Mode::Moving if self.is_over() => self.hints_at_the_end(desk),
            Mode::Moving => self.hints_in_play(desk),
            Mode::Dashing | Mode::Closing => {
                vec![Hint::moves(&ARROWS, "direction, or a diagonal", desk), hint(Verb::Cancel, "cancel")]
            }
            Mode::Aiming(aim) => vec![
                Hint::moves(&ARROWS, "move the cursor", desk),
                hint(Verb::Inspector, "next target"),
                hint(Verb::Confirm, ["go there", "throw", "shoot"][aim.purpose as usize]),
                hint(Verb::Cancel, "cancel"),
            ],
        }
    }

    fn hints_at_the_end(&self, desk: &Desk) -> Vec<Hint> {
        let (game, hint) = (self.session.game(), |verb, label: &str| Hint::of(verb, label, desk));
        let onward = match (game.outcome(), self.session.playthrough.origin.lesson()) {
            _ if self.session.is_heist() => "new heist",
            (Outcome::Won, Some(lesson)) => lesson.next().map_or("menu", |_| "next lesson"),
            _ => "try again",
        };
        let mut hints = vec![hint(Verb::Confirm, onward)];
        hints.extend((game.outcome() == Outcome::Dead).then(|| hint(Verb::Why, "why, and a way out")));
        hints.extend([
            hint(Verb::Replay, "replay"),
            hint(Verb::Rewind, "undo"),
            hint(Verb::Cancel, "menu"),
            hint(Verb::Quit, "quit"),
        ]);
        hints
    }

    /// What can be done here and now comes first.
    fn hints_in_play(&self, desk: &Desk) -> Vec<Hint> {
        let (game, is_heist) = (self.session.game(), self.session.is_heist());
        let (view, player) = (game.view(), game.view().player());
        let when = |applies: bool, verb, label: &str| applies.then(|| Hint::of(verb, label, desk));
        let stocked = |stock: u32, verb, label: &str| when(stock > 0, verb, &format!("{label}×{stock}"));
        let is_by_a_door = Dir::ALL.into_iter().any(|dir| game.allows(Command::Close(dir)));
        let minds = if self.session.is_for_score() { "minds (practice)" } else { "minds" };
        let several = self.lens.is_open && game.state().monsters.len() > 1;
        [
            (game.turn() < 10).then(|| Hint::moves(&ARROWS, "move", desk)),
            when(view.tile(view.pos()) == Some(Tile::StairsDown), Verb::Down, "descend"),
            when(view.tile(view.pos()) == Some(Tile::StairsUp), Verb::Up, "climb"),
            when(is_by_a_door, Verb::Close, "shut"),
            when(true, Verb::Wait, "wait"),
            when(game.level().kit.dash, Verb::Dash, "dash"),
            stocked(player.stones, Verb::Throw, "stone"),
            stocked(player.bolts, Verb::Shoot, "bolt"),
            stocked(player.healing, Verb::Heal, "heal"),
            stocked(player.invisibility, Verb::Vanish, "vanish"),
            when(is_heist, Verb::Explore, "explore"),
            when(!is_heist, Verb::Rewind, "undo"),
            when(true, Verb::Inspector, minds),
            when(several, Verb::NextMonster, "next"),
            when(!is_heist, Verb::Hint, "hint"),
            when(game.state().sightings > 0 && !is_heist, Verb::Why, "why"),
            when(true, Verb::Look, "look"),
            when(true, Verb::Quit, "quit"),
            when(true, Verb::Help, "help"),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
