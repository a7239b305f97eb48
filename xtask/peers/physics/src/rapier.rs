use crate::measure::Sim;
use crate::scenes::{FRICTION, GRAVITY, PIXELS, Plan, Shape};
use bluetick_scene::prelude::{Vec2, vec2};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, InteractionGroups, PhysicsWorld, RevoluteJointBuilder,
    RigidBodyBuilder, Vector,
};

struct Bare(Plan, PhysicsWorld);

fn pixels(metres: Vec2) -> Vector {
    Vector::new(metres.x, metres.y) * PIXELS
}

pub fn new(plan: Plan) -> Box<dyn Sim> {
    let (mut world, mut handles) = (PhysicsWorld::new(), Vec::new());
    world.gravity = pixels(Vec2::Y * GRAVITY);
    world.integration_parameters.length_unit = PIXELS;
    for thing in &plan.things {
        let body = thing.density.map_or(RigidBodyBuilder::fixed(), |_| RigidBodyBuilder::dynamic());
        let handle = world.bodies.insert(body.translation(pixels(thing.position)).can_sleep(false));
        let cuboid = |&[center, size]: &[Vec2; 2]| {
            let half = pixels(size / 2.0);
            ColliderBuilder::cuboid(half.x, half.y).translation(pixels(center))
        };
        let colliders = match &thing.shape {
            Shape::Circle(radius) => {
                vec![
                    ColliderBuilder::ball(radius * PIXELS)
                        .collision_groups(InteractionGroups::none()),
                ]
            }
            Shape::Boxes(boxes) => boxes.iter().map(cuboid).collect(),
        };
        for collider in colliders {
            let collider = collider
                .density(thing.density.unwrap_or(1.0) / (PIXELS * PIXELS))
                .friction(FRICTION)
                .friction_combine_rule(CoefficientCombineRule::GeometricMean);
            world.colliders.insert_with_parent(collider, handle, &mut world.bodies);
        }
        handles.push(handle);
    }
    for hinge in &plan.hinges {
        let [a, b] = hinge.ends.map(|end| pixels(hinge.point - plan.things[end].position));
        let joint =
            RevoluteJointBuilder::new().local_anchor1(a).local_anchor2(b).contacts_enabled(false);
        let joint = hinge.speed.map_or(joint, |speed| joint.motor_velocity(speed, 1e6));
        world.impulse_joints.insert(handles[hinge.ends[0]], handles[hinge.ends[1]], joint, true);
    }
    Box::new(Bare(plan, world))
}

impl Sim for Bare {
    fn tick(&mut self) {
        self.1.step();
    }

    fn check(&mut self) -> u64 {
        let positions = self.1.bodies.iter().map(|(_, body)| body.translation() / PIXELS);
        self.0.count_within(positions.map(|it| vec2(it.x, it.y)))
    }
}
