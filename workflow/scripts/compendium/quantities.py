"""The quantities that a sweep can ask for, and their axis labels."""

PER_AGENT = {"p_correct": "P(correct)", "mean_time": "Mean decision time (steps)"}
AVERAGES = {
    "fraction_correct": "Fraction correct",
    "mean_agent_time": "Mean decision time (steps)",
}
WHOLE_GROUP = {
    "p_all_correct": "P(all correct)",
    "p_agree": "P(all agree)",
    "mean_first_time": "Mean time to the\nfirst decision (steps)",
    "mean_last_time": "Mean time until all\nhave decided (steps)",
}
WAVES = {
    "first_decider_accuracy": "Accuracy of the first deciders",
    "correct_after_first_wave": "Fraction correct after the first wave",
    "correct_after_equilibration": "Fraction correct after equilibration",
    "first_deciders": "First deciders (agents)",
    "first_wave": "First wave (agents)",
    "second_wave": "Second wave (agents)",
    "later_waves": "Later waves (agents)",
}
DISTRIBUTION = {"p_decide": "P(decides at that step)"}
LIMITS = {
    "silence_limit": "Limit of the worth of silence (nats)",
    "uncoupled_limit": "Limit of P(two lone agents correct)",
}
REALISATION = {
    "belief": "Belief (nats)",
    "private_evidence": "Private evidence (nats)",
    "social_evidence": "Social evidence (nats)",
    "decision": "Decision",
}
EQUILIBRATION = {"social_evidence_by_round": "Social evidence (nats)"}
FIRST_WAVE = {
    "wave_evidence_paper": "First wave's evidence, by (8.1) (nats)",
    "wave_evidence_exact": "First wave's evidence (nats)",
    "p_no_majority": "P(no majority leans to H+)",
    "p_nobody_decided": "P(nobody has decided)",
}

OF_METHOD = {
    "simulate": PER_AGENT | AVERAGES | WHOLE_GROUP | WAVES,
    "solve": PER_AGENT | AVERAGES | WHOLE_GROUP | DISTRIBUTION | LIMITS,
    "trace": REALISATION | WHOLE_GROUP | LIMITS | EQUILIBRATION,
    "first_wave": FIRST_WAVE,
}
LABELS = {name: label for known in OF_METHOD.values() for name, label in known.items()}
BY_AGENT = PER_AGENT | DISTRIBUTION | REALISATION
BY_TIME = DISTRIBUTION | REALISATION | EQUILIBRATION | FIRST_WAVE
