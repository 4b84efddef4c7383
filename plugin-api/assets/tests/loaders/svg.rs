//! SVG.

use crate::project::{CLEAR, Project, RED};
use jamjack_abi::assets::kind;

pub const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="3" height="1" viewBox="0 0 30 10">
<rect width="10" height="10" fill="red"/><rect x="10" width="10" height="10" fill="blue" opacity="0.2"/></svg>"#;

fn project(body: &str) -> Project {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="999" height="999">{body}</svg>"#);
    Project::new().with("a.svg", svg)
}

#[test]
fn it_is_drawn_at_its_own_size_with_straight_alpha() {
    let frames = Project::new().with("a.svg", SQUARE).frames("a");
    assert_eq!(frames, [[RED, [0, 0, 255, 51], CLEAR]]);
}

#[test]
fn what_would_be_left_out_is_refused_by_name() {
    let blurred = r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>
        <rect width="5" height="5" filter="url(#f)"/>"#;
    let patterned = r#"<pattern id="p" width="1" height="1"><rect width="1" height="1"/></pattern>
        <rect width="5" height="5" fill="url(#p)"/>"#;
    for (body, words) in [
        ("<text>Hi</text>", "text is not drawn; convert it to paths"),
        (r#"<image href="b.png"/>"#, "pictures are not drawn"),
        (blurred, "filters"),
        (patterned, "patterns"),
        ("<g>", "cannot be read as an SVG"),
    ] {
        project(body).refuses(kind::IMAGE, "a", words);
    }
}

#[test]
fn the_work_is_bounded_before_any_is_done() {
    let nested = "<g>".repeat(100_000);
    let covered = r#"<rect width="999" height="999"/>"#.repeat(2000);
    for body in [nested, covered] {
        project(&body).refuses(kind::IMAGE, "a", "too many shapes or groups");
    }
    let vast = SQUARE.replace(r#"width="3""#, r#"width="5000""#);
    Project::new()
        .with("a.svg", vast)
        .refuses(kind::IMAGE, "a", "5000x1");
}
