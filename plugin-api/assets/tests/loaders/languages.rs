//! Fluent files, and the choice among them.

use crate::project::Project;
use intl_pluralrules::{PluralRuleType, PluralRules};
use jamjack_abi::assets::kind;
use jamjack_abi::text::{Languages, Messages, PLURAL_FORMS, Piece, plural_sample};

#[test]
fn a_player_gets_the_nearest_language_that_the_game_has() {
    let files = [
        "de.ftl",
        "text/en-GB.FTL",
        "pt.ftl",
        "pt-BR.ftl",
        "zh-Hans.ftl",
        "zh_Hant.ftl",
    ];
    let project = files
        .iter()
        .fold(Project::new(), |project, file| project.with(file, "a = b"));
    for (wanted, chosen) in [
        ("", "en-GB"),
        (",nl,de-AT,en", "de"),
        ("pt-PT", "pt"),
        ("pt_br", "pt-BR"),
        ("zh-TW", "zh_Hant"),
        ("zh", "zh-Hans"),
        ("C", "en-GB"),
    ] {
        assert_eq!(
            project.load::<Languages>(kind::LANGUAGES, wanted).0.chosen,
            chosen,
            "{wanted}"
        );
    }
}

#[test]
fn terms_and_references_are_filled_in() {
    let text = "-sword = { $case ->\n *[plain] меч\n [of] меча\n}\n  .gender = m\n\
        lost = { -sword.gender ->\n [m] Нет\n *[f] ?\n} { -sword(case: \"of\") }{ \"\\u0021\" }\nshout = { lost } { $who }\n  .hint = два\n   ряда";
    let Messages { messages, .. } = Project::new()
        .with("ru.ftl", text)
        .load(kind::MESSAGES, "ru")
        .0;
    let words = |text: &str| Piece::Text(text.into());
    assert_eq!(
        messages[1],
        (
            "shout".into(),
            vec![words("Нет меча! "), Piece::Value("who".into())]
        )
    );
    assert_eq!(messages[2], ("shout.hint".into(), vec![words("два\nряда")]));
}

#[test]
fn the_samples_give_every_number_its_plural_form() {
    // Cornish alone counts thousands apart.
    for language in PluralRules::get_locales(PluralRuleType::CARDINAL)
        .into_iter()
        .filter(|language| *language != "kw" && language.language.as_str().len() == 2)
    {
        let Messages { plurals, .. } = Project::new()
            .with(&format!("{language}.ftl"), "a = b")
            .load(kind::MESSAGES, &language.to_string())
            .0;
        let rules = PluralRules::create(language.clone(), PluralRuleType::CARDINAL).unwrap();
        for number in (0..1300).chain([20_000, 100_000, 1_000_001, 3_000_000]) {
            let form = PLURAL_FORMS[usize::from(plurals[0][plural_sample(number)])];
            assert_eq!(
                format!("{:?}", rules.select(number).unwrap()).to_lowercase(),
                form,
                "{number} in {language}"
            );
        }
    }
}

#[test]
fn mistakes_and_files_that_never_end_are_refused_with_their_place() {
    let doubling: String = (0..30)
        .map(|step| format!("m{step} = {{ m{0} }}{{ m{0} }}\n", step + 1))
        .collect();
    for (text, words) in [
        ("a = b\nc = { $", "en.ftl:2:"),
        ("a = ж\nb = { \"\\u00A»\" }", "en.ftl:2:13: Invalid unicode"),
        ("a = b\na = c", "en.ftl:2:1: \"a\" is here twice"),
        ("a = { name }", "a value is written { $name }"),
        ("a = { 1 ->\n  * }", "needs a default variant"),
        ("a = { b }\nb = { a }", "refers to itself"),
        ("a = { DATETIME($d) }", "DATETIME(...) is not supported"),
        (&format!("a = {}", "{".repeat(100_000)), "deep"),
        (&format!("{doubling}m30 = long enough"), "pass 8 MB"),
    ] {
        Project::new()
            .with("en.ftl", text)
            .refuses(kind::MESSAGES, "en", words);
    }
    Project::new().with("en/main.ftl", "a = b").refuses(
        kind::MESSAGES,
        "main",
        "name it for its language",
    );
}
