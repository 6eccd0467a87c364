//! An oracle for the reasons that travel gives. It reads each sentence as a player would, and tries it against
//! the rules by playing moves on copies of the game. It uses none of travel's code, nor the marks of hazards.

use std::collections::BTreeSet;

use lastknown::internals::ai::{MonsterId, Routine};
use lastknown::internals::game::{Happening, Inspection, Knowledge, Mood, Outcome};
use lastknown::internals::level::Knack;
use lastknown::internals::session::{Journey, Session};
use lastknown::internals::words::{self, Voice, bearing};
use lastknown::internals::world::Tile;
use lastknown::{Command, Dir, Game, Item, Pos};

const NEAR: u32 = 6;

/// Panics unless every sentence is known to it and true. `turns` is the game before and after each step.
#[track_caller]
pub fn check(said: &str, journey: Journey, turns: &[Game], session: &Session) {
    let facts = Facts { journey, turns, session, game: session.whole_game(), knows: session.view().knows };
    let lowered = said.to_lowercase();
    let context = || format!("{said:?} on turn {} of {journey:?}, at {}", facts.game.turn(), facts.here());
    for sentence in lowered.trim_end_matches('.').split(". ") {
        let verdict = facts.judge(sentence.trim_start_matches("you stop: "));
        assert_eq!(verdict, Some(true), "{sentence:?} in {}", context());
    }
    if !harms(facts.game, Command::Wait).is_empty() {
        let names_a_threat =
            ["stay here", " is after you", " will strike your tile"].iter().any(|it| said.contains(it));
        let gives_a_move = ["It is safe to", "No step is safe"].iter().any(|it| said.contains(it));
        assert!(
            names_a_threat && gives_a_move && !lowered.contains("to wait"),
            "a danger is untold: {}",
            context()
        );
    }
}

/// What each monster would do to the player after this move, as the verb that travel uses.
fn harms(game: &Game, command: Command) -> Vec<(&'static str, MonsterId)> {
    let mut after = game.clone();
    let Ok(report) = after.step(command) else { return Vec::new() };
    let contact = |what| match what {
        Happening::Hit { id, .. } => Some(("strike", id)),
        Happening::RanInto { id, .. } => Some(("walk into", id)),
        _ => None,
    };
    let seers = after.inspect().filter(|it| it.sees_player() && after.outcome() != Outcome::Won);
    report.events.iter().filter_map(|it| contact(it.what)).chain(seers.map(|it| ("see", it.id()))).collect()
}

fn after(game: &Game, command: Command) -> Game {
    let mut after = game.clone();
    let _ = after.step(command);
    after
}

fn dir_named(name: &str) -> Option<Dir> {
    Dir::ALL.into_iter().find(|dir| dir.name() == name)
}

struct Facts<'a> {
    journey: Journey,
    turns: &'a [Game],
    session: &'a Session,
    game: &'a Game,
    knows: Knowledge<'a>,
}

impl Facts<'_> {
    fn here(&self) -> Pos {
        self.game.view().pos()
    }

    fn judge(&self, sentence: &str) -> Option<bool> {
        let judges = [Self::of_monsters, Self::of_moves, Self::of_waiting, Self::of_sights, Self::of_ways];
        judges.into_iter().find_map(|judge| judge(self, sentence))
    }

    fn name(&self, id: MonsterId) -> String {
        Voice::of(&self.knows).name(id).to_lowercase()
    }

    /// Whether some monster passes the test and goes by this name. One whose place is unknown has no name.
    fn any(&self, name: &str, test: impl Fn(Inspection) -> bool) -> bool {
        self.game.inspect().any(|it| {
            let is_known = self.knows.monsters().any(|known| known.id == it.id());
            name == if is_known { self.name(it.id()) } else { "something".into() } && test(it)
        })
    }

    fn known(&self) -> impl Iterator<Item = Inspection<'_>> {
        self.game.inspect().filter(|it| self.knows.monsters().any(|known| known.id == it.id()))
    }

    /// Whether the test held of a monster of this name on any turn of the game so far.
    fn ever(&self, name: &str, test: impl Fn(Inspection) -> bool) -> bool {
        let mut game = Game::new(self.game.shared_level(), self.game.state().seed);
        let holds = |game: &Game| game.inspect().any(|it| self.name(it.id()) == name && test(it));
        holds(&game) || self.session.moves().iter().any(|it| game.step(it.command).is_ok() && holds(&game))
    }

    fn last_turn_had(&self, test: impl Fn(Happening) -> bool) -> bool {
        let turn = self.game.turn();
        self.session.view().messages(turn..=turn, None).any(|it| test(it.what))
    }

    /// The move that these words mean, if the rules allow it and it does what the words say.
    fn command(&self, deed: &str) -> Option<Command> {
        let (verb, last) = deed.rsplit_once(' ')?;
        let ahead = || Some(self.game.ground().tile(self.here().step(dir_named(last)?)));
        let command = match verb {
            "stay" => Command::Wait,
            "take the stairs" => last.parse().ok()?,
            "go" if ahead()?.is_passable() => Command::Move(dir_named(last)?),
            "open the door to the" if ahead()?.is_shut() => Command::Move(dir_named(last)?),
            "put out the lamp to the" if ahead()? == Tile::Lamp => Command::Move(dir_named(last)?),
            "dash" => Command::Dash(dir_named(last)?),
            "shut the door to the" => Command::Close(dir_named(last)?),
            _ => return None,
        };
        self.game.allows(command).then_some(command)
    }

    fn of_monsters(&self, sentence: &str) -> Option<bool> {
        let here = self.here();
        let can_harm = |it: Inspection| {
            it.kind().calls > 0 || it.routines().any(|it| it.strikes() || it == Routine::SoundAlarm)
        };
        Some(if let Some(name) = sentence.strip_suffix(" is after you") {
            let senses_them =
                |it: Inspection| !it.monster.mind.is_fooled && it.monster.radar.is_none_or(|at| at == here);
            self.any(name, |it| it.mood() == Mood::Chasing && can_harm(it) && senses_them(it))
        } else if let Some(name) = sentence.strip_suffix(" is on the alert") {
            self.any(name, |it| it.monster.mind.is_alert() && can_harm(it))
        } else if let Some(name) = sentence.strip_suffix(" is awake") {
            self.any(name, |it| it.mood() != Mood::Asleep)
        } else if let Some(names) = sentence.strip_suffix(" will strike your tile unless you step off it") {
            let mut names = names.split(" and ").flat_map(|names| names.split(", "));
            names.all(|name| self.any(name, |it| it.monster.mind.blow == Some(here)))
        } else if let Some((subject, turns)) = sentence.split_once(" and blind for ") {
            let left: u32 = turns.split_once(' ')?.0.parse().ok()?;
            let is_blind = |it: Inspection| {
                it.gaze().is_empty() && it.monster.mind.chore.is_some_and(|it| it.left == left)
            };
            self.any(subject.split_once(" is ")?.0, is_blind)
        } else if let Some(name) = sentence.strip_suffix(" is in the way") {
            self.any(name, |it| it.pos().is_near(here, 1))
        } else if let Some(rest) = sentence.strip_suffix(" has you on its radar") {
            let steps = Dir::ALL.map(|dir| after(self.game, Command::Move(dir)));
            let senses = |game: &Game, id| {
                game.inspect_one(id).is_some_and(|it| it.monster.radar == Some(game.view().pos()))
            };
            self.any(rest.strip_prefix("one more step, and ")?, |it| {
                it.runs(Routine::Hunt)
                    && !senses(&after(self.game, Command::Wait), it.id())
                    && steps.iter().any(|game| senses(game, it.id()))
            })
        } else if let Some(name) = sentence.strip_suffix(" is near, so go on a step at a time") {
            self.any(name, |it| it.mood() != Mood::Asleep && it.pos().is_near(here, 4))
        } else {
            let rest = sentence.strip_prefix("the way on leads through the door that was shut on ")?;
            let was_roused = |it: Inspection| it.mood() != Mood::Calm && can_harm(it);
            self.is_barred_by(|pos| self.knows.tile(pos).is_some_and(Tile::is_shut))
                && self.ever(rest.split_once(", which")?.0, was_roused)
        })
    }

    fn of_moves(&self, sentence: &str) -> Option<bool> {
        let is_free = |dir| self.game.inspect().all(|it| it.pos() != self.here().step(dir));
        let no_step_is_safe = || {
            let mut steps = Dir::ALL.into_iter().filter(|&dir| is_free(dir)).map(Command::Move);
            steps.all(|step| !self.game.allows(step) || !harms(self.game, step).is_empty())
        };
        Some(if let Some(deed) = sentence.strip_prefix("it is safe to ") {
            harms(self.game, self.command(deed)?).is_empty()
        } else if let Some(deed) = sentence.strip_prefix("no step is safe, but no blow lands if you ") {
            no_step_is_safe() && harms(self.game, self.command(deed)?).iter().all(|harm| harm.0 != "strike")
        } else if sentence == "no step is safe" {
            no_step_is_safe()
        } else if let Some((name, deed)) = sentence.split_once(" could corner you if you ") {
            // The player knows only of these monsters, and is caught if they then stand still.
            let mut game = after(self.knows.imagined(), self.command(deed)?);
            let mut caught = harms(self.knows.imagined(), self.command(deed)?);
            for _ in 0..6 {
                caught.extend(harms(&game, Command::Wait));
                game = after(&game, Command::Wait);
            }
            self.any(name, |it| caught.iter().any(|harm| harm.1 == it.id()))
        } else if let Some(name) = sentence.strip_prefix("the best way now leads back ") {
            let back = self.here().step(dir_named(name)?);
            self.turns.iter().any(|game| game.view().pos() == back)
        } else {
            let (threat, deeds) = sentence.split_once(" you if you ")?;
            let (name, verb) = threat.split_once(" will ")?;
            let commands: Vec<Command> =
                deeds.split(", or ").map(|deed| self.command(deed)).collect::<Option<_>>()?;
            self.any(name, |it| {
                commands.iter().all(|&command| harms(self.game, command).contains(&(verb, it.id())))
            })
        })
    }

    fn of_waiting(&self, sentence: &str) -> Option<bool> {
        let (here, view) = (self.here(), self.game.view());
        let can_stay = || harms(self.game, Command::Wait).is_empty();
        // No known monster near the player has come nearer in the last turn, nor does in the next.
        let none_nears = || {
            let (before, next) =
                (&self.turns[self.turns.len() - 2], after(self.knows.imagined(), Command::Wait));
            let gap = |game: &Game, id| game.inspect_one(id).map(|it| it.pos().squared_distance(here));
            let mut near = self.known().filter(|it| it.pos().is_near(here, NEAR)).map(|it| it.id());
            near.all(|id| gap(before, id) <= gap(self.game, id) && gap(self.game, id) <= gap(&next, id))
                && view.footsteps().is_empty()
        };
        Some(match sentence {
            "the watch has passed" => {
                can_stay() && none_nears() && self.known().all(|it| it.mood() != Mood::Chasing)
            }
            "all is calm again" => can_stay() && self.game.inspect().all(|it| !it.monster.mind.is_alert()),
            "all is calm again, as far as you know" => {
                can_stay() && self.known().all(|it| !it.monster.mind.is_alert())
            }
            "nothing stirs near you" => {
                let stood = |it: Inspection, game: &Game| {
                    game.inspect_one(it.id()).map(|it| it.pos()) == Some(it.pos())
                };
                let mut near = self.known().filter(|it| it.pos().is_near(here, NEAR));
                let lately = &self.turns[self.turns.len() - 8..];
                near.all(|it| lately.iter().all(|game| stood(it, game))) && view.footsteps().is_empty()
            }
            "to wait on, ask again" => can_stay(),
            _ if let Some(rest) = sentence.strip_prefix("you have waited for ") => {
                rest == format!("{} turns", self.turns.len() - 1)
            }
            _ => {
                let dir =
                    dir_named(sentence.strip_prefix("nobody watches the ")?.strip_suffix(" door now")?)?;
                // A thief who stood in the open doorway on the next turn would not be seen.
                let (door, mut state) = (here.step(dir), self.game.state().clone());
                if self.game.ground().tile(door).is_shut() {
                    state.world.doors.toggle(door);
                }
                (state.player.pos, state.player.invisible, state.player.hiding) = (door, 0, None);
                let in_the_door = Game::resume(self.game.shared_level(), state);
                self.game.ground().tile(door).is_door()
                    && harms(&in_the_door, Command::Wait).iter().all(|harm| harm.0 != "see")
                    && harms(self.game, Command::Move(dir)).is_empty()
                    && none_nears()
            }
        })
    }

    fn of_sights(&self, sentence: &str) -> Option<bool> {
        let (here, view, voice) = (self.here(), self.game.view(), Voice::of(&self.knows));
        let tile = |pos| words::tile(self.game.ground().tile(pos)).0;
        let around = || Dir::ALL.map(|dir| here.step(dir)).into_iter();
        Some(match sentence {
            "you hear footsteps" => !view.footsteps().is_empty(),
            "you can be seen again" => {
                view.player().invisible == 0 && self.turns[0].view().player().invisible > 0
            }
            "a bell has rung" => self.last_turn_had(|what| matches!(what, Happening::Rang { .. })),
            "you are there" if self.journey == Journey::ToItem => {
                self.turns[0].state().world.items.at(here).count() > 0
            }
            "you are there" => self.is_goal(here),
            "you stop at a side passage" => {
                around().filter(|&pos| !self.game.ground().tile(pos).is_solid()).count() > 2
            }
            "you stop at a corner, which cannot be cut" => {
                matches!(self.journey, Journey::Run(_))
                    && around().any(|pos| !self.game.ground().touches(here, pos))
            }
            _ if let Some(name) = sentence.strip_prefix("you are on ") => tile(here) == name,
            _ if let Some(name) = sentence.strip_prefix("you stop at ") => {
                around().chain([here]).any(|pos| tile(pos) == name)
            }
            _ if let Some(name) = sentence.strip_prefix("you come to ") => {
                self.game.level().room_at(here)?.to_lowercase() == name
            }
            _ if sentence.starts_with("you stop beside ") => {
                around().any(|pos| self.knows.item(pos) == Some(Item::Relic))
            }
            _ => {
                let (how, rest) = sentence.split_once("you see ")?;
                let (what, place) = rest.split_once(", ")?;
                let pos = view.layout().positions().find(|&pos| bearing(here, pos) == place)?;
                let mut items = self.game.state().world.items.at(pos);
                view.sees(pos) == how.is_empty()
                    && (self.any(what, |it| it.pos() == pos)
                        || tile(pos) == what
                        || items.any(|item| voice.item(item).to_lowercase() == what))
            }
        })
    }

    fn of_ways(&self, sentence: &str) -> Option<bool> {
        let (here, knows) = (self.here(), &self.knows);
        let reaches_no_goal = || !self.region(|_| true).into_iter().any(|pos| self.is_goal(pos));
        let is_left_to_explore = || {
            let is_open = |pos| knows.senses().tile(pos).is_some_and(|tile| !tile.is_solid());
            knows.senses().layout().storey(here.z).any(|pos| is_open(pos) && self.is_goal(pos))
        };
        Some(match sentence {
            "there is nothing left to explore on this storey" => !is_left_to_explore(),
            "you know no way to the rest: it lies behind windows or walls" => {
                is_left_to_explore() && reaches_no_goal()
            }
            "you know no way there on this storey" => reaches_no_goal(),
            "that place is on another storey" | "take the stairs first" => {
                matches!(self.journey, Journey::To(goal) if goal.z != here.z)
            }
            "the way on leads over the exit, which would end the level" => {
                self.is_barred_by(|pos| knows.senses().wins_at(pos))
            }
            "the way on leads through a locked or a wedged door, which is for you to open" => {
                self.is_barred_by(|pos| matches!(knows.tile(pos), Some(Tile::LockedDoor | Tile::WedgedDoor)))
            }
            "step into this door to spend a key" => {
                let spends = |dir| after(self.game, Command::Move(dir)).view().player().stock(Item::Key);
                Dir::ALL.into_iter().any(|dir| spends(dir) < self.game.view().player().stock(Item::Key))
            }
            _ if sentence.ends_with(", which is for you to take") => {
                self.is_barred_by(|pos| knows.item(pos) == Some(Item::Relic))
            }
            _ => sentence.strip_prefix("you know of no ").map(|_| reaches_no_goal())?,
        })
    }

    fn is_goal(&self, pos: Pos) -> bool {
        let (view, tile) = (self.knows.senses(), self.knows.tile(pos));
        let is_open = !self.game.level().barred.contains(&pos);
        match self.journey {
            Journey::To(goal) => pos == goal,
            Journey::ToItem => self.knows.item(pos).is_some(),
            Journey::ToRelic => self.knows.item(pos) == Some(Item::Relic),
            Journey::ToWayUp => is_open && matches!(tile, Some(Tile::StairsUp | Tile::ExitUp)),
            Journey::ToWayDown => is_open && matches!(tile, Some(Tile::StairsDown | Tile::ExitDown)),
            Journey::ToExit => is_open && tile.is_some_and(Tile::is_exit),
            Journey::Explore => {
                let mut beside = Dir::STRAIGHT.into_iter().map(|dir| pos.step(dir));
                beside.any(|pos| view.layout().contains(pos) && view.tile(pos).is_none())
            }
            Journey::Run(_) | Journey::Bide | Journey::Watch => false,
        }
    }

    /// The known tiles that the player could walk to through the tiles that `may_cross`, with those at the edge.
    fn region(&self, may_cross: impl Fn(Pos) -> bool) -> BTreeSet<Pos> {
        let tile = |pos| {
            if self.journey == Journey::Explore {
                self.knows.senses().tile(pos)
            } else {
                self.knows.tile(pos)
            }
        };
        let (mut region, mut edge) = (BTreeSet::from([self.here()]), vec![self.here()]);
        while let Some(from) = edge.pop() {
            for pos in Dir::STRAIGHT.map(|dir| from.step(dir)) {
                if tile(pos).is_some_and(|tile| !tile.is_solid()) && region.insert(pos) && may_cross(pos) {
                    edge.push(pos);
                }
            }
        }
        region
    }

    /// Whether such a tile can be walked to, and no goal lies on the plain ground that the player stands on.
    fn is_barred_by(&self, is_such: impl Fn(Pos) -> bool) -> bool {
        let is_plain = |pos| {
            self.knows.tile(pos).is_some_and(|tile| !tile.is_shut() && !tile.is_exit())
                && self.knows.item(pos) != Some(Item::Relic)
        };
        let is_unlocked =
            |pos| self.knows.tile(pos) != Some(Tile::LockedDoor) || self.game.level().has(Knack::Lockpick);
        self.region(is_unlocked).into_iter().any(is_such)
            && !self.region(is_plain).into_iter().any(|pos| is_plain(pos) && self.is_goal(pos))
    }
}
