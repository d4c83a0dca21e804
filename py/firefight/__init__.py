"""Firefight: exact odds, rolls and bookkeeping for tabletop gunfire."""
