"""A player's account: who may play, their chips, and the podiums that they are on."""
