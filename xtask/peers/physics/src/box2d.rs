use crate::measure::Sim;
use crate::scenes::{FRICTION, GRAVITY, Plan, Shape};
use bluetick_scene::prelude::{Vec2, vec2};
use boxdd_sys::ffi::*;

struct Box2d(Plan, b2WorldId, Vec<b2BodyId>);

fn theirs(vector: Vec2) -> b2Vec2 {
    b2Vec2 { x: vector.x, y: vector.y }
}

pub fn new(plan: Plan) -> Box<dyn Sim> {
    // SAFETY: every definition starts as Box2D's default, and every id is of this living world.
    unsafe {
        let settings = b2WorldDef {
            gravity: theirs(Vec2::Y * GRAVITY),
            enableSleep: false,
            ..b2DefaultWorldDef()
        };
        let (world, mut ids) = (b2CreateWorld(&settings), Vec::new());
        for thing in &plan.things {
            let (mut body, mut shape) = (b2DefaultBodyDef(), b2DefaultShapeDef());
            (body.position.x, body.position.y) = thing.position.into();
            if let Some(density) = thing.density {
                (body.type_, shape.density) = (b2BodyType_b2_dynamicBody, density);
            }
            shape.material.friction = FRICTION;
            let id = b2CreateBody(world, &body);
            match &thing.shape {
                &Shape::Circle(radius) => {
                    shape.filter.maskBits = 0;
                    b2CreateCircleShape(
                        id,
                        &shape,
                        &b2Circle { center: theirs(Vec2::ZERO), radius },
                    );
                }
                Shape::Boxes(boxes) => boxes.iter().for_each(|&[center, size]| {
                    let upright = b2Rot { c: 1.0, s: 0.0 };
                    let polygon =
                        b2MakeOffsetBox(size.x / 2.0, size.y / 2.0, theirs(center), upright);
                    b2CreatePolygonShape(id, &shape, &polygon);
                }),
            }
            ids.push(id);
        }
        for hinge in &plan.hinges {
            let mut joint = b2DefaultRevoluteJointDef();
            [joint.base.bodyIdA, joint.base.bodyIdB] = hinge.ends.map(|end| ids[end]);
            [joint.base.localFrameA.p, joint.base.localFrameB.p] =
                hinge.ends.map(|end| theirs(hinge.point - plan.things[end].position));
            if let Some(speed) = hinge.speed {
                (joint.enableMotor, joint.motorSpeed, joint.maxMotorTorque) = (true, speed, 1e8);
            }
            b2CreateRevoluteJoint(world, &joint);
        }
        Box::new(Box2d(plan, world, ids))
    }
}

impl Sim for Box2d {
    fn tick(&mut self) {
        // SAFETY: the world is never destroyed.
        unsafe { b2World_Step(self.1, 1.0 / 60.0, 4) }
    }

    fn check(&mut self) -> u64 {
        // SAFETY: nor are its bodies.
        let positions = self.2.iter().map(|&id| unsafe { b2Body_GetPosition(id) });
        self.0.count_within(positions.map(|it| vec2(it.x, it.y)))
    }
}
