//! Notices the fields that a type passes over as it is deserialised.
//!
//! `serde_ignored` does this too, but it cannot say which names were expected, nor where the field is.

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;

type Names = &'static [&'static str];

/// A field that is in the text and not in its struct.
#[derive(Clone, Copy)]
pub struct UnknownField<'de> {
    /// A slice of the text, which therefore gives its place.
    pub name: &'de str,
    pub expected: Names,
}

/// What has been noticed in one text.
#[derive(Default)]
pub struct Log<'de> {
    last_string: Cell<Option<&'de str>>,
    /// The field whose value comes next, if its struct does not list it.
    unlisted: Cell<Option<UnknownField<'de>>>,
    unknown: RefCell<Vec<UnknownField<'de>>>,
}

impl<'de> Log<'de> {
    /// Deserialises a `T`, and logs what it passes over.
    pub fn seed<T: Deserialize<'de>>(&self) -> impl DeserializeSeed<'de, Value = T> {
        self.watch(PhantomData)
    }

    pub fn into_fields(self) -> Vec<UnknownField<'de>> {
        self.unknown.into_inner()
    }

    /// Looks up the key that was just read. `fields` is `None` in a map, which takes any key.
    fn note_key(&self, fields: Option<Names>) {
        let key = self.last_string.take().zip(fields);
        let field = key.map(|(name, expected)| UnknownField { name, expected });
        self.unlisted
            .set(field.filter(|field| !field.expected.contains(&field.name)));
    }

    fn watch<X>(&self, inner: X) -> Watched<'_, 'de, X> {
        Watched {
            inner,
            log: self,
            fields: None,
        }
    }

    fn watch_struct<X>(&self, inner: X, fields: Names) -> Watched<'_, 'de, X> {
        Watched {
            fields: Some(fields),
            ..self.watch(inner)
        }
    }
}

/// Any of serde's parts, passed through. Each keeps its `Value` type, by which RON recognises serde's
/// buffers for untagged and internally tagged enums.
struct Watched<'a, 'de, X> {
    inner: X,
    log: &'a Log<'de>,
    /// Set on the visitor of a struct, and on its map.
    fields: Option<Names>,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Watched<'_, 'de, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.log.watch(from))
    }
}

macro_rules! forward_requests {
    ($($method:ident($($argument:ident: $kind:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $kind,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* self.log.watch(visitor))
        }
    )*};
}

/// For values that hold no field, so that a game compiles no wrapper for them.
macro_rules! forward_scalar_requests {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method(visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Watched<'_, 'de, D> {
    type Error = D::Error;

    forward_scalar_requests! {
        deserialize_bool deserialize_char deserialize_unit deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
    }

    forward_requests! {
        deserialize_any()
        deserialize_identifier()
        deserialize_option()
        deserialize_seq()
        deserialize_map()
        deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_enum(name: &'static str, variants: Names)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = self.log.watch_struct(visitor, fields);
        self.inner.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let field = self.log.unlisted.take();
        self.log.unknown.borrow_mut().extend(field);
        self.inner.deserialize_ignored_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! forward_visits {
    ($($method:ident($($value:ident: $kind:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $value: $kind)?) -> Result<V::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Watched<'_, 'de, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    forward_visits! {
        visit_unit() visit_none() visit_bool(value: bool) visit_char(value: char)
        visit_i8(value: i8) visit_i16(value: i16) visit_i32(value: i32) visit_i64(value: i64)
        visit_u8(value: u8) visit_u16(value: u16) visit_u32(value: u32) visit_u64(value: u64)
        visit_i128(value: i128) visit_u128(value: u128) visit_f32(value: f32) visit_f64(value: f64)
        visit_str(value: &str) visit_string(value: String)
        visit_bytes(value: &[u8]) visit_borrowed_bytes(value: &'de [u8]) visit_byte_buf(value: Vec<u8>)
    }

    fn visit_borrowed_str<E: Error>(self, value: &'de str) -> Result<V::Value, E> {
        self.log.last_string.set(Some(value));
        self.inner.visit_borrowed_str(value)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.log.watch(from))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.log.watch(from))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(self.log.watch(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Watched {
            fields: self.fields,
            ..self.log.watch(entries)
        })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.log.watch(variant))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Watched<'_, 'de, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.log.watch(seed))
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Watched<'_, 'de, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.log.last_string.set(None);
        let key = self.inner.next_key_seed(self.log.watch(seed));
        self.log.note_key(self.fields);
        key
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.log.watch(seed))
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Watched<'a, 'de, A> {
    type Error = A::Error;
    type Variant = Watched<'a, 'de, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, variant) = self.inner.variant_seed(seed)?;
        Ok((name, self.log.watch(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Watched<'_, 'de, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.log.watch(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, self.log.watch(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        let visitor = self.log.watch_struct(visitor, fields);
        self.inner.struct_variant(fields, visitor)
    }
}
