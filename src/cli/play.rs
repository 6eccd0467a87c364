//! The commands that open the game itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::PlayArgs;
use super::{Done, Failure, levels};
use crate::game::Outcome;
use crate::generate;
use crate::save::{Listing, Origin, Playthrough, Store};
use crate::text::printable;
use crate::ui::{self, Launch, Looks, Opening, Session};

/// Where a game is played, whichever game it is.
pub struct Table {
    pub store: Store,
    pub keys: Option<PathBuf>,
    pub looks: Looks,
}

impl Table {
    pub fn play(self, args: PlayArgs) -> Done {
        let seed = args.seed.given();
        let opening = match args.level.filter(|name| !levels::is_heist(name)) {
            None if args.plain => Opening::Level(Launch::heist(seed.unwrap_or_else(generate::fresh_seed))),
            None => Opening::Heist(seed.unwrap_or_else(generate::fresh_seed)),
            Some(name) => match levels::launch(&name, seed)? {
                Launch { origin: Origin::Lesson(_), .. } if args.watch => {
                    return Err(Failure::Other(
                        "--watch needs a level file; a built-in level cannot change".into(),
                    ));
                }
                launch if args.watch => Opening::Watch { launch, path: name, seed },
                launch => Opening::Level(launch),
            },
        };
        self.open(opening, args.plain)
    }

    pub fn resume(self, save: Option<PathBuf>, plain: bool) -> Done {
        let path = save.or_else(|| self.latest()).ok_or_else(|| {
            let folder = printable(&self.store.folder.to_string_lossy());
            Failure::Other(format!("there is no save in {folder}; `lastknown` opens the menu"))
        })?;
        match Session::reopen(&self.store, &path) {
            Ok(saved) => self.open(Opening::Saved(Box::new(saved)), plain),
            Err(error) if Listing::read(path).spare.is_some() => {
                Err(Failure::Other(format!("{error}\nThe menu, `lastknown`, offers its last good copy.")))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The latest game that is not won, since a death can be taken back; else the latest of all.
    fn latest(&self) -> Option<PathBuf> {
        let is_over =
            |listing: &Listing| listing.summary.as_ref().is_ok_and(|summary| summary.outcome == Outcome::Won);
        self.store
            .saves()
            .find(|listing| !is_over(listing))
            .or_else(|| self.store.saves().next())
            .map(|listing| listing.path)
    }

    pub fn replay(self, save: &Path) -> Done {
        let playthrough = Playthrough::load(save)?;
        playthrough.broken_past_notice().into_iter().for_each(super::note);
        self.open(Opening::Replay(Box::new(playthrough)), false)
    }

    pub fn open(self, opening: Opening, plain: bool) -> Done {
        if plain {
            return Ok(ui::play_plain(opening, self.store)??);
        }
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
            let lack =
                if is_dumb { "this terminal cannot move its cursor" } else { "there is no terminal here" };
            let others =
                "`lastknown play --plain` plays as lines of text, and `lastknown trace` from a script";
            return Err(Failure::Other(format!("{lack}; {others}")));
        }
        Ok(ui::play(opening, self.store, self.keys.as_deref(), self.looks)??)
    }
}
