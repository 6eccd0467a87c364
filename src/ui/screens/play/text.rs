//! The words round the map while a game is played: the brief, prompts and warnings.

use ratatui::text::Line;

use super::choices;
use super::hints::hints;
use super::mode::Mode;
use crate::ai::Noise;
use crate::game::{Knowledge, Lock, Outcome, Refusal, Targeting};
use crate::level::Knack;
use crate::session::Session;
use crate::source::Report;
use crate::text::capitalised;
use crate::timeline::Preview;
use crate::ui::input::actions::Verb;
use crate::ui::scene::layout::Frame;
use crate::ui::scene::text::SceneText;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{report_lines, shorten, styled_lines};
use crate::words;

/// A job's brief is hidden after this many turns, to leave more room for the log.
const JOB_BRIEF_TURNS: u32 = 8;
/// After the first move, the brief is shown only if it leaves the log this many rows.
const MIN_LOG_ROWS: usize = 2;
/// The rows that the causes of a death may take.
const CAUSE_ROWS: usize = 7;

pub struct PlayText<'a> {
    pub session: &'a Session,
    pub knows: &'a Knowledge<'a>,
    pub mode: Mode,
    pub preview: Option<&'a Preview>,
    pub frame: Frame,
    pub settings: &'a Settings,
}

impl PlayText<'_> {
    pub fn words(&self, notice: Option<String>, broken_edit: Option<&Report>) -> SceneText {
        let (alerts, aside) = self.alerts(notice);
        let caption = match broken_edit {
            Some(report) => report_lines(report, self.frame.text_width(), self.settings),
            None => self.caption(alerts.len()),
        };
        let has_log = self.knows.outcome() != Outcome::Dead
            && broken_edit.is_none()
            && !matches!(self.mode, Mode::Picking(_));
        let size = self.frame.panel_size();
        let panel = match self.mode {
            Mode::Trading(offer) => offer.panel(self.knows, self.preview, size, self.settings),
            Mode::Choosing(selected) => choices::panel(
                &choices::all(self.session, self.knows),
                selected,
                self.knows,
                size,
                self.settings,
            ),
            _ => Vec::new(),
        };
        let (tag, hints) = (
            self.session.is_practice().then_some("unranked"),
            hints(self.session, self.knows, self.mode, self.settings),
        );
        SceneText { tag, caption, alerts, aside, panel, has_log, hints }
    }

    /// The alerts under the map, and any preview that goes in the inspector because the map would have to shrink for it.
    fn alerts(&self, notice: Option<String>) -> (Vec<Line<'static>>, Vec<Line<'static>>) {
        let is_moving = matches!(self.mode, Mode::Moving);
        let is_a_preview = notice.is_none() && self.preview.is_some();
        let notice = notice.or_else(|| self.prompt());
        let is_untold = |text: &String| notice.as_ref().is_none_or(|notice| !notice.contains(text));
        let blow = words::announced_blow(self.knows).filter(is_untold);
        let introduction = self
            .session
            .introduction()
            .filter(|_| is_moving && blow.is_none())
            .map(|it| format!("New: {}", it.0.text));
        let warning = is_moving.then(|| words::warning(self.knows)).flatten().filter(is_untold);
        let set = |text: &Option<String>, role| {
            text.iter().flat_map(|text| self.lines(text, role)).collect::<Vec<_>>()
        };
        let above =
            [set(&introduction, Role::Good), set(&self.session.trouble, Role::Bad), set(&blow, Role::Bad)]
                .concat();
        let (middle, below) = (set(&notice, Role::Key), set(&warning, Role::Warning));
        let is_crowded = above.len() + middle.len() + below.len() > self.frame.text_rows();
        match notice {
            Some(preview)
                if is_crowded && is_a_preview && self.knows.shows_minds() && !self.mode.has_a_panel() =>
            {
                (
                    [above, below].concat(),
                    styled_lines(&preview, Role::Key, self.frame.panel_size().0, self.settings),
                )
            }
            _ => ([above, middle, below].concat(), Vec::new()),
        }
    }

    fn lines(&self, text: &str, role: Role) -> Vec<Line<'static>> {
        styled_lines(text, role, self.frame.text_width(), self.settings)
    }

    fn caption(&self, alert_rows: usize) -> Vec<Line<'static>> {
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
            (None, _) if self.session.is_scored() && self.knows.turn() > JOB_BRIEF_TURNS => Vec::new(),
            (None, _) => self.brief(alert_rows),
        }
    }

    /// Before the first move, the map shrinks to make room for the brief. Later the brief is shown only if it fits
    /// whole.
    fn brief(&self, alert_rows: usize) -> Vec<Line<'static>> {
        let mut lines =
            self.lines(&self.settings.keys.spell_out(&words::briefing(self.knows.level())), Role::Brief);
        if self.knows.turn() == 0 && matches!(self.mode, Mode::Moving) {
            let more = format!("… {} shows the rest.", self.settings.keys.name(Verb::Messages));
            let rows = self.frame.most_text_rows().saturating_sub(alert_rows).max(1);
            shorten(&mut lines, rows, self.settings.theme.span(Role::Faint, more).into());
        } else if lines.len() + alert_rows.max(MIN_LOG_ROWS) > self.frame.text_rows() {
            lines.clear();
        }
        lines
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
            if line.width() + key.width() + name.width() > self.frame.text_width().into() {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([key, name, "  ".into()]);
        }
        lines.push(line);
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
                // `NoSuchRoutine` is not a failure here, since the player picks the routine next.
                Some((command, Ok(()) | Err(Refusal::NoSuchRoutine))) => {
                    format!("{}? {preview}", capitalised(&words::order(command, here)))
                }
                Some((_, Err(Refusal::TooFar))) => {
                    let reach = cursor.targeting().map_or(0, Targeting::reach);
                    format!("That is too far: it reaches {}.", crate::text::count(reach, "tile"))
                }
                Some((_, Err(refusal))) => words::refusal(refusal),
                None if self.preview.is_some() => preview.into(),
                None => format!("{}: {}", cursor.pos.without_storey(), words::look(self.knows, cursor.pos)),
            },
        })
    }
}
