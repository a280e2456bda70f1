//! The DevWorkspaceTemplates that a workspace imports, as far as they are among the facts.

use std::sync::Arc;

use ahash::HashMap;
use serde_json::Value;

use super::devfile::{Devfile, imported_template};
use crate::facts::Lookup;
use crate::k8s::json::{field, object, text_at};

/// Templates may import each other, in a circle too.
pub const MAX_IMPORTS: usize = 32;

/// The annotation that lists the other namespaces whose workspaces may import a template.
pub const IMPORTERS: &str = "controller.devfile.io/allow-import-from";

/// What is kept of a template for those that import it.
pub fn kept_body(template: &Value) -> Value {
    let importers = field(field(field(template, "metadata"), "annotations"), IMPORTERS).as_str().unwrap_or_default();
    object([("spec", field(template, "spec").clone()), ("importers", importers.into())])
}

/// `body` is what was kept of a template in another namespace.
pub fn is_open_to(body: &Value, namespace: &str) -> bool {
    let importers = text_at(body, "/importers");
    importers == "*" || importers.split(',').any(|listed| listed == namespace)
}

pub struct Templates<'a> {
    /// The workspace's.
    namespace: &'a str,
    /// By namespace and name. `None` for one that is unknown, or closed to the workspace's namespace.
    bodies: HashMap<(String, String), Option<Arc<Value>>>,
}

impl<'a> Templates<'a> {
    pub fn of(devfile: &Devfile, namespace: &'a str, facts: &Lookup) -> Self {
        let mut templates = Self { namespace, bodies: HashMap::default() };
        templates.add_imports(devfile, facts);
        templates
    }

    fn add_imports(&mut self, devfile: &Devfile, facts: &Lookup) {
        let namespace = self.namespace;
        for name in devfile.imports().filter_map(|import| imported_template(import, namespace)) {
            let key = (name.namespace.to_owned(), name.name.to_owned());
            if self.bodies.len() >= MAX_IMPORTS || self.bodies.contains_key(&key) {
                continue;
            }
            let body = facts.body(name).filter(|body| name.namespace == namespace || is_open_to(body, namespace));
            self.bodies.insert(key, body.clone());
            if let Some(body) = body {
                self.add_imports(&Devfile::new(field(&body, "spec"), true), facts);
            }
        }
    }

    fn known(&self) -> impl Iterator<Item = &Value> {
        self.bodies.values().flatten().map(|body| field(body, "spec"))
    }

    pub fn is_empty(&self) -> bool {
        self.known().next().is_none()
    }

    pub fn lack_parent_of(&self, devfile: &Devfile) -> bool {
        devfile.has_parent() && self.imported_by(field(devfile.body, "parent")).is_none()
    }

    /// The devfile that a parent, plugin or contribution brings.
    pub fn imported_by(&self, import: &Value) -> Option<&Value> {
        let name = imported_template(import, self.namespace)?;
        let body = self.bodies.get(&(name.namespace.to_owned(), name.name.to_owned()))?.as_ref()?;
        Some(field(body, "spec"))
    }
}
