//! Words for tiles, items, orders and goals.

use super::{Voice, bearing};
use crate::game::{Command, Inspection, Knowledge, PlayerView, Refusal, Targeting, Tool, ToolUse, Trade};
use crate::grid::Pos;
use crate::level::{Level, Objective};
use crate::text::capitalised;
use crate::text::list;
use crate::world::{Item, PropKind, Tile};

/// The name of a tile, and what it does.
pub fn tile(tile: Tile) -> (&'static str, &'static str) {
    match tile {
        Tile::Floor => ("floor", "It keeps your scent."),
        Tile::Shadow => {
            ("dark floor", "A calm monster sees you on it only from 2 tiles, an alert one from 4.")
        }
        Tile::Water => ("shallow water", "It keeps no scent."),
        Tile::ExitUp | Tile::ExitDown => ("the exit", "Step on it with every relic to win."),
        Tile::StairsUp => ("stairs up", "Monsters use them too."),
        Tile::StairsDown => ("stairs down", "Monsters use them too."),
        Tile::OpenDoor => ("an open door", "Shut, it blocks sight and muffles noise."),
        Tile::ShutDoor => ("a shut door", "Step into it to open it."),
        Tile::Window => ("a window", "It blocks steps, but not sight."),
        Tile::Lamp => {
            ("a lamp", "It lights 4 tiles round it. Step into it, or throw a stone, to put it out.")
        }
        Tile::DeadLamp => ("a dead lamp", "Some monsters come to light it again."),
        Tile::Bell => ("a bell", "A monster that rings it tells the whole storey where it saw you."),
        Tile::Hiding => (
            "a hiding place",
            "Step in, and only those who saw you do it can see you. A hound smells you, and some searchers look in.",
        ),
        Tile::Hole => ("a hole", "Only you and small monsters fit. A blow reaches in."),
        Tile::LockedDoor => ("a locked door", "Step into it with a key. No monster unlocks it."),
        Tile::WedgedDoor => ("a wedged door", "No monster can open it. You can."),
        Tile::Wall => ("a wall", "It blocks steps and sight."),
    }
}

/// The name of a prop, and what it does.
pub fn prop(kind: PropKind) -> (&'static str, &'static str) {
    match kind {
        PropKind::Decoy => ("a decoy", "Whoever sees it and not you takes it for you."),
        PropKind::Smoke => ("smoke", "Sight goes only to and from the next tile."),
        PropKind::Lodestone => ("a lodestone", "Radar takes it for you."),
        PropKind::Wedge => ("a wedge", "It holds the door."),
    }
}

/// A command in words, with the x and y of its target, which plain play needs in order to type it.
pub fn order_with_target(command: Command, here: Pos) -> String {
    let target = if let Command::Trade(trade) = command {
        Some(trade.at)
    } else {
        command.tool_use().and_then(|it| it.at)
    };
    order(command, here) + &target.map(|(x, y)| format!(" (at {x},{y})")).unwrap_or_default()
}

/// A command, as one would tell it to a player who stands `here`.
pub fn order(command: Command, here: Pos) -> String {
    match command {
        Command::Move(dir) => format!("go {}", dir.name()),
        Command::Up => "take the stairs up".into(),
        Command::Down => "take the stairs down".into(),
        Command::Wait => "wait a turn".into(),
        Command::Dash(dir) => format!("dash {}", dir.name()),
        Command::Close(dir) => format!("shut the door to the {}", dir.name()),
        Command::Steal(dir) => format!("steal from the monster to the {}", dir.name()),
        Command::Knock => "knock".into(),
        Command::Trade(Trade { at: (x, y), give, take }) => {
            format!("give {give} for {take} to the monster {}", bearing(here, Pos::new(x, y, here.z)))
        }
        Command::Throw(..) | Command::Toss(..) | Command::Shoot(..) | Command::Drink(_) | Command::Use(_) => {
            let order = command.tool_use().and_then(|it| Some((it.item.tool()?.order, it.at)));
            if let Some(ToolUse { at: Some((x, y)), routine: Some(routine), .. }) = command.tool_use() {
                return format!(
                    "whisper {routine} out of the monster {}",
                    bearing(here, Pos::new(x, y, here.z))
                );
            }
            match order {
                Some((order, Some((x, y)))) => {
                    format!("{order} {}", bearing(here, Pos::new(x, y, here.z)))
                }
                Some((order, None)) => order.into(),
                None => command.to_string(),
            }
        }
    }
}

/// Words a move as an order. A move into a door or a lamp is called opening it or putting it out.
pub fn deed(knows: &Knowledge, command: Command) -> String {
    let here = knows.senses().pos();
    match command {
        Command::Wait => "stay here".into(),
        Command::Move(dir) if knows.tile(here.step(dir)).is_some_and(Tile::is_shut) => {
            format!("open the door to the {}", dir.name())
        }
        Command::Move(dir) if knows.tile(here.step(dir)) == Some(Tile::Lamp) => {
            format!("put out the lamp to the {}", dir.name())
        }
        _ => order(command, here),
    }
}

/// The level's brief, or what it asks for if it has none; and its goals.
pub fn briefing(level: &Level) -> String {
    let plain =
        if level.relics > 0 { "Pick up every relic (*), and step on the exit." } else { "Step on the exit." };
    let goal = |goal: &Objective| match goal {
        Objective::Unseen => " You must stay unseen.",
        Objective::NoKills => " You must not knock anyone down.",
        Objective::Calm => " The exit is shut during an alarm.",
    };
    let goals: String = level.goals.iter().map(goal).collect();
    let brief = if level.brief.is_empty() { plain } else { &level.brief };
    format!("{brief}{goals}")
}

/// The player's storey as they know it, in the glyphs of a level file. The unknown is blank.
/// An item is drawn over its tile unless `hides_items` holds for that tile.
pub fn sketch(view: PlayerView, hides_items: fn(Tile) -> bool) -> Vec<String> {
    let (layout, z) = (view.layout(), view.pos().z);
    let glyph = |pos| match (view.tile(pos), view.item(pos)) {
        (Some(tile), _) if hides_items(tile) => tile.glyph(),
        (tile, item) => item.map(Item::glyph).or(tile.map(Tile::glyph)).unwrap_or(' '),
    };
    let mut glyphs: Vec<char> = layout.storey(z).map(glyph).collect();
    for (pos, glyph) in view.monsters().map(|it| (it.pos, it.kind.glyph)).chain([(view.pos(), '@')]) {
        glyphs[(pos.y * layout.width + pos.x) as usize] = glyph;
    }
    glyphs.chunks(layout.width as usize).map(String::from_iter).collect()
}

pub fn refusal(refusal: Refusal) -> String {
    format!("{}.", capitalised(&refusal.to_string()))
}

/// Says what a tool does, and which of the nearest read monsters it works on.
pub fn about_tool(knows: &Knowledge, item: Item) -> String {
    const MINDS_TOLD: usize = 4;
    let (here, mut text) = (knows.senses().pos(), item.kind().about.to_owned());
    let Some(fools) = item.tool().and_then(|tool| tool.fools) else { return text };
    let mut read: Vec<Inspection> =
        knows.minds().filter(|it| it.pos().z == here.z && knows.has_read(it.id())).collect();
    tiny_sort::stable::sort_by_key(&mut read, |it| it.pos().span(here));
    read.truncate(MINDS_TOLD);
    for (is_fooled, words) in [(true, "It works on"), (false, "It does not work on")] {
        let these = read.iter().filter(|&&it| fools(it) == is_fooled);
        let names: Vec<String> = these.map(|it| Voice::of(knows).name(it.id())).collect();
        if !names.is_empty() {
            text += &format!(" {words} {}.", list(&names));
        }
    }
    text
}

/// The kit, with the word that uses each tool.
pub fn tools(knows: &Knowledge) -> String {
    let line = |(item, tool, count): (Item, &Tool, u32)| {
        let target = match tool.targeting {
            Targeting::Oneself => "",
            Targeting::Routine => ":X,Y:ROUTINE",
            Targeting::Tile { .. } | Targeting::Monster { .. } => ":X,Y",
        };
        let word = if item == Item::Gold { "toss".into() } else { format!("use:{item}") };
        format!("{word}{target} ({count}): {}", about_tool(knows, item))
    };
    let lines: Vec<String> = knows.tools().map(line).collect();
    if lines.is_empty() { "You have no tools.".into() } else { lines.join("\n") }
}
