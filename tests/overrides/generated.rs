//! Templates of overrides that the API server takes, whatever is chosen.

use serde_json::{Value, json};

use crate::dice::Dice;
use crate::fixtures::{POD, plain};

/// One for each source type, and none. `MODE` and `ITEMS` are shared choices.
pub const SOURCES: [&str; 31] = [
    "",
    "awsElasticBlockStore: {volumeID: a, <|fsType: ext4|partition: 0>}",
    "azureDisk: {diskName: a, diskURI: 'https://a/b.vhd', <|cachingMode: None,> <|fsType: '',|fsType: xfs,> <|readOnly: true,|readOnly: null,> <|kind: Dedicated>}",
    "azureFile: {secretName: a, shareName: a, <|readOnly: false>}",
    "cephfs: {monitors: [a], <|path: /a>}",
    "cinder: {volumeID: a}",
    "configMap: {name: a, MODE ITEMS <|optional: false>}",
    "csi: {driver: a.example.com, <|volumeAttributes: {}|volumeAttributes: {a: b}>}",
    "downwardAPI: {MODE <|items: []|items: [{path: a, fieldRef: {fieldPath: metadata.name, <|apiVersion: ''|apiVersion: v1>}}, {path: b, resourceFieldRef: {containerName: c0, resource: limits.cpu}}]>}",
    "emptyDir: {<|medium: Memory|medium: ''|sizeLimit: 1Gi|sizeLimit: 100u>}",
    "ephemeral: {volumeClaimTemplate: {<|metadata: {labels: {<|a: b>}},> spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: <1Gi|1500u>}, <|limits: {}>}, <|volumeMode: Block|volumeMode: null>}}}",
    "fc: {<wwids: [a], <|targetWWNs: []>|targetWWNs: [a], lun: 0>}",
    "flexVolume: {driver: a/b, <|options: {}>}",
    "flocker: {datasetName: a}",
    "gcePersistentDisk: {pdName: a}",
    "gitRepo: {repository: a, <|directory: b>}",
    "glusterfs: {endpoints: a, path: a}",
    "hostPath: {path: /a, <|type: ''|type: null|type: Directory>}",
    "image: {reference: '<|example.com:5000/>a<|:latest|:1><|@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef>', <||pullPolicy: ''|pullPolicy: Never>}",
    "iscsi: {targetPortal: a, iqn: 'iqn.2001-04.com.example:a', lun: 1, <|iscsiInterface: '',|iscsiInterface: b,> <|portals: []>}",
    "nfs: {server: a, path: /a}",
    "persistentVolumeClaim: {claimName: a, <|readOnly: false|readOnly: true>}",
    "photonPersistentDisk: {pdID: a}",
    "portworxVolume: {volumeID: a}",
    "projected: {MODE sources: [<|{secret: {name: a, ITEMS}},> <|{serviceAccountToken: {path: t, <|expirationSeconds: 600>}},> <|{downwardAPI: {items: [{path: d, fieldRef: {fieldPath: metadata.name}}]}}>]}",
    "quobyte: {registry: 'a:1', volume: a}",
    "rbd: {monitors: [a], image: a, <|pool: '',|pool: b,> <|user: b,> <|keyring: /b>}",
    "scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}, <|storageMode: ThickProvisioned,> <|fsType: ''|fsType: ext4>}",
    "secret: {secretName: a, MODE ITEMS}",
    "storageos: {volumeName: a}",
    "vsphereVolume: {volumePath: a}",
];

const MODE: &str = "<||defaultMode: null,|defaultMode: 0,|defaultMode: 256,>";
const ITEMS: &str = "<|items: [],|items: [{key: a, path: a, <|mode: 0>}],>";

const POD_SPEC: &str = "{
    <|tolerations: [<|{operator: Exists}>],>
    <|nodeSelector: {<|a: b|a: null>},>
    <|hostAliases: [<|{ip: 10.0.0.<1|2>, hostnames: [<|a>]}>],>
    <|imagePullSecrets: [<|{name: a}>],>
    <|securityContext: <null|{}|{sysctls: []}|{runAsUser: 1, supplementalGroups: [<|1>]}>,>
    <|restartPolicy: <null|Always>,>
    <|terminationGracePeriodSeconds: <null|5>,>
    <|dnsConfig: {searches: [<|a>], <|options: []>},>
    <|overhead: {<|cpu: 1500u|memory: 1Mi>},>
    <|readinessGates: [],>
    <|affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [<|{weight: 1, preference: {matchExpressions: [{key: a, operator: Exists, values: []}]}}>]}},>
    <|topologySpreadConstraints: [{topologyKey: <a|b>, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {<|a: b>}}}],>
  }";

const HTTP: &str =
    "httpGet: {port: 80, <|path: '',|path: /a,> <|scheme: '',|scheme: null,|scheme: HTTPS,> <|httpHeaders: []>}";
const PROBE: &str = "{<@HTTP|@HTTP|grpc: {port: 80, <|service: ''|service: a>}|tcpSocket: {port: 80}|exec: {command: [a]}>, <|periodSeconds: 0|periodSeconds: 5>}";
const CONTAINER: &str = "{
    <|livenessProbe: @PROBE,> <|readinessProbe: @PROBE,> <|startupProbe: @PROBE,>
    <|lifecycle: {<|postStart: {<@HTTP|exec: {command: [a]}>},> <|preStop: {<@HTTP|sleep: {seconds: 1}>}>},>
    <|resources: {<|limits: {<|cpu: 2|memory: 2Gi>},> <|requests: {<|cpu: 100u|cpu: 0.0015|cpu: 5m>},> <|claims: []>},>
    <|securityContext: {<|$patch: replace,> capabilities: {<|add: [],> <|drop: [<|ALL>]>}},>
    <|envFrom: [<|{secretRef: {name: a}}>],> <|volumeDevices: [],> <|resizePolicy: [],> <|volumeMounts: [],>
  }";

pub fn volume(dice: &mut Dice, index: usize) -> Value {
    let source = SOURCES[index].replace("MODE", MODE).replace("ITEMS", ITEMS);
    dice.yaml(&format!("{{name: v{index}, {source}}}"))
}

/// Two pod overrides, on the first component and at the top level, and a container override on each component.
pub fn workspace(dice: &mut Dice, sources: &[usize], containers: usize) -> Value {
    let container = CONTAINER.replace("@PROBE", PROBE).replace("@HTTP", HTTP);
    let mut components: Vec<Value> = (0..containers)
        .map(|n| json!({"name": format!("c{n}"), "container": {"image": "udi"}, "attributes": {"container-overrides": dice.yaml(&container)}}))
        .collect();
    let mut first = dice.yaml(POD_SPEC);
    first["volumes"] = sources.iter().map(|index| volume(dice, *index)).collect();
    components[0]["attributes"]["pod-overrides"] = json!({"spec": first});
    let mut workspace = plain();
    workspace["spec"]["template"] =
        json!({"components": components, "attributes": {"pod-overrides": {"spec": dice.yaml(POD_SPEC)}}});
    // The second override patches some volumes again. Two choices for a Fibre Channel volume would not add up.
    let again: Vec<usize> =
        sources.iter().copied().filter(|n| !SOURCES[*n].starts_with("fc") && dice.below(4) == 0).collect();
    workspace.pointer_mut(POD).unwrap()["spec"]["volumes"] = again.iter().map(|index| volume(dice, *index)).collect();
    workspace
}
