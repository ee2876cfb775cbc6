"""From comparable documents to a tested machine translation corpus."""
