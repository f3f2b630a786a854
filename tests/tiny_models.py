"""Random models of several families, small enough to make in a test."""

import string

import torch
from tokenizers import Tokenizer, decoders, models, processors

_MARKS = {"pad_token_id": 0, "eos_token_id": 1, "bos_token_id": 3, "decoder_start_token_id": 0}
_LAYERS = {"hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 3, "intermediate_size": 32}
_STACKS = {
    "d_model": 24, "encoder_layers": 1, "decoder_layers": 2, "encoder_attention_heads": 3, "decoder_attention_heads": 3,
    "encoder_ffn_dim": 32, "decoder_ffn_dim": 32, "scale_embedding": True, "init_std": 0.3,
}  # fmt: skip
FAMILIES = {
    "t5": {"d_model": 24, "d_kv": 5, "num_heads": 3, "d_ff": 32, "num_layers": 2},
    "bart": _STACKS,
    "pegasus": _STACKS,
    "llama": _LAYERS | {"initializer_range": 0.3},
    "gpt2": {"n_embd": 24, "n_layer": 2, "n_head": 3, "n_positions": 256, "initializer_range": 0.3},
    "bloom": {"hidden_size": 24, "n_layer": 2, "n_head": 3, "initializer_range": 0.3},
    "mamba": {"hidden_size": 24, "num_hidden_layers": 1, "state_size": 4},
}


def save_tiny(family, folder, seed=0):
    """With a tokenizer that spells letter by letter, and an output layer of more rows than it has tokens."""
    import transformers

    pieces = ["<pad>", "</s>", "<unk>", "<s>", *string.ascii_letters, *" .,;:|=\n<>/", *string.digits, *"()"]
    tokenizer = Tokenizer(models.BPE({piece: number for number, piece in enumerate(pieces)}, [], unk_token="<unk>"))
    tokenizer.decoder = decoders.Fuse()
    config = transformers.AutoConfig.for_model(family, vocab_size=80, **_MARKS, **FAMILIES.get(family, _LAYERS))
    single = "$A </s>" if config.is_encoder_decoder else "<s> $A"
    tokenizer.post_processor = processors.TemplateProcessing(single, special_tokens=[("</s>", 1), ("<s>", 3)])
    marks = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>", "bos_token": "<s>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **marks).save_pretrained(folder)
    torch.manual_seed(seed)
    kind = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    kind.from_config(config).save_pretrained(folder)
    return str(folder)
