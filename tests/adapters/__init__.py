"""One adapter for each kind of case. They translate, and do no game arithmetic."""
