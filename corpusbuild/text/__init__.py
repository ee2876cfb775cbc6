"""Text processing: sentence splitting, tokenisation, truecasing and integer encoding."""
