"""The methods that learn from scored answers, by the name that an item gives as its `method`."""

from inkscore.scoring import blend, counts, keyword_network, lsa, similarity
from inkscore.scoring.method import Method

METHODS: dict[str, Method] = {
    "default": blend.DEFAULT,
    "ngrams": similarity.NGRAMS,
    "embeddings": similarity.EMBEDDINGS,
    "length": similarity.LENGTH,
    "lsa": lsa.LSA,
    "feature_network": counts.FEATURE_NETWORK,
    "image_features": counts.IMAGE_FEATURES,
    "keyword_network": keyword_network.KEYWORD_NETWORK,
}
