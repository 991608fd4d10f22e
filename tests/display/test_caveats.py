"""No picture or notebook view makes an answer look better than it is."""

import shutil
import subprocess
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.image
import pytest

from fairr_jax import Reasoner, Result, Step
from fairr_jax.answers.result import Doubt
from fairr_jax.display.caveats import caveats, verdict
from fairr_jax.display.graph import MAX_STEPS, STYLES, proof_graph
from fairr_jax.display.layout import lay_out, text_width
from fairr_jax.display.numbered import as_lines, numbered_steps
from tests.display.test_pictures import HOSTILE, SHOWN, chain, drawn, proved, roles
from tests.evaluation.oracle import Oracle
from tests.evaluation.read_oracle import TemplateReader
from tests.reasoning.given import ask, given
from tests.reasoning.scripted import NoReader, Scripted

CLASH = "Tom: is green\nnot Tom: is round\nX: is green => X: is round\nX: is round => X: is smooth"
WHO = "Who is round? [means: which(X: is round)]"
GRANT = "\n\n".join(
    given(rule)
    for rule in (
        "X: lives in Wales & X: owns a home => X: can get the grant",
        "X: can get the grant => X's grant: is {2 * X's rent}",
    )
)


@pytest.fixture(scope="module")
def exact():
    script = [("Cardiff", "in Wales", "meets")]
    return Reasoner.load(reader=NoReader(), entailment_selector=Scripted(script))


@pytest.fixture(params=["svg", "dot", "notebook"])
def words(request, tmp_path):
    """All the text that one view of a result shows."""

    def of(result):
        if request.param == "notebook":
            return " ".join(
                " ".join(ElementTree.fromstring(result._repr_html_()).itertext()).split()
            )
        result.save_picture(path := tmp_path / f"proof.{request.param}")
        if request.param == "svg":
            return " ".join(drawn(path.read_bytes()))
        if not shutil.which("dot"):
            pytest.skip("needs Graphviz")
        run = subprocess.run(["dot", "-Tsvg", path], capture_output=True, check=True)
        return " ".join(drawn(run.stdout))

    return of


def who(reasoner, theory):
    return reasoner.prove("\n\n".join(map(given, theory.splitlines())), WHO, logic="forward")


def test_doubts_and_assumptions_are_shown_as_text(words):
    result = replace(chain(1), doubts=tuple(map(Doubt, HOSTILE)), assumptions=("No rain.",))
    shown = words(result)
    assert [text for text in (*SHOWN, "Doubt", "Assumed", "No rain.") if text not in shown] == []
    assert "Doubt" not in words(chain(1))


def test_a_png_has_its_doubts(tmp_path):
    def caveat_pixels(result):
        result.save_picture(tmp_path / "proof.png")
        pixels = (matplotlib.image.imread(tmp_path / "proof.png")[..., :3] * 255).round()
        return (pixels == list(bytes.fromhex(STYLES["caveat"].fill[1:]))).all(-1).sum()

    assert caveat_pixels(replace(chain(1), doubts=(Doubt(HOSTILE[2]),))) > 50_000
    assert caveat_pixels(chain(1)) < 100


def test_long_caveats_keep_inside_their_boxes_and_above_the_proof():
    result = replace(chain(1), doubts=(Doubt("word " * 200), Doubt("W" * 300)))
    drawing = lay_out(proof_graph(result), caveats(result))
    first, second, *proof = drawing.boxes
    for upper, lower in combinations([first, second, min(proof, key=lambda box: box.y)], 2):
        assert upper.y + upper.height < lower.y
    inside = [each for each in drawing.labels if first.y < each.y < second.y + second.height]
    assert "".join(each.text for each in inside).count("W") == 300
    assert max(each.x + text_width(each.text, each.size) for each in inside) < drawing.width


def test_a_notebook_keeps_the_doubts_of_a_proof_that_is_too_long_to_draw():
    html = replace(chain(MAX_STEPS + 1), doubts=(Doubt("Unsure."),))._repr_html_()
    assert "Doubt: Unsure." in html and "<svg" not in html


def test_a_proof_says_that_it_rests_on_a_contradiction(exact, words):
    result = ask(exact, CLASH, "Tom: is smooth", logic="forward")
    assert (result.answer, result.contradicted) == ("True", ("Tom is round.",))
    assert 'rests on a contradiction. It uses "Tom is round.", and its opposite' in words(result)
    assert roles(result).count("contradicted") == 2  # the caveat and the step


def test_so_does_a_proof_of_the_networks():
    networks = Reasoner(Oracle(), Oracle(), Oracle(), TemplateReader())
    theory = "Anne is red. Anne is not big. Red things are big. Big things are kind."
    result = networks.prove(theory, "Anne is kind.")
    assert (result.engine, result.contradicted) == ("networks", ("Anne is big.",))
    assert networks.infer(theory).conclusions[-1].contradicted == ("Anne is big.",)
    assert result.withdrawn().contradicted == ()
    assert networks.prove(theory, "Anne is red.").contradicted == ()


def test_a_clash_elsewhere_or_under_a_supposition_is_no_caveat(exact):
    assert caveats(ask(exact, f"{CLASH}\nAnn: is green", "Ann: is smooth")) == []
    cases = "Ann: is red | Ann: is big\nX: is red => X: is kind\nX: is big => X: is kind"
    result = ask(exact, f"{cases}\nX: is kind & X: is cold => X: is wise", "Ann: is kind")
    assert (result.answer, caveats(result)) == ("True", [])


def test_a_match_that_is_a_contradiction_is_never_drawn_as_true(exact, words):
    alone, mixed = who(exact, CLASH), who(exact, f"{CLASH}\nAnn: is green")
    assert "Who is round? — Contradiction for Tom" in words(alone)
    assert "conclusion" not in roles(alone)
    assert "Who is round? — True for Ann; Contradiction for Tom" in words(mixed)
    assert "Tom is not round." in words(mixed)
    assert roles(mixed).count("conclusion") == 1


def test_many_matches_are_counted():
    matches = tuple(replace(chain(1), name=name) for name in "ABCDEFG")
    assert verdict(replace(chain(1), matches=matches)) == "True for A, B, C, D and 3 more"


@pytest.mark.parametrize("engine", ["exact", "networks"])
def test_a_question_that_was_not_understood_has_no_answer(words, engine):
    reader = TemplateReader({"Blue how Anne.": "("})
    reasoner = Reasoner(Oracle(), Oracle(), Oracle(), reader, Scripted())
    shown = words(reasoner.prove("Anne is red.", "Blue how Anne.", engine=engine))
    assert "Blue how Anne. — Not understood" in shown
    assert "Unknown" not in shown and "neither proved" not in shown


def test_a_value_and_a_match_of_wording_are_shown(exact, words):
    question = "How much is my grant? [means: I's grant: is ?]"
    result = exact.decide(GRANT, question, "I live in Cardiff. I own a home. My rent is £100.")
    shown = words(result)
    assert "How much is my grant? — 200 GBP" in shown
    assert "a match of wording (0.99)" in shown and "I live in Cardiff." in shown
    boxes = lay_out(proof_graph(result)).boxes
    assert "I live in Wales." in {box.node.text for box in boxes if box.node.role == "matched"}


def test_an_open_case_shows_what_it_depends_on(exact, words):
    result = exact.decide(GRANT, given("I: can get the grant"), "I live in Cardiff.")
    assert result.answer == "Unknown"
    assert "Depends on" in words(result) and "Do you own a home?" in words(result)


def test_a_match_and_a_rule_that_lost_are_named_in_every_view():
    match = Step(None, ("Said.",), "A", kind="entailment", score=0.8)
    result = proved([match, Step("Strong.", ("A",), "B", overrides=("Weak.",))])
    assert roles(result) == ["conclusion", "given", "matched", "overridden", "rule"]
    lines = [line.split(" (English")[0].strip() for line in as_lines(numbered_steps(result))]
    assert {"by a match of wording (0.80)", "over Weak."} < set(lines)


def test_a_match_that_both_proofs_use_is_one_step():
    match = Step(None, ("Said.",), "A", kind="entailment", score=0.8)
    yes, no = (match, Step("R", ("A",), "B")), (match, Step("S", ("A",), "Not B"))
    both = Result("Contradiction", "", yes, (), (), "", no, "B", ("B",), ("Not B",))
    assert [step.text for step in numbered_steps(both)] == ["A", "B", "Not B"]
