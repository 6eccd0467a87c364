//! Games from their opening to their records, with the real host under the front end.

mod career;
mod front_ends;
mod own_levels;
mod records;
mod storage;
mod tasks;
