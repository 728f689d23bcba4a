"""Fit the model to recorded choices and response times, by their likelihood.

data.py         reads and checks the table
likelihood.py   the likelihood as a product over agents; start here
social.py       each agent's social evidence, where it follows from the record alone
walks.py        one agent's factor, if it observes in steps
diffusions.py   the same in continuous time, from the closed forms in passage.py
trees.py        what Bayes needs with hidden agents, and bayesian_diffusions.py in continuous time
study.py        a user's model, condition by condition
search.py       the maximum, with rough.py for cliffs and stairs, and errors.py for its errors
fitted.py       `fit` and its result, with reruns.py to simulate it and plot.py to draw it
"""
