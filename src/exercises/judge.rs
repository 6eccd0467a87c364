//! Plays one case with a student's monster, and finds the first turn on which it goes wrong.

use super::cases::Case;
use super::catalogue::{Exercise, Judge};
use crate::ai::{Action, Reason, Remark};
use crate::bots::BotName;
use crate::game::{Command, Game, Happening, Inspection, Outcome};
use crate::grid::Pos;
use crate::level::Level;
use crate::text::count;
use crate::words::{self, Voice};
use crate::work::Budget;
use crate::world::{PointId, Tile};

const TURNS_TO_CATCH: u32 = 120;

pub enum Finding {
    /// What should have happened on the turn, and what did.
    Wrong {
        expected: String,
        happened: String,
    },
    Fault(Box<Remark>),
    /// The bot got away, or was never caught.
    Missed(&'static str),
    TooMuchWork,
}

/// The moves up to and including the turn of the finding.
pub struct Failure {
    pub moves: Vec<Command>,
    pub finding: Finding,
}

/// One game of a case.
struct Trial<'a> {
    game: Game,
    moves: Vec<Command>,
    /// Where the monster stood before the last turn.
    from: Pos,
    budget: Budget<'a>,
}

impl Exercise {
    pub(super) fn judge(&self, case: &Case, level: Level, budget: Budget) -> Option<Failure> {
        let game = Game::new(level, 0);
        let mut trial = Trial { from: monster(&game).pos(), game, moves: Vec::new(), budget };
        let result = match self.judge {
            Judge::Reference => {
                let reference =
                    Level::parse("reference", &self.level(case, None)).expect("a case is a valid level");
                trial.beside(Game::new(reference, 0), case)
            }
            Judge::Slide => trial.round_a_wall(case),
            Judge::Trail => trial.along_the_trail(case),
            Judge::Route => trial.by_a_shortest_way(case),
            Judge::Links => trial.by_the_cheapest_links(case),
            Judge::Catch => trial.against_the_bot(),
        };
        result.err().map(|finding| Failure { moves: trial.moves, finding })
    }
}

fn monster(game: &Game) -> Inspection<'_> {
    game.inspect().next().expect("each case has a monster, which cannot be felled before the trial ends")
}

fn step_or_stay(from: Pos, to: Pos) -> String {
    from.dir_to(to)
        .map_or(format!("stay at {from}"), |dir| format!("step {}, from {from} to {to}", dir.name()))
}

impl Trial<'_> {
    fn pos(&self) -> Pos {
        monster(&self.game).pos()
    }

    fn thief(&self) -> Pos {
        self.game.view().pos()
    }

    /// Whether the monster is beside the thief. Blows are no part of any task, so a case ends there.
    fn has_arrived(&self) -> bool {
        self.game.ground().touches(self.pos(), self.thief())
    }

    /// Plays a turn. It returns whether the monster went for the thief with a blow.
    fn play(&mut self, command: Command) -> Result<bool, Finding> {
        self.from = self.pos();
        self.moves.push(command);
        let events = self.game.step(command).unwrap_or_default().events;
        if let Some(fault) = monster(&self.game).monster.decision.said.iter().find(|it| it.fault_at.is_some())
        {
            return Err(Finding::Fault(Box::new(fault.clone())));
        }
        if self.budget.is_spent() {
            return Err(Finding::TooMuchWork);
        }
        Ok(events.iter().any(|event| matches!(event.what, Happening::WoundUp { .. } | Happening::Hit { .. })))
    }

    fn wrong(&self, expected: String) -> Finding {
        let it = monster(&self.game);
        let deed = match (self.from.dir_to(it.pos()), it.monster.decision.action) {
            (Some(dir), _) => format!("stepped {}, to {}", dir.name(), it.pos()),
            (None, Action::Step(to)) => format!("tried to step to {to}, and was blocked"),
            (None, _) => format!("stayed at {}", it.pos()),
        };
        let why = match it.monster.decision.said.last() {
            Some(remark) if it.routine().is_script() => format!("its reason was \"{}\"", remark.words),
            Some(remark) => format!("`answer` passed with \"{}\"", remark.words),
            None => "`answer` did not run".into(),
        };
        Finding::Wrong { expected, happened: format!("it {deed}; {why}") }
    }

    fn beside(&mut self, mut reference: Game, case: &Case) -> Result<(), Finding> {
        for &command in &case.moves {
            let next = if let Command::Move(dir) = command { self.thief().step(dir) } else { self.thief() };
            if self.pos().is_near(self.thief(), 1) || self.pos().is_near(next, 1) {
                break;
            }
            self.play(command)?;
            _ = reference.step(command);
            let model = monster(&reference);
            if model.pos() != self.pos() {
                let why = words::reason_as_sentence(model, Voice::for_onlooker(&reference));
                let bump = if model.bumped() { ", bumping into a wall" } else { "" };
                let (deed, routine, thief) =
                    (step_or_stay(self.from, model.pos()), model.routine(), self.thief());
                return Err(self.wrong(format!(
                    "{deed}{bump}, with the thief at {thief}. The built-in `{routine}` says: {why}"
                )));
            }
        }
        Ok(())
    }

    fn round_a_wall(&mut self, case: &Case) -> Result<(), Finding> {
        let mut walk = Vec::new();
        for &command in &case.moves {
            self.play(command)?;
            walk.push(self.pos().to_string());
            if self.has_arrived() {
                return Ok(());
            }
        }
        Err(Finding::Wrong {
            expected: format!(
                "be beside the thief, at {}, within {}",
                self.thief(),
                count(walk.len(), "turn")
            ),
            happened: format!("its last four turns ended at {}", walk[walk.len() - 4..].join(", then ")),
        })
    }

    fn along_the_trail(&mut self, case: &Case) -> Result<(), Finding> {
        let (mut trail, mut followed) = (vec![self.thief()], 0);
        for &command in &case.moves {
            self.play(command)?;
            trail.extend(Some(self.thief()).filter(|at| trail.last() != Some(at)));
            if matches!(monster(&self.game).monster.decision.reason, Reason::Asleep { .. }) {
                continue;
            }
            match trail[followed] {
                next if next == self.thief() => break,
                next if next == self.pos() => followed += 1,
                next => {
                    let why = if followed == 0 { "where the thief began" } else { "as the thief did" };
                    let water = if self.game.ground().tile(self.from) != Tile::Water {
                        ""
                    } else {
                        ", from water with no trail"
                    };
                    return Err(self.wrong(format!("{}, {why}{water}", step_or_stay(self.from, next))));
                }
            }
        }
        Ok(())
    }

    fn by_a_shortest_way(&mut self, case: &Case) -> Result<(), Finding> {
        let walks = case.walks_from(self.thief());
        let steps_from = |pos| walks.iter().find(|walk| walk.0 == pos).map(|walk| walk.1);
        for &command in &case.moves {
            self.play(command)?;
            let Some(steps) = steps_from(self.from) else { break };
            if steps_from(self.pos()) != Some(steps - 1) {
                let is_right = |walk: &&(Pos, usize)| {
                    walk.1 == steps - 1 && self.game.ground().touches(self.from, walk.0)
                };
                let right: Vec<String> =
                    walks.iter().filter(is_right).map(|walk| walk.0.to_string()).collect();
                let (from, thief, right) = (self.from, self.thief(), right.join(" or "));
                return Err(self.wrong(format!(
                    "step from {from} to {right}, since the thief at {thief} is {steps} steps away"
                )));
            }
        }
        Ok(())
    }

    fn by_the_cheapest_links(&mut self, case: &Case) -> Result<(), Finding> {
        let terrain = self.game.level().terrain.clone();
        let graph = terrain.graph();
        let Some(goal) = graph.point_at(self.thief()) else { return Ok(()) };
        let sums = graph.cheapest_from(goal);
        let sum_from = |id: PointId| sums[id.index()].map_or(u32::MAX, |best| best.0);
        // The points that it may rightly be walking to.
        let mut aims = Vec::new();
        for &command in &case.moves {
            if let Some(point) = graph.point_at(self.pos()) {
                let links = graph.point(point).links.iter();
                aims = links.filter(|link| graph.cost(link) + sum_from(link.to) == sum_from(point)).collect();
            }
            self.play(command)?;
            let step_to = |to| self.from.dir_to(graph.point(to).pos).map(|dir| self.from.step(dir));
            let Some(&link) = aims.iter().find(|link| step_to(link.to) == Some(self.pos())) else {
                let (link, point) = (aims[0], graph.point(aims[0].to));
                let deed = step_or_stay(self.from, step_to(link.to).unwrap_or(self.from));
                let (at, cost, rest) = (point.pos, graph.cost(link), sum_from(link.to));
                return Err(self.wrong(format!(
                    "{deed}, towards the point at {at}: that link costs {cost}, and the rest of the way {rest}"
                )));
            };
            aims = vec![link];
            if self.has_arrived() {
                break;
            }
        }
        Ok(())
    }

    fn against_the_bot(&mut self) -> Result<(), Finding> {
        let mut bot = BotName::Sneak.start(&self.game);
        while self.game.outcome() == Outcome::Playing && self.game.turn() < TURNS_TO_CATCH {
            let command =
                Some(bot.choose(&self.game)).filter(|&it| self.game.allows(it)).unwrap_or(Command::Wait);
            if self.play(command)? {
                return Ok(());
            }
        }
        Err(Finding::Missed(if self.game.outcome() == Outcome::Won {
            "got away"
        } else {
            "kept clear for 120 turns"
        }))
    }
}
