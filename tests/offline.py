"""The default model, with nothing that would be downloaded."""

from fairr_jax import Reasoner
from fairr_jax.errors import Unreachable
from fairr_jax.reading.reader.auto import AutoReader


class FindsNothing:
    def judge(self, queries):
        return ["open"] * len(queries)


def _no_english():
    raise Unreachable("the tests do not fetch the english reader")


def offline_reasoner(selector=None):
    """A `Reasoner` that is built from its modules has the same reader and selector."""
    shipped = Reasoner.load()
    modules = shipped.rule_selector, shipped.fact_selector, shipped.composer
    reader = AutoReader(shipped.reader.small, _no_english, shipped.reader.sure)
    for module in modules:
        module.own_reader, module.own_selector = reader, selector or FindsNothing()
    return Reasoner(*modules)
