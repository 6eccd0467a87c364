//! The monsters' part of a turn: each chooses an action, and the rules resolve it.

use crate::ai::{Action, Context, Decision, Percept, Reason, Routine, Steering, Trigger, Wakes, decide};
use crate::game::{Deed, Happening, Outcome, Sight, Turn, landing};
use crate::grid::Pos;
use crate::work::{self, Budget};
use crate::world::{Ground, Tile};

/// The pathfinding budget of one turn, counted in tiles that the searches could visit.
const ROUTE_BUDGET: u64 = 20_000_000;
const ENERGY_PER_ACTION: u32 = 100;
/// A monster that has been blocked for this many turns swaps places with the one in its way.
const PATIENCE: u8 = 2;

impl Turn<'_> {
    pub(in crate::game) fn monsters_act(&mut self, startled: &[bool]) {
        self.world_before = self.level.has_graph_walkers.then(|| self.state.world.clone());
        self.caches.navigator.meter.spent = 0;
        for (index, &startled) in startled.iter().enumerate() {
            if self.state.outcome != Outcome::Playing || self.caches.budget.is_some_and(Budget::is_spent) {
                break;
            }
            work::add(work::MONSTER_TURN);
            let from = self.state.monsters[index].decision.routine;
            let (at, first_event) = (self.state.monsters[index].body.pos, self.events.len());
            self.take_actions(index, startled);
            let monster = &self.state.monsters[index];
            let Decision { routine: to, reason, .. } = monster.decision;
            if to != from {
                self.show(
                    Happening::Changed {
                        id: monster.id,
                        from,
                        to,
                        reason,
                        is_fooled: monster.mind.is_fooled,
                        at,
                    },
                    at,
                );
                if self.level.rules.reports_routine_change_first {
                    self.events[first_event..].rotate_right(1);
                }
            }
        }
    }

    fn take_actions(&mut self, index: usize, startled: bool) {
        let kind = self.kind(index);
        let monster = &mut self.state.monsters[index];
        if monster.sight == Sight::Asleep || kind.speed == 0 {
            let asleep = monster.sight == Sight::Asleep;
            monster.decision = Decision::idle(match kind.wakes {
                _ if !asleep => Reason::Still,
                Wakes::OnTurn(until) => Reason::Asleep { until },
                Wakes::WhenARelicIsTaken => Reason::AsleepUntilRobbed,
            });
            return;
        }
        let energy = monster.body.energy + kind.speed;
        monster.body.energy = energy % ENERGY_PER_ACTION;
        let (actions, blocked_before) = (energy / ENERGY_PER_ACTION, monster.body.blocked);
        if let Some(at) = monster.mind.blow.take() {
            self.make_decision(index, startled, 0);
            return self.land_blow(index, at, actions > 0);
        }
        for action in 0..actions {
            self.decide_within_budget(index, startled, action);
            self.shout(index);
            let deed = self.carry_out(index);
            if self.level.rules.pockets_stones {
                self.pocket_stone(index);
            }
            let monster = &mut self.state.monsters[index];
            monster.deed = deed;
            monster.body.blocked = if deed == Deed::Blocked { blocked_before.saturating_add(1) } else { 0 };
            // A monster strikes at most once in a turn, and also stops when it has walked into the player by
            // surprise.
            if deed == Deed::Struck || monster.mind.blow.is_some() || monster.sight == Sight::Felt {
                break;
            }
        }
    }

    /// Once the turn's budget for routes is spent, a monster that needs a new one waits, with its mind unchanged.
    fn decide_within_budget(&mut self, index: usize, startled: bool, action: u32) {
        let meter = &mut self.caches.navigator.meter;
        meter.is_closed = self.level.rules.limits_routes && meter.spent >= ROUTE_BUDGET;
        let mind_before = meter.is_closed.then(|| self.state.monsters[index].mind.clone());
        self.make_decision(index, startled, action);
        let meter = &mut self.caches.navigator.meter;
        meter.is_closed = false;
        if let Some(mind) = mind_before.filter(|_| std::mem::take(&mut meter.has_refused)) {
            let monster = &mut self.state.monsters[index];
            (monster.mind, monster.decision) = (mind, Decision::idle(Reason::AwaitsRoute));
        }
    }

    pub(in crate::game) fn make_decision(&mut self, index: usize, startled: bool, action: u32) {
        let (has_line, smells) = (self.has_line_to_quarry(index), self.smells(index));
        let allies = self.allies(index);
        let (state, crowd) = (&mut *self.state, &self.caches.crowd);
        let (earlier, rest) = state.monsters.split_at_mut(index);
        let Some((monster, later)) = rest.split_first_mut() else { return };
        let (spawn, set) = (self.level.spawn(monster.id), monster.mind.search.map(|search| search.set));
        let claims = || {
            let searches = earlier.iter().chain(later.iter()).filter_map(|other| other.mind.search);
            searches.filter(|search| Some(search.set) == set).filter_map(|search| search.goal).collect()
        };
        let here = monster.body.pos;
        // In a look-ahead, a monster keeps to `cut_off`, since the nearer ally may be unknown to the player.
        let keeps_its_ally = !state.unknown.is_empty() && monster.decision.routine == Routine::CutOff;
        let is_ally_nearer = |at: Pos| {
            let mut allies = earlier.iter().chain(later.iter()).filter(|it| it.sight != Sight::Asleep);
            keeps_its_ally || allies.any(|it| it.body.pos.z == at.z && it.body.pos.span(at) < here.span(at))
        };
        let post = monster.mind.noticed.get(&Trigger::EmptyPost);
        let owner = post.and_then(|&post| self.triggers.near(Trigger::EmptyPost, post, 0).next()?.owner);
        let post_facing = owner.map(|id| self.level.spawn(id).facing);
        let percept = Percept {
            sees: monster.mind.last_known.filter(|_| monster.sight.has_quarry()),
            has_line,
            heading: state.player.heading.filter(|_| monster.sight == Sight::Sees),
            smells,
            is_ally_nearer: &is_ally_nearer,
            radar: monster.radar,
            startled,
            search: set.and_then(|set| state.searches.iter().find(|search| search.id == set)),
            is_taken: &|pos| crowd.at(pos).is_some(),
            claims: &claims,
            post_facing,
            allies: &allies,
        };
        let mut context = Context {
            id: monster.id,
            kind: &spawn.kind,
            spawn,
            body: &monster.body,
            percept,
            ground: Ground::new(&self.level.terrain, &state.world),
            terrain: &self.level.terrain,
            before_any_acted: self.world_before.as_ref().unwrap_or(&state.world),
            trail: &state.trail,
            ai_rules: self.level.rules.ai_rules,
            dangers: &state.dangers,
            navigator: &mut self.caches.navigator,
            spare_steps: &mut self.spare_script_steps,
            team_notes: &mut state.team_notes,
            seed: state.seed,
            turn: state.turn,
            action,
        };
        monster.decision = decide(&mut context, &mut monster.mind, &self.level.scripts);
    }

    fn has_line_to_quarry(&mut self, index: usize) -> bool {
        let (monster, range) = (&self.state.monsters[index], self.kind(index).sight);
        match (monster.sight, monster.mind.last_known) {
            (Sight::Sees, _) => self.sight.contains(monster.body.pos),
            (Sight::Decoy, Some(at)) => {
                self.caches.fields.get(self.state.ground(self.level), at, range).contains(monster.body.pos)
            }
            _ => false,
        }
    }

    /// The player's tile, if it is a nook beside this monster. Only `track` uses this.
    fn smells(&self, index: usize) -> Option<Pos> {
        let (player, pos) = (&self.state.player, self.state.monsters[index].body.pos);
        let is_beside = pos.is_near(player.pos, 1) && self.ground().touches(pos, player.pos);
        (is_beside && self.ground().tile(player.pos).is_nook() && player.scentless == 0).then_some(player.pos)
    }

    fn carry_out(&mut self, index: usize) -> Deed {
        let monster = &mut self.state.monsters[index];
        match monster.decision.action {
            Action::Stand => Deed::Stood,
            Action::Bump => Deed::Bumped,
            Action::Face(dir) => {
                monster.body.facing = dir;
                Deed::Stood
            }
            Action::Shoot(at) => self.shoot(index, at),
            Action::Step(to) => match monster.decision.reason {
                Reason::FiresMoving { at } => {
                    self.shoot(index, at);
                    if to != at && self.state.outcome == Outcome::Playing {
                        self.try_step(index, to);
                    }
                    Deed::Struck
                }
                _ => self.try_step(index, to),
            },
            Action::Light(lamp) => {
                self.relight(index, lamp);
                Deed::Worked
            }
            Action::Chore(at) => self.begin_chore(index, at),
            Action::Shut(door) => {
                self.latch(index, door);
                Deed::Worked
            }
            Action::Rouse(at) => {
                self.rouse(index, at);
                Deed::Worked
            }
            Action::Ring(bell) => {
                self.ring(index, bell);
                Deed::Worked
            }
        }
    }

    pub(in crate::game) fn may_step(&self, index: usize, to: Pos) -> bool {
        let (kind, from) = (self.kind(index), self.state.monsters[index].body.pos);
        kind.phasing || self.ground().walker(kind.gait()).can_step(from, to)
    }

    fn try_step(&mut self, index: usize, mut to: Pos) -> Deed {
        let (from, player) = (self.state.monsters[index].body.pos, self.state.player.pos);
        if !(self.may_step(index, to) || to == player && self.may_strike(index, to)) {
            return Deed::Bumped;
        }
        if to.z != from.z {
            let is_taken = |pos| pos == player || self.caches.crowd.at(pos).is_some();
            match landing(self.state.ground(self.level), &mut self.caches.flood, to, is_taken) {
                Some(free) => to = free,
                None => return Deed::Blocked,
            }
        }
        if to == player {
            return self.walk_into_player(index);
        }
        if self.break_decoy(index, to) && self.state.monsters[index].mind.is_fooled {
            return Deed::Struck;
        }
        if self.ground().tile(to) == Tile::ShutDoor && !self.kind(index).phasing {
            self.swing(to);
            self.show(Happening::Opened { id: self.state.monsters[index].id }, to);
            if !self.state.monsters[index].mind.is_alert() {
                return Deed::Opened;
            }
        }
        match self.caches.crowd.at(to) {
            Some(other) if self.will_swap(index, other) => self.displace(other, from),
            Some(_) => return Deed::Blocked,
            None => self.caches.crowd.put(from, None),
        }
        self.arrive(index, to);
        self.lunge(index)
    }

    fn will_swap(&self, index: usize, other: usize) -> bool {
        let (me, it) = (&self.state.monsters[index], &self.state.monsters[other]);
        let can_move =
            self.kind(other).speed > 0 && (it.sight != Sight::Asleep || self.level.rules.shoves_sleepers);
        let may_stand = self.kind(other).phasing || self.ground().tile(me.body.pos).is_passable();
        let head_on = it.decision.action == Action::Step(me.body.pos);
        // Swapping places in a queue would only shuffle it.
        let is_queuing = me.decision.target.is_some_and(|target| it.decision.target == Some(target))
            && it.deed != Deed::Bumped
            && matches!(it.decision.action, Action::Step(_));
        // Wait longer behind a monster that is itself blocked, or the two would keep swapping and never pass a third.
        let is_held_up = self.level.rules.waits_its_turn && it.deed == Deed::Blocked;
        let patience = if is_held_up { 2 * PATIENCE } else { PATIENCE };
        can_move
            && may_stand
            && self.may_step(other, me.body.pos)
            && (head_on || me.body.blocked >= patience && !is_queuing)
    }

    fn displace(&mut self, index: usize, to: Pos) {
        let monster = &mut self.state.monsters[index];
        if monster.decision.action == Action::Step(to) {
            (monster.deed, monster.body.blocked) = (Deed::Stepped, 0);
            return self.arrive(index, to);
        }
        if monster.decision.routine == Routine::Idle {
            monster.mind.displaced_from.get_or_insert(monster.body.pos);
        }
        monster.body.pos = to;
        self.caches.crowd.put(to, Some(index));
    }

    fn arrive(&mut self, index: usize, to: Pos) {
        let monster = &mut self.state.monsters[index];
        let from = std::mem::replace(&mut monster.body.pos, to);
        let stepped = from.dir_to(to).filter(|_| from.z == to.z || self.level.spawn(monster.id).kind.phasing);
        monster.body.facing = stepped.unwrap_or(monster.body.facing);
        monster.mind.moved(&monster.decision, from, to);
        self.caches.crowd.put(to, Some(index));
        if self.kind(index).steering == Steering::Graph {
            self.use_items(index, to);
        }
    }
}
