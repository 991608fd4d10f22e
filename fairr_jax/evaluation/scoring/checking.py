"""Whether a proof is right: strictly, and by the lenient score of the authors' code."""

from collections.abc import Iterator
from itertools import product

from fairr_jax.data.triples import Triple
from fairr_jax.errors import InputError
from fairr_jax.evaluation.scoring.gold import Gold
from fairr_jax.logic.proof import Proof, parse_proof

_Edges = frozenset[tuple[str, str]]
_ROOT = ""  # what a lone fact leads to, since a proof of depth 0 has no rule


def read_proof(text: object) -> Proof | None:
    """None for anything but one proof in the plain notation."""
    if not isinstance(text, str):
        return None
    try:
        return parse_proof(text)
    except InputError:
        return None


def established(proof: Proof, gold: Gold) -> dict[Triple, frozenset[Triple]]:
    """Each literal that the proof establishes, with those it rests on, itself included.

    Every step must use all of the premises that it cites and no others, and no conclusion may
    rest on itself. A ParaRules sentence states several facts, so it can meet several conditions.
    """
    if not proof.premises:
        # In the closed world, all of a rule's conditions may hold by failure.
        free = (rule.conclusion for rule in gold.rules_of(proof.key) if not rule.conditions)
        return {fact: frozenset({fact}) for fact in (*gold.facts_of(proof.key), *free)}
    if proof.intermediate:
        return {}
    cited, found = [established(premise, gold) for premise in proof.premises], {}
    entities = sorted(gold.world.entities)
    rules = gold.rules_of(proof.key)
    for rule, entity in ((r, e) for r in rules for e in (entities if r.has_variable else [""])):
        *conditions, conclusion = (literal.bind(entity) for literal in rule.literals)
        ways = [
            [each[condition] for each in cited if condition in each] for condition in conditions
        ]
        spare = len(cited) > len(conditions) or any(e.keys().isdisjoint(conditions) for e in cited)
        if all(ways) and not spare:
            below = frozenset[Triple]().union(*(min(way, key=len) for way in ways))
            if conclusion not in below:
                found[conclusion] = below | {conclusion}
    return found


def has_valid_edges(proof: Proof, goal: Triple, gold: Gold) -> bool:
    """The authors' test: is the proof's set of edges that of some valid proof of the goal?

    An edge leads from a given fact or a rule to the rule that uses it, so the set forgets how
    often, and for whom, a rule was used.
    """
    texts = {key: text.lower() for key, text in gold.theory.sentences.items()}
    claimed = frozenset((texts.get(a, a), texts.get(b, b)) for a, b in _edges(proof, _ROOT))
    if proof.premises:
        claimed -= {edge for edge in claimed if edge[1] == _ROOT}

    def edge_sets(literal: Triple, user: str, above: frozenset[Triple]) -> set[_Edges]:
        """Those of the literal's valid proofs that stay within the claimed edges."""
        if literal in above:
            return set()
        keyed = zip(gold.forms.fact_keys, gold.world.facts, strict=True)
        leaves = {(texts[key], user) for key, fact in keyed if fact == literal}
        found = {frozenset({edge}) for edge in leaves & claimed}
        for step in gold.world.satisfiable:
            rule = texts[gold.rule_key(step)]
            own = frozenset({(rule, user)} if user != _ROOT else ())
            if step.conclusion == literal and own <= claimed:
                below = [edge_sets(premise, rule, above | {literal}) for premise in step.premises]
                found |= {own.union(*choice) for choice in product(*below)}
        return found

    return claimed in edge_sets(goal, _ROOT, frozenset())


def _edges(proof: Proof, user: str) -> Iterator[tuple[str, str]]:
    yield proof.key, user
    for premise in proof.premises:
        yield from _edges(premise, proof.key)
