"""The Sammon, Dendro and Radial views of a search."""
