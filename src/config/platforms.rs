//! The key `platforms`, which turns a platform on or declares one.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::declaration::{NAME_PATTERN, WrittenDeclaration};
use crate::platforms::platform::Platform;
use crate::platforms::{Enabled, PLATFORMS, registration};
use crate::pod::Role;
use crate::rules::scope::NamedPlatform;
use crate::text::{nearest, quoted};

#[derive(Debug, Default)]
pub struct Platforms(pub Enabled);

impl Platforms {
    /// What is wrong with an entry that names these platforms and roles, and at which name.
    pub fn slip_in<'a>(&self, named: &'a [NamedPlatform], roles: &[Role]) -> Option<(&'a NamedPlatform, String)> {
        if let Some(misspelt) = named.iter().find(|named| self.0.names().all(|name| name != named.value)) {
            return Some((misspelt, unknown(&misspelt.value, self.0.names())));
        }
        let fits = |named: &NamedPlatform| self.0.roles_of(&named.value).iter().any(|role| roles.contains(role));
        let first = named.first().filter(|_| !roles.is_empty() && !named.iter().any(fits))?;
        let describe = |named: &NamedPlatform| {
            let roles =
                Vec::from_iter(self.0.roles_of(&named.value).iter().map(|role| format!("{role:?}").to_lowercase()));
            format!("a pod of {} has the role {}", named.value, roles.join(" or "))
        };
        let actual = Vec::from_iter(named.iter().map(describe)).join(", and ");
        Some((first, format!("this entry's roles fit none of its platforms: {actual}; name that, or leave out roles")))
    }
}

/// Turns the platform on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlatformOptions {
    /// Let the rules that are set to `deny` refuse its pods. Default: they only warn.
    #[serde(default)]
    refuse: bool,
}

/// For a name that is not among the `known` ones.
fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    match nearest(name, known.iter().copied()).first() {
        Some(meant) => format!("there is no platform {}; did you mean {meant}?", quoted(name)),
        None => format!(
            "there is no platform {}; name one of {}, or declare it under platforms with a selector and a role",
            quoted(name),
            known.join(", ")
        ),
    }
}

impl<'de> Deserialize<'de> for Platforms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Platforms {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map of platforms, such as {tekton: true}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            let built_in = PLATFORMS.iter().copied().find(|platform| platform.name == name);
            entries.next_value_seed(Entry { name, built_in, enabled: &mut self.0 })?;
        }
        Ok(self)
    }
}

/// Reads the value under one name. An error raised here, rather than by the map, has the right line.
struct Entry<'a> {
    name: String,
    built_in: Option<&'static Platform>,
    enabled: &'a mut Enabled,
}

impl Entry<'_> {
    fn always_on<E: Error>(&self) -> E {
        let name = &self.name;
        E::custom(format_args!(
            "{name} is always on and takes no options; exempt it with `exemptions: [{{platforms: [{name}]}}]`"
        ))
    }
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Entry<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self.built_in {
            Some(_) => "true, false or {refuse: true}",
            None => "a declaration with a selector and a role",
        })
    }

    /// A key with nothing under it counts as absent.
    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, is_on: bool) -> Result<(), E> {
        match self.built_in {
            None => {
                let unknown = unknown(&self.name, PLATFORMS.iter().map(|platform| platform.name));
                let hint = if is_on { "" } else { " (a declared one is turned off with null, not false)" };
                return Err(E::custom(format_args!("{unknown}{hint}")));
            }
            Some(platform) if platform.is_always_on && !is_on => return Err(self.always_on()),
            Some(platform) if is_on => self.enabled.turn_on(platform, false),
            Some(_) => {}
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        let fields = MapAccessDeserializer::new(fields);
        match self.built_in {
            Some(platform) if platform.is_always_on => return Err(self.always_on()),
            Some(platform) => self.enabled.turn_on(platform, PlatformOptions::deserialize(fields)?.refuse),
            None => {
                let declaration = WrittenDeclaration::deserialize(fields)?.named(self.name);
                self.enabled.declare(declaration.map_err(A::Error::custom)?);
            }
        }
        Ok(())
    }
}

impl JsonSchema for Platforms {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Platforms".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let options = generator.subschema_for::<PlatformOptions>();
        let property = |platform: &&Platform| {
            let schema = match platform.is_always_on {
                true => json!({"enum": [true, null], "description": "Always on."}),
                false => {
                    json!({"anyOf": [{"type": "boolean"}, options], "default": false, "x-chart": registration(platform)})
                }
            };
            (platform.name.to_owned(), schema)
        };
        schemars::json_schema!({
            "type": "object",
            "properties": PLATFORMS.iter().map(property).collect::<serde_json::Map<_, _>>(),
            "propertyNames": {"pattern": NAME_PATTERN},
            "additionalProperties": generator.subschema_for::<WrittenDeclaration>(),
        })
    }
}
