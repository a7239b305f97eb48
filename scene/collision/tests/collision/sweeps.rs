use crate::support::*;
use bluetick_collision::{Body, BodyId, Space, Vec2};

fn shot_and_wall(shot: Body, wall: Body) -> (Space, BodyId) {
    let mut space = Space::new();
    let shot = put(&mut space, shot, 0.0, 0.0);
    put(&mut space, wall.fixed(), 52.0, 0.0);
    (space, shot)
}

fn fly(space: &mut Space, id: BodyId, x: f32) -> Vec<Option<f32>> {
    space.set_position(id, vec2(x, 0.0));
    let fractions = contacts(space).iter().map(|contact| contact.fraction()).collect();
    space.settle();
    fractions
}

#[test]
fn a_fast_box_meets_a_thin_wall_once_and_only_if_swept() {
    let (mut space, shot) = shot_and_wall(rect(2.0, 2.0).swept(), rect(4.0, 40.0));
    assert_eq!(fly(&mut space, shot, 100.0), [Some(0.49)]);
    assert_eq!(fly(&mut space, shot, 200.0), []);
    let (mut space, shot) = shot_and_wall(rect(2.0, 2.0), rect(4.0, 40.0));
    assert_eq!(fly(&mut space, shot, 100.0), []);
}

#[test]
fn separating_puts_a_shot_back_on_its_own_side() {
    for x in [53.0, 100.0] {
        let (mut space, shot) = shot_and_wall(rect(2.0, 2.0).swept(), rect(4.0, 40.0));
        space.set_position(shot, vec2(x, 0.0));
        let contact = contacts(&mut space)[0];
        assert_eq!((contact.normal(), contact.depth()), (Vec2::X, x - 49.0));
        space.separate(&contact);
        assert_eq!((space.position(shot), pairs(&mut space)), (Some(vec2(49.0, 0.0)), vec![]));

        // It now starts touching, and must not get through on a second try.
        space.settle();
        space.set_position(shot, vec2(x, 0.0));
        let contact = contacts(&mut space)[0];
        space.separate(&contact);
        assert_eq!(space.position(shot), Some(vec2(49.0, 0.0)));
    }
}

#[test]
fn a_teleport_is_not_swept_but_the_move_after_it_is() {
    let (mut space, shot) = shot_and_wall(Body::circle(1.0).swept(), rect(4.0, 40.0));
    space.set_position(shot, vec2(10.0, 0.0));
    space.teleport(shot, vec2(105.0, 0.0));
    assert_eq!(pairs(&mut space), []);
    assert_eq!(fly(&mut space, shot, 5.0), [Some(0.5)]);
}

#[test]
fn nearer_hits_come_first_and_overlaps_last() {
    let mut space = Space::new();
    for x in [500.0, 501.0, 80.0, 20.0, 50.0, 50.0] {
        put(&mut space, Body::circle(1.0), x, 0.0);
    }
    let shot = put(&mut space, Body::circle(1.0).swept(), 0.0, 0.0);
    space.set_position(shot, vec2(100.0, 0.0));
    assert_eq!(pairs(&mut space), [(3, 6), (4, 6), (5, 6), (2, 6), (0, 1), (4, 5)]);
}

#[test]
fn two_swept_bodies_meet_only_if_they_are_there_together() {
    for (from, meets) in [(-50.0, true), (-10.0, false)] {
        let mut space = Space::new();
        let a = put(&mut space, Body::circle(1.0).swept(), 0.0, 0.0);
        let b = put(&mut space, Body::circle(1.0).swept(), 50.0, from);
        space.set_position(b, vec2(50.0, from + 100.0));
        assert_eq!(fly(&mut space, a, 100.0).len(), usize::from(meets));
    }
}

#[test]
fn from_inside_going_deeper_is_a_hit_and_leaving_is_not() {
    for (to, fractions) in [(100.0, &[Some(0.0)][..]), (0.0, &[])] {
        let (mut space, shot) = shot_and_wall(Body::circle(1.0).swept(), rect(4.0, 40.0));
        space.teleport(shot, vec2(49.5, 0.0));
        assert_eq!(fly(&mut space, shot, to), fractions);
    }
}

#[test]
fn grazing_or_stopping_at_the_surface_is_only_touching() {
    for body in [Body::circle(1.0), rect(2.0, 2.0)] {
        let (mut space, shot) = shot_and_wall(body.swept(), rect(4.0, 40.0));
        assert_eq!(fly(&mut space, shot, 49.0), []);
        space.teleport(shot, vec2(0.0, 21.0));
        space.set_position(shot, vec2(100.0, 21.0));
        assert_eq!(pairs(&mut space), []);
    }
}

#[test]
fn a_one_way_wall_stops_shots_from_one_side() {
    let wall = rect(4.0, 40.0).one_way(Vec2::X);
    let (mut space, shot) = shot_and_wall(Body::circle(1.0).swept(), wall);
    assert_eq!(fly(&mut space, shot, 105.0), []);
    assert_eq!(fly(&mut space, shot, 5.0), [Some(0.5)]);
}

#[test]
fn a_body_that_slides_round_a_corner_meets_what_is_on_its_way() {
    let mut space = Space::new();
    let hero = put(&mut space, rect(2.0, 2.0).swept(), 0.0, 0.0);
    put(&mut space, rect(400.0, 10.0).fixed(), 0.0, 56.0);
    // It goes by (50, 50) to (100, 50).
    put(&mut space, Body::circle(1.0).sensor(), 50.0, 25.0);
    put(&mut space, rect(2.0, 2.0).sensor(), 62.0, 50.0);
    assert_eq!(space.move_and_slide(hero, vec2(100.0, 100.0)).position(), vec2(100.0, 50.0));
    let [contact] = contacts(&mut space)[..] else { panic!("not one contact") };
    assert_eq!(contact.tags(), (0, 3));
    let met = space.position_at(hero, contact.fraction().unwrap()).unwrap();
    assert!(met.abs_diff_eq(vec2(60.0, 50.0), 0.01), "{met}");
}
