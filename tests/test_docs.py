import re

import pandas as pd
from helpers import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_library_example(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["exact"].p_correct[1] > names["exact"].p_correct[0]
    assert "social_evidence" in capsys.readouterr().out


def test_the_headline_counts_the_verdicts():
    verdicts = pd.read_csv(ROOT / "data/claims.csv")["verdict"]
    holds, nearly, fails = verdicts.value_counts()[
        ["holds", "holds approximately", "does not hold"]
    ]
    headline = f"Of {len(verdicts)} statements in the paper, {holds} hold, {nearly} hold "
    headline += f"approximately and {fails} do not hold"
    assert headline in README
