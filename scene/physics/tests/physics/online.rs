use crate::support::*;
use bluetick_scene::sharing::{self, Role, Types};

#[test]
fn a_server_leaves_a_granted_body_to_its_owner() {
    let mut rig = Rig::new();
    sharing::set_role(&mut rig.scene, &mut rig.step, Role::Server, &Types::default()).unwrap();
    let thing = rig.rigid(square(16.0), DYNAMIC, Vec2::ZERO);
    rig.get(thing).set_owner(Some(1));
    rig.run(30);
    assert_eq!(rig.at(thing), Vec2::ZERO);
    rig.get(thing).set_owner(None);
    rig.run(30);
    assert!(rig.at(thing).y > 100.0);
}

#[test]
fn a_client_simulates_only_its_own_which_land_on_the_servers() {
    let mut rig = Rig::new();
    let role = Role::Client(Some(1));
    sharing::set_role(&mut rig.scene, &mut rig.step, role, &Types::default()).unwrap();
    let servers = sharing::join_id(0, 1.try_into().unwrap());
    let thing = Thing(Some(square(32.0)), Some(DYNAMIC));
    sharing::insert(&mut rig.scene, servers, thing, Vec2::ZERO.into());
    let debris = rig.rigid(square(8.0), DYNAMIC, vec2(0.0, -60.0));
    rig.run(60);
    assert_eq!(rig.at(servers), Vec2::ZERO);
    assert_at(rig.at(debris), vec2(0.0, -20.0), 0.25);
}
