//! From JSON to a view. serde_json's own errors quote the value, so a failure is read again with errors of ours.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, Error, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;

use super::json::Size;
use super::pointer::Path;
use super::unreadable::Unreadable;

/// serde_json reads no deeper.
const MAX_DEPTH: usize = 128;

/// A view of JSON that is small enough to hold as a value.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Unreadable> {
    serde_json::from_str(json).or_else(|_| match serde_json::from_str(json) {
        Ok(value) => probe(value),
        Err(_) if Size::of_text(json).depth >= MAX_DEPTH => {
            Err(Unreadable::new(format!("it is nested more than {MAX_DEPTH} levels deep")))
        }
        // An error of syntax quotes nothing.
        Err(error) => Err(Unreadable::new(error.to_string())),
    })
}

/// A view of JSON of any size. Its error names only the field.
pub fn parse_large<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Unreadable> {
    serde_json::from_str(json).or_else(|_| {
        let tracked = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
        tracked.map_err(|error| at_path(error.path(), "it has the wrong type or size"))
    })
}

/// A view of a value that is in memory already.
pub fn view<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Unreadable> {
    T::deserialize(value).or_else(|_| probe(value.clone()))
}

fn probe<'a, T: Deserialize<'a>>(value: Value) -> Result<T, Unreadable> {
    serde_path_to_error::deserialize(Probe(value)).map_err(|error| at_path(error.path(), &error.inner().0))
}

fn at_path(path: &serde_path_to_error::Path, cause: &str) -> Unreadable {
    let steps = path.iter().map(|step| match step {
        Segment::Seq { index } => index.to_string(),
        step => step.to_string(),
    });
    Unreadable::new(cause).under(&Path::from_tokens(steps))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Mismatch(String);

impl Error for Mismatch {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self(cause.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list",
            Unexpected::Map => "a map",
            Unexpected::Str(_) => "a string",
            Unexpected::Bool(_) => "a boolean",
            Unexpected::Unit => "null",
            _ => "a number",
        };
        Self(format!("found {found} in place of {expected}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, &"a map")
    }
}

struct Probe(Value);

impl IntoDeserializer<'_, Mismatch> for Probe {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Probe {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_string(text),
            Value::Array(entries) => SeqDeserializer::new(entries.into_iter().map(Self)).deserialize_any(visitor),
            Value::Object(fields) => {
                MapDeserializer::new(fields.into_iter().map(|(key, value)| (key, Self(value)))).deserialize_any(visitor)
            }
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// serde would ask for "i64".
    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_i64(self.deserialize_any(WholeNumber)?)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

struct WholeNumber;

impl Visitor<'_> for WholeNumber {
    type Value = i64;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a whole number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }
}
