"""The budgets, measured in a real browser against their baselines in one run."""
