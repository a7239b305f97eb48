//! The deterministic part. A step is a function of data: the game and one [`StepInput`] go in, and
//! the next game and its [`Effects`] come out. What it asks meanwhile goes to its [`Outside`].
//!
//! Nothing here has a socket, a file, the time, a thread or a print, so any step can be run again.

mod asking;
mod checkpoint;
mod context;
mod controls;
mod effects;
#[cfg_attr(not(feature = "rollback"), path = "no_matches.rs")]
mod matches;
#[cfg(feature = "ui")]
mod menus;
#[cfg_attr(not(feature = "net"), path = "offline.rs")]
mod net;
mod outside;
mod part;
mod post;
mod snapshot;
mod stack;
mod state;
mod step_input;
mod store;
mod touch_overlay;
mod transition;
mod value;
mod window;

pub(crate) use checkpoint::Shortcut;
pub use context::Context;
pub(crate) use effects::{Effects, Mode};
#[cfg(feature = "rollback")]
pub use matches::{LobbyStatus, MatchStatus, PlayerLeft};
pub(crate) use matches::{MatchState, Request};
#[cfg(feature = "net")]
pub(crate) use net::{Endpoint, Key};
pub(crate) use net::{Traffic, Unsent};
#[cfg(any(feature = "net", feature = "rollback"))]
pub(crate) use outside::Opening;
pub(crate) use outside::{Machine, Outside, Question};
pub(crate) use post::Post;
pub use post::Poster;
pub(crate) use snapshot::{SharedSnapshot, Snapshot};
pub(crate) use stack::Entry;
pub(crate) use state::Control;
pub use state::{Answer, PausedClock, State};
pub(crate) use step_input::{HostEvent, Seating, StepInput};
pub use store::StoreFailed;
pub(crate) use value::{Kind, RecordedValue, decode, encode};
pub use window::{WindowControl, WindowEvent};

use crate::Result;
use crate::config::RunConfig;
use bluetick_audio::{Audio, Playback};
use bluetick_clock::{Clock, Stats, Tick};
use bluetick_render::{Assets, DrawList, Screen};
use bluetick_scene::{Frame, Services, Step};
use part::Part;
use post::Origin;

pub(crate) struct Game {
    /// The states that are rolled back, rerun and compared. Most games have no others.
    shared: Part,
    /// The [local states](Context::push_local) over them, once there has been one.
    local: Option<Box<Part>>,
    next: Tick,
    /// The steps that the local part has taken. It is ahead while the shared part alone is rerun.
    local_ticks: u64,
}

impl Game {
    /// Runs the first state's `init`.
    pub fn start(
        config: &RunConfig,
        step: Step,
        outside: Box<dyn Outside>,
        first: Entry,
        match_state: MatchState,
    ) -> Result<(Self, Effects)> {
        let next = Tick::new(0, config.clock.rate());
        let shared = Part::new(Context::new(config, step, outside, match_state));
        let mut game = Self { shared, local: None, next, local_ticks: 0 };
        let started = game.shared.start(next, first).and_then(|()| game.open_local_states(next));
        game.note_reads(started)?;
        let effects = game.take_effects();
        Ok((game, effects))
    }

    pub fn step(&mut self, input: &StepInput, mode: Mode) -> Result<Effects> {
        let is_rolled_back = self.local_ticks > self.ticks();
        let origin = if is_rolled_back { Origin::RepeatedStep } else { Origin::Step };
        let outcome = origin.run(|| self.run_step(input, mode));
        self.note_reads(outcome)?;
        Ok(self.take_effects().in_mode(mode))
    }

    fn run_step(&mut self, input: &StepInput, mode: Mode) -> Result {
        let tick = self.next;
        self.shared.step(tick, input)?;
        if self.local_ticks == tick.count() {
            self.step_local_states(tick, input, mode)?;
            self.local_ticks += 1;
        }
        self.shared.ctx.opened.clear();
        self.shared.finish(mode);
        self.next = tick.next();
        Ok(())
    }

    fn step_local_states(&mut self, tick: Tick, input: &StepInput, mode: Mode) -> Result {
        if let Some(local) = &mut self.local {
            local.beside(&mut self.shared, |local, _| local.step(tick, input))?;
        }
        self.open_local_states(tick)?;
        if let Some(local) = &mut self.local {
            self.shared.ctx.audio_mut().set_overlay(Some(local.ctx.audio()));
            local.finish(mode);
        }
        Ok(())
    }

    fn open_local_states(&mut self, tick: Tick) -> Result {
        for entry in std::mem::take(&mut self.shared.ctx.opened) {
            let local = self.local.get_or_insert_with(|| self.shared.new_local(tick).into());
            local.beside(&mut self.shared, |local, shared| local.open(entry, shared))?;
        }
        Ok(())
    }

    /// The assets that were read are noted even after a failure, since one may be its cause.
    fn note_reads(&mut self, outcome: Result) -> Result {
        let mut reads = self.shared.ctx.assets_mut().take_reads();
        if let Some(local) = &mut self.local {
            reads.append(&mut local.ctx.assets_mut().take_reads());
        }
        let outside = &mut self.shared.ctx.outside;
        outcome.and(reads.into_iter().try_for_each(|(name, hash)| outside.note_asset(name, hash)))
    }

    #[inline]
    fn take_effects(&mut self) -> Effects {
        let shared = &mut self.shared.ctx;
        shared.effects.rumbles.extend_from_slice(shared.step.rumbles());
        if let Some(local) = &self.local {
            shared.effects.rumbles.extend_from_slice(local.ctx.step.rumbles());
        }
        std::mem::take(&mut shared.effects)
    }

    /// Gives the game another way to ask, and gives back the one that it had.
    pub fn replace_outside(&mut self, outside: Box<dyn Outside>) -> Box<dyn Outside> {
        std::mem::replace(&mut self.shared.ctx.outside, outside)
    }

    /// Records a frame. Before the first step it is empty.
    pub fn draw(&self, list: &mut DrawList, screen: Screen, alpha: f32, stats: &Stats) {
        list.begin(screen);
        if self.ticks() > 0 {
            let moment = transition::Moment { alpha, stats, is_covered: false };
            self.draw_parts(list, self.parts().count(), moment);
        }
        list.set_sharp(true);
        let top = &self.top_part().ctx;
        let input = top.match_state.devices.as_deref().unwrap_or(top.input());
        touch_overlay::draw(&mut Frame::new(list, &top.step, alpha), input);
    }
}

/// What a loop can see between steps.
impl Game {
    /// The number of steps taken.
    pub fn ticks(&self) -> u64 {
        self.next.count()
    }

    /// The shared states' context.
    pub fn context(&self) -> &Context {
        &self.shared.ctx
    }

    /// The shared step, for its checksums.
    pub fn step_mut(&mut self) -> &mut Step {
        &mut self.shared.ctx.step
    }

    /// The one that the mixer is connected to.
    pub fn audio_mut(&mut self) -> &mut Audio {
        self.shared.ctx.audio_mut()
    }

    /// The run checksum, which is the released one.
    pub fn checksum(&self) -> Option<u64> {
        self.shared.ctx.step.checksum().map(|sum| sum.value())
    }

    pub fn state_checksum(&self) -> Option<u64> {
        self.shared.ctx.step.state_checksum()
    }

    /// Whether a local state is open.
    pub fn is_covered(&self) -> bool {
        self.top_part().ctx.is_local
    }

    /// The screen, with the resolution that frames are drawn at.
    pub fn screen(&self) -> Screen {
        self.shared.ctx.screen()
    }

    /// What a frame is drawn with.
    pub fn assets(&self) -> &Assets {
        self.top_part().ctx.assets()
    }

    /// The time scale and the policy for catching up that the game has set.
    pub fn clock_settings(&self) -> &Clock {
        &self.top_part().ctx.clock
    }

    pub fn is_online(&self) -> bool {
        self.shared.ctx.net.is_online()
    }

    pub fn is_in_match(&self) -> bool {
        self.shared.ctx.match_state.is_shared()
    }

    /// The time scale that the network needs, if the game is online.
    pub fn network_pace(&self) -> Option<f64> {
        self.shared.ctx.net.pace()
    }

    /// What a client has yet to get to its server, as the run ends.
    pub fn take_unsent(&mut self) -> Option<Unsent> {
        self.shared.ctx.net.take_unsent()
    }

    /// The sounds of the last step.
    pub fn played(&self) -> impl Iterator<Item = &Playback> {
        self.parts().flat_map(|part| part.ctx.audio().played())
    }

    /// Every state, from the bottom up.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.parts().flat_map(Part::entries)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let parts = [&mut self.shared].into_iter().chain(self.local.as_deref_mut());
        parts.flat_map(|part| &mut part.stack.entries)
    }

    /// Lets the top state read the devices while the clock is paused.
    pub fn on_clock_paused(&self, input: &bluetick_input::Input) -> Option<Control> {
        let mut clock = PausedClock { input, control: None };
        self.entries().last()?.state.on_clock_paused(&mut clock);
        clock.control
    }

    /// Takes what other threads have posted, but for what waits for a state that is not stepping.
    pub fn collect_posts(&mut self, posts: &mut Vec<Post>) {
        let covered = self.is_covered();
        self.shared.collect_posts(covered, posts);
        self.local.iter_mut().for_each(|local| local.collect_posts(false, posts));
    }

    /// Whether a recorded post is of a type that the game could still be given.
    pub fn can_read(&self, post: &Post) -> bool {
        self.parts().any(|part| part.ctx.is_local == post.is_local && part.ctx.posts.can_read(post))
    }

    fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        [&self.shared].into_iter().chain(self.local.as_deref())
    }

    fn top_part(&self) -> &Part {
        self.local.as_deref().filter(|local| local.is_open()).unwrap_or(&self.shared)
    }
}
