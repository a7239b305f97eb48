//! `check-release`: what a release promises, and is too slow to check at every change.

use crate::failure::{Failure, Result, fail, misuse};
use crate::workspace::Workspace;
use crate::{cross, new, packages, packaging, semver, web};

/// The last commit that was released. Each release holds the API of those before it.
const LAST_RELEASE: &str = "3e382ef";

type Check = fn(&Workspace) -> Result;

const CHECKS: [(&str, Check); 7] = [
    ("the released API", |workspace| semver::check(workspace, LAST_RELEASE)),
    ("recordings on Arm and Wine", cross::replay),
    ("other targets compile", cross::check),
    ("everything in a browser", |workspace| web::test(workspace, None)),
    ("a game from the packages ships for Linux", packaging::check),
    ("a new game's test", |workspace| new::try_template(workspace, "test")),
    ("a sample ships for Windows", cross::ship_for_windows),
];

/// Runs every check with `word` in its name, so that one failure does not cost another long run to
/// find the next.
pub fn check(workspace: &Workspace, word: &str) -> Result {
    let chosen = Vec::from_iter(CHECKS.into_iter().filter(|(name, _)| name.contains(word)));
    if chosen.is_empty() {
        return misuse(format!(
            "no check has that in its name: {}",
            CHECKS.map(|it| it.0).join("; ")
        ));
    }
    packages::ensure(&[packages::BUILD])?;
    let outcomes = Vec::from_iter(chosen.into_iter().map(|(name, check)| (name, check(workspace))));
    for (name, outcome) in &outcomes {
        match outcome {
            Ok(()) => println!("passed  {name}"),
            Err(Failure::Usage(why) | Failure::Failed(why)) => println!("FAILED  {name}: {why}"),
            Err(Failure::PassedOn(status)) => println!("FAILED  {name}: status {status}"),
        }
    }
    match outcomes.iter().filter(|(_, outcome)| outcome.is_err()).count() {
        0 => Ok(()),
        failed => fail(format!("{failed} of {} checks failed", outcomes.len())),
    }
}
