//! Version 1.0 is frozen: each test describes part of the ABI, and compares that with a file beside it.
//!
//! A failure means that games which have shipped would break. Undo the change, and see docs/abi.md for how
//! to extend the ABI. Nothing updates these files.

macro_rules! listed {
    ($($constant:expr,)*) => { [$(format!("{} = {:?}", stringify!($constant), $constant)),*] };
}

mod constants;
mod descriptions;
mod layouts;
mod wasm;

#[track_caller]
fn assert_frozen(now: &[String], frozen: &str) {
    for (index, frozen) in frozen.lines().enumerate() {
        assert_eq!(
            now.get(index).map(String::as_str),
            Some(frozen),
            "line {} has changed",
            index + 1
        );
    }
    assert_eq!(now[frozen.lines().count()..], [""; 0], "these are new");
}
