//! A whole turn in sentences, for those who cannot see the map.

use super::{Explanation, bearing, lock, mood, name, tile};
use crate::game::{Command, Inspection, Knowledge, SeenMonster};
use crate::grid::{Dir, Pos};
use crate::text::{capitalised, count};
use crate::world::Tile;

/// Of monsters and of things, the nearest so many are told.
const MOST_TOLD: usize = 8;

pub fn condition(knows: &Knowledge) -> String {
    let (view, player) = (knows.senses(), knows.senses().player());
    let underfoot = view.tile(view.pos()).map_or("", |ground| tile(ground).0);
    let mut text =
        format!("Turn {}. You are at {}, on {underfoot}, with {} hp.", knows.turn(), view.pos(), view.hp());
    let carried: Vec<String> = player.carried().map(|(item, count)| format!("{item} {count}")).collect();
    if !carried.is_empty() {
        text += &format!(" You have: {}.", carried.join(", "));
    }
    for (turns, state) in [(player.breathless, "Out of breath"), (player.invisible, "Invisible")] {
        if turns > 0 {
            text += &format!(" {state} for {}.", count(turns, "turn"));
        }
    }
    text
}

pub fn surroundings(knows: &Knowledge) -> Vec<String> {
    let (view, here) = (knows.senses(), knows.senses().pos());
    let mut lines = vec![steps(knows)];
    let is_notable = |ground: &Tile| ground.is_way() || ground.is_door();
    let thing = |pos| {
        Some((
            pos,
            view.item(pos)
                .map(|it| it.kind().name)
                .or(view.tile(pos).filter(is_notable).map(|it| tile(it).0))?,
        ))
    };
    let mut things: Vec<(Pos, &str)> = view.tiles_in_sight().filter_map(thing).collect();
    things.extend(view.footsteps().into_iter().map(|pos| (pos, "footsteps")));
    things.sort_by_key(|thing| thing.0.span(here));
    let told: Vec<String> = things
        .iter()
        .take(MOST_TOLD)
        .map(|&(pos, name)| format!("{name} {} ({pos})", bearing(here, pos)))
        .collect();
    lines.extend((!told.is_empty()).then(|| format!("Around you: {}.", told.join("; "))));
    lines.extend(
        view.lock()
            .filter(|_| things.iter().any(|thing| view.tile(thing.0).is_some_and(Tile::is_exit)))
            .map(lock),
    );

    let mut monsters: Vec<SeenMonster> = knows.monsters().collect();
    monsters.sort_by_key(|it| (it.pos.z.abs_diff(here.z), it.pos.span(here)));
    for it in monsters.into_iter().take(MOST_TOLD) {
        let (name, facing) = (capitalised(&name(knows.level(), it.id)), it.facing.name());
        let hidden = if view.sees(it.pos) { "" } else { ", out of sight" };
        let thought = |mind: Inspection| {
            format!(" {}: {}", capitalised(mind.routine().name()), Explanation::of(mind).thought)
        };
        let (place, thought) = (bearing(here, it.pos), knows.mind(it.id).map(thought).unwrap_or_default());
        lines.push(format!(
            "{name}, {place} ({}){hidden}, facing {facing}, {}.{thought}",
            it.pos,
            mood(it.mood)
        ));
    }
    lines
}

/// Which moves are open, and which of them would be seen.
fn steps(knows: &Knowledge) -> String {
    let (here, watched) = (knows.senses().pos(), knows.senses().watched());
    let ends_on = |dir: Dir| {
        Some(here.step(dir)).filter(|&to| {
            knows.tile(to).is_some_and(Tile::is_passable) && knows.senses().monsters().all(|it| it.pos != to)
        })
    };
    let steps =
        (0..8).map(|eighths| Dir::N.turned(eighths)).filter(|&dir| knows.senses().allows(Command::Move(dir)));
    let moves =
        steps.map(|dir| (dir.to_string(), ends_on(dir).unwrap_or(here))).chain([("wait".into(), here)]);
    let (seen, safe): (Vec<_>, Vec<_>) = moves.partition(|(_, pos)| watched.contains(pos));
    let list = |moves: Vec<(String, Pos)>| {
        if moves.is_empty() {
            "none".into()
        } else {
            moves.into_iter().map(|it| it.0).collect::<Vec<_>>().join(" ")
        }
    };
    format!("Safe moves: {}. Watched moves: {}.", list(safe), list(seen))
}
