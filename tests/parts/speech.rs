//! The lines that monsters say.

use lastknown::Routine;
use lastknown::internals::level::Bestiary;
use lastknown::internals::words::speech::SPEECH;
use strum::VariantArray;

#[test]
fn every_voice_is_of_real_kinds_and_has_several_short_lines_for_real_changes() {
    let bestiary = Bestiary::built_in();
    for voice in &SPEECH.voice {
        assert!(voice.kinds.iter().all(|kind| bestiary.species.iter().any(|it| it.kind.base == *kind)));
        for (change, lines) in &voice.by_change {
            assert!(
                change == "give_up" || Routine::VARIANTS.iter().any(|it| it.name() == change),
                "{change}"
            );
            assert!(
                lines.len() > 1 && lines.iter().all(|line| line.is_ascii() && line.len() < 25),
                "{change}"
            );
        }
    }
}
