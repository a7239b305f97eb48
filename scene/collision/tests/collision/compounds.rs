use bluetick_collision::{Body, CollisionError, QueryFilter, Space, Vec2};
use glam::vec2;

fn shapes() -> [Body; 4] {
    [
        Body::circle(8.0).offset(vec2(30.0, 0.0)),
        Body::rotating_rect(vec2(40.0, 4.0)),
        Body::capsule(vec2(-20.0, -10.0), vec2(-20.0, 10.0), 3.0),
        Body::chain(&[vec2(0.0, 9.0), vec2(5.0, 20.0), vec2(15.0, 12.0)]),
    ]
}

fn space_of(bodies: impl IntoIterator<Item = Body>, rotation: f32) -> Space {
    let mut space = Space::new();
    for body in bodies {
        space.insert(body.fixed(), vec2(5.0, 7.0), rotation, 0).unwrap();
    }
    space
}

#[test]
fn a_compound_answers_as_its_shapes_do_apart() {
    let (filter, mut found) = (QueryFilter::new(), Vec::new());
    for turn in 0..40 {
        let rotation = turn as f32 * 0.37;
        let mut spaces =
            [space_of(shapes(), rotation), space_of([Body::compound(shapes())], rotation)];
        for probe in 0..100 {
            let from = Vec2::from_angle(probe as f32) * 90.0;
            let to = Vec2::from_angle(probe as f32 * 2.4) * (probe as f32 * 0.45);
            let [apart, whole] = spaces.each_mut().map(|space| {
                space.find_at_point(to, filter, &mut found);
                let ray = space.cast_ray(from, to, filter).map(|hit| hit.point());
                let cast = space.cast_shape(&Body::circle(3.0), from, 0.0, to, filter).unwrap();
                let ball = space.insert(Body::circle(3.0), to, 0.0, 1).unwrap();
                let mut contacts = Vec::new();
                space.find_contacts(&mut contacts);
                space.remove(ball);
                let depth = contacts.iter().map(|it| it.depth()).fold(0.0, f32::max);
                let ends = [ray, cast.map(|hit| hit.position())].map(|it| it.unwrap_or(to));
                (found.is_empty(), ends, depth)
            });
            let is_near = |side: usize| apart.1[side].abs_diff_eq(whole.1[side], 1e-3);
            let agrees = apart.0 == whole.0 && is_near(0) && is_near(1);
            assert!(agrees && (apart.2 - whole.2).abs() < 1e-3, "{apart:?} and {whole:?}");
        }
    }
}

#[test]
fn a_compound_slides_on_its_lowest_shape() {
    let mut space = space_of([Body::rect(vec2(900.0, 26.0))], 0.0);
    let wheels = [-20.0, 20.0].map(|x| Body::circle(8.0).offset(vec2(x, 4.0)));
    let cart = space.insert(Body::compound(wheels), vec2(0.0, -50.0), 0.0, 1).unwrap();
    assert_eq!(space.bounds(cart), Some((vec2(-28.0, -54.0), vec2(28.0, -38.0))));
    let slide = space.move_and_slide(cart, vec2(0.0, 100.0));
    assert!(slide.is_grounded() && slide.position().abs_diff_eq(vec2(0.0, -18.0), 0.01));
}

#[test]
fn a_compound_is_checked_and_compared_by_its_shapes() {
    assert_eq!(Body::compound([]).check(), Err(CollisionError::EmptyCompound));
    assert_eq!(
        Body::compound([Body::circle(-1.0)]).check(),
        Err(CollisionError::NegativeRadius(-1.0))
    );
    let endless = std::iter::repeat(Body::circle(1.0));
    assert_eq!(Body::compound(endless).check(), Err(CollisionError::TooManyPieces));
    let [a, b] = [1.0, 2.0].map(|radius| Body::compound([Body::circle(9.0), Body::circle(radius)]));
    assert!(a != b && !a.to_bits().eq(b.to_bits()));
}
