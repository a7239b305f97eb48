//! Moving a character through a level.

use crate::hull::{Surface, blocks};
use crate::separate::Mover;
use crate::{BodyId, Found, Space};
use glam::{DVec2, Vec2};

/// How many surfaces one move may slide along.
const SURFACES: usize = 8;

/// How [`Space::move_and_slide_with`] treats surfaces. The default suits a platformer with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SlideOptions {
    up: Vec2,
    max_slope: f32,
    snap: f32,
    drop_through: bool,
}

impl Default for SlideOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl SlideOptions {
    /// Up is `Vec2::NEG_Y`, and slopes of up to 50° are ground.
    pub const fn new() -> Self {
        Self { up: Vec2::NEG_Y, max_slope: 50_f32.to_radians(), snap: 0.0, drop_through: false }
    }

    /// For a game seen from above: there is no up, and every surface is a wall.
    pub const fn top_down() -> Self {
        Self::new().up(Vec2::ZERO)
    }

    /// The direction opposite to gravity.
    pub const fn up(self, up: Vec2) -> Self {
        Self { up, ..self }
    }

    /// The steepest slope that is ground, in radians, from 0 to 1.5.
    pub const fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// How far below to look for ground to stay on, such as a lift going down. Give it only while
    /// the character is grounded. Walking down a slope needs none.
    pub const fn snap(self, snap: f32) -> Self {
        Self { snap, ..self }
    }

    /// Whether to pass through one-way bodies. One tick of this drops a character off a platform.
    pub const fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }
}

/// How a move ended.
///
/// ```
/// use bluetick_collision::{Body, Space, Vec2};
///
/// let mut space = Space::new();
/// space.insert(Body::rect(Vec2::new(400.0, 16.0)).fixed(), Vec2::new(0.0, 48.0), 0.0, 0)?;
/// let hero = space.insert(Body::rect(Vec2::new(12.0, 20.0)), Vec2::ZERO, 0.0, 1)?;
/// let mut velocity = Vec2::new(60.0, 0.0);
/// for _ in 0..60 {
///     velocity.y += 15.0;
///     let slide = space.move_and_slide(hero, velocity / 60.0);
///     velocity = slide.clip(velocity);
/// }
/// assert_eq!(space.position(hero), Some(Vec2::new(60.0, 30.0)));
/// # Ok::<(), bluetick_collision::CollisionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    position: Vec2,
    up: Vec2,
    ground: Option<(Found, Vec2)>,
    ceiling: Option<Vec2>,
    wall: Option<Vec2>,
    wedged: bool,
}

impl Slide {
    /// A move that reached `position` and met nothing.
    pub fn unblocked(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Where the body is now.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Whether the body ended standing on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What the body stands on.
    pub fn ground(&self) -> Option<Found> {
        self.ground.map(|(found, _)| found)
    }

    /// The unit direction out of the ground that the body stands on.
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.ground.map(|(_, normal)| normal)
    }

    /// Whether the body ran into something above it.
    pub fn hit_ceiling(&self) -> bool {
        self.ceiling.is_some()
    }

    /// Whether the body ran into something that is neither ground nor ceiling.
    pub fn hit_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The unit direction out of the last wall that the body ran into.
    pub fn wall_normal(&self) -> Option<Vec2> {
        self.wall
    }

    /// A velocity without the part that this move found blocked. Ground takes away only the fall,
    /// so a character neither slides down a slope nor is launched by one.
    #[must_use]
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        if self.wedged {
            return Vec2::ZERO;
        }
        let up = self.up.as_dvec2();
        let mut velocity = velocity.as_dvec2();
        if self.is_grounded() {
            velocity -= up * velocity.dot(up).min(0.0);
        }
        for normal in self.ceiling.into_iter().chain(self.wall) {
            velocity = along(velocity, normal.as_dvec2(), up);
        }
        velocity.as_vec2()
    }
}

/// What is left of a motion that meets a wall or ceiling. A steep slope gives it no lift.
fn along(motion: DVec2, normal: DVec2, up: DVec2) -> DVec2 {
    let slid = motion - normal * motion.dot(normal).min(0.0);
    let (rise, allowed) = (slid.dot(up), motion.dot(up).max(0.0));
    if rise > allowed { slid * (allowed / rise) } else { slid }
}

impl Space {
    /// Moves a body as far as it can go, sliding along solid bodies: those that are fixed, are not
    /// sensors, and agree with it on layers.
    ///
    /// It passes through nothing, however fast, and does not catch where tiles join. It keeps its
    /// speed across on slopes, and is first pushed out of anything that has moved into it. A motion
    /// that is not finite counts as none; a removed body gives `Slide::default()`.
    pub fn move_and_slide(&mut self, id: BodyId, motion: Vec2) -> Slide {
        self.move_and_slide_with(id, motion, SlideOptions::new())
    }

    /// [`move_and_slide`](Self::move_and_slide), with options.
    pub fn move_and_slide_with(&mut self, id: BodyId, motion: Vec2, with: SlideOptions) -> Slide {
        self.fixed.prepare(&mut self.records);
        let Some(record) = self.record(id) else { return Slide::default() };
        let motion = if motion.is_finite() { motion.as_dvec2() } else { DVec2::ZERO };
        let mover = Mover::new(self, record);
        let up = with.up.as_dvec2().normalize_or_zero();
        let (sin, cos) = libm::sincos(f64::from(with.max_slope).clamp(0.0, 1.5) + 1e-4);
        let slide = Slide { up: up.as_vec2(), ..Slide::default() };
        let character = CharacterMove {
            at: mover.shape.position,
            mover,
            up,
            flat: cos,
            steep: sin / cos,
            slide,
        };
        let slide = character.run(motion, with);
        self.set_position(id, slide.position);
        slide
    }
}

struct CharacterMove<'a> {
    mover: Mover<'a>,
    at: DVec2,
    up: DVec2,
    /// The cosine and tangent of the steepest ground.
    flat: f64,
    steep: f64,
    slide: Slide,
}

impl CharacterMove<'_> {
    fn run(mut self, mut motion: DVec2, options: SlideOptions) -> Slide {
        let slop = self.mover.slop;
        self.at += self.mover.depenetration(self.at, slop / 2.0).unwrap_or_default();
        let rising = motion.dot(self.up) > 0.0;
        let mut stood = self.ground(0.0).is_some();
        if options.drop_through {
            self.mover.dropping = true;
            if stood && self.ground(0.0).is_none() {
                // Far enough in that the platform does not catch it again next tick.
                motion -= self.up * (motion.dot(self.up) + 3.0 * slop).max(0.0);
                stood = false;
            }
        }
        let landed = self.advance(motion);
        if !rising || landed {
            let across = motion.perp_dot(self.up).abs();
            let downhill = if !rising && (stood || landed) { across * self.steep } else { 0.0 };
            let snap = if rising { 0.0 } else { f64::from(options.snap) };
            if let Some((slot, drop, normal)) = self.ground((downhill * 2.0).max(snap)) {
                self.at -= self.up * drop;
                let found = Found::new(&self.mover.space.records[slot], slot);
                self.slide.ground = Some((found, normal.as_vec2()));
            }
        }
        Slide { position: self.at.as_vec2(), ..self.slide }
    }

    /// Says whether the body met ground on the way.
    fn advance(&mut self, motion: DVec2) -> bool {
        let (mut left, mut last, mut landed) = (motion, None::<DVec2>, false);
        for _ in 0..SURFACES {
            let Some((_, Surface { normal, amount })) = self.cast(left) else {
                self.at += left;
                break;
            };
            self.at += left * amount.max(0.0);
            left *= 1.0 - amount.max(0.0);
            let level = normal.dot(self.up);
            if level >= self.flat {
                left -= self.up * (left.dot(normal) / level);
                landed = true;
            } else {
                let side = &mut self.slide;
                let met = if level <= -self.flat { &mut side.ceiling } else { &mut side.wall };
                *met = Some(normal.as_vec2());
                left = along(left, normal, self.up);
            }
            if last.is_some_and(|last| left.dot(last) < -1e-9 * left.length()) {
                self.slide.wedged = !landed;
                break;
            }
            last = Some(normal);
        }
        landed
    }

    /// The ground within `reach` below: its slot, the distance down to it, and its normal.
    fn ground(&self, reach: f64) -> Option<(u32, f64, DVec2)> {
        let reach = reach + 2.0 * self.mover.slop / self.flat;
        let (slot, hit) = self.cast(-self.up * reach)?;
        (hit.normal.dot(self.up) >= self.flat).then_some((slot, hit.amount * reach, hit.normal))
    }

    /// The first solid body that a move would go more than the slop into, and the fraction at
    /// which it touches. That is negative if the body is already slightly in.
    fn cast(&self, motion: DVec2) -> Option<(u32, Surface)> {
        let (records, slop) = (&self.mover.space.records, self.mover.slop);
        let key = |(slot, hit): (u32, Surface)| (hit.amount, records[slot].rank);
        let mut first = None;
        self.mover.solids(self.at, motion, |slot, obstacle| {
            let (one_way, start) = (records.one_way(&records[slot]), obstacle.nearest());
            let hit = match start.amount > slop {
                // With no way out, it may at least not go deeper.
                true => (one_way.is_none() && motion.dot(start.normal) < -1e-9 * motion.length())
                    .then_some(Surface { amount: 0.0, ..start }),
                false => obstacle.cast(motion, slop),
            };
            if let Some(hit) = hit.filter(|hit| blocks(one_way, hit.normal))
                && first.is_none_or(|first| key((slot, hit)) < key(first))
            {
                first = Some((slot, hit));
            }
        });
        let (slot, hit) = first?;
        Some((slot, Surface { amount: hit.amount + slop / motion.dot(hit.normal), ..hit }))
    }
}
