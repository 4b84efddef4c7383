//! The song notation, its timing and its messages.

use crate::listen::*;
use jamjack_sound::Mixer;

/// Silent between notes, and at full level from a note's first frame.
const BLIP: &str = "instrument: Sine, attack: 0, release: 0, gate: 0.25";

/// The frames at which sound follows silence.
fn onsets(stereo: &[f32]) -> Vec<usize> {
    let heard: Vec<usize> = (0..stereo.len() / 2)
        .filter(|at| stereo[2 * at].abs() > 1e-4)
        .collect();
    heard
        .iter()
        .take(1)
        .copied()
        .chain(
            heard
                .windows(2)
                .filter(|two| two[1] - two[0] > 100)
                .map(|two| two[1]),
        )
        .collect()
}

/// A song of sine waves on track `t`.
fn patterns(rest: &str) -> Vec<u8> {
    song(&format!(
        r#"(tracks: {{"t": (instrument: Sine, gate: 1), "u": ()}}, {rest})"#
    ))
    .to_bytes()
}

#[test]
fn notes_start_on_their_exact_frames() {
    let text = solo_text(
        r#"reverb: 0, tempo: 133, time: "6/8 2/4","#,
        BLIP,
        "a:4. a:8 a a | a:4t a a",
    );
    let stereo = song(&text).render();
    let beats = [0.0, 1.5, 2.0, 2.5, 3.0, 3.0 + 2.0 / 3.0, 3.0 + 4.0 / 3.0];
    assert_eq!(
        onsets(&stereo),
        beats.map(|beat| frames(beat * 60.0 / 133.0))
    );
    assert_eq!(stereo.len(), 2 * frames(5.0 * 60.0 / 133.0));
}

#[test]
fn swing_and_tempo_changes_move_notes() {
    let text = format!(
        r#"(reverb: 0, swing: 0.5, time: "1/4", tracks: {{"t": ({BLIP})}},
            patterns: {{"a": {{"tempo": "120 60", "t": "a:8 a | %*2"}}}})"#
    );
    assert_eq!(
        onsets(&song(&text).render()),
        [0.0, 0.375, 0.5, 1.25, 1.5, 2.25].map(frames)
    );
}

#[test]
fn short_forms_mean_their_long_forms() {
    let pairs = [
        ("c5:8 d e:4 r f", "c5:8 d5:8 e5:4 r:4 f5:4"),
        ("(c e5)*2", "c4 e5 c4 e5"),
        ("c:8*4 [C E]:2", "c:8 c c c [c e]:2"),
        ("c d5 e:2 | %*2", "c d5 e:2 | c4:4 d5 e:2 | c4:4 d5 e:2"),
        ("c:4. -:8 - r r r", "c:2+8 r:4."),
        ("| r*2 | db:1 |", "r:1 | r:2 r | c#:1"),
        ("@p < c c c @mf c", "@40 c @50 c @60 c @70 c"),
        ("@50 c! c? c:2'", "@61 c @30 c @50 c r"),
    ];
    for (short, long) in pairs {
        assert!(
            solo("gate: 1", short).to_bytes() == solo("gate: 1", long).to_bytes(),
            "{short}"
        );
    }
}

#[test]
fn arrangements_mean_their_written_out_forms() {
    let written = |notes: &str| patterns(&format!(r#"patterns: {{"a": {{{notes}}}}}"#));
    let ordered =
        patterns(r#"patterns: {"a-1": {"t": "c:1"}}, order: ["a-1", "a-1+2*2", "a-1-1"]"#);
    assert_eq!(ordered, written(r#""t": "c:1 | d | d | b3""#));
    let tied = patterns(r#"patterns: {"a": {"t": "c:1"}, "b": {"t": "-:1"}, "c": {"t": "-:2 d"}}"#);
    assert_eq!(tied, written(r#""t": "c:1 | - | -:2 d""#));
    let like = patterns(
        r#"patterns: {"a": {"t": "c:1", "u": "g:1"}, "b": {"like": "a", "u": "e:1 | f"}}"#,
    );
    assert_eq!(like, written(r#""t": "c:1 | c | c", "u": "g:1 | e | f""#));
}

#[test]
fn the_pedal_holds_notes_until_it_changes() {
    let stereo = solo("instrument: Piano", "ped a4 r r r | ped r e5 up r r").render();
    assert!(amplitude(span(&stereo, 1.7, 1.9), 440.0) > 0.002);
    assert!(amplitude(span(&stereo, 2.6, 2.8), 440.0) < 0.0001);
    assert!(peak(span(&stereo, 3.7, 4.0)) < 0.0001);
    let automatic = solo("instrument: Piano, pedal: true", "a4 r r r | r e5 up r r");
    assert_eq!(automatic.render(), stereo);
}

#[test]
fn a_loop_sounds_as_if_it_were_written_out_with_its_intro_once() {
    let text = |order| {
        format!(
            r#"(tempo: 360, tracks: {{"t": (instrument: Bell, echo: 0.5)}}, intro: ["in"], order: ["{order}"],
                patterns: {{"in": {{"t": "g:1"}}, "a": {{"t": "c5:1"}}}})"#
        )
    };
    let mut mixer = Mixer::new();
    mixer.set_music(Some(&held("a", &song(&text("a")))), 0.0);
    let looped = run(&mut mixer, 3.0);
    let written = song(&text("a*4")).render();
    let difference: Vec<f32> = looped[160..]
        .iter()
        .zip(&written)
        .map(|(a, b)| a - b)
        .collect();
    assert!(peak(&difference) < 1e-6 && peak(&looped) > 0.05);
}

#[test]
fn a_loop_point_inside_a_block_keeps_exact_time() {
    let sound = song(&solo_text(
        r#"reverb: 0, tempo: 397, time: "1/4","#,
        BLIP,
        "a",
    ));
    let mut mixer = Mixer::new();
    let length = sound.render().len() / 2;
    mixer.set_music(Some(&held("a", &sound)), 0.0);
    assert_eq!(
        onsets(&run(&mut mixer, 1.0)),
        [0, 1, 2, 3, 4, 5, 6].map(|turn| 80 + turn * length)
    );
}

#[test]
fn a_song_that_does_not_repeat_rings_out_and_stays_over() {
    let sound = song(&solo_text("repeat: false, tempo: 480,", "", "c d e f"));
    let once = sound.render();
    assert!(peak(span(&once, 0.7, 0.8)) > 0.001 && peak(&once[once.len() - 1000..]) < 0.0003);
    let mut mixer = Mixer::new();
    for second in 0..5 {
        mixer.set_music(Some(&held("a", &sound)), 0.0);
        assert_eq!(peak(&run(&mut mixer, 1.0)) > 0.02, second == 0);
    }
}

#[test]
fn a_wrong_bar_is_named_and_located() {
    let text = "(tracks: {\"t\": ()}, patterns: {\r\n\"é\": {\"t\": \"c:1 |\r\n  c:2 d:4.\"}})";
    assert_eq!(
        try_load("a.song.ron", text).unwrap_err().to_string(),
        "a.song.ron:3:3: pattern \"é\", track \"t\", bar 2: the notes add up to 7/8, but the bar holds 8/8; add notes or rests"
    );
}

#[test]
fn other_mistakes_are_named() {
    let cases = [
        (
            "",
            "",
            "r*2 | c h c c",
            "track \"t\", bar 3: expected a note such as c, f#4 or bb3:8, or `r` for a rest, but found `h`",
        ),
        ("", "", "c:11", "after `:` write a length"),
        ("", "", "(c d | e f)", "expected `)` before the bar line"),
        ("", "", "c4,d4", "expected a space after `c4`"),
        ("", "", "< c:1", "needs a velocity after it"),
        ("", "", "% | c:1", "`%` needs a bar before it"),
        (
            "",
            "",
            "(((ped)*1000)*1000)*1000",
            "too many notes and repeats",
        ),
        (
            "tempo: 600,",
            "",
            "[c d e f g a b]:128*128 | %",
            "notes start within a tenth",
        ),
        (
            "",
            "instrument: Drums",
            "a:1",
            "expected a drum (hat, open, kick",
        ),
        (
            "",
            "pan: 2",
            "c:1",
            "track \"t\": `pan` is 2; it must be from -1 to 1",
        ),
        (
            r#"order: ["b"],"#,
            "",
            "c:1",
            "there is no pattern \"b\"; the song has [\"a\"]",
        ),
        (
            r#"order: ["a+99"],"#,
            "",
            "c:1",
            "bar 1: moved by 99 semitones",
        ),
        (r#"order: ["a*1000"],"#, "", "c:1", "15 minutes"),
        (
            r#"time: "4/5","#,
            "",
            "c:1",
            "`4/5` is not a time signature",
        ),
        (
            r#"time: "12/8","#,
            "",
            "c:1 d:4.+4",
            "add up to 13/8, but the bar holds 12/8",
        ),
    ];
    for (settings, track, notes, expected) in cases {
        assert_refused("a.song.ron", solo_text(settings, track, notes), expected);
    }
    assert_refused(
        "a.song.ron",
        r#"(patterns: {"a": {}, "a": {}})"#,
        "\"a\" is here twice",
    );
    let crowd: String = (0..1001)
        .map(|index| format!("\"{index}\": {{}},"))
        .collect();
    assert_refused(
        "a.song.ron",
        format!("(patterns: {{{crowd}}})"),
        "at most 1000 patterns",
    );
    assert_refused(
        "a.song.ron",
        r#"(patterns: {"a": {"x": "c"}})"#,
        "there is no track \"x\"",
    );
}

#[test]
fn documented_examples_load_and_songs_are_at_the_usual_level() {
    let examples: Vec<_> = include_str!("../../../../docs/sound.md")
        .split("```ron\n// ")
        .skip(1)
        .collect();
    assert_eq!(examples.len(), 5);
    for example in examples {
        let (file, text) = example
            .split("```")
            .next()
            .unwrap()
            .split_once('\n')
            .unwrap();
        let stereo = try_load(file, text).unwrap().render();
        assert!(peak(&stereo) < 0.9, "{file}");
        assert_near(
            decibels(&stereo),
            -18.0,
            if file.ends_with("song.ron") { 1.5 } else { 5.0 },
        );
    }
}
