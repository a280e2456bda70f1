"""Writes scripts/link-order.ld, which puts the functions that a server runs side by side in the static binary."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from faults import OF_WORKSPACE_POLICY, require_objections
from harness import BENCH, PODMEND, ROOT, Server, cluster, podmend, require, scratch
from versus_opa import repaired

SCRIPT = """\
/* Written by `scripts/bench order`; change bench/order.py instead.

   Linux maps up to 2 MiB of a program around each page that it runs, so code that is strewn among the server's counts
   as its memory. And a review is quicker if its code is on few pages. A line that no longer matches a function costs
   some of both, and nothing else. */
SECTIONS {{
  .text.served : {{
    /* A server in a cluster */
    *(
{in_cluster}
    )
    /* Every server */
    *(
{always}
    )
    /* Every review */
    *(
{reviewing}
    )
    /* The C libraries and assembly, of which each processor runs other parts */
    *libc.a:*(.text .text.*)
    *mimalloc_sys*:*(.text .text.*)
    *(.text .text.*aes* .text.*gcm* .text.*mlkem*)
  }}
}}
INSERT AFTER .text;
"""


@dataclass
class Traced:
    server: Server
    folder: Path

    def symbols(self) -> set[str]:
        """Of the functions that it has run since this was last asked."""
        subprocess.run(["callgrind_control", "--dump", str(self.server.pid)], check=True, capture_output=True)
        (dump,) = self.folder.glob("calls.*")
        found = re.findall(r"^c?fn=\(\d+\) ([^'\n]+)", dump.read_text(), re.MULTILINE)
        dump.unlink()
        return set(found)


@contextmanager
def traced(kubeconfig: Path | None = None) -> Iterator[Traced]:
    with scratch() as folder:
        tracer = ["valgrind", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={folder}/calls"]
        with podmend(kubeconfig, tracer=tracer) as server:
            yield Traced(server, folder)


def patterns(symbols: set[str]) -> set[str]:
    """Of their sections, without what differs from build to build: hashes, back references and versions."""
    listed = (line.split() for line in subprocess.check_output(["nm", "--defined-only", PODMEND], text=True).splitlines())
    addresses = {int(address, 16) for address, _, symbol in listed if symbol in symbols}
    sections = re.findall(r"^ *(\w+) .*:\((\.text\.\S+)\)$", Path(os.environ["LINK_MAP"]).read_text(), re.MULTILINE)
    return {re.sub(r"(Cs[^\W_]+_|B[^\W_]{0,3}_|\.\d+$|aws_lc_[\d_]+)+", "*", name) for address, name in sections if int(address, 16) in addresses}


def run() -> None:
    with traced() as alone, scratch() as folder:
        sound = repaired(BENCH / "reviews/workspace.json", alone.server, folder)
        require_objections(sound, OF_WORKSPACE_POLICY, {"podmend": alone.server})
        alone.server.admin("/metrics")
        always = patterns(alone.symbols())
        for review in [*sorted((BENCH / "reviews").iterdir()), sound]:
            for route in ("mutate", "validate"):
                alone.server.load(route, review, 16)
        reviewing = patterns(alone.symbols())
    require(reviewing, "the binary has no symbols")
    with cluster() as api, traced(api.kubeconfig) as watching:
        api.register(watching.server.port, watching.server.authority)
        # Some examples are there to be refused.
        for objects in (ROOT / "manifests/examples", ROOT / "tests/cures", BENCH / "objects"):
            subprocess.run(["kubectl", "create", "--recursive", "-f", objects], env=api.environment, check=False, capture_output=True)
        require(watching.server.metric("podmend_reviews_total") > 0, "the API server sent no review")
        in_cluster = patterns(watching.symbols())
    groups = {"in_cluster": in_cluster - always - reviewing, "always": always - reviewing, "reviewing": reviewing}
    (ROOT / "scripts/link-order.ld").write_text(SCRIPT.format(**{name: "\n".join(sorted(group)) for name, group in groups.items()}))
