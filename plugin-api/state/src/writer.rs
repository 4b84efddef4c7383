//! Writes the bytes of a snapshot and gathers its shape table.

use crate::format::{Form, HEADER_LEN, VARIANT_FLAG, VERSION, Width, tag};
use crate::{Error, MAX_DEPTH, MAX_NAME_LEN};
use rustc_hash::FxHashMap;
use std::ptr;

/// A struct or a variant, less its fields.
#[derive(Clone, Copy)]
pub(crate) struct Label<'n> {
    pub form: Form,
    pub name: &'n str,
    pub variant: Option<&'n str>,
}

struct InternedShape<'n> {
    label: Label<'n>,
    fields: Vec<&'n str>,
    id: u16,
}

struct OpenStruct<'n> {
    label: Label<'n>,
    id_at: usize,
    first_field: usize,
}

const RECENT_BITS: u32 = 8;
/// The quiet NaN with no sign and no payload. Rust does not promise which one `f32::NAN` is.
const NAN_32: u32 = 0x7fc0_0000;
const NAN_64: u64 = 0x7ff8_0000_0000_0000;

pub(crate) struct Writer<'n> {
    out: Vec<u8>,
    depth: usize,
    /// Whether every NaN is written as the same one.
    pub unifies_nans: bool,
    structs: Vec<OpenStruct<'n>>,
    /// The names written so far by each open struct.
    fields: Vec<&'n str>,
    table: Vec<u8>,
    /// Ids go by the text of a shape, so they do not depend on where a build keeps its strings.
    ids: FxHashMap<Vec<u8>, u16>,
    /// Chains of shapes by the address of their names, which spares reading the text again.
    recent: Vec<Vec<InternedShape<'n>>>,
}

fn put_varint(out: &mut Vec<u8>, mut value: u128) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_varint(out, bytes.len() as u128);
    out.extend_from_slice(bytes);
}

impl<'n> Writer<'n> {
    pub fn new(buffer: &mut Vec<u8>) -> Self {
        let mut out = std::mem::take(buffer);
        out.clear();
        out.extend_from_slice(&[VERSION, 0, 0, 0, 0]);
        Self {
            out,
            depth: 0,
            unifies_nans: false,
            structs: Vec::new(),
            fields: Vec::new(),
            table: Vec::new(),
            ids: FxHashMap::default(),
            recent: std::iter::repeat_with(Vec::new)
                .take(1 << RECENT_BITS)
                .collect(),
        }
    }

    /// Hands the buffer back: a whole snapshot, or empty after an error.
    pub fn finish(mut self, written: Result<(), Error>, buffer: &mut Vec<u8>) -> Result<(), Error> {
        let result = written
            .map_err(|error| error.at(self.path()))
            .and_then(|()| self.append_table());
        if result.is_err() {
            self.out.clear();
        }
        *buffer = self.out;
        result
    }

    fn append_table(&mut self) -> Result<(), Error> {
        let at = u32::try_from(self.out.len())
            .map_err(|_| Error::fatal("the state is larger than 4 GB"))?;
        self.out[1..HEADER_LEN].copy_from_slice(&at.to_le_bytes());
        self.out
            .extend_from_slice(&(self.ids.len() as u16).to_le_bytes());
        self.out.extend_from_slice(&self.table);
        Ok(())
    }

    fn path(&self) -> String {
        let ends = self
            .structs
            .iter()
            .skip(1)
            .map(|open| open.first_field)
            .chain([self.fields.len()]);
        let current = self
            .structs
            .iter()
            .zip(ends)
            .filter_map(|(open, end)| self.fields[open.first_field..end].last());
        current.copied().collect::<Vec<_>>().join(".")
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        self.out.extend_from_slice(&bytes);
    }

    #[inline]
    pub fn number(&mut self, tag: u8, value: u128) {
        if value < 0x80 {
            self.put([tag, value as u8]);
        } else {
            self.put([tag]);
            put_varint(&mut self.out, value);
        }
    }

    #[inline]
    pub fn unsigned(&mut self, value: u128, width: Width) {
        self.number(tag::U8 + width as u8, value);
    }

    #[inline]
    pub fn signed(&mut self, value: i128, width: Width) {
        self.number(
            tag::I8 + width as u8,
            ((value << 1) ^ (value >> 127)) as u128,
        );
    }

    #[inline]
    pub fn f32(&mut self, value: f32) {
        let value = if self.unifies_nans && value.is_nan() {
            f32::from_bits(NAN_32)
        } else {
            value
        };
        let [a, b, c, d] = value.to_le_bytes();
        self.put([tag::F32, a, b, c, d]);
    }

    #[inline]
    pub fn f64(&mut self, value: f64) {
        let value = if self.unifies_nans && value.is_nan() {
            f64::from_bits(NAN_64)
        } else {
            value
        };
        self.put([tag::F64]);
        self.put(value.to_le_bytes());
    }

    pub fn bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.put([tag]);
        put_bytes(&mut self.out, bytes);
    }

    #[inline]
    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            Err(Error::too_deep())
        } else {
            Ok(())
        }
    }

    /// Starts a `Some`, a sequence, a tuple or a map.
    pub fn open(&mut self, tag: u8) -> Result<(), Error> {
        self.put([tag]);
        self.descend()
    }

    /// Starts a struct or a variant. Its unit form needs no closing.
    #[inline]
    pub fn open_named(&mut self, label: Label<'n>) -> Result<(), Error> {
        let first_field = self.fields.len();
        let [low, high] = if label.form == Form::Struct {
            self.structs.push(OpenStruct {
                label,
                id_at: self.out.len() + 1,
                first_field,
            });
            [0, 0]
        } else {
            self.shape_id(label, first_field)?.to_le_bytes()
        };
        self.put([tag::NAMED, low, high]);
        if label.form == Form::Unit {
            Ok(())
        } else {
            self.descend()
        }
    }

    #[cfg_attr(not(debug_assertions), inline)]
    pub fn field(&mut self, name: &'n str) {
        self.fields.push(name);
    }

    /// Ends a `Some` or a newtype struct.
    pub fn close_wrapper(&mut self) {
        self.depth -= 1;
    }

    #[cfg_attr(not(debug_assertions), inline)]
    pub fn close(&mut self) {
        self.depth -= 1;
        self.put([tag::END]);
    }

    pub fn close_struct(&mut self) -> Result<(), Error> {
        if let Some(open) = self.structs.pop() {
            let id = self.shape_id(open.label, open.first_field)?;
            self.out[open.id_at..open.id_at + 2].copy_from_slice(&id.to_le_bytes());
            self.fields.truncate(open.first_field);
        }
        self.close();
        Ok(())
    }

    #[inline(always)]
    fn shape_id(&mut self, label: Label<'n>, first_field: usize) -> Result<u16, Error> {
        let address = label.variant.unwrap_or(label.name).as_ptr().addr() as u64;
        let chain = (address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
        let fields = &self.fields[first_field..];
        let found = self.recent[chain].iter().find(|known| {
            known.label.form == label.form
                && ptr::eq(known.label.name, label.name)
                && known.label.variant.map(ptr::from_ref) == label.variant.map(ptr::from_ref)
                && known.fields.len() == fields.len()
                && known
                    .fields
                    .iter()
                    .zip(fields)
                    .all(|(a, b)| ptr::eq(*a, *b))
        });
        match found {
            Some(known) => Ok(known.id),
            None => self.intern(label, first_field, chain),
        }
    }

    #[cold]
    fn intern(&mut self, label: Label<'n>, first_field: usize, chain: usize) -> Result<u16, Error> {
        let fields = self.fields[first_field..].to_vec();
        let mut names = [label.name]
            .into_iter()
            .chain(label.variant)
            .chain(fields.iter().copied());
        if let Some(name) = names.find(|name| name.len() > MAX_NAME_LEN) {
            return Err(Error::fatal(format!(
                "the name `{name}` is longer than {MAX_NAME_LEN} bytes"
            )));
        }
        if self.ids.len().max(fields.len()) >= usize::from(u16::MAX) {
            return Err(Error::fatal(
                "the state has more than 65,534 types, variants or fields",
            ));
        }
        let mut entry = vec![label.form as u8 | label.variant.map_or(0, |_| VARIANT_FLAG)];
        for name in [label.name].into_iter().chain(label.variant) {
            put_bytes(&mut entry, name.as_bytes());
        }
        if label.form == Form::Struct {
            put_varint(&mut entry, fields.len() as u128);
            fields
                .iter()
                .for_each(|field| put_bytes(&mut entry, field.as_bytes()));
        }
        let next = self.ids.len() as u16;
        let id = *self.ids.entry(entry).or_insert_with_key(|entry| {
            self.table.extend_from_slice(entry);
            next
        });
        // A short chain keeps the search quick when equal names live at many addresses.
        self.recent[chain].truncate(7);
        self.recent[chain].push(InternedShape { label, fields, id });
        Ok(id)
    }
}
