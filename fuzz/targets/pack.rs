//! `.jam` files.

#![no_main]

use jamjack::pack::visit;
use jamjack_native::Home;
use jamjack_native::files::Scratch;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = jamjack_fuzz::write("fuzz.jam", bytes);
    let folder = file.parent().unwrap();
    _ = visit(
        &file,
        &Home::at(folder.join("home")),
        &Scratch::within(folder).unwrap(),
    );
    let left = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    assert_eq!(left.filter(|name| name != "home").count(), 1);
});
