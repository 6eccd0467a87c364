//! A whole turn in sentences, for those who cannot see the map.

use std::collections::BTreeSet;

use super::hazards::safe_moves;
use super::{
    Explanation, Voice, announced_blow, bearing, demeanour_of, lock, prop, reason_as_sentence, tile, trades,
    warning,
};
use crate::ai::MonsterId;
use crate::game::{Inspection, Knowledge, Mood, SeenMonster, TURNS_TO_READ};
use crate::grid::Pos;
use crate::level::Knack;
use crate::text::{capitalised, count, list};
use crate::world::{Item, Tile};

/// At most this many monsters, and this many things, are described, and the rest counted. Goals are always described.
const MAX_TOLD: usize = 8;
/// The clock's next event is mentioned again when it is this many turns away.
const CHIME_SOON: u32 = 5;

/// Where a thing is, and its name.
type Thing<'a> = (Pos, &'a str);

/// Remembers what the last description said, so that the next one can leave out what has not changed. A new `Recap`
/// leaves out nothing.
#[derive(Default)]
pub struct Recap {
    told: BTreeSet<String>,
    telling: BTreeSet<String>,
    monsters: Vec<MonsterId>,
}

impl Recap {
    /// Notes a fact of this turn, and returns whether the last description lacked it.
    pub fn is_news(&mut self, fact: String) -> bool {
        let is_news = !self.told.contains(&fact);
        self.telling.insert(fact);
        is_news
    }

    pub fn next_description(&mut self) {
        self.told = std::mem::take(&mut self.telling);
    }
}

pub fn condition(knows: &Knowledge, recap: &mut Recap) -> String {
    let (view, player) = (knows.senses(), knows.senses().player());
    let underfoot = view.tile(view.pos()).map_or("", |ground| tile(ground).0);
    let storey =
        if view.layout().storeys > 1 { format!(" of storey {}", view.pos().z + 1) } else { String::new() };
    let place = format!("Turn {}. You are at {}{storey}", knows.turn(), view.pos().without_storey());
    let details = [format!(", on {underfoot}"), format!(", with {} hp", view.hp())];
    let details: String = details.into_iter().filter(|it| recap.is_news(it.clone())).collect();
    let carried: Vec<String> = player.carried().map(|(item, count)| format!("{item} {count}")).collect();
    let habits: Vec<String> = player.habits.iter().map(ToString::to_string).collect();
    let timers = [
        (player.breathless, "Out of breath"),
        (player.invisible, "Invisible"),
        (player.scentless, "Leaving no trail"),
    ];
    let timers =
        timers.map(|(turns, state)| (turns > 0).then(|| format!(" {state} for {}.", count(turns, "turn"))));
    let cover = if player.is_hidden() {
        Some(" You are hidden.")
    } else if view.light().shines_on(view.pos()) {
        Some(" You are in the light.")
    } else {
        knows.level().is_dark.then_some(" You are in the dark.")
    };
    let facts = [
        (!carried.is_empty()).then(|| format!(" You have: {}.", carried.join(", "))),
        (!habits.is_empty()).then(|| format!(" Your habits: {}.", list(&habits))),
        knows.room().map(|room| format!(" This is {room}.")),
        cover.map(String::from),
    ];
    let mut facts: String =
        facts.into_iter().chain(timers).flatten().filter(|it| recap.is_news(it.clone())).collect();
    if let Some((says, turns)) = super::next_trouble(knows)
        && recap.is_news(format!("{says} {}", turns <= CHIME_SOON))
    {
        facts += &format!(" In {} {says}.", count(turns, "turn"));
    }
    format!("{place}{details}.{facts}")
}

pub fn surroundings(knows: &Knowledge, recap: &mut Recap) -> Vec<String> {
    let (view, here) = (knows.senses(), knows.senses().pos());
    let moves = safe_moves(knows);
    let moves =
        (recap.is_news(moves.clone()) || knows.hazards_with_dashes().next().is_some()).then_some(moves);
    let offers = trades(knows).into_iter().filter(|offer| recap.is_news(offer.clone()));
    let mut lines: Vec<String> =
        announced_blow(knows).into_iter().chain(moves).chain(warning(knows)).chain(offers).collect();
    let (in_sight, out_of_sight): (Vec<Thing>, Vec<Thing>) =
        goals(knows).into_iter().partition(|goal| view.sees(goal.0));
    let mut things = lesser_things(knows);
    let untold = things.len().saturating_sub(MAX_TOLD);
    things.truncate(MAX_TOLD);
    things.extend(in_sight);
    tiny_sort::stable::sort_by_key(&mut things, |thing| thing.0.span(here));
    let mut tell = |heading: &str, things: &[Thing]| {
        let place =
            |&(pos, name): &Thing| format!("{name} {} ({})", bearing(here, pos), pos.without_storey());
        let told: Vec<String> =
            things.iter().filter(|(pos, name)| recap.is_news(format!("{name} {pos}"))).map(place).collect();
        (!told.is_empty()).then(|| format!("{heading}: {}.", told.join("; ")))
    };
    let around = tell("Around you", &things);
    let rest =
        (untold > 0 && around.is_some()).then(|| format!("Farther off: {}.", count(untold, "more thing")));
    lines.extend([around, rest, tell("Out of sight", &out_of_sight)].into_iter().flatten());
    lines.extend(
        view.lock()
            .filter(|_| things.iter().any(|thing| view.tile(thing.0).is_some_and(Tile::is_exit)))
            .map(lock)
            .filter(|text| recap.is_news(text.clone())),
    );
    lines.extend(monsters(knows, recap));
    lines
}

fn monsters(knows: &Knowledge, recap: &mut Recap) -> Vec<String> {
    let (view, here) = (knows.senses(), knows.senses().pos());
    let known_before = std::mem::replace(&mut recap.monsters, knows.monsters().map(|it| it.id).collect());
    let is_lost = |&id: &MonsterId| {
        knows.imagined().inspect_one(id).is_none() && knows.fallen().iter().all(|it| it.id != id)
    };
    let lost = known_before.into_iter().filter(is_lost).take(MAX_TOLD);
    let mut lines: Vec<String> =
        lost.map(|id| format!("You no longer see {}.", Voice::of(knows).name(id))).collect();
    let mut monsters: Vec<SeenMonster> = knows.monsters().collect();
    tiny_sort::stable::sort_by_key(&mut monsters, |it| (it.pos.z.abs_diff(here.z), it.pos.span(here)));
    let mut farther = monsters.split_off(monsters.len().min(MAX_TOLD));
    monsters.extend(farther.extract_if(.., |it| it.carries == Some(Item::Relic)));
    for it in monsters {
        let (name, facing) = (capitalised(&Voice::of(knows).name(it.id)), it.facing.name());
        let hidden = match (view.sees(it.pos), knows.glimpses_at(it.pos)) {
            (true, _) => "",
            (_, true) if it.pos.z == here.z => ", through the keyhole",
            (_, true) => ", by the other end of the stairs",
            _ => ", out of sight",
        };
        let thought = |mind: Inspection| {
            let thought = if knows.has_read(mind.id()) {
                Explanation::of(mind, Voice::of(knows)).thought
            } else {
                unread_mind(mind, knows)
            };
            format!(" {}: {thought}", capitalised(mind.routine_name()))
        };
        let (place, thought) = (bearing(here, it.pos), knows.mind(it.id).map(thought).unwrap_or_default());
        let relic = it.carries.filter(|&item| item == Item::Relic);
        let load = relic
            .map(|item| format!(" {} carries {}.", it.kind.pronoun.opening(), Voice::of(knows).item(item)))
            .unwrap_or_default();
        let state = format!(
            "({}){hidden}, facing {facing}, {}.{load}{thought}",
            it.pos.without_storey(),
            knows.imagined().inspect_one(it.id).map(demeanour_of).unwrap_or_default()
        );
        if recap.is_news(format!("{name} {state}")) {
            lines.push(format!("{name}, {place} {state}"));
        }
    }
    if !farther.is_empty() && recap.is_news(format!("{} more monsters", farther.len())) {
        lines.push(format!("Farther off: {}.", count(farther.len(), "more monster")));
    }
    let mut fallen: Vec<_> = knows.fallen().iter().filter(|it| it.pos.z == here.z).collect();
    tiny_sort::stable::sort_by_key(&mut fallen, |it| it.pos.span(here));
    for it in fallen.iter().take(MAX_TOLD).filter(|it| recap.is_news(format!("{} is down", it.id))) {
        let name = capitalised(&Voice::of(knows).name(it.id));
        lines.push(format!(
            "{name}, {}, is down for {}.",
            bearing(here, it.pos),
            count(it.left, "more turn")
        ));
    }
    if fallen.len() > MAX_TOLD {
        lines.push(format!("Farther off: {}.", count(fallen.len() - MAX_TOLD, "more fallen monster")));
    }
    lines
}

/// Every relic and exit that the player knows of, and this storey's stairs, the nearest first.
fn goals<'a>(knows: &Knowledge<'a>) -> Vec<Thing<'a>> {
    let (here, terrain) = (knows.senses().pos(), &knows.level().terrain);
    let ways = terrain.layout().positions().filter(|&pos| terrain.tile(pos).is_way());
    let ways = ways.filter_map(|pos| {
        let way = knows.tile(pos).filter(|way| way.is_exit() || pos.z == here.z)?;
        Some((pos, tile(way).0))
    });
    let relics = knows.relics().into_iter().map(|pos| (pos, Voice::of(knows).item(Item::Relic)));
    let mut goals: Vec<Thing> = relics.chain(ways).collect();
    tiny_sort::stable::sort_by_key(&mut goals, |goal| (goal.0.z.abs_diff(here.z), goal.0.span(here)));
    goals
}

/// Whatever else is in sight or heard and is worth a word, the nearest first.
fn lesser_things<'a>(knows: &Knowledge<'a>) -> Vec<Thing<'a>> {
    let (view, here) = (knows.senses(), knows.senses().pos());
    let is_notable = |ground: &Tile| ground.is_door() || ground.is_fixture() || ground.is_nook();
    let things_on = |pos| {
        let item = knows.item(pos).filter(|&it| it != Item::Relic).map(|it| Voice::of(knows).item(it));
        let item = knows.tossed_coins().any(|coin| coin == pos).then_some("your tossed coin").or(item);
        let ground = knows.tile(pos).filter(is_notable).map(|it| tile(it).0);
        item.into_iter().chain(ground).map(move |name| (pos, name))
    };
    let mut things: Vec<Thing> = view.tiles_in_sight().flat_map(things_on).collect();
    things.extend(view.footsteps().into_iter().map(|pos| (pos, "footsteps")));
    things.extend(knows.props().filter(|it| it.at.z == here.z).map(|it| (it.at, prop(it.kind).0)));
    tiny_sort::stable::sort_by_key(&mut things, |thing| thing.0.span(here));
    things
}

/// All that shows of a mind that has not been read.
pub fn unread_mind(it: Inspection, knows: &Knowledge) -> String {
    let left =
        if knows.level().has(Knack::Glance) { 1 } else { TURNS_TO_READ - knows.turns_watched(it.id()) };
    format!(
        "{} To read {} mind, keep {} in plain view for {}{}.",
        reason_as_sentence(it, Voice::of(knows)),
        it.kind().pronoun.possessive(),
        it.kind().pronoun.object(),
        count(left, "more turn"),
        if it.mood() == Mood::Asleep { ", while awake" } else { "" }
    )
}
