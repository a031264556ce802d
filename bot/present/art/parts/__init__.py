"""The things that pictures are made of: the felt, cards, chips, plaques and badges."""
