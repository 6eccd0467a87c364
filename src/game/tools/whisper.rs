//! A whisper removes one routine from a monster's list.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::ai::Routine;
use crate::game::{Game, Happening, Inspection, Mood, Refusal};

pub const KIND: ItemKind = ItemKind {
    glyph: '_',
    noun: "whisper",
    name: "a whisper",
    about: "Removes one routine from the mind of a monster beside you, for good. You must have read it, and it must be awake and not see you.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "whisper to the monster",
        targeting: Targeting::Routine,
        check,
        effect,
        targets,
        lists_every_target: true,
        ..Tool::PLAIN
    }),
};

fn check(game: &Game, target: Target) -> Result<(), Refusal> {
    let it = game.inspect().find(|it| it.pos() == target.at).ok_or(Refusal::NoMonster)?;
    if it.mood() == Mood::Asleep {
        Err(Refusal::Asleep)
    } else if !game.is_read(it.id()) {
        Err(Refusal::Unread)
    } else if it.monster.sight.is_sighting() {
        Err(Refusal::SeesYou)
    } else if !target.routine.is_some_and(|routine| it.runs(routine)) {
        Err(Refusal::NoSuchRoutine)
    } else if it.routines().count() == 1 {
        Err(Refusal::LastRoutine)
    } else {
        Ok(())
    }
}

fn effect(turn: &mut Turn, target: Target) {
    let (Some(index), Some(routine)) = (turn.state.index_at(target.at), target.routine) else { return };
    let monster = &mut turn.state.monsters[index];
    let (id, mind) = (monster.id, &mut monster.mind);
    mind.overrides.struck.push(routine);
    // A search or an alarm that it can no longer act on would keep it alert with nothing to do.
    mind.search.take_if(|_| routine == Routine::Search);
    mind.alarm.take_if(|_| routine == Routine::SoundAlarm);
    mind.suspicion.take_if(|_| routine == Routine::Search);
    mind.chore.take_if(|chore| chore.routine == routine);
    turn.tell(Happening::Whispered { id, routine });
}

fn targets(game: &Game) -> Vec<Target> {
    let beside = game.inspect().filter(|it| it.pos().is_near(game.state.player.pos, 1));
    let each = |it: Inspection| {
        it.routines().map(|routine| Target { at: it.pos(), routine: Some(routine) }).collect::<Vec<_>>()
    };
    beside.flat_map(each).collect()
}
