use crate::world::table::hook;
use crate::{Checksum, Contact, Draw, Me, ObjectId, PlacedMut, Transform};
use bluetick_collision::Body;
use bluetick_render::Rect;

/// A thing in a scene. The scene keeps its transform; the struct keeps the rest.
///
/// Every method is optional. Objects are stored by type, so each runs in a plain loop.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Shot;
///
/// impl Object for Shot {
///     fn body(&self) -> Option<Body> {
///         Some(Body::circle(2.0).swept())
///     }
///
///     fn update(&mut self, me: &mut Me<Self>) {
///         me.move_by(me.forward() * 900.0 * me.dt());
///     }
///
///     fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
///         me.set_for_deletion(true);
///     }
///
///     fn draw(&self, canvas: &mut Draw) {
///         canvas.circle(Vec2::ZERO, 2.0, Color::WHITE);
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Object: Clone + Send + Sync + 'static {
    /// Whether `body` is read again at the end of every tick, as a tile map's is.
    #[doc(hidden)]
    const REREADS_BODY: bool = false;

    /// The shape that the object collides with. Giving one makes the type a collision type, whose
    /// objects update before the others and are removed when they leave the scene's bounds.
    ///
    /// It is read as the object joins the scene. To change it later, use
    /// [`set_body`](crate::PlacedMut::set_body).
    fn body(&self) -> Option<Body> {
        None
    }

    /// Called as the object joins the scene, at the end of the tick in which it was added. What it
    /// adds or attaches joins with it.
    fn on_add(&mut self, me: &mut Me<Self>) {}

    /// Called once a tick.
    fn update(&mut self, me: &mut Me<Self>) {
        me.skip_from_now_on(hook::UPDATE);
    }

    /// Called for each body that this one overlaps, in every tick that it does.
    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.skip_from_now_on(hook::ON_CONTACT);
    }

    /// Called in the first tick of an overlap, just before `on_contact`.
    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.skip_from_now_on(hook::ON_CONTACT_BEGIN);
    }

    /// Called in the first tick without an overlap that there was, after that tick's contacts. The
    /// other object may have been removed.
    fn on_contact_end(&mut self, me: &mut Me<Self>, other: ObjectId) {
        me.skip_from_now_on(hook::ON_CONTACT_END);
    }

    /// Called just before the object is destroyed, which cannot be taken back from here. It is
    /// called for one that has left the bounds too, but not for one that never joined, nor when the
    /// whole scene is dropped.
    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.skip_from_now_on(hook::ON_REMOVE);
    }

    /// Online, called on a client when its copy of this struct differs from the server's, which is
    /// `new`. Override it to react to a change, or to keep fields that are this machine's own.
    fn on_sync(&mut self, me: &mut Me<Self>, new: Self) {
        *self = new;
    }

    /// Online, called on the server after `update`, with where the [owner](PlacedMut::set_owner)
    /// has the object: on its parent, if it has one. If this leaves it anywhere else, the owner is
    /// corrected.
    fn on_owner_move(&mut self, me: &mut Me<Self>, to: Transform) {
        me.set_local_transform(to);
    }

    /// Draws the object. The canvas is already at its interpolated transform, so its own position
    /// is (0, 0). This runs any number of times between ticks, and perhaps on several threads.
    fn draw(&self, canvas: &mut Draw) {}

    /// A rectangle round all that [`draw`](Self::draw) paints, in the same coordinates. With one,
    /// `draw` is not called for a view that cannot see it.
    fn extent(&self) -> Option<Rect> {
        None
    }

    /// Adds the object's own fields to the run's checksum. Its transform is there already.
    fn checksum(&self, sum: &mut Checksum) {}

    /// What the debugger shows of it. For a type that is `Debug`, the body is `Some(self)`.
    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        None
    }
}

/// A reusable script that is attached to an object. Its [`Me`] is that object.
///
/// Behaviours run by type, in the order that the types were first attached, and within a type in
/// the order of attaching. To force another order, use [`Me::call_behaviour`].
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Spin(f32);
///
/// impl Behaviour for Spin {
///     fn on_tick(&mut self, me: &mut Me<Self>) {
///         me.turn_by(self.0 * me.dt());
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Behaviour: Clone + Send + Sync + 'static {
    /// Called once a tick, after every object's `update`.
    fn on_tick(&mut self, me: &mut Me<Self>) {}

    /// Called for each contact of the object, after the object's own `on_contact`.
    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {}

    /// Called after the object's own [`on_contact_begin`](Object::on_contact_begin).
    fn on_contact_begin(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.skip_behaviour_from_now_on(hook::ON_CONTACT_BEGIN);
    }

    /// Called after the object's own [`on_contact_end`](Object::on_contact_end). The contact may
    /// have begun before the behaviour was attached.
    fn on_contact_end(&mut self, me: &mut Me<Self>, other: ObjectId) {
        me.skip_behaviour_from_now_on(hook::ON_CONTACT_END);
    }

    /// Called at the start of `end_tick`, when every `on_tick` and contact has had its effect.
    fn on_post_tick(&mut self, me: &mut Me<Self>) {}

    /// Adds the behaviour's fields to the run's checksum.
    fn checksum(&self, sum: &mut Checksum) {}

    /// What the debugger shows of it. For a type that is `Debug`, the body is `Some(self)`.
    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        None
    }
}
