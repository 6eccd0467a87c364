//! Shared links. All that a link holds is in its fragment, which a browser sends to no server.

use std::fmt;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use strum::VariantArray;

use crate::generate::{Place, Terms, Tier};
use crate::level::Lesson;
use crate::save::{Origin, Playthrough};
use crate::text::quoted;

const MAX_CHARACTERS: usize = 64_000;
const MAX_UNPACKED_BYTES: usize = 1 << 20;
/// The zlib compression level. The zlib checksum also detects a link that has been altered.
const SMALLEST: u8 = 9;

pub enum Link {
    Lesson(Lesson),
    Career(u64),
    Job {
        seed: u64,
        tier: Tier,
        place: Option<Place>,
    },
    /// The bytes of a level file.
    Level(Vec<u8>),
    /// The bytes of a save.
    Replay(Vec<u8>),
}

impl Link {
    /// The link that starts the same level, job or career afresh.
    pub fn to_the_start_of(playthrough: &Playthrough) -> Self {
        let is_of_a_seed = |it: &Terms| *it == Terms::of_one_job(it.seed, it.tier, Some(it.place));
        match (&playthrough.origin, playthrough.origin.lesson()) {
            (_, Some(lesson)) => Self::Lesson(lesson),
            (Origin::Career(career), _) => Self::Career(career.seed),
            (Origin::Job(job), _) if is_of_a_seed(&job.terms) => {
                Self::Job { seed: job.terms.seed, tier: job.terms.tier, place: Some(job.terms.place) }
            }
            _ => Self::Level(playthrough.game().level().source.text.clone().into_bytes()),
        }
    }

    /// The link's fragment, without its `#`. It fails if the link would be too large to open.
    pub fn fragment(&self) -> Result<String, String> {
        let is_too_large =
            matches!(self, Self::Level(it) | Self::Replay(it) if it.len() > MAX_UNPACKED_BYTES);
        let fragment = (!is_too_large).then(|| self.to_string()).filter(|it| it.len() <= MAX_CHARACTERS);
        fragment.ok_or("This is too large for a link. Download it, and send the file.".into())
    }

    pub fn read(fragment: &str) -> Result<Self, String> {
        Self::parse(fragment).map_err(|why| format!("This link does not open: {why}."))
    }

    fn parse(fragment: &str) -> Result<Self, String> {
        if fragment.len() > MAX_CHARACTERS {
            return Err(format!("it is over the limit of {MAX_CHARACTERS} characters"));
        }
        // A link at the end of a sentence is often copied with the punctuation that follows it.
        let fields = fragment.trim_end_matches(['.', ',', ')', '>']).split('&');
        let fields: Vec<(&str, &str)> = fields.filter_map(|field| field.split_once('=')).collect();
        let seed = |text: &str| text.parse().map_err(|_| format!("{} is not a seed", quoted(text)));
        match fields[..] {
            [("lesson", name)] => {
                Lesson::named(name).map(Self::Lesson).ok_or(format!("there is no lesson {}", quoted(name)))
            }
            [("career", number)] => seed(number).map(Self::Career),
            [("level", packed)] => unpack(packed).map(Self::Level),
            [("replay", packed)] => unpack(packed).map(Self::Replay),
            [("job", number), ref options @ ..] => {
                let (mut tier, mut place) = (Tier::USUAL, None);
                for &(key, value) in options {
                    match key {
                        "tier" => tier = Tier::try_from(value.parse::<u8>().unwrap_or(0))?,
                        "place" => place = Some(place_named(value)?),
                        _ => return Err(format!("a job has a `tier` and a `place`, and no {}", quoted(key))),
                    }
                }
                Ok(Self::Job { seed: seed(number)?, tier, place })
            }
            _ => {
                Err("it must have one of `lesson=`, `career=`, `job=`, `level=` and `replay=` after its `#`"
                    .into())
            }
        }
    }
}

fn place_named(name: &str) -> Result<Place, String> {
    let place = Place::VARIANTS.iter().find(|place| place.to_string().eq_ignore_ascii_case(name));
    place.copied().ok_or(format!("there is no place {}", quoted(name)))
}

fn unpack(packed: &str) -> Result<Vec<u8>, String> {
    const BROKEN: &str = "it has been cut short, or changed";
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| BROKEN)?;
    decompress_to_vec_zlib_with_limit(&deflated, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => "it unpacks to more than the limit of 1 MiB".into(),
        _ => BROKEN.into(),
    })
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pack = |bytes| BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, SMALLEST));
        match self {
            Self::Lesson(lesson) => write!(f, "lesson={}", lesson.stem),
            Self::Career(seed) => write!(f, "career={seed}"),
            Self::Job { seed, tier, place } => {
                write!(f, "job={seed}&tier={}", tier.number())?;
                place.map_or(Ok(()), |place| write!(f, "&place={place}"))
            }
            Self::Level(bytes) => write!(f, "level={}", pack(bytes)),
            Self::Replay(bytes) => write!(f, "replay={}", pack(bytes)),
        }
    }
}
