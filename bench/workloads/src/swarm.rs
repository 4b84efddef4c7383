//! A crowd that chases a target and pushes itself apart, under fire.
//!
//! The peers' checksum depends on 64-bit floats and on the order of each sum, so this keeps a grid of
//! its own where a game would use the SDK's.

use crate::dice::Dice;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const SCREEN: [f64; 2] = [1280.0, 720.0];
const LAST_PIXEL: [f64; 2] = [1279.0, 719.0];
const HEALTH: u8 = 4;
const CELL: f64 = 8.0;
/// With an empty cell at each end of a row, and an empty row above and below.
const COLUMNS: usize = 162;
const ROWS: usize = 92;

type Point = [f64; 2];

#[derive(Serialize, Deserialize)]
struct Flier {
    at: Point,
    velocity: Point,
}

impl Flier {
    fn fired(at: Point, dice: &mut Dice) -> Self {
        let [x, y] = [1.0; 2].map(|limit| dice.within(limit));
        let speed = 8.0 / (x * x + y * y + 1e-9).sqrt();
        Self {
            at,
            velocity: [x * speed, y * speed],
        }
    }

    fn fly(&mut self) -> Point {
        self.at = [self.at[0] + self.velocity[0], self.at[1] + self.velocity[1]];
        self.at
    }
}

/// Where the enemies were at the start of a tick, sorted by cell.
#[derive(Default)]
struct Cells {
    /// Where each cell's enemies start in the two lists below.
    starts: Vec<u32>,
    places: Vec<Point>,
    enemies: Vec<u32>,
    cell_of_enemy: Vec<u16>,
}

fn cell([x, y]: Point) -> usize {
    ((y / CELL) as u16 as usize + 1) * COLUMNS + (x / CELL) as u16 as usize + 1
}

/// With no branch, in the way that each target's peers have it. `max` would also check for NaN.
fn at_least_zero(number: f64) -> f64 {
    if cfg!(target_arch = "wasm32") {
        (number + number.abs()) * 0.5
    } else if number > 0.0 {
        number
    } else {
        0.0
    }
}

impl Cells {
    fn sort(&mut self, places: &[Point]) {
        self.cell_of_enemy.clear();
        self.cell_of_enemy
            .extend(places.iter().map(|&at| cell(at) as u16));
        self.starts.clear();
        self.starts.resize(COLUMNS * ROWS + 2, 0);
        self.cell_of_enemy
            .iter()
            .for_each(|&cell| self.starts[usize::from(cell) + 2] += 1);
        let mut before = 0;
        for start in &mut self.starts {
            before += *start;
            *start = before;
        }
        self.places.resize(places.len(), [0.0; 2]);
        self.enemies.resize(places.len(), 0);
        // Each cell's start stands one cell late, and is moved to the next cell's start as it fills.
        for ((enemy, &at), &cell) in (0..).zip(places).zip(&self.cell_of_enemy) {
            let slot = &mut self.starts[usize::from(cell) + 1];
            self.places[*slot as usize] = at;
            self.enemies[*slot as usize] = enemy;
            *slot += 1;
        }
    }

    fn span(&self, first_cell: usize, cells: usize) -> Range<usize> {
        self.starts[first_cell] as usize..self.starts[first_cell + cells] as usize
    }

    /// The three rows of a cell's neighbours.
    fn around(&self, cell: usize) -> [Range<usize>; 3] {
        [cell - COLUMNS, cell, cell + COLUMNS].map(|middle| self.span(middle - 1, 3))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Swarm {
    dice: Dice,
    target: Flier,
    enemies: Vec<Point>,
    health: Vec<u8>,
    bullets: Vec<Flier>,
    #[serde(skip)]
    cells: Cells,
    #[serde(skip)]
    pushes: Vec<Point>,
    #[serde(skip)]
    killed: Vec<usize>,
    #[serde(skip)]
    spent: Vec<usize>,
}

impl Swarm {
    pub fn new(count: usize) -> Self {
        let mut dice = Dice::SEEDED;
        let enemies = (0..count)
            .map(|_| LAST_PIXEL.map(|side| dice.below(side)))
            .collect();
        let bullets = (0..count / 5)
            .map(|_| Flier::fired(SCREEN.map(|side| dice.below(side)), &mut dice))
            .collect();
        let target = Flier {
            at: [640.0, 360.0],
            velocity: [1.5, 1.0],
        };
        Self {
            dice,
            target,
            enemies,
            health: vec![HEALTH; count],
            bullets,
            cells: Cells::default(),
            pushes: Vec::new(),
            killed: Vec::new(),
            spent: Vec::new(),
        }
    }

    pub fn update(&mut self) {
        for ((at, velocity), side) in self
            .target
            .fly()
            .into_iter()
            .zip(&mut self.target.velocity)
            .zip(SCREEN)
        {
            if !(side / 4.0..=side * 0.75).contains(&at) {
                *velocity = -*velocity;
            }
        }
        self.cells.sort(&self.enemies);
        self.crowd();
        self.shoot();
        self.respawn();
    }

    fn crowd(&mut self) {
        let cells = &self.cells;
        let target = self.target.at;
        self.pushes.resize(self.enemies.len(), [0.0; 2]);
        for (&[x, y], &enemy) in cells.places.iter().zip(&cells.enemies) {
            let mut push = [0.0; 2];
            for row in cells.around(cell([x, y])) {
                for other in &cells.places[row] {
                    let away = [x - other[0], y - other[1]];
                    let overlap = CELL * CELL - (away[0] * away[0] + away[1] * away[1]);
                    let overlap = at_least_zero(overlap);
                    push = [push[0] + away[0] * overlap, push[1] + away[1] * overlap];
                }
            }
            self.pushes[enemy as usize] = push;
        }
        // In a loop of its own, each square root overlaps the next instead of waiting behind a branch.
        for (at, push) in self.enemies.iter_mut().zip(&self.pushes) {
            let [x, y] = *at;
            let toward = [target[0] - x, target[1] - y];
            let step = 1.0 / (toward[0] * toward[0] + toward[1] * toward[1] + 1.0).sqrt();
            let moved = |axis: usize| {
                ([x, y][axis] + toward[axis] * step + push[axis] / 512.0)
                    .clamp(0.0, LAST_PIXEL[axis])
            };
            *at = [moved(0), moved(1)];
        }
    }

    fn shoot(&mut self) {
        for (index, bullet) in self.bullets.iter_mut().enumerate() {
            let [x, y] = bullet.fly();
            if !((0.0..SCREEN[0]).contains(&x) && (0.0..SCREEN[1]).contains(&y)) {
                self.spent.push(index);
                continue;
            }
            let enemy = |slot: usize| self.cells.enemies[slot] as usize;
            let struck = |&slot: &usize| {
                let away = [
                    x - self.cells.places[slot][0],
                    y - self.cells.places[slot][1],
                ];
                away[0] * away[0] + away[1] * away[1] < 16.0 && self.health[enemy(slot)] > 0
            };
            if let Some(hit) = self
                .cells
                .around(cell([x, y]))
                .into_iter()
                .find_map(|mut row| row.find(struck))
                .map(enemy)
            {
                self.health[hit] -= 1;
                self.killed.extend((self.health[hit] == 0).then_some(hit));
                self.spent.push(index);
            }
        }
    }

    fn respawn(&mut self) {
        for enemy in self.killed.drain(..).rev() {
            let side = self.dice.below(4.0) as usize;
            let along = self.dice.below(1.0);
            let edge = (side % 2) as f64;
            let share = if side < 2 {
                [along, edge]
            } else {
                [edge, along]
            };
            self.enemies[enemy] = [share[0] * LAST_PIXEL[0], share[1] * LAST_PIXEL[1]];
            self.health[enemy] = HEALTH;
        }
        for bullet in self.spent.drain(..).rev() {
            self.bullets[bullet] = Flier::fired(self.target.at, &mut self.dice);
        }
    }

    pub fn checksum(&self) -> f64 {
        self.enemies.iter().map(|[x, y]| x + y).sum()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for &[x, y] in &self.enemies {
            canvas
                .sprite("dart", vec2(x as f32, y as f32))
                .scale(0.5)
                .tint(Color::rgb(255, 80, 64));
        }
        for &Flier { at: [x, y], .. } in &self.bullets {
            canvas
                .sprite("dart", vec2(x as f32, y as f32))
                .scale(0.25)
                .tint(Color::rgb(128, 255, 255));
        }
    }
}
