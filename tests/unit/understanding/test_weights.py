import numpy as np

from fieldnote.understanding.classifier import WEIGHTS
from training.understanding import digest


def test_the_weights_were_fitted_to_the_present_examples_and_vocabulary():
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        assert str(stored["digest"]) == digest(), "run python -m training.understanding"
