//! Names for monsters, places, tiles and items.

use crate::ai::MonsterId;
use crate::game::{Command, Knowledge, PlayerView, Refusal, Targeting, Tool};
use crate::grid::Pos;
use crate::level::{Goal, Level};
use crate::text::capitalised;
use crate::world::{Item, Tile};

/// "the orc"; "orc 2" where there are several; a name with a capital as it is.
pub fn name(level: &Level, id: MonsterId) -> String {
    let name = &level.spawn(id).kind.name;
    if level.monster_ids().any(|other| other != id && level.spawn(other).kind.name == *name) {
        format!("{name} {id}")
    } else if name.starts_with(char::is_uppercase) {
        name.clone()
    } else {
        format!("the {name}")
    }
}

/// "by the well", or "at 5,1".
pub fn place(level: &Level, pos: Pos) -> String {
    let near = level.landmarks.iter().filter(|landmark| landmark.0.is_near(pos, 3));
    near.min_by_key(|landmark| landmark.0.span(pos))
        .map_or_else(|| format!("at {pos}"), |(_, name)| format!("by {name}"))
}

/// "3 east and 1 north".
pub fn bearing(from: Pos, to: Pos) -> String {
    let axes =
        [(to.x - from.x, "east", "west"), (to.y - from.y, "south", "north"), (to.z - from.z, "down", "up")];
    let part = |(d, plus, minus): (i32, _, _)| {
        (d != 0).then(|| format!("{} {}", d.abs(), if d > 0 { plus } else { minus }))
    };
    let parts: Vec<String> = axes.into_iter().filter_map(part).collect();
    if parts.is_empty() { "here".into() } else { parts.join(" and ") }
}

/// Its name, and what it does.
pub fn tile(tile: Tile) -> (&'static str, &'static str) {
    match tile {
        Tile::Floor => ("floor", "It keeps your scent."),
        Tile::Shadow => ("shadow", "A calm monster sees into it from 2 tiles, an alert one from 4."),
        Tile::Water => ("shallow water", "It keeps no scent."),
        Tile::ExitUp | Tile::ExitDown => ("the exit", "Step on it with every relic to win."),
        Tile::StairsUp => ("stairs up", "Monsters use them too."),
        Tile::StairsDown => ("stairs down", "Monsters use them too."),
        Tile::OpenDoor => ("an open door", "Shut, it blocks sight and muffles noise."),
        Tile::ShutDoor => ("a shut door", "Step into it to open it."),
        Tile::Window => ("a window", "It blocks steps, but not sight."),
        Tile::Wall => ("a wall", "It blocks steps and sight."),
    }
}

/// A command, as one would tell it to the player.
pub fn order(command: Command) -> String {
    match command {
        Command::Move(dir) => format!("go {}", dir.name()),
        Command::Up => "take the stairs up".into(),
        Command::Down => "take the stairs down".into(),
        Command::Wait => "wait a turn".into(),
        Command::Dash(dir) => format!("dash {}", dir.name()),
        Command::Close(dir) => format!("shut the door to the {}", dir.name()),
        Command::Throw(..) | Command::Shoot(..) | Command::Drink(_) | Command::Use(_) => {
            let order = command.tool_use().and_then(|it| Some((it.item.tool()?.order, it.at)));
            match order {
                Some((order, Some((x, y)))) => format!("{order} at {x},{y}"),
                Some((order, None)) => order.into(),
                None => command.to_string(),
            }
        }
    }
}

/// The level's brief, or what it asks for if it has none; and its goals.
pub fn briefing(level: &Level) -> String {
    let plain =
        if level.relics > 0 { "Pick up every relic (*), and step on the exit." } else { "Step on the exit." };
    let goal = |goal: &Goal| match goal {
        Goal::Unseen => "stay unseen",
        Goal::NoKills => "no kills",
        Goal::Calm => "leave when all is calm",
    };
    let goals: Vec<&str> = level.goals.iter().map(goal).collect();
    let brief = if level.brief.is_empty() { plain } else { &level.brief };
    if goals.is_empty() { brief.into() } else { format!("{brief} Goal: {}.", goals.join(", ")) }
}

/// The player's storey as they know it, in the glyphs of a level file. The unknown is blank.
pub fn sketch(view: PlayerView) -> Vec<String> {
    let (layout, z) = (view.layout(), view.pos().z);
    let glyph = |pos| view.item(pos).map(Item::glyph).or(view.tile(pos).map(Tile::glyph)).unwrap_or(' ');
    let mut glyphs: Vec<char> = layout.storey(z).map(glyph).collect();
    for (pos, glyph) in view.monsters().map(|it| (it.pos, it.kind.glyph)).chain([(view.pos(), '@')]) {
        glyphs[(pos.y * layout.width + pos.x) as usize] = glyph;
    }
    glyphs.chunks(layout.width as usize).map(String::from_iter).collect()
}

/// What the player knows of one tile.
pub fn look(knows: &Knowledge, pos: Pos) -> String {
    let (view, level) = (knows.senses(), knows.level());
    let mut sentences = Vec::new();
    if pos == view.pos() {
        sentences.push("You.".to_owned());
    }
    if let Some(it) = knows.monsters().find(|it| it.pos == pos) {
        let (name, facing) = (capitalised(&name(level, it.id)), it.facing.name());
        sentences.push(format!("{name}, {}, facing {facing}.", super::mood(it.mood)));
        sentences
            .extend(level.bestiary.of(it.kind).map(|species| format!("{} {}", species.about, species.flaw)));
    } else if view.footsteps().contains(&pos) {
        sentences.push("Footsteps: something out of sight has just stepped here.".into());
    } else if let Some(thing) = view.item(pos) {
        let (name, about) = (thing.kind().name, thing.kind().about);
        sentences.push(format!("{}. {about}", capitalised(name)));
    } else if let Some(ground) = knows.tile(pos) {
        let (name, about) = tile(ground);
        let landmark = level.landmarks.iter().find(|landmark| landmark.0 == pos);
        sentences.push(format!("{}. {about}", capitalised(landmark.map_or(name, |landmark| &landmark.1))));
        sentences.extend(view.lock().filter(|_| ground.is_exit()).map(super::lock));
    } else {
        sentences.push("You have not seen this place.".into());
    }
    if view.watched().contains(&pos) {
        sentences.push("Watched: end a move here and you are seen.".into());
    }
    sentences.join(" ")
}

pub fn refusal(refusal: Refusal) -> String {
    format!("{}.", capitalised(&refusal.to_string()))
}

/// The kit, with the word that uses each tool.
pub fn tools(knows: &Knowledge) -> String {
    let line = |(item, tool, count): (Item, &Tool, u32)| {
        let target = if tool.targeting == Targeting::Oneself { "" } else { ":X,Y" };
        format!("use:{item}{target} ({count}): {}", item.kind().about)
    };
    let lines: Vec<String> = knows.tools().map(line).collect();
    if lines.is_empty() { "You have no tools.".into() } else { lines.join("\n") }
}
