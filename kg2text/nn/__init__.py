"""Layers: tensors in, tensors out."""

from kg2text.nn.action_embedding import ActionEmbedding, ChecklistEmbedding
from kg2text.nn.adapters import BottleneckAdapter, GraphAdapter
from kg2text.nn.cascaded_encoder import CascadedEncoder
from kg2text.nn.copy_head import CopyHead, WritingHead
from kg2text.nn.graformer import Graformer
from kg2text.nn.graph_attention import GraphAttentionLayer
from kg2text.nn.graph_bridge import GraphBridge
from kg2text.nn.graph_transformer import GraphTransformerLayer
from kg2text.nn.gtr_lstm import GTRLSTM
from kg2text.nn.guidance import GuidanceExtractor, GuidanceGate
from kg2text.nn.lstm_decoder import LSTMDecoder
from kg2text.nn.memory import Memory
from kg2text.nn.phrase_encoder import BiLSTM, LSTMPhraseEncoder, PoolingPhraseEncoder
from kg2text.nn.prototype_pointer import PrototypePointer, PrototypeWords
from kg2text.nn.revising_decoder import RevisingDecoder
from kg2text.nn.rows import Rows
from kg2text.nn.title_entity import TitleEntityEmbedding
from kg2text.nn.transformer import TransformerDecoder
from kg2text.nn.triple_anchor import Plan, TripleAnchor
from kg2text.nn.triple_encoder import TripleEncoder

__all__ = [
    "GTRLSTM",
    "ActionEmbedding",
    "BiLSTM",
    "BottleneckAdapter",
    "CascadedEncoder",
    "ChecklistEmbedding",
    "CopyHead",
    "Graformer",
    "GraphAdapter",
    "GraphAttentionLayer",
    "GraphBridge",
    "GraphTransformerLayer",
    "GuidanceExtractor",
    "GuidanceGate",
    "LSTMDecoder",
    "LSTMPhraseEncoder",
    "Memory",
    "Plan",
    "PoolingPhraseEncoder",
    "PrototypePointer",
    "PrototypeWords",
    "RevisingDecoder",
    "Rows",
    "TitleEntityEmbedding",
    "TransformerDecoder",
    "TripleAnchor",
    "TripleEncoder",
    "WritingHead",
]
