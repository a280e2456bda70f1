//! The fields and types of a pod template and a container, taken from the schemas in k8s-openapi.

use std::sync::LazyLock;

use ahash::HashMap;
use k8s_openapi::api::core::v1::{Container, PodTemplateSpec};
use serde_json::{Map, Value};

use super::json::{field, text_at};

#[derive(Clone, Debug)]
pub enum Shape {
    Struct(Fields),
    Map(Box<Shape>),
    List(Box<Shape>),
    String,
    Boolean,
    Int32,
    Int64,
    IntOrString,
    Quantity,
    Any,
}

pub type Fields = HashMap<String, Shape>;

static POD: LazyLock<Shape> = LazyLock::new(Shape::of::<PodTemplateSpec>);
static CONTAINER: LazyLock<Shape> = LazyLock::new(Shape::of::<Container>);

/// Else the first review that needs them waits, and if it is large they pin its memory.
pub fn preload() {
    LazyLock::force(&POD);
    LazyLock::force(&CONTAINER);
}

pub fn pod_template() -> &'static Shape {
    &POD
}

pub fn container() -> &'static Shape {
    &CONTAINER
}

pub fn is_volume_source(key: &str) -> bool {
    static VOLUME: LazyLock<&Shape> = LazyLock::new(|| POD.child("spec").child("volumes").entry());
    key != "name" && VOLUME.field(key).is_some()
}

impl Shape {
    fn of<T: schemars::JsonSchema>() -> Self {
        let mut generator = schemars::SchemaGenerator::default();
        let schema = generator.subschema_for::<T>();
        Self::read(schema.as_value(), generator.definitions())
    }

    fn read(schema: &Value, definitions: &Map<String, Value>) -> Self {
        let inner = |schema: &Value| Self::read(schema, definitions);
        if let Some((_, name)) = text_at(schema, "/$ref").rsplit_once('/') {
            return match name.rsplit('.').next() {
                Some("Quantity") => Self::Quantity,
                Some("IntOrString") => Self::IntOrString,
                _ => definitions.get(name).map_or(Self::Any, inner),
            };
        }
        match (text_at(schema, "/type"), schema.get("properties"), schema.get("additionalProperties")) {
            ("object", Some(Value::Object(fields)), _) => {
                Self::Struct(fields.iter().map(|(key, schema)| (key.clone(), inner(schema))).collect())
            }
            ("object", _, Some(values)) => Self::Map(Box::new(inner(values))),
            ("array", ..) => Self::List(Box::new(inner(field(schema, "items")))),
            ("string", ..) => Self::String,
            ("boolean", ..) => Self::Boolean,
            ("integer", ..) if text_at(schema, "/format") == "int32" => Self::Int32,
            ("integer", ..) => Self::Int64,
            _ => Self::Any,
        }
    }

    /// The shape under a key; `None` for a key that a struct does not have.
    pub fn field(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Struct(fields) => fields.get(key),
            Self::Map(values) => Some(values),
            _ => None,
        }
    }

    pub fn child(&self, key: &str) -> &Self {
        self.field(key).unwrap_or(&Self::Any)
    }

    pub fn entry(&self) -> &Self {
        if let Self::List(entries) = self { entries } else { &Self::Any }
    }

    /// Whether Go's decoder takes the value, its inside apart.
    pub fn accepts(&self, value: &Value) -> bool {
        let whole = || value.as_f64().filter(|number| number.fract() == 0.0);
        let fits_32_bits =
            || whole().is_some_and(|number| (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number));
        match self {
            _ if value.is_null() => true,
            Self::Struct(_) | Self::Map(_) => value.is_object(),
            Self::List(_) => value.is_array(),
            Self::String => value.is_string(),
            Self::Boolean => value.is_boolean(),
            Self::Int32 => fits_32_bits(),
            Self::Int64 => whole().is_some(),
            Self::IntOrString => fits_32_bits() || value.is_string(),
            Self::Quantity => crate::k8s::quantity::is_valid(value),
            Self::Any => true,
        }
    }

    /// Whether Go's decoder takes the value and all that is in it.
    pub fn accepts_whole(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Struct(_) | Self::Map(_), Value::Object(fields)) => {
                fields.iter().all(|(key, value)| self.child(key).accepts_whole(value))
            }
            (Self::List(shape), Value::Array(entries)) => entries.iter().all(|entry| shape.accepts_whole(entry)),
            _ => self.accepts(value),
        }
    }

    /// Drops what Go's decoder drops: unknown keys and nulls.
    pub fn prune(&self, value: &mut Value) {
        match (self, value) {
            (Self::Struct(_) | Self::Map(_), Value::Object(fields)) => {
                fields.retain(|key, value| self.field(key).is_some() && !value.is_null());
                fields.iter_mut().for_each(|(key, value)| self.child(key).prune(value));
            }
            (Self::List(shape), Value::Array(entries)) => entries.iter_mut().for_each(|entry| shape.prune(entry)),
            _ => {}
        }
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Self::Struct(_) | Self::Map(_) | Self::Any => "a map",
            Self::List(_) => "a list",
            Self::String => "a string",
            Self::Boolean => "true or false",
            Self::Int32 => "a whole number of 32 bits",
            Self::Int64 => "a whole number",
            Self::IntOrString => "a whole number or a string",
            Self::Quantity => "a quantity such as 500m or 2Gi",
        }
    }
}
