"""The word reader's network (TrOCR), run from its published weights.

The transformers library gives the same results, and takes about twice as long on a CPU.
"""
