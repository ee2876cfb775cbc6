TEXT = "".join(
    f"{who} {does} {what}\n"
    for who in ("éva", "omar", "lin")
    for does in ("buys", "sells")
    for what in ("rice", "tea", "fish", "salt")
)
