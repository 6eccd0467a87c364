//! A whole turn in sentences, for those who cannot see the map.

use super::hazards::safe_moves;
use super::{Explanation, Voice, bearing, lock, mood, tile};
use crate::game::{Inspection, Knowledge, SeenMonster};
use crate::grid::Pos;
use crate::text::{capitalised, count};
use crate::world::Tile;

/// Of monsters and of things, the nearest so many are told.
const MOST_TOLD: usize = 8;

pub fn condition(knows: &Knowledge) -> String {
    let (view, player) = (knows.senses(), knows.senses().player());
    let underfoot = view.tile(view.pos()).map_or("", |ground| tile(ground).0);
    let storey =
        if view.layout().storeys > 1 { format!(" of storey {}", view.pos().z + 1) } else { String::new() };
    let mut text = format!(
        "Turn {}. You are at {}{storey}, on {underfoot}, with {} hp.",
        knows.turn(),
        view.pos().on_its_storey(),
        view.hp()
    );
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
    let mut lines = vec![safe_moves(knows)];
    let is_notable = |ground: &Tile| ground.is_way() || ground.is_door();
    let things_on = |pos| {
        let ground = knows.tile(pos).filter(is_notable).map(|it| tile(it).0);
        knows.item(pos).map(|it| it.kind().name).into_iter().chain(ground).map(move |name| (pos, name))
    };
    let mut things: Vec<(Pos, &str)> = view.tiles_in_sight().flat_map(things_on).collect();
    things.extend(view.footsteps().into_iter().map(|pos| (pos, "footsteps")));
    things.sort_by_key(|thing| thing.0.span(here));
    let told: Vec<String> = things
        .iter()
        .take(MOST_TOLD)
        .map(|&(pos, name)| format!("{name} {} ({})", bearing(here, pos), pos.on_its_storey()))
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
        let (name, facing) = (capitalised(&Voice::of(knows).name(it.id)), it.facing.name());
        let hidden = match (view.sees(it.pos), knows.glimpses_at(it.pos)) {
            (true, _) => "",
            (_, true) if it.pos.z == here.z => ", through the keyhole",
            (_, true) => ", by the other end of the stairs",
            _ => ", out of sight",
        };
        let thought = |mind: Inspection| {
            format!(
                " {}: {}",
                capitalised(mind.routine().name()),
                Explanation::of(mind, Voice::of(knows)).thought
            )
        };
        let (place, thought) = (bearing(here, it.pos), knows.mind(it.id).map(thought).unwrap_or_default());
        lines.push(format!(
            "{name}, {place} ({}){hidden}, facing {facing}, {}.{thought}",
            it.pos.on_its_storey(),
            mood(it.mood)
        ));
    }
    lines
}
