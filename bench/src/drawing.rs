//! What a frame of each workload costs.

use crate::commands::median;
use crate::frames::Stage;
use crate::game::Workload;
use crate::{frames, table};
use anyhow::Result;
use std::time::Instant;

const WORKLOADS: [(&str, &[usize]); 20] = [
    ("sprites", &[1000, 100_000, 500_000]),
    ("glow", &[50_000]),
    ("glow-lines", &[5000, 50_000]),
    ("text", &[500, 5000]),
    ("styled-text", &[500, 5000]),
    ("shaped-text", &[500, 5000]),
    ("reshaped-text", &[10, 100]),
    ("swarm", &[20_000]),
    ("mixed", &[10_000, 100_000]),
    ("map", &[100, 1000]),
    ("particles", &[10_000, 100_000]),
    ("lights", &[8, 100, 1000]),
    ("sorted", &[10_000, 100_000]),
    ("paint", &[256, 1024]),
    ("no-effect", &[1]),
    ("bloom", &[1]),
    ("vignette", &[1]),
    ("grade", &[1]),
    ("chromatic-shift", &[1]),
    ("crt", &[1]),
];
/// Long enough for the particles to reach their full number.
const WARM_UP: usize = 60;

/// With Mesa drawing nothing, every size is run. Otherwise only the smallest of each is.
pub fn run() -> Result<()> {
    let submit_only = std::env::var_os("GALLIUM_NOOP").is_some_and(|value| value == "1");
    table::heading(&[
        "Workload",
        "Count",
        "Processor time",
        "Median frame",
        "99th percentile",
    ]);
    for (name, counts) in WORKLOADS {
        for &count in counts
            .iter()
            .take(if submit_only { counts.len() } else { 1 })
            .filter(|&&count| submit_only || count <= 20_000)
        {
            let workload = Workload::new(name, count, None)?;
            write_assets(&workload, name, count)?;
            let timed = if submit_only { 300 } else { 60 };
            let run = frames::run(&workload, WARM_UP + timed, false)?.0;
            let stamps = &run.stamps[WARM_UP - 1..];
            let frames = run.frame_times().split_off(WARM_UP - 1);
            let times = [
                (stamps[timed][1] - stamps[0][1]) / timed as u32,
                table::quantile(&frames, 0.5),
                table::quantile(&frames, 0.99),
            ];
            table::row(
                name,
                &[&[count.to_string()][..], &times.map(table::millis)].concat(),
            );
        }
    }
    Ok(())
}

/// How long a first frame takes that draws many images, each from a file of its own.
pub fn images() -> Result<()> {
    table::heading(&["Images", "First frame"]);
    [500, 5000, 15_000].into_iter().try_for_each(load_images)
}

fn load_images(count: usize) -> Result<()> {
    let workload = Workload::new("images", count, None)?;
    for index in 0..count {
        let image = format!(
            "(palette: {{'x': \"#{index:06x}\"}}, frames: {{\"all\": {:?}}})",
            ["xxxxxxxxxxxxxxxx"; 16]
        );
        std::fs::write(
            workload.files.assets.join(format!("{index}.pixels.ron")),
            image,
        )?;
    }
    let loading = median(|| {
        let mut stage = Stage::open(&workload.files, workload.files.options(Some(0)))?;
        let began = Instant::now();
        stage.draw(Vec::new()).map(|()| began.elapsed())
    })?;
    table::row(&count.to_string(), &[table::millis(loading)]);
    Ok(())
}

fn write_assets(workload: &Workload, name: &str, count: usize) -> std::io::Result<()> {
    let write =
        |file: &str, content: &[u8]| std::fs::write(workload.files.assets.join(file), content);
    match name {
        _ if name.ends_with("text") => write(
            "font.ttf",
            include_bytes!("../../plugin-api/assets/fonts/sans.otf"),
        ),
        "particles" => write(
            "particles.ron",
            br##"{"spark": (life: (50, 50), additive: true, color: ["#ffe080", "#ff400000"])}"##,
        ),
        "map" => {
            let rows = format!("{:?}", ["rrrrrrrrrrrrrrrrgggggggggggggggg"; 16]);
            write(
                "tiles.pixels.ron",
                format!(
                    r##"(palette: {{'r': "#a03030", 'g': "#30a030"}}, frames: {{"all": {rows}}})"##
                )
                .as_bytes(),
            )?;
            let tiles = (0..count * count)
                .map(|index| if index % 7 < 3 { "1" } else { "2" })
                .collect::<Vec<_>>()
                .join(",");
            let map = format!(
                r#"<map orientation="orthogonal" width="{count}" height="{count}" tilewidth="16" tileheight="16">
                <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
                <image source="tiles.pixels.ron" width="32" height="16"/></tileset>
                <layer name="ground" width="{count}" height="{count}"><data encoding="csv">{tiles}</data></layer></map>"#
            );
            write("world.tmx", map.as_bytes())
        }
        _ => Ok(()),
    }
}
