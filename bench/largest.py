"""The costliest reviews: their time and memory, and what they do to ordinary reviews meanwhile."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from harness import BENCH, Cluster, Json, Server, cluster, h2load, podmend, table

LIMIT = 3 << 20


def filled(entry: Callable[[int], Json]) -> list[Json]:
    """As many entries as fit in an object."""
    return [entry(index) for index in range((LIMIT - 4096) // (len(json.dumps(entry(99_999), separators=(",", ":"))) + 1))]


def workspace(overrides: Json, container: Json) -> Json:
    component = {"name": "tools", "container": {"image": "udi", **container}}
    hiding = {"container-overrides": {"volumeMounts": [{"name": "v0", "mountPath": "/projects"}]}}
    return {"started": True, "template": {"attributes": {"pod-overrides": overrides}, "components": [{**component, "attributes": hiding}]}}


def volumes(count: int, secret: str = "s") -> Json:
    return {"spec": {"volumes": [{"name": f"v{index}", "secret": {"secretName": secret}} for index in range(count)]}}


# Each has a spec, and the number of clients that keep sending it.
SPECS: dict[str, tuple[Callable[[], Json], int]] = {
    "Override volumes, each to repair": (lambda: workspace(volumes(66_000), {}), 1),
    "The same, 8 at a time": (lambda: workspace(volumes(66_000), {}), 8),
    "As many as the budget takes, 8 at a time": (lambda: workspace(volumes(2_490), {}), 8),
    "The same, with long names": (lambda: workspace(volumes(2_490, "s" * 1200), {}), 8),
    "Unknown keys, as many as the budget takes": (lambda: workspace({"spec": {f"k{index}": 0 for index in range(9_980)}}, {}), 1),
    "Env entries, as many as the budget takes": (lambda: workspace({}, {"env": [{"name": f"VAR_{index}", "value": "x" * 60} for index in range(33_000)]}), 1),
    "Tiny maps": (lambda: workspace({"spec": {"tolerations": filled(lambda _: {"a": 0})}}, {}), 1),
}
ORDINARY_REVIEWS = 10_000


@contextmanager
def repeating(works: list[Callable[[], None]]) -> Iterator[None]:
    """Each on a thread of its own, for the length of the block and at most two minutes."""
    is_done, deadline = threading.Event(), time.monotonic() + 120

    def repeat(work: Callable[[], None]) -> None:
        while not is_done.is_set() and time.monotonic() < deadline:
            work()

    with ThreadPoolExecutor(len(works)) as pool:
        results = pool.map(repeat, works)
        try:
            yield
        finally:
            is_done.set()
        list(results)


def add_claim(api: Cluster) -> None:
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    api.post(api.client(), "/api/v1/namespaces/ci/persistentvolumeclaims", {"metadata": {"generateName": "work-"}, "spec": spec})
    time.sleep(1)


def measure(api: Cluster, server: Server, path: Path, clients: int) -> list[str]:
    seconds: list[float] = []
    are_judged: list[bool] = []

    def send() -> None:
        for route in ("mutate", "validate"):
            started = time.monotonic()
            are_judged.append("allowed unchecked" not in str(server.answer(route, path).get("warnings")))
            seconds.append(time.monotonic() - started)

    with repeating([lambda: add_claim(api), *[send] * clients]):
        ordinary = h2load(f"https://127.0.0.1:{server.port}/mutate", BENCH / "reviews/listener.json", ORDINARY_REVIEWS, 1)
    time.sleep(12)
    times = [f"{microseconds / 1000:.1f} ms" for microseconds in (ordinary.p50, ordinary.p99, ordinary.slowest)]
    sizes = [f"{server.mebibytes(field):.0f} MiB" for field in ("VmHWM", "VmRSS")]
    return [f"{sum(are_judged)} of {len(are_judged)}", f"{max(seconds):.2f} s", *times, *sizes]


def run() -> None:
    rows = []
    with cluster() as api:
        for name, (make, clients) in SPECS.items():
            review, path = json.loads((BENCH / "reviews/workspace.json").read_text()), api.folder / "review.json"
            request = review["request"]
            request["object"]["spec"] = make()
            request.update(operation="UPDATE", oldObject={**request["object"], "spec": {**make(), "started": False}})
            path.write_text(json.dumps(review, separators=(",", ":")))
            with podmend(api.kubeconfig) as server:
                rows.append([name, f"{path.stat().st_size / 2**20:.2f} MiB", *measure(api, server, path, clients)])
    head = ["Two workspaces full of", "Review", "Judged", "Slowest answer", "Ordinary p50", "p99", "Slowest", "Peak memory", "Afterwards"]
    table(head, rows)
