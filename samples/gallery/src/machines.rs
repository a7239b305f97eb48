//! Physics: a pyramid, a wrecking ball on a chain, a bridge, motors and a spring.

use crate::{INK, PAPER, Page, SCREEN};
use bluetick::physics::{Drag, Joint, JointId, RigidBody};
use bluetick::prelude::*;
use bluetick::render::Gradient;

const FLOOR: f32 = 470.0;
const STEEL: Color = Color::hex(0x8f9bc8);

#[derive(Clone, Default)]
pub struct Machines {
    scene: Scene,
    drag: Drag,
    piston: Option<JointId>,
    ticks: u32,
}

#[derive(Clone)]
struct Part {
    size: Vec2,
    is_round: bool,
    /// With none, it is fixed.
    density: Option<f32>,
    color: Color,
}

fn block(size: Vec2, color: Color) -> Part {
    Part { size, is_round: false, density: Some(1.0), color }
}

fn disc(radius: f32, density: f32, color: Color) -> Part {
    Part { size: Vec2::splat(2.0 * radius), is_round: true, density: Some(density), color }
}

impl Object for Part {
    fn body(&self) -> Option<Body> {
        let body = if self.is_round {
            Body::circle(self.size.x / 2.0)
        } else {
            Body::rotating_rect(self.size)
        };
        Some(if self.density.is_some() { body } else { body.fixed() })
    }

    fn on_add(&mut self, me: &mut Me<Self>) {
        let bounce = if self.is_round { 0.4 } else { 0.0 };
        me.set_rigid_body(self.density.map(|it| RigidBody::dynamic().density(it).bounce(bounce)));
    }

    fn draw(&self, canvas: &mut Draw) {
        let (area, corner) = (
            Rect::centered(Vec2::ZERO, self.size),
            if self.is_round { self.size.x / 2.0 } else { 2.5 },
        );
        canvas.draw(Rectangle::new(area).rounded(corner).color(self.color));
        canvas.draw(Rectangle::new(area).rounded(corner).outline(1.5).color(INK.faded(0.5)));
        if self.is_round {
            canvas.circle(vec2(self.size.x / 4.0, 0.0), self.size.x / 10.0, INK.faded(0.4));
        }
    }
}

impl Machines {
    /// Hinged links from a point of the world, and the last of them.
    fn chain(&mut self, from: Vec2, step: Vec2, links: u16) -> Result<Handle<Part>> {
        let link = Part { density: Some(12.0), ..block(vec2(step.length(), 7.0), STEEL) };
        let place = |index: u16| {
            Transform::at(from + step * (f32::from(index) + 0.5)).with_rotation(step.to_angle())
        };
        let mut last = self.scene.add(link.clone(), place(0));
        self.scene.add_world_joint(last, Joint::hinge(from))?;
        for index in 1..links {
            let next = self.scene.add(link.clone(), place(index));
            self.scene.add_joint(last, next, Joint::hinge(from + step * f32::from(index)))?;
            last = next;
        }
        Ok(last)
    }

    fn mill(&mut self, hub: Vec2, speed: f32) -> Result {
        let sails = [vec2(150.0, 10.0), vec2(10.0, 150.0)];
        let [first, second] =
            sails.map(|size| self.scene.add(block(size, Color::hex(0x58c8a8)), hub));
        self.scene.add_joint(first, second, Joint::weld())?;
        self.scene.add_world_joint(first, Joint::hinge(hub).motor(speed, 4e5))?;
        Ok(())
    }
}

impl Page for Machines {
    const CAPTION: &str =
        "Physics: a pyramid, chains, motors and a spring. Drag anything with the mouse";

    fn init(&mut self, ctx: &mut Context) -> Result {
        let wall = |size| Part { density: None, ..block(size, Color::hex(0x343060)) };
        self.scene.add(wall(vec2(1200.0, 200.0)), vec2(480.0, FLOOR + 100.0));
        for x in [-100.0, 1060.0] {
            self.scene.add(wall(vec2(200.0, 4000.0)), vec2(x, 0.0));
        }
        for (row, column) in
            (0..10).flat_map(|row| (0..10 - row).map(move |it| (row as f32, it as f32)))
        {
            let place = vec2(350.0 + 23.0 * (column + row / 2.0), FLOOR - 14.0 - 25.0 * row);
            self.scene
                .add(block(Vec2::splat(22.0), Color::hsv(0.02 + row * 0.013, 0.62, 0.98)), place);
        }

        let hook = vec2(340.0, 70.0);
        let end = self.chain(hook, vec2(-24.0, 0.0), 12)?;
        let ball = self.scene.add(disc(26.0, 5.0, Color::hex(0x6870a8)), hook - vec2(310.0, 0.0));
        self.scene.add_joint(end, ball, Joint::hinge(hook - vec2(288.0, 0.0)))?;

        let end = self.chain(vec2(660.0, 170.0), vec2(24.0, 0.0), 11)?;
        let post = vec2(924.0, 170.0);
        self.scene
            .add_world_joint(end, Joint::spring(post + vec2(26.0, 0.0), post).softness(9.0, 0.5))?;
        for marble in 0..14 {
            let place = vec2(680.0 + 17.0 * marble as f32, ctx.random(20.0..120.0));
            self.scene
                .add(disc(8.0, 1.0, Color::hsv(0.52 + 0.02 * marble as f32, 0.55, 1.0)), place);
        }
        self.mill(vec2(740.0, FLOOR - 82.0), 1.6)?;
        let piston = self.scene.add(block(vec2(20.0, 44.0), Color::GOLD), vec2(30.0, FLOOR - 23.0));
        self.piston =
            Some(self.scene.add_world_joint(piston, Joint::slider(Vec2::X).limits(0.0..=300.0))?);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        if let Some(piston) = self.piston {
            self.scene.set_motor(
                piston,
                if self.ticks % 300 < 150 { -200.0 } else { 200.0 },
                3e4,
            )?;
        }
        let pointer =
            self.scene.view(0).screen_to_world(ctx.input().mouse_position(), ctx.screen());
        self.drag.update(&mut self.scene, pointer, ctx.input().held(MouseButton::Left));
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(Rectangle::new(SCREEN).material(Gradient::vertical(INK, Color::hex(0x282450))));
        self.scene.draw(frame);
        frame.overlay(Viewport::FULL);
        for joint in self.scene.joints().filter(|joint| joint.first.is_none()) {
            frame.line(joint.anchors[0], joint.anchors[1], 2.0, PAPER.faded(0.6));
            frame.circle(joint.anchors[0], 4.0, PAPER);
        }
    }
}
