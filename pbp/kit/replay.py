"""Resolving rounds again in another process, as `pbp verify` does.

Python orders a set of strings differently in each process, so only this shows a game that
depends on that order.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from .faults import Fault
from .trials import Trial, upshot


def elsewhere(trials: Sequence[Trial]) -> list[list[dict[str, Any]]]:
    """The upshot of each round of each trial."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(trials),
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )
    if child.returncode:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(f"Replaying the games in a new process failed: {said}")
    upshots: list[list[dict[str, Any]]] = pickle.loads(child.stdout)
    return upshots


def _replay(trial: Trial) -> list[dict[str, Any]]:
    rules = trial.rules()
    return [upshot(step.resolve(rules, step.before, step.orders)) for step in trial.steps]


if __name__ == "__main__":
    # An author's print() must not end up in the answer.
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    pickle.dump([_replay(trial) for trial in pickle.load(sys.stdin.buffer)], answer)
