//! The commands that open the game itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::args::{LevelArgs, PlayArgs};
use super::levels::Named;
use super::{Done, Failure, fail, levels};
use crate::game::Outcome;
use crate::host;
use crate::platform::display::DisplayArgs;
use crate::platform::run::Runner;
use crate::platform::{disk, plain, screen, watch};
use crate::save::Origin;
use crate::session::{Address, Launch, ListAddress, Review, Seed};
use crate::storage::{Listing, Slot, Store, StoreKey};
use crate::ui::app::App;
use crate::ui::event::Opening;
use crate::ui::input::keymap::Keymap;
use crate::ui::plain::Plain;
use crate::ui::screen::Request;
use crate::ui::screens::replay::Replay;

/// The options that every game is opened with.
pub struct Setup {
    pub store: Store,
    pub keys: Option<PathBuf>,
    pub looks: DisplayArgs,
}

impl Setup {
    pub fn menu(self) -> Done {
        self.show(Request::Menu, self.runner(None)?)
    }

    pub fn career(self, seed: Seed, is_plain: bool) -> Done {
        self.open(Opening::Career(seed), is_plain, self.runner(None)?)
    }

    pub fn play(self, args: PlayArgs) -> Done {
        let (seed, job) = (args.which.seed.given(), args.which.job);
        if let Some(pack) = args.level.as_deref().and_then(levels::find_pack) {
            return self.play_pack(pack, &args);
        }
        let found = args.level.as_deref().map(|name| levels::find(name, seed, job)).transpose()?;
        let Some((name, Named::Level(launch))) = args.level.zip(found) else {
            if args.watch {
                super::note(
                    "note: --watch does nothing for a generated job; `lastknown generate` prints one to edit",
                );
            }
            let request = job.order(args.which.seed.or_fresh());
            return self.open(Opening::Heist(request), args.plain, self.runner(None)?);
        };
        let runner = self.runner(None)?;
        if let Origin::File(_) = launch.origin {
            runner.autosave().note_opened(name.as_path().into());
        }
        if args.watch {
            if let Origin::Lesson(_) = launch.origin {
                return fail("--watch needs a level file; a built-in level cannot change");
            }
            watch::watch(name, seed, &launch, runner.post.clone());
        }
        self.open(Opening::Level(Launch { is_watched: args.watch, ..launch }), args.plain, runner)
    }

    /// Opens a pack's list. Plain play has no list, so it begins with the first level that is not won.
    fn play_pack(self, pack: ListAddress, args: &PlayArgs) -> Done {
        let LevelArgs { seed, job } = &args.which;
        if args.watch || seed.given().is_some() || job.is_given() {
            return fail("--watch, --seed, --tier and --place are not for a pack; name one level");
        }
        let runner = self.runner(None)?;
        let list = host::lists::list(&self.store, &pack, &AtomicBool::new(false))?;
        let (before, onward) = list.rows.split_at(list.first_not_won());
        match onward.first().map(|row| &row.address) {
            Some(Address::Level(level)) if args.plain => {
                let broken: Vec<String> = before.iter().filter_map(|row| row.broken_file.clone()).collect();
                let launch = host::lists::open_level(&self.store, level)?.after_passing_over(&broken);
                self.open(Opening::Level(launch), true, runner)
            }
            _ => self.show(Request::Browse(pack), runner),
        }
    }

    pub fn resume(self, save: Option<PathBuf>, plain: bool) -> Done {
        let key = save.map(StoreKey::new).or_else(|| self.latest()).ok_or_else(|| {
            let folder = &self.store.folder;
            Failure::Other(format!("there is no save in {folder}; `lastknown` opens the menu"))
        })?;
        match self.store.reopen(&key) {
            Ok((playthrough, slot)) => {
                self.open(Opening::Resumed(Box::new(playthrough)), plain, self.runner(Some(slot))?)
            }
            Err(error) if self.store.listing(key).spare.is_some() => {
                fail(format!("{error}\nThe menu, `lastknown`, offers its last good copy."))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Returns the latest save that is not won, or else the latest of all. A lost game counts, since a
    /// death can be undone.
    fn latest(&self) -> Option<StoreKey> {
        let is_won =
            |listing: &Listing| listing.summary.as_ref().is_ok_and(|summary| summary.outcome == Outcome::Won);
        let not_won = self.store.saves().find(|listing| !is_won(listing));
        not_won.or_else(|| self.store.saves().next()).map(|listing| listing.key)
    }

    pub fn replay(self, save: &Path) -> Done {
        let playthrough = super::export::load_played(&self.store, save)?;
        if let Some(notice) = playthrough.broken_past_notice() {
            super::note(notice);
        }
        self.show(Request::open(Replay::new(Review::of(playthrough))), self.runner(None)?)
    }

    fn runner(&self, slot: Option<Slot>) -> io::Result<Runner> {
        disk::sweep(self.store.folder.as_ref());
        self.store.recover_endings();
        Runner::new(self.store.clone(), slot)
    }

    fn open(&self, opening: Opening, is_plain: bool, runner: Runner) -> Done {
        if is_plain {
            Ok(plain::play(Plain::new(opening), self.looks.is_plain_play_ascii(), runner)??)
        } else {
            self.show(Request::Play(opening), runner)
        }
    }

    fn show(&self, first: Request, runner: Runner) -> Done {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
            let lack =
                if is_dumb { "this terminal cannot move its cursor" } else { "there is no terminal here" };
            let others =
                "`lastknown play --plain` plays as lines of text, and `lastknown trace` from a script";
            return fail(format!("{lack}; {others}"));
        }
        let keys = Keymap::find(self.keys.as_deref());
        // Unreadable preferences give the defaults. A damaged file is backed up when a setting is next saved.
        let kept = self.store.record().unwrap_or_default();
        let mut app = App::new(self.looks.settings(keys.clone().unwrap_or_default(), kept), first);
        if let Err(report) = keys {
            app.tell_of_bad_keys(&report);
        }
        Ok(screen::play(app, runner)??)
    }
}
