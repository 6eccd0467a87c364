//! What the player knows of one tile: all that is on it.

use super::{Voice, describe, lock, mood, tile};
use crate::game::Knowledge;
use crate::grid::Pos;
use crate::text::capitalised;
use crate::world::Tile;

pub fn look(knows: &Knowledge, pos: Pos) -> String {
    let (view, level) = (knows.senses(), knows.level());
    let mut sentences = Vec::new();
    if pos == view.pos() {
        sentences.push("You.".to_owned());
    }
    let monster = knows.monsters().find(|it| it.pos == pos);
    if let Some(it) = monster {
        let (name, facing) = (capitalised(&Voice::of(knows).name(it.id)), it.facing.name());
        sentences.push(format!("{name}, {}, facing {facing}.", mood(it.mood)));
    } else if view.footsteps().contains(&pos) {
        sentences.push("Footsteps: something out of sight has just stepped here.".into());
    }
    let mut items = if view.sees(pos) { view.items_at(pos) } else { knows.item(pos).into_iter().collect() };
    items.dedup();
    sentences.extend(items.iter().map(|it| format!("{}. {}", capitalised(it.kind().name), it.kind().about)));
    let landmark = level.landmarks.iter().find(|landmark| landmark.0 == pos);
    match knows.tile(pos) {
        Some(Tile::Floor) if !sentences.is_empty() && landmark.is_none() => {}
        Some(ground) => {
            let (name, about) = tile(ground);
            sentences
                .push(format!("{}. {about}", capitalised(landmark.map_or(name, |landmark| &landmark.1))));
            sentences.extend(view.lock().filter(|_| ground.is_exit()).map(lock));
        }
        None => sentences.push("You have not seen this place.".into()),
    }
    if view.watched().contains(&pos) {
        sentences.push("Watched: end a move here and you are seen.".into());
    }
    // Last, as it is long, and the screen may have no room for all.
    if let Some(it) = monster {
        let description = describe(it.kind, &level.bestiary);
        sentences.extend([description.about, description.flaw]);
    }
    sentences.join(" ").trim_end().to_owned()
}
