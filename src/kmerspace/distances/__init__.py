"""Distances between genomes: one registry of methods."""
