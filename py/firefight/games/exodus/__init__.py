"""Exodus NDS: vehicle and starship gunnery."""
