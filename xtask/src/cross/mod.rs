//! Other platforms, from Linux: `lint --cross`, `test --cross`, and the checks of `ship`.

mod replay;
mod shipped;

use bluetick_tools::toolchain::{DESKTOPS, Toolchain, WASM};
pub use replay::replay;
pub use shipped::{ship_for_linux, ship_for_windows};

use crate::failure::Result;
use crate::shell::Shell;
use crate::workspace::{ENGINE, Package, Workspace};

/// The `links` of the ring in Cargo.lock. Naming it passes over its build script, which would need a C
/// compiler for each target.
const RING: &str = "ring_core_0_17_14_";

/// Everything, with its tests and examples, compiles for the other desktops, and the plain crates
/// and the samples for the browser.
pub fn check(workspace: &Workspace) -> Result {
    let toolchain = Toolchain::get(workspace, &[&DESKTOPS[..], &[WASM]].concat())?;
    for target in DESKTOPS {
        let mut check = toolchain.cargo("check --workspace --all-features --all-targets", target);
        check.arg(format!("--config=target.{target}.{RING}.rustc-link-lib=[]")).run()?;
    }
    let plain = workspace.libraries().filter(|library| library.name != ENGINE);
    toolchain
        .cargo("check --no-default-features", WASM)
        .args(plain.map(Package::selector))
        .run()?;
    // No other lint sees the code that is only for a page.
    for features in ["--no-default-features", "--features=bluetick/webgl,bluetick/webgpu"] {
        let mut clippy = toolchain.cargo("clippy", WASM);
        clippy.args(workspace.samples().map(Package::selector));
        clippy.args([features, "--", "-D", "warnings"]).run()?;
    }
    Ok(())
}
