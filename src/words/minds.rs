//! Explains a monster's decision in words. Each reason is a predicate, whose subject is the monster.

use super::events::sound;
use super::habits::{at_a_chore, habits, traded};
use super::scripts;
use super::{Voice, bearing};
use crate::ai::{Action, Chore, Mark, MonsterId, Pass, Reason, Routine, Steer, Suspicion, Traded, Wording};
use crate::game::{Deed, Inspection, Knowledge, Mood, RouteCost, Sight};
use crate::grid::Pos;
use crate::level::Knack;
use crate::text::{capitalised, count, list, turns_left};

pub const STRUCK_OUT: &str = "struck out";

/// One monster's mind in words.
pub struct Explanation {
    /// What it is doing and why, as whole sentences.
    pub thought: String,
    /// What it senses, and what it keeps in mind, each under a label.
    pub facts: Vec<(&'static str, String)>,
    /// Its routines in order, with why each higher one did not apply.
    pub ladder: Vec<(Routine, Option<String>)>,
}

impl Inspection<'_> {
    /// Why it did what it last did, in a phrase such as "lost sight of you at 5,1; 7 turns left".
    pub fn reason(self) -> String {
        reason(self, Voice::for_trace(self.game.level()))
    }

    /// What went wrong in its scripts in its last action, each with its line in the level file.
    pub(crate) fn faults(self) -> impl Iterator<Item = String> {
        let source = &self.game.level().source;
        self.monster.decision.said.iter().filter_map(move |remark| {
            let line = source.line_of(remark.fault_at?);
            Some(format!("{}, line {line}: {}", remark.routine, remark.words))
        })
    }
}

impl Explanation {
    pub fn of(it: Inspection, voice: Voice) -> Self {
        let (decision, mind) = (&it.monster.decision, &it.monster.mind);
        let mut thought = reason_as_sentence(it, voice);
        if let Some(step) = Self::step(it) {
            let step =
                step.strip_prefix("it ").map_or(step.clone(), |deed| format!("{} {deed}", it.kind().pronoun));
            thought = format!("{thought} {}.", capitalised(&step));
        }
        let mut facts = vec![("senses", senses(it))];
        facts.extend(decision.target.map(|target| ("target", bearing(it.pos(), target))));
        if let Some(at) = mind.last_known {
            let heading = mind.heading.map(|dir| format!(", going {}", dir.name())).unwrap_or_default();
            facts.push(("last saw", format!("{}{heading}", bearing(it.pos(), at))));
        }
        if mind.countdown > 0 {
            facts.push(("memory", format!("{} of {} turns", mind.countdown, it.kind().memory)));
        }
        if let Some((chosen, other)) = it.route_costs() {
            facts.push(("route", route_cost(&chosen)));
            facts.push(("other", other.as_ref().map_or("it has no other way".into(), route_cost)));
        }
        for (trigger, &left) in &mind.pulled {
            facts.push((
                "recalls",
                format!("a second {} within {} starts a search", trigger.noun(), count(left, "turn")),
            ));
        }
        for (&trigger, &left) in &mind.resting {
            let habit = it.routines().find(|routine| routine.spec().notices == Some(trigger));
            facts.extend(habit.map(|habit| ("rests", format!("no {habit} for {}", count(left, "turn")))));
        }
        facts.extend(traded(it).map(|text| ("traded", text)));
        facts.extend(it.faults().map(|fault| ("fault", fault)));
        facts.extend(scripts::notes(&mind.notes).map(|notes| ("notes", notes)));
        facts.extend(it.team_notes().and_then(scripts::notes).map(|notes| ("team", notes)));
        facts.extend(scripts::marks(it).map(|marks| ("marks", marks)));
        facts.extend(it.speech().map(|words| ("says", words.into())));
        facts.extend(it.carries().map(|item| ("carries", voice.item(item).into())));
        facts.extend(
            mind.overrides
                .is_wary
                .then(|| ("wary", format!("its cone is now {}°", mind.overrides.cone(it.kind())))),
        );
        let routines = it.list().iter().enumerate();
        let ladder = routines.map(|(index, &routine)| (routine, why_not(it, routine, index))).collect();
        Self { thought, facts, ladder }
    }

    /// How it chose its step, and what came of it.
    pub fn step(it: Inspection) -> Option<String> {
        let decision = &it.monster.decision;
        let how = decision.steer.map(|steer| match steer {
            Steer::Straight => "it steps straight at its target".into(),
            Steer::Reversed => "it steps straight away".into(),
            Steer::Slides { dir, left: 0 } => format!("blocked, it slides {} and hopes", dir.name()),
            Steer::Slides { dir, left } => {
                format!("blocked, it slides {}, with {left} more to go", dir.name())
            }
            Steer::KeepsComponent { dir } => format!("its diagonal is blocked, so it goes {}", dir.name()),
            Steer::FollowsHint { dir } => format!("the wall's hint sends it {}", dir.name()),
            Steer::LeavesHint { dir } => format!("its sidestep ends, so it tries {}", dir.name()),
            Steer::Route => "it takes the shortest route".into(),
            Steer::NoRoute => "it finds no route".into(),
            Steer::Farther => "it picks the tile that is farthest away".into(),
            Steer::Cornered => "it is cornered".into(),
            Steer::ByPoints { sum } => {
                format!("the rest of its cheapest route sums to {}", it.route_sum().unwrap_or(sum))
            }
        });
        let result = match it.monster.deed {
            Deed::Struck if it.monster.mind.blow.is_some() => Some("strikes, and draws back to strike again"),
            Deed::WoundUp | Deed::Stepped if it.monster.mind.blow.is_some() => Some("draws back to strike"),
            Deed::Stood | Deed::Stepped | Deed::WoundUp => None,
            Deed::Bumped if it.monster.sight == Sight::Felt => Some("bumps into you"),
            Deed::Bumped => Some("bangs its head"),
            Deed::Blocked => Some("waits for a monster in its way"),
            Deed::Worked => match decision.action {
                Action::Light(_) => Some("lights it"),
                Action::Ring(_) => Some("rings it"),
                Action::Rouse(_) => Some("rouses it"),
                _ => None,
            },
            Deed::Opened => Some("opens a door"),
            Deed::Struck
                if matches!(decision.reason, Reason::InRange { .. } | Reason::FiresMoving { .. }) =>
            {
                Some("shoots")
            }
            Deed::Struck => Some("strikes"),
        };
        match (how, result) {
            (Some(how), Some(result)) => Some(format!("{how}, and {result}")),
            (None, Some(result)) => Some(format!("it {result}")),
            (how, None) => how,
        }
    }
}

/// For planning trades: the habits of each read mind, and what it refuses, such as "Gil: covet, rouse. Refuses doze."
pub fn who_has_what(knows: &Knowledge) -> Vec<String> {
    const MAX_LISTED: usize = 16;
    let names = |habits: &[Routine]| habits.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ");
    let line = |(id, habits): (MonsterId, Vec<Routine>)| {
        let refused = &knows.level().spawn(id).kind.refuses;
        let refuses =
            if refused.is_empty() { String::new() } else { format!(" Refuses {}.", names(refused)) };
        let name = capitalised(&Voice::of(knows).name(id));
        (!habits.is_empty()).then(|| format!("{name}: {}.{refuses}", names(&habits)))
    };
    let can_trade = !knows.senses().player().habits.is_empty();
    knows.known_habits().take_while(|_| can_trade).filter_map(line).take(MAX_LISTED).collect()
}

/// Describes the monster's visible defences and ranged attack, if it has any.
pub fn arms(it: Inspection) -> Option<String> {
    let kind = it.kind();
    let range = if kind.sight == 0 { kind.range } else { kind.range.min(kind.sight) };
    let shoots = (range > 0).then(|| match it.monster.body.ammo {
        Some(0) => "Out of shots.".into(),
        Some(left) if kind.ammo > Some(left) => format!("{} left.", count(left, "shot")),
        _ => format!("Shoots {}.", count(range, "tile")),
    });
    let defence = match it.monster.body.armour {
        _ if kind.invulnerable => Some("Cannot be hurt.".into()),
        0 => None,
        _ => Some("Armoured.".into()),
    };
    let traits: Vec<String> = defence.into_iter().chain(shoots).collect();
    (!traits.is_empty()).then(|| traits.join(" "))
}

/// Notes on a read mind besides its reason, such as what it carries, what would make it search, and its trade.
pub fn cautions(it: Inspection, voice: Voice) -> Vec<String> {
    let (mind, pronoun) = (&it.monster.mind, it.kind().pronoun);
    let carries = it.carries().map(|item| format!("{} carries {}.", pronoun.opening(), voice.item(item)));
    let wary = mind.pulled.iter().map(|(trigger, &left)| {
        format!(
            "Another {} within {} makes {} search.",
            trigger.noun(),
            count(left, "turn"),
            pronoun.object()
        )
    });
    let traded = mind.overrides.traded.map(|traded| match traded {
        Traded::Once { .. } | Traded::Kept { .. } if it.game.level().has(Knack::Haggler) => {
            "You can trade once more.".into()
        }
        Traded::Kept { given, .. } => format!("{} keeps {given} for good.", pronoun.opening()),
        Traded::Once { given, .. } if it.kind().keeps_used_habit => {
            format!("You can trade back until {pronoun} uses {given}.")
        }
        Traded::Once { .. } => "You can trade back, once.".into(),
        Traded::Back => format!("{} will trade no more.", pronoun.opening()),
    });
    let refused: Vec<String> = it.kind().refuses.iter().map(ToString::to_string).collect();
    let refuses = (!refused.is_empty()).then(|| format!("{} refuses {}.", pronoun.opening(), list(&refused)));
    let looks_in = it.kind().opens_hiding && mind.is_alert();
    let looks_in = looks_in.then(|| format!("{} opens hiding places to search.", pronoun.opening()));
    let faults = it.faults().map(|fault| format!("Fault in {fault}"));
    let notes = scripts::notes(&mind.notes).map(|notes| format!("Notes: {notes}."));
    let marks = scripts::marks(it).map(|marks| format!("Marks: {marks}."));
    carries
        .into_iter()
        .chain(looks_in)
        .chain(refuses)
        .chain(wary)
        .chain(traded)
        .chain(faults)
        .chain(notes)
        .chain(marks)
        .collect()
}

/// The monster's next step and the routines that it will act on if the player waits, such as "steps west (patrol)".
pub fn next_deeds(it: Inspection, coming: &[(Pos, Routine)]) -> Option<String> {
    let step = it
        .pos()
        .dir_to(coming.first()?.0)
        .map_or("stands still".into(), |dir| format!("steps {}", dir.name()));
    let mut routines: Vec<&str> = coming.iter().map(|turn| turn.1.name()).collect();
    routines.dedup();
    Some(format!("{step} ({})", routines.join(", then ")))
}

/// The inspector's whole text on one monster. `coming` holds its position and routine after each forecast turn.
pub fn whole_mind(it: Inspection, voice: Voice, coming: &[(Pos, Routine)]) -> String {
    let Explanation { thought, facts, ladder } = Explanation::of(it, voice);
    let name = capitalised(&voice.name(it.id()));
    let mut lines = vec![format!("{name}: {}. {thought}", it.routine_name())];
    lines.extend(facts.into_iter().map(|(label, text)| format!("{}: {text}.", capitalised(label))));
    lines.extend(
        ladder.into_iter().filter_map(|(routine, why_not)| Some(format!("Not {routine}: {}.", why_not?))),
    );
    lines.extend(habits(it.habits()).map(|habits| format!("Habits: {habits}.")));
    let steps: Vec<String> =
        coming.iter().map(|(pos, routine)| format!("{routine} at {}", pos.without_storey())).collect();
    lines.extend((!steps.is_empty()).then(|| format!("If you wait: {}.", steps.join("; "))));
    lines.join("\n")
}

/// The monster's reason as a sentence. A script's words need not be a predicate, so they are given no subject.
pub fn reason_as_sentence(it: Inspection, voice: Voice) -> String {
    match it.monster.decision.reason {
        Reason::Scripted => format!("{}.", capitalised(reason(it, voice).trim_end_matches('.'))),
        Reason::Asleep { .. } | Reason::AsleepUntilRobbed if it.monster.mind.overrides.is_woken => {
            format!("{} has just woken.", it.kind().pronoun.opening())
        }
        _ => format!("{} {}.", it.kind().pronoun.opening(), reason(it, voice)),
    }
}

fn reason(it: Inspection, voice: Voice) -> String {
    let pronoun = it.kind().pronoun;
    let spot = |pos| voice.spot(pos, it.pos(), pronoun);
    let is_fooled = it.monster.mind.is_fooled;
    let you = if is_fooled { "the decoy" } else { "you" };
    let is_false = |is_it: &dyn Fn(&Mark) -> bool| {
        it.game.state().trail.marks().iter().any(|mark| mark.is_false && is_it(mark))
    };
    // Each routine's file words its own reasons. The first arms here cover a monster that a tool has fooled.
    match it.monster.decision.reason {
        Reason::Noticing if is_fooled => "takes the decoy for you, and loses this turn".into(),
        Reason::Sees { at } if is_fooled => format!("takes the decoy for you, {}", spot(at)),
        Reason::InRange { at } | Reason::FiresMoving { at } if is_fooled => {
            format!("takes the decoy for you, and has it in range {}", spot(at))
        }
        Reason::OnRadar { at } if it.is_lured() => {
            format!("takes the lodestone for you, on its radar {}", spot(at))
        }
        Reason::OnTrail { way, scent, .. } if is_false(&|mark| mark.scent == scent) => {
            format!("takes the false scent for yours, and follows it {}", way.name())
        }
        Reason::SmellsTrail { at } if is_false(&|mark| mark.pos == at) => {
            format!("takes the false scent for yours, {}", spot(at))
        }
        Reason::Patrols { waypoint, of }
            if it.monster.mind.overrides.chalked.iter().any(|moved| {
                moved.0 + 1 == waypoint as usize && !it.spawn().second_round.contains(&moved.1)
            }) =>
        {
            format!("takes your chalk mark for waypoint {waypoint} of {of}")
        }
        Reason::GoesBack { to }
            if it.monster.mind.overrides.chalked.contains(&(0, to))
                && !it.spawn().second_round.contains(&to) =>
        {
            format!("takes your chalk mark for its place, {}", spot(to))
        }
        Reason::Noticing => "has just noticed you, and loses this turn".into(),
        Reason::Scripted => script_words(it, it.routine()).unwrap_or("gives no reason").into(),
        reason => {
            let wording =
                Wording { here: it.pos(), pronoun, you, spot: &spot, sound: &|noise| sound(voice, noise) };
            let explain = |routine: Routine, reason| {
                (routine.spec().explain)(reason, &wording).unwrap_or_else(|| "gives no reason".into())
            };
            match (it.monster.mind.chore, it.monster.mind.suspicion) {
                // The chore is explained first, since a monster drawn into gossip after acting has an older decision.
                (Some(Chore { routine, at, left }), _) => {
                    format!("{}: {}", explain(routine, Reason::StaysAt { at }), count(left, "more turn"))
                }
                (None, Some(Suspicion { trigger, left, .. })) if it.routine() == Routine::Search => {
                    format!(
                        "is suspicious of a second {}, and searches; {}",
                        trigger.noun(),
                        turns_left(left)
                    )
                }
                _ if matches!(reason, Reason::StaysAt { .. }) && it.routine().spec().chore_turns > 0 => {
                    "has finished, and looks up".into()
                }
                _ => explain(it.routine(), reason),
            }
        }
    }
}

/// Spells out a route's cost, such as "33 = 29 steps +4 doors".
fn route_cost(route_cost: &RouteCost) -> String {
    let parts = [
        (route_cost.doors.into(), "doors"),
        (route_cost.items.into(), "items"),
        (route_cost.danger.into(), "danger"),
        (route_cost.rest(), "tolls"),
    ];
    let parts: String =
        parts.iter().filter(|part| part.0 != 0).map(|(price, name)| format!(" {price:+} {name}")).collect();
    format!("{} = {}{parts}", route_cost.sum, count(route_cost.steps, "step"))
}

fn script_words(it: Inspection<'_>, routine: Routine) -> Option<&str> {
    it.monster
        .decision
        .remark_of(routine)
        .map(|remark| remark.words.as_str())
        .filter(|words| !words.is_empty())
}

/// Why the monster passed over this routine, which is at `index` in its list.
fn why_not(it: Inspection, routine: Routine, index: usize) -> Option<String> {
    let pass = if it.runs(routine) { *it.monster.decision.passed.get(index)? } else { Pass::StruckOut };
    let shared = [
        (Pass::CannotSee, "cannot see you"),
        (Pass::NoSighting, "no sighting"),
        (Pass::CannotArrive, "cannot get there"),
        (Pass::Resting, "not again yet"),
        (Pass::StruckOut, STRUCK_OUT),
    ];
    let said = script_words(it, routine).filter(|_| pass == Pass::Scripted);
    let excuse = || routine.spec().excuses.iter().chain(&shared).find(|it| it.0 == pass).map(|it| it.1);
    Some(said.or_else(excuse).unwrap_or("does not apply").into())
}

fn senses(it: Inspection) -> String {
    let sight = match it.monster.sight {
        Sight::Sees => "sees you",
        Sight::Felt => "felt you",
        Sight::NotYetLooked => "nothing yet",
        Sight::Asleep => "nothing: asleep",
        Sight::Blind => "it is blind",
        Sight::BetweenWaypoints => "blind on the move",
        Sight::TooFar => "you are too far",
        Sight::Hidden => "you are behind cover",
        Sight::Invisible => "you are invisible",
        Sight::OutsideCone => "you're out of its cone",
        Sight::InShadow => "the dark hides you",
        Sight::InHiding => "you are in hiding",
        Sight::Decoy => "the decoy, as you",
        Sight::Busy => "nothing: it is busy",
    };
    match (it.monster.radar, it.monster.sight) {
        (Some(_), Sight::Sees) if it.is_lured() => "you, and the lodestone".into(),
        (Some(_), _) if it.is_lured() => "the lodestone, as you".into(),
        (Some(_), Sight::Sees) => "sees you; radar too".into(),
        (Some(_), _) => "you, by radar".into(),
        (None, _)
            if it.routine() == Routine::Track
                && !matches!(it.monster.decision.reason, Reason::Casts { .. }) =>
        {
            "your scent".into()
        }
        (None, _) => sight.into(),
    }
}

/// The monster's mood as an onlooker would describe it, which includes being fooled by a decoy or a lodestone.
pub fn demeanour_of(it: Inspection) -> String {
    let bearing = match it.mood() {
        Mood::Noticed | Mood::Chasing | Mood::Fleeing if it.monster.mind.is_fooled => {
            "takes the decoy for you"
        }
        Mood::Chasing if it.is_lured() && it.routine() == Routine::Hunt => "takes the lodestone for you",
        other => mood(other),
    };
    at_a_chore(it).unwrap_or_else(|| bearing.into())
}

pub fn mood(mood: Mood) -> &'static str {
    match mood {
        Mood::Asleep => "asleep",
        Mood::Calm => "calm",
        Mood::Curious => "curious",
        Mood::Noticed => "has noticed you",
        Mood::Chasing => "knows where you are",
        Mood::Lost => "has lost you",
        Mood::Fleeing => "runs from you",
    }
}

/// Says what has changed in a watched mind. `before` is its previous routine, or `None` if it was unread then.
pub fn change_of_mind(knows: &Knowledge, it: Inspection, before: Option<Routine>) -> String {
    let (voice, now) = (Voice::of(knows), it.routine());
    let name = capitalised(&voice.name(it.id()));
    let change = match (before, at_a_chore(it)) {
        (None, _) => format!("You have read {}.", voice.name(it.id())),
        (_, Some(chore)) => return format!("{name} is {chore}."),
        (Some(before), None) if before == now => {
            return format!("{name} has finished the chore, and can see again.");
        }
        (Some(before), None) => format!("{name} has changed from {before} to {now}."),
    };
    if knows.shows_minds() { format!("{change} {}", reason_as_sentence(it, voice)) } else { change }
}

/// A monster's name with its kind, such as "Wystan, the warder", and its storey if that is not the player's.
pub fn full_name(it: Inspection, knows: &Knowledge) -> String {
    let (name, base) = (Voice::of(knows).name(it.id()), &it.kind().base);
    let is_a_person =
        it.kind().name.starts_with(char::is_uppercase) && !it.kind().name.eq_ignore_ascii_case(base);
    let kind = if is_a_person { format!(", the {base}") } else { String::new() };
    let storey = if it.pos().z == knows.senses().pos().z {
        String::new()
    } else {
        format!(", on storey {}", it.pos().z + 1)
    };
    format!("{}{kind}{storey}", capitalised(&name))
}
