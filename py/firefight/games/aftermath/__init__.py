"""Aftermath!: fire modes and recoil."""
