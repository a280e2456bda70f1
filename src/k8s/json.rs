//! JSON of unknown shape: what is missing, or of another type, reads as empty.
//!
//! A review runs most of its code once, and waits for it to be fetched. So what has many callers is not inlined.

use serde_json::{Map, Value};

use super::pointer::Pointer;

const FEW_KEYS: usize = 16;

/// A field of a map; `null` if there is none.
pub fn field<'a>(value: &'a Value, key: &str) -> &'a Value {
    find(value, key).unwrap_or(&Value::Null)
}

/// As `Value::get`. Comparing a few keys costs less than hashing one.
#[inline(never)]
pub fn find<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    find_in(value.as_object()?, key)
}

pub fn find_in<'a>(fields: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    if fields.len() > FEW_KEYS {
        return fields.get(key);
    }
    fields.iter().find(|(name, _)| *name == key).map(|(_, found)| found)
}

#[inline(never)]
pub fn find_mut<'a>(value: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let fields = value.as_object_mut()?;
    if fields.len() > FEW_KEYS {
        return fields.get_mut(key);
    }
    fields.iter_mut().find(|(name, _)| *name == key).map(|(_, found)| found)
}

/// The entries of a list field, with their indexes.
pub fn entries<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
    field(value, key).as_array().into_iter().flatten().enumerate()
}

pub fn name_of(value: &Value) -> &str {
    field(value, "name").as_str().unwrap_or_default()
}

/// The field at a JSON Pointer through maps; `null` if there is none.
#[inline(never)]
pub fn field_at<'a>(value: &'a Value, pointer: &str) -> &'a Value {
    if let Some(key) = pointer.strip_prefix('/').filter(|key| !key.bytes().any(|byte| matches!(byte, b'/' | b'~'))) {
        return field(value, key);
    }
    // `Value::pointer` allocates for every step.
    let steps = Pointer::parse(pointer).into_iter().flat_map(Pointer::tokens);
    steps.fold(value, |value, step| field(value, &step.decoded()))
}

/// The string at a JSON Pointer through maps, or the empty one.
pub fn text_at<'a>(value: &'a Value, pointer: &str) -> &'a str {
    field_at(value, pointer).as_str().unwrap_or_default()
}

pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

/// What a round trip through Go's types drops, or adds.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(entries) => entries.is_empty(),
        Value::Object(fields) => fields.values().all(is_blank),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// A map of these fields. `json!` would copy each value.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let mut map = Value::Object(Map::with_capacity(N));
    fields.into_iter().for_each(|(key, value)| insert(&mut map, key, value));
    map
}

#[inline(never)]
fn insert(map: &mut Value, key: &str, value: Value) {
    if let Value::Object(fields) = map {
        fields.insert(key.to_owned(), value);
    }
}

/// Sets a field of a map, and leaves anything else as it is.
pub fn set(map: &mut Value, key: &str, value: impl Into<Value>) {
    match find_mut(map, key) {
        Some(old) => *old = value.into(),
        None => insert(map, key, value.into()),
    }
}

/// Adds entries to a list field of a map. It makes no empty list.
pub fn append(map: &mut Value, key: &str, added: impl IntoIterator<Item = Value>) {
    let mut added = added.into_iter().peekable();
    match find_mut(map, key) {
        Some(Value::Array(entries)) => entries.extend(added),
        _ if added.peek().is_some() => set(map, key, added.collect::<Value>()),
        _ => {}
    }
}

/// How much there is to some JSON.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub values: usize,
    /// The maps among the values.
    pub maps: usize,
    pub depth: usize,
    pub text_bytes: usize,
}

impl Size {
    /// Every value but the outermost follows a comma or an opening bracket.
    pub fn of_text(json: &str) -> Self {
        let (mut size, mut depth) = (Self { text_bytes: json.len(), ..Self::default() }, 0_usize);
        let (mut in_string, mut escaped) = (false, false);
        for byte in json.bytes() {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b',' => size.values += 1,
                b'[' | b'{' => {
                    depth += 1;
                    size.values += 1;
                    size.maps += usize::from(byte == b'{');
                    size.depth = size.depth.max(depth);
                }
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        size
    }

    pub fn of(value: &Value) -> Self {
        let mut size = Self::default();
        size.add(value, 0);
        size
    }

    fn add(&mut self, value: &Value, depth: usize) {
        self.values += 1;
        self.depth = self.depth.max(depth);
        match value {
            Value::String(text) => self.text_bytes += text.len(),
            Value::Array(entries) => entries.iter().for_each(|entry| self.add(entry, depth + 1)),
            Value::Object(fields) => {
                self.maps += 1;
                for (key, value) in fields {
                    self.text_bytes += key.len();
                    self.add(value, depth + 1);
                }
            }
            _ => {}
        }
    }

    /// About what it takes in memory, once read.
    pub fn bytes(self) -> usize {
        100 * self.values + 300 * self.maps + self.text_bytes
    }
}
