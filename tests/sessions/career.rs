//! A career through the front ends, with the real generator and real saves.

use std::fs;

use lastknown::internals::career::Career;
use lastknown::internals::game::Outcome;
use lastknown::internals::level::LESSONS;
use lastknown::internals::save::{Ledger, Progress, envelope};
use lastknown::internals::session::{Launch, Review, Seed};
use lastknown::internals::solver::{Means, SchemeSearch};
use lastknown::internals::ui::event::{Opening, UiEvent};
use lastknown::internals::ui::plain::Plain;
use lastknown::internals::ui::screen::Request;
use ratatui::layout::Size;
use tempfile::TempDir;

use crate::support::rig::{Rig, app, dark};

fn on_the_screen(saves: TempDir) -> Rig {
    Rig::on(saves, Request::Play(Opening::Career(Seed::Given(8))))
}

fn plainly(saves: TempDir) -> Rig<Plain> {
    let mut rig = Rig::around(Plain::new(Opening::Career(Seed::Given(8))), saves);
    rig.send(UiEvent::Tick);
    rig
}

/// Chooses before the board is ready, so that the other two jobs are never made.
fn takes_the_second_job(saves: TempDir) -> TempDir {
    let mut rig = Rig::around(app(Request::Play(Opening::Career(Seed::Given(8))), dark(), ""), saves);
    rig.is_slow = true;
    rig = rig.shown();
    while rig.app.session().is_none() {
        rig.await_input();
    }
    rig = rig.press("j Enter").shows("A moment: that job is still");
    rig.is_slow = false;
    rig.shows("Turn 0").close()
}

impl Rig<Plain> {
    fn says(mut self, line: &str) -> Self {
        self.send(UiEvent::Line(line.into()));
        self
    }

    fn career(&self) -> Career {
        self.app.session().unwrap().career().unwrap().clone()
    }

    fn wins_the_job(self) -> Self {
        let moves = SchemeSearch::for_a_win(self.app.session().unwrap().whole_game())
            .unwrap()
            .run(Means::All, 5_000, &|| false)
            .unwrap()
            .moves;
        self.says(&moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    }

    /// It does not wait for the next board.
    fn leaves_the_job(mut self) -> Self {
        self.is_slow = true;
        self.says("leave")
    }

    /// The program dies with no last save: the next has only what is on the disk now.
    fn killed(self) -> Self {
        let copy = TempDir::new().unwrap();
        for entry in
            fs::read_dir(self.saves.path()).unwrap().map(Result::unwrap).filter(|it| it.path().is_file())
        {
            let _ = fs::copy(entry.path(), copy.path().join(entry.file_name()));
        }
        plainly(copy)
    }
}

#[test]
fn a_whole_career_is_the_same_whether_or_not_it_is_killed_after_every_job_and_every_choice() {
    let two_jobs = |kill: fn(Rig<Plain>) -> Rig<Plain>| {
        let rig = kill(kill(plainly(TempDir::new().unwrap()).says("1")).says("2"));
        let rig = kill(kill(rig.wins_the_job()).says("leave"));
        // After the first job the fence follows the board, and its first ware is a borrowed habit.
        let rig = kill(kill(rig.says("4")).says("2"));
        kill(rig.wins_the_job()).leaves_the_job()
    };
    let mut rig = two_jobs(|rig| rig);
    assert_eq!(two_jobs(Rig::killed).career(), rig.career());
    assert!(rig.app.take_text().contains("Word has gone round"));
    for _ in 2..6 {
        rig = plainly(takes_the_second_job(rig.close())).wins_the_job().leaves_the_job();
    }

    let (career, text) = (rig.career(), rig.app.take_text());
    assert!(career.outcome() == Outcome::Won && career.gold == career.score(), "{career:?}");
    assert!(text.contains("The Watcher retires, with 6 jobs done"));
    let store = rig.store();
    let runs = store.record::<Ledger>().unwrap().runs;
    assert!(matches!(runs[..], [run] if run.points == career.score() && run.jobs_done == 6 && !run.practice));
    for record in &career.past {
        // A missing key reads as `None`, so renaming this one would lose it from older saves in silence.
        assert!(serde_json::to_value(record).unwrap().get("leaned_on").is_some());
        assert_eq!(store.load(&store.replay_of_job(record.hash)).unwrap().game().turn(), record.turns);
    }
}

#[test]
fn the_screens_between_jobs() {
    let mut rig = on_the_screen(TempDir::new().unwrap());
    insta::assert_snapshot!("thieves", rig.screen(80, 24));
    let saves = plainly(rig.press("Enter").close()).says("1").wins_the_job().close();
    let mut rig = on_the_screen(saves).shows("Paid ").shows("Enter go on").press("Enter");
    insta::assert_snapshot!("board", rig.screen(80, 24));
    for size in [(64, 20), (100, 30), (200, 60)] {
        rig.send(UiEvent::Resize(Size::new(size.0, size.1)));
        rig = rig
            .press("End k")
            .shows_at(size, "▸knack: ")
            .press("Home")
            .shows_at(size, "Take the black ledger");
        rig = rig.press("m").shows_at(size, "way out, ").press("Esc");
    }
    let rig = rig
        .press("j j j Enter")
        .shows("Borrowed: latch.")
        .press("j j Enter")
        .shows("Bought: stone.")
        .press("End Enter")
        .shows("replay")
        .shows("Paused at turn 0");
    let mut rig = rig.press("Esc Home Enter . <").shows("Give up this job?");
    rig.is_slow = true;
    rig = rig.press("y").shows("Job 3 of 6").press("Home Enter");
    rig.is_slow = false;
    rig = rig.shows("Turn 0");
    while !rig.app.session().unwrap().is_over() {
        rig = rig.press(".");
    }
    rig = rig.press("Enter");
    insta::assert_snapshot!("end_page", rig.screen(80, 24));
    rig.press("End Enter").shows("Who are you?").press("Esc End k Enter").shows("Watcher, 1 done");
}

#[test]
fn the_thief_can_be_changed_until_the_first_job() {
    let rig = plainly(TempDir::new().unwrap()).says("1 4").killed().says("2");
    let conjuror = plainly(TempDir::new().unwrap()).says("2");
    assert_eq!(rig.career(), conjuror.career());
    let mut rig = rig.says("1 wait leave");
    rig.app.take_text();
    assert!(!rig.answer("y").contains("another thief"));
}

#[test]
fn only_the_first_board_speaks_of_a_first_job() {
    let rig = on_the_screen(TempDir::new().unwrap()).press("Enter").shows("Pick your first job");
    rig.press("Enter . < y").shows("Job 2 of 6").shows("The watch learnt nothing new").lacks("first job");
}

#[test]
fn a_job_that_is_chosen_before_it_is_ready_is_the_one_that_the_board_would_have_shown() {
    let thief_chosen = || plainly(TempDir::new().unwrap()).says("1");
    let hurried = plainly(takes_the_second_job(thief_chosen().close()));
    assert_eq!(hurried.career(), thief_chosen().says("2").career());
}

#[test]
fn a_replay_of_a_ranked_job_shows_only_what_the_thief_knew() {
    let rig = plainly(TempDir::new().unwrap()).says("1 1 wait save");
    let mut playthrough = lastknown::Playthrough::load(&rig.saves.path().join("career.save")).unwrap();
    let mut review = Review::of(playthrough.clone());
    review.toggle_minds();
    review.toggle_minds();
    assert!(review.view().knows.shows_minds() && !review.view().knows.knows_everything());
    playthrough.practice = true;
    assert!(Review::of(playthrough).view().knows.knows_everything());
}

#[test]
fn after_the_first_chapter_enter_on_the_menu_leads_to_a_career() {
    let (mut progress, saves) = (Progress::default(), TempDir::new().unwrap());
    for &lesson in LESSONS.iter().filter(|it| it.chapter == LESSONS[0].chapter) {
        progress.note_win(lesson.stem, &Launch::lesson(lesson).unwrap().game());
    }
    fs::write(saves.path().join("progress.json"), envelope::seal(&progress)).unwrap();
    Rig::on(saves, Request::Menu).press("Enter").shows("Who are you?");
}

#[test]
fn starting_a_won_job_again_asks_before_it_costs_the_rank() {
    let rig = plainly(TempDir::new().unwrap()).says("1").says("1").wins_the_job().says("restart").says("n");
    let session = rig.app.session().unwrap();
    assert!(session.is_over() && session.is_ranked());
    let rig = rig.says("restart").says("y");
    assert!(rig.app.session().unwrap().is_practice());
}
