use bluetick_collision::{Body, BodyId, Contact, Space, Vec2};
use fastrand::Rng;
pub use glam::vec2;

/// Inserts an unrotated body, tagged with the number of bodies before it.
pub fn put(space: &mut Space, body: Body, x: f32, y: f32) -> BodyId {
    space.insert(body, vec2(x, y), 0.0, space.len() as u64).unwrap()
}

pub fn rect(width: f32, height: f32) -> Body {
    Body::rect(vec2(width, height))
}

/// A row or column of adjoining fixed squares.
pub fn tiles(space: &mut Space, first: Vec2, step: Vec2, count: u32) {
    for i in 0..count {
        let at = first + step * i as f32;
        put(space, Body::rect(Vec2::splat(step.abs().max_element())).fixed(), at.x, at.y);
    }
}

pub fn contacts(space: &mut Space) -> Vec<Contact> {
    let mut contacts = Vec::new();
    space.find_contacts(&mut contacts);
    contacts
}

pub fn pairs(space: &mut Space) -> Vec<(u64, u64)> {
    contacts(space).iter().map(Contact::tags).collect()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(between(rng, -reach, reach), between(rng, -reach, reach))
}

pub fn convex_points(rng: &mut Rng, size: f32) -> Vec<Vec2> {
    let (count, radii) = (rng.u8(3..=16), vec2(size, size * between(rng, 0.3, 1.0)));
    let angle = |i| (f32::from(i) + rng.f32() * 0.6) * std::f32::consts::TAU / f32::from(count);
    (0..count).map(angle).map(|angle| Vec2::from_angle(angle) * radii).collect()
}

/// Any kind of shape, reaching about `size` from its position.
pub fn any_shape(rng: &mut Rng, size: f32) -> Body {
    let body = match rng.u8(..8) {
        0..3 => Body::circle(size * between(rng, 0.3, 1.0)),
        3..5 => Body::rect(point(rng, 2.0 * size).abs()),
        5 => Body::rotating_rect(point(rng, 2.0 * size).abs()),
        6 => Body::capsule(point(rng, size), point(rng, size), size * rng.f32() * 0.5),
        _ => Body::polygon(&convex_points(rng, size)),
    };
    if rng.u8(..8) == 0 { body.offset(point(rng, size)) } else { body }
}

/// Any shape with any rules.
pub fn any_body(rng: &mut Rng, size: f32) -> Body {
    let mut body = any_shape(rng, size);
    let one_way = |body: Body| body.one_way(Vec2::NEG_Y);
    for (one_in, rule) in
        [3, 8, 8, 16].into_iter().zip([Body::fixed, Body::sensor, Body::swept, one_way])
    {
        body = if rng.u8(..one_in) == 0 { rule(body) } else { body };
    }
    if rng.u8(..4) == 0 { body.layers(rng.u32(..8)).mask(rng.u32(..8)) } else { body }
}

/// A space under random change, and its bodies in order of insertion.
pub struct Churn {
    pub rng: Rng,
    pub space: Space,
    pub ids: Vec<BodyId>,
    pub side: f32,
}

impl Churn {
    pub fn new(seed: u64, side: f32) -> Self {
        Self { rng: Rng::with_seed(seed), space: Space::new(), ids: Vec::new(), side }
    }

    fn body(&mut self) -> Body {
        let size = [1.0, 1.0, 1.0, 1.0, 1.0, 0.1, 3.0, 10.0][self.rng.usize(..8)];
        any_body(&mut self.rng, size)
    }

    pub fn insert(&mut self) {
        let (body, at) = (self.body(), point(&mut self.rng, self.side));
        let id = self.space.insert(body, at, self.rng.f32() * 7.0, self.rng.u64(..));
        self.ids.push(id.unwrap());
    }

    pub fn change(&mut self) {
        if self.ids.is_empty() {
            return self.insert();
        }
        let (index, body) = (self.rng.usize(..self.ids.len()), self.body());
        let Self { rng, space, ids, side } = self;
        let (id, at) = (ids[index], space.position(ids[index]).unwrap());
        match rng.u8(..32) {
            0..7 => self.insert(),
            7..14 => assert!(space.remove(ids.remove(index))),
            14..16 => space.set_body(id, body).unwrap(),
            16..18 => space.set_rotation(id, rng.f32() * 7.0),
            18..20 => space.teleport(id, point(rng, *side)),
            20..22 => space.set_position(id, point(rng, *side)),
            22 => space.set_position(id, vec2(at.x, [f32::NAN, f32::INFINITY][index % 2])),
            _ => space.set_position(id, at + point(rng, 1.0)),
        }
    }
}
