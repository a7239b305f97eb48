//! What is drawn over one player's view.

use super::art::{self, label, label_from, plate};
use super::{News, figures};
use crate::world::{Cue, Gift, Pickup, Pilot, Referee, Seat, map, pilot_of, ship_of, winner};
use bluetick::prelude::*;

const MARGIN: f32 = 12.0;

pub struct Hud<'a> {
    pub scene: &'a Scene,
    pub news: &'a News,
    pub pilot: &'a Pilot,
    /// The view's size.
    pub size: Vec2,
    /// How this player plays, which is shown as a match begins.
    pub hint: &'a str,
}

impl Hud<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        self.wounds(frame);
        self.scores(frame);
        self.status(frame);
        self.radar(frame);
        self.feed(frame);
        if winner(self.scene).is_none() {
            self.message(frame);
        }
    }

    fn is_small(&self) -> bool {
        self.size.y < 400.0
    }

    /// A red rim, for a moment after each hit.
    fn wounds(&self, frame: &mut Frame) {
        let hurts = |cue| matches!(cue, Cue::Hurt { seat, .. } if seat == self.pilot.seat);
        if let Some((_, strength)) = self.news.recent(frame.time(), 0.3).find(|it| hurts(it.0)) {
            let rim = Rectangle::new(Rect::from_corners(Vec2::ZERO, self.size));
            for width in [6.0, 14.0, 24.0] {
                frame.draw(rim.outline(width).color(art::DANGER.with_alpha(0.14 * strength)));
            }
        }
    }

    fn scores(&self, frame: &mut Frame) {
        for (_, pilot) in self.scene.iter::<Pilot>() {
            let at = vec2(MARGIN + 48.0 * pilot.seat.index() as f32, MARGIN);
            let (chip, color) = (Rect::new(at.x, at.y, 44.0, 38.0), pilot.seat.color());
            frame.draw(plate(chip));
            if pilot.seat == self.pilot.seat {
                frame.draw(plate(chip).outline(1.5).color(color));
            }
            frame.draw(label(&pilot.score.to_string(), at + vec2(22.0, 15.0), 20.0, color));
            let share = (pilot.score as f32 / Referee::GOAL as f32).min(1.0);
            art::bar(frame, Rect::new(at.x + 7.0, at.y + 29.0, 30.0, 3.0), share, color);
        }
    }

    /// The name, the weapon, health and the dash.
    fn status(&self, frame: &mut Frame) {
        let Pilot { seat, health, weapon, rounds, .. } = *self.pilot;
        let at = vec2(MARGIN, self.size.y - MARGIN - 58.0);
        frame.draw(plate(Rect::new(at.x, at.y, 188.0, 58.0)));
        frame.draw(label_from(0.0, seat.name(), at + vec2(10.0, 16.0), 16.0, seat.color()));
        let (arms, ink) = match (weapon.stats().name, rounds) {
            (name, 0) => (name.into(), art::FAINT),
            (name, rounds) => (format!("{name} {rounds}"), art::ARMS),
        };
        frame.draw(label_from(1.0, &arms, at + vec2(178.0, 16.0), 15.0, ink));

        let share = health as f32 / Pilot::HEALTH as f32;
        let color = if share > 0.3 { seat.color() } else { art::DANGER };
        art::bar(frame, Rect::new(at.x + 10.0, at.y + 30.0, 168.0, 11.0), share, color);
        let dash = ship_of(self.scene, seat).map_or(0.0, |(_, ship)| ship.dash.progress());
        let color = if dash < 1.0 { art::FAINT } else { art::TEXT };
        art::bar(frame, Rect::new(at.x + 10.0, at.y + 45.0, 168.0, 4.0), dash, color);
    }

    fn radar(&self, frame: &mut Frame) {
        let scale = if self.is_small() { 0.06 } else { 0.09 };
        let size = map::AREA.size() * scale;
        let center = self.size - MARGIN - 4.0 - size / 2.0;
        frame.draw(plate(Rect::centered(center, size + 8.0)));
        frame.draw(plate(Rect::centered(center, size + 8.0)).outline(1.0).color(art::WALL));
        for wall in map::walls() {
            frame.rect(
                Rect::centered(center + wall.center() * scale, wall.size() * scale),
                art::WALL,
            );
        }
        for (handle, pickup) in self.scene.iter::<Pickup>() {
            if let Some(at) =
                self.scene.position_of(handle).filter(|_| pickup.restock.is_finished())
            {
                frame.circle(center + at * scale, 1.5, figures::color_of(pickup.gift));
            }
        }
        for seat in Seat::ALL {
            let Some((at, _)) = ship_of(self.scene, seat) else { continue };
            if seat == self.pilot.seat {
                frame.circle(center + at * scale, 4.5, art::TEXT);
            }
            frame.circle(center + at * scale, 3.0, seat.color());
        }
    }

    /// Who has lately destroyed whom.
    fn feed(&self, frame: &mut Frame) {
        let kills = self.news.recent(frame.time(), 4.0).filter_map(|(cue, strength)| match cue {
            Cue::Destroyed { seat, by, .. } => Some((by, seat, strength)),
            _ => None,
        });
        for (row, (by, seat, strength)) in kills.take(3).enumerate() {
            let at = vec2(self.size.x - MARGIN - 72.0, MARGIN + 11.0 + 25.0 * row as f32);
            let (ground, ink) =
                (Rect::centered(at, vec2(144.0, 22.0)), art::TEXT.with_alpha(strength));
            frame.draw(plate(ground).color(art::VOID.with_alpha(0.75 * strength)));
            frame.polygon(&[at + vec2(-4.0, -4.0), at + vec2(4.0, 0.0), at + vec2(-4.0, 4.0)], ink);
            for (who, x) in [(by, -38.0), (seat, 38.0)] {
                frame.draw(label(
                    who.name(),
                    at + vec2(x, 0.0),
                    13.0,
                    who.color().with_alpha(strength),
                ));
            }
        }
    }

    /// The one thing that this player most needs to be told.
    fn message(&self, frame: &mut Frame) {
        let (me, now) = (self.pilot.seat, frame.time());
        let lost = self.news.recent(now, 3.0).find_map(|(cue, _)| match cue {
            Cue::Destroyed { seat, by, .. } if seat == me && self.pilot.ship.is_none() => {
                let wait = self.pilot.respawn.remaining().div_ceil(60);
                Some((
                    format!("Destroyed by {}", by.name()),
                    format!("Back in {wait}"),
                    by.color(),
                    1.0,
                ))
            }
            _ => None,
        });
        let gained = self.news.recent(now, 1.4).find_map(|(cue, strength)| match cue {
            Cue::Destroyed { seat, by, .. } if by == me => {
                let left = Referee::GOAL.saturating_sub(pilot_of(self.scene, me)?.1.score);
                Some((
                    format!("{} down", seat.name()),
                    format!("{left} to go"),
                    me.color(),
                    strength,
                ))
            }
            Cue::Collected { seat, gift: Gift::Weapon(weapon), .. } if seat == me => {
                let stats = weapon.stats();
                Some((stats.name.into(), format!("{} rounds", stats.rounds), art::ARMS, strength))
            }
            _ => None,
        });
        let began =
            self.news.recent(now, 5.0).find(|it| it.0 == Cue::Began).map(|(_, strength)| {
                (format!("First to {} wins", Referee::GOAL), self.hint.into(), me.color(), strength)
            });

        let Some((title, detail, color, strength)) = lost.or(gained).or(began) else { return };
        // A small view has room only between the status and the radar.
        let (y, size) = if self.is_small() { (self.size.y - 52.0, 19.0) } else { (130.0, 26.0) };
        let at = vec2(self.size.x / 2.0, y);
        let title = label(&title, at, size, color.with_alpha(strength));
        let detail = label(
            &detail,
            at + vec2(0.0, size + 2.0),
            8.0 + size / 4.0,
            art::TEXT.with_alpha(strength),
        );
        let width = frame.assets().measure(&title).x.max(frame.assets().measure(&detail).x);
        let ground = Rect::centered(at + vec2(0.0, 11.0), vec2(width + size, 20.0 + 2.0 * size));
        frame.draw(plate(ground).color(art::VOID.with_alpha(0.6 * strength)));
        frame.draw(title);
        frame.draw(detail);
    }
}
