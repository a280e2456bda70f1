//! Reads an override as the operator's typed decoder does.

use serde_json::Value;

use super::checks::{EMPTY_MAP, FAILS, FILE_MODE, LIST_DIRECTIVE, UNKNOWN_FIELD, WRONG_TYPE};
use crate::finding::report::{Draft, Report};
use crate::finding::rule::Check;
use crate::k8s::json::field;
use crate::k8s::merge::{DELETE_FROM_LIST, PATCH, is_directive, merge_key};
use crate::k8s::pointer::{Step, below};
use crate::k8s::shape::Shape;
use crate::k8s::whereabouts::{MAX_GUESSES, respelt};
use crate::platforms::devworkspace::overrides::{Override, Target};
use crate::platforms::devworkspace::rules::misplaced;
use crate::text::plain;

pub fn check(patch: &Override, report: &mut Report) {
    Walk { patch, report, steps: Vec::new(), keys: Vec::new() }.value(patch.value, patch.target.shape());
}

struct Walk<'a> {
    patch: &'a Override<'a>,
    report: &'a mut Report,
    /// From the override to here. A path is made of them only for a finding.
    steps: Vec<Step<'a>>,
    keys: Vec<&'a str>,
}

impl<'a> Walk<'a> {
    fn describe(&self) -> String {
        format!("{}: {}", self.patch.describe(), plain(&self.keys.join(".")))
    }

    /// Begins a finding on the field that the walk has reached.
    fn report(&mut self, check: Check, fault: &str) -> Draft<'_> {
        let name = self.describe();
        self.report.at(check, below(&self.patch.path, &self.steps), format!("{name} {fault}")).about(&name)
    }

    fn value(&mut self, value: &'a Value, shape: &Shape) {
        let is_mode = matches!(self.keys.last(), Some(&("defaultMode" | "mode"))) && matches!(shape, Shape::Int32);
        match value {
            _ if !shape.accepts(value) => {
                let is_scalar = matches!(shape, Shape::String) && (value.is_number() || value.is_boolean());
                let fix = if self.keys.last().is_some_and(|key| is_directive(key)) {
                    "remove the directive, and set the entries that must go to null".to_owned()
                } else if is_scalar {
                    "put the value in quotes".to_owned()
                } else {
                    format!("write {}", shape.describe())
                };
                self.report(WRONG_TYPE, &format!("is not {}, {FAILS}", shape.describe())).fix(fix);
            }
            Value::Number(mode) if is_mode && mode.as_i64().is_some_and(|mode| !(0..=0o777).contains(&mode)) => {
                let fix = match i64::from_str_radix(&mode.to_string(), 8) {
                    Ok(meant @ 0..=0o777) => format!("write {meant}, which is octal {mode}"),
                    _ => "write a mode from 0 to 511, which is octal 777".to_owned(),
                };
                self.report(FILE_MODE, &format!("is decimal {mode}, which is no file mode, {FAILS}")).fix(fix);
            }
            Value::Object(fields) if fields.is_empty() => self.empty_map(),
            Value::Object(fields) if !matches!(shape, Shape::Any) => {
                for (key, value) in fields {
                    self.keys.push(key);
                    self.steps.push(Step::Key(key));
                    self.field(key, value, shape);
                    self.steps.pop();
                    self.keys.pop();
                }
            }
            Value::Array(entries) if !matches!(shape, Shape::Any) => {
                for (index, entry) in entries.iter().enumerate() {
                    let depth = self.keys.len();
                    self.keys.extend(field(entry, "name").as_str().filter(|_| self.keys == ["spec", "volumes"]));
                    self.steps.push(Step::Index(index));
                    self.value(entry, shape.entry());
                    self.steps.pop();
                    self.keys.truncate(depth);
                }
            }
            _ => {}
        }
    }

    /// People write one to take away what the operator sets.
    fn empty_map(&mut self) {
        let clearing = match (self.patch.target, self.keys.as_slice()) {
            (Target::Pod, ["spec", "securityContext"]) | (Target::Container, ["securityContext" | "resources"]) => {
                "{$patch: replace}"
            }
            (Target::Container, ["securityContext", "capabilities"] | ["resources", "limits" | "requests"]) => "null",
            _ => return,
        };
        self.report(EMPTY_MAP, "is an empty map, which merges to nothing and unsets nothing")
            .fix(format!("to clear it, write {clearing}; to unset one field, set that to null"));
    }

    fn field(&mut self, key: &str, value: &'a Value, holder: &Shape) {
        if let Some(list) = key.strip_prefix(DELETE_FROM_LIST).filter(|list| merge_key(list).is_some()) {
            self.report(LIST_DIRECTIVE, &format!("merges into {list} unchecked, or wipes it"))
                .fix(format!("write the entries under {list}, with {PATCH}: delete on those to remove"));
        } else if let Some(shape) = holder.field(key) {
            // The decoder takes a directive in a map of strings or quantities for one more entry.
            self.value(value, shape);
        } else if matches!(holder, Shape::Struct(_)) && !is_directive(key) {
            let fix = self.fix_for_unknown(key, value, holder);
            self.report(UNKNOWN_FIELD, "is no field here, and is silently dropped").fix(fix);
        }
    }

    fn fix_for_unknown(&self, key: &str, value: &Value, holder: &Shape) -> String {
        match misplaced::cure(self.patch.target, &self.keys, value) {
            Some(cure) => cure,
            None if self.report.observations.len() >= MAX_GUESSES => "correct or remove it".to_owned(),
            None => misplaced::respelling(self.patch.target, &self.keys, respelt(holder, key)),
        }
    }
}
