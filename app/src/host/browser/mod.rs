//! A page. It owns the loop and can wait for nothing, so `main` returns before the game starts.

#[cfg(feature = "window")]
mod canvas;
mod console;
pub(super) mod page;

use super::First;
use super::headless::Headless;
use crate::config::{self, App, Arguments};
use crate::error::cannot;
use crate::runner::{Host, Outcome, Setup};
use crate::{Error, Result};
use bluetick_files::Pack;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// How long a headless game steps before the browser gets a turn.
const BURST: Duration = Duration::from_millis(50);

/// Comes before `main`, which may read an asset or panic.
#[wasm_bindgen(start, private)]
fn prepare() -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| {
        #[cfg(feature = "inspector")]
        crate::runner::offer_recording();
        fail(101, &format!("the game {panic}"));
    }));
    Pack::from_bytes(page::take_pack())?.mount();
    Ok(())
}

pub(super) fn run(app: App, first: First) -> ExitCode {
    console::start_logging();
    page::launch();
    page::set_title(&app.title);
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = launch(app, first).await {
            report(Err(error));
        }
    });
    ExitCode::SUCCESS
}

/// Ends the run, as a process would.
fn report(outcome: Result<Outcome>) {
    match outcome {
        Ok(outcome) if outcome.checksum.is_some() => succeed(&outcome.to_string()),
        Ok(_) => page::end(0, "The game has ended. Reload the page to play again."),
        Err(error) => fail(if error.is_usage() { 2 } else { 1 }, &format!("error: {error}")),
    }
}

fn succeed(message: &str) {
    console::log(message);
    page::end(0, message);
}

fn fail(status: u8, message: &str) {
    console::error(message);
    page::end(status, message);
}

async fn launch(app: App, first: First) -> Result {
    let given = app.arguments.clone().unwrap_or_else(|| {
        let query = page::query();
        let pairs = query.as_chunks().0.iter().map(|pair: &[String; 2]| pair.clone().into());
        let (arguments, unknown) = config::arguments_in_query(pairs, &app.flags);
        unknown
            .iter()
            .for_each(|name| log::warn!("{name:?} in the address is no flag of the game"));
        arguments
    });
    let arguments = Arguments::parse(given, &app.flags)?;
    if arguments.help {
        succeed(&config::help(&app.title, &app.flags));
        return Ok(());
    }
    if arguments.headless && arguments.screenshot.is_some() {
        return Err(Error::usage(
            "a page takes its screenshot from the canvas: leave out headless",
        ));
    }
    let Arguments { script, replay, resume, flags, .. } = &arguments;
    for path in [script, replay, resume].into_iter().flatten() {
        fetch(path).await?;
    }
    for path in flags.paths() {
        // It may be one that the game is to write, or an asset's name.
        _ = fetch(path).await.inspect_err(|error| log::warn!("{error}"));
    }

    let setup = Setup::new(app, arguments)?;
    if setup.config.arguments.headless {
        report(run_headless(setup, first).await);
        return Ok(());
    }
    std::cfg_select! {
        feature = "window" => canvas::run(setup, first).await,
        _ => Err(super::no_window()),
    }
}

/// Makes the file at a URL readable under that name.
async fn fetch(path: &Path) -> Result {
    let fetched = page::fetch_file(&path.to_string_lossy()).await;
    let cause = |cause: JsValue| Error::new(cause.as_string().unwrap_or_default());
    let bytes = fetched.map_err(cause).map_err(cannot("fetch", path))?;
    let mut pack = Pack::new();
    pack.insert(path, bytes.unchecked_into::<js_sys::Uint8Array>().to_vec());
    pack.mount();
    Ok(())
}

async fn run_headless(setup: Setup, first: First) -> Result<Outcome> {
    let host = &mut Headless::new();
    let mut runner = setup.start(first(), host)?;
    page::begin();
    let mut pause_at = BURST;
    while !runner.is_over() {
        if runner.needs_real_time() {
            let wake = runner.pass(host)?.unwrap_or_default();
            page::sleep(wake.saturating_sub(host.now()).as_secs_f64() * 1e3).await;
            continue;
        }
        runner.step(host)?;
        let now = host.now();
        runner.flush_files(now)?;
        if now >= pause_at {
            page::next_task().await;
            pause_at = host.now() + BURST;
        }
    }
    runner.finish()
}
