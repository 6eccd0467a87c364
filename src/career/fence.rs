//! The fence is the shop between jobs, which sells tools and knacks, and lends a habit.

use super::{Career, Ware};
use crate::ai::Routine;
use crate::dice::Purpose;
use crate::level::Knack;
use crate::world::Item;

const KNACKS_ON_SHOW: usize = 2;
const HABITS_ON_SHOW: usize = 2;
const LOAN_PRICE: u32 = 50;
/// The fence has this many of each tool.
const IN_STOCK: usize = 1;
const KNACK_PRICE: u32 = 200;
/// The price of each tool before the second job, which is when the fence opens.
/// Smoke is not sold, since it gets a thief past almost any obstacle with no trade.
const PRICES: [(Item, u32); 3] = [(Item::Stone, 40), (Item::Healing, 70), (Item::Lodestone, 90)];
/// The knacks that are sold or taught. A lockpick would undo whole obstacles, and every job gives the plans.
const KNACKS: [Knack; 6] = {
    use Knack::*;
    [LongReach, Keyhole, Haggler, Glance, Shade, Vanish]
};

impl Career {
    /// A tool's price rises by a third of its first price with each job, so it may pay to buy ahead.
    pub fn price(&self, ware: Ware) -> u32 {
        let item = match ware {
            Ware::Tool(item) => item,
            Ware::Knack(_) => return KNACK_PRICE,
            Ware::Habit(_) => return LOAN_PRICE,
        };
        let first = PRICES.iter().find(|it| it.0 == item).map_or(0, |it| it.1);
        let rises = u32::from(self.tier().number()).saturating_sub(2);
        (first + first * rises / 3).next_multiple_of(5)
    }

    /// Returns the wares on show, each with how many are left. A ware that is sold out stays in the list.
    pub fn fence(&self) -> Vec<(Ware, usize)> {
        let (tools, knacks) = self.stock();
        let tools = tools.into_iter().map(|item| (Ware::Tool(item), IN_STOCK));
        // The last knack is not for sale, since it is the reward for a job. See `knack_to_earn`.
        let on_show = KNACKS_ON_SHOW.min(knacks.len().saturating_sub(1));
        let knacks = knacks.into_iter().take(on_show).map(|knack| (Ware::Knack(knack), 1));
        let sold = |ware| self.bought.iter().filter(|&&it| it == ware).count();
        let loans = self
            .habits_to_lend()
            .into_iter()
            .map(|it| (Ware::Habit(it), usize::from(self.borrowed().is_none())));
        loans
            .chain(tools)
            .chain(knacks)
            .map(|(ware, stock)| (ware, stock.saturating_sub(sold(ware))))
            .collect()
    }

    /// The habit that the fence has lent for the coming job.
    pub fn borrowed(&self) -> Option<Routine> {
        self.bought.iter().find_map(|&it| if let Ware::Habit(habit) = it { Some(habit) } else { None })
    }

    /// Habits that the thief lacks, and that keepers do not refuse. There are none before the first job.
    fn habits_to_lend(&self) -> Vec<Routine> {
        let mut habits: Vec<Routine> = Routine::habits().filter(|_| !self.past.is_empty()).collect();
        self.dice(Purpose::Fence).shuffle(&mut habits);
        habits.retain(|it| !self.habits().contains(it) && !self.refused().contains(it));
        habits.truncate(HABITS_ON_SHOW);
        habits
    }

    /// Returns a knack that is not for sale, which is the reward for the board's hardest job.
    pub(super) fn knack_to_earn(&self) -> Option<Knack> {
        self.stock().1.pop()
    }

    /// Returns the tools on show, and the knacks that the player lacked after the last job. Both lists are empty
    /// before the first job.
    fn stock(&self) -> (Vec<Item>, Vec<Knack>) {
        if self.past.is_empty() {
            return Default::default();
        }
        let mut dice = self.dice(Purpose::Fence);
        let mut knacks = KNACKS.to_vec();
        dice.shuffle(&mut knacks);
        knacks.retain(|&knack| !self.knacks.contains(&knack) || self.bought.contains(&Ware::Knack(knack)));
        (PRICES.map(|it| it.0).into(), knacks)
    }

    pub fn buy(&mut self, ware: Ware) -> Result<(), &'static str> {
        if !self.fence().iter().any(|it| it.0 == ware && it.1 > 0) {
            return Err("The fence has no more of that.");
        }
        self.gold = self.gold.checked_sub(self.price(ware)).ok_or("You do not have enough gold for that.")?;
        self.spent = self.spent.saturating_add(self.price(ware));
        self.bought.push(ware);
        match ware {
            Ware::Tool(item) => self.stow(item),
            Ware::Knack(knack) => self.knacks.push(knack),
            Ware::Habit(_) => {}
        }
        Ok(())
    }
}
