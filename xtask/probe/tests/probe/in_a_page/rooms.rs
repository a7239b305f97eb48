//! Pages and desktops in a WebRTC room, over a link with 150 ms of round trip, 30 ms of jitter and
//! 10% loss. The signalling server and the browser are on one side, and desktops on the other.

use bluetick_rigs::{Browser, Graphics, Lan, Process, Site, Trace};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const NEAR: &str = "ws://127.0.0.1:3536/den";
const FAR: &str = "ws://10.77.0.1:3536/den";

struct Rooms {
    _server: Process,
    lan: Lan,
    folder: tempfile::TempDir,
}

impl Rooms {
    fn start() -> Self {
        let lan = Lan::start(Duration::from_millis(150), Duration::from_millis(30), 0.1);
        let program = std::env::var_os("BLUETICK_SIGNALLING").expect("use `xtask test --web`");
        let mut server = Process::spawn(lan.command(0, program).arg("0.0.0.0:3536"));
        let sockets = format!("/proc/{}/net/tcp", server.id());
        server.wait_for("its port", || {
            std::fs::read_to_string(&sockets).is_ok_and(|it| it.contains(":0DD0 "))
        });
        Self { _server: server, lan, folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// It writes its trace to the file `trace`.
    fn desktop(&self, side: usize, sample: &str, trace: &str) -> Command {
        let program = Path::new(env!("CARGO_BIN_EXE_probe")).with_file_name(sample);
        let mut command = self.lan.command(side, program);
        command.args(["--headless", "--trace"]).arg(self.path(trace));
        command
    }

    fn page(&self, path: &str) -> (Browser, Site) {
        let site = Site::serve_with(self.lan.command(0, "python3"), super::pages());
        let mut browser = Browser::start_with(Graphics::WebGl, |it| self.lan.move_browser(0, it));
        browser.open(&site.url(path));
        (browser, site)
    }

    fn confirmed(&self, trace: &str) -> usize {
        Trace::read(self.path(trace)).syncs.len()
    }
}

/// About five presses and releases a second.
fn write_script(path: &Path, offset: u64, ticks: u64) {
    let mut text = String::new();
    for (index, tick) in (offset..ticks).step_by(24).enumerate() {
        let key = ["A", "Space", "D", "D", "Space"][index % 5];
        _ = writeln!(text, "{tick} down {key}\n{} up {key}", tick + 5 + index as u64 % 13);
    }
    std::fs::write(path, text).unwrap();
}

fn trace_of(browser: &mut Browser) -> Trace {
    browser.evaluate("document.querySelector('button').click()");
    Trace::read(browser.wait_for_download("trace.jsonl"))
}

/// `BLUETICK_TICKS` makes it longer. With `--nocapture` it shows what it measured.
pub fn a_page_plays_a_desktop(page_hosts: bool) {
    let ticks: u64 = std::env::var("BLUETICK_TICKS").map_or(600, |it| it.parse().unwrap());
    let rooms = Rooms::start();
    write_script(&rooms.path("script"), 0, ticks);
    write_script(&super::pages().join("volley.script"), 11, ticks);
    let desktop = || {
        let mut command = rooms.desktop(1, "volley", "trace");
        command.args(["--room", FAR, "--ticks", &ticks.to_string(), "--script"]);
        let mut desktop = Process::spawn(command.arg(rooms.path("script")));
        desktop.wait_for_stderr("waiting in");
        desktop
    };
    let query =
        format!("room={NEAR}&ticks={ticks}&script=../volley.script&trace=trace.jsonl&headless");
    let first = (!page_hosts).then(desktop);
    let (mut browser, _site) = rooms.page(&format!("volley/?{query}"));
    browser.wait_until("document.querySelector('progress')?.hidden");
    let mut desktop = first.unwrap_or_else(desktop);

    assert!(desktop.wait_within(Duration::from_secs(120 + ticks / 30)).success());
    assert_eq!(browser.wait_for_end(), (0, desktop.stdout().trim().into()));
    let traces = [trace_of(&mut browser), Trace::read(rooms.path("trace"))];
    assert!(traces[0].syncs == traces[1].syncs && traces[0].syncs.len() as u64 == ticks);
    for (name, Trace { steps, rollbacks, .. }) in ["page", "desktop"].iter().zip(&traces) {
        let seconds = (steps[steps.len() - 1].at_us - steps[0].at_us) as f64 / 1e6;
        let depths = || rollbacks.iter().map(|&(_, depth)| depth);
        let (mean, most) = (depths().sum::<u64>() as f64 / rollbacks.len() as f64, depths().max());
        assert!(most.is_some());
        let waits = || steps.array_windows().map(|[a, b]| (b.at_us - a.at_us) / 1000);
        let (count, longest) = (waits().filter(|&it| it > 250).count(), waits().max());
        println!("{name}: {count} waits of over 250 ms, and at most {longest:?}");
        println!("{name}: {seconds:.1} s, {} rollbacks of {mean:.1} and {most:?}", rollbacks.len());
    }
}

pub fn a_hidden_page_plays_on() {
    let rooms = Rooms::start();
    let mut desktop = Process::spawn(rooms.desktop(1, "volley", "trace").args(["--room", FAR]));
    let (mut browser, _site) = rooms.page(&format!("volley/?room={NEAR}"));
    desktop.wait_for("the match", || rooms.confirmed("trace") > 60);
    browser.set_hidden(true);
    // At the least it takes longer than any timeout, however slowly the ticks come.
    let (hidden_at, goal) = (Instant::now(), rooms.confirmed("trace") + 900);
    desktop.wait_for("more of the match", || rooms.confirmed("trace") > goal);
    assert!(hidden_at.elapsed() > Duration::from_secs(12));
    browser.set_hidden(false);
    desktop.wait_for("more of the match", || rooms.confirmed("trace") > goal + 60);

    desktop.terminate(false);
    assert_eq!(browser.wait_for_end().0, 0);
    browser.wait_for_line("the host ended the game");
}

pub fn only_desktops_with_one_key_meet() {
    let rooms = Rooms::start();
    let enter = |side, name: &str, key: &str| {
        std::fs::write(rooms.path(key), key).unwrap();
        let mut command = rooms.desktop(side, "volley", name);
        command.args(["--room", [NEAR, FAR][side], "--players=3", "--ticks=120", "--key-file"]);
        Process::spawn(command.arg(rooms.path(key)))
    };
    let mut stranger = enter(0, "stranger", "other");
    let mut friends = [enter(0, "a", "ours"), enter(1, "b", "ours"), enter(1, "c", "ours")];
    let lines = friends.each_mut().map(Process::succeed);
    assert!(lines[0].starts_with("ticks=120 ") && lines.iter().all(|line| *line == lines[0]));
    assert!(stranger.is_running() && rooms.confirmed("stranger") == 0);

    let mut lost = rooms.desktop(0, "volley", "lost");
    let mut lost = Process::spawn(lost.args(["--room", "ws://127.0.0.1:1/den"]));
    assert_eq!(lost.wait().code(), Some(1));
    assert!(
        lost.stderr().contains("cannot use the room ws://127.0.0.1:1/den"),
        "{}",
        lost.stderr()
    );
}

pub fn a_page_and_a_desktop_join_one_server() {
    let rooms = Rooms::start();
    let mut server = rooms.desktop(1, "arena", "server");
    let mut server = Process::spawn(server.args(["--host", "7777", "--room", FAR]));
    server.wait_for_stderr("hosting on");
    let _bot = Process::spawn(rooms.desktop(1, "arena", "bot").args(["--join", "7777"]));
    let query = format!("room={NEAR}&trace=trace.jsonl&ticks=1500&headless");
    let (mut browser, _site) = rooms.page(&format!("arena/?{query}"));
    assert_eq!(browser.wait_for_end().0, 0);

    let seen = [trace_of(&mut browser).syncs, Trace::read(rooms.path("bot")).syncs];
    server.terminate(false);
    server.succeed();
    let sent = Trace::read(rooms.path("server")).syncs;
    assert!(seen.iter().all(|seen| seen.len() > 60 && seen.iter().all(|it| sent.contains(it))));
}
