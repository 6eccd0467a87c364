//! The words round the map while a game is played: the brief, prompts and key hints.

use ratatui::text::Line;

use super::mode::Mode;
use super::trading::offers;
use crate::ai::{Noise, Routine};
use crate::game::{Command, Inspection, Knowledge, Lock, Mood, Outcome, Refusal, Target, Targeting};
use crate::grid::Dir;
use crate::level::{Knack, Minds};
use crate::session::Session;
use crate::source::Report;
use crate::text::capitalised;
use crate::timeline::Preview;

use crate::ui::input::actions::{KeyAction, Verb, shortcut};
use crate::ui::scene::text::SceneText;
use crate::ui::scene::viewport::LEAST_LOG_ROWS;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, report_lines, shorten, styled_lines};
use crate::words;
use crate::world::{Item, Tile};

/// A heist's brief is hidden after this many turns, to leave more room for the log.
const HEIST_BRIEF_TURNS: u32 = 8;
/// The rows that the causes of a death may take.
const CAUSE_ROWS: usize = 7;
/// A brief may always fill this many cells: four rows at 80×24, and more rows on a narrower screen.
const BRIEF_COLUMNS: u16 = 4 * 46;
const ARROWS: [Dir; 4] = [Dir::W, Dir::S, Dir::N, Dir::E];

pub struct PlayText<'a> {
    pub session: &'a Session,
    pub knows: &'a Knowledge<'a>,
    pub mode: Mode,
    pub preview: Option<&'a Preview>,
    pub width: u16,
    /// The rows that the map leaves for text.
    pub spare_rows: usize,
    pub panel_size: (u16, usize),
    pub settings: &'a Settings,
}

impl PlayText<'_> {
    pub fn words(&self, notice: Option<String>, broken_edit: Option<&Report>) -> SceneText {
        let trouble = self.session.trouble.clone().map(|text| (text, Role::Bad));
        let notice = notice.or_else(|| self.prompt()).map(|notice| (notice, Role::Key));
        let warning = words::warning(self.knows)
            .filter(|_| matches!(self.mode, Mode::Moving))
            .map(|text| (text, Role::Warning));
        let is_choosing = matches!(self.mode, Mode::Choosing(_) | Mode::Picking(_) | Mode::Trading(_));
        let is_untold = |text: &String| notice.as_ref().is_none_or(|notice| !notice.0.contains(text));
        let blow = words::announced_blow(self.knows).filter(is_untold).map(|text| (text, Role::Bad));
        let alerts = [trouble, blow, notice, warning].into_iter().flatten();
        let alerts: Vec<Line> = alerts.flat_map(|(text, role)| self.lines(&text, role)).collect();
        // A long brief takes the rows that the map does not need, and before the first move those of the empty log too.
        let (is_start, least_log) = (self.knows.turn() == 0, usize::from(LEAST_LOG_ROWS));
        let usual_rows = usize::from(BRIEF_COLUMNS.div_ceil(self.width).max(4));
        let brief_rows =
            |log_rows: usize| usual_rows.max(self.spare_rows.saturating_sub(log_rows.max(alerts.len())));
        let caption = match broken_edit {
            Some(report) => report_lines(report, self.width, self.settings),
            None => self.caption(brief_rows(if is_start { 0 } else { least_log })),
        };
        let is_log_covered = is_start && caption.len() > brief_rows(least_log);
        let has_log =
            self.knows.outcome() != Outcome::Dead && broken_edit.is_none() && !is_choosing && !is_log_covered;
        let tag = self.session.is_practice().then_some("practice");
        let panel = match self.mode {
            Mode::Trading(offer) => offer.panel(self.knows, self.preview, self.panel_size, self.settings),
            _ => Vec::new(),
        };
        SceneText { tag, caption, alerts, panel, has_log, hints: self.hints() }
    }

    fn lines(&self, text: &str, role: Role) -> Vec<Line<'static>> {
        styled_lines(text, role, self.width, self.settings)
    }

    fn caption(&self, brief_rows: usize) -> Vec<Line<'static>> {
        if let Mode::Choosing(selected) = self.mode {
            return self.kit(selected);
        }
        if let Mode::Picking(pick) = self.mode {
            return self.choices(pick.names(self.knows), pick.selected);
        }
        match (self.session.ending(), self.knows.senses().lock()) {
            (Some(ending), _) if self.knows.outcome() == Outcome::Won => self.lines(&ending, Role::Good),
            (Some(ending), _) => [self.lines(&ending, Role::Bad), self.causes_of_death()].concat(),
            (None, Some(lock @ Lock::Failed(_))) => {
                let [rewind, restart] =
                    [Verb::Rewind, Verb::Restart].map(|verb| self.settings.keys.name(verb));
                let mend = format!("Press {rewind} to take back turns, or {restart} to start again.");
                self.lines(&format!("{} {mend}", words::lock(lock)), Role::Warning)
            }
            // A preview needs the rows of the brief, for its words and for the map.
            (None, _) if self.preview.is_some() || matches!(self.mode, Mode::Trading(_)) => Vec::new(),
            (None, _) if self.session.is_scored() && self.knows.turn() > HEIST_BRIEF_TURNS => Vec::new(),
            (None, _) => {
                let mut lines = self
                    .lines(&self.settings.keys.spell_out(&words::briefing(self.knows.level())), Role::Brief);
                let more = format!("… {} shows the rest.", self.settings.keys.name(Verb::Messages));
                shorten(&mut lines, brief_rows, self.settings.theme.span(Role::Faint, more).into());
                lines
            }
        }
    }

    /// The causes of death. Some are left out of the middle, until the rest fit with one row for the gap.
    fn causes_of_death(&self) -> Vec<Line<'static>> {
        let causes = self.session.causes_of_death();
        let mut chain: Vec<Vec<Line>> =
            causes.iter().map(|it| self.lines(&it.to_string(), Role::Text)).collect();
        let (mut rows, mut gap) = (chain.iter().map(Vec::len).sum::<usize>(), None);
        while chain.len() > 2 && rows + usize::from(gap.is_some()) > CAUSE_ROWS {
            let middle = (chain.len() - 1) / 2;
            rows -= chain.remove(middle).len();
            gap = Some(middle);
        }
        if let Some(gap) = gap {
            chain.insert(gap, self.lines("…", Role::Faint));
        }
        chain.concat()
    }

    /// Lays choices out side by side, each with the digit that selects it.
    fn choices(&self, labels: Vec<String>, selected: usize) -> Vec<Line<'static>> {
        let (theme, mut lines, mut line) = (&self.settings.theme, Vec::new(), Line::default());
        for (index, label) in labels.into_iter().enumerate() {
            let key =
                theme.span(Role::Key, if index < 9 { format!("{} ", index + 1) } else { String::new() });
            let name = theme.span(if index == selected { Role::Selected } else { Role::Text }, label);
            if line.width() + key.width() + name.width() > self.width.into() {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([key, name, "  ".into()]);
        }
        lines.push(line);
        lines
    }

    /// The tools, and what the selected one does.
    fn kit(&self, selected: usize) -> Vec<Line<'static>> {
        let labels = self.knows.tools().map(|(item, _, count)| format!("{item}×{count}"));
        let mut lines = self.choices(labels.collect(), selected);
        if let Some((item, tool, _)) = self.knows.tools().nth(selected) {
            let use_now = Command::using(item, Target::tile(self.knows.senses().pos()));
            let hazard = self.knows.hazard(use_now).filter(|_| tool.targeting == Targeting::Oneself);
            let caution =
                hazard.map(|it| format!(" You would be {}.", words::hazard(it))).unwrap_or_default();
            let (name, about) = (capitalised(item.kind().name), words::about_tool(self.knows, item));
            lines.extend(self.lines(&format!("{name}: {about}{caution}"), Role::Brief));
        }
        lines
    }

    fn prompt(&self) -> Option<String> {
        let here = self.knows.senses().pos();
        let preview = self.preview.map_or("", |it| &it.sentence);
        Some(match self.mode {
            Mode::Moving => self.preview?.sentence.clone(),
            Mode::Choosing(_) | Mode::Trading(_) => return None,
            Mode::Knocking => format!("Knock? {preview}"),
            Mode::Dashing if self.knows.level().has(Knack::SilentDash) => "Dash which way?".into(),
            Mode::Dashing => format!("Dash which way? It is heard {} steps off.", Noise::DASH_CARRIES),
            Mode::Closing => "Shut which door?".into(),
            Mode::Stealing => "Steal from which?".into(),
            Mode::Picking(_) => format!("Strike out which routine? {preview}"),
            Mode::Aiming(cursor) => match cursor.command().map(|it| (it, self.knows.senses().check(it))) {
                // The routine is asked for next.
                Some((command, Ok(()) | Err(Refusal::NoSuchRoutine))) => {
                    format!("{}? {preview}", capitalised(&words::order(command, here)))
                }
                Some((_, Err(Refusal::TooFar))) => {
                    let reach = cursor.targeting().map_or(0, Targeting::reach);
                    format!("That is too far: it reaches {}.", crate::text::count(reach, "tile"))
                }
                Some((_, Err(refusal))) => format!("{}: {refusal}.", cursor.pos.on_its_storey()),
                None if self.preview.is_some() => preview.into(),
                None => format!("{}: {}", cursor.pos.on_its_storey(), words::look(self.knows, cursor.pos)),
            },
        })
    }

    fn hint(&self, verb: Verb, label: &str) -> KeyHint {
        KeyHint::of(verb, label, self.settings)
    }

    fn hints(&self) -> Vec<KeyHint> {
        let (arrows, cancel) =
            (|label| KeyHint::moves(&ARROWS, label, self.settings), self.hint(Verb::Cancel, "cancel"));
        match self.mode {
            Mode::Moving if self.session.is_over() => self.hints_at_the_end(),
            Mode::Moving => self.hints_in_play(),
            Mode::Dashing | Mode::Closing | Mode::Stealing => {
                vec![arrows("direction, or a diagonal"), cancel]
            }
            Mode::Choosing(_) | Mode::Picking(_) => {
                vec![arrows("choose"), self.hint(Verb::Confirm, "use"), cancel]
            }
            Mode::Knocking => vec![self.hint(Verb::Knock, "knock"), cancel],
            Mode::Trading(_) => {
                let choose = |dirs: [Dir; 2], label| Some(KeyHint::moves(&dirs, label, self.settings));
                let hints = [
                    choose([Dir::N, Dir::S], "its habit"),
                    choose([Dir::W, Dir::E], "your habit"),
                    (offers(self.knows).len() > 1).then(|| self.hint(Verb::Inspector, "next monster")),
                    Some(self.hint(Verb::Confirm, "trade")),
                    Some(cancel),
                ];
                hints.into_iter().flatten().collect()
            }
            Mode::Aiming(cursor) => {
                let deed =
                    cursor.tool.map_or("go there", |item| shortcut(item).map_or("use", |it| it.action));
                vec![
                    arrows("move the cursor"),
                    self.hint(Verb::Inspector, "next target"),
                    self.hint(Verb::Confirm, deed),
                    cancel,
                ]
            }
        }
    }

    fn hints_at_the_end(&self) -> Vec<KeyHint> {
        let onward = match (self.knows.outcome(), self.session.origin().lesson()) {
            _ if self.session.career().is_some() => "go on",
            _ if self.session.is_scored() => "another job",
            (Outcome::Won, Some(lesson)) => lesson.next().map_or("menu", |_| "next lesson"),
            (Outcome::Won, None) if self.session.origin().is_in_a_pack() => "next level",
            _ => "try again",
        };
        let mut hints = vec![self.hint(Verb::Confirm, onward)];
        hints.extend(
            (self.knows.outcome() == Outcome::Dead).then(|| self.hint(Verb::Why, "why, and a way out")),
        );
        let rest =
            [(Verb::Replay, "replay"), (Verb::Rewind, "undo"), (Verb::Cancel, "menu"), (Verb::Quit, "quit")];
        hints.extend(rest.map(|(verb, label)| self.hint(verb, label)));
        hints
    }

    /// The key hints during play, beginning with what can be done on this very turn.
    fn hints_in_play(&self) -> Vec<KeyHint> {
        let (knows, view, is_heist) = (self.knows, self.knows.senses(), self.session.is_scored());
        let when = |applies: bool, verb, label: &str| applies.then(|| self.hint(verb, label));
        let is_by_a_door = knows.moves_at_hand().any(|command| matches!(command, Command::Close(_)));
        let can_steal = knows.moves_at_hand().any(|command| matches!(command, Command::Steal(_)));
        let minds = if self.session.is_ranked() && knows.level().minds == Minds::Open {
            "minds (practice)"
        } else {
            "minds"
        };
        let shortcut_hint = |(item, _, count): (Item, _, u32)| {
            let label = format!("{}×{count}", shortcut(item)?.action);
            Some(KeyHint::of(KeyAction::Use(item), label, self.settings))
        };
        let toss = knows.tools().find(|tool| tool.0 == Item::Gold).and_then(shortcut_hint);
        let trade = offers(knows).first().map(|offer| offer.label(knows));
        let is_on_a_habit = |it: Inspection| it.mood() == Mood::Curious || it.monster.mind.chore.is_some();
        let would_come = |it: Inspection| {
            it.runs(Routine::Investigate) && it.pos().is_near(view.pos(), Noise::KNOCK_CARRIES)
        };
        let here = [
            trade.map(|label| self.hint(Verb::Trade, &label)),
            (knows.turn() < 10).then(|| KeyHint::moves(&ARROWS, "move", self.settings)),
            when(view.tile(view.pos()) == Some(Tile::StairsDown), Verb::Down, "descend"),
            when(view.tile(view.pos()) == Some(Tile::StairsUp), Verb::Up, "climb"),
            when(self.session.may_give_up() && knows.turn() > 0, Verb::Up, "give up"),
            when(is_by_a_door, Verb::Close, "shut"),
            when(can_steal, Verb::Steal, "steal"),
            when(true, Verb::Wait, "wait"),
            toss.filter(|_| knows.read_minds().any(|it| it.runs(Routine::Covet))),
            when(knows.read_minds().any(is_on_a_habit), Verb::Watch, "watch"),
            when(knows.read_minds().any(would_come), Verb::Knock, "knock"),
            when(is_heist, Verb::Bide, "bide"),
            when(knows.level().kit.dash, Verb::Dash, "dash"),
        ];
        let shortcuts = knows.tools().filter(|tool| tool.0 != Item::Gold).map(shortcut_hint);
        let always = [
            when(knows.tools().any(|tool| shortcut(tool.0).is_none()), Verb::Tools, "tools"),
            when(is_heist, Verb::Explore, "explore"),
            when(is_heist && view.player().relics == 0, Verb::Relic, "prize"),
            when(!is_heist, Verb::Rewind, "undo"),
            when(true, Verb::Inspector, minds),
            when(knows.minds().nth(1).is_some(), Verb::NextMonster, "next"),
            when(!is_heist, Verb::Hint, "hint"),
            when(knows.sightings() > 0 && !is_heist, Verb::Why, "why"),
            when(true, Verb::Look, "look"),
            when(true, Verb::Quit, "quit"),
            when(true, Verb::Help, "help"),
        ];
        here.into_iter().chain(shortcuts).chain(always).flatten().collect()
    }
}
