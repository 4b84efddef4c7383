//! `view`, into a file and in a window.

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use jamjack_tests::{Scratch, wav_samples};

const TILESET: &str =
    r#"<tileset name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;

fn picture_of(scratch: &Scratch, file: &str) -> RgbImage {
    scratch
        .run(&format!("view {file} --screenshot out.png"))
        .expect(0, &[]);
    scratch.picture("out.png")
}

/// A map of `columns` by 2 tiles, whose second row is flipped, with a tile object that covers its start.
fn map(tileset: &str, columns: usize) -> String {
    let cells = ["1", "2147483649"]
        .map(|tile| vec![tile; columns].join(","))
        .join(",");
    format!(
        r#"<map orientation="orthogonal" width="{columns}" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="{tileset}"/>
        <layer name="a" width="{columns}" height="2" parallaxx="0.5"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="b"><object id="1" gid="1" x="3" y="12" width="8" height="8"/></objectgroup></map>"#
    )
}

fn write_tileset(scratch: &Scratch, folder: &str) -> RgbImage {
    let path = scratch.write(format!("{folder}/t.tsx"), TILESET);
    let tile = RgbImage::from_fn(8, 8, |x, y| Rgb([x as u8 * 30, y as u8 * 30, 99]));
    tile.save(path.with_file_name("tiles.png")).unwrap();
    tile
}

#[test]
fn an_image_comes_out_exactly_at_its_own_size_over_black() {
    let scratch = Scratch::default();
    let color = |x: u32, y: u32| [x as u8, y as u8, (x * y % 251) as u8];
    let is_clear = |x: u32, y: u32| (x + y).is_multiple_of(5);
    let image = RgbaImage::from_fn(601, 515, |x, y| {
        let [red, green, blue] = color(x, y);
        Rgba([red, green, blue, if is_clear(x, y) { 0 } else { 255 }])
    });
    image.save(scratch.path("Été.PNG")).unwrap();
    let expected = RgbImage::from_fn(601, 515, |x, y| {
        Rgb(if is_clear(x, y) { [0; 3] } else { color(x, y) })
    });
    assert!(picture_of(&scratch, "Été.PNG") == expected);
    scratch
        .run("view Été.PNG --screenshot ./Été.PNG")
        .expect(1, &["which this command reads"]);
}

#[test]
fn an_animation_comes_out_as_its_first_frame() {
    let scratch = Scratch::default();
    let tile = write_tileset(&scratch, ".");
    scratch.write("tiles.sheet.ron", "(grid: (4, 2), origin: (1, 1))");
    let first = image::imageops::crop_imm(&tile, 0, 0, 4, 2).to_image();
    assert_eq!(picture_of(&scratch, "tiles.png"), first);
    assert_eq!(picture_of(&scratch, "tiles.sheet.ron"), first);
}

#[test]
fn a_font_of_one_letter_has_a_specimen() {
    let scratch = Scratch::default();
    write_tileset(&scratch, ".");
    scratch.write(
        "a.fnt",
        "info size=8\ncommon lineHeight=8 base=8 pages=1\npage id=0 file=\"tiles.png\"\n\
         char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n",
    );
    assert_eq!(picture_of(&scratch, "a.fnt").dimensions(), (960, 540));
}

#[test]
fn a_map_reaches_across_its_games_assets_and_no_further() {
    let scratch = Scratch::default();
    let tile = write_tileset(&scratch, "game/art/tilesets");
    scratch.write("game/art/maps/wide.tmx", map("../tilesets/t.tsx", 70));
    let expected = RgbImage::from_fn(560, 16, |x, y| {
        tile[(if y < 8 { x % 8 } else { 7 - x % 8 }, y % 8)]
    });
    let loose = scratch.run("view game/art/maps/wide.tmx --screenshot out.png");
    loose.expect(0, &["refers to files above it"]);
    assert!(scratch.picture("out.png") == expected);

    scratch.write(
        "game/game.ron",
        r#"Game(format: 1, id: "g", title: "G", size: (64, 64), assets: "art")"#,
    );
    assert_eq!(
        scratch
            .run("view game/art/maps/wide.tmx --screenshot in.png")
            .stderr,
        ""
    );
    assert!(scratch.picture("in.png") == expected);

    write_tileset(&scratch, "game");
    scratch.write("game/art/astray.tmx", map("../t.tsx", 1));
    let astray = scratch.run("view game/art/astray.tmx --screenshot astray.png");
    astray.expect(1, &["astray.tmx:2", "../t.tsx is outside", "game/art"]);
    assert!(!scratch.path("astray.png").exists());
}

#[test]
fn a_map_with_a_missing_tileset_comes_out_with_a_warning() {
    let scratch = Scratch::default();
    scratch.write("bare.tmx", map("gone.tsx", 1));
    scratch
        .run("view bare.tmx --screenshot out.png")
        .expect(0, &["warning: bare.tmx:2", "gone.tsx"]);
    assert_eq!(scratch.picture("out.png").dimensions(), (8, 16));
}

#[test]
fn a_sound_comes_out_at_its_own_length_and_level() {
    let scratch = Scratch::default();
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format,
    };
    let mut ramp = hound::WavWriter::create(scratch.path("ramp.wav"), spec).unwrap();
    (-500..500i16).for_each(|step| ramp.write_sample(step * 65).unwrap());
    ramp.finalize().unwrap();
    scratch.run("view ramp.wav --wav out.wav").expect(0, &[]);
    assert_eq!(
        wav_samples(&scratch.path("out.wav")),
        Vec::from_iter((-500..500).flat_map(|step| [step * 65; 2]))
    );

    scratch.write(
        "bar.song.ron",
        r#"(tempo: 120, tracks: {"a": ()}, patterns: {"p": {"a": "c d e f"}})"#,
    );
    scratch
        .run("view bar.song.ron --wav out.wav")
        .expect(0, &[]);
    let song = wav_samples(&scratch.path("out.wav"));
    assert_eq!(song.len(), 2 * 2 * 48_000);
    assert!(song.iter().any(|&sample| sample > 1000));
}

#[test]
fn what_cannot_be_shown_is_refused_with_the_cause() {
    let scratch = Scratch::default();
    RgbImage::new(4097, 1)
        .save(scratch.path("wide.png"))
        .unwrap();
    scratch.write(
        "torn.png",
        &std::fs::read(scratch.path("wide.png")).unwrap()[..20],
    );
    scratch.write("long.sfx.ron", "(hold: 1e9)");
    scratch.write("notes.txt", "");
    scratch.write("new.song.ron", "\r\n");
    let empty = |side: u32| {
        format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="64" tileheight="64"/>"#
        )
    };
    scratch.write("vast.tmx", empty(5000));
    for (arguments, cause) in [
        ("wide.png --screenshot out.png", "4096 pixels"),
        ("torn.png --screenshot out.png", "torn.png: "),
        ("vast.tmx --screenshot out.png", "320000x320000 pixels"),
        ("long.sfx.ron --wav out.wav", "hold"),
        ("long.sfx.ron --screenshot out.png", "use --wav"),
        ("wide.png --wav out.wav", "use --screenshot"),
        (
            "new.song.ron --wav out.wav",
            "new.song.ron: the file is empty",
        ),
        ("notes.txt", "must end in .png"),
        ("absent.png", "absent.png: "),
        ("wide.png", "add --screenshot or --wav"),
    ] {
        scratch
            .run(&format!("view {arguments}"))
            .expect(1, &[cause]);
    }
    assert!(!scratch.path("out.png").exists() && !scratch.path("out.wav").exists());
    scratch
        .run("view wide.png --screenshot out.png --wav out.wav")
        .expect(2, &[]);
}

#[test]
fn the_window_plays_animations_by_name_and_follows_the_file() {
    let scratch = Scratch::default();
    let art = |color: &str| {
        format!(
            r##"(origin: (0, 0), palette: {{'a': "#102030", 'b': "{color}"}}, frames: {{"a": ["a"], "b": ["b"]}},
            animations: {{"first": (frames: ["a"]), "second": (frames: ["b"])}})"##
        )
    };
    scratch.write("dot.pixels.ron", art("#405060"));
    let mut window = scratch.open("view dot.pixels.ron");
    window.shows(0x102030);
    window.xdotool("mousemove 400 300 key Down").shows(0x405060);
    scratch.replace("dot.pixels.ron", "(frames: ");
    window.line("dot.pixels.ron:1:");
    window.shows(0x405060);
    scratch.write("dot.pixels.ron", art("#708090"));
    window.shows(0x708090);
    assert_eq!(window.end_with("TERM"), Some(0));
}
