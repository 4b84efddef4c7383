//! Collision against brute force, on seeded random worlds.

use jamjack_api::prelude::*;
use proptest::prelude::{ProptestConfig, Strategy, any, prop, proptest};
use proptest::test_runner::RngSeed;

fn point(reach: f32) -> impl Strategy<Value = Vec2> + Clone {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

fn scattered(seed: u32, cell: IVec2) -> bool {
    cell.abs().max_element() > 1 && hash01((seed, cell.x, cell.y)) < 0.3
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

fn check_sweep(circle: Circle, motion: Vec2, shape: impl Collider) {
    let gap = |t: f32| {
        shape
            .closest_point(circle.center + motion * t)
            .distance(circle.center + motion * t)
    };
    if gap(0.0) > circle.radius + 0.01 {
        let hit = circle.sweep(motion, shape);
        let end = hit.map_or(1.0, |hit| hit.t);
        assert!((0..=100).all(|step| gap(end * step as f32 / 100.0) > circle.radius - 0.01));
        assert!(hit.is_none_or(
            |hit| (gap(end) - circle.radius).abs() < 0.01 && hit.normal.dot(motion) <= 0.0
        ));
    } else if let Some(push) = circle.push_out(shape) {
        assert!((shape.clearance(circle.center + push).0 - circle.radius).abs() < 0.01);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_grid_agrees_with_brute_force(
        mut points in prop::collection::vec(point(60.0), 0..60),
        strays in prop::collection::vec(point(1e6), 0..2),
        (center, radius, cell) in (point(80.0), 0.1_f32..50.0, 0.5_f32..40.0),
    ) {
        points.extend(strays);
        let mut grid = Grid::new();
        grid.build(3.0, [Vec2::NAN, Vec2::INFINITY, Vec2::MAX, Vec2::MIN].repeat(30)).separate(3.0, |_, _| ());
        let near = grid.build(cell, points.iter().copied());
        let all = || 0..points.len();
        let close = |a: Vec2, b: usize| a.distance_squared(points[b]) <= radius * radius;
        assert_eq!(sorted(near.within(center, radius)), sorted(all().filter(|&n| close(center, n))));
        let rect = Rect::centered(center, vec2(radius, 70.0));
        assert_eq!(sorted(near.in_rect(rect)), sorted(all().filter(|&n| rect.contains(points[n]))));

        let nearest_odd = all().filter(|n| n % 2 == 1).min_by_key(|&n| points[n].distance_squared(center).to_bits());
        assert_eq!(near.nearest_where(center, f32::INFINITY, |n| n % 2 == 1), nearest_odd);
        assert_eq!(near.nearest(center, radius).is_some(), all().any(|n| close(center, n)));

        let mut pairs = Vec::new();
        near.pairs(radius, |a, b| pairs.push((a, b)));
        let every_pair = all().flat_map(|b| (0..b).map(move |a| (a, b)));
        assert_eq!(sorted(pairs), sorted(every_pair.filter(|&(a, b)| close(points[a], b))));

        near.separate(radius, |index, push| {
            let offsets = points.iter().map(|&other| points[index] - other);
            let sum: Vec2 = offsets.map(|away| away.normalize_or_zero() * (radius - away.length()).max(0.0)).sum();
            assert!(push.abs_diff_eq(sum.clamp_length_max(radius), 0.01), "{push} {sum}");
        });
    }

    #[test]
    fn a_swept_circle_stops_where_it_first_touches(
        (center, motion, a, b, radius) in (point(50.0), point(200.0), point(50.0), point(50.0), 0.5_f32..20.0),
    ) {
        let circle = Circle::new(center, radius);
        check_sweep(circle, motion, Segment::new(a, b));
        check_sweep(circle, motion, Rect::spanning(a, b));
        check_sweep(circle, motion, Circle::new(a, b.x.abs()));
    }

    #[test]
    fn a_circle_never_leaves_a_closed_room(
        reaches in prop::collection::vec(30.0_f32..120.0, 9),
        motions in prop::collection::vec(point(300.0), 30),
        middle in point(5000.0),
    ) {
        let corner = |n: usize| middle + polar((n % 9) as f32 * 0.698, reaches[n % 9]);
        let walls: Vec<_> = (0..9).map(|n| Segment::new(corner(n), corner(n + 1))).collect();
        let mut ball = Circle::new(middle, 4.0);
        for motion in motions {
            ball.center = ball.move_and_slide(motion, walls.iter().copied(), |_, _| ());
            let sight = Segment::new(middle, ball.center);
            assert!(walls.iter().all(|&wall| wall.intersection(sight).is_none() && wall.clearance(ball.center).0 > 3.9));
        }
    }

    #[test]
    fn a_circle_slides_over_joints_at_full_speed(start in point(3000.0), angle in -1.0_f32..1.0, speed in 0.5_f32..9.0) {
        let along = polar(angle, 1.0);
        let floor = (-1..40).map(|n| Segment::new(start + along * (n * 10) as f32, start + along * (n * 10 + 10) as f32));
        let mut ball = Circle::new(start - along.perp() * 4.0, 4.0);
        for _ in 0..40 {
            let next = ball.move_and_slide(along * speed + along.perp() * 0.3, floor.clone(), |_, _| ());
            assert!(((next - ball.center).dot(along) - speed).abs() < 0.05);
            ball.center = next;
        }
    }

    #[test]
    fn a_box_never_enters_a_tile_or_leaves_its_room(
        (seed, size, reach) in (any::<u32>(), 5.0_f32..20.0, 0.0_f32..4.0),
        motions in prop::collection::vec((point(1.0), 0.0_f32..20.0), 40),
    ) {
        let walls = Tiles::new(size, |cell| scattered(seed, cell) || cell.abs().max_element() == 6).round_corners(reach);
        let mut body = Rect::new(0.0, 0.0, size, size * 0.7);
        for (direction, speed) in motions {
            body = walls.move_and_slide(body, direction * speed * speed).rect;
            assert!(!walls.overlaps(body) && body.center().abs().max_element() < size * 6.0);
        }
    }

    #[test]
    fn a_box_runs_along_a_floor_without_snagging(size in 5.0_f32..20.0, row in -3000..3000, speed in -30.0_f32..30.0) {
        let walls = Tiles::new(size, |cell| cell.y >= row);
        let mut body = Rect::new(0.3, row as f32 * size - 12.0, 7.3, 11.7);
        for _ in 0..30 {
            let slide = walls.move_and_slide(body, vec2(speed, 0.4));
            assert!(slide.floor && slide.velocity == vec2(speed, 0.0));
            body = slide.rect;
        }
    }

    #[test]
    fn a_ray_meets_the_same_tile_as_the_boxes_do(seed in any::<u32>(), from in point(7.0), to in point(60.0)) {
        let cells = (-8..8).flat_map(|y| (-8..8).map(move |x| ivec2(x, y))).filter(|&cell| scattered(seed, cell));
        let hits = cells.filter_map(|cell| Rect::centered(cell_center(cell, 8.0), Vec2::splat(8.0)).raycast(from, to));
        let expected = hits.min_by(|a, b| a.t.total_cmp(&b.t));
        let found = Tiles::new(8.0, |cell| scattered(seed, cell)).raycast(from, to);
        assert_eq!(found.map(|(hit, _)| hit.normal), expected.map(|hit| hit.normal));
        assert!(found.zip(expected).is_none_or(|((a, _), b)| a.point.abs_diff_eq(b.point, 0.01)));
    }

    #[test]
    fn following_a_flow_field_reaches_the_goal(seed in any::<u32>(), x in 0..12, y in 0..12) {
        let mut field = FlowField::new();
        field.build(ivec2(12, 12), [IVec2::ZERO], |cell| scattered(seed, cell));
        if field.distance(ivec2(x, y)).is_some() {
            assert!(field.path(ivec2(x, y)).all(|cell| !scattered(seed, cell)));
            let walls = Tiles::new(16.0, |cell| scattered(seed, cell));
            let mut body = Rect::centered(cell_center(ivec2(x, y), 16.0), Vec2::splat(12.0));
            for _ in 0..600 {
                body = walls.move_and_slide(body, field.direction(body.center(), 16.0) * 2.0).rect;
            }
            assert_eq!(cell_at(body.center(), 16.0), IVec2::ZERO);
        }
    }
}

#[test]
fn a_box_keeps_its_size_through_an_hour_of_play() {
    let walls = Tiles::new(8.0, |cell| cell.abs().max_element() > 40);
    let mut body = Rect::new(0.0, 0.0, 7.3, 11.7);
    for tick in 0..216_000 {
        body = walls
            .move_and_slide(body, polar(hash01(tick / 30) * 6.3, 3.1))
            .rect;
    }
    assert!(
        body.size().abs_diff_eq(vec2(7.3, 11.7), 1e-4),
        "{}",
        body.size()
    );
}

#[test]
fn a_one_way_tile_stops_only_a_fall_onto_it() {
    let walls = Tiles::new(8.0, |cell| {
        if cell.y == 0 {
            Solidity::OneWay
        } else {
            Solidity::Empty
        }
    });
    let above = walls.move_and_slide(Rect::new(0.0, 20.0, 6.0, 6.0), vec2(0.0, -40.0));
    assert!(!above.ceiling);
    let landed = walls.move_and_slide(above.rect, vec2(0.0, 99.0)).rect;
    assert!(landed.max.y == 0.0 && walls.touches(landed, Vec2::Y));
    let dropped = walls
        .drop_through(true)
        .move_and_slide(landed, Vec2::Y)
        .rect;
    assert!(!walls.move_and_slide(dropped, Vec2::Y).floor);
}

#[test]
fn a_jump_is_moved_round_a_corner_that_it_barely_clips() {
    let walls = Tiles::new(8.0, |cell| cell == IVec2::ZERO).corner_correction(3.0);
    let jump = |x, drift| walls.move_and_slide(Rect::new(x, 9.0, 6.0, 6.0), vec2(drift, -3.0));
    assert_eq!(
        (jump(6.0, 0.0).rect.min, jump(6.0, 0.0).ceiling),
        (vec2(8.0, 6.0), false)
    );
    assert!(jump(4.0, 0.0).ceiling && jump(6.0, -0.1).ceiling);
}

#[test]
fn boxes_push_out_and_sweep() {
    let body = Rect::new(0.0, 0.0, 4.0, 4.0);
    let wall = Rect::new(3.0, -10.0, 9.0, 30.0);
    assert_eq!(body.push_out(wall), Some(Vec2::NEG_X));
    let hit = body
        .moved(vec2(-11.0, 0.0))
        .sweep(vec2(100.0, 0.0), wall)
        .unwrap();
    assert_eq!((hit.t, hit.normal), (0.1, Vec2::NEG_X));
    assert_eq!(body.moved(Vec2::NEG_X).sweep(Vec2::Y, wall), None);
}

#[test]
fn a_heap_on_one_spot_spreads_into_a_crowd() {
    let mut crowd = vec![vec2(500.0, 500.0); 200];
    let mut grid = Grid::new();
    for _ in 0..300 {
        grid.build(8.0, crowd.iter().copied())
            .separate(8.0, |index, push| crowd[index] += push * 0.3);
    }
    grid.build(8.0, crowd.iter().copied())
        .pairs(6.0, |a, b| panic!("{} is on {}", crowd[a], crowd[b]));
    assert!(
        crowd
            .iter()
            .all(|point| point.distance(vec2(500.0, 500.0)) < 120.0)
    );
}
