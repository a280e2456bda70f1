//! Where rules and checks stay silent.

use schemars::JsonSchema;
use serde::Deserialize;

use super::switch::Switch;
use crate::finding::rule::Check;
use crate::k8s::lenient::nullable;
use crate::pod::Role;
use crate::rules::scope::{Scope, Selector, not_emptied};
use crate::rules::subject::Subject;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Conditions")]
pub struct Exemption(Conditions);

/// The rules stay silent on objects that meet every condition given.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conditions {
    /// Rule ids and check ids. Default: all.
    #[serde(default, deserialize_with = "not_emptied")]
    #[schemars(length(min = 1))]
    rules: Vec<Switch>,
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

impl Exemption {
    pub fn covers(&self, check: Check, subject: &Subject, role: Role) -> bool {
        let Conditions { rules, roles, namespaces, selector, .. } = &self.0;
        (rules.is_empty() || rules.iter().any(|switch| switch.covers(check)))
            && Scope { roles, namespaces, selector }.holds(subject, role)
    }
}
