//! Reads a cluster once, a page at a time, for `scan` and `check --cluster`.

use std::collections::BTreeSet;
use std::time::Duration;

use kube::api::{DynamicObject, ListParams, ObjectList, PartialObjectMeta};
use kube::{Api, Client};
use serde_json::Value;

use super::errors::{describe, status_code};
use super::resource::resource;
use crate::facts::{Facts, Key, unscoped};
use crate::k8s::kind::{CONFIG_MAP, Kind};
use crate::text::is_object_name;

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error("it is not installed")]
    Absent,
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    Failed(String),
}

pub struct Lister {
    pub client: Client,
    /// 0 asks for everything at once.
    pub page_size: u32,
    pub timeout: Duration,
    /// Told how many of a resource have been read so far.
    pub progress: fn(&str, usize),
}

pub struct Query<'a> {
    pub kind: &'a Kind,
    /// `None` for all, and for a kind that has none.
    pub namespace: Option<&'a str>,
    pub selector: Option<&'a str>,
}

impl Lister {
    pub(super) async fn answer<T>(&self, request: impl Future<Output = kube::Result<T>>) -> Result<T, ListError> {
        let answer = tokio::time::timeout(self.timeout, request).await;
        let answer = answer.map_err(|_| ListError::Failed(format!("no answer within {} s", self.timeout.as_secs())))?;
        answer.map_err(|error| match status_code(&error) {
            Some(404) => ListError::Absent,
            Some(403) => ListError::Forbidden(describe(&error)),
            _ => ListError::Failed(describe(&error)),
        })
    }

    /// Each by its name: a list would bring all the others, and need more rights.
    pub async fn add_config_maps(&self, facts: &Facts, wanted: BTreeSet<Key>) -> Result<(), ListError> {
        for key in wanted {
            let (namespace, name) = unscoped(&key);
            let api: Api<DynamicObject> = Api::namespaced_with(self.client.clone(), namespace, &resource(CONFIG_MAP));
            let answer = if is_object_name(namespace) && is_object_name(name) {
                self.answer(api.get(name)).await
            } else {
                Err(ListError::Absent)
            };
            match answer {
                Ok(object) => facts.keep_config_map(&key, Some(&object.data)),
                Err(ListError::Absent | ListError::Forbidden(_)) => facts.keep_config_map(&key, None),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Hands on the items of each page that `read` brings.
    async fn paged<T: Clone>(
        &self,
        query: Query<'_>,
        read: impl AsyncFn(&Api<DynamicObject>, &ListParams) -> kube::Result<ObjectList<T>>,
        mut take: impl FnMut(T),
    ) -> Result<(), ListError> {
        let resource = resource(query.kind);
        let api = match query.namespace {
            Some(namespace) => Api::namespaced_with(self.client.clone(), namespace, &resource),
            None => Api::all_with(self.client.clone(), &resource),
        };
        let mut parameters = ListParams {
            limit: Some(self.page_size).filter(|size| *size > 0),
            label_selector: query.selector.map(str::to_owned),
            ..ListParams::default()
        };
        let mut count = 0;
        // While the first page is awaited, the last kind is not what takes the time.
        (self.progress)(query.kind.plural, count);
        loop {
            let page = self.answer(read(&api, &parameters)).await?;
            count += page.items.len();
            (self.progress)(query.kind.plural, count);
            page.items.into_iter().for_each(&mut take);
            parameters.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if parameters.continue_token.is_none() {
                return Ok(());
            }
        }
    }

    pub async fn each(&self, query: Query<'_>, mut take: impl FnMut(Value)) -> Result<(), ListError> {
        let Kind { api_version, name: kind, .. } = *query.kind;
        let take_object = |object| {
            // The items of a built-in kind's list do not say what they are.
            let mut fields = serde_json::Map::from_iter([
                ("apiVersion".to_owned(), api_version.into()),
                ("kind".to_owned(), kind.into()),
            ]);
            if let Value::Object(rest) = to_value(object) {
                fields.extend(rest);
            }
            take(Value::Object(fields));
        };
        self.paged(query, async |api, parameters| api.list(parameters).await, take_object).await
    }

    /// The rest of the metadata is dropped with each page: an annotation may hold a copy of the data.
    pub(super) async fn each_name(&self, query: Query<'_>, take: impl Fn(&str, &str)) -> Result<(), ListError> {
        let take_name = |PartialObjectMeta { metadata, .. }| {
            take(&metadata.namespace.unwrap_or_default(), &metadata.name.unwrap_or_default());
        };
        self.paged(query, async |api, parameters| api.list_metadata(parameters).await, take_name).await
    }
}

pub(super) fn to_value(mut object: DynamicObject) -> Value {
    object.metadata.managed_fields = None;
    let mut fields = serde_json::Map::new();
    fields.insert("metadata".to_owned(), serde_json::to_value(object.metadata).unwrap_or_default());
    if let Value::Object(data) = object.data {
        fields.extend(data);
    }
    Value::Object(fields)
}
