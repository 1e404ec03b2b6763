"""The word reader's network (TrOCR), run from its published weights.

Apart from the merging of patches, it gives the results of the transformers library, which is slower on a CPU.
"""
