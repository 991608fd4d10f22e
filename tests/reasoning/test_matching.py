"""The engine and the entailment selector in turn, with a selector that answers from a table."""

from types import SimpleNamespace

import pytest

from fairr_jax import Reasoner
from fairr_jax.errors import Unreachable
from fairr_jax.language.stems import are_other_words
from fairr_jax.reasoning import Read, Verdict
from tests.reasoning.given import causes

PILOTS = "Pilots can fly. [means: X: is a pilot => X: can fly]"
SENIOR = "Ann is a senior pilot. [means: Ann: is a senior pilot]"
FLIES = "Ann can fly."


class Table:
    def __init__(self, findings, score=1.0):
        self.findings, self.score, self.asked = findings, score, []

    def judge(self, queries):
        self.asked += queries
        return list(map(self._verdict, queries))

    def _verdict(self, query):
        found = (self.findings.get((each, query.condition)) for each in query.sentences)
        finding = next(filter(None, found), None)
        return Verdict(finding, self.score) if finding else Verdict("open")


@pytest.fixture
def prove(reasoner):
    def run(selector, theory, statement, **options):
        modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
        own = Reasoner(*modules, reasoner.reader, selector)
        return own.prove(" ".join(theory), statement, **options)

    return run


def senior(score=1.0):
    return Table({("Ann is a senior pilot.", "Ann is a pilot."): "meets"}, score)


def test_a_match_is_a_step_that_quotes_the_sentence(prove):
    result = prove(senior(0.98), [PILOTS, SENIOR], FLIES)
    step = result.steps[0]
    assert (result.answer, result.doubts) == ("True", ())
    assert (step.kind, step.facts, step.conclusion, step.score) == (
        "entailment",
        ("Ann is a senior pilot.",),
        "Ann is a pilot.",
        0.98,
    )


def test_no_modifier_is_dropped_unless_the_selector_says_so(prove):
    selector = Table({})
    assert prove(selector, [PILOTS, SENIOR], FLIES).answer == "Unknown"
    assert "Ann is a pilot." in {query.condition for query in selector.asked}


def test_an_unsure_match_is_a_doubt(prove):
    result = prove(senior(0.6), [PILOTS, SENIOR], FLIES)
    assert (result.answer, causes(result)) == ("True", ["similar"])


def test_a_sentence_of_the_users_own_overrides_the_selector(prove):
    assert prove(senior(), [PILOTS, SENIOR, "Ann is not a pilot."], FLIES).answer == "Unknown"


def test_a_failed_condition_gives_its_opposite(prove):
    selector = Table({("Ann is a former pilot.", "Ann is a pilot."): "fails"})
    former = "Ann is a former pilot. [means: Ann: is a former pilot]"
    assert prove(selector, [PILOTS, former], "Ann is a pilot.").answer == "False"


def test_an_exception_in_other_words_blocks_its_rule(prove):
    rule = "Pilots can fly unless ill. [means: X: is a pilot => X: can fly unless X: is ill]"
    ill = "Ann is gravely ill. [means: Ann: is gravely ill]"
    selector = Table({("Ann is gravely ill.", "Ann is ill."): "meets"})
    assert prove(selector, [rule, "Ann is a pilot."], FLIES).answer == "True"
    assert prove(selector, [rule, "Ann is a pilot.", ill], FLIES).answer == "Unknown"


def test_one_rules_conclusion_meets_anothers_condition(prove):
    rule = "Captains are senior pilots. [means: X: is a captain => X: is a senior pilot]"
    assert prove(senior(), [PILOTS, rule, "Ann is a captain."], FLIES).answer == "True"
    assert prove(senior(), [PILOTS, rule, "Bob is a captain."], FLIES).answer == "Unknown"


@pytest.mark.parametrize(("pay", "answer"), [("£1,500", "True"), ("£1,700", "False")])
def test_the_selector_names_a_value_and_the_engine_compares_it(prove, pay, answer):
    fact, statement = (
        f"Ann earns an income of {pay} a month",
        "Ann's income is under £20,000 a year",
    )
    selector = Table({(f"{fact}.", f"Ann's income is {pay} a month."): "meets"})
    theory = [f"{fact}. [means: Ann: earns an income of {pay} a month]"]
    asked = f"{statement}. [means: Ann's income: is under £20,000 a year]"
    assert prove(selector, theory, asked).answer == answer
    assert {query.condition for query in selector.asked} == {f"Ann's income is {pay} a month."}


def test_a_plain_theory_whose_phrases_share_no_word_gets_no_guess(prove):
    selector = Table({("Ann is a captain.", "Ann is a pilot."): "meets"})
    result = prove(selector, ["Pilots can fly.", "Ann is a captain."], FLIES)
    assert (result.answer, result.doubts, selector.asked) == ("Unknown", (), [])


@pytest.mark.parametrize(
    ("stated", "needed", "is_asked"),
    [
        ("lit", "light", False),
        ("warm-blooded", "warm", False),
        ("part-time", "full-time", True),
        ("unqualified", "qualified", True),
        ("an employee", "employed", True),
    ],
)
@pytest.mark.parametrize("more", ["", "Bo is a pilot. Cy is a senior pilot."])
def test_two_attributes_of_one_stem_are_not_one_word(prove, stated, needed, is_asked, more):
    selector, rule = Table({}), f"If someone is {needed} then they can fly."
    prove(selector, [rule, f"Ann is {stated}.", more], FLIES)
    assert bool(selector.asked) == is_asked


@pytest.mark.parametrize(
    ("follower", "is_doubted"),
    [
        (" You get a badge.", True),
        (" Everyone gets a badge.", False),
        ("\n\nYou get a badge.", False),
    ],
)
def test_a_sentence_that_may_go_on_from_a_rule_is_a_doubt(prove, follower, is_doubted):
    theory = [f"{PILOTS}{follower} [means: X: gets a badge]", "Ann is a cook."]
    result = prove(Table({}), theory, "Ann gets a badge.")
    assert (result.answer, bool(result.doubts)) == ("True", is_doubted)


@pytest.mark.parametrize(("confidence", "answer"), [(1.0, "True"), (0.3, "Unknown")])
def test_no_guess_builds_on_an_unsure_rule_for_everyone(reasoner, confidence, answer):
    meanings = {
        "You register once.": Read("X: registers once", confidence),
        "Ann is a cook.": Read("Ann: is a cook"),
        "Ann registers.": Read("Ann: registers"),
    }
    reader = SimpleNamespace(read=lambda queries: [meanings[q.sentence] for q in queries])
    selector = Table({("Ann registers once.", "Ann registers."): "meets"})
    own = Reasoner(
        reasoner.rule_selector, reasoner.fact_selector, reasoner.composer, reader, selector
    )
    assert own.prove("You register once. Ann is a cook.", "Ann registers.").answer == answer


@pytest.mark.parametrize("age", ["under age 19", "under the age of 19", "aged 18 or under"])
@pytest.mark.parametrize(("years", "answer"), [(18, "True"), (19, "Unknown")])
def test_the_engine_compares_an_age_however_it_is_spelt(prove, age, years, answer):
    rule = f"The young can fly. [means: X: is {age} => X: can fly]"
    assert prove(Table({}), [rule, f"Ann is {years} years old."], FLIES).answer == answer


def test_a_word_with_no_stem_is_not_mistaken_for_part_of_another():
    assert not are_other_words("is over", "is finished")


def test_offline_a_match_that_was_not_tried_is_a_doubt(prove):
    class Offline:
        def judge(self, queries):
            raise Unreachable("no network")

    result = prove(Offline(), [PILOTS, SENIOR], FLIES)
    assert (result.answer, causes(result)) == ("Unknown", ["similar"])
    assert "could not be downloaded" in result.doubts[0].message


def test_an_unsure_match_of_a_sentence_with_itself_is_no_doubt(reasoner):
    selector = Table({("The pilot is calm.", "A pilot is calm."): "meets"}, 0.6)
    modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
    policy = "We fly if so. [means: a pilot: is calm => the plane: can leave]"
    own = Reasoner(*modules, reasoner.reader, selector)
    result = own.decide(policy, "The plane can leave.", "The pilot is calm.")
    assert (result.answer, result.doubts) == ("True", ())


def test_a_weak_match_leaves_the_condition_open_with_a_doubt(prove):
    selector = senior(0.6)
    selector.least_match = 0.7
    result = prove(selector, [PILOTS, SENIOR], FLIES)
    assert (result.answer, causes(result)) == ("Unknown", ["similar"])


def test_a_condition_may_be_met_by_a_conclusion_and_a_fact_together(prove):
    theory = [
        "Whoever owes is blocked. [means: X: owes => X: is blocked]",
        "Blocked readers wait. [means: X: is a blocked reader => X: waits]",
        "Ann is a reader who owes. [means: Ann: is a reader ; Ann: owes]",
    ]

    class Together:
        def judge(self, queries):
            both = {"Ann is blocked.", "Ann is a reader."}
            return ["meets" if set(query.sentences) == both else "open" for query in queries]

    result = prove(Together(), theory, "Ann waits.")
    (step,) = [step for step in result.steps if step.kind == "entailment"]
    assert (result.answer, step.conclusion) == ("True", "Ann is a blocked reader.")
    assert len(step.facts) == 2


def test_what_is_said_of_one_name_is_not_put_to_the_selector_about_another(prove):
    theory = [
        "If Godfrey is calm, Ann can fly. [means: Godfrey: is calm => Ann: can fly]",
        "Godwin is very calm. [means: Godwin: is very calm]",
    ]
    selector = Table({("Godwin is very calm.", "Godfrey is calm."): "meets"})
    assert prove(selector, theory, FLIES).answer == "Unknown"


@pytest.mark.parametrize(("score", "answer"), [(0.72, "True"), (0.99, "Contradiction")])
def test_only_a_sure_match_makes_a_contradiction(prove, score, answer):
    class Torn(Table):
        def _verdict(self, query):
            if query.condition == FLIES and "Ann flies badly." in query.sentences:
                return Verdict("fails", score)
            return super()._verdict(query)

    selector = Torn(senior().findings, 0.99)
    theory = [PILOTS, SENIOR, "Ann flies badly. [means: Ann: flies badly]"]
    result = prove(selector, theory, FLIES)
    assert (result.answer, "similar" in causes(result)) == (answer, answer == "True")


def test_guesses_do_not_lead_on_to_ever_further_things(prove):
    class Eager(Table):
        def _verdict(self, query):
            is_bridge = query.sentences[0].endswith("is kind to all.")
            return Verdict("meets" if is_bridge else "open")

    theory = [
        "Good parents. [means: X's child: is kind => X: is kind to all]",
        "Ann's child is young. [means: Ann's child: is young]",
    ]
    prove(selector := Eager({}), theory, "Ann is good. [means: Ann: is kind to all]")
    assert max(query.condition.count("'s child") for query in selector.asked) == 2


@pytest.mark.parametrize(("went", "share", "answer"), [(18, "75%", "True"), (12, "50%", "Unknown")])
def test_a_part_of_a_whole_is_offered_as_a_share(prove, went, share, answer):
    fact = f"Ann attended {went} of the 24 classes."
    selector = Table({(fact, f"Ann's attendance is {share}."): "meets"})
    rule = "The keen can fly. [means: X's attendance: is at least 60% => X: can fly]"
    result = prove(selector, [rule, f"{fact} [means: Ann: attended many classes]"], FLIES)
    assert result.answer == answer
    assert f"Ann's attendance is {went}%." not in {query.condition for query in selector.asked}


@pytest.mark.parametrize("unsure", ["I am a pilot.", "I am a cadet."])
def test_a_decision_takes_the_surer_of_two_routes(reasoner, unsure):
    def judge(queries):
        return [Verdict("meets", 0.6 if query.condition == unsure else 0.99) for query in queries]

    modules = reasoner.rule_selector, reasoner.fact_selector, reasoner.composer
    own = Reasoner(*modules, reasoner.reader, SimpleNamespace(judge=judge))
    result = own.decide(
        "Pilots can fly. Cadets can fly.", "Can I fly? [means: I: can fly]", "I train."
    )
    assert (result.answer, result.doubts) == ("True", ())
    assert unsure not in {step.conclusion for step in result.steps}


@pytest.mark.parametrize(
    ("others", "answer"),
    [("", "True"), ("Mr Patel is tall. [means: Mr Patel: is tall]", "Unknown")],
)
def test_a_name_without_its_title_is_put_to_the_selector_if_one_person_has_it(
    prove, others, answer
):
    selector = Table({("Patel is a pilot.", "Dr Patel is a pilot."): "meets"})
    facts = [
        "Dr Patel was a cook. [means: Dr Patel: was a pilot's cook]",
        "Patel is a pilot.",
        others,
    ]
    result = prove(selector, [PILOTS, *facts], "Dr Patel can fly. [means: Dr Patel: can fly]")
    assert result.answer == answer


def test_the_selector_is_told_whether_a_will_is_a_rules_consequence(prove):
    banned = "Suspended people are banned. [means: X: is suspended => X: is banned]"
    rule = "Whoever is late will be suspended. [means: X: is late => X: will be suspended]"
    stated = "Ann will be suspended. [means: Ann: will be suspended]"
    for theory, is_consequence in (([rule, "Ann is late."], True), ([stated], False)):
        selector = Table({})
        prove(selector, [banned, *theory], "Ann is banned.")
        pair = (("Ann will be suspended.",), "Ann is suspended.")
        told = {q.is_consequence for q in selector.asked if (q.sentences, q.condition) == pair}
        assert told == {is_consequence}
