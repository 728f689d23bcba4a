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
# # 3. Hidden agents on a line
#
# Agent 2 watches agent 1, who watches agent 0. Agent 2 never sees agent 0, yet must allow for it:
# agent 1 may have decided on its own evidence, or have been pushed well past its threshold by
# agent 0's choice.

# %%
import math

import numpy as np
import pandas as pd

import socialevidence as se

walk = se.Observations.walk(p=math.e / 7, q=1 / 7)
agent = se.Agent(walk, lower=-4, upper=4)
line = se.line(3, agent)
run = se.trace(line, seed=1, where=lambda run: run.time[0] < run.time[1] < run.time[2])
ax = run.plot()

# %% [markdown]
# Agent 1's jump is exactly the threshold. Agent 2's need not be:

# %%
ax = run.plot(evidence="social_evidence")

# %% [markdown]
# ## What a decision is worth
#
# A choice of H⁺ at time t is worth the log-ratio of its probabilities under the two states.
# `solve` gives both, with every hidden agent summed out.

# %%
long_line = se.line(30, agent)
plus, minus = se.solve(long_line, state=+1), se.solve(long_line, state=-1)
times = np.arange(4, 41)
worth = {
    f"Agent {i}": np.log(
        plus.time_distribution(i, +1)[times] / minus.time_distribution(i, +1)[times]
    )
    for i in (0, 1, 2, 29)
}
ax = pd.DataFrame(worth, index=times).plot(xlabel="Decision time (steps)", ylabel="Worth (nats)")

# %% [markdown]
# Hidden agents add to the worth, most for an early decision. But the jump stays short of twice
# the threshold, which is what it would take to sweep every later agent along.
#
# ## Far down the line
#
# Each agent gains from those upstream, with diminishing returns.

# %%
table = se.solve(se.line(1000, agent)).table()
axes = table[1:].plot(x="agent", y=["p_correct", "mean_time"], subplots=True, logx=True)
table.iloc[[0, 1, 2, 10, 100, 999]]

# %% [markdown]
# For figures of the whole group on so long a line, sample it.

# %%
se.simulate(se.line(1000, agent), trials=1000, seed=1).summary().head(3)
