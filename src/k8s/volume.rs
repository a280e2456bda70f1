//! The fields of a volume and of a claim that rules read.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::lenient::{List, Pairs, Text, map_or_empty, nullable};
use super::object::Metadata;
use super::tolerant::if_list;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a volume")]
pub struct Volume<'a> {
    pub name: Text<'a>,
    empty_dir: Option<IgnoredAny>,
    host_path: Option<IgnoredAny>,
    secret: Option<SecretSource<'a>>,
    projected: Option<IgnoredAny>,
    #[serde(rename = "downwardAPI")]
    downward_api: Option<IgnoredAny>,
    image: Option<IgnoredAny>,
    pub config_map: Option<ConfigMapSource<'a>>,
    pub persistent_volume_claim: Option<ClaimSource<'a>>,
    ephemeral: Option<Box<Ephemeral<'a>>>,
    csi: Option<Box<InlineCsi<'a>>>,
    azure_file: Option<InlineShare>,
    nfs: Option<InlineShare>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a Secret reference")]
struct SecretSource<'a> {
    secret_name: Text<'a>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "'de: 'a", expecting = "a ConfigMap reference")]
pub struct ConfigMapSource<'a> {
    pub name: Text<'a>,
    #[serde(deserialize_with = "if_list")]
    pub items: List<Item<'a>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "'de: 'a", expecting = "an item")]
pub struct Item<'a> {
    pub key: Text<'a>,
    pub path: Text<'a>,
}

pub enum VolumeSource<'a> {
    EmptyDir,
    HostPath,
    /// A Secret, ConfigMap or the like: read-only, and nothing like the image's own files.
    Config,
    Image,
    Claim(&'a ClaimSource<'a>),
    Ephemeral(&'a ClaimTemplate<'a>),
    Csi(&'a InlineCsi<'a>),
    AzureFile(&'a InlineShare),
    Nfs(&'a InlineShare),
    Other,
}

impl Volume<'_> {
    /// That of the claim, Secret or ConfigMap that it mounts.
    pub fn object_name(&self) -> Option<&str> {
        let claim = self.persistent_volume_claim.as_ref().map(|source| &source.claim_name);
        let secret = self.secret.as_ref().map(|source| &source.secret_name);
        claim.or(secret).or(self.config_map.as_ref().map(|source| &source.name)).map(Text::as_str)
    }

    pub fn source(&self) -> VolumeSource<'_> {
        match self {
            Self { empty_dir: Some(_), .. } => VolumeSource::EmptyDir,
            Self { host_path: Some(_), .. } => VolumeSource::HostPath,
            Self { secret: Some(_), .. }
            | Self { config_map: Some(_), .. }
            | Self { projected: Some(_), .. }
            | Self { downward_api: Some(_), .. } => VolumeSource::Config,
            Self { image: Some(_), .. } => VolumeSource::Image,
            Self { persistent_volume_claim: Some(claim), .. } => VolumeSource::Claim(claim),
            Self { ephemeral: Some(ephemeral), .. } => VolumeSource::Ephemeral(&ephemeral.volume_claim_template),
            Self { csi: Some(csi), .. } => VolumeSource::Csi(csi),
            Self { azure_file: Some(share), .. } => VolumeSource::AzureFile(share),
            Self { nfs: Some(share), .. } => VolumeSource::Nfs(share),
            _ => VolumeSource::Other,
        }
    }
}

impl VolumeSource<'_> {
    /// Sure to be empty when the pod starts.
    pub fn is_fresh(&self) -> bool {
        match self {
            Self::EmptyDir => true,
            Self::Ephemeral(ClaimTemplate { spec, .. }) => {
                let has_no_class = spec.storage_class_name.as_deref() == Some("");
                let takes_existing = has_no_class || spec.selector.is_some() || !spec.volume_name.is_empty();
                !takes_existing && spec.data_source.is_none() && spec.data_source_ref.is_none()
            }
            _ => false,
        }
    }

    /// Keeps its files for the next pod.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::HostPath | Self::Claim(_) | Self::AzureFile(_) | Self::Nfs(_))
    }

    pub fn is_read_only(&self) -> bool {
        match self {
            Self::Config | Self::Image => true,
            Self::Claim(claim) => claim.read_only,
            Self::Csi(csi) => csi.read_only,
            Self::AzureFile(share) | Self::Nfs(share) => share.read_only,
            _ => false,
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a claim reference")]
pub struct ClaimSource<'a> {
    pub claim_name: Text<'a>,
    #[serde(deserialize_with = "nullable")]
    pub read_only: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "an ephemeral volume")]
struct Ephemeral<'a> {
    #[serde(deserialize_with = "nullable")]
    volume_claim_template: ClaimTemplate<'a>,
}

/// A PersistentVolumeClaim, or the template of one.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "'de: 'a", expecting = "a claim")]
pub struct ClaimTemplate<'a> {
    #[serde(deserialize_with = "map_or_empty")]
    pub metadata: Metadata<'a>,
    #[serde(deserialize_with = "nullable")]
    pub spec: ClaimSpec<'a>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a claim's spec")]
pub struct ClaimSpec<'a> {
    pub access_modes: List<Text<'a>>,
    pub storage_class_name: Option<Text<'a>>,
    pub volume_name: Text<'a>,
    pub volume_mode: Text<'a>,
    pub selector: Option<IgnoredAny>,
    #[serde(deserialize_with = "nullable")]
    pub resources: ClaimResources<'a>,
    data_source: Option<IgnoredAny>,
    data_source_ref: Option<IgnoredAny>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "'de: 'a", expecting = "a claim's resources")]
pub struct ClaimResources<'a> {
    pub requests: Pairs<'a>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound = "'de: 'a", expecting = "a CSI volume")]
pub struct InlineCsi<'a> {
    pub driver: Text<'a>,
    pub fs_type: Text<'a>,
    pub volume_attributes: Pairs<'a>,
    #[serde(deserialize_with = "nullable")]
    read_only: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a share")]
pub struct InlineShare {
    #[serde(deserialize_with = "nullable")]
    read_only: bool,
}
