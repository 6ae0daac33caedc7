"""What an overlay renders to, read as the kubelet and a network plugin would read it."""

import base64
import re
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from pathlib import Path

DEPLOY = Path(__file__).parents[3] / "deploy/k8s"
OVERLAYS = sorted(folder.name for folder in (DEPLOY / "overlays").iterdir())


@dataclass(frozen=True)
class Peer:
    """A pod of ours, any pod of another namespace, or an address outside the cluster."""

    pod: dict | None = None
    namespace: dict | None = None
    address: str | None = None

    def is_among(self, peers):
        return peers is None or any(map(self._is, peers))

    def _is(self, peer):
        [(kind, wanted)] = peer.items()
        if kind == "ipBlock":
            blocks = [wanted["cidr"], *wanted.get("except", ())]
            held = self.address and [b for b in blocks if ip_address(self.address) in ip_network(b)]
            return held == blocks[:1]
        return selects(wanted, {"podSelector": self.pod, "namespaceSelector": self.namespace}[kind])


def selects(selector, labels):
    assert selector.keys() <= {"matchLabels"}
    return labels is not None and selector.get("matchLabels", {}).items() <= labels.items()


class Manifests:
    def __init__(self, objects):
        self.objects = objects
        self.pods = {
            name: each["spec"].get("jobTemplate", each)["spec"]["template"]
            for kind in ("Deployment", "StatefulSet", "Job", "CronJob")
            for name, each in self.of(kind).items()
        }

    def of(self, kind):
        return {each["metadata"]["name"]: each for each in self.objects if each["kind"] == kind}

    def container(self, pod):
        [container] = self.pods[pod]["spec"]["containers"]
        return container

    def peer(self, pod):
        return Peer(pod=self.pods[pod]["metadata"]["labels"])

    def data(self, name):
        if config := self.of("ConfigMap").get(name):
            return config["data"]
        encoded = self.of("Secret")[name].get("data", {})
        return {key: base64.b64decode(value).decode() for key, value in encoded.items()}

    def environment(self, pod, number=0):
        """`$(NAME)` may refer only to a variable before it."""
        container, variables = self.container(pod), {}
        for whole in container.get("envFrom", ()):
            [source] = whole.values()
            variables |= self.data(source["name"])
        for variable in container["env"]:
            if "value" in variable:
                value = re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], variable["value"])
            elif variable["valueFrom"] == {"fieldRef": {"fieldPath": "metadata.name"}}:
                value = f"{pod}-{number}"
            else:
                [source] = variable["valueFrom"].values()
                value = self.data(source["name"])[source["key"]]
            variables[variable["name"]] = value
        return variables

    def allows(self, source, target, port):
        return self._lets(source, "Egress", "to", target, port) and self._lets(
            target, "Ingress", "from", source, port
        )

    def _lets(self, own, direction, side, other, port):
        policies = [
            policy["spec"]
            for policy in self.of("NetworkPolicy").values()
            if direction in policy["spec"]["policyTypes"]
            and selects(policy["spec"]["podSelector"], own.pod)
        ]
        return not policies or any(
            other.is_among(rule.get(side))
            and ("ports" not in rule or port in [each["port"] for each in rule["ports"]])
            for policy in policies
            for rule in policy.get(direction.lower(), ())
        )
