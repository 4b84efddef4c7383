//! Names match whether their accents are composed or not.

use crate::project::{Project, png, steps};
use jamjack_abi::assets::{Sheet, Spellings, kind};
use jamjack_abi::map::Map;
use jamjack_assets::{Folder, Named, load};
use std::collections::BTreeMap;

const COMPOSED: &str = "caf\u{e9}";
const APART: &str = "cafe\u{301}";
const BOTH_WAYS: [(&str, &str); 2] = [(COMPOSED, APART), (APART, COMPOSED)];

#[test]
fn a_name_finds_a_file_and_a_file_its_sheet() {
    for (stored, asked) in BOTH_WAYS {
        let project = Project::new()
            .with(&format!("{stored}/{stored}.png"), png(2, 1))
            .with(&format!("{stored}/{asked}.sheet.ron"), "(grid: (1, 1))");
        for name in [
            asked.into(),
            format!("{asked}/{stored}"),
            format!("{asked}/{asked}.png"),
        ] {
            assert_eq!(project.frames(&name).len(), 2);
        }
    }
}

#[test]
fn the_same_spelling_wins() {
    let files = BTreeMap::from([COMPOSED, APART].map(|name| (format!("{name}.png"), name.into())));
    let folder = Folder::in_memory(files);
    for name in [COMPOSED, APART] {
        let file = folder.find(name, &["png"]).unwrap().unwrap();
        assert_eq!(folder.read(file, 9).unwrap(), name.as_bytes());
    }
}

#[test]
fn a_reference_finds_a_file_and_counts_it_by_its_own_spelling() {
    for (stored, written) in BOTH_WAYS {
        let image = format!("{stored}/{stored}.png");
        let map = format!(
            r#"<map width="1" height="1" tilewidth="1" tileheight="1">
            <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{written}/{written}.png"/></tileset></map>"#
        );
        let project = Project::new().with(&image, png(2, 1)).with("a.tmx", map);
        for folder in [project.folder(), Folder::shallow(project.root())] {
            let loaded = load(&folder, kind::MAP, "a.tmx").unwrap();
            assert_eq!(folder.take_files_read(), ["a.tmx", &image]);
            let map: Map = postcard::from_bytes(&loaded.description).unwrap();
            load(&folder, kind::IMAGE, &map.images[0]).unwrap();
        }
    }
}

#[test]
fn names_within_a_file_match_and_a_game_is_given_their_spellings() {
    for (named, asked) in BOTH_WAYS {
        let sidecar = format!(
            r#"(grid: (1, 1), names: ["", "{named}"], animations: {{ "sip": (frames: ["{asked}"]) }})"#
        );
        let project = Project::new()
            .with("a.png", png(2, 1))
            .with("a.sheet.ron", sidecar);
        let ((sheet, spellings), _) = project.load::<(Sheet, Spellings)>(kind::IMAGE, "a");
        assert_eq!(steps(&sheet, "sip").0, [(1, 6)]);
        assert_eq!(spellings, [(asked.into(), named.into())]);
        assert_eq!(Named(vec![(named.into(), ())]).position(asked), Some(0));
    }
}
