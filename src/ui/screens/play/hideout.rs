//! The screen between a career's jobs, which lists the thieves, the jobs and wares on offer, or the final results.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::grid::Dir;
use crate::session::{Choice, Hideout, Intent, Offer};
use crate::ui::columns::{clip, pad, width};
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::scene::map::thumbnail;
use crate::ui::screen::Request;
use crate::ui::screens::page::Page;
use crate::ui::screens::{help, pages};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, hint_line, put_lines, shorten, styled_lines};

const WIDEST: u16 = 104;
const LIST_WIDTH: u16 = 32;

pub struct HideoutScreen {
    hideout: Hideout,
    selected: usize,
    /// The first row of the list that is in view.
    top: usize,
    news: Vec<Line<'static>>,
    body: Rect,
    list: Rect,
}

impl HideoutScreen {
    /// Lays the page out. `before` is the previous screen, whose selection is kept if it showed the same page.
    pub fn new(
        hideout: Hideout,
        before: Option<Self>,
        notices: &[(&str, Role)],
        area: Rect,
        settings: &Settings,
    ) -> Self {
        let before = before.filter(|it| it.hideout.news == hideout.news);
        let (selected, top) = before.map_or((0, 0), |it| (it.selected, it.top));
        let width = (area.width - 2).min(WIDEST);
        let body = Rect::new((area.width - width) / 2, 1, width, area.height - 2);
        let told = [(hideout.news.as_str(), Role::Warning), (&hideout.standing, Role::Habit)]
            .into_iter()
            .chain(notices.iter().copied());
        let mut news: Vec<Line> =
            told.flat_map(|(text, role)| styled_lines(text, role, width, settings)).collect();
        news.resize(news.len().min(6) + 1, Line::default());
        let above = news.len() as u16;
        let list = Rect { y: body.y + above, height: body.height - above, width: LIST_WIDTH, ..body };
        let mut screen = Self { hideout, selected, top, news, body, list };
        let row = screen.rows().iter().position(|row| *row == HideoutRow::Offer(selected)).unwrap_or(0);
        // A heading just above the selected row is scrolled into view with it.
        screen.top = top.clamp((row + 1).saturating_sub(list.height.into()), row.saturating_sub(1));
        screen
    }

    fn rows(&self) -> Vec<HideoutRow> {
        let (offers, mut rows) = (&self.hideout.offers, Vec::new());
        for (index, offer) in offers.iter().enumerate() {
            if index == 0 || offers[index - 1].heading != offer.heading {
                rows.push(HideoutRow::Heading(offer.heading));
            }
            rows.push(HideoutRow::Offer(index));
        }
        rows
    }

    fn choose(&self) -> Request {
        Request::Ask(Intent::Choose(self.hideout.offers[self.selected].choice))
    }

    fn page_of_the_selected(&self) -> Page {
        let offer = &self.hideout.offers[self.selected];
        let text = offer.about.join("\n\n");
        Page::new(offer.heading, move |width, settings| styled_lines(&text, Role::Text, width, settings))
    }

    pub fn react(&mut self, gesture: Gesture) -> Request {
        let rows = gesture.scroll(self.list.height.into()).unwrap_or(0);
        self.selected = moved(self.selected, rows, self.hideout.offers.len());
        match (gesture, gesture.verb()) {
            (Gesture::Click(at), _) if self.list.contains(at) => {
                // A first click only selects, since gold is at stake.
                match self.rows().get(self.top + usize::from(at.y - self.list.y)) {
                    Some(&HideoutRow::Offer(index)) if index == self.selected => return self.choose(),
                    Some(&HideoutRow::Offer(index)) => self.selected = index,
                    _ => {}
                }
                Request::Nothing
            }
            (_, Some(Verb::Confirm)) => self.choose(),
            (_, Some(Verb::Cancel)) => Request::Menu.after_saving(),
            (_, Some(Verb::Messages)) => Request::open(self.page_of_the_selected()),
            (_, Some(Verb::Help)) => Request::open(help::page()),
            (_, Some(Verb::Bestiary)) => Request::open(pages::bestiary(crate::level::Bestiary::built_in())),
            _ => Request::Nothing,
        }
    }

    fn line(&self, row: &HideoutRow, settings: &Settings) -> Line<'static> {
        let index = match *row {
            HideoutRow::Heading(heading) => return settings.theme.span(Role::Title, heading).into(),
            HideoutRow::Offer(index) => index,
        };
        let Offer { label, note, is_open, .. } = &self.hideout.offers[index];
        let room = usize::from(LIST_WIDTH).saturating_sub(2 + width(note));
        let (mark, roles) = match is_open {
            _ if index == self.selected => ('▸', [Role::Selected; 2]),
            true => (' ', [Role::Text, Role::Loot]),
            false => (' ', [Role::Faint; 2]),
        };
        let label = settings.theme.span(roles[0], format!("{mark}{} ", pad(&clip(label, room), room)));
        vec![label, settings.theme.span(roles[1], note.clone())].into()
    }

    pub fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let (theme, offer, rows) = (&settings.theme, &self.hideout.offers[self.selected], self.rows());
        let title = theme.span(Role::Title, self.hideout.title.clone()).into();
        put_lines([&title], Rect { y: 0, ..self.body }, buffer);
        theme.band(0, buffer);
        put_lines(&self.news, self.body, buffer);
        let list: Vec<Line> = rows[self.top..].iter().map(|row| self.line(row, settings)).collect();
        put_lines(&list, self.list, buffer);
        let side = Rect { x: self.list.right() + 2, width: self.body.width - LIST_WIDTH - 2, ..self.list };
        draw_offer(offer, side, settings, buffer);

        let deed = match offer.choice {
            Choice::Job(_) => "take this job",
            Choice::Buy(_) => "buy",
            Choice::Replay(_) => "replay",
            Choice::Thief(_) | Choice::AnotherThief => "choose",
            Choice::AnotherCareer => "another career",
        };
        let has_more = self.top + usize::from(self.list.height) < rows.len();
        let scroll = if has_more { "move (more below)" } else { "move" };
        let mut hints = vec![KeyHint::moves(&[Dir::N, Dir::S], scroll, settings)];
        let rest = [
            (Verb::Confirm, deed),
            (Verb::Bestiary, "bestiary"),
            (Verb::Cancel, "menu"),
            (Verb::Quit, "quit"),
        ];
        hints.extend(rest.map(|(verb, label)| KeyHint::of(verb, label, settings)));
        hint_line(&hints, settings, buffer);
    }
}

/// Draws the fullest form of the offer's text that leaves room for its picture, or else the fullest that fits alone.
fn draw_offer(offer: &Offer, side: Rect, settings: &Settings, buffer: &mut Buffer) {
    let (theme, rows) = (&settings.theme, usize::from(side.height));
    let set = |text: &str| styled_lines(text, Role::Text, side.width, settings);
    let unspaced = |texts: &[String]| texts.iter().flat_map(|text| set(text)).collect::<Vec<Line>>();
    let more =
        Line::from(theme.span(Role::Faint, format!("… {} tells more.", settings.keys.name(Verb::Messages))));
    let shortest = match &offer.summary {
        Some(summary) => [unspaced(summary), vec![more.clone()]].concat(),
        None => set(&offer.about.join(" ")),
    };
    let forms = [set(&offer.about.join("\n\n")), unspaced(&offer.about), shortest];
    let fullest_in = |rows: usize| forms.iter().find(|form| form.len() <= rows);
    let with_a_picture = offer.picture.as_ref().and_then(|level| {
        let height = thumbnail::size(level, theme).height;
        Some((level, height, fullest_in(rows.checked_sub(height.into())?)?))
    });
    if let Some((level, height, text)) = with_a_picture {
        thumbnail::draw(level, Rect { height, ..side }, theme, buffer);
        let above = height + u16::from(text.len() + usize::from(height) < rows);
        put_lines(text, Rect { y: side.y + above, height: side.height - above, ..side }, buffer);
    } else {
        let mut text = fullest_in(rows).unwrap_or(&forms[2]).clone();
        shorten(&mut text, rows, more);
        put_lines(&text, side, buffer);
    }
}

#[derive(PartialEq)]
enum HideoutRow {
    Heading(&'static str),
    Offer(usize),
}
