//! A snapshot as a tree, for code that does not have the game's types.

use crate::format::{Cursor, Document, Form, Head, Shape, Width, tag};
use crate::writer::{Label, Writer};
use crate::{Error, MAX_DEPTH};
use std::sync::Arc;

/// Any value that a snapshot can hold.
///
/// ```
/// # use jamjack_state::{Value, decode, encode};
/// let mut bytes = Vec::new();
/// encode(&(3_u8, "lives"), &mut bytes)?;
/// let mut tree = Value::parse(&bytes)?;
/// tree.children_mut()[0].set_number(9.0);
/// let edited = decode::<(u8, String)>(&tree.to_bytes(), &mut || None)?;
/// assert_eq!(edited.value.0, 9);
/// # Ok::<(), jamjack_state::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `()`.
    Unit,
    /// A `bool`.
    Bool(bool),
    /// `u8` to `u128`.
    Unsigned(u128, Width),
    /// `i8` to `i128`.
    Signed(i128, Width),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A `char`.
    Char(char),
    /// A string.
    Str(String),
    /// A byte string.
    Bytes(Vec<u8>),
    /// An `Option`.
    Option(Option<Box<Value>>),
    /// A `Vec`, a set or another collection.
    Seq(Vec<Value>),
    /// A tuple or an array.
    Tuple(Vec<Value>),
    /// A map's keys and values.
    Map(Vec<(Value, Value)>),
    /// A struct or a variant, and its fields' values in order.
    Named(Arc<Names>, Vec<Value>),
    /// A field that `skip_serializing_if` left out.
    Skipped,
}

/// What a struct or a variant and its fields are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// The struct's or the enum's name.
    pub name: String,
    /// The variant's name, in an enum.
    pub variant: Option<String>,
    /// How it holds its contents.
    pub form: Form,
    /// The fields' names. Only [`Form::Struct`] has any.
    pub fields: Vec<String>,
}

impl Names {
    fn of(shape: &Shape) -> Arc<Self> {
        Arc::new(Self {
            name: shape.name.into(),
            variant: shape.variant.map(String::from),
            form: shape.form,
            fields: shape.fields.iter().map(|&field| field.into()).collect(),
        })
    }
}

impl Value {
    /// Reads a snapshot. The bytes need not be trusted: time and memory grow only with their length.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let document = Document::open(bytes)?;
        let names = document.shapes.iter().map(Names::of).collect();
        let mut parser = Parser {
            cursor: document.root(),
            names,
        };
        let value = parser.value(0, false)?;
        parser.cursor.finish().map(|()| value)
    }

    /// The snapshot of this value: the same bytes that [`encode`](crate::encode) gives. Empty, which
    /// nothing accepts as a snapshot, if the tree was edited past the format's limits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes);
        let written = self.write(&mut writer);
        writer
            .finish(written, &mut bytes)
            .map(|()| bytes)
            .unwrap_or_default()
    }

    /// The field of a struct or a struct variant.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let Self::Named(names, _) = self else {
            return None;
        };
        self.children()
            .get(names.fields.iter().position(|field| field == name)?)
    }

    /// What a `Some`, a sequence, a tuple, a struct or a variant holds. A map's entries are not included.
    pub fn children(&self) -> &[Value] {
        match self {
            Self::Option(Some(inner)) => std::slice::from_ref(inner),
            Self::Seq(values) | Self::Tuple(values) | Self::Named(_, values) => values,
            _ => &[],
        }
    }

    /// [`children`](Self::children), to edit.
    pub fn children_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Option(Some(inner)) => std::slice::from_mut(inner),
            Self::Seq(values) | Self::Tuple(values) | Self::Named(_, values) => values,
            _ => &mut [],
        }
    }

    /// A number of any type, as near as an `f64` comes.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Unsigned(value, _) => Some(value as f64),
            Self::Signed(value, _) => Some(value as f64),
            Self::F32(value) => Some(value.into()),
            Self::F64(value) => Some(value),
            _ => None,
        }
    }

    /// Sets a number to the nearest that its type holds. Any other value stays as it is.
    pub fn set_number(&mut self, number: f64) {
        match self {
            Self::Unsigned(value, width) => {
                *value = (number.round() as u128).min(width.max_unsigned())
            }
            Self::Signed(value, width) => {
                *value = (number.round() as i128).clamp(!width.max_signed(), width.max_signed());
            }
            Self::F32(value) => *value = number as f32,
            Self::F64(value) => *value = number,
            _ => {}
        }
    }

    fn write<'n>(&'n self, writer: &mut Writer<'n>) -> Result<(), Error> {
        match self {
            Self::Unit => writer.put([tag::UNIT]),
            Self::Bool(value) => writer.put([tag::FALSE + u8::from(*value)]),
            Self::Unsigned(value, width) => writer.unsigned(*value, *width),
            Self::Signed(value, width) => writer.signed(*value, *width),
            Self::F32(value) => writer.f32(*value),
            Self::F64(value) => writer.f64(*value),
            Self::Char(value) => writer.number(tag::CHAR, (*value).into()),
            Self::Str(value) => writer.bytes(tag::STR, value.as_bytes()),
            Self::Bytes(value) => writer.bytes(tag::BYTES, value),
            Self::Skipped => writer.put([tag::SKIPPED]),
            Self::Option(None) => writer.put([tag::NONE]),
            Self::Option(Some(inner)) => {
                writer.open(tag::SOME)?;
                inner.write(writer)?;
                writer.close_wrapper();
            }
            Self::Seq(values) | Self::Tuple(values) => {
                writer.open(if matches!(self, Self::Seq(_)) {
                    tag::SEQ
                } else {
                    tag::TUPLE
                })?;
                values.iter().try_for_each(|value| value.write(writer))?;
                writer.close();
            }
            Self::Map(entries) => {
                writer.open(tag::MAP)?;
                entries.iter().try_for_each(|(key, value)| {
                    key.write(writer).and_then(|()| value.write(writer))
                })?;
                writer.close();
            }
            Self::Named(names, values) => {
                writer.open_named(Label {
                    form: names.form,
                    name: &names.name,
                    variant: names.variant.as_deref(),
                })?;
                for (index, value) in values.iter().enumerate() {
                    if let Some(field) = names.fields.get(index) {
                        writer.field(field);
                    }
                    value.write(writer)?;
                }
                match names.form {
                    Form::Unit => {}
                    Form::Newtype if names.variant.is_none() => writer.close_wrapper(),
                    Form::Newtype | Form::Tuple => writer.close(),
                    Form::Struct => writer.close_struct()?,
                }
            }
        }
        Ok(())
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    names: Vec<Arc<Names>>,
}

impl Parser<'_> {
    fn value(&mut self, depth: usize, is_field: bool) -> Result<Value, Error> {
        let head = self.cursor.head()?;
        let mut values = self.contents(head, depth)?;
        Ok(match head {
            Head::Unit => Value::Unit,
            Head::Bool(value) => Value::Bool(value),
            Head::Unsigned(value, width) => Value::Unsigned(value, width),
            Head::Signed(value, width) => Value::Signed(value, width),
            Head::F32(value) => Value::F32(value),
            Head::F64(value) => Value::F64(value),
            Head::Char(value) => Value::Char(value),
            Head::Str(value) => Value::Str(value.into()),
            Head::Bytes(value) => Value::Bytes(value.into()),
            Head::None | Head::Some => Value::Option(values.pop().map(Box::new)),
            Head::Seq => Value::Seq(values),
            Head::Tuple => Value::Tuple(values),
            Head::Map if values.len() % 2 == 0 => {
                let mut values = values.into_iter();
                Value::Map(std::iter::from_fn(|| values.next().zip(values.next())).collect())
            }
            Head::Named(shape) if shape.holds(values.len()) => {
                Value::Named(self.names[shape.id].clone(), values)
            }
            Head::Skipped if is_field => Value::Skipped,
            _ => return Err(Error::damaged("a value has the wrong number of parts")),
        })
    }

    fn contents(&mut self, head: Head, depth: usize) -> Result<Vec<Value>, Error> {
        if !head.opens() && !head.wraps() {
            return Ok(Vec::new());
        } else if depth >= MAX_DEPTH {
            return Err(Error::too_deep());
        } else if head.wraps() {
            return Ok(vec![self.value(depth + 1, false)?]);
        }
        let are_fields = matches!(
            head,
            Head::Named(Shape {
                form: Form::Struct,
                ..
            })
        );
        let mut values = Vec::new();
        while !self.cursor.eat(tag::END) {
            values.push(self.value(depth + 1, are_fields)?);
        }
        Ok(values)
    }
}

impl Shape<'_> {
    fn holds(&self, count: usize) -> bool {
        match self.form {
            Form::Unit | Form::Tuple => true,
            Form::Newtype => count == 1,
            Form::Struct => count == self.fields.len(),
        }
    }
}
