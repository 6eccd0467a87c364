//! What a monster would do by one of its habits, in a future that a preview has played.

use serde::{Deserialize, Serialize};

use crate::ai::{Routine, Trigger};
use crate::game::Inspection;
use crate::grid::{Dir, Pos};
use crate::text::count;
use crate::text::list;
use crate::words::bearing;

const MAX_IN_A_CHAIN: usize = 2;

#[derive(Serialize, Deserialize)]
pub struct Errand {
    pub habit: Routine,
    /// The position of the trigger that sets the habit off, if the trigger has one.
    pub trigger: Option<Pos>,
    /// Where the monster would stand at the end of its walk, and which way it would face there.
    pub stand: Pos,
    pub facing: Dir,
    /// The turns for which its chore would blind it.
    pub blind: u32,
    /// The tiles that it would walk, one for each turn of the errand.
    pub walk: Vec<Pos>,
    /// Whether another habit would take over before this one's chore begins.
    pub is_overtaken: bool,
}

/// The habit that the monster is acting on. A monster that is being talked to counts as gossiping.
pub(super) fn habit_in_hand(it: Inspection) -> Option<Routine> {
    let by_habit = it.game.level().scripts.is_habit(it.routine()).then(|| it.routine());
    it.monster.mind.chore.map(|chore| chore.routine).or(by_habit)
}

impl Errand {
    /// The errands that follow each other with no turn of duty between them.
    pub(super) fn chain(mut turns: &[Inspection]) -> Vec<Self> {
        let mut errands = Vec::new();
        while let Some(errand) = Self::of(turns).filter(|_| errands.len() < MAX_IN_A_CHAIN) {
            turns = &turns[errand.walk.len()..];
            errands.push(errand);
        }
        errands
    }

    /// `turns` has the monster after each turn, from the one in which it takes up the habit.
    fn of(turns: &[Inspection]) -> Option<Self> {
        let (first, mind) = (*turns.first()?, &turns.first()?.monster.mind);
        let habit = habit_in_hand(first)?;
        let on_the_errand = || turns.iter().copied().take_while(|&it| habit_in_hand(it) == Some(habit));
        let at_the_chore = || on_the_errand().skip_while(|it| it.monster.mind.chore.is_none());
        let last = at_the_chore().next().or(on_the_errand().last())?;
        // The chore may be cut short, or may outlast the preview.
        let counts: Vec<u32> = at_the_chore().map_while(|it| Some(it.monster.mind.chore?.left)).collect();
        let outlasts = on_the_errand().count() == turns.len() && counts.len() == at_the_chore().count();
        let blind = if outlasts { counts.first().copied().unwrap_or(0) } else { counts.len() as u32 };
        let noticed = habit.spec().notices.and_then(|trigger| mind.noticed.get(&trigger).copied());
        let heard = mind.heard.filter(|_| habit == Routine::Investigate).map(|heard| heard.at);
        let walk: Vec<Pos> = on_the_errand().map(Inspection::pos).collect();
        let is_overtaken = blind == 0
            && habit.spec().chore_turns > 0
            && turns.get(walk.len()).is_some_and(|&it| habit_in_hand(it).is_some());
        Some(Self {
            habit,
            walk,
            is_overtaken,
            trigger: noticed
                .or(heard)
                .or(mind.chore.map(|chore| chore.at))
                .filter(|_| habit != Routine::Doze),
            stand: last.pos(),
            facing: last.monster.body.facing,
            blind,
        })
    }

    /// Describes the errand as a phrase that follows "would". The walk is described as starting at `from`.
    pub(super) fn deed(&self, from: Pos, has_the_habit: bool) -> String {
        let Self { habit, stand, facing, blind, .. } = *self;
        let start = match habit.spec().notices {
            _ if habit == Routine::Investigate => "investigate the noise".into(),
            _ if habit == Routine::Track => "find your trail".into(),
            _ if !has_the_habit => "be stopped for a talk".into(),
            None => format!("go by its script {habit}"),
            Some(Trigger::Dark) => "doze off in the dark".into(),
            Some(_) if habit == Routine::Gossip => "go to gossip".into(),
            Some(_) if habit == Routine::Tail => "tail a colleague".into(),
            Some(trigger) => format!("notice the {}", trigger.noun()),
        };
        if self.is_overtaken {
            return start;
        }
        let verb = if matches!(habit, Routine::Track | Routine::Tail) { "follow" } else { "walk" };
        let walk = (stand != from).then(|| format!("{verb} {}", bearing(from, stand)));
        let end = match habit {
            Routine::Investigate => Some("look all round".into()),
            Routine::Doze | Routine::Track => None,
            _ => Some(format!("face {}", facing.name())),
        };
        let parts: Vec<String> = [Some(start), walk, end].into_iter().flatten().collect();
        let deed = if parts.len() > 2 {
            format!("{}, {}, and {}", parts[0], parts[1], parts[2])
        } else {
            list(&parts)
        };
        let cut_short = if blind + 1 < habit.spec().chore_turns { " until disturbed" } else { "" };
        if blind > 0 { format!("{deed}, blind for {}{cut_short}", count(blind, "turn")) } else { deed }
    }
}
