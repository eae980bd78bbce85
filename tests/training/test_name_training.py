import random
import subprocess

import pytest

from lenient_core.classpath.files import Files
from lenient_core.guess.names.ranker import as_matrix, read_network
from training.clones import ROOT, files_of
from training.names.renamings import Renaming, renamings_in
from training.names.seeding import UNDECLARED, choices_in
from training.names.wrong_names import Renamer, related_words
from training.sources import Source

RENAMINGS = [Renaming(repository, "getReport", "createReport") for repository in ("one", "other")]


@pytest.fixture
def history(tmp_path, source):
    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", "-C", tmp_path, *settings, *arguments], check=True, capture_output=True)

    git("init")
    (tmp_path / "shop").mkdir()
    for text in (source.replace("void close", "void shut"), source):
        (tmp_path / "shop" / "Till.java").write_text(text)
        git("add", "shop")
        git("commit", "-m", "change")
    return Source("tills", tmp_path / ".git")


def test_a_history_gives_its_renamings(history):
    assert list(renamings_in(history, 10)) == [Renaming("tills", "shut", "close")]


def test_a_clone_is_read_as_a_project(history, source):
    with files_of(history) as files:
        assert files.folders(ROOT) == ["shop"]
        assert files.text(files.sources(ROOT / "shop")["Till"]) == source


def test_a_real_renaming_is_undone_on_another_name():
    assert related_words(RENAMINGS) == {"create": ["get"], "get": ["create"]}
    assert related_words(RENAMINGS[:1]) == {}
    former = {
        Renamer(RENAMINGS).former_name("CREATE_SALE", ["till"], random.Random(seed)) for seed in range(20)
    }
    assert former == {"GET_SALE", "TILL_SALE"}


@pytest.mark.usefixtures("torch")
def test_training_learns_to_find_the_seeded_names(tmp_path, source):
    from training.names.__main__ import example_of, fit, write_network

    chance, features = random.Random(0), {}
    choices = [
        choice
        for _ in range(12)
        for choice in choices_in(tmp_path / "Till.java", source, Files(), Renamer(RENAMINGS), {}, chance)
        if choice.kind != UNDECLARED and len(choice.names) > 2
    ]
    assert all(choice.written not in choice.names for choice in choices)
    examples = [example_of(choice, features, chance) for choice in choices]
    write_network(fit(examples, list(features), {}, 60), tmp_path / "names.json")
    network = read_network(tmp_path / "names.json")
    hits = [network.scores(as_matrix(one.rows, network.features)).argmax() == one.truth for one in choices]
    assert len(hits) > 20
    assert sum(hits) > 0.8 * len(hits)
