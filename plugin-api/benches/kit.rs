//! Pools against slotmap, the grid on even and clustered crowds, and particles.

use criterion::{Criterion, criterion_group, criterion_main};
use jamjack_api::prelude::*;
use rand::SeedableRng;
use slotmap::DenseSlotMap;
use std::hint::black_box;

const CROWD: usize = 20_000;

/// The same jobs for two containers that share no trait.
macro_rules! container {
    ($criterion:expr, $name:literal, $empty:expr, $spawn:ident, $despawn:ident) => {{
        let mut objects = $empty;
        let mut handles: Vec<_> = (0..CROWD).map(|_| objects.$spawn([1.0_f32; 8])).collect();
        $criterion.bench_function(concat!($name, "/churn"), |bencher| {
            bencher.iter(|| {
                for n in 0..CROWD {
                    let handle = &mut handles[n * 7919 % CROWD];
                    black_box(objects.$despawn(*handle));
                    *handle = objects.$spawn([1.0; 8]);
                }
            })
        });
        $criterion.bench_function(concat!($name, "/look up"), |bencher| {
            bencher.iter(|| {
                handles
                    .iter()
                    .filter_map(|&handle| objects.get(handle))
                    .map(|o| o[0])
                    .sum::<f32>()
            })
        });
    }};
}

fn pools(criterion: &mut Criterion) {
    container!(criterion, "pool", Pool::new(), spawn, despawn);
    container!(criterion, "slotmap", DenseSlotMap::new(), insert, remove);
}

fn grids(criterion: &mut Criterion) {
    let mut rng = Random::seed_from_u64(1);
    let even: Vec<_> = (0..CROWD)
        .map(|_| rng.in_rect(Rect::new(0.0, 0.0, 1280.0, 720.0)))
        .collect();
    let clustered: Vec<_> = (0..CROWD).map(|_| rng.in_circle(300.0)).collect();
    for (name, crowd) in [("grid/even", even), ("grid/clustered", clustered)] {
        let mut grid = Grid::new();
        let mut pushes = crowd.clone();
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                let near = grid.build(8.0, crowd.iter().copied());
                near.separate(8.0, |index, push| pushes[index] = push);
                crowd[..4000]
                    .iter()
                    .filter_map(|&shot| near.within(shot + 3.0, 4.0).next())
                    .count()
            })
        });
    }
}

fn particles(criterion: &mut Criterion) {
    let style = ParticleStyle {
        count: 100,
        color: vec![Color::GOLD, Color::CLEAR],
        ..ParticleStyle::default()
    };
    let styles = ParticleStyles::from([("sparks".to_owned(), style)]);
    let mut particles = Particles::new();
    for _ in 0..1000 {
        particles.emit("sparks", Vec2::ZERO);
    }
    particles.tick(&styles);
    criterion.bench_function("particles/100000", |bencher| {
        bencher.iter(|| particles.for_each(&styles, |_, particle| _ = black_box(particle)))
    });
}

criterion_group!(benches, pools, grids, particles);
criterion_main!(benches);
