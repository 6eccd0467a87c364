//! Choosing a trade: the keys, and the panel that shows the monster's list as it would be.

use ratatui::text::Line;

use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Inspection, Knowledge, Trade};
use crate::timeline::Preview;
use crate::ui::columns::clip;
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::Gesture;
use crate::ui::scene::looks::HABIT;
use crate::ui::scene::panel::{
    as_listed, explain_the_habit_mark, first_that_fits, held_habits, name_width, routine_rows,
};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{shorten, styled_lines};
use crate::words::{self, STRUCK_OUT, Voice};

/// The trade that Enter would make.
#[derive(Clone, Copy)]
pub struct Offer {
    partner: MonsterId,
    give: Routine,
    take: Routine,
}

/// One allowed trade for each monster, nearest first. Monsters that have already traded come last.
pub fn offers(knows: &Knowledge) -> Vec<Offer> {
    let offer = |(it, Trade { give, take, .. }): (Inspection, Trade)| Offer { partner: it.id(), give, take };
    let mut offers: Vec<Offer> = knows.trades().into_iter().map(offer).collect();
    // A habit that the player lacks is preferred, since taking one that they hold would leave them with two of it.
    let held = &knows.senses().player().habits;
    for with_one in offers.chunk_by_mut(|a, b| a.partner == b.partner) {
        tiny_sort::stable::sort_by_key(with_one, |offer| held.contains(&offer.take));
    }
    offers.dedup_by_key(|offer| offer.partner);
    tiny_sort::stable::sort_by_key(&mut offers, |offer| offer.is_a_trade_back(knows));
    offers
}

/// The choice that is `by` places on from `current`, wrapping at either end.
fn cycled<T: Copy + PartialEq>(choices: &[T], current: T, by: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current);
    index.map_or(current, |index| choices[(index as i32 + by).rem_euclid(choices.len() as i32) as usize])
}

impl Offer {
    pub fn partner<'a>(self, knows: &Knowledge<'a>) -> Option<Inspection<'a>> {
        knows.imagined().inspect_one(self.partner)
    }

    pub fn is_a_trade_back(self, knows: &Knowledge) -> bool {
        self.partner(knows).is_some_and(|it| it.monster.mind.overrides.traded.is_some())
    }

    /// The label of the trade key on the hint line.
    pub fn label(self, knows: &Knowledge) -> String {
        let deed = if self.is_a_trade_back(knows) { "trade back" } else { "trade" };
        format!("{deed} with {}", clip(&Voice::of(knows).name(self.partner), 20))
    }

    pub fn command(self, knows: &Knowledge) -> Option<Command> {
        Some(self.partner(knows)?.trade(self.give, self.take))
    }

    /// Up and down choose the monster's habit, left and right choose the player's, and Tab chooses the monster.
    pub fn steered(self, gesture: Gesture, knows: &Knowledge) -> Self {
        let other_partner = |by| {
            let offers = offers(knows);
            let partners: Vec<MonsterId> = offers.iter().map(|offer| offer.partner).collect();
            let next = cycled(&partners, self.partner, by);
            offers.into_iter().find(|offer| offer.partner == next && next != self.partner).unwrap_or(self)
        };
        match gesture.action() {
            Some(KeyAction::Move(dir)) => {
                let its: Vec<Routine> =
                    self.partner(knows).into_iter().flat_map(Inspection::habits).collect();
                let (held, (dx, dy)) = (&knows.senses().player().habits, dir.delta());
                Self { give: cycled(held, self.give, dx), take: cycled(&its, self.take, dy), ..self }
            }
            Some(KeyAction::Do(Verb::Inspector | Verb::NextMonster)) => other_partner(1),
            Some(KeyAction::Do(Verb::PreviousMonster)) => other_partner(-1),
            _ => self,
        }
    }

    /// The lines of the side panel, which is `columns` wide and `rows` high.
    pub fn panel(
        self,
        knows: &Knowledge,
        preview: Option<&Preview>,
        (columns, rows): (u16, usize),
        settings: &Settings,
    ) -> Vec<Line<'static>> {
        let Some(it) = self.partner(knows) else { return Vec::new() };
        let set = |text: &str, role| styled_lines(text, role, columns, settings);
        let mut title = set(&format!("Trade with {}", Voice::of(knows).name(self.partner)), Role::Key);
        if it.habits().any(|habit| habit != self.take) {
            explain_the_habit_mark(&mut title[0], columns, settings);
        }
        let outcome = match knows.senses().check(it.trade(self.give, self.take)) {
            Ok(()) => {
                let closing =
                    if self.is_a_trade_back(knows) { "After this, this mind trades no more. " } else { "" };
                set(&format!("{closing}{}", preview.map_or("", |it| &it.sentence)), Role::Warning)
            }
            Err(refusal) => set(&words::refusal(refusal), Role::Bad),
        };
        let [all, habits] = [true, false].map(|has_all| self.list(it, has_all, columns, settings));
        let (held, blank) = (held_habits(knows, Some(self.give), columns, settings), [Line::default()]);
        let terms = set(&format!("Give {}, take {}.", self.give, self.take), Role::Text);
        let layouts = [
            vec![&title[..], &terms, &blank, &all, &blank, &held, &blank, &outcome],
            vec![&title, &terms, &all, &held, &blank, &outcome],
            vec![&title, &all, &held, &blank, &outcome],
            vec![&title, &habits, &held, &outcome],
        ];
        let mut lines = first_that_fits(layouts, rows);
        shorten(&mut lines, rows, settings.theme.span(Role::Faint, "…").into());
        lines
    }

    /// A row for each habit, or for every routine if `has_all`. The offered habit goes under the one that it would
    /// replace.
    fn list(self, it: Inspection, has_all: bool, columns: u16, settings: &Settings) -> Vec<Line<'static>> {
        let row = |mark: char, routine: Routine, role: Role| {
            let trigger = if !it.monster.mind.overrides.struck.contains(&routine) || mark == '+' {
                routine.spec().trigger
            } else {
                STRUCK_OUT
            };
            let trigger_role = if role == Role::Text { Role::Faint } else { Role::Text };
            routine_rows(
                (mark, routine.name(), role),
                (trigger, trigger_role),
                (columns, name_width(it, Some(self.give))),
                settings,
            )
        };
        let rows = |&routine: &Routine| match it.habits().any(|habit| habit == routine) {
            true if routine == self.take => {
                [row('−', routine, Role::Bad), row('+', self.give, Role::Good)].concat()
            }
            true => row(HABIT, routine, Role::Habit),
            false if has_all => row(' ', as_listed(it, routine), Role::Text),
            false => Vec::new(),
        };
        it.list().iter().flat_map(rows).collect()
    }
}
