//! Markup, shaped text and translations, as a game sees them.

mod stage;

use jamjack_api::prelude::*;
use jamjack_harness::{CountingAllocator, Harness};
use stage::{DRAW, Stage, UPDATE, stage};
use std::fmt::Display;
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const EN: &str = "-game = Frog\ntitle = { -game } of { $name }\nonly = English\n\
    coins = { $n ->\n [0] none\n [one] a coin\n *[other] { $n } coins\n}\n\
    place = { NUMBER($n, type: \"ordinal\") ->\n [one] st\n [two] nd\n [few] rd\n *[other] th\n}\n";
const RU: &str =
    "\u{feff}coins = { $n ->\r\n [one] монета\r\n [few] монеты\r\n *[many] монет\r\n}\r\n";

fn town() -> (Harness<Stage>, TempDir) {
    stage(&[
        (
            "arabic.ttf",
            include_bytes!("../../../examples/dialogue/assets/arabic.ttf"),
        ),
        (
            "coin.pixels.ron",
            include_bytes!("../../../examples/dialogue/assets/coin.pixels.ron"),
        ),
        ("sans.font.ron", br#"(fallbacks: ["arabic"])"#),
        ("en.ftl", EN.as_bytes()),
        ("ru.ftl", RU.as_bytes()),
        ("ar.ftl", "title = { $name } يا".as_bytes()),
    ])
}

fn draw(scene: fn(&mut Canvas)) {
    DRAW.set(scene);
    town().0.draw();
}

/// Each letter that is drawn, from the top and then from the left, and where its middle is.
fn letters(canvas: &mut Canvas, text: impl Display, style: TextStyle) -> Vec<(char, Vec2)> {
    let mut letters = Vec::new();
    canvas
        .text(Vec2::ZERO, text)
        .style(style)
        .each_letter(|letter| letters.push((letter.character, letter.position)));
    letters
}

fn lines(canvas: &mut Canvas, text: impl Display, style: TextStyle) -> Vec<String> {
    let letters = letters(canvas, text, style);
    letters
        .chunk_by(|a, b| a.1.y == b.1.y)
        .map(|line| line.iter().map(|letter| letter.0).collect())
        .collect()
}

#[test]
fn tags_change_neither_kerning_nor_wrapping() {
    draw(|canvas| {
        let plain = "AVATAR To  Wave, you travellers\n\nof unbelievably long words ";
        let tagged = "A<color=red>V</color>ATAR T<wave>o  Wave, y</>ou travellers\n\nof <shake>unbelievably long words ";
        for width in (10..260).step_by(7) {
            let style = TextStyle::new()
                .wrap(width as f32)
                .tracking(0.5)
                .leading(1.3);
            let sizes = [
                canvas.assets.measure(plain, style),
                canvas.assets.measure(canvas.markup(tagged), style),
            ];
            assert!(
                sizes[0].abs_diff_eq(sizes[1], 0.001),
                "{sizes:?} in {width}"
            );
        }
    });
}

#[test]
fn a_span_has_its_own_colour_font_and_size_and_a_sprite_its_room() {
    draw(|canvas| {
        let mut colors = Vec::new();
        let text = canvas.markup("a<color=gold>b<color=#0000ff>c</>d</color>e");
        canvas
            .text(Vec2::ZERO, text)
            .color(Color::PINK)
            .each_letter(|letter| colors.push(letter.color));
        assert_eq!(
            colors,
            [
                Color::PINK,
                Color::GOLD,
                Color::hex(0xff),
                Color::GOLD,
                Color::PINK
            ]
        );

        let measure = |text: &dyn Display| canvas.assets.measure(text, TextStyle::new());
        assert_eq!(measure(&canvas.markup("<font=pixel>Hi")).x, 8.0);
        assert_eq!(measure(&canvas.markup("<size=32>Hi")), 2.0 * measure(&"Hi"));
        assert_eq!(measure(&canvas.markup("<sprite=coin>")).x, 18.0);
    });
}

#[test]
fn reveal_counts_letters_and_a_sprite_or_a_prompt_as_one() {
    draw(|canvas| {
        let text = || canvas.markup("<wave>a</wave><sprite=coin>{confirm}\né");
        assert_eq!(text().letters(), 5);
        let text = text().to_string();
        for (count, expected) in [
            (0, ""),
            (1, "a"),
            (3, "a\u{fffc}Key"),
            (4, "a\u{fffc}Key"),
            (5, "a\u{fffc}Keyé"),
        ] {
            let mut shown = String::new();
            canvas
                .text(Vec2::ZERO, &text)
                .reveal(count)
                .each_letter(|letter| shown.push(letter.character));
            assert_eq!(shown, expected);
        }
    });
}

#[test]
fn what_a_player_types_is_never_markup() {
    draw(|canvas| {
        let typed = "<wave>{confirm}<<";
        assert_eq!(lines(canvas, typed, TextStyle::new()), [typed]);
        let text = canvas.markup("1 < 2 <<b {{ {name}").with("name", typed);
        assert_eq!(
            lines(canvas, text, TextStyle::new()),
            [format!("1 < 2 <b {{ {typed}")]
        );
    });
    UPDATE.set(|tick, noted| noted.extend(tick.input.typed().chars().map(u64::from)));
    assert_eq!(town().0.type_text("\u{fdd0}").type_text("a").game().0, [97]);
}

#[test]
#[should_panic(
    expected = "the tag <colour=red> is unknown (write << for the sign itself); did you mean \"color\"?"
)]
fn a_mistaken_tag_is_reported() {
    draw(|canvas| _ = canvas.text(Vec2::ZERO, canvas.markup("<colour=red>a</colour>")));
}

#[test]
#[should_panic(expected = "the font \"pixel\" has no あ (U+3042)")]
fn a_missing_glyph_is_reported() {
    draw(|canvas| _ = canvas.text(Vec2::ZERO, "aあ").font("pixel"));
}

#[test]
fn composed_or_not_and_with_invisible_characters_a_word_is_the_same() {
    draw(|canvas| {
        for font in ["sans", "pixel", "tiny"] {
            let measure = |text| canvas.assets.measure(text, TextStyle::new().font(font));
            for (a, b) in [
                ("cafe\u{301} office", "café office"),
                ("♥\u{fe0f}", "♥"),
                ("m\u{200b}n", "mn"),
                ("им\u{ad}и\u{306}", "имй"),
            ] {
                assert!(measure(a).abs_diff_eq(measure(b), 0.001), "{a:?} in {font}");
            }
        }
    });
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks() {
    draw(|canvas| {
        let style = TextStyle::new().font("pixel");
        let narrow = style.wrap(canvas.assets.measure("a soft-", style).x);
        assert_eq!(
            lines(canvas, "a soft\u{ad}ly", narrow),
            ["a soft\u{ad}", "ly"]
        );
        assert_eq!(
            canvas.assets.measure("a soft\u{ad}ly", narrow).x,
            canvas.assets.measure("a soft-", style).x
        );
    });
}

#[test]
fn right_to_left_text_is_ordered_by_the_line_and_starts_at_the_right() {
    draw(|canvas| {
        assert_eq!(
            lines(canvas, "ab سم 12 cd", TextStyle::new()),
            ["ab 12 مس cd"]
        );
        assert_eq!(
            lines(canvas, "سم ab cd جد", TextStyle::new().wrap(55.0)),
            ["ab مس", "دج cd"]
        );
        let area = canvas.text(Vec2::ZERO, "سم").column(100.0).bounds();
        assert!(area.min.x > 70.0 && (area.max.x - 100.0).abs() < 0.001);
        let joined = canvas
            .assets
            .measure(canvas.markup("س<color=red>م"), TextStyle::new());
        assert_eq!(joined, canvas.assets.measure("سم", TextStyle::new()));
    });
}

#[test]
fn messages_have_terms_plurals_and_a_default_language() {
    let (mut run, _project) = town();
    let say = |run: &Harness<Stage>, key, n: i64| {
        run.tick()
            .assets
            .say(key)
            .with("n", n)
            .with("name", "Z")
            .to_string()
    };
    assert_eq!(
        [0, 1, 2].map(|n| say(&run, "coins", n)),
        ["none", "a coin", "2 coins"]
    );
    assert_eq!(
        [1, 12, 23, 1002].map(|n| say(&run, "place", n)),
        ["st", "th", "rd", "nd"]
    );
    assert_eq!(say(&run, "title", 0), "Frog of Z");
    run.set_language("ru-RU");
    assert_eq!(
        [1, 3, 11, -21, 5012, 1_000_002].map(|n| say(&run, "coins", n)),
        ["монета", "монеты", "монет", "монета", "монет", "монеты"]
    );
    assert_eq!(
        (&*say(&run, "only", 0), &*run.tick().assets.language()),
        ("English", "ru")
    );
    assert!(
        !run.tick().assets.is_right_to_left()
            && run.set_language("ar").tick().assets.is_right_to_left()
    );
}

#[test]
#[should_panic(expected = "en.ftl has no message \"titel\"; did you mean \"title\"?")]
fn a_missing_message_is_reported() {
    draw(|canvas| _ = canvas.text(Vec2::ZERO, canvas.say("titel")));
}

#[test]
fn a_steady_frame_of_all_this_allocates_nothing() {
    DRAW.set(|canvas| {
        let title = canvas.say("title").language("ar").with("name", 7);
        canvas
            .text(
                Vec2::ZERO,
                format_args!("{title} {}", canvas.markup("<wave>{up}<sprite=coin>")),
            )
            .wrap(50.0)
            .outline(Color::RED, 1.0);
        canvas.text(Vec2::ZERO, canvas.say("coins").language("ru").with("n", 2));
    });
    let (mut run, _project) = town();
    assert!(run.draw() > 12);
    run.assert_no_allocation(|run| _ = run.draw());
}
