//! The configuration file.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::k8s::lenient::nullable;
use crate::k8s::pod::Role;
use crate::rules::policy::{
    AnnotationPolicy, Policy, ProtectedMount, Scope, Selector, StoragePolicy, is_in_namespaces, not_emptied,
};
use crate::rules::subject::Subject;
use crate::rules::{self, Action, RULES, Rule};
use crate::yaml::{self, SyntaxError};

/// podmend's configuration. Every key is optional.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[schemars(title = "podmend configuration")]
pub struct Config {
    /// Default: enforce.
    pub mode: Option<Mode>,
    /// Namespaces that are audited whatever the mode; `*` stands for any text.
    #[serde(default, deserialize_with = "nullable")]
    pub audit_namespaces: Vec<String>,
    /// What a pod gets for a fault that its stored source already has. Default: warn.
    stored_faults: Option<StoredFaults>,
    /// What each rule does, where that is not its default.
    #[serde(default, deserialize_with = "nullable")]
    rules: Settings,
    /// Annotations for pods. Of two values for a key, the first counts.
    #[serde(default, deserialize_with = "nullable")]
    annotations: Vec<AnnotationPolicy>,
    /// Folders to treat like built-in mounts.
    #[serde(default, deserialize_with = "nullable")]
    protected_mounts: Vec<ProtectedMount>,
    #[serde(default, deserialize_with = "nullable")]
    storage: StoragePolicy,
    /// Where rules stay silent.
    #[serde(default, deserialize_with = "nullable")]
    exemptions: Vec<Exemption>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Repair and refuse.
    Enforce,
    /// Change and refuse nothing; report what would have been done.
    Audit,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum StoredFaults {
    /// A warning, so that what runs goes on running.
    Warn,
    /// A refusal, which can wedge its controller.
    Deny,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Deny,
    Warn,
    Repair,
    Audit,
    Ignore,
}

impl Setting {
    fn of(action: Action) -> Self {
        match action {
            Action::Deny => Self::Deny,
            Action::Warn => Self::Warn,
            Action::Repair => Self::Repair,
        }
    }
}

/// The names of the settings that a rule takes.
fn setting_names(rule: &Rule) -> Vec<&'static str> {
    rule.supports.iter().map(|action| action.name()).chain(["warn", "audit", "ignore"]).collect()
}

impl Config {
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        let text = yaml::decode(bytes)?;
        let mut config = None;
        for document in yaml::split(&text) {
            match (document.read_as::<Option<Self>>()?, &config) {
                (Some(_), Some(_)) => {
                    return Err(SyntaxError {
                        line: document.content_line(),
                        cause: "the configuration must be one YAML document".to_owned(),
                    });
                }
                (Some(read), None) => config = Some(read),
                (None, _) => {}
            }
        }
        Ok(config.unwrap_or_default())
    }

    /// In draft 7, which Helm reads too.
    pub fn schema() -> schemars::Schema {
        // A key with nothing under it counts as absent.
        let allow_null = |schema: &mut schemars::Schema| {
            let may_be_empty = schema.get("minItems").is_none();
            if let Some(kind) =
                schema.get_mut("type").filter(|kind| may_be_empty && (**kind == "array" || **kind == "object"))
            {
                *kind = serde_json::json!([kind, "null"]);
            }
        };
        let settings = schemars::generate::SchemaSettings::draft07();
        settings
            .with_transform(schemars::transform::RecursiveTransform(allow_null))
            .into_generator()
            .into_root_schema_for::<Self>()
    }

    pub fn policy(&self) -> Policy<'_> {
        Policy { annotations: &self.annotations, protected_mounts: &self.protected_mounts, storage: &self.storage }
    }

    pub fn stored_faults(&self) -> StoredFaults {
        self.stored_faults.unwrap_or(StoredFaults::Warn)
    }

    /// Whether any pod takes this annotation from its source.
    pub fn inherits(&self, key: &str) -> bool {
        self.annotations.iter().any(|policy| policy.inherits(key))
    }

    pub fn setting(&self, rule: &Rule) -> Setting {
        self.rules.0.get(rule.id).copied().unwrap_or(Setting::of(rule.default))
    }

    pub fn audits(&self, subject: &Subject) -> bool {
        self.mode == Some(Mode::Audit) || is_in_namespaces(subject, &self.audit_namespaces)
    }

    pub fn exempts(&self, rule: &Rule, subject: &Subject, role: Role) -> bool {
        self.exemptions.iter().any(|Exemption(exemption)| {
            let scope =
                Scope { roles: &exemption.roles, namespaces: &exemption.namespaces, selector: &exemption.selector };
            (exemption.rules.is_empty() || exemption.rules.iter().any(|id| id.0.id == rule.id))
                && scope.holds(subject, role)
        })
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Conditions")]
struct Exemption(Conditions);

/// The rules stay silent on objects that meet every condition given.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conditions {
    /// Default: all.
    #[serde(default, deserialize_with = "not_emptied")]
    #[schemars(length(min = 1))]
    rules: Vec<RuleId>,
    /// Default: all.
    #[serde(default, deserialize_with = "not_emptied")]
    #[schemars(length(min = 1))]
    roles: Vec<Role>,
    /// `*` stands for any text. Default: all.
    #[serde(default, deserialize_with = "not_emptied")]
    #[schemars(length(min = 1))]
    namespaces: Vec<String>,
    /// The labels of the object that is judged.
    #[serde(default, deserialize_with = "nullable")]
    selector: Selector,
    /// Why, for the next reader of this file.
    #[serde(rename = "reason")]
    _reason: Option<String>,
}

impl TryFrom<Conditions> for Exemption {
    type Error = &'static str;

    fn try_from(given: Conditions) -> Result<Self, Self::Error> {
        if given.rules.is_empty() && given.roles.is_empty() && given.namespaces.is_empty() && given.selector.is_empty()
        {
            return Err("an exemption needs rules, roles, namespaces or a selector, or it would turn everything off");
        }
        Ok(Self(given))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct RuleId(&'static Rule);

impl TryFrom<String> for RuleId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        rules::find(&id).map(Self).ok_or_else(|| rules::unknown(&id))
    }
}

impl JsonSchema for RuleId {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RuleId".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"enum": RULES.iter().map(|rule| rule.id).collect::<Vec<_>>()})
    }
}

#[derive(Debug, Default)]
struct Settings(BTreeMap<&'static str, Setting>);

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
        while let Some(id) = entries.next_key::<RuleId>()? {
            self.0.insert(id.0.id, entries.next_value_seed(id)?);
        }
        Ok(self)
    }
}

/// Reads the rule's own setting. An error raised here, rather than by the map, has the right line.
impl<'de> DeserializeSeed<'de> for RuleId {
    type Value = Setting;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Setting, D::Error> {
        let Self(rule) = self;
        let name = String::deserialize(deserializer)?;
        let setting = Setting::deserialize(StrDeserializer::<D::Error>::new(&name)).ok();
        let unsuited =
            || Error::custom(format_args!("{} can be set only to {}", rule.id, setting_names(rule).join(", ")));
        setting.filter(|_| setting_names(rule).contains(&name.as_str())).ok_or_else(unsuited)
    }
}

impl JsonSchema for Settings {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let property = |rule: &Rule| {
            let schema =
                serde_json::json!({"enum": setting_names(rule), "default": rule.default, "description": rule.symptom});
            (rule.id.to_owned(), schema)
        };
        let properties: serde_json::Map<_, _> = RULES.iter().map(property).collect();
        schemars::json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
    }
}
