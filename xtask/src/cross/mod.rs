//! Other platforms, from Linux: `lint --cross`, `test --cross`, and the checks of `ship`.

mod replay;
mod shipped;

use bluetick_tools::toolchain::{DESKTOPS, Toolchain, WASM};
pub use replay::replay;
pub use shipped::{ship_for_windows, ship_new_game};

use crate::failure::Result;
use crate::shell::Shell;
use crate::workspace::{ENGINE, Package, Workspace};

/// Everything, with its tests and examples, compiles for the other desktops, and the plain crates
/// for the browser.
pub fn check(workspace: &Workspace) -> Result {
    let toolchain = Toolchain::get(workspace, &[&DESKTOPS[..], &[WASM]].concat())?;
    for target in DESKTOPS {
        toolchain.cargo("check --workspace --all-features --all-targets", target).run()?;
    }
    let plain = workspace.libraries().filter(|library| library.name != ENGINE);
    toolchain.cargo("check --no-default-features", WASM).args(plain.map(Package::selector)).run()
}
