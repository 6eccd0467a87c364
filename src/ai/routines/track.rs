//! Follows the player's trail, by stepping in the direction stored on the monster's tile.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, RoutineSpec, Wording};
use crate::ai::mind::Casting;
use crate::ai::{Context, Mark, Mind, Pass, Reason};
use crate::dice::Purpose;
use crate::text::{count, turns_left};

const CASTING_TURNS: u32 = 5;

pub const SPEC: RoutineSpec = RoutineSpec {
    propose: |cx, mind| propose(cx, mind),
    reads_trail: true,
    depends_on_turn: true,
    attack: Attack::OnContact,
    letter: 'T',
    explain,
    excuses: &[(Pass::NoScent, "no fresh scent")],
    started: "sniffed for you",
    stopped: "lost the trail",
    describe: |_| Some("follows your trail".into()),
    trigger: "finds your trail",
    introduction: "follows your trail, so you can lead them anywhere. Water breaks the trail.",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    if let Some(at) = cx.percept.smells {
        return Aim::Step(at).because(Reason::SmellsPlayer { at });
    }
    let here = cx.pos();
    let fresh = |mark: &Mark, mind: &Mind| mark.scent > mind.scent;
    if let Some(mark) = cx.trail.around(here).find(|mark| mark.pos == here && fresh(mark, mind)) {
        let to = here.go(mark.way);
        if cx.can_step(to) && !cx.body.is_out_of_patience() {
            let age = cx.turn.saturating_sub(mark.turn);
            return Aim::Step(to).because(Reason::OnTrail { way: mark.way, age, scent: mark.scent });
        }
        // The trail goes where it cannot follow, which is as good as broken.
        mind.scent = mark.scent;
        mind.casting = Some(Casting { around: here, left: None });
    }
    let beside = cx.trail.around(here).filter(|mark| fresh(mark, mind) && cx.can_step(mark.pos));
    match beside.max_by_key(|mark| mark.scent) {
        Some(mark) if cx.body.is_out_of_patience() => mind.scent = mark.scent,
        Some(mark) => return Aim::Step(mark.pos).because(Reason::SmellsTrail { at: mark.pos }),
        None => {}
    }
    cast_about(cx, mind)
}

fn cast_about(cx: &Context, mind: &mut Mind) -> Proposed {
    let casting = mind.casting.as_mut().ok_or(Pass::NoScent)?;
    let left = casting.left.get_or_insert(CASTING_TURNS).saturating_sub(1);
    let mut dirs = cx.free_dirs();
    dirs.retain(|dir| cx.pos().step(*dir).is_near(casting.around, 1));
    let aim = cx.dice(Purpose::Cast).pick(&dirs).map_or(Aim::Stand, |dir| Aim::Step(cx.pos().step(dir)));
    aim.because(Reason::Casts { left })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::OnTrail { way, age, .. } => {
            format!(
                "smells that you went {} {}",
                way.name(),
                if age == 0 { "just now".into() } else { count(age, "turn") + " ago" }
            )
        }
        Reason::SmellsTrail { at } => format!("smells your trail {}", words.at(at)),
        Reason::SmellsPlayer { at } => format!("smells you in the nook {}", words.at(at)),
        Reason::Casts { left } => format!("has lost the trail, and casts about; {}", turns_left(left)),
        _ => return None,
    })
}
