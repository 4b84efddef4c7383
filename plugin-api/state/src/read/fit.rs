//! Decides whether the next stored container suits what a type asks for, and opens it.

use super::buffered::GUESSES;
use super::fields::Wanted;
use super::{Kind, Name, Reader, Source};
use crate::format::{Form, Head, Shape, Width, tag};
use crate::{Error, MAX_DEPTH};

/// Stands in where there is no stored struct or variant.
static NOTHING: Shape = Shape {
    id: 0,
    form: Form::Unit,
    name: "",
    variant: None,
    fields: Vec::new(),
};

/// The next value, for a type that takes any.
pub(super) enum Any<'a> {
    Scalar(Head<'a>),
    Seq(usize),
    Map(usize),
}

#[cold]
pub(super) fn misfit(head: Head, wanted: &str) -> Error {
    let found = match head {
        Head::Named(shape) => shape.name,
        Head::Bool(_) => "a bool",
        Head::Unsigned(..) | Head::Signed(..) | Head::F32(_) | Head::F64(_) => "a number",
        Head::Char(_) | Head::Str(_) | Head::Bytes(_) => "text",
        Head::Seq | Head::Tuple | Head::Map => "a collection",
        Head::Unit | Head::None | Head::Some | Head::Skipped => "nothing",
    };
    Error::misfit(["found ", found, ", which does not fit ", wanted].concat())
}

/// glam's vectors, whose components mean the same in every size and precision.
fn is_vector(name: &str) -> bool {
    let prefix = name
        .trim_end_matches('A')
        .trim_end_matches(['2', '3', '4'])
        .strip_suffix("Vec");
    prefix.is_some_and(|prefix| {
        ["", "D", "I", "U"].contains(&prefix.trim_end_matches(char::is_numeric))
    })
}

impl<'a> Reader<'a> {
    /// The next head inside any `Some` and newtypes. If there is none, the choice among those `made`.
    #[inline(always)]
    pub(super) fn inner(&mut self, made: &[Head<'a>]) -> Result<Head<'a>, Error> {
        match self.source {
            Source::Stored | Source::Fresh => loop {
                let head = self.cursor.head()?;
                if !head.wraps() {
                    return Ok(head);
                }
            },
            Source::Name(name) => Ok(Head::Str(name)),
            Source::Made(choice) => {
                self.offer(made.len());
                Ok(made[choice.min(made.len() - 1)])
            }
        }
    }

    pub(super) fn ignore(&mut self) -> Result<(), Error> {
        match self.source {
            _ if self.payload.take().is_some() => {
                let level = self.frames.len() - 1;
                while self.frames[level].stored && self.cursor.rest.first() != Some(&tag::END) {
                    self.cursor.skip()?;
                }
                Ok(())
            }
            Source::Stored | Source::Fresh => self.cursor.skip(),
            _ => Ok(()),
        }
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

    fn is_stored(&self) -> bool {
        matches!(self.source, Source::Stored | Source::Fresh)
    }

    /// Whether there is a value inside. One that was not optional before is now `Some`.
    pub(super) fn option(&mut self) -> Result<bool, Error> {
        if matches!(self.source, Source::Made(_)) || self.is_stored() && self.cursor.eat(tag::NONE)
        {
            return Ok(false);
        } else if self.is_stored() {
            self.cursor.eat(tag::SOME);
        }
        self.descend_wrapper().map(|()| true)
    }

    /// A type such as `struct Link(Option<Box<Link>>)` would wrap a stored number without end.
    fn descend_wrapper(&mut self) -> Result<(), Error> {
        self.descend()
            .map_err(|_| Error::misfit("the value is nested too deeply"))
    }

    pub(super) fn newtype(&mut self, name: Name) -> Result<(), Error> {
        let mut after = self.cursor;
        if self.is_stored() {
            while after.eat(tag::SOME) {}
            match after.head()? {
                head @ Head::Named(shape) if head.wraps() && shape.name != name => {
                    return Err(misfit(head, name));
                }
                head if head.wraps() => self.cursor = after,
                _ => {}
            }
        }
        self.descend_wrapper()
    }

    fn open(&mut self, kind: Kind<'a>) -> Result<usize, Error> {
        self.open_for(kind, "")
    }

    #[inline(always)]
    fn open_for(&mut self, kind: Kind<'a>, visitor: Name) -> Result<usize, Error> {
        self.descend()?;
        self.push(kind, self.is_stored(), None, visitor);
        Ok(self.frames.len() - 1)
    }

    pub(super) fn seq(&mut self, visitor: Name) -> Result<usize, Error> {
        // A made-up list inside one of its own type stays empty, or the nesting would never end.
        if !self.is_stored()
            && self
                .frames
                .iter()
                .any(|frame| frame.visitor == visitor && !matches!(frame.source, Source::Stored))
        {
            self.source = Source::Made(0);
        }
        match self.inner(&[Head::Seq, Head::Seq])? {
            Head::Seq | Head::Tuple => self.open_for(Kind::Seq, visitor),
            head => Err(misfit(head, "a list")),
        }
    }

    /// `name` is empty for a plain tuple or an array.
    pub(super) fn tuple(&mut self, name: Name, len: usize, visitor: Name) -> Result<usize, Error> {
        let mut after = self.cursor;
        if let Some(shape) = after.named()
            && self.is_stored()
            && shape.form == Form::Tuple
            && shape.variant.is_none()
            && shape.name == name
        {
            self.cursor = after;
            return self.open_for(Kind::Tuple(len), visitor);
        }
        let head = self.inner(&[Head::Tuple, Head::Tuple])?;
        let same_len = || self.cursor.siblings().take(len + 1).count() == len;
        let fits = match head {
            Head::Seq => name.is_empty(),
            Head::Tuple => name.is_empty() || !self.is_stored() || same_len(),
            Head::Named(
                shape @ Shape {
                    form: Form::Tuple,
                    variant: None,
                    ..
                },
            ) => {
                shape.name == name
                    || is_vector(shape.name) && is_vector(name)
                    || name.is_empty() && same_len()
            }
            _ => false,
        };
        if !fits {
            return Err(misfit(head, if name.is_empty() { "a tuple" } else { name }));
        }
        self.open_for(Kind::Tuple(len), visitor)
    }

    pub(super) fn map(&mut self, visitor: Name) -> Result<usize, Error> {
        // A struct with a flattened field asks for a map.
        let is_struct = visitor.contains("::__Visitor");
        match self.inner(&[Head::Map])? {
            Head::Map => self.open(if is_struct {
                Kind::Loose(&NOTHING)
            } else {
                Kind::Map
            }),
            Head::Named(
                shape @ Shape {
                    form: Form::Struct,
                    variant: None,
                    ..
                },
            ) if is_struct => self.open(Kind::Loose(shape)),
            head => Err(misfit(head, "a map")),
        }
    }

    /// The struct's level, and whether its fields come in order without names.
    pub(super) fn record(
        &mut self,
        name: Name,
        fields: &'static [Name],
        visitor: Name,
    ) -> Result<(usize, bool), Error> {
        let head = self.inner(&[Head::Named(&NOTHING), Head::Named(&NOTHING)])?;
        let shape = match head {
            Head::Named(
                shape @ Shape {
                    form: Form::Struct | Form::Unit,
                    variant: None,
                    ..
                },
            ) => shape,
            Head::Map
                if self.cursor.siblings().next().is_some_and(
                    |mut key| matches!(key.head(), Ok(Head::Str(key)) if fields.contains(&key)),
                ) =>
            {
                return Ok((self.open(Kind::Loose(&NOTHING))?, false));
            }
            _ => return Err(misfit(head, name)),
        };
        let plan = self.plans.find(shape, Wanted { fields, visitor });
        if self.is_stored() && !self.plans.all[plan].same_fields && shape.name != name {
            return Err(misfit(head, name));
        } else if !self.is_stored() && name.starts_with("Xoshiro") {
            // From all zeros this generator gives only zeros.
            self.source = Source::Made(1);
        }
        let kind = self.plans.kind(plan);
        let level = self.open(kind)?;
        self.frames[level].stored = shape.form == Form::Struct;
        Ok((level, matches!(kind, Kind::Exact(..))))
    }

    /// Opens an enum, and makes its variant's name the source.
    pub(super) fn enumeration(
        &mut self,
        name: Name,
        variants: &'static [Name],
        visitor: Name,
    ) -> Result<usize, Error> {
        let (shape, variant, making) = if let Source::Made(choice) = self.source {
            // Every type has a value that does not hold another of the type.
            if self.frames.iter().any(|frame| frame.visitor == visitor) {
                self.offer(0);
                return Err(Error::misfit("the variant holds its own enum"));
            }
            self.offer(variants.len());
            (
                &NOTHING,
                *variants
                    .get(choice)
                    .or(variants.last())
                    .ok_or_else(|| misfit(Head::Unit, name))?,
                visitor,
            )
        } else {
            match self.inner(&[])? {
                Head::Named(
                    shape @ Shape {
                        variant: Some(variant),
                        ..
                    },
                ) => (shape, *variant, ""),
                head => return Err(misfit(head, name)),
            }
        };
        if shape.form != Form::Unit || !making.is_empty() {
            self.descend()?;
        }
        self.push(
            Kind::Variant(shape),
            shape.form != Form::Unit,
            Some(variant),
            making,
        );
        self.source = Source::Name(variant);
        Ok(self.frames.len() - 1)
    }

    /// The stored variant at `level`, less any payload that its new form cannot hold.
    fn payload_of(&mut self, level: usize, named: bool) -> Result<&'a Shape<'a>, Error> {
        let Kind::Variant(shape) = self.frames[level].kind else {
            return Ok(&NOTHING);
        };
        if shape.form == Form::Unit || (shape.form == Form::Struct) == named {
            return Ok(shape);
        }
        self.drop_surplus(level)?;
        self.frames[level].stored = false;
        Ok(&NOTHING)
    }

    pub(super) fn tuple_payload(&mut self, level: usize, len: usize) -> Result<(), Error> {
        self.payload_of(level, false)?;
        self.frames[level].kind = Kind::Tuple(len);
        Ok(())
    }

    /// Whether the variant's fields come in order without names.
    pub(super) fn struct_payload(
        &mut self,
        level: usize,
        fields: &'static [Name],
        visitor: Name,
    ) -> Result<bool, Error> {
        let shape = self.payload_of(level, true)?;
        let plan = self.plans.find(shape, Wanted { fields, visitor });
        self.frames[level].kind = self.plans.kind(plan);
        Ok(matches!(self.frames[level].kind, Kind::Exact(..)))
    }

    pub(super) fn any(&mut self) -> Result<Any<'a>, Error> {
        if let Some(shape) = self.payload.take() {
            // The payload's own frame takes over the variant's end mark.
            let level = self.frames.len() - 1;
            self.frames[level].stored = false;
            self.depth -= 1;
            return self.any_container(shape);
        } else if self.is_stored() && self.cursor.eat(tag::SOME) {
            return self.descend().map(|()| Any::Scalar(Head::Some));
        }
        let guesses: [_; GUESSES] = [
            Head::Unsigned(0, Width::W8),
            Head::Bool(false),
            Head::Str(""),
            Head::Seq,
            Head::Map,
            Head::Unit,
            Head::Tuple,
        ];
        let head = if self.is_stored() {
            self.cursor.head()?
        } else {
            self.inner(&guesses)?
        };
        Ok(match head {
            _ if head.wraps() => return self.descend().and_then(|()| self.any()),
            Head::Tuple if !self.is_stored() => Any::Seq(self.open(Kind::Tuple(2))?),
            Head::Seq | Head::Tuple => Any::Seq(self.open(Kind::Seq)?),
            Head::Map if !self.is_stored() => Any::Map(self.open(Kind::Loose(&NOTHING))?),
            Head::Map => Any::Map(self.open(Kind::Map)?),
            Head::Named(Shape {
                form: Form::Unit,
                variant,
                ..
            }) => Any::Scalar(variant.map_or(Head::Unit, Head::Str)),
            Head::Named(
                shape @ Shape {
                    variant: Some(_), ..
                },
            ) => Any::Map(self.open(Kind::VariantEntry(shape))?),
            Head::Named(shape) => self.any_container(shape)?,
            Head::Skipped => return Err(misfit(head, "a value")),
            _ => Any::Scalar(head),
        })
    }

    fn any_container(&mut self, shape: &'a Shape<'a>) -> Result<Any<'a>, Error> {
        if shape.form == Form::Struct {
            self.open(Kind::Loose(shape)).map(Any::Map)
        } else {
            self.open(Kind::Seq).map(Any::Seq)
        }
    }
}
