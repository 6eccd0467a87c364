//! What would come of a move that is being previewed, drawn on the map.

use super::marks::{MAX_GAZES, MapMarks, WAYPOINT, arrow, noticing_range};
use crate::ai::Routine;
use crate::game::{Command, Inspection, Knowledge};
use crate::grid::{Dir, Pos};
use crate::timeline::{Diversion, Preview};
use crate::ui::scene::looks::{self, TOSSED_COIN};
use crate::ui::theme::Role;
use crate::world::PropKind;

impl MapMarks {
    /// Marks what the move would add to the world, and where it would send each monster.
    pub fn of_preview(preview: &Preview, knows: &Knowledge) -> Self {
        let (mut marks, state) = (Self::default(), preview.after.state());
        match preview.command {
            Command::Trade(trade) => marks
                .range
                .extend(knows.partner_in(trade).into_iter().flat_map(|it| noticing_range(it, trade.give))),
            Command::Toss(..) => {
                let coveters = knows.read_minds().filter(|it| it.runs(Routine::Covet)).take(MAX_GAZES);
                marks.range.extend(coveters.flat_map(|it| noticing_range(it, Routine::Covet)));
            }
            _ => {}
        }
        if let Some((at, carries)) = preview.noise {
            let reach = knows.earshot(at, carries).into_iter().flatten();
            marks.range.extend(reach.map(|pos| (pos, "in earshot")));
        }
        let false_trail = state.trail.marks().iter().filter(|mark| mark.is_false && mark.turn == state.turn);
        marks.draw(false_trail.map(|mark| (mark.pos, arrow(mark.way))), Role::Thought, "false trail");
        let clouds = state.world.places_of(PropKind::Smoke);
        let smoke = clouds.flat_map(|at| Dir::ALL.map(|dir| at.step(dir)).into_iter().chain([at]));
        marks.dot(smoke, '▓', Role::Future, "smoke");
        let walks = preview.diversions.iter().flat_map(|it| it.walk.iter().copied());
        marks.dot(walks, '∘', Role::Step, "would walk");
        let errands = || preview.diversions.iter().flat_map(|it| &it.errands);
        let faces_one_way = errands()
            .filter(|it| !it.is_overtaken && !matches!(it.habit, Routine::Investigate | Routine::Doze));
        marks.badges.extend(faces_one_way.map(|it| (it.stand, (looks::arrow(it.facing), Role::Step))));
        marks.triggers = errands().filter_map(|it| it.trigger).collect();
        if let Command::Toss(x, y) = preview.command {
            marks.draw([(Pos::new(x, y, knows.senses().pos().z), TOSSED_COIN)], Role::Loot, "your coin");
        }
        let end = |it: &Diversion| {
            let stand = it.errands.last().map(|errand| errand.stand).or(it.walk.last().copied())?;
            Some((stand, knows.level().spawn(it.id).kind.glyph))
        };
        // The preview of a door or a lamp is shown unasked, so it omits the monster's letter at the end of the walk,
        // which would be taken for a second monster.
        if !matches!(preview.command, Command::Move(_) | Command::Close(_)) {
            marks.draw(preview.diversions.iter().filter_map(end), Role::Step, "ends up here");
        }
        let moved = |it: Inspection| {
            let after = preview.after.inspect_one(it.id()).into_iter().flat_map(Inspection::round);
            it.round().zip(after).find(|(old, new)| old != new).map(|(old, _)| old)
        };
        marks.dot(knows.imagined().inspect().filter_map(moved), '◇', Role::Warning, WAYPOINT);
        marks.freed.clone_from(&preview.freed);
        marks
    }
}
