//! Holds what the author wrote against the devfile's schema.

use serde_json::Value;

use super::checks::{KIND, MISSING_FIELD, NAME, UNKNOWN_FIELD, WRONG_TYPE};
use super::judge::{Judge, REFUSED, is_slip};
use super::schema::{DEVFILE, Fields, Form, IMPORT};
use crate::finding::origin::Origin;
use crate::finding::report::Draft;
use crate::finding::rule::Check;
use crate::k8s::annotations::is_word;
use crate::k8s::json::field;
use crate::k8s::object::SPEC;
use crate::k8s::pointer::{Pointer, Step, below};
use crate::platforms::devworkspace::flat::Layer;
use crate::platforms::devworkspace::resolved::{LONGEST_NAME, Resolved};
use crate::rules::invalid_pod::is_placeholder;
use crate::text::{plain, quoted};

/// A key that pods or older devfiles have, a field that marks the map where people write it, and the cure.
const HABITS: [(&str, &str, &str); 11] = [
    ("resources", "memoryLimit", "write memoryLimit, memoryRequest, cpuLimit and cpuRequest"),
    ("memory", "memoryLimit", "write memoryLimit"),
    ("cpu", "memoryLimit", "write cpuLimit"),
    ("ports", "memoryLimit", "write endpoints, each with a name and a targetPort"),
    ("envs", "memoryLimit", "write env"),
    ("volumes", "memoryLimit", "write volumeMounts, and a volume component for each"),
    ("securityContext", "memoryLimit", "move it under the component's attribute container-overrides"),
    ("envFrom", "memoryLimit", "move it under the component's attribute container-overrides"),
    ("valueFrom", "value", "automount the Secret or ConfigMap with mount-as: env, and remove this entry"),
    ("mountPath", "path", "write path"),
    ("containerPath", "path", "write path"),
];

pub fn check(resolved: &Resolved, judge: &mut Judge) {
    let devfile = resolved.devfile;
    let (root, is_for_che) = (&devfile.body_path, devfile.is_for_che);
    let mut walk = Walk { judge, root, steps: Vec::new(), names: Vec::new(), is_patch: false, is_for_che };
    walk.value(devfile.body, &DEVFILE);
    if !devfile.is_template {
        walk.root = SPEC;
        walk.field("contributions", field(devfile.spec, "contributions"), &Form::List(&IMPORT));
    }
}

struct Walk<'w, 'j, 'a> {
    judge: &'w mut Judge<'j>,
    root: &'a Pointer,
    /// From the root to here. A path is made of them only for a finding.
    steps: Vec<Step<'a>>,
    /// The keys that lead here, and the names of the entries among them.
    names: Vec<&'a str>,
    is_patch: bool,
    is_for_che: bool,
}

impl<'a> Walk<'_, '_, 'a> {
    fn fault(&mut self, check: Check, value: &Value, fault: &str) -> Draft<'_> {
        let names: Vec<String> = self.names.iter().filter(|name| !name.is_empty()).map(|name| plain(name)).collect();
        let name = if names.is_empty() { "the devfile".to_owned() } else { plain(&names.join(".")) };
        let path = below(self.root, &self.steps);
        self.judge
            .fault(check, &Layer { value, trail: Origin::Author(path).into() }, format!("{name} {fault}"))
            .about(&name)
    }

    fn below(&mut self, step: Step<'a>, name: &'a str, value: &'a Value, form: &Form) {
        self.steps.push(step);
        self.names.push(name);
        self.value(value, form);
        self.names.pop();
        self.steps.pop();
    }

    fn field(&mut self, key: &'a str, value: &'a Value, form: &Form) {
        self.below(Step::Key(key), key, value, form);
    }

    fn value(&mut self, value: &'a Value, form: &Form) {
        match (form, value) {
            (Form::Any, _) | (_, Value::Null) => {}
            (Form::Text, Value::String(_)) | (Form::Boolean, Value::Bool(_)) => {}
            (_, Value::String(text)) if is_placeholder(text) => {}
            (Form::Port, Value::Number(number)) if !number.is_f64() => {}
            (Form::Name, Value::String(name)) => self.name(value, name),
            (Form::Choice(choices), Value::String(text)) => self.choice(value, text, choices),
            (Form::Patch(form), _) => {
                let was_patch = std::mem::replace(&mut self.is_patch, true);
                self.value(value, form);
                self.is_patch = was_patch;
            }
            (Form::List(form), Value::Array(entries)) => {
                for (index, entry) in entries.iter().enumerate() {
                    let name = field(entry, "name").as_str().or(field(entry, "id").as_str()).unwrap_or_default();
                    self.below(Step::Index(index), name, entry, form);
                }
            }
            (Form::Map(form), Value::Object(fields)) => {
                fields.iter().for_each(|(key, inner)| self.field(key, inner, form))
            }
            (Form::Struct(fields), Value::Object(_)) => self.fields(value, fields),
            (Form::Union(kinds, fields), Value::Object(_)) => {
                self.kind(value, kinds);
                self.fields(value, fields);
            }
            _ => self.wrong_type(value, form),
        }
    }

    fn wrong_type(&mut self, value: &Value, form: &Form) {
        let key = self.names.last().copied().unwrap_or_default();
        let is_scalar = value.is_number() || value.is_boolean();
        let (wanted, fix) = match form {
            Form::Boolean => ("true or false", "write true or false, without quotes"),
            Form::Port => ("a whole number", "write the number without quotes"),
            Form::List(Form::Text) => ("a list", "write a list, with one entry for each word"),
            Form::List(_) => ("a list", "write a list, with a dash before each entry"),
            Form::Map(_) | Form::Struct(_) | Form::Union(..) => match key {
                "image" => ("a map", "move it under container"),
                "group" => ("a map", "write it as {kind: build}"),
                _ => ("a map", "write a map"),
            },
            _ if is_scalar && (key.starts_with("memory") || key == "size") => {
                ("a string", "write it with a unit, as in 512Mi")
            }
            _ if is_scalar => ("a string", "put the value in quotes"),
            _ => ("a string", "write one string"),
        };
        // Che reads YAML 1.2, in which `yes` and `on` are strings.
        let may_be_text = self.is_for_che && value.is_boolean() && wanted == "a string";
        self.fault(WRONG_TYPE, value, &format!("is not {wanted}, {REFUSED}")).fix(fix).sure_if(!may_be_text);
    }

    fn name(&mut self, value: &Value, name: &str) {
        if name.len() <= LONGEST_NAME && is_word(name, "-") && !name.contains(|c: char| c.is_ascii_uppercase()) {
            return;
        }
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let fix = match words.collect::<Vec<_>>().join("-").to_ascii_lowercase() {
            meant if (1..=LONGEST_NAME).contains(&meant.len()) => {
                format!("write {meant}, here and wherever it is named")
            }
            _ => "use up to 63 lower-case letters, digits and inner '-'".to_owned(),
        };
        self.fault(NAME, value, &format!("is not a valid name, {REFUSED}")).fix(fix);
    }

    fn choice(&mut self, value: &Value, text: &str, choices: &[&str]) {
        if text.is_empty() || choices.contains(&text) {
            return;
        }
        let fix = match self.judge.guess(text, choices.iter().copied()) {
            Some(meant) => format!("write {meant}"),
            None => format!("write one of {}", choices.join(", ")),
        };
        self.fault(WRONG_TYPE, value, &format!("cannot be {}, {REFUSED}", quoted(text))).fix(fix);
    }

    fn kind(&mut self, value: &Value, kinds: &[&str]) {
        let given = || kinds.iter().copied().filter(|kind| !field(value, kind).is_null());
        let (fault, fix) = match given().count() {
            1 => return,
            0 => match kinds.iter().find(|kind| value.get(kind).is_some()) {
                Some(kind) => (format!("has nothing under {kind}"), format!("fill it in, or write {kind}: {{}}")),
                None if self.is_patch => {
                    let example = kinds.first().copied().unwrap_or_default();
                    ("does not say what it patches".to_owned(), format!("repeat its kind, as in {example}: {{}}"))
                }
                None => ("does not say what it is".to_owned(), format!("add one of {}", kinds.join(", "))),
            },
            _ => (format!("has both {}", given().collect::<Vec<_>>().join(" and ")), "keep one of them".to_owned()),
        };
        self.fault(KIND, value, &format!("{fault}, {REFUSED}")).fix(fix);
    }

    fn fields(&mut self, value: &'a Value, fields: Fields) {
        let is_absent = |key: &str| field(value, key).is_null();
        for (key, inner) in value.as_object().into_iter().flatten() {
            if let Some((_, form)) = fields.iter().find(|(known, _)| *known == key) {
                self.field(key, inner, form);
                continue;
            }
            if let Some(fix) = cure_for(key, value, fields) {
                let fault = format!("has no field {}, which is dropped or refused", quoted(key));
                self.steps.push(Step::Key(key));
                self.fault(UNKNOWN_FIELD, inner, &fault).about(key).fix(fix);
                self.steps.pop();
            }
        }
        for (key, form) in fields {
            let is_required = matches!(form, Form::Name) || (matches!(form, Form::Port) && !self.is_patch);
            if is_required && is_absent(key) {
                let fault = format!("has an entry with no {key}, so the workspace never starts");
                self.fault(MISSING_FIELD, value, &fault).about(key).fix(format!("set its {key}"));
            }
        }
    }
}

/// The schema has more fields than are listed, so only a slip, a wrong indentation or a habit from pods is reported.
fn cure_for(key: &str, holder: &Value, fields: Fields) -> Option<String> {
    let is_absent = |key: &str| field(holder, key).is_null();
    let mut absent = fields.iter().map(|(known, _)| *known).filter(|known| is_absent(known));
    if let Some(meant) = absent.find(|known| known.len().abs_diff(key.len()) <= 2 && is_slip(key, known)) {
        return Some(format!("write {meant}"));
    }
    let has_it = |(below, form): &&(&str, Form)| matches!(form, Form::Struct(inner) if !is_absent(below) && inner.iter().any(|(known, _)| *known == key));
    if let Some((below, _)) = fields.iter().find(has_it) {
        return Some(format!("move it under {below}"));
    }
    let is_here = |sign: &str| fields.iter().any(|(known, _)| *known == sign);
    HABITS.iter().find(|(habit, sign, _)| *habit == key && is_here(sign)).map(|(.., fix)| (*fix).to_owned())
}
