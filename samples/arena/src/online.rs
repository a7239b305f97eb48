//! What goes over the network, and who sits where.

use crate::world::{Cue, Pickup, Pilot, Referee, Seat, Shield, Ship, Shot};
use bluetick::prelude::*;

/// Player numbers below this are the host's own people and bots, one for each seat.
const FIRST_CLIENT: usize = Seat::ALL.len();

/// The walls and everything in `show` are left out: each machine makes its own.
pub fn protocol() -> Protocol {
    Protocol::new()
        .object::<Pilot>()
        .object::<Ship>()
        .object::<Shot>()
        .object::<Pickup>()
        .object::<Referee>()
        .behaviour::<Shield>()
        .message::<Cue>()
        .server_players(FIRST_CLIENT)
        .max_clients(8)
        .delay(Duration::from_millis(60))
}

/// On the host, gives each newcomer a bot's seat, and each leaver's seat back to a bot. A client
/// that finds no seat watches until there is one.
pub fn deal_seats(ctx: &mut Context, scene: &mut Scene) {
    let clients: Vec<usize> = ctx.clients().collect();
    let is_seated = |client| scene.iter::<Pilot>().any(|(_, it)| it.taken_by == Some(client));
    let waiting: Vec<usize> = clients.iter().copied().filter(|&it| !is_seated(it)).collect();

    let mut waiting = waiting.into_iter();
    scene.for_each(ctx, |pilot: &mut Pilot, me| {
        let stays = pilot.taken_by.filter(|it| *it < FIRST_CLIENT || clients.contains(it));
        let next = stays.or_else(|| waiting.next());
        if next != pilot.taken_by {
            pilot.hand_over(me, next);
        }
    });
}

/// On a client, the seat that the host has given it.
pub fn own_seat(ctx: &Context, scene: &Scene) -> Option<Seat> {
    let me = ctx.local_player()?;
    scene.iter::<Pilot>().find(|(_, pilot)| pilot.taken_by == Some(me)).map(|(_, pilot)| pilot.seat)
}
