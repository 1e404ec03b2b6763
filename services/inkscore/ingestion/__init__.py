"""Files in, pages out; the page ledger."""
