"""The theme, the plots, the live-figure mechanism and the explorers built on it."""
