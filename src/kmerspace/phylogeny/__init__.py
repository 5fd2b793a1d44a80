"""Whole analyses that end in a tree."""
