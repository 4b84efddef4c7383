//! A dark cave: eight lights with shadows, a pool and a CRT. The arrows walk, and the mouse aims the lamp.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const CELL: f32 = 10.0;
const POOL: Rect = Rect::new(110.0, 130.0, 110.0, 40.0);
/// `#` is rock, and `*` a torch.
const CAVE: [&str; 18] = [
    "################################",
    "########.....#######......######",
    "###..*.........###.....*.....###",
    "##............................##",
    "#.......##............##.......#",
    "#.......##.....*......##.....*.#",
    "#..............................#",
    "##..................#..........#",
    "###........#..............###..#",
    "##.........#..............###..#",
    "#..*.............##............#",
    "#................##............#",
    "#.....###..............*......##",
    "##....###.....................##",
    "##..........*..............#...#",
    "###........................#...#",
    "######...................#######",
    "################################",
];

fn cells(sign: u8) -> impl Iterator<Item = Rect> {
    let all = (0..18).flat_map(|y| (0..32).map(move |x| ivec2(x, y)));
    all.filter(move |&cell| sign_at(cell) == sign)
        .map(|cell| Rect::at(cell.as_vec2() * CELL, Vec2::splat(CELL)))
}

fn sign_at(cell: IVec2) -> u8 {
    let row = CAVE.get(cell.y as usize);
    row.and_then(|row| row.as_bytes().get(cell.x as usize).copied())
        .unwrap_or(b'#')
}

fn is_rock(cell: IVec2) -> bool {
    sign_at(cell) == b'#'
}

#[derive(Serialize, Deserialize)]
struct Cave {
    body: Rect,
    aim: f32,
}

impl Game for Cave {
    fn new(_: &mut Tick) -> Self {
        Self {
            body: Rect::centered(vec2(135.0, 85.0), Vec2::splat(8.0)),
            aim: 0.3,
        }
    }

    fn update(&mut self, tick: &mut Tick) {
        let walls = Tiles::new(CELL, |cell| {
            if is_rock(cell) {
                Solidity::Solid
            } else {
                Solidity::Empty
            }
        });
        self.body = walls.move_and_slide(self.body, tick.input.movement()).rect;
        if let Some(aim) = tick
            .input
            .aim_from(self.body.center())
            .filter(|_| tick.input.mouse_moved())
        {
            self.aim = atan2(aim.y, aim.x);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (screen, time) = (canvas.screen(), canvas.seconds());
        canvas.tiled("floor", screen);
        cells(b'#').for_each(|rock| _ = canvas.rect(rock).color(Color::hex(0xc8b8d0)));
        cells(b'*').for_each(|torch| _ = canvas.circle(torch.center(), 2.0).color(Color::GOLD));
        canvas.sprite("newt", self.body.center());

        canvas.lighting(Color::hex(0x1c1c30), |lights| {
            lights.tiles(screen, CELL, is_rock);
            for (torch, seed) in cells(b'*').zip(0..) {
                let reach = 60.0 + 6.0 * noise(seed, time * 6.0);
                lights
                    .point(torch.center(), reach)
                    .color(Color::hex(0xffa050));
            }
            lights
                .cone(self.body.center(), 150.0, self.aim, 0.9)
                .intensity(1.5);
        });
        canvas
            .shade(POOL, "ripple")
            .set("tint", Color::hex(0x1868b0).alpha(0.45));
        canvas.screen_shader("crt");
    }
}

export_game!(Cave);
