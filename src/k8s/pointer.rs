//! JSON Pointers: where a finding is, and where a patch applies.

use json_patch::jsonptr::Token;
pub use json_patch::jsonptr::{Pointer, PointerBuf as Path};

/// `path!("spec", "volumes", 0)`, or `path!(base => "volumes", 0)` to go on from another path.
macro_rules! make_path {
    ($base:expr => $($step:expr),+) => {{
        let mut path: $crate::k8s::pointer::Path = $crate::k8s::pointer::with_room(&$base);
        $($crate::k8s::pointer::push(&mut path, $step);)+
        path
    }};
    ($($step:expr),+) => {
        $crate::k8s::pointer::path!($crate::k8s::pointer::Pointer::root() => $($step),+)
    };
}
pub(crate) use make_path as path;

#[inline(never)]
pub fn push<'t>(path: &mut Path, step: impl Into<Token<'t>>) {
    path.push_back(step);
}

/// A copy that takes a step or two more without moving.
pub fn with_room(base: &Pointer) -> Path {
    const ROOM: usize = 40;
    let mut path = Path::parse(String::with_capacity(base.as_str().len() + ROOM)).unwrap_or_default();
    // Appending to an empty path would replace its buffer.
    if let Some((first, rest)) = base.split_front() {
        path.push_back(first);
        path.append(rest);
    }
    path
}

/// One of the steps that a walk keeps, so as to make a path only for a finding.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

pub fn below(base: &Pointer, steps: &[Step]) -> Path {
    let mut path = with_room(base);
    for step in steps {
        match *step {
            Step::Key(key) => path.push_back(key),
            Step::Index(index) => path.push_back(index),
        }
    }
    path
}

/// The way people write a field: `spec.volumes[0].name`.
pub fn dotted(path: &Pointer) -> String {
    let step = |token: Token| match token.decoded() {
        index if index.parse::<usize>().is_ok() => format!("[{index}]"),
        key if key.contains(['.', '/']) => format!("[{key:?}]"),
        key => format!(".{key}"),
    };
    path.tokens().map(step).collect::<String>().trim_start_matches('.').to_owned()
}
