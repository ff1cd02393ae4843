"""The taxonomy, the encoder and the classifiers that give each topic its chance."""
