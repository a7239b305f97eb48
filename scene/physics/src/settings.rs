use glam::Vec2;

/// The settings of a scene's physics, for [`set_physics`](crate::Simulate::set_physics).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Physics {
    pub(crate) gravity: Vec2,
    pub(crate) unit: f32,
    pub(crate) substeps: u32,
}

impl Default for Physics {
    fn default() -> Self {
        Self::new()
    }
}

impl Physics {
    /// The most substeps in a tick.
    pub const MAX_SUBSTEPS: u32 = 64;

    /// Gravity of 980 downwards, for bodies about 32 pixels across.
    pub const fn new() -> Self {
        Self { gravity: Vec2::new(0.0, 980.0), unit: 32.0, substeps: 4 }
    }

    /// In pixels a second, each second. Use zero for a game seen from above.
    pub const fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// The size of a typical body, which scales the solver's tolerances. Bodies from a tenth of it
    /// to ten times it behave well, and none goes further than 400 times it in a second.
    pub const fn unit(self, unit: f32) -> Self {
        Self { unit, ..self }
    }

    /// How many parts a tick is solved in; 4 by default. More make tall stacks and long chains
    /// stiffer, and take longer.
    pub const fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    pub(crate) fn fault(&self) -> Option<String> {
        let Self { gravity, unit, substeps } = *self;
        if !gravity.is_finite() {
            Some(format!("its gravity is {gravity}"))
        } else if !(unit.is_normal() && unit > 0.0) {
            Some(format!("its unit is {unit}, and must be over 0"))
        } else if !(1..=Self::MAX_SUBSTEPS).contains(&substeps) {
            Some(format!("it has {substeps} substeps, and may have 1 to {}", Self::MAX_SUBSTEPS))
        } else {
            None
        }
    }
}
