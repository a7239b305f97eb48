//! What the players at this screen see, hear and feel. It follows the world, and never changes it.

pub mod art;
mod camera;
mod effects;
pub mod figures;
mod gun;
mod hud;
mod news;
mod results;
mod scenery;

pub use gun::Gun;

use crate::controls::Couch;
use crate::sound;
use crate::world::{Cue, Seat, Shot, Weapon, pilot_of};
use bluetick::prelude::*;
use camera::Chase;
use effects::Effects;
use hud::Hud;
use news::News;

#[derive(Clone, Default)]
pub struct Show {
    /// One for each seat, in order.
    guns: Vec<Handle<Gun>>,
    news: News,
    /// The sounds of the latest tick that had any.
    played: Vec<(u64, Sound)>,
}

impl Show {
    pub fn new(ctx: &mut Context, scene: &mut Scene) -> Result<Self> {
        art::load(ctx)?;
        sound::start(ctx)?;
        scene.add(scenery::Scenery, Vec2::ZERO);
        scene.add(Effects::default(), Vec2::ZERO);
        let guns = Seat::ALL.map(|seat| scene.add(Gun::new(seat), Vec2::ZERO));
        Ok(Self { guns: guns.into(), ..Self::default() })
    }

    /// Gives each of these seats a view. A view that is left over shows the whole arena.
    pub fn watch(&mut self, ctx: &Context, scene: &mut Scene, seats: &[Seat]) {
        let (views, zoom) = match seats.len() {
            0 | 1 => (1, 1.0),
            2 => (2, 0.8),
            _ => (4, 0.62),
        };
        scene.split_screen(views);
        for &gun in &self.guns {
            scene.detach::<Chase>(gun);
        }
        // For whoever has just sat down, the match begins now.
        self.news.add(Cue::Began, ctx.tick());
        for view in 0..views {
            match seats.get(view) {
                Some(seat) => _ = scene.attach(self.guns[seat.index()], Chase::new(view, zoom)),
                None => {
                    *scene.camera_mut(view) = camera::overview(scene.view(view).size(ctx.screen()));
                }
            }
        }
    }

    pub fn present(&mut self, mut cue: Cue, ctx: &mut Context, scene: &mut Scene, couch: &Couch) {
        if !matches!(cue, Cue::Fired { .. } | Cue::Struck { .. }) {
            self.news.add(cue, ctx.tick());
        }
        // A client's own ship is ahead of the host's news of it, and the flash belongs on its gun.
        if let Cue::Fired { by, at, aim, .. } = &mut cue
            && let Some(gun) = scene.node(self.guns[by.index()])
        {
            (*at, *aim) = (gun.position() + gun.forward() * Shot::MUZZLE, gun.forward());
        }
        if let Some(effects) = Effects::of(scene) {
            effects.show(cue);
        }
        if let Some((sound, at)) = sound_of(cue).filter(|it| self.is_first(it.0, ctx.tick())) {
            let views: Vec<View> = scene.views().take(couch.seats.len().max(1)).collect();
            sound::play_at(ctx, &views, sound, at);
        }
        match cue {
            Cue::Fired { by, weapon, .. } => {
                let stats = weapon.stats();
                let kick = (stats.damage * stats.shots) as f32 / 100.0;
                self.jolt(by, kick * 0.4, ctx, scene, couch);
                if let Some(gun) = scene.get_mut(self.guns[by.index()]) {
                    gun.recoil = 5.0 + 6.0 * kick;
                }
            }
            Cue::Hurt { seat, .. } => self.jolt(seat, 0.35, ctx, scene, couch),
            Cue::Destroyed { seat, by, .. } => {
                self.jolt(seat, 1.0, ctx, scene, couch);
                self.jolt(by, 0.3, ctx, scene, couch);
                if couch.seats.contains(&by) {
                    ctx.play(sound::POINT);
                }
            }
            Cue::Won { .. } => _ = ctx.play(sound::FANFARE),
            _ => {}
        }
    }

    /// Whether a sound has yet to be played in this tick. Seven pellets that land together would
    /// otherwise be seven times as loud as one.
    fn is_first(&mut self, sound: Playback, tick: Tick) -> bool {
        let entry = (tick.count(), sound.sound());
        self.played.retain(|played| played.0 == entry.0);
        let first = !self.played.contains(&entry);
        self.played.push(entry);
        first
    }

    /// Shakes a seat's view and its pad, if it is at this screen. `force` is from 0 to 1.
    fn jolt(&self, seat: Seat, force: f32, ctx: &mut Context, scene: &mut Scene, couch: &Couch) {
        let Some(chase) = scene.behaviour_mut::<Chase>(self.guns[seat.index()]) else { return };
        chase.shake = chase.shake.max(14.0 * force);
        if let Some(pad) = couch.pad_of(chase.view) {
            ctx.rumble(Rumble::new(pad, force, 0.05 + 0.3 * force));
        }
    }

    pub fn draw(&self, frame: &mut Frame, scene: &Scene, couch: &Couch) {
        frame.clear(art::VOID);
        scene.draw(frame);
        for (person, view) in scene.views().enumerate() {
            let size = view.size(frame.screen());
            let pilot = couch.seats.get(person).and_then(|&seat| pilot_of(scene, seat));
            frame.overlay(view.viewport);
            if let Some((_, pilot)) = pilot {
                let hint = hint(person, couch, frame.input());
                Hud { scene, news: &self.news, pilot, size, hint }.draw(frame);
            }
        }
        frame.overlay(Viewport::FULL);
        for view in scene.views().skip(1) {
            let area = view.viewport.area(frame.screen());
            for end in [vec2(area.max().x, area.min().y), vec2(area.min().x, area.max().y)] {
                if area.min().midpoint(end).min_element() > 0.0 {
                    frame.line(area.min(), end, 6.0, art::VOID);
                    frame.line(area.min(), end, 1.5, art::WALL_EDGE);
                }
            }
        }
        if let Some(seat) = couch.seats.first().filter(|_| couch.aims_by_mouse) {
            crosshair(frame, frame.input().mouse_position(), seat.color());
        }
        if couch.seats.is_empty() {
            let has_arrived = pilot_of(scene, Seat::Azure).is_some();
            let words = if has_arrived { "Watching until a seat is free" } else { "Connecting" };
            frame.draw(art::plate(Rect::centered(vec2(640.0, 56.0), vec2(400.0, 48.0))));
            frame.draw(art::label(words, vec2(640.0, 56.0), 24.0, art::TEXT));
        }
        results::draw(frame, scene);
    }
}

/// What a cue sounds like, and where.
fn sound_of(cue: Cue) -> Option<(Playback, Vec2)> {
    Some(match cue {
        Cue::Fired { by, weapon, at, .. } => {
            let (sound, pitch) = match weapon {
                Weapon::Blaster => (sound::BOLT, 1.0),
                Weapon::Ripper => (sound::BOLT, 1.6),
                Weapon::Scatter => (sound::BLAST, 1.0),
                Weapon::Lance => (sound::LANCE, 1.0),
            };
            // Each seat has a voice of its own.
            (sound.pitch(pitch * (1.0 - 0.07 * by.index() as f32)), at)
        }
        Cue::Arrived { at, .. } => (sound::WARP.into(), at),
        Cue::Struck { at, .. } => (sound::TICK.into(), at),
        Cue::Hurt { at, .. } => (sound::THUD.into(), at),
        Cue::Destroyed { at, .. } => (sound::BOOM.into(), at),
        Cue::Collected { at, .. } => (sound::CHIME.into(), at),
        Cue::Began | Cue::Won { .. } => return None,
    })
}

fn hint(person: usize, couch: &Couch, input: &Input) -> &'static str {
    match couch.pad_of(person) {
        Some(pad) if input.pad(pad).is_connected() => "Two sticks, two triggers",
        Some(_) => "Connect a gamepad to play",
        None => "WASD and mouse, Shift dashes",
    }
}

fn crosshair(frame: &mut Frame, at: Vec2, color: Color) {
    frame.circle(at, 1.5, art::TEXT);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        frame.draw(art::stroke(at + side * 6.0, at + side * 12.0, 2.5, color));
    }
}
