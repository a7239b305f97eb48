//! Finding where two machines' games differ, by running the tick again in detail.

use super::Match;
use crate::game::{Game, Mode, decode, encode};
use bluetick_scene::ChecksumDetails;

impl Match {
    /// A client's account of a tick, or nothing if that is too long ago.
    pub fn describe(&mut self, game: &mut Game, tick: u64) -> Vec<u8> {
        self.details_of(game, tick).and_then(|it| encode(&it.summary()).ok()).unwrap_or_default()
    }

    /// The host's message, given that account.
    pub fn explain_desync(
        &mut self,
        game: &mut Game,
        tick: u64,
        player: usize,
        theirs: &[u8],
    ) -> String {
        let both = self.details_of(game, tick).zip(decode(theirs).ok());
        let place = both.and_then(|(ours, theirs)| ours.difference_from(&theirs));
        let place = place.map_or(String::new(), |place| format!(", first in {place}"));
        format!(
            "the games of the host and of player {player} differ from tick {tick}{place}: a step reads \
             something that is not the same on every machine, or that State::save leaves out"
        )
    }

    fn details_of(&mut self, game: &mut Game, tick: u64) -> Option<ChecksumDetails> {
        let (from, keyframe) =
            self.keyframes.iter().rfind(|it| it.0 <= tick && tick < self.log.len())?;
        let now = game.save_shared().ok()?;
        game.restore_shared(keyframe).ok()?;
        for step in (*from..=tick).map(|tick| self.log.step(tick)) {
            game.step_mut().start_details();
            _ = game.step_match(&step.input, Mode::Rerun);
        }
        let details = game.step_mut().take_details();
        self.live.journal().borrow_mut().take_noted();
        game.restore_shared(&now).ok().map(|()| details)
    }
}
