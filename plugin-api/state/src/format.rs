//! The bytes of a snapshot, and a checked cursor over them. Saves use this format, so it never changes.

use crate::Error;

pub(crate) const VERSION: u8 = 1;
/// The version, then the offset of the shape table.
pub(crate) const HEADER_LEN: usize = 5;

/// The byte that starts each value.
pub(crate) mod tag {
    pub const END: u8 = 0;
    pub const UNIT: u8 = 1;
    pub const FALSE: u8 = 2;
    pub const TRUE: u8 = 3;
    pub const U8: u8 = 4;
    pub const U128: u8 = 8;
    pub const I8: u8 = 9;
    pub const I128: u8 = 13;
    pub const F32: u8 = 14;
    pub const F64: u8 = 15;
    pub const CHAR: u8 = 16;
    pub const STR: u8 = 17;
    pub const BYTES: u8 = 18;
    pub const NONE: u8 = 19;
    pub const SOME: u8 = 20;
    pub const SEQ: u8 = 21;
    pub const TUPLE: u8 = 22;
    pub const MAP: u8 = 23;
    pub const NAMED: u8 = 24;
    pub const SKIPPED: u8 = 25;
}

/// The size of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Width {
    W8,
    W16,
    W32,
    W64,
    W128,
}

impl Width {
    const ALL: [Self; 5] = [Self::W8, Self::W16, Self::W32, Self::W64, Self::W128];

    /// The largest unsigned integer of this size.
    pub fn max_unsigned(self) -> u128 {
        u128::MAX >> (128 - (8 << self as u32))
    }

    /// The largest signed integer of this size. The smallest is its complement, `!max`.
    pub fn max_signed(self) -> i128 {
        (self.max_unsigned() >> 1) as i128
    }
}

/// How a struct or a variant holds its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// `Name`
    Unit,
    /// `Name(a)`
    Newtype,
    /// `Name(a, b)`
    Tuple,
    /// `Name { a, b }`
    Struct,
}

impl Form {
    const ALL: [Self; 4] = [Self::Unit, Self::Newtype, Self::Tuple, Self::Struct];
}

/// Added to a shape's form byte if it is a variant of an enum.
pub(crate) const VARIANT_FLAG: u8 = 4;

/// The names of a struct or a variant, which all its values share.
#[derive(Debug)]
pub(crate) struct Shape<'a> {
    pub id: usize,
    pub form: Form,
    pub name: &'a str,
    pub variant: Option<&'a str>,
    pub fields: Vec<&'a str>,
}

/// The start of a value: all of a scalar, or the opening of something that holds more.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Head<'a> {
    Unit,
    Bool(bool),
    Unsigned(u128, Width),
    Signed(i128, Width),
    F32(f32),
    F64(f64),
    Char(char),
    Str(&'a str),
    Bytes(&'a [u8]),
    None,
    Some,
    Seq,
    Tuple,
    Map,
    Named(&'a Shape<'a>),
    Skipped,
}

impl Head<'_> {
    /// Whether values follow, up to an end mark.
    pub fn opens(&self) -> bool {
        match self {
            Head::Seq | Head::Tuple | Head::Map => true,
            Head::Named(shape) => shape.form != Form::Unit && !self.wraps(),
            _ => false,
        }
    }

    /// Whether exactly one value follows, with no end mark.
    pub fn wraps(&self) -> bool {
        matches!(
            self,
            Head::Some
                | Head::Named(Shape {
                    form: Form::Newtype,
                    variant: None,
                    ..
                })
        )
    }
}

/// A snapshot with its shape table read.
pub(crate) struct Document<'a> {
    body: &'a [u8],
    pub shapes: Vec<Shape<'a>>,
}

impl<'a> Document<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut header = Cursor {
            rest: bytes,
            shapes: &[],
        };
        let [version] = header.array()?;
        if version != VERSION {
            return Err(Error::fatal(format!(
                "this is not a snapshot, or a newer Jamjack wrote it (format {version}; this one reads {VERSION})"
            )));
        }
        let table_at = u32::from_le_bytes(header.array()?) as usize;
        let body = header.take(table_at.wrapping_sub(HEADER_LEN))?;
        let count = u16::from_le_bytes(header.array()?);
        let shapes = (0..count.into())
            .map(|id| header.shape(id))
            .collect::<Result<_, _>>()?;
        header.finish()?;
        Ok(Self { body, shapes })
    }

    pub fn root(&self) -> Cursor<'_> {
        Cursor {
            rest: self.body,
            shapes: &self.shapes,
        }
    }
}

/// A place in a snapshot.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a [u8],
    pub shapes: &'a [Shape<'a>],
}

#[cold]
fn cut_short() -> Error {
    Error::damaged("it ends too soon")
}

impl<'a> Cursor<'a> {
    #[inline]
    fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.rest.split_off(..len).ok_or_else(cut_short)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (array, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(*array)
    }

    #[inline]
    pub fn varint(&mut self, width: Width) -> Result<u128, Error> {
        let [first] = self.array()?;
        if first < 0x80 {
            Ok(first.into())
        } else {
            self.long_varint(first, width)
        }
    }

    fn long_varint(&mut self, first: u8, width: Width) -> Result<u128, Error> {
        let mut value = u128::from(first & 0x7f);
        for shift in (7..128).step_by(7) {
            let [byte] = self.array()?;
            let part = u128::from(byte & 0x7f);
            value |= part << shift;
            if part.leading_zeros() < shift || value > width.max_unsigned() {
                break;
            } else if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Error::damaged("a number is too large for its type"))
    }

    fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let len = self.varint(Width::W32)?;
        self.take(len as usize)
    }

    fn text(&mut self) -> Result<&'a str, Error> {
        str::from_utf8(self.bytes()?).map_err(|_| Error::damaged("some text is not UTF-8"))
    }

    fn name(&mut self) -> Result<&'a str, Error> {
        Some(self.text()?)
            .filter(|name| name.len() <= crate::MAX_NAME_LEN)
            .ok_or_else(|| Error::damaged("a name is too long"))
    }

    fn shape(&mut self, id: usize) -> Result<Shape<'a>, Error> {
        let [kind] = self.array()?;
        let form = *Form::ALL
            .get(usize::from(kind & !VARIANT_FLAG))
            .ok_or_else(|| Error::damaged("a type is of no known form"))?;
        let name = self.name()?;
        let variant = (kind & VARIANT_FLAG != 0)
            .then(|| self.name())
            .transpose()?;
        let count = if form == Form::Struct {
            self.varint(Width::W16)?
        } else {
            0
        };
        let fields = (0..count).map(|_| self.name()).collect::<Result<_, _>>()?;
        Ok(Shape {
            id,
            form,
            name,
            variant,
            fields,
        })
    }

    /// Steps over the next byte if it is `tag`.
    #[inline]
    pub fn eat(&mut self, tag: u8) -> bool {
        match self.rest {
            [first, rest @ ..] if *first == tag => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    pub fn head(&mut self) -> Result<Head<'a>, Error> {
        let [tag] = self.array()?;
        Ok(match tag {
            tag::UNIT => Head::Unit,
            tag::FALSE | tag::TRUE => Head::Bool(tag == tag::TRUE),
            tag::U8..=tag::U128 => {
                let width = Width::ALL[usize::from(tag - tag::U8)];
                Head::Unsigned(self.varint(width)?, width)
            }
            tag::I8..=tag::I128 => {
                let width = Width::ALL[usize::from(tag - tag::I8)];
                let zigzag = self.varint(width)?;
                Head::Signed((zigzag >> 1) as i128 ^ -((zigzag & 1) as i128), width)
            }
            tag::F32 => Head::F32(f32::from_le_bytes(self.array()?)),
            tag::F64 => Head::F64(f64::from_le_bytes(self.array()?)),
            tag::CHAR => Head::Char(
                char::from_u32(self.varint(Width::W32)? as u32)
                    .ok_or_else(|| Error::damaged("a character is not Unicode"))?,
            ),
            tag::STR => Head::Str(self.text()?),
            tag::BYTES => Head::Bytes(self.bytes()?),
            tag::NONE => Head::None,
            tag::SOME => Head::Some,
            tag::SEQ => Head::Seq,
            tag::TUPLE => Head::Tuple,
            tag::MAP => Head::Map,
            tag::NAMED => {
                let id = usize::from(u16::from_le_bytes(self.array()?));
                Head::Named(
                    self.shapes
                        .get(id)
                        .ok_or_else(|| Error::damaged("a value has no type"))?,
                )
            }
            tag::SKIPPED => Head::Skipped,
            _ => return Err(Error::damaged("a value is missing or of no known kind")),
        })
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(Error::damaged("bytes follow its end"))
        }
    }
}

impl<'a> Cursor<'a> {
    /// A short cut for [`Self::head`] where a struct or a variant is likely.
    #[inline]
    pub fn named(&mut self) -> Option<&'a Shape<'a>> {
        let [tag::NAMED, low, high, ref rest @ ..] = *self.rest else {
            return None;
        };
        self.rest = rest;
        self.shapes
            .get(usize::from(u16::from_le_bytes([low, high])))
    }

    /// A short cut for an integer of one byte: its value, and the bytes after it.
    #[inline]
    pub fn small_integer(&self) -> Option<(i64, &'a [u8])> {
        match *self.rest {
            [tag::U8..=tag::U128, byte @ ..0x80, ref rest @ ..] => Some((byte.into(), rest)),
            [tag::I8..=tag::I128, byte @ ..0x80, ref rest @ ..] => {
                Some((i64::from(byte >> 1) ^ -i64::from(byte & 1), rest))
            }
            _ => None,
        }
    }

    /// Steps over one value.
    pub fn skip(&mut self) -> Result<(), Error> {
        let mut open = 0_usize;
        loop {
            if open > 0 && self.eat(tag::END) {
                open -= 1;
            } else {
                let head = self.head()?;
                open += usize::from(head.opens());
                if head.wraps() {
                    continue;
                }
            }
            if open == 0 {
                return Ok(());
            }
        }
    }

    /// Each value from here to the next end mark.
    pub fn siblings(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let start = self;
            self.skip().ok().map(|()| start)
        })
    }
}
