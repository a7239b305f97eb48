use super::command_line::Flag;
use bluetick_clock::{CatchUp, ClockError, Rate};
use bluetick_render::Resolution;
use std::{ffi::OsString, fmt::Display, path::Path, str::FromStr, time::Duration};

/// A game's settings, and the way to start it.
///
/// ```
/// # use bluetick::prelude::*;
/// # #[derive(Default)] struct Title;
/// # impl State for Title {}
/// fn main() -> ExitCode {
///     let app = App::new("Pong").size(800, 600).command_line();
/// #   let app = app.arguments(["--headless", "--ticks", "1"]);
///     app.run(Title::default)
/// }
/// ```
///
/// A setting that is out of range is reported when the game is run.
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(any(not(feature = "window"), target_family = "wasm"), allow(dead_code))]
pub struct App {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) save_version: u32,
    pub(crate) title: String,
    pub(crate) size: (u32, u32),
    pub(crate) resolution: Option<Resolution>,
    pub(crate) resizable: bool,
    pub(crate) fullscreen: bool,
    pub(crate) rate: Result<Rate, ClockError>,
    pub(crate) rate_pinned: bool,
    pub(crate) catch_up: CatchUp,
    pub(crate) seed: Option<u64>,
    pub(crate) vsync: bool,
    pub(crate) frame_limit: Option<u32>,
    pub(crate) loop_thread: bool,
    pub(crate) pause_when_hidden: bool,
    pub(crate) keep_last_run: bool,
    pub(crate) strict_input: bool,
    pub(crate) dead_zone: Option<f32>,
    /// `None` for the process's own.
    pub(crate) arguments: Option<Vec<OsString>>,
    pub(crate) flags: Vec<Flag>,
    /// How the game starts from a checkpoint.
    pub(crate) restart: Option<std::sync::Arc<dyn std::any::Any + Send + Sync>>,
    /// Where the last launch had its window, and how large, in physical pixels.
    pub(crate) placement: Option<[i32; 4]>,
    #[cfg(feature = "net")]
    pub(crate) protocol: Option<bluetick_sync::Protocol>,
    #[cfg(feature = "rollback")]
    pub(crate) rollback: Option<super::Rollback>,
    #[cfg(feature = "webrtc")]
    pub(crate) ice_servers: bluetick_transport::IceServers,
}

// Released programs may rely on these, which the closure in `restart` would take away.
impl std::panic::UnwindSafe for App {}
impl std::panic::RefUnwindSafe for App {}

impl App {
    /// A game with this name. Recordings carry it, and those of any other name are refused.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            title: name.clone(),
            name,
            version: String::new(),
            save_version: 1,
            size: (1280, 720),
            resolution: None,
            resizable: true,
            fullscreen: false,
            rate: Ok(Rate::default()),
            rate_pinned: false,
            catch_up: CatchUp::default(),
            seed: None,
            vsync: true,
            frame_limit: None,
            loop_thread: cfg!(windows),
            pause_when_hidden: false,
            keep_last_run: false,
            strict_input: false,
            dead_zone: None,
            arguments: Some(Vec::new()),
            flags: Vec::new(),
            restart: None,
            placement: None,
            #[cfg(feature = "net")]
            protocol: None,
            #[cfg(feature = "rollback")]
            rollback: None,
            #[cfg(feature = "webrtc")]
            ice_servers: Default::default(),
        }
    }

    /// The game's version. A recording of another version plays, with a warning.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// The number that [saves](crate::Context::store) are marked with, which starts as 1. Raise it
    /// when an old save needs a migration. One with a higher number is refused.
    pub fn save_version(self, save_version: u32) -> Self {
        Self { save_version, ..self }
    }

    /// The window's title, which is the game's name otherwise.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The window's first size in logical pixels, from 1 to 16,384 a side: 1280 by 720 otherwise.
    /// A headless game sees this size.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Gives the game a fixed logical size, scaled to fit any window. The window's own first size
    /// is still [`size`](Self::size).
    pub fn resolution(self, resolution: Resolution) -> Self {
        Self { resolution: Some(resolution), ..self }
    }

    /// Whether the player can resize the window, which they can otherwise.
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Whether to start in fullscreen.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Steps a second, from 1 to 10,000: 60 otherwise.
    pub fn rate(self, steps_per_second: u32) -> Self {
        Self { rate: Rate::per_second(steps_per_second), ..self }
    }

    /// The rate as the length of a step, from 0.1 ms to 1 s.
    pub fn step_length(self, step: Duration) -> Self {
        Self { rate: Rate::from_step(step), ..self }
    }

    /// Refuses `--rate`, for a game whose rules count ticks.
    pub fn pin_rate(self) -> Self {
        Self { rate_pinned: true, ..self }
    }

    /// What happens to time lost in a stall. Otherwise at most 0.1 s of it is made up.
    pub fn catch_up(self, catch_up: CatchUp) -> Self {
        Self { catch_up, ..self }
    }

    /// The generator's seed. Otherwise it is new for each run, or 0 in a test and with
    /// `--headless`, `--ticks` or `--script`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Whether frames wait for the display, which they do otherwise.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// The most frames a second.
    pub fn frame_limit(self, frames_per_second: impl Into<Option<u32>>) -> Self {
        Self { frame_limit: frames_per_second.into(), ..self }
    }

    /// Whether steps and drawing get a thread of their own, so that the window answers the system
    /// even during a long step. The game is the same either way. It is the default on Windows,
    /// which holds up a window's thread for as long as the player holds its title bar.
    pub fn loop_thread(self, loop_thread: bool) -> Self {
        Self { loop_thread, ..self }
    }

    /// Whether steps stop while the window is minimised or hidden. Otherwise they go on.
    pub fn pause_when_hidden(self, pause_when_hidden: bool) -> Self {
        Self { pause_when_hidden, ..self }
    }

    /// Whether a shipped game on a desktop records each run, beside its log, so that a player's bug
    /// report is a file for `--replay`. It holds all that they typed.
    pub fn keep_last_run(self, keep_last_run: bool) -> Self {
        Self { keep_last_run, ..self }
    }

    /// With `true`, devices are only sampled, so a tap that falls between two steps is not seen.
    pub fn strict_input(self, strict_input: bool) -> Self {
        Self { strict_input, ..self }
    }

    /// The part of a stick's travel that reads as zero: 0.2 otherwise.
    pub fn dead_zone(self, radius: f32) -> Self {
        Self { dead_zone: Some(radius), ..self }
    }

    /// Reads the program's arguments as the standard flags, `--headless`, `--record`, `--replay`
    /// and the rest, which override the settings here. `--help` lists them.
    pub fn command_line(self) -> Self {
        Self { arguments: None, ..self }
    }

    /// Reads these arguments in place of the program's.
    pub fn arguments(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { arguments: Some(arguments.into_iter().map(Into::into).collect()), ..self }
    }

    /// Adds a flag that names a file to the arguments that a harness reads.
    pub(crate) fn with_file(mut self, flag: &str, file: &Path) -> Self {
        self.arguments.get_or_insert_default().extend([flag.into(), file.into()]);
        self
    }

    /// Adds a flag of the game's own, `--name VALUE`, whose value must be a `T`. States read it
    /// with [`Context::flag`](crate::Context::flag), and a replay remembers it.
    pub fn flag<T: FromStr<Err: Display>>(mut self, name: &str, value: &str, help: &str) -> Self {
        self.flags.push(Flag::with_value::<T>(name, value, help));
        self
    }

    /// Adds a flag with no value, for [`Context::switch`](crate::Context::switch).
    pub fn switch(mut self, name: &str, help: &str) -> Self {
        self.flags.push(Flag::switch(name, help));
        self
    }

    /// Lets the game go online, sharing what `protocol` lists. The state with the world gives it
    /// in [`State::shared_scene`](crate::State::shared_scene).
    ///
    /// This declares the flags `--host ADDR`, `--join ADDR` and `--key-file FILE`, which take
    /// effect before the first `init`. A menu calls [`host`](crate::Context::host) or
    /// [`join`](crate::Context::join).
    #[cfg(feature = "net")]
    pub fn online(self, protocol: bluetick_sync::Protocol) -> Self {
        Self { protocol: Some(protocol), ..self }
            .flag::<String>("host", "ADDR", "host a game at HOST:PORT, or at a PORT on loopback")
            .flag::<String>("join", "ADDR", "join the game at that address")
            .flag::<std::path::PathBuf>(
                "key-file",
                "FILE",
                "a text file with the key that the host requires",
            )
    }

    /// The STUN and TURN servers for WebRTC rooms. With none, only machines that can reach each
    /// other directly can play, as on one local network.
    #[cfg(feature = "webrtc")]
    pub fn ice_servers(self, ice_servers: crate::IceServers) -> Self {
        Self { ice_servers, ..self }
    }

    /// Whether it has world sync, and whether it has matches.
    pub(super) fn ways_online(&self) -> (bool, bool) {
        (
            std::cfg_select! { feature = "net" => self.protocol.is_some(), _ => false },
            std::cfg_select! { feature = "rollback" => self.rollback.is_some(), _ => false },
        )
    }
}
