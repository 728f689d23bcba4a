"""The lessons say what their outputs show, and their pages stand alone."""

import re
import runpy

import jupytext
import matplotlib.pyplot as plt
import numpy as np
import pytest
from helpers import ROOT

from socialevidence_workflow.replication.notebooks import to_html

LESSONS = sorted((ROOT / "paper/notebooks").glob("*.py"))
pytestmark = pytest.mark.filterwarnings("ignore:More than 20 figures")


def results(number):
    """The names that a lesson leaves behind."""
    plt.switch_backend("agg")
    names = runpy.run_path(str(LESSONS[number - 1]))
    plt.close("all")
    return names


@pytest.mark.parametrize("place", range(len(LESSONS)))
def test_each_page_links_back_and_on_and_loads_nothing(place):
    page = to_html(jupytext.read(LESSONS[place]))
    assert not re.search(r"<script|<link|@import|src=\"http", page)
    for neighbour in LESSONS[:place][-1:] + LESSONS[place + 1 :][:1]:
        title = re.search(r"^# # (.*)", neighbour.read_text(encoding="utf-8"), re.MULTILINE)[1]
        assert f'href="{neighbour.stem}.html">{title}<' in page


def test_the_watcher_gains():
    names = results(1)
    alone, watcher = names["exact"].table().itertuples()
    assert watcher.p_correct > alone.p_correct and watcher.mean_time < alone.mean_time
    assert names["undecided"].worth == pytest.approx(4, abs=0.05)


def test_the_second_round_takes_a_little_back():
    names = results(2)
    social = names["quiet"].set_index("time")["social_evidence"]
    first, second = social[names["busiest"]]
    assert social[names["busiest"] - 1] < 1 < second < first
    assert (np.diff(social.loc[150:] >= 3)).sum() > 100  # the teeth


def test_the_zigzag_is_where_a_worth_first_reaches_five():
    names = results(3)
    largest, accuracy = names["worth"].max(), names["table"]["p_correct"]
    assert largest[:6].max() < 5 <= largest[6] and largest[7] < 5 and largest.max() < 8
    assert list(np.flatnonzero(np.diff(accuracy[:50]) < 0) + 1) == [7, 9]
    assert accuracy[999] - accuracy[50] < 0.01 * (accuracy[50] - accuracy[0])
    share = names["group"].fraction_correct
    assert names["group"].p_all_correct.value == pytest.approx(1 / 6, abs=0.03)
    assert 25 < (share.value - share.low) / share.stderr < 35
    assert share.value == pytest.approx(accuracy.mean(), abs=3 * share.stderr)


def test_a_wrong_start_is_overturned():
    names = results(4)
    first, wave, second = names["run"].waves
    assert first == [-1] and len(wave) < len(second) == sum(second)
    assert names["by_start"].mean()["wrong or split"] > 0.5
    assert names["sizes"].iloc[-1].tolist() == pytest.approx([0.2**8, 8], rel=0.01)


def test_the_best_graphs_of_three_let_all_reach_all():
    names = results(5)
    kicked, alone = names["kicked"], names["alone"]
    assert kicked.fraction_correct.value > alone.fraction_correct + 0.02
    assert kicked.mean_agent_time.high < alone.mean_agent_time
    triads = names["triads"].set_index("triad").sort_values("accuracy", ascending=False)
    assert triads.index[0] == "300" != triads["mean time"].idxmin()
    assert list(triads["all reach all"]) == [True] * 5 + [False] * 8
    four = triads.query("edges == 4")["accuracy"]
    assert len(four) == 4 and (four < triads["accuracy"]["030C"]).sum() == 3


def test_what_biases_deadlines_types_and_rules_do():
    names = results(6)
    gains = names["leaning"].diff().dropna()
    assert (gains["hits"] > 0).all() and (gains["false alarms"] > gains["hits"]).all()
    hits, alarms = (column.map(float) for _, column in names["escapes"].items())
    assert hits["Bayes"] > hits["alone"] and alarms["Bayes"] < alarms["alone"] < alarms["Kick"] / 4
    hasty, careful = names["types"].itertuples()
    alone = names["careful_alone"]
    assert hasty.first_decider_share > 0.999
    assert careful.p_correct > alone.p_correct[0] and careful.mean_time < alone.mean_time[0]
    assert names["first"]["first_decider_share"].iloc[[0, -1]].sum() > 0.5
    accuracy, time = (column.map(float) for _, column in names["by_rule"].items())
    assert accuracy["Fading"] > accuracy["Bayes"] > accuracy["Kick"]
    assert time["Fading"] > time["Bayes"]
    lone, group = names["best"].values()
    assert group.reward_rate.low > lone.reward_rate.value
    assert group.threshold == pytest.approx(lone.threshold, rel=0.4)


def test_near_bayesian_agents_are_calibrated_but_not_the_best_group():
    names = results(7)
    near, kick, rational, tuned = (names[x] for x in ("near", "kick", "rational", "tuned"))
    assert near.claimed_accuracy.value == pytest.approx(near.true_accuracy.value, abs=0.005)
    assert kick.claimed_accuracy.value > near.claimed_accuracy.value
    assert kick.fraction_wrong.value == pytest.approx(2 * near.fraction_wrong.value, rel=0.2)
    assert max(near.mean_time[x].value for x in (0, 33)) < near.mean_time[11].value
    assert tuned.mean_agent_time.value == pytest.approx(rational.mean_agent_time.value, rel=0.04)
    assert tuned.fraction_wrong.high < 0.8 * rational.fraction_wrong.low
    assert tuned.claimed_accuracy.value < tuned.true_accuracy.low


def test_the_model_that_a_reader_builds_is_the_library_s():
    names = results(8)
    check = names["check"].to_numpy()
    assert np.ptp(check, axis=0).max() < 1e-12 and check[0, 0] != pytest.approx(check[0, 1])
    assert names["total"] == pytest.approx(1)
    waiting = [x.social[0] for x in names["first"] if 0 not in x.decisions]
    assert waiting == pytest.approx([-1, np.log(6 / (7 - np.e))])


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_no_cell_ends_on_a_plot(lesson):
    """Jupyter would show a returned figure twice, and print returned axes."""
    cells = (x.source for x in jupytext.read(lesson).cells if x.cell_type == "code")
    assert not [x for x in cells if re.search(r"^[^=\s]+\.plot\w*\(.*\)\Z", x, re.MULTILINE)]
