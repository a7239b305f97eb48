use bluetick_input::{Button, Change, Input, InputEvent, InputQueue, MAX_PADS};

/// Gathers what the devices do, for the next step or for whatever reads them in its place.
#[derive(Clone)]
pub(crate) struct Devices {
    queue: InputQueue,
    /// Takes the same events while steps are not taking them: in a pause, or under a replay.
    aside: Option<(InputQueue, Input)>,
    /// While a recording stands in for the devices: what the steps have seen, and what is so.
    skipped: Option<Box<(Input, Input)>>,
}

impl Devices {
    pub fn new(queue: InputQueue) -> Self {
        Self { queue, aside: None, skipped: None }
    }

    pub fn push(&mut self, event: InputEvent) {
        if let Some((queue, _)) = &mut self.aside {
            queue.push(event.clone());
        }
        self.queue.push(event);
    }

    /// Adds what changes in the next step.
    pub fn step(&mut self, changes: &mut Vec<Change>) {
        let Some((seen, mut real)) = self.skipped.take().map(|both| *both) else {
            return changes.extend_from_slice(self.queue.step());
        };
        real.apply(self.queue.step());
        changes.extend(seen.changes_to(&real));
    }

    /// Passes over a step that is given `changes` in place of the devices'. The next that is not
    /// sees them as they stand.
    pub fn skip_step(&mut self, changes: &[Change]) {
        let (seen, real) = &mut **self.skipped.get_or_insert_default();
        seen.apply(changes);
        real.apply(self.queue.step());
    }

    /// Steps are about to be passed over, and the last that was not saw this.
    #[cfg(feature = "inspector")]
    pub fn start_skipping(&mut self, seen: &Input) {
        self.skipped.get_or_insert_with(|| (seen.clone(), seen.clone()).into());
    }

    /// The game has been moved, and the last step that it took saw this.
    #[cfg(feature = "inspector")]
    pub fn set_seen(&mut self, seen: &Input) {
        self.skipped.get_or_insert_default().0.clone_from(seen);
    }

    /// Reads the devices outside any step, going on from what the last one saw.
    pub fn read_aside(&mut self, last_step: &Input) -> &Input {
        let (queue, input) =
            self.aside.get_or_insert_with(|| (self.queue.clone(), last_step.clone()));
        input.apply(queue.step());
        input
    }

    /// Gets ready for a step after a pause. It is to see the devices as they stand, without what
    /// was done meanwhile or the press that ended the pause.
    pub fn catch_up(&mut self) {
        let Some((_, input)) = &self.aside else { return };
        for button in input.all_pressed() {
            let Button::Pad(button) = button else {
                self.queue.push(InputEvent::up(button));
                continue;
            };
            for slot in (0..MAX_PADS).filter(|&slot| input.pad(slot).pressed(button)) {
                self.queue.push(InputEvent::PadButton { slot, button, down: false });
            }
        }
        self.queue.extend(input.fingers_landed().map(InputEvent::TouchCancelled));
        self.queue.skip_backlog();
    }

    pub fn stop_reading_aside(&mut self) {
        self.aside = None;
    }
}
