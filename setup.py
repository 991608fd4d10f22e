"""Ships the top-level `configs/` inside the package. The rest is in `pyproject.toml`."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["fairr_jax", "fairr_jax.*"]), "fairr_jax.configs"],
    package_dir={"fairr_jax.configs": "configs"},
    package_data={
        "fairr_jax": [
            "py.typed",
            "weights/*/*",
            "weights/*/*/*",
            "data/corpus/*.tsv",
            "data/corpus/entailment/*.tsv",
            "data/corpus/documents/*.md",
            "evaluation/reporting/templates/*",
            "llm/prompts/*.md",
            "page/static/*",
        ],
        "fairr_jax.configs": ["*.yaml"],
    },
)
