//! Walks to a noise or a call, and looks round.

use super::proposal::{Aim, Proposed};
use super::spec::{RoutineSpec, Wording};
use crate::ai::steering::path;
use crate::ai::{Context, Mind, Pass, Reason};
use crate::text::turns_left;

/// How many turns the monster spends looking round. It rotates by 90° in each.
const LOOKING_TURNS: u32 = 4;

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    hears: true,
    letter: 'I',
    explain,
    excuses: &[(Pass::HeardNothing, "heard nothing")],
    started: "went to look",
    describe: |_| Some("goes to any noise".into()),
    trigger: "hears a noise",
    introduction: "goes to look at any noise. Knock, and be elsewhere when they arrive.",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let mut heard = mind.heard.ok_or(Pass::HeardNothing)?;
    let beside_a_fellow = cx.pos().is_near(heard.at, 1) && (cx.percept.is_taken)(heard.at);
    if !heard.arrived && (cx.has_reached(heard.at) || beside_a_fellow) {
        heard.arrived = true;
        heard.left = LOOKING_TURNS;
    }
    if !heard.arrived && !path::can_reach(cx, mind, heard.at) {
        mind.heard = None;
        return Err(Pass::CannotArrive);
    }
    mind.heard = Some(heard);
    if heard.arrived {
        let facing = if cx.action == 0 { cx.body.facing.turned(2) } else { cx.body.facing };
        return Aim::Face(facing).because(Reason::LooksRound { left: heard.left.saturating_sub(1) });
    }
    Aim::Go(heard.at).because(Reason::Heard { noise: heard.noise, at: heard.at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Heard { noise, at } if at == words.here => {
            format!("heard {}, and has come to look", (words.sound)(noise))
        }
        Reason::Heard { noise, at } => {
            format!("heard {}, and goes to look {}", (words.sound)(noise), words.at(at))
        }
        Reason::LooksRound { left } => format!("looks round for the noise; {}", turns_left(left)),
        _ => return None,
    })
}
