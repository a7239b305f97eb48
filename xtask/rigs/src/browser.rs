use std::fs;
use std::path::PathBuf;
use std::process::Command;

use base64::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::devtools::DevTools;
use crate::{Picture, wait_for, wait_for_some};

/// It asks for nothing outside this machine, and draws in software.
const FLAGS: [&str; 10] = [
    "--headless",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=800,600",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
];

const WEBGPU_FLAGS: [&str; 4] = [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
];

/// The best that a [`Browser`] can draw with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// WebGPU, and WebGL2 too.
    WebGpu,
    /// WebGL2. WebGPU is there, and has no adapter.
    WebGl,
    /// Neither.
    None,
}

/// Headless Chromium with one tab. The variable `CHROMIUM` can name the program. Dropping it shows
/// the page's console if the test is failing.
#[derive(Debug)]
pub struct Browser {
    devtools: DevTools,
    session: String,
    /// Each line begins with its kind, as in `log: ` or `error: `.
    console: Vec<String>,
    lines_seen: usize,
    folder: TempDir,
}

impl Browser {
    /// Starts it on an empty page.
    pub fn start(graphics: Graphics) -> Self {
        Self::start_with(graphics, |_| {})
    }

    /// `prepare` can add flags, or point it at a [`Sink`](crate::Sink).
    pub fn start_with(graphics: Graphics, prepare: impl FnOnce(&mut Command)) -> Self {
        let (folder, mut command) = (crate::scratch(), DevTools::command());
        command.args(FLAGS).arg(format!("--user-data-dir={}/profile", folder.path().display()));
        command.args(match graphics {
            Graphics::WebGpu => &WEBGPU_FLAGS[..],
            Graphics::WebGl => &[],
            Graphics::None => &["--disable-3d-apis"],
        });
        // As root it starts no other way.
        let is_root = crate::process::output(Command::new("id").arg("-u")) == b"0\n";
        prepare(crate::no_sound(&mut command).args(is_root.then_some("--no-sandbox")));

        let mut devtools = DevTools::start(&mut command, &folder.path().join("log"));
        let tab = devtools.call(None, "Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        let session = devtools.call(None, "Target.attachToTarget", attach)["sessionId"].take();
        let downloads = json!({ "behavior": "allow", "downloadPath": folder.path() });
        devtools.call(None, "Browser.setDownloadBehavior", downloads);
        let session = session.as_str().expect("a session").into();
        let mut browser = Self { devtools, session, console: Vec::new(), lines_seen: 0, folder };
        for method in ["Runtime.enable", "Log.enable", "Page.enable"] {
            browser.call(method, json!({}));
        }
        browser
    }

    /// Calls a method of the DevTools protocol on the tab.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.devtools.call(Some(&self.session), method, params)
    }

    /// Goes to a page, and clears the console.
    pub fn open(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": "about:blank" }));
        self.console();
        (self.console, self.lines_seen) = (Vec::new(), 0);
        self.call("Page.navigate", json!({ "url": url }));
    }

    /// Runs a script in each later page, before the page's own.
    pub fn inject(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    /// The value of a JavaScript expression or, if that is a promise, what it resolves to.
    #[track_caller]
    pub fn evaluate(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {}", answer["exceptionDetails"]);
        answer["result"]["value"].take()
    }

    /// Waits until a JavaScript expression is truthy.
    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        wait_for(script, || self.evaluate(&format!("Boolean({script})")) == true);
    }

    /// Waits for a game to end, and gives its status and what the page says.
    #[track_caller]
    pub fn wait_for_end(&mut self) -> (u8, String) {
        self.wait_until("document.documentElement?.dataset.status");
        let status = self.evaluate("Number(document.documentElement.dataset.status)");
        let message = self.evaluate("document.querySelector('#message:not([hidden])').innerText");
        (status.as_u64().expect("a status") as u8, message.as_str().expect("text").into())
    }

    /// The console so far, with uncaught exceptions and the browser's own messages. Each line
    /// begins with its kind: `log: `, `warning: ` or `error: `.
    pub fn console(&mut self) -> &[String] {
        self.console.extend(self.devtools.take_events().iter().filter_map(console_line));
        &self.console
    }

    /// Waits for a line of the console that contains `text`, and returns it. Each call looks only
    /// after the line that the last call found.
    #[track_caller]
    pub fn wait_for_line(&mut self, text: &str) -> String {
        self.lines_seen += wait_for_some(&format!("a line with {text:?}"), || {
            let seen = self.lines_seen;
            self.console()[seen..].iter().position(|line| line.contains(text))
        }) + 1;
        self.console[self.lines_seen - 1].clone()
    }

    /// What the tab shows, in physical pixels.
    pub fn screenshot(&mut self) -> Picture {
        let png = self.call("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD.decode(png["data"].as_str().expect("a picture"));
        let path = self.folder.path().join(".screenshot.png");
        fs::write(&path, png.expect("it is base64")).expect("cannot write the screenshot");
        Picture::open(path)
    }

    /// Takes screenshots until one is `wanted`, and returns it.
    #[track_caller]
    pub fn wait_for_picture(&mut self, what: &str, wanted: impl Fn(&Picture) -> bool) -> Picture {
        wait_for_some(what, || Some(self.screenshot()).filter(&wanted))
    }

    /// Waits for the page to download a file, and gives its path.
    #[track_caller]
    pub fn wait_for_download(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        wait_for(&format!("{name} to be downloaded"), || {
            path.metadata().is_ok_and(|it| it.len() > 0)
        });
        path
    }

    /// Minimises the window, which hides the page, or restores it.
    pub fn set_hidden(&mut self, hidden: bool) {
        let window = self.call("Browser.getWindowForTarget", json!({}))["windowId"].take();
        let bounds = json!({ "windowState": if hidden { "minimized" } else { "normal" } });
        self.call("Browser.setWindowBounds", json!({ "windowId": window, "bounds": bounds }));
        self.wait_until(&format!("document.hidden === {hidden}"));
    }
}

fn console_line(event: &Value) -> Option<String> {
    let params = &event["params"];
    let (kind, text) = match event["method"].as_str()? {
        "Runtime.consoleAPICalled" => (params["type"].as_str()?, &params["args"][0]["value"]),
        "Log.entryAdded" => (params["entry"]["level"].as_str()?, &params["entry"]["text"]),
        "Runtime.exceptionThrown" => {
            ("error", &params["exceptionDetails"]["exception"]["description"])
        }
        _ => return None,
    };
    Some(format!("{kind}: {}", text.as_str().unwrap_or_default()))
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The page's console:\n{}", self.console().join("\n"));
        }
    }
}
