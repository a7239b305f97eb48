//! The table at the end of a match.

use super::art::{self, label, label_from};
use crate::world::{Pilot, Referee};
use bluetick::prelude::*;
use std::cmp::Reverse;

/// Draws nothing until the winning shot has had a moment to be seen.
pub fn draw(frame: &mut Frame, scene: &Scene) {
    let shown = scene.iter::<Referee>().find(|(_, referee)| referee.offers_rematch());
    let Some((_, &Referee { winner: Some(winner), interval })) = shown else { return };
    art::dialog(frame, Rect::new(380.0, 150.0, 520.0, 400.0), winner.color());
    frame.draw(
        art::glow(vec2(640.0, 208.0), 50.0, winner.color().with_alpha(0.3))
            .size(vec2(500.0, 112.0)),
    );
    frame.draw(label(&format!("{} WINS", winner.name()), vec2(640.0, 208.0), 46.0, winner.color()));
    frame.draw(label("score", vec2(780.0, 268.0), 14.0, art::FAINT));
    frame.draw(label("lost", vec2(840.0, 268.0), 14.0, art::FAINT));

    let mut pilots: Vec<&Pilot> = scene.iter::<Pilot>().map(|(_, pilot)| pilot).collect();
    pilots.sort_by_key(|pilot| (pilot.seat != winner, Reverse(pilot.score), pilot.losses));
    for (place, pilot) in pilots.into_iter().enumerate() {
        let (y, color) = (302.0 + 44.0 * place as f32, pilot.seat.color());
        frame.draw(label_from(0.0, pilot.seat.name(), vec2(420.0, y), 21.0, color));
        if pilot.taken_by.is_none() {
            frame.draw(label_from(0.0, "bot", vec2(506.0, y + 2.0), 13.0, art::FAINT));
        }
        let share = (pilot.score as f32 / Referee::GOAL as f32).min(1.0);
        art::bar(frame, Rect::new(544.0, y - 6.0, 200.0, 12.0), share, color);
        frame.draw(label(&pilot.score.to_string(), vec2(780.0, y), 21.0, art::TEXT));
        frame.draw(label(&pilot.losses.to_string(), vec2(840.0, y), 21.0, art::FAINT));
    }
    let wait = format!("Rematch in {}", interval.remaining().div_ceil(60));
    frame.draw(label(&wait, vec2(640.0, 490.0), 20.0, art::TEXT));
    frame.draw(label("Enter or A starts it now", vec2(640.0, 518.0), 14.0, art::FAINT));
}
