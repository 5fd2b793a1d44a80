"""Errors, limits, parallel blocks, caches and atomic writes."""
