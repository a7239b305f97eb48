//! `lint`, with the quickest checks first.

use crate::failure::{Result, fail};
use crate::shell::Shell;
use crate::workspace::Workspace;
use crate::{directions, layers, new, packages, publishing};

pub fn everything(workspace: &Workspace) -> Result {
    let wrong_way = "a dependency points the wrong way";
    refuse(wrong_way, &directions::faults(&workspace.packages))?;
    refuse(wrong_way, &layers::faults(&workspace.root)?)?;
    refuse("a library is not fit to publish", &publishing::faults(workspace))?;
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
    new::try_template(workspace, "clippy --workspace --all-targets -- -D warnings")
}

fn refuse(problem: &str, faults: &[String]) -> Result {
    match faults {
        [] => Ok(()),
        _ => fail(format!("{problem}:\n  {}", faults.join("\n  "))),
    }
}
