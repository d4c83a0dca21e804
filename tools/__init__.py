"""The site build and the benchmark."""
