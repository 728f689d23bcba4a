"""Each feature through each interface, on parameters that no figure uses."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from baseline import shown
from checkout import Checkout
from helpers import ROOT

P, Q = 0.31, 0.17
# The method, the shape, the rule, then (agents, steps to a threshold, trials), small and large.
FEATURES = [
    ("solve", "line", "bayes", (1, 4, 0), (1, 400, 0)),
    ("solve", "line", "bayes", (3, 4, 0), (1000, 12, 0)),
    ("solve", "clique", "bayes", (2, 4, 0), (3, 12, 0)),
    ("solve", "ring", "bayes", (3, 2, 0), (3, 5, 0)),
    ("simulate", "clique", "bayes", (5, 4, 10**4), (10**9, 40, 10**7)),
    ("simulate", "line", "bayes", (3, 4, 10**4), (1000, 12, 1000)),
    ("simulate", "star", "bayes", (3, 4, 10**4), (1001, 12, 1000)),
    ("simulate", "ring", "bayes", (3, 2, 10**4), (3, 5, 10**6)),
    ("simulate", "ring", "kick", (10, 4, 10**4), (10**5, 12, 20)),
    ("trace", "clique", "bayes", (3, 4, 0), (1000, 12, 0)),
]
TWICE = """
import json, time
start = time.perf_counter()
import socialevidence as se
def call():
    walk = se.Observations.walk({p}, {q})
    network = se.{shape}({size}, se.Agent(walk, -{steps} * walk.step, {steps} * walk.step))
    se.{method}(network, {options}rule=se.{rule}(), progress=False)
call()
middle = time.perf_counter()
call()
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
print(json.dumps([middle - start, time.perf_counter() - middle, peak]))
"""


def from_python(method, shape, rule, size, steps, trials, env=None):
    """The first call in a new process with its imports, a second call, and the peak MB."""
    options = {"solve": "", "trace": "seed=1, ", "simulate": f"trials={trials}, seed=1, "}[method]
    names = {"method": method, "shape": shape, "size": size, "steps": steps, "options": options}
    code = TWICE.format(p=P, q=Q, rule=rule.title(), **names)
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=env))


def timed(command, folder, env=None):
    """Seconds, and the largest process's peak MB."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, env=env, **quiet).pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def from_snakemake(checkout, method, shape, rule, size, steps, trials, seeds=1):
    sweep = {
        "network": {"shape": shape, "size": size},
        "agents": {"p": P, "q": Q, "threshold": steps, "unit": "steps"},
        "vary": {"run": {"from": 1, "to": seeds}},
        "seed": "run",
        "rules": rule,
        "method": method,
        "trials": trials or 2,
    }
    (checkout / "workflow/sweeps/timed.yaml").write_text(json.dumps(sweep))
    return timed([*checkout.snakemake, "timed", "--cores", "2"], checkout.root)


def describe(method, shape, rule, size, steps, trials):
    runs = f", {trials:,} trials" if trials else ""
    return f"`{method}`, {rule}, {shape} of {size:,}, {steps} steps{runs}"


def features():
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(Path(folder))
        checkout.run("fig7")
        for *feature, small, large in FEATURES:
            from_python(*feature, *small)  # so that its kernels are on disk
            for case in ((*feature, *small), (*feature, *large)):
                first, warm, peak = from_python(*case)
                target = from_snakemake(checkout, *case)[0]
                yield describe(*case), shown(first), shown(warm), shown(target), f"{peak:.0f} MB"


def tenfold():
    def row(what, before, after):
        return what, *(f"{shown(x[-2])}, {x[-1]:.0f} MB" for x in (before, after))

    for what, feature, before, after in (
        ("Trials, 10⁷ to 10⁸", ("simulate", "clique", "bayes"), (100, 8, 10**7), (100, 8, 10**8)),
        ("Threshold, 40 to 400 steps", ("solve", "clique", "bayes"), (2, 40, 0), (2, 400, 0)),
        ("Line, 1,000 to 10,000 agents", ("solve", "line", "bayes"), (1000, 4, 0), (10**4, 4, 0)),
        ("`Kick`, 10⁵ to 10⁶ agents", ("simulate", "ring", "kick"), (10**5, 8, 5), (10**6, 8, 5)),
    ):
        yield row(what, from_python(*feature, *before), from_python(*feature, *after))
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(Path(folder))
        checkout.run("fig7")
        case = ("simulate", "clique", "bayes", 20, 8, 10**4)
        yield row(
            "Sweep, 200 to 2,000 points", *(from_snakemake(checkout, *case, n) for n in (200, 2000))
        )


def from_nothing():
    """With an empty cache of compiled code."""
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(Path(folder))
        for i, (what, command, where) in enumerate(
            [
                ("`figures`", [*checkout.snakemake, "figures", "--cores", "2"], checkout.root),
                ("The tests", [sys.executable, "-m", "pytest"], ROOT),
            ]
        ):
            seconds, peak = timed(command, where, os.environ | {"NUMBA_CACHE_DIR": f"{folder}/{i}"})
            yield what, shown(seconds), f"{peak:.0f} MB"
        empty = os.environ | {"NUMBA_CACHE_DIR": f"{folder}/first"}
        for what in ("the first ever", "in any later process"):
            first, _, peak = from_python("solve", "clique", "bayes", 2, 4, 0, empty)
            yield f"Import and a small `solve`, {what}", shown(first), f"{peak:.0f} MB"
