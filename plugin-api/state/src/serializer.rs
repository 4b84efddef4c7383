//! serde's way into the [`Writer`].
//!
//! Generic methods are compiled again in each game, unoptimised, so they do nothing but call. The rest
//! are inlined only in release builds: elsewhere that would copy them into the unoptimised game.

use crate::Error;
use crate::format::{Form, Width, tag};
use crate::writer::{Label, Writer};
use serde::ser::{self, Serialize};

type Name = &'static str;
type Done = Result<(), Error>;

impl Writer<'static> {
    fn start(&mut self, form: Form, name: Name, variant: Option<Name>) -> Done {
        self.open_named(Label {
            form,
            name,
            variant,
        })
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $type:ty)?) => $write:ident($($argument:expr),*);)*) => {$(
        #[cfg_attr(not(debug_assertions), inline)]
        fn $method(self, $($value: $type)?) -> Done {
            self.$write($($argument),*);
            Ok(())
        }
    )*};
}

impl ser::Serializer for &mut Writer<'static> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_unit() => put([tag::UNIT]);
        serialize_none() => put([tag::NONE]);
        serialize_bool(value: bool) => put([tag::FALSE + u8::from(value)]);
        serialize_u8(value: u8) => unsigned(value.into(), Width::W8);
        serialize_u16(value: u16) => unsigned(value.into(), Width::W16);
        serialize_u32(value: u32) => unsigned(value.into(), Width::W32);
        serialize_u64(value: u64) => unsigned(value.into(), Width::W64);
        serialize_u128(value: u128) => unsigned(value, Width::W128);
        serialize_i8(value: i8) => signed(value.into(), Width::W8);
        serialize_i16(value: i16) => signed(value.into(), Width::W16);
        serialize_i32(value: i32) => signed(value.into(), Width::W32);
        serialize_i64(value: i64) => signed(value.into(), Width::W64);
        serialize_i128(value: i128) => signed(value, Width::W128);
        serialize_f32(value: f32) => f32(value);
        serialize_f64(value: f64) => f64(value);
        serialize_char(value: char) => number(tag::CHAR, value.into());
        serialize_str(value: &str) => bytes(tag::STR, value.as_bytes());
        serialize_bytes(value: &[u8]) => bytes(tag::BYTES, value);
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.open(tag::SOME)?;
        let done = value.serialize(&mut *self);
        self.close_wrapper();
        done
    }

    fn serialize_unit_struct(self, name: Name) -> Done {
        self.start(Form::Unit, name, None)
    }

    fn serialize_unit_variant(self, name: Name, _: u32, variant: Name) -> Done {
        self.open_named(Label {
            form: Form::Unit,
            name,
            variant: Some(variant),
        })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        self.start(Form::Newtype, name, None)?;
        let done = value.serialize(&mut *self);
        self.close_wrapper();
        done
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Done {
        self.start(Form::Newtype, name, Some(variant))?;
        let done = value.serialize(&mut *self);
        self.close();
        done
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(tag::SEQ).map(|()| self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.open(tag::TUPLE).map(|()| self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(tag::MAP).map(|()| self)
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Result<Self, Error> {
        self.open_named(Label {
            form: Form::Tuple,
            name,
            variant: None,
        })
        .map(|()| self)
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self, Error> {
        self.start(Form::Tuple, name, Some(variant)).map(|()| self)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Self, Error> {
        self.open_named(Label {
            form: Form::Struct,
            name,
            variant: None,
        })
        .map(|()| self)
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self, Error> {
        self.start(Form::Struct, name, Some(variant)).map(|()| self)
    }
}

macro_rules! lists {
    ($($trait:ident: $($method:ident),*;)*) => {$(
        impl ser::$trait for &mut Writer<'static> {
            type Ok = ();
            type Error = Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                value.serialize(&mut **self)
            })*

            #[cfg_attr(not(debug_assertions), inline)]
            fn end(self) -> Done {
                self.close();
                Ok(())
            }
        }
    )*};
}

lists! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key, serialize_value;
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for &mut Writer<'static> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Done {
                self.field(name);
                value.serialize(&mut **self)
            }

            // Recorded so that a field left out on purpose is not taken for a new one.
            fn skip_field(&mut self, name: Name) -> Done {
                self.field(name);
                self.put([tag::SKIPPED]);
                Ok(())
            }

            fn end(self) -> Done {
                self.close_struct()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
