//! Lights a scene's views, with shadows from its bodies.

use crate::transform::Transform;
use crate::world::store::Pass;
use crate::world::table::flag;
use crate::{draw, math};
use bluetick_collision::{Found, QueryFilter};
use bluetick_render::{DrawList, Lighting};

pub(crate) fn light_layer(lighting: Lighting, pass: &Pass, list: &mut DrawList, layer: usize) {
    let (world, filter) = (pass.world, QueryFilter::new().mask(lighting.mask()).sensors(false));
    // A shadow must stay on its object, which is drawn between two ticks.
    let to_drawn = |body: Found| {
        let at = world.slots.find(body.into()).filter(|&at| !world.has(at, flag::HIDDEN))?;
        let (Transform { position, rotation, .. }, now) =
            (draw::place_of(pass, body.into())?, world.transform(at));
        Some((position - now.position, math::turn(now.rotation, rotation)))
    };
    list.light_layer(layer, lighting, &mut |area, occluders| {
        world.space.silhouettes([area.min(), area.max()], filter, &to_drawn, &mut |corners| {
            occluders.add(corners)
        });
    });
}
