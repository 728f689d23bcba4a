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
# # 4. Cliques and waves
#
# In a clique everyone watches everyone. With equal thresholds nothing is shared until the first
# decision. That is worth θ, so every agent who leans its way, or is at exactly 0, follows at once:
# the *first wave*. Who followed, and who did not, is then evidence for the rest.

# %%
import math

import pandas as pd

import socialevidence as se

walk = se.Observations.walk(p=0.3, q=0.2)
agent = se.Agent(walk, lower=-8 * walk.step, upper=8 * walk.step)

# %% [markdown]
# ## Three agents (the paper's Fig. 8b)
#
# A trace's `waves` lists the choices made in each round of the first decision's step, which lets
# us ask for each of three cases.
#
# **Both others lean the decider's way**, and follow.

# %%
three = se.clique(3, agent)
ax = se.trace(three, seed=1, where=lambda run: run.waves == [[1], [1, 1]]).plot()

# %% [markdown]
# **One follows.** That shows it was leaning toward H⁺, which gives the last agent a second jump.

# %%
ax = se.trace(three, seed=1, where=lambda run: run.waves[:2] == [[1], [1]]).plot()

# %% [markdown]
# **Neither follows.** Each learns that the other leaned toward H⁻, and takes back part of the
# jump. They go on observing, and from now on their silence is informative.

# %%
ax = se.trace(three, seed=1, where=lambda run: run.waves == [[1]]).plot()

# %% [markdown]
# ## A wrong start
#
# In a larger clique, a wrong first decider draws only a small first wave. The many who hold out
# see each other do so, and that turns them all the other way.

# %%
clique = se.clique(40, agent)
run = se.trace(clique, seed=1, where=lambda run: run.waves[0] == [-1] and len(run.waves) == 3)
ax = run.plot()
print([f"{wave.count(1)} right, {wave.count(-1)} wrong" for wave in run.waves])

# %%
sample = se.simulate(clique, trials=50_000, seed=1)
ax = sample.plot()
trials = sample.trial_table()
trials.groupby(trials["first_decider_accuracy"] > 0.5)["fraction_correct"].agg(["size", "mean"])

# %% [markdown]
# The table's rows are the trials whose first deciders were mostly wrong or split, and mostly
# right. Even after a bad start, most of the clique ends up correct.
#
# ## Up to a billion agents
#
# The undecided all share one filter, so the simulator draws only how many decide, and N costs
# nothing. As N grows, the first decision comes at the earliest possible step, γ = 8. Many then
# decide at once, and only the fraction q^γ who met γ misleading observations in a row are wrong.

# %%
rows = []
for power in range(1, 10):
    sample = se.simulate(se.clique(10**power, agent), trials=20_000, seed=power)
    wrong = 1 - sample.fraction_correct.value
    rows.append({"N": 10**power, "wrong": wrong, "last time": sample.mean_last_time.value})
sizes = pd.DataFrame(rows).set_index("N")
axes = sizes.plot(subplots=True, loglog=True, marker="o")
print("q^γ =", se.theory.large_clique_error(0.3, 0.2, 8 * math.log(0.3 / 0.2)))
sizes
