"""The sentence models whose vectors the English table learns to imitate."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer

from shoal.model.record import make_id
from shoal.numerics.arrays import Floats, Ints, members_of, numbered, unit_rows

STRONG = "sentence-transformers/all-mpnet-base-v2"
QUICK = "sentence-transformers/all-MiniLM-L6-v2"
QUANTISED = "Xenova/all-MiniLM-L6-v2"  # QUICK in 8 bits, for a processor without bfloat16
LONGEST = 48  # tokens of a text that are read
BATCH = 1024  # tokens


def teach(teacher: str, texts: Sequence[str], cache: Path) -> Floats:
    """A unit vector for each text. They take most of a fit's time, so they are kept in a folder."""
    distinct = list(dict.fromkeys(texts))
    file = cache / f"{make_id(teacher, *distinct)}.npy"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file, _embed(teacher, distinct).astype(np.float16))
    vectors: Floats = np.load(file)[numbered(texts)].astype(np.float32)
    return vectors


def _embed(teacher: str, texts: Sequence[str]) -> Floats:
    tokenizer = AutoTokenizer.from_pretrained(QUICK if teacher == QUANTISED else teacher)
    tokens = tokenizer(list(texts), truncation=True, max_length=LONGEST)["input_ids"]
    states_of = _onnx_model(teacher) if teacher == QUANTISED else _torch_model(teacher)
    # Texts of one length go together, so that no time goes on padding.
    batches = [
        batch
        for length, rows in enumerate(members_of(np.array([len(text) for text in tokens])))
        if len(rows)
        for batch in np.split(rows, range(BATCH // length, len(rows), BATCH // length))
    ]
    means = [states_of(np.array([tokens[row] for row in batch])).mean(axis=1) for batch in batches]
    return unit_rows(np.vstack(means)[np.argsort(np.concatenate(batches))])


def _torch_model(teacher: str) -> Callable[[Ints], Floats]:
    model = AutoModel.from_pretrained(teacher).to(torch.bfloat16).eval().requires_grad_(False)
    return lambda tokens: model(input_ids=torch.tensor(tokens))[0].float().numpy()


def _onnx_model(teacher: str) -> Callable[[Ints], Floats]:
    model = onnxruntime.InferenceSession(hf_hub_download(teacher, "onnx/model_quantized.onnx"))
    return lambda tokens: model.run(
        None, {"input_ids": tokens, "attention_mask": 1 + 0 * tokens, "token_type_ids": 0 * tokens}
    )[0]
