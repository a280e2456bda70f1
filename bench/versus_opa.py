"""podmend and OPA in turn, on the same reviews."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from faults import OF_POLICY, OF_WORKSPACE_POLICY, require_objections
from harness import BENCH, Load, Server, free_port, podmend, require, running, scratch, table, until

ROUNDS = 5
THOROUGH = f"OPA, {len(OF_WORKSPACE_POLICY)} checks"
# Each round takes about as long for any of them.
COUNTS = {"podmend": 60_000, "OPA": 6_000, THOROUGH: 4_000}


@contextmanager
def opa(authority: Path, package: str, *policies: str) -> Iterator[Server]:
    """With podmend's certificate, and with no log line for a request."""
    with scratch() as folder:
        data = {"classes": {"azurefile": {"provisioner": "file.csi.azure.com", "mountOptions": ["dir_mode=0777", "file_mode=0777", "mfsymlinks"]}}}
        (folder / "data.json").write_text(json.dumps(data))
        port = free_port()
        command = [
            "opa", "run", "--server", f"--addr=https://127.0.0.1:{port}", "--skip-version-check", "--log-level=error",
            f"--tls-cert-file={authority.with_name('tls.crt')}", f"--tls-private-key-file={authority.with_name('tls.key')}",
            *(BENCH / policy for policy in policies), folder / "data.json",
        ]
        with running(command, folder / "log", {}) as pid:
            server = Server(pid, port, f"/v0/data/{package}", authority)
            until("OPA", lambda: server.answer("validate", BENCH / "reviews/workspace.json"))
            yield server


def middle(loads: list[Load]) -> Load:
    return Load(*(median(getattr(load, field) for load in loads) for field in vars(loads[0])))


def repaired(review: Path, server: Server, folder: Path) -> Path:
    """The review as the API server sends it to /validate: with the patch of /mutate applied."""
    body = json.loads(review.read_text())
    for operation in server.answer("mutate", review)["patch"]:
        *steps, key = operation["path"].split("/")[1:]
        holder = body["request"]["object"]
        for step in steps:
            holder = holder[int(step) if isinstance(holder, list) else step]
        holder[key] = operation["value"]
    path = folder / review.name
    path.write_text(json.dumps(body, separators=(",", ":")))
    return path


def measure(route: str, review: Path, servers: dict[str, Server]) -> dict[str, Load]:
    ours, *others = (server.answer(route, review) for server in servers.values())
    for theirs in others:
        require(ours == theirs, f"the answers differ:\n{ours}\n{theirs}")
    rounds = [{who: server.load(route, review, COUNTS[who]) for who, server in servers.items()} for _ in range(ROUNDS + 1)]
    # The first round only warms up.
    return {who: middle([each[who] for each in rounds[1:]]) for who in servers}


def rows_of(title: str, loads: dict[str, Load]) -> Iterator[list[object]]:
    a = loads["podmend"]
    for who, b in loads.items():
        yield [title if b is a else "", who, f"{b.cpu:.0f} µs", f"{b.p50} µs", f"{b.p99} µs", f"{b.per_second:,.0f}"]
        if b is not a:
            yield ["", "ratio", *(f"**{ratio:.1f}**" for ratio in (b.cpu / a.cpu, b.p50 / a.p50, b.p99 / a.p99, a.per_second / b.per_second))]


def run() -> None:
    listener, runner, workspace = (BENCH / f"reviews/{name}.json" for name in ("listener", "runner", "workspace"))
    with (
        podmend() as ours,
        opa(ours.authority, "podmend", "policy.rego") as theirs,
        # A process of its own, so that the larger policy adds nothing to the memory that is compared.
        opa(ours.authority, "workspace", "policy.rego", "workspace.rego") as thorough,
        scratch() as folder,
    ):
        pair = {"podmend": ours, "OPA": theirs}
        reviews = [("mutate", listener), ("validate", runner), ("mutate", workspace)]
        for route, review in reviews:
            answer = ours.answer(route, review)
            require(answer["patch"] or answer.get("warnings"), f"podmend found nothing in the {review.stem}")
        sound = repaired(workspace, ours, folder)
        require_objections(sound, OF_POLICY, pair)
        require_objections(sound, OF_WORKSPACE_POLICY, {"podmend": ours, THOROUGH: thorough})
        rows: list[list[object]] = []
        workspace_cpu = dict.fromkeys(pair, 0.0)
        for route, review in [*reviews, ("validate", sound)]:
            loads = measure(route, review, {**pair, THOROUGH: thorough} if review == sound else pair)
            rows.extend(rows_of(f"{review.stem}, `/{route}`, {review.stat().st_size / 1000:.1f} kB", loads))
            if review.stem == "workspace":
                workspace_cpu = {who: cpu + loads[who].cpu for who, cpu in workspace_cpu.items()}
        require(ours.metric("podmend_log_lines_dropped_total") == 0, "podmend dropped log lines")
        table(["Review", "Server", "CPU a review", "p50", "p99", "Reviews a second"], rows)
        a, b = workspace_cpu.values()
        print(f"CPU a workspace, both routes: podmend {a:.0f} µs, OPA {b:.0f} µs, ratio {b / a:.1f}")
        a, b = ours.mebibytes(), theirs.mebibytes()
        print(f"Peak memory: podmend {a:.1f} MiB, OPA {b:.1f} MiB, ratio {b / a:.1f}\n")
