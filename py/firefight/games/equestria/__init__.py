"""Fallout: Equestria: reloading, SATS, blocking and dodging."""
