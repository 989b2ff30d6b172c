half silu(half X) { return X / (1.0h + exp(-X)); }
