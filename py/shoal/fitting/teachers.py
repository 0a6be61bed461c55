"""The sentence models whose vectors the English table learns to imitate."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from shoal.model.record import make_id
from shoal.numerics.arrays import Floats, members_of, unit_rows

STRONG = "sentence-transformers/all-mpnet-base-v2"
QUICK = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST = 48  # tokens of a text that are read
BATCH = 1024  # tokens


def teach(teacher: str, texts: Sequence[str], cache: Path) -> Floats:
    """A unit vector for each text. They take most of a fit's time, so they are kept in a folder."""
    file = cache / f"{make_id(teacher, *texts)}.npy"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file, _embed(teacher, texts).astype(np.float16))
    vectors: Floats = np.load(file).astype(np.float32)
    return vectors


def _embed(teacher: str, texts: Sequence[str]) -> Floats:
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher).to(torch.bfloat16).eval()
    tokens = tokenizer(list(texts), truncation=True, max_length=LONGEST)["input_ids"]
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    # Texts of one length go together, so that no time goes on padding.
    for length, rows in enumerate(members_of(np.array([len(text) for text in tokens]))):
        for start in range(0, len(rows), step := BATCH // max(length, 1)):
            batch = rows[start : start + step]
            with torch.inference_mode():
                states = model(input_ids=torch.tensor([tokens[row] for row in batch]))[0]
            vectors[batch] = states.float().mean(1).numpy()
    return unit_rows(vectors)
