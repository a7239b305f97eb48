//! The player's character, and the camera that watches it.

use crate::level::Layout;
use crate::machines::Crate;
use crate::title::Act;
use bluetick::prelude::*;
use bluetick::scene::Tunable;
use bluetick::tiles::{AnimatedSprite, AnimationClip, Cell, TileMap};

pub const GRAVITY: f32 = 1500.0;
const JUMP: Tunable = Tunable::new("jump", 600.0, 200.0..=900.0);
const RUN: Tunable = Tunable::new("run", 220.0, 50.0..=500.0);

#[derive(Clone, Debug)]
pub struct Hero {
    /// Apart from running: the jump, the fall, and what a lift has given it.
    pub velocity: Vec2,
    pub is_grounded: bool,
    pub is_crushed: bool,
    /// The bricks that it has broken.
    pub broken: Vec<Cell>,
    /// How far it is above what it would land on.
    height: Option<f32>,
    size: Vec2,
    /// Standing, running and in the air.
    clips: [AnimationClip; 3],
    /// Which is playing, and for how many ticks it has been.
    playing: (usize, u64),
}

impl Hero {
    pub fn new(art: &AnimatedSprite) -> Result<Self> {
        let size = art.slice("body", 0)?.map_or(art.size(), |slice| slice.bounds.size());
        let clips = [art.clip("idle")?, art.clip("run")?, art.clip("jump")?];
        let (velocity, is_grounded, is_crushed, broken, height, playing) = Default::default();
        Ok(Self { velocity, is_grounded, is_crushed, broken, height, size, clips, playing })
    }
}

impl Object for Hero {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.size))
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        me.set_depth(1.0);
        me.attach(me.id(), Watched);
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let (player, dt) = (me.input().player(0), me.dt());
        let steer = player.axis(Act::Run);
        self.velocity.y += GRAVITY * dt;
        if self.is_grounded {
            self.velocity.x = 0.0;
            if player.pressed(Act::Jump) {
                self.velocity.y = -me.tuned(JUMP);
            }
        }
        if steer != 0.0 {
            me.set_scale(vec2(steer.signum(), 1.0));
        }
        let options = SlideOptions::new().carried(true).step_height(6.0).corner_nudge(5.0);
        let motion = (self.velocity + vec2(steer * me.tuned(RUN), 0.0)) * dt;
        let slide = me.move_and_slide_with(motion, options.drop_through(player.held(Act::Drop)));
        self.velocity = slide.clip(self.velocity) + slide.inherited_motion() / dt;
        (self.is_grounded, self.is_crushed) = (slide.is_grounded(), slide.is_crushed());

        if let Some(pushed) = slide.wall().and_then(|it| me.get_mut::<Crate>(ObjectId::from(it))) {
            pushed.velocity.x = steer * 90.0;
        }
        if let Some((ceiling, cell)) = slide.ceiling().and_then(|it| Some((it, it.cell()?)))
            && let Some(map) = me.get_mut::<TileMap>(ObjectId::from(ceiling))
            && map.type_at(cell).is_some_and(|tile| tile.class() == "brick")
        {
            map.set(cell, None);
            self.broken.push(cell);
        }
        let clip = if self.is_grounded { usize::from(steer != 0.0) } else { 2 };
        self.playing = (clip, if clip == self.playing.0 { self.playing.1 + 1 } else { 0 });
        let (here, solids) = (me.position(), QueryFilter::new().sensors(false));
        let below = me.cast_shape(&Body::rect(self.size), here, here + vec2(0.0, 200.0), solids);
        self.height = below.ok().flatten().map(|hit| hit.distance());
        me.debug_line(here, here + motion * 6.0, Color::hex(0xff9030));
        me.debug_text(["idle", "run", "jump"][clip], here - self.size);
    }

    fn draw(&self, canvas: &mut Draw) {
        if let Some(height) = self.height {
            let shadow =
                Rect::centered(vec2(0.0, self.size.y / 2.0 + height), vec2(self.size.x, 4.0));
            canvas.rect(shadow, Color::BLACK.with_alpha(0.4));
        }
        canvas.draw(self.clips[self.playing.0].sprite(self.playing.1));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.velocity, self.is_grounded, self.playing));
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

/// Keeps the camera on its object, wherever the tick has left it.
#[derive(Clone)]
struct Watched;

impl Behaviour for Watched {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let level = me.data::<Layout>().bounds;
        let follow = Follow::new().dead_zone(vec2(80.0, 0.0)).limits(level);
        let (target, view, dt) = (me.position(), me.screen().size(), me.dt());
        follow.step(me.camera_mut(0), target, view, dt);
    }
}
