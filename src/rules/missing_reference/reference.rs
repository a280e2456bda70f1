//! One object that a pod or a source names, and what is said when it is not there.

use std::collections::BTreeMap;

use ahash::HashSet;

use crate::facts::{ConfigMap, Existence, Inventory, Lookup};
use crate::finding::report::{Note, Report};
use crate::finding::root::Root;
use crate::finding::rule::Check;
use crate::k8s::kind::{CONFIG_MAP, Kind};
use crate::k8s::pointer::Path;
use crate::rules::invalid_pod::is_placeholder;
use crate::text::{nearest, quoted};

pub struct Reference<'a> {
    pub check: Check,
    pub kind: &'static Kind,
    /// Empty for a kind that has none.
    pub namespace: &'a str,
    pub name: &'a str,
    pub path: Path,
    /// What comes of its absence, after "so".
    pub effect: &'static str,
}

/// `home` is the namespace of the object that has them. Each object is reported once, where it is first named.
pub fn report_missing(references: &[Reference], home: &str, facts: &Lookup, report: &mut Report) {
    let Some(inventory) = facts.inventory() else { return };
    let (mut seen, mut unsought) = (HashSet::default(), BTreeMap::<String, Vec<&Reference>>::new());
    for reference in references {
        let Reference { check, kind, namespace, name, effect, .. } = *reference;
        if name.is_empty() || is_placeholder(name) || name.contains('<') || !seen.insert((kind, namespace, name)) {
            continue;
        }
        let doubt = inventory.doubt_of(home).filter(|_| namespace == home);
        let cause = match (inventory.existence(kind, namespace, name), doubt) {
            (Existence::There, _) => continue,
            // It was asked for by its name, for a check that has a note of its own.
            (Existence::Unlisted, _) if was_fetched(reference, facts) => continue,
            (_, Some(doubt)) => format!("namespace {} {doubt}", quoted(home)),
            (Existence::Unlisted, None) => format!("{}{} could not be listed", kind.plural, place(namespace)),
            (Existence::Missing, None) => {
                let message = format!("there is no {} {}{}, so {effect}", kind.name, quoted(name), place(namespace));
                let fix = match meant(inventory, kind, namespace, name) {
                    Some(meant) => format!("write {meant}, or create it"),
                    None => "create it, or correct the name".to_owned(),
                };
                report
                    .at(check, reference.path.clone(), message)
                    .about(name)
                    .through(Root::new(kind.name, name))
                    .fix(fix);
                continue;
            }
        };
        unsought.entry(cause).or_default().push(reference);
    }
    for (cause, references) in unsought {
        let Some((first, others)) = references.split_first() else { continue };
        let rest = if others.is_empty() { "was".to_owned() } else { format!("and {} more were", others.len()) };
        let text = format!("{cause}, so {} {} {rest} not looked for", first.kind.name, quoted(first.name));
        report.keep_note(Note::of_missing_fact(text).on("missing-reference"));
    }
}

fn was_fetched(reference: &Reference, facts: &Lookup) -> bool {
    reference.kind == CONFIG_MAP
        && !matches!(facts.config_map(reference.namespace, reference.name), ConfigMap::NotSought)
}

fn place(namespace: &str) -> String {
    if namespace.is_empty() { String::new() } else { format!(" in namespace {}", quoted(namespace)) }
}

/// The stored name that `name` may be a slip for, in quotes.
pub fn meant(inventory: &Inventory, kind: &'static Kind, namespace: &str, name: &str) -> Option<String> {
    nearest(name, inventory.names(kind, namespace).iter().map(String::as_str)).first().map(|meant| quoted(meant))
}
