//! `lint`, with the quickest checks first.

use crate::failure::{Result, fail};
use crate::shell::Shell;
use crate::workspace::Workspace;
use crate::{directions, layers, new, packages};

pub fn everything(workspace: &Workspace) -> Result {
    refuse(&directions::faults(&workspace.packages))?;
    refuse(&layers::faults(&workspace.root)?)?;
    workspace.cargo("fmt --all --check").run()?;

    packages::ensure(&[packages::BUILD])?;
    let clippy = "clippy --locked --workspace --all-targets --all-features -- -D warnings";
    workspace.cargo(clippy).run()?;
    let mut doc = workspace.cargo("doc --workspace --no-deps --all-features");
    doc.env("RUSTDOCFLAGS", "-D warnings").run()?;

    // One at a time, or a neighbour or a dev-dependency would turn the features back on.
    for library in workspace.libraries() {
        for targets in ["--lib", "--examples"] {
            workspace
                .cargo("check --no-default-features")
                .args([targets, &library.selector()])
                .run()?;
        }
    }
    new::try_template(workspace, "clippy --all-targets -- -D warnings")
}

fn refuse(faults: &[String]) -> Result {
    match faults {
        [] => Ok(()),
        _ => fail(format!("a dependency points the wrong way:\n  {}", faults.join("\n  "))),
    }
}
