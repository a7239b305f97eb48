use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::signal::samples_in;
use crate::{Process, Signal, Stereo, wait_for_some};

const ALSA_THROUGH_PULSE: &str = "pcm.!default { type pulse }\nctl.!default { type pulse }\n";

/// A private PulseAudio server with one stereo output, which plays in real time and can be
/// recorded. It is the default ALSA device too.
#[derive(Debug)]
pub struct Sink {
    server: Process,
    home: TempDir,
}

impl Sink {
    /// Its frames a second.
    pub const RATE: u32 = 48_000;

    /// Starts the server.
    pub fn start() -> Self {
        let home = crate::scratch();
        fs::write(home.path().join("asound.conf"), ALSA_THROUGH_PULSE).expect("cannot set ALSA up");
        Self { server: serve(home.path()), home }
    }

    /// Makes `command` play here.
    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        connect(command, self.home.path())
    }

    /// Records from now on. The recorder does not outlive the server: after a
    /// [`restart`](Self::restart), make another.
    pub fn record(&self) -> Recorder {
        let mut parec = Process::spawn(
            self.apply(&mut Command::new("parec"))
                .args(["--device=out.monitor", "--latency-msec=20", "--raw", "--channels=2"])
                .args(["--format=float32le", &format!("--rate={}", Self::RATE)]),
        );
        parec.wait_for_some("the recording to begin", |parec| parec.log("out").first().copied());
        Recorder(parec)
    }

    /// Kills the server, like a device that is pulled out.
    pub fn kill(&mut self) {
        self.server.kill();
    }

    /// Freezes the server, like a device that stops asking for sound and reports no error.
    pub fn hang(&mut self) {
        self.server.hang();
    }

    /// Lets the server go on after [`hang`](Self::hang).
    pub fn resume(&mut self) {
        self.server.resume();
    }

    /// Kills the server if it is still there, and starts another on the same socket.
    pub fn restart(&mut self) {
        self.kill();
        self.server = serve(self.home.path());
    }
}

fn serve(home: &Path) -> Process {
    // Without `norewinds`, playback stalls for over a second at the start.
    let output = format!("rate={} channels=2 format=float32le norewinds=1", Sink::RATE);
    let socket = home.join("socket");
    let mut server = Process::spawn(
        Command::new("pulseaudio")
            .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args(["--disable-shm=yes", "--realtime=no", "--high-priority=no"])
            // The output comes first, so that no client finds a server without one.
            .args(["-L", &format!("module-null-sink sink_name=out {output}")])
            .args([
                "-L",
                &format!("module-native-protocol-unix socket={socket:?} auth-anonymous=1"),
            ])
            .envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, home)))
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nonexistent")
            .env_remove("DISPLAY"),
    );
    server.wait_for("the sound server to answer", || {
        Process::spawn(connect(Command::new("pactl").arg("info"), home)).wait().success()
    });
    server
}

fn connect<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    command
        .env("PULSE_SERVER", format!("unix:{}", home.join("socket").display()))
        .env("ALSA_CONFIG_PATH", home.join("asound.conf"))
}

/// A recording of a [`Sink`] that goes on until it is dropped.
#[derive(Debug)]
pub struct Recorder(Process);

impl Recorder {
    /// All that has been recorded so far, silence included.
    pub fn samples(&self) -> Stereo {
        let bytes = self.0.log("out");
        let frames = bytes.as_chunks::<4>().0.as_chunks::<2>().0;
        let channel = |side: usize| frames.iter().map(|f| f32::from_le_bytes(f[side])).collect();
        Stereo { left: channel(0), right: channel(1) }
    }

    /// Waits for the first sound in either channel, and returns the `seconds` that begin with it.
    #[track_caller]
    pub fn wait_for_sound(&self, seconds: f32) -> Stereo {
        wait_for_some(&format!("{seconds} s of sound"), || {
            let Stereo { left, right } = self.samples();
            let start = left.onset().into_iter().chain(right.onset()).min()?;
            let part = |signal: Signal| {
                Some(signal.get(start..start + samples_in(seconds))?.iter().copied().collect())
            };
            Some(Stereo { left: part(left)?, right: part(right)? })
        })
    }
}
