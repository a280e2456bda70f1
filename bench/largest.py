"""Time and memory for the costliest reviews: updates with two objects of about 3 MiB."""

import json
import time
from collections.abc import Callable

from harness import BENCH, Json, podmend, require, scratch, table

LIMIT = 3 << 20


def filled(entry: Callable[[int], Json]) -> list[Json]:
    """As many entries as fit in an object."""
    return [entry(index) for index in range((LIMIT - 4096) // (len(json.dumps(entry(99_999), separators=(",", ":"))) + 1))]


def workspace(overrides: Json, container: Json) -> Json:
    component = {"name": "tools", "container": {"image": "udi", **container}}
    hiding = {"container-overrides": {"volumeMounts": [{"name": "v0", "mountPath": "/projects"}]}}
    return {"started": True, "template": {"attributes": {"pod-overrides": overrides}, "components": [{**component, "attributes": hiding}]}}


SPECS: dict[str, Callable[[], Json]] = {
    "Env entries": lambda: workspace({}, {"env": filled(lambda index: {"name": f"VAR_{index}", "value": "x"})}),
    "Override volumes, each to repair": lambda: workspace(
        {"spec": {"volumes": filled(lambda index: {"name": f"v{index}", "secret": {"secretName": "s"}})}}, {}
    ),
    "Unknown keys": lambda: workspace({"spec": {f"k{index}": 0 for index in range(260_000)}}, {}),
    "Tiny maps, each with an unknown key": lambda: workspace({"spec": {"tolerations": filled(lambda _: {"a": 0})[:149_000]}}, {}),
    "Tiny maps, past the limit": lambda: workspace({"spec": {"tolerations": filled(lambda _: {"a": 0})}}, {}),
}


def run() -> None:
    rows = []
    for name, make in SPECS.items():
        review = json.loads((BENCH / "reviews/workspace.json").read_text())
        request = review["request"]
        request["object"]["spec"] = make()
        request.update(operation="UPDATE", oldObject={**request["object"], "spec": {**make(), "started": False}})
        with podmend() as server, scratch() as folder:
            path = folder / "review.json"
            path.write_text(json.dumps(review, separators=(",", ":")))
            seconds = []
            for route in ("mutate", "validate") * 2:
                started = time.monotonic()
                answer = server.answer(route, path)
                seconds.append(time.monotonic() - started)
            require(("allowed unchecked" in str(answer)) == ("past the limit" in name), f"{name}: {str(answer)[:400]}")
            rows.append([name, f"{path.stat().st_size / 2**20:.1f} MiB", f"{max(seconds):.2f} s", f"{server.mebibytes():.0f} MiB"])
    table(["Two workspaces full of", "Review", "Slower route", "Peak memory"], rows)
