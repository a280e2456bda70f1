//! The object that a name on the command line stands for, and the source that it comes from.

use serde_json::Value;

use crate::cluster::list::{ListError, Query};
use crate::cluster::reader::Reader;
use crate::k8s::json::{name_of, text_at};
use crate::k8s::kind::{Kind, POD};
use crate::platforms::families;
use crate::scene::object::{name, namespace, owners};
use crate::text::{is_object_name, nearest, quoted};

/// No controller nests its objects deeper. Owners can be written to form a circle.
const MAX_OWNERS: usize = 5;

/// `name` or `kind/name`, with any of the spellings that kubectl takes for the kind.
#[derive(Clone, Debug)]
pub struct Target {
    pub kind: Option<&'static Kind>,
    pub name: String,
}

/// Those that are asked about by themselves, with their short names.
fn heads() -> impl Iterator<Item = (&'static Kind, &'static [&'static str])> {
    families().flat_map(|family| family.heads).copied().chain([(POD, &["po"][..])])
}

/// Those of the operators' own objects that stand for their source.
fn copies() -> impl Iterator<Item = &'static Kind> {
    let is_operators = |kind: &&Kind| kind.api_version.contains('.') && heads().all(|(head, _)| head != *kind);
    families().flat_map(|family| family.kinds).copied().filter(is_operators)
}

/// The kind that kubectl would take `word` for: `dw`, `DevWorkspace`, `devworkspaces.workspace.devfile.io`.
pub fn is_spelling_of(word: &str, kind: &Kind) -> bool {
    let word = word.to_ascii_lowercase();
    let (resource, group) = word.split_once('.').unwrap_or((&word, ""));
    let is_short = heads().any(|(head, short)| head == kind && short.contains(&resource));
    let initials: String = kind.name.matches(char::is_uppercase).collect();
    (is_short || [kind.name, kind.plural, &initials].iter().any(|known| known.eq_ignore_ascii_case(resource)))
        && (group.is_empty() || group.ends_with(kind.group_and_version().0))
}

impl Target {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (word, name) = text.split_once('/').map_or((None, text), |(word, name)| (Some(word), name));
        let mut kinds = heads().map(|(kind, _)| kind).chain(copies());
        let unknown = |word| {
            let known: Vec<String> = heads().map(|(kind, _)| kind.name.to_lowercase()).collect();
            format!("{} is none of the kinds {}; a namespace goes after -n", quoted(word), known.join(", "))
        };
        let kind = word.map(|word| kinds.find(|kind| is_spelling_of(word, kind)).ok_or_else(|| unknown(word)));
        let kind = kind.transpose()?;
        if !is_object_name(name) {
            return Err(format!("{} is no name of an object; for an error text, run `podmend explain`", quoted(name)));
        }
        Ok(Self { kind, name: name.to_owned() })
    }

    /// A pod stands for itself only if no source has its name, as a legacy Runner has.
    pub async fn find(&self, reader: &impl Reader, namespace: &str) -> Result<Value, String> {
        let mut refused = Vec::new();
        let sources = heads().map(|(kind, _)| kind).filter(|kind| *kind != POD).collect();
        let rounds: Vec<Vec<&'static Kind>> = match self.kind {
            // A runner's pod is gone the moment that it fails.
            Some(kind) if kind == POD => vec![vec![POD], copies().collect()],
            Some(kind) => vec![vec![kind]],
            None => vec![sources, vec![POD], copies().collect()],
        };
        for (round, kinds) in rounds.iter().enumerate() {
            let mut found = Vec::new();
            for kind in kinds {
                match reader.get(kind, namespace, &self.name).await {
                    Ok(object) => found.push(object),
                    Err(ListError::Absent) => {}
                    Err(ListError::Forbidden(_)) if round + 1 < rounds.len() || round == 0 => refused.push(kind.plural),
                    Err(ListError::Forbidden(_)) => {}
                    Err(error) => return Err(error.to_string()),
                }
            }
            if found.len() > 1 {
                let named = |object| format!("{}/{}", text_at(object, "/kind").to_lowercase(), self.name);
                return Err(format!("say which: {}", found.iter().map(named).collect::<Vec<_>>().join(" or ")));
            }
            if let Some(object) = found.pop() {
                let is_head = heads().any(|(kind, _)| kind.is_of(&object));
                let source = if is_head { None } else { top_owner(reader, &object).await };
                return source
                    .or(Some(object).filter(|_| is_head))
                    .ok_or("its source is gone, or you may not read it".to_owned());
            }
        }
        Err(self.not_found(reader, namespace, &refused).await)
    }

    async fn not_found(&self, reader: &impl Reader, namespace: &str, refused: &[&str]) -> String {
        let mut names = Vec::new();
        for (kind, _) in heads().filter(|(kind, _)| self.kind.is_none_or(|wanted| wanted == *kind)) {
            let query = Query { kind, namespace: Some(namespace), selector: None };
            // The error is about the name, whether or not others can be suggested.
            let _ = reader.list(query, |object| names.push(name(&object).to_owned())).await;
        }
        let what = self.kind.map_or("runner, workspace, job or pod", |kind| kind.name);
        let mut text = format!("no {what} {} was found in namespace {}", quoted(&self.name), quoted(namespace));
        if !refused.is_empty() {
            text.push_str(&format!("; you may not get {} there", refused.join(", ")));
        }
        match nearest(&self.name, names.iter().map(String::as_str)).first() {
            Some(meant) => text.push_str(&format!("; did you mean {meant}?")),
            None => text.push_str("; try -n, or the name of its source if it was a pod"),
        }
        text
    }
}

/// The last of its owners that can be read, if that is a source.
pub async fn top_owner(reader: &impl Reader, object: &Value) -> Option<Value> {
    let mut top: Option<Value> = None;
    for _ in 0..MAX_OWNERS {
        let known = |owner: &Value| {
            let mut kinds = families().flat_map(|family| family.all_kinds());
            Some((kinds.find(|kind| kind.is_of(owner))?, name_of(owner).to_owned()))
        };
        let Some((kind, name)) = owners(top.as_ref().unwrap_or(object)).find_map(known) else { break };
        if !is_object_name(&name) {
            break;
        }
        match reader.get(kind, namespace(object), &name).await {
            Ok(owner) => top = Some(owner),
            Err(_) => break,
        }
    }
    top.filter(|top| families().any(|family| family.is_head(top)))
}
