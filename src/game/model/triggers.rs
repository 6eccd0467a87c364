//! Where the triggers of habits are at one moment, and which of them a monster would heed.

use crate::ai::{MonsterId, Routine, Trigger};
use crate::game::{Monster, State};
use crate::grid::Pos;
use crate::level::Level;

/// The stand-in at a post leaves when its owner has come back this close.
const NEARLY_BACK: u32 = 2;

#[derive(Clone, Copy)]
pub struct TriggerSite {
    pub trigger: Trigger,
    pub at: Pos,
    /// The monster that is the trigger, or whose post is empty.
    pub owner: Option<MonsterId>,
    /// Whether the site counts only for a monster that has already noticed it.
    is_fading: bool,
}

/// Trigger sites, sorted by trigger and then by position, so that those near one monster are found quickly.
#[derive(Default)]
pub struct Triggers(Vec<TriggerSite>);

impl Triggers {
    /// Collects the current sites, leaving out the colleagues and posts that no routine in the level looks for.
    pub fn of(level: &Level, state: &State) -> Self {
        let site = |trigger, at, owner| TriggerSite { trigger, at, owner, is_fading: false };
        let lamps = state.world.dead_lamps.all().iter().map(|&at| site(Trigger::DeadLamp, at, None));
        let mut sites: Vec<TriggerSite> = lamps.collect();
        sites.extend(state.fallen.iter().map(|it| site(Trigger::Fallen, it.pos, Some(it.id))));
        let lures = state.lures.all().iter().filter(|lure| match lure.trigger {
            Trigger::OpenDoor => !state.is_doorway_blocked(level, lure.at),
            other => other == Trigger::Coin,
        });
        sites.extend(lures.map(|lure| site(lure.trigger, lure.at, None)));
        let [dozes, gossips, tails, relieves] =
            [Routine::Doze, Routine::Gossip, Routine::Tail, Routine::Relieve].map(|it| level.can_have(it));
        let dozes = dozes || level.scripts.any_notices(Trigger::Fallen);
        let tails = tails || level.scripts.any_notices(Trigger::Leader);
        let relieves = relieves || level.scripts.any_notices(Trigger::EmptyPost);
        for Monster { id, body, mind, decision, .. } in
            state.monsters.iter().take_while(|_| dozes || gossips || tails || relieves)
        {
            let spawn = level.spawn(*id);
            let is_on_duty = spawn.kind.is_staff() && !mind.overrides.sleeps(&spawn.kind, state.turn);
            let is_free =
                !mind.is_alert() && mind.chore.is_none() && !mind.resting.contains_key(&Trigger::Listener);
            let roles = [
                (Trigger::Fallen, mind.is_dozing()),
                (Trigger::Listener, gossips && is_on_duty && is_free),
                (Trigger::Leader, tails && is_on_duty),
            ];
            sites.extend(
                roles.into_iter().filter(|role| role.1).map(|role| site(role.0, body.pos, Some(*id))),
            );
            // Nobody stands in for a stand-in, or sets out for a post whose owner is on the way back.
            // Otherwise two monsters could go on swapping posts for ever.
            let is_returning = decision.routine.is_duty();
            let is_empty = |&post: &Pos| {
                post != body.pos
                    && decision.routine != Routine::Relieve
                    && !(is_returning && body.pos.is_near(post, NEARLY_BACK))
            };
            let post = mind.overrides.kept_post(spawn).filter(|_| relieves && is_on_duty).filter(is_empty);
            sites.extend(post.map(|at| TriggerSite {
                is_fading: is_returning,
                ..site(Trigger::EmptyPost, at, Some(*id))
            }));
        }
        for fallen in state.fallen.iter().take_while(|_| relieves) {
            let post = fallen.overrides.kept_post(level.spawn(fallen.id));
            sites.extend(post.map(|at| site(Trigger::EmptyPost, at, Some(fallen.id))));
        }
        sites.sort_by_key(|site| (site.trigger, site.at));
        Self(sites)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The sites of one trigger that are within `range` of `centre`.
    pub fn near(&self, trigger: Trigger, centre: Pos, range: u32) -> impl Iterator<Item = TriggerSite> {
        let row = |dy: i32| (trigger, centre.z, centre.y + dy);
        let row_of = |site: &TriggerSite| (site.trigger, site.at.z, site.at.y);
        let (first, last) = (row(-(range as i32)), row(range as i32));
        let from_the_top = &self.0[self.0.partition_point(|site| row_of(site) < first)..];
        let rows = from_the_top.iter().copied().take_while(move |site| row_of(site) <= last);
        rows.filter(move |site| centre.is_within(site.at, range))
    }

    /// The sites of this trigger that the monster would heed, within its sight range and ignoring walls.
    pub fn heeded_by(&self, monster: &Monster, trigger: Trigger, level: &Level, state: &State) -> Vec<Pos> {
        let (here, remembered) = (monster.body.pos, monster.mind.noticed.get(&trigger));
        let is_heeded = |site: &TriggerSite| match trigger {
            _ if site.owner == Some(monster.id) || site.is_fading && remembered != Some(&site.at) => false,
            // If two monsters both have `tail`, only the one with the higher id follows the other.
            Trigger::Leader => {
                site.owner.filter(|&id| id > monster.id).and_then(|id| state.monster(id)).is_none_or(
                    |leader| !leader.mind.overrides.runs(&level.spawn(leader.id).kind, Routine::Tail),
                )
            }
            Trigger::OpenDoor => state.index_at(site.at).is_none(),
            // A stand-in keeps heeding the post that it stands on. Any other occupied post is ignored.
            Trigger::EmptyPost => {
                site.at == here && remembered == Some(&here) || state.index_at(site.at).is_none()
            }
            _ => true,
        };
        let sites = self.near(trigger, here, level.spawn(monster.id).kind.sight);
        sites.filter(is_heeded).map(|site| site.at).collect()
    }
}
