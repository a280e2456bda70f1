//! The outside of a Kubernetes object: its metadata, and its spec still as text.

use std::fmt;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use super::lenient::{List, Pairs, Text, map_only, nullable};
use super::pointer::{Path, dotted, path};
use crate::text::plain;

// Once read, a value costs a hundred bytes and a map four hundred, however few they cost to send.
const MAX_SPEC_VALUES: usize = 500_000;
const MAX_SPEC_MAPS: usize = 150_000;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "an object")]
pub struct Object<'a> {
    #[serde(deserialize_with = "map_only")]
    pub metadata: Option<Metadata<'a>>,
    pub spec: Option<&'a RawValue>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "metadata")]
pub struct Metadata<'a> {
    pub name: Text<'a>,
    pub generate_name: Text<'a>,
    pub namespace: Text<'a>,
    pub uid: Text<'a>,
    pub deletion_timestamp: Text<'a>,
    pub finalizers: List<Text<'a>>,
    pub labels: Pairs<'a>,
    pub annotations: Pairs<'a>,
    pub owner_references: List<OwnerReference<'a>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "'de: 'a", expecting = "an owner reference")]
pub struct OwnerReference<'a> {
    pub kind: Text<'a>,
    pub name: Text<'a>,
    #[serde(deserialize_with = "nullable")]
    pub controller: bool,
}

impl Metadata<'_> {
    /// A generated name is filled in only after mutation.
    pub fn display_name(&self) -> &str {
        self.name.non_empty().unwrap_or(&self.generate_name)
    }

    pub fn owner(&self, kind: &str) -> Option<&str> {
        self.owner_references.iter().find(|owner| owner.kind == kind).map(|owner| owner.name.as_str())
    }
}

/// The kinds that podmend judges. A patch on any other would make its controller loop.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Kind {
    AutoscalingRunnerSet,
    DevWorkspace,
    DevWorkspaceTemplate,
    Pod,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::AutoscalingRunnerSet, Self::DevWorkspace, Self::DevWorkspaceTemplate, Self::Pod];

    pub fn of(api_version: &str, kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name() == kind && known.api_version() == api_version)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::AutoscalingRunnerSet => "AutoscalingRunnerSet",
            Self::DevWorkspace => "DevWorkspace",
            Self::DevWorkspaceTemplate => "DevWorkspaceTemplate",
            Self::Pod => "Pod",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::AutoscalingRunnerSet => "autoscalingrunnersets",
            Self::DevWorkspace => "devworkspaces",
            Self::DevWorkspaceTemplate => "devworkspacetemplates",
            Self::Pod => "pods",
        }
    }

    pub fn api_version(self) -> &'static str {
        match self {
            Self::AutoscalingRunnerSet => "actions.github.com/v1alpha1",
            Self::DevWorkspace | Self::DevWorkspaceTemplate => "workspace.devfile.io/v1alpha2",
            Self::Pod => "v1",
        }
    }
}

/// Why an object could not be read. It never holds a value from the object, which might be a secret.
#[derive(Debug)]
pub struct Unreadable {
    /// The root where the field is not known.
    pub path: Path,
    cause: String,
    /// It could be read, given more time than a review has.
    pub is_over_budget: bool,
}

impl Unreadable {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: Path::new(), cause: cause.into(), is_over_budget: false }
    }

    pub fn over_budget(cause: impl Into<String>) -> Self {
        Self { is_over_budget: true, ..Self::new(cause) }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.path.is_root() {
            true => formatter.write_str(&self.cause),
            false => write!(formatter, "{}: {}", plain(&dotted(&self.path)), self.cause),
        }
    }
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        let text = error.to_string();
        // The position is one in a fragment of the request, and would mislead.
        let text = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        Self::new(match (text.strip_prefix("invalid "), text.rsplit_once(", expected ")) {
            (Some(rest), Some((_, expected))) => {
                let found = match rest.split([' ', ',']).nth(1) {
                    _ if rest.starts_with("length") => "a list",
                    Some("sequence") => "a list",
                    Some("map") => "a map",
                    Some("string") => "a string",
                    Some("boolean") => "a boolean",
                    Some("null") => "null",
                    _ => "a number",
                };
                format!("found {found} in place of {}", expected.replace("i64", "a whole number"))
            }
            _ if text == "recursion limit exceeded" => "it is nested more than 128 levels deep".to_owned(),
            _ => text.to_owned(),
        })
    }
}

impl From<json_patch::PatchError> for Unreadable {
    fn from(error: json_patch::PatchError) -> Self {
        Self::new(format!("its repair does not apply: {error}"))
    }
}

impl<'a> Object<'a> {
    pub fn parse(json: &'a str) -> Result<Self, Unreadable> {
        read(json, &[])
    }

    pub fn read_spec<T: Deserialize<'a>>(&self) -> Result<T, Unreadable> {
        let json = self.spec.ok_or_else(|| Unreadable::new("it has no spec"))?.get();
        if !json.starts_with('{') {
            return Err(Unreadable { path: path!("spec"), ..Unreadable::new("it is not a map") });
        }
        if json.len() > 2 * MAX_SPEC_MAPS && is_too_dense(json) {
            return Err(Unreadable::new(format!(
                "its spec has more than {MAX_SPEC_VALUES} values or {MAX_SPEC_MAPS} maps"
            )));
        }
        read(json, &["spec"])
    }
}

/// Tracking the field costs time, so only a failure is read a second time with it.
fn read<'a, T: Deserialize<'a>>(json: &'a str, base: &[&str]) -> Result<T, Unreadable> {
    serde_json::from_str(json).or_else(|_| tracked(&mut serde_json::Deserializer::from_str(json), base))
}

/// A view of an object that is in memory already.
pub fn view<'a, T: Deserialize<'a>>(object: &'a Value) -> Result<T, Unreadable> {
    T::deserialize(object).or_else(|_| tracked(object, &[]))
}

fn tracked<'a, T: Deserialize<'a>>(
    source: impl Deserializer<'a, Error = serde_json::Error>,
    base: &[&str],
) -> Result<T, Unreadable> {
    serde_path_to_error::deserialize(source).map_err(|error| {
        let steps = error.path().iter().map(|step| match step {
            Segment::Seq { index } => index.to_string(),
            step => step.to_string(),
        });
        let path = Path::from_tokens(base.iter().map(ToString::to_string).chain(steps));
        Unreadable { path, ..error.into_inner().into() }
    })
}

fn is_too_dense(json: &str) -> bool {
    let (values, maps) = count_values(json);
    values > MAX_SPEC_VALUES || maps > MAX_SPEC_MAPS
}

/// All values, and the maps among them. Every value but the outermost follows a comma or an opening bracket.
pub fn count_values(json: &str) -> (usize, usize) {
    let (mut values, mut maps, mut in_string, mut escaped) = (0, 0, false, false);
    for byte in json.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b',' | b'[' if !in_string => values += 1,
            b'{' if !in_string => maps += 1,
            _ => {}
        }
    }
    (values + maps, maps)
}
