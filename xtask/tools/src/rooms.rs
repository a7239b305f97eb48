//! `rooms`: matchbox's signalling server, through which players meet for WebRTC.

use std::env;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;

use crate::failure::{Failure, Result};
use crate::shell::Shell;
use crate::workspace::Workspace;

/// That of the engine's matchbox_socket.
const VERSION: &str = "0.15.0";

/// The server's program, which is built under the target folder the first time.
pub fn install(workspace: &Workspace) -> Result<PathBuf> {
    let root = workspace.target.join(format!("tools/matchbox-{VERSION}"));
    let program = root.join(format!("bin/matchbox_server{}", env::consts::EXE_SUFFIX));
    if !program.exists() {
        let mut cargo = workspace.cargo("install matchbox_server --locked --debug --version");
        cargo.args([VERSION, "--root"]).arg(&root).run()?;
    }
    Ok(program)
}

pub(crate) fn serve(workspace: &Workspace, address: SocketAddr) -> Result {
    let mut server = Command::new(install(workspace)?);
    println!("Rooms are at ws://{address}/NAME");
    Failure::pass_on(server.arg(address.to_string()).attempt()?)
}
