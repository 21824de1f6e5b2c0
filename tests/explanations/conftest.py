"""Tiny models with random weights. Whatever uses them skips without the extra."""

import string

import pytest

from emodyn_core import EmodynError
from emodyn_core.extras import require_extra

SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "pad_token_id": 0}


@pytest.fixture(scope="session")
def transformers():
    try:
        require_extra("models")
    except EmodynError as error:
        pytest.skip(str(error))
    import torch
    import transformers

    torch.set_num_threads(1)  # More only wait for each other on models this small.
    return transformers


@pytest.fixture(scope="session")
def tiny(transformers, tmp_path_factory):
    """Saves a model of an architecture, with a token per character, and returns its folder."""
    import torch
    from tokenizers import Tokenizer, decoders, models

    vocabulary = {token: i for i, token in enumerate(["<pad>", "<end>", *string.printable])}
    characters = Tokenizer(models.BPE(vocabulary, []))
    characters.decoder = decoders.Fuse()
    tokeniser = transformers.PreTrainedTokenizerFast(
        tokenizer_object=characters, pad_token="<pad>", eos_token="<end>"
    )

    def save(architecture, head, **settings):
        usual = {"vocab_size": len(vocabulary), "bos_token_id": 1, "eos_token_id": 1}
        usual |= {"intermediate_size": 32, "hidden_dim": 32, "initializer_range": 0.2}
        config = transformers.AutoConfig.for_model(architecture, **SIZES | usual | settings)
        torch.manual_seed(0)
        folder = tmp_path_factory.mktemp(architecture)
        getattr(transformers, f"AutoModel{head}").from_config(config).save_pretrained(folder)
        tokeniser.save_pretrained(folder)
        return str(folder)

    return save
