import numpy as np
import pytest

from hearthlog.core.evidence.recogniser import ENCODER
from hearthlog.encoders.cache import CachedEmbedder, NotEmbedded, no_loader
from hearthlog.encoders.local import FileCache
from hearthlog.encoders.models import SentenceEncoder

TEXTS = ["bed", "the cupboard over the stove, where the pans are kept", "front door"]


@pytest.fixture(scope="module")
def encoder():
    return SentenceEncoder(ENCODER)


def test_a_phrases_vector_does_not_depend_on_its_company(encoder):
    assert np.array_equal(encoder.exact(TEXTS)[0], encoder.exact(TEXTS[:1])[0])


def test_fast_vectors_are_close_to_exact_ones_and_in_order(encoder):
    assert (np.sum(encoder.fast(TEXTS) * encoder.exact(TEXTS), axis=1) > 0.99).all()


def test_cached_texts_need_no_model_and_the_cache_holds_no_text(encoder, tmp_path):
    vectors = CachedEmbedder(ENCODER, FileCache(tmp_path), lambda *_: encoder).phrases(TEXTS)
    without_model = CachedEmbedder(ENCODER, FileCache(tmp_path), no_loader)
    assert np.array_equal(without_model.phrases(TEXTS[::-1]), vectors[::-1])
    assert without_model.missing([*TEXTS, "sofa"], exact=True) == ["sofa"]
    with pytest.raises(NotEmbedded):
        without_model.summaries(TEXTS)
    assert b"cupboard" not in (tmp_path / "vectors.db").read_bytes()
