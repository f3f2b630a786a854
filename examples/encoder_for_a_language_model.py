"""Your own graph encoder in front of a language model. Give it TRAIN DEV OUT BASE_MODEL."""

import sys

from torch_geometric.nn import SAGEConv

from kg2text import graphs, models, nn, train


def build(config: models.Config, vocabulary: graphs.Vocabulary) -> models.LanguageModel:
    words, layers = nn.PoolingPhraseEncoder(config.width), [SAGEConv(config.width, config.width)]
    return models.LanguageModel(config, vocabulary, models.GraphEncoder(vocabulary, config.width, words, layers))


train("lm", *sys.argv[1:4], settings={"base_model": sys.argv[4]}, build=build)
