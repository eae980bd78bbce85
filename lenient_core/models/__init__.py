"""The features, networks and weights of the models, and the code that runs them."""
