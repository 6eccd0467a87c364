//! What is stored and when, played through plain play on a store in memory.

use std::collections::VecDeque;

use lastknown::internals::career::Career;
use lastknown::internals::game::Outcome;
use lastknown::internals::generate::Tier;
use lastknown::internals::host::lists::{list, open_level};
use lastknown::internals::host::{Host, Step};
use lastknown::internals::level::Level;
use lastknown::internals::platform::pace::Pace;
use lastknown::internals::save::{Ledger, Library, Origin, Playthrough, Progress, Scores};
use lastknown::internals::session::{Address, JobRequest, Launch, ListAddress, Seed, Session};
use lastknown::internals::solver::{Effort, solve};
use lastknown::internals::storage::{Backend, MemoryBackend, Store, StoreKey};
use lastknown::internals::ui::event::{FrontEnd, Opening, UiEvent};
use lastknown::internals::ui::plain::Plain;

use crate::support::jobs::make_job_once;

const DAILY: Opening = Opening::Career(Seed::Daily);
const ANY_CAREER: Opening = Opening::Career(Seed::Fresh);

fn store_in(memory: &MemoryBackend) -> Store {
    Store::new(memory.clone(), StoreKey::new("data"))
}

/// One run of the program. It saves after each line, and does every task at once.
struct Program {
    plain: Plain,
    host: Host,
    said: String,
}

impl Program {
    fn start(memory: &MemoryBackend, opening: Opening) -> Self {
        Self::on(store_in(memory), opening)
    }

    fn on(store: Store, opening: Opening) -> Self {
        store.recover_endings();
        let pick_seed = |seed| match seed {
            Seed::Given(seed) => seed,
            Seed::Daily => 8,
            Seed::Fresh => 9,
        };
        let host = Host { make_job: make_job_once, ..Host::new(store, None, pick_seed) };
        Self { plain: Plain::new(opening), host, said: String::new() }.send(UiEvent::Tick)
    }

    fn send(mut self, event: UiEvent) -> Self {
        let (mut events, mut slow) = (VecDeque::from([event]), Vec::new());
        while let Some(event) = events
            .pop_front()
            .or_else(|| slow.pop())
            .or_else(|| self.plain.is_busy().then_some(UiEvent::Tick))
        {
            for effect in self.plain.update(event) {
                let news = match self.host.carry_out(effect) {
                    Step::Nothing | Step::SaveSoon => None,
                    Step::Tell(news) => Some(news),
                    Step::Run(task, handle) if Pace::of(&task) == Pace::Background => {
                        slow.extend(self.host.accept(self.host.perform(task, handle)).map(UiEvent::News));
                        None
                    }
                    Step::Run(task, handle) => self.host.accept(self.host.perform(task, handle)),
                };
                events.extend(news.map(UiEvent::News));
            }
        }
        self.host.autosave.save_if_changed();
        self.said = self.plain.take_text();
        self
    }

    fn types(self, line: &str) -> Self {
        self.send(UiEvent::Line(line.into()))
    }

    #[track_caller]
    fn has_said(self, words: &str) -> Self {
        assert!(self.said.contains(words), "no {words:?} in\n{}", self.said);
        self
    }

    fn session(&self) -> &Session {
        self.plain.session().unwrap()
    }

    fn career(&self) -> Career {
        self.session().career().unwrap().clone()
    }

    fn wins_the_job(self) -> Self {
        let moves = solve(self.session().whole_game(), Effort::first_within(500_000)).0.moves().unwrap();
        self.types(&moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    }

    fn dies(mut self) -> Self {
        while !self.session().is_over() {
            self = self.types(&"wait ".repeat(50));
        }
        self
    }

    fn quit(self) {
        self.host.autosave.close().unwrap();
    }
}

fn level(text: &str, origin: Origin) -> Opening {
    Opening::Level(Launch::new(Level::parse("mine", text).unwrap(), Some(5), origin))
}

fn daily_job() -> Opening {
    Opening::Heist(JobRequest { seed: Seed::Daily, ..JobRequest::any(Tier::FIRST) })
}

/// All that the menu shows of finished games.
fn results(store: &Store) -> (Progress, Scores, Vec<String>, Vec<String>) {
    let ledger: Ledger = store.record().unwrap();
    let runs = ledger.runs.iter().map(|run| format!("{run:?}"));
    let mut replays: Vec<String> = store.replays().map(|replay| replay.key.file_name()).collect();
    replays.sort();
    let runs_and_feats = runs.chain(ledger.feats.iter().map(|feat| format!("{feat:?}"))).collect();
    (store.record().unwrap(), store.record().unwrap(), runs_and_feats, replays)
}

/// Starts again after each write since the last call, and after each write of that start too.
/// From the first write on, the results must be those of the run that was not killed.
#[track_caller]
fn assert_no_kill_changes_the_results(memory: &MemoryBackend, least_writes: usize) {
    let (kills, expected) = (memory.take_history(), results(&store_in(memory)));
    assert!(kills.len() >= least_writes, "only {} writes", kills.len());
    for (write, killed) in kills.iter().enumerate() {
        store_in(killed).recover_endings();
        assert_eq!(results(&store_in(killed)), expected, "killed after write {write}");
        for killed_again in killed.take_history() {
            store_in(&killed_again).recover_endings();
            assert_eq!(results(&store_in(&killed_again)), expected, "killed twice, after write {write}");
        }
    }
}

#[test]
fn a_win_is_recorded_once_wherever_the_program_is_killed() {
    for origin in [Origin::Lesson("orc".into()), Origin::Heist] {
        let memory = MemoryBackend::default();
        let program = Program::start(&memory, level("@.>", origin)).types("e");
        memory.take_history();
        program.types("e").has_said("You won");
        let (progress, scores, _, replays) = results(&store_in(&memory));
        assert_eq!((progress.lessons.len() + scores.runs.len(), replays.len()), (1, 1));
        assert_no_kill_changes_the_results(&memory, 5);
    }
}

#[test]
fn a_career_loses_nothing_and_counts_nothing_twice_wherever_the_program_is_killed() {
    let memory = MemoryBackend::default();
    let mut program = Program::start(&memory, DAILY).types("1");
    type Deed = fn(Program) -> Program;
    let deeds: [(Deed, usize); 7] = [
        (|it| it.types("2"), 4),
        (Program::wins_the_job, 3),
        (|it| it.types("leave"), 2),
        (|it| it.types("5").has_said("Borrowed"), 2),
        (|it| it.types("3"), 2),
        (Program::dies, 5),
        (|it| it.types("leave").has_said("is caught"), 2),
    ];
    for (deed, least_writes) in deeds {
        memory.take_history();
        program = deed(program);
        // Only the last line of a long wait counts, since a kill before it leaves the game unfinished.
        let has_ended = |memory: &MemoryBackend| {
            let save = store_in(memory).load_present(&StoreKey::new("data/career.save")).unwrap();
            save.game().hash() == program.session().whole_game().hash()
        };
        let history: Vec<MemoryBackend> = memory.take_history().into_iter().filter(has_ended).collect();
        assert!(history.len() >= least_writes, "only {} writes", history.len());
        for killed in history {
            store_in(&killed).recover_endings();
            assert_eq!(results(&store_in(&killed)), results(&store_in(&memory)));
            let (save, _) = store_in(&killed).reopen(&StoreKey::new("data/career.save")).unwrap();
            assert_eq!((save.origin, save.practice), (program.session().origin().clone(), false));
        }
    }
    let runs = store_in(&memory).record::<Ledger>().unwrap().runs;
    assert!(matches!(runs[..], [run] if run.points == program.career().score() && !run.practice), "{runs:?}");
    assert_eq!((runs[0].outcome, store_in(&memory).replays().count()), (Outcome::Dead, 2));
}

#[test]
fn a_result_that_cannot_be_written_counts_once_when_it_can_whether_in_this_run_or_the_next() {
    let files = ["data/heist.save.bak", "data/scores.json", "data/scores.json.bak", "data/finished"];
    for (file, is_killed) in files.into_iter().flat_map(|file| [(file, false), (file, true)]) {
        let memory = MemoryBackend::default();
        let program = Program::start(&memory, level("@>", Origin::Heist));
        memory.refuse_writes(Some(file));
        let program = program.types("e").has_said("Not saved!");
        memory.refuse_writes(None);
        if is_killed {
            store_in(&memory).recover_endings();
        } else {
            program.types("save save").has_said("Saved.").quit();
        }
        let (_, scores, _, replays) = results(&store_in(&memory));
        assert_eq!((scores.runs.len(), replays.len()), (1, 1), "{file}");
        assert_eq!(memory.get("data/scores.json"), memory.get("data/scores.json.bak"));
    }
}

#[test]
fn a_new_game_does_not_take_the_slot_of_a_win_that_cannot_be_recorded_yet() {
    let (memory, orc) = (MemoryBackend::default(), || level("@>", Origin::Lesson("orc".into())));
    memory.refuse_writes(Some("data/progress"));
    Program::start(&memory, orc()).types("e");
    Program::start(&memory, orc()).quit();
    memory.refuse_writes(None);
    store_in(&memory).recover_endings();
    assert_eq!(results(&store_in(&memory)).0.lessons["orc"].turns, 1);
}

#[test]
fn records_of_a_newer_release_are_left_alone_and_do_not_fail_every_later_save() {
    let memory = MemoryBackend::default();
    memory.put("data/scores.json", r#"{"format":99}"#);
    let program = Program::start(&memory, level("@>", Origin::Heist)).types("e").has_said("Not saved!");
    program.types("save").has_said("Saved.");
    assert_eq!(store_in(&memory).replays().count(), 1);
    assert_eq!(memory.get("data/scores.json").unwrap(), br#"{"format":99}"#);
}

#[test]
fn a_damaged_record_is_set_aside_and_its_spare_stands_in() {
    let memory = MemoryBackend::default();
    Program::start(&memory, level("@>", Origin::Lesson("orc".into()))).types("e").quit();
    memory.put("data/progress.json", "torn");
    Program::start(&memory, level("@>", Origin::Lesson("rat".into()))).types("e").quit();
    assert_eq!(results(&store_in(&memory)).0.lessons.len(), 2);
    let aside = format!("data/progress.json.damaged-{:08x}", crc32fast::hash(b"torn"));
    assert_eq!(memory.get(&aside).unwrap(), b"torn");
}

#[test]
fn neither_a_deleted_replay_nor_cleared_progress_comes_back() {
    let memory = MemoryBackend::default();
    let store = store_in(&memory);
    Program::start(&memory, level("@>", Origin::Lesson("orc".into()))).types("e").quit();
    for file in ["data/progress.json", "data/progress.json.bak"] {
        memory.delete(&StoreKey::new(file)).unwrap();
    }
    store.recover_endings();
    store.delete_replay(&store.replays().next().unwrap().key).unwrap();
    store.recover_endings();
    assert_eq!(results(&store), Default::default());
}

#[test]
fn an_ending_that_was_saved_outside_the_data_folder_is_recorded_when_reopened_unless_it_is_a_replay() {
    let played = MemoryBackend::default();
    Program::start(&played, level("@>", Origin::Heist)).types("e").quit();
    let replay = store_in(&played).replays().next().unwrap().key.to_string();
    for (file, scores) in [("data/heist.save", 1), (&replay, 0)] {
        let memory = MemoryBackend::default();
        memory.put("mine/game.save", played.get(file).unwrap());
        store_in(&memory).reopen(&StoreKey::new("mine/game.save")).unwrap();
        assert_eq!(results(&store_in(&memory)).1.runs.len(), scores, "{file}");
    }
}

#[test]
fn looking_at_a_seed_costs_no_rank_even_if_another_game_takes_its_slot() {
    let memory = MemoryBackend::default();
    for opening in
        [DAILY, DAILY, ANY_CAREER, DAILY, daily_job(), daily_job(), level("@>", Origin::Heist), daily_job()]
    {
        let program = Program::start(&memory, opening);
        assert!(program.session().is_ranked(), "{}", program.said);
        program.quit();
    }
    Program::start(&memory, daily_job()).types("wait").quit();
    Program::start(&memory, daily_job()).types("yes").has_said("tried this seed before");
}

#[test]
fn seeing_every_mind_at_turn_0_uses_up_the_ranked_try() {
    let memory = MemoryBackend::default();
    Program::start(&memory, daily_job()).types("everything").types("yes").quit();
    Program::start(&memory, level("@>", Origin::Heist)).quit();
    assert!(!Program::start(&memory, daily_job()).session().is_ranked());
}

fn with_a_career() -> MemoryBackend {
    let memory = MemoryBackend::default();
    Program::start(&memory, DAILY).types("2").quit();
    memory
}

#[test]
fn a_damaged_career_says_why_and_goes_on_from_its_good_copy_with_its_rank_once() {
    let memory = with_a_career();
    memory.put("data/career.save", "torn");
    let asked = Program::start(&memory, ANY_CAREER).has_said("career.save: it is damaged");
    let program = asked.has_said("last good copy has Career 8").types("no").has_said("The Conjuror");
    assert!(program.session().is_ranked());
    program.quit();
    assert_eq!(memory.get("data/career.save").unwrap(), b"torn");
    Program::start(&memory, ANY_CAREER).has_said("The Conjuror").quit();
    assert!(store_in(&memory).reopen(&StoreKey::new("data/career.save.bak")).unwrap().0.practice);
}

#[test]
fn the_spare_of_a_sound_career_is_practice_between_jobs_too() {
    assert!(store_in(&with_a_career()).reopen(&StoreKey::new("data/career.save.bak")).unwrap().0.practice);
}

#[test]
fn a_career_that_is_newer_or_open_elsewhere_is_named_and_left_as_it_is() {
    let memory = with_a_career();
    let (_elsewhere, before) = (Program::start(&memory, ANY_CAREER), memory.get("data/career.save"));
    Program::start(&memory, ANY_CAREER).has_said("another copy of the game is using it").types("1").quit();
    assert_eq!(memory.get("data/career.save"), before);

    let memory = MemoryBackend::default();
    memory.put("data/career.save", r#"{"format":99}"#);
    Program::start(&memory, ANY_CAREER)
        .has_said("a newer lastknown opens it")
        .has_said("Who are you?")
        .quit();
    assert!(Playthrough::decode(&memory.get("data/career-2.save").unwrap()).is_ok());
}

fn with_files(files: &[(&str, &[u8])]) -> MemoryBackend {
    let memory = MemoryBackend::default();
    files.iter().for_each(|(key, bytes)| memory.put(key, bytes));
    memory
}

fn labels(memory: &MemoryBackend, pack: &str) -> Result<Vec<String>, String> {
    let list = list(&store_in(memory), &ListAddress::Pack(StoreKey::new(pack)), &false.into());
    let label = |row: &lastknown::internals::session::ListRow| {
        format!("{} {}", row.label.trim(), row.note.trim()).trim().into()
    };
    Ok(list.map_err(|report| report.to_string())?.rows.iter().map(label).collect())
}

fn first_level_of(memory: &MemoryBackend, pack: &str) -> Program {
    let store = store_in(memory);
    let rows = list(&store, &ListAddress::Pack(StoreKey::new(pack)), &false.into()).unwrap().rows;
    let Address::Level(level) = &rows[0].address else { panic!("a pack lists levels") };
    let launch = open_level(&store, level).unwrap();
    Program::on(store, Opening::Level(launch))
}

#[test]
fn a_pack_has_only_files_named_as_levels_and_passes_over_one_that_does_not_load() {
    let strays =
        ["p/Thumbs.db", "p/a.txt:Zone.Identifier", "p/map.gif", "p/desktop.ini", "p/.hidden", "p/b~"];
    let memory = with_files(&[("p/a.txt", b"@>"), ("p/Makefile", b"all:"), ("p/z.TOML", b"map = '@>'")]);
    strays.into_iter().for_each(|stray| memory.put(stray, "@>"));
    assert_eq!(labels(&memory, "p").unwrap(), ["1 a", "2 Makefile does not load", "3 z"]);
    first_level_of(&memory, "p").types("e next").has_said("`Makefile` does not load").has_said("z. Step on");
}

#[test]
fn a_manifest_is_found_in_any_case_names_any_file_and_is_never_ignored() {
    let manifest = "levels = ['caf\u{e9}.toml', '\u{c9}t\u{e9}', 'big']";
    let memory = with_files(&[("p/Pack.toml", manifest.as_bytes())]);
    for file in ["p/cafe\u{301}.toml", "p/e\u{301}te\u{301}.txt", "p/big.map"] {
        memory.put(file, "@>");
    }
    assert_eq!(labels(&memory, "p").unwrap(), ["1 cafe\u{301}", "2 e\u{301}te\u{301}", "3 big"]);
    memory.put("p/Pack.toml", b"name = 'Caf\xe9'");
    assert!(
        labels(&memory, "p").unwrap_err().contains("Pack.toml:1:12: error: the next character is not valid")
    );
}

#[test]
fn a_pack_goes_on_when_nothing_can_be_written() {
    let memory = with_files(&[("p/a", b"@>"), ("p/b", b"@>")]);
    memory.refuse_writes(Some("data"));
    first_level_of(&memory, "p").types("e next").has_said("b. Step on");
}

#[test]
fn a_pack_that_is_moved_keeps_its_wins_but_a_namesake_with_another_map_has_none() {
    let memory = with_files(&[("p/a", b"@>"), ("moved/a", b"@>"), ("other/a", b"@.>")]);
    first_level_of(&memory, "p").types("e").quit();
    assert_eq!(store_in(&memory).record::<Library>().unwrap().recent, ["p"]);
    assert!(labels(&memory, "moved").unwrap()[0].contains('✓'));
    assert_eq!(labels(&memory, "other").unwrap(), ["1 a"]);
}

#[test]
fn the_win_of_a_retired_lesson_is_a_tick_on_the_lesson_that_took_its_place() {
    let memory = MemoryBackend::default();
    Program::start(&memory, level("@>", Origin::Lesson("kennels".into()))).types("e").quit();
    let lessons = ListAddress::BuiltIn(lastknown::internals::level::BuiltInPack::LESSONS);
    let rows = list(&store_in(&memory), &lessons, &false.into()).unwrap().rows;
    let won: Vec<&str> = rows.iter().filter(|row| row.is_won).map(|row| row.label.as_str()).collect();
    assert!(
        matches!(won[..], [label] if label.ends_with(Level::built_in("hound").unwrap().name())),
        "{won:?}"
    );
}

#[test]
fn a_save_is_deleted_with_its_spare_but_not_while_it_is_being_played() {
    let (memory, key) = (with_a_career(), StoreKey::new("data/career.save"));
    let program = Program::start(&memory, ANY_CAREER);
    assert!(store_in(&memory).delete_save(&key).is_err());
    program.quit();
    let files = || ["data/career.save", "data/career.save.bak"].map(|name| memory.get(name).is_some());
    assert_eq!(files(), [true, true]);
    store_in(&memory).delete_save(&key).unwrap();
    assert_eq!(files(), [false, false]);
}

#[test]
fn an_imported_save_goes_where_the_same_game_is_and_never_over_another() {
    let (memory, elsewhere) = (with_a_career(), MemoryBackend::default());
    Program::start(&elsewhere, ANY_CAREER).types("1").quit();
    let place = |from: &MemoryBackend| {
        store_in(&memory).place_to_import(&from.get("data/career.save").unwrap()).unwrap().to_string()
    };
    assert_eq!([place(&memory), place(&elsewhere)], ["data/career.save", "data/career-2.save"]);
}
