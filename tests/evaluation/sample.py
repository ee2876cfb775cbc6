import random

from corpusbuild.evaluation.options import BleuOptions

QUICK = BleuOptions(tokenizer="none", resamples=200)


def generate_text(sentences):
    rng = random.Random(0)
    return [" ".join(rng.choices("abcdefghij", k=rng.randint(5, 12))) for _ in range(sentences)]


def corrupt(lines, rate, seed):
    rng = random.Random(seed)
    return [" ".join("x" if rng.random() < rate else w for w in line.split()) for line in lines]
