//! Reads numbers, text and other plain values, converting them where nothing is lost.

use super::fit::misfit;
use super::{Reader, Source};
use crate::Error;
use crate::format::{Form, Head, Shape, Width, tag};
use serde::de::Expected;
use std::borrow::Cow;

/// A float as an integer, if it is exactly one.
fn whole(value: f64) -> Option<i128> {
    (value.abs() < 1e38 && value as i128 as f64 == value).then_some(value as i128)
}

macro_rules! integers {
    ($($type:ident),*) => {$(
        pub(super) fn $type(&mut self) -> Result<$type, Error> {
            if let (Source::Stored, Some((value, rest))) = (self.source, self.cursor.small_integer())
                && let Ok(value) = $type::try_from(value)
            {
                self.cursor.rest = rest;
                return Ok(value);
            }
            let head = self.number()?;
            let fitted = match head {
                Head::Unsigned(value, _) => $type::try_from(value).ok(),
                Head::Signed(value, _) => $type::try_from(value).ok(),
                Head::F32(value) => whole(value.into()).and_then(|value| $type::try_from(value).ok()),
                Head::F64(value) => whole(value).and_then(|value| $type::try_from(value).ok()),
                _ => None,
            };
            fitted.ok_or_else(|| misfit(head, stringify!($type)))
        }
    )*};
}

macro_rules! floats {
    ($($type:ident: $own:ident, $other:ident, $convert:ident);*) => {$(
        #[cfg_attr(not(debug_assertions), inline)]
        pub(super) fn $type(&mut self) -> Result<$type, Error> {
            if matches!(self.source, Source::Stored) && self.cursor.eat(tag::$own) {
                return self.cursor.array().map($type::from_le_bytes);
            }
            self.$convert()
        }

        #[inline(never)]
        fn $convert(&mut self) -> Result<$type, Error> {
            let head = self.number()?;
            let exact = |value: i128| Some(value as $type).filter(|&float| whole(float.into()) == Some(value));
            let fitted = match head {
                Head::$own(value) => Some(value),
                Head::$other(value) => Some(value as $type).filter(|float| float.is_finite() == value.is_finite()),
                Head::Unsigned(value, _) => value.try_into().ok().and_then(exact),
                Head::Signed(value, _) => exact(value),
                _ => None,
            };
            fitted.ok_or_else(|| misfit(head, stringify!($type)))
        }
    )*};
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn number(&mut self) -> Result<Head<'a>, Error> {
        self.inner(&[Head::Unsigned(0, Width::W8), Head::Unsigned(1, Width::W8)])
    }

    integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
    floats!(f32: F32, F64, convert_f32; f64: F64, F32, convert_f64);

    pub(super) fn bool(&mut self) -> Result<bool, Error> {
        match self.inner(&[Head::Bool(false), Head::Bool(true)])? {
            Head::Bool(value) => Ok(value),
            head => Err(misfit(head, "bool")),
        }
    }

    pub(super) fn char(&mut self) -> Result<char, Error> {
        match self.inner(&[Head::Char('\0'), Head::Char('a')])? {
            Head::Char(value) => Ok(value),
            head @ Head::Str(text) => text.parse().map_err(|_| misfit(head, "char")),
            head => Err(misfit(head, "char")),
        }
    }

    pub(super) fn str(&mut self, expected: &dyn Expected) -> Result<Cow<'a, str>, Error> {
        if let Source::Made(choice) = self.source {
            let message = expected.to_string();
            let quoted = ['"', '`']
                .into_iter()
                .flat_map(|quote| message.split(quote).skip(1).step_by(2));
            let examples: Vec<_> = [""].into_iter().chain(quoted).chain(["0", "a"]).collect();
            self.offer(examples.len());
            return Ok(examples[choice.min(examples.len() - 1)].to_owned().into());
        }
        match self.inner(&[])? {
            Head::Str(text) => Ok(text.into()),
            Head::Char(value) => Ok(value.to_string().into()),
            head => Err(misfit(head, "a string")),
        }
    }

    #[cfg_attr(not(debug_assertions), inline)]
    pub(super) fn identifier(&mut self) -> Result<&'a str, Error> {
        if let Source::Name(name) = self.source {
            return Ok(name);
        }
        self.stored_identifier()
    }

    #[inline(never)]
    fn stored_identifier(&mut self) -> Result<&'a str, Error> {
        match self.inner(&[Head::Str("")])? {
            Head::Str(name)
            | Head::Named(&Shape {
                form: Form::Unit,
                variant: Some(name),
                ..
            }) => Ok(name),
            head => Err(misfit(head, "a name")),
        }
    }

    pub(super) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        match self.inner(&[Head::Bytes(&[])])? {
            Head::Bytes(bytes) => Ok(bytes),
            head => Err(misfit(head, "bytes")),
        }
    }

    pub(super) fn unit(&mut self) -> Result<(), Error> {
        match self.inner(&[Head::Unit])? {
            Head::Unit
            | Head::Named(Shape {
                form: Form::Unit,
                variant: None,
                ..
            }) => Ok(()),
            head => Err(misfit(head, "a unit")),
        }
    }
}
