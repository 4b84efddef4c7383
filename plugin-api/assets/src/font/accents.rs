//! Which letter and which accent make each accented letter of Latin-1, Latin Extended-A, Greek and Cyrillic.

/// Where an accent goes on its letter.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Above,
    Below,
    /// Under the letter's right edge.
    Tail,
    /// After the letter.
    Beside,
}

/// An accent, its place, the letters that it makes, and the plain letters that they are made from.
pub(super) const COMPOSITIONS: &[(char, Place, &str, &str)] = &[
    ('`', Place::Above, "ÀÈÌÒÙàèìòù", "AEIOUaeıou"),
    (
        '´',
        Place::Above,
        "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźģ",
        "AEIOUYaeıouyCcLlNnRrSsZzg",
    ),
    (
        'ˆ',
        Place::Above,
        "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ",
        "AEIOUaeıouCcGgHhJȷSsWwYy",
    ),
    ('˜', Place::Above, "ÃÑÕãñõĨĩŨũ", "ANOanoIıUu"),
    ('¨', Place::Above, "ÄËÏÖÜäëïöüÿŸ", "AEIOUaeıouyY"),
    ('˚', Place::Above, "ÅåŮů", "AaUu"),
    ('¯', Place::Above, "ĀāĒēĪīŌōŪū", "AaEeIıOoUu"),
    ('˘', Place::Above, "ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIıOoUu"),
    ('˙', Place::Above, "ĊċĖėĠġİŻż", "CcEeGgIZz"),
    ('ˇ', Place::Above, "ČčĎĚěŇňŘřŠšŤŽž", "CcDEeNnRrSsTZz"),
    (
        '´',
        Place::Above,
        "ΆΈΉΊΌΎΏάέήίόύώЃЌѓќ",
        "ΑΕΗΙΟΥΩαεηιουωГКгк",
    ),
    ('¨', Place::Above, "ΪΫϊϋЁЇёї", "ΙΥιυЕІеı"),
    ('΅', Place::Above, "ΐΰ", "ιυ"),
    ('˘', Place::Above, "ЙЎйў", "ИУиу"),
    ('˝', Place::Above, "ŐőŰű", "OoUu"),
    (
        '¸',
        Place::Below,
        "ÇçĢĶķĻļŅņŖŗŞşŢţȘșȚț",
        "CcGKkLlNnRrSsTtSsTt",
    ),
    ('˛', Place::Tail, "ĄąĘęĮįŲų", "AaEeIiUu"),
    ('\'', Place::Beside, "ďľť", "dlt"),
    ('·', Place::Beside, "ŀ", "l"),
    ('J', Place::Beside, "Ĳ", "I"),
    ('j', Place::Beside, "ĳ", "i"),
    ('n', Place::Beside, "ŉ", "'"),
];
