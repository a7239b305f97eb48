//! `bench`: Bluetick beside its peers. Only ratios from one run mean anything on a noisy machine,
//! so ours and theirs take turns.

mod builds;
mod games;
mod iterate;
mod report;
mod rows;
mod runner;
mod web;

use report::{Report, Target};
use rows::Row;
use runner::{Measurement, OURS, Run, Runner};

use crate::failure::{Result, fail, misuse};
use crate::workspace::Workspace;

const DEV: &str = "dev";
const PACING: &str = "pacing";
const REPLAY: &str = "replay";
const ITERATE: &str = "iterate";
const WEB: &str = "web";
const BUILD: &str = "build";

pub fn measure(workspace: &Workspace, workload: &str, name: &str, n: usize) -> Result {
    let workloads: Vec<_> = rows::all().iter().map(|row| row.runs[0].workload).collect();
    if !workloads.contains(&workload) {
        return unknown(workload, &workloads);
    }
    println!("{}", Runner::new(workspace)?.measure(Run { workload, name, n })?.line);
    Ok(())
}

pub fn compare(workspace: &Workspace, choice: Option<&str>, rounds: usize) -> Result {
    let mut rows = rows::all();
    let chosen = |group: &str| {
        choice.is_none_or(|c| group == c || (c == "collide" && rows::COLLIDE.contains(&group)))
    };
    let groups: Vec<_> = rows
        .iter()
        .map(|row| row.group)
        .chain(["collide", DEV, PACING, REPLAY, ITERATE, WEB, BUILD])
        .collect();
    if !groups.iter().any(|group| chosen(group)) {
        return unknown(choice.unwrap_or_default(), &groups);
    }
    rows.retain(|row| chosen(row.group));

    let (mut runner, mut report) = (Runner::new(workspace)?, Report::default());
    for row in rows {
        if row.group == "gpu" && !has_gpu(&mut runner)? {
            println!("The GPU targets are unmeasured: this machine draws in software.");
        } else {
            alternate(&mut runner, &row, rounds, &mut report)?;
        }
    }
    if chosen(DEV) {
        games::dev_profile(&mut runner, &mut report)?;
    }
    if chosen(PACING) {
        games::pacing(&mut runner, &mut report)?;
    }
    if chosen(REPLAY) {
        games::replay(workspace, rounds, &mut report)?;
    }
    if chosen(ITERATE) {
        iterate::measure(&mut runner, rounds, &mut report)?;
    }
    if chosen(WEB) {
        web::measure(&mut runner, rounds, &mut report)?;
    }
    if chosen(BUILD) {
        builds::compare(&runner, rounds, &mut report)?;
    }
    report.finish()
}

fn alternate(runner: &mut Runner, row: &Row, rounds: usize, report: &mut Report) -> Result {
    for &run in &row.runs {
        runner.program(run)?;
    }
    let mut results = Vec::new();
    for _ in 0..rounds {
        let round = row.runs.iter().map(|&run| runner.measure(run)).collect::<Result<Vec<_>>>()?;
        agree(&row.runs, &round)?;
        results.push(round);
    }
    for ratio in &row.ratios {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for round in &results {
            ours.push(round[0].number(ratio.field)?);
            let mut peers = ratio.against.iter().map(|&peer| round[peer].number(ratio.field));
            theirs.push(peers.try_fold(f64::INFINITY, |best, next| next.map(|n| n.min(best)))?);
        }
        let label = |&peer: &usize| match row.runs[peer] {
            Run { name, n, .. } if n == row.runs[0].n => name.to_owned(),
            Run { n, .. } => n.to_string(),
        };
        let peers = ratio.against.iter().map(label).collect::<Vec<_>>().join(" or ");
        let what = format!("{}, {}", row.runs[0], ratio.field);
        if peers.is_empty() {
            report.figure(&what, &ours, ratio.target);
        } else {
            let pairs: Vec<_> = ours.into_iter().zip(theirs).collect();
            report.ratio(&format!("{what}, against {peers}"), &pairs, ratio.target);
        }
    }
    for (index, run) in row.runs.iter().enumerate() {
        let worst = results.iter().map(|round| round[index].number(rows::WORST));
        if let Ok(worst) = worst.collect::<Result<Vec<_>>>() {
            report.figure(&format!("{run}, the worst tick over the median"), &worst, Target::Shown);
        }
    }
    Ok(())
}

/// Runs of one size must end with one check value, or they did different work.
fn agree(runs: &[Run], round: &[Measurement]) -> Result {
    let ours = &round[0];
    for (run, theirs) in runs.iter().zip(round) {
        if run.n == runs[0].n && ours.fields.get("check") != theirs.fields.get("check") {
            return fail(format!("the check values differ:\n  {}\n  {}", ours.line, theirs.line));
        }
    }
    Ok(())
}

fn has_gpu(runner: &mut Runner) -> Result<bool> {
    let line = runner.measure(Run { workload: "sprites-offscreen", name: OURS, n: 10_000 })?.line;
    Ok(!["llvmpipe", "SwiftShader"].iter().any(|software| line.contains(software)))
}

fn unknown(name: &str, known: &[&str]) -> Result {
    let mut known = known.to_vec();
    known.sort_unstable();
    known.dedup();
    misuse(format!("there is no workload `{name}`; there are {}", known.join(", ")))
}
