//! Tries a walk with a monster's real steering, alone on the untouched level.

use std::sync::Arc;

use super::{
    Action, AiRules, Body, Context, Mind, MonsterId, Navigator, Percept, Spawn, Steering, Trail, steering,
};
use crate::grid::Pos;
use crate::work;
use crate::world::{Ground, Overlay, Terrain, Tile};

/// The units of work counted for each step of the walk.
const STEP_WORK: usize = 4;

/// Whether a monster gets from one tile to the other in a reasonable number of steps.
pub fn rehearse_walk(
    terrain: &Arc<Terrain>,
    ai_rules: AiRules,
    spawn: &Spawn,
    from: Pos,
    to: Pos,
    navigator: &mut Navigator,
) -> bool {
    let kind = &*spawn.kind;
    if !kind.phasing && matches!(kind.steering, Steering::Path | Steering::Graph) {
        let walker = terrain.untouched().walker(kind.gait());
        return terrain.connects(from, to)
            && (kind.opens_doors && !terrain.has_barriers || navigator.route(walker, from, to).is_some());
    }
    let (mut body, mut mind, mut world) =
        (Body { pos: from, ..Body::new(spawn) }, Mind::default(), Overlay::default());
    let trail = Trail::default();
    for turn in 0..200 + 4 * from.span(to) {
        if body.pos == to {
            return true;
        }
        work::add(STEP_WORK);
        let mut context = Context {
            id: MonsterId(1),
            kind,
            spawn,
            body: &body,
            percept: Percept::NOTHING,
            ground: Ground::new(terrain, &world),
            terrain,
            before_any_acted: &world,
            trail: &trail,
            ai_rules,
            dangers: &[],
            navigator,
            spare_steps: &mut 0,
            team_notes: &mut Default::default(),
            seed: 0,
            turn,
            action: 0,
        };
        if let (Action::Step(next), _) = steering::towards(kind.steering, &mut context, &mut mind, to)
            && context.can_step(next)
        {
            if context.ground.tile(next) == Tile::ShutDoor {
                world.doors.toggle(next);
            }
            body.pos = next;
        }
    }
    false
}
