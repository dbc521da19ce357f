import pickle
from dataclasses import replace

import pytest

from medline_mm import InputError, load_model
from medline_mm.formats.lexicons.name_lists import read_name_list
from medline_mm.models import ModelRecipe
from medline_mm.support.model_file import ModelFile
from tests.made_up import rows


def test_a_recipe_survives_pickling():
    recipe = pickle.loads(pickle.dumps(ModelRecipe.resolve()))
    assert [mention.text for mention in recipe.build().tag("COVID-19 and chloroquine")] == ["chloroquine"]


def test_options_change_only_with_what_changes_results():
    def options(**choices):
        return ModelRecipe.resolve(**choices).options

    assert options() == options(cutoff=1) != options(cutoff=2)
    assert options(false_words=["b", "A"]) == options(false_words=["a", "b"]) != options()


@pytest.mark.parametrize(
    "choices",
    [{"name_or_path": "markow"}, {"cutoff": float("nan")}, {"as_published": True, "false_words": []}],
)
def test_bad_choices(choices):
    with pytest.raises(InputError):
        load_model(**choices)


def test_damaged_models_are_refused(tmp_path):
    content = ModelRecipe.resolve().content
    file = ModelFile.from_bytes(content, "")
    changes = [
        {"kind": "other"},
        {"settings": []},
        {"settings": file.settings | {"order": 3}},
        {"arrays": {}},
        {"arrays": file.arrays | {"chemical.counts": file.arrays["chemical.counts"][1:]}},
    ]
    for damaged in [content[:-100], *(replace(file, **change).to_bytes() for change in changes)]:
        (tmp_path / "bad").write_bytes(damaged)
        with pytest.raises(InputError, match="bad"):
            load_model(tmp_path / "bad")


def test_45_of_the_top_50_names_in_the_bulk_files_are_chemicals(data, bulk_run):
    top = sorted(rows(bulk_run, "names", "name", "mentions"), key=lambda row: -row[1])[:50]
    lists = [data / f"lexicons/{source}-names.tsv.gz" for source in ("chebi", "mesh-chemical")]
    known = {entry.name.lower() for path in lists for entry in read_name_list(path)}
    known |= {name.removesuffix("s") for name in known}  # MeSH has "Gentamicins"
    known -= {"alpha", "metal", "endotoxin", "thyrotropin"}  # listed, but not what a reader would accept
    assert sum(name.lower() in known for name, _ in top) >= 45
