"""FaiRR as published (Sanyal, Singh and Ren, 2022). No prover helps it. The paper's Figure 3:

    statement, facts, rules -> rule_selector/ -> a rule, or stop
    statement, facts, rule  -> fact_selector/ -> some facts
    those facts, rule       -> composer/      -> a new fact, which joins the `knowledge`

`search/` repeats that step, and `solver.py` then finds the statement among the facts and stitches
its proof. `fairr.py` joins the two. `baselines/` has ProofWriter's two systems, to compare with.
"""
