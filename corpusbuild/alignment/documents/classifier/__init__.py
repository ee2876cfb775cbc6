"""`--method auto`: a pair classifier over self-trained features, for any two languages."""
