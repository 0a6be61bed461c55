"""A first guess at each word's row, from what the teachers make of the word alone.

One small network serves all words, so what common words teach it carries over to rare ones.
"""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

from shoal.numerics.arrays import Floats

HIDDEN = 512
EPOCHS, BATCH = 10, 1024
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.05


def learn_prior(features: Floats, weights: Floats, counts: csr_array, targets: Floats) -> Floats:
    """Rows whose sums over each line's words point at the line's target."""
    torch.manual_seed(0)
    inputs, scales, wanted = (
        torch.tensor(array, dtype=torch.float32) for array in (features, weights, targets)
    )
    width = targets.shape[1]
    direct = torch.nn.Linear(features.shape[1], width, bias=False)
    deep = torch.nn.Sequential(
        torch.nn.Linear(features.shape[1], HIDDEN),
        torch.nn.GELU(),
        torch.nn.Linear(HIDDEN, width + 1),
    )

    def rows_of(words: torch.Tensor) -> torch.Tensor:
        given = inputs[words]
        with torch.autocast("cpu", torch.bfloat16):
            found, mapped = deep(3 * given).float(), direct(3 * given).float()
        gate = 2 * torch.sigmoid(found[:, :1]) * scales[words]
        return (given[:, :width] + mapped + found[:, 1:]) * gate

    steps = len(targets) // BATCH
    parameters = [*direct.parameters(), *deep.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, EPOCHS * steps, pct_start=0.1
    )
    for _ in range(EPOCHS):
        for lines in np.array_split(torch.randperm(len(targets)).numpy(), steps):
            batch = counts[lines]
            words, places = map(torch.tensor, np.unique(batch.indices, return_inverse=True))
            starts, values = torch.tensor(batch.indptr[:-1]).long(), torch.tensor(batch.data)
            sums = functional.embedding_bag(
                places, rows_of(words), starts, mode="sum", per_sample_weights=values
            )
            optimiser.zero_grad()
            (-functional.cosine_similarity(sums, wanted[lines]).mean()).backward()
            optimiser.step()
            schedule.step()
    with torch.no_grad():
        rows: Floats = rows_of(torch.arange(len(features))).numpy()
    return rows
