"""Each game's screens, in a package named for its key that exports `SCREENS`."""
