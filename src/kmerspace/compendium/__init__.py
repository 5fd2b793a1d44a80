"""Runs, their parameters and claims, and the command."""
