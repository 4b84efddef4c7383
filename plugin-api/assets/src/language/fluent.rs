//! A Fluent file as messages that need nothing but their values: terms and references are filled in.

use super::EXTENSION;
use crate::{AssetError, Folder, strip_extension, text};
use fluent_syntax::ast::{
    Attribute, CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement,
    Variant, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use jamjack_abi::text::{Messages, PLURAL_FORMS, PLURAL_SAMPLES, Piece};
use jamjack_text::suggest;
use std::collections::BTreeMap;
use unic_langid::{CharacterDirection, LanguageIdentifier};

const MAX_BYTES: u64 = 4 << 20;
/// What its messages may come to with every reference filled in.
const MAX_EXPANDED_BYTES: usize = 8 << 20;
/// A brace in a comment or a string counts too, so this is far past what any message needs.
const MAX_NESTING: usize = 256;
/// Of choices and references.
const MAX_DEPTH: usize = 32;

type Written<'a> = Pattern<&'a str>;
/// The arguments of the term that is being filled in, if one is.
type Scope<'a> = Option<&'a [(&'a str, String)]>;

pub(crate) fn read(folder: &Folder, file: &str) -> Result<Messages, AssetError> {
    let tag = strip_extension(file, EXTENSION)
        .and_then(|stem| stem.rsplit('/').next())
        .unwrap_or(file);
    let language = tag
        .parse::<LanguageIdentifier>()
        .ok()
        .filter(|language| language.language.as_str().len() <= 3 && !language.language.is_empty());
    let language = language.ok_or_else(|| {
        AssetError::new(file, "name it for its language, as in en.ftl or pt-BR.ftl")
    })?;
    let bytes = folder.read(file, MAX_BYTES)?;
    let source = text::decode(file, &bytes)?;
    let located = |offset: usize, cause: String| {
        let before = &source[..source.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or(before);
        AssetError::new(file, cause).at(before.split('\n').count(), line.chars().count() + 1)
    };
    let at = |name: &str| name.as_ptr().addr() - source.as_ptr().addr();
    if let Some(offset) = too_deep(source) {
        return Err(located(
            offset,
            format!("brackets may be at most {MAX_NESTING} deep"),
        ));
    }
    let parse = |source| {
        fluent_syntax::parser::parse_runtime(source)
            .map_err(|(_, errors)| located(errors[0].pos.start, errors[0].to_string()))
    };
    // The parser panics when it quotes a short `\u` escape that runs into a letter of several bytes.
    let ascii = as_ascii(source);
    parse(ascii.as_str())?;
    let resource = parse(source)?;

    let mut patterns = BTreeMap::new();
    for entry in &resource.body {
        let (prefix, id, value, attributes): (_, _, _, &[Attribute<&str>]) = match entry {
            Entry::Message(message) => (
                "",
                message.id.name,
                message.value.as_ref(),
                &message.attributes,
            ),
            Entry::Term(term) => ("-", term.id.name, Some(&term.value), &term.attributes),
            _ => continue,
        };
        let attributes = attributes
            .iter()
            .map(|attribute| (Some(attribute.id.name), &attribute.value));
        for (attribute, pattern) in value
            .map(|value| (None, value))
            .into_iter()
            .chain(attributes)
        {
            let key = key(prefix, id, attribute);
            if patterns
                .insert(key.clone(), (at(attribute.unwrap_or(id)), pattern))
                .is_some()
            {
                return Err(located(
                    at(id),
                    format!("\"{key}\" is here twice; rename or remove one"),
                ));
            }
        }
    }
    let mut compiler = Compiler {
        patterns: &patterns,
        bytes: 0,
        depth: 0,
    };
    let mut messages = Vec::new();
    for (key, &(offset, pattern)) in patterns.iter().filter(|(key, _)| !key.starts_with('-')) {
        let mut pieces = Vec::new();
        compiler
            .pattern(pattern, None, &mut pieces)
            .map_err(|cause| located(offset, format!("\"{key}\": {cause}")))?;
        messages.push((key.clone(), pieces));
    }
    Ok(Messages {
        is_right_to_left: language.character_direction() == CharacterDirection::RTL,
        plurals: [PluralRuleType::CARDINAL, PluralRuleType::ORDINAL]
            .map(|kind| plurals(&language, kind)),
        messages,
    })
}

/// Text with the same syntax at the same offsets, as Fluent's own signs are all ASCII.
fn as_ascii(source: &str) -> String {
    let sign = |byte: u8| if byte.is_ascii() { byte.into() } else { '?' };
    source.bytes().map(sign).collect()
}

/// Where brackets first nest deeper than the parser's stack should go.
fn too_deep(source: &str) -> Option<usize> {
    let mut braces = 0usize;
    let mut parentheses = 0usize;
    source.bytes().position(|byte| {
        match byte {
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            b'(' if braces > 0 => parentheses += 1,
            b')' => parentheses = parentheses.saturating_sub(1),
            _ => {}
        }
        parentheses *= usize::from(braces > 0);
        braces + parentheses > MAX_NESTING
    })
}

fn key(prefix: &str, id: &str, attribute: Option<&str>) -> String {
    attribute.map_or_else(
        || format!("{prefix}{id}"),
        |attribute| format!("{prefix}{id}.{attribute}"),
    )
}

/// A language that Unicode has no rules for has one form.
fn plurals(language: &LanguageIdentifier, kind: PluralRuleType) -> Vec<u8> {
    let plain = LanguageIdentifier::from_parts(language.language, None, None, &[]);
    let rules =
        PluralRules::create(language.clone(), kind).or_else(|_| PluralRules::create(plain, kind));
    let form = |number: usize| match rules
        .as_ref()
        .ok()
        .and_then(|rules| rules.select(number).ok())
    {
        Some(PluralCategory::ZERO) => "zero",
        Some(PluralCategory::ONE) => "one",
        Some(PluralCategory::TWO) => "two",
        Some(PluralCategory::FEW) => "few",
        Some(PluralCategory::MANY) => "many",
        Some(PluralCategory::OTHER) | None => "other",
    };
    let samples = (0..PLURAL_SAMPLES - 1).chain([1_000_000]);
    samples
        .filter_map(|number| PLURAL_FORMS.iter().position(|&name| name == form(number)))
        .map(|index| index as u8)
        .collect()
}

struct Compiler<'a> {
    /// By key, each with where it is in the file. A term's key starts with a dash.
    patterns: &'a BTreeMap<String, (usize, &'a Written<'a>)>,
    bytes: usize,
    depth: usize,
}

impl Compiler<'_> {
    fn pattern(
        &mut self,
        pattern: &Written,
        scope: Scope,
        out: &mut Vec<Piece>,
    ) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("it refers to itself, or through too many others".into());
        }
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text(value, out)?,
                PatternElement::Placeable { expression } => {
                    self.expression(expression, scope, out)?
                }
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes + 1;
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err(format!(
                "with their references filled in, the messages pass {} MB",
                MAX_EXPANDED_BYTES >> 20
            ));
        }
        Ok(())
    }

    fn text(&mut self, text: &str, out: &mut Vec<Piece>) -> Result<(), String> {
        self.spend(text.len())?;
        match out.last_mut() {
            Some(Piece::Text(earlier)) => earlier.push_str(text),
            _ => out.push(Piece::Text(text.into())),
        }
        Ok(())
    }

    fn expression(
        &mut self,
        expression: &Expression<&str>,
        scope: Scope,
        out: &mut Vec<Piece>,
    ) -> Result<(), String> {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, scope, out),
            Expression::Select { selector, variants } => (selector, variants),
        };
        // The parser lets a star with no variant after it pass.
        let default = variants
            .iter()
            .position(|variant| variant.default)
            .ok_or("a choice needs a default variant, as in *[other]")?;
        let mut chosen_by = Vec::new();
        self.inline(selector, scope, &mut chosen_by)?;
        let [Piece::Value(value)] = &chosen_by[..] else {
            let is_chosen = |variant: &&Variant<&str>| matches!(&chosen_by[..], [Piece::Text(text)] if text == variant_key(variant));
            return self.pattern(
                &variants
                    .iter()
                    .find(is_chosen)
                    .unwrap_or(&variants[default])
                    .value,
                scope,
                out,
            );
        };
        let mut compiled = Vec::new();
        for variant in variants {
            let mut pieces = Vec::new();
            self.spend(variant_key(variant).len())?;
            self.pattern(&variant.value, scope, &mut pieces)?;
            compiled.push((variant_key(variant).into(), pieces));
        }
        let is_ordinal = matches!(selector, InlineExpression::FunctionReference { arguments, .. } if literals(arguments).contains(&("type", "ordinal".into())));
        out.push(Piece::Choice {
            value: value.clone(),
            is_ordinal,
            variants: compiled,
            default: default as u32,
        });
        Ok(())
    }

    fn inline(
        &mut self,
        inline: &InlineExpression<&str>,
        scope: Scope,
        out: &mut Vec<Piece>,
    ) -> Result<(), String> {
        match inline {
            InlineExpression::StringLiteral { value } => {
                self.text(&unescape_unicode_to_string(value), out)
            }
            InlineExpression::NumberLiteral { value } => self.text(value, out),
            InlineExpression::Placeable { expression } => self.expression(expression, scope, out),
            InlineExpression::VariableReference { id } => match scope {
                Some(arguments) => self.text(
                    arguments
                        .iter()
                        .find(|(name, _)| *name == id.name)
                        .map_or("", |(_, value)| value),
                    out,
                ),
                None => self
                    .spend(id.name.len())
                    .map(|()| out.push(Piece::Value(id.name.into()))),
            },
            InlineExpression::FunctionReference { id, arguments } => {
                match &arguments.positional[..] {
                    [number]
                        if id.name == "NUMBER"
                            && arguments
                                .named
                                .iter()
                                .all(|named| named.name.name == "type") =>
                    {
                        self.inline(number, scope, out)
                    }
                    _ => Err(format!(
                        "{}(...) is not supported in this form. Format the value in the game's code",
                        id.name
                    )),
                }
            }
            InlineExpression::MessageReference { id, attribute } => self.refer(
                &key(
                    "",
                    id.name,
                    attribute.as_ref().map(|attribute| attribute.name),
                ),
                scope,
                out,
            ),
            InlineExpression::TermReference {
                id,
                attribute,
                arguments,
            } => {
                let arguments = arguments.as_ref().map(literals).unwrap_or_default();
                self.refer(
                    &key(
                        "-",
                        id.name,
                        attribute.as_ref().map(|attribute| attribute.name),
                    ),
                    Some(&arguments),
                    out,
                )
            }
        }
    }

    fn refer(&mut self, key: &str, scope: Scope, out: &mut Vec<Piece>) -> Result<(), String> {
        self.spend(key.len())?;
        let patterns = self.patterns;
        let (_, pattern) = patterns.get(key).ok_or_else(|| {
            format!(
                "there is no \"{key}\" in this file (a value is written {{ ${key} }}){}",
                suggest(key, patterns.keys().map(String::as_str))
            )
        })?;
        self.pattern(pattern, scope, out)
    }
}

fn variant_key<'a>(variant: &Variant<&'a str>) -> &'a str {
    match variant.key {
        VariantKey::Identifier { name } => name,
        VariantKey::NumberLiteral { value } => value,
    }
}

/// The named arguments of a call, which Fluent allows to be nothing but literals.
fn literals<'a>(arguments: &CallArguments<&'a str>) -> Vec<(&'a str, String)> {
    let named = arguments
        .named
        .iter()
        .filter_map(|named| match named.value {
            InlineExpression::StringLiteral { value }
            | InlineExpression::NumberLiteral { value } => {
                Some((named.name.name, unescape_unicode_to_string(value).into()))
            }
            _ => None,
        });
    named.collect()
}
