//! serde's own attributes.

use crate::*;

fn seven() -> u8 {
    7
}

types! {
    #[serde(rename = "Hero")] struct Before { vel: u8, hp: u8 }
    enum Mood { Calm, Angry(u8), Lost { since: u8 }, Torn(u8, u8) }
    struct Body { hp: u8, mood: Vec<Mood> }
}

#[test]
fn default_alias_rename_and_skip() {
    types! {
        #[serde(deny_unknown_fields)]
        struct Hero {
            #[serde(alias = "vel")] speed: u8,
            #[serde(default = "seven")] lives: u8,
            #[serde(skip)] cache: u8,
            #[serde(rename = "hp")] health: u8,
        }
    }
    let hero = |speed, lives, health| Hero {
        speed,
        lives,
        cache: 0,
        health,
    };
    check(
        Before { vel: 1, hp: 2 },
        Some(hero(9, 9, 9)),
        hero(1, 7, 2),
        &[],
        &["it.lives"],
    );
    unchanged(hero(1, 2, 3));
}

#[test]
fn a_field_left_out_on_purpose_is_not_new() {
    types! {
        struct Hero {
            #[serde(skip_serializing_if = "Option::is_none")] hat: Option<u8>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] bag: Vec<u8>,
        }
    }
    unchanged(vec![
        Hero {
            hat: Some(1),
            bag: vec![],
        },
        Hero {
            hat: None,
            bag: vec![2],
        },
    ]);
    unchanged(Hero {
        hat: None,
        bag: vec![],
    });
}

#[test]
fn transparent_and_try_from() {
    types! {
        #[serde(transparent)] struct Id { raw: u8 }
        #[serde(try_from = "u8")] struct Even(u8);
    }
    impl TryFrom<u8> for Even {
        type Error = &'static str;
        fn try_from(value: u8) -> Result<Self, Self::Error> {
            if value.is_multiple_of(2) {
                Ok(Self(value))
            } else {
                Err("odd")
            }
        }
    }
    kept(4, Id { raw: 4 });
    check(
        vec![2, 3, 4],
        None,
        vec![Even(2), Even(0), Even(4)],
        &["it[]"],
        &[],
    );
}

#[test]
fn flatten() {
    types! {
        struct Hero<B> { vel: u8, #[serde(flatten)] body: B }
        struct Grown { hp: String, mood: Vec<Mood>, tired: bool }
    }
    let mood = vec![
        Mood::Calm,
        Mood::Angry(1),
        Mood::Lost { since: 2 },
        Mood::Torn(3, 4),
    ];
    let hero = Hero {
        vel: 1,
        body: Body {
            hp: 2,
            mood: mood.clone(),
        },
    };
    unchanged(hero.clone());
    let grown = Hero {
        vel: 1,
        body: Grown {
            hp: String::new(),
            mood,
            tired: false,
        },
    };
    check(
        vec![hero.clone(), hero],
        None,
        vec![grown.clone(), grown],
        &["it[].hp"],
        &["it[].tired"],
    );
    let flattened = Hero {
        vel: 1,
        body: Body {
            hp: 2,
            mood: vec![],
        },
    };
    check(
        Before { vel: 1, hp: 2 },
        None,
        flattened.clone(),
        &[],
        &["it.mood"],
    );
    kept(flattened, Before { vel: 1, hp: 2 });
}

#[test]
fn internally_tagged() {
    types! {
        #[serde(tag = "type")] enum Old { Idle, Walk { speed: u8, to: u8 }, Gone { speed: u8 } }
        #[serde(tag = "type")] enum New { Walk { speed: f32, to: String, run: bool }, Idle }
    }
    let old = vec![
        Old::Walk { speed: 2, to: 1 },
        Old::Gone { speed: 3 },
        Old::Idle,
    ];
    unchanged(old.clone());
    let walk = |speed| New::Walk {
        speed,
        to: "home".into(),
        run: true,
    };
    let new = vec![walk(2.0), walk(9.0), New::Idle];
    check(
        old,
        Some(vec![walk(9.0)]),
        new,
        &["it[].to", "it[]"],
        &["it[].run"],
    );
    let made_up = New::Walk {
        speed: 0.0,
        to: String::new(),
        run: false,
    };
    check(
        vec![Old::Gone { speed: 3 }, Old::Idle],
        None,
        vec![made_up, New::Idle],
        &["it[]"],
        &[],
    );
}

#[test]
fn adjacently_tagged_and_untagged() {
    types! {
        #[serde(tag = "t", content = "c")] enum Act { Idle, Say(String), Go { x: u8 }, Hit(u8, u8) }
        #[serde(untagged)] enum Loot { Coins(u8), Body(Body), Maybe(Option<String>) }
    }
    unchanged(vec![
        Act::Idle,
        Act::Say("hi".into()),
        Act::Go { x: 1 },
        Act::Hit(1, 2),
    ]);
    unchanged(vec![
        Loot::Coins(1),
        Loot::Body(Body {
            hp: 1,
            mood: vec![Mood::Calm],
        }),
        Loot::Maybe(None),
    ]);
    types! {
        #[serde(tag = "t", content = "c", rename = "Act")] enum Next { Idle, Go { x: f32, y: f32 }, Shout(String) }
    }
    let old = vec![Act::Go { x: 1 }, Act::Say("hi".into())];
    let new = vec![Next::Go { x: 1.0, y: 0.0 }, Next::Idle];
    let restored = migrate(old, Some(vec![Next::Idle]));
    assert_eq!(
        (restored.value, restored.reset),
        (new, vec!["it[]".to_owned()])
    );
    check(
        vec![4, 300],
        None,
        vec![Loot::Coins(4), Loot::Coins(0)],
        &["it[]"],
        &[],
    );
}

#[test]
fn buffered_forms_print_as_ron_that_reads_back() {
    types! {
        struct Hero { vel: u8, #[serde(flatten)] body: Body }
        #[serde(tag = "type")] enum Inner { Idle, Walk { speed: f32 } }
        #[serde(tag = "t", content = "c")] enum Beside { Idle, Say(String) }
        #[serde(untagged)] enum Bare { Coins(u8), Hero(Before) }
    }
    let value = (
        Hero {
            vel: 1,
            body: Body {
                hp: 2,
                mood: vec![],
            },
        },
        [Inner::Idle, Inner::Walk { speed: 1.0 }],
        [Beside::Idle, Beside::Say("hi".into())],
        [Bare::Coins(1), Bare::Hero(Before { vel: 1, hp: 2 })],
    );
    assert_eq!(
        ron::from_str(&jamjack_state::to_ron(&bytes(&value)).unwrap()),
        Ok(value)
    );
}
