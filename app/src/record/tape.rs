//! A whole run in memory, which the debugger can go through in any order and change.

use super::{Noted, Recorder, Start, StepRecord};
use crate::Result;
use crate::game::{Shortcut, StepInput};
use bluetick_replay::Step;
use bluetick_scene::Tuning;
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) struct Tape {
    pub start: Start,
    pub at_start: Noted,
    steps: Vec<Taped>,
    /// By the step that gave each.
    checkpoints: BTreeMap<u64, Vec<u8>>,
    /// The step that starts from a checkpoint, if any does.
    restart: Option<u64>,
}

struct Taped {
    /// Most steps have nothing in them.
    body: Option<Box<(StepInput, Noted)>>,
    checksum: Checksum,
}

#[derive(Clone, Copy)]
enum Checksum {
    /// The step has not finished since it, or one before it, was changed.
    Unknown,
    /// As a recording has it.
    Short(u16),
    Whole(u64),
}

impl Taped {
    fn body_mut(&mut self) -> &mut (StepInput, Noted) {
        self.body.get_or_insert_default()
    }
}

impl Tape {
    pub fn new(start: Start, at_start: Noted) -> Self {
        Self { start, at_start, steps: Vec::new(), checkpoints: BTreeMap::new(), restart: None }
    }

    pub fn len(&self) -> u64 {
        self.steps.len() as u64
    }

    /// The first tick that has something to show.
    pub fn first_tick(&self) -> u64 {
        self.restart.map_or(1, |step| step + 1).min(self.len())
    }

    /// How many of the first steps have been run as they now stand.
    pub fn settled(&self) -> u64 {
        self.steps.iter().take_while(|it| matches!(it.checksum, Checksum::Whole(_))).count() as u64
    }

    pub fn input(&self, step: u64) -> Option<&StepInput> {
        Some(&self.steps.get(step as usize)?.body.as_ref()?.0)
    }

    pub fn get(&self, step: u64) -> StepRecord {
        let Taped { body, checksum } = &self.steps[step as usize];
        let (input, noted) = body.as_deref().cloned().unwrap_or_default();
        let checksum = if let Checksum::Whole(checksum) = *checksum { checksum } else { 0 };
        StepRecord { input, noted, checksum }
    }

    /// Adds a step that is yet to be run.
    pub fn push(&mut self, input: &StepInput) {
        if matches!(input.shortcut, Some(Shortcut::Restart(_))) {
            self.restart = Some(self.len());
        }
        let body = (!input.is_empty()).then(|| (input.clone(), Noted::default()).into());
        self.steps.push(Taped { body, checksum: Checksum::Unknown });
    }

    /// Adds a step of a recording, whose checksum may not be one to compare with.
    pub fn push_recorded(&mut self, input: &StepInput, noted: Noted, checksum: Option<u16>) {
        self.push(input);
        self.set_noted(self.len() - 1, noted);
        let last = self.steps.last_mut().expect("one was just pushed");
        last.checksum = checksum.map_or(Checksum::Unknown, Checksum::Short);
    }

    pub fn set_noted(&mut self, step: u64, noted: Noted) {
        let taped = &mut self.steps[step as usize];
        if taped.body.is_some() || !noted.answers.is_empty() || !noted.assets.is_empty() {
            taped.body_mut().1 = noted;
        }
    }

    /// Takes what a step came to, and says whether that differs from when it was last run.
    pub fn finish(&mut self, step: u64, checksum: u64, checkpoint: Option<Vec<u8>>) -> bool {
        match checkpoint {
            Some(checkpoint) => _ = self.checkpoints.insert(step, checkpoint),
            None => _ = self.checkpoints.remove(&step),
        }
        let own = &mut self.steps[step as usize].checksum;
        let differs = match std::mem::replace(own, Checksum::Whole(checksum)) {
            Checksum::Unknown => false,
            Checksum::Short(short) => short != Step::shorten(checksum),
            Checksum::Whole(whole) => whole != checksum,
        };
        if differs {
            self.forget_results(step + 1);
        }
        differs
    }

    pub fn forget_results(&mut self, from: u64) {
        self.steps.iter_mut().skip(from as usize).for_each(|it| it.checksum = Checksum::Unknown);
        self.checkpoints.split_off(&from);
    }

    pub fn truncate(&mut self, steps: u64) {
        self.steps.truncate(steps as usize);
        self.checkpoints.split_off(&steps);
        self.restart.take_if(|step| *step >= steps);
        self.start.resumed = self.start.resumed.min(steps);
    }

    /// Makes a tuning hold from a step to the end.
    pub fn tune(&mut self, step: u64, tuning: Tuning) {
        let later = self.steps[step as usize..].iter_mut().filter_map(|it| it.body.as_deref_mut());
        later.for_each(|(input, _)| input.tunings.retain(|it| it.name != tuning.name));
        self.steps[step as usize].body_mut().0.tunings.push(tuning);
    }

    /// The last step before a tick that read an asset.
    #[cfg(not(target_family = "wasm"))]
    pub fn last_read(&self, name: &str, tick: u64) -> Option<u64> {
        let reads = |(_, noted): &(_, Noted)| noted.assets.iter().any(|(it, _)| it == name);
        let step = self.steps[..tick as usize]
            .iter()
            .rposition(|it| it.body.as_deref().is_some_and(reads));
        step.map(|step| step as u64)
    }

    /// Makes the run start from its last checkpoint before a tick, and says whether that changes it.
    pub fn cut_to_checkpoint(&mut self, tick: u64) -> bool {
        let last = self.checkpoints.range(..tick).next_back();
        let Some((&step, bytes)) = last.filter(|&(&step, _)| self.restart != Some(step)) else {
            return false;
        };
        let shortcuts = (0..step).map(|_| Shortcut::Skip).chain([Shortcut::Restart(bytes.clone())]);
        for (taped, shortcut) in self.steps.iter_mut().zip(shortcuts) {
            taped.body_mut().0.shortcut = Some(shortcut);
        }
        self.restart = Some(step);
        self.forget_results(0);
        true
    }

    /// A recording of the first steps, to which more can be added.
    pub fn record(&self, path: &Path, steps: u64) -> Result<Recorder> {
        let mut recorder = Recorder::create(path, &self.start_of(steps), &self.at_start)?;
        (0..steps).try_for_each(|step| recorder.write_step(&self.get(step)))?;
        Ok(recorder)
    }

    pub fn start_of(&self, steps: u64) -> Start {
        Start { resumed: self.start.resumed.min(steps), ..self.start.clone() }
    }
}
