"""Review time and memory with many claims and volumes in a real API server."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from harness import BENCH, Cluster, cluster, podmend, require, table, until

COUNTS = (5_000, 50_000)
WRITERS = 8


def create(api: Cluster, indexes: range) -> None:
    """Bound pairs, as the Azure Files driver makes them."""
    client = api.client()
    for index in indexes:
        claim, volume = f"storage-workspace{index:016x}", f"pvc-{index:08x}-47b2-4f08-a5c3-91e0b7d24f6a"
        common = {"accessModes": ["ReadWriteMany"], "storageClassName": "azurefile"}
        api.post(client, "/api/v1/persistentvolumes", {
            "metadata": {"name": volume, "annotations": {"pv.kubernetes.io/provisioned-by": "file.csi.azure.com"}},
            "spec": {
                **common,
                "capacity": {"storage": "10Gi"},
                "claimRef": {"kind": "PersistentVolumeClaim", "namespace": "ci", "name": claim},
                "mountOptions": ["dir_mode=0777", "file_mode=0777", "mfsymlinks", "cache=strict", "actimeo=30"],
                "csi": {
                    "driver": "file.csi.azure.com",
                    "volumeHandle": f"group#account#{volume}###ci",
                    "volumeAttributes": {"csi.storage.k8s.io/pv/name": volume, "csi.storage.k8s.io/pvc/name": claim, "skuName": "Standard_LRS"},
                },
            },
        })
        api.post(client, "/api/v1/namespaces/ci/persistentvolumeclaims", {
            "metadata": {"name": claim, "annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
            "spec": {**common, "volumeName": volume, "resources": {"requests": {"storage": "10Gi"}}},
        })


def run() -> None:
    rows, made = [], 0
    with cluster() as api:
        review, path = json.loads((BENCH / "reviews/runner.json").read_text()), api.folder / "review.json"
        review["request"]["object"]["spec"]["volumes"] = [{"name": "work", "persistentVolumeClaim": {"claimName": f"storage-workspace{7:016x}"}}]
        path.write_text(json.dumps(review, separators=(",", ":")))
        for count in COUNTS:
            with ThreadPoolExecutor(WRITERS) as pool:
                list(pool.map(lambda writer: create(api, range(made + writer, count, WRITERS)), range(WRITERS)))
            made = count
            with podmend(api.kubeconfig) as server:
                first_list = server.mebibytes()
                # Losing the API server makes every watch start over with a list.
                api.tell("stop-apiserver", "stopped")
                until("the outage to show", lambda: server.metric("podmend_cache_healthy") == 0)
                api.tell("start-apiserver", "ready")
                until("the relist", lambda: server.metric("podmend_cache_healthy") == 7)
                require(server.metric('podmend_cache_objects{resource="persistentvolumes"}') == count, "the cache is not whole")
                require("pvc-00000007" in str(server.answer("validate", path)), "the bound volume was not judged")
                cpu = median(server.load("validate", path, 60_000).cpu for _ in range(5))
                rows.append([f"{count:,}", f"{cpu:.0f} µs", f"{first_list:.0f} MiB", f"{server.mebibytes():.0f} MiB"])
    table(["Claims, and as many volumes", "CPU a review", "Peak in the first list", "Peak with a relist and load"], rows)
