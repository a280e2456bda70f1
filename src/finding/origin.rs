//! Where each field of a predicted pod comes from.

use std::cell::OnceCell;

use ahash::{HashMap, HashMapExt, HashSet};

use super::trail::{Trail, Writer};
use crate::k8s::pointer::{Path, Pointer, path};

/// No object has this field. Below it stand, by name, the ConfigMaps that a source's pods are made from.
const CONFIG_MAPS: &Pointer = Pointer::from_static("/configMaps");

/// The place of a file in a ConfigMap, as if that were part of the source.
pub fn in_config_map(name: &str, key: &str) -> Path {
    path!(CONFIG_MAPS => name, "data", key)
}

/// The ConfigMap that a place is in, and the place within it.
pub fn config_map_of(place: &Pointer) -> Option<(String, &Pointer)> {
    let (name, within) = place.strip_prefix(CONFIG_MAPS)?.split_front()?;
    Some((name.decoded().into_owned(), within))
}

/// Each path is one in the source.
#[derive(Clone, Debug)]
pub enum Origin {
    /// It is written here, or is absent and would be.
    Author(Path),
    /// It is in another object, which the source imports here.
    Import(Path),
    /// The controller adds it to what is written here.
    Controller(Path),
    /// It is in the controller's configuration, which is judged in its own right.
    Config(Path),
}

impl Origin {
    pub fn path(&self) -> &Pointer {
        match self {
            Self::Author(path) | Self::Import(path) | Self::Controller(path) | Self::Config(path) => path,
        }
    }

    /// The origin of a field below this one.
    pub fn below(&self, rest: &Pointer) -> Self {
        self.moved(|path| path.concat(rest))
    }

    /// Only what an author wrote has a place for each of its fields.
    pub fn moved(&self, place: impl FnOnce(&Pointer) -> Path) -> Self {
        match self {
            Self::Author(path) => Self::Author(place(path)),
            Self::Import(_) | Self::Controller(_) | Self::Config(_) => self.clone(),
        }
    }
}

impl From<Origin> for Trail {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Author(path) => Self::new(Writer::Author, path),
            Origin::Import(path) => Self::new(Writer::Import, path),
            Origin::Controller(path) => Self::new(Writer::Controller, path),
            Origin::Config(path) => Self::new(Writer::Config, path),
        }
    }
}

impl From<&Trail> for Origin {
    fn from(trail: &Trail) -> Self {
        match trail.writer {
            Writer::Author => Self::Author(trail.path()),
            Writer::Import => Self::Import(trail.path()),
            Writer::Controller => Self::Controller(trail.path()),
            Writer::Config => Self::Config(trail.path()),
        }
    }
}

/// By path in the pod. A field with no entry of its own follows the nearest one above it.
pub struct Origins {
    root: Trail,
    entries: HashMap<Path, Trail>,
    /// Places in the source.
    decoded: Vec<Trail>,
    decoded_paths: OnceCell<HashSet<Path>>,
    /// Even if the prediction is incomplete, only the controller adds to it: no import is unseen.
    pub has_every_author: bool,
    /// Even if the prediction is incomplete, the controller adds nothing to its security contexts.
    pub has_security_contexts: bool,
    /// The pod stands for all that a controller's configuration shapes, and so is in no namespace.
    pub is_sample: bool,
}

impl Origins {
    pub fn new(root: Origin) -> Self {
        const USUAL_ENTRIES: usize = 28;
        Self {
            root: root.into(),
            entries: HashMap::with_capacity(USUAL_ENTRIES),
            decoded: Vec::new(),
            decoded_paths: OnceCell::new(),
            has_every_author: false,
            has_security_contexts: false,
            is_sample: false,
        }
    }

    pub fn set(&mut self, in_pod: Path, origin: impl Into<Trail>) {
        self.entries.insert(in_pod, origin.into());
    }

    /// Marks a free-form part of the source whose types, file modes and volume sources a source check reads.
    pub fn set_decoded(&mut self, in_source: Trail) {
        self.decoded.push(in_source);
        self.decoded_paths.take();
    }

    pub fn is_decoded(&self, in_pod: &Pointer) -> bool {
        let Origin::Author(in_source) = self.of(in_pod) else { return false };
        let decoded = self.decoded_paths.get_or_init(|| self.decoded.iter().map(Trail::path).collect());
        std::iter::successors(Some(&*in_source), |path| path.parent()).any(|above| decoded.contains(above))
    }

    /// For a pod that was predicted from a sample of the sources that a configuration reaches.
    pub fn relocate(&mut self, moved: impl Fn(&Origin) -> Origin) {
        for trail in self.entries.values_mut().chain([&mut self.root]).chain(&mut self.decoded) {
            *trail = moved(&Origin::from(&*trail)).into();
        }
        self.is_sample = true;
        self.decoded_paths.take();
    }

    /// The places in the pod that an import has written.
    pub fn imported(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().filter(|(_, trail)| trail.writer == Writer::Import).map(|(place, _)| place)
    }

    pub fn of(&self, in_pod: &Pointer) -> Origin {
        let (trail, rest) = self.nearest(in_pod);
        Origin::from(trail).below(rest)
    }

    pub fn writer_of(&self, in_pod: &Pointer) -> Writer {
        self.nearest(in_pod).0.writer
    }

    /// The entry at or above a field, and the way down from there.
    fn nearest<'p>(&self, in_pod: &'p Pointer) -> (&Trail, &'p Pointer) {
        for above in std::iter::successors(Some(in_pod), |path| path.parent()) {
            if let Some(trail) = self.entries.get(above) {
                return (trail, in_pod.strip_prefix(above).unwrap_or(Pointer::root()));
            }
        }
        (&self.root, in_pod)
    }
}
