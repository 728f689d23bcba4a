"""`fit`, what it returns, and `compare_fits`."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..api import checked_seed
from ..engine.kernels.jit import Array
from ..model.checks import whole
from .data import Table
from .errors import settle
from .reruns import draw
from .search import maximise
from .study import Study

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


def fit(
    model: Callable[..., Any],
    data: "pd.DataFrame",
    parameters: Mapping[str, tuple[float, float]],
    deadline: float | None = None,
    lapse: float = 0,
    *,
    columns: Mapping[str, Any] | None = None,
    choices: Mapping[Any, int] | None = None,
    starts: int = 3,
) -> "FittedModel":
    """Find the parameters under which the data are likeliest. The same call gives the same fit.

    Parameters
    ----------
    model : function
        Each argument is a parameter, or a column of the data that is constant within a trial.
        It returns ``network, rule``, or a network or an agent for `Bayes`.
    parameters : dict
        The range ``(least, most)`` of each. Add "lapse" to fit that too.
    starts : int
        How many places to climb from. Raise it if the likelihood may have several peaks.

    The rest is as in `log_likelihood`. It warns of an estimate that is on its bound or not
    identified.
    """
    study = Study(model, Table(data, deadline, columns, choices), parameters, lapse)
    logs, peak = study.logs(), maximise(study, starts := whole("starts", starts, 1, 1000))
    if logs.impossible(peak.point).any():  # a part of the data may have misled
        peak = maximise(study, starts, thorough=True)
        study.table.refuse(
            logs.impossible(peak.point),
            lambda i: (
                f"no parameters in these ranges were found to give this response, at time "
                f"{study.table.times[i]:g}, along with the rest. To allow for guesses, pass "
                "lapse=0.02, say, and a deadline; or widen the ranges"
            ),
        )
    fitted = FittedModel(study, *settle(logs, peak))
    for name, note in fitted.notes.items():
        warnings.warn(f"{name} is {note}", stacklevel=2)
    return fitted


class FittedModel:
    """A model at its maximum likelihood.

    Attributes
    ----------
    values, stderr : dict
        By parameter. An error is NaN on a bound, and infinite if the parameter is not identified.
    notes : dict
        Which parameters those are.
    log_likelihood, aic, bic : float
        BIC counts trials, since the responses within one are not independent.
    by_trial : Series
        Each trial's log-likelihood.
    """

    def __init__(self, study: Study, point: Array, stderr: Array) -> None:
        import pandas as pd

        self._study, self.values = study, study.values(point)
        self.stderr = dict(
            zip(study.names, (stderr * (study.high - study.low)).tolist(), strict=True)
        )
        self.notes = {}
        for name, place, error in zip(study.names, point, stderr, strict=True):
            if math.isnan(error):
                self.notes[name] = f"on its {'upper' if place > 0.5 else 'lower'} bound"
            elif math.isinf(error):
                self.notes[name] = "not identified"
        every = study.logs()
        logs = np.bincount(every.trial, every(point))
        self.by_trial = pd.Series(logs, study.table.trials, name="log_likelihood")
        self.log_likelihood = float(logs.sum())
        self.aic = 2 * len(point) - 2 * self.log_likelihood
        self.bic = math.log(len(logs)) * len(point) - 2 * self.log_likelihood

    def table(self) -> "pd.DataFrame":
        """A row for each parameter."""
        import pandas as pd

        notes = {name: self.notes.get(name, "") for name in self.values}
        return pd.DataFrame({"value": self.values, "stderr": self.stderr, "note": notes})

    def simulate(self, repeats: int = 1, seed: int | None = None) -> "pd.DataFrame":
        """The experiment run again `repeats` times by the fitted model, lapses included.

        It has the data's states, conditions, column names and codes. Trials are numbered from 0.
        """
        import pandas as pd

        study, table = self._study, self._study.table
        rng, repeats = (
            np.random.default_rng(checked_seed(seed)),
            whole("repeats", repeats, 1, 10**6),
        )
        times, choices = np.zeros((2, repeats, len(table.trial)))
        for x in study.conditions:
            network, rule = study.build(self.values, x.settings)
            lapse, states = self.values.get("lapse", study.lapse), np.tile(x.shown.states, repeats)
            drawn = draw(network, rule, states, rng, table.deadline, lapse)
            times[:, x.rows] = drawn.times.reshape(repeats, *x.rows.shape)
            choices[:, x.rows] = drawn.choices.reshape(repeats, *x.rows.shape)
        names, codes = table.names, {meaning: code for code, meaning in table.codes.items()}
        kept = [x for x in (*names.values(), *study.varied) if x in table.data]
        new = pd.concat([table.data[list(dict.fromkeys(kept))]] * repeats, ignore_index=True)
        trials = np.arange(repeats)[:, None] * len(table.trials) + table.trial
        new[names["trial"]] = trials.ravel()
        new[names["choice"]] = [codes.get(choice) for choice in choices.ravel().tolist()]
        new[names["time"]] = np.where(choices, times, math.nan).ravel()
        return new

    def plot(self, by: Sequence[str] | None = None, seed: int = 0) -> "Figure":
        """The data against the model: times of right and wrong answers, and accuracy by order.

        `by` picks the conditions to draw apart, which by default is all of the model's.
        """
        from .plot import plot_fit

        study, table = self._study, self._study.table
        by = study.varied if by is None else [by] if isinstance(by, str) else list(by)
        if unknown := set(by) - set(study.varied):
            raise ValueError(f"by may list the conditions {study.varied}, not {unknown.pop()!r}")
        return plot_fit(table, by, lambda repeats: self.simulate(repeats, seed))

    def __repr__(self) -> str:
        return (
            f"{self.table().to_string(float_format='{:.4g}'.format)}\n"
            f"{len(self.by_trial):,} trials, log-likelihood {self.log_likelihood:.2f}, "
            f"AIC {self.aic:.2f}, BIC {self.bic:.2f}"
        )


def compare_fits(fits: Mapping[Any, FittedModel]) -> "pd.DataFrame":
    """A row for each of some named fits of the same data, the lowest AIC first."""
    import pandas as pd

    given = list(fits.values()) if isinstance(fits, Mapping) else []
    if not given or not all(isinstance(x, FittedModel) for x in given):
        raise ValueError(f"fits must be a dict from names to what fit returned, not {fits!r}")
    if len({x._study.table.contents() for x in given}) > 1:
        raise ValueError("only fits of the same responses can be compared")
    if len({x._study.continuous for x in given}) > 1:
        raise ValueError("a diffusion's density cannot be compared with a walk's probability")
    rows = [(len(x.values), x.log_likelihood, x.aic, x.bic) for x in given]
    table = pd.DataFrame(rows, list(fits), ["parameters", "log_likelihood", "aic", "bic"])
    for name in ("aic", "bic"):
        table[f"delta_{name}"] = table[name] - table[name].min()
    return table.sort_values("aic")
