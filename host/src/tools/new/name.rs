//! What a new game is called, going by its folder.

use crate::pack::names;

const MAX_ID: usize = 64;
/// Leaves room in an id for a prefix and a number.
const MAX_STEM: usize = MAX_ID - 10;
const MAX_TITLE: usize = 80;
/// Names that rustc keeps for itself.
const RESERVED: [&str; 9] = [
    "alloc",
    "core",
    "crate",
    "proc-macro",
    "proc_macro",
    "self",
    "std",
    "super",
    "test",
];

pub struct Name {
    /// The folder's name if that is a valid id, or else the nearest one.
    pub id: String,
    /// The id, if cargo will take it.
    pub package: String,
    pub title: String,
    /// The id that the folder would have given, if another game has it.
    pub avoided: Option<String>,
}

impl Name {
    /// As [`of`](Self::of), with an id that is not `taken`: a game's saves and its place in the library go by it.
    pub fn avoiding(taken: &[&str], folder: &str, lock: &str) -> Self {
        let wanted = Self::of(folder, lock);
        if !taken.contains(&&*wanted.id) {
            return wanted;
        }
        let stem = &wanted.id[..wanted.id.len().min(MAX_STEM)];
        let mut id = format!("my-{stem}");
        let mut number = 1;
        while taken.contains(&&*id) {
            number += 1;
            id = format!("my-{stem}-{number}");
        }
        Self {
            avoided: Some(wanted.id),
            ..Self::of(&id, lock)
        }
    }

    /// `lock` is a Cargo.lock with the packages whose names are taken.
    pub fn of(folder: &str, lock: &str) -> Self {
        let is_id = jamjack_assets::manifest::check_id(folder).is_ok();
        let ascii = deunicode::deunicode(folder).to_ascii_lowercase();
        let words = Vec::from_iter(
            ascii
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty()),
        );
        if words.is_empty() {
            return Self::of("game", lock);
        }
        let (mut id, title): (String, String) = if is_id {
            let capitalised = words
                .iter()
                .map(|word| word[..1].to_ascii_uppercase() + &word[1..]);
            (folder.into(), Vec::from_iter(capitalised).join(" "))
        } else {
            let title = folder
                .trim()
                .chars()
                .filter(|c| !c.is_control())
                .take(MAX_TITLE);
            (
                words.join("-").chars().take(MAX_ID).collect(),
                title.collect(),
            )
        };
        if names::check(&id).is_err() {
            id.insert_str(0, "my-");
        }
        let taken = RESERVED.contains(&&*id) || lock.contains(&format!("name = \"{id}\"\n"));
        let unusable = taken || id.starts_with(|c: char| c.is_ascii_digit());
        Self {
            package: if unusable {
                format!("game-{id}")
            } else {
                id.clone()
            },
            id,
            title,
            avoided: None,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_folder_gives_a_valid_id_and_package() {
        let cases = [
            ("my_game", ["my_game", "my_game", "My Game"]),
            (
                "Crème Brûlée!",
                ["creme-brulee", "creme-brulee", "Crème Brûlée!"],
            ),
            ("2048", ["2048", "game-2048", "2048"]),
            ("serde", ["serde", "game-serde", "Serde"]),
            ("test", ["test", "game-test", "Test"]),
            ("aux", ["my-aux", "my-aux", "Aux"]),
            ("!!!", ["game", "game", "Game"]),
        ];
        for (folder, expected) in cases {
            let name = super::Name::of(folder, "name = \"serde\"\n");
            assert_eq!([name.id, name.package, name.title], expected);
        }
    }
}
