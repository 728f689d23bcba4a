// Results and parameters come from the two files below, which the workflow writes.
#let facts = json("/data/raw/facts.json")
#let claims = csv("/data/claims.csv", row-type: dictionary)

#let title = "[Re] Bayesian Evidence Accumulation on Social Networks"
#set document(title: title, date: none)
#set page(paper: "a4", margin: (x: 2cm, y: 1.9cm), numbering: "1")
#set text(size: 9.5pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.55em, spacing: 0.9em)
#set heading(numbering: "1")
#show heading: set text(size: 11pt)
#show heading: set block(above: 1.3em, below: 0.7em)
#set table(stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.2pt + luma(190) }), inset: (x: 3pt, y: 2.6pt))
#show table: set text(size: 7.8pt)
#show table: set par(justify: false, leading: 0.45em)
#show table.cell.where(y: 0): strong

#let sci(number) = {
  let (mantissa, exponent) = number.split("e")
  let power = $10^#int(exponent)$
  if mantissa == "1" { power } else { $#mantissa times #power$ }
}
#let judged(verdict) = claims.filter(row => row.verdict == verdict)
#let failed = judged("does not hold")
#let graph(name) = name.split().map(edge => edge.replace(">", "→").replace("=", "↔")).join(", ")
#let plate(name, label, width: 100%) = block(breakable: false, width: 100%, {
  let about = facts.figures.at(name)
  align(center, image("/figures/" + name + ".svg", width: width))
  v(-0.4em)
  text(size: 8.2pt)[*#label. #about.title.* #about.caption]
})

#align(center)[
  #text(size: 16pt, weight: "bold", title)

  A replication of Karamched, Stolarczyk, Kilpatrick and Josić (2020), built by the
  `socialevidence` workflow
]

#block(inset: (x: 1cm, y: 0.3em))[
  *Summary.* The paper asks how rational agents should combine their own noisy observations with
  the decisions, and the silences, of their neighbours. We rebuilt its Figures 2, 3, 5, 7, 9 and 10
  from a model that is exactly Bayesian where the paper approximates, and checked #claims.len() of
  its statements. Of these, *#judged("holds").len() hold, #judged("holds approximately").len() hold
  approximately and #failed.len() do not hold* as written#if judged("not checked").len() > 0 [, and the sweeps as edited cannot test the rest]. Section 3 gives each failure with a
  counterexample and what is true instead. Most concern a bound, a stopping rule or an
  approximation. They leave the paper's main ideas standing: silence is evidence when thresholds
  are unequal, coupling makes groups faster and more accurate, and a clique can overturn a wrong
  first decision.
]

= The model and its conventions

The true state is $H^+$ or $H^-$, each equally likely beforehand, and we take it to be $H^+$ unless
we say otherwise. At each step an undecided agent observes $+1$, $0$ or $-1$, with probabilities
$p$, $s$, $q$ under $H^+$ and $q$, $s$, $p$ under $H^-$. A lattice _step_ is worth
$delta = log(p\/q)$ nats. An agent's belief is its private sum plus its social evidence, which is
the log-likelihood ratio of everything it has seen of its neighbours. It decides for good when that
belief reaches $theta_+$ or $theta_-$. The paper leaves some details open, and we settle them so:

- Agents observe first, and may decide on the social evidence that they already hold. Then the
  strongly connected components exchange, upstream first, each in synchronous rounds. Of an upstream
  neighbour, an agent sees only the state at the end of the step.
- Rounds stop when one _could not have_ made anyone decide. If someone could have decided and nobody
  did, that is news, and another round follows.
- Social evidence is a total that is recomputed. A decision replaces what the same neighbour's
  silence was worth.
- A belief within #sci(facts.tolerance) nats of a threshold has reached it. There is no horizon:
  exact results run until less than #sci(facts.unresolved) of the probability is left.

= Methods, and why they are exact

Any path to the private sum $y$ is $e^y$ times likelier under $H^+$ than under $H^-$. So one
vector over the lattice, the _filter_, holds all that others know of an undecided agent, under both
states. It is advanced by an observation and cut at the thresholds less the agent's social
evidence, and the ratio of a part's two masses is what that part is worth. Given the state and the
history of decisions, agents are independent. Each method follows from these two facts, and none
uses the shortcuts that a decision is worth $theta$ or that $R_- = -R_+$.

*Lines* pass each agent's law of (time, choice) downstream, which marginalises over the hidden
agents. *Cliques* have a public history, so their undecided agents share one filter. We enumerate
those histories or sample them: how many agents decide is binomial, and the time to the next decision
comes from the cumulative hazard, so the cost does not depend on $N$. *Other graphs* are solved by
enumerating histories, grouped by what each agent has seen.

The exact methods agree with #facts.reference.cases independently solved networks to within
#sci(facts.reference.error). In Figures 9 and 10, sampled probabilities have standard errors of at
most #facts.sampling.probability, and sampled times of at most #facts.sampling.time. Each realisation
shown is the first of a seeded batch to meet a condition that its sweep file states.

= What holds

Code gives each verdict, from the model and the figures' tables. Exact numbers are equal within a
relative #sci(facts.criteria.exact), and sampled ones within #facts.criteria.sigmas standard errors.
An equality that is off by at most #facts.criteria.near holds approximately. A trend holds if some
pair of points bears it out and no pair contradicts it. "Holds" means that we found no exception in
the cases tried, and is no proof. Counterexamples are the smallest that we tried, with thresholds in
nats and the computed number before the one it is compared with. The file `data/claims.csv` has
every criterion.

#table(
  columns: (1.8cm, 1fr, 1.15fr, 1.45fr),
  table.header[Where][Does not hold][Counterexample][What is true instead],
  ..failed.map(row => (row.where, row.claim, row.counterexample, row.instead)).flatten(),
)

#table(
  columns: (2.2cm, 1fr, 1.6fr),
  table.header[Where][Holds approximately][Error],
  ..judged("holds approximately")
    .map(row => (row.where, row.claim, row.error + "; " + row.computed))
    .flatten(),
)

#let holding = judged("holds").map(row => (row.where, row.claim))
#let half = calc.ceil(holding.len() / 2)
#table(
  columns: (1.8cm, 1fr, 1.8cm, 1fr),
  table.header[Where][Holds][Where][Holds],
  ..range(half).map(i => holding.at(i) + holding.at(half + i, default: ("", ""))).flatten(),
)

= The figures

#block(sticky: true)[
  Figures keep the paper's numbers and panel letters. Section 5 lists their parameters.
]

#plate("fig2", "Figure 2", width: 92%)
#plate("fig3", "Figure 3", width: 92%)
#plate("fig5", "Figure 5", width: 94%)
#plate("fig7", "Figure 7", width: 94%)
#plate("fig9", "Figure 9", width: 100%)
#plate("fig10", "Figure 10", width: 80%)

= Parameters and their sources

We take parameters from the captions first, then from the authors' scripts, and choose the rest.

#let sources = (
  ("2a", "fig2", "a", [Thresholds: caption. p/q: text. q: script.]),
  ("2b", "fig2", "b", [The same.]),
  ("3a", "fig3", "a", [θ₋: caption, read as negative. The rest, and the unit: script.]),
  ("3b", "fig3", "b", [Thresholds: caption. p and q: script.]),
  ("3c", "fig3", "c", [As 3a. Averaging over both choices: ours.]),
  ("5a, b", "fig5", "a", [Caption.]),
  ("5c, d", "fig5", "c", [Caption.]),
  ("7", "fig7", "", [θ: caption. q: script. The unit and p/q: ours.]),
  ("9a, b", "fig9", "ab", [As Figure 7.]),
  ("9c, d", "fig9", "cd", [As Figure 7. N: ours.]),
  ("7′, 9′", "fig7_scripts", "", [Scripts. The finer grid: ours.]),
  ("10b–d", "fig10", "bcd", [p, q and θ: caption. N: the script's legend.]),
  ("10e", "fig10", "e", [q and the largest θ with its p: script. The rest: ours.]),
  ("Ba", "beyond", "a", [Ours.]),
  ("Bb", "beyond", "b", [Ours.]),
  ("Bc", "beyond", "c", [Ours.]),
)
#table(
  columns: (auto, 1.5fr, 1fr),
  table.header[Figure][Parameters][Source],
  ..sources
    .map(((label, name, panel, source)) => (
      label,
      facts.figures.at(name).parameters.at(panel, default: "not built"),
      source,
    ))
    .flatten(),
)

#let reading = facts.readings
*Two readings of θ = #reading.threshold.* The captions of Figures 7 and 9 give no unit. In nats, a
lone agent would err with probability #sci(reading.error_in_nats) at most, and the accuracy curves
would be flat. In steps, as in Figure 3, its accuracy runs from #reading.accuracy_in_steps, and the
curves behave as the text describes, so that is our main reading. The scripts use
#reading.script_threshold nats, with p/q from #reading.script_ratios, and Figures 7′ and 9′ follow
them.

#plate("fig7_scripts", "Figure 7′", width: 78%)
#plate("fig9_scripts", "Figure 9′", width: 78%)

= The authors' scripts

The authors published MATLAB scripts with the paper (github.com/Bargo727/NetworkDecisions), which
settled parameters that we would otherwise have had to guess. The numbers below come from running
them under GNU Octave with their decision logic untouched. They compute something simpler than the
text describes, and we implement the text.

- *Figures 2 and 5.* As shipped, they stop with an error on most seeds. Figure 5's adds a decision's
  jump again at each step, so its agents never disagree.
- *Figure 3.* Social evidence in nats is added to beliefs that count steps, and arrives late. The
  dashed line is one agent's limit. Panel c averages ratios over the trials in which agent 2 is right
  both with and without coupling.
- *Figure 7.* Private walks freeze at the thresholds, and agent 3 does not marginalise.
- *Figure 9.* Each decision is worth θ and silence nothing, tied first decisions reuse the previous
  trial, and trials are cut short. There is no code for panels c and d.
- *Figure 10.* Panels b and c count only strictly positive beliefs as agreeing. Panel e has few
  trials, stops after one more wave, and takes $R_+$ from another lattice.

#table(
  columns: (auto, 1fr, auto, auto),
  align: (left, left, right, right),
  table.header[Figure][Quantity][Script (± standard error)][This model],
  ..facts.beside.flatten(),
)

*What we could not check.* We had the paper's text and captions but not its images, so we claim no
visual match, and a caption's trend may describe parameters other than ours. We did not run MATLAB.
The scripts are older than the paper, so the published figures may come from later versions that
lack these differences.

= Beyond the paper

#let b = facts.beyond
*Graphs of three* (Figure Ba). A lone agent is right with probability #b.alone.at(0) after
#b.alone.at(1) steps on average. Over all #b.graphs connected graphs, mean accuracy runs from
#b.least_accurate.at(1) (#graph(b.least_accurate.at(0))) to #b.most_accurate.at(1)
(#graph(b.most_accurate.at(0))). The fastest graph (#graph(b.fastest.at(0))) takes #b.fastest.at(1)
steps, and the most accurate #b.fastest.at(2).

*A fixed kick* (Figure Bb). Under the usual heuristic, each decision adds the decider's threshold and
silence is ignored. With #b.size agents, Bayes is right with probability #b.large.bayes.at(0) after
#b.large.bayes.at(1) steps, and Kick with #b.large.kick.at(0) after #b.large.kick.at(1). A kicked
clique herds behind its first decider, so it is about as accurate as one agent.

*Hasty agents* (Figure Bc). Under Bayes, #b.hasty hasty agents take the careful ones' time from
#b.careful.bayes.at(2) to #b.careful.bayes.at(3) steps, and their accuracy from
#b.careful.bayes.at(0) to #b.careful.bayes.at(1); it is highest, at #b.best.at(1), with
#b.best.at(0) of them. Under Kick the time goes from
#b.careful.kick.at(2) to #b.careful.kick.at(3), and the accuracy from #b.careful.kick.at(0) to
#b.careful.kick.at(1). Hasty agents help those who weigh their decisions properly, and mislead those
who do not.

#plate("beyond", "Figure B", width: 88%)

#heading(numbering: none)[Reference]

B. Karamched, S. Stolarczyk, Z. P. Kilpatrick and K. Josić (2020). Bayesian evidence accumulation on
social networks. _SIAM Journal on Applied Dynamical Systems_ 19(3), 1884–1919.
doi:10.1137/19M1283793.
