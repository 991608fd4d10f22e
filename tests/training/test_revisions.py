import re
from importlib import resources

import pytest

from fairr_jax import InputError
from fairr_jax.training.config import ModuleConfig, load_train_config
from fairr_jax.training.run_folder import RunFolder


def test_every_preset_pins_each_pretrained_network_to_one_commit():
    files = resources.files("fairr_jax.configs").iterdir()
    runs = [load_train_config(file.stem) for file in files if file.suffix == ".yaml"]
    parts = [part for run in runs for _, part in run if isinstance(part, ModuleConfig)]
    pins = {(part.pretrained, part.revision) for part in parts if part.pretrained}
    assert len(pins) == len(dict(pins)) >= 5
    assert all(re.fullmatch("[0-9a-f]{40}", revision or "") for _, revision in pins)


@pytest.mark.parametrize(
    ("settings", "revision"),
    [(["pretrained=org/other"], None), (["pretrained=org/other", "revision=abc"], "abc")],
)
def test_another_network_does_not_inherit_the_pin(settings, revision):
    assert load_train_config("paper", settings).rule_selector.revision == revision


def test_a_run_from_before_the_pin_resumes_and_a_pinned_one_keeps_to_it(tmp_path):
    (tmp_path / "composer/checkpoints/1").mkdir(parents=True)
    stored, now = tmp_path / "composer/run.json", RunFolder(tmp_path, "composer", {"revision": "b"})
    stored.write_text('{"format_version": 2, "revision": null}')
    now.check()
    stored.write_text('{"format_version": 2, "revision": "a"}')
    with pytest.raises(InputError, match="revision was a and is now b"):
        now.check()
