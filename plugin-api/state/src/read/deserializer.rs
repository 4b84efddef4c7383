//! serde's way into the [`Reader`]. All of this is compiled again for each type in each game, so it only calls.

use super::fit::Any;
use super::{Kind, Name, Reader};
use crate::Error;
use crate::format::Head;
use serde::de::{self, Deserialize, DeserializeSeed, Visitor};
use std::any::type_name;

/// The container at one level of a reader.
struct Access<'r, 'a>(&'r mut Reader<'a>, usize);

impl Reader<'_> {
    /// Reads the next slot, as many times as it takes.
    #[inline]
    pub(super) fn slot<'de, T: Deserialize<'de>>(
        &mut self,
        level: usize,
    ) -> Result<Option<T>, Error> {
        let name = type_name::<T>();
        let mut more = self.begin(level, name);
        while more {
            let error = match T::deserialize(&mut *self) {
                Ok(value) => match self.end(level) {
                    Ok(()) => return Ok(Some(value)),
                    Err(error) => error,
                },
                Err(error) => error,
            };
            more = self.retry(level, error, name)?;
        }
        Ok(None)
    }

    /// Reads the next slot with a seed, which can be used only once.
    fn seeded<'de, S: DeserializeSeed<'de>>(
        &mut self,
        level: usize,
        seed: S,
    ) -> Result<S::Value, Error> {
        let value = seed.deserialize(&mut *self)?;
        self.end(level)?;
        Ok(value)
    }

    /// Whether there is something to read: the same slot again, or the element after a dropped one.
    fn retry(&mut self, level: usize, error: Error, name: Name) -> Result<bool, Error> {
        let is_value = matches!(self.frames[level].kind, Kind::Map) && !self.frames[level].at_key();
        Ok(self.recover(level, error, name)? || !is_value && self.begin(level, name))
    }

    fn is_map(&self, level: usize) -> bool {
        matches!(self.frames[level].kind, Kind::Map)
    }
}

fn no_value() -> Error {
    Error::misfit("a key has no value that fits")
}

macro_rules! scalars {
    ($($method:ident: $read:ident => $visit:ident,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.$read() {
                Ok(value) => visitor.$visit(value),
                Err(error) => Err(error),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Reader<'_> {
    type Error = Error;

    scalars! {
        deserialize_bool: bool => visit_bool,
        deserialize_u8: u8 => visit_u8,
        deserialize_u16: u16 => visit_u16,
        deserialize_u32: u32 => visit_u32,
        deserialize_u64: u64 => visit_u64,
        deserialize_u128: u128 => visit_u128,
        deserialize_i8: i8 => visit_i8,
        deserialize_i16: i16 => visit_i16,
        deserialize_i32: i32 => visit_i32,
        deserialize_i64: i64 => visit_i64,
        deserialize_i128: i128 => visit_i128,
        deserialize_f32: f32 => visit_f32,
        deserialize_f64: f64 => visit_f64,
        deserialize_char: char => visit_char,
        deserialize_bytes: bytes => visit_bytes,
        deserialize_byte_buf: bytes => visit_bytes,
        deserialize_identifier: identifier => visit_str,
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.any()? {
            Any::Seq(level) => visitor.visit_seq(Access(self, level)),
            Any::Map(level) => visitor.visit_map(Access(self, level)),
            Any::Scalar(head) => match head {
                Head::Bool(value) => visitor.visit_bool(value),
                Head::Unsigned(value, _) if value as u64 as u128 == value => {
                    visitor.visit_u64(value as u64)
                }
                Head::Unsigned(value, _) => visitor.visit_u128(value),
                Head::Signed(value, _) if value as i64 as i128 == value => {
                    visitor.visit_i64(value as i64)
                }
                Head::Signed(value, _) => visitor.visit_i128(value),
                Head::F32(value) => visitor.visit_f32(value),
                Head::F64(value) => visitor.visit_f64(value),
                Head::Char(value) => visitor.visit_char(value),
                Head::Str(value) => visitor.visit_str(value),
                Head::Bytes(value) => visitor.visit_bytes(value),
                Head::None => visitor.visit_none(),
                Head::Some => visitor.visit_some(self),
                _ => visitor.visit_unit(),
            },
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.str(&visitor)?;
        visitor.visit_str(&text)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.option()? {
            visitor.visit_some(self)
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.unit()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.ignore()?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.newtype(name)?;
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let level = self.seq(type_name::<V>())?;
        visitor.visit_seq(Access(self, level))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple_struct("", len, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: Name,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let level = self.tuple(name, len, type_name::<V>())?;
        visitor.visit_seq(Access(self, level))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let level = self.map(type_name::<V>())?;
        visitor.visit_map(Access(self, level))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: Name,
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (level, in_order) = self.record(name, fields, type_name::<V>())?;
        if in_order {
            visitor.visit_seq(Access(self, level))
        } else {
            visitor.visit_map(Access(self, level))
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: Name,
        variants: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let level = self.enumeration(name, variants, type_name::<V>())?;
        visitor.visit_enum(Access(self, level))
    }
}

impl<'de> de::SeqAccess<'de> for Access<'_, '_> {
    type Error = Error;

    #[inline(always)]
    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Error> {
        self.0.slot(self.1)
    }

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.0.begin(self.1, "") {
            self.0.seeded(self.1, seed).map(Some)
        } else {
            Ok(None)
        }
    }
}

impl<'de> de::MapAccess<'de> for Access<'_, '_> {
    type Error = Error;

    fn next_key<K: Deserialize<'de>>(&mut self) -> Result<Option<K>, Error> {
        while self.0.next_field(self.1, true)? {
            match K::deserialize(&mut *self.0) {
                Ok(key) if self.0.key_is_real(&std::mem::discriminant(&key)) => {
                    self.0.end(self.1)?;
                    return Ok(Some(key));
                }
                Ok(_) => {}
                Err(error) => self.0.key_failed(error)?,
            }
        }
        Ok(None)
    }

    fn next_value<V: Deserialize<'de>>(&mut self) -> Result<V, Error> {
        match self.0.slot(self.1) {
            Ok(Some(value)) => Ok(value),
            Ok(None) => Err(no_value()),
            Err(error) => Err(error),
        }
    }

    fn next_entry<K: Deserialize<'de>, V: Deserialize<'de>>(
        &mut self,
    ) -> Result<Option<(K, V)>, Error> {
        while let Some(key) = if self.0.is_map(self.1) {
            self.0.slot(self.1)?
        } else {
            self.next_key()?
        } {
            if let Some(value) = self.0.slot(self.1)? {
                return Ok(Some((key, value)));
            }
        }
        Ok(None)
    }

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.0.next_field(self.1, false)? {
            self.0.seeded(self.1, seed).map(Some)
        } else {
            Ok(None)
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        if self.0.begin(self.1, "") {
            self.0.seeded(self.1, seed)
        } else {
            Err(no_value())
        }
    }
}

impl<'de> de::EnumAccess<'de> for Access<'_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(&mut *self.0)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Access<'_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant<T: Deserialize<'de>>(mut self) -> Result<T, Error> {
        self.0.tuple_payload(self.1, 1)?;
        de::MapAccess::next_value(&mut self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Error> {
        self.0.tuple_payload(self.1, 1)?;
        de::MapAccess::next_value_seed(&mut self, seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.0.tuple_payload(self.1, len)?;
        visitor.visit_seq(self)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [Name],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let in_order = self.0.struct_payload(self.1, fields, type_name::<V>())?;
        if in_order {
            visitor.visit_seq(self)
        } else {
            visitor.visit_map(self)
        }
    }
}
