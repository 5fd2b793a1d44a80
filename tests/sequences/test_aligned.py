import pytest

import kmerspace as ks


def test_gaps_are_kept(tmp_path):
    (tmp_path / "a.fa").write_bytes(b">a one\r\nac-g\r\nu\r\n>b\r\nACNGT\r\n")
    alignment = ks.read_alignment(tmp_path / "a.fa")
    assert alignment.to_dict() == {"a": "AC-GT", "b": "ACNGT"}
    assert alignment.complete_columns().tolist() == [True, True, False, True, True]
    assert alignment.subset(["b"]).to_dict() == {"b": "ACNGT"}
    with pytest.raises(ks.InputError, match="lacks 'c'"):
        alignment.subset(["a", "c"])


def test_unequal_lengths_are_refused(tmp_path):
    (tmp_path / "a.fa").write_text(">a\nACGT\n>b\nACG\n")
    with pytest.raises(ks.InputError, match=r"a\.fa is not aligned.*'b' has 3"):
        ks.read_alignment(tmp_path / "a.fa")
