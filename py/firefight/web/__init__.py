"""The app. Only `browser` needs one: the rest turns a fight and a draft into HTML."""
