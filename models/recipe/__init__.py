"""How the shipped model is trained. Run it with `make model`."""
