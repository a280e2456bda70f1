//! A rule or one of its checks, named by its id.

use serde::Deserialize;

use crate::finding::rule::{Action, Check, Rule};
use crate::platforms::{checks, rules};
use crate::text::{nearest, quoted};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Switch {
    Rule(&'static Rule),
    Check(Check),
}

impl Switch {
    pub fn all() -> impl Iterator<Item = Self> {
        rules().iter().flat_map(|rule| {
            let own = checks().iter().filter(|check| check.rule.id == rule.id);
            [Self::Rule(rule)].into_iter().chain(own.copied().map(Self::Check))
        })
    }

    /// The error says what may have been meant.
    pub fn find(id: &str) -> Result<Self, String> {
        Self::all().find(|switch| switch.id() == id).ok_or_else(|| unknown(id))
    }

    pub fn id(self) -> String {
        match self {
            Self::Rule(rule) => rule.id.to_owned(),
            Self::Check(check) => check.to_string(),
        }
    }

    /// A rule's has an empty second part.
    pub fn key(self) -> (&'static str, &'static str) {
        match self {
            Self::Rule(rule) => (rule.id, ""),
            Self::Check(check) => check.key(),
        }
    }

    pub fn rule(self) -> &'static Rule {
        match self {
            Self::Rule(rule) => rule,
            Self::Check(check) => check.rule,
        }
    }

    pub fn covers(self, check: Check) -> bool {
        match self {
            Self::Rule(rule) => rule.id == check.rule.id,
            Self::Check(own) => own == check,
        }
    }

    /// What it can be set to, besides `warn`, `audit` and `ignore`.
    pub fn supports(self) -> &'static [Action] {
        match self {
            Self::Rule(rule) => rule.supports,
            Self::Check(check) => check.supports(),
        }
    }
}

impl TryFrom<String> for Switch {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        Self::find(&id)
    }
}

impl schemars::JsonSchema for Switch {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RuleId".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"enum": Self::all().map(Self::id).collect::<Vec<_>>()})
    }
}

fn unknown(id: &str) -> String {
    let (rule, name) = id.split_once('/').unwrap_or((id, ""));
    if let Some(rule) = rules().iter().find(|known| known.id == rule) {
        let names = checks().iter().filter(|check| check.rule.id == rule.id).map(|check| check.name);
        return match nearest(name, names).first() {
            Some(meant) => format!("there is no check {}; did you mean {}/{meant}?", quoted(id), rule.id),
            None => format!("there is no check {}; `podmend explain {}` lists its checks", quoted(id), rule.id),
        };
    }
    // The name of a check without its rule, a slip, or the error that someone saw.
    let mut meant: Vec<String> = checks().iter().filter(|check| check.name == id).map(Check::to_string).collect();
    if meant.is_empty() {
        meant.extend(nearest(rule, rules().iter().map(|rule| rule.id)).into_iter().map(str::to_owned));
    }
    if meant.is_empty() && id.len() > 3 {
        let mentions = rules().iter().filter(|rule| rule.doc.to_lowercase().contains(&id.to_lowercase()));
        meant.extend(mentions.map(|rule| rule.id.to_owned()).take(3));
    }
    match meant.as_slice() {
        [] => format!("there is no rule {}; `podmend explain` lists the rules", quoted(id)),
        meant => format!("there is no rule {}; did you mean {}?", quoted(id), meant.join(" or ")),
    }
}
