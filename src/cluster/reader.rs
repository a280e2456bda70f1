//! The requests with which a command reads a cluster. Tests answer them from recordings.

use futures_util::AsyncReadExt;
use k8s_openapi::api::core::v1::Pod;
use kube::Api;
use kube::api::{DynamicObject, LogParams};
use serde_json::Value;

use super::list::{ListError, Lister, Query, to_value};
use super::resource::resource;
use crate::k8s::json::set;
use crate::k8s::kind::Kind;
use crate::k8s::version::Version;
use crate::scene::LogName;

/// A line may be as long as its writer likes.
const MAX_LOG_BYTES: i64 = 8 << 20;

pub trait Reader {
    async fn get(&self, kind: &'static Kind, namespace: &str, name: &str) -> Result<Value, ListError>;
    async fn list(&self, query: Query<'_>, take: impl FnMut(Value)) -> Result<(), ListError>;
    /// Gives the namespace and the name of each. A Secret's or a ConfigMap's data is never asked for.
    async fn list_names(&self, query: Query<'_>, take: impl Fn(&str, &str)) -> Result<(), ListError>;
    async fn version(&self) -> Option<Version>;
    /// Its last lines.
    async fn log(&self, name: &LogName, lines: i64) -> Result<String, ListError>;
}

impl Reader for Lister {
    async fn get(&self, kind: &'static Kind, namespace: &str, name: &str) -> Result<Value, ListError> {
        let api: Api<DynamicObject> = Api::namespaced_with(self.client.clone(), namespace, &resource(kind));
        let mut object = to_value(self.answer(api.get(name)).await?);
        set(&mut object, "apiVersion", kind.api_version);
        set(&mut object, "kind", kind.name);
        Ok(object)
    }

    async fn list(&self, query: Query<'_>, take: impl FnMut(Value)) -> Result<(), ListError> {
        self.each(query, take).await
    }

    async fn list_names(&self, query: Query<'_>, take: impl Fn(&str, &str)) -> Result<(), ListError> {
        self.each_name(query, take).await
    }

    async fn version(&self) -> Option<Version> {
        super::version::read(&self.client).await.ok()
    }

    async fn log(&self, name: &LogName, lines: i64) -> Result<String, ListError> {
        let api: Api<Pod> = Api::namespaced(self.client.clone(), &name.namespace);
        let parameters = LogParams {
            container: Some(name.container.clone()),
            previous: name.is_previous,
            tail_lines: Some(lines),
            limit_bytes: Some(MAX_LOG_BYTES),
            ..LogParams::default()
        };
        // `Api::logs` refuses a log that is not UTF-8.
        let read = async {
            let mut bytes = Vec::new();
            let stream = api.log_stream(&name.pod, &parameters).await?;
            std::pin::pin!(stream).read_to_end(&mut bytes).await.map_err(kube::Error::ReadEvents)?;
            Ok(bytes)
        };
        Ok(String::from_utf8_lossy(&self.answer(read).await?).into_owned())
    }
}
