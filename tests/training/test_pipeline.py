"""Each training command, end to end, on a few small files."""

import subprocess
from random import Random

import pytest

from lenient_core import analyze

pytestmark = pytest.mark.usefixtures("torch")


def test_the_corpus_keeps_valid_distinct_permissive_files(source, tmp_path):
    from training.corpus import Corpus, usable_files, write_corpus
    from training.sources import Source

    files = {
        "Kept.java": source.replace("\n", " // a note\r\n"),
        "Copy.java": source.replace("package shop", "package other"),
        "Broken.java": source.replace("OfN(", "OfBroken"),
        "Copyleft.java": "// GNU General Public License\n" + source.replace("OfN", "OfCopyleft"),
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    write_corpus(usable_files([Source("tills", tmp_path)], 10), tmp_path / "corpus.npz")
    corpus = Corpus(tmp_path / "corpus.npz")
    assert len(corpus) == 1
    assert "totalOfN" in corpus[0].texts
    assert "a note" not in corpus[0].source()


@pytest.mark.parametrize("model", ["fragfix", "blockfix"])
def test_a_trained_model_loads_in_the_product(model, corpus, source, tmp_path):
    from training.repair_models import main

    folders = ["--corpus", corpus, "--run", tmp_path / "run", "--out", tmp_path / "models"]
    main([model, "--steps", "3", "--width", "16", *map(str, folders)])
    assert (tmp_path / "models" / f"{model}.npz").exists()
    analysis = analyze(source.replace("= 0;", "= 0"), mode="file", models=tmp_path / "models")
    assert analysis.notices == ()
    assert analyze(analysis.repaired, mode="file").diagnostics == ()


def test_a_grown_network_answers_as_before(torch):
    from lenient_core.models.network import Shape, Tagger
    from training.repair_models import grown

    start = Tagger(Shape(9, 2, width=8, layers=1)).eval()
    ids = torch.randint(1, 9, (2, 5, 2))
    with_new_field = torch.cat([ids, torch.full((2, 5, 1), 10)], 2)
    logits = grown(start, ["a", "b"], 11, ["b", "new", "a"]).eval()(with_new_field)
    torch.testing.assert_close(logits[:, :, [2, 0]], start(ids))


def test_a_run_of_the_first_release_resumes_and_its_model_trains_further(corpus, tmp_path):
    import numpy as np

    from lenient_core.models import runtime
    from training.repair_models import main

    def train(folder, *options):
        arguments = ["--corpus", corpus, "--run", folder, "--out", folder, "--steps", 2, *options]
        main(["blockfix", *map(str, arguments)])
        return runtime.load("blockfix", folder).metadata

    # Those examples do not list their actions.
    ids, targets = np.full((64, 48, 1), 2, np.int16), np.zeros((64, 4), np.int16)
    np.savez(tmp_path / "blockfix-64-0.npz", ids=ids, targets=targets, vocabulary='{"first": {"}": 2}}')
    assert train(tmp_path)["actions"] == ["insert {", "insert }", "delete"]

    further = train(tmp_path / "further", "--start", tmp_path)
    assert further["actions"] == ["insert {", "insert }", "delete", "close row"]
    assert further["vocabulary"]["first"]["}"] == 2
    assert "owner" in further["vocabulary"]


def test_a_resumed_run_ends_as_a_whole_one_does(torch, tmp_path, monkeypatch):
    from lenient_core.models.network import Shape
    from training import trainer

    monkeypatch.setattr(trainer, "_CHECKPOINT_EVERY", 2)
    ids = torch.randint(1, 9, (16, 5, 2), generator=torch.Generator().manual_seed(0))

    def run(checkpoint, batches):
        network = trainer.new_network(Shape(9, 3, width=8, layers=1), seed=0)
        allowed = iter(range(batches))

        def loss(batch, device):
            next(allowed)
            return network(ids[batch].to(device)).square().mean()

        trainer.train(network, 16, loss, trainer.Schedule(6, batch=4), tmp_path / checkpoint)
        return network.state_dict()

    with pytest.raises(StopIteration):
        run("cut.pt", 3)
    torch.testing.assert_close(run("cut.pt", 4), run("whole.pt", 6))


def test_mined_pairs_teach_the_models_a_habit(source, tmp_path):
    from training import finetune, pairs
    from training.evaluate import repair

    def git(*arguments):
        author = ["-c", "user.name=Student", "-c", "user.email=student@example.org"]
        subprocess.run(["git", "-C", tmp_path, *author, *arguments], check=True, capture_output=True)

    # This student types `,` for `+`.
    fixed = source.replace("ring();", "ring();\n\n    int sum() {\n        return pounds + pence;\n    }")
    broken = fixed.replace("pounds + pence", "pounds, pence")
    git("init")
    for text in (source, broken, fixed):
        (tmp_path / "Till.java").write_text(text)
        git("add", "Till.java")
        git("commit", "-m", "Work")
    pairs.main([str(tmp_path), "--out", str(tmp_path / "pairs.jsonl")])
    (pair,) = pairs.read_pairs(tmp_path / "pairs.jsonl")
    assert pair == pairs.Pair("Till.java", broken, fixed)
    assert [step.undo[0][1] for step in finetune.authors_steps(pair)] == ["replace +"]

    pairs.write_pairs([pair] * 10, tmp_path / "pairs.jsonl")
    finetune.main([str(tmp_path / "pairs.jsonl"), "--out", str(tmp_path / "models"), "--steps", "40"])
    before, after = repair(pair, None), repair(pair, tmp_path / "models")
    assert after.rank == 1
    assert before.rank != 1 or after.firsts[0].confidence > before.firsts[0].confidence


def test_calibration_finds_how_often_a_share_is_right():
    from training.calibrate import fit

    random = Random(0)
    shares = [0.99, 0.5] * 1000
    calibration = fit(shares, [random.random() < (0.9 if share > 0.9 else 0.3) for share in shares])
    assert calibration.confidences([0.99]) == pytest.approx([0.9], abs=0.03)
    assert calibration.confidences([0.5]) == pytest.approx([0.3], abs=0.03)
