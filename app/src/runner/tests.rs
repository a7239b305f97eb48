//! The loop in made-up time.

use super::{Host, Runner, Setup};
use crate::config::{App, Arguments};
use crate::game::{Entry, HostEvent};
use crate::{Context, Result, State};
use bluetick_clock::Stats;
use bluetick_input::InputEvent;
use bluetick_render::{Assets, DrawList, Screen};
use bluetick_scene::prelude::*;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A window whose time passes only by sleeping, stepping and presenting.
struct Fake {
    time: Rc<Cell<Duration>>,
    takes_frames: bool,
    asks_for_frames: bool,
    present_takes: Duration,
    /// The number that the game wrote in each frame, which is its count of steps.
    frames: Vec<u64>,
}

impl Host for Fake {
    fn now(&self) -> Duration {
        self.time.get()
    }

    fn canvas(&self) -> Option<Screen> {
        self.asks_for_frames.then(Screen::default)
    }

    fn present(&mut self, list: &DrawList, assets: &Assets) -> bool {
        self.time.set(self.now() + self.present_takes);
        if self.takes_frames {
            self.frames.push(list.items(assets)[0].text().unwrap().parse().unwrap());
        }
        self.takes_frames
    }
}

/// Counts its steps and presses, and lets each step take what `work` says.
struct Worker {
    time: Rc<Cell<Duration>>,
    work: fn(&mut Context) -> Duration,
    steps: u64,
    space: Vec<(bool, bool)>,
    stats: RefCell<Stats>,
}

impl State for Worker {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.steps += 1;
        self.space.push((ctx.input().pressed(Key::Space), ctx.input().held(Key::Space)));
        self.time.set(self.time.get() + (self.work)(ctx));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.stats.replace(frame.stats().clone());
        frame.text(&self.steps.to_string(), Vec2::ZERO, 10.0, Color::WHITE);
    }
}

struct Bench {
    runner: Runner,
    host: Fake,
    passes: u32,
}

impl Bench {
    fn new(app: App, work: fn(&mut Context) -> Duration) -> Self {
        let time = Rc::<Cell<_>>::default();
        let first = Entry::new(Worker {
            time: time.clone(),
            work,
            steps: 0,
            space: Vec::new(),
            stats: RefCell::default(),
        });
        let (present_takes, frames) = (ms(1), Vec::new());
        let mut host =
            Fake { time, takes_frames: true, asks_for_frames: true, present_takes, frames };
        let setup = Setup::new(app, Arguments::default()).unwrap();
        Self { runner: setup.start(first, &mut host).unwrap(), host, passes: 0 }
    }

    fn idle(app: App) -> Self {
        Self::new(app, |_| Duration::ZERO)
    }

    /// Runs for a while, and gives the steps and frames in it.
    fn run(&mut self, time: Duration) -> (u64, usize) {
        let (end, steps, frames) =
            (self.host.now() + time, self.runner.game.ticks(), self.host.frames.len());
        self.passes = 0;
        while self.host.now() < end {
            self.passes += 1;
            let Some(wake) = self.runner.pass(&mut self.host).unwrap() else { break };
            self.host.time.set(self.host.now().max(wake));
        }
        (self.runner.game.ticks() - steps, self.host.frames.len() - frames)
    }

    fn worker(&self) -> &Worker {
        let state: &dyn std::any::Any = &*self.runner.game.entries().next().unwrap().state;
        state.downcast_ref().unwrap()
    }

    fn most_steps_between_frames(&self) -> u64 {
        self.host.frames.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
    }
}

fn app() -> App {
    App::new("test")
}

#[track_caller]
fn assert_about((steps, frames): (u64, usize), expected: (u64, usize)) {
    let close =
        steps.abs_diff(expected.0) <= 1 && frames.abs_diff(expected.1) <= expected.1.div_ceil(200);
    assert!(close, "{steps} steps and {frames} frames, not {expected:?}");
}

#[test]
fn steps_keep_their_rate_at_any_frame_rate() {
    for (app, frames) in [
        (app(), 600),
        (app().frame_limit(2), 20),
        (app().frame_limit(30), 300),
        (app().vsync(false).frame_limit(240), 2400),
        (app().vsync(false), 10_000),
    ] {
        let mut bench = Bench::idle(app);
        bench.run(ms(100));
        let (_, drawn) = bench.run(ms(10_000));
        // The run stopped asleep. Waking brings the steps up to the present.
        let owed = bench.host.now().as_millis() as u64 * 60 / 1000;
        bench.runner.pass(&mut bench.host).unwrap();
        assert_about((bench.runner.game.ticks(), drawn), (owed, frames));
        assert_eq!(bench.runner.schedule.clock().dropped(), Duration::ZERO);
        assert!(bench.passes as usize <= 2 * frames + 400, "{} passes", bench.passes);
    }
}

#[test]
fn nothing_is_drawn_before_the_first_step() {
    let mut bench = Bench::idle(app().rate(1).vsync(false));
    assert_eq!(bench.run(ms(990)), (0, 0));
    bench.run(ms(50));
    assert_eq!(bench.host.frames[0], 1);
}

#[test]
fn slow_steps_never_starve_frames_or_a_request_to_close() {
    let mut bench = Bench::new(app(), |_| ms(25));
    bench.run(ms(5000));
    assert_eq!(bench.most_steps_between_frames(), 6);
    bench.runner.push_event(HostEvent::Close);
    assert_eq!(bench.run(ms(5000)), (1, 0));
}

#[test]
fn a_load_is_not_made_up_for_after_a_reset() {
    let mut bench = Bench::new(app(), |ctx| {
        let loads = ctx.tick().count() == 30;
        loads.then(|| ctx.reset_elapsed_time());
        if loads { ms(2000) } else { Duration::ZERO }
    });
    bench.run(ms(3000));
    let after_load = bench.host.frames.iter().find(|&&steps| steps > 31).unwrap();
    assert_eq!((*after_load, bench.runner.schedule.clock().dropped()), (32, Duration::ZERO));
}

#[test]
fn a_load_in_a_new_states_init_is_not_made_up_for_either() {
    struct Level(Rc<Cell<Duration>>);

    impl State for Level {
        fn init(&mut self, ctx: &mut Context) -> Result {
            self.0.set(self.0.get() + ms(2000));
            ctx.reset_elapsed_time();
            Ok(())
        }

        fn covers_screen(&self) -> bool {
            false
        }
    }

    thread_local!(static TIME: RefCell<Option<Rc<Cell<Duration>>>> = RefCell::default());
    let mut bench = Bench::new(app(), |ctx| {
        TIME.take().into_iter().for_each(|time| ctx.push(Level(time)));
        Duration::ZERO
    });
    bench.run(ms(100));
    TIME.set(Some(bench.host.time.clone()));
    assert_about(bench.run(ms(3000)), (60, 60));
}

#[test]
fn a_game_may_make_up_a_stall_in_full() {
    let mut bench = Bench::new(app(), |ctx| {
        ctx.set_catch_up(bluetick_clock::CatchUp::FullUnlessOver(ms(10_000))).unwrap();
        if ctx.tick().count() == 30 { ms(2000) } else { Duration::ZERO }
    });
    assert!(bench.run(ms(3000)).0.abs_diff(180) <= 1);
}

#[test]
fn drawing_can_read_the_rates_the_times_and_what_was_dropped() {
    let stall = |ctx: &mut Context| ms(if ctx.tick().count() == 9 { 600 } else { 2 });
    let mut bench = Bench::new(app().frame_limit(20), stall);
    bench.run(ms(3000));
    let stats = bench.worker().stats.borrow();
    assert!((stats.steps_per_second() - 60.0).abs() < 2.0, "{stats:?}");
    assert!((stats.frames_per_second() - 20.0).abs() < 0.5, "{stats:?}");
    assert_eq!([50.0, 100.0].map(|part| stats.step_time(part)), [ms(2), ms(600)]);
    assert_eq!(stats.frame_time(99.0), ms(1));
    assert!((ms(500)..ms(550)).contains(&stats.dropped()), "{stats:?}");
}

#[test]
fn a_hidden_window_draws_nothing_steps_on_and_sleeps() {
    let hide: [fn(&mut Bench); 3] = [
        |bench| {
            bench.host.present_takes = ms(60_000);
            bench.runner.push_event(HostEvent::Visible(false));
        },
        |bench| (bench.host.asks_for_frames, bench.host.present_takes) = (false, ms(60_000)),
        |bench| (bench.host.takes_frames, bench.host.present_takes) = (false, Duration::ZERO),
    ];
    for (hide, vsync) in hide.into_iter().flat_map(|hide| [(hide, true), (hide, false)]) {
        let mut bench = Bench::idle(app().vsync(vsync));
        bench.run(ms(100));
        hide(&mut bench);
        assert_about(bench.run(ms(10_000)), (600, 0));
        assert!(bench.passes < 2000, "{} passes", bench.passes);
    }
}

#[test]
fn a_game_may_choose_to_pause_while_hidden() {
    let mut bench = Bench::idle(app().pause_when_hidden(true));
    bench.run(ms(100));
    bench.runner.push_event(HostEvent::Visible(false));
    assert_eq!(bench.run(ms(10_000)), (0, 0));
    assert!(bench.passes < 2000, "{} passes", bench.passes);
    bench.runner.push_event(HostEvent::Visible(true));
    assert_about(bench.run(ms(1000)), (60, 60));
}

#[test]
fn the_time_scale_changes_the_steps_and_not_the_frames() {
    let mut bench =
        Bench::new(app(), |ctx| ctx.set_time_scale(0.25).map(|()| Duration::ZERO).unwrap());
    bench.run(ms(100));
    assert_about(bench.run(ms(10_000)), (150, 600));
}

#[test]
fn a_paused_clock_still_draws_and_still_closes() {
    let mut bench = Bench::new(app(), |ctx| {
        ctx.pause_clock();
        Duration::ZERO
    });
    bench.run(ms(100));
    assert_eq!(bench.run(ms(1000)), (0, 60));
    bench.runner.push_event(HostEvent::Close);
    bench.run(ms(1));
    assert!(bench.runner.is_over());
}

#[test]
fn a_press_waits_through_frames_that_owe_no_step_and_is_seen_once() {
    let mut bench = Bench::idle(app().vsync(false));
    bench.run(ms(20));
    bench.runner.push_input(InputEvent::down(Key::Space));
    assert_eq!(bench.run(ms(2)), (0, 2));
    bench.host.time.set(ms(70));
    assert_eq!(bench.run(ms(1)), (3, 1));
    let space = &bench.worker().space;
    assert_eq!(space[1..], [(true, true), (false, true), (false, true)]);
}
