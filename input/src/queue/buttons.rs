use crate::Button;
use crate::button::ButtonSet;

/// The most changes that one button can have waiting.
const MAX_WAITING: u8 = 64;

/// The changes of one device's buttons that no step has seen. A button can only alternate between
/// down and up, so a count says everything about them.
#[derive(Clone, Debug, Default)]
pub(super) struct Backlog {
    /// Down on the device.
    down: ButtonSet,
    /// In order of arrival.
    waiting: Vec<(Button, u8)>,
}

impl Backlog {
    pub fn is_down(&self, button: Button) -> bool {
        self.down.contains(button)
    }

    pub fn set(&mut self, button: Button, down: bool) {
        if self.is_down(button) == down {
            return;
        }
        self.down.set(button, down);
        match self.waiting.iter_mut().find(|entry| entry.0 == button) {
            // Cancelling the newest change leaves the button the right way up.
            Some((_, count @ MAX_WAITING)) => *count -= 1,
            Some((_, count)) => *count += 1,
            None => self.waiting.push((button, 1)),
        }
    }

    pub fn release_all(&mut self) {
        self.down.iter().for_each(|button| self.set(button, false));
    }

    pub fn presses_waiting(&self, button: Button) -> usize {
        let count = self.waiting.iter().find(|entry| entry.0 == button).map_or(0, |entry| entry.1);
        usize::from(count + u8::from(self.is_down(button))) / 2
    }

    pub fn drop_taps(&mut self) {
        self.waiting.retain_mut(|(_, count)| {
            *count %= 2;
            *count > 0
        });
    }

    /// Gives the oldest change of each button.
    pub fn step(&mut self, mut emit: impl FnMut(Button, bool)) {
        self.waiting.retain_mut(|(button, count)| {
            *count -= 1;
            emit(*button, self.down.contains(*button) == count.is_multiple_of(2));
            *count > 0
        });
    }
}
