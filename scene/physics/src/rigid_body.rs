/// How an object behaves in physics, for [`set_rigid_body`](crate::RigidMut::set_rigid_body). Its
/// shape and its layers are those of its [`Body`](bluetick_collision::Body).
///
/// ```
/// # use bluetick_physics::RigidBody;
/// let ball = RigidBody::dynamic().bounce(0.8).angular_damping(0.5);
/// let ice = RigidBody::kinematic().friction(0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct RigidBody {
    pub(crate) is_dynamic: bool,
    pub(crate) mass: Mass,
    pub(crate) friction: f32,
    pub(crate) bounce: f32,
    pub(crate) damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) can_turn: bool,
    pub(crate) can_sleep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mass {
    Density(f32),
    Whole(f32),
}

/// The area that has a mass of 1 at a density of 1.
const UNIT_AREA: f32 = 32.0 * 32.0;

impl RigidBody {
    /// Moved by gravity, forces, contacts and joints.
    pub const fn dynamic() -> Self {
        Self { is_dynamic: true, ..Self::kinematic() }
    }

    /// Moved only by the game, and an obstacle to dynamic bodies, as a paddle is. Fixed bodies,
    /// solid ones and characters are so already: give them this to set their friction and bounce,
    /// or a character's mass.
    pub const fn kinematic() -> Self {
        Self {
            is_dynamic: false,
            mass: Mass::Density(1.0),
            friction: 0.6,
            bounce: 0.0,
            damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            can_turn: true,
            can_sleep: true,
        }
    }

    /// Sets the mass by the body's area. At the default of 1, a square of 32 pixels has a mass of 1.
    pub const fn density(self, density: f32) -> Self {
        Self { mass: Mass::Density(density), ..self }
    }

    /// Sets the mass, whatever the area.
    pub const fn mass(self, mass: f32) -> Self {
        Self { mass: Mass::Whole(mass), ..self }
    }

    /// From 0 for ice; 0.6 by default. A pair has the geometric mean of its two.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The share of its speed that it rebounds with; 0 by default. A pair has the greater of its two.
    pub const fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Slows it, as air does. At 1 it loses about two thirds of its speed in a second.
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// The same for its spin.
    pub const fn angular_damping(self, angular_damping: f32) -> Self {
        Self { angular_damping, ..self }
    }

    /// Multiplies gravity for it. Below 0 it rises.
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Keeps physics from turning it, as it never turns a [`rect`](bluetick_collision::Body::rect).
    pub const fn locked_rotation(self) -> Self {
        Self { can_turn: false, ..self }
    }

    /// Keeps it awake. Otherwise it sleeps after half a second at rest, until it is disturbed.
    pub const fn never_sleeps(self) -> Self {
        Self { can_sleep: false, ..self }
    }

    /// Whether it was made by [`dynamic`](Self::dynamic).
    pub const fn is_dynamic(&self) -> bool {
        self.is_dynamic
    }

    pub(crate) fn mass_of(&self, area: f32) -> f32 {
        match self.mass {
            Mass::Density(density) => density * area / UNIT_AREA,
            Mass::Whole(mass) => mass,
        }
    }

    /// The same with the default in place of each bad number, which `report` is told of.
    pub(crate) fn corrected(mut self, mut report: impl FnMut(&str, f32)) -> Self {
        let default = Self::kinematic();
        let (name, amount) = match self.mass {
            Mass::Density(density) => ("density", density),
            Mass::Whole(mass) => ("mass", mass),
        };
        if !(amount.is_normal() && amount > 0.0) {
            report(name, amount);
            self.mass = default.mass;
        }
        for (name, value, least, default) in [
            ("friction", &mut self.friction, 0.0, default.friction),
            ("bounce", &mut self.bounce, 0.0, default.bounce),
            ("damping", &mut self.damping, 0.0, default.damping),
            ("angular damping", &mut self.angular_damping, 0.0, default.angular_damping),
            ("gravity scale", &mut self.gravity_scale, f32::MIN, default.gravity_scale),
        ] {
            if !(least..=f32::MAX).contains(value) {
                report(name, std::mem::replace(value, default));
            }
        }
        self
    }
}
