//! Finds a shader's parameters and images. Each `uniform` becomes a plain global, which the entry point sets.

use crate::Mistake;
use jamjack_abi::assets::Shader;
use jamjack_abi::compose::MAX_VALUES;
use pp_rs::pp::Preprocessor;
use pp_rs::token::{Punct, Token, TokenValue};
use std::fmt::Write;

const MAX_TOKENS: usize = 100_000;
const MAX_NESTING: usize = 64;
const MAX_MARGIN: u64 = 32;
/// Starts every name of the host's.
const RESERVED: &str = "jj_";
/// The parameters that every shader has, in the order of their values.
const STANDARD: [&str; 2] = ["iTime", "iMouse"];
const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
/// The types that a parameter may have, and what takes each from a `vec4`.
const TYPES: [(&str, &str); 6] = [
    ("float", ".x"),
    ("int", ".x"),
    ("bool", ".x"),
    ("vec2", ".xy"),
    ("vec3", ".xyz"),
    ("vec4", ""),
];

struct Parameter {
    name: String,
    /// One of [`TYPES`].
    kind: (&'static str, &'static str),
    first: usize,
    /// If it is an array.
    length: Option<usize>,
}

#[derive(Default)]
pub struct Declarations {
    /// The shader without its `uniform`s, with all else where it was.
    pub text: String,
    pub margin: u32,
    pub reads_source: bool,
    parameters: Vec<Parameter>,
    images: Vec<(String, u32)>,
}

fn word(token: &Token) -> Option<&str> {
    match &token.value {
        TokenValue::Ident(word) => Some(word),
        _ => None,
    }
}

fn number(token: &Token) -> Option<u64> {
    match &token.value {
        TokenValue::Integer(integer) => Some(integer.value),
        _ => None,
    }
}

fn mistake(token: &Token, cause: impl ToString) -> Mistake {
    Mistake {
        offset: Some(token.location.start as usize),
        ..Mistake::new(cause)
    }
}

/// How a token changes the depth of brackets.
fn nesting(token: &Token) -> isize {
    match token.value {
        TokenValue::Punct(Punct::LeftParen | Punct::LeftBrace | Punct::LeftBracket) => 1,
        TokenValue::Punct(Punct::RightParen | Punct::RightBrace | Punct::RightBracket) => -1,
        _ => 0,
    }
}

/// With its macros expanded.
fn tokens(source: &str) -> Result<Vec<Token>, Mistake> {
    let mut tokens = Vec::new();
    let mut depth = 0;
    for token in Preprocessor::new(source) {
        let token = token.map_err(|(error, place)| Mistake {
            offset: Some(place.start as usize),
            cause: format!("the preprocessor cannot read this ({error:?})"),
        })?;
        depth += nesting(&token);
        if depth > MAX_NESTING as isize {
            return Err(mistake(
                &token,
                format!("brackets may nest at most {MAX_NESTING} deep"),
            ));
        }
        if word(&token).is_some_and(|word| word.starts_with(RESERVED) || word == "main") {
            return Err(mistake(
                &token,
                format!(
                    "`main` and names that start with `{RESERVED}` are the host's. A shader starts at `mainImage`"
                ),
            ));
        }
        if tokens.len() == MAX_TOKENS {
            return Err(Mistake::new(format!(
                "with its macros expanded, it is over the limit of {MAX_TOKENS} tokens"
            )));
        }
        tokens.push(token);
    }
    Ok(tokens)
}

impl Declarations {
    pub fn find(source: &str) -> Result<Self, Mistake> {
        let tokens = tokens(source)?;
        let mentions = |name: &str| tokens.iter().any(|token| word(token) == Some(name));
        if !mentions("mainImage") {
            return Err(Mistake::new(
                "it has no `void mainImage(out vec4 fragColor, in vec2 fragCoord)`",
            ));
        }
        let mut found = Self {
            text: source.into(),
            reads_source: mentions(CHANNELS[0]),
            ..Self::default()
        };
        found.images.extend(
            CHANNELS
                .map(String::from)
                .into_iter()
                .zip(0..)
                .skip(1)
                .filter(|(name, _)| mentions(name)),
        );
        for (index, token) in tokens.iter().enumerate() {
            match &token.value {
                TokenValue::Ident(word) if word == "uniform" => {
                    found.add_uniforms(token, &tokens[index + 1..])?
                }
                TokenValue::Pragma(pragma)
                    if let [name, pixels] = &pragma.tokens[..]
                        && word(name) == Some("margin") =>
                {
                    let pixels = number(pixels).filter(|&pixels| pixels <= MAX_MARGIN);
                    found.margin = pixels.ok_or_else(|| {
                        mistake(
                            name,
                            format!("a margin is a whole number, up to {MAX_MARGIN}"),
                        )
                    })? as u32;
                }
                _ => {}
            }
        }
        Ok(found)
    }

    /// `rest` is all that follows the keyword.
    fn add_uniforms(&mut self, keyword: &Token, rest: &[Token]) -> Result<(), Mistake> {
        let written = keyword.location.start as usize..keyword.location.end as usize;
        if self.text.get(written.clone()) != Some("uniform") {
            return Err(mistake(keyword, "a `uniform` cannot come from a macro"));
        }
        self.text
            .replace_range(written.clone(), &" ".repeat(written.len()));
        let mut rest = rest
            .iter()
            .filter(|token| !matches!(word(token), Some("highp" | "mediump" | "lowp")));
        let kind = rest.next().and_then(word).unwrap_or_default();
        let declarators = Vec::from_iter(
            rest.take_while(|token| token.value != TokenValue::Punct(Punct::Semicolon)),
        );
        let mut depth = 0;
        let declarators = declarators.split(|token| {
            depth += nesting(token);
            depth == 0 && token.value == TokenValue::Punct(Punct::Comma)
        });
        for declarator in declarators {
            let name = declarator.first().and_then(|token| word(token));
            let name = name.ok_or_else(|| mistake(keyword, "write it as `uniform float name;`"))?;
            let is_array = declarator
                .get(1)
                .is_some_and(|token| token.value == TokenValue::Punct(Punct::LeftBracket));
            let length = is_array.then(|| {
                declarator
                    .get(2)
                    .and_then(|token| number(token))
                    .unwrap_or(u64::MAX)
            });
            self.add(kind, name, length)
                .map_err(|cause| mistake(keyword, cause))?;
        }
        Ok(())
    }

    fn add(&mut self, kind: &str, name: &str, length: Option<u64>) -> Result<(), String> {
        if kind == "sampler2D" && length.is_none() {
            let free = (1..CHANNELS.len() as u32)
                .find(|channel| self.images.iter().all(|(_, taken)| taken != channel));
            self.images.push((
                name.into(),
                free.ok_or("a shader may have three images beside iChannel0")?,
            ));
            return Ok(());
        }
        let kind = TYPES.into_iter().find(|(known, _)| *known == kind);
        let kind = kind
            .ok_or("a uniform is a float, an int, a bool, a vec2, a vec3, a vec4 or a sampler2D")?;
        let first = self
            .parameters
            .last()
            .map_or(STANDARD.len(), |last| last.first + last.length.unwrap_or(1));
        if length.unwrap_or(1) > (MAX_VALUES - first) as u64 {
            let most = MAX_VALUES - STANDARD.len();
            return Err(format!(
                "a shader's uniforms may hold {most} values together, and an array's length is a plain number"
            ));
        }
        self.parameters.push(Parameter {
            name: name.into(),
            kind,
            first,
            length: length.map(|length| length as usize),
        });
        Ok(())
    }

    pub fn interface(&self) -> Shader {
        let standard = STANDARD
            .into_iter()
            .zip(0..)
            .map(|(name, slot)| (name.into(), slot, 1));
        let own = self.parameters.iter().map(|it| {
            (
                it.name.clone(),
                it.first as u32,
                it.length.unwrap_or(1) as u32,
            )
        });
        Shader {
            parameters: standard.chain(own).collect(),
            images: self.images.clone(),
        }
    }

    /// The `main` that goes after the shader. What the game has not set keeps the value that it was declared with.
    pub fn entry_point(&self) -> String {
        let mut settings = String::new();
        for (name, channel) in self
            .images
            .iter()
            .filter(|(name, _)| !CHANNELS.contains(&&**name))
        {
            _ = writeln!(settings, "{name} = {channel};");
        }
        for Parameter {
            name,
            kind: (kind, part),
            first,
            length,
        } in &self.parameters
        {
            for index in 0..length.unwrap_or(1) {
                let element = length.map_or(String::new(), |_| format!("[{index}]"));
                let slot = first + index;
                _ = writeln!(
                    settings,
                    "if (jj_is_set({slot})) {name}{element} = {kind}(jj_value({slot}){part});"
                );
            }
        }
        include_str!("entry.glsl").replace("// settings", &settings)
    }
}
