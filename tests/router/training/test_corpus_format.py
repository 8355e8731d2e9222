"""The corpus under models/corpus, and its reader."""

from pathlib import Path

from mtrouter.router.training.corpus_format import read_corpus_file

CORPUS_FILES = sorted((Path(__file__).parents[3] / "models" / "corpus").glob("*.txt"))


def test_every_corpus_line_is_valid():
    assert CORPUS_FILES
    assert [error for path in CORPUS_FILES for error in read_corpus_file(path).errors] == []


def test_an_invalid_line_is_reported_with_its_number(tmp_path):
    (path := tmp_path / "shop.txt").write_text("tool buy write 买\n- kg number 公斤\nbuy: 买[盐|item]\n", "utf-8")
    assert read_corpus_file(path).errors == [f"{path}:3: buy has no parameter 'item'"]
