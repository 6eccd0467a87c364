//! Whole careers played by a bot.

use serde::Serialize;
use strum::VariantArray;

use super::sim::{TURNS_PER_STOREY, play_out};
use crate::bots::BotName;
use crate::career::{Career, JOBS, Thief, Ware};
use crate::game::{Game, Outcome};
use crate::generate::Heist;
use crate::timeline::Timeline;
use crate::world::Item;

/// Every figure is a sum, so that runs can be added.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Careers {
    pub games: u64,
    pub wins: u64,
    /// How many careers ended at each job, by death or by running out of turns.
    pub lost_at: [u64; JOBS],
    pub earned: u64,
}

impl Careers {
    pub fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            lost_at: std::array::from_fn(|job| self.lost_at[job] + other.lost_at[job]),
            earned: self.earned + other.earned,
        }
    }
}

pub fn play_job(game: Game, bot: BotName, turn_limit: Option<u32>) -> Timeline {
    let turns = turn_limit.unwrap_or(TURNS_PER_STOREY * game.level().terrain.layout().storeys as u32);
    let mut player = bot.start(&game);
    play_out(game, &mut player, turns, |_, _| {}).0
}

/// Plays one career. The seed picks the thief, and the bot always takes the first job on the board.
pub fn play(seed: u64, bot: BotName, turn_limit: Option<u32>) -> Careers {
    let (mut career, mut sums) = (Career::new(seed), Careers { games: 1, ..Careers::default() });
    career.choose_thief(Thief::VARIANTS[(seed % Thief::VARIANTS.len() as u64) as usize]);
    for job in 0..JOBS {
        shop(&mut career);
        let heist = Heist::new(career.board().remove(0));
        let timeline = play_job(Game::new(career.take(&heist), heist.terms.seed), bot, turn_limit);
        career.settle(&timeline);
        if timeline.now().outcome() != Outcome::Won {
            sums.lost_at[job] = 1;
            break;
        }
    }
    Careers { wins: u64::from(sums.lost_at == [0; JOBS]), earned: career.score().into(), ..sums }
}

/// Buys healing, armour and invisibility first, then one of each tool that the bot lacks, and then knacks.
fn shop(career: &mut Career) {
    let has = |career: &Career, item| career.kit().any(|it| it.0 == item);
    let wants: [fn(Ware) -> bool; 3] = [
        |ware| matches!(ware, Ware::Tool(Item::Healing | Item::Armour | Item::Invisibility)),
        |ware| matches!(ware, Ware::Tool(item) if item != Item::Bolts),
        |ware| matches!(ware, Ware::Knack(_)),
    ];
    for is_wanted in wants {
        for (ware, _) in career.fence().into_iter().filter(|it| is_wanted(it.0)) {
            if !matches!(ware, Ware::Tool(item) if has(career, item)) {
                // A ware that costs too much is skipped.
                let _ = career.buy(ware);
            }
        }
    }
}
