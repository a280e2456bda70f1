"""What admission adds to a dry-run pod create, through a real API server."""

from statistics import median

from harness import BENCH, cluster, h2load, podmend, table, until

FLAGS = ("--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true")
ROUNDS, COUNT = 3, 2000


def run() -> None:
    with cluster(*FLAGS) as api, podmend(api.kubeconfig) as server:
        listener, body = BENCH / "objects/listener.yaml", api.folder / "pod.json"
        body.write_text(api.kubectl("create", "--dry-run=client", "-ojson", "-f", listener))
        url = f"{api.url}/api/v1/namespaces/arc-systems/pods?dryRun=All"

        def measure(is_annotated: bool) -> tuple[int, int]:
            stored = ("create", "--dry-run=server", "-ojson", "-f", listener)
            until("admission to change", lambda: ('"prometheus.io/port": "8080"' in api.kubectl(*stored)) == is_annotated)
            load = [h2load(url, body, count, 1, f"-HAuthorization: {api.authorization}") for count in (200, COUNT)][1]
            return load.p50, load.p99

        times: dict[str, list[tuple[int, int]]] = {"No webhook": [], "MutatingAdmissionPolicy": [], "podmend, both webhooks": []}
        for _ in range(ROUNDS):
            times["No webhook"].append(measure(False))
            api.kubectl("create", "-f", BENCH / "native-policy.yaml")
            times["MutatingAdmissionPolicy"].append(measure(True))
            api.kubectl("delete", "-f", BENCH / "native-policy.yaml")
            times["No webhook"].append(measure(False))
            api.register(server.port, server.authority)
            times["podmend, both webhooks"].append(measure(True))
            api.kubectl("delete", "mutatingwebhookconfiguration,validatingwebhookconfiguration", "podmend")
    middle = {name: [median(column) / 1000 for column in zip(*each)] for name, each in times.items()}
    base = middle["No webhook"][0]
    table(["Admission", "p50", "p99", "Added at p50"], [[name, f"{p50:.2f} ms", f"{p99:.2f} ms", f"{p50 - base:.2f} ms"] for name, (p50, p99) in middle.items()])
