//! No text that a level supplies is lost on the way to the screen.

use lastknown::internals::level::Level;

use crate::support::rig::{Rig, level};

/// So many different words, each of which begins with the tag.
fn words(tag: &str, count: usize) -> String {
    (0..count).map(|number| format!("{tag}{number}.")).collect::<Vec<_>>().join(" ")
}

/// Everything that a page shows as it is scrolled from its top to its end.
fn whole_page(mut rig: Rig, (width, height): (u16, u16)) -> String {
    rig.screen(width, height);
    let mut rig = rig.press("Home");
    let mut shown = rig.screen(width, height);
    while rig.screen(width, height).contains("there is more below") {
        rig = rig.press("PgDn");
        shown += &rig.screen(width, height);
    }
    shown
}

#[test]
fn a_brief_keeps_its_paragraphs_and_joins_the_lines_of_each() {
    let text = "brief = \"\"\"\nTread\r\n  softly.\n \n\nThen run.\n\"\"\"\nmap = '@.>'";
    assert_eq!(Level::parse("l", text).unwrap().brief(), "Tread softly.\n\nThen run.");
    for keys in ["", "m"] {
        let screen = Rig::new(level(text)).press(keys).screen(80, 24);
        let rows: Vec<&str> = screen.lines().map(|row| row.split('│').next().unwrap().trim()).collect();
        assert!(rows.windows(3).any(|rows| rows == ["Tread softly.", "", "Then run."]), "{screen}");
    }
}

#[test]
fn a_long_brief_takes_the_rows_that_a_small_map_leaves_and_then_gives_the_log_its_own() {
    let brief = words("b", 95);
    let mut rig = Rig::new(level(&format!("brief = '{brief}'\nmap = '@*.>'")));
    let screen = rig.screen(80, 24);
    assert!(brief.split(' ').all(|word| screen.contains(word)), "{screen}");
    rig.press("l l h").shows("You picked up");
}

#[test]
fn every_long_text_can_be_read_whole_at_the_usual_size_and_the_least() {
    let [title, relic, room, now, later, beast] = ["t", "r", "h", "n", "l", "m"].map(|tag| words(tag, 60));
    let brief = words("b", 900);
    let text = format!(
        "name = '{title}'\nbrief = '{brief}'\nrelic = '{relic}'\nmap = '@*.>#A'\n\
         rooms = [{{ name = '{room}', from = [0, 0], to = [3, 0] }}]\n\
         clock = [{{ when = 'relic', says = '{now}' }}, {{ when = 9, says = '{later}' }}]\n\
         [legend.A]\nkind = 'rat'\nname = '{beast}'"
    );
    for size in [(80, 24), (64, 20)] {
        let page = |key| whole_page(Rig::new(level(&text)).press("l").press(key), size);
        for (shown, texts) in
            [(page("m"), vec![&title, &brief, &relic, &room, &now, &later]), (page("M"), vec![&beast])]
        {
            for word in texts.into_iter().flat_map(|text| text.split(' ')) {
                assert!(shown.to_lowercase().contains(word), "no {word} in\n{shown}");
            }
        }
    }
}

#[test]
fn the_inspector_shows_the_whole_of_a_scripts_excuse() {
    let excuse = words("e", 24);
    let text =
        format!("map = '@#o'\n[scripts]\nidler = 'pass(\"{excuse}\")'\n[legend.o]\nroutines = ['idler']");
    let screen = Rig::new(level(&text)).press(". D").screen(80, 24);
    assert!(excuse.split(' ').all(|word| screen.contains(word)), "{screen}");
}
