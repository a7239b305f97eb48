use crate::Traffic;
use crate::link::Link;
use std::time::Duration;

/// A client's last messages, from [`Session::take_unsent`](crate::Session::take_unsent). Keep the
/// connection open and [`step`](Self::step) this until they have arrived, or for as long as you can
/// wait.
pub struct Unsent(pub(crate) Link);

impl Unsent {
    /// Takes what has arrived and gives what to send, or `None` once there is no more to do.
    pub fn step(&mut self, arrived: &[Traffic]) -> Option<Vec<Traffic>> {
        for traffic in arrived {
            let Traffic::Packet(_, packet) = traffic else { return None };
            self.0.take_packet(packet);
        }
        let goes_on = self.0.has_unacknowledged() && self.0.fault().is_none();
        goes_on.then(|| self.0.flush().into_iter().map(|it| Traffic::Packet(0, it)).collect())
    }

    /// How often to step it.
    pub fn step_length(&self) -> Duration {
        self.0.step_length()
    }
}

impl std::fmt::Debug for Unsent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Unsent").finish_non_exhaustive()
    }
}
