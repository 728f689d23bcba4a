"""Seeded random models, out to the limits: a right answer, or a refusal."""

import math
import os

import numpy as np
import pytest
from helpers import assert_near, assert_sample_matches, walker

import socialevidence as se
from socialevidence import theory

CASES = int(os.environ.get("EDGE_CASES", "60"))
SHAPES = [
    (se.line, 1),
    (se.line, 2),
    (se.line, 3),
    (se.clique, 2),
    (se.clique, 3),
    (se.star, 3),
    (se.ring, 3),
]


def random_model(seed):
    rng = np.random.default_rng(seed)

    def spread(low, high):
        return math.exp(rng.uniform(math.log(low), math.log(high)))

    ratio = rng.choice([1.001, 1e6, math.exp(spread(1e-3, 13.8))], p=[0.1, 0.1, 0.8])
    moving = rng.choice([1, 0.01, rng.uniform(0.05, 1)], p=[0.25, 0.1, 0.65])  # 1 - s
    p, q = moving * ratio / (1 + ratio), moving / (1 + ratio)
    steps = np.array([spread(0.2, 25), spread(0.2, 25)])
    steps = [steps, np.ceil(steps), steps[[0, 0]], np.ceil(steps[[0, 0]])][rng.integers(4)]
    lower, upper = np.minimum(steps * math.log(p / q), 300) * [-1, 1]
    shape, size = SHAPES[seed % len(SHAPES)]
    rule = [se.Bayes(), se.Bayes(), se.Bayes(), se.Kick(), se.Isolated()][rng.integers(5)]
    return p, q, shape(size, se.Agent(se.Observations.walk(p, q), lower, upper)), rule


def assert_sound(exact):
    assert 0 <= exact.unresolved < 1e-12
    laws = [exact.time_distribution(label) for label in exact.network.labels]
    for law in (*laws, exact.first_time_distribution, exact.last_time_distribution):
        assert (law >= 0).all() and law.sum() == pytest.approx(1, abs=1e-10)
    assert 0 <= exact.p_all_correct <= min(*exact.p_correct, exact.p_agree) + 1e-11
    assert exact.mean_first_time - 1e-6 <= exact.mean_agent_time <= exact.mean_last_time + 1e-6


@pytest.mark.parametrize("seed", range(CASES))
def test_random_model(seed):
    p, q, network, rule = random_model(seed)
    (agent,) = network.kinds
    lone = se.solve(agent)
    assert lone.p_correct[0] == pytest.approx(
        theory.lone_accuracy(p, q, agent.lower, agent.upper), abs=1e-9
    )
    assert lone.mean_time[0] == pytest.approx(
        theory.lone_mean_time(p, q, agent.lower, agent.upper), rel=1e-7
    )
    try:
        exact = se.solve(network, 1, rule, budget=0.02)
        assert_sound(exact)  # whole-group figures are computed, or refused, when first read
    except se.TooLargeError as error:
        assert "budget" in str(error) or "650 nats" in str(error)
        return
    mirror = se.solve(network.mirrored(), -1, rule)
    assert mirror.time_distribution(-1, -1) == pytest.approx(
        exact.time_distribution(-1, 1), abs=1e-12
    )
    assert_sample_matches(se.simulate(network, 4000, seed, 1, rule), exact)
    table = se.trace(network, seed, 1, rule).table()
    assert np.isfinite(table["belief"]).all()
    beyond = (table["belief"] >= agent.upper - 1e-9).astype(int) - (
        table["belief"] <= agent.lower + 1e-9
    )
    assert (table["decision"] == beyond).all()


@pytest.mark.parametrize(("p", "q"), [(0.6, 0.15), (1e6 / 1000001, 1 / 1000001), (0.5, 5e-7)])
@pytest.mark.parametrize(("lower", "upper"), [(-300, 300), (-300, 0.1), (-0.1, 300)])
@pytest.mark.parametrize("shape", [se.line, se.clique])
def test_three_hundred_nats(p, q, lower, upper, shape):
    network = shape(2, se.Agent(se.Observations.walk(p, q), lower, upper))
    for state in (1, -1):
        exact = se.solve(network, state)
        assert_sound(exact)
        assert_sample_matches(se.simulate(network, 2000, seed=1, state=state), exact)


def test_the_filter_keeps_both_states_at_three_hundred_nats():
    agent = se.Agent(se.Observations.walk(0.6, 0.15), -200, 300)
    undecided = se.Filter(agent)
    for _ in range(3000):
        undecided.step()
    plus, minus = (
        se.solve(agent, state).time_distribution(0)[::-1].cumsum()[::-1] for state in (1, -1)
    )
    early = se.Filter(agent)
    for _ in range(400):
        early.step()
    assert early.worth == pytest.approx(math.log(plus[401] / minus[401]), abs=1e-8)
    assert undecided.worth == pytest.approx(undecided.part().worth, abs=1e-10)


@pytest.mark.parametrize("call", [se.solve, se.simulate, se.trace])
@pytest.mark.parametrize("shape", [se.line, se.clique, se.ring])
@pytest.mark.parametrize(
    "agent",
    [
        se.Agent(se.Observations.walk(0.5005 / 1.1, 0.5 / 1.1), -300, 300),
        se.Agent(se.Observations.walk(0.5005 / 1.1, 0.5 / 1.1), -0.001, 300),
        walker(2e-12, 1e-12, -3, 3),
    ],
)
def test_endless_walks_are_refused(call, shape, agent):
    with pytest.raises(se.TooLargeError):
        call(shape(3, agent))


def test_a_refusal_names_the_budget_and_what_scales():
    ring = se.ring(3, walker(3 / 7, 1 / 7, -2, 2))
    with pytest.raises(se.TooLargeError, match=r"NP-hard.*budget=0.001.*Kick or Isolated"):
        se.solve(ring, budget=0.001)
    for call in (se.solve, se.simulate, se.trace):
        with pytest.raises(se.TooLargeError, match="budget.*Kick"):
            call(se.ring(50, ring.kinds[0]))
    with pytest.raises(se.TooLargeError, match="simulate"):
        se.solve(se.clique(10**9, ring.kinds[0]))
    with pytest.raises(se.TooLargeError, match="simulate"):
        _ = se.solve(se.line(1000, ring.kinds[0])).p_all_correct


def test_certainty_in_a_sample_keeps_an_interval():
    always = se.simulate(walker(0.6, 0.1, -30, 30), 1000, seed=1).p_all_correct
    never = se.simulate(se.clique(10**6, walker(0.6, 0.1, -2, 2)), 1000, seed=1).p_all_correct
    assert (always.value, always.high, never.value, never.low) == (1, 1, 0, 0)
    assert 1 - always.low == pytest.approx(never.high) == pytest.approx(3.84 / 1003.84, rel=1e-3)
    assert always.stderr > 0


@pytest.mark.parametrize(
    ("network", "trials"),
    [(se.clique(3, walker(0.5, 0.2, -2, 2)), 300), (se.line(40, walker(0.5, 0.1, -2, 2)), 60)],
)
def test_intervals_cover(network, trials):
    truth, samples = se.solve(network), [se.simulate(network, trials, seed) for seed in range(300)]
    for name in ("p_all_correct", "fraction_correct", "mean_agent_time"):
        estimates = [getattr(sample, name) for sample in samples]
        assert np.mean([x.low <= getattr(truth, name) <= x.high for x in estimates]) > 0.9


def test_a_billion_lone_agents():
    agent = walker(0.6, 0.1, -12, 12)
    exact = se.solve(clique := se.clique(10**9, agent), rule=se.Isolated())
    assert exact.p_all_correct == pytest.approx(math.exp(-1e9 / (1 + 6**12)), rel=1e-8)
    sample = se.simulate(clique, 2000, seed=1, rule=se.Isolated())
    assert_near(sample.p_all_correct, exact.p_all_correct)
    assert_near(sample.mean_last_time, exact.mean_last_time)
