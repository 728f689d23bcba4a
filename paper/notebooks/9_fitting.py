# ---
# jupyter:
#   jupytext:
#     text_representation:
#       extension: .py
#       format_name: percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # 9. Fitting data
#
# An experiment records who chose what, and when. This lesson goes from such a table back to the
# model's parameters, first for one real animal and then for simulated groups.
#
# ## One monkey
#
# Roitman and Shadlen (2002, J. Neurosci. 22, 9475) had monkeys say which way some dots were moving.
# The *coherence* `coh` is the share of dots that moved together, and `rt` is the response time in
# seconds. We call the true direction H⁺ in every trial, so a correct answer is the choice +1.

# %%
import pandas as pd

import socialevidence as se
from socialevidence_workflow.replication.plugin import MONKEYS, installed_root

monkeys = pd.read_csv(installed_root() / MONKEYS)
trials = monkeys.query("monkey == 1 and 0.1 < rt < 1.65").assign(state=1)
trials.head()

# %% [markdown]
# A model is a function. Each argument is a parameter, or a column of the data. Here the evidence
# drifts in proportion to the coherence. The monkey does not know the coherence, so it weighs the
# evidence by an `assumed` drift: with 0.5, one unit of evidence is one nat. Its answer shows a
# *non-decision time* after it has decided. A `lapse` is a random choice at a random time, and
# allowing for a few keeps one fast guess from ruining the fit.


# %%
def monkey(gain, bound, delay, coh):
    evidence = se.Observations.diffusion(gain * coh, assumed=0.5)
    return se.Agent(evidence, -bound, bound, nondecision=delay)


alone = se.fit(
    monkey,
    trials,
    {"gain": (0, 20), "bound": (0.3, 2), "delay": (0, 0.5)},
    deadline=2,
    lapse=0.02,
    columns={"time": "rt", "choice": "correct"},
    choices={1: 1, 0: -1},
)
alone

# %%
figure = alone.plot()

# %% [markdown]
# Always look at the fit. The standard errors are small, yet at low coherence the model's times are
# more spread out than the monkey's.
#
# ## A group
#
# We have no data from real groups, and have tried these fits only on simulated ones. So let four
# agents play 80 trials, with each choice kicking the others by 0.8 nats. Their non-decision times
# are uniform from 0.2 to 0.4 s. Without that spread, all who are pushed over by one choice would
# answer in the same instant.


# %%
def group(drift, threshold):
    evidence = se.Observations.diffusion(drift)
    return se.clique(4, se.Agent(evidence, -threshold, threshold, nondecision=(0.2, 0.4)))


truth = {"drift": 0.8, "threshold": 1.6, "size": 0.8}
network, rule = group(truth["drift"], truth["threshold"]), se.Kick(truth["size"])
data = se.simulate(network, 80, seed=1, state="both", rule=rule).decision_table()
data[["trial", "agent", "state", "choice", "time"]].head(4)

# %% [markdown]
# The recorded choices fix each agent's social evidence. Given that, the agents are independent, so
# a trial's likelihood is a product over them. Here is its logarithm for the first few trials.

# %%
se.log_likelihood(network, data, rule).head()

# %% [markdown]
# Now forget the truth, and fit three rules. A lower AIC is better, and a gap of more than 10 is
# decisive.

# %%
shared = {"drift": (0.2, 2), "threshold": (0.5, 4)}
fits = {
    "Kick": se.fit(
        lambda drift, threshold, size: (group(drift, threshold), se.Kick(size)),
        data,
        shared | {"size": (-1, 3)},
    ),
    "Drift": se.fit(
        lambda drift, threshold, strength: (group(drift, threshold), se.Drift(strength)),
        data,
        shared | {"strength": (-2, 10)},
    ),
    "Bayes": se.fit(group, data, shared),
}
compared = se.compare_fits(fits)
compared.round(1)

# %% [markdown]
# The true rule wins, and its estimates are near the values that made the data.

# %%
fits["Kick"].table().assign(truth=truth).round(2)

# %%
figure = fits["Kick"].plot()

# %% [markdown]
# Back: [8. The model in code](8_the_code.py)
