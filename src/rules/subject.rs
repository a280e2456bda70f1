//! What conditions in the configuration are held against: the object that is judged, be it a pod or a source.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use crate::k8s::lenient::Pairs;
use crate::text::matches;

pub struct Subject<'a> {
    /// A pod that runs apart from its source belongs to both namespaces.
    namespaces: [&'a str; 2],
    labels: &'a Pairs<'a>,
    /// As a selector takes them. Most configurations have none.
    owned_labels: OnceCell<BTreeMap<String, String>>,
}

impl<'a> Subject<'a> {
    pub fn new(namespaces: [&'a str; 2], labels: &'a Pairs<'a>) -> Self {
        Self { namespaces, labels, owned_labels: OnceCell::new() }
    }

    pub fn is_in_namespaces(&self, patterns: &[String]) -> bool {
        patterns.iter().any(|pattern| self.namespaces.iter().any(|namespace| matches(pattern, namespace)))
    }

    pub fn labels(&self) -> &BTreeMap<String, String> {
        let owned = || self.labels.iter().map(|(key, value)| (key.to_owned(), value.to_string())).collect();
        self.owned_labels.get_or_init(owned)
    }
}
