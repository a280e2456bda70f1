//! A rule that reads all mounts, words or variables once for each mount would take minutes on these pods.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::storage::{RWO, caching, claim, class};
use crate::support::check::results;
use crate::support::objects::job_pod;

fn many(entry: Value) -> Value {
    vec![entry; 20_000].into()
}

#[test]
fn huge_pods_are_judged_in_linear_time() {
    let mut runner = caching("");
    runner["spec"]["containers"][0]["args"] = many(json!("word"));
    runner["spec"]["containers"][0]["env"] = many(json!({"name": "A"}));
    runner["spec"]["containers"][0]["volumeMounts"] = many(json!({"name": "dependency-caches", "mountPath": "/cache"}));
    let mut wide = job_pod("volumes: [{name: work, persistentVolumeClaim: {claimName: data}}]");
    wide["spec"]["containers"] =
        many(json!({"name": "service", "volumeMounts": [{"name": "work", "mountPath": "/__w"}]}));
    let mut job = job_pod("{containers: [{name: job}], volumes: [{name: own, emptyDir: {}}]}");
    job["spec"]["containers"][0]["volumeMounts"] = many(json!({"name": "own", "mountPath": "/__e"}));
    for (pod, findings) in [(runner, 1), (wide, 0), (job, 1)] {
        let start = Instant::now();
        let results = results("", &[class("ebs.csi.aws.com", ""), claim(RWO), pod]);
        assert_eq!(results[0]["findings"].as_array().unwrap().len(), findings);
        assert!(start.elapsed() < Duration::from_secs(30), "{:?}", start.elapsed());
    }
}
