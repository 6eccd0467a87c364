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
    ScriptError(Box<Remark>),
    /// The text completes a sentence that begins "the bot".
    BotNotCaught(String),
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
                trial.compare_with_reference(Game::new(reference, 0), case)
            }
            Judge::Slide => trial.check_slide(case),
            Judge::Trail => trial.check_trail(case),
            Judge::Route => trial.check_route(case),
            Judge::Links => trial.check_links(case),
            Judge::Catch => trial.check_catch(),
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

    /// Whether the monster is beside the thief. A case that judges movement ends there.
    fn has_arrived(&self) -> bool {
        self.game.ground().touches(self.pos(), self.thief())
    }

    /// Plays a turn, and returns whether the monster began or landed an attack. A refused move has no events.
    fn play(&mut self, command: Command) -> Result<bool, Finding> {
        self.from = self.pos();
        self.moves.push(command);
        let events = self.game.step(command).unwrap_or_default().events;
        if let Some(fault) = monster(&self.game).monster.decision.said.iter().find(|it| it.fault_at.is_some())
        {
            return Err(Finding::ScriptError(Box::new(fault.clone())));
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

    fn compare_with_reference(&mut self, mut reference: Game, case: &Case) -> Result<(), Finding> {
        for &command in &case.moves {
            let next = if let Command::Move(dir) = command { self.thief().step(dir) } else { self.thief() };
            // The comparison ends before the monster can be next to the thief, since attacks are not judged.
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

    fn check_slide(&mut self, case: &Case) -> Result<(), Finding> {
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

    fn check_trail(&mut self, case: &Case) -> Result<(), Finding> {
        let (mut trail, mut followed) = (vec![self.thief()], 0);
        for &command in &case.moves {
            self.play(command)?;
            trail.push(self.thief());
            trail.dedup();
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

    fn check_route(&mut self, case: &Case) -> Result<(), Finding> {
        let distances = case.walks_from(self.thief());
        let steps_from = |pos| distances.iter().find(|&&(tile, _)| tile == pos).map(|&(_, steps)| steps);
        for &command in &case.moves {
            self.play(command)?;
            let Some(steps) = steps_from(self.from) else { break };
            if steps_from(self.pos()) != Some(steps - 1) {
                let is_correct = |&&(tile, distance): &&(Pos, usize)| {
                    distance == steps - 1 && self.game.ground().touches(self.from, tile)
                };
                let correct: Vec<String> =
                    distances.iter().filter(is_correct).map(|(tile, _)| tile.to_string()).collect();
                let (from, thief, correct) = (self.from, self.thief(), correct.join(" or "));
                return Err(self.wrong(format!(
                    "step from {from} to {correct}, since the thief at {thief} is {steps} steps away"
                )));
            }
        }
        Ok(())
    }

    fn check_links(&mut self, case: &Case) -> Result<(), Finding> {
        let terrain = self.game.level().terrain.clone();
        let graph = terrain.graph();
        let Some(goal) = graph.point_at(self.thief()) else { return Ok(()) };
        let costs = graph.cheapest_from(goal);
        let cost_to_goal = |id: PointId| costs[id.index()].map_or(u32::MAX, |best| best.0);
        // The links from the monster's last control point that lie on a cheapest route.
        let mut best_links = Vec::new();
        for &command in &case.moves {
            if let Some(point) = graph.point_at(self.pos()) {
                let links = graph.point(point).links.iter();
                best_links = links
                    .filter(|link| graph.cost(link) + cost_to_goal(link.to) == cost_to_goal(point))
                    .collect();
            }
            self.play(command)?;
            let step_to = |to| self.from.dir_to(graph.point(to).pos).map(|dir| self.from.step(dir));
            let Some(&link) = best_links.iter().find(|link| step_to(link.to) == Some(self.pos())) else {
                let (link, point) = (best_links[0], graph.point(best_links[0].to));
                let deed = step_or_stay(self.from, step_to(link.to).unwrap_or(self.from));
                let (at, cost, rest) = (point.pos, graph.cost(link), cost_to_goal(link.to));
                return Err(self.wrong(format!(
                    "{deed}, towards the point at {at}: that link costs {cost}, and the rest of the way {rest}"
                )));
            };
            best_links = vec![link];
            if self.has_arrived() {
                break;
            }
        }
        Ok(())
    }

    fn check_catch(&mut self) -> Result<(), Finding> {
        let mut bot = BotName::Sneak.start(&self.game);
        while self.game.outcome() == Outcome::Playing && self.game.turn() < TURNS_TO_CATCH {
            let command =
                Some(bot.choose(&self.game)).filter(|&it| self.game.allows(it)).unwrap_or(Command::Wait);
            let has_attacked = self.play(command)?;
            if has_attacked {
                return Ok(());
            }
        }
        Err(Finding::BotNotCaught(if self.game.outcome() == Outcome::Won {
            "got away".into()
        } else {
            format!("kept clear for {TURNS_TO_CATCH} turns")
        }))
    }
}
