//! Turns a request for a fresh or a daily seed into a number, by reading the clock.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::session::Seed;

impl Seed {
    pub fn number(self) -> u64 {
        match self {
            Self::Given(seed) => seed,
            // A fresh seed has at most six digits, so that it is easy to share.
            Self::Fresh => crate::dice::mix(Timestamp::now().as_nanosecond() as u64) % 1_000_000,
            Self::Daily => date_as_number(Timestamp::now()),
        }
    }
}

/// The date in UTC, as YYYYMMDD.
fn date_as_number(moment: Timestamp) -> u64 {
    let date = TimeZone::UTC.to_datetime(moment).date();
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

#[cfg(test)]
#[test]
fn the_daily_seed_is_the_date_in_utc() {
    let seed = |moment: &str| date_as_number(moment.parse().unwrap());
    assert_eq!([seed("2000-02-29T23:59:59Z"), seed("2026-12-25T19:30:00-05:00")], [20000229, 20261226]);
}
