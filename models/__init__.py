"""Text to numbers: the encoder, n-grams, heads, span scorer and calibration."""
