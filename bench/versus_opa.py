"""podmend and OPA in turn, on the same reviews."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from harness import BENCH, Load, Server, free_port, podmend, require, running, scratch, table, until

REVIEWS = {"listener": "mutate", "runner": "validate", "workspace": "mutate"}
ROUNDS = 5
# Each round takes about as long for either.
COUNTS = {"podmend": 60_000, "OPA": 6_000}


@contextmanager
def opa(authority: Path) -> Iterator[Server]:
    """With podmend's certificate, and with no log line for a request."""
    with scratch() as folder:
        data = {"classes": {"azurefile": {"provisioner": "file.csi.azure.com", "mountOptions": ["dir_mode=0777", "file_mode=0777", "mfsymlinks"]}}}
        (folder / "data.json").write_text(json.dumps(data))
        port = free_port()
        command = [
            "opa", "run", "--server", f"--addr=https://127.0.0.1:{port}", "--skip-version-check", "--log-level=error",
            f"--tls-cert-file={authority.with_name('tls.crt')}", f"--tls-private-key-file={authority.with_name('tls.key')}",
            BENCH / "policy.rego", folder / "data.json",
        ]
        with running(command, folder / "log", {}) as pid:
            server = Server(pid, port, "/v0/data/podmend", authority)
            until("OPA", lambda: server.answer("mutate", BENCH / "reviews/listener.json"))
            yield server


def middle(loads: list[Load]) -> Load:
    return Load(*(median(getattr(load, field) for load in loads) for field in vars(loads[0])))


def run() -> None:
    rows: list[list[object]] = []
    with podmend() as ours, opa(ours.authority) as theirs:
        servers = {"podmend": ours, "OPA": theirs}
        for name, route in REVIEWS.items():
            review = BENCH / f"reviews/{name}.json"
            answer = ours.answer(route, review)
            require(answer["patch"] or answer.get("warnings"), f"podmend found nothing in the {name}")
            require(answer == theirs.answer(route, review), f"the answers differ:\n{answer}\n{theirs.answer(route, review)}")
            rounds = [{who: server.load(route, review, COUNTS[who]) for who, server in servers.items()} for _ in range(ROUNDS + 1)]
            # The first round only warms up.
            loads = {who: middle([each[who] for each in rounds[1:]]) for who in servers}
            for who, load in loads.items():
                title = f"{name}, {review.stat().st_size / 1000:.1f} kB" if who == "podmend" else ""
                rows.append([title, who, f"{load.cpu:.0f} µs", f"{load.p50} µs", f"{load.p99} µs", f"{load.per_second:,.0f}"])
            a, b = loads["podmend"], loads["OPA"]
            rows.append(["", "ratio", *(f"**{ratio:.1f}**" for ratio in (b.cpu / a.cpu, b.p50 / a.p50, b.p99 / a.p99, a.per_second / b.per_second))])
        require(ours.metric("podmend_log_lines_dropped_total") == 0, "podmend dropped log lines")
        table(["Review", "Server", "CPU a review", "p50", "p99", "Reviews a second"], rows)
        peaks = ours.mebibytes(), theirs.mebibytes()
        print(f"Peak memory: podmend {peaks[0]:.1f} MiB, OPA {peaks[1]:.1f} MiB, ratio {peaks[1] / peaks[0]:.1f}\n")
