"""Pools, rolls and their exact odds."""
