//! A level that is written from a blueprint reads back as it was.

use lastknown::internals::ai::{Follows, Kind, Routine, Steering};
use lastknown::internals::grid::{Dir, Pos};
use lastknown::internals::level::{Bestiary, Blueprint, Drawing, Edition, LegendField, Objective, TileName};
use lastknown::internals::world::{Item, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn drawing(rows: &[&str]) -> Drawing {
    Drawing { title: None, rows: rows.iter().map(|&row| row.into()).collect() }
}

#[test]
fn every_field_that_is_written_is_read_back() {
    let monster = vec![
        LegendField::At(Pos::new(2, 0, 1)),
        LegendField::Kind("rat"),
        LegendField::Damage(11),
        LegendField::Speed(12),
        LegendField::Sight(13),
        LegendField::Cone(14),
        LegendField::Radar(15),
        LegendField::Routines(vec![Routine::Hunt, Routine::Return]),
        LegendField::Steering(Steering::Graph),
        LegendField::Follows(&[Follows::Nodes]),
        LegendField::Name("Gil"),
        LegendField::Pronoun(lastknown::internals::ai::Pronoun::He),
        LegendField::Read(true),
        LegendField::Refuses(vec![Routine::Covet]),
        LegendField::KeepsUsedHabit(true),
        LegendField::Range(19),
        LegendField::Ammo(20),
        LegendField::Invulnerable(true),
        LegendField::Carries(Item::Healing),
        LegendField::Facing(Dir::SW),
        LegendField::Patrol(vec![[1, 1], [2, 0]]),
        LegendField::Pause(17),
        LegendField::Wakes(lastknown::internals::ai::Wakes::OnTurn(18)),
    ];
    let blueprint = Blueprint {
        rules: Some(Edition::Second),
        seed: Some(u64::MAX),
        par: Some(9),
        goals: vec![Objective::NoKills, Objective::Calm],
        storeys: vec![drawing(&["@$."]), drawing(&["...", "#.#"])],
        player_hp: Some(4),
        player_items: vec![Item::Stone, Item::Bolts],
        legend: vec![('$', vec![LegendField::Tile(TileName::Water), LegendField::Item(Item::Gold)])],
        monsters: vec![monster],
        ..Blueprint::default()
    };
    let level = blueprint.build("f").unwrap();
    assert!(level.source.text.starts_with("rules = 2\n"));
    assert_eq!((level.seed(), level.par, &level.goals), (u64::MAX, Some(9), &blueprint.goals));
    assert_eq!((level.kit.hp, &level.kit.items), (4, &blueprint.player_items));
    let gold = Pos::new(1, 0, 0);
    assert_eq!((level.terrain.tile(gold), level.items.all()), (Tile::Water, &[(gold, Item::Gold)][..]));

    let [spawn] = &level.spawns[..] else { panic!("there is one monster") };
    assert_eq!((spawn.pos, spawn.facing), (Pos::new(2, 0, 1), Dir::SW));
    assert_eq!(*spawn.waypoints, [Pos::new(1, 1, 1), Pos::new(2, 0, 1)]);
    let expected = Kind {
        damage: 11,
        speed: 12,
        sight: 13,
        cone: 14,
        radar: 15,
        routines: vec![Routine::Hunt, Routine::Return],
        steering: Steering::Graph,
        follows: vec![Follows::Nodes],
        name: "Gil".into(),
        pronoun: lastknown::internals::ai::Pronoun::He,
        is_read: true,
        refuses: vec![Routine::Covet],
        keeps_used_habit: true,
        range: 19,
        ammo: Some(20),
        invulnerable: true,
        carries: Some(Item::Healing),
        pause: 17,
        small: true,
        wakes: lastknown::internals::ai::Wakes::OnTurn(18),
        ..Bestiary::built_in().by_glyph('r').unwrap().kind.clone()
    };
    assert_eq!(*spawn.kind, expected);
}

#[test]
fn a_line_break_in_a_name_or_a_title_starts_no_key_and_no_row() {
    let storeys = vec![Drawing { title: Some("a\n@".into()), ..drawing(&["@"]) }];
    let blueprint = Blueprint { name: Some("a\"\npar = 1\x1b".into()), storeys, ..Blueprint::default() };
    let level = blueprint.build("f").unwrap();
    assert_eq!((level.name(), level.par()), ("a\" par = 1\u{fffd}", None));
}

/// The reader trims blanks, so these begin and end with something else.
const ODD_TEXT: &str = r#"["'\\é]["'\\#;=\[\]{}, nué世🗝]{0,30}["'\\世]"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn odd_characters_in_names_and_maps_come_back(
        (name, brief, title) in (ODD_TEXT, ODD_TEXT, ODD_TEXT),
        glyph in prop::sample::select(&['\'', '"', '\\', ']', '.', 'é', '='][..]),
        times in 1..7usize,
    ) {
        let row = format!("@{}", glyph.to_string().repeat(times));
        let blueprint = Blueprint {
            name: Some(name.clone()),
            brief: Some(brief.clone()),
            storeys: vec![Drawing { title: Some(title), rows: vec![row] }],
            legend: vec![(glyph, vec![LegendField::Tile(TileName::Water)])],
            ..Blueprint::default()
        };
        let level = blueprint.build("f").unwrap();
        prop_assert_eq!((level.name(), level.brief()), (&*name, &*brief));
        let tiles: Vec<Tile> = (1..level.terrain.layout().width).map(|x| level.terrain.tile(Pos::new(x, 0, 0))).collect();
        prop_assert_eq!(tiles, vec![Tile::Water; times]);
    }
}
