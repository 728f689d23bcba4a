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
# # 1. One agent, and what silence says
#
# An agent must choose between H⁺ and H⁻. Each observation is +1, 0 or −1, and moves its belief,
# the log-likelihood ratio of the two states, by log(p/q) nats. It decides when the belief reaches
# a threshold. With p/q = e, a step is exactly one nat.

# %%
import math

import pandas as pd

import socialevidence as se

p, q = math.e / 7, 1 / 7
walk = se.Observations.walk(p, q)
agent = se.Agent(walk, lower=-5, upper=5)
ax = se.trace(agent, seed=1).plot()

# %% [markdown]
# `solve` gives the whole law of the decision. Its summary is the gambler's ruin.

# %%
exact = se.solve(agent)
ax = exact.plot()
print("accuracy: ", exact.p_correct[0], "theory:", se.theory.lone_accuracy(p, q, -5, 5))
print("mean time:", exact.mean_time[0], "theory:", se.theory.lone_mean_time(p, q, -5, 5))

# %% [markdown]
# ## Watching a decision (the paper's Fig. 1b)
#
# Now agent 1 watches agent 0. It cannot see agent 0's observations, but a choice of H⁺ shows that
# they add up to the threshold, so its own belief jumps by that much. We ask for the first
# realisation in which agent 0 decides well before agent 1.

# %%
pair = se.line(2, agent)
run = se.trace(pair, seed=1, where=lambda run: run.choice[0] == 1 and run.time[1] > run.time[0] + 3)
ax = run.plot()

# %% [markdown]
# ## Silence
#
# Until that jump, agent 1 learned nothing: with equal thresholds, silence is as likely under
# either state. Bring one threshold close, and that changes. Under H⁻ an agent would soon have
# hit it, so one who is still undecided is probably seeing evidence for H⁺.
#
# A `Filter` holds what an onlooker knows of an undecided agent's private sum.

# %%
undecided = se.Filter(se.Agent(walk, lower=-2, upper=10))
worths = {0: 0.0}
for _ in range(100):
    undecided.step()
    worths[undecided.time] = undecided.worth
ax = undecided.plot()

# %% [markdown]
# The worth of that silence grows toward the midpoint of the thresholds.

# %%
ax = pd.Series(worths).plot(xlabel="Time (steps)", ylabel="Worth of silence (nats)")
print(undecided.worth, "limit:", se.theory.silence_limit(p, q, -2, 10))

# %% [markdown]
# So the watcher is faster and more accurate than the agent it watches, who is on its own.
# The spikes are steps at which silence moves its threshold past a lattice point.

# %%
exact = se.solve(se.line(2, undecided.agent))
ax = exact.plot()
exact.table()
