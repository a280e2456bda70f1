//! Decides whether a fault is reported and how surely, and has the tests that most fields share.

use std::ops::RangeInclusive;

use ahash::HashSet;

use super::field::{Field, Step, is_placeholder};
use super::forms::Form;
use super::wording::{described, either, entry_name, shown};
use crate::finding::origin::Origin;
use crate::finding::report::Report;
use crate::finding::rule::Check;
use crate::k8s::whereabouts::MAX_GUESSES;
use crate::pod::{Pod, Prediction, Role};
use crate::text::{nearest, shortened};

/// The API server cuts a warning at 256 characters, of which the rule's id and the punctuation take these.
const ROOM: usize = 256 - "invalid-pod: ; ".len();
/// Of a name, for telling faults apart. It keeps the cost of a finding from growing with the spec.
const LONGEST_NAME: usize = 253;
/// A controller's configuration adds to these, so an author may write half of one.
const SHARED_PARTS: [&str; 4] = ["volumes", "volumeMounts", "securityContext", "lifecycle"];

const REFUSED: &str = "so every pod is refused";

pub struct Judge<'j> {
    prediction: &'j Prediction,
    role: Role,
    /// A Deployment stands between the source and the pod.
    pub is_in_deployment: bool,
    /// The container that the pod exists for, whose settings a chart's values are likeliest to replace.
    pub main: Option<&'j str>,
    check: Check,
    report: &'j mut Report,
}

impl<'j> Judge<'j> {
    pub fn new(pod: &Pod<'j>, prediction: &'j Prediction, check: Check, report: &'j mut Report) -> Self {
        let is_in_deployment = pod.metadata.owner("ReplicaSet").is_some();
        let main = pod.containers().find(|container| pod.duties(*container).home.is_some());
        let main = main.filter(|_| pod.layout.runs_builds()).map(|container| container.get().name.as_str());
        Self { prediction, role: pod.layout.role, is_in_deployment, main, check, report }
    }

    /// The same, for another group of fields.
    pub fn of(&mut self, check: Check) -> Judge<'_> {
        Judge { check, report: self.report, ..*self }
    }

    /// Those of the pod's spec in which a fault could be anyone's but the controller's.
    pub fn containers<'a>(&self, spec: &Field<'a>) -> impl Iterator<Item = Field<'a>> + use<'a> {
        spec.containers().skip(self.prediction.stock_containers)
    }

    /// Whether `builtin-mount-override` reports this pod's doubled volumes and mounts, and mounts of no volume.
    pub fn has_volume_checks(&self) -> bool {
        matches!(self.role, Role::Runner | Role::Listener | Role::Job)
    }

    /// Whether a source check has held this field against the schema, and reported what does not decode.
    pub fn is_decoded(&self, field: &Field) -> bool {
        self.prediction.origins.is_decoded(&field.path())
    }

    pub fn origin(&self, field: &Field) -> Origin {
        self.prediction.origins.of(&field.path())
    }

    pub fn is_complete(&self) -> bool {
        self.prediction.is_complete
    }

    pub fn sees_every_author(&self) -> bool {
        self.is_complete() || self.prediction.origins.has_every_author
    }

    /// Whether what the prediction lacks here, the real pod lacks too.
    pub fn sees_all_of(&self, field: &Field) -> bool {
        let is_part = |above: &Field| SHARED_PARTS.contains(&above.key());
        // An entry of a list inside such a part is not merged, and so is whole.
        let is_merged = |above: &&Field| is_part(above) || !matches!(above.step(), Step::Index(_));
        let is_shared = || field.upwards().take_while(is_merged).any(is_part);
        self.is_complete() || (self.sees_every_author() && !is_shared())
    }

    /// `fault` follows the field's name.
    pub fn fault(&mut self, field: &Field, fault: &str, fix: &str) {
        match field.versions() {
            None => self.tell(field, fault, REFUSED, fix, true),
            Some(versions) => self.tell(field, fault, &format!("which Kubernetes {versions} refuses"), fix, false),
        }
    }

    /// A fault in a value, which the finding shows.
    pub fn bad_value(&mut self, field: &Field, fix: &str) {
        self.fault(field, &format!("cannot be {}", shown(field)), fix);
    }

    /// A fault of `field` that holds only because `absent` is not there.
    pub fn fault_without(&mut self, field: &Field, absent: &Field, fault: &str, fix: &str) {
        if absent.is_set() || self.sees_all_of(absent) {
            self.fault(field, fault, fix);
        }
    }

    /// A fault that something unseen, such as another webhook, may yet mend.
    pub fn doubt(&mut self, field: &Field, fault: &str, fix: &str) {
        self.tell(field, fault, REFUSED, fix, false);
    }

    /// A fault with an outcome of its own.
    pub fn tell(&mut self, field: &Field, fault: &str, outcome: &str, fix: &str, is_sure: bool) {
        if field.is_unresolved() || is_placeholder(field.key()) || matches!(self.origin(field), Origin::Controller(_)) {
            return;
        }
        // What is missing lands on the nearest thing that is there.
        let is_there = |above: &&Field| above.is_set() || matches!(above.step(), Step::Index(_));
        let path = field.upwards().find(is_there).unwrap_or(field).path();
        let room = ROOM.saturating_sub(fix.chars().count() + outcome.chars().count() + ", ".len());
        let message = format!("{}, {outcome}", shortened(&format!("{} {fault}", described(field)), room));
        let mut draft = self.report.at(self.check, path, message).fix(fix).sure_if(is_sure).about(fault);
        for above in field.upwards() {
            let name = if let Step::Key(key) = above.step() { key } else { entry_name(above.value()) };
            draft = draft.about(&shortened(name, LONGEST_NAME));
        }
    }

    /// The choice that `text` is likeliest a slip for.
    pub fn guess<'c>(&self, text: &str, choices: &[&'c str]) -> Option<&'c str> {
        if self.report.observations.len() >= MAX_GUESSES {
            return None;
        }
        nearest(text, choices.iter().copied()).first().copied()
    }

    pub fn require(&mut self, field: &Field, fix: &str) {
        if field.is_empty() && self.sees_all_of(field) {
            self.fault(field, if field.is_set() { "is empty" } else { "is missing" }, fix);
        }
    }

    pub fn require_keys(&mut self, holder: &Field, keys: &[&'static str]) {
        for field in keys.iter().map(|key| holder.get(key)).filter(Field::is_empty) {
            self.require(&field, &format!("set its {}", field.key()));
        }
    }

    /// The empty string counts as unset.
    pub fn form(&mut self, field: &Field, form: &Form) {
        if field.raw().is_some_and(|text| !(form.fits)(text)) {
            self.bad_value(field, form.fix);
        }
    }

    pub fn required_form(&mut self, field: &Field, form: &Form) {
        match field.step() {
            Step::Key(key) if field.is_empty() => self.require(field, &format!("set its {key}")),
            _ => self.require(field, "fill in or remove the entry"),
        }
        self.form(field, form);
    }

    /// For a field that Go keeps behind a pointer, where the empty string is a value like any other.
    pub fn form_if_set(&mut self, field: &Field, form: &Form) {
        if field.is_set() && field.text().is_some_and(|text| !(form.fits)(text)) {
            self.bad_value(field, form.fix);
        }
    }

    /// The empty string counts as unset.
    pub fn choice(&mut self, field: &Field, choices: &[&str]) {
        if !field.is_empty() {
            self.choice_if_set(field, choices);
        }
    }

    pub fn required_choice(&mut self, field: &Field, choices: &[&str]) {
        match field.is_empty() {
            true => self.require(field, &format!("write {}", either(choices))),
            false => self.choice_if_set(field, choices),
        }
    }

    /// As with [`Self::form_if_set`], the empty string is a value.
    pub fn choice_if_set(&mut self, field: &Field, choices: &[&str]) {
        let Some(text) = field.value().as_str().filter(|text| !choices.contains(text) && !is_placeholder(text)) else {
            return;
        };
        let meant = self.guess(text, choices).map(str::to_owned);
        self.bad_value(field, &format!("write {}", meant.unwrap_or_else(|| either(choices))));
    }

    pub fn range(&mut self, field: &Field, range: RangeInclusive<i64>) {
        if field.number().is_none_or(|number| range.contains(&number)) {
            return;
        }
        match range.into_inner() {
            (least, i64::MAX) => self.bad_value(field, &format!("write {least} or more")),
            (least, most) => self.bad_value(field, &format!("write a number from {least} to {most}")),
        }
    }

    pub fn required_range(&mut self, field: &Field, range: RangeInclusive<i64>) {
        if !field.is_set() {
            self.require(field, &format!("set its {}", field.key()));
        }
        self.range(field, range);
    }

    pub fn unique<'a>(&mut self, field: &Field<'a>, seen: &mut HashSet<&'a str>) {
        if field.raw().is_some_and(|text| !seen.insert(text)) {
            self.fault(field, &format!("{} is used twice", shown(field)), "change or remove one of them");
        }
    }

    /// Of fields that exclude each other.
    pub fn at_most_one<'a>(&mut self, set: impl Iterator<Item = Field<'a>>) {
        // One that some versions drop comes last, so that the finding is sure only if two others remain.
        let mut set: Vec<Field> = set.collect();
        set.sort_by_key(|field| field.versions().is_some());
        if let [first, second, ..] = set.as_slice() {
            self.fault(second, &format!("is set beside {}", first.key()), "keep one of them");
        }
    }

    pub fn exactly_one(&mut self, holder: &Field, keys: &[&'static str]) {
        let is_bare = keys.iter().all(|key| holder.find(key).is_none());
        if is_bare && (holder.value().is_object() || !holder.is_set()) && self.sees_all_of(holder) {
            self.fault(holder, &format!("has no {}", either(keys)), "add one of them");
        }
        self.at_most_one(keys.iter().filter_map(|key| holder.find(key)));
    }
}
