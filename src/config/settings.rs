//! What each rule or check is set to do.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::switch::Switch;
use crate::finding::rule::{Action, Check};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Setting {
    Deny,
    Warn,
    Repair,
    Audit,
    Ignore,
}

/// What a check may do.
#[derive(Clone, Copy)]
pub struct Mandate {
    pub action: Action,
    /// The action is only reported, not taken.
    pub is_audited: bool,
}

#[derive(Debug, Default)]
pub struct Settings(BTreeMap<(&'static str, &'static str), Setting>);

impl Settings {
    /// `None` for a check that is off. Its own setting beats its rule's.
    pub fn mandate(&self, check: Check, gives_advice: bool) -> Option<Mandate> {
        let own = self.0.get(&check.key()).copied();
        let setting = own.or_else(|| self.0.get(&Switch::Rule(check.rule).key()).copied());
        let is_asked_for = gives_advice || own.is_some() || setting == Some(Setting::Warn);
        if check.is_advice() && !is_asked_for {
            return None;
        }
        // A rule's setting holds for those of its checks that can follow it. The others warn.
        let if_supported = |action: Action| if check.supports().contains(&action) { action } else { Action::Warn };
        let action = match setting {
            Some(Setting::Ignore) => return None,
            Some(Setting::Warn) => Action::Warn,
            Some(Setting::Deny) => if_supported(Action::Deny),
            Some(Setting::Repair) => if_supported(Action::Repair),
            Some(Setting::Audit) | None => check.default(),
        };
        Some(Mandate { action, is_audited: setting == Some(Setting::Audit) })
    }
}

fn setting_names(switch: Switch) -> Vec<&'static str> {
    switch.supports().iter().map(|action| action.name()).chain(["warn", "audit", "ignore"]).collect()
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Settings {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map from rule ids to actions")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(id) = entries.next_key::<Switch>()? {
            self.0.insert(id.key(), entries.next_value_seed(SettingOf(id))?);
        }
        Ok(self)
    }
}

/// Reads the setting of one id. An error raised here, rather than by the map, has the right line.
struct SettingOf(Switch);

impl<'de> DeserializeSeed<'de> for SettingOf {
    type Value = Setting;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Setting, D::Error> {
        let name = String::deserialize(deserializer)?;
        let setting = Setting::deserialize(StrDeserializer::<D::Error>::new(&name)).ok();
        let unsuited =
            || Error::custom(format_args!("{} can be set only to {}", self.0.id(), setting_names(self.0).join(", ")));
        setting.filter(|_| setting_names(self.0).contains(&name.as_str())).ok_or_else(unsuited)
    }
}

impl JsonSchema for Settings {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let property = |switch: Switch| {
            let names = setting_names(switch);
            let schema = match switch {
                Switch::Rule(rule) => json!({"enum": names, "default": rule.default, "description": rule.symptom}),
                Switch::Check(_) => json!({"enum": names}),
            };
            (switch.id(), schema)
        };
        let properties: serde_json::Map<_, _> = Switch::all().map(property).collect();
        schemars::json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
    }
}
