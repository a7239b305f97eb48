use crate::rig::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_child_follows_its_parents_whole_transform_at_once() {
    let mut rig = Rig::new();
    let ship = rig.scene.add(STILL, vec2(100.0, 0.0));
    let turret = rig.scene.add_child(ship, STILL, vec2(10.0, 0.0));
    let barrel = rig.scene.add_child(turret, plain("barrel"), vec2(5.0, 0.0));
    assert_eq!(rig.scene.position_of(barrel), Some(vec2(115.0, 0.0)));

    let mut node = rig.scene.node_mut(ship).unwrap();
    node.move_by(vec2(0.0, 50.0));
    node.set_rotation(FRAC_PI_2);
    node.set_scale(Vec2::splat(2.0));
    let barrel = rig.scene.node(barrel).unwrap();
    assert_near(barrel.position(), vec2(100.0, 80.0));
    assert_eq!((barrel.rotation(), barrel.scale()), (FRAC_PI_2, Vec2::splat(2.0)));
    assert_eq!(barrel.local_transform(), Transform::at(vec2(5.0, 0.0)));
    assert_eq!(barrel.parent(), Some(turret.id()));
}

#[test]
fn a_child_that_moves_keeps_its_new_place_on_the_parent() {
    let mut rig = Rig::new();
    let train = rig.place(Dot(vec2(10.0, 0.0)), Vec2::ZERO);
    let walker = rig.place(Dot(Vec2::Y), vec2(3.0, 0.0));
    rig.scene.set_parent(walker, train).unwrap();
    (0..3).for_each(|_| rig.tick());
    assert_eq!(rig.scene.position_of(walker), Some(vec2(33.0, 3.0)));

    rig.scene.node_mut(walker).unwrap().clear_parent();
    rig.tick();
    assert_eq!(rig.scene.position_of(walker), Some(vec2(33.0, 4.0)));
}

#[test]
fn a_flipped_parent_mirrors_its_childs_turn() {
    let mut scene = Scene::new();
    let hero = scene.add(STILL, Transform::default().with_scale(vec2(-1.0, 1.0)));
    let sword = scene.add_child(hero, STILL, Transform::at(vec2(8.0, 0.0)).with_rotation(0.5));
    let sword = scene.node(sword).unwrap().transform();
    let tip = Vec2::from_angle(0.5) * 10.0 + vec2(8.0, 0.0);
    assert_near(sword.to_world(vec2(10.0, 0.0)), tip * vec2(-1.0, 1.0));
}

#[test]
fn descendants_go_with_their_parent_and_siblings_stay() {
    let mut rig = Rig::new();
    let root = rig.scene.add(plain("root"), Vec2::ZERO);
    let [a, b, c] = ["a", "b", "c"].map(|name| rig.scene.add_child(root, plain(name), Vec2::ZERO));
    rig.scene.add_child(b, solid("b's"), Vec2::ZERO);
    rig.end_tick();
    rig.scene.remove(b);
    rig.end_tick();
    assert_eq!(rig.log(), ["remove b", "remove b's"]);
    assert_eq!(rig.scene.node(root).unwrap().children().collect::<Vec<_>>(), [c, a]);
}

#[test]
fn a_child_of_a_removed_parent_never_joins() {
    let mut rig = Rig::new();
    let gone = rig.place(STILL, Vec2::ZERO);
    rig.scene.remove(gone);
    rig.end_tick();
    let orphan = rig.scene.add_child(gone, STILL, Vec2::ZERO);
    assert!(matches!(rig.scene.set_parent(orphan, gone), Err(SceneError::Removed)));
    rig.end_tick();
    assert!(rig.scene.is_empty());
}

#[test]
fn a_cycle_is_refused() {
    let mut scene = Scene::new();
    let a = scene.add(STILL, Vec2::ZERO);
    assert!(matches!(scene.set_parent(a, a), Err(SceneError::Cycle)));
    let b = scene.add_child(a, STILL, Vec2::ZERO);
    let c = scene.add_child(b, STILL, Vec2::ZERO);
    assert!(matches!(scene.set_parent(a, c), Err(SceneError::Cycle)));
    assert_eq!(scene.node(a).unwrap().parent(), None);
}

#[test]
fn a_very_long_chain_needs_no_stack_and_no_quadratic_time() {
    let mut rig = Rig::new();
    let head = rig.scene.add(STILL, Vec2::ZERO);
    let tail = (0..200_000).fold(head, |link, _| rig.scene.add_child(link, STILL, Vec2::X));
    rig.tick();
    rig.scene.node_mut(head).unwrap().teleport(Vec2::Y);
    rig.tick();
    assert_eq!(rig.scene.position_of(tail), Some(vec2(200_000.0, 1.0)));
    rig.scene.remove(head);
    rig.tick();
    assert!(rig.scene.is_empty());
}

#[test]
fn a_childs_body_goes_with_the_parent() {
    let mut rig = Rig::new();
    let hero = rig.place(Dot(vec2(50.0, 0.0)), Vec2::ZERO);
    rig.scene.add_child(hero, solid("sword"), vec2(10.0, 0.0));
    rig.place(solid("foe"), vec2(65.0, 0.0));
    rig.tick();
    assert_eq!(rig.log()[2..], ["contact sword", "contact foe"]);
}
