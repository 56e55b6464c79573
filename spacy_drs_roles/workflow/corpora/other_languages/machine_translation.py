"""German translations of English texts, which the public data has only in Dutch and Italian."""

from collections.abc import Iterable, Iterator
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from ....batching import batches
from ....ml.compressible import bfloat16_where_faster

TRANSLATOR = "google-t5/t5-small"
PROMPT = "translate English to German: "
BATCH_TEXTS = 128


def to_german(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each text with its translation, the shortest first. Runaway translations are left out."""
    tokenizer: Any = AutoTokenizer.from_pretrained(TRANSLATOR)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(TRANSLATOR)
    for batch in batches(sorted(texts, key=len), BATCH_TEXTS):
        inputs = tokenizer([PROMPT + text for text in batch], padding=True, return_tensors="pt")
        with bfloat16_where_faster(torch.device("cpu"), True):
            outputs = model.generate(**inputs, max_new_tokens=inputs["input_ids"].shape[1] + 4)
        for text, ids in zip(batch, outputs.tolist(), strict=True):
            if tokenizer.eos_token_id in ids:
                yield text, tokenizer.decode(ids, skip_special_tokens=True)
