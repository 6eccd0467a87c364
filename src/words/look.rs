//! What the player knows of one tile: all that is on it.

use super::{Voice, demeanour_of, describe, habits, lock, prop, tile};
use crate::text::list;

use crate::game::Knowledge;
use crate::grid::Pos;
use crate::level::Knack;
use crate::text::{capitalised, count};
use crate::world::{PropKind, Tile};

pub fn look(knows: &Knowledge, pos: Pos) -> String {
    let (view, level, voice) = (knows.senses(), knows.level(), Voice::of(knows));
    let mut sentences = Vec::new();
    if pos == view.pos() {
        sentences.push("You.".to_owned());
    }
    let monster = knows.monsters().find(|it| it.pos == pos);
    if let Some(it) = monster {
        let (name, facing) = (capitalised(&voice.name(it.id)), it.facing.name());
        sentences.push(format!(
            "{name}, {}, facing {facing}.",
            knows.imagined().inspect_one(it.id).map(demeanour_of).unwrap_or_default()
        ));
        sentences.extend(
            it.carries.map(|item| format!("{} carries {}.", it.kind.pronoun.opening(), voice.item(item))),
        );
        let read = knows.mind(it.id).filter(|_| knows.has_read(it.id));
        sentences.extend(read.and_then(|it| habits(it.habits())).map(|habits| format!("Habits: {habits}.")));
    } else if view.footsteps().contains(&pos) {
        sentences.push("Footsteps: something out of sight has just stepped here.".into());
    }
    for it in knows.monsters().filter(|it| it.blow == Some(pos)) {
        sentences
            .push(format!("{} will strike this tile in the next turn.", capitalised(&voice.name(it.id))));
    }
    if knows.tossed_coins().any(|coin| coin == pos) {
        sentences.push("You tossed a coin here, which draws a monster that covets.".into());
    }
    for it in knows.fallen().iter().filter(|it| it.pos == pos) {
        sentences.push(format!(
            "{} lies here, and gets up in {}.",
            capitalised(&voice.name(it.id)),
            count(it.left, "turn")
        ));
    }
    for it in knows.props().filter(|it| it.at.is_near(pos, u32::from(it.kind == PropKind::Smoke))) {
        let (name, about) = prop(it.kind);
        sentences.push(format!("{}, for {}. {about}", capitalised(name), count(it.left, "more turn")));
    }
    let mut items = view.items_at(pos).unwrap_or_else(|| knows.item(pos).into_iter().collect());
    items.dedup();
    sentences.extend(items.iter().map(|&it| format!("{}. {}", capitalised(voice.item(it)), it.kind().about)));
    let landmark = level.landmarks.iter().find(|landmark| landmark.0 == pos);
    match knows.tile(pos) {
        Some(Tile::Floor) if !sentences.is_empty() && landmark.is_none() => {}
        Some(ground) => {
            let (name, about) = tile(ground);
            sentences
                .push(format!("{}. {about}", capitalised(landmark.map_or(name, |landmark| &landmark.1))));
            sentences.extend(view.lock_at(pos).filter(|_| ground.is_exit()).map(lock));
        }
        None => sentences.push("You have not seen this place.".into()),
    }
    let room = level.room_at(pos).filter(|_| knows.tile(pos).is_some());
    sentences.extend(room.map(|room| format!("It is in {room}.")));
    if view.sees(pos) && knows.tile(pos).is_some_and(|tile| tile.is_passable() && !tile.is_nook()) {
        if view.light().shines_on(pos) {
            sentences.push("It is lit, so the dark does not hide you here.".into());
        } else if level.is_dark {
            let with_shade = level
                .has(Knack::Shade)
                .then_some("With your shade, no monster sees into it from more than 2 tiles.");
            sentences.push(format!("It is dark. {}", with_shade.unwrap_or(tile(Tile::Shadow).1)));
        }
    }
    if view.watched().contains(&pos) {
        let watchers = knows
            .imagined()
            .inspect()
            .filter(|it| it.pos().is_within(pos, it.kind().sight) && it.gaze().contains(&pos));
        let names: Vec<String> = watchers.take(3).map(|it| voice.name(it.id())).collect();
        let whom = if names.is_empty() { "something out of view".into() } else { list(&names) };
        sentences.push(format!("Watched by {whom}: end a move here and you are seen."));
    }
    // The monster's description comes last, since it is long and the screen may cut it short.
    if let Some(it) = monster {
        let description = describe(it.kind, &level.rules.bestiary);
        sentences.extend([description.about, description.flaw]);
    }
    sentences.join(" ").trim_end().to_owned()
}
