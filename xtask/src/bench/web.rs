//! What a page costs: the download, and the speed of a step beside native code.

use std::fs;
use std::path::Path;
use std::process::Command;

use bluetick_rigs::{Browser, Graphics, Site};
use serde_json::Value;

use super::report::{Report, Target};
use super::runner::{OURS, Run, Runner};
use crate::failure::{Context, Result, fail};
use crate::packages::{self, BROWSER};
use crate::web::ship;

/// An empty Defold game, in megabytes.
const DEFOLD: f64 = 1.06;

pub fn measure(runner: &mut Runner, rounds: usize, report: &mut Report) -> Result {
    packages::ensure(&[BROWSER])?;
    let (workspace, folder) = (runner.workspace, runner.target("pages"));
    ship(workspace, "linesweeper", &folder.join("linesweeper"), &[])?;
    ship(workspace, "linesweeper", &folder.join("no-font"), &["--no-built-in-font"])?;
    for (page, graphics, what, target) in [
        ("linesweeper", Graphics::WebGpu, "WebGPU", Target::AtMost(1.3)),
        ("linesweeper", Graphics::WebGl, "WebGL2", Target::AtMost(2.1)),
        ("no-font", Graphics::WebGpu, "WebGPU and no built-in font", Target::Below(DEFOLD)),
        ("no-font", Graphics::WebGl, "WebGL2 and no built-in font", Target::Shown),
    ] {
        let megabytes = download(&folder.join(page), graphics)? as f64 / 1e6;
        report.figure(&format!("linesweeper with {what}, gzipped MB"), &[megabytes], target);
    }

    ship(workspace, "step-probe", &folder.join("step"), &[])?;
    let site = Site::serve(folder.join("step"));
    for n in [100_000, 1_000_000] {
        let mut pairs = Vec::new();
        for _ in 0..rounds {
            let native = runner.measure(Run { workload: "step", name: OURS, n })?;
            let mut browser = Browser::start(Graphics::WebGl);
            browser.open(&site.url(&format!("?headless&count={n}")));
            let line = browser.wait_for_line("median_ns_per_tick");
            let page: Value = serde_json::from_str(line.trim_start_matches("warning: "))
                .cannot("read the page's line")?;
            if page.get("check") != native.fields.get("check") {
                return fail(format!("the check values differ:\n  {page}\n  {}", native.line));
            }
            let time = page["median_ns_per_tick"].as_f64().unwrap_or(f64::NAN);
            pairs.push((time, native.number("median_ns_per_tick")?));
        }
        report.ratio(
            &format!("step {n} in a page, ns a tick, native"),
            &pairs,
            Target::AtMost(2.0),
        );
    }
    Ok(())
}

/// The bytes that a browser fetches to play a page, from a host that sends each file gzipped.
fn download(folder: &Path, graphics: Graphics) -> Result<usize> {
    let (site, mut browser) = (Site::serve(folder), Browser::start(graphics));
    browser.open(&site.url("index.html?ticks=60"));
    if let (1.., message) = browser.wait_for_end() {
        return fail(message);
    }
    let gzipped = |name: &String| {
        let file = fs::File::open(folder.join(name)).cannot(format_args!("read {name}"))?;
        Ok(Command::new("gzip").stdin(file).output().cannot("run gzip")?.stdout.len())
    };
    site.requests().iter().map(gzipped).sum()
}
