"""Search, and the List, Sammon, Dendro and Radial views of its analysis."""
