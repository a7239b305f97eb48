//! How far a game has got, and what is saved of it.

use crate::level::LEVELS;
use bluetick::prelude::*;
use serde::{Deserialize, Serialize};

/// One way through the levels. It is all that a level needs to start from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub level: usize,
    pub has_friend: bool,
    /// These three count the levels that are done.
    pub coins: usize,
    pub coins_offered: usize,
    pub seconds: f32,
}

/// The save, and game-wide data. An online match has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// For each level that has been finished.
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub coins: usize,
    pub seconds: f32,
}

impl Progress {
    pub fn load(ctx: &mut Context) -> Result {
        let progress: Self = ctx.load("progress")?.unwrap_or_default();
        ctx.set_data(progress);
        Ok(())
    }

    /// The last level that is open.
    pub fn reached(&self) -> usize {
        self.records.len().min(LEVELS.len() - 1)
    }

    /// A level that `--level` has skipped to does not count.
    pub fn note(ctx: &mut Context, level: usize, new: Record) -> Result {
        let Some(mut progress) = ctx.try_data::<Self>().cloned() else { return Ok(()) };
        if level == progress.records.len() {
            progress.records.push(new);
        }
        if let Some(best) = progress.records.get_mut(level) {
            (best.coins, best.seconds) = (best.coins.max(new.coins), best.seconds.min(new.seconds));
        }
        ctx.store("progress", &progress)?;
        ctx.set_data(progress);
        Ok(())
    }
}

pub fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
