import numpy as np
import pytest
from helpers import cli, random_sequences, write_fasta

import motifcore
from motifcore import Background, InputError, OptionError, Sequences
from motifcore.pipeline.datasets import open_dataset
from motifcore.pipeline.shuffles import write_shuffles

AT_RICH = Sequences.from_codes(
    np.random.default_rng(0).choice(4, (200, 90), p=[0.4, 0.1, 0.1, 0.4])
)


def controls(**options):
    with open_dataset(AT_RICH, **options) as opened:
        return opened.data


@pytest.mark.parametrize(
    ("options", "share_of_a", "order"),
    [
        ({}, 0.4, 1),
        ({"klet": 3}, 0.4, 2),
        ({"background": "uniform"}, 0.25, 0),
        ({"background": "markov", "order": 0}, 0.4, 0),
        ({"background": "markov", "order": 4}, 0.4, 4),
        ({"control": random_sequences([90] * 300)}, 0.25, 2),
    ],
)
def test_controls_and_model_have_the_expected_composition(options, share_of_a, order):
    data = controls(**options)
    assert data.background.order == order
    assert data.background.letters[0] == pytest.approx(share_of_a, abs=0.02)
    drawn = Background.from_sequences(data.controls)
    assert drawn.letters[0] == pytest.approx(share_of_a, abs=0.02)


def test_a_meme_background_file_gives_the_chain(tmp_path):
    path = tmp_path / "model.bg"
    path.write_bytes(b"\xef\xbb\xbf# order 0\r\na 1e-1\r\nC 0.4\r\n\r\nG\t0.4\r\nU 0.1")
    data = controls(background="markov", background_file=path)
    np.testing.assert_allclose(data.background.letters, [0.1, 0.4, 0.4, 0.1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A 0.5\nC half\n", "line 2"),
        ("A .3\nC .3\nG .4\n", "for T"),
        ("", "for A"),
        ("E 1", "line 1"),
    ],
)
def test_a_faulty_background_file_is_refused(tmp_path, text, message):
    (tmp_path / "model.bg").write_text(text)
    with pytest.raises(InputError, match=message):
        motifcore.read_background(tmp_path / "model.bg")


@pytest.mark.parametrize(
    "options",
    [{"background": "uniform", "control": AT_RICH}, {"background": "control"}, {"order": 2}],
)
def test_an_option_that_would_be_ignored_is_refused(options):
    with pytest.raises(OptionError):
        controls(**options)


def test_the_shuffle_command_names_each_copy(tmp_path):
    done = cli("shuffle", write_fasta(tmp_path / "in.fa", ["ACGTTGCANAC"]), "--copies", 2)
    names, texts = done.stdout.split()[::2], done.stdout.split()[1::2]
    assert names == [">s0_shuffle1", ">s0_shuffle2"]
    assert all(sorted(text) == sorted("ACGTTGCANAC") and text[8] == "N" for text in texts)


@pytest.mark.parametrize("copies", [1, 3])
def test_the_shuffle_command_writes_what_the_function_returns(
    tmp_path, monkeypatch, caplog, copies
):
    monkeypatch.setattr("motifcore.pipeline.shuffles.WRITTEN_BASES", 100)
    monkeypatch.setattr("motifcore.io.text.BLOCK_BYTES", 70)
    usable = list(random_sequences([*range(20, 90), 900, 30], unknown=0.02))
    path = write_fasta(tmp_path / "in.fa", ["N" * 300, *usable[:9], "", "RY", *usable[9:]])
    write_shuffles(path, tmp_path / "out.fa", 4, copies, seed=5, threads=2)
    expected = motifcore.shuffle(motifcore.Sequences.from_strings(usable), 4, copies, 5)
    assert (tmp_path / "out.fa").read_text().split()[1::2] == list(expected)
    assert "2 ambiguous" in caplog.text
    assert "3 sequences that are empty" in caplog.text
