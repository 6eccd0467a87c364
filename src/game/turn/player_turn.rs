//! The player's part of a turn: first a check that changes nothing, then the act.

use crate::ai::{Noise, Routine, Trigger};
use crate::game::trading;
use crate::game::{
    Command, Game, Happening, Inspection, Outcome, Refusal, Target, Tool, ToolUse, Turn, check_open, landing,
};
use crate::grid::{Dir, Pos, Way};
use crate::level::Knack;
use crate::world::{Ground, Item, PropKind, Tile};

const TURNS_BETWEEN_DASHES: u32 = 5;

/// A command that has passed its check.
pub enum Act {
    Wait,
    Step(Dir),
    Dash(Dir),
    Stairs(Way, Pos),
    Open(Pos),
    Unlock(Pos),
    Shut(Pos),
    Douse(Pos),
    /// An index into the list of monsters.
    Strike(usize),
    Steal(usize, Item),
    Use(Item, &'static Tool, Target),
    Knock,
    Trade {
        index: usize,
        give: Routine,
        take: Routine,
    },
}

pub fn check(game: &Game, command: Command) -> Result<Act, Refusal> {
    let (state, ground) = (&game.state, game.ground());
    let here = state.player.pos;
    if state.outcome != Outcome::Playing {
        return Err(Refusal::GameOver);
    }
    match command {
        Command::Wait => Ok(Act::Wait),
        Command::Move(dir) => match (state.index_at(here.step(dir)), check_step(ground, here, dir)) {
            // A monster that phases strikes through corners, and so can be struck through them.
            (Some(index), _)
                if ground.touches(here, here.step(dir))
                    || game.level.spawn(state.monsters[index].id).kind.phasing =>
            {
                Ok(Act::Strike(index))
            }
            (_, Err(Refusal::ShutDoor)) => Ok(Act::Open(here.step(dir))),
            (_, Err(Refusal::Locked))
                if state.player.stock(Item::Key) > 0 || game.level.has(Knack::Lockpick) =>
            {
                Ok(Act::Unlock(here.step(dir)))
            }
            _ if ground.tile(here.step(dir)) == Tile::Lamp && ground.touches(here, here.step(dir)) => {
                Ok(Act::Douse(here.step(dir)))
            }
            (_, checked) => checked.map(|_| Act::Step(dir)),
        },
        Command::Up => check_stairs(game, Way::Up),
        Command::Down => check_stairs(game, Way::Down),
        Command::Dash(_) if !game.level.kit.dash => Err(Refusal::NoDash),
        Command::Dash(_) if state.player.breathless > 0 => Err(Refusal::OutOfBreath),
        Command::Dash(dir) => {
            let over = match check_step(ground, here, dir) {
                Err(Refusal::Window) if game.level.has(Knack::Tumbler) && !dir.is_diagonal() => {
                    here.step(dir)
                }
                checked => checked?,
            };
            let to = check_step(ground, over, dir)?;
            if ground.tile(here.step(dir)).is_nook() || ground.tile(to).is_nook() {
                return Err(Refusal::TooTight);
            }
            state.index_at(to).map_or(Ok(Act::Dash(dir)), |_| Err(Refusal::Monster))
        }
        Command::Close(dir) if ground.tile(here.step(dir)) != Tile::OpenDoor => Err(Refusal::NoOpenDoor),
        Command::Close(dir) => {
            let door = check_step(ground, here, dir)?;
            if state.is_doorway_blocked(&game.level, door) {
                return Err(Refusal::DoorwayBlocked);
            }
            state.index_at(door).map_or(Ok(Act::Shut(door)), |_| Err(Refusal::Monster))
        }
        Command::Steal(dir) => check_theft(game, here.step(dir)),
        Command::Knock => Ok(Act::Knock),
        Command::Trade(trade) => {
            trading::check(game, trade).map(|(index, give, take)| Act::Trade { index, give, take })
        }
        Command::Throw(..) | Command::Toss(..) | Command::Shoot(..) | Command::Drink(_) | Command::Use(_) => {
            check_tool(game, command.tool_use().ok_or(Refusal::NoTool)?)
        }
    }
}

fn check_step(ground: Ground, from: Pos, dir: Dir) -> Result<Pos, Refusal> {
    let to = from.step(dir);
    if !ground.tile(to).is_solid() && !ground.touches(from, to) {
        return Err(Refusal::Corner);
    }
    check_open(ground.tile(to)).map(|()| to)
}

fn check_stairs(game: &Game, way: Way) -> Result<Act, Refusal> {
    let here = game.state.player.pos;
    let other_end = game.ground().stairs(here).filter(|&end| end == here.go(way)).ok_or(Refusal::NoStairs)?;
    let is_taken = |pos| game.state.index_at(pos).is_some();
    let to = landing(game.ground(), &mut game.caches().flood, other_end, is_taken).ok_or(Refusal::NoRoom)?;
    Ok(Act::Stairs(way, to))
}

fn check_theft(game: &Game, at: Pos) -> Result<Act, Refusal> {
    let here = game.state.player.pos;
    let index = game.state.index_at(at).ok_or(Refusal::NoMonster)?;
    if !game.ground().touches(here, at) {
        return Err(Refusal::Corner);
    }
    let it = Inspection::of(game, &game.state.monsters[index]);
    let has_a_purse = game.level.has(Knack::Pickpocket)
        && it.kind().opens_doors
        && it.kind().sight > 0
        && !it.monster.mind.overrides.is_robbed;
    let item = it.carries().or(has_a_purse.then_some(Item::Gold)).ok_or(Refusal::NothingToSteal)?;
    if it.monster.mind.is_alert() {
        Err(Refusal::NotCalm)
    } else if it.eyes().shut().is_none() && it.eyes().faces(here) {
        Err(Refusal::InItsCone)
    } else {
        Ok(Act::Steal(index, item))
    }
}

fn check_tool(game: &Game, ToolUse { item, at, routine }: ToolUse) -> Result<Act, Refusal> {
    let (tool, here) = (item.tool().ok_or(Refusal::NoTool)?, game.state.player.pos);
    let at = at.map_or(here, |(x, y)| Pos::new(x, y, here.z));
    if game.state.player.stock(item) == 0 {
        Err(Refusal::NoItem(item))
    } else if !here.is_within(at, tool.targeting.reach()) {
        Err(Refusal::TooFar)
    } else if !game.sight.contains(at) {
        Err(Refusal::OutOfSight)
    } else {
        let monster = routine.and_then(|_| game.inspect().find(|it| it.pos() == at));
        let target =
            Target { at, routine: monster.zip(routine).and_then(|(it, word)| it.routine_called(word)) };
        (tool.check)(game, target).map(|()| Act::Use(item, tool, target))
    }
}

impl Turn<'_> {
    /// Returns the way in which the player left their tile, if they did.
    pub(in crate::game) fn player_acts(&mut self, act: Act) -> Option<Way> {
        let from = self.state.player.pos;
        let left_by = match act {
            Act::Step(dir) | Act::Dash(dir) => Some(Way::Flat(dir)),
            Act::Stairs(way, _) => Some(way),
            _ => None,
        };
        if left_by.is_some() || matches!(act, Act::Strike(_) | Act::Use(..) | Act::Knock | Act::Trade { .. })
        {
            self.state.player.hiding = None;
        }
        if let Some(way) = left_by {
            self.leave_tile(way);
        }
        match act {
            Act::Wait | Act::Step(_) => {}
            Act::Dash(dir) => self.finish_dash(dir),
            Act::Stairs(_, to) => {
                self.state.player.pos = to;
                self.tell(Happening::TookStairs { to });
            }
            Act::Knock => {
                self.noises.push((Noise::Knock, from));
                self.tell(Happening::Knocked);
            }
            Act::Trade { index, give, take } => self.trade(index, give, take),
            Act::Open(door) => {
                self.open_door(door);
                self.state.world.remove(PropKind::Wedge, door);
            }
            Act::Unlock(door) => {
                self.open_door(door);
                self.state.world.unlocked.toggle(door);
                if !self.level.has(Knack::Lockpick) {
                    self.state.player.spend(Item::Key);
                }
                self.tell(Happening::Unlocked);
            }
            Act::Douse(lamp) => {
                self.switch_lamp(lamp);
                self.tell(Happening::Doused);
            }
            Act::Steal(index, item) => {
                let monster = &mut self.state.monsters[index];
                monster.mind.overrides.is_robbed = true;
                let id = monster.id;
                self.state.player.gain(item);
                self.tell(Happening::Stole { id, item });
            }
            Act::Shut(door) => {
                self.swing(door);
                self.tell(Happening::Shut);
            }
            Act::Strike(index) => self.strike_monster(index),
            Act::Use(item, tool, target) => {
                self.state.player.spend(item);
                if tool.done.is_some() {
                    self.tell(Happening::Used { item, at: target.at });
                }
                (tool.effect)(self, target);
            }
        }
        self.pick_up();
        let here = self.state.player.pos;
        if here != from && self.ground().tile(here) == Tile::Hiding {
            self.hide();
        }
        if here != from
            && self.level.terrain.tile(here).is_exit()
            && let Some(lock) = self.state.lock_at(self.level, here)
        {
            self.tell(Happening::ExitShut(lock));
        }
        left_by
    }

    fn open_door(&mut self, door: Pos) {
        self.swing(door);
        if self.level.can_have(Routine::Latch) {
            self.state.lures.add(Trigger::OpenDoor, door);
        }
    }

    fn hide(&mut self) {
        let watchers =
            self.state.monsters.iter().filter(|it| it.sight.is_sighting() && !self.level.has(Knack::Vanish));
        let witnesses: Vec<_> = watchers.map(|it| it.id).collect();
        self.tell(Happening::Hid { witness: witnesses.first().copied() });
        self.state.player.hiding = Some(witnesses);
    }

    fn leave_tile(&mut self, way: Way) {
        let from = self.state.player.pos;
        if self.level.keeps_trail
            && self.state.player.scentless == 0
            && self.level.terrain.tile(from) != Tile::Water
        {
            self.state.trail.lay(from, way, self.state.turn, false);
        }
        if self.level.keeps_heading {
            self.state.player.heading = if let Way::Flat(dir) = way { Some(dir) } else { None };
        }
        self.state.player.pos = from.go(way);
    }

    fn finish_dash(&mut self, dir: Dir) {
        self.leave_tile(Way::Flat(dir));
        // The extra turn offsets the countdown at the end of this turn.
        self.state.player.breathless = TURNS_BETWEEN_DASHES + 1;
        if !self.level.has(Knack::SilentDash) {
            self.noises.push((Noise::Dash, self.state.player.pos));
            self.tell(Happening::Dashed);
        }
    }

    fn pick_up(&mut self) {
        let here = self.state.player.pos;
        for item in self.state.world.items.at(here).collect::<Vec<_>>() {
            self.take_item(here, item);
            self.state.player.gain(item);
            self.tell(Happening::PickedUp(item));
        }
    }
}
