//! The entrants of `sim`, and its league table over the levels of a pack.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::lab::sim::Tally;
use crate::text::{count, printable};
use crate::ui::columns::clip;

const LONGEST_NAME: usize = 20;

/// A program that plays under a name of its own.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub command: String,
}

impl Entrant {
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_a_name = |name: &str| {
            let is_a_word = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
            is_a_word && (1..=LONGEST_NAME).contains(&name.chars().count())
        };
        match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
            Some((name, command)) if is_a_name(name) && !command.is_empty() => {
                Ok(Self { name: name.into(), command: command.into() })
            }
            _ => Err(format!(
                "write NAME=COMMAND, with a name of up to {LONGEST_NAME} letters, digits, `-` and `_`"
            )),
        }
    }
}

/// Ranks the players by wins, then by unseen wins, and then by fewest turns in those wins.
/// `results` has each level's name, and each player's tally there.
pub fn print(players: &[String], results: &[(String, Vec<Tally>)], out: &mut impl Write) -> io::Result<()> {
    let total = |player: usize| {
        results.iter().map(|level| level.1[player].clone()).fold(Tally::default(), Tally::plus)
    };
    let totals: Vec<Tally> = (0..players.len()).map(total).collect();
    let merit = |&player: &usize| {
        (Reverse(totals[player].wins), Reverse(totals[player].wins_unseen), totals[player].turns_in_wins)
    };
    let mut order: Vec<usize> = (0..players.len()).collect();
    tiny_sort::stable::sort_by_key(&mut order, merit);

    let headings = ["place", "bot", "games", "wins", "unseen"].map(String::from);
    let mut rows =
        vec![headings.into_iter().chain(results.iter().map(|level| clip(&level.0, LONGEST_NAME))).collect()];
    for player in &order {
        let (place, Tally { games, wins, wins_unseen, .. }) =
            (1 + order.partition_point(|it| merit(it) < merit(player)), &totals[*player]);
        let figures = [*games, *wins, *wins_unseen]
            .into_iter()
            .chain(results.iter().map(|level| level.1[*player].wins));
        rows.push(
            [place.to_string(), players[*player].clone()]
                .into_iter()
                .chain(figures.map(|it| it.to_string()))
                .collect(),
        );
    }
    super::output::print_table(&rows, out)?;
    for (name, tally) in players.iter().zip(&totals) {
        for (cause, games) in &tally.forfeits {
            writeln!(out, "{name} lost {}: it {}", count(*games, "game"), printable(cause))?;
        }
    }
    Ok(())
}
