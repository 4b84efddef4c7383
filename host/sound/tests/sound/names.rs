//! Which file a name means, where there are several.

use crate::files::{ENCODED, OTHERS};
use crate::midi::duet;
use jamjack_assets::Folder;
use jamjack_sound::load;

fn folder(files: &[(&str, &[u8])]) -> Folder {
    let files = files
        .iter()
        .map(|&(file, bytes)| (file.into(), bytes.into()));
    Folder::in_memory(files.collect())
}

fn file_for(folder: &Folder, name: &str) -> Vec<String> {
    load(folder, name).unwrap();
    folder.take_files_read()
}

#[test]
fn a_name_means_a_recording_before_its_source() {
    let folder = folder(&[
        ("music/tune.ogg", ENCODED[1].1),
        ("tune.mid", &duet()),
        ("tune.mod", b"not even a module"),
        ("tune.opus", OTHERS[0].1),
        ("voice.opus", OTHERS[0].1),
        ("jump.mid", &duet()),
    ]);
    assert_eq!(file_for(&folder, "tune"), ["music/tune.ogg"]);
    assert_eq!(file_for(&folder, "tune.mid"), ["tune.mid"]);
    assert_eq!(file_for(&folder, "voice"), ["voice.opus"]);
    // A file of any format comes before a preset.
    assert_eq!(file_for(&folder, "jump"), ["jump.mid"]);
    assert!(file_for(&folder, "hit").is_empty());
}

#[test]
fn a_name_whose_only_file_is_of_another_kind_says_how_to_convert_it() {
    let error = load(&folder(&[("tune.m4a", b"")]), "tune").unwrap_err();
    assert_eq!(error.file, "tune.m4a");
    assert!(error.cause.contains(r#"ffmpeg -i "tune.m4a""#));
}
