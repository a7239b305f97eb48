use crate::measure::Sim;
use crate::scenes::{GRAVITY, PIXELS, Plan, Shape};
use bluetick_physics::prelude::*;
use bluetick_scene::prelude::*;

#[derive(Clone)]
struct Plain(Body);

impl Object for Plain {
    fn body(&self) -> Option<Body> {
        Some(self.0.clone())
    }
}

#[derive(Clone)]
struct Hooked(Body, f32);

impl Object for Hooked {
    fn body(&self) -> Option<Body> {
        Some(self.0.clone())
    }

    fn on_contact(&mut self, _: &mut Me<Self>, contact: &Contact) {
        self.1 += contact.impulse();
    }
}

struct Ours {
    plan: Plan,
    ids: Vec<ObjectId>,
    scene: Scene,
    step: Step,
    copy: Option<Scene>,
}

pub fn new(plan: Plan, variant: &str) -> Option<Box<dyn Sim>> {
    let (mut scene, mut step, mut ids) = (Scene::new(), Step::default(), Vec::new());
    scene.set_physics(Physics::new().gravity(Vec2::Y * GRAVITY * PIXELS));
    let rigid = if variant == "-asleep" {
        RigidBody::dynamic()
    } else {
        RigidBody::dynamic().never_sleeps()
    };
    for thing in &plan.things {
        let rect = |&[center, size]: &[Vec2; 2]| {
            Body::rotating_rect(size * PIXELS).offset(center * PIXELS)
        };
        let body = match &thing.shape {
            Shape::Circle(radius) => Body::circle(radius * PIXELS).layers(2).mask(0),
            Shape::Boxes(boxes) if boxes.len() == 1 => rect(&boxes[0]),
            Shape::Boxes(boxes) => Body::compound(boxes.iter().map(rect)),
        };
        let (body, at) =
            (if thing.density.is_some() { body } else { body.fixed() }, thing.position * PIXELS);
        let id = match variant {
            "-hooks" => scene.add(Hooked(body, 0.0), at).id(),
            "" | "-save" | "-asleep" => scene.add(Plain(body), at).id(),
            _ => return None,
        };
        scene.node_mut(id)?.set_rigid_body(thing.density.map(|it| rigid.density(it)));
        ids.push(id);
    }
    for hinge in &plan.hinges {
        let joint = Joint::hinge(hinge.point * PIXELS);
        let joint = hinge.speed.map_or(joint, |speed| joint.motor(speed, f32::INFINITY));
        scene.add_joint(ids[hinge.ends[0]], ids[hinge.ends[1]], joint).ok()?;
    }
    if variant == "-asleep" {
        let ball = scene.add(Plain(Body::circle(8.0)), vec2(0.0, -9000.0));
        scene.node_mut(ball)?.set_rigid_body(rigid.gravity_scale(0.0));
        scene.node_mut(ball)?.set_velocity(vec2(60.0, 0.0));
    }
    scene.end_tick(&mut step).ok()?;
    let settling = if matches!(variant, "-save" | "-asleep") { 120 } else { 0 };
    (0..settling).try_for_each(|_| scene.tick(&mut step)).ok()?;
    let copy = (variant == "-save").then(Scene::new);
    Some(Box::new(Ours { plan, ids, scene, step, copy }))
}

impl Sim for Ours {
    fn tick(&mut self) {
        match &mut self.copy {
            Some(copy) => copy.clone_from(&self.scene),
            None => self.scene.tick(&mut self.step).expect("the scene is valid"),
        }
    }

    fn check(&mut self) -> u64 {
        let scene = self.copy.as_ref().unwrap_or(&self.scene);
        self.plan
            .count_within(self.ids.iter().filter_map(|&id| Some(scene.position_of(id)? / PIXELS)))
    }
}
