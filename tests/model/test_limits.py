"""The model's analytic limits."""

import math

import numpy as np
import pytest
from helpers import E7, assert_near, walker

import socialevidence as se
from socialevidence import theory

approx = pytest.approx
WALKS = pytest.mark.parametrize(("p", "q"), [E7, (0.3, 0.2), (0.6, 0.15), (0.55, 0.45)])


def after(agent, steps):
    undecided = se.Filter(agent)
    for _ in range(steps):
        undecided.step()
    return undecided


@WALKS
@pytest.mark.parametrize("threshold", [0.1, 2, 3.7])
def test_lone_agent(p, q, threshold):
    step = math.log(p / q)
    gamma = math.ceil(threshold / step - 1e-9)
    exact = se.solve(se.Agent(se.Observations.walk(p, q), -threshold, threshold))
    assert 1 - exact.p_correct[0] == approx(1 / (1 + math.exp(gamma * step)), abs=1e-11)
    assert exact.mean_time[0] == approx(gamma * math.tanh(gamma * step / 2) / (p - q), rel=1e-10)


@WALKS
@pytest.mark.parametrize("state", [1, -1])
def test_gamblers_ruin(p, q, state):
    exact = se.solve(se.Agent(se.Observations.walk(p, q), -1.3, 6), state)
    assert exact.p_correct[0] == approx(theory.lone_accuracy(p, q, -1.3, 6, state), abs=1e-11)
    assert exact.mean_time[0] == approx(theory.lone_mean_time(p, q, -1.3, 6, state), rel=1e-10)


@WALKS
def test_a_lone_decision_is_worth_its_lattice_threshold(p, q):
    agent = se.Agent(se.Observations.walk(p, q), -1.3, 2.2)
    patient = se.Agent(agent.observations, -30, 30)
    for choice, threshold in ((1, 2.2), (-1, -1.3)):
        pair = se.line(2, [agent, patient])
        run = se.trace(
            pair, 1, where=lambda r, c=choice: r.choice[0] == c and r.time[0] < r.time[1]
        )
        social = run.table().query("agent == 1")["social_evidence"].iloc[-1]
        assert social == approx(theory.decision_worth(threshold, p, q), abs=1e-12)


@WALKS
def test_closed_form_for_silence(p, q):
    for time in (1, 2, 3, 10, 61):
        assert after(walker(p, q, -1, 2), time).worth == approx(
            theory.silence_worth(p, q, time), abs=1e-12
        )


def test_silence_alternates_when_every_observation_informs():
    agent = walker(0.7, 0.3, -1, 2)
    assert [after(agent, t).worth for t in range(1, 5)] == approx(
        [math.log(7 / 3), 0] * 2, abs=1e-14
    )


@pytest.mark.parametrize(("lower", "upper", "limit"), [(-1, 2, 0.5), (-2, 40, 19), (-7, 2, -2.5)])
def test_silence_tends_to_the_midpoint(lower, upper, limit):
    assert theory.silence_limit(*E7, lower, upper) == approx(limit)
    assert after(walker(*E7, lower, upper), 20_000).worth == approx(limit, abs=1e-10)


def test_a_hub_hears_each_silence():
    leaf, hub = walker(0.3, 0.2, -9, 12), se.Agent(se.Observations.walk(0.3, 0.2), -200, 200)
    run = se.trace(se.star(1001, [leaf] * 1000 + [hub]), seed=1)
    time = min(run.time) - 1
    heard = run.table().query("agent == 1000 and time == @time")["social_evidence"].iloc[-1]
    assert heard == approx(1000 * after(leaf, time).worth, rel=1e-9) and heard > 0


@pytest.mark.parametrize("shape", [se.line, se.ring, se.star, se.clique])
def test_symmetric_silence_is_exactly_nothing(shape):
    run = se.trace(shape(3, walker(*E7, -3, 3)), seed=1, where=lambda run: min(run.time) > 6)
    table = run.table()
    assert (table["social_evidence"][table["time"] < min(run.time)] == 0).all()


def test_mutual_pair_in_silence():
    quiet = se.silence(se.clique(2, walker(*E7, -1, 2)), 3)
    assert list(quiet["social_evidence"]) == approx([0.337405, 0.177839, 0.102190], abs=1e-6)
    quiet = se.silence(se.clique(2, walker(*E7, -8, 20)), 39)
    assert list(quiet.query("time == 39")["social_evidence"]) == approx(
        [1.051633, 1.04443], abs=1e-6
    )


def test_someone_surely_decides_at_once_when_s_is_zero():
    pair = se.clique(2, walker(0.7, 0.3, -1, 2))
    assert se.solve(pair).mean_first_time == approx(1)
    assert se.simulate(pair, 1000, seed=1).mean_first_time.value == 1
    assert np.isfinite(se.silence(pair, 5)["social_evidence"]).all()


@pytest.mark.parametrize("shape", [se.line, se.ring, se.star, se.clique])
def test_a_choice_is_at_least_as_sure_as_its_threshold(shape):
    agent = walker(0.5, 0.2, -1.5, 2.5)
    plus, minus = (se.solve(shape(3, agent), state) for state in (1, -1))
    for i in range(3):
        right, wrong = (exact.time_distribution(i, 1)[:30] for exact in (plus, minus))
        assert (right >= math.exp(agent.upper) * wrong - 1e-12).all()


def test_an_agent_is_unaffected_by_those_downstream():
    agent = walker(0.5, 0.2, -1, 3)
    pair = se.solve(se.clique(2, agent))
    watched = se.solve(se.Network(agent, [(0, 1), (1, 0), (0, 2), (1, 2)]))
    assert watched.time_distribution(1)[:40] == approx(pair.time_distribution(1)[:40], abs=1e-12)
    assert se.solve(se.line(1000, agent)).mean_time[2] == approx(
        se.solve(se.line(3, agent)).mean_time[2]
    )


def test_intervals():
    undecided = after(walker(math.e / 10, 0.1, -20, 20), 40)
    assert undecided.part(at_least=0).worth == approx(3.140833, abs=1e-6)
    assert undecided.part(below=0).worth == approx(-3.729295, abs=1e-6)
    assert undecided.part(below=0.5).worth == approx(-undecided.part(at_least=0).worth)
    for low in range(-19, 20):
        assert all(abs(undecided.part(low, high).worth) < 20 for high in range(low + 1, 21))


@WALKS
def test_two_lone_agents_with_a_distant_upper_threshold(p, q):
    agent = se.Agent(se.Observations.walk(p, q), -1.5, 40)
    exact = se.solve(se.line(2, agent), rule=se.Isolated())
    assert exact.p_all_correct == approx(theory.uncoupled_pair_limit(p, q, -1.5), abs=1e-11)


@pytest.mark.parametrize("steps", [1, 3, 6])
def test_a_huge_clique_decides_at_the_first_chance(steps):
    sample = se.simulate(se.clique(10**9, walker(*E7, -steps, steps)), 2000, seed=1)
    assert sample.mean_last_time.value == steps
    wrong = 1 - sample.fraction_correct.value
    assert abs(wrong - theory.large_clique_error(*E7, steps)) < 4.5 * sample.fraction_correct.stderr


def test_rounding_is_not_multiplied_by_a_billion():
    clique = se.clique(10**9, walker(0.35, 0.15, -30, 10))
    assert (se.silence(clique, 9)["social_evidence"] == 0).all()
    assert (se.simulate(clique, 500, seed=1).trial_table()["first_time"] == 10).all()


def test_a_threshold_within_rounding_of_the_lattice_is_reached():
    walk = se.Observations.walk(math.e / 10, 1 / 10)
    assert se.solve(se.Agent(walk, -1, 1)).mean_time[0] == approx(10 / (math.e + 1))


def test_the_first_decider_is_a_lone_agent():
    agent = walker(0.3, 0.2, -5, 5)
    sample = se.simulate(se.clique(50, agent), 50_000, seed=1)
    assert_near(sample.first_decider_accuracy, se.solve(agent).p_correct[0])
    alone = se.solve(se.clique(50, agent), rule=se.Isolated())
    assert_near(sample.mean_first_time, alone.mean_first_time)
