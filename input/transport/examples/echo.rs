//! Sends a hundred packets over a bad link and back, and counts those that return.

use bluetick_transport::{Link, Network, Traffic, Transport};
use std::time::Duration;

fn main() {
    let network = Network::new(Link::new().round_trip(Duration::from_millis(150)).loss(0.1));
    let (mut host, mut client, mut returned) = (network.host(), network.join(), 0);
    for step in 0..120 {
        if step < 100 {
            client.send(&[Traffic::Packet(0, vec![step])]);
        }
        network.advance(Duration::from_millis(16));
        let heard = host.receive();
        host.send(&heard);
        returned += client.receive().len();
    }
    println!("{returned} of 100 came back.");
}
