//! Goes for a player whom radar finds through anything. A hunter with a `range` and no eyes shoots by radar too.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, Category, Need, Preempts, RoutineSpec, Wording};
use crate::ai::{Context, Kind, Pass, Reason};
use crate::text::count;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Hostile,
    propose: |cx, _| propose(cx),
    uses_own_steering: true,
    attack: Attack::OnClosing,
    letter: 'H',
    explain,
    excuses: &[(Pass::NotOnRadar, "not on radar")],
    started: "followed its radar",
    stopped: "lost you",
    describe,
    needs: Some(Need::Radar),
    preempts: |kind, _| Preempts::sighted_routines_if(kind.radar >= kind.sight),
    trigger: "has you on radar",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.radar.ok_or(Pass::NotOnRadar)?;
    let shoots_by_radar = cx.ai_rules.shoots_by_radar && cx.kind.sight == 0 && cx.kind.range > 0;
    if shoots_by_radar && cx.can_shoot_as_far_as(at) {
        return Aim::Shoot(at).because(Reason::InRange { at });
    }
    let aim = if cx.pos() == at { Aim::StandOn(at) } else { Aim::Go(at) };
    aim.because(Reason::OnRadar { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::OnRadar { at } => format!("has you on its radar {}", words.at(at)),
        Reason::InRange { at } => format!("has you in range {}", words.at(at)),
        _ => return None,
    })
}

fn describe(kind: &Kind) -> Option<String> {
    const A_WHOLE_LEVEL: u32 = 2048;
    match kind.radar {
        0 => None,
        A_WHOLE_LEVEL.. => Some("always knows where you are".into()),
        radar => Some(format!("senses you through walls from {}", count(radar, "tile"))),
    }
}
